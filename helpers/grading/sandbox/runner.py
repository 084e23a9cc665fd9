"""Running a hand-in's steps, so that one that kills its worker costs only what needs it."""

import errno
import json
import os
import re
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from helpers.grading.sandbox.protocol import (
    JOB,
    OUTCOMES,
    STALLED,
    WORKING_FOLDER,
    Limits,
    Outcome,
    Outcomes,
    Plan,
    Step,
    read_outcome,
)
from helpers.grading.sandbox.retries import improvements, still_to_try
from helpers.grading.sandbox.server import KILL, Server
from helpers.grading.sandbox.watch import work_watched
from helpers.grading.scheme import Scheme
from helpers.grading.status import Status, Unmarkable

MAX_STOPPED_STEPS = 25
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT)
_FOR_EVERY_LESSON = ("helpers.plots", "matplotlib.pyplot", "ipywidgets")
_SLOW_MODULES = """
    fairlearn.postprocessing fairlearn.reductions scipy.stats shap sklearn.linear_model
    sklearn.metrics statsmodels.api statsmodels.formula.api sympy xgboost
"""


@dataclass(frozen=True)
class Settings:
    limits: Limits = Limits()
    confined: bool = True
    private: Sequence[Path] = ()
    # A student's own trial, which also fails what might not pass on other versions. Its
    # exercises' definitions came with the notebook, and so are run only once it is confined.
    is_a_trial: bool = False
    # Elsewhere it is missing or unsafe, and each hand-in pays for its own imports.
    fork: bool = sys.platform == "linux"


class Runner:
    """It runs one hand-in at a time.

    A plan alone decides which libraries its worker starts with, so classmates cannot change that.
    """

    def __init__(self, scheme: Scheme, settings: Settings) -> None:
        self._scheme, self._settings = scheme, settings
        self._scratch = tempfile.TemporaryDirectory(prefix="fairlab-", ignore_cleanup_errors=True)
        self._home = Path(self._scratch.name).resolve()
        self._servers: dict[bool, Server] = {}
        self._is_stopped = False
        self._server(is_whole=False)

    def run(self, plan: Plan) -> Outcomes:
        deadline = time.monotonic() + self._settings.limits.handin_seconds
        if (first := self._run(plan, deadline)) is None:
            raise Unmarkable(Status.TOO_SLOW, "Too many of its statements crash or never finish.")
        outcomes = dict(zip(plan.steps, first, strict=True))
        for retry in plan.retries:
            rest = still_to_try(retry, outcomes)
            if rest and (again := self._run(rest, deadline)):
                outcomes |= improvements(rest, again, outcomes)
        return outcomes

    def _run(self, plan: Plan, deadline: float) -> list[Outcome] | None:
        """After a crash, the steps run again without the guilty one. None if it is given up."""
        steps = plan.steps
        finished: dict[int, Outcome] = {}
        stopped: dict[int, Outcome] = {}
        while len(stopped) <= MAX_STOPPED_STEPS and time.monotonic() < deadline:
            left = [index for index in range(len(steps)) if index not in stopped]
            try:
                server = self._server(plan.is_whole)
                outcomes, stop = self._attempt(server, [steps[i] for i in left], deadline)
            except OSError as error:
                cause = f"{self._home.parent} cannot be used ({error.strerror or error})"
                raise not_run(f"{cause}. Make room there, or set TMPDIR") from error
            finished |= zip(left, outcomes, strict=False)
            if len(outcomes) >= len(left):
                break
            stopped[left[len(outcomes)]] = stop
        else:
            if self._settings.limits.most_seconds is None:
                return None
        never_reached = Outcome(stopped="was not reached before the time for the hand-in ran out")
        return [stopped.get(n) or finished.get(n, never_reached) for n in range(len(steps))]

    def stop(self) -> None:
        self._is_stopped = True
        for server in list(self._servers.values()):
            server.stop()

    def close(self) -> None:
        for server in self._servers.values():
            server.close()
        self._scratch.cleanup()

    def _server(self, is_whole: bool) -> Server:
        if self._is_stopped:
            raise not_run("marking was interrupted")
        if is_whole in self._servers and not self._servers[is_whole].is_alive:
            self._servers.pop(is_whole).close()
        if self._settings.limits.resident_mb and (not is_whole) in self._servers:
            # Both would not fit.
            self._servers.pop(not is_whole).close()
        if is_whole not in self._servers:
            self._servers[is_whole] = Server(self._home, self._setup(is_whole))
        return self._servers[is_whole]

    def _setup(self, is_whole: bool) -> dict[str, Any]:
        scheme, settings = self._scheme, self._settings
        exercises = [each for test in scheme.in_assignment("test") for each in test.exercises]
        code = " ".join(part.released.source for part in scheme.parts if part.released.is_code)
        slow = [name for name in _SLOW_MODULES.split() if _has_word(code, name.partition(".")[0])]
        # Without the whole lesson, only what the model answers load is worth having ready.
        of_answers = [name for name in _SLOW_MODULES.split() if _has_word(scheme.model_code, name)]
        preload = [*_FOR_EVERY_LESSON, *slow] if is_whole else of_answers
        return asdict(settings) | {
            "exercises": [] if settings.is_a_trial else exercises,
            "checks_folder": scheme.checks_folder.resolve(),
            "preload": preload if settings.fork else [],
        }

    def _attempt(
        self, server: Server, steps: Sequence[Step], deadline: float
    ) -> tuple[list[Outcome], Outcome]:
        """The outcomes of the steps that finished, and what became of the next if there is one."""
        with tempfile.TemporaryDirectory(dir=self._home, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            self._lay_out(folder, steps)
            most_mb = self._settings.limits.resident_mb
            status, killed_for = work_watched(server, folder, deadline, most_mb)
            lines = (folder / OUTCOMES).read_bytes().splitlines()
            if status is None or lines[:1] != [b"ready"]:
                cause = (
                    self._no_room().stopped if status in _DISK_ERRORS else server.last_log_line()
                )
                raise not_run(f"its worker failed ({cause or 'it was killed'})")
            stalled = (folder / STALLED).stat().st_size > 0
        outcomes: list[Outcome] = []
        for outcome in map(read_outcome, lines[1:]):
            if outcome is None:
                break
            # A syntax error quotes its line, which may be an error message that was pasted in.
            error = "" if re.search("(Syntax|Indentation)Error", outcome.error) else outcome.error
            # What a step hoarded may still be held, and would starve the steps after it.
            if "MemoryError" in error:
                limit = self._settings.limits.memory_mb
                return outcomes, Outcome(stopped=f"used over {limit:,} MB of memory")
            if any(os.strerror(code) in error for code in _DISK_ERRORS):
                return outcomes, self._no_room()
            outcomes.append(outcome)
        if killed_for or len(outcomes) >= len(steps):
            return outcomes, Outcome(stopped=killed_for)
        return outcomes, self._why(steps[len(outcomes)], status, stalled)

    def _lay_out(self, folder: Path, steps: Sequence[Step]) -> None:
        (folder / JOB).write_text(json.dumps([vars(step) for step in steps]))
        (folder / OUTCOMES).touch()
        (folder / WORKING_FOLDER).mkdir()
        for name in self._scheme.data_files():
            (folder / WORKING_FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._scheme.materials / name, folder / WORKING_FOLDER / name)

    def _why(self, step: Step, status: int, stalled: bool) -> Outcome:
        limits, factor = self._settings.limits, step.time_factor(self._settings.is_a_trial)
        if stalled:
            seconds = factor * limits.clock_seconds
            return Outcome(stopped=f"was still waiting after {seconds:g} s", was_waiting=True)
        if -status == getattr(signal, "SIGPROF", None):
            return Outcome(stopped=f"was still running after {factor * limits.cpu_seconds:g} s")
        if status in _DISK_ERRORS:
            return self._no_room()
        if -status in (KILL, signal.SIGTERM):
            cause = "was killed by the system, which may be short of memory (try --jobs 1)"
            return Outcome(stopped=cause, is_machines_fault=True)
        return Outcome(stopped="made Python stop")

    def _no_room(self) -> Outcome:
        cause = f"found the disk of {self._home.parent} full (make room, or set TMPDIR)"
        return Outcome(stopped=cause, is_machines_fault=True)


def _has_word(code: str, word: str) -> bool:
    return bool(re.search(rf"\b{re.escape(word)}\b", code))


def not_run(cause: str) -> Unmarkable:
    return Unmarkable(Status.NOT_RUN, f"This machine could not run it: {cause}.")
