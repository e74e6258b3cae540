"""Keep the files of an output folder in step with its records."""

from collections.abc import Collection
from pathlib import Path

from bayesnb.course.files import write_atomically
from bayesnb.grading.reports.class_report import write_class_report
from bayesnb.grading.reports.feedback import as_page, page_name
from bayesnb.grading.reports.gradebook import Gradebook
from bayesnb.grading.reports.matching import Filling, fill
from bayesnb.grading.reports.tables import write_tables
from bayesnb.grading.reports.upload import write_feedback_zip
from bayesnb.grading.standing import Class, Row

UPLOADS = ("gradebook.csv", "feedback.zip")
OTHERS = "grades.csv submissions.csv changes.csv report.html marking.ipynb feedback"


class Publisher:
    """Writes the reports. `returned` says who is in feedback.zip, and why not."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.returned: dict[str, list[str]] = {}
        self._filling: tuple[Class, Filling | None] | None = None
        self._pages: dict[str, Row] = {}  # the row that each page was last written from

    def filling(self, now: Class) -> Filling | None:
        """What goes into the gradebook, if one was given."""
        if not self._filling or self._filling[0] is not now:
            saved = now.store.gradebook()
            self._filling = now, fill(Gradebook(*saved), now) if saved else None
        return self._filling[1]

    def require_room(self) -> None:
        """Refuse a folder that has files of our names, and no records."""
        for name in (*UPLOADS, *OTHERS.split()):
            if (self.folder / name).exists():
                raise ValueError(
                    f"{self.folder / name} would be overwritten: give another --out"
                )

    def withdraw(self) -> None:
        """Remove the uploads before the records change, so that none is ever out of date."""
        for name in UPLOADS:
            try:
                (self.folder / name).unlink(missing_ok=True)
            except OSError as error:
                raise OSError(
                    f"cannot replace {self.folder / name} ({error.strerror}). Is it open?"
                ) from error

    def write(self, now: Class, students: Collection[str] | None = None) -> None:
        """Write everything; or, to be quick, only the tables and these students' pages."""
        self.withdraw()
        if filling := self.filling(now):
            text = filling.book.with_grades(filling.grades)
            write_atomically(self.folder / "gradebook.csv", text, "surrogateescape")
        write_tables(now, self.folder)
        for student in now.rows.keys() & (now.rows if students is None else students):
            row, old = now.rows[student], self._pages.get(student)
            path = self.folder / page_name(student)
            # A row lacks the texts of its answers, but a new result brings a new dict.
            if not (
                old and old.answers is row.answers and old == row and path.exists()
            ):
                write_atomically(path, as_page(now, row))
            self._pages[student] = row
        if students is None:
            self._remove_old_pages(now)
            write_class_report(now, filling, self.folder)
            self.returned = write_feedback_zip(now, self.folder / "feedback.zip")

    def _remove_old_pages(self, now: Class) -> None:
        """A student's id may change when the teacher settles a question."""
        pages = {self.folder / page_name(student) for student in now.rows}
        for path in set(self.folder.glob("feedback/*.html")) - pages:
            if b"<title>Feedback on " in path.read_bytes()[:1000]:
                path.unlink()
