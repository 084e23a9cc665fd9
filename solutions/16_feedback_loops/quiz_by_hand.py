"""Lesson 16's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

HEADINGS = {"score": "Score", "share": "Share of the group", "repay_rate": "Share who would repay"}


def one_day(rng: np.random.Generator) -> dict:
    rate_a, rate_b = rng.choice(np.arange(2, 16), 2, replace=False).tolist()
    patrol = rng.choice([20, 25, 30, 35, 40, 60, 65, 70, 75, 80]) / 100
    return {"patrol": patrol, "rate_a": rate_a, "rate_b": rate_b}


def city(rng: np.random.Generator) -> dict:
    """There are few records, so that one day moves the shares."""
    in_a = rng.choice([2, 3, 4, 6, 7, 8])
    rates = 5 * rng.choice(np.arange(2, 17), 2, replace=False)
    districts = pd.DataFrame({"records": [in_a, 10 - in_a], "rate": rates}, index=["A", "B"])
    return {"districts": districts, "days": 1, "decay": 0}


def share_of_a(amounts: pd.Series) -> float:
    return amounts["A"] / amounts.sum()


def why_corrected(districts: pd.DataFrame) -> str:
    patrol = districts["records"] / districts["records"].sum()
    found = patrol * districts["rate"]
    kept = found * (1 - patrol)
    new = districts["records"] + kept
    return (
        f"A gets {patrol['A']:.0%} of the patrol. It finds {found['A']:g} in A and "
        f"{found['B']:g} in B, and keeps {kept['A']:g} and {kept['B']:g}. So A has "
        f"{new['A']:g} of the {new.sum():g} records."
    )


def applicants(rng: np.random.Generator) -> dict:
    """The total is 200, 300 or 400, so that every bound is a whole percentage."""
    repaid, defaulted = int(rng.integers(20, 61)), int(rng.integers(5, 21))
    size = int(rng.integers(2, 5))
    refused = 100 - repaid - defaulted
    return {"repaid": size * repaid, "defaulted": size * defaulted, "refused": size * refused}


def three_scores(rng: np.random.Generator) -> dict:
    rows = pd.DataFrame(
        {
            "score": [500, 600, 700],
            "share": (1 + rng.multinomial(7, [1 / 3] * 3)) / 10,
            "repay_rate": np.sort(rng.choice(np.arange(2, 10), 3, replace=False)) / 10,
        }
    )
    gain = 10 * int(rng.integers(2, 7))
    return {"rows": rows, "cut": 600, "gain": gain, "drop": gain + 10 * int(rng.integers(1, 7))}


def why_change(rows: pd.DataFrame, cut: int, gain: int, drop: int) -> str:
    lent = rows[rows["score"] >= cut]
    changes = lent["repay_rate"] * gain - (1 - lent["repay_rate"]) * drop
    first, second = (f"{change:g}".replace("-", "−") for change in changes.round(6) + 0)
    return (
        f"A borrower's mean change is {first} at a score of 600, and {second} at 700. Multiply "
        "each by that row's share of the group, and add. The refused add nothing."
    )


QUESTIONS = [
    ByHand(
        "recorded_share",
        generate=one_day,
        ask=lambda patrol, rate_a, rate_b: (
            f"In an invented city, {rate_a} incidents happen each day in district A, and {rate_b} "
            f"in district B. A patrol spends {patrol:.0%} of the day in A, and the rest in B. The "
            "share of a district's incidents that it finds equals its share of the day there. "
            "Only those incidents are recorded. What is A's share of the day's new records?"
        ),
        between=(0, 1),
        why=lambda patrol, rate_a, rate_b: (
            f"On average, the patrol finds {patrol * rate_a:g} in A and {(1 - patrol) * rate_b:g} "
            "in B. Divide A's finds by the sum of the two."
        ),
        mistakes={
            "gave_the_true_share": None,
            "divided_by_all_incidents": None,
            "found_everything_in_b": None,
            "gave_the_share_of_b": "That is B's share of the new records. The question asks for "
            "A's.",
        },
        own_mistakes=[
            Mistake(
                lambda patrol, rate_a, rate_b: patrol,
                "That is A's share of the patrol. The records also depend on how many incidents "
                "there are to find.",
            ),
            Mistake(
                lambda patrol, rate_a, rate_b: rate_a / (rate_a + (1 - patrol) * rate_b),
                "You counted every incident in A as found. The patrol is there for only a part of "
                "the day.",
            ),
        ],
    ),
    ByHand(
        "patrol_shares",
        generate=city,
        ask=lambda districts: (
            "An invented city divides its patrol in proportion to its records."
            + table(
                districts.set_axis(["Records", "Incidents today"], axis=1).rename_axis("District")
            )
            + "A district with 10% of the patrol has 10% of its incidents found, and so on. To "
            "correct the feedback, the city multiplies the number found in each district by the "
            "*other* district's share of the patrol. It adds the result, without rounding, to the "
            "records of the district where they were found. No old record is removed. What is A's "
            "share of all the records tonight?"
        ),
        part=lambda result: result["corrected"],
        between=(0, 1),
        why=why_corrected,
        mistakes={
            "corrected_by_its_own_share": "You multiplied each district's finds by its own share "
            "of the patrol, which makes the feedback stronger. Use the other district's share.",
            "corrected_only_a": "You corrected only A's finds. Correct B's too.",
            "found_every_incident": "You counted every incident as found. First multiply a "
            "district's incidents by its own share of the patrol.",
            "one_day_short": "That is A's share this morning. Add the day's corrected finds.",
        },
        own_mistakes=[
            Mistake(
                lambda districts, days, decay: {"corrected": share_of_a(districts["rate"])},
                "That is A's share of today's new records alone. The old records count too.",
            ),
            Mistake(
                lambda districts, days, decay: {
                    "corrected": share_of_a(
                        districts["records"] * (1 + districts["rate"] / districts["records"].sum())
                    )
                },
                "You added everything that was found, with no correction.",
            ),
        ],
    ),
    ByHand(
        "repay_bounds",
        generate=applicants,
        ask=lambda repaid, defaulted, refused: (
            "An invented bank has these records of its applicants."
            + table(
                {
                    "What happened": [
                        "Got a loan and repaid",
                        "Got a loan and defaulted",
                        "Refused",
                    ],
                    "People": [repaid, defaulted, refused],
                }
            )
            + "Assume nothing about those who were refused. What are the lowest and the highest "
            "possible share of *all* the applicants who would repay a loan?"
        ),
        part=lambda result: "From {:.0%} to {:.0%}".format(*sorted(result)),
        why=lambda repaid, defaulted, refused: (
            f"Of the {repaid + defaulted + refused} applicants, {repaid} would repay if none of "
            f"the refused would, and {repaid + refused} if all of them would."
        ),
        mistakes={
            "lowest_among_borrowers": None,
            "added_the_defaulters": None,
            "bounded_the_defaults": None,
        },
        own_mistakes=[
            Mistake(
                lambda repaid, defaulted, refused: (
                    repaid / (repaid + defaulted + refused),
                    repaid / (repaid + defaulted),
                ),
                "Your highest rate assumes that the refused would do no better than the "
                "borrowers. The records do not show that, and all of them might repay.",
            ),
            Mistake(
                lambda repaid, defaulted, refused: (repaid / (repaid + defaulted), 1),
                "The rate could be below the borrowers' rate, since the refused might all default. "
                "And it cannot be 100%, because some applicants are known to default.",
            ),
            Mistake(
                lambda repaid, defaulted, refused: (0, repaid / (repaid + defaulted)),
                "The rate could be above the borrowers' rate, since the refused might all repay. "
                "And it cannot be 0%, because some applicants are known to repay.",
            ),
            Mistake(
                lambda repaid, defaulted, refused: (0, 1),
                "Those are the bounds for the refused alone. The borrowers' outcomes are known, "
                "and they count too.",
            ),
        ],
    ),
    ByHand(
        "mean_change",
        generate=three_scores,
        ask=lambda rows, cut, gain, drop: (
            f"An invented group has these credit scores.{table(rows.rename(columns=HEADINGS))}"
            f"Everyone who scores {cut} or more gets one loan. Repaying adds {gain} points, and "
            f"defaulting takes away {drop}. Other people's scores do not change. By how many "
            "points does the mean score of the *whole* group change?"
        ),
        decimals=1,
        why=why_change,
        mistakes={
            "left_out_the_cut": None,
            "lent_to_everyone": None,
            "mean_among_borrowers": "That is the mean among the borrowers. In the mean of the "
            "whole group, the refused count too, with a change of 0.",
            "counted_rows_equally": "You took the plain mean of the two approved rows. Multiply "
            "each row's change by its share of the whole group.",
            "added_the_drop": "You added the points for a default. They are taken away.",
            "averaged_the_weighted_rows": "You multiplied by the shares, and then also divided by "
            "the number of rows. After multiplying by the shares, just add.",
        },
    ),
]
