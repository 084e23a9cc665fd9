"""A rubric's lines, which a marker can tick."""

import re

_ITEM = re.compile(r"^[-*] +(.*(?:\n +\S.*)*)", re.MULTILINE)
_POINTS = re.compile(r"(\d+(?:\.\d+)?)(?: points?)?: *")


def rubric_lines(rubric: str) -> list[tuple[float, str]]:
    """Each listed item's points and text. One that does not start with its points is worth 1.

    >>> rubric_lines("Any will do.\\n\\n- 2: a rate\\n  and its cost\\n- why")
    [(2.0, 'a rate and its cost'), (1, 'why')]
    """
    lines = []
    for item in (" ".join(text.split()) for text in _ITEM.findall(rubric)):
        found = _POINTS.match(item)
        lines.append((float(found[1]), item[found.end() :]) if found else (1, item))
    return lines
