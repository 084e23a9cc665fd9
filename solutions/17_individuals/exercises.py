"""Lesson 17: counterfactual records, Kusner's three models, and like cases treated alike."""

import numpy as np
import pandas as pd

from helpers.data.law_students import load_law_students
from helpers.exercises.choices import Plan
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled

lesson = Lesson("17")

lesson.prediction(
    "unaware_error",
    "On average, the unaware model's predictions for Black students are:",
    choices=["too low", "about right", "too high"],
)
lesson.prediction(
    "gain_kept", "What share of the full model's gain does the fair model keep?", percent=True
)
lesson.prediction(
    "other_metric",
    "Under the second metric, for what share of pairs does the unaware model break the rule?",
    percent=True,
)


def _few_students(rng: np.random.Generator, size: int) -> Arguments:
    races = ["Black", "White", "Asian"][: 2 + (size > 2)]
    race = [*races, *races, *rng.choice(races, size)]
    table = pd.DataFrame(
        {
            "race": race,
            "lsat": rng.integers(20, 49, len(race)).astype(float),
            "gpa": rng.integers(20, 41, len(race)) / 10,
        }
    )
    column = str(rng.choice(["lsat", "gpa"]))
    return {"students": shuffled(table, rng), "column": column, "race": str(rng.choice(races))}


_FOUR_STUDENTS = pd.DataFrame(
    {"race": ["Black", "Black", "White", "White"], "lsat": [28.0, 32.0, 33.0, 41.0]}
)


@lesson.exercise(
    title="The record that might have been",
    examples=[{"students": _FOUR_STUDENTS, "column": "lsat", "race": "White"}],
    generate=_few_students,
    must_not_change=["students"],
    hints=[
        "Each student keeps their distance from their own race's mean. Find that distance first.",
        '`students.groupby("race")[column].transform("mean")` gives every row the mean of its own '
        "race. Subtract it from the column.",
        'Then add one number to every row: the mean of `column` where `students["race"] == race`.',
    ],
)
def counterfactual(students: pd.DataFrame, column: str, race: str) -> pd.Series:
    own_mean = students.groupby("race")[column].transform("mean")
    new_mean = students[students["race"] == race][column].mean()
    return students[column] - own_mean + new_mean


@counterfactual.steps
def _(students: pd.DataFrame, column: str, race: str) -> dict[str, object]:
    by_race = students.groupby("race")[column]
    return {
        "Each race's mean": by_race.mean(),
        "Each student's residual": students[column] - by_race.transform("mean"),
    }


for _name, _message, _pair in [
    (
        "stopped_at_the_residual",
        "These are the residuals. Now add the mean of the race that was asked for.",
        (" + new_mean", ""),
    ),
    (
        "took_one_mean_for_each_race",
        "After `groupby`, `.mean()` gives one value for each race. Those labels match no student's "
        'row, so subtracting gives NaN. `.transform("mean")` gives a value for every row.',
        ('.transform("mean")', ".mean()"),
    ),
    (
        "changed_only_the_label",
        "These are the recorded values, as in a twin test. Here the record must move with race: "
        "take away the mean of each student's own race, and add that of the new one.",
        (" - own_mean + new_mean", ""),
    ),
    (
        "moved_the_wrong_way",
        "The two means have changed places. Subtract the student's own race's, and "
        "add the new one.",
        ("- own_mean + new_mean", "+ own_mean - new_mean"),
    ),
    (
        "subtracted_everyones_mean",
        "You subtracted the mean of all the students. A residual is measured from the mean of the "
        "student's own race.",
        ('students.groupby("race")[column].transform("mean")', "students[column].mean()"),
    ),
    (
        "added_everyones_mean",
        "You added the mean of all the students. Add the mean of those whose race is `race`.",
        ('students[students["race"] == race]', "students"),
    ),
    (
        "always_white",
        "You always add the White students' mean. Use the argument `race`, without quotes.",
        ("== race]", '== "White"]'),
    ),
    (
        "reversed_the_residual",
        "The residual's sign is reversed, so a student above their race's mean ends up below the "
        "new one. A residual is the value minus the mean.",
        ("students[column] - own_mean", "own_mean - students[column]"),
    ),
]:
    counterfactual.edit(_name, _message, _pair)


def _simulated_students(rng: np.random.Generator, n: int) -> pd.DataFrame:
    """Large effects and unequal groups, so that each slip changes the result."""
    race = rng.choice(["White", "Black", "Asian"], n, p=[0.55, 0.3, 0.15])
    black, asian = race == "Black", race == "Asian"
    female = rng.random(n) < 0.35 + 0.25 * black
    lsat = (37 - 6 * black - 2 * asian - 2 * female + rng.normal(0, 5, n)).round()
    gpa = (3.2 - 0.35 * black + 0.2 * female + rng.normal(0, 0.4, n)).round(1)
    grade = 0.08 * lsat + 0.6 * gpa - 4.7 - 0.5 * black - 0.3 * asian + 0.3 * female
    table = pd.DataFrame(
        {
            "race": race,
            "sex": np.where(female, "Female", "Male"),
            "lsat": lsat,
            "gpa": gpa,
            "first_year": (grade + rng.normal(0, 0.6, n)).round(2),
        }
    )
    return shuffled(table, rng)


def _split(rng: np.random.Generator, size: int) -> Arguments:
    students = _simulated_students(rng, 300)
    return {"training": students.iloc[:220], "held_out": students.iloc[220:]}


@lesson.finding(
    title="Kusner's three models",
    generate=_split,
    hints=[
        "Do `full` and `unaware` first, as in the lesson's example. Then make the residuals. The "
        "fair model is one more regression, with those as its only inputs.",
        'Fit `"lsat ~ race + sex"` on `training`. For either table, the residual is its `lsat` '
        "minus that same model's `.predict` of the table. Do the same for `gpa`.",
        "Add the two residuals to both tables as new columns, with the same names in each. Then "
        "loop over three formulas: fit on `training`, predict `held_out`, and take the RMSE.",
    ],
)
def three_models(training: pd.DataFrame, held_out: pd.DataFrame) -> dict[str, float]:
    # Least squares in NumPy, since statsmodels is too slow for so many listed mistakes.
    both = pd.concat([training, held_out])
    seen = np.arange(len(both)) < len(training)

    def residuals(inputs: np.ndarray, outcome: np.ndarray, rows: np.ndarray = seen) -> np.ndarray:
        terms = np.column_stack([np.ones(len(both)), inputs])
        return outcome - terms @ np.linalg.lstsq(terms[rows], outcome[rows], rcond=None)[0]

    groups = pd.get_dummies(both[["race", "sex"]], drop_first=True).to_numpy(float)
    records, grades = both[["lsat", "gpa"]].to_numpy(), both["first_year"].to_numpy()
    own_parts = residuals(groups, records)
    models = {"full": np.column_stack([records, groups]), "unaware": records, "fair": own_parts}
    errors = {name: residuals(inputs, grades)[~seen] for name, inputs in models.items()}
    return {name: np.sqrt(np.mean(error**2)) for name, error in errors.items()}


@three_models.steps
def _(training: pd.DataFrame, held_out: pd.DataFrame) -> dict[str, object]:
    both, n = pd.concat([training, held_out]), len(training)
    groups = pd.get_dummies(both[["race", "sex"]], drop_first=True).assign(one=1).to_numpy(float)
    records = both[["lsat", "gpa"]]
    own = records - groups @ np.linalg.lstsq(groups[:n], records.iloc[:n], rcond=None)[0]
    terms = own.assign(one=1).to_numpy(float)
    fair = terms[n:] @ np.linalg.lstsq(terms[:n], training["first_year"], rcond=None)[0]
    return {
        "The first residuals of training": own.iloc[:3],
        "The first residuals of held_out": own.iloc[n : n + 3],
        "The fair model's first predictions for held_out": fair[:3].tolist(),
    }


_OWN = "own_parts = residuals(groups, records)"
for _name, _message, _pair in [
    (
        "left_out_the_root",
        "These are mean squared errors. Take the square root of each.",
        ("np.sqrt(np.mean(error**2))", "np.mean(error**2)"),
    ),
    (
        "took_the_root_first",
        "This is the mean size of the errors. For the RMSE, square them, take the mean, and take "
        "the square root last.",
        ("np.sqrt(np.mean(error**2))", "np.mean(np.abs(error))"),
    ),
    (
        "squared_the_mean",
        "You took the mean before squaring, so errors in opposite directions cancel. Square first.",
        ("np.mean(error**2)", "np.mean(error) ** 2"),
    ),
    (
        "summed_the_squares",
        "You added up the squared errors. Take their mean, and then its square root.",
        ("np.mean(error**2)", "np.sum(error**2)"),
    ),
    (
        "judged_on_the_training_rows",
        "These are the errors on `training`, which the models have seen. Measure on `held_out`.",
        ("[~seen]", "[seen]"),
    ),
    (
        "fitted_on_the_held_out_rows",
        "You fitted the models on `held_out`, so they have seen the grades that they predict. Fit "
        "on `training`.",
        ("= seen)", "= ~seen)"),
    ),
    (
        "fitted_new_means_for_the_held_out_rows",
        "Nearly. You fitted new models of `lsat` and `gpa` on `held_out`. The authors' code does "
        "so too, but a school could not do it for one new applicant. Make both tables' "
        "residuals with the two models that you fitted on `training`.",
        (_OWN, f"{_OWN}\n    own_parts[~seen] = residuals(groups, records, ~seen)[~seen]"),
    ),
    (
        "made_residuals_from_all_the_rows",
        "Nearly. Your models of `lsat` and `gpa` have seen `held_out` too. Fit them on `training`.",
        (_OWN, "own_parts = residuals(groups, records, seen | ~seen)"),
    ),
    (
        "left_the_held_out_residuals_empty",
        "The fair model's RMSE is NaN, so the residuals of `held_out` are probably NaN too. "
        "`.fittedvalues` and `.resid` cover only the training rows. Use `.predict(held_out)`.",
        (_OWN, f"{_OWN}\n    own_parts[~seen] = np.nan"),
    ),
    (
        "kept_the_groups_part",
        "Your fair model uses the predicted `lsat` and `gpa`, which hold nothing but race and sex. "
        "It needs what is left: the recorded value minus the prediction.",
        (_OWN, "own_parts = records - residuals(groups, records)"),
    ),
    (
        "adjusted_for_race_alone",
        "Your residuals allow for race alone, as in exercise 1. The paper's allow for sex too.",
        (_OWN, "own_parts = residuals(groups[:, :-1], records)"),
    ),
    (
        "used_each_combinations_mean",
        "Nearly. You gave each combination of race and sex its own mean. The paper adds one amount "
        "for race and one for sex, so join them with `+` in a regression.",
        (_OWN, 'own_parts = residuals(pd.get_dummies(both["race"] + both["sex"]), records)'),
    ),
    (
        "adjusted_only_the_lsat",
        "Your fair model still has the recorded `gpa`. Replace that with its residual too.",
        (_OWN, f"{_OWN}\n    own_parts[:, 1] = records[:, 1]"),
    ),
    (
        "put_the_groups_back",
        "Your fair model is as accurate as the full one, because it has race and sex as inputs. "
        "Give it only the two residuals.",
        ('"fair": own_parts', '"fair": np.column_stack([own_parts, groups])'),
    ),
    (
        "kept_the_records_too",
        "Your fair model has `lsat` and `gpa` beside their residuals, and the difference between "
        "the two reveals race and sex. Give it only the residuals.",
        ('"fair": own_parts', '"fair": np.column_stack([own_parts, records])'),
    ),
    (
        "predicted_from_the_recorded_values",
        "Your fair model was fitted on residuals, but given the recorded values of `held_out`. "
        "That table needs its residuals too.",
        (_OWN, f"{_OWN}\n    own_parts[~seen] = records[~seen]"),
    ),
]:
    three_models.edit(_name, _message, _pair)


def _points(rng: np.random.Generator, size: int) -> Arguments:
    n, columns = 3 + size // 2, int(rng.integers(2, 4))
    return {
        "records": rng.integers(0, 4, (n, columns)).tolist(),
        "predictions": rng.integers(0, 8, n).tolist(),
    }


@lesson.exercise(
    title="Like cases, unlike predictions",
    examples=[
        {"records": [[0, 0], [1, 1], [0, 3]], "predictions": [0, 3, 3]},
        {"records": [[1, 2], [1, 2]], "predictions": [4, 4]},
    ],
    generate=_points,
    hints=[
        "Visit each pair once. Count the pairs, and count those that break the rule.",
        "`for i in range(n):` with `for j in range(i + 1, n):` inside it visits each pair once.",
        "`zip(records[i], records[j])` gives the two people's values side by side. Add up the "
        "`abs` of their differences, and compare that with the `abs` of the "
        "predictions' difference.",
    ],
)
def share_broken(records: list[list[float]], predictions: list[float]) -> float:
    points, values = np.array(records), np.array(predictions)
    first, second = np.triu_indices(len(values), 1)
    distance = np.abs(points[first] - points[second]).sum(axis=1)
    difference = np.abs(values[first] - values[second])
    return float(np.mean(difference > distance))


@share_broken.steps
def _(records: list[list[float]], predictions: list[float]) -> dict[str, object]:
    first, second = np.triu_indices(len(records), 1)
    points, values = np.array(records), np.array(predictions)
    return {
        "The pairs, by position": list(zip(first.tolist(), second.tolist(), strict=True)),
        "Their distances": np.abs(points[first] - points[second]).sum(axis=1).tolist(),
        "Their differences in prediction": np.abs(values[first] - values[second]).tolist(),
    }


for _name, _message, _pair in [
    (
        "counted_equality",
        "A difference that equals the distance is allowed. Count a pair only if it is larger.",
        ("difference > distance", "difference >= distance"),
    ),
    (
        "counted_those_that_keep_it",
        "This is the share of pairs that keep the rule. We want those that break it.",
        ("difference > distance", "difference <= distance"),
    ),
    (
        "gave_the_count",
        "This is the number of pairs that break the rule. Divide by the number of pairs.",
        ("np.mean(", "np.sum("),
    ),
    (
        "divided_by_the_people",
        "You divided by the number of people. Divide by the number of pairs: 4 people make 6.",
        ("np.mean(difference > distance)", "np.sum(difference > distance) / len(values)"),
    ),
    (
        "paired_people_with_themselves",
        "Your pairs include each person with themselves, which makes the share too small.",
        ("np.triu_indices(len(values), 1)", "np.indices((len(values),) * 2).reshape(2, -1)"),
    ),
    (
        "started_the_inner_loop_at_i",
        "Your inner loop starts at the same person as the outer one. Start it one place later.",
        ("len(values), 1)", "len(values))"),
    ),
    (
        "let_the_columns_cancel",
        "You added the columns' differences before removing their signs, so a higher LSAT cancels "
        "a lower GPA. Take `abs` of each, and then add.",
        (
            "np.abs(points[first] - points[second]).sum(axis=1)",
            "np.abs((points[first] - points[second]).sum(axis=1))",
        ),
    ),
    (
        "kept_the_predictions_sign",
        "You catch a pair only when the first person's prediction is the higher. Take `abs` of the "
        "difference in predictions.",
        ("np.abs(values[first] - values[second])", "values[first] - values[second]"),
    ),
    (
        "measured_a_straight_line",
        "You squared the differences and took a root. This distance just adds up their sizes.",
        (
            "np.abs(points[first] - points[second]).sum(axis=1)",
            "np.linalg.norm(points[first] - points[second], axis=1)",
        ),
    ),
]:
    share_broken.edit(_name, _message, _pair)


def _with_a_shortlist(students: pd.DataFrame) -> Arguments:
    """The upper half by the unaware model, and then only the two groups that are compared."""
    terms = students[["lsat", "gpa"]].assign(constant=1).to_numpy(float)
    # Rounded, so that equal records tie exactly on every machine.
    score = (terms @ np.linalg.lstsq(terms, students["first_year"], rcond=None)[0]).round(8)
    table = students[["race", "lsat", "gpa"]].assign(
        shortlisted=(score > np.median(score)).astype(int)
    )
    return {"applicants": table[table["race"].isin(["Black", "White"])]}


def _what_divides_them(plans: pd.DataFrame) -> str:
    def gap(lsat: str, gpa: str, bands: str = "narrow") -> float:
        is_it = (plans["lsat"] == lsat) & (plans["gpa"] == gpa) & (plans["bands"] == bands)
        return plans.loc[is_it, "estimate"].item()

    return (
        f"The shortlist is the same in all {len(plans)} plans, yet its gap runs from "
        f"{plans['estimate'].min():.1f} to {plans['estimate'].max():.1f} percentage points. "
        "With narrow bands "
        f"and both columns as recorded, it is {gap('as recorded', 'as recorded'):.1f}. That is no "
        "evidence for the school: its rule uses only those two columns, so it was bound to treat "
        "people alike who are alike in them. With wide bands the same plan gives "
        f"{gap('as recorded', 'as recorded', 'wide'):.1f}, because people in one cell then differ "
        "more.\n\n"
        "With narrow bands, adjusting only the GPA gives "
        f"{gap('as recorded', 'adjusted'):.1f}, and adjusting only the LSAT gives "
        f"{gap('adjusted', 'as recorded'):.1f}. The path through the "
        "LSAT matters more, since the groups differ more in it and the school's rule depends more "
        f"on it. Adjusting both gives {gap('adjusted', 'adjusted'):.1f}. Compare that with the "
        f"{gap('ignored', 'ignored'):.1f} from ignoring both, which is the plain gap "
        "of demographic "
        "parity. Once every difference between the groups' means counts as unfair, comparing like "
        "with like comes close to comparing the whole groups.\n\n"
        "The sizes also depend on our choice to shortlist half of the applicants, so another "
        "school could get another verdict from the same plan. And the number of plans on each "
        "side is no vote, since it depends on which options we offered. The data tell you how "
        "large the gap is under each view of who is alike. They cannot tell you which view to hold."
    )


def _views(name: str) -> dict[str, str]:
    return {
        "as recorded": f"with the {name} as recorded",
        "half adjusted": f"with the {name} half adjusted",
        "adjusted": f"with the {name} fully adjusted",
        "ignored": f"with the {name} ignored",
    }


alike = Investigation(
    lesson,
    "alike",
    question="Does the shortlist treat like applicants alike?",
    choices={
        "lsat": _views("LSAT"),
        "gpa": _views("GPA"),
        "bands": {"narrow": "in narrow bands", "wide": "in wide bands"},
        "tolerance": {t: f"with a tolerance of {t}" for t in (0.05, 0.1, 0.2)},
    },
    for_the_conclusion=["tolerance"],
    example={"lsat": "half adjusted", "gpa": "as recorded", "bands": "narrow", "tolerance": 0.05},
    data=lambda: _with_a_shortlist(load_law_students()),
    conclusions={
        "change the rule": "the gap must be above your tolerance",
        "keep the rule": "the gap must be no more than your tolerance",
    },
    conclude=lambda r, plan: "change the rule" if r["gap"] > plan["tolerance"] else "keep the rule",
    axis="White rate minus Black,\nin percentage points",
    # Adding zero turns a rounded "-0.0" into "0.0".
    plotted=lambda result: {"estimate": round(100 * result["gap"], 1) + 0},
    guides=lambda plan: [100 * plan["tolerance"]],
    debrief=_what_divides_them,
)


@alike.analysis(
    generate=lambda rng, size: _with_a_shortlist(_simulated_students(rng, 700)),
    must_not_change=["applicants"],
    hints=[
        "There are three parts: move the Black applicants' values, give everyone their bands, and "
        "compare the two races within each cell.",
        'For a column that you adjust, find the two means first. `applicants["race"] == "Black"` '
        "counts as 1 or 0, so multiplying the amount by it moves only the Black applicants. Then "
        "make a new column of bands with `//`. If you ignore a column, give everyone band 0.",
        "For each race, group by your two columns of bands, and take the mean of `shortlisted`. "
        "Subtracting one result from the other matches the cells by label, and gives NaN where a "
        "race is missing. Drop those cells with `.dropna()`. Weight the rest by their numbers of "
        "Black applicants, which `.size()` gives.",
    ],
)
def alike_analysis(applicants: pd.DataFrame, plan: Plan) -> dict[str, float]:
    black = (applicants["race"] == "Black").to_numpy()
    widths = {"narrow": {"lsat": 2, "gpa": 0.25}, "wide": {"lsat": 8, "gpa": 1}}[plan["bands"]]
    shares = {"as recorded": 0, "half adjusted": 0.5, "adjusted": 1, "ignored": 0}
    cell = np.zeros(len(applicants))
    for column, width in widths.items():
        values = applicants[column].to_numpy(float)
        amount = shares[plan[column]] * (values[~black].mean() - values[black].mean())
        band = (values + amount * black) // width
        cell = 1000 * cell + band * (plan[column] != "ignored")
    cell, chosen = np.unique(cell, return_inverse=True)[1], applicants["shortlisted"].to_numpy()
    blacks, whites = np.bincount(cell, black), np.bincount(cell, ~black)
    black_rate = np.bincount(cell, black * chosen) / np.maximum(blacks, 1)
    white_rate = np.bincount(cell, ~black * chosen) / np.maximum(whites, 1)
    has_both = (blacks > 0) & (whites > 0)
    gap = np.average((white_rate - black_rate)[has_both], weights=blacks[has_both])
    return {"gap": gap, "matched": blacks[has_both].sum() / blacks.sum()}


@alike_analysis.steps
def _(applicants: pd.DataFrame, plan: Plan) -> dict[str, object]:
    black = applicants["race"] == "Black"
    widths = {"narrow": {"lsat": 2, "gpa": 0.25}, "wide": {"lsat": 8, "gpa": 1}}[plan["bands"]]
    steps: dict[str, object] = {}
    bands = pd.DataFrame(0.0, index=applicants.index, columns=list(widths))
    for column, width in widths.items():
        if plan[column] == "ignored":
            continue
        values = applicants[column]
        if share := {"half adjusted": 0.5, "adjusted": 1}.get(plan[column]):
            amount = share * (values[~black].mean() - values[black].mean())
            steps[f"Added to each Black applicant's {column}"] = amount
            values = values + amount * black
        bands[column] = values // width
        steps[f"The first Black applicants' bands of {column}"] = bands[column][black].head(3)
    cells = applicants["shortlisted"].groupby([black, bands["lsat"], bands["gpa"]])
    gaps = (cells.mean().xs(False) - cells.mean().xs(True)).dropna()
    sizes = cells.size().xs(True).loc[gaps.index]
    return steps | {
        "Cells that have both races": len(gaps),
        "Matched Black applicants": sizes.sum(),
        "All Black applicants": black.sum(),
        "The sum of each cell's gap times its number of Black applicants": (gaps * sizes).sum(),
    }


for _name, _message, _pair in [
    (
        "black_minus_white",
        "The sign is reversed. Take the White rate minus the Black rate.",
        ("white_rate - black_rate", "black_rate - white_rate"),
    ),
    (
        "averaged_the_cells",
        "Every cell counts equally in your gap, however few people it holds. Weight each by its "
        "number of Black applicants.",
        (", weights=blacks[has_both]", ""),
    ),
    (
        "weighted_by_everyone",
        "You weighted each cell by all its applicants. Count only its Black applicants.",
        ("weights=blacks[", "weights=(blacks + whites)["),
    ),
    (
        "weighted_by_the_white_applicants",
        "You weighted each cell by its White applicants. Weight it by its Black applicants.",
        ("weights=blacks[", "weights=whites["),
    ),
    (
        "divided_by_the_unmatched_too",
        "Nearly. Your weights are shares of all the Black applicants, including those who have no "
        "match. Divide by the number who are matched.",
        ('"gap": gap,', '"gap": gap * blacks[has_both].sum() / blacks.sum(),'),
    ),
    (
        "filled_the_empty_cells",
        "You gave a White rate of 0 to cells that have no White applicant. There is nobody to "
        "compare with there, so leave those cells out of the gap.",
        ("[has_both], weights=blacks[has_both]", ", weights=blacks"),
    ),
    (
        "moved_them_down",
        "You lowered the Black applicants' values. Add the White mean minus the Black mean.",
        ("values + amount", "values - amount"),
    ),
    (
        "moved_everyone",
        "You added the amount to everyone, so the groups are as far apart as before. Add it to the "
        "Black applicants alone.",
        ("amount * black", "amount"),
    ),
    (
        "moved_the_white_applicants",
        "You lowered the White applicants' values. That is a reasonable idea, but it "
        "puts the edges "
        "of the bands elsewhere. Leave theirs, and raise the Black applicants'.",
        ("+ amount * black", "- amount * ~black"),
    ),
    (
        "moved_to_everyones_mean",
        "You measured the difference from the mean of all the applicants. Use the White mean.",
        ("values[~black].mean()", "values.mean()"),
    ),
    (
        "rounded_to_the_nearest_band",
        "You rounded to the nearest band. Round down, as `//` does.",
        ("(values + amount * black) // width", "np.round((values + amount * black) / width)"),
    ),
    (
        "added_the_two_bands",
        "This is the result of adding the two bands, which puts a high LSAT with a low GPA in the "
        "same cell as the reverse. Group by a list of both columns.",
        ("1000 * cell", "cell"),
    ),
    (
        "counted_the_matched",
        'The gap is right, but `"matched"` is a number of people. Divide by all the '
        "Black applicants.",
        (" / blacks.sum()", ""),
    ),
    (
        "gave_the_share_of_cells",
        'The gap is right, but `"matched"` is a share of cells. We want a share of the Black '
        "applicants.",
        ("blacks[has_both].sum() / blacks.sum()", "has_both.sum() / (blacks > 0).sum()"),
    ),
]:
    alike_analysis.edit(_name, _message, _pair)

alike_analysis.edit(
    "did_not_round_down",
    "Only people with exactly the same values share a cell in your result. `/` keeps the fraction. "
    "Use `//`, which rounds down to a band.",
    ("// width", "/ width"),
    ("weights=blacks[has_both])", "weights=blacks[has_both]) if has_both.any() else np.nan"),
)
