"""Time `fairlab grade` beside `nbgrader autograde`, and check that they give the same marks.

Each marks the same simulated hand-ins in a course folder of its own. A time is that of the whole
command, on the clock. nbgrader's excludes `generate_assignment`, and it writes no feedback.
"""

import argparse
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook
from openpyxl import load_workbook

from helpers.course.folder import Course, init_course
from helpers.grading.simulated import Notebook, as_bytes, typical

# A child's peak memory starts from its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float


def run(course: Course, program: str, *arguments: str) -> Cost:
    """`peak_mb` is the most that any one process held."""
    started = time.perf_counter()
    command = [sys.executable, "-c", MEASURE, Path(sysconfig.get_path("scripts"), program)]
    done = subprocess.run([*command, *arguments], cwd=course.root, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Cost(time.perf_counter() - started, int(done.stdout.split()[-1]) / 1024)


def with_a_scratch_cell(notebook: Notebook) -> Notebook:
    """Most students try an answer on the lesson's data, in a new cell under it."""
    cells = notebook["cells"]
    uses = (re.search(r"\bmy\.(\w+\([\w, .]+\))", cell["source"]) for cell in cells)
    place, call = next((n, found[1]) for n, found in enumerate(uses) if found)
    scratch = {"cell_type": "code", "id": "scratch", "metadata": {}, "outputs": []}
    cells.insert(place + 1, scratch | {"execution_count": None, "source": call})
    return notebook


def new_class(folder: Path, number: str, size: int, has_scratch: bool = True) -> tuple[Course, str]:
    init_course(folder)
    course = Course.at(folder)
    lesson = course.lesson(number)
    for seed in range(size):
        path = folder / "submitted" / f"student{seed:03}" / lesson / f"{lesson}.ipynb"
        path.parent.mkdir(parents=True)
        notebook = typical(course, lesson, seed)
        path.write_bytes(as_bytes(with_a_scratch_cell(notebook) if has_scratch else notebook))
    return course, lesson


def marks(course: Course, lesson: str) -> dict[tuple[str, str], float | None]:
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "fairlab") as gradebook:
        notebooks = gradebook.notebook_submissions(lesson, lesson)
        return {(n.student.id, g.name): g.auto_score for n in notebooks for g in n.grades}


def compare(scratch: Path, number: str, size: int, has_scratch: bool) -> None:
    ours, lesson = new_class(scratch / f"fairlab{number}{has_scratch}", number, size, has_scratch)
    theirs, _ = new_class(scratch / f"nbgrader{number}{has_scratch}", number, size, has_scratch)
    run(theirs, "nbgrader", "generate_assignment", lesson)
    slow = run(theirs, "nbgrader", "autograde", lesson)
    fast = run(ours, "fairlab", "grade", lesson, "submitted")
    given = marks(ours, lesson)
    if not given or given != marks(theirs, lesson):
        sys.exit(f"The marks differ: {set(given.items()) ^ set(marks(theirs, lesson).items())}")
    print(
        f"{lesson}, {size} hand-ins with{'out' * (not has_scratch)} a scratch cell: "
        f"fairlab {fast.seconds:.1f} s and {fast.peak_mb:.0f} MB, nbgrader {slow.seconds:.1f} s, "
        f"{slow.seconds / fast.seconds:.1f} times. All {len(given)} marks agree.",
        flush=True,
    )


def time_commands(scratch: Path, number: str, size: int) -> None:
    course, lesson = new_class(scratch / f"commands{size}", number, size)
    first = run(course, "fairlab", "grade", lesson, "submitted")
    print(f"{size} hand-ins. grade: {first.seconds:.1f} s and {first.peak_mb:.0f} MB", flush=True)
    for command in ("grade", "handins", "sheets", "set student000 excused"):
        name, *rest = command.split()
        print(f"  {command}: {run(course, 'fairlab', name, lesson, *rest).seconds:.1f} s")
    for path in (sheets := course.root / "results" / lesson / "marking-1").glob("*.xlsx"):
        book = load_workbook(path)
        for row in book["Marks"].iter_rows(min_row=3):
            row[1].value = 1
        book.save(path)
    print(f"  marks: {run(course, 'fairlab', 'marks', lesson, str(sheets)).seconds:.1f} s")
    print(f"  grade, all marked: {run(course, 'fairlab', 'grade', lesson).seconds:.1f} s")
    print(f"  undo: {run(course, 'fairlab', 'undo', lesson).seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["04"])
    parser.add_argument("--size", type=int, default=40, help="hand-ins for each lesson")
    parser.add_argument("--commands", action="store_true", help="time each command, and no peer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for number in options.lessons:
            if options.commands:
                time_commands(Path(scratch), number, options.size)
            for has_scratch in () if options.commands else (False, True):
                compare(Path(scratch), number, options.size, has_scratch)


if __name__ == "__main__":
    main()
