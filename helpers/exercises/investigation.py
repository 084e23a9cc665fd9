"""An investigation: the student's own plan, an analysis that follows it, and a conclusion.

Each is an exercise. The last two are judged under the plan in the student's notebook, so that
every plan can earn full marks. `docs/investigations.md` explains each field.
"""

import copy
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import product
from typing import Any

import pandas as pd

from helpers.errors import UserError
from helpers.exercises.attempt import agrees, attempt
from helpers.exercises.choices import Choice, Plan, as_text, as_typed, find, options_of, read_plan
from helpers.exercises.definition import Answer, Arguments, Exercise, Lesson
from helpers.exercises.edits import Base, EditedMistake
from helpers.exercises.evidence import describe
from helpers.exercises.judge import PATIENCE_SECONDS, stop_button
from helpers.exercises.stub import is_untouched
from helpers.exercises.verdict import Verdict
from helpers.tables.text import listed

ANOTHER_PLAN = "followed_another_plan"
Names = Mapping[str, Any]


@dataclass(eq=False)
class Investigation:
    lesson: Lesson
    name: str
    question: str
    choices: Mapping[str, Choice]
    # The plan of the lesson's own solution.
    example: Plan
    # The analysis's arguments, on the lesson's own data.
    data: Callable[[], Arguments]
    # Each conclusion, and what must be so for it to follow.
    conclusions: Mapping[str, str]
    conclude: Callable[[Any, Plan], str | Collection[str]]
    # What the figure of all the plans measures, and what to say about it.
    axis: str
    debrief: Callable[[pd.DataFrame], str]
    for_the_conclusion: Collection[str] = ()
    plotted: Callable[[Any], Mapping[str, float]] = dict
    guides: Callable[[Plan], Sequence[float]] = lambda plan: ()
    guide_label: str = "your tolerance"
    _under: dict[str, Exercise] = field(default_factory=dict, repr=False)
    _results: dict[str, Any] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        self.example, problems = read_plan(self.example, self.choices)
        if problems:
            raise UserError(f"The example plan of {self.name} cannot be read. {problems[0]}")
        self.lesson.investigations[self.name] = self

    def analysis(self, *, generate: Any, **fields: Any) -> Callable[[Answer], Exercise]:
        """Add the three exercises. The decorated function takes the table, and then `plan`."""
        tables: dict[int, Arguments] = {}

        def generate_once(rng: Any, size: int) -> Arguments:
            # Every plan is tried on the same tables.
            if size not in tables:
                tables[size] = generate(rng, size)
            return tables[size]

        def register(reference: Answer) -> Exercise:
            self._base = Base(reference)
            self.plan_exercise = self._decision("plan", self._judge_plan, self._plan_hints())
            self._template = self.lesson.finding(
                title="Investigation: your analysis",
                generate=generate_once,
                within=self._analysis_within,
                needs=(self.plan_exercise.name,),
                **fields,
            )(self._reference(self.example))
            self._template._base = self._base.given(plan=self._analysed(self.example))
            self.conclusion_exercise = self._decision("conclusion", None, _CONCLUSION_HINTS)
            self.conclusion_exercise.within = self._conclusion_within
            self.conclusion_exercise.needs = self._template.needs
            return self._template

        return register

    @cached_property
    def analyses(self) -> list[Plan]:
        """Every plan, without the choices that bear only on the conclusion."""
        names = list(self._analysed(self.example))
        every = product(*(options_of(self.choices[name]) for name in names))
        return [dict(zip(names, options, strict=True)) for options in every]

    @cached_property
    def arguments(self) -> Arguments:
        return self.data()

    def under(self, plan: Plan) -> Exercise:
        """The analysis as an exercise. Its mistakes start with the results of the other plans."""
        plan, template = self._analysed(plan), self._template
        if repr(plan) not in self._under:
            base = self._base.given(plan=plan)
            others = sorted(self.analyses, key=lambda other: len(_differing(plan, other)))[1:]
            self._under[repr(plan)] = replace(
                template,
                reference=self._reference(plan),
                mistakes=[
                    *(self._as_a_mistake(plan, other) for other in others),
                    *(replace(m, base=base) for m in template.mistakes),  # type: ignore[arg-type]
                ],
                working=template.working and partial(template.working, plan=plan),
                # An analysis that reads its plan must get the student's own.
                siblings={n: e for n, e in template.siblings.items() if not e.is_decision},
                within=None,
                _base=base,
            )
        return self._under[repr(plan)]

    def result(self, plan: Plan) -> Any:
        """On the lesson's own data."""
        if (key := repr(plan := self._analysed(plan))) not in self._results:
            self._results[key] = self._base.function(**copy.deepcopy(self.arguments), plan=plan)
        return self._results[key]

    def concluded(self, plan: Plan) -> list[str]:
        """More than one, where the result allows more than one."""
        found = self.conclude(self.result(plan), plan)
        return [found] if isinstance(found, str) else list(found)

    def every_plan(self, own: Plan) -> pd.DataFrame:
        """A row for each analysis, concluded with the student's own tolerance."""
        return pd.DataFrame(
            {
                **plan,
                **self.plotted(self.result(plan)),
                "conclusion": self.concluded(own | plan)[0],
                "is_yours": not _differing(plan, own),
            }
            for plan in self.analyses
        )

    def plan_in(self, names: Names) -> Plan:
        """As much of the notebook's plan as can be read."""
        function = names.get(self.plan_exercise.name)
        if not callable(function):
            return {}
        with stop_button(PATIENCE_SECONDS):
            return read_plan(attempt(function, {}).value, self.choices)[0]

    def in_words(self, plan: Plan, names: Collection[str] | None = None) -> str:
        return listed((options_of(self.choices[n])[plan[n]] for n in names or plan), 99)

    def as_cells(self, plan: Plan) -> dict[str, str]:
        """Right answers under a plan, as a student might type them, by their exercises' names."""
        exercise, said = self.under(plan), self.concluded(plan)[0]
        first, last = self.plan_exercise.name, self.conclusion_exercise.name
        return {
            first: f"def {first}():\n    return {plan!r}",
            exercise.name: exercise.as_cell(exercise.reference),
            last: f"def {last}():\n    return {said!r}",
        }

    def _analysed(self, plan: Plan) -> Plan:
        return {name: plan[name] for name in self.choices if name not in self.for_the_conclusion}

    def _reference(self, plan: Plan) -> Answer:
        return self._base.given(plan=self._analysed(plan)).edited(f"{self.name}_analysis", [])

    def _as_a_mistake(self, own: Plan, other: Plan) -> EditedMistake:
        names = _differing(own, other)
        message = (
            f"That is the result {self.in_words(other, names)}. Your plan asks for the result "
            f"{self.in_words(own, names)}. Make the function follow your plan."
        )
        return EditedMistake(ANOTHER_PLAN, message, self._base.given(plan=other), [])

    def _decision(self, part: str, decide: Any, hints: Sequence[str]) -> Exercise:
        def reference() -> object:
            return self.example if part == "plan" else self.concluded(self.example)[0]

        reference.__name__ = f"{self.name}_{part}"
        return self.lesson.exercise(
            title=f"Investigation: your {part}",
            generate=lambda rng, size: {},
            hints=hints,
            decide=decide or self._plan_first,
            is_decision=True,
        )(reference)

    def _plan_hints(self) -> list[str]:
        template = ", ".join(f'"{name}": ...' for name in self.choices)
        return [
            "No plan is the right one, and every plan can earn full marks. For each choice, take "
            "the option that you could best defend to someone who dislikes your result.",
            f"The function needs one line: `return {{{template}}}`. Put one of the lesson's "
            "options in place of each `...`. Words go in quotes, and numbers do not.",
        ]

    def _analysis_within(self, names: Names) -> Exercise:
        """A slip in the plan costs only the plan's points, if the analysis fits the rest of it."""
        known, answer = self.plan_in(names), names.get(self._template.name)
        fitting = [p for p in self.analyses if all(known.get(n, p[n]) == p[n] for n in p)]
        if len(fitting) > 1 and callable(answer) and not is_untouched(answer):
            first, *others = (case.arguments for case in self._template.practice_cases)
            fitting = self._followed(fitting, answer, first)
            # Two plans may give the same result on one table.
            for arguments in others:
                if len(fitting) > 1:
                    fitting = self._followed(fitting, answer, arguments) or fitting
            fitting = fitting[:1]
        return self.under(fitting[0]) if len(fitting) == 1 else self._without_a_plan

    def _followed(self, plans: list[Plan], answer: Answer, arguments: Arguments) -> list[Plan]:
        """The plans whose result on this table is the answer's."""
        with stop_button(3 * PATIENCE_SECONDS):
            got = attempt(answer, arguments)
        results = ((plan, attempt(self._reference(plan), arguments).value) for plan in plans)
        return [plan for plan, result in results if agrees(self._template, result, got)]

    @cached_property
    def _without_a_plan(self) -> Exercise:
        return replace(self._template, within=None, decide=self._plan_first)

    def _conclusion_within(self, names: Names) -> Exercise:
        plan = self.plan_in(names)
        is_whole = len(plan) == len(self.choices)
        return self._conclusion_under(tuple(plan.items())) if is_whole else self.conclusion_exercise

    @cache  # noqa: B019
    def _conclusion_under(self, plan: tuple[tuple[str, Any], ...]) -> Exercise:
        decide = partial(self._judge_conclusion, dict(plan))
        return replace(self.conclusion_exercise, within=None, decide=decide)

    def _plan_first(self, exercise: Exercise, answer: Answer) -> Verdict:
        message = (
            f"What is right here depends on your plan. Finish `{self.plan_exercise.name}`, and run "
            "its cell and its check. Then run this check again."
        )
        return Verdict(exercise.id, "unanswered", message)

    def _judge_plan(self, exercise: Exercise, answer: Answer) -> Verdict:
        tried = attempt(answer, {})
        plan, problems = read_plan(tried.value, self.choices)
        if problems:
            return _refused(exercise, tried.error, "\n\n".join(problems), "plan_cannot_be_read")
        message = f"You will work out the result {self.in_words(self._analysed(plan))}."
        if self.for_the_conclusion:
            message += f" You will judge it {self.in_words(plan, self.for_the_conclusion)}."
        decided = {name: as_text(option) for name, option in plan.items()}
        return Verdict(exercise.id, "passed", message, decided=decided)

    def _judge_conclusion(self, plan: Plan, exercise: Exercise, answer: Answer) -> Verdict:
        tried = attempt(answer, {})
        if (said := find(tried.value, self.conclusions)) is None:
            message = f"Return {as_typed(self.conclusions, 'or')}."
            return _refused(exercise, tried.error, message, "conclusion_cannot_be_read")
        if said in self.concluded(plan):
            message = "That follows from your plan and its result."
            return Verdict(exercise.id, "passed", message, decided={"conclusion": said})
        message = (
            f"That does not follow from your result. For “{said}”, {self.conclusions[said]}. "
            "Is that so here? Conclude from the plan that you made, even if you expected otherwise."
        )
        evidence = {"Your plan": describe(plan), "Its result": describe(self.result(plan))}
        return Verdict(exercise.id, "wrong", message, "conclusion_does_not_follow", evidence)


def _differing(one: Plan, other: Plan) -> list[str]:
    return [name for name in one if one[name] != other[name]]


def _refused(exercise: Exercise, error: BaseException | None, message: str, name: str) -> Verdict:
    if error is None:
        return Verdict(exercise.id, "wrong", message, name)
    advice = (
        "Your function stopped with an error. It needs only one line, which starts with `return`. "
        "Put words in quotes, and delete the line `raise NotImplementedError()`."
    )
    evidence = {"Yours raised": f"{type(error).__name__}: {error}"[:300]}
    return Verdict(exercise.id, "wrong", f"{advice}\n\n{message}", name, evidence)


_CONCLUSION_HINTS = (
    "Look at your result above, and at your plan. For each conclusion, the lesson says what must "
    "be so. Try them one at a time.",
    "Use the plan that you recorded, and not what you expected to find. The function needs one "
    "line: `return`, and then your conclusion in quotes.",
)
