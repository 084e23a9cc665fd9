"""What lateness costs, by the course's settings.

A download does not say when its files were handed in. So each hand-in has an earliest and a
latest possible time, and if the two would cost different amounts, the instructor is asked.
Times are on the course's own clock, so that a day ends at the same hour when the clocks change.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import ceil

from helpers.course.folder import SETTINGS
from helpers.course.settings import LessonSettings
from helpers.errors import UserError
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.platforms import CANVAS, MOODLE
from helpers.grading.handins.register import HandIn
from helpers.tables.text import counted

_DAY, _MINUTE = timedelta(days=1), timedelta(minutes=1)


@dataclass(frozen=True)
class Lateness:
    """`percent` comes off the points earned, and with a `question` is the least that may."""

    percent: float = 0
    # For the student.
    reason: str = ""
    question: str = ""
    # Under nbgrader's rule, which has no percentage: how late it was.
    seconds: float = 0

    def __lt__(self, other: "Lateness") -> bool:
        own, others = ((late.percent, late.seconds, bool(late.question)) for late in (self, other))
        return own < others


@dataclass(frozen=True)
class NbgraderRule:
    """The due date, extensions and penalties that were set through nbgrader, and its plugin."""

    # In UTC, as nbgrader keeps it.
    due: datetime | None = None
    extensions: Mapping[str, timedelta] = field(default_factory=dict)
    entered: Mapping[str, float | None] = field(default_factory=dict)
    plugin: Callable[[str, float, float], float | None] = lambda student, score, seconds: None

    def judge(self, person: Person, handins: Sequence[HandIn], handin: HandIn) -> Lateness:
        """A notebook whose time nobody has given is taken to be on time, as nbgrader takes it."""
        times = [other.handed_in for other in handins if other.digest == handin.digest]
        if not self.due or None in times:
            return Lateness()
        first = min(when.replace(tzinfo=when.tzinfo or UTC) for when in times if when)
        extension = max(self.extensions.get(own, timedelta()) for own in person.ids)
        late = first - self.due.replace(tzinfo=UTC) - extension
        return Lateness(seconds=max(0, late.total_seconds()))

    def penalty(self, late: Lateness, student: str, earned: float) -> float:
        cost = None if self.due else self.entered.get(student)
        if late.seconds:
            cost = self.plugin(student, earned, late.seconds)
        return max(0, min(cost or 0, earned))


@dataclass(frozen=True)
class Deadline:
    lesson: str
    settings: LessonSettings
    due: datetime
    extended: Mapping[Person, datetime]

    @classmethod
    def of(cls, lesson: str, settings: LessonSettings, people: People) -> "Deadline | None":
        if settings.due is None:
            return None
        due, extended = _on_the_clock(settings.due, settings), {}
        # The lesson's own come last, and count.
        for name, to in settings.extensions.items():
            try:
                person = people.find(name)
            except UserError as error:
                advice = "Correct the name, or give a roster that has it."
                raise UserError(f"In {SETTINGS}, under extensions: {error} {advice}") from error
            extended[person] = (
                due + to if isinstance(to, timedelta) else _on_the_clock(to, settings)
            )
            if extended[person] < due:
                raise UserError(f"In {SETTINGS}, {name}'s extension ends before {lesson} is due.")
        return cls(lesson, settings, due, extended)

    def judge(self, person: Person, handins: Sequence[HandIn], handin: HandIn) -> Lateness:
        """If the same notebook is among their `handins` twice, it was in from the first time."""
        copies = [other for other in handins if other.digest == handin.digest]
        due = self.extended.get(person, self.due)
        earliest, latest = map(min, zip(*map(self._between, copies), strict=True))
        percent = self._percent(latest - due)
        if percent != self._percent(earliest - due):
            return Lateness(self._percent(earliest - due), question=self._question(handin))
        if earliest <= due:
            return Lateness()
        extension = ", with your extension" if due != self.due else ""
        reason = f"It was due on {_in_words(due)}{extension}, and "
        reason += f"came on {_in_words(latest)}." if earliest == latest else "came late."
        if percent:
            reason += f" {self._rule(latest - due)}"
        return Lateness(percent, reason)

    def penalty(self, late: Lateness, student: str, earned: float) -> float:
        cost = earned if late.percent == 100 else round(earned * late.percent / 100, 2)
        return 0 if late.question else max(0, cost)

    def _between(self, handin: HandIn) -> tuple[datetime, datetime]:
        seen = datetime.fromisoformat(handin.first_seen) if handin.first_seen else datetime.now(UTC)
        latest = _on_the_clock(seen, self.settings)
        if handin.handed_in:
            when = _on_the_clock(handin.handed_in, self.settings)
            # A worksheet that came after the notebook may have the time of a second upload.
            may_be_later = handin.was_dated_later and not handin.dated_by_hand
            return (min(when, latest) if may_be_later else when,) * 2
        if handin.claim.system != CANVAS:
            return datetime.min, latest
        if handin.late and not handin.came_on_time:
            return min(self.due + _MINUTE, latest), latest
        return datetime.min, self.due

    def _percent(self, late: timedelta) -> float:
        once, daily = self.settings.late_percent, self.settings.late_percent_per_day
        return min(100, once + daily * ceil(late / _DAY)) if late > timedelta() else 0

    def _rule(self, late: timedelta) -> str:
        once, daily = self.settings.late_percent, self.settings.late_percent_per_day
        if not daily:
            return f"Late work loses {once:g}%."
        at_once = f"{once:g}%, and " if once else ""
        rule = f"Late work loses {at_once}{daily:g}% for each day begun"
        if (percent := self._percent(late)) == 100:
            return f"{rule}, up to 100%."
        return f"{rule}: {percent:g}% for {counted(ceil(late / _DAY), 'day')}."

    def _question(self, handin: HandIn) -> str:
        command = f'fairlab date {self.lesson} "YYYY-MM-DD HH:MM" {handin.code}'
        if handin.claim.system == CANVAS:
            return f"Canvas says that it was late, but not when it came. To say: {command}"
        if handin.claim.system == MOODLE and not handin.claim.doubt:
            return (
                "When did it come? Download the submissions and the grading worksheet together, "
                f"and grade them with the worksheet as --roster. Or say: {command}"
            )
        return f"When did it come? To say: {command} (or --rest, for all that are in doubt)"


def _on_the_clock(when: datetime, settings: LessonSettings) -> datetime:
    """To the minute, so that 23:59:30 is in time for 23:59."""
    local = when.astimezone(settings.time_zone) if when.tzinfo else when
    return local.replace(tzinfo=None, second=0, microsecond=0)


def _in_words(when: datetime) -> str:
    return f"{when.day} {when:%B %Y at %H:%M}"
