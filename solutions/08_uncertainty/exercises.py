"""Lesson 08: intervals and their coverage, the bootstrap, shuffling, false alarms and power."""

import math
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from helpers.data import load_compas, samples
from helpers.exercises.choices import Plan
from helpers.exercises.compare import numbers_in, same
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled
from helpers.metrics import wilson_interval

lesson = Lesson("08")

Interval = tuple[float, float]
Resamples = list[list[int]]
Steps = dict[str, object]
GapsByRace = dict[str, list[float]]
PValues = dict[tuple[str, str], float]

lesson.prediction(
    "half_or_more",
    "With a true rate of 22%, what share of audits of six people find 50% or more?",
    percent=True,
)
lesson.prediction(
    "coverage", "With six people, what share of simple 95% intervals hold the truth?", percent=True
)
lesson.prediction(
    "clear_gaps", "How many of the five FPR gaps can be told from chance?", low=0, high=5
)
lesson.prediction(
    "survivors", "How many of the ten gaps survive Bonferroni's correction?", low=0, high=10
)
lesson.prediction(
    "largest_gap",
    "What share of 95% bootstrap intervals for the largest gap hold the truth?",
    percent=True,
)
lesson.prediction(
    "power", "How often does an audit of 100 per group find a gap of 10 points?", percent=True
)


def _count(rng: np.random.Generator, size: int) -> Arguments:
    n = 4 * size + int(rng.integers(1, 5))
    return {"n_flagged": int(rng.integers(1, n)), "n": n}


@lesson.exercise(
    title="The simple interval",
    examples=[{"n_flagged": 50, "n": 100}, {"n_flagged": 1, "n": 6}, {"n_flagged": 0, "n": 5}],
    generate=_count,
    hints=[
        "Take three steps: the observed rate, its standard error, and then the two ends.",
        "The rate is `n_flagged / n`. Its standard error is `np.sqrt(rate * (1 - rate) / n)`.",
        "The margin is 1.96 times the standard error. Go that far below the rate, and above it.",
    ],
)
def simple_interval(n_flagged: int, n: int) -> Interval:
    return samples.simple_interval(n_flagged, n)


@simple_interval.steps
def _(n_flagged: int, n: int) -> Steps:
    rate = n_flagged / n
    error = math.sqrt(rate * (1 - rate) / n)
    return {"The observed rate": rate, "Its standard error": error, "1.96 of those": 1.96 * error}


@simple_interval.mistake(
    "The formula needs a rate between 0 and 1, and you gave it the count. Divide the count by `n` "
    "first."
)
def used_the_count(n_flagged: int, n: int) -> Interval:
    margin = 1.96 * np.sqrt(n_flagged * (1 - n_flagged) / n)
    return n_flagged - margin, n_flagged + margin


@simple_interval.mistake(
    "The width is right, but your interval is centred on the count of people. Centre it on their "
    "rate."
)
def centred_on_the_count(n_flagged: int, n: int) -> Interval:
    margin = 1.96 * math.sqrt(n_flagged / n * (1 - n_flagged / n) / n)
    return n_flagged - margin, n_flagged + margin


@simple_interval.mistake(
    "Your standard error is the same however many people there are. The formula divides by `n` "
    "once more, inside the root."
)
def left_out_the_people(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 1.96 * math.sqrt(rate * (1 - rate))
    return rate - margin, rate + margin


@simple_interval.mistake(
    "Your interval reaches one standard error each way, which catches the truth only about two "
    "times in three. For 95%, go 1.96 standard errors each way."
)
def one_standard_error(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    return rate - math.sqrt(rate * (1 - rate) / n), rate + math.sqrt(rate * (1 - rate) / n)


@simple_interval.mistake(
    "The square root is missing, so your interval is far too narrow. Take the root of the whole "
    "of `rate * (1 - rate) / n`."
)
def left_out_the_root(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    return rate - 1.96 * rate * (1 - rate) / n, rate + 1.96 * rate * (1 - rate) / n


@simple_interval.mistake(
    "You divided by `n` after taking the root. The division belongs inside it: four times the "
    "people halve the standard error."
)
def divided_outside_the_root(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 1.96 * math.sqrt(rate * (1 - rate)) / n
    return rate - margin, rate + margin


@simple_interval.mistake("Two standard errors is a good rule for mental sums. Here, use 1.96.")
def two_standard_errors(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    return rate - 2 * math.sqrt(rate * (1 - rate) / n), rate + 2 * math.sqrt(rate * (1 - rate) / n)


@simple_interval.mistake(
    "You kept the ends between 0 and 1. That is sensible, but leave them as they come here: we "
    "are about to look at this interval's faults."
)
def trimmed_the_ends(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 1.96 * math.sqrt(rate * (1 - rate) / n)
    return max(0, rate - margin), min(1, rate + margin)


@simple_interval.mistake("Both ends are right, but swapped. Return the low end first.")
def swapped_the_ends(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 1.96 * math.sqrt(rate * (1 - rate) / n)
    return rate + margin, rate - margin


@simple_interval.mistake(
    "The width is right, but your interval is centred on 0. Go that far each way from the "
    "observed rate."
)
def centred_on_zero(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 1.96 * math.sqrt(rate * (1 - rate) / n)
    return -margin, margin


@simple_interval.mistake(
    "Under the root, divide by all `n` people, and not only those who were flagged."
)
def divided_by_the_flagged(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 1.96 * math.sqrt(rate * (1 - rate) / n_flagged)
    return rate - margin, rate + margin


@simple_interval.mistake(
    "0.95 is the share of audits that the interval should catch. To catch that many, it must "
    "reach 1.96 standard errors each way."
)
def multiplied_by_the_promise(n_flagged: int, n: int) -> Interval:
    rate = n_flagged / n
    margin = 0.95 * math.sqrt(rate * (1 - rate) / n)
    return rate - margin, rate + margin


def _intervals(rng: np.random.Generator, size: int) -> Arguments:
    lows = rng.integers(0, 55, size + 3)
    highs = lows + rng.integers(10, 45, size + 3)
    truth = int(rng.integers(30, 55)) / 100
    return {"lows": (lows / 100).tolist(), "highs": (highs / 100).tolist(), "truth": truth}


@lesson.exercise(
    title="Coverage",
    examples=[
        {"lows": [0.1, 0.3], "highs": [0.4, 0.6], "truth": 0.2},
        {"lows": [0.0, -0.1, -0.1, 0.0], "highs": [0.0, 0.5, 0.5, 0.3], "truth": 0.2},
        {"lows": [0.1, 0.3, 0.0, 0.4], "highs": [0.4, 0.6, 0.1, 0.9], "truth": 0.2},
        {"lows": [0.2, 0.0, 0.5], "highs": [0.5, 0.2, 0.8], "truth": 0.2},
    ],
    generate=_intervals,
    hints=[
        "Coverage is one more rate. Count the intervals that hold the truth, and divide.",
        "Walk through the intervals with `for low, high in zip(lows, highs):`.",
        "Add 1 to a counter `if low <= truth <= high`. After the loop, divide by `len(lows)`.",
    ],
)
def coverage(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.less_equal(lows, truth) & np.greater_equal(highs, truth)))


@coverage.steps
def _(lows: list[float], highs: list[float], truth: float) -> Steps:
    holds = [low <= truth <= high for low, high in zip(lows, highs, strict=True)]
    return {"Does each hold the truth?": holds, "How many do": sum(holds), "Out of": len(holds)}


@coverage.mistake(
    "Only the first interval is counted. Is `return` inside the loop? It belongs after it."
)
def used_only_the_first(lows: list[float], highs: list[float], truth: float) -> float:
    return (lows[0] <= truth <= highs[0]) / len(lows)


@coverage.mistake(
    "You divided by the number of ends. Each interval has two, so divide by the length of one list."
)
def divided_by_both_lists(lows: list[float], highs: list[float], truth: float) -> float:
    return np.sum(np.less_equal(lows, truth) & np.greater_equal(highs, truth)) / (2 * len(lows))


@coverage.mistake("You counted the intervals that hold the truth. Divide by how many there are.")
def counted_the_hits(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.sum(np.less_equal(lows, truth) & np.greater_equal(highs, truth)))


@coverage.mistake("This is the share that miss. Coverage is the share that hold the truth.")
def counted_the_misses(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.greater(lows, truth) | np.less(highs, truth)))


@coverage.mistake(
    "Nearly. An interval whose end is exactly the truth holds it too, so use `<=` in place of `<`."
)
def left_out_the_ends(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.less(lows, truth) & np.greater(highs, truth)))


@coverage.mistake(
    "You tested only the low end. An interval also misses when all of it lies below the truth."
)
def tested_one_end(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.less_equal(lows, truth)))


@coverage.mistake(
    "Every interval passes your test, because it asks for *either* end to be on the right side. "
    "Both must be: use `and` in a loop, or `&` on arrays."
)
def either_end_was_enough(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.less_equal(lows, truth) | np.greater_equal(highs, truth)))


@coverage.mistake(
    "A loop inside a loop pairs every low end with every high end. Keep each audit's two ends "
    "together, with `zip(lows, highs)`."
)
def paired_every_end(lows: list[float], highs: list[float], truth: float) -> float:
    return sum(low <= truth <= high for low in lows for high in highs) / len(lows)


@coverage.mistake(
    "You tested only the high end. An interval also misses when all of it lies above the truth."
)
def tested_the_high_end(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.greater_equal(highs, truth)))


@coverage.mistake(
    "`truth in (low, high)` asks whether the truth *is* one of those two numbers. Ask whether it "
    "lies between them."
)
def looked_among_the_ends(lows: list[float], highs: list[float], truth: float) -> float:
    return float(np.mean(np.equal(lows, truth) | np.equal(highs, truth)))


@coverage.mistake(
    "Two intervals can share a low end, and `.index` always finds the first. Pair the ends with "
    "`zip`."
)
def looked_up_the_low_end(lows: list[float], highs: list[float], truth: float) -> float:
    return sum(low <= truth <= highs[lows.index(low)] for low in lows) / len(lows)


def _count_and_candidates(rng: np.random.Generator, size: int) -> Arguments:
    steps = 10 if size < 5 else 20
    return _count(rng, size) | {"candidates": [k / steps for k in range(1, steps)]}


@lesson.exercise(
    title="Which true rates are plausible?",
    examples=[
        {"n_flagged": 0, "n": 5, "candidates": [0.3, 0.6]},
        {"n_flagged": 3, "n": 6, "candidates": [0.6, 0.05, 0.3]},
        {"n_flagged": 0, "n": 50, "candidates": [0.5, 0.9]},
        {"n_flagged": 3, "n": 6, "candidates": [0.1, 0.2, 0.5, 0.9]},
        {"n_flagged": 0, "n": 5, "candidates": [0.1, 0.4, 0.44, 0.6]},
    ],
    generate=_count_and_candidates,
    hints=[
        "Try each candidate in turn, as if it were the truth. Is the observed rate a surprise?",
        "Work out the standard error *inside* the loop, from the candidate: "
        "`np.sqrt(candidate * (1 - candidate) / n)`.",
        "Start with `kept = []`. Append the candidate `if abs(n_flagged / n - candidate) <= 1.96 * "
        "error`. Return `kept` after the loop.",
    ],
)
def plausible_rates(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    low, high = wilson_interval(n_flagged, n)
    return [rate for rate in candidates if low <= rate <= high]


@plausible_rates.steps
def _(n_flagged: int, n: int, candidates: list[float]) -> Steps:
    errors = [math.sqrt(p * (1 - p) / n) for p in candidates]
    distances = [abs(n_flagged / n - p) for p in candidates]
    return {
        "The observed rate": n_flagged / n,
        "Its distance from each candidate": distances,
        "Each candidate's standard error": errors,
        "The distance that each allows": [1.96 * error for error in errors],
    }


@plausible_rates.mistake(
    "You measure each candidate's distance from 0. That suited the cell above, where nobody was "
    "flagged. Measure it from the observed rate."
)
def measured_from_zero(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if p <= 1.96 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake("You kept the surprising candidates. Keep the ones that are *near*.")
def kept_the_far_ones(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged / n - p) > 1.96 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake(
    "Only the first candidate is tried. Is `return` inside the loop? It belongs after it."
)
def tried_only_the_first(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    first = candidates[:1]
    return [p for p in first if abs(n_flagged / n - p) <= 1.96 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake(
    "Your standard error comes from the observed rate, which gives the simple interval again. "
    "Suppose that the *candidate* is the truth, and work out the standard error from that."
)
def used_the_observed_error(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    rate = n_flagged / n
    return [p for p in candidates if abs(rate - p) <= 1.96 * math.sqrt(rate * (1 - rate) / n)]


@plausible_rates.mistake(
    "You keep every candidate above the observed rate, however far, because its difference is "
    "negative. Measure the distance with `abs`."
)
def kept_all_the_high_ones(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if n_flagged / n - p <= 1.96 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake(
    "You keep every candidate below the observed rate, however far, because its difference is "
    "negative. Measure the distance with `abs`."
)
def kept_all_the_low_ones(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if p - n_flagged / n <= 1.96 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake("You allow a distance of one standard error. Allow 1.96 of them.")
def allowed_one_error(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged / n - p) <= math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake("You allow a distance of two standard errors. Here, use 1.96.")
def allowed_two_errors(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged / n - p) <= 2 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake(
    "You compared each candidate with the *count* of people flagged. A candidate is a rate, so "
    "compare it with the observed rate, `n_flagged / n`."
)
def compared_with_the_count(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged - p) <= 1.96 * math.sqrt(p * (1 - p) / n)]


@plausible_rates.mistake(
    "Your standard error still divides by the 5 of the cell above. Divide by `n`."
)
def kept_the_five_people(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged / n - p) <= 1.96 * math.sqrt(p * (1 - p) / 5)]


@plausible_rates.mistake(
    "You keep every candidate. The limit is not 1.96 itself, but 1.96 *standard errors*."
)
def kept_every_candidate(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged / n - p) <= 1.96]


@plausible_rates.mistake(
    "The standard error is missing its square root, so you allow too little distance."
)
def forgot_the_root(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return [p for p in candidates if abs(n_flagged / n - p) <= 1.96 * p * (1 - p) / n]


@plausible_rates.mistake(
    "You chose the right candidates, but kept their standard errors. Keep the candidates "
    "themselves."
)
def kept_the_errors(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    errors = {p: math.sqrt(p * (1 - p) / n) for p in candidates}
    return [error for p, error in errors.items() if abs(n_flagged / n - p) <= 1.96 * error]


@plausible_rates.mistake(
    "Those are the right ones. Keep them in the order in which they came, without sorting."
)
def sorted_the_candidates(n_flagged: int, n: int, candidates: list[float]) -> list[float]:
    return sorted(
        p for p in candidates if abs(n_flagged / n - p) <= 1.96 * math.sqrt(p * (1 - p) / n)
    )


def _resamples(rng: np.random.Generator, size: int) -> Arguments:
    def of_a_group(n: int) -> Resamples:
        return rng.binomial(1, rng.uniform(0.3, 0.7), (size + 2, n)).tolist()

    return {"resamples_a": of_a_group(3 + size // 3), "resamples_b": of_a_group(4 + size // 2)}


@lesson.exercise(
    title="Bootstrap a gap",
    examples=[{"resamples_a": [[1, 1], [0, 1], [0, 0]], "resamples_b": [[0], [0], [0]]}],
    generate=_resamples,
    hints=[
        "Each pair of resamples is one pretend audit, and gives one gap. Collect those in a list.",
        "Loop with `for a, b in zip(resamples_a, resamples_b):`. The gap of that pair is "
        "`np.mean(a) - np.mean(b)`.",
        "After the loop, give your list of gaps to `np.percentile`, as the cell above did with "
        "its list of rates.",
    ],
)
def bootstrap_gap(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile(np.mean(resamples_a, axis=1) - np.mean(resamples_b, axis=1), [2.5, 97.5])


@bootstrap_gap.steps
def _(resamples_a: Resamples, resamples_b: Resamples) -> Steps:
    rates_a, rates_b = np.mean(resamples_a, axis=1), np.mean(resamples_b, axis=1)
    return {
        "The rate in each of A's resamples": rates_a.tolist(),
        "The rate in each of B's": rates_b.tolist(),
        "The gaps": (rates_a - rates_b).tolist(),
    }


@bootstrap_gap.mistake(
    "The smallest and largest gaps enclose all of them. Cut 2.5% off each end, with percentiles."
)
def kept_every_gap(resamples_a: Resamples, resamples_b: Resamples) -> Interval:
    gaps = np.mean(resamples_a, axis=1) - np.mean(resamples_b, axis=1)
    return gaps.min(), gaps.max()


@bootstrap_gap.mistake(
    "A loop inside a loop pairs every resample of A with every one of B. Pair them in order, with "
    "`zip`."
)
def paired_every_resample(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    gaps = [np.mean(a) - np.mean(b) for a in resamples_a for b in resamples_b]
    return np.percentile(gaps, [2.5, 97.5])


@bootstrap_gap.mistake(
    "The 5th and 95th percentiles enclose the middle 90%. For 95%, cut 2.5% off each end."
)
def kept_the_middle_ninety(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile(np.mean(resamples_a, axis=1) - np.mean(resamples_b, axis=1), [5, 95])


@bootstrap_gap.mistake(
    "`np.percentile` counts from 0 to 100, so it needs `[2.5, 97.5]`, not `[0.025, 0.975]`."
)
def gave_percentile_shares(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile(
        np.mean(resamples_a, axis=1) - np.mean(resamples_b, axis=1), [0.025, 0.975]
    )


@bootstrap_gap.mistake("Your gaps have the wrong sign. Take group A's rate minus group B's.")
def subtracted_a_from_b(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile(np.mean(resamples_b, axis=1) - np.mean(resamples_a, axis=1), [2.5, 97.5])


@bootstrap_gap.mistake(
    "Keep each gap's sign. With `abs`, the interval can never reach below zero, so it cannot "
    "show that the gap might run the other way."
)
def dropped_the_sign(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    gaps = np.mean(resamples_a, axis=1) - np.mean(resamples_b, axis=1)
    return np.percentile(np.abs(gaps), [2.5, 97.5])


@bootstrap_gap.mistake(
    "You found an interval for each group and subtracted their ends, so the two groups' errors "
    "cancel. Subtract first, to get a gap for each pair, and take the percentiles of the gaps."
)
def subtracted_the_intervals(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    ends_a = np.percentile(np.mean(resamples_a, axis=1), [2.5, 97.5])
    return ends_a - np.percentile(np.mean(resamples_b, axis=1), [2.5, 97.5])


@bootstrap_gap.mistake(
    "These are gaps between counts. The groups differ in size, so compare rates: use `np.mean`."
)
def subtracted_counts(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile(np.sum(resamples_a, axis=1) - np.sum(resamples_b, axis=1), [2.5, 97.5])


@bootstrap_gap.mistake(
    "Your two ends are equal, because you took the mean of all the resamples at once. Inside "
    "the loop, take the mean of one resample from each group."
)
def pooled_the_resamples(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile([np.mean(resamples_a) - np.mean(resamples_b)], [2.5, 97.5])


@bootstrap_gap.mistake(
    "Your two ends are equal, because only the first pair is used. Is `return` inside the loop? "
    "It belongs after it."
)
def used_only_the_first_pair(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile([np.mean(resamples_a[0]) - np.mean(resamples_b[0])], [2.5, 97.5])


@bootstrap_gap.mistake(
    "You divided group B's count by the size of group A. Each rate divides by its own group."
)
def divided_b_by_a(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    gaps = (np.sum(resamples_a, axis=1) - np.sum(resamples_b, axis=1)) / len(resamples_a[0])
    return np.percentile(gaps, [2.5, 97.5])


@bootstrap_gap.mistake(
    "The 95th percentile is one number. The middle 95% has two ends, with 2.5% beyond each."
)
def took_the_95th(resamples_a: Resamples, resamples_b: Resamples) -> float:
    return np.percentile(np.mean(resamples_a, axis=1) - np.mean(resamples_b, axis=1), 95)


@bootstrap_gap.mistake(
    "Your two ends are equal, because only the last gap is kept. Make the list once, before the "
    "loop, and append to it."
)
def used_only_the_last_pair(resamples_a: Resamples, resamples_b: Resamples) -> np.ndarray:
    return np.percentile([np.mean(resamples_a[-1]) - np.mean(resamples_b[-1])], [2.5, 97.5])


def _resampled_file(rng: np.random.Generator, sizes: dict[str, int]) -> pd.DataFrame:
    """So many rows of each race, drawn from the real file, in no order."""
    names = {"African-American": "Black", "Caucasian": "White"}
    by_race = load_compas().replace({"race": names}).groupby("race")
    parts = [
        by_race.get_group(race).sample(n, replace=True, random_state=rng)
        for race, n in sizes.items()
    ]
    people = pd.concat(parts, ignore_index=True)
    # Many rows that the 30-day rule drops, with high scores, so that skipping the rule shows.
    strays = people[people["race"] != "White"].sample(frac=0.2, random_state=rng)
    days = rng.choice([-200, -31, 31, 90, np.nan], len(strays))
    strays = strays.assign(days_b_screening_arrest=days, decile_score=9, score_text="High")
    return pd.concat([people, strays], ignore_index=True).sample(frac=1, random_state=rng)


def _counted(everyone: pd.DataFrame) -> pd.DataFrame:
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    return kept.assign(flagged=kept["decile_score"] >= 5)


def _who_is_counted(everyone: pd.DataFrame) -> Steps:
    return {
        "Rows within 30 days": int(everyone["days_b_screening_arrest"].between(-30, 30).sum()),
        "Of those, not rearrested": len(_counted(everyone)),
    }


def _six_races(rng: np.random.Generator, size: int) -> Arguments:
    # Some are larger than the White group and some smaller, so that a wrong length shows.
    sizes = {"Asian": 120, "Black": 800, "Hispanic": 400, "Native American": 130, "Other": 120}
    return {"everyone": _resampled_file(rng, sizes | {"White": 350})}


def _same_but_for_the_seed(expected: GapsByRace, got: Any) -> bool:
    """With 1,000 resamples, an end moves by about 2% of its interval's width from seed to seed."""
    if not isinstance(got, dict | pd.Series) or set(got.keys()) - {"White"} != set(expected):
        return False
    wanted, given = (np.array([list(r[race]) for race in expected], float) for r in (expected, got))
    if given.shape != wanted.shape:
        return False
    widths, their_widths = (table[:, -1] - table[:, -2] for table in (wanted, given))
    off = np.abs(given - wanted)
    return bool(
        (off[:, :-2].max(axis=1, initial=0) <= 0.004 + 0.025 * np.abs(widths)).all()
        and (off[:, -2:].max(axis=1) <= 0.002 + 0.12 * np.abs(widths)).all()
        and abs(their_widths.sum() - widths.sum()) <= 0.08 * np.abs(widths).sum()
    )


@lesson.finding(
    title="Bootstrap every group's gap",
    generate=_six_races,
    same=_same_but_for_the_seed,
    tolerance=0.02,
    hints=[
        "Choose the rows first: `.between(-30, 30)` on the days, and then `two_year_recid` equal "
        "to 0. Among those people, a group's FPR is the mean of its flags.",
        "Before any loop, make `rng`, and an array `white` of the White defendants' flags: "
        "`decile_score >= 5`, then `.to_numpy()`. Draw its 2,000 resamples with `rng.choice`, as "
        "the lesson did for `black`.",
        'Loop with `for race, rows in kept.groupby("race"):`, and skip White with an `if`. Make '
        "that group's flags and its resamples in the same way, each as long as that group.",
        "Give both lists of resamples to `bootstrap_gap`, the group's first, to get `low, high`. "
        "The gap itself comes from the real flags. Store the three under `results[race]`, and "
        "return `results` after the loop.",
    ],
)
def bootstrap_by_race(everyone: pd.DataFrame) -> GapsByRace:
    rng = np.random.default_rng(0)
    groups = _counted(everyone).groupby("race")["flagged"].agg(["size", "mean"])
    # The count of flags in a resample is binomial, so the people need not be drawn one by one.
    rates = {race: rng.binomial(n, fpr, 20_000) / n for race, n, fpr in groups.itertuples()}
    gaps = groups["mean"].drop("White") - groups["mean"]["White"]
    return {
        race: [gap, *np.percentile(rates[race] - rates["White"], [2.5, 97.5])]
        for race, gap in gaps.items()
    }


@bootstrap_by_race.steps
def _(everyone: pd.DataFrame) -> Steps:
    flags = _counted(everyone).groupby("race")["flagged"]
    return _who_is_counted(everyone) | {
        "The length of each group's resamples": flags.size().to_dict(),
        "Each group's FPR": flags.mean().to_dict(),
    }


@bootstrap_by_race.base
def _(everyone: pd.DataFrame) -> GapsByRace:
    rng = np.random.default_rng(0)
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    flags = {race: rows["decile_score"] >= 5 for race, rows in kept.groupby("race")}
    rates = {r: rng.binomial(len(f), f.mean(), 20_000) / len(f) for r, f in flags.items()}
    return {
        r: [
            flags[r].mean() - flags["White"].mean(),
            *np.percentile(rates[r] - rates["White"], [2.5, 97.5]),
        ]
        for r in flags
        if r != "White"
    }


bootstrap_by_race.edit(
    "skipped_the_filter",
    "You kept people who were screened more than 30 days from their arrest, whose score may "
    "belong to another case. Apply the 30-day rule first.",
    ("-30 <= days_b_screening_arrest <= 30 and ", ""),
)
bootstrap_by_race.edit(
    "kept_the_missing_days",
    "People whose `days_b_screening_arrest` is missing got through. NaN is never above 30, so "
    "dropping the bad rows misses it. Keep the good rows instead.",
    (
        'everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")',
        'everyone[~(everyone["days_b_screening_arrest"].abs() > 30)].query("two_year_recid == 0")',
    ),
)
bootstrap_by_race.edit(
    "counted_the_rearrested_too",
    "You compared the shares flagged among everyone. A false positive rate counts only the people "
    "who were not rearrested.",
    (" and two_year_recid == 0", ""),
)
bootstrap_by_race.edit(
    "counted_only_the_rearrested",
    "You kept the people who *were* rearrested, which gives the true positive rate. Keep those "
    "whose `two_year_recid` is 0.",
    ("two_year_recid == 0", "two_year_recid == 1"),
)
bootstrap_by_race.edit(
    "flagged_from_six",
    "A score of exactly 5 is a flag too, so use `>=`.",
    (">= 5 for", "> 5 for"),
)
bootstrap_by_race.edit(
    "held_the_white_rate_fixed",
    "The gaps are right, but the intervals are too narrow. The White rate is an estimate too, so "
    "resample that group as well.",
    ('rates["White"]', 'flags["White"].mean()'),
)
bootstrap_by_race.edit(
    "resamples_of_2000_people",
    "The gaps are right, but the intervals are far too narrow. 2,000 is the *number* of "
    "resamples. Each one must have as many people as its own group, or a small group looks as "
    "sure as a large one.",
    ("len(f), f", "2000, f"),
    ("/ len(f)", "/ 2000"),
)
bootstrap_by_race.edit(
    "resampled_without_putting_back",
    "Your intervals have no width, because every resample has the same rate. Shuffling or "
    "sampling without putting people back gives the same people each time. `rng.choice` puts them "
    "back.",
    ("rng = np.random.default_rng(0)\n    ", ""),
    ("rng.binomial(len(f), f.mean(), 20_000) / len(f)", "np.full(2, f.mean())"),
)
bootstrap_by_race.edit(
    "kept_the_middle_ninety_percent",
    "The gaps are right, but the intervals are a little too narrow. The 5th and 95th percentiles "
    "enclose 90%. For 95%, cut 2.5% off each end.",
    ('rates["White"], [2.5, 97.5]', 'rates["White"], [5, 95]'),
)
bootstrap_by_race.edit(
    "white_minus_the_group",
    "Your gaps have the wrong sign. Take each group's rate minus the White rate, in the gap and "
    "in its interval.",
    ('flags[r].mean() - flags["White"].mean()', 'flags["White"].mean() - flags[r].mean()'),
    ('rates[r] - rates["White"]', 'rates["White"] - rates[r]'),
)
bootstrap_by_race.edit(
    "gave_white_first",
    "The gaps are right, but the intervals have the opposite sign. Give `bootstrap_gap` the "
    "group's resamples first, and the White ones second.",
    ('rates[r] - rates["White"]', 'rates["White"] - rates[r]'),
)
bootstrap_by_race.edit(
    "gave_the_rate_for_the_gap",
    "The intervals are right, but your first number is the group's own rate. Subtract the White "
    "rate from it.",
    (' - flags["White"].mean()', ""),
)
bootstrap_by_race.edit(
    "left_out_the_gap",
    "The intervals are right, but each list needs three numbers: the gap in the real data, and "
    "then the two ends.",
    ('r: [\n            flags[r].mean() - flags["White"].mean(),\n            *', "r: list("),
    (",\n        ]", ")"),
)
bootstrap_by_race.edit(
    "resamples_as_long_as_white",
    "The gaps are right, but the widths are not. Your resamples all have the length of the White "
    "group. Each must have as many people as its own group.",
    ("rates = ", 'n = len(flags["White"])\n    rates = '),
    ("len(f), f", "n, f"),
    ("/ len(f)", "/ n"),
)


@bootstrap_by_race.mistake(
    "The gaps are right, but the widths are not. Your White resamples take their length from the "
    "other group. Each must have as many people as its own group."
)
def white_resamples_as_long_as_the_group(everyone: pd.DataFrame) -> GapsByRace:
    rng = np.random.default_rng(0)
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    flags = {race: rows["decile_score"] >= 5 for race, rows in kept.groupby("race")}
    white, results = flags.pop("White").mean(), {}
    for race, f in flags.items():
        counts = rng.binomial(len(f), f.mean(), 20_000) - rng.binomial(len(f), white, 20_000)
        results[race] = [f.mean() - white, *np.percentile(counts / len(f), [2.5, 97.5])]
    return results


@bootstrap_by_race.mistake(
    "The gaps are right, but the intervals are too wide. Your resamples have about 40 people, as "
    "in the cell above. Each must have as many as its own group."
)
def resamples_of_40_people(everyone: pd.DataFrame) -> GapsByRace:
    rng = np.random.default_rng(0)
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    fprs = (kept["decile_score"] >= 5).groupby(kept["race"]).mean()
    rates = {race: rng.binomial(40, fpr, 20_000) / 40 for race, fpr in fprs.items()}
    return {
        race: [fpr - fprs["White"], *np.percentile(rates[race] - rates["White"], [2.5, 97.5])]
        for race, fpr in fprs.drop("White").items()
    }


bootstrap_by_race.edit(
    "used_any_later_arrest",
    "`is_recid` also counts arrests after the two years. The outcome in this course is "
    "`two_year_recid`.",
    ("two_year_recid", "is_recid"),
)
bootstrap_by_race.edit(
    "kept_half_the_window",
    "You dropped everyone whose days are negative. The 30 days run both ways.",
    ("-30 <= days_b_screening_arrest", "0 <= days_b_screening_arrest"),
)
bootstrap_by_race.edit(
    "stopped_after_one_race",
    "Only the first race is in your result. `return` belongs after the loop.",
    ('flags\n        if r != "White"', "list(flags)[:1]"),
)


def _shuffles(rng: np.random.Generator, size: int) -> Arguments:
    gaps = rng.integers(-6, 7, 2 * size + 2) / 20
    observed = float(rng.choice([-1, 1]) * rng.integers(1, 6) / 20)
    return {"observed_gap": observed, "shuffled_gaps": gaps.tolist()}


@lesson.exercise(
    title="A p-value from shuffles",
    examples=[
        {"observed_gap": 0.2, "shuffled_gaps": [0.1, -0.3, 0.0, -0.1]},
        {"observed_gap": -0.2, "shuffled_gaps": [0.2, 0.1, -0.1]},
        {"observed_gap": 0.5, "shuffled_gaps": [0.1, -0.1, 0.0]},
    ],
    generate=_shuffles,
    hints=[
        "Count the shuffled gaps that are at least as far from zero as the observed one.",
        "Distance from zero is `abs`. Use it on both: `abs(gap) >= abs(observed_gap)`.",
        "Add 1 to your count, add 1 to `len(shuffled_gaps)`, and divide. Mind the brackets.",
    ],
)
def shuffle_p_value(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return float(np.mean(np.abs([observed_gap, *shuffled_gaps]) >= abs(observed_gap)))


@shuffle_p_value.steps
def _(observed_gap: float, shuffled_gaps: list[float]) -> Steps:
    as_far = [gap for gap in shuffled_gaps if abs(gap) >= abs(observed_gap)]
    return {
        "The shuffles that reach as far from zero": as_far,
        "How many, with the real arrangement": len(as_far) + 1,
        "All the arrangements": len(shuffled_gaps) + 1,
    }


@shuffle_p_value.mistake(
    "You added the real arrangement to the bottom of the fraction. It reaches as far as itself, "
    "so add it to the top as well."
)
def added_one_below_only(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return np.sum(np.abs(shuffled_gaps) >= abs(observed_gap)) / (len(shuffled_gaps) + 1)


@shuffle_p_value.mistake(
    "You counted the shuffles that stay *nearer* to zero. Count those that reach at least as far."
)
def counted_the_nearer(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.sum(np.abs(shuffled_gaps) <= abs(observed_gap)) + 1) / (len(shuffled_gaps) + 1)


@shuffle_p_value.mistake(
    "A shuffled gap can be far from zero on the negative side, so it also needs `abs`."
)
def kept_the_shuffled_signs(observed_gap: float, shuffled_gaps: list[float]) -> float:
    as_far = np.greater_equal(shuffled_gaps, abs(observed_gap)).sum()
    return (as_far + 1) / (len(shuffled_gaps) + 1)


@shuffle_p_value.mistake(
    "The count is right. Now add the real arrangement, as 1 more on top and 1 more below. "
    "Without it the p-value can be 0, and no number of shuffles can show that."
)
def left_out_the_real_one(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return float(np.mean(np.abs(shuffled_gaps) >= abs(observed_gap)))


@shuffle_p_value.mistake(
    "You added the real arrangement to the top of the fraction. Add it to the bottom as well."
)
def added_one_on_top_only(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.sum(np.abs(shuffled_gaps) >= abs(observed_gap)) + 1) / len(shuffled_gaps)


@shuffle_p_value.mistake(
    "You looked in one direction only. A gap as large the other way would have surprised us as "
    "much, so compare distances from zero, with `abs` on both sides."
)
def looked_one_way(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.greater_equal(shuffled_gaps, observed_gap).sum() + 1) / (len(shuffled_gaps) + 1)


@shuffle_p_value.mistake(
    "Right for a positive gap. The observed gap can be negative too, so it also needs `abs`."
)
def kept_the_observed_sign(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.sum(np.abs(shuffled_gaps) >= observed_gap) + 1) / (len(shuffled_gaps) + 1)


@shuffle_p_value.mistake(
    "A shuffle that exactly equals the observed distance counts too, so use `>=`. In a small "
    "group, such ties can be most of the count."
)
def left_out_the_ties(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.sum(np.abs(shuffled_gaps) > abs(observed_gap)) + 1) / (len(shuffled_gaps) + 1)


@shuffle_p_value.mistake(
    "A share is never above 1. Python divides before it adds, so put brackets round "
    "`len(shuffled_gaps) + 1`."
)
def added_one_after_dividing(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.sum(np.abs(shuffled_gaps) >= abs(observed_gap)) + 1) / len(shuffled_gaps) + 1


@shuffle_p_value.mistake(
    "The real arrangement is on top twice. Start the count at 1, or add 1 afterwards, but not both."
)
def counted_the_real_one_twice(observed_gap: float, shuffled_gaps: list[float]) -> float:
    return (np.sum(np.abs(shuffled_gaps) >= abs(observed_gap)) + 2) / (len(shuffled_gaps) + 1)


def _comparisons(rng: np.random.Generator, size: int) -> Arguments:
    return {
        "n_comparisons": size + int(rng.integers(1, 4)),
        "level": int(rng.integers(1, 11)) / 100,
    }


@lesson.exercise(
    title="At least one false alarm",
    examples=[{"n_comparisons": 2, "level": 0.5}, {"n_comparisons": 30, "level": 0.05}],
    generate=_comparisons,
    hints=[
        "Start from the opposite: what is the chance that *no* comparison raises an alarm?",
        "One comparison stays quiet with chance `1 - level`. For two to stay quiet, multiply that "
        "by itself. `x ** 3` is `x * x * x`.",
        "All stay quiet with chance `(1 - level) ** n_comparisons`. Subtract that from 1.",
    ],
)
def any_false_alarm(n_comparisons: int, level: float) -> float:
    return 1 - (1 - level) ** n_comparisons


@any_false_alarm.steps
def _(n_comparisons: int, level: float) -> Steps:
    return {
        "The chance that one comparison stays quiet": 1 - level,
        "The chance that all of them do": (1 - level) ** n_comparisons,
    }


@any_false_alarm.mistake(
    "That is the average *number* of false alarms, which can exceed 1, as a chance cannot. Find "
    "the chance that every comparison stays quiet, and go from there."
)
def added_the_chances(n_comparisons: int, level: float) -> float:
    return n_comparisons * level


@any_false_alarm.mistake("That is the chance of no false alarm at all. One step is left.")
def chance_of_none(n_comparisons: int, level: float) -> float:
    return (1 - level) ** n_comparisons


@any_false_alarm.mistake(
    "That is the chance that *every* comparison raises an alarm. One is enough, so start from "
    "the chance that every comparison stays quiet."
)
def chance_of_all(n_comparisons: int, level: float) -> float:
    return level**n_comparisons


@any_false_alarm.mistake(
    "The shape is right, but it is the chance of staying quiet, `1 - level`, that you multiply by "
    "itself."
)
def multiplied_the_alarms(n_comparisons: int, level: float) -> float:
    return 1 - level**n_comparisons


@any_false_alarm.mistake("Right for a level of 0.05. Use the argument `level`, which varies.")
def fixed_the_level(n_comparisons: int, level: float) -> float:
    return 1 - 0.95**n_comparisons


@any_false_alarm.mistake(
    "One `*` multiplies by the number of comparisons. A power needs two: `**`."
)
def multiplied_by_the_count(n_comparisons: int, level: float) -> float:
    return 1 - (1 - level) * n_comparisons


@any_false_alarm.mistake(
    "Sharing out the level is a remedy, which comes next. Here, find the chance of an alarm when "
    "each comparison keeps the whole `level`."
)
def shared_out_the_level(n_comparisons: int, level: float) -> float:
    return level / n_comparisons


@any_false_alarm.mistake(
    "The power is the wrong way round. The chance goes before `**`, and the number of times that "
    "it is multiplied goes after."
)
def swapped_the_power(n_comparisons: int, level: float) -> float:
    return 1 - n_comparisons ** (1 - level)


def _five_intersections(rng: np.random.Generator, size: int) -> Arguments:
    """Like the real file, it has a tiny group and an empty one. Its p-values are middling."""
    while True:
        everyone = _resampled_file(rng, {"Hispanic": 260, "Native American": 24, "White": 320})
        is_left_out = (everyone["race"] == "Native American") & (everyone["sex"] == "Female")
        everyone = everyone[~is_left_out]
        p_values = shuffle_by_intersection.reference(everyone)
        if len(p_values) == 4 and all(0.02 < p < 0.6 for p in p_values.values()):
            return {"everyone": everyone}


def _same_but_for_the_shuffles(expected: PValues, got: Any) -> bool:
    """Within four standard errors of a p-value from 1,000 shuffles."""
    if not isinstance(got, dict | pd.Series):
        return False
    return set(got.keys()) - {("White", "Male")} == set(expected) and all(
        abs(got[pair] - p) <= 0.002 + 4 * math.sqrt(abs(p * (1 - p)) / 1000)
        for pair, p in expected.items()
    )


@lesson.finding(
    title="Test every intersection",
    generate=_five_intersections,
    same=_same_but_for_the_shuffles,
    tolerance=0.03,
    hints=[
        "Choose the rows as in exercise 5. Before any loop, make `rng`, and an array of the White "
        "men's flags. That takes two conditions, each in round brackets, joined with `&`.",
        'Loop with `for (race, sex), rows in kept.groupby(["race", "sex"]):`, and skip White men. '
        "Make that group's array of flags, and join it to the White men's with `np.concatenate`.",
        "Inside that loop, start an empty list and fill it with 4,999 shuffled gaps, as the lesson "
        "did for Native American defendants. In place of its 6, use the length of this group.",
        "Once the list is full, give the real gap and the list to `shuffle_p_value`. Store the "
        "result under `p_values[race, sex]`, and return `p_values` after both loops.",
    ],
)
def shuffle_by_intersection(everyone: pd.DataFrame) -> PValues:
    rng = np.random.default_rng(0)
    flags = dict(iter(_counted(everyone).groupby(["race", "sex"])["flagged"]))
    reference, p_values = flags.pop(("White", "Male")), {}
    for pair, group in flags.items():
        # The count of flags that a shuffle deals to the group is hypergeometric.
        total = group.sum() + reference.sum()
        dealt = rng.hypergeometric(total, len(group) + len(reference) - total, len(group), 49_999)
        gaps = dealt / len(group) - (total - dealt) / len(reference)
        as_far = abs(gaps) >= abs(group.mean() - reference.mean()) - 1e-12
        # No lower than the lesson's 4,999 shuffles can give, or its table would round it to 0.
        p_values[pair] = max(float((as_far.sum() + 1) / 50_000), 1 / 5000)
    return p_values


@shuffle_by_intersection.steps
def _(everyone: pd.DataFrame) -> Steps:
    flags = _counted(everyone).groupby(["race", "sex"])["flagged"]
    return _who_is_counted(everyone) | {
        "People in each group": flags.size().to_dict(),
        "Each real gap from White men": (flags.mean() - flags.mean()["White", "Male"]).to_dict(),
    }


@shuffle_by_intersection.base
def _(everyone: pd.DataFrame) -> PValues:
    rng = np.random.default_rng(0)
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    flags = {pair: rows["decile_score"] >= 5 for pair, rows in kept.groupby(["race", "sex"])}
    reference, p_values = flags.pop(("White", "Male")), {}
    for pair, group in flags.items():
        real = group.mean() - reference.mean()
        total = group.sum() + reference.sum()
        dealt = rng.hypergeometric(total, len(group) + len(reference) - total, len(group), 20_000)
        gaps = dealt / len(group) - (total - dealt) / len(reference)
        as_far = abs(gaps) >= abs(real) - 1e-12
        p_values[pair] = (as_far.sum() + 1) / 20_001
    return p_values


shuffle_by_intersection.edit(
    "skipped_the_filter_in_the_test",
    "You kept people who were screened more than 30 days from their arrest, whose score may "
    "belong to another case. Apply the 30-day rule first.",
    ("-30 <= days_b_screening_arrest <= 30 and ", ""),
)
shuffle_by_intersection.edit(
    "kept_the_missing_days_in_the_test",
    "People whose `days_b_screening_arrest` is missing got through. NaN is never above 30, so "
    "dropping the bad rows misses it. Keep the good rows instead.",
    (
        'everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")',
        'everyone[~(everyone["days_b_screening_arrest"].abs() > 30)].query("two_year_recid == 0")',
    ),
)
shuffle_by_intersection.edit(
    "counted_the_rearrested_too_in_the_test",
    "You compared the shares flagged among everyone. A false positive rate counts only the people "
    "who were not rearrested.",
    (" and two_year_recid == 0", ""),
)
shuffle_by_intersection.edit(
    "counted_only_the_rearrested_in_the_test",
    "You kept the people who *were* rearrested, which gives the true positive rate. Keep those "
    "whose `two_year_recid` is 0.",
    ("two_year_recid == 0", "two_year_recid == 1"),
)
shuffle_by_intersection.edit(
    "flagged_from_six_in_the_test",
    "A score of exactly 5 is a flag too, so use `>=`.",
    (">= 5 for", "> 5 for"),
)
shuffle_by_intersection.edit(
    "compared_with_all_white",
    "Your reference group holds White women too, so they are compared partly with themselves. "
    "Choose it by both race and sex.",
    (
        'flags.pop(("White", "Male"))',
        'pd.concat([flags.pop(("White", "Male")), flags["White", "Female"]])',
    ),
)
shuffle_by_intersection.edit(
    "kept_the_lessons_gap",
    "You test every group against one gap: the lesson's `real_gap`, for Native American "
    "defendants. Work out each group's own gap, inside the loop.",
    ("real = group.mean() - reference.mean()\n        ", ""),
    (
        "as_far = abs(gaps) >= abs(real) - 1e-12\n        p_values[pair] = (as_far.sum() + 1)",
        "p_values[pair] = ((abs(gaps) >= 3 / 6 - 282 / 1281).sum() + 1)",
    ),
)
shuffle_by_intersection.edit(
    "dealt_six_to_every_group",
    "Each shuffle still deals 6 people to the group, as in the lesson's cell. Deal as many as "
    "this group has.",
    ("len(group), 20_000", "6, 20_000"),
    (
        "dealt / len(group) - (total - dealt) / len(reference)",
        "dealt / 6 - (total - dealt) / (len(group) + len(reference) - 6)",
    ),
)
shuffle_by_intersection.edit(
    "resampled_each_group",
    "Your gaps scatter round the real gap, as in the bootstrap. A test needs a world with *no* "
    "gap: join the two groups, shuffle them together, and deal them out again.",
    (
        "total = group.sum() + reference.sum()\n"
        "        dealt = rng.hypergeometric(total, len(group) + len(reference) - total, "
        "len(group), 20_000)",
        "ours, theirs = (rng.binomial(len(f), f.mean(), 20_000) / len(f) for f in (group, "
        "reference))",
    ),
    ("dealt / len(group) - (total - dealt) / len(reference)", "ours - theirs"),
)
shuffle_by_intersection.edit(
    "tested_one_direction",
    "You looked in one direction only. A gap as large the other way counts too, so compare "
    "distances from zero.",
    ("abs(gaps) >= abs(real) - 1e-12", "gaps >= real - 1e-12"),
)
shuffle_by_intersection.edit(
    "left_out_tied_shuffles",
    "A shuffle that exactly equals the real gap counts too. In a small group, such ties are much "
    "of the p-value.",
    (">= abs(real) -", "> abs(real) +"),
)
shuffle_by_intersection.edit(
    "corrected_the_p_values",
    "You multiplied each p-value by the number of comparisons. That is one form of Bonferroni's "
    "correction, but the next cell applies it, so return them uncorrected.",
    ("(as_far.sum() + 1) / 20_001", "min(1, len(flags) * as_far.mean())"),
)


@shuffle_by_intersection.mistake(
    "Every p-value is 1, because every shuffle gives the real gap again. Shuffle the two groups "
    "*together*, and take both means from the shuffled line."
)
def never_mixed_the_groups(everyone: pd.DataFrame) -> PValues:
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    return {pair: 1.0 for pair, _ in kept.groupby(["race", "sex"]) if pair != ("White", "Male")}


shuffle_by_intersection.edit(
    "skipped_white_women",
    "White women are missing. They are one of the groups to test: skip White *men* only.",
    ("for pair, group", 'del flags["White", "Female"]\n    for pair, group'),
    ("real = group.mean() - reference.mean()\n        ", ""),
    (
        "as_far = abs(gaps) >= abs(real) - 1e-12\n"
        "        p_values[pair] = (as_far.sum() + 1) / 20_001",
        "p_values[pair] = np.mean(abs(gaps) >= abs(group.mean() - reference.mean()) - 1e-12)",
    ),
)


@shuffle_by_intersection.mistake(
    "The first group is right, but later ones are tested against the earlier groups' shuffles "
    "too. Start a new, empty list of gaps for each group."
)
def kept_earlier_shuffles(everyone: pd.DataFrame) -> PValues:
    rng = np.random.default_rng(0)
    kept = everyone.query("-30 <= days_b_screening_arrest <= 30 and two_year_recid == 0")
    flags = {pair: rows["decile_score"] >= 5 for pair, rows in kept.groupby(["race", "sex"])}
    reference, p_values = flags.pop(("White", "Male")), {}
    gaps = np.array([])
    for pair, group in flags.items():
        total = group.sum() + reference.sum()
        dealt = rng.hypergeometric(total, len(group) + len(reference) - total, len(group), 20_000)
        gaps = np.append(gaps, dealt / len(group) - (total - dealt) / len(reference))
        p_values[pair] = np.mean(abs(gaps) >= abs(group.mean() - reference.mean()) - 1e-12)
    return p_values


shuffle_by_intersection.edit(
    "tested_the_rate",
    "You compared the shuffled gaps with the group's own rate. The observed gap is that rate "
    "minus the White men's.",
    ("real = group.mean() - reference.mean()\n        ", ""),
    (
        "as_far = abs(gaps) >= abs(real) - 1e-12\n"
        "        p_values[pair] = (as_far.sum() + 1) / 20_001",
        "p_values[pair] = np.mean(abs(gaps) >= abs(group.mean()) - 1e-12)",
    ),
)


def _unrounded_people(rate_a: float, rate_b: float) -> float:
    return 2.8**2 * (rate_a * (1 - rate_a) + rate_b * (1 - rate_b)) / (rate_a - rate_b) ** 2


def _two_rates(rng: np.random.Generator, size: int) -> Arguments:
    while True:
        rate_a, rate_b = (rng.integers(5, 80, 2) / 100).tolist()
        # At a whole number of people, two right formulas could round different ways.
        if abs(rate_a - rate_b) > 0.055 and 0.01 < _unrounded_people(rate_a, rate_b) % 1 < 0.99:
            return {"rate_a": rate_a, "rate_b": rate_b}


@lesson.exercise(
    title="How many people?",
    examples=[
        {"rate_a": 0.2, "rate_b": 0.4},
        {"rate_a": 0.32, "rate_b": 0.22},
        {"rate_a": 0.22, "rate_b": 0.27},
        {"rate_a": 0.22, "rate_b": 0.23},
    ],
    generate=_two_rates,
    hints=[
        "Either add 1 to `n` until `abs(rate_a - rate_b)` reaches 2.8 standard errors, or write "
        "down `gap = 2.8 * standard error` and square both sides to be rid of the root.",
        "Call `rate_a * (1 - rate_a) + rate_b * (1 - rate_b)` the `spread`. You need "
        "`gap ** 2 >= 2.8 ** 2 * spread / n`.",
        "So `n` must be at least `2.8 ** 2 * spread / gap ** 2`. Round up, with `math.ceil`.",
    ],
)
def people_needed(rate_a: float, rate_b: float) -> int:
    return math.ceil(_unrounded_people(rate_a, rate_b))


@people_needed.steps
def _(rate_a: float, rate_b: float) -> Steps:
    gap = abs(rate_a - rate_b)
    return {
        "The gap": gap,
        "The largest standard error that will do": gap / 2.8,
        "The top of the fraction under the root": rate_a * (1 - rate_a) + rate_b * (1 - rate_b),
        "The people, before rounding": _unrounded_people(rate_a, rate_b),
    }


_GAVE_UP = "A small gap needs tens of thousands of people. `while` can count on without a limit."


@people_needed.mistake(f"Your search stops at about 1,000, and then returns nothing. {_GAVE_UP}")
def searched_to_a_thousand(rate_a: float, rate_b: float) -> int | None:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    n = math.ceil(2.8**2 * spread / (rate_a - rate_b) ** 2)
    return n if n <= 1000 else None


@people_needed.mistake(f"Your search stops at about 10,000, and then returns nothing. {_GAVE_UP}")
def searched_to_ten_thousand(rate_a: float, rate_b: float) -> int | None:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    n = math.ceil(2.8**2 * spread / (rate_a - rate_b) ** 2)
    return n if n <= 10_000 else None


@people_needed.mistake(
    f"Your search stops at 999, and returns that though it is too few. {_GAVE_UP}"
)
def returned_the_last_one_tried(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return min(999, math.ceil(2.8**2 * spread / (rate_a - rate_b) ** 2))


@people_needed.mistake("That is the total for both groups. Return the number for one.")
def counted_both_groups(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return 2 * math.ceil(2.8**2 * spread / (rate_a - rate_b) ** 2)


@people_needed.mistake(
    "You are one person over. Does your loop add 1 after it has found an `n` that is enough?"
)
def went_one_too_far(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return math.ceil(2.8**2 * spread / (rate_a - rate_b) ** 2) + 1


@people_needed.mistake("The formula is right, but people come whole. Round up, with `math.ceil`.")
def part_of_a_person(rate_a: float, rate_b: float) -> float:
    return 2.8**2 * (rate_a * (1 - rate_a) + rate_b * (1 - rate_b)) / (rate_a - rate_b) ** 2


@people_needed.mistake("You rounded down, which leaves the audit one person short. Round up.")
def rounded_down(rate_a: float, rate_b: float) -> int:
    return int(2.8**2 * (rate_a * (1 - rate_a) + rate_b * (1 - rate_b)) / (rate_a - rate_b) ** 2)


@people_needed.mistake(
    "You rounded to the nearest number, which is sometimes one person short. Always round up."
)
def rounded_to_nearest(rate_a: float, rate_b: float) -> int:
    return round(2.8**2 * (rate_a * (1 - rate_a) + rate_b * (1 - rate_b)) / (rate_a - rate_b) ** 2)


@people_needed.mistake(
    "At 1.96 standard errors the true gap sits right on the line, and half of all audits fall "
    "short of it. For a power of 80%, use 2.8."
)
def planned_for_half_power(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return math.ceil(1.96**2 * spread / (rate_a - rate_b) ** 2)


@people_needed.mistake("When you square both sides, the 2.8 is squared as well.")
def did_not_square_the_multiple(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return math.ceil(2.8 * spread / (rate_a - rate_b) ** 2)


@people_needed.mistake("When you square both sides, the gap is squared as well.")
def did_not_square_the_gap(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return math.ceil(2.8**2 * spread / abs(rate_a - rate_b))


@people_needed.mistake(
    "Your search stops at 1,000, and returns that though it is too few. `while` can count on "
    "without a limit."
)
def stopped_at_a_thousand(rate_a: float, rate_b: float) -> int:
    spread = rate_a * (1 - rate_a) + rate_b * (1 - rate_b)
    return min(1000, math.ceil(2.8**2 * spread / (rate_a - rate_b) ** 2))


@people_needed.mistake(
    "Both rates are estimates, so the standard error of their gap has a term for each group. "
    "Yours has only A's."
)
def used_one_groups_error(rate_a: float, rate_b: float) -> int:
    return math.ceil(2.8**2 * rate_a * (1 - rate_a) / (rate_a - rate_b) ** 2)


_SCREENED = ["race", "age", "days_b_screening_arrest", "decile_score", "two_year_recid"]


def _screened() -> pd.DataFrame:
    names = {"African-American": "Black", "Caucasian": "White"}
    return load_compas()[_SCREENED].replace({"race": names})


def _another_county(rng: np.random.Generator, size: int) -> Arguments:
    """A resample of the real file, on which the corrections differ and none of them reaches 1."""
    real = _screened()
    while True:
        people = real.sample(frac=1, replace=True, random_state=rng).reset_index(drop=True)
        # More people on the last day that the rule keeps, so that losing them shows.
        people.loc[::25, "days_b_screening_arrest"] = 30
        # The older band's gap comes from those aged exactly 25, so that losing them shows too.
        flagged = people.query("age > 25 and race == 'Black' and decile_score >= 5").index
        people.loc[flagged[flagged % 3 > 0], "age"] = 25
        plans = ({"sample": s, "family": "one race", "correction": "none"} for s in _SAMPLES)
        if all(0.004 < young.under(plan).reference(people)["p"] < 0.04 for plan in plans):
            return {"defendants": people}


def _close_p_values(
    older_half: int, older_white: tuple[int, int], young_hispanic_half: int = 21
) -> Arguments:
    """Invented people, for whom each p-value of the older band is near the reporter's.

    In the real file those p-values matter only by their order, which hides most slips. A group is
    described by its numbers of wrong and of right decisions. `older_half` sets both numbers for
    the older groups that are not White.
    """
    rows = []
    for is_young, outcome in product([True, False], [0, 1]):
        # Few people are on any edge, so that each slip there gives a result of its own.
        ages = [24, *[20] * 24] if is_young else [25, 80, *[35] * 23]
        counts = {"White": (168, 232) if is_young else older_white}
        for place, race in enumerate(["Black", "Hispanic", "Other"], start=3 * outcome):
            young_half = {0: 195, 1: young_hispanic_half}.get(place, 20 + place)
            counts[race] = (young_half if is_young else older_half + place,) * 2
        for race, (wrong, right) in counts.items():
            people = [(0.0, True)] * wrong + [(0.0, False)] * right
            if race != "White":
                people += [(90.0, True), (90.0, False)] * 5
            for number, (days, is_error) in enumerate(people):
                flagged_score = 5 if number % 50 == 10 else 8
                score = flagged_score if is_error != outcome else 4
                rows.append((race, ages[number % len(ages)], days, score, outcome))
    return {"defendants": shuffled(pd.DataFrame(rows, columns=_SCREENED), np.random.default_rng(0))}


def _gap_and_error(flags: pd.Series, races: pd.Series, race: str = "Black") -> tuple[float, float]:
    a, b = flags[races == race], flags[races == "White"]
    return a.mean() - b.mean(), math.sqrt(a.var(ddof=0) / len(a) + b.var(ddof=0) / len(b))


def _p_value(gap: float, error: float) -> float:
    return math.erfc(abs(gap) / error / math.sqrt(2))


def _same_test(expected: Any, got: Any) -> bool:
    """Two slips that both give tiny p-values are not the same slip, and False is not a p-value."""
    if not same(expected, got, 1e-4):
        return False
    kinds = {isinstance(result["adjusted"], bool | np.bool_) for result in (expected, got)}
    pairs = zip(numbers_in(expected), numbers_in(got), strict=True)
    return len(kinds) == 1 and all(
        math.isnan(a) or math.isclose(a, b, rel_tol=0.05, abs_tol=1e-12) for a, b in pairs
    )


def _what_divides_them(plans: pd.DataFrame) -> str:
    def span(**options: str) -> str:
        values = plans.loc[(plans[list(options)] == pd.Series(options)).all(axis=1), "estimate"]
        return f"{values.min():.3f} to {values.max():.3f}"

    counted = _counted(_screened())
    older = counted.query("age >= 25").groupby("race")["flagged"].mean()
    younger = counted.query("age < 25")
    at = {cut: _gap_and_error(younger["decile_score"] >= cut, younger["race"]) for cut in (4, 5, 7)}
    gap, error = at[5]
    return (
        f"With no correction, the p-value runs from {span(correction='none')}, according to the "
        "sample. With Bonferroni's correction, it runs from "
        f"{span(correction='bonferroni', family='one race')} in the smallest family, and from "
        f"{span(correction='bonferroni', family='both errors')} in the largest. In that largest "
        f"family, Holm's gives {span(correction='holm', family='both errors')}, and Benjamini and "
        f"Hochberg's gives {span(correction='fdr_bh', family='both errors')}.\n\n"
        "Within one sample, every plan looks at the same people and finds the same gap. The plans "
        "differ in how many other questions they ask, and in which errors they guard against. So "
        "a reader cannot judge the word “significant” without knowing the whole plan.\n\n"
        "No plan shows that the gap is zero. With the 30-day rule and no correction, its 95% "
        f"interval runs from {100 * (gap - 1.96 * error):.0f} to {100 * (gap + 1.96 * error):.0f} "
        f"points. Every plan used a cut of 5: the p-value would be {_p_value(*at[4]):.2f} at a cut "
        f"of 4, and {_p_value(*at[7]):.4f} at a cut of 7. We chose this comparison after looking "
        "at many others, because it is a close case, so new defendants would be the best test of "
        "it.\n\n"
        "The older band is not a close case: with the 30-day rule, its FPRs are "
        f"{older['Black']:.0%} "
        f"for Black defendants and {older['White']:.0%} for White ones. So dividing people at 25 "
        "does not remove the gap that ProPublica found."
    )


_SAMPLES = {"within 30 days": "with the 30-day rule", "everyone": "without the 30-day rule"}

young = Investigation(
    lesson,
    "young",
    question="Is the gap among young defendants real?",
    choices={
        "sample": _SAMPLES,
        "family": {
            "one race": "for the FPRs of Black defendants alone",
            "three races": "for the FPRs of three races",
            "both errors": "for both error rates of three races",
        },
        "correction": {
            "none": "with no correction",
            "bonferroni": "with Bonferroni's correction",
            "holm": "with Holm's correction",
            "fdr_bh": "with the Benjamini-Hochberg correction",
        },
        "level": {level: f"at a level of {level}" for level in (0.01, 0.05, 0.1)},
    },
    for_the_conclusion=["level"],
    example={
        "sample": "within 30 days",
        "family": "three races",
        "correction": "holm",
        "level": 0.05,
    },
    data=lambda: {"defendants": _screened()},
    conclusions={
        "real": "the adjusted p-value must be at or below your level",
        "cannot tell": "the adjusted p-value must be above your level",
    },
    conclude=lambda result, plan: "real" if result["adjusted"] <= plan["level"] else "cannot tell",
    axis="Adjusted p-value",
    plotted=lambda result: {"estimate": result["adjusted"]},
    guides=lambda plan: [plan["level"]],
    guide_label="your level",
    debrief=_what_divides_them,
)


@young.analysis(
    examples=[
        # The older band's p-values are a little smaller than the reporter's, and set Holm's result.
        # Its White rate is not quite the younger band's, so that its gaps differ from theirs.
        _close_p_values(280, (146, 204)),
        # They are a little larger, and set Benjamini and Hochberg's.
        _close_p_values(200, (148, 202)),
        # Its gaps are negative. The reporter's p-value is not the smallest of the younger band.
        _close_p_values(280, (203, 147), young_hispanic_half=300),
    ],
    generate=_another_county,
    tolerance=1e-4,
    same=_same_test,
    hints=[
        "Start with one comparison. Write a small function that takes two columns of True and "
        "False, and returns the gap between their means and its p-value.",
        "Keep your sample, and make a column that says who is under 25. For an FPR, take those "
        "with `two_year_recid == 0` and ask who is flagged. For an FNR, take those with "
        "`two_year_recid == 1` and ask who is not flagged.",
        "Loop over the comparisons of your family, and collect their p-values in a list. Compare "
        "each group with the White defendants of the same age band. If the reporter's comparison "
        "comes first in your loops, it is at position 0.",
        "`multipletests(p_values, method=...)[1]` gives the adjusted p-values, in the order of "
        "your list. Take the one at the reporter's position. With no correction, it is `p` itself.",
    ],
)
def young_analysis(defendants: pd.DataFrame, plan: Plan) -> dict[str, float]:
    people = defendants
    if plan["sample"] == "within 30 days":
        people = people[people["days_b_screening_arrest"].between(-30, 30)]
    is_error = (people["decile_score"] >= 5) != people["two_year_recid"]
    cells = is_error.groupby([people["two_year_recid"], people["age"] < 25, people["race"]])
    rates = cells.mean()
    rate, variance = rates.to_dict(), (rates * (1 - rates) / cells.size()).to_dict()
    races = ["Black"] if plan["family"] == "one race" else ["Black", "Hispanic", "Other"]
    gaps, p_values = [], []
    # The reporter's comparison comes first.
    for outcome in [0, 1] if plan["family"] == "both errors" else [0]:
        for is_young in [True, False]:
            for race in races:
                group, white = (outcome, is_young, race), (outcome, is_young, "White")
                gaps.append(rate[group] - rate[white])
                error = math.sqrt(variance[group] + variance[white])
                p_values.append(math.erfc(abs(gaps[-1]) / error / math.sqrt(2)))
    p, m, ordered = p_values[0], len(p_values), np.sort(p_values)
    ranks = np.arange(1, m + 1)
    adjusted = {
        "none": p,
        "bonferroni": m * p,
        "holm": ((m + 1 - ranks) * ordered)[ordered <= p].max(),
        "fdr_bh": (m / ranks * ordered)[ordered >= p].min(),
    }[plan["correction"]]
    return {"gap": gaps[0], "p": p, "comparisons": m, "adjusted": min(1.0, float(adjusted))}


@young_analysis.steps
def _(defendants: pd.DataFrame, plan: Plan) -> Steps:
    is_kept = defendants["days_b_screening_arrest"].between(-30, 30)
    people = defendants[is_kept] if plan["sample"] == "within 30 days" else defendants
    counted = people.query("age < 25 and two_year_recid == 0 and race in ['Black', 'White']")
    flags = (counted["decile_score"] >= 5).groupby(counted["race"])
    gap, error = _gap_and_error(counted["decile_score"] >= 5, counted["race"])
    races = ["Black"] if plan["family"] == "one race" else ["Black", "Hispanic", "Other"]
    family = {}
    for outcome, rate in enumerate(["FPR", "FNR"] if plan["family"] == "both errors" else ["FPR"]):
        for band, ages in [("under 25", "age < 25"), ("25 or over", "age >= 25")]:
            rows = people.query(f"{ages} and two_year_recid == {outcome}")
            is_error = (rows["decile_score"] >= 5) != outcome
            for race in races:
                p = _p_value(*_gap_and_error(is_error, rows["race"], race))
                family[f"{rate}, {band}, {race}"] = round(p, 6)
    return {
        "People in your sample": len(people),
        "Under 25 and not rearrested": flags.size().to_dict(),
        "Of those, flagged": flags.sum().to_dict(),
        "The standard error of their gap": error,
        "z": gap / error,
        "The family's p-values, before any correction": pd.Series(family),
    }


young_analysis.edit(
    "white_minus_black",
    "Your gap is the White rate minus the Black rate. Subtract the other way.",
    ("rate[group] - rate[white]", "rate[white] - rate[group]"),
)
young_analysis.edit(
    "counted_one_direction",
    "Your p-values are half as large as they should be. A gap as far from zero in the other "
    "direction counts too, so multiply by 2.",
    ("math.erfc(", "0.5 * math.erfc("),
)
young_analysis.edit(
    "added_the_standard_errors",
    "You added the two groups' standard errors. Add their squares, and take one square root of "
    "the sum.",
    ("variance[group] + variance[white])", "variance[group]) + math.sqrt(variance[white])"),
)
young_analysis.edit(
    "took_the_white_rate_as_exact",
    "Your standard error has no term for the White defendants. Their rate is an estimate too.",
    (" + variance[white]", ""),
)
young_analysis.edit(
    "counted_25_as_young",
    "You put people aged exactly 25 in the younger band. That band is those *under* 25.",
    ('["age"] < 25', '["age"] <= 25'),
)
young_analysis.edit(
    "left_out_the_cut_itself",
    "A score of exactly 5 is a flag too. Compare with `>=`.",
    (">= 5", "> 5"),
)
young_analysis.edit(
    "compared_with_all_ages",
    "You compared each group with White defendants of every age. Compare it with the White "
    "defendants in the same age band.",
    (
        "    races = [",
        '    for outcome, errors in is_error[people["race"] == "White"].groupby(\n'
        '        people["two_year_recid"]\n'
        "    ):\n"
        '        for key in [(outcome, True, "White"), (outcome, False, "White")]:\n'
        "            rate[key], variance[key] = errors.mean(), errors.var(ddof=0) / len(errors)\n"
        "    races = [",
    ),
)
young_analysis.edit(
    "left_out_the_older_band",
    "Your family has only the comparisons under 25. Every family has the older band too.",
    ("[True, False]", "[True]"),
)
young_analysis.edit(
    "divided_the_p_value",
    "You divided the p-value by the number of comparisons, which makes a false alarm more likely. "
    "A correction can only raise a p-value, or leave it as it is.",
    ("float(adjusted)", "p / m"),
)
young_analysis.edit(
    "lost_the_thirtieth_day",
    "The 30-day rule keeps people who were screened exactly 30 days before or after their arrest.",
    ("between(-30, 30)", "between(-29, 29)"),
)
young_analysis.edit(
    "one_size_for_both_groups",
    "Your standard error divides by the size of the whole age band. Divide each group's term by "
    "the number of people whom that group's rate is a share of.",
    ("cells.size()", 'cells.size().groupby(level=[0, 1]).transform("sum")'),
)
young_analysis.edit(
    "took_the_smallest_p_value",
    "Your adjusted p-value belongs to the comparison with the smallest p-value, which is not the "
    "reporter's. Take the one at the reporter's position, and do not sort the list: "
    "`multipletests` gives its results in your order.",
    ("= p_values[0]", "= min(p_values)"),
    ('"p": p,', '"p": p_values[0],'),
)
young_analysis.edit(
    "returned_the_verdict",
    "Your `adjusted` is True or False. Item `[0]` of the result of `multipletests` holds verdicts. "
    "The adjusted p-values are in item `[1]`.",
    ("min(1.0, float(adjusted))", "bool(adjusted <= 0.05)"),
)
young_analysis.edit(
    "lost_those_aged_25",
    "People aged exactly 25 are in neither of your bands. The older band is 25 *or over*.",
    ("people = defendants", 'people = defendants[defendants["age"] != 25]'),
)
young_analysis.edit(
    "kept_the_young_in_the_older_band",
    "The reporter's comparison is right, but the older band's are not. Does that band still hold "
    "people under 25? In every group, it must have only those aged 25 or over.",
    (
        "    races = [",
        '    every_age = is_error.groupby([people["two_year_recid"], people["race"]])\n'
        "    for (outcome, race), errors in every_age:\n"
        "        key = outcome, False, race\n"
        "        rate[key], variance[key] = errors.mean(), errors.var(ddof=0) / len(errors)\n"
        "    races = [",
    ),
)
young_analysis.edit(
    "compared_with_the_young",
    "The reporter's comparison is right, but the older band's are not. Do they use the White "
    "defendants under 25? Each band has its own White rate, and its own standard error.",
    ('(outcome, is_young, "White")', '(outcome, True, "White")'),
)
young_analysis.edit(
    "reused_the_young_white_rate",
    "The reporter's comparison is right, but the older band's are not. Does each of its gaps "
    "subtract the White rate of the *older* band?",
    ("- rate[white]", '- rate[outcome, True, "White"]'),
)
young_analysis.edit(
    "reused_the_young_error",
    "The reporter's comparison is right, but the older band's are not. Is their standard error "
    "still that of the younger band? Work it out again, from the older band's rates and sizes.",
    (
        "variance[group] + variance[white]",
        'variance[outcome, True, race] + variance[outcome, True, "White"]',
    ),
)
young_analysis.edit(
    "mixed_the_outcomes_of_the_older_band",
    "The reporter's comparison is right, but the older band's are not. Did you divide that band by "
    "`two_year_recid` too? An FPR counts only those who were not rearrested.",
    (
        "    races = [",
        '    older = people[people["age"] >= 25]\n'
        '    for race, flags in (older["decile_score"] >= 5).groupby(older["race"]):\n'
        "        for outcome in [0, 1]:\n"
        "            rate[outcome, False, race] = (flags != outcome).mean()\n"
        "            variance[outcome, False, race] = flags.var(ddof=0) / len(flags)\n"
        "    races = [",
    ),
)
young_analysis.edit(
    "applied_the_rule_to_one_band",
    "The reporter's comparison is right, but the older band's are not. Did you take that band from "
    "the whole table? The 30-day rule applies to both bands.",
    (".between(-30, 30)", '.between(-30, 30) | (people["age"] >= 25)'),
)
young_analysis.edit(
    "lost_the_oldest",
    "The reporter's comparison is right, but the older band's are not. Have you left some people "
    "out of that band? It starts at 25, and has no upper limit.",
    ("people = defendants", 'people = defendants[defendants["age"] <= 65]'),
)
young_analysis.edit(
    "kept_the_sign_of_z",
    "When a gap is negative, your p-value is above 1. Use the size of `z`, without its sign.",
    ("abs(gaps[-1])", "gaps[-1]"),
)
young_analysis.edit(
    "did_not_match_the_neighbours",
    "You multiplied each p-value, but left out the correction's last step. Holm's raises a result "
    "to match a higher one before it. Benjamini and Hochberg's lowers it to match a lower one "
    "after it.",
    ("[ordered <= p].max()", "[ordered == p].max()"),
    ("[ordered >= p].min()", "[ordered == p].min()"),
)


def _with_people(tables: str) -> tuple[str, str]:
    """An edit that counts these rows, since the base's one `groupby` puts nobody in two groups."""
    return "    is_error =", f"    people = pd.concat({tables}, ignore_index=True)\n    is_error ="


young_analysis.edit(
    "put_25_in_both_bands",
    "People aged exactly 25 are in both of your bands. The younger band is those *under* 25.",
    _with_people('[people, people.query("age == 25").assign(age=24)]'),
)
young_analysis.edit(
    "used_the_young_twice",
    "The reporter's comparison is right, but your family has the younger band twice. The second "
    "band must be those aged 25 or over.",
    ("[True, False]", "[True, True]"),
)
young_analysis.edit(
    "reported_the_older_band",
    "Your `gap` and `p` are those of the older band. The reporter asked about those under 25, so "
    "check which comparison you take from your lists.",
    ("[True, False]", "[False, True]"),
)
young_analysis.edit(
    "did_not_divide_by_age",
    "Your gap is for defendants of every age. Make each comparison inside one age band.",
    ('people["age"] < 25', 'people["age"] > 0'),
    ("[True, False]", "[True]"),
)
young_analysis.edit(
    "did_not_divide_by_outcome",
    "Your rates count everyone in the band. An FPR counts only those whose `two_year_recid` is 0.",
    _with_people("[people.assign(two_year_recid=outcome) for outcome in (0, 1)]"),
)
young_analysis.edit(
    "swapped_the_outcomes",
    "Your gap is among those who were rearrested. An FPR counts only those whose `two_year_recid` "
    "is 0.",
    _with_people('[people.assign(two_year_recid=1 - people["two_year_recid"])]'),
)
young_analysis.edit(
    "compared_with_everyone_else",
    "You compared each group with everyone else in its band. Compare it with the White defendants "
    "alone.",
    (
        "gaps.append(",
        "others = cells.agg(['sum', 'size']).loc[outcome, is_young].drop(race).sum()\n"
        "                rate[white] = others['sum'] / others['size']\n"
        "                variance[white] = rate[white] * (1 - rate[white]) / others['size']\n"
        "                gaps.append(",
    ),
)

_VARIANCES = "variance[group] + variance[white]"
_SIZES = ("error = math", "n, k = cells.size()[[group, white]]\n                error = math")
young_analysis.edit(
    "pooled_the_rates",
    "The gap is right, but its standard error uses one rate for both groups together. Some "
    "libraries do that by default. Here, each group's term must use that group's own rate.",
    _SIZES,
    (
        _VARIANCES,
        "(r := (n * rate[group] + k * rate[white]) / (n + k)) * (1 - r) * (1 / n + 1 / k)",
    ),
)
young_analysis.edit(
    "swapped_the_sizes",
    "The gap is right, but its standard error divides each group's term by the size of the other "
    "group. Divide it by that group's own size.",
    _SIZES,
    (_VARIANCES, "variance[group] * n / k + variance[white] * k / n"),
)
young_analysis.edit(
    "added_the_sizes",
    "The gap is right, but its standard error divides by the size of both groups together. Divide "
    "each group's term by that group's own size.",
    _SIZES,
    (_VARIANCES, "(variance[group] * n + variance[white] * k) / (n + k)"),
)
young_analysis.edit(
    "divided_by_one_less",
    "The gap is right, but its standard error is slightly too large. pandas' `.var()`, `.std()` "
    "and `.sem()` divide by one less than the number of people. Use sitting 2's formula.",
    ("cells.size()", "(cells.size() - 1)"),
)
young_analysis.edit(
    "left_out_the_root",
    "The gap is right, but your p-value is almost 0, so your standard error is far too small. Did "
    "you take the square root of the sum of the two variances?",
    (f"math.sqrt({_VARIANCES})", _VARIANCES),
)
young_analysis.edit(
    "kept_the_early_screenings",
    "You kept people whose `days_b_screening_arrest` is below −30. The rule has a limit on each "
    "side.",
    ("between(-30, 30)", "le(30)"),
)
young_analysis.edit(
    "kept_the_late_screenings",
    "You kept people whose `days_b_screening_arrest` is above 30. The rule has a limit on each "
    "side.",
    ("between(-30, 30)", "ge(-30)"),
)
young_analysis.edit(
    "lost_the_negative_days",
    "You left out everyone whose `days_b_screening_arrest` is negative. The rule starts at −30.",
    ("between(-30, 30)", "between(0, 30)"),
)
young_analysis.edit(
    "mistook_the_missing_days",
    "Your sample is wrong for the people whose `days_b_screening_arrest` is missing. The 30-day "
    "rule leaves them out. A plan without that rule keeps them.",
    ("people = defendants", "people = defendants.dropna()"),
    ("= people[people[", "= defendants[defendants.fillna(0)["),
)
young_analysis.edit(
    "reported_the_last_comparison",
    "Your `gap` and `p` belong to the last comparison of your family. Return those of the "
    "reporter's comparison, which is the Black FPR under 25.",
    ("gaps[0]", "gaps[-1]"),
    ('"p": p,', '"p": p_values[-1],'),
)
young_analysis.edit(
    "took_the_last_adjusted_value",
    "Your adjusted p-value belongs to another comparison. `multipletests` gives its results in "
    "the order of your list, so take the one at the reporter's position.",
    ("= p_values[0]", "= p_values[-1]"),
    ('"p": p,', '"p": p_values[0],'),
)
young_analysis.edit(
    "kept_the_default_method",
    "Your adjusted p-value comes from the Holm-Šidák correction, which `multipletests` uses by "
    "default. Give it your plan's correction as `method`.",
    ("float(adjusted)", "(1 - (1 - ordered) ** (m + 1 - ranks))[ordered <= p].max()"),
)
young_analysis.edit(
    "adjusted_both_p_values",
    "Your `p` is the adjusted p-value. It must be the reporter's p-value before any correction.",
    ('"p": p,', '"p": min(1.0, adjusted),'),
)
young_analysis.edit(
    "gave_the_gap_in_points",
    "Your gap is in percentage points. Return it as a share, such as 0.2.",
    ("gaps[0]", "100 * gaps[0]"),
)
