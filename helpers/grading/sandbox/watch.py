"""The limits that the grader keeps from outside a worker."""

import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from helpers.grading.sandbox.protocol import WORKING_FOLDER, WORKING_FOLDER_MB
from helpers.grading.sandbox.server import Server

_BLOCK, _MB = 4096, 1_000_000


def work_watched(
    server: Server, folder: Path, deadline: float, most_mb: int | None
) -> tuple[int | None, str]:
    """The worker's exit status, and the limit of time, memory or files for which it was killed."""
    most_on_disk, cause = _size(folder / WORKING_FOLDER) + WORKING_FOLDER_MB * _MB, ""
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(server.work, folder)
        # Memory can fill at over 100 MB in a tenth of a second.
        while wait([work], timeout=0.01 if most_mb else 0.1).not_done:
            if time.monotonic() > deadline:
                cause = "ran out of time"
            elif most_mb and server.workers_memory() > most_mb * _MB:
                cause = f"needed over {most_mb:,} MB of memory, with its libraries"
            elif _size(folder / WORKING_FOLDER) > most_on_disk:
                cause = f"wrote over {WORKING_FOLDER_MB} MB of files"
            if cause:
                server.kill_worker()
    return work.result(), cause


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
