"""feedback.zip: every student's feedback, named as Canvas or Moodle takes it back."""

import io
import zipfile
from collections import defaultdict
from pathlib import Path

from bayesnb.course.files import replacing
from bayesnb.grading.reports.feedback import as_notebook, page_name
from bayesnb.grading.standing import Class, Row

INCLUDED = ""
NO_PLACE = "the system holds no notebook of theirs"
IN_QUESTION = "a question about their files is open"


def write_feedback_zip(now: Class, path: Path) -> dict[str, list[str]]:
    """Write it from the pages beside it. Return the students by why they were left out."""
    students, names = defaultdict(list), {}
    origins = {e.origin for row in now.rows.values() for e in row.person.identified}
    for student, row in now.rows.items() if origins & {"Canvas", "Moodle"} else ():
        name = names[student] = _reply_name(row) if row.person.identified else ""
        why = IN_QUESTION if row.person.queries else INCLUDED if name else NO_PLACE
        students[why].append(student)
    if INCLUDED not in students:
        return dict(students)
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for student in students[INCLUDED]:
            name, page = names[student], path.parent / page_name(student)
            if name.lower().endswith(".ipynb"):
                content = as_notebook(now, now.rows[student]).encode()
            elif name.lower().endswith(".zip"):
                content = _zipped(page)
            else:
                content = page.read_bytes()
            archive.writestr(name, content, compresslevel=1)
    return dict(students)


def _reply_name(row: Row) -> str:
    """Canvas takes feedback only under a file of the student's latest submission."""
    person = row.person
    own = [each for each in person.attempts if each.entry in person.identified]
    latest = max(own, key=lambda each: each.when)
    current = [
        each for each in own if each.downloads & latest.downloads and each.entry.reply
    ]
    current.sort(key=lambda each: (each is person.counts, each.when))
    return current[-1].entry.reply if current else ""


def _zipped(page: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.write(page, "feedback.html")
    return content.getvalue()
