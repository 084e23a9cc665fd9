"""Lesson 04's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

BANDS = ["Low", "Medium", "High"]


def banded(rng: np.random.Generator) -> dict:
    rows = []
    for race in ("Black", "White"):
        for band, risk in zip(BANDS, (0.3, 0.5, 0.7), strict=True):
            people = 10 * rng.integers(2, 10)
            rearrested = round(people * (risk + rng.uniform(-0.2, 0.2)))
            rows += [(race, band, int(person < rearrested)) for person in range(people)]
    defendants = pd.DataFrame(rows, columns=["race", "score_text", "two_year_recid"])
    return {"defendants": defendants, "band": rng.choice(BANDS)}


def counts(defendants: pd.DataFrame) -> pd.DataFrame:
    cells = defendants.groupby(["race", "score_text"], sort=False)["two_year_recid"]
    return cells.agg(People="size", Rearrested="sum").rename_axis(["Group", "Band"])


def why_gap(defendants: pd.DataFrame, band: str) -> str:
    cells = counts(defendants).xs(band, level="Band").itertuples()
    black, white = (f"{cell.Rearrested}/{cell.People}" for cell in cells)
    return f"Compare the two rates within the {band} band: {black} − {white}."


def in_band(result: pd.Series | float, band: str) -> float:
    """One mistake pools the bands, and gives a single number."""
    return result if np.isscalar(result) else result[band]


def scores(rng: np.random.Generator) -> dict:
    while True:
        rearrested = sorted(rng.integers(2, 11, 3).tolist())
        others = sorted(rng.integers(1, 10, rng.integers(4, 6)).tolist())
        if set(rearrested) & set(others):
            return {"rearrested_scores": rearrested, "other_scores": others}


def why_auc(rearrested_scores: list[int], other_scores: list[int]) -> str:
    gaps = np.subtract.outer(rearrested_scores, other_scores)
    wins, ties = (gaps > 0).sum(), (gaps == 0).sum()
    return (
        f"Of the {gaps.size} pairs, the rearrested person scores higher in {wins}, and the scores "
        f"are equal in {ties}. The AUC is ({wins} + {ties}/2)/{gaps.size}."
    )


def listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))


def two_rates(rng: np.random.Generator) -> dict:
    lower = rng.integers(15, 61)
    rate, reference_rate = rng.permutation([lower, lower + rng.integers(8, 26)]) / 100
    return {"rate": rate, "reference_rate": reference_rate}


def model(rng: np.random.Generator) -> dict:
    return {
        "score": int(rng.integers(2, 6)),
        "in_group": 1,
        "constant": rng.choice([0.05, 0.1, 0.15, 0.2, 0.25]),
        "score_ratio": rng.choice([1.2, 1.3, 1.4, 1.5, 1.6]),
        "group_ratio": rng.choice([0.5, 0.6, 0.7, 1.5, 1.8, 2]),
    }


def two_chances(rng: np.random.Generator) -> dict:
    chances = np.array([rng.integers(1, 7), rng.integers(10, 18)]) / 20
    return {"chances": chances, "ratio": rng.choice([0.2, 0.25, 0.4, 0.5, 2, 2.5, 3, 4, 5])}


def why_times(chances: np.ndarray, ratio: float) -> str:
    odds = ratio * chances / (1 - chances)
    first, second = odds / (1 + odds)
    return (
        f"The new odds are {odds[0]:.3f} and {odds[1]:.3f}, so the new chances are {first:.3f} and "
        f"{second:.3f}. Divide their mean by the mean of the old chances, {chances.mean():g}."
    )


QUESTIONS = [
    ByHand(
        "calibration_gaps",
        generate=banded,
        ask=lambda defendants, band: (
            "A risk score puts these invented defendants into three bands."
            f"{table(counts(defendants))}"
            "You want to test whether the score is calibrated by group. What is the gap in "
            f"rearrest rates for the **{band}** band? Take Black minus White."
        ),
        part=in_band,
        between=(-1, 1),
        why=why_gap,
        mistakes={
            "white_minus_black": "The size is right, but the sign is not. Take Black minus White.",
            "pooled_the_bands": "This is the gap in base rates, over all bands together. "
            "Calibration compares people who got the same band.",
            "over_the_whole_group": "You divided the band's rearrests by the whole group. Divide "
            "by the group's people *in that band*.",
            "over_the_whole_band": None,
            "black_minus_everyone": "You compared Black defendants with everyone in the band, "
            "which includes them. Subtract the White defendants' rate.",
        },
    ),
    ByHand(
        "pairwise_auc",
        generate=scores,
        ask=lambda rearrested_scores, other_scores: (
            "These invented defendants were given risk scores from 1 to 10. A higher score means "
            "a higher risk."
            + table(
                {
                    "Outcome": ["Rearrested", "Not rearrested"],
                    "Scores": [listed(rearrested_scores), listed(other_scores)],
                }
            )
            + "What is the AUC of the score?"
        ),
        between=(0, 1),
        why=why_auc,
        mistakes={
            "ties_lose": "You gave a tie nothing. Each tie is worth half a point.",
            "ties_win": None,
            "ranked_backwards": None,
            "zipped_the_lists": "You paired the first score with the first, the second with the "
            "second, and so on. Pair each score in the first row with each score in the second.",
            "half_for_a_loss": "You gave half a point to a pair that is ranked wrongly. Only a "
            "tie gets half a point.",
        },
    ),
    ByHand(
        "odds_ratio",
        generate=two_rates,
        ask=lambda rate, reference_rate: (
            f"In an invented county, {rate:.0%} of group A and {reference_rate:.0%} of group B "
            "were rearrested. What is the odds ratio of rearrest for group A, with group B as the "
            "reference group?"
        ),
        between=(0, 20),
        why=lambda rate, reference_rate: (
            f"Divide group A's odds, {rate:.2f}/{1 - rate:.2f}, by group B's odds, "
            f"{reference_rate:.2f}/{1 - reference_rate:.2f}."
        ),
        mistakes={
            "divided_the_rates": None,
            "reference_on_top": None,
            "subtracted_the_odds": None,
            "used_the_other_formula": None,
            "odds_over_a_rate": None,
        },
        own_mistakes=[
            Mistake(
                lambda rate, reference_rate: rate * (1 - reference_rate) / reference_rate,
                "You turned only group B's rate into odds. Do the same to group A's rate.",
            ),
            Mistake(
                lambda rate, reference_rate: reference_rate / rate,
                "You divided the *rates*, and put the reference group on top. Turn each rate into "
                "odds, and put the reference group's odds underneath.",
            ),
        ],
    ),
    ByHand(
        "predicted_rate",
        generate=model,
        ask=lambda score, constant, score_ratio, group_ratio: (
            "An invented logistic model of rearrest has these three numbers."
            + table(
                {
                    "Term": [
                        "Constant (the odds at a score of 0, outside group A)",
                        "Odds ratio for each point of the score",
                        "Odds ratio for being in group A",
                    ],
                    "Value": [constant, score_ratio, group_ratio],
                }
            )
            + f"What rearrest rate does it predict for members of group A who score {score}?"
        ),
        between=(0, 1),
        why=lambda score, constant, score_ratio, group_ratio: (
            f"The odds are {constant:g} × {f'{score_ratio:g} × ' * score}{group_ratio:g}. "
            "The rate is odds/(1 + odds)."
        ),
        mistakes={
            "returned_the_odds": "These are the odds. One step is left: turn them into a rate.",
            "multiplied_by_the_score": "You multiplied the ratio by the score. Each point "
            "multiplies the odds *again*, so three points at a ratio of 2 give 2 × 2 × 2.",
            "multiplied_the_rate": "You multiplied the rate by the group's ratio. An odds ratio "
            "multiplies the *odds*, so use it before you turn them into a rate.",
            "started_from_one": "You used the ratio for a point once too few. The constant is the "
            "odds at a score of 0, so a score of 3 needs three multiplications.",
            "added_the_ratios": None,
        },
        own_mistakes=[
            Mistake(
                lambda score, in_group, constant, score_ratio, group_ratio: (
                    1 - 1 / (1 + constant * score_ratio**score)
                ),
                "This is the rate for people outside group A. Multiply the odds by the group's "
                "ratio too.",
            ),
        ],
    ),
    ByHand(
        "times_as_likely",
        generate=two_chances,
        ask=lambda chances, ratio: (
            f"Two invented defendants have chances of {chances[0]:.2f} and {chances[1]:.2f} of "
            f"being flagged. Suppose that each one's *odds* of a flag are multiplied by {ratio:g}. "
            "How many times as large does their mean chance of a flag become?"
        ),
        why=why_times,
        mistakes={
            "averaged_the_ratios": None,
            "started_from_the_mean_chance": None,
            "kept_the_new_odds": None,
            "took_the_chances_as_odds": "You multiplied the chances by the ratio, and treated the "
            "results as odds. Turn each chance into odds before you multiply.",
            "returned_the_new_mean": None,
            "old_over_new": None,
        },
    ),
]
