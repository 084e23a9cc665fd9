"""What an exercise is: a reference answer, inputs, hints, and the mistakes that people make.

Course folders and released lessons hold files that import these names.
"""

import ast
import copy
import inspect
import textwrap
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.exercises.compare import same
from helpers.exercises.edits import Base, EditedMistake
from helpers.exercises.predictions import Prediction
from helpers.exercises.verdict import Verdict

if TYPE_CHECKING:
    from helpers.exercises.investigation import Investigation

Answer = Callable[..., Any]
Arguments = dict[str, Any]
Generate = Callable[[np.random.Generator, int], Arguments]

_PRACTICE_SIZES = (1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 13, 20)
_MARKING_SIZES = (2, 3, 5, 9, 12, 17, 24, 31)
# The `size` of a finding only numbers its tables.
_PRACTICE_TABLES, _MARKING_TABLES = (1, 2), (3,)
_STUDENT_IMPORTS = {"math": "import math", "np": "import numpy as np", "pd": "import pandas as pd"}


@dataclass(frozen=True)
class Case:
    arguments: Arguments
    expected: Any


@dataclass(frozen=True)
class Given:
    """A function handed to the student's answer as an argument, and how to show it."""

    function: Answer
    description: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<{self.description}>"


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that people give, and what to tell them."""

    answer: Answer
    message: str

    @property
    def name(self) -> str:
        return self.answer.__name__


ListedMistake = Mistake | EditedMistake


@dataclass(eq=False)
class Exercise:
    """One function for the student to write. `docs/exercises.md` explains each field."""

    lesson: str
    reference: Answer
    title: str
    generate: Generate
    hints: Sequence[str]
    examples: Sequence[Arguments] = ()
    may_use: Sequence[Answer] = ()
    must_not_change: Sequence[str] = ()
    must_follow_seed: bool = False
    tolerance: float = 1e-6
    same: Callable[[Any, Any], bool] = None  # type: ignore[assignment]
    is_finding: bool = False
    mistakes: list[ListedMistake] = field(default_factory=list)
    working: Callable[..., dict[str, Any]] | None = None
    # The exercises of its lesson, by name.
    siblings: Mapping[str, "Exercise"] = field(default_factory=dict, repr=False)
    # The rest serve investigations. `within` gives the exercise as a notebook's own plan makes it,
    # `needs` names that plan, and `decide` gives a verdict in place of the trial inputs.
    within: Callable[[Mapping[str, Any]], "Exercise"] | None = None
    needs: tuple[str, ...] = ()
    decide: Callable[["Exercise", Answer], Verdict] | None = None
    is_decision: bool = False
    _base: Base | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.same is None:
            self.same = partial(same, tolerance=self.tolerance)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def id(self) -> str:
        return f"{self.lesson}.{self.name}"

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.reference)

    def as_set_in(self, names: Mapping[str, Any]) -> "Exercise":
        return self.within(names) if self.within else self

    def steps(self, working: Callable[..., dict[str, Any]]) -> Answer:
        """Register the decorated function as the way to the result, as label → value."""
        self.working = working
        return working

    def mistake(self, message: str) -> Callable[[Answer], Answer]:
        """Register the decorated function as a known wrong answer."""

        def register(answer: Answer) -> Answer:
            self.mistakes.append(Mistake(answer, message))
            return answer

        return register

    def base(self, answer: Answer) -> Answer:
        """Make the decorated right answer the one that later edits change."""
        self._base = Base(answer)
        return answer

    def edit(self, name: str, message: str, *pairs: tuple[str, str]) -> None:
        """Register a known wrong answer as (old, new) texts of the base, or else the reference."""
        base = self._base = self._base or Base(self.reference)
        self.mistakes.append(EditedMistake(name, message, base, base.locate(name, pairs)))

    @cached_property
    def practice_cases(self) -> list[Case]:
        """The inputs that a check may show to the student."""
        sizes = _PRACTICE_TABLES if self.is_finding else _PRACTICE_SIZES
        return self._solve([*self.examples, *self._draw("practice", sizes)])

    @cached_property
    def marking_cases(self) -> list[Case]:
        """Further inputs, which are never shown, so that typed-in results earn nothing."""
        sizes = _MARKING_TABLES if self.is_finding else _MARKING_SIZES
        return self._solve(self._draw("marking", sizes))

    @cached_property
    def spare_cases(self) -> list[Case]:
        """Like those used for marks, to show to a student whose answer fails only on those."""
        return [] if self.is_finding else self._solve(self._draw("spare", 4 * _MARKING_SIZES))

    def as_cell(self, answer: Answer) -> str:
        """The source of a self-contained function, as a student would type it for this exercise."""
        function = ast.parse(textwrap.dedent(inspect.getsource(answer))).body[0]
        assert isinstance(function, ast.FunctionDef)
        function.name, function.decorator_list = self.name, []
        for node in ast.walk(function):
            if isinstance(node, ast.FunctionDef):
                node.returns = None
            elif isinstance(node, ast.arg):
                node.annotation = None
        used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        imports = [line for name, line in _STUDENT_IMPORTS.items() if name in used]
        return "\n".join([*imports, ast.unparse(function)])

    def _draw(self, purpose: str, sizes: Sequence[int]) -> list[Arguments]:
        rng = np.random.default_rng(zlib.crc32(f"{self.id} {purpose}".encode()))
        return [self.generate(rng, size) for size in sizes]

    def _solve(self, inputs: Sequence[Arguments]) -> list[Case]:
        # Answers are called by position, so that a student may rename the parameters.
        ordered = [dict(self.signature.bind(**arguments).arguments) for arguments in inputs]
        # Every later check shares these cases, so neither the reference's changes to its
        # arguments nor the notebook's NumPy settings may reach them.
        with np.errstate(all="ignore"):
            return [Case(given, self.reference(**copy.deepcopy(given))) for given in ordered]


@dataclass
class Lesson:
    """The exercises of one lesson, in the order of its notebook."""

    number: str
    exercises: dict[str, Exercise] = field(default_factory=dict)
    predictions: dict[str, Prediction] = field(default_factory=dict)
    investigations: dict[str, "Investigation"] = field(default_factory=dict)

    def exercise(self, **fields: Any) -> Callable[[Answer], Exercise]:
        """Make an `Exercise` with the decorated function as its reference answer."""

        def register(reference: Answer) -> Exercise:
            exercise = Exercise(self.number, reference, siblings=self.exercises, **fields)
            self.exercises[exercise.name] = exercise
            return exercise

        return register

    def finding(self, **fields: Any) -> Callable[[Answer], Exercise]:
        """An exercise that goes from a raw table to a result, and is checked on three tables."""
        return self.exercise(is_finding=True, **fields)

    def prediction(self, name: str, question: str, **fields: Any) -> None:
        self.predictions[name] = Prediction(question, **fields)
