"""grades.csv, and the files that Canvas and Moodle import."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from helpers.course.files import write_atomically
from helpers.grading.handins.platforms import CANVAS
from helpers.grading.handins.roster import MOODLE_HEADINGS
from helpers.grading.scheme import Scheme
from helpers.grading.scoring.results import Result
from helpers.grading.status import Status

Row = Sequence[str | float | None]
COLUMNS = ("student", "auto_points", "auto_max", "written_points", "written_max", "status", "note")
LATE_COLUMNS = ("late_penalty", "total")
# Moodle keeps five decimals, and shows this as 0.00.
_MOODLES_LEAST = 0.00001
_EXCUSED = "EX"


def write_exports(
    folder: Path,
    scheme: Scheme,
    results: Sequence[Result],
    moodle: tuple[str, str],
    moodle_maximum: float | None = None,
) -> list[str]:
    """Returns notes for the instructor."""
    auto_max, written_max = scheme.points("test"), scheme.points("written")
    most, lesson = scheme.most, scheme.name
    people = {r: r.person for r in results if r.person and not r.person.has_left}

    def canvas_row(result: Result, number: str) -> Row:
        return result.label, number, "", "", "", _EXCUSED if result.total is None else result.total

    head: list[Row] = [("Student", "ID", "SIS User ID", "SIS Login ID", "Section", lesson)]
    numbers = {result: person.numbers.get(CANVAS, "") for result, person in people.items()}
    head.append(("Points Possible", "", "", "", "", most))
    _export(folder / "canvas.csv", head, numbers, canvas_row)

    # Moodle skips a student whose grade is newer than this, and takes a blank for 1970.
    now = datetime.now(UTC).isoformat(timespec="seconds")
    (language, participant), maximum = moodle, moodle_maximum or most

    def moodle_row(result: Result, number: str) -> Row:
        return participant + number, result.label, _for_moodle(result, most, maximum), maximum, now

    numbers = {r: p.participant(lesson) for r, p in people.items() if r.status != Status.EXCUSED}
    _export(folder / "moodle.csv", [MOODLE_HEADINGS[language]], numbers, moodle_row)

    rows: list[Row] = [
        (r.label, r.auto_points, auto_max, r.written_points, written_max, r.status, r.note)
        + (r.late_penalty, r.total)
        for r in results
    ]
    columns = COLUMNS + LATE_COLUMNS if any(r.late_penalty for r in results) else COLUMNS
    write_csv(folder / "grades.csv", [columns, *(row[: len(columns)] for row in rows)])
    if not (folder / "moodle.csv").is_file():
        return []
    if moodle_maximum is None:
        return [
            f"moodle.csv is out of {most:g}. Give the assignment that maximum grade in Moodle, or "
            "add its grading worksheet with --roster, and the marks are scaled to fit."
        ]
    scaled = f"moodle.csv is scaled from {most:g} points to the worksheet's maximum of {maximum:g}."
    return [scaled] if maximum != most else []


def _for_moodle(result: Result, most: float, maximum: float) -> str:
    """Moodle's import skips, without a word, a grade of 0 and one above the maximum."""
    total = result.total or 0
    if total > most:
        result.remarks.append(f"Moodle takes no extra credit, so moodle.csv has {maximum:g}.")
    grade = min(total / (most or 1), 1) * maximum
    return f"{max(grade, _MOODLES_LEAST):.5f}".rstrip("0").rstrip(".")


def _export(
    path: Path, head: list[Row], numbers: Mapping[Result, str], row: Callable[[Result, str], Row]
) -> None:
    """Only finished marks: an empty cell could wipe a mark that is already in the system."""
    times = Counter(numbers.values())
    known = {result: n for result, n in numbers.items() if n.isdecimal() and times[n] == 1}
    if not known:
        path.unlink(missing_ok=True)
        return
    finished = (r for r in known if r.status in (Status.MARKED, Status.EXCUSED))
    write_csv(path, [*head, *(row(result, known[result]) for result in finished)])
    for result in numbers:
        if result.total is not None and result not in known:
            result.remarks.append(f"Not in {path.name}, which needs a roster with their number.")


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    write_atomically(path, text.getvalue().encode())


def _cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:g}"
    # A spreadsheet would run it as a formula.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
