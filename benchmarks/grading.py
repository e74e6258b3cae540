"""python -m benchmarks.grading: `bayesnb grade` beside nbgrader, and on large classes."""

import json
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import psutil
from nbgrader.api import Gradebook

from bayesnb.grading.assignment import load_assignment
from bayesnb.grading.nbgrader_course import export_course
from bayesnb.grading.records import Records
from bayesnb.grading.simulate import simulate_class
from benchmarks.timing import header, row

SHEET = "01_bayes_formula"
SCRIPTS = Path(sysconfig.get_path("scripts"))
WAYS_TO_START = {
    "bayesnb grade": [SCRIPTS / "bayesnb"],
    "start.py grade": [sys.executable, Path(__file__).parents[1] / "start.py"],
}


def run(folder, *command):
    """The processor seconds of all its processes, the seconds, and their peak memory."""
    before, start, peak = psutil.Process().cpu_times(), time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(command, cwd=folder, **quiet)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_full_info().pss for each in family))
        except psutil.Error:
            continue
        time.sleep(0.25)
    assert process.returncode == 0
    after = psutil.Process().cpu_times()
    processor = sum(after[2:4]) - sum(before[2:4])
    return processor, time.perf_counter() - start, peak / 1e6


def hand_in_to_nbgrader(folder, course):
    """Put each simulated student's answers into the notebook that nbgrader released."""
    release = course / "release" / SHEET
    for path in folder.glob("*.ipynb"):
        answers = {c["id"]: c["source"] for c in json.loads(path.read_bytes())["cells"]}
        own = (
            shutil.copytree(release, course / "submitted" / path.stem / SHEET)
            / f"{SHEET}.ipynb"
        )
        notebook = json.loads(own.read_bytes())
        for cell in notebook["cells"]:
            if cell["id"].startswith("answer-"):
                cell["source"] = answers[cell["id"]]
        own.write_text(json.dumps(notebook))


def show(name, size, result):
    row(name, size, *(f"{each:.1f}" for each in result))


def main(folder):
    assignment, ours = load_assignment(SHEET), {}
    for size in (40, 200, 2000):
        simulate_class(assignment, folder / f"class{size}", size)
    header("Command", "Submissions", "Processor, s", "Elapsed, s", "Peak memory, MB")

    course, nbgrader = folder / "course", SCRIPTS / "nbgrader"
    export_course(assignment, course)
    run(course, nbgrader, "generate_assignment", SHEET)
    hand_in_to_nbgrader(folder / "class40", course)
    # Through its script, nbgrader too pays more for the import that bayesnb avoids.
    peer = run(course, sys.executable, "-m", "nbgrader", "autograde", SHEET)
    show("nbgrader autograde", 40, peer)
    for name, start in WAYS_TO_START.items():
        outs = [f"{name} {trial}" for trial in range(5)]
        runs = [
            run(folder, *start, "grade", SHEET, "class40", "--out", o) for o in outs
        ]
        ours[name] = [statistics.median(each) for each in zip(*runs, strict=True)]
        show(name, 40, ours[name])
    for size in (200, 2000):
        command = (
            SCRIPTS / "bayesnb",
            "grade",
            SHEET,
            f"class{size}",
            "--out",
            str(size),
        )
        show("bayesnb grade", size, run(folder, *command))
    show("bayesnb grade, nothing changed", size, run(folder, *command))

    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        for student, each in Records(folder / outs[0]).now().rows.items():
            assert book.find_submission(SHEET, student).score == each.total
    for name, result in ours.items():
        print(
            f"Same scores. nbgrader's processor time over {name}'s: {peer[0] / result[0]:.1f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
