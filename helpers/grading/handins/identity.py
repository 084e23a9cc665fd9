"""Giving each hand-in to a person, or holding it back with a question."""

from collections import Counter
from collections.abc import Sequence

from helpers.grading.handins.groups import group_with_claim
from helpers.grading.handins.names import bare_words, spellings
from helpers.grading.handins.people import People, Person, number_key, worksheet_key
from helpers.grading.handins.platforms import CANVAS, EXCHANGE, MOODLE, Claim
from helpers.grading.handins.register import HandIn, Register

# A word that is in this many files' names, and in nobody's own, is the name of the task.
_COMMON = 3


class Unsure(Exception):
    """`suspects` are likely owners. `others` are worth a mention."""

    def __init__(
        self, reason: str, suspects: Sequence[Person] = (), others: Sequence[Person] = ()
    ) -> None:
        names = " or ".join(dict.fromkeys(person.name for person in (*suspects, *others)[:4]))
        super().__init__(
            f"{reason} It may be from {names}." if names and names not in reason else reason
        )
        self.suspects = suspects


def identify(register: Register, people: People, lesson: str) -> list[str]:
    """Try every hand-in with no owner, as a new roster may answer a question. Returns notes."""
    notes = []
    finder = Finder(people, lesson, [handin.claim for handin in register if not handin.removed])
    # A platform's names are surer, so they make the people among whom the others are sought.
    for handin in sorted(register.waiting(), key=lambda handin: not handin.claim.system):
        try:
            if group := group_with_claim(handin.claim, register, people):
                _require_own_name(handin.claim, [p for p in map(people.with_id, group) if p])
                handin.owners = group
                continue
            person = finder.owner(handin.claim) or finder.newcomer(handin.claim)
        except Unsure as question:
            handin.question = str(question)
            handin.suspects = [own for person in question.suspects for own in person.ids]
            if handin.claim.system == CANVAS and not handin.suspects:
                # Its number may be that of a member of the group that has its name.
                alike = (other for other in register if other.claim.name == handin.claim.name)
                handin.suspects = [own for other in alike for own in other.assigned]
            continue
        give(handin, person, people, lesson)
        for earlier in register.copies_of(handin):
            # A platform's word on when it came is kept, even for a notebook that is known.
            is_news = handin.claim.system not in ("", earlier.claim.system)
            if set(person.ids) & set(earlier.belongs_to) and not is_news and not earlier.removed:
                earlier.absorb(handin)
                register.drop(handin)
                if earlier.claim.system != handin.claim.system and not earlier.dated_by_hand:
                    notes.append(
                        f"{handin.file} is the same notebook as {earlier.file}. If it came "
                        f'earlier: fairlab date {lesson} "YYYY-MM-DD HH:MM" {earlier.code}'
                    )
                break
    return notes


def _require_own_name(claim: Claim, group: Sequence[Person]) -> None:
    """Anyone may call a file group_work.ipynb, so that does not show which group it is from."""
    # An initial is left out, as it may be a group's letter too.
    names = {word for member in group for word in bare_words(member.name) if len(word) > 1}
    if not claim.system and names.isdisjoint(bare_words(claim.name)):
        raise Unsure("It has the name of a group's earlier file, and no student's name.", group)


def give(handin: HandIn, person: Person, people: People, lesson: str) -> None:
    """Give it to the person whom its name shows, who is known by its number from now on."""
    claim = handin.claim
    handin.owners, handin.question = [people.id_for(person, id_in(claim))], ""
    if claim.system and not claim.doubt:
        where = number_key(claim.system, lesson)
        if not people.with_number(where, claim.number):
            person.numbers.setdefault(where, claim.number)
        if not people.with_name(claim.name):
            person.aliases.append(claim.name)
    people.index(person)


def id_in(claim: Claim) -> str:
    return f"{claim.name}_{claim.number}" if claim.system in (CANVAS, MOODLE) else claim.name


class Finder:
    def __init__(self, people: People, lesson: str, claims: Sequence[Claim]) -> None:
        self._people, self._lesson = people, lesson
        self._enrolled = [person for person in people if person.enrolled]
        # Two names in one download are two people, however alike they are.
        self._side_by_side: dict[Person, str] = {}
        numbered = {(c.system, bare_words(c.name), c.number) for c in claims if c.system}
        self._numbers_per_name = Counter((system, name) for system, name, _ in numbered)
        in_files = Counter(w for name in {c.name for c in claims} for w in set(bare_words(name)))
        in_names = {word for person in people for word in bare_words(person.name)}
        self._common_words = {word for word, n in in_files.items() if n >= _COMMON} - in_names
        holders = {c: people.with_number(CANVAS, c.number) for c in claims if c.system == CANVAS}
        self._has_group_work = any(
            claim.doubt or (holder and not holder.resembles(claim.name))
            for claim, holder in holders.items()
        )

    def owner(self, claim: Claim) -> Person | None:
        """The known person who made the claim, or None if there is none."""
        if not claim.system:
            return self._only(self._people.in_file_name(claim.name, self._common_words))
        where = number_key(claim.system, self._lesson)
        if claim.system == EXCHANGE and (person := self._people.with_id(claim.number)):
            return person
        named = self._people.with_name(claim.name)
        if numbered := self._people.with_number(where, claim.number):
            if numbered in named or claim.system == EXCHANGE:
                return numbered
            if claim.doubt:
                raise Unsure(claim.doubt, [numbered] if claim.system == CANVAS else [])
            if claim.system == CANVAS and not named:
                if _is_renamed(claim, numbered) and not self._has_group_work:
                    return numbered
                # Canvas names a group's file for the group, and numbers it for one member.
                reason = f"It has the Canvas number of {numbered.name}, but another name."
                raise Unsure(f"{reason} If it is a group's work, name every member.", [numbered])
            reason = f"Its {claim.system.title()} number is that of {numbered.name}."
            raise Unsure(reason, [numbered, *named])
        listed = self._people.with_number(worksheet_key(self._lesson), claim.number)
        if claim.system == MOODLE and listed in named and where not in listed.numbers:
            return listed
        free = [person for person in named if where not in person.numbers]
        if free and self._numbers_per_name[claim.system, bare_words(claim.name)] > 1:
            raise Unsure("Several students handed in under this name.", free)
        is_from_before = claim.system == MOODLE and not self._side_by_side.keys() >= set(named)
        if not free and (is_from_before or any(person.enrolled for person in named)):
            reason = f"{named[0].name} has another {claim.system.title()} number."
            if claim.system == MOODLE:
                reason += f" If a download was another assignment's: fairlab undo {self._lesson}"
            raise Unsure(reason, named)
        return self._only(free)

    def newcomer(self, claim: Claim) -> Person:
        """A new person, unless the claim could be that of someone who has a row already."""
        if claim.doubt:
            raise Unsure(claim.doubt)
        where = number_key(claim.system, self._lesson)
        is_ruled_out = claim.system == CANVAS and all(CANVAS in p.numbers for p in self._enrolled)
        if self._enrolled and not is_ruled_out:
            alike = [person for person in self._enrolled if person.resembles(claim.name)]
            likely = [person for person in alike if _could_be(claim, person)]
            raise Unsure("Its name is not on the roster.", likely, alike if len(alike) < 5 else ())
        others = (p for p in self._people if self._side_by_side.get(p) != claim.system)
        if alike := [p for p in others if where not in p.numbers and _could_be(claim, p)]:
            raise Unsure("Its name is like one that is known.", alike)
        person = self._people.add(Person(claim.name))
        self._side_by_side[person] = claim.system
        return person

    @staticmethod
    def _only(found: Sequence[Person]) -> Person | None:
        if len(found) > 1:
            raise Unsure("Its name fits several people.", found)
        return next(iter(found), None)


def _could_be(claim: Claim, person: Person) -> bool:
    """One name is the other, turned round or cut short."""
    one, other = bare_words(claim.name), bare_words(person.name)
    if claim.system == CANVAS:
        return _starts_or_ends(one, other)
    if CANVAS in person.numbers and _starts_or_ends(other, one):
        return True
    return set(one) <= set(other) or set(other) <= set(one) or "".join(one) in spellings(other)


def _is_renamed(claim: Claim, person: Person) -> bool:
    """Canvas writes the surname and then the given name. A new name keeps one of them."""
    whole, parts = "".join(bare_words(claim.name)), bare_words(person.name)
    if len(parts) == 1:
        # The name is known only from a file, with its parts run together.
        return person.resembles(claim.name)
    return whole.startswith(parts[1:]) or whole.endswith(parts[:-1])


def _starts_or_ends(run_together: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    whole = "".join(run_together)
    return all(whole.startswith(part) or whole.endswith(part) for part in parts)
