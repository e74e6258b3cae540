"""python -m benchmarks.browser: from slider to pixels, in JupyterLab under Chromium."""

import statistics
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from bayesnb.course.notebook import KERNEL
from benchmarks.timing import header, row
from tests.commands import ROOT
from tests.lab_driver import Lab, browser_page, lab_server

PICTURES = {
    "curves": "posterior",
    "regions": "regions_and_priors",
    "photograph": "pixels_and_bits",
}
SET_UP = f"""import sys; sys.path.append({str(ROOT)!r})
from bayesnb import explorers
from benchmarks import under_interact, usual_way"""
TINY_IMAGE = """import io, ipywidgets as w, PIL.Image
slider, image = w.IntSlider(50), w.Image()
def paint(_):
    file = io.BytesIO()
    PIL.Image.new("L", (8, 8), slider.value).save(file, "png")
    image.value = file.getvalue()
slider.observe(paint, "value"); paint(0)
w.VBox([slider, image])"""
# From the key that moves the slider to the end of the frame that paints a new picture.
WATCH = """cell => {
    const old = cell.querySelector(".jp-OutputArea img").src;
    window.latency = new Promise(resolve => addEventListener("keydown", () => {
        const start = performance.now();
        const poll = () => {
            const image = cell.querySelector(".jp-OutputArea img");
            const ready = image && image.src !== old && image.complete && image.naturalWidth;
            if (ready) setTimeout(() => resolve(performance.now() - start));
            else requestAnimationFrame(poll);
        };
        requestAnimationFrame(poll);
    }, {once: true, capture: true}));
}"""


def latency(lab, source, moves=30):
    cell, times = lab.cell(source), []
    cell.locator(".jp-OutputArea img").wait_for()
    for move in range(moves + 2):
        lab.page.wait_for_timeout(150 + 7 * (move % 5))  # out of step with the screen
        cell.evaluate(WATCH)
        cell.locator(".noUi-handle").first.press(
            "ArrowRight" if move % 2 else "ArrowLeft"
        )
        times.append(lab.page.evaluate("window.latency"))
    return statistics.median(times[2:])


def main():
    pairs = {
        kind: (
            f"explorers.{name}()  # ours",
            f"usual_way.{kind}()",
            f"under_interact.interactive(explorers.{name}())",
        )
        for kind, name in PICTURES.items()
    }
    sources = [
        SET_UP,
        TINY_IMAGE,
        *(source for pair in pairs.values() for source in pair),
    ]
    notebook = new_notebook(
        cells=list(map(new_code_cell, sources)), metadata={"kernelspec": KERNEL}
    )
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(notebook, Path(folder, "timing.ipynb"))
        with lab_server(folder) as server, browser_page() as page:
            lab = Lab(page, server)
            lab.open("timing.ipynb")
            lab.run_all()
            baseline = latency(lab, TINY_IMAGE)
            print(f"An 8 × 8 image with no drawing: {baseline:.0f} ms\n")
            header(
                "Picture",
                "Explorer, ms",
                "pyplot under `interact`",
                "Our figure under it",
            )
            for kind, pair in pairs.items():
                ours, *rivals = (latency(lab, source) for source in pair)
                row(
                    kind,
                    f"{ours:.0f}",
                    *(f"{t:.0f} ms, {t / ours:.1f} times" for t in rivals),
                )


if __name__ == "__main__":
    main()
