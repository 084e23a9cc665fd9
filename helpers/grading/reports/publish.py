"""Writing everything in results/ that people read. A lost file is written again."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from helpers.course.files import write_atomically, write_if_changed
from helpers.course.guidance import guidance
from helpers.course.settings import settings_for
from helpers.grading.handins.choosing import RECEIPT, TIMESTAMP
from helpers.grading.handins.platforms import EXCHANGE
from helpers.grading.json_files import save
from helpers.grading.reports.class_report import class_report
from helpers.grading.reports.exports import write_exports
from helpers.grading.reports.feedback_zip import write_feedback_zip
from helpers.grading.reports.pages import render
from helpers.grading.reports.term import write_term
from helpers.grading.scoring.record import Record
from helpers.grading.scoring.results import Result, Rules
from helpers.grading.status import Status
from helpers.grading.storage.paths import ResultPaths
from helpers.grading.storage.store import LessonStore
from helpers.tables.text import listed


@dataclass(frozen=True)
class Summary:
    folder: Path
    results: list[Result]
    ran: int
    # It ends with the next command.
    advice: list[str]


def publish(store: LessonStore, rules: Rules, results: Sequence[Result], ran: int) -> Summary:
    scheme, paths, people = store.scheme, store.paths, store.people
    guides = guidance(store.course, scheme.lesson, store.config)
    gives_models = settings_for(store.course, store.name).model_answers
    models = {name: guides[name].model_answer if gives_models else "" for name in rules.for_attempt}
    handed_in = {result.id: result for result in results if result.handins}
    for result in handed_in.values():
        pictures = store.pictures(result.handin, " ".join(result.record.answers.values()))
        record = replace(result.record, pictures=pictures)
        page = render("feedback.html", scheme, result=result, record=record, models=models)
        _write_own_files(paths, result, record, page)
        if result.person and not result.person.enrolled and any(p.enrolled for p in people):
            result.remarks.append("Not on the roster.")
            if result.person.has_left:
                result.remarks.append("They have left it, and so are left out of the exports.")
    for path in [*paths.results.glob("feedback/*.html"), *paths.results.glob("records/*.json")]:
        if path.stem not in handed_in:
            path.unlink()
            shutil.rmtree(paths.autograded(path.stem).parent, ignore_errors=True)
    enrolled = {result for result in results if result.person and result.person.enrolled}
    rows = [r for r in results if r.handins or r in enrolled or r.status == Status.EXCUSED]
    for handin in store.register.waiting():
        ask = f"To say whose it is: fairlab assign {store.name} {handin.code} NAME"
        notes = [handin.fault.message] if handin.fault else []
        questions = [f"{handin.question} {ask}"]
        rows.append(Result(handin.file, Status.HELD_BACK, notes=notes, questions=questions))
    rows.sort(key=lambda result: (result.label.casefold(), result.id))
    advice = []
    # This adds remarks to the rows, as the exports do, so grades.csv is written after both.
    left_out = write_feedback_zip(paths, rows)
    if left_out and any(result.status == Status.MARKED for result in rows):
        advice.append(
            f"Not in feedback.zip: {listed(left_out, 20)}. Their notes in grades.csv say why."
        )
    advice += write_exports(
        paths.results, scheme, rows, people.moodle, store.register.moodle_maximum
    )
    advice += write_term(store, rows)
    advice.append(_next_step(rows, store.course.short_name(store.name)))
    exports = (export for export in store.decisions.of("export") if export["change"])
    changes = {store.person(export["student"]): export["change"] for export in exports}
    changed = {r.label: changes[r.person] for r in results if r.person in changes}
    write_atomically(paths.results / "report.html", class_report(scheme, rows, advice, changed))
    return Summary(
        paths.results, rows + [r for r in results if r.export and r not in rows], ran, advice
    )


def _write_own_files(paths: ResultPaths, result: Result, record: Record, page: bytes) -> None:
    write_if_changed(paths.feedback(result.id), page)
    save(paths.record(result.id), asdict(record))
    if result.handin:
        shown = paths.autograded(result.id)
        write_if_changed(shown, paths.cached(result.handin.id, ".ipynb").read_bytes())
        _copy_receipt(paths.in_exchange(result.id)[0], shown.parent)
    for account in {h.claim.number for h in result.handins if h.claim.system == EXCHANGE}:
        sent, returned = paths.in_exchange(account)
        if (sent / TIMESTAMP).is_file():
            # `nbgrader fetch_feedback` asks for a page by the name of each notebook submitted.
            names = sorted(path.stem for path in sent.glob("*.ipynb"))
            name = paths.lesson if paths.lesson in names or not names else names[0]
            # Sittings share one notebook, and so one page. A browser shows them one after another.
            pages = map(Path.read_bytes, paths.feedback_on_every_sitting(result.id))
            write_if_changed(returned / f"{name}.html", b"\n".join(pages) or page)
            _copy_receipt(sent, returned)


def _copy_receipt(sent: Path, folder: Path) -> None:
    for source in filter(Path.is_file, map(sent.joinpath, RECEIPT)):
        write_if_changed(folder / source.name, source.read_bytes())


def _next_step(results: Sequence[Result], lesson: str) -> str:
    statuses = {result.status for result in results}
    if any(result.holds for result in results):
        return f"Next, read why marks are held. To let them all stand: fairlab accept {lesson}"
    if any(result.questions for result in results):
        return "Next, answer each question with the command that it gives."
    if not any(result.handins for result in results):
        return f"Next, give the hand-ins: fairlab grade {lesson} HANDINS"
    if Status.TO_MARK in statuses:
        return f"Next, mark the written answers: fairlab sheets {lesson}"
    if Status.NOT_RUN in statuses:
        return f"Next, put right what stopped this machine, and run: fairlab grade {lesson}"
    return f"Next, return the marks and feedback. For late work: fairlab grade {lesson} HANDINS"
