"""The commands as an instructor and a student use them."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache

import pytest
from alembic.script import ScriptDirectory
from nbgrader import api
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.exchange import default as exchange
from playwright.sync_api import expect
from sqlalchemy import text

from helpers.course.config import load_config
from helpers.errors import UserError
from helpers.grading import run as grading
from helpers.grading.demo import make_demo
from helpers.grading.simulated import as_bytes, worked

LESSON = "01_rates_not_counts"
# nbgrader starts a slow program to ask this, for each gradebook that it makes.
alembic_version = cache(api.get_alembic_version)


def test_a_mark_given_in_formgrader_reaches_the_files(classroom, serve, browser):
    room = classroom
    typed = {"two_true_claims": "<script>window.ran = 1</script>They divide differently."}
    typed["what_to_report"] = None
    name = f"Ada Lovelace_42_assignsubmission_file/{LESSON}.ipynb"
    room.hand_in(name, worked(room.course, LESSON, typed))
    assert room.grade(LESSON, room.handins)["Ada Lovelace"]["written_points"] == ""
    assert room.sheet(LESSON, "moodle.csv") == []

    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
    address = serve("formgrader", cwd=room.course.root)
    page.goto(address)
    for link in (LESSON, LESSON, "Submission #1"):
        page.locator("#main-table").get_by_role("link", name=link).click()
        page.wait_for_load_state("networkidle")
    expect(page.get_by_text(typed["two_true_claims"])).to_be_visible()
    assert page.evaluate("window.ran") is None
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.fill("input#two_true_claims", "2.5")
        page.keyboard.press("Tab")
    page.goto("about:blank")
    refused = browser.new_page().request.get(address.partition("/formgrader")[0] + "/api/contents")
    assert refused.status == 403

    row = room.grade(LESSON)["Ada Lovelace"]
    assert (row["auto_points"], row["written_points"], row["status"]) == ("11", "2.5", "marked")
    (moodle,) = room.sheet(LESSON, "moodle.csv")
    assert (moodle["Identifier"], moodle["Grade"]) == ("Participant 42", "13.5")


def test_the_demo_class(classroom, run):
    root = classroom.course.root
    make_demo(root)
    said = run("fairlab", "grade", "01", "submissions.zip", "--roster=roster.csv", cwd=root).stdout
    assert str(root / "results" / LESSON / "report.html") in said
    with classroom.gradebook() as gradebook:
        version = gradebook.db.scalar(text("SELECT version_num FROM alembic_version"))
        assert version == ScriptDirectory(ALEMBIC_DIR).get_current_head()
        for question in ("two_true_claims", "what_to_report"):
            gradebook.find_grade(question, LESSON, LESSON, "simulated03_103").manual_score = 2
        gradebook.db.commit()
    rows = classroom.grade(LESSON)
    assert len(rows) == 24 and rows["Simulated 24"]["status"] == "missing"
    possible, canvas = classroom.sheet(LESSON, "canvas.csv")
    assert (possible[LESSON], canvas["ID"]) == ("17", "103")
    assert int(canvas[LESSON]) == int(rows["Simulated 03"]["auto_points"]) + 4


@pytest.mark.parametrize("saved_as", ["00_start_here", "my work"])
def test_feedback_goes_back_through_the_exchange(classroom, tmp_path, monkeypatch, saved_as):
    room, lesson = classroom, "00_start_here"
    config = load_config(room.course)
    config.CourseDirectory.assignment_id = lesson
    config.Exchange.cache = str(tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(api, "get_alembic_version", alembic_version)

    def nbgrader(command):
        directory, authenticator = CourseDirectory(config=config), Authenticator(config=config)
        command(coursedir=directory, authenticator=authenticator, config=config).start()

    nbgrader(exchange.ExchangeReleaseAssignment)
    (tmp_path / lesson).mkdir()
    wrong = {"share_invited": "def share_invited(invited, applied):\n    return applied / invited"}
    (tmp_path / lesson / f"{saved_as}.ipynb").write_bytes(
        as_bytes(worked(room.course, lesson, wrong))
    )
    nbgrader(exchange.ExchangeSubmit)
    nbgrader(exchange.ExchangeCollect)
    (row,) = room.grade(lesson, "submitted").values()
    assert row["auto_points"] == "0"
    assert row["note"] == ""
    nbgrader(exchange.ExchangeReleaseFeedback)
    nbgrader(exchange.ExchangeFetchFeedback)
    (page,) = tmp_path.glob(f"{lesson}/feedback/*/*.html")
    assert "The fraction is upside down" in page.read_text("utf-8")


def test_it_refuses_where_code_cannot_be_confined(course, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(UserError, match="WSL.*container.*--unconfined"):
        grading.grade(course, LESSON, course.root / "lessons")
    assert not (course.root / "results").exists()


@pytest.mark.end_to_end
def test_a_terminal_shows_how_far_marking_has_got(classroom):
    pty = pytest.importorskip("pty")
    for name in ("ada", "bo"):
        classroom.hand_in(f"{name}.ipynb", worked(classroom.course, "00_start_here"))
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", "from helpers.cli import main; main()", "grade", "00"]
    options = {"cwd": classroom.course.root, "env": os.environ | {"TERM": "xterm"}}
    shown = b""
    with subprocess.Popen([*command, classroom.handins], stdout=terminal, **options):
        os.close(terminal)
        # On Linux, reading fails once the command has closed its end.
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:
            while piece := stream.read(4096):
                shown += piece
    assert b"Marking" in shown and b"2/2" in shown
