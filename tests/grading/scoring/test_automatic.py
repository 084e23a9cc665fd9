"""From what a worker says happened to points. The outcomes are made up, so no code runs."""

import json
from dataclasses import asdict

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.grading.handins.cells import Cell
from helpers.grading.handins.work import Work
from helpers.grading.sandbox.protocol import Limits, Outcome, Step, read_outcome
from helpers.grading.scheme import Part, Scheme
from helpers.grading.scoring.automatic import score_handin
from helpers.grading.status import Status, Unmarkable
from helpers.paths import LESSONS

VISIBLE = "assert double(1) == 2\nassert double(2) == 4"
WRONG = {"status": "wrong", "message": "It halves.", "mistake": "halves", "evidence": {}}
WRONG["exercise_id"] = "20.double"
FAILED = Outcome(error="AssertionError", line=1)
KILLED = Outcome(stopped="was killed", is_machines_fault=True)


def part(name, source, hidden="", **nbgrader):
    master = new_code_cell(source + hidden, metadata={"nbgrader": {"grade_id": name, **nbgrader}})
    return Part(master, Cell(True, source, grade_id=name), LESSONS)


def marked(test, answer=None, others=(), typed="def double(x): ...", absent=()):
    parts = [
        Part(new_markdown_cell("Double it."), Cell(False, "Double it."), LESSONS),
        part("double", "def double(x): pass", solution=True),
        part("double_test", VISIBLE, "\nassert double(9) == 18", grade=True, points=4),
    ]
    work = Work(Scheme("lesson", new_notebook(), parts, LESSONS, LESSONS), [], absent=set(absent))
    work.answers["double"] = typed
    steps = [Step(f"line_{n}", cell=n) for n in range(len(others))]
    steps += [Step(typed, "double"), Step(VISIBLE, "double_test", is_test=True)]
    return score_handin(work, dict(zip(steps, [*others, answer or Outcome(), test], strict=True)))


def given(*arguments, **options):
    result = marked(*arguments, **options).marks["double_test"]
    return result.points, result.mistake or result.status


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("", (4, "passed")),
        ("4", (4, "passed")),
        ("'Well done'", (4, "passed")),
        ("40", (4, "passed")),
        ("3.5", (3.5, "partly_right")),
        ("0", (0, "partly_right")),
    ],
    ids=str,
)
def test_a_number_at_the_end_of_a_test_is_partial_credit(value, expected):
    assert given(Outcome(value=value)) == expected


# What the test did, what the answer's cell did, and the mistake.
FAILURES = {
    "the first visible line": (FAILED, None, "failed_a_visible_test"),
    "the last visible line": (Outcome(error="E", line=2), None, "failed_a_visible_test"),
    "a hidden line": (Outcome(error="E", line=3), None, "failed_a_hidden_test"),
    "no line": (Outcome(error="E"), None, "failed_a_hidden_test"),
    "a line past the end": (Outcome(error="E", line=4), None, "failed_a_hidden_test"),
    "the test is stopped": (Outcome(stopped="ran on"), None, "never_finished"),
    "the answer is stopped": (FAILED, Outcome(stopped="ran on"), "never_finished"),
    "the answer raises": (FAILED, Outcome(error="NameError"), "cell_did_not_run"),
    "a stub is left in": (FAILED, Outcome(error="NotImplementedError"), "failed_a_visible_test"),
    "a diagnosis beside an error": (Outcome(error="E", verdict=WRONG), FAILED, "halves"),
    "no function beside an error": (
        Outcome(error="E", verdict=WRONG | {"status": "unanswered"}),
        FAILED,
        "cell_did_not_run",
    ),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_scores_zero_and_has_its_own_cause(case):
    test, answer, mistake = FAILURES[case]
    assert given(test, answer) == (0, mistake)


@pytest.mark.parametrize("line", [1, 2])
def test_the_visible_line_that_failed_is_quoted(line):
    evidence = marked(Outcome(error="E", line=line)).marks["double_test"].evidence
    assert evidence["Test"] == VISIBLE.splitlines()[line - 1]


def test_a_blank_scores_zero():
    assert given(FAILED, typed="") == (0, "unanswered")


def test_an_exercise_that_the_notebook_never_had_has_no_mark():
    assert given(FAILED, typed="", absent=["double"]) == (None, "unanswered")


@pytest.mark.parametrize("test", [FAILED, Outcome(value="1")], ids=["failed", "partly right"])
def test_a_fault_of_the_machine_that_may_have_cost_a_point_gives_no_mark(test):
    with pytest.raises(Unmarkable) as caught:
        marked(test, others=[KILLED])
    assert caught.value.status == Status.NOT_RUN


@pytest.mark.parametrize(
    ("test", "typed", "points"), [(Outcome(), "x", 4), (FAILED, "", 0)], ids=["right", "blank"]
)
def test_a_fault_of_the_machine_that_cost_nothing_holds_no_mark_back(test, typed, points):
    assert given(test, others=[KILLED], typed=typed)[0] == points


@pytest.mark.parametrize(
    ("failures", "last"), [(1, "`line_0` in cell 1"), (4, "`line_3` in cell 4"), (5, "So did 2 ")]
)
def test_failed_statements_are_named_and_then_counted(failures, last):
    notes = marked(Outcome(), others=[Outcome(error="NameError")] * failures).notes
    assert len(notes) == min(failures, 4) and notes[-1].startswith(last)


def read(**changes):
    return read_outcome(json.dumps(asdict(Outcome()) | changes).encode())


@pytest.mark.parametrize(
    ("said", "believed"), [("passed", "wrong"), ("wrong", "wrong"), ("unanswered", "unanswered")]
)
def test_a_workers_diagnosis_is_never_a_pass(said, believed):
    verdict = WRONG | {"exercise_id": "01.double", "evidence": {"Input": "1"}}
    assert read(verdict=verdict | {"status": said}).verdict == verdict | {"status": believed}


@pytest.mark.parametrize("field", ["stopped", "is_machines_fault", "was_waiting"])
def test_only_the_grader_says_that_a_step_was_stopped(field):
    outcome = read(**{field: "yes"})
    assert outcome == Outcome() and not getattr(outcome, field)


@pytest.mark.parametrize(
    "changes",
    [{"printed": 1}, {"line": "x"}, {"line": None}, {"line": 1e999}, {"verdict": {"a": 1}}],
    ids=str,
)
def test_a_garbled_outcome_is_no_outcome(changes):
    assert read(**changes) is None


def test_the_limits_are_those_in_the_docs():
    limits = Limits()
    assert (limits.cpu_seconds, limits.memory_mb) == (10, 2_000)
    assert (limits.clock_seconds, limits.handin_seconds) == (120, 1_800)
