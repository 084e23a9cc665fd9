"""The grader's side of the server in `worker.py`: starting it, giving it jobs and stopping it."""

import json
import os
import signal
import site
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
# While the libraries load there is no garbage to find.
_START = "import gc; gc.disable(); from helpers.grading.sandbox.worker import serve; serve()"


class Server:
    """It starts at once, and forks a worker for each job. Without fork, it does one job itself."""

    def __init__(self, home: Path, setup: Mapping[str, object]) -> None:
        self._forks, self._log = setup["fork"], home / "log"
        # The process id of the worker, while there is one.
        self.worker: int | None = None
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-B", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=home,
                env=_environment(home),
                text=True,
                # Away from the terminal, where Ctrl+C or Ctrl+Z would look like a failed answer.
                start_new_session=True,
            )
        self._send(setup)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def work(self, folder: Path) -> int | None:
        """The worker's exit status, or None if the server itself has gone."""
        self._send({"folder": folder})
        self.worker = self._receive()
        try:
            status = self._receive() if self._forks else self._process.wait()
            if status is None:
                self.stop()
            return status
        finally:
            self.worker = None

    def last_log_line(self) -> str:
        return "".join(self._log.read_text(errors="replace").strip().splitlines()[-1:])

    def kill_worker(self) -> None:
        if worker := self.worker:
            with suppress(OSError):
                os.kill(worker, KILL)

    def stop(self) -> None:
        self.kill_worker()
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.stop()
        with suppress(OSError):
            self._process.__exit__(None, None, None)

    def _send(self, message: Mapping[str, object]) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            print(json.dumps(message, default=str), file=self._process.stdin, flush=True)

    def _receive(self) -> int | None:
        assert self._process.stdout
        line = self._process.stdout.readline()
        return int(line) if line else None


def _environment(home: Path) -> dict[str, str]:
    """Nothing of the instructor's, but for what Python needs in order to start."""
    needed = ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH")
    # With conda on Windows, NumPy finds MKL on the PATH, whether or not conda has put it there.
    path = [str(Path(sys.prefix, "Library", "bin"))] if sys.platform == "win32" else []
    folders = ("HOME", "USERPROFILE", "IPYTHONDIR", "MPLCONFIGDIR", "TMPDIR")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(folders, str(home)),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "PATH": os.pathsep.join([*path, os.environ.get("PATH", os.defpath)]),
        # A confined worker cannot start a process, so `n_jobs=-1` must do its work in this one.
        "JOBLIB_MULTIPROCESSING": "0",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
        # An answer that leans on the order of a set gets the same mark each time.
        "PYTHONHASHSEED": "0",
    }
