"""Which cells count, in what order they are planned, and where the marker sees them."""

import json
from dataclasses import replace

import pytest

from helpers.course.folder import Course
from helpers.grading.handins.cells import Cell, as_cell
from helpers.grading.handins.matching import match
from helpers.grading.reports.formgrader_copy import formgrader_copy
from helpers.grading.sandbox.plan import every_step
from helpers.grading.sandbox.statements import statements
from helpers.grading.scheme import from_release
from helpers.grading.scoring.record import Record
from helpers.grading.simulated import worked
from helpers.paths import COURSE_ROOT

LESSON, COURSE = "01_rates_not_counts", Course(COURSE_ROOT)
SCHEME = from_release(COURSE.release(LESSON))
NAME, TEST, QUESTION = "selection_rate", "selection_rate_check", "what_to_report"
CELLS = [as_cell(cell) for cell in worked(COURSE, LESSON)["cells"]]
PLACE = {cell.grade_id: index for index, cell in enumerate(CELLS)}
STUB = next(part.released.source for part in SCHEME.parts if part.id == NAME)


def version(word):
    return f"def {NAME}(selected):\n    return '{word}'"


def work_with(own=None, above=(), between=(), below=()):
    """The worked lesson, with cells added around the first answer and its test."""
    cells = list(CELLS)
    answer = replace(cells[PLACE[NAME]], source=own or version("own"))
    cells[PLACE[TEST] + 1 : PLACE[TEST] + 1] = below
    cells[PLACE[NAME] : PLACE[NAME] + 1] = [*above, answer, *between]
    return match(SCHEME, cells)


# Where another version is, the versions that run, and the one that is marked.
COPIES = {
    "above": (["other", "own"], "own"),
    "between": (["own", "other"], "other"),
    "below": (["own"], "own"),
}


@pytest.mark.parametrize("where", COPIES)
def test_the_last_copy_above_the_test_counts_and_earlier_ones_still_run(where):
    work = work_with(**{where: [Cell(True, version("other"))]})
    run, counted = COPIES[where]
    steps = [step.source for step in every_step(work) if step.source.startswith(f"def {NAME}(")]
    assert steps == [version(word) for word in run]
    assert work.answers[NAME] == version(counted)


def test_with_a_stub_above_it_the_test_moves_below_the_last_copy():
    work = work_with(STUB, below=[Cell(True, version(word)) for word in ("one", "two")])
    steps = [step for step in every_step(work) if step.grade_id in (NAME, TEST)]
    assert [step.source for step in steps] == [version("two"), f'check("01.{NAME}")']


def test_a_deleted_test_runs_before_the_next_answer():
    work = match(SCHEME, [cell for cell in CELLS if cell.grade_id != TEST])
    order = list(dict.fromkeys(step.grade_id for step in every_step(work) if step.grade_id))
    assert order[:3] == [NAME, TEST, "true_positive_rate"]


@pytest.mark.parametrize(
    "statement",
    ["x = [\n1,\n2]", "x = 1", "x = [\n" + "1,\n" * 18 + "2]"],
    ids=["three lines", "one line", "twenty lines"],
)
def test_the_last_statement_survives_a_broken_line_above_it(statement):
    found = statements(f"not Python at all\n{statement}")
    assert [(s.source.strip(), s.is_broken) for s in found] == [
        ("not Python at all", True),
        (statement, False),
    ]


def shown(work):
    cells = json.loads(formgrader_copy(work, Record(), {}, []))["cells"]
    return [cell["source"] for cell in cells]


@pytest.mark.parametrize("is_code", [True, False], ids=["code", "text"])
@pytest.mark.parametrize("place", [0, 1, PLACE[NAME], len(CELLS)])
def test_the_marker_sees_an_added_cell_once_and_where_it_was_put(place, is_code):
    sources = shown(match(SCHEME, [*CELLS[:place], Cell(is_code, "zebra()"), *CELLS[place:]]))
    assert [index for index, source in enumerate(sources) if "zebra" in source] == [place]


def test_text_that_joins_a_written_answer_is_not_shown_again():
    place = PLACE[QUESTION] + 1
    work = match(SCHEME, [*CELLS[:place], Cell(False, "zebra"), *CELLS[place:]])
    assert work.answers[QUESTION].endswith("zebra")
    assert sum("zebra" in source for source in shown(work)) == 1


@pytest.mark.parametrize(("words", "is_answer"), [(7, False), (8, True)])
def test_a_few_words_in_an_answered_question_are_only_a_correction(words, is_answer):
    cells, place = list(CELLS), PLACE[QUESTION] - 1
    cells[place] = replace(cells[place], source=cells[place].source + " zebra" * words)
    assert ("zebra" in match(SCHEME, cells).answers[QUESTION]) == is_answer
