"""Noting what each download changes, so that `fairlab undo` can take it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers.errors import UserError
from helpers.grading.handins import platform_numbers
from helpers.grading.handins.groups import counts_for
from helpers.grading.handins.identity import identify
from helpers.grading.handins.people import worksheet_key
from helpers.grading.handins.platforms import CANVAS, MOODLE
from helpers.grading.handins.register import HandIn, Register
from helpers.grading.storage.decisions import Decision
from helpers.grading.storage.store import ABOUT_HANDINS, LessonStore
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
    if not (downloads := store.decisions.of("download")):
        raise UserError(f"{store.name} has no download to take back. Remove single hand-ins.")
    *earlier, last = downloads
    choices = _choices_about_uploads_in(last, store)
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
    owned = [handin.as_json() | {"owners": ids} for handin, ids in dropped.items() if ids]
    store.decisions.add("undo", undoes=[last["number"], *choices], handins=owned)
    store.apply_decisions()
    identify(register, people, store.name)
    lines = [f"{last['source']}, graded on {last['when'][:10]}, is taken back."]
    if choices:
        lines += ["So are these decisions about its hand-ins:", *choices.values()]
    lines += [f"Another undo would take back {before['source']}." for before in earlier[-1:]]
    return "\n".join(lines)


def _choices_about_uploads_in(download: Decision, store: LessonStore) -> dict[int, str]:
    """A line for each, by its number. A new upload may have the notebook of an earlier one."""
    lines, before = {}, download["handins"]
    for choice in store.decisions.of(*ABOUT_HANDINS):
        handin = store.register.with_id(choice["handin"])
        if not handin or handin.id not in before or choice["number"] < download["number"]:
            continue
        if (was := before[handin.id]) is None or was["sequence"] != handin.sequence:
            names = (store.person(own).name for own in choice.get("students", ()))
            what = choice.get("time") or " and ".join(names)
            lines[choice["number"]] = f"  {choice['kind']} {handin.file} {what}".rstrip()
    return lines


def taken_back(store: LessonStore) -> dict[str, HandIn]:
    """By id. They count as removed, so that their hand marks hold for the same text in another."""
    saved = (own for decision in store.decisions.of("undo") for own in decision["handins"])
    return {h.id: h for h in (HandIn.from_json(own | {"removed": True}) for own in saved)}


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
