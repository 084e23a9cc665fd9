"""Zips and damaged notebooks, and telling one lesson from another. No student's code runs."""

import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.grading.handins import files
from helpers.grading.handins.cells import as_cell, read_cells
from helpers.grading.handins.choosing import LIKE_ENOUGH, choose
from helpers.grading.handins.matching import match
from helpers.grading.json_files import load
from helpers.grading.sandbox.plan import plan
from helpers.grading.scheme import from_release
from helpers.grading.simulated import worked
from helpers.grading.status import Unmarkable
from helpers.paths import COURSE_ROOT, LESSONS

LESSON = "01_rates_not_counts"
SCHEMES = {path.stem: from_release(path) for path in sorted(LESSONS.glob("*/*.ipynb"))}


def cells_of(lesson):
    return [as_cell(cell) for cell in worked(Course(COURSE_ROOT), lesson)["cells"]]


NAMES = st.text("aé李 .-_/\\[*<'=\n", min_size=1)


def test_limits_refuse_without_unpacking(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../../ada.ipynb", b" " * 2_000_000)
    monkeypatch.setattr(files, "MAX_FILE_MB", 1)
    with files.open_handins(tmp_path / "a.zip") as found:
        assert [file.parts for file in found] == [("ada.ipynb",)]
        with pytest.raises(Unmarkable, match="over 1 MB"):
            choose(found, SCHEMES[LESSON])
    for limit, message in [("MAX_ZIP_MB", "unpacks to over"), ("MAX_FILES", "holds over")]:
        monkeypatch.setattr(files, limit, 0)
        with pytest.raises(UserError, match=message), files.open_handins(tmp_path / "a.zip"):
            pass
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


@pytest.mark.parametrize("lesson", SCHEMES)
def test_a_lesson_is_known_by_its_text_alone(lesson):
    cells = cells_of(lesson)
    bare = [type(cell)(cell.is_code, cell.source) for cell in cells]
    work = match(SCHEMES[lesson], bare)
    assert work.answers == match(SCHEMES[lesson], cells).answers
    assert all(work.answers.values()) and not work.notes
    like = [
        name for name, scheme in SCHEMES.items() if match(scheme, cells).likeness >= LIKE_ENOUGH
    ]
    assert like == [lesson]


def test_cells_that_no_answer_needs_are_not_run():
    steps = plan(match(SCHEMES[LESSON], cells_of(LESSON))).steps
    given = {s.source for s in steps if not s.grade_id and not s.source.startswith("def ")}
    assert given == {"import pandas as pd", "from helpers.exercises import check"}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | NAMES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("nbgrader"), inner),
    max_leaves=4,
)


@given(st.data())
def test_no_damage_to_cells_stops_the_tests_from_being_planned(data):
    cells = worked(Course(COURSE_ROOT), LESSON)["cells"]
    for _ in range(8):
        cell = cells.pop(data.draw(st.integers(0, len(cells) - 1)))
        key = data.draw(st.sampled_from(["source", "metadata", "id", "cell_type", "outputs"]))
        for _ in range(data.draw(st.integers(0, 2))):
            cells.insert(data.draw(st.integers(0, len(cells))), cell | {key: data.draw(JSON)})
    work = match(SCHEMES[LESSON], read_cells(json.dumps({"cells": cells}).encode(), "a"))
    tests = sorted((step.grade_id, step.source) for step in plan(work).steps if step.is_test)
    assert tests == sorted((t.id, t.master.source) for t in SCHEMES[LESSON].in_lesson("test"))


def test_a_record_from_a_later_version_is_refused(tmp_path):
    (tmp_path / "records").mkdir()
    (tmp_path / "records" / "ada.json").write_text('{"format": 4}')
    with pytest.raises(UserError, match="newer fairlab"):
        load(tmp_path / "records" / "ada.json")
