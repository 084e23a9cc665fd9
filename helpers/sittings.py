"""A sitting is the part of a lesson under a heading "## Sitting 1". That of lesson 03 is 03a."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

_NAME = re.compile(r"(\d+)([a-z])(_.*)?", re.IGNORECASE)
_HEADING = r"## Sitting (1\d|[1-9])\b"


def split_sitting(name: str) -> tuple[str, str]:
    """The lesson and the sitting's letter, which is empty for a whole lesson.

    >>> split_sitting("03a_compas"), split_sitting("03")
    (('03_compas', 'a'), ('03', ''))
    """
    found = _NAME.fullmatch(name)
    return (found[1] + (found[3] or ""), found[2].lower()) if found else (name, "")


def sitting_name(lesson: str, letter: str) -> str:
    number, underscore, title = lesson.partition("_")
    return f"{number}{letter}{underscore}{title}"


def sitting_number(letter: str) -> int:
    return ascii_lowercase.index(letter) + 1


def has_sitting(source: str, letter: str) -> bool:
    """`source` is the whole of a lesson's file, as text or as a notebook."""
    return str(sitting_number(letter)) in re.findall(_HEADING, source)


def sitting_letters(cells: Iterable[str]) -> list[str]:
    """The letter of each cell's sitting. What comes before the first heading belongs to it.

    >>> sitting_letters(["# Title", "## Sitting 9", "text", "## Sitting 10", "## Sitting 11"])
    ['a', 'i', 'i', 'j', 'k']
    """
    letters, letter = [], "a"
    for source in cells:
        if found := re.search(f"^{_HEADING}", source, re.MULTILINE):
            letter = ascii_lowercase[int(found[1]) - 1]
        letters.append(letter)
    return letters
