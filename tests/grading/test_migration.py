"""Records of format 1 open whole.

released_folder.zip was made by commit 424676b: three downloads of sheet 01, and the folder
`graded`, with marks that were changed, overridden, commented and outdated.
"""

import json
import shutil
from pathlib import Path

import pytest

from bayesnb.grading.batch import grade_class
from bayesnb.grading.records import Records
from tests.classroom import ESSAY, needs_linux, page, table


@pytest.fixture
def released(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("released_folder.zip"), tmp_path)
    return tmp_path / "graded"


def reports(out):
    files = table(out / "submissions.csv")
    kept = ("file_that_counted", "late", "changed_since_marked")
    return table(out / "grades.csv"), {
        k: [row[c] for c in kept] for k, row in files.items()
    }


def test_every_grade_comment_and_file_is_as_it_was(released):
    before, secret = (
        reports(released),
        json.loads((released / "records/sheet.json").read_bytes())["secret"],
    )
    records = Records(released)
    records.publish()
    assert reports(released) == before
    assert (records.store.secret(), records.queries()) == (secret, [])
    assert (
        table(released / "submissions.csv")["101"]["other_files"]
        == "one_101_10_scan.pdf"
    )
    for words in (
        "The second essay.",
        "Right method.",
        "See the hint.",
        "ZeroDivisionError",
    ):
        assert words in page(released, "102")
    assert records.now().rows["105"].standings[ESSAY].marks[0].comment == "Too short."
    records.mark("seven", ESSAY, 1.5, "Marked today.")
    assert table(released / "grades.csv")["seven"]["total"] == "12.5"


@needs_linux
@pytest.mark.parametrize(
    "downloads", [["late"], ["files", "canvas", "late"], ["late", "canvas"]]
)
def test_grading_the_same_downloads_again_changes_nothing(released, downloads):
    before = reports(released)
    for name in downloads:
        batch = grade_class("01", released.parent / f"{name}.zip", released)
        assert (reports(released), batch.changes, batch.queries) == (before, [], [])
    assert (
        table(released / "submissions.csv")["101"]["other_files"]
        == "one_101_10_scan.pdf"
    )
    assert "Nearly all there." in page(released, "101")


def test_an_interrupted_migration_is_simply_repeated(released):
    before, sheet = reports(released), (released / "records/sheet.json").read_bytes()
    Records(released)
    (released / "records/sheet.json").write_bytes(sheet)
    Records(released).publish()
    assert reports(released) == before


def test_the_released_marking_notebook_opens_the_desk(released, monkeypatch):
    monkeypatch.chdir(released)
    *imports, call = json.loads(Path("marking.ipynb").read_bytes())["cells"][1][
        "source"
    ]
    scope = {}
    exec("".join(imports), scope)
    essays = eval(call, scope).reply({})["overview"]["exercises"][0]
    assert sorted(essays["waiting"]) == ["105", "seven"]
