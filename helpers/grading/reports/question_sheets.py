"""One question for a marker: a page and a workbook, with the same answers and no names."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from helpers.course.guidance import Guidance
from helpers.grading.handins.cells import as_cell
from helpers.grading.reports.pages import render
from helpers.grading.scheme import Part, Scheme

_WIDTHS = {"Answer": 80, "Mark": 7, "Out of": 7, "Comment": 42, "Note": 30, "Code": 30}
_LINE, _TALLEST, _MOST_FROZEN, _LONGEST = 15, 409, 190, 32_000
_SEE_PAGE = "Read all of it on the page beside this workbook."
_ITEM = re.compile(r"^[-*] +(.*(?:\n +\S.*)*)", re.MULTILINE)
_POINTS = re.compile(r"(\d+(?:\.\d+)?)(?: points?)?: *")


@dataclass(frozen=True)
class Row:
    code: str
    answer: str
    pictures: Mapping[str, str]
    comment: str
    note: str


@dataclass(frozen=True)
class QuestionSheet:
    name: str
    scheme: Scheme
    question: Part
    guidance: Guidance
    rows: Sequence[Row]

    @property
    def rubric(self) -> str:
        return self.guidance.rubric or f"No heading in teaching-notes.md has `{self.question.id}`."

    def page(self) -> bytes:
        model = as_cell({"source": self.guidance.in_full, "attachments": self.guidance.attachments})
        lines = _lines_to_tick(self.guidance.rubric)
        return render("question.html", self.scheme, sheet=self, model=model, lines=lines)

    def workbook(self) -> bytes:
        book, most = Workbook(), self.question.points
        marks, asked = book.active, book.create_sheet("Question")
        marks.title, marks.freeze_panes = "Marks", "A3"
        for letter, width in zip("ABCDEF", _WIDTHS.values(), strict=True):
            marks.column_dimensions[letter].width = width
        guide = [f"RUBRIC\n{self.rubric}", f"MODEL ANSWER\n{_unwrapped(self.guidance.in_full)}"]
        _add_row(marks, guide, [80, 86], _MOST_FROZEN)
        marks.merge_cells("B1:E1")
        _add_row(marks, list(_WIDTHS), list(_WIDTHS.values()))
        for guide_cell, heading in zip(marks[1], marks[2], strict=True):
            guide_cell.fill = PatternFill("solid", fgColor="E8F2FA")
            heading.font = Font("Calibri", 11, bold=True)
        for row in self.rows:
            is_partial = row.pictures or _height(row.answer, _WIDTHS["Answer"]) > _TALLEST
            note = f"{row.note} {_SEE_PAGE if is_partial else ''}".strip()
            cells = [row.answer, None, most, row.comment, note, row.code]
            _add_row(marks, cells, list(_WIDTHS.values()))
            # Otherwise a comment that starts with a dash would be taken for a formula.
            marks.cell(marks.max_row, 4).number_format = "@"
        rule = DataValidation("decimal", "0", str(most), allow_blank=True, showErrorMessage=True)
        rule.error, rule.sqref = f"Type a number from 0 to {most:g}.", f"B3:B{marks.max_row}"
        marks.add_data_validation(rule)
        asked.column_dimensions["A"].width = 110
        for text in (self.scheme.prompt(self.question), *guide):
            _add_row(asked, [text], [110])
        book.save(content := io.BytesIO())
        return content.getvalue()


def _lines_to_tick(rubric: str) -> list[tuple[float, str]]:
    """Each listed item's points and text. One that does not start with its points is worth 1.

    >>> _lines_to_tick("Any will do.\\n\\n- 2: a rate\\n  and its cost\\n- why")
    [(2.0, 'a rate and its cost'), (1, 'why')]
    """
    lines = []
    for item in (" ".join(text.split()) for text in _ITEM.findall(rubric)):
        found = _POINTS.match(item)
        lines.append((float(found[1]), item[found.end() :]) if found else (1, item))
    return lines


def _add_row(
    sheet: Worksheet, cells: Sequence[str | float | None], widths: list[int], most: int = _TALLEST
) -> None:
    sheet.append([_storable(cell) if isinstance(cell, str) else cell for cell in cells])
    for cell in sheet[sheet.max_row]:
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        if isinstance(cell.value, str):
            # Never a formula, whatever a student typed.
            cell.data_type = "s"
    heights = (_height(str(cell or ""), width) for cell, width in zip(cells, widths, strict=True))
    sheet.row_dimensions[sheet.max_row].height = min(most, max(heights))


def _storable(text: str) -> str:
    return ILLEGAL_CHARACTERS_RE.sub("", text[:_LONGEST]).translate({0xFFFE: None, 0xFFFF: None})


def _height(text: str, width: int) -> int:
    """A spreadsheet does not fit rows to their text when it opens a file."""
    lines = text[:_LONGEST].splitlines()
    # A column's width is in digits, which are wider than most letters.
    return _LINE * (1 + sum(len(wrap(line, width * 5 // 4)) or 1 for line in lines))


def _unwrapped(markdown: str) -> str:
    """Without the line ends inside paragraphs, which would double the height."""
    lines = markdown.splitlines()
    if not lines or markdown.startswith("`"):
        return markdown
    starts = ["\n" if not line or line[0] in "-*|#123456789" else " " for line in lines]
    return "".join(map(str.__add__, starts, lines)).replace("\n ", "\n").strip()
