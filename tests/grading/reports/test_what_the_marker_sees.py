"""What students wrote, pasted and saw reaches the marker."""

import base64
import json

import pytest

from helpers.grading.simulated import cell_of, worked

LESSON, CAPSTONE = "01_rates_not_counts", "11_capstone_audit"
PNG, OTHER = (base64.b64encode(b"\x89PNG\r\n\x1a\n" + own).decode() for own in (b"one", b"two"))


def with_picture(desk, png, how="attached"):
    text = (
        "![](attachment:my%20image.png)"
        if how == "attached"
        else f"![](data:image/png;base64,{png})"
    )
    notebook = worked(desk.course, LESSON, {"what_to_report": text})
    cell_of(notebook, "what_to_report")["attachments"] = {"my image.png": {"image/png": png}}
    return notebook


@pytest.mark.parametrize("how", ["attached", "inline"])
def test_a_pasted_picture_is_shown_and_a_new_one_is_a_new_answer(desk, how):
    large = PNG.rstrip("=") + "A" * 3_000_001
    desk.grade(LESSON, desk.download({"ada.ipynb": with_picture(desk, large, how)}))
    shown = cell_of(desk.marker_copy(LESSON, "ada"), "what_to_report")["source"]
    for page in (shown, desk.read(LESSON, "feedback/ada.html")):
        is_shown = f'src="data:image/png;base64,{large}"' in page
        assert is_shown
    desk.mark(LESSON, "ada", two_true_claims=3, what_to_report=3)
    rows = desk.grade(LESSON, desk.download({"ada.ipynb": with_picture(desk, OTHER, how)}))
    assert rows["ada"]["status"] == "written answers to mark"


def test_answers_questions_and_comments_are_rendered_and_inert(desk):
    typed = "**So** $x^2$\n\n| a |\n|---|\n| <img src=x onerror=alert(1)> |"
    desk.edit(LESSON, "You may put one measure", "You may put one *measure* $m$")
    desk.hand_in("ada.ipynb", worked(desk.course, LESSON, {"what_to_report": typed}))
    desk.grade(LESSON, desk.handins)
    desk.mark(LESSON, "ada", comment="See `tpr` <script>alert(1)</script>", what_to_report=1)
    desk.grade(LESSON)
    feedback, copy = (
        desk.read(LESSON, "feedback/ada.html"),
        json.dumps(desk.marker_copy(LESSON, "ada")),
    )
    for page in (feedback, copy):
        for rendered in (
            "<strong>So</strong>",
            "<msup>",
            "<th>a</th>",
            "<em>measure</em>",
            "<mi>m",
        ):
            assert rendered in page
    assert "<code>tpr</code>" in feedback and "<script" not in feedback
    sources = [cell["source"] for cell in desk.marker_copy(LESSON, "ada")["cells"]]
    assert "onerror=alert(1)>" not in feedback + "".join(sources)


def audit_cell(cells):
    return next(cell for cell in cells if cell["source"].startswith("report = audit("))


def test_the_audit_of_a_students_own_file_is_shown_as_they_saved_it(desk):
    notebook = worked(desk.course, CAPSTONE)
    data = {"text/plain": ["Audit of 812 people"], "text/html": "<script>alert(1)</script>"}
    audit_cell(notebook["cells"]).update(
        source='report = audit("mine.csv", group="sex", decision="hired")\nreport',
        outputs=[{"data": data}, {"data": {"image/png": PNG}}, {"ename": "Oops", "evalue": "why"}],
    )
    desk.grade(CAPSTONE, desk.download({"ada.ipynb": notebook}))
    copy = desk.marker_copy(CAPSTONE, "ada")
    text, picture = audit_cell(copy["cells"])["outputs"]
    assert text["text"].splitlines()[1:] == ["Audit of 812 people", "Oops: why"]
    assert "As the student saved it" in text["text"] and picture["data"] == {"image/png": PNG}
    assert "<script" not in json.dumps(copy)


def test_an_audit_that_was_saved_without_output_is_run(classroom):
    notebook = worked(classroom.course, CAPSTONE)
    cell = audit_cell(notebook["cells"])
    cell["source"] = cell["source"].replace('"sex"', '"race"')
    classroom.grade(CAPSTONE, classroom.download({"ada.ipynb": notebook}))
    (output,) = audit_cell(classroom.marker_copy(CAPSTONE, "ada")["cells"])["outputs"]
    assert "By race" in output["text"]


ANSWER = "The company's claim divides by the qualified"


@pytest.mark.parametrize(
    ("where", "source"),
    [
        ("below", ANSWER),
        ("below", f'"""\n{ANSWER}\nonly\n"""'),
        ("below", f'print("{ANSWER}")'),
        ("last", f"# Q1: {ANSWER}"),
        ("in the last text", ANSWER),
    ],
)
def test_an_answer_that_is_out_of_place_is_not_a_zero(desk, where, source):
    notebook = worked(desk.course, LESSON, {"two_true_claims": None, "what_to_report": None})
    cells = notebook["cells"]
    if where == "in the last text":
        cells[-1]["source"] += f"\n\n{source}"
    else:
        below = cells.index(cell_of(notebook, "two_true_claims")) + 1
        cells.insert(
            below if where == "below" else len(cells), {"cell_type": "code", "source": source}
        )
    row = desk.grade(LESSON, desk.download({"ada.ipynb": notebook}))["ada"]
    assert row["status"] == "written answers to mark"
    shown = cell_of(desk.marker_copy(LESSON, "ada"), "two_true_claims")
    assert "divides by the qualified" in shown["source"]
