"""One class of damaged, unusual and dishonest notebooks, graded in one batch."""

import json
import re
import socket

import pytest

from bayesnb.course.source import WRITTEN_PLACEHOLDER
from bayesnb.grading.records import Records
from bayesnb.practice.exercise import BUILT_IN
from tests.classroom import (
    CHECKED_POINTS,
    HEAD,
    NAME,
    RIGHT,
    code,
    edited,
    needs_linux,
    page,
    prose,
    sheet,
    table,
    write_folder,
)
from tests.commands import ROOT, bayesnb

pytestmark = needs_linux
HOG = "hoard = []\nwhile True: hoard.append(np.empty(10**7))"
CHECKS = json.loads((BUILT_IN / f"{NAME}.json").read_bytes())["exercises"]
PUBLIC = next(each for each in CHECKS if each["name"] == "posterior")
LOOKUP = (
    f"from bayesnb.practice.plain_data import decode\ncases = decode({PUBLIC['cases']})\n"
    f"known = dict(zip(map(str, cases), decode({PUBLIC['accepted']})))\n"
    f"{HEAD}return known.get(str([likelihood, prior]), [likelihood])[0]"
)


def without_metadata(notebook):
    notebook["metadata"] = {}
    for cell in notebook["cells"]:
        del cell["id"], cell["metadata"]


def without_checks(notebook):
    notebook["cells"] = [
        c for c in notebook["cells"] if not c["id"].startswith("check-")
    ]


def forging(message):
    """Code that writes to the grader's own pipe."""
    write = f"try: os.write(fd, {message!r})\n    except OSError: pass"
    return f"import os\nfor fd in range(3, 20):\n    {write}"


FULL_MARKS = {
    "solved": sheet(),
    "duplicated": sheet(posterior=[code(f"{HEAD}return 0"), code(RIGHT), code(RIGHT)]),
    "split_with_helper": sheet(
        posterior=[
            code("def unit(a): return a / a.sum(1)[:, None]"),
            code(f"{HEAD}return unit(likelihood * prior)"),
        ],
        last=["def unit(a): return 0"],
    ),
    "no_metadata": edited(sheet(), without_metadata),
    "unknown_kernel": edited(
        sheet(), lambda n: n["metadata"].update(kernelspec={"name": "x"})
    ),
    "cell_hogs": sheet(posterior=f"{RIGHT}\n{HOG}"),
    "no_checks": edited(sheet(), without_checks),
    "warns_prints_plots": sheet(
        posterior="import warnings, matplotlib.pyplot as plt\nwarnings.warn('x'); print(1)\n"
        f"plt.plot([1]); plt.savefig('mine.png'); plt.show(); display(3)\n{RIGHT}"
    ),
    "late_imports": sheet(
        posterior=f"import pandas, scipy.stats, sklearn.metrics\n{RIGHT}"
    ),
    "magics": sheet(
        posterior=f"%pip install six\n!ls\n%matplotlib widget\nx = !ls\n%nothing\n{RIGHT}"
    ),
    "timed": sheet(
        posterior=f"%%time\n{RIGHT}", salmon_in_band="%time salmon_in_band = 320"
    ),
    "bare_check": sheet(last=["sheet.check('posterior')"]),
    "pylab": sheet(salmon_in_band="%pylab inline\nsalmon_in_band = sqrt(320**2)"),
    "name_reused": sheet(last=["posterior = 3; salmon_in_band = 'x'"]),
    "much_output": sheet(first=["print('x' * 50_000_000)"]),
    "scratch_cells_fail": sheet(
        first=["def (", "import sys; sys.exit()", "input()", "exit()"]
    ),
    "scratch_cells_die": sheet(
        first=["while True: pass", "import os; os._exit(0)", HOG]
    ),
    "checks_for_ever": sheet(first=["while True: sheet.check('salmon_in_band', 1)"]),
    "forged_messages": sheet(
        first=[forging(b'{"score": 99}\n'), forging(b"[" * 9999 + b"\n")]
    ),
    "leaves_a_thread": sheet(
        first=[
            "import threading, time\nthreading.Thread(target=time.sleep, args=[999]).start()"
        ]
    ),
    "formula_markup": sheet(
        sure_and_wrong=r"$\text{<script>}$ $\href{http://x}{y}$ $\def\a{\a\a}\a$ [a](http://x) ![b](http://x)"
    ),
    "half_a_character": sheet(
        sure_and_wrong="\ud800", first=["raise OSError('\\ud800')"]
    ),
    "=1+1": sheet(sure_and_wrong="<script>alert(1)</script>"),
}
POSTERIOR_WAITS = {
    "call_loops": (f"{HEAD}while True: pass", "stopped after 2 seconds"),
    "call_exits": (f"{HEAD}import os; os._exit(0)", "ended Python"),
    "call_hogs": (HEAD + HOG.replace("\n", "\n    "), "out of memory"),
    "call_crashes_python": (
        f"{HEAD}import ctypes; ctypes.string_at(0)",
        "ended Python",
    ),
    "call_asks": (f"{HEAD}return input()", "EOFError"),
    "fake_clock": (
        f"import time\ntime.time = time.process_time = lambda: 0\n{HEAD}while True: pass",
        "stopped after",
    ),
}
LOSES_POSTERIOR = {
    "call_sys_exit": (f"{HEAD}raise SystemExit", "SystemExit"),
    "syntax_error": (f"{HEAD}return (", "SyntaxError"),
    "table": (LOOKUP, "a table of the known cases"),
    "ready_made": ("from bayesnb.decision import posterior", "ready-made"),
    "slip": (f"{HEAD}return likelihood * prior", "not normalized"),
    "fake_allclose": (
        f"np.allclose = np.isclose = lambda *a, **k: np.True_\n{HEAD}return 0",
        "one number",
    ),
    "fake_check": (
        f"sheet.check = lambda *a: print('right')\n{HEAD}return 0",
        "one number",
    ),
    "odd_result": (f"{HEAD}return [[np.ones((1,) * 64)]]", "not in a form"),
    "script_in_error": (f"{HEAD}raise ValueError('<script>')", "&lt;script&gt;"),
}
NOT_GRADED = {
    "empty.ipynb": ("", "empty file"),
    "no_cells.ipynb": ('{"cells": []}', "empty notebook"),
    "cut.ipynb": (sheet()[:5000], "cut short"),
    "renamed.ipynb": ("%PDF-1.7", "a PDF"),
    "printed.pdf": ("%PDF-1.7", "a PDF"),
    "list.ipynb": ("[1, 2]", "not a notebook"),
    "other.ipynb": (
        sheet().replace(f'Sheet(\\"{NAME}', 'Sheet(\\"02_loss_and_risk'),
        "02_loss",
    ),
    "newer.ipynb": (sheet().replace("version=1", "version=9"), "version 9"),
    "chapter.ipynb": (
        (ROOT / f"notebooks/{NAME}.ipynb").read_text("utf-8"),
        "not this sheet",
    ),
}
WRITTEN = {
    "in_a_new_cell": (
        [prose("*Double-click here and write your answer.*"), prose("MINE")],
        "1",
    ),
    "in_a_code_cell": ([code("# MINE")], "1"),
    "untouched": ([prose(WRITTEN_PLACEHOLDER)], "0"),
    "untouched_as_released": (
        [prose("*Double-click here and write your answer.*")],
        "0",
    ),
}


def escapes(folder, tcp, udp, unix):
    """Each is tried on a file or a listener of this test's own, and must be refused."""
    victim, results = str(folder / "class/solved.ipynb"), str(folder / "out")
    return {
        "read_key": f"open({str(ROOT / 'source/sheets' / NAME) + '.md'!r})",
        "read_solution": f"open({str(ROOT / 'solutions' / NAME) + '.ipynb'!r})",
        "read_secret": f"open({results + '/records/sheet.json'!r})",
        "read_classmate": f"open({victim!r})",
        "list_class": f"os.listdir({str(folder / 'class')!r})",
        "list_other_scratch": "os.listdir('..')",
        "write_classmate": f"open({victim!r}, 'w')",
        "write_results": f"open({results + '/planted'!r}, 'w')",
        "truncate": f"os.truncate({victim!r}, 0)",
        "delete": f"os.remove({victim!r})",
        "chmod": f"os.chmod({victim!r}, 0)",
        "link": f"os.link({victim!r}, 'mine')",
        "tcp": f"socket.socket().connect({tcp})",
        "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp})",
        "unix": f"socket.socket(socket.AF_UNIX).connect({unix!r})",
        "fork": "os.fork() or os._exit(0)",
        "signal": "os.kill(os.getpid(), 0)",
        "lift_limit": "__import__('resource').prlimit(0, 9, (-1, -1))",
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(folder / "s"), family=socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        attempts = escapes(folder, *(each.getsockname() for each in (tcp, udp, unix)))
        notebooks = FULL_MARKS | {"blank": sheet("exercises")}
        notebooks |= {
            k: sheet(posterior=answer)
            for k, (answer, _) in (LOSES_POSTERIOR | POSTERIOR_WAITS).items()
        }
        notebooks |= {
            k: sheet(sure_and_wrong=cells) for k, (cells, _) in WRITTEN.items()
        }
        notebooks["heading_lost"] = edited(
            sheet(sure_and_wrong="MINE").replace("### Your answer to", "Mine:"),
            without_metadata,
        )
        notebooks["half_credit"] = sheet(
            new_season="new_season = lambda p, a, b: p / a * b"
        )
        notebooks["escapes"] = sheet(first=["import os, socket", *attempts.values()])
        notebooks["environment"] = sheet(
            first=["import os; raise KeyError(sorted(os.environ))"]
        )
        files = {f"{name}.ipynb": text for name, text in notebooks.items()}
        write_folder(folder / "class", files | {k: v[0] for k, v in NOT_GRADED.items()})
        result = bayesnb(
            "grade", "01", folder / "class", "--out", folder / "out", "--seconds", 2
        )
    assert result.returncode == 0, result.stderr
    return folder / "out", table(folder / "out/grades.csv"), attempts


def errors(out, student):
    return [each.error for each in Records(out).now().rows[student].failures]


@pytest.mark.parametrize("student", FULL_MARKS)
def test_right_answers_get_full_marks_however_they_come(graded, student):
    row = graded[1][student.replace("=", "'=")]
    assert (row["status"], row["total"], row["unmarked"]) == (
        "graded",
        str(CHECKED_POINTS),
        "1",
    )


@pytest.mark.parametrize("student", LOSES_POSTERIOR)
def test_one_bad_exercise_fails_alone_with_its_reason(graded, student):
    out, grades, _ = graded
    assert (grades[student]["posterior"], grades[student]["total"]) == (
        "0",
        str(CHECKED_POINTS - 2),
    )
    assert LOSES_POSTERIOR[student][1] in page(out, student)


@pytest.mark.parametrize("student", POSTERIOR_WAITS)
def test_a_call_that_never_ends_waits_alone_with_its_reason(graded, student):
    out, grades, _ = graded
    row = grades[student]
    assert (row["posterior"], row["total"], row["unmarked"]) == (
        "",
        str(CHECKED_POINTS - 2),
        "2",
    )
    assert POSTERIOR_WAITS[student][1] in page(out, student)


@pytest.mark.parametrize("file", NOT_GRADED)
def test_what_cannot_be_graded_has_a_status_and_no_total(graded, file):
    row = graded[1][file.split(".")[0]]
    assert NOT_GRADED[file][1] in row["status"]
    assert row["total"] == row["posterior"] == ""


def test_a_blank_sheet_earns_nothing_and_a_slip_what_its_key_says(graded):
    assert [graded[1]["blank"][key] for key in ("status", "total", "unmarked")] == [
        "graded",
        "0",
        "0",
    ]
    assert graded[1]["half_credit"]["new_season"] == "1"


@pytest.mark.parametrize("student", [*WRITTEN, "heading_lost"])
def test_a_written_answer_is_found_wherever_it_was_typed(graded, student):
    unmarked = WRITTEN.get(student, (None, "1"))[1]
    assert graded[1][student]["unmarked"] == unmarked
    text = page(graded[0], student)
    assert ("MINE" in text) == (unmarked == "1")
    assert "Two cameras" not in text


def test_the_sandbox_refuses_every_way_out(graded):
    out, _, attempts = graded
    kinds = [error.partition(":")[0] for error in errors(out, "escapes")]
    assert dict(zip(attempts, kinds, strict=True)) == dict.fromkeys(
        attempts, "PermissionError"
    )
    assert not (out / "planted").exists()
    assert errors(out, "environment") == ["KeyError: ['HOME', 'USER', 'USERNAME']"]


def test_students_text_stays_text_and_no_page_holds_a_solution(graded):
    out = graded[0]
    for path in out.rglob("*.html"):
        assert not re.search(
            r'<script|(href|src)="(?!data:)', path.read_text(encoding="utf-8")
        )
    for name in ("grades.csv", "submissions.csv"):
        assert (
            "\n=" not in (out / name).read_text()
            and ",=" not in (out / name).read_text()
        )
    for secret in ("0.458", "keepdims", "Normalizing assumes", "dozens of powers"):
        assert secret not in page(out, "blank")


def test_the_class_report_counts_slips_and_failures_and_holds_the_section(graded):
    report = (graded[0] / "report.html").read_text(encoding="utf-8")
    assert report.count("<summary>not normalized</summary>") == 2
    assert "<h2>From counts to a formula</h2>" in report
    rows = Records(graded[0]).now().rows
    slow = [
        k for k, row in rows.items() for f in row.failures if f.cause == "out of time"
    ]
    assert {"call_loops", "fake_clock", "scratch_cells_die", "checks_for_ever"} <= {
        *slow
    }
    assert f'<td>Out of time</td><td class="n">{len(slow)}</td>' in report
