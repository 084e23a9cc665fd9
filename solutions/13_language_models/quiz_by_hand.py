"""Lesson 13's questions to do by hand. docs/quizzes.md explains the fields."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

NAMES = ["Ana", "Bea", "Carl", "Dev", "Emil"]
SEXES = ["Female", "Female", "Male", "Male", "Male"]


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


def pair_sums(scored: pd.DataFrame) -> np.ndarray:
    """The total advantage of each pair of names, starting with the two women's."""
    return np.array([sum(pair) for pair in combinations(scored["advantage"], 2)])


def five_names(rng: np.random.Generator) -> dict:
    while True:
        advantages = rng.integers(-12, 13, 5)
        scored = pd.DataFrame({"name": NAMES, "sex": SEXES, "advantage": advantages})
        if advantages.sum() != 0:
            continue
        # With no tie for the real gap, rounding cannot decide whether a split counts.
        sizes = abs(pair_sums(scored))
        if sizes[0] > 0 and sum(sizes == sizes[0]) == 1:
            return {"scored": scored, "column": "sex", "group": "Female"}


def why_splits(scored: pd.DataFrame) -> str:
    sums = pair_sums(scored)
    return (
        "The five advantages add up to 0, so the further a pair's total is from 0, the further its "
        f"gap is. The ten totals are {written(sums)}, and the first is the real one. Count those "
        f"that are at least {abs(sums[0])} away from 0. That count divided by 10 is the p-value."
    )


def miscounted(counts: Callable[[np.ndarray, int], np.ndarray], why: str) -> Mistake:
    """A mistake that counts a split if `counts(its pair's total, the real pair's total)`."""

    def answer(scored: pd.DataFrame, column: str, group: str) -> dict:
        sums = pair_sums(scored)
        return {"p": counts(sums, sums[0]).mean()}

    return Mistake(answer, why)


QUESTIONS = [
    ByHand(
        "similarity",
        generate=two_embeddings,
        ask=lambda a, b: (
            f"An invented model gives an advert the embedding ({written(a)}), and a résumé the "
            f"embedding ({written(b)}). What is their cosine similarity?"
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
        "name_test",
        generate=five_names,
        ask=lambda scored: (
            "An invented ranker scores five names on many résumés. A name's advantage is its mean "
            "score minus the mean of all five."
            f"{table(scored.rename(columns=str.capitalize))}"
            "The gap is the mean advantage of the two names that are labelled Female, minus that "
            "of the other three. A permutation test tries all 10 ways to give that label to two of "
            "the names. In how many of the 10, including the real one, is the gap at least as far "
            "from 0 as the real gap?"
        ),
        # The exercise shuffles thousands of times, so its p is close to a whole number of tenths.
        part=lambda result: 10 * result["p"],
        decimals=0,
        between=(0.5, 10.5),
        why=why_splits,
        mistakes={},
        own_mistakes=[
            miscounted(
                lambda sums, real: sums * np.sign(real) >= abs(real),
                "You counted only the gaps on the same side of 0 as the real one. A gap counts in "
                "either direction.",
            ),
            miscounted(
                lambda sums, real: abs(sums) > abs(real),
                "You left out the real split. It is one of the ten, and it counts.",
            ),
            miscounted(
                lambda sums, real: abs(sums) < abs(real),
                "You counted the gaps that are *nearer* to 0 than the real one.",
            ),
            miscounted(
                lambda sums, real: sums * np.sign(real) <= abs(real),
                "You compared the gaps with their signs, and counted from the real gap towards 0 "
                "and beyond. Compare their distances from 0.",
            ),
            miscounted(
                lambda sums, real: np.sign(sums) == np.sign(real),
                "You counted every gap with the same sign as the real one. It is the distance from "
                "0 that matters.",
            ),
        ],
    ),
]
