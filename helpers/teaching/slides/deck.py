"""Putting a slide of the outline on a page of the deck, or refusing one that does not fit."""

import copy
import io
import math
import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib import mathtext
from matplotlib.font_manager import FontProperties
from PIL import Image
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml.xmlchemy import OxmlElement
from pptx.util import Inches, Pt

from helpers.errors import UserError
from helpers.plots.style import INK, Picture
from helpers.tables.text import counted
from helpers.teaching.slides.design import INDENT, LOOKS, SPACE, Box, text_height, word_widths
from helpers.teaching.slides.outline import Formula, Paragraph, Slide, Table

_GAP, _PADDING, _DPI = 0.25, 0.16, 200
# Text and tables take the largest of these sizes at which the slide fits.
_SIZES, _LEAST_FOR_TEXT, _FORMULA_SIZE = (26, 24, 22, 20, 18), 22, 32
# A lesson's figure has 10-point labels, which the slide should show at 18 and never below 12.
_BEST_SCALE, _LEAST_SCALE = 1.8, 1.2
_NUMBER = re.compile(r"[−+$]?[\d.,]*%?")
# The height that a part of a slide needs, and the function that draws it in a box.
_Part = tuple[float, Callable[[Box], None]]


def add_slide(deck: Any, slide: Slide, starts_at: float) -> None:
    look = LOOKS[slide.kind]
    page = deck.slides.add_slide(layout := deck.slide_layouts.get_by_name(slide.kind))
    if text_height(slide.title, look.title_size, look.title[2], is_bold=True) > look.title[3]:
        raise UserError("This title is too long for its place. Shorten it.")
    _write(page.shapes.title.text_frame.paragraphs[0], slide.title)
    _fill(page, slide)
    # A new slide gets the layout's title and body, but not its footer or its number.
    for footer in list(layout.placeholders)[2:]:
        _add_copy(page, footer).element.spPr.clear()
    timing = f"{slide.minutes:g} min, from minute {starts_at:g}."
    page.notes_slide.notes_text_frame.text = "\n".join([timing] * bool(slide.minutes) + slide.notes)


def _add_copy(page: Any, shape: Any) -> Any:
    element = copy.deepcopy(shape.element)
    element.xpath(".//p:cNvPr")[0].set("id", str(1 + max(s.shape_id for s in page.shapes)))
    element.xpath(".//a:lstStyle")[0].clear()
    page.shapes.element.append(element)
    return page.shapes[-1]


def _fill(page: Any, slide: Slide) -> None:
    """Stack the slide's parts from the top. A figure takes the room that the others leave."""
    left, top, width, room = LOOKS[slide.kind].body
    pictures = [block for block in slide.blocks if isinstance(block, Picture)]
    if len(pictures) > 1:
        raise UserError("This slide has more than one figure. Give each a slide of its own.")
    for size in [_LEAST_FOR_TEXT] if pictures else _SIZES:
        parts = _parts(page, slide, size)
        spare = room - sum(height for height, _ in parts) - _GAP * (len(parts) - 1)
        if spare >= 0:
            break
    else:
        raise UserError(
            f"This slide is too full, by about {counted(math.ceil(-spare / 0.45), 'line')}. "
            "Shorten it, move some of it to the notes, or divide it into two slides."
        )
    empty = page.placeholders[1].element
    gap = _GAP if pictures else _GAP + min(_GAP, spare / max(len(parts), 1))
    for height, draw in parts:
        draw((left, top, width, height := height or spare))
        top += height + gap
    empty.getparent().remove(empty)


def _parts(page: Any, slide: Slide, table_size: int) -> list[_Part]:
    look, parts = LOOKS[slide.kind], list[_Part]()
    width, size = look.body[2], max(table_size, _LEAST_FOR_TEXT)
    for _, group in groupby(slide.blocks, lambda b: isinstance(b, Paragraph) or id(b)):
        blocks: list[Any] = list(group)
        if isinstance(first := blocks[0], Picture):
            parts.append((0, partial(_draw_figure, page, first)))
        elif isinstance(first, Table):
            parts.append(_table(page, first, table_size, width))
        elif isinstance(first, Formula):
            parts.append(_formula(page, first, width))
        else:
            heights = [text_height(p, size, width - _margin(p)) + SPACE / 72 for p in blocks]
            parts.append(
                (sum(heights) - SPACE / 72, partial(_draw_text, page, slide, blocks, size))
            )
    return parts


def _margin(paragraph: Paragraph) -> float:
    return INDENT * (min(paragraph.level, 1) + 1) if paragraph.marker else 0


def _write(
    target: Any, paragraph: Paragraph, size: int | None = None, is_bold: bool = False
) -> None:
    for span in paragraph.spans:
        run = target.add_run()
        run.text, font = span.text, run.font
        font.size = size and Pt(size)
        font.bold = is_bold or "strong" in span.styles or None
        font.italic = "em" in span.styles or None
        font.name = "Courier New" if "code_inline" in span.styles else None
        for style in span.styles & {"sub", "sup"}:
            font._element.set("baseline", "30000" if style == "sup" else "-25000")


def _draw_text(page: Any, slide: Slide, paragraphs: list[Paragraph], size: int, box: Box) -> None:
    shape = _add_copy(page, page.placeholders[1])
    # Text that is alone keeps the layout's place, so it follows a change of design.
    if paragraphs != slide.blocks:
        shape.left, shape.top, shape.width, shape.height = map(Inches, box)
    for number, paragraph in enumerate(paragraphs):
        target = shape.text_frame.add_paragraph() if number else shape.text_frame.paragraphs[0]
        target.level, target.space_before = min(paragraph.level, 1), None if number else Pt(0)
        properties = target._p.get_or_add_pPr()
        if not paragraph.marker:
            properties.attrib.update({"marL": "0", "indent": "0"})
            properties.append(OxmlElement("a:buNone"))
        elif paragraph.marker == "ordered_list":
            properties.append(numbering := OxmlElement("a:buAutoNum"))
            numbering.set("type", "alphaUcPeriod" if slide.kind == "Vote" else "arabicPeriod")
        _write(target, paragraph, None if size == LOOKS[slide.kind].size else size)


def _table(page: Any, table: Table, size: int, room: float) -> _Part:
    columns = list(zip(*table.rows, strict=True))
    words = [[word_widths(cell, size, not n) for n, cell in enumerate(c)] for c in columns]
    least, most = ([max(map(f, c)) + 2 * _PADDING + 0.05 for c in words] for f in (max, sum))
    # Smaller letters read better than cells that run over several lines.
    if size > _SIZES[-1] and sum(most if size > 24 else least) > room:
        return _table(page, table, size - 2, room)
    if sum(least) > room:
        raise UserError("This table is too wide. Drop a column, or shorten the longest words.")
    if sum(most) <= room:
        widths = [width * min(1.4, room / sum(most)) for width in most]
    else:
        # Only the widest columns give way, so that a short label stays on one line.
        limits = sorted(least + most)
        limit = np.interp(room, [np.clip(each, least, most).sum() for each in limits], limits)
        widths = [min(max(float(limit), low), high) for low, high in zip(least, most, strict=True)]
    heights = [
        _PADDING
        + max(
            text_height(c, size, w - 2 * _PADDING, not n) for c, w in zip(row, widths, strict=True)
        )
        for n, row in enumerate(table.rows)
    ]

    def draw(box: Box) -> None:
        place = box[0] + (room - sum(widths)) / 2, box[1], sum(widths), box[3]
        grid = page.shapes.add_table(len(heights), len(widths), *map(Inches, place)).table
        for x, column in enumerate(columns):
            grid.columns[x].width = Inches(widths[x])
            is_numeric = x > 0 and all(_NUMBER.fullmatch(cell.text) for cell in column[1:])
            for y, paragraph in enumerate(column):
                grid.rows[y].height, cell = Inches(heights[y]), grid.cell(y, x)
                cell.margin_left = cell.margin_right = Inches(_PADDING)
                cell.vertical_anchor, target = MSO_ANCHOR.MIDDLE, cell.text_frame.paragraphs[0]
                target.alignment = PP_ALIGN.RIGHT if is_numeric else PP_ALIGN.LEFT
                _write(target, paragraph, size, is_bold=not y)

    return sum(heights), draw


def _formula(page: Any, formula: Formula, room: float) -> _Part:
    font = FontProperties(size=_FORMULA_SIZE, math_fontfamily="stixsans")
    latex = formula.latex.replace(r"\frac", r"\dfrac")
    try:
        mathtext.math_to_image(f"${latex}$", png := io.BytesIO(), font, 2 * _DPI, "png", color=INK)
    except ValueError as error:
        raise UserError(f"Matplotlib cannot draw this slide's formula: {error}") from error
    width, height = (pixels / (2 * _DPI) for pixels in Image.open(png).size)
    scale = min(1, room / width)
    if scale * _FORMULA_SIZE < _LEAST_FOR_TEXT:
        raise UserError("This slide's formula is too wide. Divide it into two.")
    return scale * height, partial(_draw_image, page, png, formula.latex, scale * width)


def _draw_figure(page: Any, picture: Picture, box: Box) -> None:
    """A figure is drawn again, wider and up to a fifth less tall, so its labels can be larger."""
    figure, (_, _, room_across, room_down) = picture.figure, box
    width, height = figure.get_size_inches()
    scale = min(_BEST_SCALE, room_across / width, room_down / (0.8 * height))
    if scale < _LEAST_SCALE:
        raise UserError(
            f"This figure's labels would be only {10 * scale:.0f} points high. "
            "Move the slide's text to the notes, or use a smaller figure."
        )
    across, down = min(room_across, 1.25 * scale * width), min(room_down, scale * height)
    figure.set_size_inches(across / scale, down / scale)
    # A long label may now reach past the figure's edge, so the picture is cut to what it holds.
    options: dict[str, Any] = dict(dpi=_DPI * scale, facecolor="white", pad_inches=0.03)
    figure.savefig(png := io.BytesIO(), format="png", bbox_inches="tight", **options)
    figure.set_size_inches(width, height)
    across, down = (pixels / _DPI for pixels in Image.open(png).size)
    fit = min(1, room_across / across, room_down / down)
    top = box[1] + (room_down - fit * down) / 2
    _draw_image(page, png, picture.alt, fit * across, (box[0], top, *box[2:]))


def _draw_image(page: Any, png: io.BytesIO, alt: str, width: float, box: Box) -> None:
    png.seek(0)
    place = box[0] + (box[2] - width) / 2, box[1], width
    page.shapes.add_picture(png, *map(Inches, place)).element.nvPicPr.cNvPr.set("descr", alt)
