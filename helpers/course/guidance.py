"""What a written question is marked against: its rubric and its model answer."""

import re
from dataclasses import dataclass, field

from nbgrader.utils import is_grade, is_solution, is_task
from traitlets.config import Config

from helpers.course.folder import NOTES, Course
from helpers.course.regions import for_students
from helpers.course.stamp import read_notebook

_HEADING = re.compile(r"^#{1,6} (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Guidance:
    """`model_answer` may be shown to students. `in_full` has any mark scheme too."""

    rubric: str = ""
    model_answer: str = ""
    in_full: str = ""
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)


def guidance(course: Course, lesson: str, config: Config) -> dict[str, Guidance]:
    """By each question's id. Its rubric has `id` in its heading, in the teaching notes."""
    notes = course.solution(lesson).with_name(NOTES)
    text = notes.read_text(encoding="utf-8-sig", errors="replace") if notes.is_file() else ""
    _, *pieces = _HEADING.split(text)
    sections = list(zip(pieces[::2], pieces[1::2], strict=True))
    found = {}
    for cell in read_notebook(course.solution(lesson)).cells:
        if is_task(cell) or (is_grade(cell) and is_solution(cell)):
            name = cell.metadata.nbgrader.grade_id
            found[name] = Guidance(
                "\n\n".join(body.strip() for heading, body in sections if f"`{name}`" in heading),
                "" if is_task(cell) else for_students(cell, config),
                f"````\n{cell.source}\n````" if cell.cell_type == "code" else cell.source,
                cell.get("attachments", {}),
            )
    return found
