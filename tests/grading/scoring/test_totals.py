"""From hand-ins and decisions to a status and a total. No code runs, and no file is opened."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.grading.handins.platforms import EXCHANGE, Claim
from helpers.grading.handins.register import EPOCH, MICROSECOND
from helpers.grading.scoring.lateness import NbgraderRule
from helpers.grading.status import Fault, Status
from tests.grading.made_up import (
    A_DAY_LATE,
    DUE,
    ON_TIME,
    OTHER,
    QUESTION,
    TEST,
    Ada,
    deadline,
    full_marks,
)

BY_HAND = {
    "a hand mark of 0 overrules a pass": ({TEST: dict(points=0)}, Status.MARKED, 13),
    "a blank can be given points": ({OTHER: dict(points=1)}, Status.MARKED, 15),
    "a deduction down to 0": ({QUESTION: dict(points=1, extra=-1)}, Status.MARKED, 11),
    "a deduction below 0": ({QUESTION: dict(points=1, extra=-1.5)}, Status.TO_CHECK, None),
    "a negative mark with credit": ({QUESTION: dict(points=-0.5, extra=1)}, Status.TO_CHECK, None),
    "just over the points": ({QUESTION: dict(points=3.25)}, Status.TO_CHECK, None),
    "a mark that was cleared": ({QUESTION: dict(points=None)}, Status.TO_MARK, None),
    "extra credit alone": ({QUESTION: dict(points=None, extra=1)}, Status.TO_MARK, None),
    "credit to the limit": ({TEST: dict(extra=1), QUESTION: dict(extra=1)}, Status.MARKED, 16),
    "too much credit": ({TEST: dict(extra=1), QUESTION: dict(extra=1.5)}, Status.TO_CHECK, None),
}


@pytest.mark.parametrize("case", BY_HAND)
def test_the_status_and_total(case):
    (marks, status, total), ada = BY_HAND[case], full_marks()
    for item, changes in marks.items():
        ada.mark(item, **changes)
    assert ((result := ada.result()).status, result.total) == (status, total)


def test_one_handin_with_nothing_amiss_has_no_note():
    assert full_marks().result().note == ""


def test_no_points_are_a_total_like_any_other():
    nothing = dict.fromkeys(Ada().hand_in().result().record.marks, 0)
    assert Ada().hand_in("", nothing).result().total == 0


@pytest.mark.parametrize(("absent", "total"), [([], 11), ([QUESTION], None)], ids=str)
def test_a_blank_is_zero_only_if_the_question_was_there(absent, total):
    assert Ada().hand_in("", record={"absent": absent}).result().total == total


def test_an_exercise_that_it_never_had_is_asked_about():
    result = full_marks(points={TEST: None}).result()
    assert result.status == Status.TO_CHECK and f"{TEST} POINTS" in result.note


@pytest.mark.parametrize(("fault", "total"), [("too slow", 14), ("not run", None)])
def test_earlier_marks_stand_only_if_the_fault_is_the_students_own(fault, total):
    result = full_marks().hand_in(record={"fault": Fault(fault, "Why.")}).result()
    assert result.total == total and "Why." in result.note
    assert ("The earlier hand-in's marks stand" in result.note) == bool(total)


def test_work_that_never_ran_has_its_cause_and_no_points():
    result = Ada().hand_in(record={"fault": Fault("too slow", "Why.")}).result()
    assert (result.status, result.notes, result.auto_points) == (Status.TOO_SLOW, ["Why."], None)


@pytest.mark.parametrize(
    ("about", "said"),
    [
        (dict(answered=0), "stand. 2.ipynb leaves most of its answers blank"),
        (
            dict(answered=0, fault=Fault("damaged file", "It is cut short.")),
            "stand. It is cut short.",
        ),
        ({}, "Of 2 hand-ins, 2.ipynb"),
    ],
)
def test_the_note_says_what_became_of_a_second_handin(about, said):
    note = full_marks().hand_in(**about).result().note
    assert said in note and ("marks stand" in note) == bool(about)


@pytest.mark.parametrize(
    ("hours_late", "asked", "penalty"),
    [(1, 0, 0), (1, -2, 0), (1, 0.5, 0.5), (1, 50, 14), (1, None, 0), (0, 2, 0), (-1, 2, 0)],
)
def test_nbgraders_late_penalty_lies_between_nothing_and_the_score(hours_late, asked, penalty):
    ada = full_marks(sequence=(DUE + timedelta(hours=hours_late) - EPOCH) // MICROSECOND)
    ada.handins[0].claim = Claim("ada", EXCHANGE, "ada")
    result = ada.result(late_rule=NbgraderRule(DUE, plugin=lambda *_: asked))
    assert (result.total, "late" in result.note) == (14 - penalty, penalty > 0)


@pytest.mark.parametrize(("when", "said"), [(A_DAY_LATE, "was late"), ("", "may have been late")])
def test_the_same_answers_saved_again_after_the_deadline_cost_nothing(when, said):
    ada = full_marks(dated=ON_TIME).hand_in(dated=when)
    result = ada.result(late_rule=deadline(late_percent=100))
    assert result.total == 14 and f"{said}, and earns no more" in result.note


@given(st.integers(0, 3), st.integers(0, 3), st.booleans(), st.sampled_from([0, 10, 25, 100]))
def test_of_an_early_and_a_late_handin_the_better_total_counts(first, second, mended, percent):
    ada = Ada(late_rule=deadline(late_percent=percent))
    ada.hand_in(points={TEST: 0}, dated=ON_TIME).mark(points=first)
    ada.hand_in("Second.", {TEST: int(mended)}, dated=A_DAY_LATE).mark(points=second)
    late = round((10 + mended + second) * (1 - percent / 100), 2)
    assert ada.result().total == pytest.approx(max(10 + first, late) if percent else late)


def test_a_late_answer_is_marked_only_if_it_could_win():
    ada = Ada().hand_in(dated=ON_TIME).mark(points=0).hand_in("Second.", dated=A_DAY_LATE)
    assert ada.result(late_rule=deadline(late_percent=10)).status == Status.TO_MARK
    assert ada.result(late_rule=deadline(late_percent=50)).total == 11


def test_an_excuse_leaves_no_total_and_no_question():
    ada = Ada().hand_in().mark(points=9)
    ada.facts["is_excused"] = True
    result = ada.result()
    assert (result.status, result.total, result.questions) == (Status.EXCUSED, None, [])
