"""The proof of the autograder. A new exercise is picked up from its lesson's module."""

import runpy

import pandas as pd
import pytest

from helpers.exercises.counterexample import is_algebra
from helpers.exercises.edits import EditedMistake
from helpers.exercises.evidence import steps_for
from helpers.exercises.notebook import CheckFailed
from helpers.paths import COURSE_ROOT
from tests.exercises.every import EXERCISES, example_plans

pytestmark = pytest.mark.whole_lesson
every_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.id)


@pytest.fixture(autouse=True)
def being_marked(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")


def objection(exercise, cell="", **names):
    """Run a cell and then the exercise's check. The verdict if it fails, or None for full marks."""
    names |= {"__name__": "__main__"} | example_plans(exercise.lesson)
    exec(cell, names)
    try:
        exec(f"from helpers.exercises import check; check({exercise.id!r})", names)
    except CheckFailed as failure:
        return failure.verdict
    return None


@every_exercise
def test_has_hints_and_two_distinct_mistakes(exercise):
    assert len(exercise.hints) >= 2
    assert len({m.message for m in exercise.mistakes}) == len(exercise.mistakes) >= 2
    assert len({m.name for m in exercise.mistakes}) == len(exercise.mistakes)


@every_exercise
def test_every_input_can_be_worked_through_in_steps(exercise):
    for case in exercise.practice_cases:
        assert steps_for(exercise, case) or is_algebra(exercise), case.arguments


@every_exercise
def test_no_table_holds_a_value_that_an_answer_could_change_for_the_next(exercise):
    # A copy of a table shares the objects in its cells.
    for case in [*exercise.practice_cases, *exercise.marking_cases]:
        for value in [*case.arguments.values(), case.expected]:
            if isinstance(value, pd.DataFrame | pd.Series):
                assert all(map(pd.api.types.is_hashable, value.to_numpy().flat))


@every_exercise
def test_each_mistake_loses_the_points_and_gets_its_own_message(exercise):
    for mistake in exercise.mistakes:
        verdict = objection(exercise, exercise.as_cell(mistake.answer))
        assert verdict is not None, f"{mistake.name} earns the points"
        assert (verdict.mistake, verdict.message) == (mistake.name, mistake.message)
        assert "NameError" not in verdict.evidence.get("Yours raised", "")


@pytest.mark.parametrize(
    "exercise, base",
    list(
        {
            mistake.base: pytest.param(exercise, mistake.base, id=exercise.id)
            for exercise in EXERCISES
            for mistake in exercise.mistakes
            if isinstance(mistake, EditedMistake)
        }.values()
    ),
)
def test_the_base_of_the_edits_is_a_right_answer(exercise, base):
    assert objection(exercise, exercise.as_cell(base.edited("unedited", []))) is None


@every_exercise
def test_differently_written_right_answers_earn_everything(exercise):
    names = runpy.run_path(*COURSE_ROOT.glob(f"solutions/{exercise.lesson}_*/right_answers.py"))
    answers = {name: f for name, f in names.items() if name.startswith(f"{exercise.name}__")}
    assert len(answers) >= 2
    for name, answer in answers.items():
        assert objection(exercise, **{exercise.name: answer}) is None, name


@every_exercise
def test_typing_in_every_visible_result_earns_nothing(exercise):
    def key(arguments):
        return tuple(a.to_csv() if isinstance(a, pd.DataFrame) else repr(a) for a in arguments)

    visible = {key(case.arguments.values()): case.expected for case in exercise.practice_cases}

    def typed_in(*arguments):
        return visible.get(key(arguments), exercise.practice_cases[0].expected)

    assert objection(exercise, **{exercise.name: typed_in}).mistake == "failed_on_fresh_inputs"


@every_exercise
def test_calling_the_reference_earns_nothing(exercise):
    cell = f"def {exercise.name}(*arguments): return helper(*arguments)"
    assert objection(exercise, cell, helper=exercise.reference).mistake == "called_the_helper"
    assert objection(exercise, **{exercise.name: exercise.reference}).mistake == "called_the_helper"
