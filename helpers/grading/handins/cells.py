"""The cells of a handed-in notebook. No mark is earned by their outputs, tags or scores."""

import base64
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import quote

from helpers.grading.json_files import digest
from helpers.grading.status import Status, Unmarkable

MAX_CELLS = 2_000
MAX_CHARACTERS = 2_000_000
_KINDS = {b"%PDF": "a PDF", b"PK": "an archive or an office document", b"<": "a web page"}
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_INLINE_PICTURE = re.compile(rf"data:({'|'.join(_PICTURE_TYPES)});base64,([A-Za-z0-9+/=]+)")


@dataclass(frozen=True)
class Cell:
    """`pictures` are those pasted into it, as data URIs, by the names that `source` gives them."""

    is_code: bool
    source: str
    id: str = ""
    grade_id: str = ""
    pictures: Mapping[str, str] = field(default_factory=dict, compare=False)
    outputs: object = field(default=None, compare=False)

    @cached_property
    def single_spaced(self) -> str:
        return single_spaced(self.source)


def read_cells(content: bytes, name: str) -> list[Cell]:
    if not content.strip():
        raise Unmarkable(Status.EMPTY, f"{name} is an empty file.")
    try:
        notebook = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise _not_json(content, name) from error
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Unmarkable(Status.NOT_A_NOTEBOOK, f"{name} is JSON, but not a Jupyter notebook.")
    if len(notebook["cells"]) > MAX_CELLS:
        raise Unmarkable(Status.TOO_LARGE, f"{name} has over {MAX_CELLS:,} cells.")
    cells = [as_cell(cell) for cell in notebook["cells"] if isinstance(cell, dict)]
    if sum(len(cell.source) for cell in cells) > MAX_CHARACTERS:
        raise Unmarkable(Status.TOO_LARGE, f"{name} has over {MAX_CHARACTERS:,} typed characters.")
    return cells


def as_cell(cell: dict[str, Any]) -> Cell:
    is_code, metadata = cell.get("cell_type") == "code", cell.get("metadata")
    source = _text(cell.get("source")).replace("\r\n", "\n")
    source, pictures = (source, {}) if is_code else with_pictures(source, cell.get("attachments"))
    grade_id = _text(_within(_within(metadata, "nbgrader"), "grade_id"))
    # Colab keeps a cell's id in its metadata.
    own_id = _text(cell.get("id") or _within(metadata, "id"))
    return Cell(is_code, source, own_id, grade_id, pictures, cell.get("outputs"))


def saved_output(cell: Cell) -> tuple[str, list[str]]:
    """The text and the PNG pictures that the student saw under the cell."""
    texts, pictures = [], []
    for output in cell.outputs if isinstance(cell.outputs, list) else ():
        data = _within(output, "data")
        if png := _base64(_within(data, "image/png")):
            pictures.append(png)
        elif name := _text(_within(output, "ename")):
            texts.append(f"{name}: {_text(_within(output, 'evalue'))}")
        else:
            texts.append(_text(_within(output, "text") or _within(data, "text/plain")).rstrip())
    return "\n".join(filter(None, texts)), pictures


def single_spaced(text: str) -> str:
    """The whole text, with one space for each run of the spacing that editors change."""
    return " ".join(text.split())


def with_pictures(source: str, attachments: object = None) -> tuple[str, dict[str, str]]:
    """Each picture is named for its content, so a changed picture is a changed answer."""
    pictures: dict[str, str] = {}

    def address(kind: str, encoded: str) -> str:
        name = digest(encoded)
        pictures[name] = f"data:{kind};base64,{encoded}"
        return f"attachment:{name}"

    for name, bundle in attachments.items() if isinstance(attachments, dict) else ():
        for kind in _PICTURE_TYPES:
            for spelling in {_text(name), quote(_text(name))}:
                old = rf"attachment:{re.escape(spelling)}(?![\w.-])"
                if re.search(old, source) and (encoded := _base64(_within(bundle, kind))):
                    source = re.sub(old, address(kind, encoded), source)
    # Colab writes a pasted picture into the text itself.
    return _INLINE_PICTURE.sub(lambda found: address(*found.groups()), source), pictures


def _base64(value: object) -> str:
    try:
        return base64.b64encode(base64.b64decode(_text(value))).decode()
    except ValueError:
        return ""


def _within(mapping: object, key: str) -> object:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(s for s in lines if isinstance(s, str)).encode(errors="replace").decode()


def _not_json(content: bytes, name: str) -> Unmarkable:
    start = content[:200].lstrip(b"\xef\xbb\xbf \r\n\t")
    if start.startswith(b"{"):
        return Unmarkable(Status.DAMAGED, f"{name} is cut short or damaged: it is not valid JSON.")
    kind = next((f"{kind}, " for sign, kind in _KINDS.items() if start.startswith(sign)), "")
    return Unmarkable(Status.NOT_A_NOTEBOOK, f"{name} is {kind}not a Jupyter notebook.")
