"""The pages for students, markers and the instructor. Each is one HTML file that loads nothing."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from statistics import median, mode

from markupsafe import Markup

from helpers.exercises.cards import in_words
from helpers.grading.reports.divisions import division
from helpers.grading.reports.polls import poll
from helpers.grading.reports.prose import STYLE, as_html
from helpers.grading.scheme import Part, Scheme
from helpers.grading.scoring.results import Result
from helpers.grading.status import Status
from helpers.sittings import sitting_number
from helpers.templating import environment_for

_MOST_BARS = 21
_TEMPLATES = Path(__file__).with_name("templates")
_environment = environment_for(_TEMPLATES)
_environment.filters |= {
    "markdown": as_html,
    "points": lambda points: "–" if points is None else f"{points:g}",
    "in_words": in_words,
}
_SCRIPT = (_TEMPLATES / "question.js").read_text(encoding="utf-8")
_environment.globals |= {
    "prose_style": STYLE,
    "script": Markup(_SCRIPT),
    # A marker's page lets the browser run this script and no other.
    "script_digest": f"sha256-{b64encode(sha256(_SCRIPT.encode()).digest()).decode()}",
}


@dataclass
class Tally:
    """How the class did on one test: the count of each status, and who made each mistake."""

    statuses: Counter[str] = field(default_factory=Counter)
    made_by: dict[str, list[Result]] = field(default_factory=lambda: defaultdict(list))


def class_report(
    scheme: Scheme, results: Sequence[Result], advice: Sequence[str], changed: Mapping[str, str]
) -> bytes:
    """`changed` says how a student's total last changed after it had been exported."""
    tallies = {test: _tally(scheme, test, results) for test in scheme.counted_as("test")}
    scores = [r.auto_points for r in results if r.auto_points is not None]
    mistakes = [
        (test, name, mode(r.record.marks[test.id].message for r in students), students)
        for test, tally in tallies.items()
        for name, students in tally.made_by.items()
    ]
    records = [result.record for result in results]
    made = [record.predictions for record in records]
    polls = [poll(p, [own[n] for own in made if n in own]) for n, p in scheme.predictions.items()]
    return render(
        "report.html",
        scheme,
        results=results,
        advice=advice,
        changed=changed,
        marked=len(scores),
        median=median(scores) if scores else None,
        to_mark=sum(result.status == Status.TO_MARK for result in results),
        spread=_spread(scores, scheme.points("test")),
        tallies=tallies,
        polls=polls,
        divisions=[division(*each, records) for each in scheme.investigations.items()],
        mistakes=sorted(mistakes, key=lambda mistake: -len(mistake[-1])),
    )


def _tally(scheme: Scheme, test: Part, results: Sequence[Result]) -> Tally:
    """By the mark as it stands. An answer that waits for a marker is left out."""
    tally = Tally()
    for result in results:
        if result.handin and (points := result.items[test.id].points) is not None:
            mark = result.record.marks[test.id]
            answer = scheme.answer_to(test, result.record.answers)
            is_blank = mark.status == "unanswered" and not answer
            is_right = points >= test.points and (points or mark.status == "passed")
            tally.statuses["passed" if is_right else "unanswered" if is_blank else "wrong"] += 1
            if mark.mistake and not is_right:
                tally.made_by[mark.mistake].append(result)
    return tally


def _spread(scores: Sequence[float], most: float) -> list[tuple[str, int]]:
    """A bar for each point, or for each few points in a long lesson."""
    top = int(max([most, *scores]))
    width = top // _MOST_BARS + 1
    counts = Counter(int(max(score, 0)) // width * width for score in scores)
    return [
        (f"{low}–{min(low + width - 1, top)}" if width > 1 else str(low), counts[low])
        for low in range(0, top + 1, width)
    ]


def render(template: str, scheme: Scheme, **values: object) -> bytes:
    heading = scheme.parts[0].released.source.partition("\n")[0]
    title = heading.removeprefix("# ") if heading.startswith("# ") else scheme.lesson
    title += f" (sitting {sitting_number(scheme.sitting)})" if scheme.sitting else ""
    return _environment.get_template(template).render(values, scheme=scheme, title=title).encode()
