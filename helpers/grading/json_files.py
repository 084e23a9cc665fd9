"""The JSON files in results/, which say what format they are in, and the digest that they use."""

import hashlib
import json
from pathlib import Path
from typing import Any

from helpers.course.files import write_if_changed
from helpers.errors import UserError

FORMAT = 3


def save(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT} | content, indent=1, ensure_ascii=False)
    write_if_changed(path, text.encode())


def load(path: Path) -> dict[str, Any] | None:
    if not path.is_file():
        return None
    try:
        content = json.loads(path.read_bytes())
        version = content.pop("format")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{path} is damaged. Restore it from a backup, or move it away.") from error
    if version not in range(1, FORMAT + 1):
        raise UserError(f"{path} has format {version}, which needs a newer fairlab.")
    return content


def digest(content: bytes | str) -> str:
    as_bytes = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(as_bytes).hexdigest()[:16]
