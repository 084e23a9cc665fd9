"""Sorting the files of a download into deliveries, by whose they say that they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from helpers.errors import UserError
from helpers.grading.handins.files import File, zip_members
from helpers.grading.handins.names import name_in, words
from helpers.grading.handins.people import People
from helpers.grading.handins.platforms import EXCHANGE, Claim, Tag, looks_like_canvas, tags_in
from helpers.grading.status import Unmarkable
from helpers.tables.reader import WORKBOOKS

_NAMELESS = "Its name does not say whose it is."


@dataclass
class Delivery:
    """The files that came under one name. `tag` is that of the latest."""

    tag: Tag
    files: list[File] = field(default_factory=list)


def from_exchange(files: Sequence[File], lesson: str) -> list[Delivery]:
    """`files` are as in nbgrader's submitted/: a folder for each account, then for each lesson."""
    return [
        Delivery(Tag(Claim(account, EXCHANGE, account)), inside)
        for account, own in _by_entry(files, 0).items()
        if (inside := [file for file in own if file.parts[1:2] == (lesson,)])
    ]


def from_download(
    files: Sequence[File], lessons: Sequence[str], people: People, called: str = ""
) -> list[Delivery]:
    """`called` is the name of the folder or zip itself, which may be one student's."""
    deliveries = list(_Sorter(lessons, people).deliveries(files, 0))
    name = name_in(called, lessons)
    if deliveries and not any(d.tag.claim.name for d in deliveries) and people.in_file_name(name):
        return [Delivery(Tag(Claim(name)), list(files))]
    return deliveries


def _by_entry(files: Sequence[File], depth: int) -> dict[str, list[File]]:
    entries = defaultdict(list)
    for file in files:
        if len(file.parts) > depth:
            entries[file.parts[depth]].append(file)
    return entries


@dataclass(frozen=True)
class _Sorter:
    lessons: Sequence[str]
    people: People

    def deliveries(self, files: Sequence[File], depth: int) -> Iterator[Delivery]:
        entries = _by_entry(files, depth)
        for entry in [e for e in entries if e.lower().endswith((".csv", *WORKBOOKS))]:
            # A class list or a sheet of marks, unless a platform put a student's name on it.
            if entry not in self._tags([entry]):
                del entries[entry]
        tags = self._tags(list(entries))
        merged: dict[object, Delivery] = {}
        for entry, inside in entries.items():
            is_folder = inside[0].is_folder or len(inside[0].parts) > depth + 1
            if entry in tags:
                tag = tags[entry]
            elif not is_folder:
                tag = Tag(self._claim(inside[0]))
            elif (sorted_further := self._folder(inside, depth, len(entries) == 1)) is not None:
                yield from sorted_further
                continue
            else:
                tag = Tag(Claim(name_in(entry, self.lessons, is_folder=True)))
            claim = tag.claim
            key = (claim.system, claim.number or words(claim.name)) if claim.name else entry
            delivery = merged.setdefault(key, Delivery(tag))
            delivery.files += [replace(file, sequence=tag.sequence or 0) for file in inside]
            delivery.tag = max(delivery.tag, tag, key=lambda tag: (tag.sequence or 0, tag.late))
        yield from merged.values()

    def _tags(self, entries: Sequence[str]) -> dict[str, Tag]:
        return tags_in(entries, self.lessons, self.people.is_on_canvas)

    def _is_a_download(self, file: File) -> bool:
        try:
            members = [member for member in zip_members(file) if not member.is_zip]
            claims = [delivery.tag.claim for delivery in self.deliveries(members, 0)]
        except (Unmarkable, UserError):
            return False
        return (
            sum(bool(claim.system or self.people.in_file_name(claim.name)) for claim in claims) > 1
        )

    def _claim(self, file: File) -> Claim:
        if file.is_zip and self._is_a_download(file):
            return Claim(
                "", doubt="It holds several students' work. Remove it, and grade it alone."
            )
        name = name_in(file.name, self.lessons)
        if looks_like_canvas(name):
            return Claim(name, doubt="Its name is like one of Canvas's, but may not be.")
        return Claim(name, doubt="" if name else _NAMELESS)

    def _folder(self, files: Sequence[File], depth: int, is_alone: bool) -> list[Delivery] | None:
        """The deliveries inside a folder, or None if the folder is one student's."""
        entry = files[0].parts[depth]
        name = name_in(entry, self.lessons, is_folder=True)
        try:
            inner = list(self.deliveries(files, depth + 1))
        except UserError:
            # What one student called their files says nothing of the download.
            if name and not is_alone:
                return None
            raise
        if not name:
            return inner
        work = [d for d in inner if any(file.may_be_work for file in d.files)]
        named = [d.tag.claim for d in work if len(d.tag.claim.name) > 1 and _holds_code(d, depth)]
        other_names = [c.name for c in named if not set(words(name)) <= set(words(c.name))]
        owners = self.people.in_file_name(name)
        has_classmate = any(set(self.people.in_file_name(n)) - set(owners) for n in other_names)
        # As in Ada Lovelace/anything.ipynb, where Ada is on the roster.
        if any(owner.is_vouched_for for owner in owners) and not has_classmate:
            return None
        # A platform's download, in a folder of any name.
        if any(delivery.tag.claim.system for delivery in inner):
            return inner
        # As in ada/analysis.ipynb, where nobody is known yet.
        if not has_classmate and len(other_names) < 2:
            return None
        # As in Room B/Bo Chen.ipynb.
        if not owners and (has_classmate or is_alone):
            return inner
        doubt = f"The folder {entry} and what is in it carry different names."
        return [replace(delivery, tag=Tag(Claim("", doubt=doubt))) for delivery in work]


def _holds_code(delivery: Delivery, depth: int) -> bool:
    """A PDF beside a notebook is the same person's. One in a folder of its own is not."""
    return any(f.is_notebook or f.is_zip or len(f.parts) > depth + 2 for f in delivery.files)
