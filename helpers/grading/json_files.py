"""The JSON files in results/, which say what format they are in, and the digest that they use."""

import hashlib
import json
from pathlib import Path
from typing import Any

from helpers.course.files import write_if_changed
from helpers.errors import UserError

FORMAT = 3


def save(path: Path, content: dict[str, Any]) -> None:
    about = {"format": FORMAT, "checksum": digest(json.dumps(content))}
    write_if_changed(path, json.dumps(about | content, indent=1, ensure_ascii=False).encode())


def load(path: Path) -> dict[str, Any] | None:
    if not path.is_file():
        return None
    damaged = f"{path} is damaged, or was edited. Restore it from a backup."
    try:
        content = json.loads(path.read_bytes())
        version = content.pop("format")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(damaged) from error
    if version not in range(1, FORMAT + 1):
        raise UserError(f"{path} has format {version}, which needs a newer fairlab.")
    # Formats 1 and 2 have no checksum.
    if (checksum := content.pop("checksum", None)) and checksum != digest(json.dumps(content)):
        raise UserError(f"{damaged} To keep an edit at your own risk, delete the checksum's line.")
    return content


def load_derived(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged, as it can be written again."""
    try:
        return load(path) or {}
    except UserError:
        return {}


def digest(content: bytes | str) -> str:
    as_bytes = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(as_bytes).hexdigest()[:16]
