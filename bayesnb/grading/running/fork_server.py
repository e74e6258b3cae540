"""Loads the libraries once, and forks a confined child for each notebook.

It never holds a key or a student's work, so no child inherits either. It ends, and ends
its children, when the teacher's process closes the socket that is its standard input.
"""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import sys
import warnings
from pathlib import Path

PRELOADED = """matplotlib.pyplot matplotlib.backends.backend_agg nono_py pyseccomp
    numpy.random scipy.linalg scipy.special bayesnb.datasets"""


def main(folder: str, *readable: str) -> None:
    """Answer {"fork": scratch}, which comes with two pipes, and {"end": pid}."""
    gc.disable()  # loading libraries makes many objects, and no garbage
    from bayesnb.grading.running import child
    from bayesnb.grading.running.shell import make_shell

    for name in PRELOADED.split():
        with contextlib.suppress(Exception):  # the child reports what it cannot load
            importlib.import_module(name)
    warnings.simplefilter("ignore")
    shell = make_shell(folder)
    shell.run_code_cell("pass")
    gc.freeze()  # so that collections in a child do not copy these pages
    gc.enable()
    control, children = socket.socket(fileno=os.dup(0)), set[int]()
    try:
        while True:
            message, pipes, _, _ = socket.recv_fds(control, 10_000, 2)
            if not message:
                break
            request = json.loads(message)
            if "end" in request:
                pid = request["end"]
                children.remove(pid)
                _end(pid)
            elif pid := os.fork():
                children.add(pid)
            else:
                try:
                    control.close()
                    os.setsid()
                    for descriptor, pipe in enumerate(pipes):
                        os.dup2(pipe, descriptor)
                        os.close(pipe)
                    session = child.Session(shell, *child.take_standard_streams())
                    session.serve(Path(request["fork"]), list(map(Path, readable)))
                finally:
                    os._exit(0)
            for pipe in pipes:
                os.close(pipe)
            control.sendall(str(pid).encode())
    finally:
        for pid in children:
            _end(pid)


def _end(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)
