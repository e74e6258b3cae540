"""The notebook that opens the marking desk."""

import contextlib
import json
import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from bayesnb.course.notebook import KERNEL

INTRODUCTION = """\
Choose **Run ▸ Run All Cells** to mark. What you save is on the disk at once, so you can \
stop at any time."""


def write_marking_notebook(folder: Path, **settings: Any) -> str:
    """Add the notebook for these arguments of `Desk`, unless it is there. Return its name."""
    given = {name: value for name, value in settings.items() if value}
    words = [w for v in given.values() for w in ([v] if isinstance(v, str) else v)]
    name = re.sub(r"[^\w-]", "_", "-".join(["marking", *words]))[:120] + ".ipynb"
    arguments = "".join(
        f", {k}={json.dumps(v, ensure_ascii=False)}" for k, v in given.items()
    )
    cells = [
        new_markdown_cell(INTRODUCTION),
        new_code_cell(
            f'from bayesnb.grading.marking import Desk\n\nDesk("."{arguments})'
        ),
    ]
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    with (
        contextlib.suppress(FileExistsError),
        (folder / name).open("x", encoding="utf-8") as file,
    ):
        nbformat.write(notebook, file)
    return name
