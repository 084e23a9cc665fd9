"""A mark depends on the student's work and the lesson, not on the machine or on the flags."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import helpers
from helpers.errors import UserError
from helpers.grading import autograde
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.protocol import JOB, Limits
from helpers.grading.sandbox.server import Server
from helpers.grading.scheme import from_release
from helpers.grading.simulated import worked

pytestmark = pytest.mark.end_to_end

LESSON = "00_start_here"
RIGHT = "def share_invited(invited, applied):\n    return invited / applied"
FILL = """import itertools, time
try:
    for n in itertools.count():
        open(str(n), 'w').write('x' * 10**6)
finally:
    time.sleep(2)"""


def answering(room, code):
    return worked(room.course, LESSON, {"share_invited": code})


def test_a_full_disk_costs_nobody_a_point(classroom, tmp_path):
    room = classroom
    in_small_disk = [
        "unshare",
        "-rm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=40m none "$TMPDIR" && "$@"',
    ]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    if (
        not shutil.which("unshare")
        or subprocess.run([*in_small_disk, "-", "true"], env=env).returncode
    ):
        pytest.skip("A small disk cannot be mounted here.")
    room.hand_in("a filler.ipynb", answering(room, f"{FILL}\n{RIGHT}"))
    needs = "import time\ntime.sleep(0.3)\nopen('own', 'w').write('x' * {size}) and (one := 1)\n"
    for student in ("bo", "cy", "di"):
        room.hand_in(
            f"{student}.ipynb", answering(room, f"{needs.format(size=10**6)}{RIGHT} * one")
        )
    room.hand_in("large.ipynb", answering(room, f"{needs.format(size=45 * 10**6)}{RIGHT} * one"))
    command = [sys.executable, "-c", "from helpers.cli import main; main()", "grade", "0"]
    said = subprocess.check_output(
        [*in_small_disk, "-", *command, room.handins, "--jobs=2"], cwd=room.course.root, env=env
    )
    rows = {row["student"]: row for row in room.sheet(LESSON, "grades.csv")}
    assert [(rows[s]["auto_points"], rows[s]["note"]) for s in ("bo", "cy", "di")] == [
        ("1", "")
    ] * 3
    assert rows["a filler"]["auto_points"] == "1"
    assert (rows["large"]["status"], rows["large"]["auto_points"]) == ("not run", "")
    assert f"the disk of {tmp_path} full" in said.decode()
    assert room.grade(LESSON)["large"]["auto_points"] == "1" and "ran 1 of 5" in room.said


@pytest.fixture
def kill_workers(classroom, monkeypatch):
    """Kills the first few workers of a job that sleeps, as the system does when memory is short."""
    classroom.pool = Pool
    work, receive = Server.work, Server._receive

    def arrange(times):
        left = [times]

        def watched(server, folder):
            server.is_doomed = "sleep" in (folder / JOB).read_text() and left[0] > 0
            server.folder = folder
            return work(server, folder)

        def kill_once_running(server):
            if server.is_doomed and server.worker:
                while not (server.folder / "working" / "asleep").exists():
                    pass
                left[0] -= 1
                os.kill(server.worker, signal.SIGKILL)
            return receive(server)

        monkeypatch.setattr(Server, "work", watched)
        monkeypatch.setattr(Server, "_receive", kill_once_running)

    return arrange


SLEEPER = f"one = [open('asleep', 'w'), __import__('time').sleep(0.5), 1][2]\n{RIGHT} * one"


def test_a_worker_that_the_system_kills_once_runs_again(classroom, kill_workers):
    kill_workers(1)
    row = classroom.grade(LESSON, classroom.download({"ada.ipynb": answering(classroom, SLEEPER)}))
    assert (row["ada"]["auto_points"], row["ada"]["note"]) == ("1", "")


def test_while_a_resubmission_cannot_be_run_the_old_mark_is_not_exported(classroom, kill_workers):
    room = classroom
    room.grade(LESSON, room.download({"ada_7_81_a.ipynb": answering(room, f"{RIGHT} + 1")}))
    assert room.canvas(LESSON) == {"7": "0"}
    kill_workers(2)
    row = room.grade(LESSON, room.download({"ada_7_82_a.ipynb": answering(room, SLEEPER)}))["ada"]
    assert row["status"] == "not run" and "killed by the system" in row["note"]
    assert room.canvas(LESSON) == {}
    room.grade(LESSON)
    assert room.canvas(LESSON) == {"7": "1"}


def test_a_low_ulimit_is_named_and_marks_nobody(classroom):
    classroom.hand_in("ada.ipynb", answering(classroom, RIGHT))
    script = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10**7,) * 2)\n"
    script += "from helpers.cli import main; main()"
    command = [sys.executable, "-c", script, "grade", "0", classroom.handins]
    done = subprocess.run(command, cwd=classroom.course.root, capture_output=True, text=True)
    assert done.returncode == 1 and "nothing was marked" in done.stderr and "ulimit" in done.stderr


def test_the_second_run_keeps_the_first_runs_limits(classroom):
    room = classroom
    room.hand_in("ada.ipynb", answering(room, f"hoard = bytes(2_200_000_000)\n{RIGHT} + hoard[0]"))
    assert room.grade(LESSON, room.handins)["ada"]["auto_points"] == "0"
    assert room.grade(LESSON, "--memory-mb=3000")["ada"]["auto_points"] == "1"
    assert room.grade(LESSON)["ada"]["auto_points"] == "1" and "ran 0 of 1" in room.said


@pytest.mark.parametrize("changed", ["helpers/metrics/rates.py", "datasets/a.csv", "lesson/b.txt"])
def test_a_change_to_the_package_or_the_data_marks_afresh(course, tmp_path, monkeypatch, changed):
    shutil.copytree(Path(helpers.__file__).parent / "metrics", tmp_path / "helpers" / "metrics")
    (tmp_path / "datasets").mkdir()
    shutil.copytree(course.release(LESSON).parent, tmp_path / "lesson")
    monkeypatch.setattr(helpers, "__file__", str(tmp_path / "helpers" / "__init__.py"))
    monkeypatch.setattr(autograde, "DATASETS", tmp_path / "datasets")
    scheme = from_release(tmp_path / "lesson" / f"{LESSON}.ipynb")
    # It is worked out once in a process, and these stand for two processes.
    monkeypatch.setattr(autograde, "_installed", autograde._installed.__wrapped__)
    before = autograde.scheme_digest(scheme, Limits())
    assert before == autograde.scheme_digest(scheme, Limits(10.0))
    with (tmp_path / changed).open("a") as file:
        file.write("# changed")
    assert autograde.scheme_digest(scheme, Limits()) != before


def test_one_grader_at_a_time(classroom):
    from helpers.grading.storage.store import only_grader

    with only_grader(classroom.course.root), pytest.raises(UserError, match="Another"):
        classroom.grade(LESSON, classroom.handins)
