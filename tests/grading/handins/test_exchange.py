"""What nbgrader's exchange adds: earlier submissions, its own due date, and one feedback page."""

import getpass
from datetime import datetime

import pytest

from helpers.grading.simulated import as_bytes, worked

LESSON, ME = "20_short", getpass.getuser()
ON_TIME, LATE = "2025-10-01 12:00:00.000000 UTC", "2025-10-09 12:00:00.000000 UTC"
WRONG = "def double(x):\n    return 0"


@pytest.fixture
def room(classroom):
    classroom.add_lesson()
    return classroom


def submit(room, when, account=ME, is_collected=True, lesson=LESSON, **answers):
    """As `nbgrader submit` and `nbgrader collect` leave it."""
    notebook = worked(room.course, lesson, {"why": None, "how": None} | answers)
    folders = [f"exchange/fairlab/inbound/{account}+{lesson}+{when}+x"]
    for name in folders + [f"submitted/{account}/{lesson}"] * is_collected:
        (folder := room.course.root / name).mkdir(parents=True, exist_ok=True)
        (folder / f"{lesson}.ipynb").write_bytes(as_bytes(notebook))
        (folder / "timestamp.txt").write_text(when)


def total(room, account=ME):
    room.grade(LESSON, "submitted")
    return next(row[LESSON] for row in room.sheet("", "term.csv") if row["student"] == account)


def set_due(room, when):
    with room.gradebook() as gradebook:
        gradebook.update_or_create_assignment(LESSON, duedate=when)


@pytest.fixture
def under_nbgraders_rule(room):
    with (room.course.root / "nbgrader_config.py").open("a") as config:
        config.write('\nc.LateSubmissionPlugin.penalty_method = "zero"\n')
    set_due(room, datetime(2025, 10, 5))


@pytest.mark.parametrize(("account", "expected"), [(ME, "4"), ("classmate", "2")])
def test_an_earlier_submission_counts_only_if_the_students_account_sent_it(room, account, expected):
    room.settings('time_zone = "UTC"\nlate_percent = 50\n[lessons.20]\ndue = "2025-10-05"')
    submit(room, ON_TIME, account, is_collected=False)
    submit(room, LATE, account)
    assert total(room, account) == expected


def test_a_submission_that_has_not_been_collected_yet_is_left(room):
    submit(room, ON_TIME, double=WRONG)
    submit(room, LATE, is_collected=False)
    assert total(room) == "0"


@pytest.mark.usefixtures("under_nbgraders_rule")
def test_nbgraders_due_date_holds_from_the_first_grading_until_it_is_cleared(room):
    submit(room, LATE)
    assert total(room) == "0"
    room.command("date", LESSON, "2025-10-04", *room.codes(LESSON))
    assert total(room) == "4"
    room.command("date", LESSON, "2025-10-06", *room.codes(LESSON))
    assert total(room) == "0"
    set_due(room, None)
    assert total(room) == "4"


@pytest.mark.usefixtures("under_nbgraders_rule")
@pytest.mark.parametrize("answers", [{}, {"double": "def double(x):\n    return x + x"}], ids=str)
def test_under_nbgraders_due_date_handing_in_again_costs_nothing(room, answers):
    submit(room, ON_TIME)
    assert total(room) == "4"
    submit(room, LATE, **answers)
    assert total(room) == "4"


@pytest.mark.parametrize("zone", ["", 'time_zone = "Asia/Tokyo"'])
def test_an_emailed_draft_that_is_dated_earlier_does_not_replace_a_submission(room, zone):
    room.settings(zone)
    submit(room, LATE)
    assert total(room) == "4"
    draft = worked(room.course, LESSON, {"why": None, "how": None, "double": WRONG})
    room.grade(LESSON, room.download({f"{ME}.ipynb": draft}))
    room.command("date", LESSON, "2025-10-03", f"{ME}.ipynb")
    assert total(room) == "4"


def test_the_feedback_that_goes_back_has_every_sitting(room):
    for number, heading in enumerate(["## Why divide?", "## How would you report it?"], start=1):
        room.edit(LESSON, f"# {heading}", f"# ## Sitting {number}\n#\n# {heading}")
    submit(room, ON_TIME)
    for sitting in ("20b", "20a"):
        room.command("grade", sitting, "submitted")
    page = (room.course.root / "feedback" / ME / LESSON / f"{LESSON}.html").read_text("utf-8")
    assert 0 < page.index("(sitting 1)</h1>") < page.index("(sitting 2)</h1>")
