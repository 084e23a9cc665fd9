"""Which failed tests are tried again with other cells or in another order, and what then counts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from helpers.grading.sandbox.protocol import Outcome, Plan, Step
from helpers.grading.sandbox.statements import statements

_LACKS = re.compile(r"name '(\w+)' is not defined|No such file or directory: '([^']+)'")


def still_to_try(retry: Plan, so_far: Mapping[Step, Outcome]) -> Plan | None:
    """The retry, without the tests that it cannot help and the statements that never finish."""
    failed, errors = set(), ""
    for step, outcome in so_far.items():
        # The errors of each answer's cell are read together with that of its test.
        errors += outcome.error if step.grade_id else ""
        # Running the whole notebook is slow, so it needs a reason to hope.
        is_worth_it = not retry.is_whole or step.has_a_tick
        if step.is_test and outcome.error and (is_worth_it or _may_supply(retry, errors)):
            failed.add(step)
        errors = "" if step.is_test else errors
    stopped = {step.source for step, outcome in so_far.items() if outcome.stopped}
    steps = [s for s in retry.steps if (s in failed if s.is_test else s.source not in stopped)]
    return replace(retry, steps=steps) if failed.intersection(steps) else None


def improvements(
    retry: Plan, outcomes: Sequence[Outcome], so_far: Mapping[Step, Outcome]
) -> dict[Step, Outcome]:
    """A pass, a diagnosis in place of a missing name, or a fault that puts the marking off."""
    better: dict[Step, Outcome] = {}
    for step, outcome in zip(retry.steps, outcomes, strict=True):
        if step.is_test and (outcome.is_machines_fault or not outcome.stopped):
            error = better.get(step, so_far[step]).error
            if error and (not outcome.error or _LACKS.search(error)):
                better[step] = outcome
    return better


def _may_supply(retry: Plan, error: str) -> bool:
    """Whether the notebook may give the name or the file that was wanted, as it cannot a typo."""
    if not (found := _LACKS.search(error)):
        return False
    name = found[1] or found[2]
    code = (s for step in retry.steps if not step.is_test for s in statements(step.source))
    return any(name in s.binds or (not s.is_definition and name in s.source) for s in code)
