"""From what the tests did to points, and to what the student may be told."""

import re
from dataclasses import replace
from textwrap import shorten

from nbgrader.utils import get_partial_grade

from helpers.grading.handins.work import Work
from helpers.grading.sandbox.protocol import Outcome, Outcomes, Step
from helpers.grading.sandbox.runner import not_run
from helpers.grading.scheme import Part
from helpers.grading.scoring.record import AutoMark, Record
from helpers.grading.scoring.ticks import likely_cause

_MOST_NOTES = 3
_NEVER_HAD = "This exercise is not in your notebook, which may be of an earlier version."
_HAD_PASSED = "This passed its check in your notebook, but it fails in marking."
_TICKED = "passed_only_in_the_notebook"
_TABLE_NAME = re.compile(r"""^[^#\n]*\bmy_table\(\s*(["'])(.*?)\1""", re.MULTILINE)


def score_handin(work: Work, ran: Outcomes) -> Record:
    """Raises Unmarkable rather than let a fault of the machine cost a point."""
    marks = {test.id: _score_test(work, test, ran) for test in work.scheme.in_assignment("test")}
    tried = [test for test in work.scheme.in_assignment("test") if not _is_blank(work, test)]
    if any(marks[test.id].status != "passed" for test in tried):
        for step, outcome in ran.items():
            if outcome.is_machines_fault:
                raise not_run(f"{_where(step)} {outcome.stopped}")
    failed = [test for test in tried if marks[test.id].status in ("wrong", "unanswered")]
    ticked = {test.id: cause for test in failed if (cause := _why_it_had_passed(work, test, ran))}
    for name, cause in ticked.items():
        message = f"{_HAD_PASSED} {cause}\n\n{marks[name].message}".strip()
        marks[name] = replace(marks[name], status="wrong", message=message, mistake=_TICKED)
    typed = (found[2] for cell in work.code for found in _TABLE_NAME.finditer(cell))
    return Record(
        marks=marks,
        answers=work.answers,
        predictions=work.predictions(),
        decided={name: own for outcome in ran.values() for name, own in outcome.decided.items()},
        notes=work.notes + _notes_on_failures(ran),
        absent=sorted(work.absent),
        beside=sorted(work.beside),
        borrowed=sorted(work.borrowed),
        ticked=ticked,
        table_name=["", *typed][-1][:100],
    )


def _why_it_had_passed(work: Work, test: Part, ran: Outcomes) -> str:
    """Empty unless the saved notebook shows that this very code passed the check that failed."""
    outcome = _outcome_of(test, ran)
    if not (outcome.verdict or outcome.stopped or test.only_checks):
        # The check passed here too, and an instructor's further test failed.
        return ""
    ids = [outcome.verdict["exercise_id"]] if outcome.verdict else list(test.exercises)
    ticks = [work.tick_of_this_code(test, exercise_id) for exercise_id in ids]
    if not ticks or None in ticks:
        return ""
    own = [o for step, o in ran.items() if not (step.is_test or step.is_given) and _is_a_slip(o)]
    # Another cell's error matters only if it left the answer without something that it needs.
    lacks_a_name = "NameError" in outcome.error or (outcome.verdict or {}).get("status") != "wrong"
    errors = " ".join(o.error for o in ([outcome, *own] if lacks_a_name else [outcome]))
    return likely_cause(next(filter(None, ticks)), work, errors, outcome.stopped)


def _outcome_of(test: Part, ran: Outcomes) -> Outcome:
    return next(outcome for step, outcome in ran.items() if step.grade_id == test.id)


def _notes_on_failures(ran: Outcomes) -> list[str]:
    notes = []
    for step, outcome in ran.items():
        if outcome.stopped:
            notes.append(f"{_where(step)} {outcome.stopped}.")
        elif _is_a_slip(outcome) and not step.is_test and not step.is_given:
            error = shorten(outcome.error.splitlines()[-1], 100)
            notes.append(f"{_where(step)} failed ({error}). What did not need it still ran.")
    if len(notes) > _MOST_NOTES + 1:
        notes[_MOST_NOTES:] = [f"So did {len(notes) - _MOST_NOTES} more statements."]
    return notes


def _where(step: Step) -> str:
    if step.is_test:
        return step.grade_id
    place = step.grade_id or ("a locked cell" if step.cell is None else f"cell {step.cell + 1}")
    first_line = step.source.strip().partition("\n")[0]
    return f"`{first_line[:40]}` in {place}"


def _is_a_slip(outcome: Outcome) -> bool:
    """An error other than that of a stub which is still to be replaced."""
    return outcome.error not in ("", "NotImplementedError")


def _is_blank(work: Work, test: Part) -> bool:
    answer = work.scheme.answer_before(test)
    return answer is not None and not work.answers[answer.id]


def _score_test(work: Work, test: Part, ran: Outcomes) -> AutoMark:
    outcome = _outcome_of(test, ran)
    if not outcome.error and not outcome.stopped:
        points = _credit(test, outcome.value)
        if points < test.points:
            return AutoMark(points, "wrong", "Some of the tests passed.", "partly_right")
        return AutoMark(points, "passed")
    if work.lacks(test):
        return AutoMark(None, "unanswered", _NEVER_HAD)
    answer, verdict = work.scheme.answer_before(test), outcome.verdict
    of_answer = [o for step, o in ran.items() if answer and step.grade_id == answer.id]
    # With a diagnosis, the function was defined, whatever else in its cell failed.
    failed = [] if verdict and verdict["status"] != "unanswered" else of_answer
    if cause := next((o.stopped for o in (outcome, *failed) if o.stopped), None):
        message = f"Your code {cause}. Look for a loop that never ends, or a call of `exit`."
        return AutoMark(0, "wrong", message, "never_finished")
    if _is_blank(work, test):
        return AutoMark(0, "unanswered")
    if error := next((o.error for o in failed if _is_a_slip(o)), None):
        message = "Your cell stopped with an error, before it could be tested."
        return AutoMark(0, "wrong", message, "cell_did_not_run", {"Error": error})
    if verdict is not None:
        return AutoMark(0, *(verdict[key] for key in ("status", "message", "mistake", "evidence")))
    return _failed_assertion(test, outcome)


def _credit(test: Part, value: str) -> float:
    """nbgrader reads a number at the end of a test as partial credit."""
    if not value:
        return test.points
    try:
        return get_partial_grade({"data": {"text/plain": value}}, test.points)
    except ValueError:
        return test.points


def _failed_assertion(test: Part, outcome: Outcome) -> AutoMark:
    lines = test.master.source.lstrip("\n").splitlines()
    line = lines[outcome.line - 1] if 0 < outcome.line <= len(lines) else ""
    above = "\n".join(lines[: outcome.line])
    # A visible line below a hidden one may still be working on hidden inputs.
    if line and test.released.source.lstrip("\n").startswith(above):
        evidence = {"Test": line.strip(), "Error": outcome.error}
        return AutoMark(0, "wrong", "Your answer fails a test.", "failed_a_visible_test", evidence)
    return AutoMark(0, "wrong", "Your answer fails a hidden test.", "failed_a_hidden_test")
