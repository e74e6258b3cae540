"""A sheet as the grader needs it: its keys, its questions, and its blank cells."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from bayesnb.course.answer_key import Solved, run_keys
from bayesnb.course.files import digest
from bayesnb.course.folders import course_folder
from bayesnb.course.notebook import lay_out, written_heading
from bayesnb.course.source import WRITTEN_PLACEHOLDER, Source, read_source
from bayesnb.grading.store.data import Question
from bayesnb.practice import plain_data
from bayesnb.practice.exercise import Exercise
from bayesnb.practice.keys import PUBLIC_SEED

FRESH_DRAWS = 2


@dataclass(frozen=True)
class Assignment:
    """`public` holds the exercises as `check` knows them."""

    source: Source
    solved: list[Solved]
    public: list[Exercise]

    @cached_property
    def blank(self) -> list[NotebookNode]:
        """The cells of the sheet that was handed out."""
        return lay_out(self.source, self.public, "exercises").cells

    @cached_property
    def sections(self) -> list[str | None]:
        """For each blank cell, the exercise that it belongs to, if any.

        An exercise starts at the last heading between it and the one before.
        """
        headings = {written_heading(each.name) for each in self.public}
        sections: list[str | None] = []
        current, start = None, 0
        for index, cell in enumerate(self.blank):
            grading = cell.metadata.get("nbgrader", {})
            is_title = cell.cell_type == "markdown" and cell.source.startswith("#")
            if is_title and cell.source not in headings:
                is_deeper = cell.source.startswith("###") and current is None
                current, start = None, start if is_deeper else index
            sections.append(current)
            if grading.get("solution"):
                current = grading["grade_id"]
                sections[start:] = [current] * (index + 1 - start)
            if grading:
                start = index + 1
        return sections

    def places_of(self, text: str) -> list[int]:
        """Where a cell with this text stands in the blank sheet, if anywhere."""
        return self._places.get(even_spacing(with_todays_placeholder(text)), [])

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for index, cell in enumerate(self.blank):
            places.setdefault(even_spacing(cell.source), []).append(index)
        return places

    @cached_property
    def titles(self) -> dict[str, int]:
        """Where each heading of the blank sheet stands in it."""
        return {
            even_spacing(cell.source.partition("\n")[0]): index
            for index, cell in enumerate(self.blank)
            if cell.cell_type == "markdown" and cell.source.startswith("#")
        }

    @cached_property
    def given_code(self) -> list[str]:
        """The code that the sheet supplies up to its last answer: set-up, and data."""
        cells = [(cell, cell.metadata.get("nbgrader")) for cell in self.blank]
        last = max(index for index, (_, grading) in enumerate(cells) if grading)
        return [
            c.source
            for c, grading in cells[:last]
            if c.cell_type == "code" and not grading
        ]

    @cached_property
    def questions(self) -> list[Question]:
        """What marking and the reports need to know about each exercise."""
        questions = []
        answers = [cell for cell in self.source.cells if cell.role == "answer"]
        for exercise, solved, answer in zip(
            self.public, self.solved, answers, strict=True
        ):
            model = answer.solved()
            if exercise.kind == "value":
                model += (
                    f"\n# {plain_data.show(plain_data.decode(exercise.accepted[0][0]))}"
                )
            statement = [
                cell.source
                for cell, section in zip(self.blank, self.sections, strict=True)
                if section == exercise.name
                and cell.cell_type == "markdown"
                and not cell.metadata
                and cell.source != written_heading(exercise.name)
            ]
            # Hints and messages are left out, because they change no verdict.
            slips = [
                (slip.outputs, slip.credit) for slip in exercise.slips if slip.credit
            ]
            key = [exercise.cases, exercise.accepted, exercise.comparison, slips]
            questions.append(
                Question(
                    exercise.name,
                    exercise.kind,
                    exercise.points,
                    exercise.section,
                    "\n\n".join(statement),
                    f"```\n{model}\n```" if answer.is_code else model,
                    dict(getattr(solved.key, "rubric", {})),
                    {slip.name: slip.message for slip in exercise.slips},
                    digest(_rounded(json.dumps([*key, exercise.ready_made]))),
                )
            )
        return questions

    def with_fresh_inputs(self, secret: int) -> list[Exercise]:
        """The exercises on the public inputs, and then on those that `secret` draws."""
        seeds = [PUBLIC_SEED, *([secret, draw] for draw in range(FRESH_DRAWS))]
        fresh = (each.exercise(self.source, seeds) for each in self.solved)
        return [
            replace(
                each, comparison=each.comparison | {"public_cases": len(public.cases)}
            )
            for each, public in zip(fresh, self.public, strict=True)
        ]


def load_assignment(sheet: str) -> Assignment:
    """A built-in sheet by its number or name, or a teacher's own by its source file."""
    built_in = sorted(course_folder().glob("source/sheets/*.md"))
    named = [
        p for p in built_in if sheet.zfill(2) in (p.stem, p.stem.partition("_")[0])
    ]
    if not named and not (sheet.lower().endswith(".md") and Path(sheet).is_file()):
        raise ValueError(
            f"SHEET must be a chapter number from 01 to {built_in[-1].stem[:2]}, or a "
            f"sheet's .md source file, but is {sheet}"
        )
    source = read_source(named[0] if named else Path(sheet))
    if not source.has_keys:
        raise ValueError(f'{sheet} has no exercise: no cell has grading=["key"]')
    solved = run_keys(source)
    return Assignment(source, solved, [each.verified(source) for each in solved])


def defines(code: str, name: str) -> bool:
    """Whether code seems to define `name`. It need not be valid Python."""
    if name not in code:
        return False
    pattern = rf"(?m)^[ \t]*(def {name}\b|(\w+, *){{0,9}}{name}\b[^=\n(]*=(?!=))"
    return bool(re.search(pattern, code))


def with_todays_placeholder(text: str) -> str:
    """The sheets of release 0.1.0, which students still hold, had another."""
    return text.replace(
        "*Double-click here and write your answer.*", WRITTEN_PLACEHOLDER
    )


def even_spacing(text: str) -> str:
    """Text with one space between its words, for comparing cells."""
    return " ".join(text.split())


def _rounded(data: str) -> str:
    """JSON without the last digits of its numbers, which differ between machines."""
    return re.sub(r"\d+\.\d+(e-?\d+)?", lambda match: f"{float(match[0]):.8g}", data)
