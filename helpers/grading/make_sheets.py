"""`fairlab sheets`: handing the written answers to markers.

A row's code has three parts: which question of which hand-in it is for, the key of the answer's
text, and the number of the last decision that the row shows.
"""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from helpers.course.files import write_atomically
from helpers.course.guidance import guidance
from helpers.errors import UserError
from helpers.grading.handins.cells import single_spaced
from helpers.grading.reports.question_sheets import QuestionSheet, Row
from helpers.grading.scheme import Part
from helpers.grading.scoring.conclusions import CaseKeys
from helpers.grading.scoring.hand_marks import row_prefix
from helpers.grading.scoring.results import Result
from helpers.grading.status import Status
from helpers.grading.storage.cases import case_keys
from helpers.grading.storage.store import LessonStore


def hand_out(
    store: LessonStore, results: Sequence[Result], markers: Sequence[str], *, marked_too: bool
) -> dict[Path, int]:
    """Each new workbook, with its number of answers. Earlier ones may hold marks, and stay."""
    names = [re.sub(r"\W+", "-", name).strip("-") for name in markers]
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        raise UserError("Give each marker a name of their own, as in: --marker Ana --marker Ben")
    scheme, guides = store.scheme, guidance(store.course, store.scheme.lesson, store.config)
    # A group's notebook is on a sheet once.
    by_handin = {r.handin: r for r in results if r.handin and r.status != Status.EXCUSED}
    keys, short_name, made = case_keys(store), store.course.short_name(store.name), {}
    folder = next(
        path for n in count(1) if not (path := store.paths.results / f"marking-{n}").exists()
    )
    for question in scheme.in_assignment("written"):
        model = single_spaced(guides[question.id].model_answer)
        due = (r for r in by_handin.values() if marked_too or r.items[question.id].points is None)
        rows = sorted((_row(store, r, question, model, keys) for r in due), key=lambda r: r.code)
        for place, marker in enumerate(names or [""]):
            name = "-".join(filter(None, [short_name, question.id, marker]))
            if share := rows[place :: len(names) or 1]:
                sheet = QuestionSheet(name, scheme, question, guides[question.id], share)
                write_atomically(folder / f"{name}.html", sheet.page())
                write_atomically(folder / f"{name}.xlsx", sheet.workbook())
                made[folder / f"{name}.xlsx"] = len(share)
    return made


def _row(
    store: LessonStore, result: Result, question: Part, model: str, keys: CaseKeys | None
) -> Row:
    handin, record, item = result.handin, result.record, result.items[question.id]
    assert handin and result.person
    text = record.answers.get(question.id, "")
    notes = [note for note in record.notes if re.search(rf"\b{re.escape(question.id)}\b", note)]
    if question.id in record.absent:
        notes.append("This question is not in the student's notebook.")
    if model and model in single_spaced(text):
        notes.append("This has the model answer in it, word for word.")
    notes += [record.marks[question.id].message] if question.id in record.marks else []
    notes += [f"It has {item.points:g}."] if item.points is not None else []
    for rival in item.disputed:
        said = [m.changes.get("comment") or "" for m in item.history if m.opinion == rival.opinion]
        notes.append(f"{rival.source} gives it {rival.points(question.points):g}. {said[-1]}")
    notes += [keys.figures(result.person, record)] if keys else []
    last_seen = max((mark.number for mark in item.history), default=0)
    if result.has_had_a_group:
        # The row is for the group as it is now, and not for a member who has left.
        last_seen = max(last_seen, store.decisions.last("assign").get("number", 0))
    code = f"{row_prefix(store.name, question.id, handin.id)}-{item.key}-n{last_seen}"
    note = " ".join(filter(None, map(str.strip, notes)))
    comment = "" if item.disputed else item.comment
    return Row(code, text, store.pictures(handin, text), comment, note)
