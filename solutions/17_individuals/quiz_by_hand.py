"""Lesson 17's questions to do by hand. docs/quizzes.md explains the fields."""

from itertools import combinations

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

NAMES = ["Ana", "Ben", "Cem", "Dev", "Eva", "Fay"]


def two_groups(rng: np.random.Generator) -> dict:
    """Both means are whole numbers, and so is the mean of everyone."""
    means = rng.choice(np.arange(40, 71, 2), 2, replace=False)
    residuals = [rng.permutation([a, b, -a - b]) for a, b in rng.integers(1, 8, (2, 2))]
    scores = np.repeat(means, 3) + np.concatenate(residuals) * np.repeat(rng.choice([-1, 1], 2), 3)
    students = pd.DataFrame({"race": list("AAABBB"), "lsat": scores}, index=NAMES)
    name = str(rng.choice(NAMES))
    other = "B" if students.loc[name, "race"] == "A" else "A"
    return {"students": students, "column": "lsat", "race": other, "name": name}


def why_counterfactual(students: pd.DataFrame, name: str, race: str) -> str:
    means = students.groupby("race")["lsat"].mean()
    own, score = students.loc[name]
    residual = score - means[own]
    return (
        f"{name} is {abs(residual):g} {'above' if residual > 0 else 'below'} group {own}'s mean of "
        f"{means[own]:g}. Add that residual to group {race}'s mean of {means[race]:g}."
    )


def four_people(rng: np.random.Generator) -> dict:
    return {
        "records": rng.integers(1, 6, (4, 2)).tolist(),
        "predictions": rng.integers(1, 11, 4).tolist(),
    }


def broken_pairs(records: list[list[int]], predictions: list[int], columns: slice) -> int:
    """How many pairs break the rule, if the distance uses only these columns."""
    return sum(
        abs(predictions[i] - predictions[j])
        > np.abs(np.subtract(records[i], records[j]))[columns].sum()
        for i, j in combinations(range(4), 2)
    )


def why_broken(records: list[list[int]], predictions: list[int]) -> str:
    pairs = [
        f"{NAMES[i]} and {NAMES[j]}, {abs(predictions[i] - predictions[j])} against "
        f"{np.abs(np.subtract(records[i], records[j])).sum()}"
        for i, j in combinations(range(4), 2)
    ]
    return (
        f"Here is each pair's gap, against its distance: {'; '.join(pairs)}. Count the pairs whose "
        "gap is larger, and divide by 6."
    )


QUESTIONS = [
    ByHand(
        "counterfactual",
        generate=two_groups,
        ask=lambda students, race, name: (
            "Six invented students took a test."
            + table(students.set_axis(["Group", "Score"], axis=1).rename_axis("Student"))
            + "A causal model says that a score is the group's mean in this table, plus a residual "
            "that would be the same in either group. Under this model, what would "
            f"**{name}** have scored in group {race}?"
        ),
        part=lambda result, name: result[name],
        decimals=0,
        between=(10, 100),
        why=why_counterfactual,
        mistakes={
            "changed_only_the_label": "This is the recorded score, as in a twin test. In a "
            "counterfactual, the score moves with the group's mean.",
            "moved_the_wrong_way": "You moved the score the wrong way. Subtract the mean of the "
            "student's own group, and add that of the other group.",
            "subtracted_everyones_mean": "You used the mean of all six students. Measure the "
            "residual from the student's own group's mean, and add it to the other group's mean.",
            "reversed_the_residual": "You reversed the residual's sign. A student who is above "
            "their own group's mean stays above the new one, and one who is below stays below.",
        },
        own_mistakes=[
            Mistake(
                lambda students, column, race: pd.Series(
                    students.groupby("race")[column].mean()[race], students.index
                ),
                "This is the other group's mean. The student keeps their own residual, so add it.",
            ),
        ],
    ),
    ByHand(
        "share_broken",
        generate=four_people,
        ask=lambda records, predictions: (
            "A model makes predictions for four invented people."
            + table(
                pd.DataFrame(records, NAMES[:4], ["Test", "Interview"])
                .assign(Prediction=predictions)
                .rename_axis("Person")
            )
            + "The distance between two people is the size of their difference in the test, plus "
            "the size of their difference in the interview. A pair breaks the rule of individual "
            "fairness if their predictions differ by more than their distance. What share of the "
            "pairs of different people break it?"
        ),
        between=(0, 1),
        why=why_broken,
        mistakes={
            "counted_equality": None,
            "counted_those_that_keep_it": None,
            "divided_by_the_people": None,
            "let_the_columns_cancel": "You let a higher test mark cancel a lower interview mark. "
            "Take each difference without its sign, and then add.",
            "kept_the_predictions_sign": "You counted a pair only when the first person's "
            "prediction is the higher. Take the gap without its sign.",
            "measured_a_straight_line": None,
        },
        own_mistakes=[
            Mistake(
                lambda records, predictions: broken_pairs(records, predictions, slice(1)) / 6,
                "You used only the test for the distance. Add the difference in the interview.",
            ),
            Mistake(
                lambda records, predictions: broken_pairs(records, predictions, slice(2)) / 12,
                "You divided by 4 × 3, which counts each pair twice. Four people make 6 pairs.",
            ),
        ],
    ),
]
