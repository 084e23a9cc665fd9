"""The exercises of lesson 10: biased labels, a mismeasured feature, and flaws in arrest records."""

import numpy as np
import pandas as pd

from helpers.data import black_and_white, load_compas, propublica_filter
from helpers.exercises.choices import Plan
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled_with_gaps
from helpers.exercises.tolerance import ToleranceRule
from helpers.metrics import group_rates
from helpers.metrics.rates import CELLS, fraction
from helpers.policing import evenly_policed

lesson = Lesson("10")

Rates = tuple[float, float, float]
Counts = tuple[float, float, float, float]

lesson.prediction(
    "greater_need",
    "At the same score, which group more often needs care?",
    choices=["A", "B", "neither"],
)
lesson.prediction("share_of_places", "What share of the places does group B get?", percent=True)
lesson.prediction(
    "audit_notices", "Does a calibration audit notice a mismeasured feature?", choices=["yes", "no"]
)
lesson.prediction(
    "corrected_rate",
    "What is the rearrest rate without the late screenings?",
    percent=True,
    decimals=1,
)
lesson.prediction(
    "rate_that_moves", "Which rate does the correction change most?", choices=["TPR", "FPR", "PPV"]
)
lesson.prediction(
    "low_scores",
    "If the extra arrests fall on low scores, is the FPR gap wider or narrower under even "
    "policing?",
    choices=["wider", "narrower"],
)


def _patients(rng: np.random.Generator, size: int) -> pd.DataFrame:
    """Each group has someone in need, with a score of 0.5."""
    names, n = ["A", "B", "C"][: 2 + (size > 6)], size + 2
    people = pd.DataFrame(
        {
            "group": names + rng.choice(names, n).tolist(),
            "score": [0.5] * len(names) + (rng.integers(2, 9, n) / 10).tolist(),
            "needs_care": [1] * len(names) + rng.integers(0, 2, n).tolist(),
            "treated": rng.integers(0, 2, len(names) + n),
        }
    )
    return shuffled_with_gaps(people, rng)


_SEVEN_PATIENTS = pd.DataFrame(
    {
        "group": [*"AAABBBB"],
        "score": [0.4, 0.5, 0.8, 0.2, 0.4, 0.5, 0.6],
        "needs_care": [0, 1, 1, 0, 1, 1, 1],
        "treated": [0, 1, 1, 0, 0, 1, 0],
    }
)


@lesson.exercise(
    title="Need that leaves no record",
    examples=[{"people": _SEVEN_PATIENTS.drop(columns="score")}],
    generate=lambda rng, size: {"people": _patients(rng, size).drop(columns="score")},
    hints=[
        "A share of whom? Start by keeping only the people who need care.",
        'Among the rows with `people["needs_care"] == 1`, the mean of `"treated"` is the share '
        "whose need was recorded.",
        'On the smaller table, take `.groupby("group")["treated"].mean()`, and subtract it from 1.',
    ],
)
def unrecorded_need(people: pd.DataFrame) -> pd.Series:
    rates = group_rates(people["needs_care"], people["treated"], groups=people["group"])
    return rates["fnr"].rename("not_treated")


@unrecorded_need.steps
def _(people: pd.DataFrame) -> dict[str, object]:
    in_need = people[people["needs_care"] == 1]
    return {
        "People in need": in_need.groupby("group").size().to_dict(),
        "Of those, not treated": (1 - in_need["treated"]).groupby(in_need["group"]).sum().to_dict(),
    }


@unrecorded_need.mistake("These are the shares of those in need who *are* treated. Find the rest.")
def counted_the_treated(people: pd.DataFrame) -> pd.Series:
    return people[people["needs_care"] == 1].groupby("group")["treated"].mean()


@unrecorded_need.mistake(
    "You divided by everyone in the group. Divide by the people who need care."
)
def missed_over_everyone(people: pd.DataFrame) -> pd.Series:
    return (people["needs_care"] > people["treated"]).groupby(people["group"]).mean()


@unrecorded_need.mistake(
    "This is the share of each whole group who are not treated, and many of them are well. First "
    "keep the rows of those who need care."
)
def counted_the_healthy_too(people: pd.DataFrame) -> pd.Series:
    return 1 - people.groupby("group")["treated"].mean()


@unrecorded_need.mistake(
    "You compared the two totals, so a person treated without need cancels one who was missed. "
    "Count treatments only among those who need care."
)
def compared_the_totals(people: pd.DataFrame) -> pd.Series:
    totals = people.groupby("group").sum()
    return 1 - totals["treated"] / totals["needs_care"]


@unrecorded_need.mistake(
    "A group in which nobody is missed has dropped out of your result, or become NaN. Its share is "
    "0. Taking a mean among those in need avoids this."
)
def lost_the_groups_with_none_missed(people: pd.DataFrame) -> pd.Series:
    in_need = people[people["needs_care"] == 1]
    missed = in_need[in_need["treated"] == 0]
    return missed.groupby("group").size() / in_need.groupby("group").size()


@unrecorded_need.mistake(
    "You found the share of the untreated who need care. Turn it round: keep those who need "
    "care, and find the share of them who are untreated."
)
def need_among_the_untreated(people: pd.DataFrame) -> pd.Series:
    return people[people["treated"] == 0].groupby("group")["needs_care"].mean()


@unrecorded_need.mistake(
    'That is the share for everyone together. Find one for each group, with `.groupby("group")`.'
)
def one_share_for_all(people: pd.DataFrame) -> float:
    return 1 - people[people["needs_care"] == 1]["treated"].mean()


@unrecorded_need.mistake(
    "These are the numbers of people who were missed. Divide each by the group's number in need."
)
def counted_the_missed(people: pd.DataFrame) -> pd.Series:
    return (people["needs_care"] > people["treated"]).groupby(people["group"]).sum()


@unrecorded_need.mistake(
    "You subtracted two shares of the whole group. The question is about those in need, so keep "
    "their rows first."
)
def subtracted_the_rates(people: pd.DataFrame) -> pd.Series:
    return (people["needs_care"] - people["treated"]).groupby(people["group"]).mean()


@unrecorded_need.mistake(
    "You counted everyone whose record differs from the truth, in the whole group. Keep only "
    "those in need, and count those of them who are not treated."
)
def counted_every_mismatch(people: pd.DataFrame) -> pd.Series:
    return (people["needs_care"] != people["treated"]).groupby(people["group"]).mean()


def _patients_and_range(rng: np.random.Generator, size: int) -> Arguments:
    low, high = int(rng.integers(3, 5)) / 10, int(rng.integers(6, 8)) / 10
    return {"people": _patients(rng, size), "low": low, "high": high}


@lesson.exercise(
    title="Same score, same need?",
    examples=[{"people": _SEVEN_PATIENTS, "low": 0.4, "high": 0.6}],
    generate=_patients_and_range,
    hints=[
        "Two steps: keep the people with these scores, then take a rate in each group.",
        '`people[people["score"].between(low, high)]` keeps the right rows.',
        'On that smaller table, take `.groupby("group")["needs_care"].mean()`.',
    ],
)
def need_at_score(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    alike = people["score"].between(low, high)
    rates = group_rates(people["needs_care"], alike, groups=people["group"])
    return rates["ppv"].rename("needs_care")


@need_at_score.steps
def _(people: pd.DataFrame, low: float, high: float) -> dict[str, object]:
    alike = people[people["score"].between(low, high)].groupby("group")["needs_care"]
    return {
        "People in the range": alike.size().to_dict(),
        "Of those, in need": alike.sum().to_dict(),
    }


@need_at_score.mistake(
    'You averaged the record, `"treated"`, as the hospital\'s own audit did. The truth is in '
    '`"needs_care"`.'
)
def audited_the_record(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    return people[people["score"].between(low, high)].groupby("group")["treated"].mean()


@need_at_score.mistake(
    "These are the rates in the whole groups. Keep only the scores in the range, and make sure "
    "that it is the smaller table that you go on to group."
)
def kept_every_score(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    return people.groupby("group")["needs_care"].mean()


@need_at_score.mistake(
    "You left out the scores that equal `low` or `high`. Both ends count: use `>=` and `<=`, or "
    "`between`."
)
def left_out_the_ends(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    inside = (people["score"] > low) & (people["score"] < high)
    return people[inside].groupby("group")["needs_care"].mean()


@need_at_score.mistake(
    "You left out the scores that equal `high`. Both ends count: use `<=`, or `between`."
)
def left_out_the_top(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    inside = (people["score"] >= low) & (people["score"] < high)
    return people[inside].groupby("group")["needs_care"].mean()


@need_at_score.mistake(
    "You divided by everyone in the group. Divide by the people whose score is in the range: "
    "keep those rows first, and then take the mean."
)
def divided_by_the_whole_group(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    marks = people["score"].between(low, high) & (people["needs_care"] == 1)
    return marks.groupby(people["group"]).mean()


@need_at_score.mistake(
    "That is the share for everyone in the range. Find one for each group, with "
    '`.groupby("group")`.'
)
def one_need_for_all(people: pd.DataFrame, low: float, high: float) -> float:
    return people[people["score"].between(low, high)]["needs_care"].mean()


@need_at_score.mistake("You averaged the scores. The question is what share need care.")
def averaged_the_scores(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    return people[people["score"].between(low, high)].groupby("group")["score"].mean()


@need_at_score.mistake("You kept every score from `low` upwards. Those above `high` must go too.")
def ignored_the_top(people: pd.DataFrame, low: float, high: float) -> pd.Series:
    return people[people["score"] >= low].groupby("group")["needs_care"].mean()


def _records(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated, with coarse values so that some people are exactly at each cut."""
    n = 200 + 20 * size
    in_b = rng.random(n) < 0.4
    illness = 5 * np.round(20 * rng.beta(2, 3, n) + in_b).astype(int)
    score = illness / 100 * np.where(in_b, 0.75, 1) + rng.normal(0, 0.08, n)
    records = pd.DataFrame(
        {
            "group": np.where(in_b, "B", "A"),
            "score": np.round(20 * score.clip(0, 1)) / 20,
            "illness": illness,
        }
    )
    return {"records": shuffled_with_gaps(records, rng)}


@lesson.finding(
    title="Finding: Obermeyer's audit",
    generate=_records,
    tolerance=1e-4,
    hints=[
        "Start by adding a column `in_b`, which is 1 for group B and 0 for A, as in lesson 04: "
        '`(records["group"] == "B").astype(int)`. All three numbers use it.',
        "The formula has `illness` on the left of the `~`. On the right are `score` and your new "
        "column, joined by `+`. The gap is that column's entry in `.params`.",
        "For a share, find the cut with `.quantile(0.8)`, on everyone together. Keep the rows at "
        "or above it, and take the mean of your new column. Do that once for `score` and once for "
        "`illness`, and return the three numbers in a dictionary.",
    ],
)
def audit_the_records(records: pd.DataFrame) -> dict[str, float]:
    from statsmodels.formula.api import ols

    people = records.assign(in_b=(records["group"] == "B").astype(int))
    fit = ols("illness ~ score + in_b", people).fit()
    result = {"illness gap": fit.params["in_b"]}
    for column in ("score", "illness"):
        helped = people[column] >= people[column].quantile(0.8)
        result[f"share by {column}"] = people["in_b"][helped].mean()
    return result


@audit_the_records.steps
def _(records: pd.DataFrame) -> dict[str, object]:
    steps = {}
    for column in ("score", "illness"):
        cut = records[column].quantile(0.8)
        steps[f"The cut for {column}"] = cut
        helped = records[records[column] >= cut]
        steps[f"People at or above it, by {column}"] = helped.groupby("group").size().to_dict()
    return steps


audit_the_records.edit(
    "gap_at_any_score",
    "Your gap compares the whole groups. To compare patients with the same score, the score "
    "must be a term in the regression.",
    ("score + ", ""),
)
audit_the_records.edit(
    "score_from_illness",
    "Your regression is the wrong way round. The outcome, on the left of the `~`, is the illness.",
    ('"illness ~ score + in_b"', '"score ~ illness + in_b"'),
)
audit_the_records.edit(
    "read_the_scores_term",
    "You reported the coefficient of the score. The gap is the coefficient of the group.",
    ('fit.params["in_b"]', 'fit.params["score"]'),
)
audit_the_records.edit(
    "took_the_exp",
    "A linear regression's coefficient is already in points of illness. `np.exp` is only for "
    "log-odds.",
    ('fit.params["in_b"]', 'np.exp(fit.params["in_b"])'),
)
audit_the_records.edit(
    "described_group_a",
    "These numbers describe group A. Your column of 0s and 1s should be 1 for group B.",
    ('records["group"] == "B"', 'records["group"] == "A"'),
)
audit_the_records.edit(
    "share_of_group_b",
    "You found the share of group B who get a place. Turn it round: of those who get a place, "
    "what share are in group B?",
    ('people["in_b"][helped]', 'helped[people["in_b"] == 1]'),
)
audit_the_records.edit(
    "share_of_everyone",
    "You divided group B's places by all the patients. Divide by those who get a place.",
    ('people["in_b"][helped]', '(helped * people["in_b"])'),
)
audit_the_records.edit(
    "left_out_the_cut",
    "You left out the patients who are exactly at the cut. They get a place too.",
    (">= people", "> people"),
)
audit_the_records.edit(
    "kept_the_bottom",
    "You kept the patients below the cut. Places go to those at or above it.",
    (">= people", "<= people"),
)
audit_the_records.edit(
    "cut_at_the_lowest_fifth",
    "The 0.2 quantile has four-fifths of the patients above it. The top fifth start at the 0.8 "
    "quantile.",
    ("quantile(0.8)", "quantile(0.2)"),
)
audit_the_records.edit(
    "cut_at_a_fixed_value",
    "You used 0.8 itself as the cut. The cut is the value with 80% of that column below it.",
    ("people[column].quantile(0.8)", "0.8"),
)
audit_the_records.edit(
    "no_such_term",
    "Your model has no term of that name. A column of `True` and `False` gives a name that ends "
    "in `[T.True]`, unless you use `.astype(int)`. Print `.params` to see the names.",
    ('in_b=(records["group"] == "B").astype(int)', 'in_b=records["group"] == "B"'),
)
audit_the_records.edit(
    "asked_for_the_group_column",
    "Your model has no term called `group`. A column of words gives a term with a longer name, "
    'here `"group[T.B]"`. Use that name, or put a column of 0s and 1s in the formula.',
    ("score + in_b", "score + group"),
    ('fit.params["in_b"]', 'fit.params["group"]'),
)
audit_the_records.edit(
    "counted_the_places",
    "You counted group B's places. A share is the `.mean()` of the column of 0s and 1s.",
    ('people["in_b"][helped].mean()', 'people["in_b"][helped].sum()'),
)
audit_the_records.edit(
    "one_cut_for_both",
    "You used the score's cut for illness too. Each column has a 0.8 quantile of its own.",
    ("people[column].quantile(0.8)", 'people["score"].quantile(0.8)'),
)
audit_the_records.edit(
    "quantile_as_a_percentage",
    "`.quantile` takes a share, from 0 to 1, and not a percentage.",
    ("quantile(0.8)", "quantile(80)"),
)
audit_the_records.edit(
    "fitted_a_logit",
    "`smf.logit` is for an outcome of 0s and 1s. Illness is an amount, so use `smf.ols`.",
    ("import ols", "import logit"),
    ("fit = ols", "fit = logit"),
)
audit_the_records.edit(
    "never_fitted",
    "`smf.ols` only sets a model up. Its results exist once you have called `.fit()`.",
    (".fit()", ""),
)


def _billed_patients(rng: np.random.Generator, size: int) -> Arguments:
    people = _patients(rng, size)[["group"]]
    illness = 10 * rng.integers(1, 10, len(people))
    bills = 10 * illness * rng.integers(4, 13, len(people))
    return {"people": people.assign(illness=illness, bills=bills)}


@lesson.exercise(
    title="What a point of illness costs",
    examples=[
        {
            "people": pd.DataFrame(
                {"group": [*"AABB"], "illness": [10, 40, 20, 30], "bills": [2000, 3000, 1000, 2500]}
            )
        }
    ],
    generate=_billed_patients,
    hints=[
        "You need two totals for each group, and then one division.",
        '`people.groupby("group")["bills"].sum()` is a Series with each group\'s total bills.',
        'Make the same Series for `"illness"`, and divide the first by the second.',
    ],
)
def bills_per_point(people: pd.DataFrame) -> pd.Series:
    totals = people.groupby("group").sum()
    return totals["bills"] / totals["illness"]


@bills_per_point.steps
def _(people: pd.DataFrame) -> dict[str, object]:
    totals = people.groupby("group").sum()
    return {"Total bills": totals["bills"].to_dict(), "Total illness": totals["illness"].to_dict()}


@bills_per_point.mistake(
    "These are the mean bills. A group could have low bills simply because it is healthier, so "
    "divide by its illness and not by its number of people."
)
def bills_per_person(people: pd.DataFrame) -> pd.Series:
    return people.groupby("group")["bills"].mean()


@bills_per_point.mistake(
    "You divided for each person and then averaged, which lets a barely ill patient sway the "
    "result, and fails for an illness of 0. Add up first, and divide the totals."
)
def averaged_the_ratios(people: pd.DataFrame) -> pd.Series:
    return (people["bills"] / people["illness"]).groupby(people["group"]).mean()


@bills_per_point.mistake(
    "You divided each group's bills by everyone's illness. Group the illness column too."
)
def over_everyones_illness(people: pd.DataFrame) -> pd.Series:
    return people.groupby("group")["bills"].sum() / people["illness"].sum()


@bills_per_point.mistake(
    "You divided the *mean* bill by the *total* illness. Take the `.sum()` of both columns."
)
def mean_over_total(people: pd.DataFrame) -> pd.Series:
    return people.groupby("group")["bills"].mean() / people.groupby("group")["illness"].sum()


@bills_per_point.mistake("The fraction is upside down. Dollars per point is bills over illness.")
def points_per_dollar(people: pd.DataFrame) -> pd.Series:
    return people.groupby("group")["illness"].sum() / people.groupby("group")["bills"].sum()


@bills_per_point.mistake(
    'That is the figure for everyone together. Use `.groupby("group")` before each `.sum()`.'
)
def pooled_the_groups(people: pd.DataFrame) -> float:
    return people["bills"].sum() / people["illness"].sum()


@bills_per_point.mistake("You divided a total by a mean. Use the total of each column.")
def totals_over_means(people: pd.DataFrame) -> pd.Series:
    return people.groupby("group")["bills"].sum() / people.groupby("group")["illness"].mean()


@bills_per_point.mistake(
    "You divided for each person and then added up. Add up first, and divide the totals."
)
def added_the_ratios(people: pd.DataFrame) -> pd.Series:
    return (people["bills"] / people["illness"]).groupby(people["group"]).sum()


def _screenings(rng: np.random.Generator, size: int) -> Arguments:
    late = np.array([0, 0, 1, *(rng.random(size) < 0.3)], dtype=int)
    rearrested = np.array([0, 1, 1, *(rng.random(size) < 0.4)], dtype=int) | late
    return {
        "people": shuffled_with_gaps(
            pd.DataFrame({"screened_late": late, "rearrested": rearrested}), rng
        )
    }


@lesson.exercise(
    title="The rate with full follow-up",
    examples=[
        {"people": pd.DataFrame({"screened_late": [0, 0, 0, 0, 1], "rearrested": [1, 0, 0, 0, 1]})}
    ],
    generate=_screenings,
    hints=[
        "The people who were screened late must leave both the top and the bottom of the fraction.",
        'Keep the rows with `people["screened_late"] == 0`, and take the mean of `"rearrested"`.',
    ],
)
def followed_rate(people: pd.DataFrame) -> float:
    return people.groupby("screened_late")["rearrested"].mean()[0]


@followed_rate.steps
def _(people: pd.DataFrame) -> dict[str, object]:
    followed = people[people["screened_late"] == 0]
    return {
        "People not screened late": len(followed),
        "Of those, rearrested": followed["rearrested"].sum(),
    }


@followed_rate.mistake("This is the inflated rate. Leave out the people who were screened late.")
def kept_the_late(people: pd.DataFrame) -> float:
    return people["rearrested"].mean()


@followed_rate.mistake(
    "You took the late screenings out of the top of the fraction, but left them in the bottom. "
    "That counts them as not rearrested, which is untrue. Leave them out of both."
)
def relabelled_the_late(people: pd.DataFrame) -> float:
    return people[people["screened_late"] == 0]["rearrested"].sum() / len(people)


@followed_rate.mistake(
    "You kept the people who were screened late, and they were all rearrested. Keep the others, "
    "whose `screened_late` is 0."
)
def kept_only_the_late(people: pd.DataFrame) -> float:
    return people[people["screened_late"] == 1]["rearrested"].mean()


@followed_rate.mistake(
    "Those are the rates of both kinds of people. Return one number: the rate where "
    "`screened_late` is 0."
)
def returned_both_rates(people: pd.DataFrame) -> pd.Series:
    return people.groupby("screened_late")["rearrested"].mean()


@followed_rate.mistake(
    "You took the late screenings out of the bottom of the fraction, but left their arrests in "
    "the top. Leave them out of both."
)
def late_arrests_on_top(people: pd.DataFrame) -> float:
    return people["rearrested"].sum() / (people["screened_late"] == 0).sum()


@followed_rate.mistake(
    "This is the share of people who could be followed. Keep their rows, and find the share of "
    "them who were rearrested."
)
def share_followed(people: pd.DataFrame) -> float:
    return 1 - people["screened_late"].mean()


@followed_rate.mistake(
    "You kept the right rows, but took the mean of every column. Pick out `rearrested` first."
)
def mean_of_every_column(people: pd.DataFrame) -> pd.Series:
    return people[people["screened_late"] == 0].mean()


def _confusion_matrix(rng: np.random.Generator, size: int) -> Arguments:
    # Round counts are easy to follow, but only the others catch an answer that drops fractions.
    counts = 10 * rng.integers(1, 6 + 3 * size, 4) + (size > 2) * rng.integers(1, 10, 4)
    return dict(zip(CELLS, counts.tolist(), strict=True))


_MATRIX = {"tp": 60, "fp": 30, "fn": 20, "tn": 90}


@lesson.exercise(
    title="Rates after the correction",
    examples=[{"tp": 75, "fp": 40, "fn": 25, "tn": 60, "kept": 0.8}],
    generate=lambda rng, size: (
        _confusion_matrix(rng, size) | {"kept": int(rng.integers(2, 10)) / 10}
    ),
    hints=[
        "Which two of the four counts are people who were rearrested? Shrink those first.",
        "Multiply `tp` and `fn` by `kept`. Then work out the three rates from the new counts.",
        "The TPR is `tp / (tp + fn)`, the FPR is `fp / (fp + tn)`, and the PPV is "
        "`tp / (tp + fp)`.",
    ],
)
def corrected_rates(tp: int, fp: int, fn: int, tn: int, kept: float) -> tuple[float, ...]:
    counts = {"tp": kept * tp, "fp": fp, "fn": kept * fn, "tn": tn}
    return tuple(float(np.divide(*fraction(counts, rate))) for rate in ("tpr", "fpr", "ppv"))


@corrected_rates.steps
def _(tp: int, fp: int, fn: int, tn: int, kept: float) -> dict[str, object]:
    return {"The new TP, FP, FN and TN": (kept * tp, fp, kept * fn, tn)}


@corrected_rates.mistake(
    "You shrank only the true positives. The false negatives were rearrested too."
)
def shrank_only_the_tp(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return kept * tp / (kept * tp + fn), fp / (fp + tn), kept * tp / (kept * tp + fp)


@corrected_rates.mistake(
    "You shrank the people who were *flagged*, TP and FP. The rearrested are TP and FN."
)
def shrank_the_flagged(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return kept * tp / (kept * tp + fn), kept * fp / (kept * fp + tn), tp / (tp + fp)


@corrected_rates.mistake(
    "These are the rates before the correction. Multiply the two rearrested counts, and only those "
    "two, by `kept`."
)
def changed_nothing(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return tp / (tp + fn), fp / (fp + tn), tp / (tp + fp)


@corrected_rates.mistake(
    "You removed a share `kept`. It is the share who *stay*, so multiply by it as it is."
)
def removed_the_kept(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return tp / (tp + fn), fp / (fp + tn), (1 - kept) * tp / ((1 - kept) * tp + fp)


@corrected_rates.mistake(
    "You shrank the tops of the fractions, but not the bottoms. People who leave the file leave "
    "both. Work out the new `tp` and `fn` first, and use them everywhere."
)
def shrank_only_the_tops(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return kept * tp / (tp + fn), fp / (fp + tn), kept * tp / (tp + fp)


@corrected_rates.mistake(
    "The TPR and FPR are right. In the PPV, the true positives who leave the file must leave the "
    "bottom of the fraction too."
)
def kept_the_old_bottom_of_the_ppv(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return tp / (tp + fn), fp / (fp + tn), kept * tp / (tp + fp)


@corrected_rates.mistake("The three rates are right, but not their order: `return tpr, fpr, ppv`.")
def swapped_the_fpr_and_ppv(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return tp / (tp + fn), kept * tp / (kept * tp + fp), fp / (fp + tn)


@corrected_rates.mistake(
    "You cut the new counts down to whole numbers. They are expected values, so leave out `int` "
    "and keep the fractions."
)
def dropped_the_fractions(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    tp, fn = int(kept * tp), int(kept * fn)
    return tp / (tp + fn), fp / (fp + tn), tp / (tp + fp)


@corrected_rates.mistake(
    "You rounded the new counts. They are expected values, and need not be whole."
)
def rounded_the_counts(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    tp, fn = round(kept * tp), round(kept * fn)
    return tp / (tp + fn), fp / (fp + tn), tp / (tp + fp)


@corrected_rates.mistake(
    "The TPR and PPV are right. The FPR is a share of those who were *not rearrested*, and not "
    "of those who were flagged."
)
def fpr_among_the_flagged(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return tp / (tp + fn), fp / (fp + kept * tp), kept * tp / (kept * tp + fp)


@corrected_rates.mistake(
    "You moved the people who go into FP and TN. Here they leave the file altogether, so those "
    "two counts do not change."
)
def moved_them_instead(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    fp, tn = fp + (1 - kept) * tp, tn + (1 - kept) * fn
    return tp / (tp + fn), fp / (fp + tn), kept * tp / (kept * tp + fp)


@corrected_rates.mistake(
    "You divided by `kept`, which adds people. To keep a share of them, multiply."
)
def divided_by_kept(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    return tp / (tp + fn), fp / (fp + tn), tp / (tp + kept * fp)


@corrected_rates.mistake(
    "Python divides before it adds. Put brackets round the bottom of each fraction."
)
def bottoms_without_brackets(tp: int, fp: int, fn: int, tn: int, kept: float) -> Rates:
    tp, fn = kept * tp, kept * fn
    return tp / tp + fn, fp / fp + tn, tp / tp + fp


def _raw_file(rng: np.random.Generator, size: int) -> Arguments:
    """A resample of ProPublica's rows, some of them moved to the edges of the 30-day rule."""
    people = load_compas().sample(300 + 20 * size, random_state=rng)
    people.loc[people.index[:24], "days_b_screening_arrest"] = [-31, -30, 30, 31] * 6
    return {"defendants": people}


@lesson.finding(
    title="Finding: Barenstein's correction",
    generate=_raw_file,
    may_use=[propublica_filter, black_and_white, group_rates],
    tolerance=1e-4,
    hints=[
        "Both columns are one calculation, on two tables: all of `defendants`, and its rows where "
        "`screened_after_2014_04_01` is 0. Loop over a dictionary of the two, as the example does.",
        "In that loop, start a dictionary with the rearrest rate. Only then apply the 30-day rule, "
        "with `.between(-30, 30)`.",
        'Put a second loop inside, over `{"Black": "African-American", "White": "Caucasian"}`. '
        'Keep that group\'s rows, and name each result as in `"FPR " + group`.',
        "With columns `flagged` and `rearrested`, the FPR is the mean of `flagged` where "
        "`rearrested == 0`. The PPV is the mean of `rearrested` where `flagged`. Store each "
        "finished dictionary under its column's name, and make a DataFrame after the loops.",
    ],
)
def before_and_after(defendants: pd.DataFrame) -> pd.DataFrame:
    from sklearn.metrics import roc_auc_score

    followed = defendants[defendants["screened_after_2014_04_01"] == 0]
    table = {}
    for name, file in {"as published": defendants, "corrected": followed}.items():
        in_time = file[file["days_b_screening_arrest"].between(-30, 30)]
        column = table[name] = {"Rearrest rate": file["two_year_recid"].mean()}
        for group, race in {"Black": "African-American", "White": "Caucasian"}.items():
            people = in_time[in_time["race"] == race]
            outcome, score = people["two_year_recid"], people["decile_score"]
            flagged = score >= 5
            column[f"FPR {group}"] = flagged[outcome == 0].mean()
            column[f"PPV {group}"] = outcome[flagged].mean()
            column[f"AUC {group}"] = roc_auc_score(outcome, score)
    return pd.DataFrame(table)


@before_and_after.steps
def _(defendants: pd.DataFrame) -> dict[str, object]:
    followed = defendants[defendants["screened_after_2014_04_01"] == 0]
    steps: dict[str, object] = {}
    for name, file in {"As published": defendants, "Corrected": followed}.items():
        in_time = file[file["days_b_screening_arrest"].between(-30, 30)]
        sizes = in_time["race"].value_counts()[["African-American", "Caucasian"]]
        steps[f"{name}, rows"] = len(file)
        steps[f"{name}, within the 30-day rule"] = sizes.to_dict()
    return steps


@before_and_after.mistake(
    "`screened_late` was exercise 5's short name. In the raw file, that column is "
    "`screened_after_2014_04_01`, and the label is `two_year_recid`."
)
def used_the_short_name(defendants: pd.DataFrame) -> pd.DataFrame:
    return defendants[defendants["screened_late"] == 0]


before_and_after.edit(
    "corrected_nothing",
    "Your two columns are the same. Work out the corrected one from the smaller table, without "
    "the late screenings.",
    ('defendants[defendants["screened_after_2014_04_01"] == 0]', "defendants"),
)
before_and_after.edit(
    "relabelled_the_late_ones",
    "You kept the late screenings, and called them not rearrested. Their labels are not wrong. "
    "Leave their rows out.",
    ('defendants[defendants["screened_after_2014_04_01"] == 0]', "defendants.copy()"),
    (
        "table = {}",
        'followed.loc[followed["screened_after_2014_04_01"] == 1, "two_year_recid"] = 0\n'
        "    table = {}",
    ),
)
before_and_after.edit(
    "kept_the_late_ones",
    "You kept only the late screenings, who were all rearrested. Keep the others, whose value "
    "is 0.",
    (
        'defendants["screened_after_2014_04_01"] == 0',
        'defendants["screened_after_2014_04_01"] == 1',
    ),
)
before_and_after.edit(
    "rate_after_the_rule",
    "Only the rearrest rate is off. Barenstein's is for every row, so take it before the 30-day "
    "rule.",
    ('file["two_year_recid"]', 'in_time["two_year_recid"]'),
)
before_and_after.edit(
    "rate_of_the_two_groups",
    "Only the rearrest rate is off. Barenstein's is for every row, of any race, and before the "
    "30-day rule.",
    (
        'file["two_year_recid"]',
        "in_time.query(\"race in ['African-American', 'Caucasian']\")[\"two_year_recid\"]",
    ),
)
before_and_after.edit(
    "no_30_day_rule",
    "The rearrest rates are right. The other rows need the 30-day rule, as in lessons 03 and 04.",
    ('file[file["days_b_screening_arrest"].between(-30, 30)]', "file"),
)
before_and_after.edit(
    "kept_the_missing_days",
    "Your 30-day rule lets through the rows where the number of days is missing. Keep the good "
    "rows, and do not just drop the bad ones.",
    (
        'file["days_b_screening_arrest"].between(-30, 30)',
        '~(file["days_b_screening_arrest"].abs() > 30)',
    ),
)
before_and_after.edit(
    "left_out_day_30",
    "Your 30-day rule leaves out −30 and 30 themselves. Both ends count.",
    ("between(-30, 30)", "abs() < 30"),
)
before_and_after.edit(
    "only_one_end_of_the_rule",
    "Your 30-day rule has only one end. The number of days can be negative, and must be at "
    "least −30.",
    (".between(-30, 30)", " <= 30"),
)
before_and_after.edit(
    "rule_on_the_whole_file",
    "Only the rearrest rate is corrected. Apply the 30-day rule to each column's own table, and "
    "not to the whole of `defendants`.",
    ("file[file", "defendants[defendants"),
)
before_and_after.edit(
    "used_the_lessons_names",
    'One of your groups has no rows. In the raw file, `race` is `"African-American"` or '
    '`"Caucasian"`.',
    ('{"Black": "African-American", "White": "Caucasian"}', '{"Black": "Black", "White": "White"}'),
)
before_and_after.edit(
    "flagged_above_five",
    "You flagged scores above 5. A score of 5 is flagged too.",
    ("score >= 5", "score > 5"),
)
before_and_after.edit(
    "fpr_of_the_flagged",
    "Your FPR is a share of those who were flagged. It should be a share of those who were not "
    "rearrested.",
    ("flagged[outcome == 0]", "1 - outcome[flagged]"),
)
before_and_after.edit(
    "tpr_for_ppv",
    "Your PPV is the share of the rearrested who were flagged, which is the TPR. Turn it round.",
    ("outcome[flagged]", "flagged[outcome == 1]"),
)
before_and_after.edit(
    "auc_of_the_flag",
    "Your AUC is that of the yes-or-no flag. Give `roc_auc_score` the scores themselves.",
    ("roc_auc_score(outcome, score)", "roc_auc_score(outcome, flagged)"),
)
before_and_after.edit(
    "files_as_rows",
    "The numbers are right, but the table is on its side. `.T` turns a table over.",
    ("pd.DataFrame(table)", "pd.DataFrame(table).T"),
)
before_and_after.edit(
    "fpr_of_everyone",
    "You divided the false positives by the whole group. Divide by those who were not rearrested.",
    ("flagged[outcome == 0]", "(flagged & (outcome == 0))"),
)
before_and_after.edit(
    "groups_from_the_raw_file",
    "Only the rearrest rate is right. Take each group's rows from the table that you have "
    "filtered, and not from `defendants`.",
    ('file[file["days_b_screening_arrest"].between(-30, 30)]', "defendants"),
)
before_and_after.edit(
    "no_negative_days",
    "Your 30-day rule drops everyone with a negative number of days. It runs from −30.",
    ("between(-30, 30)", "between(0, 30)"),
)
before_and_after.edit(
    "kept_the_last_file",
    "Only the last column reached your table. Store each column inside the outer loop.",
    ("pd.DataFrame(table)", 'pd.DataFrame(table)[["corrected"]]'),
)


def _gap(rng: np.random.Generator, size: int) -> Arguments:
    lower, higher = (np.sort(rng.choice(np.arange(2, 17), 2, replace=False)) / 20).tolist()
    return {"higher": higher, "lower": lower, "explained": int(rng.integers(1, 10)) / 10}


@lesson.exercise(
    title="How uneven would it have to be?",
    examples=[{"higher": 0.6, "lower": 0.2, "explained": share} for share in (0.25, 1.0, 0.0)],
    generate=_gap,
    hints=[
        "Two steps. Where must the higher rate come down to? What must you divide it by to get "
        "there?",
        "The higher rate must fall by `explained * (higher - lower)`.",
        "Subtract that fall from `higher`. The ratio is `higher` divided by what is left.",
    ],
)
def policing_ratio(higher: float, lower: float, explained: float) -> float:
    return higher / (higher - explained * (higher - lower))


@policing_ratio.steps
def _(higher: float, lower: float, explained: float) -> dict[str, object]:
    fall = explained * (higher - lower)
    return {
        "The gap": higher - lower,
        "The part to explain": fall,
        "The higher rate, under even policing": higher - fall,
    }


@policing_ratio.mistake(
    "That ratio explains the whole gap. Use `explained` to find how far the higher rate must fall."
)
def explained_everything(higher: float, lower: float, explained: float) -> float:
    return higher / lower


@policing_ratio.mistake(
    "That is the rate under even policing. One step is left: what was `higher` divided by to get "
    "there?"
)
def returned_the_new_rate(higher: float, lower: float, explained: float) -> float:
    return higher - explained * (higher - lower)


@policing_ratio.mistake(
    "You left a share `explained` of the gap standing. It is the share that *goes*: when it is 1, "
    "the higher rate must fall all the way to the lower."
)
def left_that_share_standing(higher: float, lower: float, explained: float) -> float:
    return higher / (lower + explained * (higher - lower))


@policing_ratio.mistake(
    "The fraction is upside down. The recorded rate is the larger, so the ratio is at least 1."
)
def ratio_upside_down(higher: float, lower: float, explained: float) -> float:
    return (higher - explained * (higher - lower)) / higher


@policing_ratio.mistake(
    "You went part of the way from 1 to the full ratio, but half the ratio does not explain half "
    "the gap. Find the rate that `higher` must fall to, and then divide `higher` by it."
)
def took_a_share_of_the_ratio(higher: float, lower: float, explained: float) -> float:
    return 1 + explained * (higher / lower - 1)


@policing_ratio.mistake(
    "You multiplied the full ratio by `explained`. But to explain none of the gap takes a ratio "
    "of 1, and not 0. Find the rate that `higher` must fall to, and then divide `higher` by it."
)
def multiplied_the_full_ratio(higher: float, lower: float, explained: float) -> float:
    return explained * higher / lower


@policing_ratio.mistake(
    "You took a share `explained` off the higher rate. It is a share of the *gap* that comes off."
)
def share_of_the_rate(higher: float, lower: float, explained: float) -> float:
    return higher / (higher - explained * higher)


@policing_ratio.mistake(
    "You found the rate under even policing, and compared it with `lower`. The ratio compares "
    "it with the recorded `higher`."
)
def new_rate_over_lower(higher: float, lower: float, explained: float) -> float:
    return (higher - explained * (higher - lower)) / lower


@policing_ratio.mistake(
    "You divided by the amount by which the rate must fall. Divide by the rate that is left "
    "after that fall."
)
def divided_by_the_fall(higher: float, lower: float, explained: float) -> float:
    return higher / (explained * (higher - lower))


@policing_ratio.mistake(
    "You added that part of the gap to the higher rate. Even policing brings the rate *down*."
)
def raised_the_rate(higher: float, lower: float, explained: float) -> float:
    return higher / (higher + explained * (higher - lower))


@lesson.exercise(
    title="The confusion matrix under even policing",
    examples=[_MATRIX | {"ratio": 1.25}, _MATRIX | {"ratio": 1.0}],
    generate=lambda rng, size: (
        _confusion_matrix(rng, size) | {"ratio": int(rng.integers(11, 20)) / 10}
    ),
    hints=[
        "A true positive was flagged and rearrested. Take the arrest away, and leave the flag. "
        "Which cell is that person in now? Ask the same about a false negative.",
        "The new TP is `tp / ratio`, and the new FN is `fn / ratio`. Nobody leaves the table.",
        "Add what TP lost to FP, and add what FN lost to TN.",
    ],
)
def even_policing(tp: int, fp: int, fn: int, tn: int, ratio: float) -> tuple[float, ...]:
    counts = pd.DataFrame([[tp, fp, fn, tn]], columns=CELLS)
    return tuple(evenly_policed(counts, 0, ratio).loc[0, list(CELLS)].tolist())


@even_policing.steps
def _(tp: int, fp: int, fn: int, tn: int, ratio: float) -> dict[str, object]:
    return {
        "Of TP and FN, those who keep the label": (tp / ratio, fn / ratio),
        "Of TP and FN, those who lose it": (tp - tp / ratio, fn - fn / ratio),
    }


@even_policing.mistake(
    "The people who lose the label have vanished from your table. They are still there, as not "
    "rearrested: add them to FP or to TN."
)
def dropped_the_relabelled(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp, fn / ratio, tn


@even_policing.mistake(
    "You moved people to the wrong cells. A true positive is still flagged, so without the arrest "
    "they become a *false positive*. A false negative becomes a true negative."
)
def changed_the_decisions_too(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp + fn - fn / ratio, fn / ratio, tn + tp - tp / ratio


@even_policing.mistake(
    "The true positives are right. But the false negatives were rearrested too, so the same share "
    "of them lose the label."
)
def relabelled_only_the_flagged(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp + tp - tp / ratio, fn, tn


@even_policing.mistake(
    "You moved a share `1 / ratio`. That is the share who *keep* their label: with a ratio of 1, "
    "nothing should change."
)
def moved_those_who_stay(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp - tp / ratio, fp + tp / ratio, fn - fn / ratio, tn + fn / ratio


@even_policing.mistake(
    "Too few people arrive in FP and TN, because you took a share of the counts that you had "
    "already shrunk. Keep the old `tp` and `fn`, and give the new counts new names."
)
def overwrote_the_counts(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    moved = (1 - 1 / ratio) / ratio
    return tp / ratio, fp + moved * tp, fn / ratio, tn + moved * fn


@even_policing.mistake(
    "TP and FN are right. But you added the people who *keep* their label to FP and TN. Add "
    "those who lose it: the old count minus the new."
)
def added_those_who_stay(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp + tp / ratio, fn / ratio, tn + fn / ratio


@even_policing.mistake(
    "You cut the counts down to whole numbers. They are expected values, so keep the fractions."
)
def whole_people_only(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    new_tp, new_fn = int(tp / ratio), int(fn / ratio)
    return new_tp, fp + tp - new_tp, new_fn, tn + fn - new_fn


@even_policing.mistake("You rounded the counts. They are expected values, and need not be whole.")
def rounded_the_people(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    new_tp, new_fn = round(tp / ratio), round(fn / ratio)
    return new_tp, fp + tp - new_tp, new_fn, tn + fn - new_fn


@even_policing.mistake(
    "You multiplied by the ratio, which adds arrests. Even policing makes fewer, so divide."
)
def multiplied_by_the_ratio(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp * ratio, fp + tp - tp * ratio, fn * ratio, tn + fn - fn * ratio


@even_policing.mistake("The four counts are right, but not their order, which is `tp, fp, fn, tn`.")
def swapped_fp_and_fn(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fn / ratio, fp + tp - tp / ratio, tn + fn - fn / ratio


@even_policing.mistake(
    "You shrank all four counts. Only the rearrested can lose their label, and they stay in the "
    "table."
)
def shrank_all_four(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp / ratio, fn / ratio, tn / ratio


@even_policing.mistake(
    "You multiplied FP and TN by the ratio. Each grows only by the people who arrive from TP or FN."
)
def scaled_up_the_others(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp * ratio, fn / ratio, tn * ratio


@even_policing.mistake(
    "Three counts are right. The false negatives who lose their label must arrive in TN."
)
def lost_the_false_negatives(tp: int, fp: int, fn: int, tn: int, ratio: float) -> Counts:
    return tp / ratio, fp + tp - tp / ratio, fn / ratio, tn


_BANDED = ["race", "score_text", "two_year_recid", "screened_after_2014_04_01"]
_TOLERANCES = (1.1, 1.25, 1.5)


def _banded(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated, and large enough that no plan needs more extra arrests than there are arrests."""
    n = 4000 + 100 * size
    black = rng.random(n) < 0.55
    band = np.digitize(rng.random(n) + 0.1 * black, [0.42, 0.74])
    rearrested = rng.random(n) < 0.3 + 0.17 * band + 0.02 * black
    # As in the real file, only the rearrested were kept if they were screened late.
    late = rearrested & (rng.random(n) < 0.25)
    values = [
        np.where(black, "Black", "White"),
        np.array(["Low", "Medium", "High"])[band],
        rearrested.astype(int),
        late.astype(int),
    ]
    return {
        "defendants": shuffled_with_gaps(pd.DataFrame(dict(zip(_BANDED, values, strict=True))), rng)
    }


_RULE = ToleranceRule(below="fragile", above="robust")


def _nearest_rival(plans: pd.DataFrame) -> str:
    """In words, because one column among 48 is hard to follow down the figure."""
    if not plans["is_yours"].any():
        return ""
    own = plans[plans["is_yours"]].iloc[0]
    rivals = plans[plans["conclusion"] != own["conclusion"]]
    # On a tie, the first of these is preferred: the question is mainly about the model.
    names = ["model", "band", "sample", "margin"]
    differs = rivals[names] != own[names]
    nearest = (differs * [10, 11, 12, 13]).sum(axis="columns").idxmin()
    rival = rivals.loc[nearest]
    changes = " and ".join(f"the {n} to `{rival[n]}`" for n in names if differs.loc[nearest, n])
    return (
        f"\n\nFor a plan near yours that concludes differently, change {changes}. It gives "
        f"{rival['estimate']:.2f} ({rival['low']:.2f} to {rival['high']:.2f}), and concludes "
        f"“{rival['conclusion']}”."
    )


def _what_moves_the_tipping_point(plans: pd.DataFrame) -> str:
    def verdicts(tolerance: float) -> str:
        robust, fragile = (plans["low"] > tolerance).sum(), (plans["high"] < tolerance).sum()
        return f"At {tolerance}, {robust} plans conclude “robust” and {fragile} “fragile”."

    def span(ratios: pd.Series) -> str:
        return f"{ratios.min():.2f} to {ratios.max():.2f}"

    def at_margin(margin: float) -> str:
        return span(plans.loc[plans["margin"] == margin, "estimate"])

    alike = plans[(plans["sample"] == "corrected") & (plans["margin"] == 0.05)]
    by_model = alike.set_index(["band", "model"])["estimate"].unstack("band")
    return (
        f"The tipping point runs from {span(plans['estimate'])}. A larger margin always takes a "
        f"larger bias: {at_margin(0.02)} for a margin of 2 points, and {at_margin(0.1)} for 10.\n\n"
        "The model matters most in the High band. In the corrected file, with a margin of 5 "
        f"points, the four models give {span(by_model['High'])} there, and "
        f"{span(by_model['Medium'])} in the Medium band. If your band gets a smaller share of the "
        "extra arrests, more of them are needed in total. The models disagree about the Low and "
        "High bands, but each gives the Medium band about the same share.\n\n"
        "The tolerance does most to decide the conclusion. "
        f"{' '.join(map(verdicts, _TOLERANCES))} The rest cannot tell. No tolerance gives both "
        "“robust” and “fragile”. So two analysts who reach opposite conclusions must have chosen "
        "different tolerances, which means that they believe different things about policing.\n\n"
        f"Chance matters too: {(plans['low'] <= 1).sum()} of the {len(plans)} intervals reach down "
        "to 1, which is no bias at all. Compare this with ProPublica's gap in FPRs, which extra "
        "arrests could not close at any ratio. The rejoinder's claim is much more sensitive to "
        f"them. But no plan tells us what the policing ratio really is.{_nearest_rival(plans)}"
    )


policing = Investigation(
    lesson,
    "policing",
    question="How biased would arrests have to be to overturn the rejoinder?",
    choices={
        "sample": {
            "as published": "with the late screenings",
            "corrected": "without the late screenings",
        },
        "band": {"High": "for the High band", "Medium": "for the Medium band"},
        "model": {
            "same share": "with extra arrests as the same share of every band's rearrests",
            "stops": "with the same chance of an extra arrest for every Black defendant",
            "minor": "with extra arrests weighted towards low scores",
            "watched": "with extra arrests weighted towards high scores",
        },
        "margin": {m: f"with a margin of {100 * m:.0f} points" for m in (0.02, 0.05, 0.1)},
        "tolerance": {t: f"against a policing ratio of {t}" for t in _TOLERANCES},
    },
    for_the_conclusion=["tolerance"],
    example={
        "sample": "corrected",
        "band": "High",
        "model": "same share",
        "margin": 0.05,
        "tolerance": 1.5,
    },
    data=lambda: {"defendants": black_and_white(propublica_filter(load_compas()))[_BANDED]},
    conclusions=_RULE.conclusions,
    conclude=_RULE,
    axis="Policing ratio at the tipping point",
    plotted=lambda r: {"estimate": r["ratio"], "low": r["low"], "high": r["high"]},
    guides=lambda plan: [plan["tolerance"]],
    debrief=_what_moves_the_tipping_point,
)


@policing.analysis(
    generate=_banded,
    tolerance=1e-4,
    hints=[
        "Work backwards from your band. How far must its Black rate fall? How many arrests is "
        "that? And if your band has that many extra arrests, how many do all three bands have?",
        "Keep your sample. In your band, find each race's rearrest rate and number of people. "
        "The Black rate must fall by the gap plus your margin. Multiply that fall by the number of "
        "Black defendants in the band, and you have the band's extra arrests.",
        'Group the Black defendants of your sample by `score_text`. For `"two_year_recid"`, '
        "`.sum()` gives each band's rearrests, and `.size()` its people. Make the three weights of "
        "your model. Pick the bands by name, since `groupby` puts them in alphabetical order. Your "
        "band's share is its weight divided by the total weight.",
        "If a band has 30 extra arrests, and gets a quarter of them all, there are 30 / 0.25 = 120 "
        "in all. Put your total into the formula for the ratio. Then use a loop to do the same for "
        "the gap minus 1.96 standard errors, and for the gap plus 1.96 standard errors.",
    ],
)
def policing_analysis(defendants: pd.DataFrame, plan: Plan) -> dict[str, float]:
    people = defendants
    if plan["sample"] == "corrected":
        people = people[people["screened_after_2014_04_01"] == 0]
    in_band = people[people["score_text"] == plan["band"]].groupby("race")["two_year_recid"]
    rate, n = in_band.mean(), in_band.size()
    gap = rate["Black"] - rate["White"]
    reach = 1.96 * np.sqrt((rate * (1 - rate) / n).sum())
    black = people[people["race"] == "Black"]
    by_band = black.groupby("score_text")["two_year_recid"]
    factors = {"minor": [2, 1.5, 1], "watched": [1, 1.5, 2]}.get(plan["model"], 1)
    counted = by_band.size() if plan["model"] == "stops" else by_band.sum()
    weights = counted[["Low", "Medium", "High"]] * factors
    share = weights[plan["band"]] / weights.sum()
    rearrests = black["two_year_recid"].sum()
    result = {}
    for name, start in {"ratio": gap, "low": gap - reach, "high": gap + reach}.items():
        extra = (start + plan["margin"]) * n["Black"] / share
        result[name] = rearrests / (rearrests - extra)
    return result


@policing_analysis.steps
def _(defendants: pd.DataFrame, plan: Plan) -> dict[str, object]:
    is_followed = defendants["screened_after_2014_04_01"] == 0
    people = defendants[is_followed] if plan["sample"] == "corrected" else defendants
    by_band = people.groupby(["race", "score_text"])["two_year_recid"]
    counts = by_band.agg(people="size", rearrested="sum", rate="mean")
    black, white = (counts.loc[(race, plan["band"])] for race in ("Black", "White"))
    gap = black["rate"] - white["rate"]
    variance = sum(race["rate"] * (1 - race["rate"]) / race["people"] for race in (black, white))
    factors = {"minor": [2, 1.5, 1], "watched": [1, 1.5, 2]}.get(plan["model"], 1)
    counted = "people" if plan["model"] == "stops" else "rearrested"
    weights = counts.loc["Black", counted][["Low", "Medium", "High"]] * factors
    share = weights[plan["band"]] / weights.sum()
    extra = (gap + plan["margin"]) * black["people"]
    return {
        "People in your sample": len(people),
        "Their counts": counts,
        "The recorded gap in your band": gap,
        "Its standard error": np.sqrt(variance),
        "Extra arrests in your band, at the tipping point": extra,
        "The three weights": weights.to_dict(),
        "Your band's share of the weight": share,
        "Extra arrests in all three bands": extra / share,
        "Rearrested Black defendants in all three bands": counts.loc["Black", "rearrested"].sum(),
    }


policing_analysis.edit(
    "left_out_the_margin",
    "That is the ratio at which the two rates become equal. The Black rate must fall further, "
    "until it is below the White rate by your margin.",
    ('(start + plan["margin"])', "start"),
)
policing_analysis.edit(
    "subtracted_the_margin",
    "You brought the gap down to plus your margin. It must reach minus your margin, so the Black "
    "rate must fall by the gap and the margin together.",
    ('start + plan["margin"]', 'start - plan["margin"]'),
)
policing_analysis.edit(
    "white_minus_black",
    "Your gap is the White rate minus the Black rate. Turn it round.",
    ('rate["Black"] - rate["White"]', 'rate["White"] - rate["Black"]'),
)
policing_analysis.edit(
    "only_the_bands_extra_arrests",
    "You counted only the extra arrests in your band. The other two bands have some too, and the "
    "ratio is about all three. Use your band's share of the weight to find the total.",
    (" / share", ""),
)
policing_analysis.edit(
    "multiplied_by_the_share",
    "You multiplied your band's extra arrests by its share. They are already that share of the "
    "total, so divide to find the total.",
    (" / share", " * share"),
)
policing_analysis.edit(
    "fall_times_the_rearrested",
    "You turned the fall in the rate into arrests with the band's rearrested people. The rate is a "
    "share of all the Black defendants in the band, so multiply by that number.",
    ('n["Black"]', 'in_band.sum()["Black"]'),
)
policing_analysis.edit(
    "fall_times_both_races",
    "You multiplied the fall in the rate by everyone in the band. Only the Black rate falls, so "
    "multiply by the band's Black defendants.",
    ('n["Black"]', "n.sum()"),
)
policing_analysis.edit(
    "ratio_upside_down",
    "Your ratios are upside down. The recorded rearrests go on top, and those that remain under "
    "even policing go underneath.",
    ("rearrests / (rearrests - extra)", "(rearrests - extra) / rearrests"),
)
policing_analysis.edit(
    "added_the_extra_arrests",
    "You added the extra arrests to the recorded ones. They are already among them. Take them "
    "away to find the rearrests under even policing.",
    ("rearrests / (rearrests - extra)", "(rearrests + extra) / rearrests"),
)
policing_analysis.edit(
    "rearrests_of_both_races",
    "Your ratio counts the rearrests of both races. It is about Black defendants alone.",
    ('rearrests = black["two_year_recid"]', 'rearrests = people["two_year_recid"]'),
)
policing_analysis.edit(
    "weights_of_both_races",
    "Your weights count the defendants of both races. Count only the Black defendants.",
    ("black.groupby(", "people.groupby("),
)
policing_analysis.edit(
    "one_standard_error",
    "The tipping point is right, but your interval for the gap reaches only one standard error to "
    "each side. A 95% interval reaches 1.96 of them.",
    ("1.96 * ", ""),
)
policing_analysis.edit(
    "interval_around_the_ratio",
    "The tipping point is right. But the standard error belongs to the gap, and you applied it to "
    "the ratio. Work out the ratio again from each end of the gap's interval.",
    ('(start + plan["margin"])', '(gap + plan["margin"])'),
    ("(rearrests - extra)", "(rearrests - extra) + start - gap"),
)
policing_analysis.edit(
    "no_square_root",
    "The tipping point is right, but its interval is far too narrow. Take the square root in the "
    "standard error.",
    ("np.sqrt((rate * (1 - rate) / n).sum())", "(rate * (1 - rate) / n).sum()"),
)
