"""Choosing, among one student's files, the notebook to mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from helpers.grading.handins.cells import read_cells, single_spaced
from helpers.grading.handins.files import MAX_FILES_EACH, File, inside_zip, likely_work
from helpers.grading.handins.matching import Work, match
from helpers.grading.scheme import Scheme
from helpers.grading.status import Status, Unmarkable

LIKE_ENOUGH = 0.5
TIMESTAMP = "timestamp.txt"
# What nbgrader's exchange adds to a hand-in, and needs in order to return the feedback.
RECEIPT = (TIMESTAMP, "submission_secret.txt")


@dataclass(frozen=True)
class Chosen:
    file: File
    content: bytes
    work: Work
    # Notes about the student's other files, which can change while this one does not.
    notes: list[str] = field(default_factory=list)


def choose(files: Sequence[File], scheme: Scheme) -> Chosen:
    """The copy of the lesson with the most answers, or the newest of those."""
    files = likely_work(files)
    if len(files) > MAX_FILES_EACH:
        raise Unmarkable(Status.TOO_LARGE, f"There are over {MAX_FILES_EACH} files.")
    best: Chosen | None = None
    answers: list[tuple[File, dict[str, str]]] = []
    faults: list[tuple[File, Unmarkable]] = []
    for file in _unzipped(files, faults):
        try:
            candidate = _read(file, scheme)
        except Unmarkable as fault:
            faults.append((file, fault.with_traceback(None)))
            continue
        answers.append((file, candidate.work.answers))
        best = max(filter(None, [candidate, best]), key=_merit)

    broken = [f for file, f in faults if f.status != Status.WRONG_LESSON and file.may_be_work]
    # A blank beside a broken copy is not a mark of 0: the work was in the broken one.
    if best is None or (broken and not best.work.answered):
        causes = broken or [f for file, f in faults if file.is_notebook]
        causes = causes or [fault for _, fault in faults]
        raise causes[0] if causes else Unmarkable(Status.EMPTY, "The folder has no files.")
    notes, chosen = best.notes, "/".join(best.file.parts[1:]) or best.file.name
    if rivals := [file.name for file, other in answers if _adds_to(best.work.answers, other)]:
        notes.append(f"Marked {chosen}, but there are other answers in {', '.join(rivals)}.")
    notes += map(str, broken)
    return best


def _unzipped(files: Sequence[File], faults: list[tuple[File, Unmarkable]]) -> Iterator[File]:
    for file in files:
        if file.is_zip:
            try:
                yield from inside_zip(file)
            except Unmarkable as fault:
                faults.append((file, fault))
        elif file.name not in RECEIPT:
            yield file


def _read(file: File, scheme: Scheme) -> Chosen:
    content = file.read()
    work = match(scheme, read_cells(content, file.name))
    if work.likeness < LIKE_ENOUGH:
        raise Unmarkable(
            Status.WRONG_LESSON, f"{file.name} is a notebook, but not {scheme.lesson}."
        )
    return Chosen(file, content, work)


def _merit(candidate: Chosen) -> tuple[int, ...]:
    # Of two copies from the same moment, "lesson (1)" was made after "lesson".
    file = candidate.file
    return candidate.work.answered, file.sequence, int(file.modified or 0), len(file.name)


def _adds_to(chosen: dict[str, str], other: dict[str, str]) -> bool:
    typed = {name: single_spaced(text) for name, text in other.items() if text}
    return any(text != single_spaced(chosen[name]) for name, text in typed.items())
