"""Any one store can be lost or be older. The marks are then right, or the command refuses."""

import shutil

import pytest

from helpers.errors import UserError
from helpers.grading.json_files import load
from helpers.grading.simulated import worked

LESSON, ROSTER = "20_short", "Student,ID,Section\nAda L,7,A\nBo C,8,A\n"
RIGHT = {"7": "2", "8": "7"}


def hand_in(room, name, **answers):
    return room.download({name: worked(room.course, LESSON, {"how": None} | answers)})


@pytest.fixture(scope="module")
def term(new_classroom, tmp_path_factory):
    """A course as it is today, and as it was yesterday, before Ada handed in again."""
    room, kept = new_classroom(), tmp_path_factory.mktemp("backups")
    room.add_lesson()
    room.grade(LESSON, hand_in(room, "lada_7_1_a.ipynb", why="One."), room.roster(ROSTER))
    room.mark(LESSON, "lada_7", comment="Old.", why=3)
    room.grade(LESSON)
    shutil.copytree(room.course.root, kept / "yesterday")
    room.grade(LESSON, hand_in(room, "lada_7_2_a.ipynb", why="Two.", double=None))
    room.grade(LESSON, hand_in(room, "cbo_8_3_a.ipynb", why="Three."))
    sheet = room.fill(room.sheets(LESSON) / "20-why.xlsx", {"Two": (2, "New.")}, kept / "a.xlsx")
    room.command("marks", LESSON, sheet)
    room.command("set", LESSON, "Bo C", "why", "3")
    assert room.canvas(LESSON) == RIGHT
    shutil.copytree(room.course.root, kept / "today")
    return room, kept


@pytest.fixture
def room(term):
    room, kept = term
    shutil.rmtree(room.course.root)
    shutil.copytree(kept / "today", room.course.root)
    return room


def spoil(room, kept, name, how):
    path, older = room.course.root / name, kept / "yesterday" / name
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    if how == "older":
        (shutil.copytree if older.is_dir() else shutil.copy)(older, path)


OWN = f"results/{LESSON}"
DERIVED = [
    "gradebook.db",
    "autograded",
    *(f"{OWN}/{n}" for n in ("cache", "records", "totals.json")),
]
KEPT = ["results", "results/people.json", OWN]
KEPT += [f"{OWN}/{name}" for name in ("decisions.json", "handins.json")]


@pytest.mark.parametrize("how", ["lost", "older"])
@pytest.mark.parametrize("name", DERIVED)
def test_what_is_worked_out_is_written_again(room, term, name, how):
    spoil(room, term[1], name, how)
    assert "had been entered already" in room.command("marks", LESSON, term[1] / "a.xlsx")
    assert room.canvas(LESSON) == RIGHT and "have changed" not in room.said
    page = room.read(LESSON, "feedback/lada_7.html")
    assert "New." in page and "Old." not in page and room.marker_copy(LESSON, "lada_7")
    with room.gradebook() as gradebook:
        assert {
            n.student.lms_user_id: n.score for n in gradebook.notebook_submissions(LESSON, LESSON)
        } == {"7": 2, "8": 7}


@pytest.mark.parametrize("how", ["lost", "older"])
@pytest.mark.parametrize("name", KEPT)
def test_without_what_cannot_be_worked_out_nothing_is_marked(room, term, name, how):
    spoil(room, term[1], name, how)
    with pytest.raises(UserError, match="Restore"):
        room.grade(LESSON, hand_in(room, "lada_7_1_a.ipynb", why="One."))


def test_a_lost_notebook_is_named_when_it_is_needed(room, term):
    for name in ("handins", "cache"):
        spoil(room, term[1], f"{OWN}/{name}", "lost")
    with pytest.raises(UserError, match=r"handins/\w+\.ipynb is missing"):
        room.grade(LESSON)


def test_an_edit_in_an_older_gradebook_is_not_read_twice(room, term):
    room.mark(LESSON, "cbo_8", why=1)
    shutil.copy(room.course.root / "gradebook.db", term[1] / "with an edit.db")
    room.command("set", LESSON, "Bo C", "why", "2.5", "On appeal.")
    shutil.copy(term[1] / "with an edit.db", room.course.root / "gradebook.db")
    room.grade(LESSON)
    assert room.canvas(LESSON)["8"] == "6.5"


def test_the_decisions_are_only_added_to(room, term):
    before, now = (load(term[1] / day / OWN / "decisions.json") for day in ("yesterday", "today"))
    assert now["decisions"][: len(before["decisions"])] == before["decisions"]


def test_a_notebook_is_kept_once(room):
    kept = [path for path in room.course.root.rglob("*.ipynb") if b"Three." in path.read_bytes()]
    # The other two are Formgrader's copy, which is made afresh.
    assert sorted(path.parent.name for path in kept) == [LESSON, "cache", "handins"]


@pytest.mark.parametrize(("roster", "name"), [("", "Addie"), (ROSTER, "Ada")])
def test_a_name_typed_in_formgrader_gives_way_only_to_a_rosters(room, roster, name):
    room.grade(LESSON, room.roster(roster or "name\nBo C"))
    with room.gradebook() as gradebook:
        gradebook.update_or_create_student("lada_7", first_name="Addie", email="a@example.org")
    room.grade(LESSON)
    with room.gradebook() as gradebook:
        ada = gradebook.find_student("lada_7")
        assert (ada.first_name, ada.email, ada.lms_user_id) == (name, "a@example.org", "7")


@pytest.mark.parametrize("text", ["", '{"format": 2', "{}", "[]", "2"])
def test_a_damaged_file_is_not_taken_for_an_empty_one(tmp_path, text):
    (tmp_path / "ada.json").write_text(text)
    with pytest.raises(UserError, match="is damaged"):
        load(tmp_path / "ada.json")


@pytest.mark.parametrize("name", ["results/people.json", *KEPT[-2:]])
def test_an_edited_store_is_named(room, name):
    path = room.course.root / name
    path.write_text(path.read_text("utf-8").replace("lada_7", "lada_8", 1), "utf-8")
    with pytest.raises(UserError, match=f"{path.name} is damaged, or was edited"):
        room.grade(LESSON)


def test_other_line_ends_are_no_edit(room):
    for path in room.course.root.glob("results/**/*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    room.grade(LESSON)
    assert room.canvas(LESSON) == RIGHT and "ran 0 of" in room.said


def test_notebooks_that_were_cut_short_are_made_again_or_named(room):
    for folder in ("cache", "handins"):
        for path in (room.course.root / OWN).glob(f"{folder}/*.ipynb"):
            path.write_bytes(path.read_bytes()[:100])
        if folder == "cache":
            room.grade(LESSON)
            assert room.marker_copy(LESSON, "lada_7")["cells"]
    shutil.rmtree(room.course.root / OWN / "cache")
    with pytest.raises(UserError, match=r"handins/\w+\.ipynb is missing, damaged"):
        room.grade(LESSON)


def test_without_the_records_the_handins_that_count_are_known(room, term):
    spoil(room, term[1], f"{OWN}/records", "lost")
    assert len(room.codes(LESSON, "counts")) == 2
