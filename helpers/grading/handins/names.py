"""People's names as they stand in rosters and in the names of files."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from os.path import commonprefix

_SEPARATORS = re.compile(r"[\s!-/:-@\[-`{-~‘’–]+")
# With the invisible joiners of Persian and Indian scripts, which a file's name may lose.
_ACCENTS = re.compile("[\u0300-\u036f\u200c\u200d]")
_ENDINGS = re.compile(r"(\.(ipynb|txt|json|zip|pdf|html?|py|docx?|md))+$", re.IGNORECASE)
_BEFORE, _AFTER = r"(?<![^\W_])", r"(?![^\W_])"
_DATE = r"20\d\d[-_. ]\d\d?[-_. ]\d\d?|\d\d?[-_.]\d\d?[-_.]20\d\d"
_TASKS = "lab|lesson|homework|hw|assignment|week|exercise"
_VERSIONS = r"final|late|resubmission|resubmitted|revised|fixed|corrected|updated|draft|copy|v\d\d?"
# What people put in a file's name beside their own.
_BESIDE_A_NAME = re.compile(
    rf"""^(copy\ of|kopie\ von|copie\ de|copia\ de)\ | (\s*\(\d\d?\)|-Copy\d+|\ copy\ \d+)+$
    | {_BEFORE}({_DATE}){_AFTER} | {_BEFORE}({_TASKS})[-_\ ]?\d\d?([-_\ ]20\d\d)?{_AFTER}
    | ^[a-z]{{2,4}}[-_\ ]?\d{{3}}[-_\ ]\d\d?(?=[-_\ ]+[^\W\d_])""",
    re.IGNORECASE | re.VERBOSE,
)
_VERSION_AT_AN_END = re.compile(rf"^(({_VERSIONS})[-_ ]+)+|([-_ ]+({_VERSIONS}))+$", re.IGNORECASE)
_FILLER_WORD = re.compile(
    rf"""(({_TASKS}|submission|handin|notebook|download|email|section|attempt|version|answer
    |solution|{_VERSIONS})s?|untitled|my|mine|new|old|work|emailed|ontime|submitted|backup|scratch
    |completed?|done|solved|fairlab|fairness|of|on|time|(mon|tues|wednes|thurs|fri|satur|sun)day
    )\d*""",
    re.VERBOSE,
)
_GROUPS = "team|group|gruppe|groupe|grupo|gruppo|groep|equipe|equipo"


@cache
def words(name: str) -> tuple[str, ...]:
    """Without case or punctuation, and with "Lovelace, Ada" as "Ada Lovelace"."""
    last, _, first = unicodedata.normalize("NFC", name).casefold().partition(",")
    return tuple(filter(None, _SEPARATORS.split(f"{first} {last}")))


@cache
def bare_words(name: str) -> tuple[str, ...]:
    """Without accents too."""
    return words(_ACCENTS.sub("", unicodedata.normalize("NFKD", name)))


def only_letters(name: str, kept: str, instead: str) -> str:
    """With `instead` for each run of anything but letters, their marks, digits and `kept`.

    >>> only_letters("शर्मा/../x_y", "", " ")
    'शर्मा x y'
    """
    runs = groupby(name, lambda c: c in kept or unicodedata.category(c)[0] in "LMN")
    return "".join("".join(run) if is_kept else instead for is_kept, run in runs)


def spellings(parts: Sequence[str]) -> set[str]:
    """The words run together, as Canvas writes them, whichever of them starts the surname.

    >>> sorted(spellings(["ada", "lovelace"]))
    ['adalovelace', 'lovelaceada']
    """
    return {"".join([*parts[n:], *parts[:n]]) for n in range(len(parts))}


def is_filler_word(word: str) -> bool:
    return bool(_FILLER_WORD.fullmatch(word))


def is_group(name: str) -> bool:
    """Whether it reads as a group's name. Canvas leaves out the spaces."""
    return any(re.search(rf"^({_GROUPS})|({_GROUPS})\d+$", word) for word in bare_words(name))


def share_a_part(one: str, other: str) -> bool:
    """Whether a first name or a surname, perhaps run into the other, is in both."""
    first, second = bare_words(one), bare_words(other)
    ends = [(a[::step], b[::step]) for a in first for b in second for step in (1, -1)]
    return any(len(commonprefix([a, b])) >= min(3, max(2, min(len(a), len(b)))) for a, b in ends)


def name_in(entry: str, lessons: Sequence[str], *, is_folder: bool = False) -> str:
    """Whose name a file or folder carries, or "" if it could be anybody's.

    >>> [name_in(name, ["01_rates"]) for name in ("ada_01_rates (1).ipynb", "Copy of 01_rates")]
    ['ada', '']
    """
    text = unicodedata.normalize("NFC", entry if is_folder else _ENDINGS.sub("", entry))
    # A lesson's name without its number is nobody's name either.
    titles = [lesson.partition("_")[2] for lesson in lessons if lesson.count("_") > 1]
    numbers = {lesson.partition("_")[0] for lesson in lessons}
    for lesson in (*lessons, *titles):
        spaced = "[-_ ]*".join(map(re.escape, lesson.split("_")))
        # With the number that a Mac or a platform gives to a second copy.
        text = re.sub(rf"{spaced}([-_ ]\d\d?$)?", " ", text, flags=re.IGNORECASE)
    text = re.sub(r"[-_]* [-_ ]*", " ", _BESIDE_A_NAME.sub(" ", text)).strip("-_ ")
    text = text if is_folder else _VERSION_AT_AN_END.sub("", text)
    name_words = [word for word in bare_words(text) if not is_filler_word(word)]
    is_numbered_thing = len(name_words) < len(words(text)) and all(len(w) <= 2 for w in name_words)
    is_anybodys = not name_words or (is_numbered_thing and not any(map(_may_be_a_name, name_words)))
    return "" if is_anybodys or (text in numbers and not is_folder) else text


def _may_be_a_name(word: str) -> bool:
    return not word.isdecimal() and (len(word) > 1 or not word.isascii())
