"""Lesson 04: calibration, the AUC, logistic models, a missing filter, and a test by sex."""

import numpy as np
import pandas as pd

from helpers.data.compas import BANDS, load_compas
from helpers.exercises.choices import Plan
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled_with_gaps
from helpers.exercises.tolerance import ToleranceRule
from helpers.metrics import auc

lesson = Lesson("04")

lesson.prediction(
    "high_band",
    "Among those rated High, which group was rearrested more often?",
    choices=["Black", "White"],
)
lesson.prediction("black_auc", "What is the AUC for Black defendants?", low=0, high=1, decimals=2)
lesson.prediction(
    "race_ratio",
    "What is the odds ratio for Black defendants, at the same score, age and sex?",
    low=0,
    decimals=2,
)
lesson.prediction(
    "score_alone",
    "Without age and sex in the model, is that odds ratio higher or lower?",
    choices=["higher", "lower"],
)
lesson.prediction(
    "over_everyone",
    "Over all the defendants, is ProPublica's ratio higher or lower than 1.45?",
    choices=["higher", "lower"],
)


def _banded(rng: np.random.Generator, size: int) -> Arguments:
    cells = pd.MultiIndex.from_product([["Black", "White"], BANDS], names=["race", "score_text"])
    # Every band holds both groups, so that each has a gap to report.
    people = cells.repeat(1 + rng.multinomial(2 * size, [1 / 6] * 6)).to_frame(index=False)
    people["two_year_recid"] = rng.integers(0, 2, len(people))
    return {"defendants": shuffled_with_gaps(people, rng)}


@lesson.exercise(
    title="Same band, same rate?",
    examples=[
        {
            "defendants": pd.DataFrame(
                {
                    "race": ["Black"] * 4 + ["White"] * 4,
                    "score_text": [
                        "Low",
                        "Low",
                        "Medium",
                        "High",
                        "Low",
                        "Medium",
                        "Medium",
                        "High",
                    ],
                    "two_year_recid": [1, 0, 0, 1, 0, 1, 0, 1],
                }
            )
        }
    ],
    generate=_banded,
    hints=[
        "Work out the rearrest rate by band twice, once for each group. Then subtract.",
        'Keep one group\'s rows with `defendants[defendants["race"] == "Black"]`. On that smaller '
        "table, use a `groupby` line like the one above the exercise.",
        'With tables `black` and `white`, take `.groupby("score_text")["two_year_recid"].mean()` '
        "of each, and return the first minus the second. pandas matches up the bands.",
    ],
)
def calibration_gaps(defendants: pd.DataFrame) -> pd.Series:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return rates["Black"] - rates["White"]


@calibration_gaps.steps
def _(defendants: pd.DataFrame) -> dict[str, object]:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return {"The Black defendants' rates": rates["Black"], "The White ones'": rates["White"]}


@calibration_gaps.mistake("The sizes are right and the signs are not. Take Black minus White.")
def white_minus_black(defendants: pd.DataFrame) -> pd.Series:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return rates["White"] - rates["Black"]


@calibration_gaps.mistake(
    "You dropped the signs. Keep them: they say *which* group is rearrested more in a band."
)
def dropped_the_signs(defendants: pd.DataFrame) -> pd.Series:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return (rates["Black"] - rates["White"]).abs()


@calibration_gaps.mistake(
    "You subtracted counts, which differ whenever the groups differ in size. Use `.mean()`."
)
def subtracted_counts(defendants: pd.DataFrame) -> pd.Series:
    counts = defendants.groupby(["race", "score_text"])["two_year_recid"].sum()
    return counts["Black"] - counts["White"]


@calibration_gaps.mistake(
    "This is the gap in base rates, over all bands together. Calibration compares people who "
    'got the same band, so group by `"score_text"`.'
)
def pooled_the_bands(defendants: pd.DataFrame) -> float:
    rates = defendants.groupby("race")["two_year_recid"].mean()
    return rates["Black"] - rates["White"]


@calibration_gaps.mistake(
    "You divided each band's rearrests by the whole group. Divide by the group's people *in that "
    "band*, which is what `.mean()` does after `groupby`."
)
def over_the_whole_group(defendants: pd.DataFrame) -> pd.Series:
    counts = defendants.groupby(["race", "score_text"])["two_year_recid"].sum()
    shares = counts.div(defendants["race"].value_counts(), level="race")
    return shares["Black"] - shares["White"]


@calibration_gaps.mistake(
    "You divided each group's rearrests by everyone in the band. Divide by that group's own "
    "people in the band."
)
def over_the_whole_band(defendants: pd.DataFrame) -> pd.Series:
    counts = defendants.groupby(["race", "score_text"])["two_year_recid"].sum()
    return (counts["Black"] - counts["White"]) / defendants["score_text"].value_counts()


@calibration_gaps.mistake(
    "These are the rates of both groups together. Split the table by `race` first, find each "
    "group's rates, and subtract."
)
def pooled_the_groups(defendants: pd.DataFrame) -> pd.Series:
    return defendants.groupby("score_text")["two_year_recid"].mean()


@calibration_gaps.mistake(
    "The idea is right, but you rounded the rates. Leave out `.round(2)`, which is only for "
    "display."
)
def rounded_the_rates(defendants: pd.DataFrame) -> pd.Series:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean().round(2)
    return rates["Black"] - rates["White"]


@calibration_gaps.mistake(
    "These are the six rates. Now subtract, band by band. It is easiest with one Series for each "
    "group, made from that group's rows."
)
def never_subtracted(defendants: pd.DataFrame) -> pd.Series:
    return defendants.groupby(["score_text", "race"])["two_year_recid"].mean()


@calibration_gaps.mistake(
    "The gaps are right, but they are in a table. For a Series, pick the column with single "
    'brackets: `["two_year_recid"]`.'
)
def returned_a_table(defendants: pd.DataFrame) -> pd.DataFrame:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return (rates["Black"] - rates["White"]).to_frame("two_year_recid")


@calibration_gaps.mistake(
    'Your result is empty, so no rows were selected. Here `race` is `"Black"` or `"White"`, with '
    "a capital letter."
)
def used_the_files_names(defendants: pd.DataFrame) -> pd.Series:
    black = defendants[defendants["race"] == "African-American"]
    return black.groupby("score_text")["two_year_recid"].mean()


@calibration_gaps.mistake("You divided one group's rate by the other's. A gap is a subtraction.")
def divided_the_groups(defendants: pd.DataFrame) -> pd.Series:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return rates["Black"] / rates["White"]


@calibration_gaps.mistake(
    "You subtracted the numbers of people in each band. Compare the shares who were rearrested."
)
def subtracted_the_sizes(defendants: pd.DataFrame) -> pd.Series:
    sizes = defendants.groupby(["race", "score_text"]).size()
    return sizes["Black"] - sizes["White"]


@calibration_gaps.mistake(
    "You compared Black defendants with everyone, which includes them. Subtract the White "
    "defendants' rates."
)
def black_minus_everyone(defendants: pd.DataFrame) -> pd.Series:
    rates = defendants.groupby(["race", "score_text"])["two_year_recid"].mean()
    return rates["Black"] - defendants.groupby("score_text")["two_year_recid"].mean()


def _counts(rng: np.random.Generator, size: int) -> Arguments:
    expected = 10 * rng.integers(1, 4 + size, 4 if size < 6 else 6)
    # People only move between cells, so that both lists have the same total, as in a real table.
    moved = rng.integers(0, 10, len(expected))
    observed = expected + moved - np.roll(moved, 1)
    if size > 3:
        # Real expected counts are seldom whole.
        expected = expected + np.resize([0.5, -0.5], len(expected))
    return {"observed": observed.tolist(), "expected": expected.tolist()}


@lesson.exercise(
    title="Chi-square",
    examples=[
        {"observed": [30, 20, 20, 30], "expected": [25, 25, 25, 25]},
        {"observed": [10, 30, 20, 60], "expected": [10, 30, 20, 60]},
    ],
    generate=_counts,
    hints=[
        "Each count adds one term to a running total. `zip` walks through two lists together.",
        "Python squares with `** 2`. Put brackets round the difference first.",
        "Start with `total = 0`. In `for o, e in zip(observed, expected):` add `(o - e) ** 2` "
        "divided by `e`. Return the total after the loop.",
    ],
)
def chi_square(observed: list[int], expected: list[float]) -> float:
    return float((np.subtract(observed, expected) ** 2 / expected).sum())


@chi_square.steps
def _(observed: list[int], expected: list[float]) -> dict[str, object]:
    differences = np.subtract(observed, expected)
    return {
        "Observed minus expected": differences.tolist(),
        "Each of those, squared": (differences**2).tolist(),
        "Each square over its expected count": (differences**2 / expected).tolist(),
    }


@chi_square.mistake(
    "You divided by the observed count. The yardstick is what chance would give, so divide by "
    "the *expected* count."
)
def divided_by_observed(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) ** 2 / observed).sum()


@chi_square.mistake(
    "You did not square the differences, so counts that are too high cancel those too low."
)
def forgot_to_square(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) / expected).sum()


@chi_square.mistake(
    "You added up the squares alone. Being 10 out is a lot when 20 were expected, and little when "
    "2,000 were. Divide each square by its expected count."
)
def forgot_to_divide(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) ** 2).sum()


@chi_square.mistake(
    "You divided once, at the end. Divide each square by its own expected count, and then add."
)
def divided_the_totals(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) ** 2).sum() / sum(expected)


@chi_square.mistake(
    "You squared after dividing. Only the difference is squared, not the expected count below it."
)
def squared_the_fraction(observed: list[int], expected: list[float]) -> float:
    return ((np.subtract(observed, expected) / expected) ** 2).sum()


@chi_square.mistake(
    "This is only the first term. `return` ends the function at once, so put it after the loop, "
    "lined up with `for`."
)
def stopped_at_the_first_term(observed: list[int], expected: list[float]) -> float:
    return (observed[0] - expected[0]) ** 2 / expected[0]


@chi_square.mistake(
    "This is only the last term. Set `total = 0` before the loop, and *add* each term to it "
    "inside the loop."
)
def kept_the_last_term(observed: list[int], expected: list[float]) -> float:
    return (observed[-1] - expected[-1]) ** 2 / expected[-1]


@chi_square.mistake("You took the mean of the terms. Chi-square is their sum.")
def averaged_the_terms(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) ** 2 / expected).mean()


@chi_square.mistake("You dropped the sign of each difference. The formula squares it instead.")
def took_the_sizes(observed: list[int], expected: list[float]) -> float:
    return (abs(np.subtract(observed, expected)) / expected).sum()


@chi_square.mistake("You added only the first four terms. The lists may be of any length.")
def stopped_at_four(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) ** 2 / expected)[:4].sum()


@chi_square.mistake(
    "One loop inside another sets every count against every expected count. Each has just one "
    "partner, and `zip` walks through the two lists together."
)
def crossed_the_lists(observed: list[int], expected: list[float]) -> float:
    return sum((o - e) ** 2 / e for o in observed for e in expected)


@chi_square.mistake("The first term is missing. Positions in a list start at 0.")
def skipped_the_first_term(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) ** 2 / expected)[1:].sum()


@chi_square.mistake("One star doubles a number. To square it takes two: `** 2`.")
def doubled_the_differences(observed: list[int], expected: list[float]) -> float:
    return (np.subtract(observed, expected) * 2 / expected).sum()


@chi_square.mistake(
    "You added up each list first, and the two totals are always equal. Compare the counts one "
    "pair at a time."
)
def compared_the_totals(observed: list[int], expected: list[float]) -> float:
    return (sum(observed) - sum(expected)) ** 2 / sum(expected)


@chi_square.mistake("You cut off the decimals. Chi-square need not be a whole number.")
def cut_off_the_decimals(observed: list[int], expected: list[float]) -> float:
    return int(sum((o - e) ** 2 / e for o, e in zip(observed, expected, strict=True)))


def _two_lists_of_scores(rng: np.random.Generator, size: int) -> Arguments:
    return {
        "rearrested_scores": rng.integers(3, 11, size + 1).tolist(),
        "other_scores": rng.integers(1, 9, size + rng.integers(1, 3)).tolist(),
    }


@lesson.exercise(
    title="AUC, pair by pair",
    examples=[
        {"rearrested_scores": [8, 4], "other_scores": [2, 4, 6]},
        {"rearrested_scores": [5], "other_scores": [5, 5]},
        {"rearrested_scores": [1, 2], "other_scores": [9]},
    ],
    generate=_two_lists_of_scores,
    hints=[
        "Fill in the table above the exercise, one pair at a time, and keep a running total.",
        "You need one loop inside another: `for a in rearrested_scores:` and, indented under it, "
        "`for b in other_scores:`. The inner body runs once for every pair.",
        "Add 1 if `a > b`, and 0.5 if `a == b`. After both loops, divide by the number of pairs, "
        "which is the two lengths multiplied together.",
    ],
)
def pairwise_auc(rearrested_scores: list[int], other_scores: list[int]) -> float:
    outcomes = [1] * len(rearrested_scores) + [0] * len(other_scores)
    return auc(outcomes, [*rearrested_scores, *other_scores])


@pairwise_auc.steps
def _(rearrested_scores: list[int], other_scores: list[int]) -> dict[str, object]:
    leads = np.subtract.outer(rearrested_scores, other_scores)
    return {
        "Pairs": leads.size,
        "Pairs in which the rearrested person scored higher": (leads > 0).sum(),
        "Ties": (leads == 0).sum(),
    }


@pairwise_auc.mistake(
    "You gave a tie nothing. With only ten scores ties are common, and each is worth a half: "
    "as good as tossing a coin."
)
def ties_lose(rearrested_scores: list[int], other_scores: list[int]) -> float:
    return float(np.mean([a > b for a in rearrested_scores for b in other_scores]))


@pairwise_auc.mistake(
    "You gave a tie a whole point. Then a tool that gave everyone the same score would be "
    "perfect. A tie is worth a half."
)
def ties_win(rearrested_scores: list[int], other_scores: list[int]) -> float:
    return float(np.mean([a >= b for a in rearrested_scores for b in other_scores]))


@pairwise_auc.mistake(
    "Your comparison is the wrong way round. A pair is ranked rightly when the *rearrested* "
    "person has the higher score."
)
def ranked_backwards(rearrested_scores: list[int], other_scores: list[int]) -> float:
    return float(np.mean([(a < b) + (a == b) / 2 for a in rearrested_scores for b in other_scores]))


@pairwise_auc.mistake(
    "You divided by the number of people. Divide by the number of *pairs*: 2 people and 3 people "
    "make 2 × 3 pairs."
)
def divided_by_people(rearrested_scores: list[int], other_scores: list[int]) -> float:
    points = sum((a > b) + (a == b) / 2 for a in rearrested_scores for b in other_scores)
    return points / (len(rearrested_scores) + len(other_scores))


@pairwise_auc.mistake(
    "`zip` pairs the first with the first and the second with the second, and misses every other "
    "pair. Put one loop inside another."
)
def zipped_the_lists(rearrested_scores: list[int], other_scores: list[int]) -> float:
    pairs = zip(rearrested_scores, other_scores, strict=False)
    return float(np.mean([(a > b) + (a == b) / 2 for a, b in pairs]))


@pairwise_auc.mistake("That is the total of the points. Divide it by the number of pairs.")
def returned_the_points(rearrested_scores: list[int], other_scores: list[int]) -> float:
    return sum((a > b) + (a == b) / 2 for a in rearrested_scores for b in other_scores)


@pairwise_auc.mistake(
    "Python works from left to right, so `total / a * b` divides by `a` and then *multiplies* by "
    "`b`. Put brackets round the number of pairs."
)
def divided_then_multiplied(rearrested_scores: list[int], other_scores: list[int]) -> float:
    points = sum((a > b) + (a == b) / 2 for a in rearrested_scores for b in other_scores)
    return points / len(rearrested_scores) * len(other_scores)


@pairwise_auc.mistake(
    "Only the first rearrested person's pairs were counted. Put `return` after both loops, lined "
    "up with the first `for`."
)
def stopped_at_the_first_person(rearrested_scores: list[int], other_scores: list[int]) -> float:
    points = sum((a > b) + (a == b) / 2 for a in rearrested_scores[:1] for b in other_scores)
    return points / (len(rearrested_scores) * len(other_scores))


@pairwise_auc.mistake(
    "A pair that is ranked wrongly gets half a point from you, as a tie does. It should get "
    "nothing, so test for a tie with `elif`."
)
def half_for_a_loss(rearrested_scores: list[int], other_scores: list[int]) -> float:
    return float(np.mean([1 if a > b else 0.5 for a in rearrested_scores for b in other_scores]))


@pairwise_auc.mistake(
    "You divided by the length of one list. Each of those people is in a pair with everyone in "
    "the other list."
)
def divided_by_one_list(rearrested_scores: list[int], other_scores: list[int]) -> float:
    points = sum((a > b) + (a == b) / 2 for a in rearrested_scores for b in other_scores)
    return points / len(rearrested_scores)


@pairwise_auc.mistake(
    "You divided by 6, which suits only the example. Work out the number of pairs from the "
    "lengths of the lists."
)
def always_six_pairs(rearrested_scores: list[int], other_scores: list[int]) -> float:
    return sum((a > b) + (a == b) / 2 for a in rearrested_scores for b in other_scores) / 6


def _defendants(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated. Race, age and sex all matter, so that a model which omits one is told apart."""
    n = 200 + 20 * size
    black, female = rng.random(n) < 0.6, rng.random(n) < 0.3
    age = rng.integers(20, 60, n) - 2 * black
    score = np.clip(rng.integers(0, 10, n) + 2 * black - (age > 45), 1, 10)
    log_odds = 0.3 * (score - 5) + 0.5 * black - 0.7 * female - 0.03 * (age - 35)
    people = pd.DataFrame(
        {
            "race": np.where(black, "Black", "White"),
            "sex": np.where(female, "Female", "Male"),
            "age": age,
            "decile_score": score,
            "score_text": np.array(BANDS)[np.digitize(score, [5, 8])],
            "two_year_recid": (rng.logistic(size=n) < log_odds).astype(int),
        }
    )
    return {"defendants": shuffled_with_gaps(people, rng)}


@lesson.finding(
    title="Finding: the paper's Table 1",
    generate=_defendants,
    tolerance=1e-4,
    hints=[
        "The three columns are one calculation, done on three tables: all of `defendants`, its "
        "White rows and its Black rows. Get one column right first, in a cell of your own.",
        "Put the three tables in a dictionary, under the names of the columns. Start an empty "
        "`table`, and loop with `for name, people in groups.items():`, as the example does.",
        'In the loop, `dict(people.groupby("score_text")["two_year_recid"].mean())` is a '
        'dictionary of the three bands\' rates. Add `"Base rate"` and `"AUC"` to it.',
        "The base rate is the mean outcome of `people`. For the AUC, give `roc_auc_score` their "
        "outcomes and then their `decile_score`. Store the dictionary as `table[name]`. After the "
        "loop, return `pd.DataFrame(table)`.",
    ],
)
def table_one(defendants: pd.DataFrame) -> pd.DataFrame:
    from sklearn.metrics import roc_auc_score

    groups = {"All": defendants} | dict(list(defendants.groupby("race")))
    table = {}
    for name, people in groups.items():
        outcome = people["two_year_recid"]
        column = dict(outcome.groupby(people["score_text"]).mean())
        column["Base rate"] = outcome.mean()
        column["AUC"] = roc_auc_score(outcome, people["decile_score"])
        table[name] = column
    return pd.DataFrame(table)


@table_one.steps
def _(defendants: pd.DataFrame) -> dict[str, object]:
    outcomes = defendants.groupby(["race", "score_text"])["two_year_recid"]
    return {
        "People in each group": defendants["race"].value_counts().to_dict(),
        "People and rearrests in each band": outcomes.agg(people="size", rearrested="sum"),
    }


table_one.edit(
    "ranked_by_the_flag",
    "The rates are right, but the AUC is that of a yes-or-no flag. An AUC needs no cut: give it "
    "the scores themselves, from 1 to 10.",
    ('people["decile_score"]', 'people["decile_score"] >= 5'),
)
table_one.edit(
    "ranked_by_the_band",
    "The rates are right, but the AUC is that of the three bands, which tie many people whom "
    "the score tells apart. Use `decile_score`.",
    ('people["decile_score"]', 'np.digitize(people["decile_score"], [5, 8])'),
)
table_one.edit(
    "one_auc_for_all",
    "Every column has the AUC of the whole table. To compare the groups, work out each one's "
    "from its own rows.",
    ("outcome, people", 'defendants["two_year_recid"], defendants'),
)
table_one.edit(
    "one_base_rate_for_all",
    "Every column has the base rate of the whole table. Work out each group's from its own rows.",
    ("outcome.mean()", 'defendants["two_year_recid"].mean()'),
)
table_one.edit(
    "one_set_of_bands_for_all",
    "Every column has the same rates for the bands, those of the whole table. Group each "
    "column's own rows by band.",
    ('outcome.groupby(people["score_text"])', 'defendants.groupby("score_text")["two_year_recid"]'),
)
table_one.edit(
    "never_split_the_groups",
    "Your three columns are the same. Inside the loop, work from that column's own rows, and "
    "not from the whole of `defendants`.",
    (
        '{"All": defendants} | dict(list(defendants.groupby("race")))',
        'dict.fromkeys(["All", "White", "Black"], defendants)',
    ),
)
table_one.edit(
    "averaged_the_bands",
    "Your base rate is the mean of the three bands' rates, but the bands differ in size. Take "
    "the mean outcome of the people themselves.",
    ("outcome.mean()", "np.mean(list(column.values()))"),
)
table_one.edit(
    "shares_in_each_band",
    "Your first three rows are the shares of people who are *in* each band. The table asks what "
    "share of each band were *rearrested*.",
    (
        'outcome.groupby(people["score_text"]).mean()',
        'people["score_text"].value_counts(normalize=True)',
    ),
)
table_one.edit(
    "scores_before_outcomes",
    "`roc_auc_score` takes the outcomes first and the scores second. Given them the other way "
    "round, it thinks that there are ten kinds of outcome.",
    ('outcome, people["decile_score"]', 'people["decile_score"], outcome'),
)
table_one.edit(
    "rates_as_percentages",
    "The paper prints percentages, but the exercise asks for shares: 0.25, not 25.",
    ("outcome.groupby", "100 * outcome.groupby"),
    ("outcome.mean()", "100 * outcome.mean()"),
)
table_one.edit(
    "groups_as_rows",
    "The numbers are right, but the table is on its side. The groups should be its columns. "
    "`.T` turns a table over.",
    ("pd.DataFrame(table)", "pd.DataFrame(table).T"),
)
table_one.edit(
    "returned_the_dictionary",
    "The numbers are right. One step is left: make the dictionary into a DataFrame.",
    ("pd.DataFrame(table)", "table"),
)
table_one.edit(
    "left_out_all",
    'The two groups are right. Add a column `"All"`, made in the same way from the whole table.',
    ('{"All": defendants} | ', ""),
)
table_one.edit(
    "counted_the_rearrests",
    "Your first three rows count the rearrests in each band. A share is the `.mean()` of the "
    "outcomes.",
    (".mean())", ".sum())"),
)
table_one.edit(
    "a_row_for_each_score",
    "You have a row for each score from 1 to 10. The three bands are in `score_text`.",
    ('"score_text"', '"decile_score"'),
)
table_one.edit(
    "kept_the_last_column",
    "Only the last column reached your table. Make the dictionary before the loop, and store "
    "each column inside the loop.",
    ("pd.DataFrame(table)", 'pd.DataFrame(table)[["Black"]]'),
)
table_one.edit(
    "selected_nobody",
    'One of your groups has no rows. In this table `race` is `"Black"` or `"White"`, with a '
    "capital letter.",
    (
        '{"All": defendants} | dict(list(defendants.groupby("race")))',
        '{"Black": defendants[defendants["race"] == "African-American"]}',
    ),
)
table_one.edit(
    "looped_without_items",
    "Looping over a dictionary gives only its names. To get each name with its table, loop over "
    "its `.items()`.",
    (' | dict(list(defendants.groupby("race")))', ""),
    ("groups.items()", "list(groups)"),
)


def _two_rates(rng: np.random.Generator, size: int) -> Arguments:
    rate, reference_rate = rng.uniform(0.1, 0.9, 2).round(1 if size < 4 else 2).tolist()
    return {"rate": rate, "reference_rate": reference_rate}


@lesson.exercise(
    title="Odds ratio",
    examples=[{"rate": 0.75, "reference_rate": 0.5}],
    generate=_two_rates,
    hints=[
        "Turn each rate into odds first. Then compare the two odds.",
        "The odds of a rate are `rate / (1 - rate)`. The brackets matter.",
        "Give the two odds a name each, and return the first divided by the reference's.",
    ],
)
def odds_ratio(rate: float, reference_rate: float) -> float:
    return rate * (1 - reference_rate) / (reference_rate * (1 - rate))


@odds_ratio.steps
def _(rate: float, reference_rate: float) -> dict[str, object]:
    return {
        "The group's odds": rate / (1 - rate),
        "The reference group's odds": reference_rate / (1 - reference_rate),
    }


@odds_ratio.mistake(
    "This is the ratio of the two *rates*. Turn each into odds before you divide. The two kinds "
    "of ratio are often confused, and are close only when both rates are small."
)
def divided_the_rates(rate: float, reference_rate: float) -> float:
    return rate / reference_rate


@odds_ratio.mistake("The ratio is upside down. The reference group's odds go underneath.")
def reference_on_top(rate: float, reference_rate: float) -> float:
    return (reference_rate / (1 - reference_rate)) / (rate / (1 - rate))


@odds_ratio.mistake("You subtracted the odds. A ratio divides one by the other.")
def subtracted_the_odds(rate: float, reference_rate: float) -> float:
    return rate / (1 - rate) - reference_rate / (1 - reference_rate)


@odds_ratio.mistake(
    "Python divides from left to right, so `a / b / c / d` is not `(a / b) / (c / d)`. Put "
    "brackets round the reference group's odds, or give them a name first."
)
def divided_left_to_right(rate: float, reference_rate: float) -> float:
    return rate / (1 - rate) / reference_rate / (1 - reference_rate)


@odds_ratio.mistake(
    "Python divides before it subtracts, so `rate / 1 - rate` is 0. Write `rate / (1 - rate)`."
)
def odds_without_brackets(rate: float, reference_rate: float) -> float:
    return (rate / 1 - rate) / (reference_rate / 1 - reference_rate)


@odds_ratio.mistake(
    "You used the formula that turns odds into a rate. To go the other way, divide by 1 *minus* "
    "the rate."
)
def used_the_other_formula(rate: float, reference_rate: float) -> float:
    return (rate / (1 + rate)) / (reference_rate / (1 + reference_rate))


@odds_ratio.mistake("You turned only one rate into odds. Do the same to the reference rate.")
def odds_over_a_rate(rate: float, reference_rate: float) -> float:
    return rate / (1 - rate) / reference_rate


def _model(rng: np.random.Generator, size: int) -> Arguments:
    return {
        "score": int(rng.integers(1, min(size + 3, 11))),
        "in_group": int(rng.integers(0, 2)),
        "constant": int(rng.integers(1, 6)) / 10,
        "score_ratio": int(rng.integers(11, 16)) / 10,
        "group_ratio": float(rng.choice([0.5, 0.8, 1.2, 1.5])),
    }


@lesson.exercise(
    title="A model's prediction",
    examples=[
        {"score": 3, "in_group": 1, "constant": 0.25, "score_ratio": 2, "group_ratio": 1.5},
        {"score": 3, "in_group": 0, "constant": 0.25, "score_ratio": 2, "group_ratio": 1.5},
    ],
    generate=_model,
    hints=[
        "Work in odds until the last line. Only then turn the odds into a rate.",
        "Multiplying by `score_ratio` once for each point is `score_ratio ** score`.",
        "Set `odds = constant * score_ratio ** score`. If `in_group` is 1, multiply `odds` by "
        "`group_ratio`. Then return `odds` divided by `1 + odds`, with brackets.",
    ],
)
def predicted_rate(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    odds = constant * score_ratio**score * group_ratio**in_group
    return odds / (1 + odds)


@predicted_rate.steps
def _(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> dict[str, object]:
    odds = constant * score_ratio**score
    return {
        "The odds, after every point of the score": odds,
        "The odds, allowing for the group": odds * group_ratio**in_group,
    }


@predicted_rate.mistake(
    "These are the right odds. One step is left: turn them into a rate, which is never above 1."
)
def returned_the_odds(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return constant * score_ratio**score * group_ratio**in_group


@predicted_rate.mistake(
    "You multiplied the ratio by the score. Each point multiplies the odds *again*, so three "
    "points at a ratio of 2 give 2 × 2 × 2. That is a power: `**`."
)
def multiplied_by_the_score(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + constant * score_ratio * score * group_ratio**in_group)


@predicted_rate.mistake(
    "You applied `group_ratio` to everyone. It applies only when `in_group` is 1."
)
def everyone_in_the_group(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + constant * score_ratio**score * group_ratio)


@predicted_rate.mistake(
    "You multiplied by `in_group`, which makes the odds 0 for everyone outside the group. Their "
    "odds should be left as they are."
)
def zero_outside_the_group(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + constant * score_ratio**score * group_ratio * in_group)


@predicted_rate.mistake(
    "You applied `group_ratio` to the rate. An odds ratio multiplies the *odds*, so use it before "
    "you turn them into a rate."
)
def multiplied_the_rate(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return (1 - 1 / (1 + constant * score_ratio**score)) * group_ratio**in_group


@predicted_rate.mistake(
    "You multiplied by `score_ratio` once too few. The constant is the odds at a score of 0, so a "
    "score of 3 needs three multiplications."
)
def started_from_one(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + constant * score_ratio ** (score - 1) * group_ratio**in_group)


@predicted_rate.mistake(
    "Your odds are right. But Python divides before it adds, so write `odds / (1 + odds)`, with "
    "the brackets."
)
def rate_without_brackets(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    odds = constant * score_ratio**score * group_ratio**in_group
    return odds / 1 + odds


@predicted_rate.mistake(
    "The power is the wrong way round. Three points at a ratio of 2 give 2 × 2 × 2, which is `2 "
    "** 3`: the ratio comes first."
)
def power_the_wrong_way(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + constant * score**score_ratio * group_ratio**in_group)


@predicted_rate.mistake(
    "You used the formula that turns a rate into odds. To go the other way, divide by 1 *plus* the "
    "odds."
)
def went_the_other_way(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    odds = constant * score_ratio**score * group_ratio**in_group
    return odds / (1 - odds)


@predicted_rate.mistake(
    "You raised the constant to the power as well. It is used once, and only `score_ratio` is "
    "repeated."
)
def raised_the_constant_too(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + (constant * score_ratio) ** score * group_ratio**in_group)


@predicted_rate.mistake("You added the ratios. Each one *multiplies* the odds.")
def added_the_ratios(
    score: int, in_group: int, constant: float, score_ratio: float, group_ratio: float
) -> float:
    return 1 - 1 / (1 + constant + score_ratio * score + group_ratio * in_group)


@lesson.finding(
    title="Finding: Models 3 and 4",
    generate=_defendants,
    tolerance=1e-3,
    hints=[
        "Three stages: add two columns of 0s and 1s, `black` and `female`; fit two models; and "
        "read one term from each. The example above does each stage once.",
        "Model 3's formula has `two_year_recid` on the left of the `~`, and four columns on the "
        "right, joined by `+`. Model 4's is the same with `+ black:decile_score` on the end.",
        'The intercept test is the term `"black"` of Model 3. The slope test is the term '
        "`\"black:decile_score\"` of Model 4. Print a model's `.params` to see its terms' names.",
        "For each test, make a dictionary like `result` in the example. `np.exp` goes round the "
        "coefficient and the interval, and not round the p-value. Then return "
        '`pd.DataFrame({"intercept": ..., "slope": ...})`.',
    ],
)
def form_tests(defendants: pd.DataFrame) -> pd.DataFrame:
    from statsmodels.formula.api import logit

    black = (defendants["race"] == "Black").astype(int)
    people = defendants.assign(black=black, female=defendants["sex"] == "Female")
    model_3 = "two_year_recid ~ age + female + black + decile_score"
    model_4 = model_3 + " + black:decile_score"
    tests = {"intercept": (model_3, "black"), "slope": (model_4, "black:decile_score")}
    table = {}
    for name, (formula, term) in tests.items():
        fit = logit(formula, people).fit(disp=0)
        low, high = np.exp(fit.conf_int().loc[term])
        ratio, p = np.exp(fit.params[term]), fit.pvalues[term]
        table[name] = {"odds_ratio": ratio, "low": low, "high": high, "p": p}
    return pd.DataFrame(table)


@form_tests.steps
def _(defendants: pd.DataFrame) -> dict[str, object]:
    from statsmodels.formula.api import logit

    black, female = defendants["race"] == "Black", defendants["sex"] == "Female"
    people = defendants.assign(black=black.astype(int), female=female.astype(int))
    formula = "two_year_recid ~ age + female + black + decile_score"
    return {
        "The 1s in `black` and in `female`": (black.sum(), female.sum()),
        "Model 3's `.params`": logit(formula, people).fit(disp=0).params,
        "Model 4's `.params`": logit(formula + " + black:decile_score", people).fit(disp=0).params,
    }


form_tests.edit(
    "left_in_log_odds",
    "These are log-odds, which is what statsmodels reports. `np.exp` turns a coefficient, and "
    "each end of its interval, into an odds ratio.",
    ("np.exp(fit.conf_int().loc[term])", "fit.conf_int().loc[term]"),
    ("np.exp(fit.params[term])", "fit.params[term]"),
)
form_tests.edit(
    "interval_in_log_odds",
    "The odds ratios are right, but the intervals are still in log-odds. Their ends need "
    "`np.exp` too.",
    ("np.exp(fit.conf_int().loc[term])", "fit.conf_int().loc[term]"),
)
form_tests.edit(
    "intercept_from_model_4",
    "You read both tests from Model 4. With the interaction in the model, `black` is the gap at "
    "a score of 0, which nobody has. The intercept test needs Model 3.",
    ('(model_3, "black")', '(model_4, "black")'),
)
form_tests.edit(
    "read_the_constant",
    "The term called `Intercept` is the constant, which both groups share. The intercept *test* "
    "asks how far one group's curve is shifted: that is the term for race.",
    ('"black"', '"Intercept"'),
)
form_tests.edit(
    "read_the_shared_slope",
    "Your slope is the ratio for a point of the score. The test asks whether that ratio "
    "*differs* between the groups, which is the interaction's term.",
    ('"black:decile_score"', '"decile_score"'),
)
form_tests.edit(
    "read_race_twice",
    "You read the term for race from both models. The slope test is Model 4's new term, the "
    "interaction.",
    ('"black:decile_score"', '"black"'),
)
form_tests.edit(
    "no_age_or_sex",
    "Your models hold only race and the score. The paper's also hold age and sex fixed, and "
    "that changes the result.",
    ("age + female + ", ""),
)
form_tests.edit(
    "no_sex",
    "Your models leave out sex. Both of the paper's have a term for it.",
    ("female + ", ""),
)
form_tests.edit(
    "no_age",
    "Your models leave out age. Both of the paper's have a term for it.",
    ("age + female", "female"),
)
form_tests.edit(
    "interaction_alone",
    "Model 3 is right. Model 4 *adds* the interaction, and keeps race and the score as terms of "
    "their own.",
    ('model_3 + " + black:decile_score"', '"two_year_recid ~ age + female + black:decile_score"'),
)
form_tests.edit(
    "white_against_black",
    "Your ratios compare White defendants with Black, so each is 1 over the one wanted. Given "
    "the text of `race`, statsmodels takes the first name in the alphabet as the reference. "
    "Make a column that is 1 for Black defendants.",
    ('"Black"', '"White"'),
)
form_tests.edit(
    "fitted_a_line",
    "`ols` fits a straight line to the rate, so its coefficients are not log-odds. Use `logit`.",
    ("import logit", "import ols"),
    ("logit(formula, people).fit(disp=0)", "ols(formula, people).fit()"),
)
form_tests.edit(
    "no_term_called_black",
    "You asked for `black`, and Python found nothing of that name. Print `.params` to see the "
    "terms: a column of `True` and `False` gives `black[T.True]`, unless you use "
    "`.astype(int)`. And a term is a *row* of `.conf_int()`, so it needs `.loc`.",
    ('(defendants["race"] == "Black").astype(int)', 'defendants["race"] == "Black"'),
)
form_tests.edit(
    "interaction_by_another_name",
    "Your model has no term called `black:decile_score`. An interaction is named in the order "
    "in which the formula gives it, and only Model 4 has one. Print `.params` to see the names.",
    ('" + black:decile_score"', '" + decile_score:black"'),
)
form_tests.edit(
    "asked_in_the_other_order",
    "Your model has no term called `decile_score:black`. An interaction is named in the order "
    "in which the formula gives it. Print `.params` to see the names.",
    ('"black:decile_score"', '"decile_score:black"'),
)
form_tests.edit(
    "exp_of_the_p_value",
    "A p-value is a probability, never above 1. It needs no `np.exp`.",
    ("fit.pvalues[term]", "np.exp(fit.pvalues[term])"),
)
form_tests.edit(
    "tests_as_rows",
    "The numbers are right, but the table is on its side. The two tests should be its columns. "
    "`.T` turns a table over.",
    ("pd.DataFrame(table)", "pd.DataFrame(table).T"),
)
form_tests.edit(
    "returned_a_dictionary",
    "The numbers are right. One step is left: make the dictionary into a DataFrame.",
    ("pd.DataFrame(table)", "table"),
)
form_tests.edit(
    "a_column_of_zeros",
    "The model cannot be fitted, because one of your columns never varies or repeats another. "
    'Check the spellings: `race` is `"Black"` or `"White"`, and `sex` is `"Female"` or '
    '`"Male"`.',
    ('"Black"', '"African-American"'),
)
form_tests.edit(
    "never_fitted",
    "`smf.logit` only sets a model up. Its results exist once you have called `.fit()`.",
    (".fit(disp=0)", ""),
)
form_tests.edit(
    "model_3_without_the_score",
    "Your intercept test leaves out the score, which makes it the paper's Model 1. Model 3 "
    "compares people with the same score.",
    (" + decile_score", ""),
    ("+ black:", "+ black * "),
)
form_tests.edit(
    "model_4_without_age_or_sex",
    "Model 3 is right. Model 4 needs age and sex too.",
    ('model_3 + " + black:decile_score"', '"two_year_recid ~ black * decile_score"'),
)
form_tests.edit(
    "ratio_in_log_odds",
    "The intervals are right, but each `odds_ratio` is still a coefficient, in log-odds. It "
    "needs `np.exp` too.",
    ("np.exp(fit.params[term])", "fit.params[term]"),
)


def _steps(rng: np.random.Generator, size: int) -> Arguments:
    names = ["in_time", "has_score", "case_found", "adult"][: 3 if size < 6 else 4]
    steps = pd.DataFrame(rng.random((size + 3, len(names))) < 0.7, columns=names)
    return {"steps": shuffled_with_gaps(steps, rng)}


@lesson.exercise(
    title="The missing step",
    examples=[
        {
            "steps": pd.DataFrame(
                {
                    "in_time": [True, False, False, True, False],
                    "has_score": [True, True, True, False, False],
                    "case_found": [True, True, True, True, True],
                }
            )
        }
    ],
    generate=_steps,
    hints=[
        "For each step in turn: take its column away, and count the rows that pass all the rest.",
        "Start with `counts = {}` and loop with `for name in steps.columns:`. "
        "`steps.drop(columns=name)` is a new table without that column.",
        'In the loop, apply `.all(axis="columns").sum()` to the smaller table, and store the '
        "result as `counts[name]`. Leave `steps` itself as it is, and return `counts`.",
    ],
)
def rows_if_skipped(steps: pd.DataFrame) -> dict[str, int]:
    return {name: int(steps.drop(columns=name).all(axis="columns").sum()) for name in steps}


@rows_if_skipped.steps
def _(steps: pd.DataFrame) -> dict[str, object]:
    passes = {name: steps.drop(columns=name).all(axis="columns") for name in steps}
    return {
        f"Without {name}, the rows that pass": steps.index[rows].tolist()
        for name, rows in passes.items()
    }


@rows_if_skipped.mistake(
    "You counted the rows that pass each step. The question is how many pass all the *others*."
)
def kept_only_the_step(steps: pd.DataFrame) -> pd.Series:
    return steps.sum()


@rows_if_skipped.mistake(
    "Every count is the same, because no step was left out. `drop` returns a new table and does "
    "not change `steps`, so give its result a name and count on that."
)
def dropped_nothing(steps: pd.DataFrame) -> dict[str, int]:
    return {name: steps.all(axis="columns").sum() for name in steps}


@rows_if_skipped.mistake(
    "A step that you drop stays dropped for the rest of your loop. Do not overwrite `steps`: "
    "start from the whole table each time."
)
def never_put_it_back(steps: pd.DataFrame) -> dict[str, int]:
    counts = {}
    for name in steps.columns:
        steps = steps.drop(columns=name)
        counts[name] = steps.all(axis="columns").sum()
    return counts


@rows_if_skipped.mistake(
    'You counted columns, not people. `.all(axis="columns")` looks along each row.'
)
def looked_down_the_columns(steps: pd.DataFrame) -> dict[str, int]:
    return {name: steps.drop(columns=name).all().sum() for name in steps}


@rows_if_skipped.mistake(
    "`len` counts every row, True or False. Use `.sum()` to count those that are True."
)
def counted_every_row(steps: pd.DataFrame) -> dict[str, int]:
    return dict.fromkeys(steps, len(steps))


@rows_if_skipped.mistake(
    "Only the first step is in your dictionary. Put `return` after the loop, lined up with `for`."
)
def stopped_at_the_first_step(steps: pd.DataFrame) -> dict[str, int]:
    first = steps.columns[0]
    return {first: steps.drop(columns=first).all(axis="columns").sum()}


@rows_if_skipped.mistake(
    "You stored a `True` or `False` for every row. Count the `True`s with `.sum()`."
)
def never_counted(steps: pd.DataFrame) -> dict[str, pd.Series]:
    return {name: steps.drop(columns=name).all(axis="columns") for name in steps}


@rows_if_skipped.mistake(
    "You counted the columns that are left. Count the rows that pass them all, with "
    '`.all(axis="columns").sum()`.'
)
def counted_the_columns(steps: pd.DataFrame) -> dict[str, int]:
    return dict.fromkeys(steps, len(steps.columns) - 1)


@rows_if_skipped.mistake(
    "You counted the rows that pass *any* of the other steps. A row must pass them all."
)
def passed_any_step(steps: pd.DataFrame) -> dict[str, int]:
    return {name: steps.drop(columns=name).any(axis="columns").sum() for name in steps}


@rows_if_skipped.mistake(
    "Only the last step is in your dictionary. Make the dictionary before the loop, and store each "
    "count inside the loop."
)
def kept_the_last_step(steps: pd.DataFrame) -> dict[str, int]:
    last = steps.columns[-1]
    return {last: steps.drop(columns=last).all(axis="columns").sum()}


@rows_if_skipped.mistake("These are shares of the rows. Count them, with `.sum()`.")
def gave_shares(steps: pd.DataFrame) -> dict[str, float]:
    return {name: steps.drop(columns=name).all(axis="columns").mean() for name in steps}


@rows_if_skipped.mistake(
    "You counted every `True` in the smaller table. A row counts once, and only if it is `True` "
    "all the way along."
)
def counted_every_true(steps: pd.DataFrame) -> dict[str, float]:
    return {name: steps.drop(columns=name).sum().sum() for name in steps}


@rows_if_skipped.mistake(
    "The counts are right, but they have no names. Store each in a dictionary, under its step's "
    "name."
)
def returned_a_list(steps: pd.DataFrame) -> list[int]:
    return [steps.drop(columns=name).all(axis="columns").sum() for name in steps]


@rows_if_skipped.mistake(
    'In quotes, `"name"` is just that word. Without them it is the loop\'s variable, which holds '
    "each step's name in turn."
)
def name_in_quotes(steps: pd.DataFrame) -> dict[str, float]:
    return {"name": steps.iloc[:, :-1].all(axis="columns").sum()}


def _chances(rng: np.random.Generator, size: int) -> Arguments:
    chances = rng.integers(1, 20, size + 1) / 20
    return {"chances": chances, "ratio": float(rng.choice([0.5, 1.5, 3, 4]))}


@lesson.exercise(
    title="How much more likely?",
    examples=[
        {"chances": np.array([0.25, 0.5]), "ratio": 3},
        {"chances": np.array([0.1]), "ratio": 1.61},
    ],
    generate=_chances,
    hints=[
        "Go along a row of the table above the exercise, from a chance to its odds, to the new "
        "odds, to the new chance. Do that for every person, and only then take the two means.",
        "Sitting 2 has both formulas: from a rate to odds, and from odds to a rate. They work on "
        "a whole array at once.",
        "The old odds are `chances / (1 - chances)`. Multiply them by `ratio`, and turn the result "
        "back into chances. Divide the `.mean()` of those by the `.mean()` of `chances`.",
    ],
)
def times_as_likely(chances: np.ndarray, ratio: float) -> float:
    odds = ratio * chances / (1 - chances)
    new = odds / (1 + odds)
    return new.mean() / chances.mean()


@times_as_likely.steps
def _(chances: np.ndarray, ratio: float) -> dict[str, object]:
    odds = chances / (1 - chances)
    return {
        "The old odds": odds,
        "The new odds": ratio * odds,
        "The new chances": ratio * odds / (1 + ratio * odds),
    }


_RATIO_OF_MEANS = "new.mean() / chances.mean()"
times_as_likely.edit(
    "gave_back_the_odds_ratio",
    "Your result is just `ratio`. It multiplies the odds, and not the chances. Turn each chance "
    "into odds, multiply, and turn the odds back into a chance before you compare.",
    ("odds / (1 + odds)", "ratio * chances"),
)
times_as_likely.edit(
    "averaged_the_ratios",
    "You divided for each person, and then took the mean. That gives a large weight to people who "
    "are seldom flagged. Take the two means first, and divide once.",
    (_RATIO_OF_MEANS, "(new / chances).mean()"),
)
times_as_likely.edit(
    "started_from_the_mean_chance",
    "You took the mean of the chances first, as if everyone had that chance. Work out each "
    "person's new chance, and then take the mean.",
    ("ratio * chances / (1 - chances)", "ratio * chances.mean() / (1 - chances.mean())"),
)
times_as_likely.edit(
    "kept_the_new_odds",
    "You compared the new *odds* with the old chances. Turn the new odds back into chances first.",
    ("odds / (1 + odds)", "odds"),
)
times_as_likely.edit(
    "took_the_chances_as_odds",
    "You multiplied the chances by `ratio`, and treated the result as odds. Turn each chance into "
    "odds before you multiply.",
    (" / (1 - chances)", ""),
)
times_as_likely.edit(
    "returned_the_new_mean",
    "That is the mean of the new chances. One step is left: divide it by the mean of the old ones.",
    (_RATIO_OF_MEANS, "new.mean()"),
)
times_as_likely.edit(
    "gave_a_ratio_for_each_person",
    "You have a ratio for each person. Return one number: the mean of the new chances, divided by "
    "the mean of the old ones.",
    (_RATIO_OF_MEANS, "new / chances"),
)
times_as_likely.edit(
    "old_over_new",
    "The fraction is upside down. The new chances go on top.",
    (_RATIO_OF_MEANS, "chances.mean() / new.mean()"),
)
times_as_likely.edit(
    "gave_the_increase",
    "You subtracted 1, which gives the increase. Return the ratio itself: 1 is no change.",
    (_RATIO_OF_MEANS, f"{_RATIO_OF_MEANS} - 1"),
)


_SCREENED = ["sex", "days_b_screening_arrest", "decile_score", "two_year_recid"]


def _screened(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated. Some were screened late, on the 30th day or on no known day, as in the file."""
    n = 500 + 50 * size
    female, score = rng.random(n) < 0.4, rng.integers(1, 11, n)
    days = rng.choice(
        [-200, -31, -30, -1, 0, 30, 31, 90, np.nan], n, p=[0.08] * 4 + [0.36] + [0.08] * 4
    )
    log_odds = 0.25 * (score - 5) - 0.6 * female
    values = [np.where(female, "Female", "Male"), days, score, rng.logistic(size=n) < log_odds]
    people = pd.DataFrame(dict(zip(_SCREENED, values, strict=True)))
    return {"defendants": shuffled_with_gaps(people.astype({"two_year_recid": int}), rng)}


_RULE = ToleranceRule(above="biased", below="not biased")


def _points(gap: float) -> str:
    """With its sign, unless it rounds to 0."""
    return f"{round(gap, 1) + 0.0:+.1f}".replace("+0.0", "0.0").replace("-", "−")


def _what_divides_them(plans: pd.DataFrame) -> str:
    def span(measure: str) -> str:
        gaps = plans.loc[plans["measure"] == measure, "estimate"]
        return f"from {_points(gaps.min())} to {_points(gaps.max())}"

    def most_moved_by(*others: str) -> float:
        gaps = plans.groupby(list(others))["estimate"]
        return (gaps.max() - gaps.min()).max()

    everyone = load_compas()
    base_rate = everyone.groupby("sex")["two_year_recid"].mean()

    def among(race: str, measure: str) -> str:
        analysis = women.under({"sample": "everyone", "cut": 5, "measure": measure}).reference
        result = analysis(everyone[everyone["race"] == race])
        gap, low, high = (_points(100 * result[part]) for part in ("gap", "low", "high"))
        return f"{gap} ({low} to {high})"

    return (
        f"**The measure matters most.** In percentage points, the gap runs {span('flagged')} under "
        f"`flagged`, {span('fpr')} under `fpr`, and {span('wrong flags')} under `wrong flags`. "
        f"Changing only the cut moves it by at most {most_moved_by('sample', 'measure'):.1f}, and "
        f"changing only the sample by at most {most_moved_by('cut', 'measure'):.1f}. The cut and "
        "the tolerance can still decide whether you can tell. A cut of 8 flags few women, so its "
        "intervals for `wrong flags` are the widest.\n\n"
        f"**Why the measures disagree.** In the whole file, {base_rate['Female']:.0%} of women and "
        f"{base_rate['Male']:.0%} of men were rearrested. At a cut of 5, both error rates are "
        "nearly the same for the two sexes. So women are like group B in sitting 4's table: with "
        "the same error rates and a lower base rate, more of their flags are wrong. For race, "
        "COMPAS was nearer to Northpointe's demand than to ProPublica's. For sex, it is nearer to "
        "ProPublica's. Whoever defends it by one measure for race must either accept what that "
        "measure says for sex, or explain why the two cases differ.\n\n"
        "**What every one of these plans hides.** They all put the races together. Take everyone, "
        "at a cut of 5, and look at one race at a time. The gap in `fpr`, with its interval, is "
        f"{among('Caucasian', 'fpr')} among White defendants, and "
        f"{among('African-American', 'fpr')} among Black defendants. So the overall gap near 0 "
        "hides a gap against White women. Among Black defendants it seems to run the other way, "
        "though that interval almost reaches 0. The gap in `wrong flags` runs the same "
        f"way in both: {among('Caucasian', 'wrong flags')} and "
        f"{among('African-American', 'wrong flags')}. This split was in nobody's plan, so treat "
        "it as a question for new data."
    )


women = Investigation(
    lesson,
    "women",
    question="Is COMPAS biased against women?",
    choices={
        "sample": {"within 30 days": "with the 30-day rule", "everyone": "without the 30-day rule"},
        "cut": {5: "with a flag from a score of 5", 8: "with a flag from a score of 8"},
        "measure": {
            "flagged": "for the share of everyone who is flagged",
            "fpr": "for the false positive rate",
            "wrong flags": "for the share of flags that are wrong",
        },
        "tolerance": {t: f"with a tolerance of {100 * t:.0f} points" for t in (0.02, 0.05, 0.1)},
    },
    for_the_conclusion=["tolerance"],
    example={"sample": "within 30 days", "cut": 5, "measure": "wrong flags", "tolerance": 0.05},
    data=lambda: {"defendants": load_compas()[_SCREENED]},
    conclusions=_RULE.conclusions,
    conclude=_RULE,
    axis="Women's rate minus men's, in points",
    plotted=lambda r: {"estimate": 100 * r["gap"], "low": 100 * r["low"], "high": 100 * r["high"]},
    guides=lambda plan: [100 * plan["tolerance"]],
    debrief=_what_divides_them,
)


@women.analysis(
    generate=_screened,
    tolerance=1e-4,
    hints=[
        "Work in the order of your plan. First keep your sample. Then decide who is flagged. Then "
        "find the people whom your rate is a share of, and work it out for each sex.",
        'The 30-day rule is `defendants["days_b_screening_arrest"].between(-30, 30)`. A person is '
        "flagged if their score is at least your cut.",
        "Make a column of True and False for the people whom your rate is a share of. For one sex, "
        "its `.mean()` is the rate, and its length is the `n` of the formula.",
    ],
)
def women_analysis(defendants: pd.DataFrame, plan: Plan) -> dict[str, float]:
    people = defendants
    if plan["sample"] == "within 30 days":
        people = people[people["days_b_screening_arrest"].between(-30, 30)]
    flagged = people["decile_score"] >= plan["cut"]
    not_rearrested = people["two_year_recid"] == 0
    harmed = {
        "flagged": flagged,
        "fpr": flagged[not_rearrested],
        "wrong flags": not_rearrested[flagged],
    }[plan["measure"]]
    by_sex = harmed.groupby(people["sex"])
    rate, n = by_sex.mean(), by_sex.size()
    gap = rate["Female"] - rate["Male"]
    margin = 1.96 * np.sqrt((rate * (1 - rate) / n).sum())
    return {"gap": gap, "low": gap - margin, "high": gap + margin}


@women_analysis.steps
def _(defendants: pd.DataFrame, plan: Plan) -> dict[str, object]:
    is_kept = defendants["days_b_screening_arrest"].between(-30, 30)
    people = defendants[is_kept] if plan["sample"] == "within 30 days" else defendants
    flagged = (people["decile_score"] >= plan["cut"]).rename("flagged")
    others = people["two_year_recid"] == 0
    harmed = {"flagged": flagged, "fpr": flagged[others], "wrong flags": others[flagged]}
    by_sex = harmed[plan["measure"]].groupby(people["sex"])
    rate, n = by_sex.mean(), by_sex.size()
    return {
        "People in your sample": len(people),
        "The top of each rate": by_sex.sum().to_dict(),
        "The bottom of each rate, n": n.to_dict(),
        "The rates": rate.to_dict(),
        "The standard error": np.sqrt((rate * (1 - rate) / n).sum()),
    }


women_analysis.edit(
    "men_minus_women",
    "Your gap has the wrong sign. Either you took the men's rate minus the women's, or you "
    "measured the opposite share, such as the flags that were right. A gap above 0 must be worse "
    "for women.",
    ('rate["Female"] - rate["Male"]', 'rate["Male"] - rate["Female"]'),
)
women_analysis.edit(
    "left_out_the_cut_itself",
    "A score equal to your cut is flagged too. Compare with `>=`.",
    (">= plan", "> plan"),
)
women_analysis.edit(
    "n_is_the_whole_group",
    "The gap is right, but the interval is too narrow. Each `n` is the number that you divided by "
    "to get that rate. Under your measure, that is not everyone of that sex.",
    ("by_sex.size()", 'people.groupby("sex").size()'),
)
women_analysis.edit(
    "n_is_from_the_whole_table",
    "The gap is right, but the interval is too narrow. You took each `n` from the whole table. It "
    "should be the number that you divided by to get that rate.",
    ("by_sex.size()", 'defendants.groupby("sex").size()'),
)
women_analysis.edit(
    "one_standard_error",
    "The gap is right, but the interval reaches only one standard error to each side. A 95% "
    "interval reaches 1.96 of them.",
    ("1.96 * ", ""),
)
women_analysis.edit(
    "added_the_standard_errors",
    "You took a square root for each sex, and then added. Add the two terms first, and take one "
    "square root of their sum.",
    ("np.sqrt((rate * (1 - rate) / n).sum())", "np.sqrt(rate * (1 - rate) / n).sum()"),
)
women_analysis.edit(
    "lost_the_thirtieth_day",
    "The 30-day rule keeps people who were screened exactly 30 days before or after their arrest.",
    ("between(-30, 30)", "between(-29, 29)"),
)
women_analysis.edit(
    "no_square_root",
    "The gap is right, but the interval is far too narrow. The standard error is the square root "
    "of the sum of the two terms.",
    ("np.sqrt((rate * (1 - rate) / n).sum())", "(rate * (1 - rate) / n).sum()"),
)
women_analysis.edit(
    "kept_the_missing_days",
    "You kept the people whose days are missing. Throwing out those who are outside the window "
    "lets them through. Keep those who are inside it.",
    (
        'people["days_b_screening_arrest"].between(-30, 30)',
        '~(people["days_b_screening_arrest"].abs() > 30)',
    ),
)
