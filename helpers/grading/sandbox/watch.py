"""The limits on memory and files that the grader keeps by watching a worker from outside."""

import mmap
import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from helpers.grading.sandbox.protocol import WORKING_FOLDER, WORKING_FOLDER_MB
from helpers.grading.sandbox.server import Server

_BLOCK, _MB = 4096, 1_000_000


class Usage:
    """It must be made before the job starts, as the lesson's own files do not count."""

    def __init__(self, folder: Path, most_mb: int | None) -> None:
        self._working, self._most_mb = folder / WORKING_FOLDER, most_mb
        self._most_on_disk = _size(self._working) + WORKING_FOLDER_MB * _MB

    def excess(self, worker: int | None) -> str:
        """The limit that the worker with this process id is over, if there is one."""
        if self._most_mb and _memory(worker) > self._most_mb * _MB:
            return f"needed over {self._most_mb:,} MB of memory, with its libraries"
        is_over = _size(self._working) > self._most_on_disk
        return f"wrote over {WORKING_FOLDER_MB} MB of files" if is_over else ""


def work_watched(
    server: Server, folder: Path, deadline: float, most_mb: int | None
) -> tuple[int | None, str]:
    """The worker's exit status, and the limit of time, memory or files for which it was killed."""
    usage, cause = Usage(folder, most_mb), ""
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(server.work, folder)
        # Memory can fill at over 100 MB in a tenth of a second.
        while wait([work], timeout=0.01 if most_mb else 0.1).not_done:
            is_late = time.monotonic() > deadline
            if cause := cause or ("ran out of time" if is_late else usage.excess(server.worker)):
                server.kill_worker()
    return work.result(), cause


def _memory(process: int | None) -> int:
    """In bytes, on Linux, without the pages that are backed by a file."""
    try:
        _, resident, of_files, *_ = Path(f"/proc/{process}/statm").read_text().split()
    except OSError:
        return 0
    return (int(resident) - int(of_files)) * mmap.PAGESIZE


def _size(folder: Path) -> int:
    total, folders = 0, [str(folder)]
    while folders:
        try:
            for entry in list(os.scandir(folders.pop())):
                total += entry.stat(follow_symlinks=False).st_size + _BLOCK
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
        except OSError:
            # The worker has just deleted it.
            continue
    return total
