"""Lesson 15's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

WEIGHTS = [0.2, 0.3, 0.4, 0.6, 0.7, 0.8]
IMPACT_RATIO = "An *impact ratio* is a group's rate divided by the highest group's rate."
HEADINGS = {"race": "Group", "written": "Written", "oral": "Oral", "people": "People"}


def totals(marks: pd.DataFrame, weight: float) -> pd.Series:
    return (weight * marks["written"] + (1 - weight) * marks["oral"]).round(6)


def some_marks(rng: np.random.Generator, groups: str) -> pd.DataFrame:
    written, oral = 5 * rng.integers(9, 20, (2, len(groups)))
    return pd.DataFrame({"race": list(groups), "written": written, "oral": oral})


def weighted(weight: float) -> str:
    return (
        f"The written mark counts for {weight:.0%} of the total, and the oral for {1 - weight:.0%}."
    )


def listed(numbers: pd.Series) -> str:
    return ", ".join(f"{number:g}" for number in numbers)


def examination(rng: np.random.Generator) -> dict:
    """Each group has passes and failures, and no total is exactly on the pass mark."""
    while True:
        marks, weight = some_marks(rng, "AAABBB"), rng.choice(WEIGHTS)
        total = totals(marks, weight).to_numpy()
        if 70 not in total and set((total > 70).reshape(2, 3).sum(axis=1)) <= {1, 2}:
            marks["people"] = rng.integers(2, 16, len(marks))
            firefighters = marks.loc[marks.index.repeat(marks["people"])].assign(position="Captain")
            return {"firefighters": firefighters, "weight": weight, "marks": marks}


def passes(firefighters: pd.DataFrame, weight: float) -> pd.DataFrame:
    """Each group's counts and rate, with the lower rate first."""
    groups = (totals(firefighters, weight) >= 70).groupby(firefighters["race"].to_numpy())
    return groups.agg(passed="sum", sat="size", rate="mean").sort_values("rate")


def lower_ratio(result: pd.DataFrame | float) -> float:
    """The mistakes that are written here give a single number."""
    return result if np.isscalar(result) else result["ratio"].min()


def why_ratio(marks: pd.DataFrame, firefighters: pd.DataFrame, weight: float) -> str:
    low, high = passes(firefighters, weight).itertuples()
    return (
        f"The rows' totals are {listed(totals(marks, weight))}. Divide group {low.Index}'s pass "
        f"rate, {low.passed}/{low.sat}, by group {high.Index}'s, {high.passed}/{high.sat}."
    )


def six_candidates(rng: np.random.Generator) -> dict:
    """There is no tie for the last place, under the right weight or a mistaken one."""
    while True:
        candidates = some_marks(rng, "".join(rng.permutation(list("AABBCC"))))
        weight = rng.choice(WEIGHTS)
        ranked = [np.sort(totals(candidates, tried)) for tried in (weight, 1 - weight, 0, 0.5, 1)]
        if all(order[2] != order[3] for order in ranked) and totals(candidates, weight).is_unique:
            return {"candidates": candidates, "weight": weight, "places": 3}


def top_groups(candidates: pd.DataFrame, weight: float, places: int) -> pd.Series:
    return candidates["race"][totals(candidates, weight).nlargest(places).index].value_counts()


def audit(rng: np.random.Generator) -> dict:
    """One category is too small to keep, and it has the highest rate."""
    applied = np.array([*10 * rng.integers(10, 30, 3), rng.integers(4, 7)])
    rates = rng.choice(np.arange(15, 70, 5), 3, replace=False) / 100
    selected = np.array([*np.round(applied[:3] * rates), applied[3] - 1], dtype=int)
    names = rng.permutation(list("ABCD"))
    counts = pd.DataFrame({"applied": applied, "selected": selected}, names).sort_index()
    while counts["applied"].min() >= 0.018 * counts["applied"].sum():
        counts.loc[names[:3]] *= 2
    return {"counts": counts, "smallest": 0.02}


def kept(counts: pd.DataFrame) -> pd.DataFrame:
    """The three large categories, from the lowest rate to the highest."""
    large = counts.nlargest(3, "applied")
    return large.assign(rate=large["selected"] / large["applied"]).sort_values("rate")


def why_audit(counts: pd.DataFrame) -> str:
    low, _, high = kept(counts).itertuples()
    return (
        f"Category {counts['applied'].idxmin()} is under 2% of the applicants, and is left out. "
        f"The highest remaining rate is {high.Index}'s. Divide {low.selected}/{low.applied} by "
        f"{high.selected}/{high.applied}."
    )


def of_the_lowest(result: pd.Series | float, counts: pd.DataFrame) -> float:
    return result if np.isscalar(result) else result[kept(counts).index[0]]


QUESTIONS = [
    ByHand(
        "pass_table",
        generate=examination,
        ask=lambda marks, weight: (
            "These invented candidates sat an examination. All the people in a row got the same "
            f"marks.{table(marks.rename(columns=HEADINGS))}{weighted(weight)} A total of 70 or "
            f"more passes. {IMPACT_RATIO} What is the impact ratio of the group with the lower "
            "pass rate?"
        ),
        part=lower_ratio,
        between=(0.01, 0.99),
        why=why_ratio,
        mistakes={
            "swapped_the_weights": "You exchanged the weights of the written and the oral mark.",
            "compared_the_counts": "You compared the numbers who passed. The groups differ in "
            "size, so compare their pass rates.",
        },
        own_mistakes=[
            Mistake(
                lambda firefighters, weight: passes(firefighters, weight)["rate"].min(),
                "This is the lower pass rate. Divide it by the higher one.",
            ),
            Mistake(
                lambda firefighters, weight: np.ptp(passes(firefighters, weight)["rate"]),
                "This is the difference between the pass rates. An impact ratio divides them.",
            ),
            Mistake(
                lambda firefighters, weight: (
                    passes(firefighters, weight)["rate"].min()
                    / (totals(firefighters, weight) >= 70).mean()
                ),
                "You divided by the pass rate of all the candidates. Divide by the higher of the "
                "two groups' rates.",
            ),
            Mistake(
                lambda firefighters, weight: np.divide(
                    *sorted(1 - passes(firefighters, weight)["rate"])
                ),
                "You compared the shares who failed. An impact ratio compares the shares who pass.",
            ),
        ],
    ),
    ByHand(
        "shortlist",
        generate=six_candidates,
        ask=lambda candidates, weight: (
            "Six invented candidates seek promotion."
            f"{table(candidates.rename(columns=HEADINGS))}{weighted(weight)} The three highest "
            "totals make the shortlist. How many people from each group are on it?"
        ),
        part=lambda result: ", ".join(f"{result.get(group, 0)} from {group}" for group in "ABC"),
        why=lambda candidates, weight: (
            f"The rows' totals are {listed(totals(candidates, weight))}. Count the groups of the "
            "three highest."
        ),
        mistakes={
            "swapped_the_weights": "You exchanged the weights of the written and the oral mark. "
            "The choice of weights can change who is on the list.",
            "kept_the_lowest": "These are the three lowest totals. The shortlist has the highest.",
            "did_not_sort": "These are the first three rows of the table, which is not in order "
            "of the totals.",
        },
        own_mistakes=[
            Mistake(
                lambda candidates, weight, places: top_groups(candidates, 0.5, places),
                "You gave the two marks the same weight.",
            ),
            Mistake(
                lambda candidates, weight, places: top_groups(candidates, 1, places),
                "You ranked the candidates by the written mark alone.",
            ),
            Mistake(
                lambda candidates, weight, places: top_groups(candidates, 0, places),
                "You ranked the candidates by the oral mark alone.",
            ),
        ],
    ),
    ByHand(
        "audit_ratios",
        generate=audit,
        ask=lambda counts: (
            "An auditor has these invented counts for a hiring tool."
            + table(counts.rename(columns=str.capitalize).rename_axis("Category"))
            + "She first leaves out any category that has less than 2% of all the applicants. She "
            "then compares the selection rates of the categories that remain. "
            f"{IMPACT_RATIO} What is the impact ratio of category **{kept(counts).index[0]}**?"
        ),
        part=of_the_lowest,
        between=(0, 3),
        why=why_audit,
        mistakes={
            "dropped_too_late": "You divided by the rate of the category that is left out. Find "
            "the highest rate among those that remain.",
            "stopped_at_the_rates": "This is the category's selection rate. Divide it by the "
            "highest remaining rate.",
            "upside_down": "The ratio is upside down. Divide by the highest remaining rate.",
        },
        own_mistakes=[
            Mistake(
                lambda counts, smallest: counts["selected"] / counts["selected"].max(),
                "You compared the numbers selected. The categories differ in size, so compare "
                "their selection rates.",
            ),
            Mistake(
                lambda counts, smallest: (
                    kept(counts)["rate"]
                    * kept(counts)["applied"].sum()
                    / kept(counts)["selected"].sum()
                ),
                "You divided by the rate of the remaining categories together. Divide by the "
                "highest of their rates.",
            ),
            Mistake(
                lambda counts, smallest: kept(counts)["rate"] / kept(counts)["rate"].iloc[1],
                "You divided by the second highest of the remaining rates. Divide by the highest.",
            ),
            Mistake(
                lambda counts, smallest: np.ptp(kept(counts)["rate"]),
                "This is the difference from the highest rate. An impact ratio divides the rates.",
            ),
        ],
    ),
]
