"""A hand-in laid against the lesson: which of its cells is which part, and what it answers."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from helpers.errors import UserError
from helpers.exercises.predictions import typed_in
from helpers.exercises.saved_checks import SavedCheck, checks_in
from helpers.grading.handins.cells import Cell
from helpers.grading.scheme import Part, Scheme

_DEFINITION = re.compile(r"^(?:def\s+(\w+)|(\w+)\s*=(?!=))", re.MULTILINE)


@lru_cache(maxsize=512)
def defined_in(source: str) -> frozenset[str]:
    return frozenset(function or variable for function, variable in _DEFINITION.findall(source))


@dataclass
class Work:
    """`answers` are as the marker sees them, and empty for what was left blank."""

    scheme: Scheme
    cells: Sequence[Cell]
    places: dict[Part, int] = field(default_factory=dict)
    # Copies of an answer that did not count, and must not overrule the one that did.
    overruled: set[int] = field(default_factory=set)
    answers: dict[str, str] = field(default_factory=dict)
    # Questions whose own cell is blank, and whose answer was typed in a cell next to it.
    beside: set[str] = field(default_factory=set)
    # Blank questions for which the marker is shown the student's text from elsewhere.
    borrowed: set[str] = field(default_factory=set)
    # Words typed into the lesson's text, away from any question.
    typed_into: dict[Part, str] = field(default_factory=dict)
    # Answers and questions that this version of the lesson may never have had.
    absent: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def answered(self) -> int:
        return sum(bool(text) for name, text in self.answers.items() if name not in self.borrowed)

    @property
    def likeness(self) -> float:
        """The share of the lesson that is there: of its text, or else of its answers."""
        sources = {cell.single_spaced for cell in self.cells}
        text = [p.released.single_spaced in sources for p in self.scheme.in_lesson("lesson")]
        names = {name for cell in self.cells for name in (cell.grade_id, *defined_in(cell.source))}
        answers = [part.id in names for part in self.scheme.in_lesson("answer")]
        return max(sum(found) / max(len(found), 1) for found in (text, answers))

    @cached_property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]

    @cached_property
    def ticks(self) -> list[SavedCheck]:
        """The checks that the saved outputs show as passed. The student may have forged them."""
        return [check for cell in self.cells for check in checks_in(cell.outputs) if check.passed]

    def tick_of_this_code(self, test: Part, exercise_id: str) -> SavedCheck | None:
        """One for the answer as it was handed in, and for the functions that it uses."""
        answer = self.scheme.answer_to(test, self.answers)
        own = (tick for tick in self.ticks if answer and tick.exercise_id == exercise_id)
        return next((t for t in own if t.is_of(answer) and not t.edited_in(self.code)), None)

    def lacks(self, part: Part) -> bool:
        answer = self.scheme.answer_before(part) if part.role == "test" else part
        return answer is not None and answer.id in self.absent

    def pictures_in(self, text: str) -> dict[str, str]:
        return {
            name: uri for cell in self.cells for name, uri in cell.pictures.items() if name in text
        }

    def predictions(self) -> dict[str, str | float]:
        """Those that were made and can be read, by their ids."""
        typed, made = typed_in(self.code), {}
        for name, prediction in self.scheme.predictions.items():
            with suppress(UserError):
                if (value := prediction.read(typed.get(name))) is not None:
                    made[name] = value
        return made

    def labelled(self, part: Part) -> list[int]:
        """The cells that say that they are this part."""
        by_grade_id = self._by_label.get(("grade_id", part.id))
        return list(by_grade_id or self._by_label.get(("id", part.released.id), []))

    @cached_property
    def _by_label(self) -> dict[tuple[str, str], list[int]]:
        found: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, cell in enumerate(self.cells):
            for label in (("grade_id", cell.grade_id), ("id", cell.id)):
                found[label] += [index] * bool(label[1])
        return found

    def between(self, part: Part, wanted: Callable[[Cell], bool]) -> list[int]:
        """The unclaimed cells between the nearest parts that were found above and below it."""
        parts, places = self.scheme.parts, self.places
        position = parts.index(part)
        start = next((places[p] for p in reversed(parts[:position]) if p in places), -1)
        end = next((places[p] for p in parts[position + 1 :] if p in places), len(self.cells))
        taken = set(places.values())
        return [i for i in range(start + 1, end) if i not in taken and wanted(self.cells[i])]

    def is_typed_in(self, index: int) -> bool:
        """Whether the cell holds anything but the lesson's own words, of any edition."""
        cell = self.cells[index]
        return bool(cell.source.strip()) and not self.scheme.is_lesson_text(cell)

    def may_never_have_had(self, part: Part) -> bool:
        """Asked of a part that has no cell. A student who deletes one leaves its question."""
        prompt = self.scheme.prompt_of(part)
        asked = prompt in self.places and self.cells[self.places[prompt]].single_spaced
        is_asked = prompt is None or asked in self.scheme.wordings(prompt)
        return part.id in self.scheme.added_later or not is_asked
