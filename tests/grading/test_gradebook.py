"""Which row of a gradebook gets which grade, however the sheet was saved."""

import csv
import io
from dataclasses import replace

import pytest

from bayesnb.grading.reports import matching
from bayesnb.grading.reports.gradebook import Gradebook
from bayesnb.grading.standing import Standing
from tests.classroom import sheet

CANVAS = [
    [
        "Student",
        "ID",
        "SIS User ID",
        "Section",
        "Quiz (70)",
        "Sheet 1 (71)",
        "Current Score",
    ],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "5.00", "25.00", "(read only)"],
    ["Étudiant, Un", "1", "007", "A", "4.50", "", "90"],
    ["Two; Student", "2", "008", "A", "", "", ""],
    ["Three", "3", "009", "A", "", "EX", ""],
    ["Four", "4", "010", "A", "", "", ""],
    ["Five", "5", "011", "A", "", "3", ""],
]
MOODLE = [
    [
        "Identifier",
        "Full name",
        "Status",
        "Grade",
        "Maximum Grade",
        "Feedback comments",
    ],
    ["Participant 1", "Étudiant Un", "Submitted", "", "25.00", "two\nlines"],
    ["Participant 2", "Student Two", "Submitted", "", "25.00", ""],
]


CANVAS_FILES = ["étudiantun_1", "twostudent_2", "three_3", "four_4", "nine_9"]
MOODLE_FILES = ["Étudiant Un_1", "Student Two_2"]
# Out of 14. Student 2 has an answer that waits, and student 4 could not be graded.
POINTS = {"1": 9.8, "2": None, "3": 9, "9": 1, "12": 14, "13": 7, "x7Yz": 14}


def hand_in(inbox, starts):
    ending = "_assignsubmission_file/a.ipynb" if " " in starts[0] else "_55_a.ipynb"
    inbox.add({start + ending: sheet() for start in starts})


def fill(inbox, rows, column=None, encoding="utf-8", **dialect):
    """The cells that changed, and the filling."""
    text, now = io.StringIO(), inbox.records.now()
    csv.writer(text, **dialect).writerows(rows)
    scored = {
        student: replace(
            row,
            status="graded",
            standings={
                "q": Standing(POINTS[student], "waits" * (POINTS[student] is None))
            },
        )
        if student in POINTS
        else row
        for student, row in now.rows.items()
    }
    book = Gradebook(text.getvalue().encode(encoding), column)
    filling = matching.fill(book, replace(now, rows=scored))
    copy = (
        book.with_grades(filling.grades)
        .encode(errors="surrogateescape")
        .decode(encoding)
    )
    result = csv.reader(io.StringIO(copy, newline=""), **dialect)
    pairs = [
        pair
        for both in zip(rows, result, strict=True)
        for pair in zip(*both, strict=True)
    ]
    return [new for old, new in pairs if old != new], filling


def split_names(rows):
    names = [["LastName", "FirstName"], ["", ""], [rows[2][0], ""], ["Étudiant", "Un"]]
    return [[*name, *row[1:]] for name, row in zip(names, rows, strict=False)]


def with_cell(rows, old, new):
    return [[new if cell == old else cell for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        (CANVAS, "sheet 1"),
        (CANVAS, "71"),
        (split_names(CANVAS), "71"),
        (with_cell(CANVAS, "Sheet 1 (71)", "Sheet 1"), "Sheet 1"),
        ([row[:4] + row[5:] for row in with_cell(CANVAS, "Sheet 1 (71)", "New")], None),
        (MOODLE, None),
        ([row[::-1] for row in MOODLE], None),
    ],
)
def test_only_the_finished_students_cell_changes(inbox, rows, column):
    hand_in(inbox, CANVAS_FILES if "ID" in rows[0] else MOODLE_FILES)
    for form in [
        {},
        {"delimiter": ";"},
        {"delimiter": "\t", "lineterminator": "\n"},
        {"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL},
        {"encoding": "cp1252"},
    ]:
        for above in [[], [["Autumn term"], []]]:
            assert fill(inbox, [*above, *rows, []], column, **form)[0] == ["17.5"], form


@pytest.mark.parametrize(
    ("maximum", "delimiter", "grade"),
    [
        ("100.000", ",", "70"),
        ("10.000", ",", "7"),
        ("100,000", ";", "70"),
        ("25,00", ";", "17,5"),
    ],
)
def test_moodles_maximum_may_have_any_number_of_decimals(
    inbox, maximum, delimiter, grade
):
    hand_in(inbox, MOODLE_FILES)
    assert fill(inbox, with_cell(MOODLE, "25.00", maximum), delimiter=delimiter)[0] == [
        grade
    ]


def test_everyone_left_out_is_listed_and_replaced_grades_are_counted(inbox):
    hand_in(inbox, CANVAS_FILES)
    assert fill(inbox, CANVAS, "Sheet 1 (71)")[1].left_out == {
        matching.UNFINISHED: ["Two; Student (2)"],
        matching.NOT_GRADED: ["Four (4)"],
        matching.EXCUSED: ["Three (3)"],
        matching.NO_SUBMISSION: ["Five (5)"],
        matching.NO_ROW: ["9"],
    }
    assert [fill(inbox, CANVAS, each)[1].overwritten for each in ("70", "71")] == [1, 0]


TEAMS = [
    ["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade"],
    ["Participant 12", "Ada One", "", "Team Blue", "", "14"],
    ["Participant 13", "Bo Two", "", "Team Red", "", "14"],
    ["Participant 14", "Di Three", "", "Team Red", "", "14"],
    ["Participant 15", "Ed Four", "", "Team Green", "", "14"],
]


@pytest.mark.parametrize("title", ["Group", "Gruppe"])
def test_each_member_gets_their_own_teams_grade(inbox, title):
    hand_in(inbox, ["Team Red_12", "Team Blue_13"])
    changed, filling = fill(inbox, with_cell(TEAMS, "Group", title))
    assert changed == ["7", "14", "14"]
    assert filling.left_out == {matching.NO_SUBMISSION: ["Ed Four (15)"]}


def test_without_a_group_column_a_teams_id_fills_no_participants_row(inbox):
    hand_in(inbox, ["Team Red_12", "Team Blue_13"])
    changed, filling = fill(inbox, [row[:3] + row[4:] for row in TEAMS])
    assert (changed, filling.left_out[matching.OTHER_NAME]) == ([], ["12", "13"])


@pytest.mark.parametrize(
    "start", ["Team Blue-Ada One_12", "ada1 Ada One_12", "Participant_12"]
)
def test_moodles_other_ways_to_name_a_participant(inbox, start):
    inbox.add({f"{start}_assignsubmission_file/a.ipynb": sheet()})
    assert fill(inbox, TEAMS)[0] == ["14"]


def test_a_canvas_group_is_filled_once_the_export_names_its_members(inbox):
    hand_in(inbox, ["teamred_1", "teamblue_9"])
    changed, filling = fill(inbox, CANVAS, "71")
    assert (changed, filling.left_out[matching.OTHER_NAME]) == ([], ["1"])
    groups = ["Group", "", "", "Team Red", "Team Blue", "", "Team Red", ""]
    rows = [[*row, group] for row, group in zip(CANVAS, groups, strict=True)]
    assert fill(inbox, rows, "71")[0] == ["17.5", "1.79", "17.5"]


def test_a_group_filed_under_two_members_gets_its_later_grade(inbox):
    inbox.add({"teamred_3_60_a.ipynb": sheet()})
    inbox.add({"teamred_1_50_a.ipynb": sheet()})
    groups = ["Group", "", "", "Team Red", "", "", "Team Red", ""]
    rows = [[*row, group] for row, group in zip(CANVAS, groups, strict=True)]
    changed, filling = fill(inbox, rows, "71")
    assert (changed, filling.left_out[matching.SUPERSEDED]) == (["16.07"] * 2, ["1"])


def test_a_members_own_file_beside_the_teams_is_a_question(inbox):
    hand_in(inbox, ["Team Blue_9", "Team Red_3"])
    inbox.add({"mail.ipynb": sheet()}, student="13")
    changed, filling = fill(inbox, TEAMS)
    assert changed == ["1", "9"]
    inbox.records.decide(filling.queries[0].options["Their own"])
    assert fill(inbox, TEAMS)[0] == ["1", "7", "9"]


def test_a_file_for_a_participant_does_not_go_to_the_team_with_that_id(inbox):
    inbox.add({"Team Red_12_assignsubmission_file/a.pdf": "%PDF"})
    inbox.add({"mail.ipynb": sheet()}, student="12")
    changed, filling = fill(inbox, TEAMS)
    assert changed == []
    assert "both Team Red and Ada One (12)" in filling.queries[0].text


@pytest.mark.parametrize(
    ("downloaded", "listed", "agree"),
    [
        ("mllerzo", "Müller, Zoë", True),
        ("müllerzoë", "Muller, Zoe", True),
        ("王伟", "王, 伟", True),
        ("oneilann", "Ann O'Neil", True),
        ("иванов", "Петров, Пётр", False),
        ("teamred", "王, 伟", False),
        ("liwei", "Li, Na", False),
        ("ada", "", False),
    ],
)
def test_when_two_names_agree(downloaded, listed, agree):
    assert matching._same_name(downloaded, listed) == agree


def test_anonymous_ids_fill_nothing_and_say_why(inbox):
    hand_in(inbox, ["anon_x7Yz", "anon_1"])
    changed, filling = fill(inbox, CANVAS, "71")
    assert (changed, filling.left_out[matching.ANONYMOUS]) == ([], ["1", "x7Yz"])


@pytest.mark.parametrize("file", ["1.ipynb", "maidenname_1_5_a.ipynb"])
def test_an_id_without_the_right_name_needs_one_click(inbox, file):
    inbox.add({file: sheet()})
    changed, filling = fill(inbox, CANVAS, "71")
    assert changed == []
    inbox.records.decide(filling.queries[0].options["Yes, fill that row"])
    assert fill(inbox, CANVAS, "71")[0] == ["17.5"]
    assert (
        fill(inbox, with_cell(CANVAS, "Étudiant, Un", "Somebody Else"), "71")[0] == []
    )


def test_the_teachers_own_word_needs_none(inbox):
    inbox.add({"mail.ipynb": sheet()}, student="1")
    assert fill(inbox, CANVAS, "71")[0] == ["17.5"]


def test_a_translated_worksheet_with_decimal_commas(inbox):
    hand_in(inbox, MOODLE_FILES)
    rows = [
        ["ID", "Vollständiger Name", "Bewertung", "Bestwertung"],
        ["Teilnehmer/in1", "Étudiant Un", "", "25,00"],
    ]
    assert fill(inbox, rows, "Bewertung", delimiter=";")[0] == ["17,5"]
    with pytest.raises(ValueError, match=r"--column, one of: .*Bewertung"):
        fill(inbox, rows, None, delimiter=";")


@pytest.mark.parametrize(
    ("rows", "column", "message"),
    [
        (CANVAS, None, r"--column, one of: Quiz \(70\); Sheet 1 \(71\)"),
        (CANVAS, "Current Score", "--column"),
        ([["a", "b", "c"], ["1", "2", "3"]], None, "neither Canvas"),
        (
            [MOODLE[0], ["Participant 1", "A", "", "", "1,000", ""]],
            None,
            "maximum '1,000'",
        ),
        (MOODLE, "Status", "no maximum grade"),
    ],
)
def test_an_unclear_gradebook_is_refused_with_the_cause(inbox, rows, column, message):
    with pytest.raises(ValueError, match=message):
        fill(inbox, rows, column)
