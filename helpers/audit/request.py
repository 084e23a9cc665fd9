"""What the user asked for: which column is which, and how to read them."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from helpers.errors import UserError
from helpers.tables.text import fold, option


@dataclass(frozen=True)
class Request:
    """The arguments of `audit`, which explains each of them.

    `one_per_row` is the user's word that each row is a different person. `cut` is any of the three
    cuts, and `low_selected` says which. In it and in `bands`, None means that the user did not say.
    """

    groups: Sequence[Hashable]
    outcome: Hashable | None
    decision: Hashable | None
    score: Hashable | None
    controls: Sequence[Hashable]
    within: Sequence[Hashable]
    count: Hashable | None
    one_per_row: bool
    person: Hashable | None
    percent: bool | None
    bands: Sequence[Any] | None
    cut: float | None
    low_selected: bool | None
    harmful: bool | None
    references: Sequence[Hashable]
    positive: Sequence[Hashable]
    positive_outcome: Sequence[Hashable]
    negative: Sequence[Hashable]
    ignore: Sequence[Hashable]
    skip: Sequence[Hashable]
    keep: Sequence[Hashable]
    decimal: str | None

    @property
    def columns(self) -> list[Hashable]:
        named = [*self.groups, self.outcome, self.decision, self.score, self.count, self.person]
        return [name for name in (*named, *self.controls, *self.within) if name is not None]

    @property
    def audited(self) -> Hashable:
        """The column without which a row says nothing."""
        return self.score if self.decision is None else self.decision

    @property
    def has_decisions(self) -> bool:
        return self.decision is not None or self.cut is not None

    def __post_init__(self) -> None:
        if not all(isinstance(name, Hashable) for name in self.columns):
            raise UserError("Give each column by its name, such as 'sex', not as table['sex'].")
        has_score, has_outcome = self.score is not None, self.outcome is not None
        problems = {
            f"Name the column that holds the groups: {option('group', 'COLUMN')}.": not self.groups,
            f"Say what to audit: a column of yes/no decisions, {option('decision', 'COLUMN')}, "
            f"or a column of scores, {option('score', 'COLUMN')}.": (
                self.decision is None and not has_score
            ),
            "A cut turns scores into decisions, so it needs a score column and no decision "
            "column.": self.cut is not None and self.decision is not None,
            f"The cut must be a number, not {self.cut!r}.": (
                self.cut is not None and not _is_finite(self.cut)
            ),
            f"Bands are cut at numbers, such as {option('bands', 40)}.": (
                not all(map(_is_finite, self.bands or ()))
            ),
            "A row is many people or one person, so give --count or --person, not both.": (
                self.count is not None and self.person is not None
            ),
            "Percentages need --decision for their column, and --count for everyone in the row.": (
                self.percent and None in (self.count, self.decision)
            ),
            "Controls are for the slope and intercept test, which needs a score and an outcome. "
            f"To compare decisions like with like, use {option('within', 'COLUMN')}.": (
                self.controls and not (has_score and has_outcome)
            ),
            "Comparing within a column needs decisions. Name their column, or a cut for the "
            f"score: {option('cut', 'SCORE')}.": self.within and not self.has_decisions,
            "A positive label was named, but there is no column for it to apply to.": (
                not has_outcome
                and (self.positive_outcome or self.positive and self.decision is None)
            ),
            "A label cannot both mean yes and be ignored, or mean no.": (
                set(map(fold, [*self.ignore, *self.negative]))
                & set(map(fold, [*self.positive, *self.positive_outcome]))
            ),
            "Name one reference group for each group column, in the same order.": (
                len(self.references) not in (0, len(self.groups))
            ),
            f"The decimal mark is '.' or ',', not {self.decimal!r}.": (
                self.decimal not in (None, ".", ",")
            ),
        }
        for message, applies in problems.items():
            if applies:
                raise UserError(message)
        # A column can be held constant in both ways at once.
        also_controls = set(map(fold, self.within)) & set(map(fold, self.controls))
        names = [fold(name) for name in self.columns]
        for name in self.columns:
            if names.count(fold(name)) > 1 + (fold(name) in also_controls):
                raise UserError(f"The column {name!r} is named twice. It can play only one part.")


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
