"""Reading an outline: its Markdown becomes slides, and each {{ expression }} becomes its value."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from helpers.errors import UserError
from helpers.plots.style import Picture, group_label
from helpers.teaching.slides.lesson_run import LessonRun

_MARKDOWN = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
_EXPRESSION = re.compile(r"\{\{(.+?)\}\}(?!\})")
_FORMAT = re.compile(r"(.+?)(?::\s*([-+,.\d]*[def%,]))?\s*")
# While Markdown is read, an expression is replaced by its number between two private characters.
_MARK = re.compile("\ue000(\\d+)\ue001")
# A slide may have a "Note:" of its own, so the singular counts only with its minutes.
_NOTES = re.compile(
    r"\**Note(?:s|(?=\s*\(\d))\s*(?:\((\d+(?:[.,]\d+)?)\s*min\w*\.?\))?\**:\**\s*", re.IGNORECASE
)
_MOST_ROWS = 10
_KIND = re.compile(r"(?:(Vote|Discuss|Recap):\s*)?(.*)", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Span:
    text: str
    styles: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Paragraph:
    spans: list[Span]
    marker: str = ""  # "bullet_list" or "ordered_list" for an item of a list
    level: int = 0

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Table:
    rows: list[list[Paragraph]]


@dataclass(frozen=True)
class Formula:
    latex: str


Block = Paragraph | Table | Formula | Picture


@dataclass
class Slide:
    line: int
    kind: str  # "Title", "Content", "Vote", "Discuss" or "Recap"
    title: Paragraph
    blocks: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    minutes: float = 0

    @property
    def text(self) -> str:
        cells = [c for b in self.blocks if isinstance(b, Table) for row in b.rows for c in row]
        written = [b.text for b in (self.title, *self.blocks, *cells) if isinstance(b, Paragraph)]
        return "\n".join(written + self.notes)


class Outline:
    """The slides, and all the problems with their lines, so that one run reports every one."""

    def __init__(self, text: str, run: LessonRun) -> None:
        self.slides: list[Slide] = []
        self.problems: list[tuple[int, str]] = []
        self._run, self._lines = run, text.split("\n")
        self._expressions: list[tuple[int, str]] = []
        self._is_in_notes, self._line = False, 1
        marked = "\n".join(self._marked(n, line) for n, line in enumerate(self._lines, start=1))
        for node in Node(_MARKDOWN.parse(marked)).children:
            with self._noting_problems(node):
                self._read(node)
        if not self.slides:
            self.problems.append(
                (1, "There is no slide. Start with a title, as in `# My lecture`.")
            )

    def _marked(self, number: int, line: str) -> str:
        def mark(found: re.Match[str]) -> str:
            self._expressions.append((number, found[1].strip()))
            return f"\ue000{len(self._expressions) - 1}\ue001"

        return _EXPRESSION.sub(mark, line)

    @contextmanager
    def _noting_problems(self, node: Node) -> Iterator[None]:
        self._line = node.map[0] + 1 if node.map else 1
        try:
            yield
        except Exception as error:
            self.problems.append((self._line, self._run.explain(error)))

    def _read(self, node: Node) -> None:
        if node.type == "fence" and node.info.strip() == "python":
            self._execute(self._line, len(node.content.splitlines()))
        elif node.type == "html_block" and node.content.startswith("<!--"):
            return
        elif node.tag in ("h1", "h2"):
            self._is_in_notes = False
            self.slides.append(slide := Slide(self._line, "Content", Paragraph([])))
            first, *others = self._spans(node) or [Span("")]
            kind, words = _KIND.findall(first.text)[0]
            slide.kind = "Title" if node.tag == "h1" else kind.capitalize() or "Content"
            slide.title = Paragraph([Span(words, first.styles), *others])
        elif not self.slides:
            raise UserError("This is on no slide. Put a title above it, as in `# My lecture`.")
        else:
            self._add(node, self.slides[-1])

    def _execute(self, fence: int, length: int) -> None:
        """Run each statement by itself, so that an error names its own line."""
        code = "\n" * fence + "\n".join(self._lines[fence : fence + length])
        for statement in ast.parse(code).body:
            self._line = statement.lineno
            exec(compile(ast.Module([statement], []), "<outline>", "exec"), self._run.names)

    def _add(self, node: Node, slide: Slide) -> None:
        if node.type == "paragraph" and (start := _NOTES.match(node.children[0].content)):
            self._is_in_notes, slide.minutes = True, float((start[1] or "0").replace(",", "."))
        for block in self._blocks(node):
            if not isinstance(block, Paragraph):
                if self._is_in_notes:
                    raise UserError("Notes can hold only text. Move this above `Notes`.")
                slide.blocks.append(block)
            elif self._is_in_notes:
                text = block.text if slide.notes else _NOTES.sub("", block.text, count=1)
                slide.notes.append("• " * bool(block.marker) + text)
            elif re.search(r"\bNotes?\s*\(\d", block.text, re.IGNORECASE):
                raise UserError("Start the notes after an empty line, as in `Notes (2 min): ...`.")
            else:
                slide.blocks.append(block)

    def _blocks(self, node: Node, marker: str = "", level: int = -1) -> Iterator[Block]:
        if node.type in ("bullet_list", "ordered_list"):
            for part in (part for item in node.children for part in item.children):
                yield from self._blocks(part, node.type, level + 1)
        elif node.type == "table":
            rows = [row for part in node.children for row in part.children]
            yield Table([[Paragraph(self._spans(cell)) for cell in row.children] for row in rows])
        elif node.type != "paragraph":
            raise UserError(
                "A slide can hold only paragraphs, lists, tables, figures and formulas."
            )
        elif formula := re.fullmatch(r"\$\$(.+)\$\$", node.children[0].content, re.DOTALL):
            yield Formula(re.sub(r"\\?%", r"\\%", " ".join(self._filled(formula[1]).split())))
        elif (alone := _MARK.fullmatch(node.children[0].content)) and not marker:
            value, form = self._value(alone)
            if isinstance(value, pd.DataFrame | pd.Series):
                yield _table(value, form)
            else:
                yield value if isinstance(value, Picture) else Paragraph([Span(_text(value, form))])
        else:
            yield Paragraph(self._spans(node), marker, max(level, 0))

    def _spans(self, node: Node, styles: frozenset[str] = frozenset()) -> list[Span]:
        spans = []
        for child in node.children:
            if child.type == "html_inline" and re.fullmatch("</?su[bp]>", child.content):
                styles ^= {child.content.strip("</>")}
            elif child.type == "image":
                raise UserError('Name a figure as in {{ shown("part of its code") }}.')
            elif child.type in ("softbreak", "hardbreak"):
                spans.append(Span(" ", styles))
            elif child.children:
                spans += self._spans(child, styles | {child.type})
            elif child.content:
                spans.append(Span(self._filled(child.content), styles | {child.type}))
        return spans

    def _filled(self, text: str) -> str:
        if "{{" in text:
            raise UserError("This `{{` has no `}}` on its line. Keep an expression on one line.")
        return _MARK.sub(lambda mark: _text(*self._value(mark)), text)

    def _value(self, mark: re.Match[str]) -> tuple[Any, str]:
        self._line, expression = self._expressions[int(mark[1])]
        parts = _FORMAT.fullmatch(expression)
        code, form = (parts[1], parts[2] or "") if parts else ("", "")
        return eval(code, self._run.names), form


def _text(value: Any, form: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if not isinstance(value, int | float | np.number):
        raise UserError(
            f"This gives a {type(value).__name__}, but a sentence needs a number or text. "
            "A figure or a table needs a paragraph of its own."
        )
    if np.isnan(value):
        raise UserError("This gives NaN, which is not a number.")
    if not form and not float(value).is_integer():
        raise UserError(f"Say how to round {value}: end with a format, such as `:.2f` or `:.0%`.")
    text = format(value, form or ",.0f")
    return text.replace("-", "−" if re.search("[1-9]", text) else "")


def _table(data: pd.DataFrame | pd.Series, form: str) -> Table:
    frame = pd.DataFrame(data.to_frame(data.name or "") if data.ndim == 1 else data)
    if not 0 < len(frame) <= _MOST_ROWS:
        raise UserError(f"This table has {len(frame):,} rows. Choose from 1 to {_MOST_ROWS}.")
    columns = [[group_label(name), *_column(values, form)] for name, values in frame.items()]
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        heading = ", ".join(str(name) for name in frame.index.names if name)
        columns.insert(0, [heading, *map(group_label, frame.index)])
    return Table([[Paragraph([Span(text)]) for text in row] for row in zip(*columns, strict=True)])


def _column(values: pd.Series, form: str) -> list[str]:
    """With no format, a column that has been rounded keeps its number of decimals."""
    floats = [v for v in values if isinstance(v, float) and not pd.isna(v)]
    enough = (f",.{n}f" for n in range(5) if all(round(v, n) == v for v in floats))
    form = form or next(enough, "")
    return ["" if pd.isna(v) else _text(v, form if isinstance(v, float) else "") for v in values]
