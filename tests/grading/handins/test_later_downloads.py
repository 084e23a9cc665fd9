"""Downloads may come in any order, and again. The right hand-in counts, and keeps its marks."""

import json
import os
import time

import pytest

from helpers.grading.simulated import cell_of, worked

LESSON = "01_rates_not_counts"
WRONG = "def selection_rate(selected):\n    return sum(selected)"
FIRST, SECOND = {"what_to_report": "A first answer."}, {"what_to_report": "A second answer."}
LAYOUTS = {
    "canvas": ("lovelaceada_7_{upload}_01_rates_not_counts.ipynb", "lovelaceada_7"),
    "moodle": ("Ada Lovelace_7_assignsubmission_file/a.ipynb", "Ada Lovelace_7"),
    "plain": ("ada.ipynb", "ada"),
}


def points(row):
    return row["auto_points"], row["written_points"], row["status"]


def counted_answer(desk, student):
    return json.loads(desk.read(LESSON, f"records/{student}.json"))["answers"]["what_to_report"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("order", ["1 2 1", "2 1", "1 2 copy"])
def test_an_earlier_download_rolls_nothing_back(desk, layout, order):
    name, student = LAYOUTS[layout]
    first = {name.format(upload=81): worked(desk.course, LESSON, FIRST)}
    second = {name.format(upload=82): worked(desk.course, LESSON, SECOND)}
    downloads = {
        "1": desk.download(first),
        "2": desk.download(second),
        "copy": desk.download(first),
    }
    for key in order.split():
        (row,) = desk.grade(LESSON, downloads[key]).values()
        if key == "2":
            desk.mark(LESSON, student, two_true_claims=3, what_to_report=2)
    assert counted_answer(desk, student) == SECOND["what_to_report"]
    assert points(row) == ("11", "5", "marked") and "ran 0 of 1" in desk.said


def test_canvas_orders_uploads_whatever_the_files_times(desk):
    name, student = LAYOUTS["canvas"]
    for upload, answers in [(82, SECOND), (81, FIRST)]:
        notebook = worked(desk.course, LESSON, answers)
        desk.grade(LESSON, desk.download({name.format(upload=upload): notebook}))
    assert counted_answer(desk, student) == SECOND["what_to_report"]
    desk.grade(LESSON, desk.download({name.format(upload=83): notebook}))
    assert counted_answer(desk, student) == FIRST["what_to_report"]


def test_two_canvas_downloads_unpacked_into_one_folder(desk):
    name, student = LAYOUTS["canvas"]
    desk.hand_in(name.format(upload=82), worked(desk.course, LESSON, SECOND))
    first = desk.hand_in(name.format(upload=81), worked(desk.course, LESSON, FIRST))
    os.utime(first, (time.time() + 60,) * 2)
    desk.grade(LESSON, desk.handins)
    assert counted_answer(desk, student) == SECOND["what_to_report"]


@pytest.mark.parametrize("slip", ["untouched", "with a note", "barely begun"])
def test_a_lesson_uploaded_by_mistake_replaces_nothing(desk, slip):
    desk.grade(LESSON, desk.download({"ada.ipynb": worked(desk.course, LESSON)}))
    desk.mark(LESSON, "ada", two_true_claims=1, what_to_report=0)
    blank = json.loads(desk.course.release(LESSON).read_bytes())
    if slip == "with a note":
        blank["cells"].insert(1, {"cell_type": "markdown", "source": "Ada, lab 1"})
    if slip == "barely begun":
        cell_of(blank, "selection_rate")["source"] = WRONG
    row = desk.grade(LESSON, desk.download({"ada.ipynb": blank}))["ada"]
    assert points(row) == ("11", "1", "marked")
    assert (
        "earlier hand-in's marks stand. ada.ipynb leaves most of its answers blank" in row["note"]
    )


def test_a_download_after_an_email_asks_which_counts(desk):
    roster = desk.roster('Student,ID,Section\n"Lovelace, Ada",7,A\n')
    emailed = desk.download({"Ada Lovelace.ipynb": worked(desk.course, LESSON, SECOND)})
    desk.grade(LESSON, emailed, roster)
    desk.mark(LESSON, "Ada Lovelace", two_true_claims=3, what_to_report=2)
    canvas = {LAYOUTS["canvas"][0].format(upload=81): worked(desk.course, LESSON, FIRST)}
    (row,) = desk.grade(LESSON, desk.download(canvas)).values()
    assert row["status"] == "to check" and "fairlab prefer" in desk.said
    assert desk.canvas(LESSON) == {}
    desk.prefer(LESSON, "Ada Lovelace.ipynb")
    desk.grade(LESSON, desk.download(canvas))
    assert desk.canvas(LESSON) == {"7": "16"}
