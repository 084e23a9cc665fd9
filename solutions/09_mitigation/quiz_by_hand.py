"""Lesson 09's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def loans(rng: np.random.Generator) -> dict:
    counts = rng.integers([90, 4, 5, 5], [200, 20, 30, 25])
    return {
        "repaid": np.repeat([1, 0, 1, 0], counts).tolist(),
        "approved": np.repeat([1, 1, 0, 0], counts).tolist(),
        "loss": int(rng.integers(2, 7)),
        "counts": counts.tolist(),
    }


def ask_profit(counts: list[int], loss: int) -> str:
    cells = {
        "Decision": ["Approved", "Refused"],
        "Would repay": counts[::2],
        "Would default": counts[1::2],
    }
    return (
        f"An invented bank earns 1 on a loan that is repaid, and loses {loss} on one that is not. "
        f"These are the numbers of its applicants.{table(cells)}What is its total profit?"
    )


def three_tprs(rng: np.random.Generator) -> dict:
    strict, lenient = rng.integers(25, 60), rng.integers(70, 97)
    target = rng.integers(strict + 3, lenient - 2)
    return {"strict_tpr": strict / 100, "lenient_tpr": lenient / 100, "target_tpr": target / 100}


def decisions(rng: np.random.Generator) -> dict:
    counts = rng.integers([20, 12, 3, 10], [70, 45, 12, 60])
    people = pd.DataFrame({"group": "A", "before": [1, 1, 0, 0], "after": [1, 0, 1, 0]})
    return {"people": people.loc[people.index.repeat(counts)], "counts": counts.tolist()}


def ask_who_loses(counts: list[int]) -> str:
    cells = {
        "Old rule": ["Approved", "Approved", "Refused", "Refused"],
        "New rule": ["Approved", "Refused", "Approved", "Refused"],
        "People": counts,
    }
    return (
        "An invented bank replaces its rule with one that includes a lottery. These are both "
        f"rules' decisions about one group.{table(cells)}"
        "Of the people whom the old rule approved, what share are now refused?"
    )


def training_rows(rng: np.random.Generator) -> dict:
    counts = 10 * rng.integers([4, 3, 1, 4], [12, 10, 5, 12])
    people = pd.DataFrame({"group": list("AABB"), "label": [1, 0, 1, 0]})
    return {
        "people": people.loc[people.index.repeat(counts)].reset_index(drop=True),
        "group": rng.choice(["A", "B"]),
        "label": int(rng.integers(2)),
        "counts": counts.tolist(),
    }


def ask_weight(counts: list[int], group: str, label: int) -> str:
    cells = {"Group": ["A", "B"], "Label 1": counts[::2], "Label 0": counts[1::2]}
    return (
        f"These are the numbers of rows in an invented training table.{table(cells)}"
        "Reweighing gives each row a weight, so that each group's weighted base rate equals the "
        "base rate of the whole table. Each group's weights add up to its number of rows. What is "
        f"the weight of a row in **group {group}** with the **label {label}**?"
    )


def why_weight(people: pd.DataFrame, group: str, label: int) -> str:
    everyone = people["label"] == label
    members = everyone[people["group"] == group]
    return (
        f"Divide the share of everyone who have this label, {everyone.sum()}/{len(everyone)}, by "
        f"the share of group {group} who have it, {members.sum()}/{len(members)}."
    )


QUESTIONS = [
    ByHand(
        "profit",
        generate=loans,
        ask=ask_profit,
        decimals=0,
        why=lambda counts, loss: (
            f"Only the approved earn or cost anything: {counts[0]} − {loss} × {counts[1]}."
        ),
        mistakes={
            "lent_to_everyone": None,
            "charged_for_every_defaulter": "You charged the loss for everyone who would default. "
            "The bank cannot lose money on those whom it refused.",
            "earned_on_every_repayer": "You counted 1 for everyone who would repay. The bank earns "
            "nothing from those whom it refused.",
            "forgot_the_bad_loans": "You counted only the good loans. Subtract the loss on each "
            "loan that is not repaid.",
            "lost_only_one": "You took a bad loan to cost 1. It costs more than a good one earns.",
            "swapped_the_lists": "You subtracted the loss for people who would repay and were "
            "refused. A bad loan is one that is approved and not repaid.",
        },
    ),
    ByHand(
        "lottery_chance",
        generate=three_tprs,
        ask=lambda strict_tpr, lenient_tpr, target_tpr: (
            "At an invented bank, a strict cut gives a true positive rate (TPR) of "
            f"{strict_tpr:.2f}, and a lenient cut gives {lenient_tpr:.2f}. The bank approves "
            "everyone who reaches the strict cut, and refuses everyone below the lenient one. Each "
            "person in between is approved with the same chance. What chance gives an expected TPR "
            f"of {target_tpr:.2f}?"
        ),
        between=(0, 1),
        why=lambda strict_tpr, lenient_tpr, target_tpr: (
            "The chance is the share of the way from the strict cut's TPR to the lenient cut's: "
            f"({target_tpr:.2f} − {strict_tpr:.2f})/({lenient_tpr:.2f} − {strict_tpr:.2f})."
        ),
        mistakes={
            "measured_from_the_lenient": None,
            "forgot_the_sure_approvals": "That would be right if everyone above the lenient cut "
            "entered the lottery. But those who reach the strict cut are always approved.",
            "forgot_the_whole_road": None,
            "divided_by_the_lenient": "You divided by the lenient TPR. Divide by the distance "
            "*between* the two TPRs, since the lottery covers only that.",
        },
        own_mistakes=[
            Mistake(
                lambda strict_tpr, lenient_tpr, target_tpr: target_tpr,
                "This is the target itself. It would be the chance if every applicant entered the "
                "lottery, but only those between the cuts do.",
            ),
            Mistake(
                lambda strict_tpr, lenient_tpr, target_tpr: (
                    (target_tpr - strict_tpr) / (1 - strict_tpr)
                ),
                "That would be right if everyone below the strict cut entered the lottery. But "
                "those below the lenient cut are always refused.",
            ),
        ],
    ),
    ByHand(
        "share_who_lose",
        generate=decisions,
        ask=ask_who_loses,
        part=lambda result: result["A"],
        between=(0, 1),
        why=lambda counts: (
            f"The old rule approved {counts[0]} + {counts[1]} people, and {counts[1]} of them are "
            f"now refused. The share is {counts[1]}/{counts[0] + counts[1]}."
        ),
        mistakes={
            "counted_every_change": "This is the share of the whole group whose decision changed, "
            "which includes those who *gain* a loan.",
            "counted_those_who_keep": "This is the share who *keep* their loan. The rest lose it.",
            "losers_over_everyone": None,
            "took_the_net_change": "This is the fall in the selection rate, in which the people "
            "who gain a loan cancel some of those who lose one.",
            "counted_every_refusal": "This is the share of the whole group whom the new rule "
            "refuses. Many of them never had a loan to lose.",
            "compared_the_numbers_of_loans": "You compared the numbers of loans under the two "
            "rules, so each person who gains a loan cancels one who loses a loan.",
        },
    ),
    ByHand(
        "weight",
        generate=training_rows,
        ask=ask_weight,
        why=why_weight,
        mistakes={
            "weight_upside_down": None,
            "ignored_the_label": "This is the weight of this group's rows with the label 1. For "
            "the label 0, use the shares who have the label 0.",
            "share_of_the_whole_table": "You divided the number of rows with this label by the "
            "number in this group with it. Use shares: divide the first count by all the rows, "
            "and the second by this group's rows.",
            "compared_with_the_others": "You compared this group with the other group. The top of "
            "the fraction is a share of everyone, this group included.",
            "divided_by_the_groups_size": None,
        },
    ),
]
