"""report.html: how the class did, what to teach again, and what it predicted and concluded."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median, mode

import numpy as np

from helpers.exercises.predictions import Prediction
from helpers.grading.reports.pages import render
from helpers.grading.scheme import Part, Scheme
from helpers.grading.scoring.record import Record
from helpers.grading.scoring.results import Result
from helpers.grading.status import Status

_MOST_BARS = 21
_NO_CONCLUSION = "none that follows"


@dataclass
class Tally:
    """How the class did on one test: the count of each status, and who made each mistake."""

    statuses: Counter[str] = field(default_factory=Counter)
    made_by: dict[str, list[Result]] = field(default_factory=lambda: defaultdict(list))


@dataclass(frozen=True)
class Poll:
    """The class's answers to one prediction. Nobody is named, and none is marked."""

    question: str
    summary: str
    counts: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Division:
    """How the class divided in an investigation. Each row counts students by their conclusion."""

    question: str
    conclusions: list[str]
    by_option: dict[str, Counter[str]]
    by_plan: dict[str, Counter[str]]


def class_report(
    scheme: Scheme, results: Sequence[Result], advice: Sequence[str], changed: Mapping[str, str]
) -> bytes:
    """`changed` says how a student's total last changed after it had been exported."""
    tallies = {test: _tally(scheme, test, results) for test in scheme.in_subtotal("test")}
    scores = [r.auto_points for r in results if r.auto_points is not None]
    mistakes = [
        (test, name, mode(r.record.marks[test.id].message for r in students), students)
        for test, tally in tallies.items()
        for name, students in tally.made_by.items()
    ]
    records = [result.record for result in results]
    made = [record.predictions for record in records]
    polls = [_poll(p, [own[n] for own in made if n in own]) for n, p in scheme.predictions.items()]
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
        divisions=[_division(*each, records) for each in scheme.investigations.items()],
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


def _poll(prediction: Prediction, values: Sequence[str | float]) -> Poll:
    counts = {choice: values.count(choice) for choice in prediction.choices}
    numbers = [value for value in values if not isinstance(value, str)]
    total = sum(counts.values()) if counts else len(numbers)
    if not total:
        return Poll(prediction.question, "Nobody made this prediction.")
    summary = f"{total} made a prediction."
    if not counts:
        # Each of these is a value that someone typed, so one wild guess cannot move them far.
        ends = np.quantile(numbers, [0, 0.25, 0.75, 1], method="nearest")
        least, low, high, most = (prediction.show(float(number)) for number in ends)
        summary += f" The median was {prediction.show(median(numbers))}."
        summary += f" The middle half said {low} to {high}, and all said {least} to {most}."
    return Poll(prediction.question, summary, counts)


def _division(name: str, question: str, records: Sequence[Record]) -> Division:
    by_option: dict[str, Counter[str]] = defaultdict(Counter)
    by_plan: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        if plan := record.decided.get(f"{name}_plan"):
            said = record.decided.get(f"{name}_conclusion", {}).get("conclusion", _NO_CONCLUSION)
            by_plan["; ".join(f"{choice}: {option}" for choice, option in plan.items())][said] += 1
            for choice, option in plan.items():
                by_option[f"{choice}: {option}"][said] += 1
    everyone = sum(by_plan.values(), Counter[str]())
    return Division(
        question,
        sorted(everyone, key=lambda said: (said == _NO_CONCLUSION, -everyone[said], said)),
        {"Everyone with a plan": everyone, **dict(sorted(by_option.items()))} if everyone else {},
        dict(sorted(by_plan.items(), key=lambda pair: (-pair[1].total(), pair[0]))),
    )
