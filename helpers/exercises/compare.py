"""Whether two results are the same answer, however they are packaged."""

import math
from collections.abc import Callable, Mapping, Set
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

_SEQUENCES = (list, tuple, range, np.ndarray, pd.Series, pd.Index, pd.api.extensions.ExtensionArray)


def same(expected: Any, got: Any, tolerance: float = 1e-6) -> bool:
    """Numbers agree within the tolerance, NaN equals NaN, and the kind of container is free.

    A dict or Series is compared by key, in any order. A list, tuple or array is compared in order.

    >>> same({"a": 0.5, "b": float("nan")}, pd.Series({"b": np.nan, "a": 1 / 2}))
    True
    >>> same(0.5, "0.5")
    False
    """
    expected, got = _unwrap(expected), _unwrap(got)
    if isinstance(expected, pd.DataFrame):
        return isinstance(got, pd.DataFrame) and _same_table(expected, got, tolerance)
    if isinstance(expected, Mapping | pd.Series):
        if not isinstance(got, Mapping | pd.Series) or len(got) != len(expected):
            return False
        wanted, given = dict(expected.items()), dict(got.items())
        return wanted.keys() == given.keys() and all(
            same(value, given[key], tolerance) for key, value in wanted.items()
        )
    if isinstance(expected, Set):
        return isinstance(got, (Set, *_SEQUENCES)) and sorted(map(str, got)) == sorted(
            map(str, expected)
        )
    if isinstance(expected, _SEQUENCES):
        return (
            isinstance(got, _SEQUENCES)
            and len(got) == len(expected)
            and all(same(*pair, tolerance) for pair in zip(expected, got, strict=True))
        )
    if is_number(expected):
        if not is_number(got):
            return False
        both_nan = math.isnan(expected) and math.isnan(got)
        return both_nan or math.isclose(expected, got, rel_tol=tolerance, abs_tol=tolerance)
    return type(got) is type(expected) and bool(got == expected)


def same_interval(tolerance: float) -> Callable[[Any, Any], bool]:
    """As `same`, for results with a `low` and a `high`. Their widths must agree too.

    A slip hardly moves the ends of a narrow interval. Using 2 in place of 1.96 changes its width
    by 2%. On our trial tables, a t interval or NumPy's standard deviation changes it by under 1%.
    """

    def agree(expected: Any, got: Any) -> bool:
        if not same(expected, got, tolerance):
            return False
        wanted, given = (result["high"] - result["low"] for result in (expected, got))
        return math.isnan(wanted) or math.isclose(wanted, given, rel_tol=0.015, abs_tol=tolerance)

    return agree


def is_number(value: Any) -> bool:
    return isinstance(value, Number | np.bool_) and not isinstance(value, complex)


def numbers_in(value: Any) -> list[float]:
    """Every number inside a result. Those under keys come in the order of their keys."""
    value = _unwrap(value)
    # A simulated table has tens of thousands of rows, which are too many to ask one by one.
    if isinstance(value, pd.Series) and not value.hasnans:
        if value.dtype.kind in "biuf":
            order = np.argsort(list(map(str, value.index)), kind="stable")
            return value.to_numpy(float)[order].tolist()
        if pd.api.types.infer_dtype(value) == "string":
            return []
    if isinstance(value, Mapping | pd.Series | pd.DataFrame):
        value = [item for _, item in sorted(value.items(), key=lambda pair: str(pair[0]))]
    if isinstance(value, _SEQUENCES):
        return [number for item in value for number in numbers_in(item)]
    return [float(value)] if is_number(value) else []


def first_numbers(value: Any) -> list[float]:
    """Those of a large table's first rows and columns, where reading them all would be too slow."""
    return numbers_in(value.iloc[:100, :20] if isinstance(value, pd.DataFrame) else value)


def _unwrap(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        return value.item()
    return math.nan if value is pd.NA else value


def _same_table(expected: pd.DataFrame, got: pd.DataFrame, tolerance: float) -> bool:
    # Comparing a simulated table's many rows one by one is slow, and needless for an exact copy.
    if expected.equals(got):
        return True
    if got.shape != expected.shape or set(got.columns) != set(expected.columns):
        return False
    if got.index.is_unique and set(got.index) == set(expected.index):
        got = got.loc[expected.index]
    elif not got.index.equals(expected.index) and not (
        pd.api.types.is_integer_dtype(expected.index) and isinstance(got.index, pd.RangeIndex)
    ):
        # Row numbers may have been reset, but labels such as group names are part of the answer.
        return False
    return all(same(expected[name].tolist(), got[name].tolist(), tolerance) for name in expected)
