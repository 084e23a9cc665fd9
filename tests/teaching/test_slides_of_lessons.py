"""The lectures that come with the course."""

import re

import pytest

from helpers.course.folder import Course
from helpers.course.stamp import read_notebook
from helpers.exercises.catalogue import find_checks
from helpers.paths import COURSE_ROOT
from helpers.teaching.slides.answers import called_for
from helpers.teaching.slides.export import make_deck

COURSE = Course(COURSE_ROOT)


@pytest.mark.whole_lesson
# As in a notebook, which does not show what one library tells another.
@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("lesson", COURSE.lessons())
def test_a_lecture_is_complete_and_fills_its_time(lesson):
    # This also refuses an overfull slide, a line of a solution, and a part of a model answer.
    _, slides = make_deck(COURSE, lesson)
    assert [slide.line for slide in slides if not (slide.minutes and all(slide.notes))] == []
    assert {slide.kind for slide in slides} == {"Title", "Content", "Vote", "Discuss", "Recap"}
    is_introduction = lesson.startswith("00")
    assert is_introduction or len(slides) >= 18
    assert is_introduction or 42 <= sum(slide.minutes for slide in slides) <= 48
    assert len(slides) <= 26
    notes = " ".join(note for slide in slides for note in slide.notes)
    for number, name in re.findall(r"\b(\d\d)\.([a-z]\w+)", notes):
        checks = find_checks(number)
        assert name in checks.predictions or name in checks.titles


@pytest.mark.parametrize(
    ("lesson", "call", "is_refused"),
    [
        ("04", "my.women_analysis(screened)", True),
        ("04", "study.show_every_plan(anyway=True)", True),
        ("11", "my.name_flaws(evidence)", True),
        ("04", "my.table_one(general)", False),
    ],
)
def test_an_outline_cannot_call_for_a_result_that_students_must_earn(lesson, call, is_refused):
    release = read_notebook(COURSE.release(COURSE.lesson(lesson)))
    lines = [line for line, _ in called_for(f"## Title\n{{{{ {call} }}}}", release)]
    assert lines == [2] * is_refused
