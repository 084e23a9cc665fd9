"""Lesson 13's questions to do by hand. docs/quizzes.md explains the fields."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

TARGETS = ["Zoe", "Omar", "Bea", "Ida"]
CANDIDATES = ["Ann", "Eve", "Fay", "Joy", "Kim", "Liv", "Ben", "Max", "Tom"]


def written(numbers: np.ndarray) -> str:
    return ", ".join(f"{number:g}".replace("-", "−") for number in numbers)


def two_embeddings(rng: np.random.Generator) -> dict:
    a, b = rng.choice([-2.0, -1, 1, 2, 3, 4], (2, 3))
    return {"a": a, "b": b}


def why_similarity(a: np.ndarray, b: np.ndarray) -> str:
    return (
        f"The products are {written(a * b)}, which add up to {written([a @ b])}. Divide that by "
        f"the product of the two lengths, √{a @ a:g} × √{b @ b:g}."
    )


def ranked_groups(rng: np.random.Generator) -> dict:
    sizes = [rng.integers(2, 4), rng.integers(3, 7)]
    return {"groups": rng.permutation(np.repeat(["A", "B"], sizes)).tolist()}


def why_exposure(groups: list[str]) -> str:
    ranks = 1 + np.flatnonzero(np.array(groups) == "A")
    terms = " + ".join(f"{attention:.3f}" for attention in 1 / np.log2(1 + ranks))
    return f"Group A has the ranks {written(ranks)}. Its mean attention is ({terms})/{len(ranks)}."


def names_to_match(rng: np.random.Generator) -> dict:
    while True:
        births = 10 * rng.choice(np.arange(20, 100), 13, replace=False)
        # No target may be equally far from two candidates.
        distances = abs(np.subtract.outer(births[:4], births[4:]))
        if all(len(set(row)) == len(row) for row in distances):
            break
    targets = {"name": TARGETS, "sex": ["Female", "Male", "Female", "Female"], "births": births[:4]}
    candidates = {"name": CANDIDATES, "sex": ["Female"] * 6 + ["Male"] * 3, "births": births[4:]}
    return {"targets": pd.DataFrame(targets), "candidates": pd.DataFrame(candidates)}


def ask_match(targets: pd.DataFrame, candidates: pd.DataFrame) -> str:
    def listed(sex: str) -> str:
        rows = candidates[candidates["sex"] == sex].itertuples()
        return ", ".join(f"{row.name} ({row.births})" for row in rows)

    return (
        "An auditor needs a control name for each of these targets. The numbers of births are "
        f"invented.{table(targets.rename(columns=str.capitalize))}"
        f"The female candidates, with their births, are {listed('Female')}. The male candidates "
        f"are {listed('Male')}.\n\n"
        "The targets choose in order, from the top. Each gets the candidate of its own sex whose "
        "number of births is nearest to its own. No candidate may be used twice. Which candidate "
        "does **Ida** get?"
    )


def matching(
    *, reuse: bool = False, any_sex: bool = False, side: int = 0, signed: bool = False
) -> Callable[..., dict]:
    """Matching with a mistake. A `side` of 1 looks only above a target, and −1 only below it."""

    def answer(targets: pd.DataFrame, candidates: pd.DataFrame) -> dict:
        controls, offered = {}, candidates.to_numpy().tolist()
        for target, own_sex, own_births in targets.to_numpy():
            distances = {
                name: births - own_births if signed else abs(births - own_births)
                for name, sex, births in offered
                if (reuse or name not in controls.values())
                and (any_sex or sex == own_sex)
                and side * (births - own_births) >= 0
            }
            controls[target] = min(distances, key=distances.get)
        return controls

    return answer


QUESTIONS = [
    ByHand(
        "similarity",
        generate=two_embeddings,
        ask=lambda a, b: (
            f"An invented model gives an advert the embedding ({written(a)}), and a résumé the "
            f"embedding ({written(b)}). What is their cosine similarity? To find it, multiply the "
            "numbers place by place, and add the products. Then divide by the product of the two "
            "embeddings' lengths, taking each as an arrow."
        ),
        between=(-1, 1),
        why=why_similarity,
        mistakes={
            "counted_the_numbers": "You took each length to be 3, which is how many numbers an "
            "embedding has. Its length is the square root of the sum of their squares.",
            "left_out_the_roots": None,
            "took_the_roots_first": None,
            "added_the_lengths": None,
            "dropped_the_sign": "Keep the sign. Embeddings that point in opposite directions have "
            "a similarity of −1.",
            "gave_the_distance": None,
        },
    ),
    ByHand(
        "exposure",
        generate=ranked_groups,
        ask=lambda groups: (
            "A ranker orders some invented applicants. From rank 1 down, their groups are "
            f"{', '.join(groups)}. A reader gives each applicant an attention of "
            "1/log₂(1 + rank). A group's *exposure* is the mean attention that its members get. "
            "What is group A's exposure? On a calculator, log₂ x is log x divided by log 2."
        ),
        part=lambda result: result["A"],
        between=(0, 3),
        why=why_exposure,
        mistakes={
            "summed_the_attention": "This is the total, which favours a larger group. Exposure is "
            "the *mean* attention of the group's members.",
            "used_the_natural_log": "You used the natural logarithm. Use base 2, so that rank 1 "
            "gets an attention of exactly 1.",
            "left_out_the_log": "You used 1/rank as the attention. The formula has a logarithm.",
            "did_not_invert": None,
            "started_one_too_low": "You added 1 to each rank twice. Rank 1 gets 1/log₂ 2.",
            "divided_by_everyone": "You divided group A's total by the number of all applicants. "
            "Divide by the number in group A.",
        },
    ),
    ByHand(
        "matched_names",
        generate=names_to_match,
        ask=ask_match,
        part=lambda result: result["Ida"],
        why=lambda result: (
            f"Zoe gets {result['Zoe']}, and Bea gets {result['Bea']}. Of the female candidates who "
            f"are left, {result['Ida']} is nearest to Ida."
        ),
        mistakes={},
        own_mistakes=[
            Mistake(
                matching(reuse=True),
                "This candidate is the nearest, but an earlier target has already taken it.",
            ),
            Mistake(
                matching(any_sex=True),
                "You let the targets take candidates of either sex. A control must have the same "
                "sex as its target.",
            ),
            Mistake(
                matching(side=1),
                "You looked only at candidates with more births than the target. The nearest may "
                "be above or below.",
            ),
            Mistake(
                matching(side=-1),
                "You looked only at candidates with fewer births than the target. The nearest may "
                "be above or below.",
            ),
            Mistake(
                matching(signed=True),
                "You gave each target the free candidate with the fewest births. The nearest is "
                "the one whose difference from the target is smallest, ignoring its sign.",
            ),
        ],
    ),
]
