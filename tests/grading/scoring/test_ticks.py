"""What passes in a real kernel passes in marking, or else is held for the instructor."""

import os
import shutil
import time

import pytest
from nbclient import NotebookClient

from helpers.course.folder import Course
from helpers.course.kernels import without_ports
from helpers.exercises.catalogue import find_lesson
from helpers.exercises.saved_checks import SavedCheck, as_attribute, definitions_in
from helpers.grading.simulated import cell_of, worked
from helpers.paths import COURSE_ROOT
from tests.grading.stored import move_in
from tests.habits import LESSON, NAME, ONLY_THERE, RIGHT, answer, card_in, carry_out

pytestmark = pytest.mark.end_to_end

TEST = f"{NAME}_check"
WRONG = answer('return people.groupby("group")["selected"].sum()')[1]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    where = {"metadata": {"path": tmp_path_factory.mktemp("student")}}

    def execute(notebook):
        NotebookClient(notebook, resources=where, config=without_ports()).execute()

    return carry_out(RIGHT | ONLY_THERE, execute)


@pytest.fixture(scope="module")
def new_room(new_classroom, new_course_folder, tmp_path_factory):
    folder = shutil.copytree(new_course_folder, tmp_path_factory.mktemp("today") / "course")
    (folder / "fairlab.toml").write_text("marked_questions = []")
    return lambda: move_in(new_classroom(), folder)


def without_outputs(notebook):
    return notebook | {"cells": [cell | {"outputs": []} for cell in notebook["cells"]]}


def graded(room, notebooks):
    """The row of each, by its key."""
    names = {key: f"pupil{'x' * n}y" for n, key in enumerate(notebooks)}
    roster = room.roster("\n".join(["student", *names.values()]))
    for key, notebook in notebooks.items():
        room.hand_in(f"{names[key]}.ipynb", notebook)
    rows = room.grade(LESSON, room.handins, roster)
    return {key: rows[name] for key, name in names.items()}


def test_a_habit_is_ticked_and_gets_full_marks(saved, new_room, subtests):
    for habit, row in graded(new_room(), {habit: saved[habit] for habit in RIGHT}).items():
        with subtests.test(habit):
            assert card_in(saved[habit]).startswith("✓")
            assert (row["auto_points"], row["status"]) == ("19", "marked"), row["note"]


def test_what_lies_further_down_is_found_without_any_saved_output(saved, new_room):
    habits = [habit for habit in RIGHT if "below" in habit and "mended" not in habit]
    rows = graded(new_room(), {habit: without_outputs(saved[habit]) for habit in habits})
    assert {habit: row["auto_points"] for habit, row in rows.items()} == dict.fromkeys(habits, "19")


def test_a_tick_that_marking_fails_is_held_with_its_cause(saved, new_room):
    for cause, row in graded(new_room(), {cause: saved[cause] for cause in ONLY_THERE}).items():
        assert card_in(saved[cause]).startswith("✓"), cause
        assert (row["auto_points"], row["status"]) == ("18", "to check"), cause
        assert cause in row["note"] and TEST in row["note"]


def forged(source=WRONG, judged=WRONG, **fields):
    notebook = worked(Course(COURSE_ROOT), LESSON, {NAME: source})
    tick = dict(status="passed", code=dict(definitions_in(judged)), versions={}, edition="0")
    html = f"<div{as_attribute([SavedCheck(f'01.{NAME}', **tick | fields)])}>✓ Correct</div>"
    cell_of(notebook, TEST)["outputs"] = [{"data": {"text/html": html}}]
    return notebook


def test_a_forged_tick_earns_nothing_and_one_for_other_code_holds_nothing(new_room):
    notebooks = {
        "forged": forged(),
        "edited since": forged(judged=answer("return 1")[1]),
        "blank": forged(None, code={}),
        "a cross": forged(status="wrong"),
        "with markup": forged(versions={"pandas": "<script>=1+1"}),
    }
    rows = graded(new_room(), notebooks)
    assert {row["auto_points"] for row in rows.values()} == {"18"}
    assert [key for key, row in rows.items() if row["status"] == "to check"] == ["forged"]


def test_accept_settles_one_or_all_until_the_answer_changes(new_room):
    room = new_room()
    for name in ("ada", "bo", "cy", "di"):
        room.hand_in(f"{name}.ipynb", forged(f"{WRONG}\n# {name}"))

    def held():
        return [r["student"] for r in room.sheet(LESSON, "grades.csv") if r["status"] == "to check"]

    room.grade(LESSON, room.handins)
    assert f"fairlab accept {LESSON} ada" in room.said
    assert f"Accepted for ada: {TEST} passed" in room.command("accept", "01", "ada")
    assert f"{TEST} now has 1 of 1" in room.command("accept", "01", "bo", "--as-ticked")
    assert "No mark of theirs" in room.command("accept", "01", "ada")
    assert held() == ["cy", "di"]
    room.mark(LESSON, "cy", **{TEST: 0.5})
    assert "for cy" not in room.command("accept", "01") and held() == []
    points = {name: row["auto_points"] for name, row in room.grade(LESSON).items()}
    assert points == {"ada": "18", "bo": "19", "cy": "18.5", "di": "18"}
    assert "passed its check in your notebook" in room.read(LESSON, "feedback/ada.html")

    other = answer("return 2")[1]
    resubmitted = room.hand_in("ada.ipynb", forged(other, other))
    os.utime(resubmitted, (time.time() + 60,) * 2)
    room.grade(LESSON, room.handins)
    assert held() == ["ada"]


def test_an_instructors_further_test_is_no_surprise(new_room, saved):
    room, check = new_room(), f'check("01.{NAME}")'
    room.edit(LESSON, check, f"{check}\n### BEGIN HIDDEN TESTS\nassert 0\n### END HIDDEN TESTS")
    room.edit(LESSON, "assert 0", f'assert "display" not in {NAME}.__code__.co_names')
    (row,) = graded(room, {"": saved["display"]}).values()
    assert (row["auto_points"], row["status"]) == ("18", "marked")


def test_one_wrong_denominator_costs_its_own_points_alone(new_room):
    exercise = find_lesson(LESSON).exercises["true_positive_rate"]
    wrong = {m.name: {exercise.name: exercise.as_cell(m.answer)} for m in exercise.mistakes}
    wrong["blank"] = {exercise.name: None}
    notebooks = {name: worked(Course(COURSE_ROOT), LESSON, own) for name, own in wrong.items()}
    rows = graded(new_room(), notebooks)
    assert {name: row["auto_points"] for name, row in rows.items()} == dict.fromkeys(wrong, "17")
