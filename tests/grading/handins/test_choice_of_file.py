"""Which of one student's files is marked, and where each limit lies. No code runs."""

import io
import json
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from helpers.course.files import zipped
from helpers.course.folder import Course
from helpers.grading.handins import cells
from helpers.grading.handins.choosing import choose
from helpers.grading.handins.files import File, open_handins
from helpers.grading.scheme import from_release
from helpers.grading.simulated import as_bytes, worked
from helpers.grading.status import Status, Unmarkable
from helpers.paths import COURSE_ROOT

LESSON, COURSE = "01_rates_not_counts", Course(COURSE_ROOT)
SCHEME = from_release(COURSE.release(LESSON))
FULL = as_bytes(worked(COURSE, LESSON))
FEWER = as_bytes(worked(COURSE, LESSON, {"what_to_report": None}))
OTHER = as_bytes(worked(COURSE, LESSON, {"what_to_report": "Nothing."}))
BLANK, CUT, NO_LESSON = COURSE.release(LESSON).read_bytes(), FULL[:99], b'{"cells": []}'


def file(name, content=FULL, **rest):
    return File(("ada", name), len(content), open=lambda: io.BytesIO(content), **rest)


# The file that is marked comes first.
CHOICES = {
    "more answers beat a later upload": [file("a.ipynb"), file("b.ipynb", FEWER, sequence=2)],
    "a later upload beats a later time": [file("a.ipynb", sequence=2), file("b.ipynb", modified=9)],
    "a later time beats a longer name": [file("a.ipynb", modified=1), file("a (1).ipynb")],
    "a numbered copy was made later": [file("a (1).ipynb"), file("a.ipynb")],
    "work beside a damaged copy": [file("a.ipynb", FEWER), file("b.ipynb", CUT)],
    "a blank beside another notebook": [file("a.ipynb", BLANK), file("b.ipynb", NO_LESSON)],
    "a blank beside data": [file("a.ipynb", BLANK), file("b.csv", b"1,2")],
}


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("case", CHOICES)
def test_the_file_that_is_marked(case, order):
    assert choose(list(order(CHOICES[case])), SCHEME).file is CHOICES[case][0]


@pytest.mark.parametrize(
    ("content", "is_named"),
    [(FULL, False), (FEWER, False), (OTHER, True), (CUT, True)],
    ids=["the same", "fewer answers", "another answer", "damaged"],
)
def test_a_copy_is_named_if_work_may_be_lost_with_it(content, is_named):
    chosen = choose([file("a.ipynb", modified=9), file("b.ipynb", content)], SCHEME)
    assert ("b.ipynb" in " ".join(chosen.notes)) == is_named


NO_MARK = {
    "a blank beside a damaged copy": (
        [file("a.ipynb", BLANK), file("b.ipynb", CUT)],
        Status.DAMAGED,
    ),
    "data and another notebook": (
        [file("a.csv", b"1,2"), file("b.ipynb", NO_LESSON)],
        Status.WRONG_LESSON,
    ),
    "only data": ([file("a.csv", b"1,2")], Status.NOT_A_NOTEBOOK),
    "only the exchange's receipt": ([file("timestamp.txt", b"noon")], Status.EMPTY),
    "a damaged zip": ([file("a.zip", b"PK")], Status.DAMAGED),
    "200 notebooks": ([file("a.ipynb", b"")] * 200, Status.EMPTY),
    "201 notebooks": ([file("a.ipynb", b"")] * 201, Status.TOO_LARGE),
}


@pytest.mark.parametrize("case", NO_MARK)
def test_why_there_is_no_mark(case):
    files, status = NO_MARK[case]
    with pytest.raises(Unmarkable) as caught:
        choose(files, SCHEME)
    assert caught.value.status == status


@pytest.mark.parametrize(("count", "length"), [(2_000, 0), (1, 2_000_000)])
def test_a_notebook_may_reach_a_limit_but_not_pass_it(count, length):
    typed = [{"cell_type": "code", "source": "x" * length}] * count
    assert len(cells.read_cells(json.dumps({"cells": typed}).encode(), "a")) == count
    with pytest.raises(Unmarkable, match="has over"):
        cells.read_cells(json.dumps({"cells": [*typed, {"source": "x"}]}).encode(), "a")


@pytest.mark.parametrize(("year", "is_dated"), [(1980, False), (1981, True), (2026, True)])
def test_a_zip_that_keeps_no_times_gives_none(tmp_path, year, is_dated):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("ada.ipynb", (year, 1, 1, 0, 0, 0)), "")
    with open_handins(tmp_path / "a.zip") as (found,):
        assert (found.modified is not None) == is_dated


ZIPPED = zipped({"a.ipynb": NO_LESSON * 20, "b.ipynb": b"{}"})


@given(st.integers(0, len(ZIPPED)), st.integers(0, 30), st.binary(max_size=4))
@example(50, 10, b"")
def test_a_zip_that_is_damaged_anywhere_stops_only_its_own_student(start, lost, instead):
    with pytest.raises(Unmarkable):
        choose([file("a.zip", ZIPPED[:start] + instead + ZIPPED[start + lost :])], SCHEME)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"], ids=["macOS", "Windows"])
def test_a_name_in_a_zip_that_does_not_say_its_encoding(tmp_path, encoding):
    name = "Zoë Müller.ipynb".encode(encoding)
    stand_in = "x" * len(name)
    (path := tmp_path / "all.zip").write_bytes(
        zipped({stand_in: FULL}).replace(stand_in.encode(), name)
    )
    with open_handins(path) as (only,):
        assert (only.name, only.read()) == ("Zoë Müller.ipynb", FULL)


def test_a_download_that_may_not_be_read_is_not_called_damaged(desk, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied", str(path))

    download = desk.download({"ada.ipynb": b"{}"})
    # Root may read any file, so the refusal is made up.
    monkeypatch.setattr(zipfile, "ZipFile", refuse)
    with pytest.raises(PermissionError):
        desk.grade("20_short", download)
