"""The names that course platforms give to the files in a download.

Canvas's are made in its lib/content_zipper.rb, and Moodle's in mod/assign/classes/downloader.php.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from helpers.errors import UserError
from helpers.grading.handins.names import is_group, name_in, share_a_part

CANVAS, MOODLE, EXCHANGE = "canvas", "moodle", "exchange"

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission_")
# Canvas keeps combining marks, such as the vowels of Hindi, which Python's \w leaves out.
_CANVAS = re.compile(
    r"(?P<name>[\w\u0300-\U0010ffff-]+?)(?P<late>_LATE|_late)?_(?P<number>[1-9]\d*)"
    r"_((?P<attachment>[1-9]\d*)_(?P<own>.+)|text\.html$|link\.html$)"
)
# As in 2026_10_12, 12_10_2026 and 20261012.
_DAY, _COMPACT = r"([0-2]?\d|3[01])", r"20[23]\d(0[1-9]|1[0-2])[0-3]\d"
_DATE = re.compile(rf"(20\d\d_{_DAY}_{_DAY}|{_DAY}_{_DAY}_20\d\d|{_COMPACT})(?!\d)")
_RENAME = "Put each student's notebook in a folder with their name, and grade those."
_REVEAL = (
    "Show the names there and download again, as marks cannot be given to anyone without them."
)
_REFUSED = {
    r"^(LATE_)?anon_[^\W_]+_(\d+_|text\.html|link\.html)": ("an anonymous Canvas", _REVEAL),
    r"^(.*-)?(Participante?|Teilnehmer.?(in)?|Person|Deelnemer|Partecipante) ?\d*_\d+_assignsub": (
        "an anonymous Moodle",
        _REVEAL,
    ),
    r"_(attempt|Versuch|tentative|intento|poging)_\d{4}(-\d\d){5}": ("a Blackboard", _RENAME),
    r"^\d+-\d+ ?- .+ - .*\d{4} \d{3,4}": ("a Brightspace", _RENAME),
    r"^(submission_metadata\.yml|submission_\d{5,})$": ("a Gradescope", _RENAME),
}
_GROUP_SHARE = 0.25


@dataclass(frozen=True)
class Claim:
    """Whose a file says that it is. With a `doubt`, it goes only to a person who is known."""

    name: str
    system: str = ""
    number: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Tag:
    """What a platform wrote into a name. A later upload has a greater `sequence`."""

    claim: Claim
    late: bool = False
    sequence: int | None = None


def tags_in(
    entries: Collection[str], lessons: Sequence[str], is_on_canvas: Callable[[str, str], bool]
) -> dict[str, Tag]:
    """The entries of one folder that a platform named. They are judged together."""
    for pattern, (kind, advice) in _REFUSED.items():
        like = [entry for entry in entries if re.search(pattern, entry)]
        if like and 2 * len(like) >= len(entries):
            raise UserError(f"This is {kind} download ({like[0]}), which is not read. {advice}")
    moodle = {entry: found for entry in entries if (found := _MOODLE.match(entry))}
    canvas = {entry: found for entry in entries if (found := _CANVAS.match(entry))}
    if not _is_canvas_download(canvas.values(), len(entries), lessons):
        canvas = {e: m for e, m in canvas.items() if is_on_canvas(m["name"], m["number"])}
    tags = {}
    for system, matches in ((CANVAS, canvas), (MOODLE, moodle)):
        names = {found["name"] for found in matches.values()}
        is_group_work = sum(map(is_group, names)) >= _GROUP_SHARE * len(names)
        for entry, found in matches.items():
            name, number, extras = found["name"], found["number"] or "", found.groupdict()
            doubt = ""
            if is_group_work or is_group(name) or not number:
                doubt = f"It looks like a {system.title()} group's work, and names no member."
            sequence = int(extras["attachment"]) if extras.get("attachment") else None
            tags[entry] = Tag(
                Claim(name, system, number, doubt), bool(extras.get("late")), sequence
            )
    return tags


def looks_like_canvas(name: str) -> bool:
    return bool(_CANVAS.match(name))


def _is_canvas_download(
    matches: Collection[re.Match[str]], entries: int, lessons: Sequence[str]
) -> bool:
    """Course codes and dates have Canvas's shape too, but seldom a number for each name."""
    matches = [found for found in matches if not _is_typed_by_hand(found, lessons)]
    names_of: dict[str, set[str]] = defaultdict(set)
    for found in matches:
        names_of[found["number"]].add(found["name"])
    names = set().union(*names_of.values())
    people = {name for name in names if name_in(name, lessons) and not name.isdecimal()}
    pairs = (pair for same in names_of.values() for pair in combinations(same, 2))
    if 2 * len(matches) < entries or not people or not all(share_a_part(*p) for p in pairs):
        return False
    if len(people) > 1 and len(names_of) > 1:
        return True
    # With one student to go by, it is Canvas's unless the name could be what follows the numbers.
    return any(m["late"] or len(name_in(m["own"] or "", lessons)) < 2 for m in matches)


def _is_typed_by_hand(found: re.Match[str], lessons: Sequence[str]) -> bool:
    """Whether the two numbers are a date, or the second is the start of a lesson's name."""
    rest = found.string[found.start("number") :]
    return bool(_DATE.match(rest)) or rest.partition("_")[2].startswith(tuple(lessons))
