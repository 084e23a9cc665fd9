"""Finding the places where an outline would give an exercise's answer away.

The students' copy of a lesson holds no answer, but an author can still type one, or call for one.
"""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from helpers.teaching.slides.outline import Slide

_WORDS_IN_A_ROW, _SHORTEST_LINE = 10, 15


def given_away(
    slides: list[Slide], solution: NotebookNode, release: NotebookNode
) -> Iterator[tuple[int, str]]:
    """Slides that quote a solution or a model answer, in words that students' copies lack."""
    public = "\n".join(cell.source for cell in release.cells)
    public_code, public_phrases = _squeezed(public), _phrases(public)
    answers = [cell for cell in solution.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    lines = {
        squeezed: line.strip()
        for cell in answers
        for line in cell.source.splitlines() * (cell.cell_type == "code")
        if len(squeezed := _squeezed(line.partition("#")[0].strip().removeprefix("return ")))
        >= _SHORTEST_LINE
        and squeezed not in public_code
    }
    phrases = _phrases("\n".join(c.source for c in answers if c.cell_type == "markdown"))
    for slide in slides:
        text = _squeezed(slide.text)
        for line in (line for squeezed, line in lines.items() if squeezed in text):
            yield slide.line, f"This slide has a line of an exercise's solution: `{line}`. Drop it."
        if shared := (_phrases(slide.text) & phrases) - public_phrases:
            yield slide.line, f'This slide quotes a model answer: "{min(shared)}". Drop that point.'


def called_for(outline: str, release: NotebookNode) -> Iterator[tuple[int, str]]:
    """Lines that ask the course for a result which the lesson keeps until an exercise passes."""
    code = "\n".join(cell.source for cell in release.cells if cell.cell_type == "code")
    names = re.findall(r"""\.show_if_passed\(\s*["'](\w+)""", code)
    for study in re.findall(r"""\.investigation\(\s*["'](\w+)""", code):
        names += [f"{study}_analysis", "show_every_plan"]
    for number, line in enumerate(outline.split("\n"), start=1):
        for name in set(re.findall(r"(?:\bmy\.|\.(?=show_))(\w+)", line)).intersection(names):
            yield number, f"Students must earn the result of `{name}`, so a deck cannot show it."


def _squeezed(code: str) -> str:
    return re.sub(r"""[\s"'“”‘’]""", "", code)


def _phrases(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", text.casefold())
    starts = range(len(words) - _WORDS_IN_A_ROW + 1)
    return {" ".join(words[start : start + _WORDS_IN_A_ROW]) for start in starts}
