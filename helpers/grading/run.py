"""`fairlab grade`, and the steps that the other grading commands share with it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from nbgrader.preprocessors import AssignLatePenalties

from helpers.course.build import require_built
from helpers.course.editions import keep_edition
from helpers.course.folder import Course
from helpers.course.settings import remember, settings_for
from helpers.errors import UserError
from helpers.grading.autograde import MarkCache, prove_solution
from helpers.grading.handins.enrolment import enrol, is_worksheet_of
from helpers.grading.handins.identity import identify
from helpers.grading.handins.intake import take_in
from helpers.grading.handins.register import HandIn
from helpers.grading.handins.roster import read_roster
from helpers.grading.reports.publish import Summary, publish
from helpers.grading.sandbox.confinement import why_unavailable
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.runner import Settings
from helpers.grading.scoring.attempts import not_marked
from helpers.grading.scoring.lateness import Deadline, NbgraderRule
from helpers.grading.scoring.results import Result, Rules
from helpers.grading.scoring.totals import candidates, compute_result
from helpers.grading.storage import format_1, format_2
from helpers.grading.storage.cases import case_keys
from helpers.grading.storage.downloads import graded_elsewhere, noting_changes
from helpers.grading.storage.gradebook import open_gradebook
from helpers.grading.storage.store import LessonStore, only_grader
from helpers.grading.storage.students import students_in

# A worksheet saved more than an hour before or after the download may list other submissions.
_TOGETHER_SECONDS = 3_600
_MOST_JOBS = 8


@dataclass(frozen=True)
class Options:
    confined: bool = True
    jobs: int | None = None
    # Files that no hand-in may read, besides the course folder.
    private: tuple[Path, ...] = ()


def grade(
    course: Course,
    name: str,
    source: Path | None,
    roster: Path | None = None,
    new_limits: Mapping[str, float] | None = None,
    options: Options = Options(),  # noqa: B008
) -> Summary:
    """Take in a download, mark what is new or changed, and write everyone's results."""
    if source:
        _require_confinement(options)
    with open_store(course, name, needs_results=source is None) as store:
        notes = _receive(store, source, roster)
        options = replace(options, private=tuple(filter(None, (source, roster))))
        remember(course, name, **(new_limits or {}))
        summary = update_results(store, options)
        summary.advice[:0] = notes
        return summary


@contextmanager
def open_store(course: Course, name: str, *, needs_results: bool = True) -> Iterator[LessonStore]:
    """With Formgrader's edits read in, and for one command at a time."""
    require_built(course, lesson := course.lesson(name))
    with only_grader(course.root):
        store = LessonStore(course, name)
        keep_edition(course, lesson)
        if not store.register.is_saved and any(store.paths.results.glob("records/*.json")):
            format_1.fill_register(store)
        store.require_whole()
        is_older = store.register.decisions_seen is None and not store.decisions.last("upgraded")
        if is_older and not store.paths.gradebook_exists:
            raise UserError(
                "gradebook.db is missing, and holds the hand marks of these results. Restore it."
            )
        with open_gradebook(store) as gradebook:
            if is_older:
                format_2.convert(store, gradebook)
                store.people.save()
                store.decisions.save()
                store.save()
            gradebook.read_edits()
        if needs_results and not store.register.is_saved:
            raise UserError(f"Nothing of {name} is marked yet. First: fairlab grade {name} HANDINS")
        yield store


def update_results(store: LessonStore, options: Options = Options()) -> Summary:  # noqa: B008
    store.save()
    cache = _run_unmarked(store, options)
    with open_gradebook(store) as gradebook:
        # Markers may have gone on working while the hand-ins ran.
        gradebook.read_edits()
        is_rebuilt, rules = gradebook.is_new and store.decisions.of("export"), rules_of(store)
        results = [compute_result(student, rules, cache.get) for student in students_in(store)]
        store.record_totals(results)
        gradebook.write(results, _nbgrader_rule(store))
    summary = publish(store, rules, results, cache.ran)
    if is_rebuilt:
        summary.advice.insert(0, _REBUILT)
    return summary


def current_results(store: LessonStore) -> list[Result]:
    """It runs any hand-in that has no marks in the cache, but exports nothing."""
    cache, rules = _run_unmarked(store, Options()), rules_of(store)
    return [compute_result(student, rules, cache.get) for student in students_in(store)]


def _run_unmarked(store: LessonStore, options: Options) -> MarkCache:
    rules, students, cache = rules_of(store), students_in(store), MarkCache(store)

    def unmarked() -> list[HandIn]:
        wanted = (h for student in students for h in candidates(student, rules, cache.get))
        return [handin for handin in dict.fromkeys(wanted) if not cache.get(handin)]

    # When a hand-in turns out to be too slow, the one before it is run.
    while handins := unmarked():
        _require_confinement(options)
        private = [path.resolve() for path in (store.course.root, *options.private)]
        jobs = min(options.jobs or min(os.cpu_count() or 1, _MOST_JOBS), len(handins))
        with Pool(store.scheme, Settings(cache.limits, options.confined, private), jobs) as pool:
            prove_solution(store.scheme, store.course.solution(store.scheme.lesson), pool)
            cache.run_and_keep(handins, pool)
    return cache


def rules_of(store: LessonStore) -> Rules:
    settings = settings_for(store.course, store.name)
    return Rules(
        store.scheme,
        settings.extra_credit,
        not_marked(store.scheme, settings.marked_questions),
        Deadline.of(store.name, settings, store.people) or _nbgrader_rule(store),
        case_keys(store),
        {token for decision in store.decisions.of("accept") for token in decision["holds"]},
    )


def _nbgrader_rule(store: LessonStore) -> NbgraderRule:
    values: dict[str, dict] = {"due": {}, "extension": {}, "penalty": {}}
    for decision in store.decisions.of("nbgrader"):
        values[decision["setting"]][decision["student"]] = decision["value"]
    (theirs := AssignLatePenalties(config=store.config)).init_plugin()
    due = values["due"].get("")
    extensions = {
        s: timedelta(seconds=seconds) for s, seconds in values["extension"].items() if seconds
    }
    plugin = theirs.plugin_inst.late_submission_penalty
    return NbgraderRule(due and datetime.fromisoformat(due), extensions, values["penalty"], plugin)


def _require_confinement(options: Options) -> None:
    if options.confined and (reason := why_unavailable()):
        raise UserError(
            f"Students' code cannot be confined here: {reason}. Grade in WSL 2 or in a Linux "
            "container, or use `fairlab export gradescope`. "
            "Or add --unconfined to `fairlab grade`, and their code can do whatever you can."
        )


def _receive(store: LessonStore, source: Path | None, roster: Path | None) -> list[str]:
    """Nothing is saved unless both the roster and the download can be read. Returns notes."""
    register, people, name = store.register, store.people, store.name
    lessons, times, notes = store.course.lessons(), {}, []
    if source and store.paths.results.is_relative_to(source.resolve()):
        raise UserError(f"{source} holds the course itself. Name the folder of hand-ins.")
    with noting_changes(store, source) if source else nullcontext():
        if roster:
            notes = enrol(people, listed := read_roster(roster), name)
            if source and source.exists():
                apart = abs(roster.stat().st_mtime - source.stat().st_mtime)
                times = listed.times if apart <= _TOGETHER_SECONDS else {}
        if source:
            collected, inbound = store.paths.collected, store.paths.inbound
            take_in(source, register, people, store.scheme, lessons, collected, times, inbound)
            notes += graded_elsewhere(store)
        notes += identify(register, people, name)
        if roster and is_worksheet_of(name, listed, people):
            register.moodle_maximum = listed.maximum
    return notes


_REBUILT = (
    "gradebook.db lacked this lesson, and was written again. Only what was typed in Formgrader "
    "since the last fairlab command can be missing."
)
