"""Lesson 05's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

CLASSES = ["negative", "positive"]


def ward(rng: np.random.Generator) -> dict:
    ill = rng.integers(3, 5)
    patients = pd.DataFrame(
        {
            "score": np.sort(rng.choice(np.arange(2, 19), 7, replace=False)) / 20,
            "has_disease": rng.permutation([1] * ill + [0] * (7 - ill)),
        }
    )
    return {"patients": patients, "outcome": int(rng.integers(2))}


def why_mean(patients: pd.DataFrame, outcome: int) -> str:
    scores = patients.loc[patients["has_disease"] == outcome, "score"]
    return (
        f"The {CLASSES[outcome]} class is the {'ill' if outcome else 'healthy'} patients. Their "
        f"mean score is ({' + '.join(f'{score:g}' for score in scores)})/{len(scores)}."
    )


def calibrated_group(rng: np.random.Generator) -> dict:
    # A useful score gives the healthy a mean that is below the base rate.
    percent = rng.integers(25, 76)
    return {"p": percent / 100, "x": rng.integers(percent // 3, percent - 3) / 100}


def why_line(p: float, x: float) -> str:
    ill = round(100 * p)
    healthy_total = (100 - ill) * x
    return (
        f"Of 100 people, {ill} are ill, so calibration makes their 100 scores add up to {ill}. The "
        f"healthy get {100 - ill} × {x:g} = {healthy_total:g} of that. The ill share the rest, so "
        f"their mean is {ill - healthy_total:g}/{ill}."
    )


def three_rates(rng: np.random.Generator) -> dict:
    p, ppv, tpr = rng.integers([4, 10, 10], [14, 18, 19]) / 20
    return {"p": p, "ppv": ppv, "tpr": tpr} if ppv > p else three_rates(rng)


def why_fpr(p: float, ppv: float, tpr: float) -> str:
    found = 1000 * p * tpr
    return (
        f"Of 1,000 people, {1000 * p:g} are rearrested, and {found:g} of those were flagged. So "
        f"{found:g}/{ppv:g} = {found / ppv:.1f} were flagged in all, and {found / ppv - found:.1f} "
        f"of them wrongly. Divide that by the {1000 * (1 - p):g} who are not rearrested."
    )


QUESTIONS = [
    ByHand(
        "class_means",
        generate=ward,
        ask=lambda patients, outcome: (
            "These invented patients are all in one group. A positive outcome means being ill."
            + table(
                {
                    "Risk score": [f"{score:.2f}" for score in patients["score"]],
                    "Outcome": patients["has_disease"].map({0: "Healthy", 1: "Ill"}),
                }
            )
            + f"To test *balance for the {CLASSES[outcome]} class*, you compare one number for "
            "this group with the same number for another group. What is it for this group?"
        ),
        part=lambda result, outcome: result[outcome],
        between=(0, 1),
        why=why_mean,
        mistakes={
            "put_the_ill_first": "This is the other class's mean score. The healthy are the "
            "negative class, and the ill are the positive class.",
            "divided_by_everyone": "You divided the class's total score by all the patients. "
            "Divide by the number of patients in that class.",
            "split_at_a_half": "You sorted the patients by whether their score reaches 0.5. A "
            "class is set by the outcome.",
            "gave_the_class_shares": "This is the share of the patients who are in the class. "
            "Balance compares the class's mean *score*.",
            "took_medians": "This is the class's median score. Balance compares means.",
        },
        own_mistakes=[
            Mistake(
                lambda patients: [patients["score"].mean()] * 2,
                "This is the mean score of all the patients. Balance looks at one class at a time.",
            ),
        ],
    ),
    ByHand(
        "group_line",
        generate=calibrated_group,
        ask=lambda p, x: (
            "An invented risk score is calibrated within groups: at every score, the share of a "
            f"group who are ill equals that score. In one group, {p:.0%} of the people are ill, "
            f"and the healthy have a mean score of {x:.2f}. What is the mean score of the ill?"
        ),
        between=(0, 1),
        why=why_line,
        mistakes={
            "did_not_divide": "You found the total score of the ill, and divided it by the whole "
            "group. Divide it by the number who are ill.",
            "divided_the_first_term": "You divided the group's total score by the number who are "
            "ill, but divided the healthy people's total by the whole group. Subtract the healthy "
            "people's total first, and divide what is left by the number who are ill.",
            "inverted_the_slope": "You exchanged the number who are ill with the number who are "
            "healthy.",
            "solved_only_group_a": "The two means add up to 1 only if half of the group are ill. "
            "Start from the group's total score.",
        },
        own_mistakes=[
            Mistake(
                lambda p, x: p,
                "This is the mean score of the whole group. The healthy score less than that, so "
                "the ill must score more.",
            ),
            Mistake(
                lambda p, x: 2 * p - x,
                "You put the base rate halfway between the two means. That is right only if the "
                "two classes are the same size.",
            ),
            Mistake(
                lambda p, x: (p - x) / p,
                "You gave the healthy people's mean score to everyone in the group. Multiply it by "
                "the number who are healthy.",
            ),
        ],
    ),
    ByHand(
        "implied_fpr",
        generate=three_rates,
        ask=lambda p, ppv, tpr: (
            f"In an invented group, {p:.0%} of the people are rearrested. A tool flags {tpr:.0%} "
            f"of those who are rearrested. Of all the people whom it flags, {ppv:.0%} are "
            "rearrested. What is its false positive rate?"
        ),
        part=lambda result: 100 * result,
        decimals=1,
        unit="%",
        between=(0, 100),
        why=why_fpr,
        mistakes={
            "over_the_rearrested": "You divided the false positives by the people who are "
            "rearrested. Divide by those who are not.",
            "share_of_everyone": "You divided the false positives by the whole group. Divide by "
            "the people who are not rearrested.",
            "all_the_flagged_are_false": "You counted every flag as a false positive. Subtract the "
            "flagged people who are rearrested.",
            "share_of_the_true_positives": "You multiplied the number of true positives by the "
            "share of flags that are wrong. That is a share of *all* the flagged, so find their "
            "number first.",
            "one_minus_the_ppv": "This is the share of the flagged who are not rearrested. The "
            "false positive rate is the share flagged, of those who are not rearrested.",
            "took_away_all_the_rearrested": "You subtracted everyone who is rearrested from the "
            "flagged. Subtract only those of them who were flagged.",
        },
        own_mistakes=[
            Mistake(
                lambda p, ppv, tpr: 1 - tpr,
                "This is the false negative rate: the share of the rearrested who are missed.",
            ),
        ],
    ),
]
