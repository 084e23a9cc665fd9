import shutil

import nbformat
import pytest

from helpers.course.build import build
from helpers.course.folder import Course, init_course
from helpers.errors import UserError

LESSON = "00_start_here"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_edited_text_is_stale_until_it_is_built(course, run):
    edit(course.text(LESSON), "Run a cell", "Run any cell")
    before = snapshot(course.root)
    assert "Stale" in run("fairlab", "build", "0", "--check", cwd=course.root, status=1).stdout
    assert snapshot(course.root) == before
    build(course, [LESSON])
    assert "Run any cell" in course.release(LESSON).read_text(encoding="utf-8")
    assert build(course, [LESSON]) == []


def test_an_edited_solution_notebook_reaches_the_text_and_the_release(course):
    edit(course.solution(LESSON), "Run a cell", "Run any cell")
    build(course, [LESSON])
    for path in (course.text(LESSON), course.release(LESSON)):
        assert "Run any cell" in path.read_text(encoding="utf-8")
    assert build(course, [LESSON]) == []


def test_a_lesson_may_be_a_notebook_alone(course):
    course.text(LESSON).unlink()
    shutil.rmtree(course.release(LESSON).parent)
    build(course, [LESSON])
    assert "invited / applied" not in course.release(LESSON).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("release", 'raise NotImplementedError()"', 'return 1"', "Someone has typed"),
        ("solution", "Ask for a hint", "Ask", "both been edited"),
        ("text", "### END SOLUTION", "", "has no `END SOLUTION`"),
    ],
)
def test_a_build_that_would_lose_work_or_fails_changes_nothing(course, file, old, new, cause):
    edit(course.text(LESSON), "Run a cell", "Run any cell")
    edit(getattr(course, file)(LESSON), old, new)
    before = snapshot(course.root)
    with pytest.raises(UserError, match=cause):
        build(course, [LESSON])
    assert snapshot(course.root) == before


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        (("*", "/"), r"exercises.py, line \d+: .*not in the base"),
        (("/", "/ /"), "not valid Python"),
    ],
)
def test_a_mistake_whose_edit_cannot_be_made_stops_a_build(course, pair, cause):
    with course.exercises(LESSON).open("a", encoding="utf-8") as file:
        file.write(f"share_invited.edit('slip', 'Why.', {pair})\n")
    with pytest.raises(UserError, match=cause):
        build(course, [LESSON])


def test_a_stray_file_and_mere_outputs_do_not_stop_a_build(course):
    stray = course.release(LESSON).with_name("my notes.txt")
    stray.write_text("keep")
    notebook = nbformat.read(course.release(LESSON), 4)
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="Ready.")]
    nbformat.write(notebook, course.release(LESSON))
    assert build(course, [LESSON]) == [course.release(LESSON)]
    assert stray.read_text() == "keep"


def test_init_again_restores_what_is_missing_and_overwrites_nothing(course):
    course.text(LESSON).write_text("mine")
    course.release(LESSON).unlink()
    assert init_course(course.root) == [course.release(LESSON)]
    assert course.text(LESSON).read_text() == "mine"


@pytest.mark.parametrize(
    "typed", ["1", "01", "01_Rates_Not_Counts", "lessons/01_rates_not_counts/"]
)
def test_a_lesson_is_found_however_it_is_typed(course, typed):
    assert course.lesson(typed) == "01_rates_not_counts"


def test_outside_a_course_folder_the_message_says_how_to_make_one(tmp_path):
    with pytest.raises(UserError, match="fairlab init"):
        Course.at(tmp_path)


def test_a_check_with_another_lessons_number_must_be_of_that_lesson(course):
    lesson = course.lesson("00")
    with course.text(lesson).open("a", encoding="utf-8") as text:
        text.write('\n# %%\ncheck("01.share_invited")\n')
    with pytest.raises(UserError, match=r'write check\("00.share_invited"\)'):
        build(course, [lesson])
