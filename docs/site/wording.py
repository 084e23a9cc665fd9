"""A lesson without the cells and the sentences that only a running notebook can use."""

import ast
import copy
import re
from collections.abc import Sequence
from typing import Any

from changes import Changes
from nbformat import NotebookNode

_LIVE_CELLS = ("check(", "hint(", "progress(", "model_answer(", "YOUR ANSWER HERE")
_STUB = re.compile(r"# YOUR CODE HERE\s+raise NotImplementedError\(\)")
# Sentences that many lessons share. A space here also matches the end of a line.
_SHARED = {
    r"\*?To resume, click .*?before\**\)\.\*?\s*": "",
    r" Save your (notebook|work)\.": "",
    r" (If you are stuck\w*( there)?, (run )?)?`hint\([^`]*`(?! if)[^.]*\.": "",
    r", and run `hint\([^`]*` if you are stuck": "",
    r"(?<=\)`) in a new cell": " in the notebook",
    r"Once your (conclusion|function) passes, the next cell": "The next cell",
}


def for_reading(cells: Sequence[NotebookNode], changes: Changes) -> list[NotebookNode]:
    cells = [copy.deepcopy(cell) for cell in cells if not cell.source.startswith(_LIVE_CELLS)]
    for old, new in (dict.fromkeys(changes.drop, "") | changes.reword).items():
        position, at = changes.find(old, cells)
        cells[position].source = at.string[: at.start()] + new + at.string[at.end() :]
    for cell in cells:
        if cell.cell_type == "markdown":
            for pattern, new in _SHARED.items():
                cell.source = re.sub(pattern.replace(" ", r"\s+"), new, cell.source, flags=re.S)
        else:
            cell.source = _without_sliders(_STUB.sub("...", cell.source), changes)
    return [cell for cell in cells if cell.source.strip()]


def _without_sliders(code: str, changes: Changes) -> str:
    """A cell that ends with `explore` draws its figure once instead."""
    before, found, rest = f"\n{code}".rpartition("\nexplore(")
    if not found:
        return code
    call: Any = ast.parse(f"explore({rest}", mode="eval").body
    draw = ast.unparse(call.args[0])
    starts = {slider.arg: ast.literal_eval(slider.value.args[-1]) for slider in call.keywords}
    values = starts | changes.sliders.get(draw, {})
    arguments = ", ".join(f"{name}={value}" for name, value in values.items())
    return f"{before}\n{draw}({arguments})".strip()
