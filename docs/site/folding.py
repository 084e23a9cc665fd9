"""Which parts of a lesson would give something away, and so are folded on its page.

A result is folded with the text that leads to it and the text that discusses it. So a fold starts
after the last heading, exercise or prediction, and ends at the next one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from changes import Changes
from markdown_it import MarkdownIt
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from nbgrader.utils import is_solution

from helpers.exercises.checks_file import Checks

PREDICTION = re.compile(r'^predict\("\w+\.(\w+)"')
_REVEAL = re.compile(r'^\s*reveal\("\w+\.(\w+)"', re.MULTILINE)
_LABELS = {
    "show_result(": "The result of an example plan. Choose your own plan before you open this.",
    "show_every_plan(": "The results of every plan. Choose your own plan before you open this.",
    "show_if_passed(": "The result. It gives away the answer to the exercise above.",
}


@dataclass
class Fold:
    label: str
    cells: list[NotebookNode] = field(default_factory=list)


def folded(
    cells: Sequence[NotebookNode], checks: Checks, changes: Changes
) -> list[NotebookNode | Fold]:
    blocks = [block for cell in cells for block in _paragraphs(cell)]
    starts = {_split_at(words, blocks, changes): label for words, label in changes.fold.items()}
    unfolded = {_split_at(words, blocks, changes) for words in changes.unfold}
    questions = {one.id for one, then in pairwise(blocks) if PREDICTION.match(then.source)}
    parts: list[NotebookNode | Fold] = []
    # The blocks since the last one that must show. They are folded if they lead to a result.
    leading: list[NotebookNode] = []
    for block in blocks:
        if block.id in starts:
            parts += [*leading, Fold(starts[block.id], [block])]
        elif block.id in unfolded | questions or _always_shows(block):
            parts += [*leading, block]
        elif isinstance(parts[-1], Fold):
            parts[-1].cells.append(block)
        elif "\nmy = Answers(" in block.source:
            parts += [*leading, Fold("The lesson's imports", [block])]
        elif label := _label(block, checks):
            parts.append(Fold(label, [*leading, block]))
        else:
            leading.append(block)
            continue
        leading = []
    return [*parts, *leading]


def _always_shows(block: NotebookNode) -> bool:
    is_heading = block.cell_type == "markdown" and block.source.startswith("#")
    return is_heading or is_solution(block) or bool(PREDICTION.match(block.source))


def _label(block: NotebookNode, checks: Checks) -> str | None:
    if block.cell_type != "code":
        return None
    if names := _REVEAL.findall(block.source):
        return f"The result · {' '.join(checks.predictions[name].question for name in names)}"
    return next((label for call, label in _LABELS.items() if call in block.source), None)


def _paragraphs(cell: NotebookNode) -> Iterator[NotebookNode]:
    """A cell for each heading, paragraph, list or table."""
    if cell.cell_type != "markdown":
        yield cell
        return
    lines = cell.source.split("\n")
    for token in MarkdownIt("commonmark").enable("table").parse(cell.source):
        if token.level == 0 and token.map:
            yield new_markdown_cell("\n".join(lines[slice(*token.map)]).strip())


def _split_at(words: str, blocks: list[NotebookNode], changes: Changes) -> str:
    """Make the words start a paragraph, and return its id. Code is never split."""
    position, at = changes.find(words, blocks)
    if blocks[position].cell_type == "code" or at.start() == 0:
        return blocks[position].id
    blocks[position].source = at.string[: at.start()].rstrip()
    blocks.insert(position + 1, new_markdown_cell(at.string[at.start() :]))
    return blocks[position + 1].id
