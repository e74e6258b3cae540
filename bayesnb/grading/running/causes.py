"""Why a statement or a call failed, and whether it might have worked for the student."""

from bayesnb.grading.store.data import Failure

OWN_ERROR = "an error in the code"
PROCESSOR_TIME = "out of time"
WALL_CLOCK = "idle or held up"
CRASH = "a crash or too much memory"
BY_ERROR_TYPE = {
    "ImportError": "a module that is not here",
    "PermissionError": "refused by the sandbox",
    "OSError": "a file that is not here",
    "EOFError": "waiting for input",
    "UsageError": "a magic that is not here",
}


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
