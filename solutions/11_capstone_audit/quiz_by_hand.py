"""Lesson 11's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def one_row_each(cells: pd.DataFrame, outcome: str) -> pd.DataFrame:
    """The people of a table whose column `people` counts them, and `yes` those with the outcome."""
    people = cells.loc[cells.index.repeat(cells["people"])]
    has_outcome = people.groupby(level=0).cumcount() < people["yes"]
    return people.assign(**{outcome: has_outcome.astype(int)}).reset_index(drop=True)


def reviews(rng: np.random.Generator) -> dict:
    cells = pd.DataFrame({"group": list("AABB"), "review": [1, 0, 1, 0]})
    cells["people"] = 10 * rng.integers(2, 10, 4)
    rates = rng.uniform([0.5, 0, 0.5, 0], [0.98, 0.2, 0.98, 0.2])
    cells["yes"] = (cells["people"] * rates).round().astype(int)
    return {"people": one_row_each(cells, "passed"), "cells": cells}


def ask_label_gap(cells: pd.DataFrame) -> str:
    shown = {
        "Group": cells["group"],
        "Examiner": cells["review"].map({1: "Pass", 0: "Fail"}),
        "Tutor passed": cells["yes"],
        "Tutor failed": cells["people"] - cells["yes"],
    }
    return (
        "Tutors marked these invented projects. An examiner, whose marks we take as the truth, "
        f"marked them again.{table(shown)}"
        "In each group, take the projects that deserved to pass, and find the share of them that "
        "the tutor failed. What is group B's share minus group A's?"
    )


def why_label_gap(cells: pd.DataFrame) -> str:
    deserving = cells[cells["review"] == 1].itertuples()
    a, b = (f"{cell.people - cell.yes}/{cell.people}" for cell in deserving)
    return f"Use only the projects that the examiner passed: {b} − {a}."


def disagreement_gap(people: pd.DataFrame) -> float:
    shares = (people["review"] != people["passed"]).groupby(people["group"]).mean()
    return shares["B"] - shares["A"]


def wrongly_passed_gap(people: pd.DataFrame) -> float:
    shares = people[people["review"] == 0].groupby("group")["passed"].mean()
    return shares["B"] - shares["A"]


def two_cuts(rng: np.random.Generator) -> dict:
    scores = rng.integers(7, 12) + np.arange(4)
    cells = pd.DataFrame({"group": np.repeat(["A", "B"], 4), "score": np.tile(scores, 2)})
    cells["people"] = 5 * rng.integers(2, 13, 8)
    cuts = dict(zip(rng.permutation(["A", "B"]), [scores[1], scores[3]], strict=True))
    cells["yes"] = cells["people"] * (cells["score"] >= cells["group"].map(cuts))
    return {"people": one_row_each(cells, "selected"), "cells": cells}


def by_score(cells: pd.DataFrame, outcome: str) -> str:
    columns = {"Score": cells["score"].unique()}
    for group, rows in cells.groupby("group"):
        columns[f"People in {group}"] = rows["people"].tolist()
        columns[f"{outcome} in {group}"] = rows["yes"].tolist()
    return table(columns)


def why_cut_gap(cells: pd.DataFrame) -> str:
    lowest = cells[cells["yes"] > 0]["score"].min()
    passed_over = (cells["people"] - cells["yes"]) * (cells["score"] >= lowest)
    totals = cells.assign(passed_over=passed_over).groupby("group").sum().itertuples()
    a, b = (f"{total.passed_over}/{total.people}" for total in totals)
    return (
        f"The lowest score that was selected is {lowest}. Count those who reached it and were not "
        f"selected, as a share of their group: {b} − {a}."
    )


def passes(rng: np.random.Generator) -> dict:
    cells = pd.DataFrame({"group": list("AABB"), "score": [8, 14, 8, 14]})
    few, many = 10 * rng.integers(1, 5, 2), 10 * rng.integers(6, 13, 2)
    cells["people"] = np.roll([few[0], many[0], many[1], few[1]], 2 * rng.integers(2))
    cells["yes"] = cells["people"] * rng.integers([1, 5, 1, 5], [7, 10, 7, 10]) // 10
    return {
        "people": one_row_each(cells, "passed"),
        "column": "group",
        "value": "B",
        "cells": cells,
    }


def why_same_score_gap(cells: pd.DataFrame) -> str:
    a, b = (rows for _, rows in cells.groupby("group"))
    rates = (a["yes"] / a["people"]).to_numpy()
    terms = " + ".join(f"{n} × {rate:g}" for n, rate in zip(b["people"], rates, strict=True))
    expected, passed = rates @ b["people"], b["yes"].sum()
    return (
        f"At A's rates, {terms} = {expected:g} people in B would pass. In fact {passed} did, so "
        f"the gap is ({passed} − {expected:g})/{b['people'].sum()}."
    )


QUESTIONS = [
    ByHand(
        "label_gap",
        generate=reviews,
        ask=ask_label_gap,
        between=(-1, 1),
        why=why_label_gap,
        mistakes={
            "counted_the_passes": None,
            "kept_every_review": "You counted every project that the tutor failed, and some of "
            "those deserved to fail. Use only the projects that the examiner passed.",
            "divided_by_everyone_reviewed": "You divided by all of a group's projects. Only a "
            "deserving project can be wrongly failed, so divide by those that the examiner passed.",
            "started_from_the_failed": "You started from the projects that tutors failed, and "
            "asked how many deserved to pass. Start from those that the examiner passed.",
        },
        own_mistakes=[
            Mistake(
                disagreement_gap,
                "You counted every project on which the two markers disagree. Use only the "
                "projects that the examiner passed.",
            ),
            Mistake(
                wrongly_passed_gap,
                "You compared the projects that were wrongly *passed*. We want those that were "
                "wrongly failed.",
            ),
        ],
    ),
    ByHand(
        "cut_gap",
        generate=two_cuts,
        ask=lambda cells: (
            "An invented screen is said to use one cut for everyone."
            f"{by_score(cells, 'Selected')}"
            "A person is *passed over* if they were not selected, although someone in either group "
            "was selected with the same score or a lower one. Find the share of each whole group "
            "who were passed over. What is group B's share minus group A's?"
        ),
        between=(-1, 1),
        why=why_cut_gap,
        mistakes={
            "left_out_the_ties": "You left out the people whose score *equals* the lowest that was "
            "selected. They were passed over too.",
            "counted_every_refusal": "You counted everyone who was not selected. Those with the "
            "lowest score were not passed over, since nobody with that score was selected.",
            "divided_by_the_high_scorers": "You divided by the people who reached the lowest "
            "selected score. Divide by the *whole group*.",
            "divided_by_the_refused": "You divided by the people who were not selected. Divide by "
            "the *whole group*.",
            "a_minus_b": "The size is right, but the sign is not. Take B's share minus A's.",
            "counted_the_selected": "This is the gap in selection rates, which a screen with one "
            "cut can have too. Count the people who were passed over.",
        },
    ),
    ByHand(
        "same_score_gap",
        generate=passes,
        ask=lambda cells: (
            f"These invented applicants all took a course.{by_score(cells, 'Passed')}"
            "Each person in group B has an *expected* pass rate, which is group A's pass rate at "
            "the same score. The *same-score gap* is B's real pass rate minus the mean of its "
            "people's expected rates. What is that gap?"
        ),
        between=(-1, 1),
        why=why_same_score_gap,
        mistakes={
            "ignored_the_score": "This is the plain gap in pass rates, which a sound score can "
            "have too. Compare each person in B with those in A *who have the same score*.",
            "averaged_over_scores": "You gave the two scores equal weight. Each must count by the "
            "number of people in B who have it.",
            "took_usual_rates_from_everyone": "You took the expected rates from both groups "
            "together, so B is partly compared with itself. Take them from A alone.",
            "expected_minus_happened": None,
            "averaged_over_everyone": "You divided by the people in both groups. Divide by the "
            "people in B.",
        },
    ),
]
