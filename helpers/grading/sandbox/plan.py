"""What to run for a hand-in.

Most answers need only the notebook's imports and functions, so those are run alone. The whole
notebook runs instead if an answer reads a variable, if the student's own code changes a library's
settings, or if the marker needs outputs that were not saved. `retries.py` says when a test that
has failed is tried in the other way too.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from helpers.course.colab import runs_only_in_colab
from helpers.exercises.catalogue import split_id
from helpers.grading.handins.work import Work
from helpers.grading.sandbox.protocol import Plan, Step
from helpers.grading.sandbox.statements import Statement, statements
from helpers.grading.scheme import Part

_SETS_A_LIBRARY_UP = re.compile(r"\bseed\(|seterr|set_option|\.options\.|set_config")


def plan(work: Work) -> Plan:
    if work.scheme.conclusions and not work.scheme.in_assignment("test"):
        # The student's table is not there, so their saved outputs stand.
        return Plan([])
    steps = every_step(work)
    code, tests = [s for s in steps if not s.is_test], [s for s in steps if s.is_test]
    last = max((n for n, step in enumerate(steps, start=1) if step.grade_id), default=0)
    has_unseen_work = _has_unseen_work(work, steps)
    whole = Plan(steps if has_unseen_work else steps[:last], is_whole=True)
    definitions, is_enough = _definitions_alone(work, steps)
    is_enough = is_enough and not has_unseen_work
    first, second = (definitions, whole) if is_enough else (whole, definitions)
    # The last try is in a kernel that has run every cell: the tests alone, and then all in order.
    return replace(first, retries=[second, Plan([*code, *tests, *steps], is_whole=True)])


def _definitions_alone(work: Work, steps: Sequence[Step]) -> tuple[Plan, bool]:
    """The plan, and whether the answers rest on nothing but imports and functions."""
    tests, scheme = work.scheme.in_assignment("test"), work.scheme
    tested = {split_id(exercise_id)[1] for test in tests for exercise_id in test.exercises}
    code = {step: s for step in steps if not step.is_test for s in statements(step.source)}
    graded = {part.id for part in scheme.in_assignment("answer", "written")}
    # In an exercise's own cell, what does not define the answer is only a trial of it.
    roots = [s for s in steps if s.is_test or (s.grade_id in graded and s.grade_id not in tested)]
    needed = {*tested, *(n for step in roots for s in statements(step.source) for n in s.reads)}
    while more := {n for s in code.values() if s.binds & needed for n in s.reads} - needed:
        needed |= more
    values = {name for s in code.values() if not s.is_definition for name in s.binds}
    # `import sklearn` gives `sklearn.metrics` only if some other statement imported that.
    packages = {name for s in code.values() for name in s.imports & s.binds & needed}
    definitions = [step for step, s in code.items() if _defines(s, needed, packages)]
    kept = {*definitions, *roots, *(step for step, s in code.items() if s.is_broken)}
    kept |= {
        step
        for step, s in code.items()
        if step.grade_id in tested and (s.binds & needed or not s.reads & (values | tested))
    }
    # Each is first run above everything, in case the student ran a cell further down first.
    early = [Step(step.source, is_given=True) for step in definitions]
    own = (step.source for step in code if not step.is_given and not step.grade_id)
    is_enough = not values & needed and not any(map(_SETS_A_LIBRARY_UP.search, own))
    return Plan([*early, *(step for step in steps if step in kept)]), is_enough


def _defines(statement: Statement, names: Collection[str], packages: Collection[str]) -> bool:
    is_used = not statement.binds.isdisjoint(names) or not statement.imports.isdisjoint(packages)
    return statement.is_definition and (is_used or statement.source.endswith("import *"))


def every_step(work: Work) -> list[Step]:
    """Answers and tests carry their `grade_id`."""
    given = [p.released for p in work.scheme.in_lesson("lesson", "locked") if p.released.is_code]
    of_the_lesson = {statement.source for cell in given for statement in statements(cell.source)}
    steps = []
    for cell in _cells_in_order(work):
        sources = [cell.source] if cell.is_test else [s.source for s in statements(cell.source)]
        sources = [source for source in sources if cell.is_test or not runs_only_in_colab(source)]
        for number, source in enumerate(sources, start=1):
            is_given = cell.is_given or source in of_the_lesson
            ends_cell = number == len(sources)
            steps.append(replace(cell, source=source, is_given=is_given, ends_cell=ends_cell))
    return steps


def _has_unseen_work(work: Work, steps: list[Step]) -> bool:
    """Whether a written answer rests on the student's own code, saved without any output."""
    if any(cell.outputs for cell in work.cells):
        return False
    last_test = max((n for n, step in enumerate(steps) if step.is_test), default=0)
    last_question = max(
        (work.places.get(p, 0) for p in work.scheme.in_assignment("written")), default=0
    )
    later = [step for step in steps[last_test:] if not step.source.startswith("predict(")]
    after = [step.cell for step in later if step.cell is not None]
    return any(cell < last_question and work.is_typed_in(cell) for cell in after)


def _cells_in_order(work: Work) -> list[Step]:
    scheme, places = work.scheme, work.places
    answers = {places[p]: p for p in scheme.in_lesson("answer", "written") if p in places}
    replaced = {
        places[part]
        for part in scheme.in_lesson("test", "locked")
        if part in places and _may_be_replaced(work, part)
    }
    placed: list[tuple[float, Step]] = []
    for index, cell in enumerate(work.cells):
        if (answer := answers.get(index)) and answer.released.is_code:
            placed.append((index, Step(cell.source, answer.id, cell=index)))
        elif cell.is_code and not answer and index not in replaced | work.overruled:
            is_given = scheme.is_lesson_text(cell)
            placed.append((index, Step(cell.source, cell=index, is_given=is_given)))
    tests = scheme.in_assignment("test")
    for part in scheme.in_lesson("test", "locked"):
        if part.released.is_code and (part.role == "locked" or part in tests):
            is_test = part.role == "test"
            step = Step(part.master.source, part.id if is_test else "", is_test)
            step = replace(step, calls_check=bool(part.exercises), is_given=not is_test)
            has_a_tick = any(work.tick_of_this_code(part, each) for each in part.exercises)
            placed.append((_place_of(work, part), replace(step, has_a_tick=has_a_tick)))
    return [step for _, step in sorted(placed, key=lambda pair: pair[0])]


def _may_be_replaced(work: Work, part: Part) -> bool:
    """A cell that only borrowed a test's text or id, and holds more, is the student's own."""
    cell = work.cells[work.places[part]]
    return cell.grade_id == part.id or cell.single_spaced == part.released.single_spaced


def _place_of(work: Work, part: Part) -> float:
    """Where the student had it, or else before what follows it, but never above its answer."""
    parts, places = work.scheme.parts, work.places
    following = (places[p] - 0.25 for p in parts[parts.index(part) :] if p in places)
    place = next(following, len(work.cells))
    answer = work.scheme.answer_before(part) if part.role == "test" else None
    return max(place, places[answer] + 0.5) if answer in places else place
