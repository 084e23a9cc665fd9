"""Lesson 03's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

BANDS = {"Low (1 to 4)": 1, "Medium (5 to 7)": 5, "High (8 to 10)": 8}


def listed(scores: np.ndarray) -> str:
    return ", ".join(map(str, sorted(scores)))


def scores_and_cut(rng: np.random.Generator) -> dict:
    """Someone who was rearrested scores exactly the cut, and someone scores below it."""
    cut = int(rng.integers(4, 8))
    of_rearrested = [cut, rng.integers(1, cut), *rng.integers(2, 11, rng.integers(4, 8))]
    of_others = rng.integers(1, 10, rng.integers(7, 12))
    return {
        "rearrested": np.repeat([1, 0], [len(of_rearrested), len(of_others)]),
        "scores": np.concatenate([of_rearrested, of_others]),
        "cut": cut,
    }


def why_fnr(rearrested: np.ndarray, scores: np.ndarray, cut: int) -> str:
    missed, whole = (scores[rearrested == 1] < cut).sum(), rearrested.sum()
    return (
        f"Of the {whole} people who were rearrested, {missed} scored below {cut}, and so had no "
        f"flag. The false negative rate is {missed}/{whole}."
    )


def four_cells(rng: np.random.Generator) -> dict:
    counts = rng.integers([20, 10, 10, 20], [120, 90, 90, 120]).tolist()
    return {
        "counts": counts,
        "rearrested": np.repeat([1, 0, 1, 0], counts),
        "flagged": np.repeat([1, 1, 0, 0], counts),
    }


def banded(rng: np.random.Generator) -> dict:
    rows = []
    for race in ("Black", "White"):
        for rearrested, most in [(0, (90, 50, 30)), (1, (40, 50, 60))]:
            scores = np.repeat(list(BANDS.values()), rng.integers(5, most))
            rows += [(race, rearrested, score) for score in scores]
    people = pd.DataFrame(rows, columns=["race", "two_year_recid", "decile_score"])
    return {"people": people, "cut": int(rng.choice([5, 8]))}


def band_counts(people: pd.DataFrame) -> pd.DataFrame:
    outcome = people["two_year_recid"].map({0: "Not rearrested", 1: "Rearrested"})
    counts = pd.crosstab([people["race"], outcome], people["decile_score"])
    return counts.set_axis(list(BANDS), axis="columns").rename_axis(["Group", "Outcome"])


def why_ratio(people: pd.DataFrame, cut: int) -> str:
    others = people[people["two_year_recid"] == 0]
    flags = (others["decile_score"] >= cut).groupby(others["race"])
    black, white = (f"{group.sum()}/{len(group)}" for _, group in flags)
    return (
        "Use only the people who were not rearrested. The share of them who are flagged is "
        f"{black} for Black defendants, and {white} for White. Divide the first by the second."
    )


def promise(rng: np.random.Generator) -> dict:
    scores = np.repeat(
        np.arange(1, 11), 1 + rng.multinomial(40, rng.dirichlet(np.arange(10, 0, -1)))
    )
    return {"scores": scores, "max_fpr": int(rng.integers(2, 13)) / 20}


def why_cut(scores: np.ndarray, max_fpr: float, result: int) -> str:
    at_cut, one_lower = (scores >= result).sum(), (scores >= result - 1).sum()
    return (
        f"A cut of {result} flags {at_cut} of the {len(scores)}, which is "
        f"{at_cut / len(scores):.0%}. A cut of {result - 1} flags {one_lower}, which is "
        f"{one_lower / len(scores):.0%}, and that is more than {max_fpr:.0%}."
    )


QUESTIONS = [
    ByHand(
        "error_rates",
        generate=scores_and_cut,
        ask=lambda rearrested, scores, cut: (
            "These invented defendants were given risk scores from 1 to 10. Each score in the "
            "table is one person's."
            + table(
                {
                    "Outcome": ["Rearrested", "Not rearrested"],
                    "Scores": [listed(scores[rearrested == 1]), listed(scores[rearrested == 0])],
                }
            )
            + f"Everyone who scores {cut} or more is flagged, and a flag is a positive. What is "
            "the false **negative** rate?"
        ),
        part=lambda result: result[1],
        between=(0.01, 0.99),
        why=why_fnr,
        mistakes={
            "divided_by_everyone": "You divided by everyone. The false negative rate is a share "
            "of those who were rearrested.",
            "divided_by_the_flagged": "You divided by the people with no flag. An error rate "
            "starts from the outcome, so divide by those who were rearrested.",
            "gave_the_tpr": "This is the true positive rate: the share of the rearrested who "
            "*were* flagged. A false negative is someone who was missed.",
            "one_minus_fpr": "This is 1 minus the false positive rate. The false negative rate is "
            "about other people: those who were rearrested.",
            "swapped_the_errors": "This is the false *positive* rate. A false negative was "
            "rearrested, but had not been flagged.",
            "missed_at_the_cut": "You counted a score that equals the cut as missed. That score "
            "is flagged.",
        },
    ),
    ByHand(
        "predictive_values",
        generate=four_cells,
        ask=lambda counts: (
            "A risk score flagged some of these invented defendants. A flag is a positive."
            + table(
                {
                    "Outcome": ["Rearrested", "Not rearrested"],
                    "Flagged": counts[:2],
                    "Not flagged": counts[2:],
                }
            )
            + "What is the **positive** predictive value?"
        ),
        part=lambda result: result[0],
        why=lambda counts: (
            "The positive predictive value is the share of the flagged who were rearrested: "
            f"{counts[0]}/({counts[0]} + {counts[1]})."
        ),
        mistakes={
            "started_from_the_outcome": "This is the true positive rate, a share of those who "
            "were rearrested. A predictive value starts from the flag, so use a column.",
            "shares_of_everyone": "You divided by everyone. Divide by those who were flagged.",
            "swapped_the_values": "This is the *negative* predictive value, which is about the "
            "people with no flag.",
            "gave_the_accuracy": "This is the accuracy, the share of all decisions that were "
            "right. Use only the people who were flagged.",
            "gave_the_wrong_shares": "This is the share of flags that were *wrong*. A predictive "
            "value is the share that were right.",
        },
        own_mistakes=[
            Mistake(
                lambda rearrested, flagged: (1 - flagged[rearrested == 0].mean(),),
                "This is 1 minus the false positive rate, which is a share of those who were not "
                "rearrested. Divide by those who were flagged, and count the rearrested.",
            ),
        ],
    ),
    ByHand(
        "fpr_ratio",
        generate=banded,
        ask=lambda people, cut: (
            "This table counts invented defendants by their band of risk scores. The numbers are "
            "random, and do not describe COMPAS."
            f"{table(band_counts(people))}"
            f"Everyone who scores {cut} or more is flagged. What is the ratio of the false "
            "positive rates? Divide the rate for Black defendants by the rate for White defendants."
        ),
        between=(0.1, 6),
        why=why_ratio,
        mistakes={
            "white_over_black": None,
            "gave_the_gap": None,
            "compared_selection_rates": None,
            "compared_counts": None,
            "over_the_whole_group": None,
            "kept_the_rearrested": "You used the people who *were* rearrested, so this compares "
            "true positive rates. A false positive was not rearrested.",
            "compared_the_unflagged": None,
        },
    ),
    ByHand(
        "lowest_cut",
        generate=promise,
        ask=lambda scores, max_fpr: (
            f"These {len(scores)} invented defendants were **not** rearrested."
            + table({"Score": range(1, 11), "People": np.bincount(scores)[1:]})
            + "A county flags everyone whose score is at a cut or above it. It promises a false "
            f"positive rate of {max_fpr:.0%} or less. What is the lowest cut that keeps the "
            "promise for these people?"
        ),
        decimals=0,
        between=(1, 10),
        why=why_cut,
        mistakes={
            "one_cut_too_low": "This cut flags too many people. Remember that those whose score "
            "equals the cut are flagged too.",
            "strictly_under": "One cut lower gives exactly the promised rate, and that keeps the "
            "promise too.",
            "counted_one_score": "You counted only the people whose score equals the cut. Those "
            "above it are flagged too.",
            "searched_downwards": "This cut keeps the promise, but it is not the lowest that "
            "does. A lower one would miss fewer of those who are rearrested.",
        },
        own_mistakes=[
            Mistake(
                lambda scores, max_fpr: max(
                    cut for cut in range(1, 11) if (scores < cut).mean() <= max_fpr
                ),
                "You counted from the lowest score upwards. The people who are flagged are those "
                "at the cut or *above* it.",
            ),
            Mistake(
                lambda scores, max_fpr: round(11 - 10 * max_fpr),
                "You took each score to hold a tenth of these people. Use the counts in the table.",
            ),
        ],
    ),
]
