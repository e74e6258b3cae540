"""Try the confinement before any student's code is trusted to it."""

import socket
import tempfile
from pathlib import Path

from bayesnb.grading.running.processes import IF_NOT_CONFINED, Launcher
from bayesnb.grading.running.run import run_notebook
from bayesnb.grading.running.sandbox import readable_folders


def require_confinement(launcher: Launcher, private: list[Path]) -> None:
    """Refuse unless a child is denied a file and a listener that are made here for it."""
    for path in private:
        for folder in readable_folders():
            if path.resolve().is_relative_to(folder):
                raise ValueError(
                    f"students' code can read {folder}, so move {path} out of it"
                )
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        file = Path(elsewhere, "probe")
        file.write_text("private")
        attempts = {
            "read a file": f"open({str(file)!r})",
            "write a file": f"open({str(file)!r}, 'a')",
            "connect": f"import socket; socket.socket().connect({listener.getsockname()})",
        }
        run = run_notebook(launcher, list(attempts.values()), [], 10)
    errors = {cell: failure.error for (cell, _), failure in run.failures.items()}
    for cell, action in enumerate(attempts):
        if not errors.get(cell, "").startswith("PermissionError"):
            raise ValueError(
                f"cannot confine the students' code: a trial to {action} gave "
                f"{errors.get(cell, 'no error')}. {IF_NOT_CONFINED}"
            )
