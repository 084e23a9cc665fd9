"""The server, which loads the libraries once, and the confined worker that it forks for each job.

The server never reads a job or an outcome, so no worker inherits a trace of another's.
"""

import faulthandler
import gc
import importlib
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

import numpy as np

from helpers.exercises.attempt import Attempt, agrees
from helpers.exercises.catalogue import find_checks, find_exercise, pin, split_id
from helpers.exercises.checks_file import read_checks
from helpers.exercises.matching import result_of
from helpers.grading.sandbox.confinement import Confinement, why_unavailable
from helpers.grading.sandbox.notebook_shell import Shell
from helpers.grading.sandbox.protocol import (
    FILE_MB,
    JOB,
    OUTCOMES,
    STALLED,
    WORKING_FOLDER,
    Limits,
    Step,
)
from helpers.grading.sandbox.watch import Usage

_MB = 1_000_000
_SEED = 2016


def serve() -> None:
    """Read the settings, then a line per job. Answer with the worker's pid, then its status."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    _silence(0, 1)
    settings = json.loads(requests.readline())
    limits, shell = Limits(**settings["limits"]), Shell.start()
    if checks := read_checks(Path(settings["checks_folder"])):
        pin(checks)
    for exercise_id in settings["exercises"]:
        _prepare(exercise_id)
    for module in settings["preload"]:
        importlib.import_module(module)
    shell.run(Step("pass"))
    confinement = None
    if settings["confined"]:
        # This also loads the two libraries, which a confined process could no longer find.
        if reason := why_unavailable():
            sys.exit(reason)
        confinement = Confinement([Path(path) for path in settings["private"]])
    for request in map(json.loads, requests):
        # Otherwise a worker's first collection would copy every page that it shares.
        gc.freeze()
        gc.enable()
        pid = os.fork() if settings["fork"] else 0
        if pid == 0:
            print(os.getpid(), file=replies)
            requests.close()
            replies.close()
            _work(Path(request["folder"]), shell, limits, confinement, settings["is_a_trial"])
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), file=replies)


def _prepare(exercise_id: str) -> None:
    """Fill the checker's caches: its cases, and what each known mistake gives on them."""
    pin(find_checks(split_id(exercise_id)[0]))
    exercise = find_exercise(exercise_id)
    # For a conclusion, making the cases loads the investigation's own data.
    for case in (*exercise.marking_cases, *exercise.practice_cases):
        # Comparing formulas keeps the simplest form of each, which is slow to find.
        agrees(exercise, case.expected, Attempt(value=case.expected))
    # Most of a finding's mistakes are ruled out by its first table, and each may fit a model.
    for number in range(1 if exercise.is_finding else len(exercise.practice_cases)):
        for mistake in exercise.mistakes:
            result_of(exercise, mistake, number)


def _work(
    folder: Path, shell: Shell, limits: Limits, confinement: Confinement | None, is_a_trial: bool
) -> NoReturn:
    try:
        steps = [Step(**step) for step in json.loads((folder / JOB).read_bytes())]
        # Each line is written at once, since the next step may kill the worker.
        outcomes = (folder / OUTCOMES).open("a", buffering=1)
        stalled = (folder / STALLED).open("w")
        usage = Usage(folder, limits.resident_mb)
        os.chdir(folder / WORKING_FOLDER)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder / WORKING_FOLDER)
        sys.path.append(str(folder / WORKING_FOLDER))
        _limit_memory_and_files(limits)
        if confinement:
            confinement.apply(folder / WORKING_FOLDER)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    try:
        _silence(2)
        checker = [(vars(m), dict(vars(m))) for n, m in sys.modules.items() if _is_checker(n)]
        # An answer that draws without a seed gets the same mark each time.
        random.seed(_SEED)
        np.random.seed(_SEED)
        outcomes.write("ready\n")
        for step in steps:
            for names, original in checker:
                names.update(original)
            os.environ["NBGRADER_EXECUTION"] = "validate" if is_a_trial else "autograde"
            factor = step.time_factor(is_a_trial)
            # Neither timer needs Python to be running, so both stop `sum(range(10**13))`.
            faulthandler.dump_traceback_later(
                factor * limits.clock_seconds, exit=True, file=stalled
            )
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, factor * limits.cpu_seconds)
            outcome = shell.run(step)
            # The grader kills it here, so that the next step is not blamed for this one.
            while usage.excess(os.getpid()):
                time.sleep(0.05)
            outcomes.write(json.dumps(asdict(outcome)) + "\n")
    except OSError as error:
        # On a full disk, the exit status is the only way left to say what happened.
        os._exit(error.errno or 0)
    finally:
        os._exit(0)


def _is_checker(module: str) -> bool:
    return module.startswith("helpers.exercises")


def _limit_memory_and_files(limits: Limits) -> None:
    if sys.platform != "linux":
        return
    import resource

    loaded = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, most in [
        (resource.RLIMIT_AS, loaded + limits.memory_mb * _MB),
        (resource.RLIMIT_FSIZE, FILE_MB * _MB),
        (resource.RLIMIT_CORE, 0),
    ]:
        ceiling = resource.getrlimit(kind)[1]
        if ceiling != resource.RLIM_INFINITY and ceiling < most:
            raise OSError(f"ulimit allows {ceiling // _MB:,} MB, and marking needs {most // _MB:,}")
        resource.setrlimit(kind, (most, most))


def _silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
