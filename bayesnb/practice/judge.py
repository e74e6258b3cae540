"""The one judgement of an answer against its key, for `check` and for the grader."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from bayesnb.practice import compare, plain_data
from bayesnb.practice.attempt import Outcome, attempt
from bayesnb.practice.exercise import Exercise, KnownSlip

Status = Literal["right", "wrong", "not attempted", "not checked"]


@dataclass(frozen=True)
class Verdict:
    """`message` is Markdown from the key or from here. `evidence` is unformatted text."""

    status: Status
    message: str
    evidence: str = ""
    slip: KnownSlip | None = None

    @property
    def credit(self) -> float:
        """The share of the points earned: all, none, or what the key gives this slip."""
        return self.slip.credit if self.slip else float(self.status == "right")

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's value: `check` has displayed it already."""


def judge(exercise: Exercise, outcomes: Sequence[Outcome]) -> Verdict:
    """Judge the outcomes of an answer, one for each of the exercise's cases."""
    try:
        with np.errstate(all="ignore"):
            return _judge(exercise, outcomes)
    except (ValueError, TypeError, IndexError):
        return Verdict("wrong", "the result is not in a form that can be compared.")


def _judge(exercise: Exercise, outcomes: Sequence[Outcome]) -> Verdict:
    if all(outcome.kind == "blank" for outcome in outcomes):
        stub = "`...`" if exercise.kind == "value" else "`raise NotImplementedError`"
        return Verdict("not attempted", f"not attempted. Replace the {stub}.")
    for outcome in outcomes:
        if outcome.kind == "missing":
            message = "this name is not defined. Its cell failed, or it was renamed."
            return Verdict("wrong", message)
        if outcome.kind == "lost":
            return Verdict("wrong", "your answer did not finish.", outcome.data)
        if outcome.kind == "ready-made":
            return Verdict(
                "wrong",
                "your answer calls ready-made code that does the exercise for you. "
                "Write the formula out yourself.",
                f"it calls {outcome.data}",
            )
    failing = failing_cases(exercise, outcomes)
    if not failing:
        return Verdict("right", "right.")
    if slips := matching_slips(exercise, outcomes):
        return Verdict("wrong", slips[0].message, slip=slips[0])
    if exercise.kind == "value" and outcomes[0].kind == "value":
        return Verdict(
            "wrong", _about_value(exercise, plain_data.decode(outcomes[0].data))
        )
    return _about_call(exercise, failing[0], outcomes[failing[0]])


def points_earned(answer: Any, exercise_json: str) -> float:
    """What an answer earns on check data that is given as text, as in nbgrader's cells."""
    exercise = Exercise.from_data(json.loads(exercise_json))
    return float(exercise.points * judge(exercise, attempt(exercise, answer)).credit)


def failing_cases(exercise: Exercise, outcomes: Sequence[Outcome]) -> list[int]:
    """The cases whose outcome is none of the accepted outputs."""
    return [
        case
        for case, outcome in enumerate(outcomes)
        if not any(_agrees(exercise, case, outcome, x) for x in exercise.accepted[case])
    ]


def matching_slips(exercise: Exercise, outcomes: Sequence[Outcome]) -> list[KnownSlip]:
    """The slips that the answer agrees with on every case where the slip has a result."""
    return [
        slip
        for slip in exercise.slips
        if all(
            _agrees(exercise, case, outcome, output)
            for case, outcome in enumerate(outcomes)
            for output in slip.outputs[case]
        )
    ]


def _agrees(exercise: Exercise, case: int, outcome: Outcome, output: Any) -> bool:
    if outcome.kind != "value":
        return False
    inputs = tuple(plain_data.decode(exercise.cases[case]))
    comparison, expected = (
        compare.from_data(exercise.comparison),
        plain_data.decode(output),
    )
    # Precision is judged on the public inputs alone, so the grader agrees with `check`.
    if case >= exercise.comparison.get("public_cases", len(exercise.cases)):
        comparison = comparison.allowing_for_rounding(expected)
    return comparison(plain_data.decode(outcome.data), expected, inputs)


def _about_value(exercise: Exercise, answer: Any) -> str:
    """Say what can be said about a wrong value without giving the right one away."""
    expected = plain_data.decode(exercise.accepted[0][0])
    got, wanted = compare.numbers_of(answer), compare.numbers_of(expected)
    comparison = compare.from_data(exercise.comparison)
    if isinstance(expected, str) and not isinstance(answer, str):
        return "the answer should be text, in quotes."
    if wanted is not None and got is None:
        return (
            "the answer should be made of plain numbers, with no quotes or units, "
            "and with a point for the decimals."
        )
    if wanted is not None and got is not None:
        if not compare.same_shape(got, wanted):
            comma = " Decimals take a point, not a comma." * (
                got.size == 2 * wanted.size
            )
            return f"the answer should be {_size(wanted)}, but yours is {_size(got)}.{comma}"
        wider = comparison.ten_times_wider()
        # A count that is nearly right was not rounded badly: it is just wrong.
        is_whole = np.allclose(wanted, wanted.round(), 0, 1e-9) and wanted.round().any()
        if not is_whole and wider(got, wanted, ()) and np.allclose(got, wanted, 0.05):
            return (
                "very close, but not to the digits that are asked for. Round only at "
                "the end, or let Python do the arithmetic."
            )
        if np.abs(wanted).max(initial=0) <= 1 and comparison(got / 100, wanted, ()):
            return "that looks like a percentage. Give it as a fraction of 1."
    return f'not right yet. `sheet.hint("{exercise.name}")` gives a hint.'


def _about_call(exercise: Exercise, case: int, outcome: Outcome) -> Verdict:
    """Explain the first failing call, with its input."""
    if outcome.kind == "not callable":
        message = (
            "this should be a function. Check its name with no brackets after it, and "
            "see that no other cell gives that name to something else."
        )
        return Verdict("wrong", message, f"it is of type {outcome.data}")
    arguments = map(plain_data.show, plain_data.decode(exercise.cases[case]))
    rows = [
        (f"{k} = ", v) for k, v in zip(exercise.parameters, arguments, strict=False)
    ]
    rows.append(("", ""))
    expected = plain_data.decode(exercise.accepted[case][0])
    if outcome.kind == "value":
        answer = plain_data.decode(outcome.data)
        message = _about_result(answer, expected)
        rows += [
            ("returned: ", plain_data.show(answer)),
            ("expected: ", plain_data.show(expected)),
        ]
    elif outcome.kind == "changed input":
        names = {str(i): f" `{name}`" for i, name in enumerate(exercise.parameters)}
        message = (
            f"your function changes its argument{names.get(outcome.data, '')}, "
            "which would spoil the caller's data. Operators such as `*=` work in "
            "place, and slices and `reshape` share their array's memory: use a copy."
        )
    else:
        message = {
            "blank": "your function still reaches `raise NotImplementedError` here.",
            "interrupted": "your function was stopped on this input. Does every loop end?",
            "error": "your function crashes on this input.",
        }[outcome.kind]
        rows.append(("", outcome.data))
    if outcome.printed:
        rows.append(("printed:  ", outcome.printed.rstrip()))
    lines = [head + body.replace("\n", "\n" + " " * len(head)) for head, body in rows]
    return Verdict("wrong", message, "\n".join(lines).strip())


def _about_result(answer: Any, expected: Any) -> str:
    got, wanted = compare.numbers_of(answer), compare.numbers_of(expected)
    if answer is None:
        return (
            "your function returns nothing here. Printing is not enough: use `return`."
        )
    if got is not None and wanted is not None:
        if not compare.same_shape(got, wanted):
            return (
                f"your function returns {_size(got)} where {_size(wanted)} is expected."
            )
        if np.isnan(got).any() and not np.isnan(wanted).any():
            return (
                "your function returns `nan` here. Look for 0/0, ∞ − ∞, or the "
                "logarithm or root of a negative number."
            )
        for decimals in range(1, 7):
            if np.array_equal(got, wanted.round(decimals)) and (got % 1).any():
                return (
                    "your result is right but rounded. Return it with all its digits."
                )
    return "not right yet. This is the smallest input on which it goes wrong."


def _size(array: np.ndarray[Any, Any]) -> str:
    if array.ndim < 2:
        return "one number" if array.size == 1 else f"a list of {array.size} numbers"
    return f"an array of shape {array.shape}"
