"""The worker by itself: waiting, platforms without fork, and an installed package."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import helpers
from helpers.course.config import load_config
from helpers.course.folder import Course
from helpers.grading.sandbox.confinement import why_unavailable
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.protocol import Limits, Plan, Step
from helpers.grading.sandbox.runner import Settings
from helpers.grading.scheme import from_course, from_release
from helpers.paths import COURSE_ROOT, LESSONS

pytestmark = pytest.mark.end_to_end

SCHEME = from_release(min(LESSONS.glob("*/*.ipynb")))


def outcomes_of(sources, **settings):
    with Pool(SCHEME, Settings(**settings), 1) as pool:
        return list(pool.run_one(Plan([Step(source) for source in sources])).values())


def test_waiting_is_stopped_by_the_clock_and_does_not_count_as_work():
    sources = ["import time", "time.sleep(0.4); 1", "time.sleep(600)", "2"]
    outcomes = outcomes_of(sources, limits=Limits(cpu_seconds=0.3), confined=False)
    assert [o.value or o.stopped for o in outcomes[1:]] == [
        "1",
        "was still waiting after 3.6 s",
        "2",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="Each worker starts afresh here.")
@pytest.mark.parametrize(
    ("lesson", "is_loaded"), [("00_start_here", False), ("17_individuals", True)]
)
def test_a_library_that_a_model_answer_imports_is_loaded_before_any_handin(lesson, is_loaded):
    course = Course(COURSE_ROOT)
    plan = Plan([Step("import sys; 'statsmodels.formula.api' in sys.modules")])
    with Pool(
        from_course(course, lesson, load_config(course)), Settings(confined=False), 1
    ) as pool:
        assert [outcome.value for outcome in pool.run_one(plan).values()] == [str(is_loaded)]


def test_without_fork_or_confinement_a_crash_still_costs_one_cell(tmp_path):
    (tmp_path / "file").write_text("seen")
    sources = ["import os", "os._exit(3)", f"print(open({str(tmp_path / 'file')!r}).read())"]
    _, crash, read = outcomes_of(sources, confined=False, fork=False)
    assert (crash.stopped, read.printed) == ("made Python stop", "seen\n")


@pytest.mark.skipif(why_unavailable() is not None, reason="Code cannot be confined here.")
def test_an_installed_package_shows_its_datasets_but_not_its_solutions(tmp_path):
    package = tmp_path / "helpers"
    shutil.copytree(
        Path(helpers.__file__).parent, package, ignore=shutil.ignore_patterns("_course")
    )
    for folder in ("datasets", "solutions"):
        (package / "_course" / folder).mkdir(parents=True)
        (package / "_course" / folder / "file").write_text(folder)
    (tmp_path / "working").mkdir()
    script = (
        "from pathlib import Path; from helpers.paths import DATASETS, SOLUTIONS\n"
        "from helpers.grading.sandbox.confinement import Confinement, why_unavailable\n"
        "why_unavailable(); Confinement([Path.cwd()]).apply(Path('working'))\n"
        "import helpers.errors\n"
        "for folder in (DATASETS, SOLUTIONS): print((folder / 'file').read_text())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "datasets\n"
    assert "PermissionError" in done.stderr.splitlines()[-1]


@pytest.mark.skipif(why_unavailable() is not None, reason="Code cannot be confined here.")
@pytest.mark.parametrize(
    "attempt",
    [
        "os.open('gradebook', os.O_RDONLY | os.O_TRUNC)",
        "os.open('gradebook', os.O_ACCMODE | os.O_TRUNC)",
        "os.truncate('gradebook', 0)",
        "fcntl.fcntl(end, fcntl.F_SETOWN, os.getpid())",
        "fcntl.fcntl(end, 15, struct.pack('ii', 1, os.getpid()))",
        "fcntl.ioctl(end, 0x8901, struct.pack('i', os.getpid()))",
        "fcntl.ioctl(end, 0x8902, struct.pack('i', os.getpid()))",
    ],
)
def test_what_an_old_landlock_allows_is_refused_without_it(tmp_path, attempt):
    (tmp_path / "gradebook").write_text("marks")
    script = (
        "import fcntl, os, socket, struct\n"
        "from helpers.grading.sandbox.confinement import filter_system_calls\n"
        "end, _ = socket.socketpair()\n"
        "filter_system_calls()\n"
        f"print(open('own', 'w').write('x'), flush=True)\n{attempt}"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "1\n" and done.stderr.splitlines()[-1].startswith("PermissionError")
    assert (tmp_path / "gradebook").read_text() == "marks"


def test_a_draw_without_a_seed_is_the_same_each_time():
    draw = ["import random, numpy", "random.random(), numpy.random.rand()"]
    first, second = (outcomes_of(draw, confined=False)[1].value for _ in range(2))
    assert first == second != ""


def test_a_classmates_import_is_not_there_for_the_next_student():
    with Pool(SCHEME, Settings(confined=False), 1) as pool:
        assert not pool.run_one(Plan([step := Step("import sympy")]))[step].error
        (after,) = pool.run_one(Plan([Step("'sympy' in __import__('sys').modules")])).values()
    assert after.value == "False"


def test_a_worker_has_the_path_and_nothing_else_of_the_instructors(monkeypatch):
    monkeypatch.setenv("PATH", "/conda/Library/bin")
    monkeypatch.setenv("API_TOKEN", "secret")
    sources = ["import os", "print(os.environ['PATH'], os.environ.get('API_TOKEN'))"]
    assert outcomes_of(sources, confined=False)[1].printed == "/conda/Library/bin None\n"


def test_within_a_platforms_limits_what_was_earned_stands():
    hoard = "[bytearray(b'x') * 10**7 for _ in range(100)]"
    sources = ["import time", "1", hoard, "2", *["time.sleep(600)"] * 20, "3"]
    limits = Limits(cpu_seconds=1, most_seconds=15, resident_mb=300)
    _, first, hoarding, second, *_, last = outcomes_of(sources, limits=limits, confined=False)
    assert (first.value, second.value) == ("1", "2")
    assert "over 300 MB" in hoarding.stopped and "not reached" in last.stopped


def test_only_the_statement_that_passes_the_limit_on_files_is_stopped():
    write = "with open({0!r}, 'wb') as file: file.truncate(49_900_000)".format
    sources = [*map(write, "abcd"), write("e"), "import time; time.sleep(0.3)", "1"]
    stopped = [outcome.stopped for outcome in outcomes_of(sources, confined=False)]
    assert stopped == [*[""] * 4, "wrote over 200 MB of files", "", ""]


@pytest.mark.parametrize("pasted", ["OSError: [Errno 28] No space left on device", "MemoryError !"])
def test_an_error_message_that_was_pasted_into_a_cell_is_only_broken_code(pasted):
    (outcome,) = outcomes_of([pasted], confined=False)
    assert "SyntaxError" in outcome.error and not outcome.stopped


def test_a_statement_with_more_time_is_told_its_own_limit():
    with Pool(SCHEME, Settings(Limits(cpu_seconds=0.1), confined=False), 1) as pool:
        (outcome,) = pool.run_one(Plan([Step("while True: pass", is_given=True)])).values()
    assert outcome.stopped == "was still running after 0.6 s"


def test_a_shell_command_whose_output_is_kept_does_nothing():
    kept, shown = outcomes_of(["lines = !echo hello", "lines"], confined=False)
    assert (kept.error, shown.value) == ("", "[]")


@pytest.mark.skipif(sys.platform != "linux", reason="Each worker starts afresh here.")
def test_a_word_that_only_starts_like_a_library_does_not_load_it():
    with Pool(replace(SCHEME, model_code="table.shape"), Settings(confined=False), 1) as pool:
        (outcome,) = pool.run_one(Plan([Step("import sys; 'shap' in sys.modules")])).values()
    assert outcome.value == "False"
