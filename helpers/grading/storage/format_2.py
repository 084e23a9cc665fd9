"""Opening results of format 2, which had no list of decisions."""

from collections import defaultdict
from collections.abc import Sequence

from helpers.grading.json_files import digest, load
from helpers.grading.scoring.hand_marks import HandMark, combine, key_of, row_prefix
from helpers.grading.scoring.results import Export
from helpers.grading.storage.gradebook import Gradebook
from helpers.grading.storage.store import LessonStore

_FIELDS = {"manual_score": "points", "extra_credit": "extra", "comment": "comment"}
_MOST_ROWS_FOR_AN_ANSWER = 20


def convert(store: LessonStore, gradebook: Gradebook) -> None:
    """Fill the list of decisions. The old files stay as they are, and are not read again."""
    for handin in store.register:
        if len(handin.owners) > 1:
            store.decide("assign", handin, students=handin.owners)
        if handin.dated_by_hand:
            store.decide("date", handin, time=handin.dated_by_hand)
        is_removed = handin.removed
        if handin.preferred_at:
            store.decide("prefer", handin, run=handin.preferred_at)
        if is_removed:
            store.decide("remove", handin)
    shown: dict[str, str] = {}
    for path in sorted(store.paths.results.glob("records/*.json")):
        marked, person = (load(path) or {})["notebook_digest"], store.person(path.stem)
        own = (
            h for h in store.register if set(person.ids) & set(h.belongs_to) and h.digest == marked
        )
        if handin_id := next((h.id for h in own), None):
            shown[path.stem] = handin_id
    _import_replaced_marks(store, gradebook)
    rows = (load(store.paths.results / "markers.json") or {"rows": []})["rows"]
    # Marks for no item, so that a sheet which is given again changes nothing.
    store.add_marks(
        *(HandMark("", "", "", _typed(row), row["file"], row=row["code"]) for row in rows)
    )
    gradebook.note_handins(shown)
    gradebook.read_edits(with_penalties=not store.register.has_due_date)
    _import_disputes(store, gradebook, shown, rows)
    _import_exports(store, gradebook, shown)
    store.decisions.add("upgraded")


def last_seen(ending: str, history: Sequence[HandMark], most: float) -> int:
    """The number of the last of an answer's marks that a sheet of format 2 showed.

    Its code ends in a digest of the mark, the comment and the count of rows taken in by then. So
    each point in the answer's history is tried, from the latest, until one gives that digest.
    """
    for length in range(len(history), 0, -1):
        item = combine(history[:length], most)
        shown = item.manual and float(item.manual), item.comment
        states = ((*shown, rows) for rows in range(_MOST_ROWS_FOR_AN_ANSWER))
        # The digest cannot show that the marker saw a rival mark, so it settles no dispute.
        if not item.disputed and ending in (digest(repr(state))[:6] for state in states):
            return history[length - 1].number
    return 0


def _typed(row: dict) -> dict:
    return {name: row[name] for name in ("points", "comment") if row[name] is not None}


def _import_replaced_marks(store: LessonStore, gradebook: Gradebook) -> None:
    """These return if their answer does. What the gradebook has for the present answer is newer."""
    parts = {part.id: part for part in store.scheme.parts}
    present = {(row.student, row.item, row.id.partition("-")[0]) for row in gradebook.tables.rows()}
    for path in sorted((store.paths.results / "replaced").glob("*.json")):
        ids = set(store.person(path.stem).ids)
        own = [h for h in store.register if ids & {*h.owners, *h.past_owners} and not h.fault]
        for entry in (load(path) or {})["marks"]:
            part, key = parts.get(entry["cell"]), entry.get("key", "")
            changes = {
                new: entry[old] for old, new in _FIELDS.items() if entry.get(old) is not None
            }
            if not own or (path.stem, entry["cell"], key) in present:
                continue
            if part and (not key or part.role == "test"):
                key = key_of(part, entry["answer"])
            texts = ((h, store.scheme.answer_to(part, store.work(h).answers)) for h in own if part)
            handin = next((h for h, text in texts if part and key_of(part, text) == key), own[0])
            seen = len(store.decisions)
            store.add_marks(HandMark(handin.id, entry["cell"], key, changes, path.name, seen=seen))


def _import_disputes(
    store: LessonStore, gradebook: Gradebook, shown: dict[str, str], rows: list[dict]
) -> None:
    rivals: dict[str, list[dict]] = defaultdict(list)
    for row in rows:
        answer = row["code"].rpartition("-")[0]
        rivals[answer] = [*rivals[answer], row] if row["against"] is not None else []
    for grade in gradebook.tables.rows():
        key = grade.id.partition("-")[0]
        for row in rivals[f"{row_prefix(store.name, grade.item, grade.student)}-{key}"]:
            if grade.student in shown and row["against"] == grade.by_hand.get("points"):
                store.add_marks(
                    HandMark(shown[grade.student], grade.item, key, _typed(row), row["file"])
                )


def _import_exports(store: LessonStore, gradebook: Gradebook, shown: dict[str, str]) -> None:
    """Any total that was complete may have been returned."""
    items: dict[str, dict[str, list]] = defaultdict(dict)
    for row in (row for row in gradebook.tables.rows() if "points" in row.by_hand):
        points = row.automatic if row.by_hand["points"] is None else row.by_hand["points"]
        earned = points if points is None else points + (row.by_hand["extra"] or 0)
        items[row.student][row.item] = [earned, row.out_of, ""]
    for student, own in gradebook.tables.submissions().items():
        earned, most = ([item[n] for item in items[student].values()] for n in (0, 1))
        if student in shown and None not in earned:
            penalty = own.late_submission_penalty or 0
            total = max(0, round(sum(earned) - penalty, 6))
            theirs = [h.id for h in store.register if student in h.belongs_to]
            export = Export(
                student, total, sum(most), shown[student], theirs, None, penalty, items[student]
            )
            store.decisions.add("export", **vars(export))
