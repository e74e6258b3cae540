"""Why a statement or a call failed, and whether it might have worked for the student."""

import re

from bayesnb.grading.store.data import Failure

OWN_ERROR = "an error in the code"
PROCESSOR_TIME = "out of time"
WALL_CLOCK = "idle or held up"
CRASH = "a crash or too much memory"
BY_ERROR_TYPE = {
    "ImportError": "a module that the grader lacks",
    "PermissionError": "something that the grader does not allow",
    "OSError": "a file that the grader lacks",
    "EOFError": "waiting for input",
    "UsageError": "a magic that the grader lacks",
}
# Code that may give another result on another machine, without raising an error.
LOOKS_OUTSIDE = re.compile(
    r"\bexcept\b[^:\n]*(Import|NotFound|OS|IO)Error|\btry:\s+(import|from)\b"
    r"|\btry:\s+.*(open|load|read)\w*\(|=\s*!\w|%store -r"
    r"|\b(i?glob|rglob|listdir|scandir|iterdir|exists|isfile|is_file)\("
)
UNSEEDED = re.compile(r"default_rng\(\s*\)|\brandom\.(?!default_rng|seed|[A-Z])\w+\(")


def of(error_types: str) -> str:
    """The cause of an error with these types."""
    types = error_types.split()
    return next((v for k, v in BY_ERROR_TYPE.items() if k in types), OWN_ERROR)


def is_ours(failure: Failure) -> bool:
    """Whether it comes from how we run the code, so that no mark may be lost by it."""
    return failure.cause != OWN_ERROR


def stopped(cause: str, seconds: float) -> str:
    """What to tell the student about a child that was lost."""
    return {
        PROCESSOR_TIME: f"it was stopped after {seconds:g} seconds of processor time",
        WALL_CLOCK: "it was stopped after a long wait",
        CRASH: "it ended Python or ran out of memory",
    }[cause]


def doubtful_cells(code: list[str]) -> dict[int, Failure]:
    """The cells, by index, that ran but may not have done what they did for the student."""
    patterns = {"it looks for something on the student's computer": LOOKS_OUTSIDE}
    if not any(".seed(" in cell for cell in code):
        patterns["it draws random numbers, with no seed"] = UNSEEDED
    return {
        index: Failure("code that may run differently", " ".join(match[0].split()), why)
        for index, cell in enumerate(code)
        for why, pattern in patterns.items()
        if (match := pattern.search(cell))
    }
