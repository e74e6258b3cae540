"""Marks and decisions. They are only ever added, each sitting to a file of its own.

No two processes write one file, so copying the files together is the whole merge.
"""

import json
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from bayesnb.grading.store.data import Decision, Mark, Note

N = TypeVar("N", bound=Note)
_SITTING = f"{datetime.now(UTC):%Y-%m-%d}.{secrets.token_hex(4)}"


class Journal:
    """All the notes in a folder, as they were when it was read."""

    def __init__(self, folder: Path) -> None:
        notes = {
            note.id: note
            for path in sorted(folder.rglob("*.jsonl"))
            for note in map(_parse, path.read_bytes().splitlines())
            if note
        }
        self.marks: defaultdict[str, list[Mark]] = defaultdict(list)  # by attempt
        topics = defaultdict(list)
        for note in in_force(notes.values()):
            if isinstance(note, Mark):
                self.marks[note.attempt].append(note)
            else:
                topics[note.topic].append(note)
        self.decisions: dict[str, list[Decision]] = dict(topics)

    def decided(self, topic: str) -> str | None:
        """What was decided, unless nothing was or two markers disagree."""
        values = {each.value for each in self.decisions.get(topic, ())}
        return values.pop() if len(values) == 1 else None


def in_force(notes: Iterable[N]) -> list[N]:
    """The notes that no other replaces, the earliest first."""
    notes = sorted(notes, key=lambda note: (note.time, note.id))
    replaced = {each for note in notes for each in note.replaces}
    return [note for note in notes if note.id not in replaced]


def signature(marker: str) -> dict[str, Any]:
    """The fields that say who wrote a new note, and when."""
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    return {"id": secrets.token_hex(8), "marker": marker, "time": now}


def append(folder: Path, notes: list[N]) -> None:
    """Put one marker's notes on the disk, before returning."""
    folder.mkdir(exist_ok=True)
    name = re.sub(r"[^\w-]", "_", notes[0].marker)[:40]
    with (folder / f"{name}.{_SITTING}.jsonl").open("ab") as file:
        file.write(as_lines(notes).encode())
        file.flush()
        os.fsync(file.fileno())


def as_lines(notes: list[N]) -> str:
    """Each line starts with its line break, in case the one before was cut short."""
    return "".join(f"\n{json.dumps(vars(note))}" for note in notes)


def _parse(line: bytes) -> Mark | Decision | None:
    try:
        data = json.loads(line)
    except ValueError:
        return None  # empty, or cut short by a crash before it counted as saved
    return Decision(**data) if "topic" in data else Mark(**data)
