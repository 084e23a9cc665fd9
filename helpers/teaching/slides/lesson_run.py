"""A run of the students' copy of a lesson, which holds no answers, for an outline to draw on."""

import ast
import io
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import matplotlib
import numpy as np
import pandas as pd

from helpers.course.stamp import read_notebook
from helpers.errors import UserError
from helpers.plots import Picture, Slider
from helpers.tables.text import listed

_ONLY_FOR_STUDENTS = ("check(", "hint(", "progress(", "model_answer(")
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
_CHANGEABLE = (list, dict, set, np.ndarray, pd.Series, pd.DataFrame)


@dataclass(frozen=True)
class _Cell:
    code: str
    shown: list[Any]
    variables: dict[str, Any]


class LessonRun:
    def __init__(self, cells: list[str]) -> None:
        self._cells: list[_Cell] = []
        self._set_in: dict[str, list[str]] = defaultdict(list)
        live: dict[str, Any] = {"__name__": "__main__"}
        variables: dict[str, Any] = {}
        self._withheld: set[str] = set()
        for code in cells:
            before = dict(live)
            shown = _run_cell(code, live)
            for name in [n for n in live if n not in before or before[n] is not live[n]]:
                self._set_in[name].append(code)
                (self._withheld.add if ".show_if_passed(" in code else self._withheld.discard)(name)
            # A later cell may change a table in place, so each cell keeps copies of those it names.
            named = set(re.findall(r"\w+", code)) & live.keys()
            variables = variables | {name: _kept(live[name]) for name in named}
            variables = {n: value for n, value in variables.items() if n not in self._withheld}
            self._cells.append(_Cell(code, shown, variables))
        self.names = {n: value for n, value in variables.items() if len(self._set_in[n]) == 1}
        self.names |= {"after": self.after, "shown": self.shown, "pd": pd, "np": np}

    def after(self, quote: str) -> SimpleNamespace:
        """The variables as they were after the one cell whose code holds the quote."""
        return SimpleNamespace(**_only(quote, self._cells, "cell").variables)

    def shown(self, quote: str) -> Any:
        """The figure, table or value shown by the one cell whose code holds the quote."""
        cell = _only(quote, [c for c in self._cells if c.shown], "cell that shows something")
        if len(cell.shown) > 1:
            raise UserError(f"The cell with {quote!r} shows several things. Use its variables.")
        return _kept(cell.shown[0])

    def explain(self, error: Exception) -> str:
        """What is wrong with an outline's code that raised this error."""
        if isinstance(error, NameError | AttributeError) and error.name in self._withheld:
            return f"The lesson keeps `{error.name}` until an exercise passes, so a deck must too."
        if isinstance(error, NameError) and len(cells := self._set_in[error.name or ""]) > 1:
            return (
                f"The lesson sets `{error.name}` in {len(cells)} cells, which start with "
                f'{_starts(cells)}. Say which, as in after("part of its code").{error.name}'
            )
        return str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"


@contextmanager
def running(notebook: Path) -> Iterator[LessonRun]:
    """Run the notebook in a copy of its folder, which lasts while the outline's code runs too."""
    cells = [cell.source for cell in read_notebook(notebook).cells if cell.cell_type == "code"]
    # Otherwise `plt.show()` in an instructor's lesson would open a window and wait.
    matplotlib.use("agg")
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(shutil.copytree(notebook.parent, folder, dirs_exist_ok=True)),
        patch.object(sys, "path", [folder, *sys.path]),
        patch("helpers.plots.explore", _at_the_start),
        redirect_stdout(io.StringIO()),
    ):
        yield LessonRun([code for code in cells if not code.startswith(_ONLY_FOR_STUDENTS)])


def _at_the_start(draw: Callable[..., Picture], **sliders: Slider) -> Picture:
    return draw(**{name: slider.start for name, slider in sliders.items()})


def _run_cell(code: str, names: dict[str, Any]) -> list[Any]:
    """What the cell shows. With no kernel, a figure that no slide uses is never drawn."""
    shown: list[Any] = []
    names["display"] = lambda *values, **_: shown.extend(values)
    try:
        tree = ast.parse(_MAGIC.sub("", code))
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, "<cell>", "exec"), names)
        if isinstance(last, ast.Expr):
            shown.append(eval(compile(ast.Expression(last.value), "<cell>", "eval"), names))
    except Exception as error:
        raise UserError(
            f"The students' copy of the lesson stopped in the cell that starts with "
            f"{_starts([code])}, with {type(error).__name__}: {error}. It must run with no "
            "exercise answered, so call each exercise through `my`."
        ) from error
    return [_kept(value) for value in shown if value is not None]


def _kept(value: Any) -> Any:
    return value.copy() if isinstance(value, _CHANGEABLE) else value


def _only(quote: str, cells: list[_Cell], kind: str) -> _Cell:
    found = [cell for cell in cells if " ".join(quote.split()) in " ".join(cell.code.split())]
    if not found:
        raise UserError(f"No {kind} has {quote!r} in its code. Copy a part of the lesson's code.")
    if len(found) > 1:
        raise UserError(
            f"{len(found)} cells have {quote!r} in their code. They start with "
            f"{_starts([cell.code for cell in found])}. Quote a part that only one of them has."
        )
    return found[0]


def _starts(cells: list[str]) -> str:
    return listed((f"`{code.strip().splitlines()[0][:50]}`" for code in cells), 4)
