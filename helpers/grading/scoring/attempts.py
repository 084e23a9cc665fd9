"""Credit for an attempt, on the written questions that the instructor does not mark."""

from collections.abc import Collection

from helpers.course.folder import SETTINGS
from helpers.errors import UserError, suggest
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.record import AutoMark, Record

_FEWEST_WORDS = 5


def not_marked(scheme: Scheme, marked_questions: Collection[str] | None) -> list[str]:
    """The ids of the questions that earn credit for an attempt."""
    if marked_questions is None:
        return []
    names = [part.id for part in scheme.in_lesson("written") if part not in scheme.conclusions]
    if unknown := [name for name in marked_questions if name not in names]:
        raise UserError(
            f"In {SETTINGS}, marked_questions has {unknown[0]!r}, which is no question of "
            f"{scheme.lesson}. {suggest(unknown[0], names)}"
        )
    return [name for name in names if name not in marked_questions]


def credit_attempts(scheme: Scheme, record: Record, names: Collection[str]) -> dict[str, AutoMark]:
    """A few words, or text that may belong elsewhere, are left for a marker to judge."""
    return {
        question.id: AutoMark(question.points, "passed")
        for question in scheme.in_assignment("written")
        if question.id in names
        and question.id not in (*record.beside, *record.borrowed)
        and len(record.answers.get(question.id, "").split()) >= _FEWEST_WORDS
    }
