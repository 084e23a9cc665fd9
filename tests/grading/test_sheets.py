"""Marking by question, on pages and in workbooks."""

import csv
from hashlib import sha256

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from helpers.errors import UserError
from helpers.grading.simulated import worked

LESSON = "20_short"
WHY = {
    "ada": "Since the first group is twice as large.",
    "bob": "=1+1 is <script>window.ran = 1</script> why \x07 $x^2$ is it.",
    "cyd": "To compare.",
}


def hand_in(room, **whys):
    files = {
        f"{name}.ipynb": worked(room.course, LESSON, {"why": why, "how": None})
        for name, why in whys.items()
    }
    return room.grade(LESSON, room.download(files))


@pytest.fixture
def room(classroom):
    classroom.add_lesson()
    hand_in(classroom, **WHY)
    return classroom


@pytest.fixture
def desk(desk):
    hand_in(desk, **WHY)
    return desk


def sheet(room):
    return room.sheets(LESSON) / "20-why.xlsx"


def enter(desk, path, marks, name="back.xlsx"):
    """`marks` are by a word of the answer."""
    return desk.marks(LESSON, desk.fill(path, marks, desk.handins / name))


def give(room, path, marks, status=0):
    """The same, through the command."""
    back = room.fill(path, marks, room.handins / "back.xlsx")
    return room.command("marks", LESSON, back, status=status)


def written(room):
    return [row["written_points"] for row in room.grade(LESSON).values()]


def test_markers_share_the_answers_and_see_the_rubric_but_no_names(room):
    folder = room.sheets(LESSON, "--marker", "Ana", "--marker", "Ben O'B")
    assert {path.stem for path in folder.iterdir()} == {"20-why-Ana", "20-why-Ben-O-B"}
    answers = []
    for path in folder.glob("*.xlsx"):
        marks = load_workbook(path)["Marks"]
        assert "names the denominator" in marks["A1"].value and "counts" not in marks["A1"].value
        assert "Because the groups differ in size." in marks["B1"].value
        answers += [(cell.value, cell.data_type) for cell in marks["A"][2:]]
        everything = str(list(marks.values)) + path.with_suffix(".html").read_text("utf-8")
        assert not any(f"{name}.ipynb" in everything or f">{name}" in everything for name in WHY)
    assert sorted(answers) == sorted((why.replace("\x07", ""), "s") for why in WHY.values())


def test_a_second_mark_is_shown_and_held_until_someone_has_seen_both(desk):
    first = sheet(desk)
    enter(desk, first, {"twice": (2, "Good."), "compare": 1, "script": 0})
    said = enter(
        desk, first, {"twice": (2, "Say why."), "compare": (3, "Enough.")}, name="ben.xlsx"
    )
    assert "cyd's why: 3 is in dispute with another mark (1)" in said
    rows = desk.grade(LESSON)
    assert [row["status"] for row in rows.values()] == ["marked", "marked", "to check"]
    assert "why has 1 in back.xlsx but 3 in ben.xlsx" in rows["cyd"]["note"]
    assert "Good.</p>\n<p>Say why." in desk.read(LESSON, "feedback/ada.html")

    second = sheet(desk)
    assert (
        "back.xlsx gives it 1. ben.xlsx gives it 3. Enough."
        in load_workbook(second)["Marks"]["E3"].value
    )
    enter(desk, second, {"compare": 1})
    desk.marks(LESSON, desk.handins / "ben.xlsx")
    assert written(desk) == ["2", "0", "1"]
    enter(desk, desk.sheets(LESSON, marked_too=True) / "20-why.xlsx", {"twice": 3})
    enter(desk, first, {"twice": (2, "Good.")})
    assert written(desk) == ["3", "0", "1"]


def comments(desk, student):
    page = desk.read(LESSON, f"feedback/{student}.html")
    return [marker for marker in ("Ana says", "From Ben") if marker in page]


def test_two_markers_files_with_one_name_are_told_apart_by_their_comments(desk):
    path = sheet(desk)
    for name, words in [("a.xlsx", "Ana says {}."), ("a (1).xlsx", "From Ben, who doubts it: {}")]:
        marks = {key: (2, words.format(n)) for n, key in enumerate(["twice", "compare", "script"])}
        said = enter(desk, path, marks, name)
    assert comments(desk, "ada") == ["Ana says", "From Ben"] and not said


def test_comments_that_a_marker_deletes_do_not_reach_the_students(desk):
    path, said = sheet(desk), {"twice": "Ana says", "compare": "Why?", "script": "Odd."}
    enter(desk, path, {key: (2, words) for key, words in said.items()})
    assert "ada's why: Ana says" in enter(desk, path, dict.fromkeys(said, 2))
    assert comments(desk, "ada") == []


def test_a_corrected_file_with_a_new_name_replaces_only_its_own_markers_comment(desk):
    hand_in(desk, dee="No reason.")
    path = sheet(desk)
    anas = {"compare": (1, "Why?"), "script": (1, "Odd."), "reason": (0, "Give one.")}
    bens = {key: (points, f"Ben has read {key}") for key, (points, _) in anas.items()}
    enter(desk, path, anas | {"twice": (2, "Ana says")}, "a.xlsx")
    enter(desk, path, bens | {"twice": (2, "From Ben")}, "b.xlsx")
    for name, words in [("a-v2.xlsx", "Too quick"), ("a-final.xlsx", "Well argued")]:
        enter(desk, path, anas | {"twice": (2, words)}, name)
    page = desk.read(LESSON, "feedback/ada.html")
    assert comments(desk, "ada") == ["From Ben"]
    assert "Well argued" in page and "Too quick" not in page


def test_a_comment_that_joins_another_is_counted_as_such(room):
    path = sheet(room)
    give(room, path, {"twice": (2, "Ana says")})
    back = room.fill(path, {"twice": (2, "From Ben")}, room.handins / "ben.xlsx")
    assert "1  entered, and joined to an earlier comment" in room.command("marks", LESSON, back)


def test_a_reused_comment_that_is_rewritten_everywhere_replaces_the_first(desk):
    path = sheet(desk)
    for words in ("Ana says", "From Ben"):
        enter(desk, path, dict.fromkeys(["twice", "compare", "script"], (2, words)))
    assert comments(desk, "ada") == ["From Ben"]


def test_a_comment_that_may_have_been_a_second_markers_is_named_when_it_is_replaced(desk):
    path = sheet(desk)
    enter(desk, path, {"twice": (2, "Ana says")}, "a.xlsx")
    said = enter(desk, path, {"twice": (2, "From Ben")}, "a (1).xlsx")
    assert comments(desk, "ada") == ["From Ben"] and said == "a.xlsx, ada's why: Ana says"
    assert desk.marks(LESSON, desk.handins / "a.xlsx") == said


@pytest.mark.parametrize(("upheld", "comment"), [(1, "Ana says"), (3, "From Ben")])
def test_the_comment_on_the_upheld_mark_stays_though_both_files_have_one_name(
    desk, upheld, comment
):
    path = sheet(desk)
    enter(desk, path, {"twice": (1, "Ana says")})
    enter(desk, path, {"twice": (3, "From Ben")})
    desk.mark(LESSON, "ada", why=upheld)
    desk.grade(LESSON)
    assert comments(desk, "ada") == [comment]


def test_a_comment_that_both_markers_wrote_stays_with_the_upheld_mark(desk):
    path = sheet(desk)
    for name, points in [("ana.xlsx", 2), ("ben.xlsx", 3)]:
        enter(desk, path, {"twice": (points, "Ana says")}, name)
    desk.mark(LESSON, "ada", why=3)
    desk.grade(LESSON)
    assert comments(desk, "ada") == ["Ana says"]


@pytest.mark.parametrize(
    ("shown", "rival", "points"),
    [((2.0, "Good.", 1), None, "3"), ((None, "", 0), None, ""), ((2.0, "Good.", 1), 1, "")],
)
def test_a_sheet_of_format_2_replaces_only_the_mark_that_it_showed(desk, shown, rival, points):
    """Its codes are made here as release 4a5f6bd made them."""
    path = sheet(desk)
    enter(desk, path, {"twice": (2, "Good.")})
    if rival:
        enter(desk, path, {"twice": rival}, "ben.xlsx")
    rows = load_workbook(path)["Marks"].iter_rows(min_row=3, values_only=True)
    (key,) = (row[5].split("-")[1] for row in rows if "twice" in row[0])
    whose, state = (sha256(repr(x).encode()).hexdigest() for x in ((LESSON, "why", "ada"), shown))
    old = desk.hand_in(
        "old.csv", f"Code,Mark,Out of,Comment\nq{whose[:8]}-{key}-{state[:6]},3,3,".encode()
    )
    desk.marks(LESSON, old)
    assert written(desk)[0] == points


def test_a_mark_from_formgrader_is_not_overwritten_and_can_decide(room):
    path = sheet(room)
    room.mark(LESSON, "ada", why=1)
    assert "ada's why: 2 is in dispute with another mark (1)" in give(room, path, {"twice": 2})
    assert room.grade(LESSON)["ada"]["status"] == "to check"
    room.mark(LESSON, "ada", why=1.5)
    assert written(room)[0] == "1.5"


def test_a_mark_stays_with_the_text_that_it_was_given_for(desk):
    path = sheet(desk)
    hand_in(desk, ada="Something else altogether.")
    assert "ada's why: 3 is for an answer that has changed" in enter(desk, path, {"twice": 3})
    assert written(desk)[0] == ""
    desk.prefer(LESSON, *desk.codes(LESSON, "does not count"))
    assert written(desk)[0] == "3"


def test_a_bad_row_is_named_and_the_others_are_entered(room):
    path = sheet(room)
    for typed, message in [(4, "from 0 to 3"), (-1, "from 0 to 3"), ("2/3", "not a number")]:
        assert message in give(room, path, {"twice": typed, "compare": " 1,5"}, status=1)
    assert "Were the files saved?" in give(room, path, {}, status=1)
    assert written(room) == ["", "", "1.5"]
    room.edit(LESSON, '"points": 3', '"points": 5')
    assert "has 5 points now" in give(room, path, {"twice": 3}, status=1)
    (room.handins / "other.csv").write_text("Code,Mark\nx,1")
    with pytest.raises(UserError, match="other.csv cannot be read, so no mark was entered"):
        room.command("marks", LESSON, room.handins)


def test_a_sheet_may_be_sorted_and_saved_as_csv(desk):
    _, head, *rows = load_workbook(
        desk.fill(sheet(desk), {"twice": "2,5", "compare": 0})
    ).active.values
    with (desk.handins / "a.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows(row[::-1] for row in [head, *rows[::-1]])
    desk.marks(LESSON, desk.handins)
    assert written(desk) == ["2.5", "", "0"]


def name_saved_by(page):
    page.reload()
    with page.expect_download() as download:
        page.get_by_text("Save marks").click()
    return download.value.suggested_filename


def test_a_question_is_marked_in_a_browser(desk, browser):
    with browser.new_page() as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address := sheet(desk).with_suffix(".html").as_uri())
        guide, answers = page.locator("aside").bounding_box(), page.locator("section")
        assert guide["x"] + guide["width"] <= answers.first.bounding_box()["x"]
        mark = answers.filter(has_text="twice").locator(".boxes input")
        mark.fill("2,5")
        answers.filter(has_text="twice").locator("textarea").fill('- "Twice", café\n- more')
        page.reload()
        answers.filter(has_text="compare").locator(".boxes input").fill("7")
        expect(page.get_by_role("status")).to_contain_text("1 of 3 marked")
        answers.filter(has_text="compare").locator(".boxes input").fill("0")
        with page.expect_download() as download:
            page.get_by_text("Save marks").click()
        download.value.save_as(saved := desk.handins / download.value.suggested_filename)
        names = [saved.name, name_saved_by(page)]
        assert page.evaluate("window.ran") is None and page.locator("math").count() == 1
    with browser.new_page() as another_markers:
        another_markers.goto(address)
        names.append(name_saved_by(another_markers))
    assert names[0] == names[1] != names[2] and saved.match("20-why-*.csv")
    desk.marks(LESSON, saved)
    assert written(desk) == ["2.5", "", "0"]
    assert '<li>"Twice", café</li>' in desk.read(LESSON, "feedback/ada.html")


def test_a_marker_ticks_the_rubric_reuses_a_comment_and_sees_what_is_unsaved(desk, browser):
    hand_in(desk, dee="I think: Because the groups differ in size.")
    with browser.new_page() as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(sheet(desk).with_suffix(".html").as_uri())
        first, second = (page.locator("section").filter(has_text=w) for w in ("twice", "I think"))
        expect(page.locator("section", has_text="word for word")).to_contain_text("I think")
        first.get_by_label("names the denominator").check()
        first.locator("textarea").fill("Give the counts too.")
        second.locator(".boxes input").fill("1")
        second.locator("select").select_option("Give the counts too.")
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("2 of 4 marked. Not saved yet")
        expect(first.get_by_label("names the denominator")).to_be_checked()
        with page.expect_download() as download:
            page.get_by_text("Save marks").click()
        download.value.save_as(desk.handins / "20-why.csv")
        page.reload()
        expect(page.get_by_role("status")).not_to_contain_text("Not saved")
    desk.marks(LESSON, desk.handins / "20-why.csv")
    assert written(desk) == ["3", "", "", "1"]
    assert "Give the counts too." in desk.read(LESSON, "feedback/dee.html")


def test_a_question_that_is_not_marked_earns_credit_for_an_attempt(room):
    assert "differ in size" not in room.read(LESSON, "feedback/ada.html")
    room.settings('[lessons.20]\nmarked_questions = ["how"]')
    assert written(room) == ["3", "3", ""]
    page = room.read(LESSON, "feedback/ada.html")
    assert "differ in size" in page and "both counts" not in page
    with room.gradebook() as gradebook:
        assert gradebook.find_submission(LESSON, "ada").score == 7
    give(room, sheet(room), {"compare": 1})
    room.settings("")
    assert written(room) == ["", "", "1"]
    room.settings('[lessons.20]\nmarked_questions = ["hwo"]')
    with pytest.raises(UserError, match="'hwo', which is no question"):
        room.grade(LESSON)


@pytest.mark.parametrize("upheld", [2, 3])
def test_formgrader_can_uphold_either_mark_of_a_dispute(classroom, upheld):
    room, lesson = classroom, classroom.add_lesson()
    room.grade(lesson, room.download({"ada.ipynb": worked(room.course, lesson, {"how": None})}))
    sheet = room.sheets(lesson) / "20-why.xlsx"
    for marker, points in [("ana", 2), ("ben", 3)]:
        filled = room.fill(sheet, {"": points}, room.handins / f"{marker}.xlsx")
        room.command("marks", lesson, filled)
    assert room.grades(lesson)["ada"]["status"] == "to check"
    room.mark(lesson, "ada", why=upheld)
    row = room.grade(lesson)["ada"]
    assert (row["status"], row["written_points"]) == ("marked", str(upheld))


def test_the_receipt_says_when_a_corrected_comment_is_left_out(classroom):
    room, lesson = classroom, classroom.add_lesson()
    room.grade(lesson, room.download({"ada.ipynb": worked(room.course, lesson, {"how": None})}))
    sheet = room.sheets(lesson) / "20-why.xlsx"
    room.command("marks", lesson, room.fill(sheet, {"": (1, "No mesure.")}))
    room.command("set", lesson, "ada", "why", "3", "--comment", "I agree.")
    said = room.command("marks", lesson, room.fill(sheet, {"": (1, "No measure.")}))
    assert "with a comment that has been replaced" in said and "joined" not in said
