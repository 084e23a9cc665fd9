"""Names as people type them: tidying them, matching them, and quoting them in messages."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence

from helpers.errors import UserError, suggest

# Control codes, zero-width spaces, and the marks that would reverse the text after them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0{1,2}")


def tidy(cell: object) -> str:
    """A cell as one line of text without stray spaces. 1.0 is the same label as 1.

    >>> tidy("  Native\\n American "), tidy(1.0)
    ('Native American', '1')
    """
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", str(cell))).split())
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def fold(cell: object) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def find_names(typed: object, names: Sequence[object], kind: str) -> list[int]:
    """Every position of a typed name among the columns, groups or sheets. There must be one."""
    loose = [i for i, name in enumerate(names) if fold(name) == fold(typed)]
    found = [i for i in loose if tidy(names[i]) == tidy(typed)] or loose
    if not found:
        choices = [tidy(name) for name in names if tidy(name)]
        raise UserError(f"There is no {kind} {typed!r}. {suggest(tidy(typed), choices)}")
    return found


def find_name(typed: object, names: Sequence[object], kind: str) -> int:
    """The one position of a typed name."""
    found = find_names(typed, names, kind)
    if len(found) > 1:
        raise UserError(f"More than one {kind} is called {typed!r}. Rename all but one of them.")
    return found[0]


def option(name: str, value: str | float | list) -> str:
    """How to set an option, in a terminal and in Python. A list gives it several times.

    >>> option("positive", "Called back")
    "--positive 'Called back' (in Python, positive='Called back')"
    """
    values = value if isinstance(value, list) else [value]
    typed = " ".join(f"--{name.replace('_', '-')} {shlex.quote(str(one))}" for one in values)
    return f"{typed} (in Python, {name}={value!r})"


def listed(items: Iterable[str], most: int = 6) -> str:
    """A list as a sentence would give it, cut short if it is long.

    >>> listed("abc"), listed("abcde", most=3)
    ('a, b and c', 'a, b, c and 2 more')
    """
    parts = list(items)
    if len(parts) > most:
        parts[most:] = [f"{len(parts) - most:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(n: int, noun: str = "row") -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def quoted(names: Iterable[object], most: int = 4) -> str:
    return listed((f"“{name}”" for name in names), most)
