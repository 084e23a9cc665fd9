"""What `lessons.toml` says that one lesson's page needs, beyond the rules for every lesson."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from helpers.errors import UserError

FILE = Path(__file__).with_name("lessons.toml")


@dataclass(frozen=True)
class Changes:
    """The head of `lessons.toml` explains each field."""

    lesson: str
    drop: Sequence[str] = ()
    reword: dict[str, str] = field(default_factory=dict)
    sliders: dict[str, dict[str, float]] = field(default_factory=dict)
    fold: dict[str, str] = field(default_factory=dict)
    unfold: Sequence[str] = ()

    def find(self, words: str, cells: Sequence[NotebookNode]) -> tuple[int, re.Match[str]]:
        """The position of the cell that holds the quoted words, and their place in it."""
        parts = (r"\s+".join(map(re.escape, part.split())) for part in words.split(" ... "))
        pattern = re.compile(".*?".join(parts), re.DOTALL)
        found = [(n, at) for n, cell in enumerate(cells) for at in pattern.finditer(cell.source)]
        if len(found) != 1:
            raise UserError(
                f"{FILE} quotes {words!r}, which is in {self.lesson} {len(found)} times. "
                "Quote words that the lesson has exactly once, or remove that entry."
            )
        return found[0]


def changes_for(lesson: str) -> Changes:
    return Changes(lesson, **tomllib.loads(FILE.read_text(encoding="utf-8")).get(lesson, {}))
