"""Decide which row of a gradebook gets whose total. An id alone is never enough."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bayesnb.grading.reports.gradebook import Gradebook, Line
from bayesnb.grading.standing import Class, Row
from bayesnb.grading.submissions.roster import Query

UNFINISHED = "not yet fully marked"
NOT_GRADED = "not graded"
NO_SUBMISSION = "in the gradebook, with no submission"
NO_ROW = "submitted, but not in the gradebook"
ANONYMOUS = "anonymous, so post the grades in Canvas and download the files again"
OTHER_NAME = "named otherwise in the gradebook; for groups, it needs a Group column"
UNCONFIRMED = "known only by a file's name, until you confirm that it is their id"
EXCUSED = "excused"
UNKNOWN_LETTER = "ʔ"


@dataclass
class Filling:
    """`grades` are by index of line, and `left_out` lists students by the reason."""

    book: Gradebook
    grades: dict[int, str] = field(default_factory=dict)
    overwritten: int = 0
    left_out: defaultdict[str, list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )
    queries: list[Query] = field(default_factory=list)


def fill(book: Gradebook, now: Class) -> Filling:
    """The grade for each line whose student or group has a finished total."""
    filling, placed = Filling(book), set()
    teams = _teams(book, now)
    team_ids = {row.student for row in teams.values()}
    for index, line in enumerate(book.lines):
        row = teams.get(index)
        if row is None and line.id in now.rows and line.id not in team_ids:
            row = now.rows[line.id]
            placed.add(row.student)
            if not _is_theirs(row, line, now, filling):
                continue
        who, old = _who(line), book.grade_in(line)
        if row is None:
            filling.left_out[NO_SUBMISSION].append(who)
        elif old.upper() == "EX":
            filling.left_out[EXCUSED].append(who)
        elif row.total is None or row.unmarked:
            filling.left_out[UNFINISHED if row.unmarked else NOT_GRADED].append(who)
        else:
            scale = line.out_of / now.maximum if line.out_of and now.maximum else 1
            filling.grades[index] = book.written(row.total * scale)
            filling.overwritten += _differ(old, filling.grades[index])
    for student, row in now.rows.items():
        if student not in placed | team_ids:
            filling.left_out[ANONYMOUS if _is_anonymous(row) else NO_ROW].append(
                student
            )
    return filling


def _is_theirs(row: Row, line: Line, now: Class, filling: Filling) -> bool:
    """Whether the row with this line's id is this line's student. If unsure, it asks."""
    person = row.person
    if _is_anonymous(row):
        filling.left_out[ANONYMOUS].append(row.student)
        return False
    if person.name and _same_name(person.name, line.name):
        return True
    if not person.identified and any(
        a.entry.origin == "teacher" for a in person.attempts
    ):
        return True
    topic = f"gradebook row of {person.id}, {person.name}: {_who(line)}"
    if (answer := now.journal.decided(topic)) == "yes":
        return True
    filling.left_out[OTHER_NAME if person.name else UNCONFIRMED].append(row.student)
    if answer is None:
        called = f"under the name {person.name}" if person.name else "with no name"
        text = (
            f"The work of {person.id} came {called}, and that id in the gradebook is "
            f"{_who(line)}. Should that row get its grade?"
        )
        options = {"Yes, fill that row": {topic: "yes"}, "No, leave it": {topic: "no"}}
        filling.queries.append(Query("gradebook", text, [person.id], options))
    return False


def _teams(book: Gradebook, now: Class) -> dict[int, Row]:
    """For each line that names a group, the one submission under that group's name."""
    names = Counter(_letters(row.person.name) for row in now.rows.values())
    rows = {_letters(row.person.name): row for row in now.rows.values()}
    rows = {name: row for name, row in rows.items() if name and names[name] == 1}
    titles = [each.strip().casefold() for each in book.header]
    # In a translated sheet, it is the column that holds most of the submissions' names.
    for column in [titles.index("group")] if "group" in titles else range(len(titles)):
        cells = [
            _letters("".join(line.cells[column : column + 1])) for line in book.lines
        ]
        found = {i: rows[cell] for i, cell in enumerate(cells) if cell in rows}
        is_names = any(
            _same_name(r.person.name, book.lines[i].name) for i, r in found.items()
        )
        matched = len({row.student for row in found.values()})
        if "group" in titles or (2 * matched > len(rows) and not is_names):
            return found
    return {}


def _is_anonymous(row: Row) -> bool:
    return any(e.origin == "Canvas" and not e.name for e in row.person.identified)


def _who(line: Line) -> str:
    name = line.name.partition("\n")[0].encode(errors="replace").decode()
    return f"{name} ({line.id})"


def _differ(old: str, new: str) -> bool:
    try:
        return float(old.replace(",", ".")) != float(new.replace(",", "."))
    except ValueError:
        return old not in ("", "-")


def _same_name(downloaded: str, listed: str) -> bool:
    """Canvas runs a name's words together, and either side may have a word more.

    A sheet that was saved in another encoding has a stand-in for each accented letter.
    """
    letters = _letters(downloaded)
    for name in listed.split("\n"):
        words = re.findall(
            r"[^\W_]+",
            _without_accents(re.sub("[\udc80-\udcff]", UNKNOWN_LETTER, name)),
        )
        patterns = [word.replace(UNKNOWN_LETTER, ".") for word in words]
        if patterns and (
            re.fullmatch(f"({'|'.join(patterns)}){{1,{len(patterns)}}}", letters)
            or (
                len(patterns) > 1 and all(re.search(each, letters) for each in patterns)
            )
        ):
            return True
    return False


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", _without_accents(name))


def _without_accents(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name.lower())
    return "".join(each for each in parts if not unicodedata.combining(each))
