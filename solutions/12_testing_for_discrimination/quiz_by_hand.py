"""Lesson 12's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

SEXES = {"Female": "women", "Male": "men"}


def university(rng: np.random.Generator) -> dict:
    """Two departments, with the sexes mostly applying to different ones."""
    while True:
        few, many = 10 * rng.integers(2, 7, 2), 10 * rng.integers(9, 21, 2)
        # With departments of equal size, a plain mean would give the standardised rate.
        if few[0] + many[0] != few[1] + many[1]:
            break
    applied = np.roll([few[0], many[0], many[1], few[1]], 2 * rng.integers(2))
    tenths = rng.integers([6, 6, 1, 1], [10, 10, 5, 5])
    admissions = pd.DataFrame(
        {
            "department": list("AABB"),
            "sex": [*SEXES] * 2,
            "applied": applied,
            "admitted": applied * tenths // 10,
        }
    )
    return {"admissions": admissions, "sex": rng.choice([*SEXES])}


def introduced(admissions: pd.DataFrame) -> str:
    return (
        "These are all the applications to an invented university. Those who applied include "
        f"those who were admitted.{table(admissions.rename(columns=str.capitalize))}"
    )


def why_overall(admissions: pd.DataFrame, sex: str) -> str:
    rows = admissions[admissions["sex"] == sex]
    admitted, applied = (" + ".join(map(str, rows[name])) for name in ("admitted", "applied"))
    return f"Add up the {SEXES[sex]} in both departments, and divide: ({admitted})/({applied})."


def why_standardised(admissions: pd.DataFrame, sex: str) -> str:
    sizes = admissions.groupby("department")["applied"].sum()
    terms = " + ".join(
        f"{row.admitted}/{row.applied} × {sizes[row.department]}/{sizes.sum()}"
        for row in admissions[admissions["sex"] == sex].itertuples()
    )
    return f"Multiply the {SEXES[sex]}'s rate in each department by its weight, and add: {terms}."


def rate_of_everyone(admissions: pd.DataFrame) -> dict:
    return dict.fromkeys(SEXES, admissions["admitted"].sum() / admissions["applied"].sum())


def summed_rates(admissions: pd.DataFrame) -> pd.Series:
    return (admissions["admitted"] / admissions["applied"]).groupby(admissions["sex"]).sum()


def experiment(rng: np.random.Generator) -> dict:
    sent = 100 * rng.choice(np.arange(2, 9), 2, replace=False)
    called = sent * rng.integers([4, 9], [9, 17]) // 100
    rows = [
        (race, int(number < calls))
        for race, size, calls in zip(["Black", "White"], sent, called, strict=True)
        for number in range(size)
    ]
    return {
        "resumes": pd.DataFrame(rows, columns=["race", "called"]),
        "sent": sent,
        "calls": called,
    }


QUESTIONS = [
    ByHand(
        "overall_rates",
        generate=university,
        ask=lambda admissions, sex: (
            f"{introduced(admissions)}What is the overall admission rate of the **{SEXES[sex]}**?"
        ),
        part=lambda result, sex: result[sex],
        between=(0, 1),
        why=why_overall,
        mistakes={
            "averaged_the_departments": None,
            "divided_by_everyone": "You divided by all the applicants. A sex's rate is a share of "
            "the applicants of that sex alone.",
            "shared_out_the_places": "This is that sex's share of the places. We want the share of "
            "its applicants who got one.",
            "counted_the_admitted_twice": "Those who applied already include those who were "
            "admitted. Do not add them again.",
        },
        own_mistakes=[
            Mistake(rate_of_everyone, "This is the rate of women and men together."),
            Mistake(
                summed_rates,
                "You added the two departments' rates. Add up the people, and then divide.",
            ),
        ],
    ),
    ByHand(
        "standardised_rates",
        generate=university,
        ask=lambda admissions, sex: (
            f"{introduced(admissions)}Use direct standardisation, in which a department's weight "
            "is its share of all applicants, women and men together. What is the standardised "
            f"admission rate of the **{SEXES[sex]}**?"
        ),
        part=lambda result, sex: result[sex],
        between=(0, 1),
        why=why_standardised,
        mistakes={
            "kept_each_own_mix": "This is the overall rate, in which a sex is weighted by its own "
            "applications. Take the weights from all the applicants together.",
            "weighted_equally": None,
            "weighted_by_places": None,
            "used_the_mens_mix": "You took the weights from the men's applications alone. Use "
            "those of women and men together.",
            "used_the_womens_mix": "You took the weights from the women's applications alone. Use "
            "those of women and men together.",
            "averaged_after_weighting": None,
        },
    ),
    ByHand(
        "callbacks",
        generate=experiment,
        ask=lambda sent, calls: (
            "In an invented experiment, each résumé is given a name at random."
            + table({"The name sounds": ["Black", "White"], "Sent": sent, "Called back": calls})
            + "A résumé with a White-sounding name is how many times as likely to be called back "
            "as one with a Black-sounding name?"
        ),
        part=lambda result: result["ratio"],
        why=lambda sent, calls: (
            f"Divide the White names' rate, {calls[1]}/{sent[1]}, by the Black names' rate, "
            f"{calls[0]}/{sent[0]}."
        ),
        mistakes={
            "ratio_upside_down": "The fraction is upside down. Put the White names' rate on top.",
            "subtracted": None,
            "counted_the_calls": "You divided the numbers of calls. The groups differ in size, so "
            "find each one's rate first.",
            "gave_the_excess": None,
        },
        own_mistakes=[
            Mistake(
                lambda resumes: {
                    "ratio": 100 * resumes.groupby("race")["called"].mean().diff()["White"]
                },
                "This is the gap in percentage points. To say how many times as likely a call is, "
                "divide the rates.",
            ),
            Mistake(
                lambda resumes: {
                    "ratio": resumes.query("race == 'White'")["called"].mean()
                    / resumes["called"].mean()
                },
                "You compared the White names with all the résumés, which include them. Divide by "
                "the Black names' rate.",
            ),
        ],
    ),
]
