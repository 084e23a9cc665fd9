"""Trying an exercise's definition before students do: its reference, mistakes and steps."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from helpers.exercises.definition import Answer, Exercise, Lesson
from helpers.exercises.edits import EditedMistake
from helpers.exercises.evidence import steps_for
from helpers.exercises.investigation import ANOTHER_PLAN
from helpers.exercises.judge import judge
from helpers.exercises.verdict import Verdict


def tried_on_inputs(lesson: Lesson) -> list[Exercise]:
    """An investigation's analysis is taken under its example plan, and its decisions left out."""
    exercises = {name: each for name, each in lesson.exercises.items() if not each.is_decision}
    for study in lesson.investigations.values():
        analysis = study.under(study.example)
        slips = [mistake for mistake in analysis.mistakes if mistake.name != ANOTHER_PLAN]
        exercises[analysis.name] = replace(analysis, mistakes=slips)
    return list(exercises.values())


def faults_in(exercise: Exercise, right_answers: Mapping[str, Answer]) -> list[str]:
    """A sentence for each way in which the exercise would mislead or mismark a student."""
    part = "`examples`, `generate` or the reference answer"
    try:
        cases = [*exercise.practice_cases, *exercise.marking_cases, *exercise.spare_cases]
        part = "`.steps`"
        for case in cases:
            steps_for(exercise, case)
    except Exception as error:
        return [f"There is an error in {part}. {type(error).__name__}: {error}"]
    faults = [] if exercise.hints else ["It has no hints. Add some to `hints`."]
    return [*faults, *_in_mistakes(exercise), *_in_right_answers(exercise, right_answers)]


def _in_mistakes(exercise: Exercise) -> Iterator[str]:
    for mistake in exercise.mistakes:
        verdict, name = _as_typed(exercise, mistake.answer), f"The mistake `{mistake.name}`"
        raised = (verdict.evidence or {}).get("Yours raised", "")
        if verdict.passed:
            yield (
                f"{name} passes the check. Add to `examples` an input on which it gives a wrong "
                "result, or remove it."
            )
        elif "NameError" in raised:
            yield f"{name} must define or import, in its own body, each name that it uses. {raised}"
        elif (verdict.mistake, verdict.message) != (mistake.name, mistake.message):
            yield (
                f"{name} does not get its own message. If it gives the same results as another "
                f"mistake, add an example that tells them apart. It gets: {verdict.message}"
            )


def _in_right_answers(exercise: Exercise, right_answers: Mapping[str, Answer]) -> Iterator[str]:
    bases = dict.fromkeys(m.base for m in exercise.mistakes if isinstance(m, EditedMistake))
    verdicts = [
        *(("The base of the edits", _as_typed(exercise, b.edited("unedited", []))) for b in bases),
        *((f"The right answer `{name}`", judge(exercise, f)) for name, f in right_answers.items()),
    ]
    for name, verdict in verdicts:
        if not verdict.passed:
            yield f"{name} fails the check, which says: {verdict.message}"


def _as_typed(exercise: Exercise, answer: Answer) -> Verdict:
    """The verdict on the function, as if a student had typed it into an empty notebook."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(exercise.as_cell(answer), names)
    return judge(exercise, names[exercise.name])
