"""fairlab.toml, as people really type it."""

import shutil
from dataclasses import replace

import pytest

from helpers.course import settings
from helpers.course.folder import SETTINGS
from helpers.course.settings import LessonSettings, remember, settings_for
from helpers.errors import UserError

LESSON = "01_rates_not_counts"
WAYS_TO_SAY_4000 = [
    "memory_mb = 4000",
    "memory_mb = 4_000",
    "memory_mb = 4e3",
    "Memory-MB = 4000  # the laptop",
    "[lessons.01_rates_not_counts]\nmemory_mb = 4000",
    "[lessons.01]\nmemory-mb = 4000",
    "[lessons.1]\n  memory_mb = 4000",
    '[lessons."01"]\nmemory_mb = 4000',
    "[Lessons.01]\nmemory_mb = 4000",
    "[lessons]\n01 = {memory_mb = 4000}",
    "lessons.01.memory_mb = 4000",
    "lessons = {01 = {memory_mb = 4000}}",
    "memory_mb = 500\n[lessons.01]\nmemory_mb = 4000\n[lessons.02]\nmemory_mb = 600",
    "[lessons.01]\nmemory_mb = 4000\n[lessons.1]\nextra_credit = 2",
    "lessons.02.memory_mb = 600\nmemory_mb = 4000",
    "lessons = {02 = {memory_mb = 600}}\nmemory_mb = 4000",
]


def write(course, text, encoding="utf-8"):
    (course.root / SETTINGS).write_bytes(text.encode(encoding))


def read(course):
    return (course.root / SETTINGS).read_bytes().decode()


def test_the_shipped_file_shows_the_defaults(course):
    assert settings_for(course, LESSON) == LessonSettings()
    lines = read(course).splitlines()
    write(course, "\n".join(x[2:] for x in lines if " = " in x or x.startswith("# [")))
    assert replace(settings_for(course, LESSON), time_zone=None, address=None) == LessonSettings()
    assert settings_for(course, "07_finding_the_proxy").release == ("handout.pdf", "data/*.csv")


@pytest.mark.parametrize("text", WAYS_TO_SAY_4000)
def test_a_setting_is_read_however_it_is_typed(course, text):
    write(course, text)
    found = settings_for(course, LESSON)
    assert found == LessonSettings(memory_mb=4000)
    assert isinstance(found.memory_mb, int)


@pytest.mark.parametrize("text", WAYS_TO_SAY_4000)
def test_remember_changes_that_lesson_alone_however_the_file_is_typed(course, text):
    write(course, f"# Ours\n{text}")
    other = settings_for(course, "02_outcome_and_opportunity")
    remember(course, LESSON, memory_mb=3000, cpu_seconds=2.5)
    assert settings_for(course, LESSON) == LessonSettings(memory_mb=3000, cpu_seconds=2.5)
    assert settings_for(course, "02_outcome_and_opportunity") == other
    assert "# Ours" in read(course)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(course, encoding):
    write(course, "# Für alle\r\nmemory_mb = 4000\r\n", encoding)
    remember(course, LESSON, cpu_seconds=3)
    assert settings_for(course, LESSON) == LessonSettings(memory_mb=4000, cpu_seconds=3)
    assert read(course).startswith("# Für alle\r\n")
    assert "\n" not in read(course).replace("\r\n", "")


@pytest.mark.parametrize("typed", ['"data/a.csv"', '["./data/a.csv"]', r"['data\a.csv']"])
def test_a_file_to_release_is_read_however_it_is_typed(course, typed):
    write(course, f"release = {typed}")
    assert settings_for(course, LESSON).release == ("data/a.csv",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("memory = 4000", "no setting 'memory'.*memory_mb"),
        ('memory_mb = "4000"', "memory_mb must be a number.*no quotes"),
        ("memory_mb = 4GB", "line 1.*memory_mb = 4GB"),
        ("memory_mb = 4", "from 100"),
        ("memory_mb = true", "must be a number"),
        ("memory_mb: 4000", "line 1"),
        ("cpu_seconds = nan", "must be a number"),
        ("\ncpu_seconds = 2,5", "line 2.*cpu_seconds = 2,5"),
        ("cpu_seconds = 2\ncpu_seconds = 3", "cpu_seconds"),
        ("cpu_seconds = 2\ncpu-seconds = 3", "cpu_seconds is set twice"),
        ("[lessons.1]\ncpu_seconds = 2\n[lessons.01]\ncpu_seconds = 3", "set twice"),
        ("[01]\nmemory_mb = 4000", r"\[lessons.01_rates_not_counts\]"),
        ("[lesson.01]\nmemory_mb = 4000", r"\[lessons.01_rates_not_counts\]"),
        ("[lessons]\nmemory_mb = 4000", r"\[lessons.01_rates_not_counts\]"),
        ("[[lessons.01]]\nmemory_mb = 4000", r"\[lessons.01_rates_not_counts\]"),
        ("[lessons.02]\nmemory = 4000", r"\[lessons.02\].*no setting 'memory'"),
        ("[lessons.01b]\nworked_solutions = false", r"Move it from .* to \[lessons.01_rates"),
        ("[lessons.03a]\nModel-Answers = false", "model_answers cannot be set for one sitting"),
        ("release = [“a.csv”]", "straight quotes"),
        ("due = 2026-10-05", "a date belongs under a heading"),
        ("extensions = {Ada = 2026-10-05}", "a date belongs under a heading"),
        ("[lessons.01]\ndue = 2026-10-05", "needs the course's time zone"),
        ('[lessons.01]\ndue = "05/10/2026"', "year first"),
        ("[lessons.01]\ndue = 17:00:00", "year first"),
        ("[lessons.01]\nextensions = {Ada = 2}", "Give it a due date"),
        ('extensions = ["Ada"]', "number of days or a date"),
        ("extensions = {Ada = -2}", "number of days or a date"),
        ('time_zone = "EST"', "America/New_York"),
        ('late_percent = "10%"', "no quotes or unit"),
        ("release = [1]", "must be a list"),
        ('release = ["../a.csv"]', "inside the lesson's"),
        ('release = ["/a.csv"]', "inside the lesson's"),
        ('release = [""]', "inside the lesson's"),
        (r'release = ["data\new.csv"]', "with / between"),
    ],
)
def test_a_slip_gets_a_message_that_names_it(course, text, message):
    write(course, text)
    with pytest.raises(UserError, match=message) as error:
        settings_for(course, LESSON)
    assert SETTINGS in str(error.value)


def test_the_heading_of_a_deleted_lesson_is_named_with_the_way_out(course):
    remember(course, "07_finding_the_proxy", memory_mb=4000)
    shutil.rmtree(course.solution("07_finding_the_proxy").parent)
    with pytest.raises(UserError, match=r"\[lessons.07_finding_the_proxy\].*delete the heading"):
        settings_for(course, LESSON)


def test_remember_keeps_the_shipped_comments_above_its_heading(course):
    before = read(course)
    remember(course, LESSON, memory_mb=4000)
    assert read(course).startswith(before)


def test_remember_changes_only_the_number(course):
    text = "# Ours\n[lessons.01]  # rates\nMemory-MB = 4000  # the laptop\n\n# The end\n"
    write(course, text)
    remember(course, LESSON, memory_mb=3000)
    assert read(course) == text.replace("4000", "3000")


def test_remember_writes_nothing_that_could_not_be_read_again(course):
    before = read(course)
    with pytest.raises(UserError, match="cpu_seconds must be a number"):
        remember(course, LESSON, cpu_seconds=0)
    assert read(course) == before


def test_a_course_without_the_file_does_not_get_the_checkouts_settings(course, monkeypatch):
    checkout = course.root.parent
    (checkout / SETTINGS).write_text("# How to\nmemory_mb = 500\n")
    monkeypatch.setattr(settings, "COURSE_ROOT", checkout)
    (course.root / SETTINGS).unlink()
    remember(course, LESSON, cpu_seconds=3)
    assert settings_for(course, LESSON) == LessonSettings(cpu_seconds=3)
    assert read(course).startswith("# How to\n")
