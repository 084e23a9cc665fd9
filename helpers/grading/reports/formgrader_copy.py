"""The notebook that Formgrader shows to the marker.

Formgrader serves a notebook's HTML and scripts as they are, in a page that can run code as the
instructor. So this copy is built afresh, and whatever a student typed or saved goes in inert.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

from helpers.grading.handins.cells import saved_output
from helpers.grading.handins.work import Work
from helpers.grading.reports.prose import as_html, for_formgrader
from helpers.grading.sandbox.protocol import OUTPUT_CHARACTERS, PICTURES_PER_STEP, Outcome, Outcomes
from helpers.grading.scheme import Part
from helpers.grading.scoring.record import AutoMark, Record

Json = dict[str, object]
_AS_SAVED = "[As the student saved it. The grader did not make this output.]"


def formgrader_copy(work: Work, record: Record, ran: Outcomes, file_notes: Sequence[str]) -> bytes:
    outputs = _outputs(work, ran)
    notes = [f"- {note}" for note in (*file_notes, *record.notes)]
    cells = [_prose("\n".join(["**Notes on this hand-in**", "", *notes]), {})] if notes else []
    shown = set(work.places.values())

    def show_added_cells(before: int) -> None:
        for index, cell in enumerate(work.cells[:before]):
            if index not in shown and cell.source.strip():
                shown.add(index)
                if cell.is_code:
                    cells.append(_code(cell.source, outputs[index]))
                elif not any(cell.source.strip() in answer for answer in work.answers.values()):
                    cells.append(_prose(cell.source, cell.pictures))

    for part in work.scheme.parts:
        place = work.places.get(part)
        show_added_cells(place or 0)
        cells += _cells_for(work, part, outputs[place], record.marks.get(part.id))
        if typed := work.typed_into.get(part):
            cells.append(_prose(f"**The student added:** {typed}", work.pictures_in(typed)))
    show_added_cells(len(work.cells))
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    metadata = {"kernelspec": work.scheme.master.metadata.get("kernelspec", {})}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False).encode()


def _outputs(work: Work, ran: Outcomes) -> dict[int | None, list[Outcome]]:
    """By cell. The student's own code may need a file that only they have, so what they saw stands.

    An answer shows what it did when it was marked, and then what they saw if it failed.
    """
    outputs: dict[int | None, list[Outcome]] = defaultdict(list)
    for step, outcome in ran.items():
        if step.cell is not None:
            outputs[step.cell].append(outcome)
    answers = {place for part, place in work.places.items() if part.role in ("answer", "written")}
    for index, cell in enumerate(work.cells):
        has_run = any(step.cell == index and step.ends_cell for step in ran)
        if index in answers and has_run and not any(outcome.error for outcome in outputs[index]):
            continue
        text, pictures = saved_output(cell)
        if text or pictures:
            saved = Outcome(f"{_AS_SAVED}\n{text}", pictures=pictures[:PICTURES_PER_STEP])
            outputs[index] = [*outputs[index], saved] if index in answers else [saved]
    return outputs


def _cells_for(work: Work, part: Part, outputs: list[Outcome], mark: AutoMark | None) -> list[Json]:
    answer, source = work.answers.get(part.id), part.released.source
    if mark is not None:
        cell = _code(source, [Outcome(printed=mark.card(part).text())])
    elif part.released.is_code:
        own = part in work.places and part.role != "locked"
        cell = _code(work.cells[work.places[part]].source if own else source, outputs)
    elif answer and not part.is_task:
        cell = _prose(answer, work.pictures_in(answer))
    elif part.id in work.absent and not part.is_task:
        cell = _prose("*This question is not in the student's notebook.*", {})
    elif part.released.pictures or "$" in source or "\\" in source:
        # Formgrader has no MathJax of its own.
        cell = _prose(source, part.released.pictures)
    else:
        cell = {"cell_type": "markdown", "source": source}
    is_graded = part.id and part in work.scheme.in_assignment(part.role)
    metadata = {"nbgrader": part.master.metadata.nbgrader} if is_graded else {}
    cell["metadata"] = metadata | ({} if answer is None else {"fairlab": {"answer": answer}})
    return [cell, _prose(answer, work.pictures_in(answer))] if part.is_task and answer else [cell]


def _prose(text: str, pictures: Mapping[str, str]) -> Json:
    source = for_formgrader(as_html(text, pictures))
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, outcomes: Sequence[Outcome]) -> Json:
    outputs: list[Json] = []
    pieces = (p for o in outcomes for p in (o.printed.rstrip(), o.value, o.error, o.stopped))
    if text := "\n".join(filter(None, pieces)):
        if len(text) > 2 * OUTPUT_CHARACTERS:
            text = f"{text[:OUTPUT_CHARACTERS]}\n[output cut]\n{text[-OUTPUT_CHARACTERS:]}"
        outputs.append({"output_type": "stream", "name": "stdout", "text": text})
    for png in (png for outcome in outcomes for png in outcome.pictures):
        outputs.append({"output_type": "display_data", "data": {"image/png": png}, "metadata": {}})
    cell: Json = {"cell_type": "code", "metadata": {}, "execution_count": None}
    return cell | {"source": source, "outputs": outputs}
