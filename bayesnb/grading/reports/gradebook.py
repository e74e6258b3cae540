"""Read a grade sheet that was downloaded from Canvas or Moodle, and fill in a copy."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

MAX_BYTES = 20 * 10**6
MAX_MOODLE_GRADE = 10_000
PARTICIPANT = re.compile(r"([^\W\d][^\d]*?)(\d+)")  # "Participant 12", in any language
BOM = "\ufeff"
CANVAS_OWN_COLUMNS = re.compile(
    r"student|(last|first) ?name|id|sis .*|integration id|root account|section|group|notes"
    r"|(.* )?(current|final|override) (points|score|grade|status)|"
)


class Line(NamedTuple):
    """A student's row. `out_of` is 0 if the sheet states no maximum."""

    id: str
    name: str
    cells: list[str]
    out_of: float


class Gradebook:
    """A downloaded sheet, with the column that is to be filled.

    Bytes that are not UTF-8 pass through as they are, so that a sheet which a spreadsheet
    saved in another encoding keeps its names.
    """

    def __init__(self, content: bytes, column: str | None = None) -> None:
        self.content, self.asked_for = content, column
        text = content.decode("utf-8", "surrogateescape")
        self._start = BOM * text.startswith(BOM)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.lines: list[Line] = []
        for self._separator in ",;\t|":
            try:
                lines = io.StringIO(text.removeprefix(BOM), newline="")
                self._rows = list(csv.reader(lines, delimiter=self._separator))
            except csv.Error:
                continue
            if self._read_canvas(column) or self._read_moodle(column):
                self._has_commas = any(
                    re.fullmatch(r"\d+,\d+", cell.strip())
                    for row in self._rows
                    for cell in row
                )
                return
        raise ValueError(
            "--gradebook: it has neither Canvas's name and ID columns nor Moodle's "
            "participants. Download it again, or save it as CSV UTF-8"
        )

    @classmethod
    def from_file(cls, path: Path, column: str | None = None) -> Self:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"--gradebook: {path} is over {MAX_BYTES // 10**6} MB")
        return cls(path.read_bytes(), column)

    @property
    def title(self) -> str:
        """The heading of the column that is filled."""
        return _at(self.header, self._column)

    def grade_in(self, line: Line) -> str:
        """What the line has in that column now."""
        return _at(line.cells, self._column)

    def written(self, grade: float) -> str:
        """A grade to two decimals, as this sheet writes its numbers."""
        text = f"{grade:.2f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if self._has_commas else text

    def with_grades(self, grades: Mapping[int, str]) -> str:
        """The sheet's text with these grades, by index in `lines`. No other cell changes."""
        new = {id(self.lines[index].cells): grade for index, grade in grades.items()}
        copy = io.StringIO()
        writer = csv.writer(
            copy, delimiter=self._separator, lineterminator=self._newline
        )
        for row in self._rows:
            cells = list(row)
            if id(row) in new:
                cells += [""] * (self._column + 1 - len(cells))
                cells[self._column] = new[id(row)]
            writer.writerow(cells)
        return self._start + copy.getvalue()

    def _read_canvas(self, column: str | None) -> bool:
        for top, header in enumerate(self._rows):  # noqa: B007
            names = list(map(_name, header))
            who = [
                names.index(each)
                for each in (
                    "student",
                    "lastname",
                    "firstname",
                    "last name",
                    "first name",
                )
                if each in names
            ]
            if who and "id" in names and "identifier" not in names:
                break
        else:
            return False
        below, identity = self._rows[top + 1 :], names.index("id")
        possible = next((r for r in below if "points possible" in map(_name, r)), [])
        assignments = [
            i
            for i, name in enumerate(names)
            if not CANVAS_OWN_COLUMNS.fullmatch(name)
            and "read only" not in _at(possible, i)
        ]
        students = [
            (match[1], row)
            for row in below
            if (match := re.fullmatch(r"'?(\d+)([.,]0{1,2})?", _at(row, identity)))
        ]
        if not students and any(PARTICIPANT.fullmatch(_at(r, identity)) for r in below):
            return False
        self.header, self._column = header, _pick(header, assignments, column)
        out_of = self._maximum(_at(possible, self._column))
        self.lines = [
            Line(number, " ".join(_at(row, i) for i in who), row, out_of)
            for number, row in students
        ]
        return True

    def _read_moodle(self, column: str | None) -> bool:
        def identity(row: list[str]) -> re.Match[str] | None:
            return PARTICIPANT.fullmatch(_at(row, place))

        table = [
            row for row in self._rows if sum(bool(cell.strip()) for cell in row) > 2
        ]
        for self.header, first in zip(table, table[1:], strict=False):  # noqa: RUF007
            names = list(map(_name, self.header))
            filled = [i for i, name in enumerate(names) if name]
            place = names.index("identifier") if "identifier" in names else filled[0]
            if identity(first) and not identity(self.header):
                break
        else:
            return False
        self._column = _pick(
            self.header, filled[1:], column or ("Grade" if "grade" in names else None)
        )
        most = self._column + 1  # "Maximum Grade", in whatever language
        if names[self._column] == "grade" and "maximum grade" in names:
            most = names.index("maximum grade")
        who = names.index("full name") if "full name" in names else place + 1
        # With blind marking there is no name, and files are called after "Participant".
        self.lines = [
            Line(
                match[2],
                f"{_at(row, who)}\n{match[1]}",
                row,
                self._maximum(_at(row, most)),
            )
            for row in table
            if (match := identity(row))
        ]
        if not all(line.out_of for line in self.lines):
            raise ValueError(
                f"--gradebook: no maximum grade follows the column {self.title}"
            )
        return True

    def _maximum(self, cell: str) -> float:
        """A maximum such as 10, 10.00 or 10,00. One such as 1,000 may mean a thousand."""
        match = re.fullmatch(r"(\d*)(?:([.,])(\d+))?", cell)
        if match and len(match[3] or "") == 3:
            is_decimal = (match[2], self._separator) == (".", ",")
            is_decimal |= int(match[1] + match[3]) > MAX_MOODLE_GRADE
            match = match if is_decimal else None
        if not match:
            raise ValueError(
                f"--gradebook: cannot read the maximum {cell!r}. Write it like 1000 or 12.5"
            )
        return float(cell.replace(",", ".") or 0)


def _name(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _at(row: list[str], index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def _pick(header: list[str], candidates: list[int], column: str | None) -> int:
    """The only candidate, or the one that `column` names by its title, its id or both."""
    chosen = candidates
    if column is not None:
        chosen = [
            i
            for i in candidates
            if _name(column)
            in (_name(header[i]), *re.split(r" ?\((\d+)\)$", _name(header[i]))[:2])
        ]
    if len(chosen) != 1:
        listed = "; ".join(header[i].strip() for i in candidates) or "it has none"
        raise ValueError(
            f"--gradebook: say which column to fill with --column, one of: {listed}"
        )
    return chosen[0]
