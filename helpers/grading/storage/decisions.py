"""A lesson's list of what people decided, and of the totals that went out. It only grows."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from helpers.grading.json_files import load, save

Decision = dict[str, Any]
Kind = Literal[
    # About a hand-in.
    "assign", "prefer", "remove", "date",
    # What a download changed, and that it was taken back.
    "download", "undo",
    # A `HandMark`, an excuse, accepted holds, a case's table, and a date set through nbgrader.
    "mark", "excuse", "accept", "case", "nbgrader",
    # An `Export`, the revisions that the other stores have reached, and the end of an upgrade.
    "export", "stored", "upgraded",
]  # fmt: skip


class Decisions:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._all: list[Decision] = (load(path) or {"decisions": []})["decisions"]
        self._saved = len(self)
        self._undone = {number for decision in self._all for number in decision.get("undoes", ())}

    def __len__(self) -> int:
        return len(self._all)

    def add(self, kind: Kind, **fields: Any) -> None:
        when = datetime.now(UTC).isoformat(timespec="seconds")
        self._all.append({"kind": kind, "when": when, **fields, "number": len(self) + 1})
        self._undone.update(fields.get("undoes", ()))

    def of(self, *kinds: Kind) -> list[Decision]:
        """Without those that were taken back with a download."""
        return [d for d in self._all if d["kind"] in kinds and d["number"] not in self._undone]

    def last(self, kind: Kind) -> Decision:
        return next(reversed(self.of(kind)), {})

    def save(self) -> None:
        if len(self) > self._saved:
            save(self._path, {"decisions": self._all})
            self._saved = len(self)


def fields_of(decision: Decision) -> dict[str, Any]:
    return {name: value for name, value in decision.items() if name not in ("kind", "when")}
