"""Due dates, extensions and the late rule."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.course.settings import LessonSettings
from helpers.errors import UserError
from helpers.grading.handins.people import Person
from helpers.grading.handins.platforms import CANVAS, MOODLE, Claim
from helpers.grading.handins.register import HandIn
from helpers.grading.handins.worksheet_times import read_time
from helpers.grading.json_files import load, save
from helpers.grading.scoring.lateness import Deadline
from helpers.grading.simulated import as_bytes, worked

LESSON = "20_short"
ADA, DUE = Person("Ada"), datetime(2025, 10, 24, 17)
DAILY, ONCE = {"late_percent_per_day": 10}, {"late_percent": 25}
RULE = 'time_zone = "Europe/Berlin"\nlate_percent_per_day = 10\n[lessons.20]\n'
RULE += 'due = "2025-10-24 17:00"\n'


def judged(rule, *copies, extension=0):
    settings = LessonSettings(time_zone=ZoneInfo("Europe/Berlin"), **rule)
    return Deadline("01", settings, DUE, {ADA: DUE + timedelta(extension)}).judge(
        ADA, copies, copies[-1]
    )


def handin(system="", seen="2025-11-30T12:00+00:00", **rest):
    return HandIn(Claim("ada", system, "7"), "a.ipynb", "1", first_seen=seen, **rest)


CASES = {
    "in the last minute": (DAILY, handin(dated="2025-10-24T17:00:59"), 0, 0),
    "a minute late": (DAILY, handin(dated="2025-10-24T17:01"), 0, 10),
    "in time, by UTC": (DAILY, handin(dated="2025-10-24T15:00+00:00"), 0, 0),
    "late, by UTC": (DAILY, handin(dated="2025-10-24T15:01+00:00"), 0, 10),
    "two days, as the clocks go back": (DAILY, handin(dated="2025-10-26T16:00+00:00"), 0, 20),
    "a month late": (DAILY, handin(dated="2025-11-24T12:00"), 0, 100),
    "both rules": (DAILY | ONCE, handin(dated="2025-10-26T12:00"), 0, 45),
    "within an extension": (DAILY, handin(dated="2025-10-26T12:00"), 2, 0),
    "past an extension": (DAILY, handin(dated="2025-10-27T12:00"), 2, 10),
    "the instructor's word": (DAILY, handin(dated="2025-10-27", dated_by_hand="2025-10-20"), 0, 0),
    "on time for Canvas": (DAILY, handin(CANVAS), 0, 0),
    "late for Canvas": (ONCE, handin(CANVAS, late=True), 0, 25),
    "late for Canvas, by unknown days": (DAILY, handin(CANVAS, late=True), 0, None),
    "late for Canvas, seen that day": (
        DAILY,
        handin(CANVAS, "2025-10-25T08:00Z", late=True),
        0,
        10,
    ),
    "late for Canvas, with an extension": (ONCE, handin(CANVAS, late=True), 2, None),
    "Moodle without a worksheet": (ONCE, handin(MOODLE), 0, None),
    "a file with an old date": (ONCE, handin(modified=1.7e9), 0, None),
    "a file seen in time": (ONCE, handin(seen="2025-10-24T14:00Z"), 0, 0),
    "no rule, so no question": ({}, handin(), 0, 0),
}


@pytest.mark.parametrize("case", CASES)
def test_the_deduction_is_known_or_asked_for(case):
    rule, copy, extension, percent = CASES[case]
    late = judged(rule, copy, extension=extension)
    assert (None if late.question else late.percent) == percent


@given(st.integers(-3_000, 20_000), st.integers(0, 40), st.integers(0, 40), st.integers(0, 3))
def test_the_deduction_is_that_of_counting_the_days(minutes, once, daily, extension):
    came, end, expected = DUE + timedelta(minutes=minutes), DUE + timedelta(extension), 0
    while end < came:
        end, expected = end + timedelta(1), (expected or once) + daily
    rule = {"late_percent": once, "late_percent_per_day": daily}
    late = judged(rule, handin(dated=came.isoformat()), extension=extension)
    assert late.percent == min(expected, 100)


@pytest.mark.parametrize("order", [1, -1])
def test_a_notebook_that_was_on_time_stays_so_when_it_is_uploaded_again(order):
    first, again = [handin(CANVAS, sequence=1), handin(CANVAS, sequence=2, late=True)][::order]
    first.absorb(again)
    assert judged(ONCE, first).percent == 0
    assert judged(ONCE, handin(CANVAS), handin(dated="2025-11-01")).percent == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Monday, 5 October 2026, 2:07 PM", (10, 5, 14, 7)),
        ("Monday, October 5, 2026, 12:07 PM", (10, 5, 12, 7)),
        ("Donnerstag, 5. März 2026, 14:07", (3, 5, 14, 7)),
        ("mercredi 5 août 2026, 09:07", (8, 5, 9, 7)),
        ("lunes, 5 de octubre de 2026, 14:07", (10, 5, 14, 7)),
        ("05/10/2026 14:07", None),
        ("31 February 2026, 14:07", None),
        ("-", None),
    ],
)
def test_moodles_times(text, expected):
    assert read_time(text) == (expected and datetime(2026, *expected))


@pytest.fixture
def room(classroom):
    classroom.add_lesson(LESSON)
    classroom.settings(RULE)
    return classroom


def four_points(room, version=0, **answers):
    notebook = worked(room.course, LESSON, {"why": None, "how": None} | answers)
    notebook["metadata"]["version"] = version
    return notebook


def from_moodle(desk, version, when, hours_before=0):
    roster = desk.roster(
        f'Identifier,Full name,Last modified (submission)\nParticipant 7,Ada L,"{when}"'
    )
    saved = datetime.now(UTC).timestamp() - 3600 * hours_before
    os.utime(roster.path, (saved, saved))
    answers = {"double": "def double(x): ..."} if version == 1 else {}
    files = {"Ada L_7_assignsubmission_file/a.ipynb": four_points(desk, version, **answers)}
    desk.grade(LESSON, desk.download(files), roster)
    return [row["Grade"] for row in desk.sheet(LESSON, "moodle.csv")]


def test_a_worksheet_dates_only_the_download_that_it_came_with(desk):
    desk.settings(RULE)
    friday, sunday = "Friday, 24 October 2025, 4:00 PM", "Sunday, 26 October 2025, 4:00 PM"
    assert from_moodle(desk, 1, friday, hours_before=30) == []
    assert "When did it come?" in desk.said
    assert from_moodle(desk, 1, friday) == from_moodle(desk, 1, sunday) == ["0.00001"]
    assert "came on" not in desk.read(LESSON, "feedback/Ada L_7.html")
    assert from_moodle(desk, 2, friday) == []
    assert from_moodle(desk, 2, sunday) == ["3.2"]
    page = desk.read(LESSON, "feedback/Ada L_7.html")
    assert "due on 24 October 2025 at 17:00, and came on 26 October 2025 at 16:00" in page
    assert "20% for 2 days. That costs 0.8 of its points." in page


def test_a_worksheet_shows_that_a_student_went_back_to_an_earlier_notebook(desk):
    days = [f"Monday, 20 October 2025, {hour}:00 PM" for hour in (1, 2, 3)]
    uploads = zip((0, 1, 0), days, strict=True)
    assert [from_moodle(desk, *upload) for upload in uploads] == [["4"], ["0.00001"], ["4"]]
    assert from_moodle(desk, 1, "Monday, 20 October 2025, 4:00 PM") == ["0.00001"]


def test_forgiving_lateness_with_an_early_time_does_not_bring_back_a_draft(desk):
    desk.settings(RULE)
    from_moodle(desk, 1, "Friday, 24 October 2025, 4:40 PM")
    assert from_moodle(desk, 2, "Friday, 24 October 2025, 5:05 PM") == ["3.6"]
    desk.date(LESSON, "2025-10-24 12:00", *desk.codes(LESSON, "counts"))
    assert [row["Grade"] for row in desk.sheet(LESSON, "moodle.csv")] == ["4"]


def test_listing_handins_runs_none_and_leaves_open_what_rests_on_their_marks(desk):
    desk.settings(RULE)
    cache = desk.course.root / "results" / LESSON / "cache"
    from_moodle(desk, 1, "Friday, 24 October 2025, 4:40 PM")
    shutil.rmtree(cache)
    (on_time,) = desk.codes(LESSON, "counts")
    assert not cache.exists()
    from_moodle(desk, 2, "Friday, 24 October 2025, 5:05 PM")
    assert desk.codes(LESSON, "does not count") == [on_time]
    shutil.rmtree(cache)
    assert len(desk.codes(LESSON, "not marked yet")) == 2


def test_a_notebook_that_was_graded_in_time_stays_in_time_whatever_a_later_worksheet_says(desk):
    year = datetime.now(UTC).year + 2
    desk.settings(RULE.replace("2025", str(year)))
    late = f"Monday, 1 December {year}, 1:00 PM"
    assert from_moodle(desk, 0, late, hours_before=30) == from_moodle(desk, 0, late) == ["4"]


def test_the_total_follows_the_settings_there_and_back(room, run):
    folder = room.course.root / "submitted" / "al" / LESSON
    folder.mkdir(parents=True)
    (folder / "a.ipynb").write_bytes(as_bytes(four_points(room)))
    (folder / "timestamp.txt").write_text("2025-10-25 15:30:00.000000 UTC")
    room.grade(LESSON, "submitted", room.roster("Student,ID,SIS Login ID,Section\nAda L,7,al,A"))
    run("nbgrader", "export", "--to=theirs.csv", cwd=room.course.root)
    assert ",3.2,10.0" in (room.course.root / "theirs.csv").read_text()
    for settings, total in [
        (RULE + 'extensions = {"ada l" = 1}', "3.6"),
        (f"extensions = {{al = 1}}\n{RULE}[lessons.20.extensions]\n'Ada L' = 2025-10-25", "4"),
        (RULE, "3.2"),
        ("", "4"),
    ]:
        room.settings(settings)
        if room.grade(LESSON)["Ada L"]["status"] == "to check":
            assert "fall from 4 of 10 to 3.2 of 10, because lateness costs 0.8" in room.said
            room.command("accept", LESSON)
        assert room.canvas(LESSON) == {"7": total}, settings
    for extension, message in [("Bo = 1", "Nobody is called 'Bo'"), ("al = 2024-10-25", "before")]:
        room.settings(f"{RULE}extensions = {{{extension}}}")
        with pytest.raises(UserError, match=message):
            room.grade(LESSON)


def test_the_instructor_dates_files_that_have_no_time(room):
    for version, name in enumerate(["ada", "bo", "cy"]):
        room.hand_in(f"{name}.ipynb", four_points(room, version))
    assert {row["status"] for row in room.grade(LESSON, room.handins).values()} == {"to check"}
    room.command("date", "20", "2025-10-25 9:00", "bo.ipynb")
    room.command("date", "20", "2025-10-23", "--rest")
    assert [row["total"] for row in room.grade(LESSON).values()] == ["4", "3.6", "4"]


def test_dating_the_rest_leaves_alone_those_who_were_in_time(desk):
    desk.settings('time_zone = "UTC"\nlate_percent = 20\n[lessons.20]\ndue = "2025-10-24"')
    desk.grade(LESSON, desk.download({"ada.ipynb": four_points(desk)}))
    register = desk.course.root / "results" / LESSON / "handins.json"
    saved = load(register)
    saved["handins"][0]["first_seen"] = "2025-10-20T12:00+00:00"
    save(register, saved)
    desk.grade(LESSON, desk.download({"bo.ipynb": four_points(desk)}))
    assert "1 hand-in came" in desk.date_the_rest(LESSON, "2025-10-26")
    assert [row["total"] for row in desk.sheet(LESSON, "grades.csv")] == ["4", "3.2"]


@pytest.mark.parametrize(("is_rough", "points"), [(False, "4"), (True, "0")])
def test_a_time_typed_for_one_handin_decides_which_is_later(desk, is_rough, points):
    desk.settings('time_zone = "UTC"\nlate_percent = 20\n[lessons.20]\ndue = "2025-10-24"')
    draft = worked(desk.course, LESSON, {"double": "def double(x):\n    return 0", "how": None})
    desk.grade(LESSON, desk.download({"ada final.ipynb": four_points(desk)}))
    desk.grade(LESSON, desk.download({"ada draft.ipynb": draft}))
    desk.date(LESSON, "2025-10-08", "ada draft.ipynb")
    if is_rough:
        desk.date_the_rest(LESSON, "2025-10-10")
    else:
        desk.date(LESSON, "2025-10-10", "ada final.ipynb")
    assert desk.grades(LESSON)["ada"]["auto_points"] == points
