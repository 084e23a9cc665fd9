"""The package as someone gets it who has no checkout."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from helpers.paths import COURSE_ROOT, DATASETS, LESSONS

pytestmark = pytest.mark.end_to_end

LESSON = "01_rates_not_counts"
DIFFERENCES = 3


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment in which `helpers` is the wheel's copy. The libraries are this one's."""
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(COURSE_ROOT)).build(directory=str(folder), versions=["standard"])
    options = ["--quiet", "--no-index", "--no-deps", "--target", folder / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    return {"PYTHONPATH": str(folder / "site")}


def test_the_wheel_carries_the_course(installed, run, tmp_path):
    ask = "import helpers.paths; print(helpers.paths.COURSE_ROOT)"
    root = Path(run("python", "-c", ask, cwd=tmp_path, env=installed).stdout.strip())
    assert root.is_relative_to(installed["PYTHONPATH"])
    for shipped in (*LESSONS.glob("*/*.ipynb"), *DATASETS.glob("*.*")):
        assert (root / shipped.relative_to(COURSE_ROOT)).read_bytes() == shipped.read_bytes()


def test_init_and_grade(installed, run, tmp_path):
    run("fairlab", "init", "course", cwd=tmp_path, env=installed)
    course, handins = tmp_path / "course", tmp_path / "handins"
    handins.mkdir()
    for student, folder in (("finished", "solutions"), ("untouched", "lessons")):
        notebook = course / folder / LESSON / f"{LESSON}.ipynb"
        (handins / f"{student}.ipynb").write_bytes(notebook.read_bytes())
    run("fairlab", "grade", "01", handins, cwd=course, env=installed)

    with (course / "results" / LESSON / "grades.csv").open(encoding="utf-8-sig") as file:
        grades = {row["student"]: row for row in csv.DictReader(file)}
    assert float(grades["finished"]["auto_points"]) == float(grades["finished"]["auto_max"]) > 0
    assert float(grades["untouched"]["auto_points"]) == 0


def test_reproduce_gives_every_figure(installed, run, tmp_path):
    table = run("fairlab", "reproduce", "--csv", cwd=tmp_path, env=installed).stdout
    assert table.startswith("id,published,computed,agrees\n")
    rows = list(csv.DictReader(table.splitlines()))
    assert len({row["id"] for row in rows}) == 204
    assert [row["id"][:7] for row in rows if row["agrees"] != "yes"] == ["flores."] * DIFFERENCES


def test_audit_writes_its_report(installed, run, tmp_path):
    (tmp_path / "hires.csv").write_text("town,hired\n" + "a,1\na,1\nb,1\nb,0\n" * 30)
    command = ["fairlab", "audit", "hires.csv", "--group", "town", "--decision", "hired"]
    found = json.loads(run(*command, "--json", cwd=tmp_path, env=installed).stdout)
    assert found["groups"]["b"]["impact_ratio"] == 0.5
    run(*command, cwd=tmp_path, env=installed)
    assert "<table" in (tmp_path / "hires-audit.html").read_text(encoding="utf-8")


def test_lab_copies_the_lessons_and_serves_them(installed, serve, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", installed["PYTHONPATH"])
    assert "token=" in serve("lab", cwd=tmp_path)
    copied = {path.name for path in tmp_path.glob("my-lessons/*/*.ipynb")}
    assert copied == {path.name for path in LESSONS.glob("*/*.ipynb")}
