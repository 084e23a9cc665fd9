"""Lesson 06: like with like, Carey's two models, F1, the scorecard, an audit, and the twin test."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.loans import simulate_loans
from helpers.exercises.choices import Plan
from helpers.exercises.compare import same
from helpers.exercises.definition import Arguments, Given, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.tolerance import ToleranceRule
from helpers.lending import (
    SHARED_FEATURES,
    f1_by_cut,
    is_free_of_ties,
    risk_scores,
    split_loans,
    train_model,
)
from helpers.metrics import group_rates
from helpers.scorecard import calibration_error as error_of_bins
from helpers.scorecard import verdict

lesson = Lesson("06")

Scorer = Callable[[pd.DataFrame], pd.Series]

lesson.prediction(
    "well_paid_women", "What share of well-paid women does Model B refuse?", percent=True
)
lesson.prediction(
    "poorest_women",
    "How does Model B score the poorest women?",
    choices=["too high", "too low", "about right"],
)
lesson.prediction("calibrated", "How large is Model B's calibration error for women?", percent=True)
lesson.prediction(
    "checks_that_differ", "On how many of the six checks do the verdicts differ?", low=0, high=6
)


def _shuffled(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """With row labels that are not positions, as in a table that was cut from a larger one."""
    return table.set_axis(10 + rng.permutation(len(table)))


def _band(rng: np.random.Generator, size: int) -> Arguments:
    low = 10_000 * int(rng.integers(3, 6))
    high = low + 10_000 * int(rng.integers(2, 4))
    # Both sexes are inside the band, and someone stands on each edge.
    incomes = [low, low + 10_000, high, *(low + 10_000 * rng.integers(-2, 5, 2 * size))]
    sex = np.array(["Female", "Male", *rng.choice(["Female", "Male"], len(incomes) - 2)])
    loans = pd.DataFrame(
        {
            "sex": sex,
            "female": (sex == "Female").astype(int),
            "income": incomes,
            "defaulted": rng.integers(0, 2, len(incomes)),
        }
    )
    return {"loans": _shuffled(loans, rng), "low": low, "high": high}


_SEVEN_LOANS = pd.DataFrame(
    {
        "sex": ["Female", "Female", "Female", "Male", "Male", "Male", "Male"],
        "female": [1, 1, 1, 0, 0, 0, 0],
        "income": [20_000, 40_000, 45_000, 42_000, 48_000, 50_000, 90_000],
        "defaulted": [1, 1, 0, 1, 0, 0, 0],
    }
)


@lesson.exercise(
    title="Like with like",
    examples=[{"loans": _SEVEN_LOANS, "low": 40_000, "high": 50_000}],
    generate=_band,
    hints=[
        "Two steps: keep the rows inside the band, then take the mean of `defaulted` for each sex.",
        "Join two conditions with `&`, each in its own brackets: "
        '`(loans["income"] >= low) & (...)`.',
        'Put that condition inside `loans[...]`, and follow it with `.groupby("sex")`, the '
        '`"defaulted"` column and `.mean()`.',
    ],
)
def default_rates_in_band(loans: pd.DataFrame, low: float, high: float) -> pd.Series:
    inside = loans["income"].between(low, high, inclusive="left")
    return loans[inside].groupby("sex")["defaulted"].mean()


@default_rates_in_band.steps
def _(loans: pd.DataFrame, low: float, high: float) -> dict[str, object]:
    inside = loans[loans["income"].between(low, high, inclusive="left")]
    outcomes = inside.groupby("sex")["defaulted"]
    return {
        "The loans in the band": inside,
        "How many of each sex": outcomes.size(),
        "How many of them defaulted": outcomes.sum(),
    }


@default_rates_in_band.mistake(
    "These are the rates at all incomes. Keep only the rows inside the band, and make sure that "
    "it is the smaller table that you go on to group."
)
def kept_every_income(loans: pd.DataFrame, low: float, high: float) -> pd.Series:
    return loans.groupby("sex")["defaulted"].mean()


@default_rates_in_band.mistake(
    "You kept incomes of exactly `high`, which belong to the next band up. Use `< high`. "
    "(`.between` includes both ends.)"
)
def included_the_top_edge(loans: pd.DataFrame, low: float, high: float) -> pd.Series:
    return loans[loans["income"].between(low, high)].groupby("sex")["defaulted"].mean()


@default_rates_in_band.mistake("You left out incomes of exactly `low`. Use `>= low`.")
def dropped_the_bottom_edge(loans: pd.DataFrame, low: float, high: float) -> pd.Series:
    inside = (loans["income"] > low) & (loans["income"] < high)
    return loans[inside].groupby("sex")["defaulted"].mean()


@default_rates_in_band.mistake(
    'This is one rate for the whole band. Split it with `.groupby("sex")` before the mean.'
)
def pooled_the_sexes(loans: pd.DataFrame, low: float, high: float) -> float:
    return loans[(loans["income"] >= low) & (loans["income"] < high)]["defaulted"].mean()


@default_rates_in_band.mistake(
    "pandas could not read your condition. For whole columns write `(...) & (...)`, with both "
    "pairs of brackets. `and` and `low <= x < high` work only on single values."
)
def joined_columns_with_and(loans: pd.DataFrame, low: float, high: float) -> pd.Series:
    return loans[low <= loans["income"] < high].groupby("sex")["defaulted"].mean()


@default_rates_in_band.mistake(
    'The rates are right, but they are labelled 0 and 1. Group by `"sex"`, which has the words.'
)
def grouped_by_female(loans: pd.DataFrame, low: float, high: float) -> pd.Series:
    inside = (loans["income"] >= low) & (loans["income"] < high)
    return loans[inside].groupby("female")["defaulted"].mean()


@default_rates_in_band.mistake(
    "Incomes below `low` are still there. If you filter in two steps, the second must start "
    "from the result of the first."
)
def kept_the_low_incomes(loans: pd.DataFrame, low: float, high: float) -> object:
    return loans[loans["income"] < high].groupby("sex")["defaulted"].mean()


@default_rates_in_band.mistake(
    "You have the mean of every column. Choose the `defaulted` column after grouping."
)
def averaged_every_column(loans: pd.DataFrame, low: float, high: float) -> object:
    band = loans[(loans["income"] >= low) & (loans["income"] < high)]
    return band.groupby("sex").mean()


@default_rates_in_band.mistake(
    "You divide each sex's defaults by everyone in the band. A rate for women is a share of the "
    "women alone."
)
def divided_by_the_whole_band(loans: pd.DataFrame, low: float, high: float) -> object:
    band = loans[(loans["income"] >= low) & (loans["income"] < high)]
    return band.groupby("sex")["defaulted"].sum() / len(band)


_FEATURES = {"A": ["income", *SHARED_FEATURES], "B": ["female", *SHARED_FEATURES]}


def _loan_book(rng: np.random.Generator, size: int) -> Arguments:
    while True:
        loans = simulate_loans(700, seed=int(rng.integers(1, 2**31)))
        # Here sex does affect default, so that a model which should not see it gives itself away.
        loans["defaulted"] |= rng.binomial(1, 0.3 * loans["female"])
        if all(is_free_of_ties(loans[:550], features) for features in _FEATURES.values()):
            return {"training": loans[:550], "applicants": loans[550:]}


def _same_scores(expected: dict, got: object) -> bool:
    """On average, since two splits may agree on the training loans and not on an applicant."""
    if not isinstance(got, dict | pd.DataFrame) or set(got) != set(expected):
        return False
    pairs = [(np.asarray(expected[name], float), np.asarray(got[name], float)) for name in expected]
    return all(a.shape == b.shape and np.abs(a - b).mean() < 0.005 for a, b in pairs)


@lesson.finding(
    title="Carey's two models",
    generate=_loan_book,
    same=_same_scores,
    hints=[
        "Get Model A working first. It takes four steps, all in the example above: list the "
        "features, make a model, fit it on `training`, and score `applicants`.",
        "No model may see `defaulted`, which is the answer, or `sex`, which is text. Model A must "
        "also do without `female`, and Model B without `income`. Each is left with 13 columns.",
        'For Model A, list `training.columns.drop(["defaulted", "sex", "female"])`. Use that '
        "same list twice: in `training[...]` to fit, and in `applicants[...]` to score.",
        "Repeat those lines for Model B, with its own list and a new `XGBClassifier(...)`. Keep "
        'each `predict_proba(...)[:, 1]`, and end with `return {"A": scores_a, "B": scores_b}`.',
    ],
)
def two_models(training: pd.DataFrame, applicants: pd.DataFrame) -> dict[str, np.ndarray]:
    return {
        name: risk_scores(train_model(training, features), applicants).to_numpy()
        for name, features in _FEATURES.items()
    }


@two_models.steps
def _(training: pd.DataFrame, applicants: pd.DataFrame) -> dict[str, object]:
    return {
        "Model A's features": _FEATURES["A"],
        "Model B's features": _FEATURES["B"],
        "The settings": {"n_estimators": 80, "max_depth": 3, "learning_rate": 0.12},
        "Rows to fit on": len(training),
        "Scores from each model": len(applicants),
    }


@two_models.base
def _(training: pd.DataFrame, applicants: pd.DataFrame) -> dict[str, np.ndarray]:
    from xgboost import XGBClassifier

    scores = {}
    for name, unseen in [
        ("A", ["female", "sex", "defaulted"]),
        ("B", ["income", "sex", "defaulted"]),
    ]:
        features = training.columns.drop(unseen)
        model = XGBClassifier(n_estimators=80, max_depth=3, learning_rate=0.12, n_jobs=1)
        model.fit(training[features], training["defaulted"])
        scores[name] = model.predict_proba(applicants[features])[:, 1]
    return scores


two_models.edit(
    "let_a_see_sex",
    "Model B is right, but Model A can see `female`. Dropping `sex` leaves the same fact in the "
    "table as 0 and 1, and Model A is meant to know nothing of it.",
    ('"female", ', ""),
)
two_models.edit(
    "let_b_see_income",
    "Model A is right, but Model B can still see `income`. It gets `female` *in place of* "
    "income. A model that knows what you earn has no need to guess it from your sex.",
    ('"income", ', ""),
)
two_models.edit(
    "predicted_labels",
    "These are decisions, 0 or 1, which `predict` makes at a cut of 0.5. We will choose our own "
    "cut, so we need the probabilities from `predict_proba`.",
    ("model.predict_proba(applicants[features])[:, 1]", "model.predict(applicants[features])"),
)
two_models.edit(
    "kept_both_columns",
    "Each applicant has two numbers: the chances of repaying and of defaulting. Keep only the "
    "second column, as the example does.",
    (
        "model.predict_proba(applicants[features])[:, 1]",
        "model.predict_proba(applicants[features])",
    ),
)
two_models.edit(
    "scored_repayment",
    "These are the chances of *repaying*. Columns are counted from 0, and the chance of default "
    "is in column 1.",
    (
        "model.predict_proba(applicants[features])[:, 1]",
        "model.predict_proba(applicants[features])[:, 0]",
    ),
)
two_models.edit(
    "showed_the_outcome",
    "Your scores are all close to 0 or 1, because `defaulted` is among the features. The models "
    "have been shown the answer, which no lender has in advance.",
    ('["female", "sex", "defaulted"]', '["female", "sex"]'),
    ('["income", "sex", "defaulted"]', '["income", "sex"]'),
)
two_models.edit(
    "kept_the_text_column",
    "The column `sex` holds words, and XGBoost needs numbers. Leave it out of both models, "
    "when you fit and when you score. Model B gets the same fact from `female`.",
    ('["female", "sex", "defaulted"]', '["female", "defaulted"]'),
    ('["income", "sex", "defaulted"]', '["income", "defaulted"]'),
)
two_models.edit(
    "used_default_settings",
    "The features are right, but these are XGBoost's default settings. Its deeper trees learn "
    "the training loans by heart, and give scores that are too sure. Copy the settings from the "
    "example.",
    ("n_estimators=80, max_depth=3, learning_rate=0.12, ", ""),
)
two_models.edit(
    "fitted_on_the_applicants",
    "You fitted on `applicants`, so the models have seen the outcomes that they are asked to "
    "predict. Fit on `training`.",
    ("training[features], training", "applicants[features], applicants"),
)
two_models.edit(
    "scored_the_training_loans",
    "These are the scores of the loans that you trained on. Score `applicants`, whom the models "
    "have never seen.",
    ("applicants", "training"),
)


@two_models.mistake(
    "The model was given other columns to score than it was fitted on. Use one list of features "
    "for both steps. And give each model its own `XGBClassifier(...)`: fitting one a second "
    "time wipes out what it first learned."
)
def fitted_one_model_twice(training: pd.DataFrame, applicants: pd.DataFrame) -> dict:
    from xgboost import XGBClassifier

    a, b = (training.columns.drop([name, "sex", "defaulted"]) for name in ("female", "income"))
    model = XGBClassifier(n_estimators=80, max_depth=3, learning_rate=0.12, n_jobs=1)
    model_a = model.fit(training[a], training["defaulted"])
    model_b = model.fit(training[b], training["defaulted"])
    return {
        "A": model_a.predict_proba(applicants[a])[:, 1],
        "B": model_b.predict_proba(applicants[b])[:, 1],
    }


two_models.edit(
    "swapped_the_models",
    "The two models have changed places. Model A keeps `income`, so the column that it drops is "
    "`female`.",
    ('"female"', '"income"'),
    ('"income"', '"female"'),
)
two_models.edit(
    "gave_b_neither",
    "Model A is right, but Model B has lost `female` as well as `income`. The experiment is to "
    "see what it does when it is given sex.",
    ('"income", "sex"', '"income", "female", "sex"'),
)
two_models.edit(
    "dropped_the_examples_columns",
    "You left out `region` and `verified`, as the example did. They are among the 13 facts, so "
    "both models should see them.",
    ("drop(unseen)", 'drop([*unseen, "region", "verified"])'),
)
two_models.edit(
    "took_the_second_row",
    "You have two numbers from each model, which belong to one applicant. `[1]` is a row. For a "
    "column, the example has a colon and a comma first.",
    (
        "model.predict_proba(applicants[features])[:, 1]",
        "model.predict_proba(applicants[features])[1]",
    ),
)


def _counts(rng: np.random.Generator, size: int) -> Arguments:
    return dict(zip(["tp", "fp", "fn"], rng.integers(1, 3 + 4 * size, 3).tolist(), strict=True))


@lesson.exercise(
    title="F1",
    examples=[{"tp": 3, "fp": 1, "fn": 5}, {"tp": 0, "fp": 2, "fn": 3}],
    generate=_counts,
    hints=[
        "The hits are `tp`. There are two kinds of error, and each counts half.",
        "Work out the bottom of the fraction first: `tp + (fp + fn) / 2`. Then divide `tp` by it.",
    ],
)
def f1(tp: int, fp: int, fn: int) -> float:
    return 2 * tp / (2 * tp + fp + fn)


@f1.steps
def _(tp: int, fp: int, fn: int) -> dict[str, object]:
    return {"Half of the errors": (fp + fn) / 2, "The bottom of the fraction": tp + (fp + fn) / 2}


@f1.mistake("You counted every error in full. In F1 each false positive and each miss counts half.")
def counted_errors_in_full(tp: int, fp: int, fn: int) -> float:
    return tp / (tp + fp + fn)


@f1.mistake("Only one kind of error was halved. Put brackets round `fp + fn` before you divide.")
def halved_only_the_misses(tp: int, fp: int, fn: int) -> float:
    return tp / (tp + fp + fn / 2)


@f1.mistake("You halved the hits in the bottom of the fraction too. Halve only the errors.")
def halved_the_hits_too(tp: int, fp: int, fn: int) -> float:
    return tp / ((tp + fp + fn) / 2)


@f1.mistake(
    "This is the plain mean of the TPR and the PPV. F1 lies nearer the worse of the two, so that "
    "one good rate cannot hide a bad one. Work from the counts."
)
def averaged_tpr_and_ppv(tp: int, fp: int, fn: int) -> float:
    return (tp / (tp + fn) + tp / (tp + fp)) / 2


@f1.mistake(
    "Right, except when there are no hits: then the TPR and the PPV are both 0, and you divide by "
    "their sum. F1 is 0 there. The formula with counts has no such trouble."
)
def crashed_without_hits(tp: int, fp: int, fn: int) -> float:
    tpr, ppv = tp / (tp + fn), tp / (tp + fp)
    return 2 * tpr * ppv / (tpr + ppv)


@f1.mistake("Only the false positives were halved. Put brackets round `fp + fn`.")
def halved_only_the_false_positives(tp: int, fp: int, fn: int) -> float:
    return tp / (tp + fp / 2 + fn)


@f1.mistake(
    "Python divides before it adds, so you have `tp / tp`, plus the errors. Put brackets round "
    "the whole bottom of the fraction."
)
def divided_by_the_hits_alone(tp: int, fp: int, fn: int) -> float:
    return tp / tp + (fp + fn) / 2


@f1.mistake("One kind of error is taken from the other, so they cancel. Add them.")
def subtracted_the_misses(tp: int, fp: int, fn: int) -> float:
    return tp / (tp + (fp - fn) / 2)


def _scored_loans(rng: np.random.Generator, size: int) -> Arguments:
    while True:
        scores = rng.integers(1, 10, size + 4) / 10
        defaulted = (rng.random(len(scores)) < scores**2).astype(int)
        cuts = np.sort(rng.choice(np.arange(1, 10), 3 + size // 8, replace=False)) / 10
        if defaulted.any():
            second, first = f1_by_cut(defaulted, scores, cuts).sort_values().iloc[-2:]
            # No ties, which two right formulas for F1 could round in different ways.
            if first > second:
                return {"defaulted": defaulted, "scores": scores, "cuts": cuts.tolist()}


@lesson.exercise(
    title="Choose the cut",
    examples=[
        {
            "defaulted": np.array([0, 0, 1, 0, 1]),
            "scores": np.array([0.1, 0.2, 0.4, 0.6, 0.8]),
            "cuts": [0.2, 0.4, 0.7],
        },
        # On real loans even the best F1 is under a half.
        {
            "defaulted": np.array([0, 0, 1, 0, 0, 0]),
            "scores": np.array([0.05, 0.11, 0.17, 0.18, 0.22, 0.31]),
            "cuts": [0.05, 0.15, 0.25],
        },
    ],
    generate=_scored_loans,
    may_use=[group_rates],
    hints=[
        "Try each cut in turn. Remember the best F1 so far, and the cut that gave it.",
        'The F1 of one cut is `group_rates(defaulted, scores >= cut)["f1"].item()`.',
        "Start with `best_f1 = -1`. In `for cut in cuts:`, whenever the F1 beats `best_f1`, store "
        "both it and the cut. After the loop, return the stored cut.",
    ],
)
def best_cut(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return f1_by_cut(defaulted, scores, cuts).idxmax()


@best_cut.steps
def _(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> dict[str, object]:
    f1s = f1_by_cut(defaulted, scores, cuts)
    return {"The F1 at each cut": f1s.to_dict(), "The highest F1": f1s.max()}


@best_cut.mistake("You returned the best F1. Return the cut that gave it.")
def returned_the_f1(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return max(2 * defaulted[scores >= c].sum() / (defaulted + (scores >= c)).sum() for c in cuts)


@best_cut.mistake(
    "Your `if` was given a whole column, and needs one number. Even a column of one row is a "
    "column, so take its number out with `.item()`."
)
def compared_a_column(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    best_f1, winner = -1.0, cuts[0]
    for cut in cuts:
        flagged = scores >= cut
        this_f1 = pd.Series([2 * defaulted[flagged].sum() / (defaulted + flagged).sum()])
        if this_f1 > best_f1:
            best_f1, winner = this_f1.item(), cut
    return winner


@best_cut.mistake("A score that equals the cut is flagged too. Use `>=`.")
def missed_scores_at_the_cut(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return max(cuts, key=lambda c: defaulted[scores > c].sum() / (defaulted + (scores > c)).sum())


@best_cut.mistake(
    "You chose the cut with the best accuracy, which also rewards leaving good loans alone. "
    "Compare the cuts by F1."
)
def maximised_accuracy(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return max(cuts, key=lambda cut: np.mean((scores >= cut) == defaulted))


@best_cut.mistake(
    "You always return the last cut. Store a cut only when it beats the best F1 so far, update "
    "that best F1 as well, and return the stored cut."
)
def returned_the_last_cut(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return cuts[-1]


@best_cut.mistake(
    "You always return the first cut. Either the loop ends too soon, or a slip in your counts "
    "favours the lowest cut. Print each cut with its TP, FP and FN. A false negative is a "
    "default that was not flagged."
)
def returned_the_first_cut(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return cuts[0]


@best_cut.mistake(
    "That is the best cut's position in the list. Return the cut itself, `cuts[position]`."
)
def returned_the_position(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> int:
    f1s = [defaulted[scores >= c].sum() / (defaulted + (scores >= c)).sum() for c in cuts]
    return int(np.argmax(f1s))


@best_cut.mistake(
    "You return the last cut whose F1 is above 0. When a cut beats the best F1 so far, store "
    "that F1 as well as the cut, so that the next one has to beat it."
)
def never_raised_the_best(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return [cut for cut in cuts if defaulted[scores >= cut].any()][-1]


@best_cut.mistake(
    "You flag the scores *below* the cut. A high score means a high risk, so flag those at or "
    "above it."
)
def flagged_the_low_scores(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return max(cuts, key=lambda c: defaulted[scores < c].sum() / (defaulted + (scores < c)).sum())


@best_cut.mistake("You found the cut with the lowest F1. A higher F1 is better.")
def chose_the_worst(defaulted: np.ndarray, scores: np.ndarray, cuts: list[float]) -> float:
    return min(cuts, key=lambda c: defaulted[scores >= c].sum() / (defaulted + (scores >= c)).sum())


def _bins(rng: np.random.Generator, size: int) -> Arguments:
    count = min(10, 2 + size // 2)
    mean_score = np.sort(rng.choice(np.arange(2, 18), count, replace=False)) / 20
    observed = (mean_score + rng.integers(-10, 11, count) / 100).round(2)
    sizes = 100 * rng.integers(1, 10, count)
    positives = (sizes * observed).round().astype(int)
    bins = {"n": sizes, "positives": positives, "mean_score": mean_score, "observed_rate": observed}
    return {"bins": pd.DataFrame(bins, pd.RangeIndex(11 - count, 11, name="bin"))}


_TWO_BINS = pd.DataFrame(
    {"n": [300, 100], "positives": [36, 40], "mean_score": [0.1, 0.5], "observed_rate": [0.12, 0.4]}
)


@lesson.exercise(
    title="Calibration in one number",
    examples=[{"bins": _TWO_BINS}],
    generate=_bins,
    hints=[
        "In the example, 300 people are 0.02 off and 100 are 0.10 off. What is the mean for 400?",
        'The distances are `(bins["observed_rate"] - bins["mean_score"]).abs()`.',
        'Multiply the distances by `bins["n"]`, take `.sum()`, and divide by `bins["n"].sum()`.',
    ],
)
def calibration_error(bins: pd.DataFrame) -> float:
    return error_of_bins(bins)


@calibration_error.steps
def _(bins: pd.DataFrame) -> dict[str, object]:
    distances = (bins["observed_rate"] - bins["mean_score"]).abs()
    return {
        "Each row's distance": distances.tolist(),
        "Each distance times its n": (distances * bins["n"]).tolist(),
        "The total over all the people": (distances * bins["n"]).sum(),
        "The number of people": bins["n"].sum(),
    }


@calibration_error.mistake(
    "Scores that are too high cancel scores that are too low. Take the size of each difference, "
    "with `.abs()`, before you average."
)
def let_the_errors_cancel(bins: pd.DataFrame) -> float:
    return np.average(bins["observed_rate"] - bins["mean_score"], weights=bins["n"])


@calibration_error.mistake(
    "You dropped the sign after averaging, when the errors had already cancelled. Drop it for "
    "each decile first."
)
def dropped_the_sign_too_late(bins: pd.DataFrame) -> float:
    return abs(np.average(bins["observed_rate"] - bins["mean_score"], weights=bins["n"]))


@calibration_error.mistake(
    "Every decile has the same say in your mean, though some hold very few of this group. "
    "Multiply each distance by `n`, and divide the total by the number of people."
)
def ignored_the_sizes(bins: pd.DataFrame) -> float:
    return (bins["observed_rate"] - bins["mean_score"]).abs().mean()


@calibration_error.mistake(
    'You divided by the number of deciles. Divide by the number of people: `bins["n"].sum()`.'
)
def divided_by_the_deciles(bins: pd.DataFrame) -> float:
    return ((bins["observed_rate"] - bins["mean_score"]).abs() * bins["n"]).mean()


@calibration_error.mistake(
    "You divide by the number of people, but each distance is counted only once. Multiply it by "
    "its `n` before you add up."
)
def counted_each_row_once(bins: pd.DataFrame) -> float:
    return (bins["observed_rate"] - bins["mean_score"]).abs().sum() / bins["n"].sum()


@calibration_error.mistake("Squaring drops the sign, but also changes the size. Use `.abs()`.")
def squared_the_distances(bins: pd.DataFrame) -> object:
    return np.average((bins["observed_rate"] - bins["mean_score"]) ** 2, weights=bins["n"])


@calibration_error.mistake(
    "You have each row's part of the result. Add them up, to make one number."
)
def left_the_rows_apart(bins: pd.DataFrame) -> object:
    return (bins["observed_rate"] - bins["mean_score"]).abs() * bins["n"] / bins["n"].sum()


@calibration_error.mistake(
    "You divide twice: `.mean()` has already divided by the number of rows. Take the `.sum()`, "
    "and divide that by the number of people."
)
def divided_twice(bins: pd.DataFrame) -> object:
    return ((bins["observed_rate"] - bins["mean_score"]).abs() * bins["n"]).mean() / bins["n"].sum()


@calibration_error.mistake(
    "A label was asked for that the table lacks. Its rows are labelled by decile, so there may "
    "be no row 0: work on whole columns. Check their spelling too."
)
def took_labels_for_positions(bins: pd.DataFrame) -> object:
    distances = (bins["observed_rate"] - bins["mean_score"]).abs()
    return sum(distances[i] * bins["n"][i] for i in range(len(bins))) / bins["n"].sum()


def _scored_book(rng: np.random.Generator, size: int) -> Arguments:
    female = rng.binomial(1, 0.4, 300)
    # In whole hundredths, so that some scores fall exactly on the cut.
    a, b = (rng.integers(5, 30, 300) + 10 * female for _ in "AB")
    loans = pd.DataFrame(
        {
            "sex": np.where(female, "Female", "Male"),
            "female": female,
            "defaulted": rng.binomial(1, (a + b) / 150),
            "A": a / 100,
            "B": b / 100,
        }
    )
    cut = int(rng.integers(17, 28)) / 100
    return {"loans": _shuffled(loans, rng), "score": "BA"[size % 2], "cut": cut}


def _rates_by_sex(loans: pd.DataFrame, score: str, cut: float) -> pd.DataFrame:
    rates = group_rates(loans["defaulted"], loans[score] >= cut, groups=loans["sex"])
    return rates.rename_axis(None)


@lesson.finding(
    title="The scorecard",
    generate=_scored_book,
    hints=[
        'Follow the example: start an empty dictionary, loop over `loans.groupby("sex")`, and '
        "store a dictionary of five rates for each sex.",
        "Inside the loop, the flags are `group[score] >= cut`. `score` has no quotes, because it "
        "holds the column's name. Give `confusion_matrix` the outcomes first, and then the flags.",
        "Every rate comes from the four counts. The flagged loans are `tp + fp`, the repaid ones "
        "are `fp + tn`, the defaults are `fn + tp`, and those judged rightly are `tp + tn`.",
        'Store `rows[sex] = {"selection_rate": (tp + fp) / len(group), "fpr": ...}` with all '
        "five names. After the loop, return `pd.DataFrame(rows).T`.",
    ],
)
def five_rates(loans: pd.DataFrame, score: str, cut: float) -> pd.DataFrame:
    return _rates_by_sex(loans, score, cut)[["selection_rate", "fpr", "fnr", "accuracy", "f1"]]


@five_rates.steps
def _(loans: pd.DataFrame, score: str, cut: float) -> dict[str, object]:
    counts = _rates_by_sex(loans, score, cut)[["tn", "fp", "fn", "tp"]]
    return {"The four counts": counts.astype(int)}


@five_rates.base
def _(loans: pd.DataFrame, score: str, cut: float) -> pd.DataFrame:
    from sklearn.metrics import confusion_matrix

    rows = {}
    for sex, group in loans.groupby("sex"):
        tn, fp, fn, tp = confusion_matrix(group["defaulted"], group[score] >= cut).ravel()
        rows[sex] = {
            "selection_rate": (tp + fp) / len(group),
            "fpr": fp / (fp + tn),
            "fnr": fn / (fn + tp),
            "accuracy": (tp + tn) / len(group),
            "f1": tp / (tp + (fp + fn) / 2),
        }
    return pd.DataFrame(rows).T


five_rates.edit(
    "passed_scores_at_the_cut",
    "A score that equals the cut is flagged too. Use `>=`.",
    ("group[score] >= cut", "group[score] > cut"),
)
five_rates.edit(
    "misread_the_counts",
    "The counts have the wrong names. `.ravel()` gives them in the order TN, FP, FN, TP, "
    "starting with the true *negatives*.",
    ("tn, fp, fn, tp", "tp, fp, fn, tn"),
)
five_rates.edit(
    "swapped_the_errors",
    "The false positives and false negatives have changed places. `confusion_matrix` takes the "
    "outcomes first and the flags second, and gives TN, FP, FN, TP.",
    ("tn, fp, fn, tp", "tn, fn, fp, tp"),
)
five_rates.edit(
    "divided_errors_by_everyone",
    "Your error rates are shares of all the loans. The FPR is a share of the repaid loans "
    "alone, and the FNR of the defaults alone.",
    ("fp / (fp + tn)", "fp / (len(group))"),
    ("fn / (fn + tp)", "fn / (len(group))"),
)
five_rates.edit(
    "divided_errors_by_decisions",
    "Your error rates are shares of the flagged and the unflagged loans. Divide by what "
    "*happened*: the repaid loans for the FPR, and the defaults for the FNR.",
    ("fp / (fp + tn)", "fp / (fp + tp)"),
    ("fn / (fn + tp)", "fn / (fn + tn)"),
)
five_rates.edit(
    "counted_everyone_twice",
    "Both sexes get everyone's rates. Inside the loop, work on the group's rows, not on `loans`.",
    ('sex, group in loans.groupby("sex")', 'sex in ("Female", "Male")'),
    ('group["defaulted"], group', 'loans["defaulted"], loans'),
    ("(tp + fp) / len(group)", "(tp + fp) / len(loans)"),
    ("(tp + tn) / len(group)", "(tp + tn) / len(loans)"),
)
five_rates.edit(
    "counted_everyone_for_each_group",
    "Your four counts are of everyone, so both sexes get the same error rates. Give "
    "`confusion_matrix` the group's rows, not `loans`.",
    ('group["defaulted"], group', 'loans["defaulted"], loans'),
)
five_rates.edit(
    "divided_by_both_sexes",
    "The selection rate and the accuracy are too small, because you divide one sex's count by "
    "the size of the whole table. Divide by the size of the group.",
    ("(tp + fp) / len(group)", "(tp + fp) / len(loans)"),
    ("(tp + tn) / len(group)", "(tp + tn) / len(loans)"),
)
five_rates.edit(
    "gave_the_base_rate",
    "Your selection rate is the share who *defaulted*, which is the base rate. Count the loans "
    "that were flagged, rightly or wrongly.",
    ("tp + fp", "tp + fn"),
)
five_rates.edit(
    "gave_the_tpr",
    "Your `fnr` is the share of defaults that *were* flagged, which is the TPR. Count those "
    "that were missed.",
    ("fn / (fn + tp)", "tp / (fn + tp)"),
)
five_rates.edit(
    "always_used_model_a",
    "You always read Model A's scores. Use the column whose name is in `score`.",
    ("group[score]", 'group["A"]'),
)
five_rates.edit(
    "quoted_the_variable",
    'There is no column called "score". Leave off the quotes, to use the name that the variable '
    "holds.",
    ("group[score]", 'group["score"]'),
)
five_rates.edit(
    "returned_the_dictionary",
    "The rates are right. Turn the dictionary into a table with `pd.DataFrame`.",
    ("pd.DataFrame(rows).T", "rows"),
)
five_rates.edit(
    "turned_the_table",
    "The rates are right, but the table is on its side. The sexes should be its rows. `.T` "
    "turns a table round.",
    ("pd.DataFrame(rows).T", "pd.DataFrame(rows)"),
)
five_rates.edit(
    "returned_after_one_sex",
    "Only the women are here. Is `return` inside the loop? It belongs after it.",
    ("pd.DataFrame(rows).T", 'pd.DataFrame(rows).T.loc[["Female"]]'),
)


@five_rates.mistake(
    "`confusion_matrix` counts decisions, and you gave it scores. Compare them with the cut first."
)
def never_applied_the_cut(loans: pd.DataFrame, score: str, cut: float) -> object:
    from sklearn.metrics import confusion_matrix

    tn, fp, fn, tp = confusion_matrix(loans["defaulted"], loans[score]).ravel()
    return tn, fp, fn, tp


@five_rates.mistake(
    '`score` is only the name of a column, such as "A". Fetch that column from the group, and '
    "compare it with the cut."
)
def compared_the_name(loans: pd.DataFrame, score: str, cut: float) -> object:
    from sklearn.metrics import confusion_matrix

    tn, fp, fn, tp = confusion_matrix(loans["defaulted"], score >= cut).ravel()
    return tn, fp, fn, tp


@five_rates.mistake(
    "`confusion_matrix` gives two rows of two. Follow it with `.ravel()` to get four numbers in "
    "a line."
)
def left_the_counts_in_a_square(loans: pd.DataFrame, score: str, cut: float) -> object:
    from sklearn.metrics import confusion_matrix

    tn, fp, fn, tp = confusion_matrix(loans["defaulted"], loans[score] >= cut)
    return tn, fp, fn, tp


def _rates(rng: np.random.Generator, size: int) -> Arguments:
    checks = ["fpr", "fnr", "accuracy", "f1"][: 1 + min(3, size // 2)]
    men = rng.integers(20, 80, len(checks))
    women = men + rng.integers(-15, 16, len(checks))
    return {
        "women": dict(zip(checks, (women / 100).tolist(), strict=True)),
        "men": dict(zip(checks, (men / 100).tolist(), strict=True)),
        # Never a whole number of points, so that rounding cannot decide a verdict.
        "limit": float(rng.choice([0.025, 0.075, 0.125])),
    }


@lesson.exercise(
    title="Pass or fail",
    examples=[
        {"women": {"fpr": 0.3}, "men": {"fpr": 0.6}, "limit": 0.05},
        {"women": {"fpr": 0.3, "fnr": 0.2}, "men": {"fpr": 0.28, "fnr": 0.6}, "limit": 0.05},
        {"women": {"fpr": 0.5}, "men": {"fpr": 0.25}, "limit": 0.25},
        {"women": {"f1": 0.453}, "men": {"f1": 0.4}, "limit": 0.05},
    ],
    generate=_rates,
    hints=[
        "Start with an empty dictionary, and give it one entry for each name in `women`.",
        "Inside `for name in women:`, the size of the gap is `abs(women[name] - men[name])`.",
        'If that size is `<= limit`, set `result[name] = "pass"`, and otherwise `"fail"`. Return '
        "`result` after the loop.",
    ],
)
def verdicts(women: dict[str, float], men: dict[str, float], limit: float) -> dict[str, str]:
    return {name: verdict(women[name] - men[name], limit) for name in women}


@verdicts.steps
def _(women: dict[str, float], men: dict[str, float], limit: float) -> dict[str, object]:
    gaps = {name: abs(women[name] - men[name]) for name in women}
    return {
        "The size of each gap": gaps,
        "Is it at most the limit?": {name: gap <= limit for name, gap in gaps.items()},
    }


@verdicts.mistake(
    "A large gap passes when the men's rate is the higher one, because a negative number is below "
    "any limit. Use `abs`."
)
def passed_negative_gaps(women: dict, men: dict, limit: float) -> dict:
    return {name: "pass" if women[name] - men[name] <= limit else "fail" for name in women}


@verdicts.mistake(
    "A large gap passes when the women's rate is the higher one, because men minus women is then "
    "negative. Use `abs`."
)
def passed_positive_gaps(women: dict, men: dict, limit: float) -> dict:
    return {name: "pass" if men[name] - women[name] <= limit else "fail" for name in women}


@verdicts.mistake("Nearly. A gap of exactly the limit passes, so use `<=`.")
def failed_at_the_limit(women: dict, men: dict, limit: float) -> dict:
    return {name: "pass" if abs(women[name] - men[name]) < limit else "fail" for name in women}


@verdicts.mistake("You compared every gap with 0.05. Use the argument `limit`.")
def fixed_the_limit(women: dict, men: dict, limit: float) -> dict:
    return {name: "pass" if abs(women[name] - men[name]) <= 0.05 else "fail" for name in women}


@verdicts.mistake(
    'The comparison is right. Store the words `"pass"` and `"fail"`, not True and False.'
)
def gave_booleans(women: dict, men: dict, limit: float) -> dict:
    return {name: abs(women[name] - men[name]) <= limit for name in women}


@verdicts.mistake(
    "Only the first rate has a verdict. Is `return` inside the loop? It belongs after it."
)
def judged_only_the_first(women: dict, men: dict, limit: float) -> dict:
    name = next(iter(women))
    return {name: "pass" if abs(women[name] - men[name]) <= limit else "fail"}


@verdicts.mistake('The verdicts are right. Write them in small letters: `"pass"` and `"fail"`.')
def used_capitals(women: dict, men: dict, limit: float) -> dict:
    return {name: "Pass" if abs(women[name] - men[name]) <= limit else "Fail" for name in women}


@verdicts.mistake('The rates that fail are missing. Add an `else` that stores `"fail"`.')
def left_out_the_failures(women: dict, men: dict, limit: float) -> dict:
    return {name: "pass" for name in women if abs(women[name] - men[name]) <= limit}


@verdicts.mistake("The verdicts are the wrong way round. It is a small gap that passes.")
def passed_the_large_gaps(women: dict, men: dict, limit: float) -> object:
    return {name: "fail" if abs(women[name] - men[name]) <= limit else "pass" for name in women}


@verdicts.mistake(
    "A list does not say which verdict belongs to which rate. Store each under its name, in a "
    "dictionary."
)
def returned_a_list(women: dict, men: dict, limit: float) -> object:
    return ["pass" if abs(women[name] - men[name]) <= limit else "fail" for name in women]


@verdicts.mistake("Rounding lets a gap that is just over the limit pass. Compare the gap as it is.")
def rounded_the_gap(women: dict, men: dict, limit: float) -> object:
    return {
        name: "pass" if round(abs(women[name] - men[name]), 2) <= limit else "fail"
        for name in women
    }


@verdicts.mistake(
    "Every verdict is stored under one word, and overwrites the last. Leave the quotes off the "
    "loop's variable."
)
def quoted_the_name(women: dict, men: dict, limit: float) -> object:
    name = list(women)[-1]
    return {"name": "pass" if abs(women[name] - men[name]) <= limit else "fail"}


_AUDITED = ["sex", "income", "owns_home", "loan_amount", "score", "defaulted"]
_INCOME_BANDS = ["low income", "middle income", "high income"]
# Another version of XGBoost may give the marker slightly different scores from the student's.
_VERSION_SLACK = 0.002


def _held_out_scored_with(*features: str) -> pd.DataFrame:
    """What the auditor sees of a model that has these features and the twelve shared ones."""
    training, _, held_out = split_loans(simulate_loans())
    model = train_model(training, [*features, *SHARED_FEATURES])
    return held_out.assign(score=risk_scores(model, held_out))[_AUDITED]


def _audited_loans(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated. Every subgroup is large, and many loans lie exactly on each boundary."""
    # With this many loans, a t interval is nearer to the right one than a mistyped 1.96 is.
    n = 10_000 + 100 * size
    # The larger sex changes, so that pooling their spreads does not look like a mistyped 1.96.
    female, owns_home = rng.random(n) < (0.65 if size == 2 else 0.35), rng.integers(0, 2, n)
    income = rng.choice([20_000, 32_000, 40_000, 55_000, 70_000, 95_000], n)
    amount = rng.choice([5_000, 9_000, 15_000, 24_000], n)
    score = rng.choice([0.05, 0.1, 0.15, 0.2, 0.35, 0.5, 0.8], n)
    risk = 0.55 + 0.2 * score - income / 250_000 + amount / 200_000 - 0.1 * owns_home - 0.2 * female
    sex, defaulted = np.where(female, "Female", "Male"), (rng.random(n) < risk).astype(int)
    values = [sex, income, owns_home, amount, score, defaulted]
    return {"loans": _shuffled(pd.DataFrame(dict(zip(_AUDITED, values, strict=True))), rng)}


def _same_interval(expected: Any, got: Any) -> bool:
    """1.95 in place of 1.96 hardly moves the ends, but it changes the width by 0.5%.

    On our tables, a t interval or NumPy's standard deviation changes the width by under 0.2%.
    """
    if not same(expected, got, 1e-3):
        return False
    wanted, given = (result["high"] - result["low"] for result in (expected, got))
    # Rounding to three decimals changes the width as a typo does, and would be named as one.
    slack = 1e-3 if got["low"] == round(got["low"], 3) else 0
    return math.isnan(wanted) or math.isclose(wanted, given, rel_tol=0.003, abs_tol=slack)


_RULE = ToleranceRule(above="caught", below="not caught")


def _whether_caught(result: dict[str, float], plan: Plan) -> list[str]:
    shifts = (0, -_VERSION_SLACK, _VERSION_SLACK)
    plans = ({"tolerance": plan["tolerance"] + shift} for shift in shifts)
    return list(dict.fromkeys(_RULE(result, shifted) for shifted in plans))


def _what_catches_it(plans: pd.DataFrame) -> str:
    def span(gaps: pd.Series) -> str:
        return " to ".join(dict.fromkeys(f"{gap:+z.0f}" for gap in (gaps.min(), gaps.max())))

    def control(chosen: pd.DataFrame, *features: str) -> str:
        loans = _held_out_scored_with(*features)
        results = [catch.under(plan).reference(loans) for plan in chosen.to_dict("records")]
        return span(100 * pd.DataFrame(results)["gap"])

    by_income, every_score = plans["subgroup"].isin(_INCOME_BANDS), plans["scores"] == "all"
    against_men = plans["comparison"] == "women minus men"
    like_with_like = plans[by_income & every_score & against_men]
    alone = plans[every_score & ~against_men].set_index("subgroup")["estimate"]
    margins = (plans["high"] - plans["low"]) / 2
    return (
        "**The subgroup matters most.** Among everyone, home owners or large loans, the gap with "
        f"all scores is only {span(plans.loc[~by_income & every_score, 'estimate'])} points. Model "
        "B was given sex, home ownership and the size of the loan, so training has already "
        "corrected most of its errors in those subgroups. It was never given income. In each of "
        f"the three bands of income, women minus men is {span(like_with_like['estimate'])} points. "
        "To catch a model, test it on a fact that affects the outcome and that it did not see.\n\n"
        "**The comparison can change the sign.** For women alone, the gap is "
        f"{alone['low income']:+.0f} points at low incomes, {alone['middle income']:+.0f} at "
        f"middle incomes and {alone['high income']:+.0f} at high incomes. So low-paid women are "
        "scored below their default rate. Low-paid men are scored much further below theirs. "
        "A plan that compares the sexes at low incomes therefore finds unequal treatment, and not "
        "scores that are too high.\n\n"
        "**A narrow test has few people.** The intervals reach from "
        f"{margins.min():.0f} to {margins.max():.0f} points to each side. Few women have high "
        "incomes, and few low-paid men have high scores. A wide interval does not clear a model."
        "\n\n**Would the test accuse any model?** We repeated women minus men, with all scores, in "
        f"the three bands of income. Model A gives {control(like_with_like, 'income')} points. A "
        f"model with neither income nor sex gives {control(like_with_like)}. So the large positive "
        "gaps do not come from the test itself, or from the lack of income alone."
    )


catch = Investigation(
    lesson,
    "catch",
    question="Can you catch Model B from outcomes alone?",
    choices={
        "subgroup": {
            "everyone": "among all borrowers",
            "large loans": "among loans of 15,000 dollars or more",
            "home owners": "among home owners",
            "low income": "among incomes below 40,000",
            "middle income": "among incomes from 40,000 to below 70,000",
            "high income": "among incomes of 70,000 or more",
        },
        "scores": {"all": "with all scores", "high": "with only the scores of 0.2 or more"},
        "comparison": {"women": "for women alone", "women minus men": "for women minus men"},
        "tolerance": {t: f"with a tolerance of {100 * t:.0f} points" for t in (0.02, 0.03, 0.05)},
    },
    for_the_conclusion=["tolerance"],
    example={
        "subgroup": "middle income",
        "scores": "high",
        "comparison": "women minus men",
        "tolerance": 0.02,
    },
    data=lambda: {"loans": _held_out_scored_with("female")},
    conclusions=_RULE.conclusions,
    conclude=_whether_caught,
    axis="Women's excess score, in points\n(alone, or minus men's)",
    plotted=lambda r: {"estimate": 100 * r["gap"], "low": 100 * r["low"], "high": 100 * r["high"]},
    guides=lambda plan: [100 * plan["tolerance"]],
    debrief=_what_catches_it,
)


@catch.analysis(
    generate=_audited_loans,
    # Wide enough for a standard deviation that divides by n, as NumPy's does.
    tolerance=1e-3,
    same=_same_interval,
    hints=[
        "Work in the order of your plan. Keep the loans that it names. Give each its excess score. "
        "Then summarise those, for women and, if your plan needs them, for men.",
        'For a table `kept`, the excess scores are `kept["score"] - kept["defaulted"]`. Do this '
        "for the women's rows, and separately for the men's.",
        "For one sex's excess scores, `.mean()` is the mean, `.std()` is the `s` of the formula, "
        "and `len(...)` is the `n`. In Python a square is `** 2`, and a square root is `np.sqrt`.",
    ],
)
def catch_analysis(loans: pd.DataFrame, plan: Plan) -> dict[str, float]:
    income = loans["income"]
    inside = {
        "everyone": pd.Series(True, loans.index),
        "large loans": loans["loan_amount"] >= 15_000,
        "home owners": loans["owns_home"] == 1,
        "low income": income < 40_000,
        "middle income": income.between(40_000, 70_000, inclusive="left"),
        "high income": income >= 70_000,
    }[plan["subgroup"]]
    kept = loans[inside]
    if plan["scores"] == "high":
        kept = kept[kept["score"] >= 0.2]
    excess = kept["score"] - kept["defaulted"]
    by_sex = excess.groupby(kept["sex"])
    mean, term = by_sex.mean(), by_sex.var() / by_sex.size()
    gap, standard_error = mean["Female"], np.sqrt(term["Female"])
    if plan["comparison"] == "women minus men":
        gap, standard_error = gap - mean["Male"], np.sqrt(term.sum())
    margin = 1.96 * standard_error
    return {"gap": gap, "low": gap - margin, "high": gap + margin}


@catch_analysis.steps
def _(loans: pd.DataFrame, plan: Plan) -> dict[str, object]:
    rule = {
        "everyone": "income > 0",
        "large loans": "loan_amount >= 15_000",
        "home owners": "owns_home == 1",
        "low income": "income < 40_000",
        "middle income": "40_000 <= income < 70_000",
        "high income": "income >= 70_000",
    }[plan["subgroup"]]
    subgroup = loans.query(rule)
    kept = subgroup.query("score >= 0.2") if plan["scores"] == "high" else subgroup
    by_sex = (kept["score"] - kept["defaulted"]).groupby(kept["sex"])
    terms = by_sex.var() / by_sex.size()
    variance = terms["Female"] if plan["comparison"] == "women" else terms.sum()
    return {
        "Loans in your subgroup": len(subgroup),
        "Those with the scores that you test, by sex": kept.groupby("sex").size(),
        "Their mean score and default rate": kept.groupby("sex")[["score", "defaulted"]].mean(),
        "The standard deviation of their excess scores": by_sex.std(),
        "The standard error of your gap": np.sqrt(variance),
    }


_EXCESS = 'kept["score"] - kept["defaulted"]'

catch_analysis.edit(
    "turned_the_gap_round",
    "Your gap has the wrong sign. An excess score is the score minus the outcome. If you compare "
    "the sexes, take the men's mean from the women's.",
    (_EXCESS, 'kept["defaulted"] - kept["score"]'),
)
catch_analysis.edit(
    "dropped_the_signs",
    "Keep the sign of each excess score. One loan's outcome is 0 or 1, so even a perfect score is "
    "far from it. Only the mean, with its signs, shows whether the scores are too high.",
    (_EXCESS, f"({_EXCESS}).abs()"),
)
catch_analysis.edit(
    "left_out_the_outcomes",
    "You used the scores alone. A high score is right if those people often default, so take each "
    "loan's outcome from its score.",
    (_EXCESS, 'kept["score"]'),
)
catch_analysis.edit(
    "left_out_the_scores",
    "You used the default rates alone, which say nothing about the model. Take each loan's outcome "
    "from its score.",
    (_EXCESS, 'kept["defaulted"]'),
)
catch_analysis.edit(
    "pooled_the_sexes",
    "This is the mean for women and men together, in which an error against one sex can cancel an "
    "error in favour of the other. Separate the sexes before you take a mean.",
    ("    margin =", "    gap, standard_error = excess.mean(), excess.sem()\n    margin ="),
)
catch_analysis.edit(
    "kept_the_upper_edge",
    "An income exactly on the upper edge of your band belongs to the next band. Compare with `<`. "
    "(`.between` includes both ends.)",
    ('inclusive="left"', 'inclusive="both"'),
    ("income < 40_000", "income <= 40_000"),
)
catch_analysis.edit(
    "lost_the_lower_edge",
    "A loan exactly on the lower edge of your subgroup belongs to it. Compare with `>=`.",
    ('inclusive="left"', 'inclusive="neither"'),
    (">= 70_000", "> 70_000"),
    (">= 15_000", "> 15_000"),
)
catch_analysis.edit(
    "lost_the_score_on_the_edge",
    "A score of exactly 0.2 counts as high. Compare with `>=`.",
    (">= 0.2", "> 0.2"),
)
catch_analysis.edit(
    "n_is_the_whole_sex",
    "The gap is right, but the interval is too narrow. Each `n` counts only the loans that went "
    "into that mean, and not every loan of that sex.",
    ("by_sex.size()", 'loans.groupby("sex").size()'),
)
catch_analysis.edit(
    "n_is_both_sexes",
    "The gap is right, but the interval is too narrow. Your `n` counts women and men together. "
    "Each sex has its own.",
    ("by_sex.size()", "len(kept)"),
)
catch_analysis.edit(
    "never_divided_by_n",
    "The gap is right, but the interval is far too wide. The standard deviation says how much "
    "single loans vary. A mean varies less, so divide its square by the number of loans.",
    (" / by_sex.size()", ""),
)
catch_analysis.edit(
    "never_squared",
    "The gap is right, but the interval is too wide. Square each standard deviation before you "
    "divide it by `n`.",
    ("by_sex.var()", "by_sex.std()"),
)
catch_analysis.edit(
    "spread_of_the_outcomes",
    "The gap is right, but the interval uses only the spread of the outcomes, as the formula for a "
    "rate does. Here `s` is the standard deviation of the excess scores.",
    ("by_sex.var()", 'kept.groupby("sex")["defaulted"].var()'),
)
catch_analysis.edit(
    "spread_of_the_scores",
    "The gap is right, but the interval uses only the spread of the scores. Here `s` is the "
    "standard deviation of the excess scores.",
    ("by_sex.var()", 'kept.groupby("sex")["score"].var()'),
)
catch_analysis.edit(
    "two_standard_errors",
    "The gap is right, but the interval is slightly too wide. Use 1.96 standard errors, and not 2.",
    ("1.96 * ", "2 * "),
)
catch_analysis.edit(
    "looked_for_female",
    "This table has no column called `female`. Use `sex`, whose values are `Female` and `Male`.",
    ('kept["sex"]', 'kept["female"]'),
)
catch_analysis.edit(
    "added_the_standard_errors",
    "You took a square root for each sex, and then added. Add the two terms first, and take one "
    "square root of their sum.",
    ("np.sqrt(term.sum())", "np.sqrt(term).sum()"),
)
catch_analysis.edit(
    "left_the_men_out_of_the_interval",
    "The gap is right, but the interval allows for chance only among the women. The men's mean is "
    "uncertain too, so add their term under the square root.",
    ("term.sum()", 'term["Female"]'),
)
catch_analysis.edit(
    "one_standard_error",
    "The gap is right, but the interval reaches only one standard error to each side. A 95% "
    "interval reaches 1.96 of them.",
    ("1.96 * ", ""),
)
catch_analysis.edit(
    "pooled_the_spreads",
    "The gap is right, but the interval uses one standard deviation for both sexes, as SciPy's "
    "`ttest_ind` does by default. In the formula, each sex has its own `s`.",
    ("term.sum()", '(excess - by_sex.transform("mean")).var() * (1 / by_sex.size()).sum()'),
)
for _multiple in ("1.94", "1.95", "1.97", "1.98", "1.99", "1.9", "1.69", "1.645"):
    catch_analysis.edit(
        f"multiplied_by_{_multiple.replace('.', '_')}",
        f"The gap is right, but the interval reaches about {_multiple} standard errors to each "
        "side. A 95% interval reaches 1.96 of them.",
        ("1.96", _multiple),
    )


def _model(penalty: float) -> Given:
    return Given(
        lambda table: table["debt_ratio"] * (1 + penalty * table["female"]),
        f"score = debt_ratio * (1 + {penalty} * female)",
    )


def _applicants(rng: np.random.Generator, size: int) -> Arguments:
    female = [1, 0, *rng.integers(0, 2, size)]
    people = pd.DataFrame({"female": female, "debt_ratio": rng.integers(1, 6, size + 2) / 10})
    penalty = float(rng.choice([-0.5, -0.2, 0.2, 0.5, 0.8]))
    return {"score": _model(penalty), "people": _shuffled(people, rng)}


_TWO_APPLICANTS = pd.DataFrame({"female": [1, 0], "debt_ratio": [0.4, 0.2]})


@lesson.exercise(
    title="The twin test",
    examples=[{"score": _model(penalty), "people": _TWO_APPLICANTS} for penalty in (0.5, 0, -0.5)],
    generate=_applicants,
    hints=[
        "Make two copies of the whole table: one in which everyone is a woman, and one in which "
        "everyone is a man.",
        "`score(people.assign(female=1))` gives everyone's score as a woman.",
        "Subtract everyone's score as a man from that, and take `.mean()`.",
    ],
)
def twin_gap(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people.assign(female=1)) - score(people.assign(female=0))).mean()


@twin_gap.steps
def _(score: Scorer, people: pd.DataFrame) -> dict[str, object]:
    as_women, as_men = (score(people.assign(female=value)) for value in (1, 0))
    return {
        "Everyone's score as a woman": as_women.tolist(),
        "Everyone's score as a man": as_men.tolist(),
        "The mean as women": as_women.mean(),
        "The mean as men": as_men.mean(),
    }


@twin_gap.mistake(
    "You compared the actual women with the actual men, who differ in other ways too. Score "
    "*everyone* twice, changing nothing but `female`."
)
def compared_different_people(score: Scorer, people: pd.DataFrame) -> float:
    return score(people[people["female"] == 1]).mean() - score(people[people["female"] == 0]).mean()


@twin_gap.mistake(
    "You always get 0, so the two tables that you score are alike in `female`. That is the column "
    "to change, not `sex`. And `twins = people` makes no copy, only a second name: `.assign` "
    "makes one, and it is that copy that you must score."
)
def changed_one_table_twice(score: Scorer, people: pd.DataFrame) -> float:
    as_women = as_men = people
    as_women["female"] = 1
    as_men["female"] = 0
    return (score(as_women) - score(as_men)).mean()


@twin_gap.mistake(
    "You compared with the table as it stands, so the women in it were compared with themselves. "
    "The second table needs `female=0` for everyone."
)
def left_the_women_unchanged(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people.assign(female=1)) - score(people)).mean()


@twin_gap.mistake("The sign is reversed. Take the score as a woman minus the score as a man.")
def subtracted_the_other_way(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people.assign(female=0)) - score(people.assign(female=1))).mean()


@twin_gap.mistake("You have each person's difference. Return their mean, which is one number.")
def returned_every_difference(score: Scorer, people: pd.DataFrame) -> pd.Series:
    return score(people.assign(female=1)) - score(people.assign(female=0))


@twin_gap.mistake(
    "Keep the sign, which says who is marked down. The gap is negative if people score lower as "
    "women."
)
def dropped_the_sign(score: Scorer, people: pd.DataFrame) -> float:
    return abs((score(people.assign(female=1)) - score(people.assign(female=0))).mean())


@twin_gap.mistake("This is the total over all the people. Take the mean.")
def summed_the_differences(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people.assign(female=1)) - score(people.assign(female=0))).sum()


@twin_gap.mistake(
    "You swapped everyone's sex, so the women's changes cancel the men's. Make everyone a woman "
    "in one table, and everyone a man in the other."
)
def swapped_each_sex(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people.assign(female=1 - people["female"])) - score(people)).mean()


@twin_gap.mistake(
    "You compared everyone with a twin of the other sex, so the women's differences cancel the "
    "men's. Make everyone a woman in one table, and everyone a man in the other."
)
def compared_with_each_sex_swapped(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people) - score(people.assign(female=1 - people["female"]))).mean()


@twin_gap.mistake("You divided one mean by the other. The gap is their difference.")
def took_the_ratio(score: Scorer, people: pd.DataFrame) -> float:
    return score(people.assign(female=1)).mean() / score(people.assign(female=0)).mean()


@twin_gap.mistake(
    "You started from the table as it stands, so the men in it were compared with themselves. "
    "The first table needs `female=1` for everyone."
)
def left_the_men_unchanged(score: Scorer, people: pd.DataFrame) -> float:
    return (score(people) - score(people.assign(female=0))).mean()
