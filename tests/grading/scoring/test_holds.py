"""A returned total falls only by someone's choice. No code runs, and no file is opened."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.grading.scoring.record import AutoMark
from helpers.grading.status import Status
from tests.grading.made_up import (
    A_DAY_LATE,
    ON_TIME,
    OTHER,
    QUESTION,
    TEST,
    Ada,
    deadline,
    full_marks,
    with_points,
)


def mend(ada, points):
    ada.records[ada.handins[-1]].marks[TEST] = AutoMark(points, "wrong")


def decided(ada, **changes):
    vars(ada.handins[-1]).update(changes)
    ada.facts["decided"] = {("date", ada.handins[-1].id)}


LATE = dict(late_rule=deadline(late_percent=20))
MOVED = dict(scheme=with_points(OTHER, 4, with_points(QUESTION, 2)))
# What happens after 14 of 17 has gone out, the new rules, whether it is held, and the reason given.
EVENTS = {
    "a mended test": (lambda a: mend(a, 0), {}, True, f"{TEST} was marked again"),
    "a new late rule": (lambda a: None, LATE, True, "lateness costs 2.8"),
    "fewer points": (lambda a: None, dict(scheme=with_points(QUESTION, 1)), True, "now has 15"),
    "more points for a blank": (lambda a: None, dict(scheme=with_points(OTHER, 9)), True, "has 23"),
    "more points": (lambda a: None, dict(scheme=with_points(QUESTION, 10)), False, "to 21 of 24"),
    "points moved to a blank": (lambda a: None, MOVED, True, "divided differently"),
    "a regrade": (lambda a: a.mark(points=1), {}, False, "was given 1 by hand"),
    "a comment, and a mended test": (
        lambda a: mend(a.mark(TEST, comment="x"), 0),
        {},
        True,
        "again",
    ),
    "a regrade, and a mended test": (lambda a: mend(a.mark(points=2), 0), {}, True, "again"),
    "their own new work": (lambda a: a.hand_in(""), {}, False, "another hand-in counts"),
    "a partner's new work": (lambda a: a.hand_in("", owners=["bo"]), {}, True, "another hand-in"),
    "less extra credit": (lambda a: a.mark(TEST, extra=-0.5), {}, False, "given 0.5 by hand"),
    "extra credit, and a mended test": (
        lambda a: mend(a.mark(TEST, extra=0.5), 0),
        {},
        True,
        "again",
    ),
    "a late rule, and another file removed": (
        lambda a: a.facts.update(decided={("remove", "another")}),
        LATE,
        True,
        "lateness costs",
    ),
    "a date for them": (lambda a: decided(a), LATE, False, "lateness costs"),
}


@pytest.mark.parametrize("case", EVENTS)
def test_a_returned_mark_never_falls_unseen(case):
    (event, rules, is_held, reason), ada = EVENTS[case], full_marks(dated=A_DAY_LATE)
    assert ada.result().export.change == "" and ada.result().export is None
    event(ada)
    result = ada.result(**rules)
    assert (result.status == Status.TO_CHECK) == is_held == (result.export is None)
    if is_held:
        assert reason in result.note and ada.result().holds == result.holds
        result = ada.result(accepted=result.holds)
    assert result.export.change.startswith("from 14 of 17 to") and reason in result.export.change
    assert ada.result().export is None


def test_what_was_accepted_is_one_fall_and_not_the_next():
    ada = full_marks()
    ada.result()
    mend(ada, 0.5)
    assert ada.result(accepted=ada.result().holds).total == 13.5
    mend(ada, 0)
    assert ada.result().status == Status.TO_CHECK


def test_a_rise_is_listed_and_goes_out():
    ada = full_marks(points={TEST: 0})
    ada.result()
    mend(ada, 1)
    assert "from 13 of 17 to 14 of 17" in ada.result().export.change


def excuse(ada):
    ada.facts["is_excused"] = not ada.facts.get("is_excused")


def test_a_total_that_returns_after_an_excuse_is_listed():
    ada, changes = full_marks(), []
    ada.result()
    for _ in range(2):
        excuse(ada)
        changes.append(ada.result().export.change)
        assert ada.result().export is None
    assert changes == ["from 14 of 17 to excused.", "from excused to 14 of 17."]


# None of these is a choice to lower Ada's total. Some give new rules.
NOT_A_CHOICE = {
    "a date that changes nothing": decided,
    "a cleared mark that changes nothing": lambda a: a.mark(TEST, points=None) and None,
    "a comment": lambda a: a.mark(comment="Good.") and None,
    "an excuse, or its end": excuse,
    "a stricter test": lambda a: mend(a, 0),
    "a slightly stricter test": lambda a: mend(a, 0.999),
    "a kinder test": lambda a: mend(a, 1),
    "a late rule": lambda a: LATE,
    "a stricter late rule": lambda a: dict(late_rule=deadline(late_percent=50)),
    "moved points": lambda a: MOVED,
    "more points": lambda a: dict(scheme=with_points(QUESTION, 10)),
}


@settings(max_examples=300)
@given(st.lists(st.sampled_from(sorted(NOT_A_CHOICE)), max_size=5))
def test_without_a_choice_no_lower_total_is_ever_exported(story):
    ada = full_marks(dated=A_DAY_LATE)
    returned = ada.result().total
    for event in story:
        # A decision is made on a total that stands, and not on one that is held or withdrawn.
        if "changes nothing" in event and ada.result().total is None:
            continue
        total = ada.result(**NOT_A_CHOICE[event](ada) or {}).total
        assert total is None or total >= returned
        returned = total or returned


def test_a_late_handin_with_a_held_tick_is_shown_until_someone_has_decided():
    ada = full_marks(points={TEST: 0}, dated=ON_TIME)
    ada.hand_in(points={TEST: 0}, record={"ticked": {TEST: "Why."}}, dated=A_DAY_LATE)
    held = ada.result(late_rule=deadline(late_percent=5))
    assert [hold.test for hold in held.holds.values()] == [TEST]
    assert ada.result(accepted=held.holds).total == 13


def test_a_tick_that_was_refused_is_no_part_of_a_later_hold():
    ada = full_marks(points={TEST: 0}, record={"ticked": {TEST: "Why."}})
    ada.result(accepted=ada.result().holds)
    later = ada.result(scheme=with_points(QUESTION, 1))
    assert [hold.test for hold in later.holds.values()] == [""] and "--as-ticked" not in later.note


def test_a_regrade_that_makes_the_earlier_handin_count_is_not_held():
    ada = Ada(late_rule=deadline(late_percent=10)).hand_in(dated=ON_TIME).mark(points=1)
    assert ada.hand_in("Second.", dated=A_DAY_LATE).mark(points=3).result().total == 12.6
    assert ada.mark(points=0).result().total == 12
