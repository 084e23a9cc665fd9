"""nbgrader's command, in a new process that does not spend seconds on its imports each time."""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["nbgrader.apps.nbgraderapp"])


def run_nbgrader(args, env, cwd):
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "out"), Path(scratch, "err")
        process = _processes.Process(target=_run, args=(args, env, cwd or Path.cwd(), outputs))
        process.start()
        process.join()
        return subprocess.CompletedProcess(args, process.exitcode, *map(Path.read_text, outputs))


def _run(args, env, cwd, outputs):
    for descriptor, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = list(map(str, args))
    runpy.run_path(sys.argv[0], run_name="__main__")
