"""A mark remembers what it judged, and several markers can work at once."""

import shutil

import pytest

from bayesnb.grading.batch import grade_class
from bayesnb.grading.marking import Desk
from bayesnb.grading.records import Records, ReportError
from tests.classroom import needs_linux, page, quiz_notebook, totals, write_folder
from tests.commands import example_sheet, replace_in

pytestmark = needs_linux
SHARED, CANCELS = "The evidence is shared", "So it cancels"


class Course:
    """The manual's example sheet, and a class of three. Student b has `chance` wrong."""

    def __init__(self, folder):
        self.folder, self.quiz, self.out = folder, folder / "quiz.md", folder / "out"

    def grade(self, old="", new="", **notebooks):
        replace_in(self.quiz, old, new)
        files = {
            f"{k}_10{ord(k) - 96}_{9 if self.out.exists() else 1}_q.ipynb": v
            for k, v in notebooks.items()
        }
        write_folder(self.folder / "class", files)
        return grade_class(str(self.quiz), self.folder / "class", self.out)

    def standing(self, student, exercise):
        return Records(self.out).now().rows[student].standings[exercise]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.quiz.write_text(example_sheet(), encoding="utf-8")
    course.grade(
        a=quiz_notebook(), b=quiz_notebook("3 / 7"), c=quiz_notebook(essay="No.")
    )
    return course.folder


@pytest.fixture
def course(original, tmp_path):
    return Course(shutil.copytree(original, tmp_path / "course"))


def look(desk, exercise, student):
    return desk.reply({"want": [[exercise, student, ""]]})["answers"][0]


def save(desk, answer, points, comment="", ticks=None):
    return desk.reply(
        {"save": answer["blank"], "points": points, "comment": comment, "ticks": ticks}
    )


def waiting(desk):
    exercises = desk.reply({})["overview"]["exercises"]
    return [
        (each["name"], student) for each in exercises for student in each["waiting"]
    ]


def test_a_comment_alone_is_no_override(course):
    desk = Desk(course.out)
    save(desk, look(desk, "chance", "102"), None, "Count again.")
    changes = course.grade("= 3, 5", "= 3, 4").changes
    assert course.standing("102", "chance")[:3] == (1, "", "Count again.")
    assert "Count again." in page(course.out, "102")
    assert changes[1] == ("102", "2", "3", "the key of chance changed")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"old": "= 3, 5", "new": "= 3, 4"}, "key has changed"),
        ({"b": quiz_notebook("0.375")}, "answer has changed"),
    ],
)
def test_an_override_waits_when_its_ground_shifts_and_can_be_removed(
    course, change, reason
):
    Records(course.out).mark("102", "chance", 0.5, "Half.")
    course.grade(**change)
    desk = Desk(course.out)
    answer = look(desk, "chance", "102")
    assert reason in answer["waits"]
    assert (answer["automatic"], answer["marks"][0]["points"]) == ("1 (right)", 0.5)
    save(desk, answer, None)
    assert course.standing("102", "chance")[:3] == (1, "", "")


def test_a_new_hint_or_another_answer_reopens_nothing(course):
    Records(course.out).mark("102", "chance", 0.5)
    course.grade(
        "How many are in it?", "Count them.", b=quiz_notebook("3 / 7", "Rewritten.")
    )
    assert course.standing("102", "chance")[:2] == (0.5, "")


@pytest.mark.parametrize(
    ("rubric", "ticked", "typed"),
    [
        ({SHARED: 2, CANCELS: 2}, (2, False), (1, True)),
        ({CANCELS: 0.5, SHARED: 1.5}, (1.5, False), (1, False)),
        (
            {"The evidence is shared by both": 1.5, CANCELS: 0.5},
            (1.5, False),
            (1, False),
        ),
        ({CANCELS: 2}, (0, False), (1, False)),
        ({SHARED: 1, CANCELS: 1, "It gives an example": 1}, (1, True), (1, True)),
        ({"Both have one denominator": 1, CANCELS: 1}, (1, False), (1, False)),
    ],
)
def test_ticked_marks_follow_the_rubric_and_typed_ones_wait(
    course, rubric, ticked, typed
):
    desk = Desk(course.out)
    save(desk, look(desk, "why_odds", "101"), 1, ticks=[SHARED])
    save(desk, look(desk, "why_odds", "102"), 1)
    batch = course.grade(f'{{"{SHARED}": 1, "{CANCELS}": 1}}', repr(rubric))
    assert bool(batch.rewordings) == (len(rubric) == 2 and SHARED not in rubric)
    standings = [course.standing(each, "why_odds") for each in ("101", "102")]
    assert [(each.points, bool(each.waits)) for each in standings] == [ticked, typed]


def test_a_mark_on_an_answer_that_changed_while_it_was_open_waits(course):
    desk = Desk(course.out)
    answer = look(desk, "why_odds", "101")
    course.grade(a=quiz_notebook(essay="Something else."))
    save(desk, answer, 2)
    assert ("why_odds", "101") in waiting(desk)
    assert "Something else." in look(desk, "why_odds", "101")["frame"]


def test_going_back_to_an_earlier_attempt_brings_its_marks_back(course):
    Records(course.out).mark("101", "why_odds", 2, "First.")
    course.grade(a=quiz_notebook(essay="Late."))
    Records(course.out).mark("101", "why_odds", 0, "Second.")
    desk = Desk(course.out)
    first, _ = desk.reply({"filesOf": "101"})["files"]
    desk.reply({"count": first["attempt"]})
    assert course.standing("101", "why_odds")[:3] == (2, "", "First.")
    assert totals(course.out)["101"] == ("5", "0")


def test_shares_and_exercises_split_the_work_with_nothing_left_over(course):
    shares = [waiting(Desk(course.out, f"m{n}", share=f"{n}/2")) for n in (1, 2)]
    assert sorted(shares[0] + shares[1]) == sorted(waiting(Desk(course.out)))
    assert list(map(len, shares)) == [2, 1]
    assert waiting(Desk(course.out, exercises=["chance"])) == []


@pytest.mark.parametrize("own_copy", [False, True])
def test_two_marks_for_one_answer_wait_for_a_decision(course, tmp_path, own_copy):
    copy = shutil.copytree(course.out, tmp_path / "copy") if own_copy else course.out
    first, second = Desk(course.out, "first"), Desk(copy, "second")
    seen = [
        [look(desk, "why_odds", s) for s in ("101", "102")] for desk in (first, second)
    ]
    for desk, answers, points in zip(
        (first, second), seen, ([2, 1], [0, 1]), strict=True
    ):
        for answer, each in zip(answers, points, strict=True):
            save(desk, answer, each)
    if own_copy:
        shutil.copytree(
            copy / "records/marks", course.out / "records/marks", dirs_exist_ok=True
        )
    assert sorted(waiting(first)) == [("why_odds", "101"), ("why_odds", "103")]
    clash = look(first, "why_odds", "101")
    assert [(m["marker"], m["points"]) for m in clash["marks"]] == [
        ("first", 2),
        ("second", 0),
    ]
    save(first, clash, 1.5)
    assert course.standing("101", "why_odds")[:2] == (1.5, "")


def test_a_torn_line_and_a_repeated_message_cost_no_mark(course):
    desk = Desk(course.out)
    answer = look(desk, "why_odds", "101")
    answer["blank"]["id"] = "same"
    save(desk, answer, 2)
    with next(course.out.glob("records/marks/*")).open("a") as file:
        file.write('\n{"student": "a", "exer')
    save(desk, answer, 2)
    Records(course.out).mark("102", "why_odds", 1)
    assert totals(course.out) == {
        "101": ("5", "0"),
        "102": ("3", "0"),
        "103": ("3", "1"),
    }


def test_bad_marks_are_refused_and_a_report_that_fails_is_an_error(course):
    desk, records = Desk(course.out), Records(course.out)
    for arguments in [
        ("101", "why_odds", 3),
        ("101", "essay", 1),
        ("999", "why_odds", 1),
    ]:
        with pytest.raises(ValueError, match="must be"):
            records.mark(*arguments)
    assert not save(desk, look(desk, "why_odds", "101"), 3)["done"]
    (course.out / "grades.csv").unlink()
    (course.out / "grades.csv").mkdir()
    reply = save(desk, look(desk, "why_odds", "101"), 2)
    assert (
        reply["done"]
        and "cannot write" in reply["error"]
        and "grades.csv" in reply["error"]
    )
    with pytest.raises(ReportError, match="It is saved, but cannot write"):
        records.mark("102", "why_odds", 1)
    assert waiting(desk) == [("why_odds", "103")]
