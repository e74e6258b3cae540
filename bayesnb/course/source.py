"""A chapter's or a sheet's source, read without running any of it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import jupytext

from bayesnb.course.files import digest

SOLUTION = re.compile(
    r"^([ \t]*)### BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*### END SOLUTION[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
SHEET_CALL = (
    r"""\bSheet\((?:\s*(?:name\s*=\s*)?["'](?P<name>[^"'\n]{1,80})["'])?"""
    r"(?:[^)]{0,200}?(?:,|version\s*=)\s*(?P<version>\d{1,9}))?[^)]{0,200}\)"
)
SHEET_LINE = re.compile(rf"(?m)^sheet = practice\.{SHEET_CALL}")
# A double click would leave JupyterLab in command mode, where letters cut and delete cells.
WRITTEN_PLACEHOLDER = (
    "*Click this line and press Enter. "
    "Replace it with your answer, then press Shift+Enter.*"
)

Role = Literal["given", "answer", "key", "discussion"]


@dataclass(frozen=True)
class SourceCell:
    """One cell of a source, and the part that it plays."""

    is_code: bool
    role: Role
    text: str

    def solved(self) -> str:
        """The text with its solution, and without the markers."""
        return SOLUTION.sub(lambda match: match[2].rstrip("\n"), self.text)

    def blank(self, name: str) -> str:
        """The text with a stub where the solution to `name` was."""

        def stub(match: re.Match[str]) -> str:
            if not self.is_code:
                return WRITTEN_PLACEHOLDER
            if match[1]:
                return f"{match[1]}raise NotImplementedError  # replace this line"
            return f"{name} = ...  # replace the dots"

        return SOLUTION.sub(stub, self.text)


@dataclass(frozen=True)
class Source:
    """A jupytext Markdown file. Its stem is the name of all that is built from it."""

    path: Path
    cells: list[SourceCell]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def has_keys(self) -> bool:
        return any(cell.role == "key" for cell in self.cells)

    @property
    def version(self) -> int:
        """The version in the set-up cell."""
        for cell in self.cells:
            if cell.is_code and (match := SHEET_LINE.search(cell.text)):
                return int(match["version"] or 1)
        raise ValueError(
            f"{self.path.name} needs this line in its first code cell: "
            f'sheet = practice.Sheet("{self.name}", version=1)'
        )

    @property
    def code_digest(self) -> str:
        """Changes whenever the code that the check data comes from does."""
        last_key = max(i for i, cell in enumerate(self.cells) if cell.role == "key")
        return digest(*(c.text for c in self.cells[: last_key + 1] if c.is_code))


def read_source(path: Path) -> Source:
    """Split a source into cells. Each heading, and two blank lines, start a new one."""
    if path.suffix.lower() != ".md" or not path.is_file():
        raise ValueError(f"{path} is not a source: that is an existing .md file")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path.name} must be saved as UTF-8") from None
    form = {"extension": ".md", "split_at_heading": True}
    cells = []
    for cell in jupytext.reads(text, form).cells:
        tags, text = cell.metadata.get("tags", []), cell.source.strip()
        role: Role = "answer" if SOLUTION.search(text) else "given"
        role = (
            "key" if "key" in tags else "discussion" if "discussion" in tags else role
        )
        # A marker or a tag that is not understood would publish a solution.
        where = f"{path.name}, in the cell that starts {text[:40]!r}"
        others = {
            k
            for k in cell.metadata
            if not k.startswith(("tags", "lines_to", "region_"))
        }
        if unknown := others | set(map(str, tags)) - {"key", "discussion"}:
            raise ValueError(
                f'{where}: the tags are key and discussion, as in tags=["key"], not {unknown}'
            )
        if re.search(r"(?i)#\s*(BEGIN|END)\s+SOLUTION", SOLUTION.sub("", text)):
            raise ValueError(
                f"{where}: a solution goes between the lines ### BEGIN SOLUTION and "
                "### END SOLUTION, both in one code block or one region"
            )
        if role == "given" and re.search(
            r"(?m)^(```|<!--).*\btags?\b|^(Function|Value|Written)\(", text
        ):
            raise ValueError(f'{where}: a key opens with ```python tags=["key"]')
        if text:
            cells.append(SourceCell(cell.cell_type == "code", role, text))
    return Source(path, cells)
