"""A question to do with pencil and calculator, whose choices come from an exercise.

Course folders hold files that import `ByHand`, `Mistake` and `table` from here.
"""

import copy
import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from helpers.errors import UserError
from helpers.exercises.definition import Arguments, Exercise, Mistake
from helpers.teaching.quiz.ideas import Choice, Form

_DRAWS_FOR_A_RANK, _MOST_DRAWS = 40, 400
Value = float | str


@dataclass(frozen=True)
class ByHand:
    """`docs/quizzes.md` explains each field."""

    exercise: str
    _: KW_ONLY
    ask: Callable[..., str]
    why: str | Callable[..., str]
    mistakes: Mapping[str, str | None]
    own_mistakes: Sequence[Mistake] = ()
    generate: Callable[[np.random.Generator], Arguments] | None = None
    size: int = 3
    part: Callable[..., Any] | None = None
    decimals: int = 2
    unit: str = ""
    between: tuple[float, float] = (-math.inf, math.inf)
    choices: int = 4


def table(rows: Any) -> str:
    """A DataFrame, or a dictionary of columns, as a Markdown table. A named index is shown."""
    frame = pd.DataFrame(rows)
    frame = frame.reset_index() if any(frame.index.names) else frame

    def cell(value: object) -> str:
        text = f"{value:.10g}" if isinstance(value, float) else str(value)
        return text.replace("-", "−") if isinstance(value, Real) else text.replace("|", r"\|")

    sides = ["--:" if kind.kind in "iuf" else ":--" for kind in frame.dtypes]
    lines = [frame.columns, sides, *frame.itertuples(index=False)]
    return "\n\n" + "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines) + "\n\n"


def variants(question: ByHand, exercise: Exercise, rng: np.random.Generator) -> Iterator[Form]:
    """Forms without end, no two of which ask the same."""
    mistakes = [
        Mistake(known.answer, question.mistakes[known.name] or known.message)
        for known in exercise.mistakes
        if known.name in question.mistakes
    ] + list(question.own_mistakes)
    asked: set[str] = set()
    while True:
        # Mistakes tend to err on one side. So the right choice's rank by size is drawn first, and
        # then an input and mistakes that give it that rank. A rank that none gives is passed over.
        ranks = rng.permutation(question.choices).tolist()
        found: dict[int, Form] = {}
        for draw in range(_MOST_DRAWS):
            found = _forms_by_rank(question, exercise, mistakes, rng, asked) | found
            if ranks[0] in found or (found and draw >= _DRAWS_FOR_A_RANK):
                break
        if not found:
            raise UserError(
                f"After {len(asked)} variants, no new input gave {question.choices} choices that "
                "clearly differ. List more mistakes, show more decimals, or vary the input more."
            )
        form = next(found[rank] for rank in ranks if rank in found)
        asked.add(form.question)
        yield form


def _forms_by_rank(
    question: ByHand,
    exercise: Exercise,
    mistakes: list[Mistake],
    rng: np.random.Generator,
    asked: set[str],
) -> dict[int, Form]:
    """Forms of one new input, by how many of their wrong choices are below the right one."""
    given = question.generate(rng) if question.generate else exercise.generate(rng, question.size)
    result, right = _work_out(question, exercise, exercise.reference, given)
    if right is None or (text := _call(question.ask, given).strip()) in asked:
        return {}
    wrong = []
    for mistake in mistakes:
        # On some inputs, a mistake divides by zero or lacks the part that is asked for.
        with suppress(ArithmeticError, LookupError, ValueError):
            value = _work_out(question, exercise, mistake.answer, given)[1]
            if value is not None and type(value) is type(right):
                wrong.append((value, Choice(_shown(question, value), mistake.message)))
    why = question.why
    why = why if isinstance(why, str) else _call(why, given | {"result": result})
    forms = {}
    shuffled = [wrong[i] for i in rng.permutation(len(wrong))]
    sets = list(combinations(shuffled, question.choices - 1))
    for number in rng.permutation(len(sets)):
        values, choices = zip(*sets[number], strict=True)
        if all(_differ(question, *pair) for pair in combinations((right, *values), 2)):
            rank = sum(value < right for value in values)
            forms[rank] = Form(text, Choice(_shown(question, right), why), choices)
    return forms


def _work_out(
    question: ByHand, exercise: Exercise, answer: Callable[..., Any], given: Arguments
) -> tuple[Any, Value | None]:
    """The answer's result, and the part that is asked for, rounded, if that can be a choice."""
    own = {name: given[name] for name in exercise.signature.parameters if name in given}
    bound = exercise.signature.bind(**copy.deepcopy(own))
    with np.errstate(all="ignore"):
        value = result = answer(*bound.args, **bound.kwargs)
        if question.part:
            value = _call(question.part, given | {"result": result})
    if isinstance(value, str):
        return result, str(value)
    if not isinstance(value, Real):
        raise TypeError(
            f"{answer.__name__} gave a {type(value).__name__}. `part` must pick one number."
        )
    number, (low, high) = float(value), question.between
    if not (math.isfinite(number) and low <= number <= high):
        return result, None
    # A half is rounded away from zero, as at school.
    return result, round(number * (1 + 1e-12), question.decimals) + 0.0


def _call(function: Callable[..., Any], given: Arguments) -> Any:
    """Call it with those of the values that it names."""
    names = inspect.signature(function).parameters
    return function(**copy.deepcopy({name: given[name] for name in names if name in given}))


def _differ(question: ByHand, first: Value, second: Value) -> bool:
    """So clearly that a student who rounds along the way still lands nearest the right one."""
    if isinstance(first, str) or isinstance(second, str) or not question.decimals:
        return first != second
    least = max(2.5 * 10**-question.decimals, 0.02 * abs(first), 0.02 * abs(second))
    return abs(first - second) > least


def _shown(question: ByHand, value: Value) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.{question.decimals}f}".replace("-", "−") + question.unit
