"""Lesson 15: Ricci's pass rates and shortlists, a bias audit, and a search with fairlearn."""

from functools import cache
from itertools import product

import numpy as np
import pandas as pd

from helpers.data.employment import rival_models
from helpers.exercises.choices import Plan
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled

lesson = Lesson("15")

lesson.prediction("top_ten", "How many of the top ten for lieutenant were Black?", low=0, high=10)
lesson.prediction(
    "new_ratio",
    "With more weight on the oral mark, what happens to the ratio of pass rates?",
    choices=["reaches 0.8", "rises a little", "does not rise"],
)

_RACES = ["Black", "Hispanic", "White"]


def _examinations(rng: np.random.Generator, size: int) -> Arguments:
    """Invented marks. White candidates do not always lead, and in one group nobody passes."""
    groups = [(position, race) for position in ("Captain", "Lieutenant") for race in _RACES]
    parts = []
    for (position, race), mean in zip(groups, [66, 80, 70, 72, 40, 77], strict=True):
        marks = mean + rng.integers(-60, 60, (rng.integers(15, 40), 2)) / 4
        if mean > 40:
            # Weights in quarters are exact, so these total exactly 70, and just under it.
            marks[:2] = [[70, 70], [69.75, 69.75]]
        table = pd.DataFrame(marks, columns=["written", "oral"])
        parts.append(table.assign(position=position, race=race))
    table = pd.concat(parts)[["position", "race", "written", "oral"]]
    return {"firefighters": shuffled(table, rng), "weight": 0.75 if size % 2 else 0.25}


@lesson.finding(
    title="The Court's pass rates",
    generate=_examinations,
    hints=[
        "Start with each person's total, and a new column that says whether they passed.",
        'Group by `["position", "race"]`. For a column of True and False, `.size()` counts the '
        "people and `.sum()` counts those who passed. Put the two in a DataFrame, and divide.",
        '`table.groupby("position")["rate"].transform("max")` gives each row the highest rate for '
        "its own position. Divide the rates by it.",
    ],
)
def pass_table(firefighters: pd.DataFrame, weight: float) -> pd.DataFrame:
    total = weight * firefighters["written"] + (1 - weight) * firefighters["oral"]
    people = firefighters.assign(passed=total >= 70)
    groups = people.groupby(["position", "race"])["passed"]
    table = pd.DataFrame({"sat": groups.size(), "passed": groups.sum()})
    table["rate"] = table["passed"] / table["sat"]
    table["ratio"] = table["rate"] / table.groupby("position")["rate"].transform("max")
    return table


@pass_table.steps
def _(firefighters: pd.DataFrame, weight: float) -> dict[str, object]:
    total = weight * firefighters["written"] + (1 - weight) * firefighters["oral"]
    rates = (total >= 70).groupby([firefighters["position"], firefighters["race"]]).mean()
    return {
        "The first five totals": total.head(),
        "How many passed in all": int((total >= 70).sum()),
        "The highest rate for each position": rates.groupby("position").max(),
    }


_HIGHEST = 'table.groupby("position")["rate"].transform("max")'
pass_table.edit(
    "swapped_the_weights",
    "You gave `weight` to the oral mark. It belongs to the written mark.",
    ("= weight *", "= (1 - weight) *"),
    ("+ (1 - weight)", "+ weight"),
)
pass_table.edit(
    "fixed_the_weights",
    "You always use 0.6 and 0.4. Use the argument `weight`, since we will try other values.",
    ("= weight *", "= 0.6 *"),
    ("(1 - weight)", "0.4"),
)
pass_table.edit(
    "kept_the_oral_weight",
    "The oral mark always gets 0.4. The two weights must add up to 1, whatever `weight` is.",
    ("(1 - weight)", "0.4"),
)
pass_table.edit(
    "failed_exactly_seventy",
    "Nearly. A total of exactly 70 is a pass.",
    (">= 70", "> 70"),
)
pass_table.edit(
    "rounded_the_totals",
    "You rounded the totals, so someone with 69.75 passes. Compare them with 70 as they are.",
    ("total >=", "total.round() >="),
)
pass_table.edit(
    "counted_everyone_as_passing",
    "Everyone passes. `.count()` counts False as well as True, so use `.sum()`. If you did, check "
    "that your pass mark is 70, and not 0.7.",
    ("groups.sum()", "groups.count()"),
)
pass_table.edit(
    "one_highest_rate",
    "You divided by the highest rate in the whole table. The two positions had separate "
    "examinations, so each has its own highest rate.",
    (_HIGHEST, 'table["rate"].max()'),
)
pass_table.edit(
    "compared_with_white",
    "You divided by the White rate. Divide by the highest rate for the position, whichever "
    "group has it.",
    (_HIGHEST, 'table["rate"].xs("White", level="race")'),
)
pass_table.edit(
    "compared_the_counts",
    "Your ratio compares the numbers who passed. The groups differ in size, so compare rates.",
    (f'table["rate"] / {_HIGHEST}', 'table["passed"] / table["passed"].groupby("position").max()'),
)
pass_table.edit(
    "shared_out_the_passes",
    "Your rate is the group's share of all the passes. Divide by how many of that group sat.",
    ('/ table["sat"]', '/ table.groupby("position")["passed"].transform("sum")'),
)
pass_table.edit(
    "lost_a_group",
    "A group in which nobody passed has NaN. That happens if you keep only those who passed, and "
    "then count. Add up a column of True and False for everyone, which gives that group 0.",
    ("groups.sum()", 'people[people["passed"]].groupby(["position", "race"]).size()'),
)
pass_table.edit(
    "grouped_by_race_first",
    "Your rows are labelled by race and then position. Group by position first.",
    ('["position", "race"]', '["race", "position"]'),
)
pass_table.edit(
    "each_group_against_itself",
    "Every ratio is 1, because you divided each rate by itself. To find the highest rate, group "
    "your table of rates by position alone.",
    ('table.groupby("position")', "table.groupby(level=[0, 1])"),
)
pass_table.edit(
    "made_the_labels_columns",
    "Position and race are columns of your table. Keep them as its row labels: leave out "
    "`.reset_index()` or `as_index=False`.",
    ("return table", "return table.reset_index()"),
)


def _candidates(rng: np.random.Generator, size: int) -> Arguments:
    n = 4 + size
    # Different last digits keep any two totals from being equal.
    written = rng.integers(40, 99, n) + rng.permutation(100)[:n] / 100
    races = [*_RACES, *rng.choice(_RACES, n - len(_RACES))]
    table = pd.DataFrame({"race": races, "written": written, "oral": rng.integers(40, 99, n)})
    weight, places = float(rng.choice([0.3, 0.7])), int(rng.integers(1, n - 1))
    return {"candidates": shuffled(table, rng), "weight": weight, "places": places}


_FOUR = pd.DataFrame(
    {
        "race": ["Black", "Hispanic", "White", "White"],
        "written": [60, 70, 90, 85],
        "oral": [95, 50, 60, 80],
    }
)


@lesson.exercise(
    title="Who could be promoted?",
    examples=[{"candidates": _FOUR, "weight": w, "places": 2} for w in (0.6, 0.3)],
    generate=_candidates,
    hints=[
        "Add a column of totals, keep the rows with the highest totals, and count their races.",
        '`table.nlargest(places, "total")` keeps those rows.',
        'For one race, the count is `(top["race"] == race).sum()`, which is 0 if nobody has it. '
        'Do that for each race in `candidates["race"].unique()`.',
    ],
)
def shortlist(candidates: pd.DataFrame, weight: float, places: int) -> pd.Series:
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    return (total.rank(ascending=False, method="first") <= places).groupby(candidates["race"]).sum()


@shortlist.steps
def _(candidates: pd.DataFrame, weight: float, places: int) -> dict[str, object]:
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    top = candidates.assign(total=total).nlargest(places, "total")
    return {"The totals": total, "The shortlist": top}


@shortlist.mistake(
    "A race with nobody on the shortlist is missing. It needs a count of 0, which may be the most "
    "important number of all. Take the list of races from all the candidates."
)
def left_out_the_zeros(candidates: pd.DataFrame, weight: float, places: int) -> object:
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    return candidates.assign(total=total).nlargest(places, "total")["race"].value_counts()


@shortlist.mistake("You kept the lowest totals. Sorting puts the smallest first, unless you ask.")
def kept_the_lowest(candidates: pd.DataFrame, weight: float, places: int) -> object:
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    return (total.rank() <= places).groupby(candidates["race"]).sum()


@shortlist.mistake("You gave `weight` to the oral mark. It belongs to the written mark.")
def swapped_the_weights(candidates: pd.DataFrame, weight: float, places: int) -> object:
    total = weight * candidates["oral"] + (1 - weight) * candidates["written"]
    return (total.rank(ascending=False) <= places).groupby(candidates["race"]).sum()


@shortlist.mistake("You always use 0.6 and 0.4. Use the argument `weight`.")
def fixed_the_weights(candidates: pd.DataFrame, weight: float, places: int) -> object:
    total = 0.6 * candidates["written"] + 0.4 * candidates["oral"]
    return (total.rank(ascending=False) <= places).groupby(candidates["race"]).sum()


@shortlist.mistake("Your list has two people too many. `places` already includes the extra two.")
def added_two(candidates: pd.DataFrame, weight: float, places: int) -> object:
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    return (total.rank(ascending=False) <= places + 2).groupby(candidates["race"]).sum()


@shortlist.mistake(
    "You kept the first rows of the table, whatever their totals. `.sort_values` returns a new "
    "table, so store its result before you take the top rows."
)
def did_not_sort(candidates: pd.DataFrame, weight: float, places: int) -> object:
    return {r: sum(candidates["race"].head(places) == r) for r in set(candidates["race"])}


@shortlist.mistake("These are shares of each race. Return numbers of people.")
def gave_rates(candidates: pd.DataFrame, weight: float, places: int) -> object:
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    return (total.rank(ascending=False) <= places).groupby(candidates["race"]).mean()


def _audit(rng: np.random.Generator, size: int) -> Arguments:
    applied = 10 * rng.integers(1, 20, min(8, 3 + size // 4))
    counts = pd.DataFrame(
        {"applied": applied, "selected": rng.integers(1, applied)}, list("ABCDEFGH")[: len(applied)]
    )
    return {"counts": counts, "smallest": float(rng.choice([0, 0.0213, 0.1213]))}


_THREE = pd.DataFrame({"applied": [60, 39, 1], "selected": [30, 13, 1]}, list("ABC"))
_ON_THE_LINE = pd.DataFrame({"applied": [30, 10], "selected": [15, 4]}, list("AB"))


@lesson.exercise(
    title="A bias audit",
    examples=[
        {"counts": _THREE, "smallest": 0.02},
        {"counts": _THREE, "smallest": 0},
        {"counts": _ON_THE_LINE, "smallest": 0.25},
    ],
    generate=_audit,
    hints=[
        "Leave out the small categories first. Then find the rates, and then the ratios.",
        '`counts["applied"] / counts["applied"].sum()` gives the shares of the applicants.',
        "Keep the rows whose share is at least `smallest`, and divide their rates by the `.max()` "
        "of those same rates.",
    ],
)
def audit_ratios(counts: pd.DataFrame, smallest: float) -> pd.Series:
    kept = counts[counts["applied"] / counts["applied"].sum() >= smallest]
    rates = kept["selected"] / kept["applied"]
    return rates / rates.max()


@audit_ratios.steps
def _(counts: pd.DataFrame, smallest: float) -> dict[str, object]:
    shares = counts["applied"] / counts["applied"].sum()
    rates = counts["selected"] / counts["applied"]
    return {"Shares of the applicants": shares, "Rates of those kept": rates[shares >= smallest]}


@audit_ratios.mistake(
    "You divided by the rate of a category that is left out. Leave the small ones out first, and "
    "then find the highest rate."
)
def dropped_too_late(counts: pd.DataFrame, smallest: float) -> object:
    rates = counts["selected"] / counts["applied"]
    return (rates / rates.max())[counts["applied"] / counts["applied"].sum() >= smallest]


@audit_ratios.mistake(
    "Every category is still there. `smallest` is a share, so compare it with each category's "
    "share of the applicants, and not with its number of people."
)
def kept_every_category(counts: pd.DataFrame, smallest: float) -> object:
    rates = counts["selected"] / counts["applied"]
    return rates / rates.max()


@audit_ratios.mistake("Nearly. A category whose share is exactly `smallest` stays in.")
def dropped_the_edge(counts: pd.DataFrame, smallest: float) -> object:
    kept = counts[counts["applied"] / counts["applied"].sum() > smallest]
    rates = kept["selected"] / kept["applied"]
    return rates / rates.max()


@audit_ratios.mistake("You judged a category's size by those selected. Use those who applied.")
def sized_by_the_selected(counts: pd.DataFrame, smallest: float) -> object:
    kept = counts[counts["selected"] / counts["selected"].sum() >= smallest]
    rates = kept["selected"] / kept["applied"]
    return rates / rates.max()


@audit_ratios.mistake("These are the selection rates. Divide each by the highest of them.")
def stopped_at_the_rates(counts: pd.DataFrame, smallest: float) -> object:
    kept = counts[counts["applied"] / counts["applied"].sum() >= smallest]
    return kept["selected"] / kept["applied"]


@audit_ratios.mistake("The ratios are upside down. The highest rate goes below the line.")
def upside_down(counts: pd.DataFrame, smallest: float) -> object:
    kept = counts[counts["applied"] / counts["applied"].sum() >= smallest]
    rates = kept["selected"] / kept["applied"]
    return rates.max() / rates


def _training_people(rng: np.random.Generator, size: int) -> Arguments:
    """Invented people, whose group is related to their inputs and to their label."""
    is_male = np.arange(150) % 3 < 2
    inputs = rng.normal(size=(150, 3)) + np.outer(is_male, [0.8, 0, -0.4])
    qualified = inputs[:, 0] + inputs[:, 1] + rng.normal(size=150) > 0.8
    return {
        "inputs": inputs,
        "qualified": pd.Series(qualified.astype(int)),
        "groups": pd.Series(np.where(is_male, "Male", "Female")),
        "new_inputs": rng.normal(size=(5, 3)),
    }


@lesson.finding(
    title="Rival models, with fairlearn",
    generate=_training_people,
    hints=[
        "Prepare the search, fit it, and then ask each of its models for scores.",
        "Store `GridSearch(RidgeClassifier(), DemographicParity(), grid_size=7, grid_limit=1)` as "
        "`grid`. Fit it on the training people, with `sensitive_features=groups`.",
        "Loop over `grid.predictors_`, and collect each model's `.decision_function(new_inputs)` "
        "in a list.",
    ],
)
def grid_scores(
    inputs: np.ndarray, qualified: pd.Series, groups: pd.Series, new_inputs: np.ndarray
) -> list:
    from fairlearn import reductions
    from sklearn import linear_model

    model, constraint = linear_model.RidgeClassifier(), reductions.DemographicParity()
    grid = reductions.GridSearch(model, constraint, grid_size=7, grid_limit=1)
    grid.fit(inputs, qualified, sensitive_features=groups)
    return [rival.decision_function(new_inputs) for rival in grid.predictors_]


@grid_scores.steps
def _(
    inputs: np.ndarray, qualified: pd.Series, groups: pd.Series, new_inputs: np.ndarray
) -> dict[str, object]:
    from sklearn.linear_model import RidgeClassifier

    scores = RidgeClassifier().fit(inputs, qualified).decision_function(new_inputs)
    return {"People to score": len(new_inputs), "The scores of model 4, the plain one": scores}


grid_scores.edit(
    "gave_decisions",
    "These are decisions of 0 and 1, from `.predict`. We need scores, to find the top fifth.",
    ("decision_function", "predict"),
)
grid_scores.edit(
    "asked_for_probabilities",
    "A `RidgeClassifier` gives no probabilities. Its scores come from `.decision_function`.",
    ("decision_function", "predict_proba"),
)
grid_scores.edit(
    "scored_the_training_people",
    "You scored the training people. Fit on `inputs`, but score `new_inputs`.",
    ("(new_inputs)", "(inputs)"),
)
grid_scores.edit(
    "returned_inside_the_loop",
    "You have only the first model's scores. Put `return` after the loop, and not inside it.",
    ("grid.predictors_", "grid.predictors_[:1]"),
)
grid_scores.edit(
    "kept_the_default_size",
    "You have ten models, which is fairlearn's default. Set `grid_size=7`.",
    ("grid_size=7, ", ""),
)
grid_scores.edit(
    "kept_the_default_limit",
    "Your runs push twice as hard as they should, which is the default. Set `grid_limit=1`.",
    (", grid_limit=1", ""),
)
grid_scores.edit(
    "used_another_constraint",
    "These runs push on the true positive rates. Use `DemographicParity()`.",
    ("DemographicParity", "TruePositiveRateParity"),
)
grid_scores.edit(
    "used_logistic_regression",
    "These are logistic regressions. The recruiter's model is a `RidgeClassifier()`.",
    ("RidgeClassifier", "LogisticRegression"),
)
grid_scores.edit(
    "left_out_the_groups",
    "The search needs each training person's group. Give `.fit` `sensitive_features=groups`.",
    (", sensitive_features=groups", ""),
)
grid_scores.edit(
    "left_out_the_brackets",
    "`DemographicParity` needs its brackets, which make the constraint that the search uses.",
    ("DemographicParity()", "DemographicParity"),
)
grid_scores.edit(
    "left_out_the_model_brackets",
    "`RidgeClassifier` needs its brackets, which make the model that the search trains.",
    ("RidgeClassifier()", "RidgeClassifier"),
)
grid_scores.edit(
    "did_not_name_the_groups",
    "`.fit` accepts the groups only by name. Write `sensitive_features=groups`.",
    ("sensitive_features=groups", "groups"),
)
grid_scores.edit(
    "asked_the_grid_for_scores",
    "The search itself gives no scores. Call `.decision_function` on each model in its "
    "`.predictors_`.",
    ("rival.decision_function", "grid.decision_function"),
)
grid_scores.edit(
    "called_the_list",
    "`.predictors_` is a list, and not a function. Write it without brackets.",
    ("grid.predictors_", "grid.predictors_()"),
)


@cache
def _real_tables() -> dict[str, pd.DataFrame]:
    return rival_models()


# No margin is a whole number of this many people, so no model stands exactly on one.
_PEOPLE = 3251
# The real tables' rivals. Reading their names there would train them when this file is loaded.
_MIXES = [mix for mix in product((2, 1), *[(2, 1, 0)] * 3) if min(mix) < max(mix) == 2]
_RIVALS = [
    *("e{} o{} h{} i{}".format(*mix) for mix in _MIXES),
    *(f"grid {trait} {number}" for trait in ("sex", "race") for number in range(1, 8)),
]


def _ladder(
    rng: np.random.Generator, place_of_current: int, errors: np.ndarray, swapped: bool
) -> pd.DataFrame:
    """Invented people. The models stand on a ladder, and each step up raises every impact ratio.

    Each model selects exactly the qualified, except in one large group. There it selects a few
    more people than the model below it. `errors` is how many more errors each step makes than an
    imagined model that selects nobody in that group.
    """
    sexes, races = ["Female", "Male"], ["Black", "White"]
    if swapped:
        sexes, races = sexes[::-1], races[::-1]
    sex, race = rng.choice(sexes, _PEOPLE, p=[0.6, 0.4]), rng.choice(races, _PEOPLE, p=[0.7, 0.3])
    qualified, is_behind = rng.random(_PEOPLE) < 0.4, (sex == sexes[0]) & (race == races[0])
    # Each table has the rivals in another order, so that a choice made on `test` shows.
    models = rng.permutation(_RIVALS).tolist()
    models.insert(place_of_current, "current")
    columns = {"sex": sex, "race": race, "qualified": qualified.astype(int)}
    for step, (model, extra) in enumerate(zip(models, errors, strict=True)):
        columns[model] = (qualified & ~is_behind).astype(int)
        columns[model][np.flatnonzero(is_behind & qualified)[: 2 * step]] = 1
        columns[model][np.flatnonzero(is_behind & ~qualified)[: 2 * step + extra]] = 1
    return shuffled(pd.DataFrame(columns)[["sex", "race", "qualified", "current", *_RIVALS]], rng)


def _near_each_margin() -> Arguments:
    """The margins allow 6, 16, 32 and 65 more errors than `current` makes.

    The best model makes exactly that many. On `test`, its gain and its loss are positive.
    """
    rng = np.random.default_rng(0)
    search = _ladder(rng, 8, 8 + np.r_[-8:35, 50:67], swapped=False)
    return {"search": search, "test": _ladder(rng, 0, 2 * np.arange(60), swapped=False)}


def _some_applicants(rng: np.random.Generator, size: int) -> Arguments:
    """Two invented pairs of tables, on which a slip in the choice shows, and then real rows."""
    if size > 2:
        return {name: t.sample(_PEOPLE, random_state=rng) for name, t in _real_tables().items()}
    rising = 2 * np.arange(60)
    if size == 1:
        # The best model is more accurate than `current` by more than any margin. On `test`, its
        # gain and its loss are negative.
        search = _ladder(rng, 7, -rising, swapped=True)
        # Only the last column ties with it, so every wrong way to break a tie gives one result.
        search[_RIVALS[-1]] = search[search[_RIVALS].sum().idxmax()]
    else:
        # Every rival is within every margin, but none has as high a ratio as `current`.
        search = _ladder(rng, 59, np.zeros(60, dtype=int), swapped=True)
    return {"search": search, "test": _ladder(rng, 59, rising, swapped=True)}


def _about_the_model(result: dict, plan: Plan) -> str:
    is_found = result["gain"] >= plan["tolerance"] and result["loss"] <= plan["margin"]
    return "found" if is_found else "not shown"


def _what_divides_them(plans: pd.DataFrame) -> str:
    def span(trait: str, pool: str) -> str:
        gains = plans.loc[(plans["trait"] == trait) & (plans["pool"] == pool), "estimate"]
        low, high = (f"{gain:.2f}".replace("-", "−") for gain in (gains.min(), gains.max()))
        return low if low == high else f"between {low} and {high}"

    def ratio_by_race(name: str) -> str:
        rates = _real_tables()[name].query("qualified == 1").groupby("race")["current"].mean()
        return f"{rates.min() / rates.max():.2f}"

    from_fairlearn = plans["model"].str.startswith("grid").sum()
    by_margin = plans[plans["pool"] == "everyone"].groupby("margin")["estimate"].mean()
    return (
        f"The {len(plans)} plans choose {plans['model'].nunique()} different models, and "
        f"{from_fairlearn} of the plans choose one of fairlearn's. So there is "
        "no single least discriminatory model, until somebody says for whom and at what cost.\n\n"
        f"**The margin.** Among everyone, the mean gain is {by_margin.iloc[0]:.2f} with the "
        f"narrowest margin, and {by_margin.iloc[-1]:.2f} with the widest. The large gains here "
        "cost some accuracy. Much therefore depends on what a court accepts as equally good.\n\n"
        f"**The trait and the pool.** For sex, the gain is {span('sex', 'everyone')} among "
        f"everyone, but {span('sex', 'qualified')} among the qualified. Qualified women and men "
        "were already selected at similar rates, and a ratio cannot pass 1, so there was little "
        "to gain. The negative gain there is no harm to women: the model selects them more often "
        "than men, which also lowers the ratio. For race, the gain is "
        f"{span('race', 'everyone')} among everyone, and {span('race', 'qualified')} among the "
        "qualified.\n\n"
        f"**The test.** The search promised a mean gain of {plans['promised'].mean():.2f}, and the "
        f"test gave {plans['estimate'].mean():.2f}. The best of many models tends to owe part of "
        "its lead to chance. But the starting point moves by chance too. Among the qualified, who "
        f"include few Black people, the ratio by race of `current` is {ratio_by_race('search')} on "
        f"`search` and {ratio_by_race('test')} on `test`. Much of the gap that the search set out "
        "to close was not there on the test."
    )


alternative = Investigation(
    lesson,
    "alternative",
    question="Is there a less discriminatory alternative?",
    choices={
        "trait": {"sex": "by sex", "race": "by race"},
        "pool": {"everyone": "among everyone", "qualified": "among the qualified"},
        "margin": {m: f"with a margin of {m}" for m in (0.002, 0.005, 0.01, 0.02)},
        "tolerance": {t: f"against a smallest gain of {t}" for t in (0.02, 0.05, 0.1)},
    },
    for_the_conclusion=["tolerance"],
    example={"trait": "sex", "pool": "everyone", "margin": 0.01, "tolerance": 0.05},
    data=lambda: {name: table.copy() for name, table in _real_tables().items()},
    conclusions={
        "found": "the gain must reach your tolerance, and the loss must be within your margin",
        "not shown": "the gain must be below your tolerance, or the loss above your margin",
    },
    conclude=_about_the_model,
    axis="Gain in the impact ratio, on the test",
    plotted=lambda r: {"estimate": r["gain"], "promised": r["promised"], "model": r["model"]},
    guides=lambda plan: [plan["tolerance"]],
    debrief=_what_divides_them,
)


@alternative.analysis(
    examples=[_near_each_margin()],
    generate=_some_applicants,
    hints=[
        "You need each model's accuracy and impact ratio on both tables. Write a small function "
        "for each measure, inside your answer. The models' names are `search.columns[3:]`.",
        'For one model, the accuracy is `(table[model] == table["qualified"]).mean()`, over every '
        "row. For the ratio, keep your pool, group it by your trait, and take the mean of the "
        "model's column. Then divide the lower rate by the higher.",
        "On `search`, keep the models whose accuracy is at least that of `current` minus your "
        "margin. If their ratios are in a Series, `.idxmax()` names the first with the highest.",
        "The choice is now made. Compare that one model with `current`: on `search` for "
        "`promised`, and on `test` for `gain` and `loss`.",
    ],
)
def alternative_analysis(search: pd.DataFrame, test: pd.DataFrame, plan: Plan) -> dict:
    models = search.columns[3:]

    def measures(table: pd.DataFrame) -> tuple:
        pool = table[table["qualified"] == 1] if plan["pool"] == "qualified" else table
        rates = pool.groupby(plan["trait"])[models].mean()
        accuracy = table[models].eq(table["qualified"], axis=0).mean()
        return rates.min() / rates.max(), accuracy

    ratio, accuracy = measures(search)
    new_ratio, new_accuracy = measures(test)
    is_close = accuracy >= accuracy["current"] - plan["margin"]
    model = ratio[is_close].idxmax()
    return {
        "model": model,
        "promised": ratio[model] - ratio["current"],
        "gain": new_ratio[model] - new_ratio["current"],
        "loss": new_accuracy["current"] - new_accuracy[model],
    }


@alternative_analysis.steps
def _(search: pd.DataFrame, test: pd.DataFrame, plan: Plan) -> dict[str, object]:
    accuracy = search.iloc[:, 3:].eq(search["qualified"], axis=0).mean()
    pool = search[search["qualified"] == 1] if plan["pool"] == "qualified" else search
    return {
        "The accuracy of `current` on `search`": accuracy["current"],
        "Models within your margin": int((accuracy >= accuracy["current"] - plan["margin"]).sum()),
        "The rates of `current` in your pool": pool.groupby(plan["trait"])["current"].mean(),
    }


_LOSS = 'new_accuracy["current"] - new_accuracy[model]'
alternative_analysis.edit(
    "chose_on_the_test",
    "You chose the model on `test`, so the test is no longer a fair trial of it. Choose on "
    "`search` alone.",
    ("accuracy >= accuracy[", "new_accuracy >= new_accuracy["),
    ("ratio[is_close]", "new_ratio[is_close]"),
)
alternative_analysis.edit(
    "ranked_on_the_test",
    "You chose the model with the highest ratio on `test`, so the test is no longer a fair trial "
    "of it. Choose by the ratios on `search`.",
    ("ratio[is_close]", "new_ratio[is_close]"),
)
alternative_analysis.edit(
    "never_tested",
    "All your numbers come from `search`. Measure `gain` and `loss` on `test`.",
    ("measures(test)", "measures(search)"),
)
alternative_analysis.edit(
    "ignored_the_margin",
    "This model has the highest ratio of all, but loses too much accuracy. Choose only among "
    "those within your margin.",
    ("ratio[is_close]", "ratio"),
)
alternative_analysis.edit(
    "chose_the_lowest_ratio",
    "You chose the lowest ratio, which is the largest impact. A ratio nearer to 1 is better.",
    ("idxmax", "idxmin"),
)
alternative_analysis.edit(
    "chose_the_most_accurate",
    "You chose the most accurate model. Among those within your margin, choose by the ratio.",
    ("ratio[is_close]", "accuracy[is_close]"),
)
alternative_analysis.edit(
    "took_the_last_in_a_tie",
    "Two models tie for the highest ratio, and you chose the later one. Take the one whose column "
    "comes first. Sorting can change the order of models that tie.",
    (".idxmax()", ".iloc[::-1].idxmax()"),
)
alternative_analysis.edit(
    "left_out_current",
    "You left `current` out of the choice. It is always within your margin, so choose it when no "
    "other model within the margin has a higher ratio.",
    ("ratio[is_close]", 'ratio[is_close].drop("current")'),
)
alternative_analysis.edit(
    "needed_a_higher_ratio",
    "No model was left to choose from. That happens if you keep only the models with a higher "
    "ratio than `current`, because there may be none. Keep `current` itself in the choice.",
    ("ratio[is_close]", 'ratio[is_close & (ratio > ratio["current"])]'),
)
alternative_analysis.edit(
    "margin_from_the_best",
    "You measured the margin from the most accurate model. Measure it from `current`.",
    ('accuracy["current"] - plan', "accuracy.max() - plan"),
)
alternative_analysis.edit(
    "added_the_margin",
    "You added the margin, which asks for a more accurate model, and there may be none. Subtract "
    "it, so that `current` is always within it.",
    ('- plan["margin"]', '+ plan["margin"]'),
)
alternative_analysis.edit(
    "margin_on_both_sides",
    "You also left out models that are much *more* accurate than `current`. The margin limits only "
    "a loss of accuracy, so keep the sign of the difference, and set no upper limit.",
    (
        'accuracy >= accuracy["current"] - plan["margin"]',
        '(accuracy - accuracy["current"]).abs() <= plan["margin"]',
    ),
)
alternative_analysis.edit(
    "left_out_the_more_accurate",
    "You left out every model that is more accurate than `current`. Such a model loses nothing, so "
    "it is within every margin.",
    ("ratio[is_close]", 'ratio[is_close & (accuracy <= accuracy["current"])]'),
)
alternative_analysis.edit(
    "dropped_the_sign_everywhere",
    "You dropped the sign of the difference in accuracy. A model that is more accurate than "
    "`current` has a negative loss, and is within every margin.",
    (
        'accuracy >= accuracy["current"] - plan["margin"]',
        '(accuracy - accuracy["current"]).abs() <= plan["margin"]',
    ),
    (_LOSS, f"abs({_LOSS})"),
)
alternative_analysis.edit(
    "dropped_the_sign_of_the_loss",
    "Keep the sign of `loss`. It is negative when your model is more accurate than `current`.",
    (_LOSS, f"abs({_LOSS})"),
)
alternative_analysis.edit(
    "margin_as_a_share",
    "You took the margin as a share of the accuracy. Subtract it: 0.80 with a margin of 0.01 "
    "allows 0.79.",
    ('- plan["margin"]', '* (1 - plan["margin"])'),
)
alternative_analysis.edit(
    "fixed_the_group_on_top",
    "You always put the same group's rate on top, so a ratio can be above 1. Divide the lower "
    "rate by the higher, whichever group has it.",
    ("rates.min() / rates.max()", "rates.iloc[0] / rates.iloc[1]"),
)
alternative_analysis.edit(
    "compared_the_counts",
    "Your ratio compares numbers of people. The groups differ in size, so compare their rates.",
    ("[models].mean()", "[models].sum()"),
)
alternative_analysis.edit(
    "accuracy_among_the_qualified",
    "You measured accuracy among the qualified only, which gives the true positive rate. "
    "Accuracy is over every row, whatever your pool.",
    (
        'table[models].eq(table["qualified"], axis=0).mean()',
        'table[table["qualified"] == 1][models].mean()',
    ),
)
alternative_analysis.edit(
    "reversed_the_loss",
    "The sign of `loss` is reversed. It is the accuracy of `current` minus that of your model.",
    (_LOSS, 'new_accuracy[model] - new_accuracy["current"]'),
)
alternative_analysis.edit(
    "gave_the_ratios",
    "These are your model's ratios. For `promised` and `gain`, subtract the ratio of `current`.",
    (' - ratio["current"]', ""),
    (' - new_ratio["current"]', ""),
)
alternative_analysis.edit(
    "mixed_the_tables",
    "Your `gain` compares your model on `test` with `current` on `search`. Measure both on `test`.",
    ('new_ratio["current"]', 'ratio["current"]'),
)
