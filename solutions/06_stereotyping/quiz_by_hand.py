"""Lesson 06's questions to do by hand. docs/quizzes.md explains the fields."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def four_counts(rng: np.random.Generator) -> dict:
    tp, fp, fn, tn = rng.integers([12, 5, 5, 100], [70, 70, 70, 300]).tolist()
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


def three_bins(rng: np.random.Generator) -> dict:
    scores = rng.integers([12, 26, 42], [20, 36, 55])
    # The errors have both signs, so that letting them cancel gives another answer.
    errors = rng.integers(1, 12, 3) * rng.permutation([1, -1, rng.choice([1, -1])])
    bins = {
        "n": 100 * rng.choice(np.arange(1, 9), 3, replace=False),
        "mean_score": scores / 100,
        "observed_rate": (scores + errors) / 100,
    }
    return {"bins": pd.DataFrame(bins)}


def distances(bins: pd.DataFrame) -> pd.Series:
    return (bins["observed_rate"] - bins["mean_score"]).abs()


def why_error(bins: pd.DataFrame) -> str:
    terms = [f"{n} × {100 * far:.0f}" for n, far in zip(bins["n"], distances(bins), strict=True)]
    return (
        "Find each row's distance without its sign, and count it once for each person: "
        f"({' + '.join(terms)})/{bins['n'].sum():,}."
    )


def applicants(rng: np.random.Generator) -> dict:
    for_sex, for_both = rng.integers(2, 10), rng.integers(3, 13)
    people = pd.DataFrame({"female": rng.permutation([1, 1, 0, 0, rng.integers(2)])})
    people["debts"] = rng.permutation([0, *rng.integers(1, 5, 2), 0, rng.integers(0, 5)])

    def score(rows: pd.DataFrame) -> pd.Series:
        return 10 + 3 * rows["debts"] + rows["female"] * (for_sex + for_both * (rows["debts"] > 0))

    return {"score": score, "people": people, "for_sex": for_sex, "for_both": for_both}


def why_twins(score: Callable, people: pd.DataFrame) -> str:
    gaps = score(people.assign(female=1)) - score(people.assign(female=0))
    return (
        "Score each applicant as a woman and as a man, with the same debts. The mean of the five "
        f"differences is ({' + '.join(map(str, gaps))})/5."
    )


QUESTIONS = [
    ByHand(
        "f1",
        generate=four_counts,
        ask=lambda tp, fp, fn, tn: (
            "An invented lender refuses the loans that its model flags, so a refusal is a "
            "*positive* decision."
            + table(
                {
                    "Borrowers who": ["Would default", "Would repay"],
                    "Refused": [tp, fp],
                    "Approved": [fn, tn],
                }
            )
            + "What is the model's F1?"
        ),
        between=(0, 1),
        why=lambda tp, fp, fn: (
            "F1 divides the true positives by themselves plus half of all the errors: "
            f"{tp}/({tp} + ({fp} + {fn})/2). It leaves out the true negatives."
        ),
        mistakes={
            "counted_errors_in_full": "You counted the errors in full. F1 counts half of each.",
            "halved_only_the_misses": "You halved only the false negatives. Halve the false "
            "positives too.",
            "halved_only_the_false_positives": "You halved only the false positives. Halve the "
            "false negatives too.",
            "halved_the_hits_too": "You halved the true positives in the denominator too. Halve "
            "only the errors.",
        },
        own_mistakes=[
            Mistake(
                lambda tp, fp, fn: tp / (tp + (fp + fn) / 4),
                "You halved the errors twice. F1 counts half of each.",
            ),
            Mistake(
                lambda tp, fp, fn: tp / (tp + fn),
                "This is the true positive rate, or recall. F1 also counts the false positives.",
            ),
            Mistake(
                lambda tp, fp, fn: tp / (tp + fp),
                "This is the positive predictive value, or precision. F1 also counts the false "
                "negatives.",
            ),
        ],
    ),
    ByHand(
        "calibration_error",
        generate=three_bins,
        ask=lambda bins: (
            "An invented model's borrowers are sorted by score into three rows."
            + table(
                {
                    "People": bins["n"],
                    "Mean score": bins["mean_score"].map("{:.0%}".format),
                    "Default rate": bins["observed_rate"].map("{:.0%}".format),
                }
            )
            + "For each person, take the distance between their row's mean score and its default "
            "rate. The *calibration error* is the mean of these distances over all the people. "
            "What is it, in percentage points?"
        ),
        part=lambda result: 100 * result,
        decimals=1,
        between=(0, 40),
        why=why_error,
        mistakes={
            "dropped_the_sign_too_late": "You let scores that are too high cancel scores that are "
            "too low. A distance is never negative, so drop each row's sign first.",
            "ignored_the_sizes": "You gave each row the same weight. Count each row once for every "
            "person in it.",
        },
        own_mistakes=[
            Mistake(
                lambda bins: distances(bins).sum(),
                "You added the rows' distances. Take their mean, and count each row once for every "
                "person in it.",
            ),
            Mistake(
                lambda bins: distances(bins).max(),
                "This is the largest distance. The question asks for the mean over all the people.",
            ),
            Mistake(
                lambda bins: abs((bins["observed_rate"] - bins["mean_score"]).mean()),
                "You let the errors cancel, and gave each row the same weight. Drop each row's "
                "sign, and count the row once for every person in it.",
            ),
            Mistake(
                lambda bins: np.average(distances(bins), weights=bins["n"]) / 3,
                "You divided by the people, and then by the three rows too. Divide only by the "
                "number of people.",
            ),
        ],
    ),
    ByHand(
        "twin_gap",
        generate=applicants,
        ask=lambda people, for_sex, for_both: (
            "An invented risk score starts at 10 points, and adds 3 for each debt. It adds "
            f"{for_sex} for being a woman, and a further {for_both} for a woman who has at least "
            "one debt."
            + table(
                {
                    "Applicant": range(1, 6),
                    "Sex": people["female"].map({1: "Woman", 0: "Man"}),
                    "Debts": people["debts"],
                }
            )
            + "Run the twin test on all five applicants. On average, how many points higher is an "
            "applicant's score as a woman than as a man?"
        ),
        decimals=1,
        between=(0, 40),
        why=why_twins,
        mistakes={
            "compared_different_people": "You compared the real women with the real men, who may "
            "also differ in their debts. Compare each applicant with their own twin.",
            "left_the_women_unchanged": "You counted a difference only for the men. The women have "
            "twins too.",
            "left_the_men_unchanged": "You counted a difference only for the women. The men have "
            "twins too.",
        },
        own_mistakes=[
            Mistake(
                lambda score, people: (
                    score(people.assign(female=1, debts=0))
                    - score(people.assign(female=0, debts=0))
                ).mean(),
                "You left out the further points for a woman with a debt. Her male twin does not "
                "get them.",
            ),
            Mistake(
                lambda score, people: (
                    score(people.assign(female=1, debts=1))
                    - score(people.assign(female=0, debts=1))
                ).mean(),
                "You gave the further points to every applicant. They count only for those who "
                "have a debt.",
            ),
            Mistake(
                lambda score, people: score(people.assign(female=1)).mean(),
                "This is the applicants' mean score as women. Subtract their mean score as men.",
            ),
        ],
    ),
]
