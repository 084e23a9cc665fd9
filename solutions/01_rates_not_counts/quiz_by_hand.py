"""Lesson 01's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.data.applicants import people_from_counts
from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def one_group(rng: np.random.Generator) -> dict:
    counts = tuple(rng.integers(5, 60, 4).tolist())
    people = people_from_counts({"A": counts})
    return {
        "counts": counts,
        "qualified": people["qualified"].tolist(),
        "selected": people["selected"].tolist(),
    }


def describe_screen(counts: tuple[int, ...]) -> str:
    tp, fp, fn, tn = counts
    cells = {
        "Applicants": ["Qualified", "Not qualified"],
        "Selected": [tp, fp],
        "Not selected": [fn, tn],
    }
    return f"A screen made these decisions about an invented group of applicants.{table(cells)}"


def two_groups(rng: np.random.Generator) -> dict:
    """One group has more qualified people than places, and the other has fewer."""
    target_rate = int(rng.integers(5, 14)) / 20
    sizes = rng.choice([40, 60, 80, 120, 140, 160, 200], 2, replace=False)
    base_rates = target_rate + rng.permutation([-1, 1]) * rng.uniform(0.05, 0.22, 2)
    qualified = (sizes * base_rates).round().astype(int)
    counts = {
        name: (0, 0, able, size - able)
        for name, size, able in zip("AB", sizes, qualified, strict=True)
    }
    return {"people": people_from_counts(counts), "target_rate": target_rate}


def group_sizes(people: pd.DataFrame) -> pd.DataFrame:
    sizes = people.groupby("group")["qualified"].agg(Applicants="size", Qualified="sum")
    return sizes.rename_axis("Group")


def spare_places(people: pd.DataFrame, target_rate: float) -> pd.Series:
    """Each group's places, minus its qualified people."""
    sizes = group_sizes(people)
    return (target_rate * sizes["Applicants"]).round() - sizes["Qualified"]


def wrong_decisions(result: pd.DataFrame | float) -> float:
    """The mistakes that are written in this file give the total itself."""
    if np.isscalar(result):
        return result
    return (result["unqualified_selected"] + result["qualified_rejected"]).sum()


def why_wrong_decisions(people: pd.DataFrame, target_rate: float) -> str:
    sentences = []
    for name, size, qualified in group_sizes(people).itertuples():
        places = round(target_rate * size)
        cost = (
            f"{places - qualified} places go to the unqualified"
            if places > qualified
            else f"{qualified - places} of them are turned away"
        )
        sentences.append(f"Group {name} has {places} places and {qualified} qualified, so {cost}.")
    return " ".join([*sentences, "Add the two."])


def three_rates(rng: np.random.Generator) -> dict:
    return {
        "base_rate": rng.choice([15, 20, 25, 30, 35, 40, 60, 65, 70, 75]) / 100,
        "tpr": rng.integers(11, 20) / 20,
        "fpr": rng.integers(2, 9) / 20,
    }


QUESTIONS = [
    ByHand(
        "true_positive_rate",
        generate=one_group,
        ask=lambda counts: describe_screen(counts) + "What is the group's true positive rate?",
        between=(0, 1),
        why=lambda counts: (
            "The true positive rate is the share of the qualified who were selected: "
            f"{counts[0]}/({counts[0]} + {counts[2]})."
        ),
        mistakes={
            "found_over_everyone": None,
            "found_over_selected": None,
            "selected_over_qualified": None,
            "found_over_missed": "You divided by the qualified people who were turned away. "
            "Those who were selected are qualified too, so divide by the whole row.",
        },
        own_mistakes=[
            Mistake(
                lambda qualified, selected: np.mean(selected),
                "This is the selection rate, a share of everyone. The true positive rate leaves "
                "out the unqualified.",
            ),
            Mistake(
                lambda qualified, selected: np.equal(qualified, selected).mean(),
                "This is the share of all decisions that were right. The true positive rate is "
                "about the qualified only.",
            ),
        ],
    ),
    ByHand(
        "false_positive_rate",
        generate=one_group,
        ask=lambda counts: describe_screen(counts) + "What is the group's false positive rate?",
        between=(0, 1),
        why=lambda counts: (
            "The false positive rate is the share of the unqualified who were selected: "
            f"{counts[1]}/({counts[1]} + {counts[3]})."
        ),
        mistakes={
            "wrongly_selected_over_everyone": None,
            "wrongly_selected_over_selected": None,
            "wrongly_selected_over_qualified": None,
            "one_minus_the_tpr": None,
            "still_the_tpr": "This is the true positive rate. Use the row of the unqualified.",
            "counted_the_true_negatives": "This is the share of the unqualified who were turned "
            "away. *Positive* means selected.",
        },
    ),
    ByHand(
        "cost_of_parity",
        generate=two_groups,
        ask=lambda people, target_rate: (
            f"An invented company must select exactly {target_rate:.0%} of each of these groups."
            f"{table(group_sizes(people))}"
            "Its screen knows exactly who is qualified. To select an unqualified person is a wrong "
            "decision, and so is to turn away a qualified one. What is the smallest number of "
            "wrong decisions that the screen can make, in both groups together?"
        ),
        part=wrong_decisions,
        decimals=0,
        between=(1, 150),
        why=why_wrong_decisions,
        mistakes={
            "found_all_the_qualified": "You counted only the unqualified who are selected. One "
            "group has too few places, so some of its qualified people are turned away.",
            "rejected_the_shortfall": "You counted one group's spare places twice. They go to "
            "unqualified people, but no qualified person in that group is turned away.",
            "places_for_a_hundred": "You gave each group the places of a group of 100. Multiply "
            "the target by the group's own number of applicants.",
            "places_for_the_whole_table": "You gave each group the places of both groups "
            "together. Multiply the target by the group's own number of applicants.",
        },
        own_mistakes=[
            Mistake(
                lambda people, target_rate: -spare_places(people, target_rate).min(),
                "You counted only the qualified who are turned away. The other group has spare "
                "places, which must go to unqualified people.",
            ),
            Mistake(
                lambda people, target_rate: abs(spare_places(people, target_rate).sum()),
                "You put the two groups together. One group's spare places cannot go to the other "
                "group's qualified people, so work out each group separately.",
            ),
            Mistake(
                lambda people, target_rate: target_rate * (people["qualified"] == 0).sum(),
                "You applied the target to the unqualified, as a lottery would. This screen gives "
                "each group's places to its qualified people first.",
            ),
        ],
    ),
    ByHand(
        "implied_selection_rate",
        generate=three_rates,
        ask=lambda base_rate, tpr, fpr: (
            f"In an invented group of applicants, {base_rate:.0%} are qualified. For this group, a "
            f"screen has a true positive rate of {tpr:.0%} and a false positive rate of {fpr:.0%}. "
            "What share of the whole group does it select?"
        ),
        between=(0, 1),
        why=lambda base_rate, tpr, fpr: (
            f"Add the qualified who are selected, {base_rate:.2f} × {tpr:.2f}, to the unqualified "
            f"who are selected, {1 - base_rate:.2f} × {fpr:.2f}."
        ),
        mistakes={
            "forgot_the_false_positives": None,
            "applied_fpr_to_everyone": "You applied the false positive rate to the whole group. "
            "It applies only to the unqualified.",
            "weighted_both_by_base_rate": "You multiplied both rates by the share who are "
            "qualified. The false positive rate applies to the others.",
            "added_the_rates": None,
            "swapped_the_weights": None,
            "gave_the_accuracy": "This is the share of decisions that are right. You counted the "
            "unqualified who are turned away, in place of those who are selected.",
        },
        own_mistakes=[
            Mistake(
                lambda base_rate, tpr, fpr: (tpr + fpr) / 2,
                "You took the plain mean of the two rates, which is right only if half of the "
                "group is qualified. Multiply each rate by the share that it applies to.",
            ),
            Mistake(
                lambda base_rate, tpr, fpr: base_rate * tpr - (1 - base_rate) * fpr,
                "You subtracted the false positives. They are selected too, so add them.",
            ),
        ],
    ),
]
