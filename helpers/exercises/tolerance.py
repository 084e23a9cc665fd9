"""The commonest way to conclude an investigation: by comparing an interval with a tolerance."""

from collections.abc import Mapping

from helpers.exercises.choices import Plan

_CANNOT_TELL = "cannot tell"


class ToleranceRule:
    """`above` and `below` name the conclusions, and are listed in the order that they are given.

    >>> rule = ToleranceRule(above="biased", below="not biased")
    >>> [rule({"low": 3, "high": 6}, {"tolerance": tolerance}) for tolerance in (2, 3, 6, 7)]
    ['biased', 'cannot tell', 'cannot tell', 'not biased']
    """

    def __init__(self, **names: str) -> None:
        self._above, self._below = names["above"], names["below"]
        self.conclusions = {
            name: f"the whole interval must be {side} your tolerance"
            for side, name in names.items()
        } | {_CANNOT_TELL: "your tolerance must lie inside the interval"}

    def __call__(self, result: Mapping[str, float], plan: Plan) -> str:
        if result["low"] > plan["tolerance"]:
            return self._above
        return self._below if result["high"] < plan["tolerance"] else _CANNOT_TELL
