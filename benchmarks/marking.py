"""python -m benchmarks.marking: from saving a mark to seeing the next answer, in Chromium."""

import statistics
import tempfile
from pathlib import Path

from bayesnb.grading.assignment import load_assignment
from bayesnb.grading.batch import grade_class
from bayesnb.grading.reports.gradebook import Gradebook
from bayesnb.grading.simulate import simulate_class
from benchmarks.timing import header, row
from tests.lab_driver import Lab, browser_page, lab_server
from tests.slow_link import SlowLink

STUDENTS, MARKS = 300, 25
# From the key to the end of the screen frame that paints the next answer.
WATCH = """() => {
    const desk = document.querySelector(".bayesnb-desk .answers");
    const heading = () => desk.querySelector(".heading").textContent.split(":")[0];
    const frame = desk.querySelector("iframe");
    const before = heading();
    window.timing = new Promise(resolve => desk.addEventListener("keydown", event => {
        const look = () => {
            const isShown = heading() !== before && heading().startsWith("Answer")
                && frame.contentDocument.readyState === "complete"
                && frame.contentDocument.body?.textContent.trim()
                && (frame.contentDocument !== page || frame.srcdoc === source);
            if (!isShown) return requestAnimationFrame(look);
            setTimeout(() => resolve(performance.now() - event.timeStamp));
        };
        const page = frame.contentDocument, source = frame.srcdoc;
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""


def graded_class(folder):
    """A simulated class under Canvas's names, with a gradebook to keep filled."""
    simulate_class(load_assignment("01"), folder / "class", STUDENTS)
    book = "Student,ID,Sheet (1)\nPoints Possible,,14\n"
    for number, path in enumerate(sorted(folder.glob("class/*")), 1000):
        text = path.read_text().replace("Both likelihoods", f"({number}) $p(x)$: both")
        path.with_name(f"simulated_{number}_{number}_sheet.ipynb").write_text(text)
        path.unlink()
        book += f"Simulated,{number},\n"
    grade_class(
        "01", folder / "class", folder / "out", gradebook=Gradebook(book.encode())
    )
    return folder / "out"


def main(folder):
    with (
        lab_server(graded_class(folder), verb="mark") as server,
        SlowLink(server["port"]) as link,
        browser_page() as page,
    ):
        lab = Lab(page, server | {"url": f"http://127.0.0.1:{link.port}/"})
        lab.open()
        lab.run_all()
        page.get_by_text(f"of {STUDENTS}").wait_for()
        header("Round trip, ms", "Time on each answer, ms", "Median, ms", "Worst, ms")
        for link.round_trip, pause in [(0, 300), (0, 2500), (0.5, 300), (0.5, 2500)]:
            times = []
            for _ in range(MARKS):
                page.wait_for_timeout(pause)
                page.keyboard.press("1")
                page.evaluate(WATCH)
                page.keyboard.press("Enter")
                times.append(page.evaluate("window.timing"))
            row(
                round(1000 * link.round_trip),
                pause,
                round(statistics.median(times)),
                round(max(times)),
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
