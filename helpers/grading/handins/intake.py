"""Taking a download into the register."""

import glob
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from nbgrader.utils import parse_utc

from helpers.errors import UserError
from helpers.grading.handins.choosing import TIMESTAMP, choose
from helpers.grading.handins.files import File, open_handins
from helpers.grading.handins.layouts import Delivery, from_download, from_exchange
from helpers.grading.handins.people import People
from helpers.grading.handins.platforms import EXCHANGE, MOODLE
from helpers.grading.handins.register import EPOCH, MICROSECOND, HandIn, Register
from helpers.grading.json_files import digest
from helpers.grading.scheme import Scheme
from helpers.grading.status import Status, Unmarkable


def take_in(
    source: Path,
    register: Register,
    people: People,
    scheme: Scheme,
    lessons: list[str],
    collected: Path,
    times: Mapping[str, datetime],
    inbound: Path | None = None,
) -> None:
    """`nbgrader collect` fills `collected` from `inbound`. `times` are by Moodle's numbers."""
    with open_handins(source) as files:
        if source.resolve().is_relative_to(collected):
            folder = source.resolve() if source.is_dir() else source.resolve().parent
            above = folder.relative_to(collected).parts
            files = [replace(file, parts=(*above, *file.parts)) for file in files]
            deliveries = from_exchange(files, scheme.lesson)
            deliveries[:0] = _passed_over(deliveries, inbound, scheme.lesson) if inbound else []
        else:
            deliveries = from_download(files, lessons, people, source.resolve().name)
        if not deliveries:
            raise UserError(f"There are no hand-ins in {source}.")
        register.runs += 1
        statuses = []
        for delivery in deliveries:
            handin, notebook = _read(delivery, scheme, register.runs)
            _date(handin, register, times)
            register.add(handin, notebook)
            statuses.append(handin.fault.status if handin.fault else None)
    if statuses.count(Status.WRONG_LESSON) > 1 and None not in statuses:
        raise UserError(f"No notebook in {source} is {scheme.lesson}. Is it the right download?")


def _passed_over(collected: list[Delivery], inbound: Path, lesson: str) -> list[Delivery]:
    """Earlier submissions, which may have been on time where the collected one is late."""
    latest, found = {d.tag.claim.number: _collected_at(d.files) or 0 for d in collected}, []
    for folder in sorted(inbound.glob(f"*+{glob.escape(lesson)}+*")):
        account = folder.name.rpartition(f"+{lesson}+")[0]
        # A student owns the folder, and may have made it unreadable or given it a classmate's name.
        with suppress(OSError, KeyError, NotImplementedError, UserError):
            if account in latest and not folder.is_symlink() and folder.owner() == account:
                with open_handins(folder) as inside:
                    files = [replace(own, parts=(account, lesson, *own.parts)) for own in inside]
                is_earlier = 0 < (_collected_at(files) or 0) < latest[account]
                found += from_exchange(files, lesson) if is_earlier else []
    return found


def _read(delivery: Delivery, scheme: Scheme, arrival: int) -> tuple[HandIn, bytes | None]:
    tag, files = delivery.tag, delivery.files
    shown = next((file for file in files if file.may_be_work), files[-1])
    times = [file.modified for file in files if file.modified and not file.is_folder]
    sequence = _collected_at(files) if tag.claim.system == EXCHANGE else tag.sequence
    handin = HandIn(tag.claim, shown.path, "", late=tag.late, sequence=sequence, arrival=arrival)
    handin.modified = max(times, default=None)
    try:
        chosen = choose(files, scheme)
    except Unmarkable as error:
        handin.fault = error.fault
        handin.digest = digest(
            repr([(file.name, file.size) for file in files if not file.is_folder])
        )
        return handin, None
    handin.file = chosen.file.path if chosen.file in files else shown.path
    handin.digest, handin.notes = digest(chosen.content), chosen.notes
    handin.answered = chosen.work.answered
    return handin, chosen.content


def _date(handin: HandIn, register: Register, times: Mapping[str, datetime]) -> None:
    handin.first_seen = datetime.now(UTC).isoformat(timespec="seconds")
    when = handin.handed_in
    if handin.claim.system == MOODLE and not handin.claim.doubt:
        when = times.get(handin.claim.number)
    # A resubmission must not get its time from the worksheet of the first attempt.
    if when and not register.has_another_dated(handin, when.isoformat()):
        handin.dated = when.isoformat()


def _collected_at(files: list[File]) -> int | None:
    """When the exchange took it, in microseconds since 1970."""
    for file in files:
        if file.parts[2:] == (TIMESTAMP,):
            try:
                when = parse_utc(file.read().decode().strip())
            except (Unmarkable, ValueError, OverflowError):
                return None
            return (when - EPOCH) // MICROSECOND
    return None
