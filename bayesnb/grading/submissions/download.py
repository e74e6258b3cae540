"""List the files of a folder or a zip. Nothing is ever unpacked onto the disk."""

import contextlib
import io
import os
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

MAX_FILES = 20_000
MAX_BYTES = 4 * 10**9
MAX_FILE_BYTES = 100 * 10**6
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
UTF8_FLAG = 0x800


@dataclass(frozen=True)
class File:
    """A file of the download. An empty folder is a file with an empty last part.

    A zip within the download counts as a folder, if there is a notebook in it.
    """

    parts: tuple[str, ...]
    modified: float = 0
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None

    @property
    def is_notebook(self) -> bool:
        """Whether its name says so. Any file is read as one, whatever its name."""
        return self.parts[-1].lower().endswith(".ipynb")

    def read(self) -> bytes:
        """The content, or a ValueError whose text serves as a status."""
        if self.open is None:
            raise ValueError(
                "a link, not a file" if self.parts[-1] else "no file handed in"
            )
        if self.size > MAX_FILE_BYTES:
            raise ValueError(f"larger than {MAX_FILE_BYTES // 10**6} MB")
        try:
            with self.open() as stream:
                return stream.read(self.size)
        except Exception as error:  # each compression method has errors of its own
            raise ValueError(f"unreadable file ({type(error).__name__})") from None


@contextlib.contextmanager
def open_download(path: Path, skip: Path) -> Iterator[list[File]]:
    """The files in a folder or a zip, or one file. The folder `skip` is left out."""
    with contextlib.ExitStack() as stack:
        if path.is_dir():
            files = _in_folder(path, skip.resolve())
        elif not path.exists():
            raise ValueError(f"SUBMISSIONS: there is no {path}")
        elif path.suffix.lower() == ".zip":
            try:
                archive = stack.enter_context(zipfile.ZipFile(path))
            except zipfile.BadZipFile:
                raise ValueError(
                    f"{path} is not a whole zip: download it again"
                ) from None
            files = _in_zip(archive, archive.open)
        else:
            files = iter([_on_disk(path.resolve(), (path.name,))])
        listed = _within_limits(files, path)
        kept = _within_limits((f for each in listed for f in _unzipped(each)), path)
        occupied = {
            f.parts[:n]
            for f in kept
            for n in range(1, len(f.parts) - (not f.parts[-1]))
        }
        yield sorted(
            (f for f in kept if f.parts[-1] or f.parts[:-1] not in occupied),
            key=lambda file: file.parts,
        )


def _within_limits(files: Iterator[File], path: Path) -> list[File]:
    kept, total = [], 0
    for count, file in enumerate(files, 1):
        total += file.size
        if count > MAX_FILES or total > MAX_BYTES:
            raise ValueError(
                f"{path} holds more than {MAX_FILES:,} files or "
                f"{MAX_BYTES // 10**9} GB. Grade it in parts, into the same folder"
            )
        if not any(map(_is_clutter, file.parts)):
            parts = tuple(unicodedata.normalize("NFC", part) for part in file.parts)
            kept.append(replace(file, parts=parts))
    return kept


def _is_clutter(name: str) -> bool:
    return (
        name in CLUTTER
        or (name.startswith(".") and not name.endswith(".ipynb") and name != "..")
        or name.startswith("._")
    )


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    facts = path.lstat()
    is_plain = path.is_file() and not path.is_symlink()
    opener = (lambda: path.open("rb")) if is_plain else None
    return File(parts, facts.st_mtime, facts.st_size, opener)


def _in_folder(root: Path, skip: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(root):
        here = Path(folder)
        links = [name for name in folders if (here / name).is_symlink()]
        folders[:] = [
            n for n in folders if not _is_clutter(n) and (here / n).resolve() != skip
        ]
        parts = here.relative_to(root).parts
        if parts:
            yield File((*parts, ""))
        for name in [*names, *links]:
            yield _on_disk(here / name, (*parts, name))


def _in_zip(
    archive: zipfile.ZipFile, open_member: Callable[[zipfile.ZipInfo], IO[bytes]]
) -> Iterator[File]:
    for info in archive.infolist():
        path = info.filename
        if not info.flag_bits & UTF8_FLAG:  # macOS writes UTF-8 without saying so
            with contextlib.suppress(UnicodeError):
                path = path.encode("cp437").decode()
        *folders, name = path.replace("\\", "/").split("/")
        parts = (*(part for part in folders if part not in ("", ".")), name)
        modified = time.mktime((*info.date_time, 0, 0, -1))
        if any(parts):
            opener = partial(open_member, info) if name else None
            yield File(parts, modified, info.file_size, opener)


@lru_cache(1)  # its files are read one after another, and no more than one zip is held
def _inner_zip(file: File) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(file.read()))


def _unzipped(file: File) -> list[File]:
    """The files in a student's zip, if a notebook is among them; or else the file itself."""

    if not file.parts[-1].lower().endswith(".zip"):
        return [file]
    try:
        members = list(
            _in_zip(_inner_zip(file), lambda info: _inner_zip(file).open(info))
        )
    except Exception:  # too large or damaged, in any of many ways
        return [file]
    kept = [f for f in members if f.parts[-1] and not any(map(_is_clutter, f.parts))]
    if not any(each.is_notebook for each in kept):
        return [file]
    return [
        replace(f, parts=(*file.parts, *f.parts), modified=file.modified) for f in kept
    ]
