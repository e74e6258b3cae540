"""Decide which row of a gradebook gets whose total. An id alone is never enough."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from bayesnb.grading.reports.gradebook import Gradebook, Line
from bayesnb.grading.standing import Class, Row
from bayesnb.grading.submissions.attempts import Attempt
from bayesnb.grading.submissions.roster import Query

UNFINISHED = "still waiting for you"
NOT_GRADED = "not graded"
NO_SUBMISSION = "in the gradebook, with no submission"
NO_ROW = "submitted, but not in the gradebook"
ANONYMOUS = "anonymous, so post the grades in Canvas and download the files again"
OTHER_NAME = "named otherwise in the gradebook (groups need a Group column in it)"
UNCONFIRMED = "known only by a file's name, until you confirm that it is their id"
SUPERSEDED = "an earlier submission of a group that has a later one"
EXCUSED = "excused"
MAX_WORDS = 8  # of a name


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
    filling, teams = Filling(book), _teams(book, now)
    team_names = {_letters(row.person.name) for row in teams.values()}
    of_teams = {k for k, r in now.rows.items() if _letters(r.person.name) in team_names}
    doubted = {
        team.student
        for index, line in enumerate(book.lines)
        if line.id in of_teams
        and (team := now.rows[line.id]) is not teams.get(index)
        and not _is_the_teams(team, line, now, filling)
    }
    for index, line in enumerate(book.lines):
        row, who, old = teams.get(index), _who(line), book.grade_in(line)
        if own := now.rows.get(line.id) if line.id not in of_teams else None:
            if not _is_theirs(own, line, now, filling):
                continue
            row = _own_or_teams(own, row, line, now, filling) if row else own
        if row is None and not own:
            filling.left_out[NO_SUBMISSION].append(who)
        elif old.upper() == "EX":
            filling.left_out[EXCUSED].append(who)
        elif row is None or row.unmarked or row.student in doubted:
            filling.left_out[UNFINISHED].append(who)
        elif row.total is None:
            filling.left_out[NOT_GRADED].append(who)
        else:
            scale = line.out_of / now.maximum if line.out_of and now.maximum else 1
            filling.grades[index] = book.written(row.total * scale)
            filling.overwritten += _differ(old, filling.grades[index])
    placed = {line.id for line in book.lines} - of_teams
    for student in sorted(
        now.rows.keys() - placed - {r.student for r in teams.values()}
    ):
        why = ANONYMOUS if _is_anonymous(now.rows[student]) else NO_ROW
        filling.left_out[SUPERSEDED if student in of_teams else why].append(student)
    return filling


def _ask(
    topic: str,
    text: str,
    row: Row,
    options: dict[str, str],
    now: Class,
    filling: Filling,
) -> str | None:
    """The teacher's answer. While there is none, the question is put."""
    answer = now.journal.decided(topic)
    if answer is None:
        choices = {label: {topic: value} for label, value in options.items()}
        filling.queries.append(Query("gradebook", text, [row.student], choices))
    return answer


def _is_theirs(row: Row, line: Line, now: Class, filling: Filling) -> bool:
    """Whether the row with this line's id is this line's student."""
    person = row.person
    if _is_anonymous(row):
        filling.left_out[ANONYMOUS].append(row.student)
        return False
    if person.name and _same_name(person.name, line.name):
        return True
    if not person.identified and any(_was_given(a, row) for a in person.attempts):
        return True
    called = f"under the name {person.name}" if person.name else "with no name"
    answer = _ask(
        f"gradebook row of {person.id}, {person.name}: {_who(line)}",
        f"The work of {person.id} came {called}, and that id in the gradebook is "
        f"{_who(line)}. Should that row get its grade?",
        row,
        {"Yes, fill that row": "yes", "No, leave it": "no"},
        now,
        filling,
    )
    if answer != "yes":
        filling.left_out[OTHER_NAME if person.name else UNCONFIRMED].append(row.student)
    return answer == "yes"


def _is_the_teams(team: Row, line: Line, now: Class, filling: Filling) -> bool:
    """A group may have the id of a student outside it, for whom the teacher meant a file."""
    counts = team.person.counts
    return not _was_given(counts, team) or bool(
        _ask(
            f"group's file {counts.id}",
            f"{counts.entry.label} was given to {team.student}, which is the id of both "
            f"{team.person.name} and {_who(line)}. If it is not that group's, give it to "
            "the right group's id.",
            team,
            {"It is the group's": "yes"},
            now,
            filling,
        )
    )


def _own_or_teams(
    own: Row, team: Row, line: Line, now: Class, filling: Filling
) -> Row | None:
    answer = _ask(
        f"own work of {_who(line)}",
        f"{_who(line)} has work of their own, and so has their group. Which fills their row?",
        own,
        {"Their own": "own", "The group's": "group"},
        now,
        filling,
    )
    return {"own": own, "group": team}.get(answer or "")


def _was_given(attempt: Attempt, row: Row) -> bool:
    """Whether the teacher chose its id, with --student or at the desk."""
    return attempt.entry.origin == "teacher" or attempt.entry.student != row.student


def _teams(book: Gradebook, now: Class) -> dict[int, Row]:
    """For each line that names a group, the submission under that group's name."""
    namesakes = defaultdict(list)
    for row in now.rows.values():
        namesakes[_letters(row.person.name)].append(row)
    rows = {
        k: latest for k, each in namesakes.items() if k and (latest := _latest(each))
    }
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


def _latest(rows: list[Row]) -> Row | None:
    """Canvas may file a group under another member's id next time, but never under two."""
    counting = [row.person.counts for row in rows]
    together = any(a.downloads & b.downloads for a, b in combinations(counting, 2))
    if len(rows) > 1 and (together or not all(each.entry.number for each in counting)):
        return None
    return max(
        rows, key=lambda row: (row.person.counts.entry.worked, row.person.counts.when)
    )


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

    An accented letter may be dropped from a file's name, or be garbled in the sheet.
    """
    letters = _letters(downloaded)
    for name in unicodedata.normalize("NFC", listed).split("\n"):
        words = re.findall(r"(?:[^\W_]|[\udc80-\udcff])+", name)[:MAX_WORDS]
        loose = ["".join(map(_letter_pattern, word)) for word in words]
        if re.fullmatch(f"({'|'.join(loose)}){{0,{len(words)}}}", letters) and letters:
            return True
        if len(words) > 1 and all(
            _letters(each) in letters and _letters(each) for each in words
        ):
            return True
    return False


def _letter_pattern(letter: str) -> str:
    if letter.isascii():
        return letter.lower()
    return f"(?:{_letters(letter) or '.'})?"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", _without_accents(name))


def _without_accents(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name.lower())
    return "".join(each for each in parts if not unicodedata.combining(each))
