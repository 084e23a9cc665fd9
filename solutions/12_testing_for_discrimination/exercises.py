"""Lesson 12: Berkeley's rates, Boston's regressions, balance, and the résumé experiment."""

import numpy as np
import pandas as pd

from helpers.data.studies import load_boston
from helpers.exercises.choices import AnyOf, Plan
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled
from helpers.exercises.tolerance import ToleranceRule

lesson = Lesson("12")

lesson.prediction(
    "departments", "In how many departments were women admitted at the lower rate?", low=0, high=6
)
lesson.prediction("gap_left", "What share of Boston's gap is left, given finances?", percent=True)
lesson.prediction(
    "controls",
    "What does controlling for the rest of the résumé do to the gap?",
    choices=["halves it", "almost nothing", "doubles it"],
)


def _departments(rng: np.random.Generator, size: int) -> Arguments:
    names = list("ABCDEFGH")[: min(8, 2 + size // 3)]
    applied = 10 * rng.integers(1, 10, 2 * len(names))
    table = pd.DataFrame(
        {
            "department": np.repeat(names, 2),
            "sex": ["Female", "Male"] * len(names),
            "applied": applied,
            "admitted": rng.integers(0, applied),
        }
    )
    return {"admissions": shuffled(table, rng)}


_TWO_DEPARTMENTS = pd.DataFrame(
    {
        "department": ["A", "A", "B", "B"],
        "sex": ["Female", "Male", "Female", "Male"],
        "applied": [10, 50, 30, 10],
        "admitted": [8, 35, 6, 1],
    }
)


@lesson.exercise(
    title="The overall rates",
    examples=[{"admissions": _TWO_DEPARTMENTS}],
    generate=_departments,
    hints=[
        "A row stands for many people. Add up the people first, and divide afterwards.",
        '`admissions.groupby("sex")["applied"].sum()` gives each sex\'s applicants.',
        "Do the same for `admitted`, and divide one Series by the other.",
    ],
)
def overall_rates(admissions: pd.DataFrame) -> pd.Series:
    totals = admissions.groupby("sex")[["admitted", "applied"]].sum()
    return totals["admitted"] / totals["applied"]


@overall_rates.steps
def _(admissions: pd.DataFrame) -> dict[str, object]:
    by_sex = admissions.groupby("sex")
    return {"Admitted": by_sex["admitted"].sum(), "Out of": by_sex["applied"].sum()}


@overall_rates.mistake(
    "You averaged the departments' rates, so a tiny department counts as much as a huge "
    "one. Add up the people, and then divide."
)
def averaged_the_departments(admissions: pd.DataFrame) -> object:
    return (admissions["admitted"] / admissions["applied"]).groupby(admissions["sex"]).mean()


@overall_rates.mistake(
    "You divided by all the applicants. The women's rate is a share of the women alone."
)
def divided_by_everyone(admissions: pd.DataFrame) -> object:
    by_sex = admissions.groupby("sex")
    return by_sex["admitted"].sum() / admissions["applied"].sum()


@overall_rates.mistake(
    "This is each sex's share of the places. We want the share of its applicants who got one."
)
def shared_out_the_places(admissions: pd.DataFrame) -> object:
    by_sex = admissions.groupby("sex")
    return by_sex["admitted"].sum() / admissions["admitted"].sum()


@overall_rates.mistake(
    "A row is a whole department, so the mean of `admitted` is a number of people, not a "
    "rate. You need `applied` too."
)
def averaged_the_counts(admissions: pd.DataFrame) -> object:
    return admissions.groupby("sex")["admitted"].mean()


@overall_rates.mistake("These are numbers of people. Divide by how many of each sex applied.")
def counted_the_admitted(admissions: pd.DataFrame) -> object:
    return admissions.groupby("sex")["admitted"].sum()


@overall_rates.mistake("The fraction is upside down. A rate is never above 1.")
def upside_down(admissions: pd.DataFrame) -> object:
    by_sex = admissions.groupby("sex")
    return by_sex["applied"].sum() / by_sex["admitted"].sum()


@overall_rates.mistake("`applied` already includes those who were admitted. Do not add them again.")
def counted_the_admitted_twice(admissions: pd.DataFrame) -> object:
    by_sex = admissions.groupby("sex")
    return by_sex["admitted"].sum() / (by_sex["applied"].sum() + by_sex["admitted"].sum())


@overall_rates.mistake(
    "You have a rate for every row. Add up the departments to get one for each sex."
)
def left_the_rows_apart(admissions: pd.DataFrame) -> object:
    return admissions["admitted"] / admissions["applied"]


@lesson.exercise(
    title="One mix of departments",
    examples=[{"admissions": _TWO_DEPARTMENTS}],
    generate=_departments,
    hints=[
        "You need two things: each sex's rate in each department, and one weight for each "
        "department.",
        "Make the tables `applied` and `admitted` with `.pivot`, as above. One divided by "
        "the other gives the rates.",
        "`applied.sum(axis=1)` adds across each row, and gives each department's size. "
        "Divide the sizes by their total to get the weights.",
        'The women\'s result is `(rates["Female"] * weights).sum()`. The men get the same weights.',
    ],
)
def standardised_rates(admissions: pd.DataFrame) -> pd.Series:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"].sum(axis=1)
    return sizes @ (wide["admitted"] / wide["applied"]) / sizes.sum()


@standardised_rates.steps
def _(admissions: pd.DataFrame) -> dict[str, object]:
    wide = admissions.pivot(index="department", columns="sex")
    rates, sizes = wide["admitted"] / wide["applied"], wide["applied"].sum(axis=1)
    return {
        "The rates": rates,
        "Each department's share of all applicants": sizes / sizes.sum(),
        "Rate times share, to be added up": rates.mul(sizes / sizes.sum(), axis=0),
    }


@standardised_rates.mistake(
    "These are the overall rates again, because each sex is weighted by its own "
    "applications. Both need the same weights, from all the applicants together."
)
def kept_each_own_mix(admissions: pd.DataFrame) -> object:
    totals = admissions.groupby("sex")[["admitted", "applied"]].sum()
    return totals["admitted"] / totals["applied"]


@standardised_rates.mistake(
    "You gave every department the same weight. That is one possible mix, but here each "
    "should count by its share of all the applicants."
)
def weighted_equally(admissions: pd.DataFrame) -> object:
    return (admissions["admitted"] / admissions["applied"]).groupby(admissions["sex"]).mean()


@standardised_rates.mistake(
    "You weighted each department by how many it admitted. Use how many applied."
)
def weighted_by_places(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["admitted"].sum(axis=1)
    return sizes @ (wide["admitted"] / wide["applied"]) / sizes.sum()


@standardised_rates.mistake(
    "Both sexes have the men's mix of departments. Use that of women and men together."
)
def used_the_mens_mix(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"]["Male"]
    return sizes @ (wide["admitted"] / wide["applied"]) / sizes.sum()


@standardised_rates.mistake(
    "Both sexes have the women's mix of departments. Use that of women and men together."
)
def used_the_womens_mix(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"]["Female"]
    return sizes @ (wide["admitted"] / wide["applied"]) / sizes.sum()


@standardised_rates.mistake(
    "Your weights are numbers of people. Divide them by their total, so that they add up to 1."
)
def weights_are_counts(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"].sum(axis=1)
    return sizes @ (wide["admitted"] / wide["applied"])


@standardised_rates.mistake(
    "The weights already add up to 1, so add the weighted rates. A mean divides a second time."
)
def averaged_after_weighting(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"].sum(axis=1)
    return sizes @ (wide["admitted"] / wide["applied"]) / sizes.sum() / len(sizes)


@standardised_rates.mistake(
    "A table times a Series matches the Series' labels to the table's *columns*, and the "
    "sexes are not departments. Multiply one sex's column at a time."
)
def multiplied_the_whole_table(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"].sum(axis=1)
    return (wide["admitted"] / wide["applied"] * (sizes / sizes.sum())).sum()


@standardised_rates.mistake(
    "Both results are 0, as when the weights are all NaN. Print them. `.sum()` on a pivoted table "
    "gives a total for each sex, but the sizes must be divided by one number, their own total."
)
def divided_by_each_sexs_total(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    weights = wide["applied"].sum(axis=1) / wide["applied"].sum()
    rates = wide["admitted"] / wide["applied"]
    return {sex: (rates[sex] * weights).sum() for sex in rates}


@standardised_rates.mistake("You weighted the numbers admitted. Turn them into rates first.")
def weighted_the_counts(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"].sum(axis=1)
    return sizes @ wide["admitted"] / sizes.sum()


@standardised_rates.mistake(
    "You have each department's part. Add them up, to get one number for each sex."
)
def did_not_add_up(admissions: pd.DataFrame) -> object:
    wide = admissions.pivot(index="department", columns="sex")
    sizes = wide["applied"].sum(axis=1)
    return (wide["admitted"] / wide["applied"]).mul(sizes, axis=0) / sizes.sum()


_FINANCES = [
    "payments", "housing", "medium", "high", "consumer_credit", "mortgage_credit", "bad_record",
    "insurance_refused", "self_employed",
]  # fmt: skip
_CONTROLS = {"nothing": [], "payments": ["payments"], "finances": _FINANCES}


def _applications(rng: np.random.Generator, size: int) -> Arguments:
    table = load_boston().sample(600, random_state=rng)
    # Enough stand on each edge of the middle band for a wrong edge to show.
    table.loc[table.index[:60], "loan_to_value"] = np.repeat([0.8, 0.95], 30)
    return {"applications": table}


def _with_terms(applications: pd.DataFrame) -> pd.DataFrame:
    return applications.assign(
        black=applications["race"] == "Black",
        medium=applications["loan_to_value"].between(0.8, 0.95),
        high=applications["loan_to_value"] > 0.95,
    ).astype({"black": int, "medium": int, "high": int})


@lesson.finding(
    title="Boston's three gaps",
    generate=_applications,
    tolerance=1e-5,
    hints=[
        "Start with three new columns of 0 and 1: `black`, `medium` and `high`. The low "
        "band needs none, since it is what the other two are compared with.",
        'Get one model working. Its formula is `"denied ~ black"`, and its gap should be '
        "the difference between the two denial rates. Fit it as in the example, and read "
        "`black` from `.params` and `.conf_int()`.",
        "The second formula adds `payments`. The third adds eight more terms to that: "
        "`housing`, `medium`, `high`, the two credit histories, `bad_record`, "
        "`insurance_refused` and `self_employed`.",
        "Put the formulas in a dictionary, and loop over it. Each time, store `rows[name] = "
        '{"gap": ..., "low": ..., "high": ...}`. End with `pd.DataFrame(rows).T`.',
    ],
)
def boston_gaps(applications: pd.DataFrame) -> pd.DataFrame:
    from statsmodels.regression.linear_model import OLS

    table, rows = _with_terms(applications).assign(constant=1), {}
    for name, controls in _CONTROLS.items():
        model = OLS(table["denied"], table[["constant", "black", *controls]]).fit(cov_type="HC1")
        rows[name] = [model.params["black"], *model.conf_int().loc["black"]]
    return pd.DataFrame(rows, index=["gap", "low", "high"]).T


@boston_gaps.steps
def _(applications: pd.DataFrame) -> dict[str, object]:
    counts = _with_terms(applications)[["black", "medium", "high"]].sum()
    return {
        "How many have a 1 in each new column": counts,
        **{f"The terms for {name}": ["black", *terms] for name, terms in _CONTROLS.items()},
    }


@boston_gaps.base
def _(applications: pd.DataFrame) -> pd.DataFrame:
    import statsmodels.formula.api as smf

    ratio, rows = applications["loan_to_value"], {}
    table = applications.assign(black=1 * (applications["race"] == "Black"))
    table = table.assign(medium=ratio.between(0.8, 0.95), high=ratio > 0.95)
    full = " + payments + housing + medium + high + consumer_credit + mortgage_credit"
    full += " + bad_record + insurance_refused + self_employed"
    for name, terms in [("nothing", ""), ("payments", " + payments"), ("finances", full)]:
        model = smf.ols("denied ~ black" + terms, table).fit(cov_type="HC1")
        rows[name] = [model.params["black"], *model.conf_int().loc["black"]]
    return pd.DataFrame(rows, index=["gap", "low", "high"]).T


boston_gaps.edit(
    "compared_white_with_black",
    "Every sign is reversed, so these are White minus Black. Given the column `race`, "
    "statsmodels compares with whichever word comes first in the alphabet. Make your own "
    "column, with 1 for Black applicants.",
    ('"Black"', '"White"'),
)
boston_gaps.edit(
    "used_plain_intervals",
    "The gaps are right, but the intervals assume that every outcome is equally hard to "
    "predict. Ask `.fit` for robust ones, as the example does.",
    ('cov_type="HC1"', ""),
)
boston_gaps.edit(
    "did_not_band",
    "The last model has `loan_to_value` as a plain number, so each step counts the same. "
    "Use the bands in its place.",
    ('ratio, rows = applications["loan_to_value"], {}', "rows = {}"),
    ("table = table.assign(medium=ratio.between(0.8, 0.95), high=ratio > 0.95)\n    ", ""),
    ("medium + high", "loan_to_value"),
)
boston_gaps.edit(
    "put_the_lower_edge_in_low",
    "Nearly. A loan of exactly 0.8 of the value belongs in the medium band, and yours is in "
    "the low one. `pd.cut` does that, and so does `>`.",
    ("ratio.between(0.8, 0.95)", 'ratio.between(0.8, 0.95, inclusive="right")'),
)
boston_gaps.edit(
    "put_the_upper_edge_in_high",
    "Nearly. A loan of exactly 0.95 of the value belongs in the medium band, and yours is "
    "in the high one.",
    ("(0.8, 0.95), high=ratio >", '(0.8, 0.95, inclusive="left"), high=ratio >='),
)
boston_gaps.edit(
    "numbered_the_bands",
    "One column of 0, 1 and 2 forces the high band to count twice as much as the medium "
    "one. Give each of those two its own column.",
    (
        "table.assign(medium=ratio.between(0.8, 0.95), high=ratio > 0.95)",
        "table.assign(band=1 * (ratio >= 0.8) + 1 * (ratio > 0.95))",
    ),
    ("medium + high", "band"),
)
boston_gaps.edit(
    "dropped_payments",
    "The last model has lost `payments`. It keeps that, and adds the rest.",
    ("payments + ", ""),
)
boston_gaps.edit(
    "left_out_the_bands",
    "The last model knows nothing of the loan's size. Add your two bands to its formula.",
    ("medium + high + ", ""),
)
boston_gaps.edit(
    "left_out_housing",
    "The last model lacks `housing`. Tick off its terms against the table of columns.",
    ("housing + ", ""),
)
boston_gaps.edit(
    "left_out_self_employment",
    "The last model lacks `self_employed`, which counts as one of the eight financial columns.",
    (" + self_employed", ""),
)
boston_gaps.edit(
    "found_nobody_black",
    "Every gap is 0, because your new column is 0 for everyone. The value in `race` is "
    '`"Black"`, with a capital.',
    ('"Black"', '"black"'),
)
boston_gaps.edit(
    "kept_the_ratio_too",
    "The last model has both the bands and `loan_to_value` itself. The bands take its place.",
    ("self_employed", "self_employed + loan_to_value"),
)
boston_gaps.edit(
    "fitted_a_logit",
    "These are differences in log-odds, from `smf.logit`. Use `smf.ols`, whose coefficients "
    "are differences in rates.",
    (
        'smf.ols("denied ~ black" + terms, table).fit(cov_type="HC1")',
        'smf.logit("denied ~ black" + terms, table).fit(disp=0, cov_type="HC1")',
    ),
)
boston_gaps.edit(
    "fitted_a_plain_logit",
    "These are differences in log-odds, from `smf.logit`. Use `smf.ols`, and ask `.fit` for "
    "robust intervals, as the example does.",
    ("smf.ols", "smf.logit"),
    ('cov_type="HC1"', "disp=0"),
)
boston_gaps.edit(
    "left_black_as_true_or_false",
    "The model has no term called `black`. statsmodels renames a column of words or of True "
    "and False, as in `black[T.True]`. Make a column of 0 and 1 with `.astype(int)`, and "
    "use that in the formula.",
    ('1 * (applications["race"] == "Black")', 'applications["race"] == "Black"'),
)
boston_gaps.edit(
    "left_it_on_its_side",
    "The numbers are right, but the models should be the rows. Turn the table with `.T`.",
    (
        'pd.DataFrame(rows, index=["gap", "low", "high"]).T',
        'pd.DataFrame(rows, index=["gap", "low", "high"])',
    ),
)


def _loan_files(rng: np.random.Generator, size: int) -> Arguments:
    """Real rows, some altered so that every control varies in each race, and every rule bites."""
    table = load_boston().groupby("race").sample(200 + 10 * size, random_state=rng)
    table["insurance_refused"] |= rng.binomial(1, 0.08, len(table))
    for column in ("payments", "housing", "loan_to_value"):
        table.loc[rng.choice(table.index, 16, replace=False), column] = [1.0, 1.3] * 8
    # Groups of unequal size tell the mean of everyone from the mean of the two groups' means.
    return {"files": shuffled(_with_terms(table.iloc[60:]), rng)}


_RULE = ToleranceRule(above="large enough to act on", below="too small to act on")


def _what_divides_them(plans: pd.DataFrame) -> str:
    gaps = plans["estimate"]

    def effect(word: str) -> str:
        has_it = plans["controls"].map(lambda controls: word in controls)
        return f"{gaps[~has_it].mean() - gaps[has_it].mean():.1f}"

    fullest = plans[(plans["controls"].map(len) == 4) & (plans["sample"] == "everyone")]
    at = fullest.set_index("finances")["estimate"]
    kept, dropped = (gaps[plans["sample"] == s].to_numpy() for s in ("everyone", "no extremes"))
    return (
        f"The gap runs from {gaps.min():.1f} to {gaps.max():.1f} points, and "
        f"{sum(plans['low'] > 0)} of the {len(plans)} intervals lie wholly above zero. So the "
        "plans agree on the direction, and not on the size.\n\n"
        f"**The controls.** On average, holding credit fixed lowers the gap by {effect('credit')} "
        f"points, insurance by {effect('insurance')}, the loan by {effect('loan')} and income by "
        f"{effect('income')}. The data cannot say which of them belong in the model. That depends "
        "on whose conduct you are asking about.\n\n"
        f"**The finances.** With every row and every control, the gap is {at['Black']:.1f} points "
        f"at the Black applicants' finances, and {at['White']:.1f} at the White applicants'. "
        "That difference is uncertain, since it rests on a few hundred Black applicants. Nor does "
        "it show that lenders single out weak files. One extra demand on every Black applicant "
        "would also change more decisions where files are close to being refused.\n\n"
        f"**The sample.** Dropping the extremes moves no result by more than "
        f"{np.abs(kept - dropped).max():.1f} points. That does not answer Day and Liebowitz, since "
        "a record can be wrong without being extreme."
    )


lending = Investigation(
    lesson,
    "lending",
    question="How large is Boston's gap?",
    choices={
        "controls": AnyOf(("income", "loan", "credit", "insurance"), "holding {} fixed"),
        "sample": {"everyone": "with every row", "no extremes": "without the extreme rows"},
        "finances": {
            "Black": "at the Black applicants' mean finances",
            "White": "at the White applicants' mean finances",
            "all": "at the whole sample's mean finances",
        },
        "tolerance": {
            t: f"with a tolerance of {100 * t:.0f} points" for t in (0.02, 0.05, 0.1, 0.15)
        },
    },
    for_the_conclusion=["tolerance"],
    example={
        "controls": ["income", "loan", "credit"],
        "sample": "no extremes",
        "finances": "Black",
        "tolerance": 0.05,
    },
    data=lambda: {"files": _with_terms(load_boston())},
    conclusions=_RULE.conclusions,
    conclude=_RULE,
    axis="Black refusals minus White, in points",
    plotted=lambda r: {"estimate": 100 * r["gap"], "low": 100 * r["low"], "high": 100 * r["high"]},
    guides=lambda plan: [100 * plan["tolerance"]],
    debrief=_what_divides_them,
)


@lending.analysis(
    generate=_loan_files,
    tolerance=1e-5,
    hints=[
        "Work in this order: keep your sample, centre your controls, and fit one model. Leave "
        "`denied` and `black` as they are.",
        "List the columns that your words stand for, as `controls`. For the people whose finances "
        "you chose, `people[controls].mean()` gives all their means. Subtract those same means "
        "from `sample[controls]`, for Black and White applicants alike.",
        'Put `denied` and `black` beside the centred columns. The formula is `"denied ~ black * '
        '(...)"`, with your columns in the brackets, joined by `+`. With no controls, it is '
        '`"denied ~ black"`. Fit it, and read the term `black`, as in exercise 3.',
    ],
)
def lending_analysis(files: pd.DataFrame, plan: Plan) -> dict[str, float]:
    columns = {
        "income": ["payments", "housing", "self_employed"],
        "loan": ["medium", "high"],
        "credit": ["consumer_credit", "mortgage_credit", "bad_record"],
        "insurance": ["insurance_refused"],
    }
    controls = [column for word in plan["controls"] for column in columns[word]]
    sample = files
    if plan["sample"] == "no extremes":
        sample = files[(files[["payments", "housing", "loan_to_value"]] <= 1).all(axis=1)]
    people = sample if plan["finances"] == "all" else sample[sample["race"] == plan["finances"]]
    x = sample[controls].to_numpy(float) - people[controls].to_numpy(float).mean(axis=0)
    black, denied = sample[["black"]].to_numpy(), sample["denied"].to_numpy()
    # Least squares and HC1 in NumPy, since statsmodels is too slow for so many plans.
    terms = np.column_stack([black, np.ones(len(x)), x, black * x])
    solver = np.linalg.pinv(terms)
    errors, (n, k) = denied - terms @ (solver @ denied), terms.shape
    variance = solver[0] ** 2 @ errors**2 * n / (n - k)
    gap, margin = solver[0] @ denied, 1.959964 * np.sqrt(variance)
    return {"gap": gap, "low": gap - margin, "high": gap + margin}


@lending_analysis.steps
def _(files: pd.DataFrame, plan: Plan) -> dict[str, object]:
    is_plain = (files[["payments", "housing", "loan_to_value"]] <= 1).all(axis=1)
    sample = files[is_plain] if plan["sample"] == "no extremes" else files
    people = sample if plan["finances"] == "all" else sample[sample["race"] == plan["finances"]]
    return {
        "People in your sample": len(sample),
        "People whose finances you chose": len(people),
        "Their means, of which you need only your controls": people[_FINANCES].mean(),
        "Terms in `model.params`": "Intercept, black, each control, and black:control for each",
    }


lending_analysis.edit(
    "left_out_the_interactions",
    "This model has one gap for everyone, as in exercise 3, so centring changes nothing. Let "
    "`black` interact with every control, with `*` and brackets in the formula.",
    ("x, black * x]", "x]"),
)
lending_analysis.edit(
    "did_not_centre",
    "This is the gap for someone whose controls are all zero. Subtract the means that you chose "
    "from the controls, and fit the model to that new table.",
    (" - people[controls].to_numpy(float).mean(axis=0)", ""),
)
lending_analysis.edit(
    "centred_each_race_on_itself",
    "You centred each race on its own means, so you compare people with different finances, and "
    "get the whole gap back. Subtract one set of means from every row.",
    (
        "people[controls].to_numpy(float).mean(axis=0)",
        'sample.groupby("race")[controls].transform("mean").to_numpy(float)',
    ),
)
lending_analysis.edit(
    "centred_before_dropping",
    "Nearly. Your means include the extreme rows. Drop those first, and then take the means.",
    (
        'sample if plan["finances"] == "all" else sample[sample["race"]',
        'files if plan["finances"] == "all" else files[files["race"]',
    ),
)
lending_analysis.edit(
    "dropped_exactly_one",
    "Nearly. A value of exactly 1 is not above 1, so that row stays in the sample.",
    ("<= 1", "< 1"),
)
lending_analysis.edit(
    "kept_the_extreme_loans",
    "Your sample still has the rows whose `loan_to_value` is above 1. The rule covers "
    "three columns.",
    ('"housing", "loan_to_value"]', '"housing"]'),
)
lending_analysis.edit(
    "used_plain_intervals",
    "The gap is right, but the interval assumes that every outcome is equally hard to predict. "
    "Ask `.fit` for a robust one, as in exercise 3.",
    ("solver[0] ** 2 @ errors**2 * n", "(solver[0] ** 2).sum() * (errors**2).sum()"),
    # For plain intervals, statsmodels takes its multiplier from the t distribution.
    ("gap, margin =", "from scipy.special import stdtrit\n    gap, margin ="),
    ("1.959964", "stdtrit(n - k, 0.975)"),
)
lending_analysis.edit(
    "did_not_centre_the_flags",
    "You left the columns of 0 and 1 as they were, so this is the gap for someone who has 0 in "
    "all of them. Centre those too.",
    (".mean(axis=0)", ".mean(axis=0) * (sample[controls].nunique() > 2).to_numpy()"),
)
lending_analysis.edit(
    "left_out_the_brackets",
    "Only your first control interacts with `black`. Put brackets round all the controls, as in "
    "`black * (v + w)`.",
    ("black * x]", "black * x[:, :1]]"),
)
lending_analysis.edit(
    "compared_white_with_black",
    "The sign is reversed, so this is White minus Black. Use the column `black`, and not `race`.",
    ('sample[["black"]].to_numpy()', '1 - sample[["black"]].to_numpy()'),
)
lending_analysis.edit(
    "did_not_band",
    "Your model has `loan_to_value` as a plain number. The loan's columns are `medium` and `high`.",
    ('["medium", "high"]', '["loan_to_value"]'),
)
lending_analysis.edit(
    "left_out_self_employment",
    "The word `income` stands for three columns, and your model lacks `self_employed`.",
    (', "self_employed"', ""),
)


def _files(rng: np.random.Generator, size: int) -> Arguments:
    n = 4 + size
    table = pd.DataFrame(
        {
            "race": ["Black", "White", *rng.choice(["Black", "White"], n - 2)],
            "experience": rng.permutation(20 + size)[:n],
            "college": rng.permutation([0, 1, *rng.integers(0, 2, n - 2)]),
            "debts": rng.permutation(10 + size)[:n] / 10,
        }
    )
    columns = rng.permutation(["experience", "college", "debts"])[: rng.integers(1, 3)].tolist()
    return {"table": shuffled(table, rng), "columns": columns}


_THREE_FILES = pd.DataFrame({"race": ["Black", "White", "White"], "experience": [2, 4, 6]})


@lesson.exercise(
    title="Are the groups alike?",
    examples=[{"table": _THREE_FILES, "columns": ["experience"]}],
    generate=_files,
    hints=[
        "For each column you need three numbers: two groups' means, and everyone's standard "
        "deviation.",
        '`table[table["race"] == "Black"][columns].mean()` gives one group\'s mean of every '
        "column at once.",
        "Subtract the White means from those, in brackets, and divide by `table[columns].std()`.",
    ],
)
def imbalance(table: pd.DataFrame, columns: list[str]) -> pd.Series:
    means = table.groupby("race")[columns].mean()
    return (means.loc["Black"] - means.loc["White"]) / table[columns].std()


@imbalance.steps
def _(table: pd.DataFrame, columns: list[str]) -> dict[str, object]:
    return {
        "The groups' means": table.groupby("race")[columns].mean(),
        "Everyone's standard deviation": table[columns].std(),
    }


@imbalance.mistake(
    "These are the plain differences, in years or whatever the column holds. Divide each by "
    "its column's standard deviation."
)
def left_it_in_its_own_units(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    return means.loc["Black"] - means.loc["White"]


@imbalance.mistake("The signs are reversed. Take Black minus White.")
def white_minus_black(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    return (means.loc["White"] - means.loc["Black"]) / table[columns].std()


@imbalance.mistake("Keep the sign, which says which group has more.")
def dropped_the_sign(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    return abs(means.loc["Black"] - means.loc["White"]) / table[columns].std()


@imbalance.mistake(
    "Nearly. NumPy's `std` divides by the number of rows, and that of pandas by one fewer. "
    "Use the table's own `.std()`."
)
def used_numpys_deviation(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    return (means.loc["Black"] - means.loc["White"]) / table[columns].std(ddof=0)


@imbalance.mistake("You divided by the variance, which is the square of the standard deviation.")
def divided_by_the_variance(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    return (means.loc["Black"] - means.loc["White"]) / table[columns].var()


@imbalance.mistake(
    "You took the standard deviation of the two means. Take that of all the rows of `table`."
)
def spread_of_the_means(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    return (means.loc["Black"] - means.loc["White"]) / means.std()


@imbalance.mistake(
    "You divided by the White rows' standard deviation. Take that of all the rows of `table`."
)
def spread_of_one_group(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].mean()
    spread = table[table["race"] == "White"][columns].std()
    return (means.loc["Black"] - means.loc["White"]) / spread


@imbalance.mistake(
    "Every result is NaN. Did you subtract one group's rows from the other's? pandas pairs "
    "rows by label, and the groups share none, so take each group's mean first. If you did, "
    'check the capitals of `"Black"` and `"White"`.'
)
def subtracted_the_rows(table: pd.DataFrame, columns: list) -> object:
    black, white = (table[table["race"] == race][columns] for race in ("Black", "White"))
    return (black - white).mean() / table[columns].std()


@imbalance.mistake("You compared medians. Compare means.")
def took_medians(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].median()
    return (means.loc["Black"] - means.loc["White"]) / table[columns].std()


@imbalance.mistake(
    "You compared totals, so the larger group seems to have more of everything. Compare means."
)
def compared_totals(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race")[columns].sum()
    return (means.loc["Black"] - means.loc["White"]) / table[columns].std()


@imbalance.mistake("You have a result for every column of numbers. Keep only those in `columns`.")
def used_every_column(table: pd.DataFrame, columns: list) -> object:
    means = table.groupby("race").mean()
    return (means.loc["Black"] - means.loc["White"]) / table.std(numeric_only=True)


def _callbacks(rng: np.random.Generator, size: int) -> Arguments:
    race, called = [], []
    for name in ("Black", "White"):
        n = int(rng.integers(3, 5 + size))
        race += [name] * n
        called += [0, 1, *rng.binomial(1, 0.3, n - 2)]
    return {"resumes": shuffled(pd.DataFrame({"race": race, "called": called}), rng)}


_NINE_RESUMES = pd.DataFrame(
    {"race": ["Black"] * 5 + ["White"] * 4, "called": [1, 0, 0, 0, 0, 1, 1, 0, 0]}
)


@lesson.exercise(
    title="Who is called back?",
    examples=[{"resumes": _NINE_RESUMES}],
    generate=_callbacks,
    hints=[
        "The mean of a column of 0 and 1 is the share of 1s.",
        'Group `resumes` by `"race"`, and take the mean of `"called"`.',
        'Pick out `rates["Black"]` and `rates["White"]`, and build a dictionary with the '
        "three keys.",
    ],
)
def callbacks(resumes: pd.DataFrame) -> dict[str, float]:
    rates = resumes.groupby("race")["called"].mean()
    return {**rates.to_dict(), "ratio": rates["White"] / rates["Black"]}


@callbacks.steps
def _(resumes: pd.DataFrame) -> dict[str, object]:
    called = resumes.groupby("race")["called"]
    return {"Called back": called.sum(), "Out of": called.size()}


@callbacks.mistake(
    "Yours is lesson 02's impact ratio. Here we follow the paper, and put the White rate on top."
)
def ratio_upside_down(resumes: pd.DataFrame) -> object:
    rates = resumes.groupby("race")["called"].mean()
    return {**rates.to_dict(), "ratio": rates["Black"] / rates["White"]}


@callbacks.mistake("You took the difference between the rates. A ratio divides them.")
def subtracted(resumes: pd.DataFrame) -> object:
    rates = resumes.groupby("race")["called"].mean()
    return {**rates.to_dict(), "ratio": rates["White"] - rates["Black"]}


@callbacks.mistake(
    "These are numbers of calls. The groups may differ in size, so find each one's rate."
)
def counted_the_calls(resumes: pd.DataFrame) -> object:
    rates = resumes.groupby("race")["called"].sum()
    return {**rates.to_dict(), "ratio": rates["White"] / rates["Black"]}


@callbacks.mistake("You divided each group's calls by all the résumés. Divide by that group's own.")
def divided_by_all_resumes(resumes: pd.DataFrame) -> object:
    rates = resumes.groupby("race")["called"].sum() / len(resumes)
    return {**rates.to_dict(), "ratio": rates["White"] / rates["Black"]}


@callbacks.mistake(
    "You gave how much *more* often White names are called. The ratio itself is 1 when the "
    "rates are equal."
)
def gave_the_excess(resumes: pd.DataFrame) -> object:
    rates = resumes.groupby("race")["called"].mean()
    return {**rates.to_dict(), "ratio": rates["White"] / rates["Black"] - 1}


@callbacks.mistake('The rates are right. Add a third entry, `"ratio"`.')
def left_out_the_ratio(resumes: pd.DataFrame) -> object:
    return resumes.groupby("race")["called"].mean()
