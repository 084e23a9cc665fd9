"""The empty deck, with its theme and layouts, and the room that text takes in it."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from helpers.plots import style
from helpers.teaching.slides.outline import Paragraph

Box = tuple[float, float, float, float]  # left, top, width and height, in inches
WIDTH, HEIGHT, INDENT = 13.333, 7.5, 0.5
SPACE = 16  # points above a paragraph
_THEME = {
    "dk1": style.INK, "lt1": "#FFFFFF", "dk2": "#003F63", "lt2": "#EEF4F8",
    "accent1": style.BLUE, "accent2": style.ORANGE, "accent3": style.GREEN,
    "accent4": style.PURPLE, "accent5": style.VERMILION, "accent6": style.SKY,
}  # fmt: skip


@dataclass(frozen=True)
class Look:
    colour: str = "accent1"
    label: str = ""
    band: Box = (0, 0, WIDTH, 0.12)
    title: Box = (0.7, 0.3, 11.93, 1.05)
    body: Box = (0.7, 1.6, 11.93, 5.3)
    title_size: int = 30
    size: int = 26


_LABELLED = Look(
    band=(0, 0, WIDTH, 0.6), title=(0.7, 0.8, 11.93, 1.05), body=(0.7, 2.1, 11.93, 4.8)
)
LOOKS = {
    "Title": Look("accent2", "", (1, 3.75, 1.6, 0.07), (1, 1, 11.3, 2.5), (1, 4.1, 11.3, 2.8), 48),
    "Content": Look(),
    "Vote": replace(_LABELLED, colour="accent2", label="Vote"),
    "Discuss": replace(_LABELLED, colour="accent4", label="Discuss"),
    "Recap": replace(_LABELLED, label="Recap"),
}


def empty_deck(footer: str) -> Any:
    """python-pptx's own 4:3 template, with our theme, and a layout for each kind of slide."""
    deck = Presentation()
    deck.slide_width, deck.slide_height = Inches(WIDTH), Inches(HEIGHT)
    deck.element.sldSz.attrib.pop("type", None)
    theme: Any = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = theme.blob.decode().replace('"Calibri"', '"Arial"')
    for name, colour in _THEME.items():
        xml = re.sub(f"(?s)(?<=<a:{name}>).*?(?=</a:)", f'<a:srgbClr val="{colour[1:]}"/>', xml)
    theme._blob = xml.encode()
    for spare in list(deck.slide_layouts)[len(LOOKS) :]:
        deck.slide_layouts.remove(spare)
    environment = jinja2.Environment()
    environment.filters["emu"] = Inches
    template = environment.from_string(Path(__file__).with_name("layout.xml").read_text("utf-8"))
    shared = dict(footer=footer, indent=INDENT, space=SPACE, namespaces=nsdecls("a", "p"))
    for page, name in zip([deck.slide_master, *deck.slide_layouts], ["", *LOOKS], strict=True):
        xml = template.render(shared, name=name, look=LOOKS.get(name, Look()), is_master=not name)
        page.element.replace(page.element.cSld, parse_xml(xml))
        if name not in ("Title", "Content"):
            page.element.attrib.pop("type", None)
    return deck


@cache
def _letter_widths(is_bold: bool) -> dict[str, float]:
    """Arial's letters are as wide as Helvetica's, whose widths come with Matplotlib."""
    name = f"fonts/pdfcorefonts/Helvetica{'-Bold' * is_bold}.afm"
    found = re.findall(r"C (\d+) ; WX (\d+)", Path(matplotlib.get_data_path(), name).read_text())
    widths = {chr(int(code)): int(width) / 1000 for code, width in found if int(code) < 127}
    return widths | dict.fromkeys("‘’“”", 0.5) | dict.fromkeys("—…←→", 1.0)


def word_widths(paragraph: Paragraph, size: float, is_bold: bool = False) -> list[float]:
    """In inches, each with the space after it. An unknown letter is taken to be wide."""
    words = [0.0]
    for span in paragraph.spans:
        widths = _letter_widths(is_bold or "strong" in span.styles)
        for letter in span.text:
            width = widths.get(letter, 0.75 if letter < "\u2e80" else 1)
            words[-1] += (0.6 if "code_inline" in span.styles else width) * size / 72
            words += [0.0] * (letter == " ")
    return words


def text_height(paragraph: Paragraph, size: float, width: float, is_bold: bool = False) -> float:
    lines, used = 1, 0.0
    for word in word_widths(paragraph, size, is_bold):
        if used and used + word > width:
            lines, used = lines + 1, 0
        extra_lines, used = divmod(used + word, width)
        lines += int(extra_lines)
    return lines * 1.2 * size / 72
