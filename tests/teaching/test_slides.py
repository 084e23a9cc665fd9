"""Slides, from a tiny lesson such as an instructor might write."""

import io
import random
import shutil
from itertools import combinations

import numpy as np
import pytest
from matplotlib import font_manager
from PIL import Image, ImageFont
from pptx import Presentation
from pptx.util import Inches
from typer.testing import CliRunner

from helpers.cli import app
from helpers.course.build import build
from helpers.course.folder import CONFIG, OUTLINE, Course
from helpers.errors import UserError
from helpers.paths import COURSE_ROOT
from helpers.teaching.slides.design import word_widths
from helpers.teaching.slides.export import make_deck, save
from helpers.teaching.slides.outline import Paragraph, Span

LESSON = "20_averages"
MORE_CELLS = """
# %% [markdown]
# ## Sitting 1 · More

# %%
import pandas as pd

from helpers.plots import Picture, Slider, explore
from helpers.plots.style import new_figure

share = 0.25
table = pd.DataFrame({"rate": [0.5, -0.126], "people": [1200, 7]}, index=["A", "B"])
table.round(2)

# %%
share = 0.75
table["rate"] = 0.0


def bars(height):
    figure, [panel] = new_figure()
    panel.bar([1], [height])
    return Picture(figure, f"A bar of height {height}.")


explore(bars, height=Slider("Height", 0, 9, 1, 4))

# %%
earned = 42
my.show_if_passed("mean", earned)

# %% [markdown] nbgrader={"grade": true, "grade_id": "why", "locked": false, "points": 1, "schema_version": 3, "solution": true, "task": false}
# The median is the better summary here, because a single high mark moves the mean.
"""  # noqa: E501


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    root = tmp_path_factory.mktemp("slides")
    shutil.copy(COURSE_ROOT / CONFIG, root)
    shutil.copytree(COURSE_ROOT / "tests/sample" / LESSON, root / "solutions" / LESSON)
    course = Course.at(root)
    with course.text(LESSON).open("a", encoding="utf-8") as text:
        text.write(MORE_CELLS)
    build(course, [LESSON])
    return course


@pytest.fixture
def outline(tiny):
    yield (path := tiny.text(LESSON).with_name(OUTLINE))
    path.unlink(missing_ok=True)


@pytest.fixture
def deck_of(tiny, outline):
    def deck_of(text):
        outline.write_text(text, encoding="utf-8")
        return Presentation(io.BytesIO(make_deck(tiny, LESSON)[0]))

    return deck_of


@pytest.fixture
def export(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tiny.root)
    return lambda *names: CliRunner().invoke(app, ["export", "slides", *names, "--to", tmp_path])


def cells_of(slide):
    [table] = (shape.table for shape in slide.shapes if shape.has_table)
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_a_deck_is_made_of_real_titles_lists_tables_and_notes(deck_of):
    deck = deck_of(
        "# Marks & <means>\n\nNotes (1.5 min): Welcome.\n\n"
        "## Vote: Which is **larger**?\n\n1. The mean\n2. The median\n\n"
        "Notes (2 min): Ask.\n\n- Wait.\n\n"
        "## A table\n\n| a | b |\n|---|---|\n| {{ len('a|b') }} | x |\n"
    )
    title, vote, table = deck.slides
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9, abs=0.001)
    assert [s.slide_layout.name for s in deck.slides] == ["Title", "Vote", "Content"]
    assert (title.shapes.title.text, vote.shapes.title.text) == (
        "Marks & <means>",
        "Which is larger?",
    )
    assert vote.placeholders[1].text == "The mean\nThe median"
    assert vote.element.xpath(".//a:buAutoNum/@type") == ["alphaUcPeriod"] * 2
    assert vote.element.xpath(".//a:fld/@type") == ["slidenum"]
    assert vote.placeholders[11].text == "Marks & <means>"
    assert vote.notes_slide.notes_text_frame.text == "2 min, from minute 1.5.\nAsk.\n• Wait."
    assert cells_of(table) == [["a", "b"], ["3", "x"]]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("np.mean([1, 2]):.2f", "1.50"),
        ('after("share = 0.25").share:.0%', "25%"),
        ('after("share = 0.75").share:.0%', "75%"),
        ('after("share = 0.25").table.loc["B", "rate"]:.1f', "−0.1"),
        ("-0.001:.1f", "0.0"),
        ("table['people'].sum()", "1,207"),
        ("2016:d", "2016"),
        ("'*not* <b>markup</b> | 1'", "*not* <b>markup</b> | 1"),
        ("double", "8"),
    ],
)
def test_an_expression_becomes_text(deck_of, expression, text):
    deck = deck_of(f"```python\ndouble = 2 * 4\n```\n## It is {{{{ {expression} }}}}")
    assert deck.slides[0].shapes.title.text == f"It is {text}"


def test_a_table_is_as_its_cell_showed_it_and_a_slider_is_where_it_starts(deck_of):
    deck = deck_of('## A\n\n{{ shown("table.round") }}\n\n## B\n\n{{ shown("explore(") }}')
    expected = [["", "rate", "people"], ["A", "0.50", "1,200"], ["B", "−0.13", "7"]]
    assert cells_of(deck.slides[0]) == expected
    assert deck.slides[1].element.xpath(".//p:pic//@descr") == ["A bar of height 4."]
    [picture] = (shape for shape in deck.slides[1].shapes if hasattr(shape, "image"))
    assert picture.image.size[0] / picture.width.inches > 190


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("{{ share:.2f }}", 3, "sets `share` in 2 cells"),
        ('{{ after("share =").share }}', 3, "2 cells have 'share ='"),
        ('{{ shown("no such code") }}', 3, "No cell that shows something has"),
        ("One\ntwo {{ 1 / 3 }}", 4, "Say how to round"),
        ("It is {{ table }}", 3, "a paragraph of its own"),
        ("{{ np.nan:.1f }}", 3, "NaN"),
        ("{{ 1 +\n2 }}", 3, "on one line"),
        ("```python\na = 1\nb = a / 0\n```", 5, "ZeroDivisionError"),
        ("- a\nNotes (2 min): b", 3, "after an empty line"),
        ("> A quotation", 3, "can hold only"),
        ("{{ pd.Series(range(5000)) }}", 3, "5,000 rows"),
        ("- a\n" * 12, 1, "too full, by about"),
        ("| " + "Unbreakable | " * 9 + "\n" + "|-" * 9, 1, "too wide"),
        ("{{ bars(1) }}\n\n" + "- a\n" * 5, 1, "labels would be only"),
        ("{{ bars(1) }}\n\n{{ bars(2) }}", 1, "more than one figure"),
        (r"$$\nonsense$$", 1, "cannot draw"),
        ("## " + "word " * 40, 3, "title is too long"),
        ("Use `sum(values)/len(values)`.", 1, "an exercise's solution"),
        ("Notes: The median is the *better* summary here because a single high", 1, "model answer"),
        ("{{ earned }}", 3, "until an exercise passes"),
        ('{{ after("earned = ").earned }}', 3, "until an exercise passes"),
    ],
)
def test_a_problem_is_refused_with_its_line(deck_of, body, line, message):
    with pytest.raises(UserError, match=f"{OUTLINE}, line {line}: .*{message}"):
        deck_of(f"## Title\n\n{body}\n")


def test_every_problem_is_reported_at_once(deck_of):
    with pytest.raises(UserError, match="(?s)line 1: .*nothing.*line 3: .*nobody"):
        deck_of("## {{ nothing }}\n\n## {{ nobody }}")


@pytest.mark.parametrize("seed", range(6))
def test_the_parts_of_a_slide_stay_on_it_and_apart(deck_of, seed):
    parts = ["Some words " * 9, "- a\n- b", "| a |\n|-|\n| b |", r"$$\frac{a}{b}$$"]
    chosen = (
        random.Random(seed).sample(parts, 3) if seed % 2 else [parts[seed % 3], "{{ bars(1) }}"]
    )
    deck = deck_of("\n\n".join(["## Title", *chosen]))
    boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in deck.slides[0].shapes]
    assert all(min(b) >= 0 and b[2] <= deck.slide_width and b[3] <= Inches(7.5) for b in boxes)
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_text_is_no_wider_than_it_is_taken_to_be(weight):
    wanted = font_manager.FontProperties(family=["Arial", "Liberation Sans"], weight=weight)
    try:
        font = ImageFont.truetype(font_manager.findfont(wanted, fallback_to_default=False), 720)
    except ValueError:
        pytest.skip("Neither Arial nor Liberation Sans is installed.")
    for text in ["Who was rearrested more often?", "WOMEN’S 95% — “résumé” − 1,207 × ½", "A → B…"]:
        estimate = sum(word_widths(Paragraph([Span(text)]), 72, weight == "bold"))
        assert 1 <= estimate / (font.getlength(text) / 720) + 0.002 < 1.2, text


def test_only_a_deck_that_is_as_it_was_exported_is_replaced(tmp_path):
    wanted = tmp_path / "deck.pptx"
    assert [save(b"first", wanted), save(b"second", wanted)] == [wanted, wanted]
    wanted.write_bytes(b"edited")
    (tmp_path / "deck-2.pptx").write_bytes(b"someone's own")
    assert [save(b"third", wanted).name, save(b"fourth", wanted).name] == ["deck-3.pptx"] * 2
    kept = [path.read_bytes() for path in sorted(tmp_path.glob("*.pptx"))]
    assert kept == [b"someone's own", b"fourth", b"edited"]


def test_the_command_takes_a_sitting_or_nothing_and_says_what_it_left(export, outline, tmp_path):
    outline.write_text("# Title\n\nNotes (3 min): Hello.")
    result = export("20a", "20")
    assert "one lecture for all" in result.output
    assert result.output.count("1 slide, for 3 minutes") == 1
    (tmp_path / f"{LESSON}.pptx").write_bytes(b"edited")
    assert "has been edited, so it was left" in export().output


def test_a_missing_outline_is_an_error_only_for_a_lesson_that_was_named(
    export, monkeypatch, tmp_path
):
    assert [export("20").exit_code, export().exit_code] == [1, 0]
    assert "Write one there" in export("20").output
    (tmp_path / LESSON).mkdir()
    (tmp_path / LESSON / OUTLINE).touch()
    monkeypatch.setattr("helpers.paths.SOLUTIONS", tmp_path)
    assert "`fairlab update` brings it" in export("20").output


def test_without_the_extra_the_command_says_how_to_install_it(export, monkeypatch):
    monkeypatch.setattr("helpers.cli.slides.find_spec", lambda name: None)
    message = str(export("20").exception)
    assert '--editable ".[teach]"' in message and "-m pip install python-pptx" in message


def test_a_short_label_does_not_wrap_beside_a_long_cell(deck_of):
    deck = deck_of(f"## Title\n\n| a | b |\n|-|-|\n| Left open | {'some words ' * 15} |")
    [table] = (shape.table for shape in deck.slides[0].shapes if shape.has_table)
    assert (
        table.columns[0].width.inches > sum(word_widths(Paragraph([Span("Left open")]), 24)) + 0.3
    )


def test_a_long_axis_label_is_not_cut_off(deck_of):
    code = "```python\ntall = bars(1)\ntall.figure.axes[0].set_ylabel('M' * 30)\n```"
    deck = deck_of(f"## Title\n\n{code}\n\n{{{{ tall }}}}")
    [picture] = (shape for shape in deck.slides[0].shapes if hasattr(shape, "image"))
    pixels = np.asarray(Image.open(io.BytesIO(picture.image.blob)).convert("L"))
    assert pixels[[0, -1]].min() == 255


@pytest.mark.parametrize(
    "start",
    ["notes (1.5 min):", "**Notes (1,5 min):**", "Note\u00a0(1.5min):", "NOTES (1.5 minutes):"],
)
def test_notes_stay_off_the_slide_however_they_are_typed(deck_of, start):
    [slide] = deck_of(f"## vote: Which?\n\nNote: think first.\n\n{start} It is B.").slides
    assert slide.slide_layout.name == "Vote"
    assert slide.notes_slide.notes_text_frame.text == "1.5 min, from minute 0.\nIt is B."
    assert slide.placeholders[1].text == "Note: think first."
