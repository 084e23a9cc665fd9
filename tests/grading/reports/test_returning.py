"""feedback.zip, term.csv, and the pages on a phone."""

import io
import zipfile

import nbformat

from helpers.course.files import zipped
from helpers.grading.simulated import as_bytes, worked

ONE, TWO = "20_short", "21_short"


def work(desk, lesson=ONE, **answers):
    return worked(desk.course, lesson, {"why": None, "how": None} | answers)


def test_canvas_gets_the_kind_of_file_that_it_will_name_it_as(desk):
    roster = desk.roster("Student,ID,Section\nAda L,1,A\nBo C,2,A\nCy D,3,A\nDi E,4,A\n7 Ed,5,A")
    files = {
        "lada_1_11_a.ipynb": work(desk, double="double = abs"),
        "cbo_2_12_b.zip": zipped({"b.ipynb": as_bytes(work(desk))}),
        "dcy_3_13_c.ipynb": work(desk, why="Not marked yet."),
        "edi_4_14_d.pdf": b"%PDF-1.7",
        "7ed_5_15_e.ipynb": work(desk),
    }
    desk.grade(ONE, desk.download(files), roster)
    again = {"lada_LATE_1_21_2_3.ipynb": work(desk), "lada_LATE_1_22_notes.pdf": b"%PDF-1.7"}
    again["7ed_5_25_e-1.ipynb"] = files["7ed_5_15_e.ipynb"]
    rows = desk.grade(ONE, desk.download(again))
    returned = desk.returned(ONE)
    assert set(returned) == {("1", "21"), ("2", "12"), ("5", "25")}
    notebook = nbformat.reads(returned["1", "21"].decode(), 4)
    nbformat.validate(notebook)
    assert "Feedback for Ada L" in (text := notebook.cells[0].outputs[0].data["text/html"])
    assert "4 of 10" in text
    assert b"Bo C" in zipfile.ZipFile(io.BytesIO(returned["2", "12"])).read("feedback.html")
    assert "Not in feedback.zip" in rows["Di E"]["note"]


def test_moodle_gets_a_page_for_each_participant_even_one_who_emailed(desk):
    roster = desk.roster("Identifier,Full name\nParticipant 7,Ada_9 L\nParticipant 8,Bo C")
    desk.grade(ONE, desk.download({"Bo C_8_assignsubmission_file/a.ipynb": work(desk)}), roster)
    desk.grade(ONE, desk.hand_in("Ada_9 L.ipynb", work(desk, double=None)))
    returned = desk.returned(ONE)
    assert set(returned) == {"7", "8"}
    assert b"Feedback for Ada_9 L" in returned["7"] and b"Feedback for Bo C" in returned["8"]


def test_the_term_has_a_total_only_where_every_lesson_is_settled(desk):
    files = {
        "ada.ipynb": work(desk),
        "bob.ipynb": work(desk, why="Waits."),
        "cyd.ipynb": work(desk),
    }
    desk.grade(ONE, desk.download(files))
    with zipfile.ZipFile(desk.course.root / "results" / ONE / "feedback.zip") as archive:
        assert archive.namelist() == ["ada.html", "cyd.html"]
    desk.grade(TWO, desk.download({"ada.ipynb": work(desk, TWO), "dee.ipynb": work(desk, TWO)}))

    def term():
        return {r["student"]: (r[ONE], r[TWO], r["total"]) for r in desk.sheet("", "term.csv")}

    assert term() == {
        "ada": ("4", "4", "8"),
        "bob": ("written answers to mark", "missing", ""),
        "cyd": ("4", "missing", "4"),
        "dee": ("missing", "4", "4"),
    }
    desk.merge("cyd", "dee")
    desk.merge("ada", "bob")
    assert term()["cyd"] == ("4", "4", "8") and sorted(term()) == ["ada", "cyd"]


def test_the_pages_fit_a_phone(classroom, browser):
    lesson = classroom.course.lesson("01")
    wrong = worked(classroom.course, lesson, {"selection_rate": "def selection_rate(s): return 9"})
    files = {"Adalberta Lovelace-Byron.ipynb": wrong, f"Bo Chen_{lesson}.pdf": b"%PDF-1.7"}
    classroom.grade(lesson, classroom.download(files | {"lesson.ipynb": wrong}))
    sheets = classroom.sheets(lesson)
    pages = [
        *sheets.glob("*.html"),
        *sheets.parent.glob("feedback/*"),
        sheets.parent / "report.html",
    ]
    with browser.new_page(viewport={"width": 360, "height": 700}) as page:
        for path in pages:
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path.name
        notes = page.locator("td.wide:visible").all()
        assert notes and all(note.bounding_box()["width"] > 300 for note in notes)
