"""Noting what each download changes, so that `fairlab undo` can take it back."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers.errors import UserError
from helpers.grading.handins import platform_numbers
from helpers.grading.handins.groups import counts_for
from helpers.grading.handins.identity import identify
from helpers.grading.handins.people import worksheet_key
from helpers.grading.handins.platforms import CANVAS, MOODLE
from helpers.grading.handins.register import HandIn, Register
from helpers.grading.storage.store import LessonStore
from helpers.sittings import split_sitting


@contextmanager
def noting_changes(store: LessonStore, source: Path) -> Iterator[None]:
    """The decision holds what was there before: None for a hand-in or a number that is new."""
    key, maximum = worksheet_key(store.name), store.register.moodle_maximum
    before = {handin.id: handin.as_json() for handin in store.register}
    numbers = {person: person.numbers.get(key) for person in store.people}
    yield
    after = {handin.id: handin.as_json() for handin in store.register}
    if changed := {h: before.get(h) for h in before | after if before.get(h) != after.get(h)}:
        labels = store.people.labels()
        old = {labels[p]: numbers.get(p) for p in labels if numbers.get(p) != p.numbers.get(key)}
        store.decisions.add(
            "download", source=source.resolve().name, handins=changed, numbers=old, maximum=maximum
        )


def undo_download(store: LessonStore) -> str:
    """Only the last can be taken back, since each was laid over those before it."""
    register, people, key = store.register, store.people, worksheet_key(store.name)
    undone = {decision["download"] for decision in store.decisions.of("undo")}
    if not (left := [d for d in store.decisions.of("download") if d["number"] not in undone]):
        raise UserError(f"{store.name} has no download to take back. Remove single hand-ins.")
    *earlier, last = left
    dropped = {h: ids for h, ids in counts_for(register).items() if h.id in last["handins"]}
    for handin in dropped:
        register.drop(handin)
    for saved in filter(None, last["handins"].values()):
        register.put(HandIn.from_json(saved))
    for handin in dropped:
        platform_numbers.forget(handin, register, people, store.name)
    for person, label in people.labels().items():
        if number := last["numbers"].get(label, person.numbers.pop(key, None)):
            person.numbers[key] = number
    people.reindex()
    register.moodle_maximum = last["maximum"]
    saved_with_owners = [handin.as_json() | {"owners": ids} for handin, ids in dropped.items()]
    store.decisions.add("undo", download=last["number"], handins=saved_with_owners)
    store.apply_decisions()
    identify(register, people, store.name)
    said = f"{last['source']}, graded on {last['when'][:10]}, is taken back."
    return f"{said} Another undo would take back {earlier[-1]['source']}." if earlier else said


def taken_back(store: LessonStore) -> Collection[HandIn]:
    """They count as removed, so that their hand marks hold for the same text in another."""
    saved = (own for decision in store.decisions.of("undo") for own in decision["handins"])
    state = {"removed": True, "is_taken_back": True}
    return {h.id: h for h in (HandIn.from_json(own | state) for own in saved)}.values()


def recognise_returns(store: LessonStore, known: Collection[HandIn]) -> None:
    """An upload that was taken back is no newer for coming again. `known` were there already."""
    for old in taken_back(store):
        if (new := store.register.with_id(old.id)) and new.arrival == store.register.runs:
            if new.sequence == old.sequence:
                new.arrival, new.decided_after = old.arrival, old.decided_after
            elif new not in known:
                new.decided_after = len(store.decisions)


def graded_elsewhere(store: LessonStore) -> Iterator[str]:
    """Notes on the run's new uploads. Sittings share a notebook, so its text cannot tell."""
    new = (h for h in store.register if h.arrival == store.register.runs)
    uploads = {(h.id, h.sequence) for h in new if h.claim.system in (CANVAS, MOODLE)}
    for folder in sorted(store.paths.results.parent.glob("*/")) if uploads else ():
        if folder.name != store.name and split_sitting(folder.name)[0] == store.scheme.lesson:
            same = uploads & {(handin.id, handin.sequence) for handin in Register(folder)}
            if 2 * len(same) > len(uploads):
                yield (
                    f"These hand-ins were graded as {folder.name} too. If one of the two is a "
                    f"mistake: fairlab undo {store.name}, or fairlab undo {folder.name}"
                )
