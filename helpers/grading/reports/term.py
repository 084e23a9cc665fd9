"""results/term.csv: everyone's total in each lesson, as of that lesson's last run."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from helpers.grading.handins.people import Person
from helpers.grading.json_files import digest, load_derived, save
from helpers.grading.reports.exports import Row, write_csv
from helpers.grading.scoring.results import Result
from helpers.grading.status import Status
from helpers.grading.storage.store import LessonStore

_TOTALS, _STALE = "totals.json", "grade again"
_MISSING_OR_HELD = f"{Status.MISSING}, or {Status.HELD_BACK}"
_BOTH_WAYS = (
    "{} is graded both whole and by sitting. term.csv counts a student's sittings if they handed "
    "in all of them, or did not hand in the whole lesson. Otherwise it counts the whole lesson."
)


@dataclass
class Column:
    """A lesson's totals.json. Without `most`, it is lost or out of date."""

    name: str
    lesson: str
    most: float | None = None
    # Each student's total or status, by their id.
    totals: dict[str, float | str] = field(default_factory=dict)
    # Some hand-in has no owner yet.
    has_held: bool = False
    # The tokens of the holds that the instructor was last shown, for `fairlab accept`.
    holds: list[str] = field(default_factory=list)
    # The digest of the list of decisions from which it was worked out.
    decisions: str = ""

    def cell(self, person: Person) -> float | str:
        own = [self.totals[name] for name in person.ids if name in self.totals]
        if self.most is None or len(own) > 1:
            return _STALE
        return own[0] if own else _MISSING_OR_HELD if self.has_held else Status.MISSING


def holds_last_shown(folder: Path) -> list[str]:
    return load_derived(folder / _TOTALS).get("holds", [])


def write_term(store: LessonStore, results: Sequence[Result]) -> list[str]:
    """`results` are those of the lesson that was just graded. Returns notes for the instructor."""
    own = Column(store.name, store.scheme.lesson, store.scheme.most)
    own.decisions = _decisions_in(store.paths.results)
    present = (result for result in results if result.id and result.status != Status.MISSING)
    own.totals = {r.id: r.status if r.total is None else r.total for r in present}
    own.has_held = any(result.status == Status.HELD_BACK for result in results)
    own.holds = [token for result in results for token in result.holds]
    save(store.paths.results / _TOTALS, vars(own))

    root = store.paths.results.parent
    graded = {path.parent for name in ("grades.csv", "handins") for path in root.glob(f"*/{name}")}
    columns = list(filter(None, map(_read, sorted(graded))))
    by_lesson: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        by_lesson[column.lesson].append(column)
    rows: list[Row] = [("student", "id", *(column.name for column in columns), "total", "out_of")]
    for person, label in sorted(store.people.labels().items(), key=lambda pair: pair[1].casefold()):
        cells = [column.cell(person) for column in columns]
        has_work = person.ids and any(cell != Status.MISSING for cell in cells)
        if person.enrolled or (has_work and not person.has_left):
            counted = [pair for same in by_lesson.values() for pair in _counted(person, same)]
            own_id = next(iter([*person.roster_ids, *person.ids]), "")
            rows.append((label, own_id, *cells, *_add_up(counted)))
    write_csv(root / "term.csv", rows)
    names = [column.name for column in by_lesson[own.lesson]]
    return [_BOTH_WAYS.format(own.lesson)] if own.lesson in names and len(names) > 1 else []


def _read(folder: Path) -> Column | None:
    """None for a copy of another lesson's folder, and for a lesson with no hand-in left."""
    column = replace(Column(folder.name, folder.name), **load_derived(folder / _TOTALS))
    if column.name != folder.name:
        return None if folder.with_name(column.name).is_dir() else Column(folder.name, folder.name)
    is_current = column.decisions == _decisions_in(folder)
    if not is_current:
        return Column(column.name, column.lesson)
    return column if column.totals or column.has_held or column.most is None else None


def _decisions_in(folder: Path) -> str:
    path = folder / "decisions.json"
    return digest(path.read_bytes()) if path.is_file() else ""


def _counted(person: Person, columns: list[Column]) -> list[tuple[float | str, float | None]]:
    """Each cell with its maximum, from either the whole lesson or its sittings, never both."""
    whole = [(c.cell(person), c.most) for c in columns if c.name == c.lesson]
    sittings = [(c.cell(person), c.most) for c in columns if c.name != c.lesson]
    if not whole or not sittings:
        return whole or sittings
    cell, most = whole[0]
    not_graded = (most or 0) - sum(own or 0 for _, own in sittings)
    if cell in (Status.MISSING, Status.EXCUSED):
        return [*sittings, (cell, max(0, not_graded))]
    cells = {own for own, _ in sittings}
    has_them_all = not_graded <= 0 and Status.MISSING not in cells and cells != {Status.EXCUSED}
    return sittings if has_them_all and cell != _STALE else whole


def _add_up(counted: list[tuple[float | str, float | None]]) -> tuple[float | None, float | None]:
    """The total and its maximum. Each is None unless all of its parts are known."""
    due = [(0 if c == Status.MISSING else c, most) for c, most in counted if c != Status.EXCUSED]
    points = [cell for cell, _ in due if not isinstance(cell, str)]
    maximums = [most for _, most in due if most is not None]
    total = round(sum(points), 6) if len(points) == len(due) else None
    return total, sum(maximums) if len(maximums) == len(due) else None
