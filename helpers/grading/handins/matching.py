"""Finding the lesson's cells in a hand-in, whatever became of their metadata."""

from collections import defaultdict
from collections.abc import Sequence

from helpers.grading.handins.cells import Cell
from helpers.grading.handins.work import Work, defined_in
from helpers.grading.handins.written import find_written
from helpers.grading.scheme import Part, Scheme

_OPENING = 40


def match(scheme: Scheme, cells: Sequence[Cell]) -> Work:
    work = Work(scheme, cells)
    _place_given_cells(work)
    for part in scheme.in_lesson("answer", "written"):
        if part.released.is_code:
            _find_code(work, part)
    _place_edited_cells(work)
    find_written(work)
    altered = [
        test.id
        for test in scheme.in_lesson("test")
        if (work.is_typed_in(work.places[test]) if test in work.places else not work.lacks(test))
    ]
    if altered:
        work.notes.append(f"Edited or missing, so the course's own ran: {', '.join(altered)}.")
    if work.absent:
        names = ", ".join(sorted(work.absent))
        work.notes.append(f"Not in this notebook, which may be of an earlier version: {names}.")
    if not work.answered:
        work.notes.append("Nothing was answered. Was the notebook saved?")
    if any("### BEGIN SOLUTION" in answer for answer in work.answers.values()):
        work.notes.append("It has the markers of the solution notebook.")
    return work


def _place_given_cells(work: Work) -> None:
    by_text: dict[str, list[int]] = defaultdict(list)
    for index, cell in enumerate(work.cells):
        by_text[cell.single_spaced].append(index)
    previous = -1
    for part in work.scheme.parts:
        if part.role in ("answer", "written") and not part.is_task:
            continue
        labelled, same = work.labelled(part), by_text[part.released.single_spaced]
        # Some editors renumber the cells, so the text is better evidence than the id.
        found = [i for i in labelled if i in same] or same or labelled
        if free := [i for i in found if i not in work.places.values()]:
            previous = work.places[part] = next((i for i in free if i > previous), free[0])
        if part.role == "test" and len(labelled) > 1:
            work.notes.append(f"{part.id} is there {len(labelled)} times, and counted once.")


def _find_code(work: Work, part: Part) -> None:
    cells, names = work.cells, defined_in(part.released.source)
    taken = {i for other, i in work.places.items() if other.role != "test"}
    defining = [i for i, cell in enumerate(cells) if names & defined_in(cell.source)]
    own = [i for i in work.labelled(part) if i not in taken]
    # A pasted cell keeps its label even when it is then used for something else.
    own = [i for i in own if i in defining] or own
    others = [i for i in defining if i not in own and cells[i].is_code]
    others = [i for i in others if i not in taken or work.is_typed_in(i)]
    tests = [t for t in work.scheme.in_lesson("test") if work.scheme.answer_before(t) is part]
    if not own and not others:
        is_tested = any(test in work.places for test in tests)
        if part.id in work.scheme.added_later or (not is_tested and work.may_never_have_had(part)):
            work.answers[part.id] = ""
            work.absent.add(part.id)
            return
        others = work.between(part, lambda cell: cell.is_code)[-1:]

    def worked(indices: list[int]) -> list[int]:
        return list(filter(work.is_typed_in, indices))

    tested_at = min((work.places[t] for t in tests if t in work.places), default=len(cells))
    # As in "Run All", a later definition above the test replaces an earlier one.
    in_time = sorted([*worked(own), *(i for i in worked(others) if i < tested_at)])
    passed = [t for t in work.ticks if t.status == "passed" and t.name in names & t.code.keys()]
    ticked = [i for i in sorted([*own, *others]) if any(t.is_of(cells[i].source) for t in passed)]
    counted = worked(ticked) or in_time or worked(others)
    work.answers[part.id] = cells[counted[-1]].source if counted else ""
    copies = sorted([*own, *others])
    if not copies:
        work.notes.append(f"The cell of {part.id} is missing.")
        return
    place = work.places[part] = (counted or copies)[-1]
    work.overruled |= {i for i in copies if i > place and i not in taken}
    if len(copies) > 1:
        work.notes.append(
            f"{part.id} is there {len(copies)} times. Copy {copies.index(place) + 1}, "
            f"in cell {place + 1}, counted."
        )


def _place_edited_cells(work: Work) -> None:
    """Lesson text that was typed in or is of another edition, and lost its id, starts as it did."""
    for part in work.scheme.in_lesson("lesson", "locked"):
        if part not in work.places:
            start = tuple(text[:_OPENING] for text in work.scheme.wordings(part))
            for index in work.between(part, lambda cell: True):
                if work.cells[index].single_spaced.startswith(start):
                    work.places.setdefault(part, index)
