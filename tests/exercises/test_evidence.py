"""A student can try whatever a failed check shows."""

import pytest

from helpers.exercises.catalogue import find_exercise
from helpers.exercises.counterexample import is_algebra
from helpers.exercises.evidence import describe
from helpers.exercises.judge import judge
from tests.exercises.every import EXERCISES


@pytest.mark.whole_lesson
@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.id)
def test_an_input_that_is_not_shown_in_full_can_be_fetched(exercise):
    evidence = judge(exercise, lambda *arguments: "nothing").evidence
    if lines := evidence.get("To try it, run"):
        *fetching, call = lines.splitlines()
        exec("\n".join(fetching), names := {exercise.name: exercise.reference})
        assert describe(eval(call, names)) == evidence["Expected"]
    else:
        assert is_algebra(exercise) or "a table of" not in evidence["Input"]


def test_the_two_tables_have_their_columns_in_one_order():
    exercise = find_exercise("01.rates_table")
    results = {repr(c.arguments["people"]): c.expected for c in exercise.practice_cases}

    def turned_round(people):
        return results[repr(people)].iloc[:, ::-1].assign(n=0)

    evidence = judge(exercise, turned_round).evidence
    expected, given = (
        evidence[label].splitlines()[0].split() for label in ("Expected", "Yours gave")
    )
    assert expected == given


def test_an_answer_that_fails_only_in_marking_fails_in_the_notebook_with_an_input():
    exercise = find_exercise("01.selection_rate")
    longest = max(len(case.arguments["selected"]) for case in exercise.practice_cases)
    verdict = judge(exercise, lambda s: sum(s[:longest]) / len(s))
    assert verdict.mistake == "failed_on_fresh_inputs" and "Input" in verdict.evidence
    hidden = [str(list(case.arguments["selected"])) for case in exercise.marking_cases]
    assert not any(text in verdict.evidence["Input"] for text in hidden)
