"""Everyone whom the course knows, from its rosters and its hand-ins. They serve every lesson."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from helpers.errors import UserError
from helpers.grading.handins.names import (
    bare_words,
    is_filler_word,
    only_letters,
    share_a_part,
    spellings,
    words,
)
from helpers.grading.handins.platforms import CANVAS, MOODLE
from helpers.grading.json_files import digest, load, save

_MOST_WORDS = 20


def number_key(system: str, lesson: str) -> str:
    """The key in `Person.numbers`. Moodle numbers its participants afresh for each assignment."""
    return f"{system} {lesson}" if system == MOODLE else system


def worksheet_key(lesson: str) -> str:
    """The key of a worksheet's number, which may be that of another assignment."""
    return f"worksheet {lesson}"


@dataclass(eq=False)
class Person:
    """`ids` name them in the gradebook and in paths: none before a hand-in, more after a merge."""

    name: str
    ids: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    numbers: dict[str, str] = field(default_factory=dict)
    roster_ids: list[str] = field(default_factory=list)
    email: str = ""
    enrolled: bool = False
    # The seed from which their table in each secret case is drawn. It outlasts a change of name.
    case: str = ""
    # The seeds of others with whom they were merged.
    past_cases: list[str] = field(default_factory=list)
    # They were on a roster, and are not on the last.
    has_left: bool = False

    @property
    def cases(self) -> list[str]:
        return [self.case, *self.past_cases]

    @property
    def is_vouched_for(self) -> bool:
        """Known from a roster or a platform, and not only from what a file was called."""
        return self.enrolled or bool(self.numbers)

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]

    def participant(self, lesson: str) -> str:
        downloaded = self.numbers.get(number_key(MOODLE, lesson))
        return downloaded or self.numbers.get(worksheet_key(lesson), "")

    def resembles(self, name: str) -> bool:
        return any(share_a_part(name, own) for own in self.names)


class People:
    """Call `index` after adding to a person's names or numbers, and `reindex` after taking away."""

    def __init__(self, path: Path) -> None:
        saved = load(path) or {"people": [], "moodle": ("en", "Participant ")}
        self._path = path
        self.moodle: tuple[str, str] = tuple(saved["moodle"])
        self._everyone = [Person(**person) for person in saved["people"]]
        self.reindex()
        # It rises with each change that is saved.
        self.revision: int = saved.get("revision", 0)
        self._saved = self._content()

    def __iter__(self) -> Iterator[Person]:
        return iter(self._everyone)

    def save(self) -> None:
        if (content := self._content()) != self._saved or not self._path.is_file():
            self.revision, self._saved = self.revision + 1, content
            save(self._path, {"revision": self.revision, **json.loads(content)})

    def add(self, person: Person) -> Person:
        self._everyone.append(person)
        self.index(person)
        return person

    def reindex(self) -> None:
        self._by_spelling: dict[str, dict[Person, None]] = defaultdict(dict)
        self._by_word: dict[str, dict[Person, None]] = defaultdict(dict)
        self._by_id: dict[str, Person] = {}
        self._by_number: dict[tuple[str, str], Person] = {}
        for person in self:
            self.index(person)

    def index(self, person: Person) -> None:
        accounts = [address.partition("@")[0] for address in person.roster_ids]
        labels = [*person.roster_ids, *accounts, person.numbers.get(CANVAS, "")]
        keys = {key for name in person.names for key in spellings(bare_words(name))}
        for key in keys | {"".join(bare_words(label)) for label in labels} - {""}:
            self._by_spelling[key][person] = None
        for word in bare_words(person.name) if person.enrolled else ():
            self._by_word[word][person] = None
        self._by_id |= {own.casefold(): person for own in person.ids}
        self._by_number |= dict.fromkeys(person.numbers.items(), person)

    def with_id(self, person_id: str) -> Person | None:
        return self._by_id.get(person_id.casefold())

    def with_number(self, where: str, number: str) -> Person | None:
        person = self._by_number.get((where, number))
        return person if person and person.numbers.get(where) == number else None

    def is_on_canvas(self, name: str, number: str) -> bool:
        person = self.with_number(CANVAS, number)
        return person is not None and person.resembles(name)

    def with_name(self, name: str) -> list[Person]:
        """Those who go by this name, in any order of first name and surname."""
        return self._closest(self._with_words(bare_words(name)), name)

    def in_file_name(self, label: str, common_words: Collection[str] = ()) -> list[Person]:
        """Those whose names or ids account for each word of it that could be part of a name."""
        parts = bare_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))[:_MOST_WORDS]
        covered: dict[Person, set[int]] = defaultdict(set)
        for start in range(len(parts)):
            for end in range(start + 1, len(parts) + 1):
                for person in self._with_words(parts[start:end]):
                    covered[person].update(range(start, end))
        name_words = {n for n in range(len(parts)) if self._may_be_a_name(parts, n, common_words)}
        fitting = [
            person
            for person, own in covered.items()
            if (name_words or set(range(len(parts)))) <= own
            and (person.is_vouched_for or words(label) in map(words, person.names))
        ]
        if fitting and len(name_words) == 1:
            # One person's address may be another's first name.
            fitting += [
                p for p in self._by_word.get(parts[min(name_words)], ()) if p not in fitting
            ]
        return self._closest(fitting, label)

    def id_for(self, person: Person, wanted: str) -> str:
        """The person's id, made at their first hand-in. nbgrader escapes it nowhere."""
        if not person.ids:
            safe = only_letters(wanted, "_ .@-", "_")[:50].strip(" .-@") or "_"
            new = safe if safe == wanted else f"{safe}-{digest(wanted)[:6]}"
            while self.with_id(new):
                new = f"{safe}-{digest(new)[:6]}"
            person.ids.append(new)
            self.index(person)
        return person.ids[0]

    def labels(self) -> dict[Person, str]:
        """A name for each that is theirs alone."""
        times, labels = Counter(words(person.name) for person in self), {}
        for place, person in enumerate(self, start=1):
            suffixes = [*person.roster_ids, person.numbers.get(CANVAS), *person.ids, place]
            is_clear = times[words(person.name)] == 1
            labels[person] = (
                person.name if is_clear else f"{person.name} ({next(filter(None, suffixes))})"
            )
        return labels

    def find(self, typed: str) -> Person:
        """The person whom an instructor means by a name, an id or a label in grades.csv."""
        labels = self.labels()
        by_label = [p for p, label in labels.items() if label.casefold() == typed.casefold()]
        by_id = self.with_id(typed)
        found = by_label or ([by_id] if by_id else self.with_name(typed))
        if len(found) == 1:
            return found[0]
        near = found or [person for person in self if person.resembles(typed)]
        choices = " or ".join(repr(labels[person]) for person in near[:5])
        problem = "Several people are" if found else "Nobody is"
        advice = f" Did you mean {choices}?" if near else ""
        raise UserError(f"{problem} called {typed!r}.{advice}")

    def merge(self, kept: Person, other: Person) -> None:
        if kept is other:
            raise UserError(f"Both names are {kept.name}'s already.")
        if kept.enrolled and other.enrolled:
            raise UserError(
                f"The roster lists both {kept.name} and {other.name}. If they are one person, give "
                "a roster with one of them, and then merge. To move a hand-in, assign it."
            )
        if other.enrolled:
            kept.name, other.name = other.name, kept.name
            kept.numbers, other.numbers = other.numbers, kept.numbers
            kept.case, other.case = other.case, kept.case
        kept.case, *kept.past_cases = [case for case in (*kept.cases, *other.cases) if case] or [""]
        kept.has_left = (kept.has_left or other.has_left) and not (kept.enrolled or other.enrolled)
        kept.ids += other.ids
        kept.aliases += other.names
        kept.roster_ids += other.roster_ids
        kept.numbers = other.numbers | kept.numbers
        kept.email, kept.enrolled = kept.email or other.email, kept.enrolled or other.enrolled
        self._everyone.remove(other)
        self.reindex()

    def _content(self) -> str:
        return json.dumps({"moodle": self.moodle, "people": [vars(person) for person in self]})

    def _with_words(self, parts: tuple[str, ...]) -> list[Person]:
        # Numbers are not turned round: 1 and 12 are not 12 and 1.
        is_name = not any(part.isdecimal() for part in parts)
        keys = sorted(spellings(parts)) if is_name else ["".join(parts)]
        return list({p: None for key in keys for p in self._by_spelling.get(key, ())})

    def _may_be_a_name(
        self, parts: tuple[str, ...], place: int, common_words: Collection[str]
    ) -> bool:
        word, following = parts[place], "".join(parts[place + 1 : place + 2])
        if word in self._by_spelling and (len(word) > 2 or not word.isdecimal()):
            return True
        is_course_code = re.fullmatch(r"[a-z]{2,4}\d{3}", word + following * word.isalpha())
        is_common = is_filler_word(word) or word in common_words
        return not (word.isdecimal() or is_common or is_course_code)

    @staticmethod
    def _closest(found: list[Person], name: str) -> list[Person]:
        """Li Wei is not Wei Li, nor Lê An Le An, where the course has both."""
        exact = [person for person in found if words(name) in map(words, person.names)]
        return exact or found
