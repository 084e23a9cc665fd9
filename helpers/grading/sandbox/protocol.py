"""What passes between the grader and a worker. It travels as JSON, never as a pickle."""

import base64
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

JOB, OUTCOMES, STALLED, WORKING_FOLDER = "job.json", "outcomes.jsonl", "stalled.txt", "working"
OUTPUT_CHARACTERS = 5_000
PICTURES_PER_STEP, PICTURES_IN_ALL = 4, 40
FILE_MB, WORKING_FOLDER_MB = 50, 200
_NOT_PASSED = ("unanswered", "unportable", "wrong")


@dataclass(frozen=True)
class Limits:
    """`cpu_seconds` is for each statement, and `memory_mb` is for the whole worker."""

    cpu_seconds: float = 10
    memory_mb: int = 2_000
    # On a platform that gives 0 to a hand-in that passes its own limits: the time for all of it,
    # after which it keeps the marks that it has earned, and the real memory for its worker.
    most_seconds: float | None = None
    resident_mb: int | None = None

    @property
    def clock_seconds(self) -> float:
        """For code that waits. It is generous, so that a busy machine changes no mark."""
        # This is 12 times `cpu_seconds`, unless a platform allows the hand-in less time.
        return max(self.handin_seconds / 15, 3 * self.cpu_seconds)

    @property
    def handin_seconds(self) -> float:
        return min(180 * self.cpu_seconds, self.most_seconds or math.inf)


@dataclass(frozen=True, eq=False)
class Step:
    """One statement, so that its failure costs only what needs it, or else one whole test."""

    source: str
    grade_id: str = ""
    is_test: bool = False
    calls_check: bool = False
    # Its errors are kept out of the student's notes, and it gets more time. This is for the
    # lesson's own code, and for the early copy of a definition that `plan.py` makes.
    is_given: bool = False
    # Its cell's position in the hand-in, unless it comes from the scheme.
    cell: int | None = None
    ends_cell: bool = True
    # A test that this very answer has passed in the notebook, perhaps on a faster computer.
    has_a_tick: bool = False

    def time_factor(self, is_a_trial: bool) -> int:
        """How many times the usual limits it gets. In a trial, a check first makes its cases."""
        return 6 if self.is_given or self.has_a_tick or (self.calls_check and is_a_trial) else 1


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    # It runs the lesson itself, and so needs the lesson's slow libraries.
    is_whole: bool = False
    # Tried in turn, for those of their tests that have failed so far.
    retries: Sequence["Plan"] = ()


@dataclass
class Outcome:
    """`line` is where in the step an error arose, and `stopped` why the step never finished.

    With `is_machines_fault`, the step might have finished on another machine or another day.
    """

    printed: str = ""
    value: str = ""
    pictures: list[str] = field(default_factory=list)
    error: str = ""
    line: int = 0
    verdict: dict[str, Any] | None = None
    # The plan or the conclusion that a check passed, by its exercise's name.
    decided: dict[str, dict[str, str]] = field(default_factory=dict)
    stopped: str = ""
    is_machines_fault: bool = False
    # Stopped by the clock, which a machine that was asleep can also bring about.
    was_waiting: bool = False


Outcomes = dict[Step, Outcome]


def read_outcome(line: bytes) -> Outcome | None:
    """The worker ran a student's code, so what it wrote is checked like any other input."""
    try:
        raw = json.loads(line)
        outcome = Outcome(_text(raw["printed"]), _text(raw["value"]), error=_text(raw["error"]))
        outcome.line = int(raw["line"])
        outcome.pictures = [base64.b64encode(base64.b64decode(p)).decode() for p in raw["pictures"]]
        for name, chosen in raw["decided"].items():
            outcome.decided[_text(name)] = {_text(k): _text(v) for k, v in chosen.items()}
        if verdict := raw["verdict"]:
            outcome.verdict = {
                "exercise_id": _text(verdict["exercise_id"]),
                "status": verdict["status"] if verdict["status"] in _NOT_PASSED else "wrong",
                "message": _text(verdict["message"]),
                "mistake": _text(verdict["mistake"] or ""),
                "evidence": {_text(k): _text(v) for k, v in (verdict["evidence"] or {}).items()},
            }
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return None
    return outcome


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()
