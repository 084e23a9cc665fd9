"""Every hand-in of a lesson that ever came, and whose it is.

No download replaces a notebook that came before, so downloads may come in any order, and again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from helpers.course.files import write_if_changed
from helpers.errors import UserError
from helpers.grading.handins.platforms import CANVAS, EXCHANGE, MOODLE, Claim
from helpers.grading.json_files import digest, load, save
from helpers.grading.status import Fault

# A zip keeps times to the nearest two seconds.
CLOCK_SLACK = 2
_DECIDED = (
    "assigned",
    "assigned_at",
    "preferred_at",
    "removed",
    "removed_at",
    "dated_by_hand",
    "is_roughly_dated",
)
EPOCH, MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)


@dataclass(eq=False)
class HandIn:
    claim: Claim
    file: str
    # Of the notebook, or of the files if none could be marked. `fault` then says why.
    digest: str
    fault: Fault | None = None
    answered: int = 0
    notes: list[str] = field(default_factory=list)
    late: bool = False
    # The platform's order: Canvas's number for the upload, or the exchange's time in microseconds.
    sequence: int | None = None
    # The file's own time, which orders hand-ins that have no `sequence`.
    modified: float | None = None
    # The number of the run that saw the upload. It orders those whose times do not.
    arrival: int = 0
    # The ids of the students whom its name matched. For whose it is, use `belongs_to`.
    owners: list[str] = field(default_factory=list)
    # Whose it was when format 2 left a copy of it in submitted/.
    past_owners: list[str] = field(default_factory=list)
    # For work that format 1 kept, which has no clock: it came before this time.
    came_before: float | None = None
    # Why it has no owner, and the ids of those whose mark it may change.
    question: str = ""
    suspects: list[str] = field(default_factory=list)
    # `fairlab assign` copied the platform's number in its name to the student.
    gave_its_number: bool = False
    # For lateness: when a platform says that it came, and when the grader first saw it.
    dated: str = ""
    first_seen: str = ""
    # `dated` came in a later download than the notebook, so it may be that of a second upload.
    was_dated_later: bool = False
    # Canvas had this notebook on time, whatever it says of a later upload of it.
    came_on_time: bool = False
    # What the instructor has decided. These are not saved here, but come from the decisions.
    assigned: list[str] = field(default_factory=list)
    removed: bool = False
    # The numbers of the runs at which it was last assigned, preferred and removed.
    assigned_at: int = 0
    preferred_at: int | None = None
    removed_at: int = 0
    dated_by_hand: str = ""
    # By `fairlab date --rest`, which says only that it was on time or late.
    is_roughly_dated: bool = False

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "HandIn":
        fault = saved["fault"] and Fault(*saved["fault"])
        fields: dict[str, Any] = saved | {"claim": Claim(**saved["claim"]), "fault": fault}
        return cls(**fields)

    def as_json(self) -> dict[str, Any]:
        saved = {name: v for name, v in vars(self).items() if name not in (*_DECIDED, "id")}
        return saved | {"claim": vars(self.claim)}

    @cached_property
    def id(self) -> str:
        return digest(repr((self.claim.name or self.file, self.claim.number, self.digest)))

    @property
    def code(self) -> str:
        """What an instructor types to name it."""
        return self.id[:6]

    @property
    def belongs_to(self) -> list[str]:
        return self.assigned or self.owners

    @property
    def exchange_time(self) -> datetime | None:
        """When it was submitted, in UTC. Only the exchange says."""
        is_timed = self.claim.system == EXCHANGE and self.sequence is not None
        return EPOCH + (self.sequence or 0) * MICROSECOND if is_timed else None

    @property
    def handed_in(self) -> datetime | None:
        """When it first came, if anyone has said. Without a zone, it is on the course's clock."""
        if said := self.dated_by_hand or self.dated:
            return datetime.fromisoformat(said)
        return self.exchange_time and self.exchange_time.replace(tzinfo=UTC)

    def follows(self, other: "HandIn") -> bool:
        """Whether it was certainly handed in later."""
        own, others = (None if h.is_roughly_dated else h.handed_in for h in (self, other))
        # An earlier time may be typed only to forgive lateness, so a platform's own order stands.
        is_one_platforms = self.claim.system and self.claim.system == other.claim.system
        if (self.dated_by_hand or other.dated_by_hand) and own and others and not is_one_platforms:
            # A typed time has the course's zone, which is also that of a time without one.
            if not (own.tzinfo and others.tzinfo):
                own, others = own.replace(tzinfo=None), others.replace(tzinfo=None)
            if own != others:
                return own > others
        if self.claim.system != other.claim.system:
            return False
        if self.sequence and other.sequence and self.sequence != other.sequence:
            return self.sequence > other.sequence
        return self.is_newer_than(other)

    def is_newer_than(self, other: "HandIn") -> bool:
        if self.modified is None or other.modified is None:
            return False
        return self.modified > other.modified + CLOCK_SLACK

    def absorb(self, again: "HandIn") -> None:
        """The same notebook came again. Only a platform can say that it was handed in again."""
        if self.claim.system != again.claim.system:
            return
        self.was_dated_later |= bool(again.dated and not self.dated)
        self.dated = min(filter(None, [self.dated, again.dated]), default="")
        if self.claim.system == CANVAS and again.sequence != self.sequence:
            self.came_on_time |= not (self.late and again.late)
        if (again.sequence or 0) < (self.sequence or 0):
            return
        if self.sequence and again.sequence != self.sequence:
            self.arrival, self.modified, self.file = again.arrival, again.modified, again.file
        if self.came_before and self.modified is None:
            self.modified = again.modified
        self.sequence, self.late, self.notes = again.sequence, again.late, again.notes


class Register:
    def __init__(self, results: Path) -> None:
        self._path, self._notebooks = results / "handins.json", results / "handins"
        saved = load(self._path) or {"runs": 0, "handins": [], "decisions_seen": 0}
        self.runs: int = saved["runs"]
        # The length of the list of decisions, which format 2 did not have.
        self.decisions_seen: int | None = saved.get("decisions_seen")
        # In format 2, the gradebook's penalties came from a due date in the settings.
        self.has_due_date: bool = saved.get("has_due_date", False)
        # What the lesson's assignment in Moodle is out of, if its worksheet has said.
        self.moodle_maximum: float | None = saved.get("moodle_maximum")
        self._by_id = {handin.id: handin for handin in map(HandIn.from_json, saved["handins"])}

    def __iter__(self) -> Iterator[HandIn]:
        return iter(list(self._by_id.values()))

    @property
    def is_saved(self) -> bool:
        return self._path.is_file()

    def save(self) -> None:
        about = {name: getattr(self, name) for name in ("runs", "decisions_seen", "moodle_maximum")}
        save(self._path, about | {"handins": [handin.as_json() for handin in self]})

    def with_id(self, handin_id: str) -> HandIn | None:
        return self._by_id.get(handin_id)

    def waiting(self) -> list[HandIn]:
        """Those that have no owner yet."""
        return [handin for handin in self if not handin.belongs_to and not handin.removed]

    def add(self, handin: HandIn, notebook: bytes | None) -> None:
        if notebook is not None:
            write_if_changed(self.notebook(handin), notebook)
        for earlier in self.copies_of(handin):
            # Format 2 left a copy in submitted/, under its owner's id.
            ids = *earlier.owners, *earlier.assigned, *earlier.past_owners
            if earlier.code == handin.code or handin.claim.number in ids:
                earlier.absorb(handin)
                self._note_return_to(earlier, handin)
                return
        self.put(handin)

    def put(self, handin: HandIn) -> None:
        self._by_id[handin.id] = handin

    def _note_return_to(self, earlier: HandIn, again: HandIn) -> None:
        """Only Moodle's worksheet can show that a student went back to an earlier notebook."""
        between = [h for h in self if h.claim == again.claim and h.follows(earlier)]
        last_time = max(handin.dated for handin in (earlier, *between))
        if again.claim.system == MOODLE and between and "" < last_time < again.dated:
            earlier.arrival, earlier.modified = again.arrival, again.modified

    def has_another_dated(self, handin: HandIn, when: str) -> bool:
        """Whether a different notebook from the same sender has this time."""
        at_once = (h for h in self if h.dated == when and h.claim == handin.claim)
        return any(other.digest != handin.digest for other in at_once)

    def drop(self, handin: HandIn) -> None:
        del self._by_id[handin.id]

    def copies_of(self, handin: HandIn) -> list[HandIn]:
        return [other for other in self if other.digest == handin.digest and other is not handin]

    def notebook(self, handin: HandIn) -> Path:
        return self._notebooks / f"{handin.digest}.ipynb"

    def find(self, typed: str) -> HandIn:
        """By its code, or by its file's name where that is enough."""
        found = [h for h in self if h.code == typed.casefold()]
        found = found or [h for h in self if typed in (h.file, h.file.rpartition("/")[2])]
        if len(found) != 1:
            problem = "Several hand-ins are" if found else "No hand-in is"
            lesson = self._path.parent.name
            raise UserError(f"{problem} called {typed!r}. For codes, run: fairlab handins {lesson}")
        return found[0]
