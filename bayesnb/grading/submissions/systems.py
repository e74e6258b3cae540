"""Read a file's owner from the name that Canvas, Moodle or Blackboard gave it."""

import os
import re
from collections import defaultdict
from dataclasses import replace

from bayesnb.grading.store.data import Entry
from bayesnb.grading.submissions.download import File

DATE = r"(19|20)\d\d_[01]?\d_|\d\d?_\d\d?_(19|20)\d\d(?!\d)"
# The user's id is the first part that is all digits, unless that begins a date.
CANVAS_USER = (
    rf"(?P<name>((?!_\d+_).)*?)(?P<late>_LATE|_late)?_(?!{DATE})(?P<id>[1-9]\d*)"
)
CANVAS_ANONYMOUS = r"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[^_]+)"
CANVAS_ENDING = r"_((?P<number>[1-9]\d*)_.+|(text|link)\.html)"
CANVAS_QUIZ = r"(?P<name>.*\D)(?P<late>)(?P<id>\d+)_question_\d+_(?P<number>\d+)_.+"
CANVAS = [CANVAS_QUIZ, CANVAS_ANONYMOUS + CANVAS_ENDING, CANVAS_USER + CANVAS_ENDING]
MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]*(?P<rest>.*)")
BLACKBOARD = re.compile(
    r"(?P<head>.+?)_attempt_(?P<number>\d{4}(-\d\d){5})(?P<rest>_.+|\.txt)"
)


def named_by_systems(files: list[File]) -> dict[str, Entry]:
    """The entry of each file that a learning system named, by its label."""
    usernames, entries = _blackboard_usernames(files), []
    for file in files:
        for depth, part in enumerate(file.parts, 1):
            is_folder = depth < len(file.parts) and not part.lower().endswith(".zip")
            entry = _moodle(part)
            if not entry and not is_folder:
                entry = _blackboard(part, usernames) or _canvas(part)
            if entry:
                label, home = "/".join(file.parts), "/".join(file.parts[:depth])
                entries.append(replace(entry, label=label, home=home))
                break
    canvas = [each for each in entries if each.origin == "Canvas"]
    others = [each for each in entries if each.origin != "Canvas"]
    return {each.label: each for each in [*others, *_without_lookalikes(canvas)]}


def _moodle(part: str) -> Entry | None:
    if not (match := MOODLE.fullmatch(part)):
        return None
    student, name = match["id"] or match["name"], match["name"]
    is_flat = match["rest"].strip("_")
    start = f"{part[: match.start('rest')]}_" if is_flat else f"{part}/"
    reply = (
        f"{start}feedback.html" if int(match["id"] or 0) else ""
    )  # the default group has no id
    return Entry(part, "Moodle", student, name, f"Moodle/{student}/{name}", reply=reply)


def _blackboard(part: str, usernames: dict[str, tuple[str, str]]) -> Entry | None:
    if not (match := BLACKBOARD.fullmatch(part)):
        return None
    student, name = usernames[match["head"]]
    is_receipt = match["rest"] == ".txt"  # it shows only that there was an attempt
    return Entry(
        part,
        "Blackboard",
        student,
        name,
        f"Blackboard/{student}",
        number=0 if is_receipt else int(match["number"].replace("-", "")),
        problem="no file handed in" if is_receipt else "",
    )


def _canvas(part: str) -> Entry | None:
    for pattern in CANVAS:
        if match := re.fullmatch(pattern, part):
            # The student gets the feedback under this name, so it must be of that type.
            is_usable = part.lower().endswith((".ipynb", ".zip"))
            return Entry(
                part,
                "Canvas",
                match["id"],
                match["name"],
                f"Canvas/{match['id']}/{match['name']}",
                number=int(match["number"] or 0),
                late=bool(match["late"]),
                reply=part if is_usable and pattern != CANVAS_QUIZ else "",
                problem="" if match["number"] else "a text or a link, not a notebook",
            )
    return None


def _without_lookalikes(entries: list[Entry]) -> list[Entry]:
    """Leave out names that only look like Canvas's, such as hw_1_2041_ada.ipynb."""
    by_id = defaultdict(list)
    for entry in entries:
        by_id[entry.student].append(entry)
    real = []
    for student, own in by_id.items():
        # In a real download, an id has one name and one folder, and an attachment one file.
        owners = {(each.name, each.home.rpartition("/")[0]) for each in own}
        if len(owners) > 1 or len({e.number for e in own}) < len({e.home for e in own}):
            continue
        if len(by_id) > 1:
            real += own
            continue
        # An id with no other beside it may be the number of the sheet or of the course.
        notebooks = {_uploaded_as(e) for e in own if e.home.lower().endswith(".ipynb")}
        if len(student) > 2 and len(notebooks) <= 2:
            real += own
        elif len(notebooks) <= 1:
            real += [replace(e, identity=f"{e.identity}/{notebooks}") for e in own]
    return real


def _uploaded_as(entry: Entry) -> str:
    """The student's own name for a file, without the count that Canvas adds to it."""
    return re.sub(r"-\d+(?=\.\w+$)", "", entry.home.partition(f"_{entry.number}_")[2])


def _blackboard_usernames(files: list[File]) -> dict[str, tuple[str, str]]:
    """The username and the name in each "<assignment>_<username>".

    Both halves may hold underscores, so a receipt's "Name: … (username)" settles it.
    Without one, the assignment is the part that all the files share.
    """
    matches = [(f, m) for f in files for p in f.parts if (m := BLACKBOARD.fullmatch(p))]
    heads = [match["head"] for _, match in matches]
    start = os.path.commonprefix(heads).rfind("_") + 1  # noqa: RUF071 (not paths)
    owners = {head: (head[start:], "") for head in heads}
    for file, match in matches:
        if match["rest"] == ".txt" and file.size < 100_000:
            try:
                receipt = file.read().decode("utf-8-sig", "replace")
            except ValueError:
                continue
            line = re.match(r"[^:\n]+: *(.*) \((\S+)\)", receipt)
            if line and match["head"].endswith(f"_{line[2]}"):
                owners[match["head"]] = line[2], line[1]
    return owners
