"""The autograder, in Gradescope's folders. This environment stands in for that of setup.sh."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from helpers.grading.simulated import as_bytes, typical, worked

pytestmark = pytest.mark.end_to_end


def unpack(room, lesson, root):
    room.command("export", "gradescope", lesson)
    with zipfile.ZipFile(room.course.root / f"{lesson}-gradescope.zip") as archive:
        archive.extractall(root / "source")
        modes = {archive.getinfo(n).external_attr >> 16 for n in ("setup.sh", "run_autograder")}
    assert modes == {0o100755}
    shutil.copy(root / "source" / "run_autograder", root)
    for folder in ("results", "submission", "fairlab"):
        (root / folder).mkdir()
    (root / "fairlab" / "venv").symlink_to(sys.prefix)


def submit(root, content):
    (root / "submission" / "my work.ipynb").write_bytes(content)
    subprocess.run(["bash", "run_autograder"], cwd=root, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_marks_and_diagnoses_are_those_of_fairlab_grade(classroom, tmp_path):
    lesson = classroom.course.lesson("01")
    unpack(classroom, lesson, tmp_path)
    notebooks = {
        f"{name}.ipynb": typical(classroom.course, lesson, ord(name[0])) for name in "abcd"
    }
    rows = classroom.grade(lesson, classroom.download(notebooks))
    weakest = min(rows, key=lambda name: float(rows[name]["auto_points"]))
    results = submit(tmp_path, as_bytes(notebooks[f"{weakest}.ipynb"]))
    marks = json.loads(classroom.read(lesson, f"records/{weakest}.json"))["marks"].values()
    assert results["score"] == float(rows[weakest]["auto_points"])
    assert any(mark["status"] == "wrong" for mark in marks)
    for test, mark in zip(results["tests"], marks, strict=True):
        assert test["score"] == mark["points"] and mark["message"] in test["output"]


def test_a_course_own_lesson_and_settings_go_in_but_not_its_students(classroom, tmp_path):
    lesson = classroom.add_lesson()
    classroom.settings('extensions = {"Zebedee" = 2}\n[lessons.20]\nmarked_questions = ["how"]')
    unpack(classroom, lesson, tmp_path)
    assert "Autograder points: 7. To mark by hand: 3." in classroom.said
    source = tmp_path / "source"
    assert not any(b"Zebedee" in path.read_bytes() for path in source.rglob("*") if path.is_file())
    assert "nbgrader==" in (needs := (source / "requirements.txt").read_text())
    assert "playwright" not in needs
    limits = json.loads((source / "rules.json").read_bytes())["limits"]
    assert limits["most_seconds"] < 600 and limits["resident_mb"] < 768
    results = submit(tmp_path, as_bytes(worked(classroom.course, lesson)))
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [(4, 4), (3, 3)]
    results = submit(tmp_path, b"%PDF-1.7")
    assert results["score"] == 0 and "is a PDF" in results["output"]


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="It needs root.")
def test_without_landlock_the_solution_is_closed_to_a_submission(tmp_path):
    (tmp_path / "solution").write_text("42")
    (tmp_path / "lesson").write_text("?")
    tmp_path.chmod(0o755)
    code = """if True:
        import os, pathlib
        from helpers.grading.gradescope.autograder import _become_nobody
        _become_nobody([pathlib.Path("solution")])
        print(os.access("lesson", os.R_OK), os.access("solution", os.R_OK), os.access(".", os.W_OK))
    """
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"True", b"False", b"False"], done.stderr
