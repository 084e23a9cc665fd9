"""results/term.csv: everyone's total in each lesson, as of that lesson's last run."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from helpers.grading.handins.people import People, Person
from helpers.grading.json_files import load, save
from helpers.grading.reports.exports import Row, write_csv
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.results import Result
from helpers.grading.status import Status

_TOTALS, _STALE = "totals.json", "grade again"


def holds_last_shown(folder: Path) -> list[str]:
    return (load(folder / _TOTALS) or {}).get("holds", [])


def write_term(folder: Path, scheme: Scheme, results: Sequence[Result], people: People) -> None:
    """`folder` has the results of the lesson that was just graded."""
    totals = {
        r.id: r.status if r.total is None else r.total
        for r in results
        if r.id and r.status != Status.MISSING
    }
    has_held = any(result.status == Status.HELD_BACK for result in results)
    about = {"most": scheme.most, "totals": totals, "has_held": has_held, "lesson": scheme.lesson}
    save(folder / _TOTALS, about | {"holds": [token for r in results for token in r.holds]})
    signs = (*folder.parent.glob("*/grades.csv"), *folder.parent.glob("*/handins"))
    lessons = {path.parent.name: load(path.parent / _TOTALS) for path in sorted(signs)}
    # A lesson that has been graded whole holds the points of its sittings.
    whole = {name: (own or {}).get("lesson", name) for name, own in lessons.items()}
    summed = [name for name in lessons if whole[name] == name or whole[name] not in lessons]
    rows: list[Row] = [("student", "id", *lessons, "total", "out_of")]
    for person, label in sorted(people.labels().items(), key=lambda pair: pair[1].casefold()):
        cells = {name: _cell(person, lesson) for name, lesson in lessons.items()}
        has_work = person.ids and any(cell != Status.MISSING for cell in cells.values())
        if person.enrolled or (has_work and not person.has_left):
            due = {name: cells[name] for name in summed if cells[name] != Status.EXCUSED}
            points = [0 if cell == Status.MISSING else cell for cell in due.values()]
            total = None if any(isinstance(p, str) for p in points) else round(sum(points), 6)  # type: ignore[arg-type]
            most: list[Any] = [(lessons[name] or {}).get("most") for name in due]
            own_id = next(iter([*person.roster_ids, *person.ids]), "")
            rows.append(
                (label, own_id, *cells.values(), total, None if None in most else sum(most))
            )
    write_csv(folder.parent / "term.csv", rows)


def _cell(person: Person, lesson: dict[str, Any] | None) -> str | float:
    if lesson is None:
        return _STALE
    own = [lesson["totals"][name] for name in person.ids if name in lesson["totals"]]
    if not own:
        return f"{Status.MISSING}, or {Status.HELD_BACK}" if lesson["has_held"] else Status.MISSING
    return own[0] if len(own) == 1 else _STALE
