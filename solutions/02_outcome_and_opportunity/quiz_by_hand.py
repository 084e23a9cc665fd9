"""Lesson 02's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.data.applicants import people_from_counts
from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

INTERSECTIONS = [(race, sex) for race in ("A", "B") for sex in ("Female", "Male")]


def in_words(race: str, sex: str) -> str:
    return f"{'women' if sex == 'Female' else 'men'} of race {race}"


def two_groups(rng: np.random.Generator) -> dict:
    sizes = rng.choice(np.arange(40, 210, 10), 2, replace=False)
    selected, reference_selected = (
        (np.arange(size) < size * rng.uniform(0.2, 0.75)).astype(int) for size in sizes
    )
    return {"selected": selected, "reference_selected": reference_selected}


def two_matrices(rng: np.random.Generator) -> dict:
    def matrix() -> tuple[int, int, int, int]:
        qualified, unqualified = rng.choice([20, 25, 40, 50, 80], 2, replace=False).tolist()
        tp = round(qualified * rng.uniform(0.45, 0.95))
        fp = round(unqualified * rng.uniform(0.05, 0.45))
        return tp, fp, qualified - tp, unqualified - fp

    return {"counts": matrix(), "reference_counts": matrix()}


def both_matrices(counts: tuple[int, ...], reference_counts: tuple[int, ...]) -> dict:
    return {
        "Group": ["A", "A", "B", "B"],
        "Applicants": ["Qualified", "Not qualified"] * 2,
        "Selected": [*counts[:2], *reference_counts[:2]],
        "Not selected": [*counts[2:], *reference_counts[2:]],
    }


def why_average_odds(counts: tuple[int, ...], reference_counts: tuple[int, ...]) -> str:
    tprs = [f"{tp}/{tp + fn}" for tp, _, fn, _ in (counts, reference_counts)]
    fprs = [f"{fp}/{fp + tn}" for _, fp, _, tn in (counts, reference_counts)]
    return (
        f"The gap in true positive rates is {' − '.join(tprs)}, and the gap in false positive "
        f"rates is {' − '.join(fprs)}. Keep their signs, add them, and divide by 2."
    )


def customers(counts: dict[tuple[str, str], tuple[int, int, int, int]]) -> pd.DataFrame:
    """A row for each person, from each intersection's TP, FP, FN and TN."""
    parts = [
        people_from_counts({race: cells}).assign(sex=sex) for (race, sex), cells in counts.items()
    ]
    people = pd.concat(parts, ignore_index=True)
    return people.rename(columns={"group": "race", "qualified": "high_income"})


def groups_of_four_sizes(rng: np.random.Generator) -> dict:
    """The most often selected group is too small to be the reference, and the next is not."""
    min_size = int(rng.choice([50, 80, 100]))
    sizes = [rng.integers(2, 5), rng.integers(11, 25), rng.integers(30, 50), rng.integers(11, 25)]
    rates = [rng.uniform(0.7, 0.9), rng.uniform(0.5, 0.65), *rng.uniform(0.15, 0.45, 2)]
    names = [INTERSECTIONS[place] for place in rng.permutation(4)]
    counts = {}
    for name, tens, rate in zip(names, sizes, rates, strict=True):
        selected = round(10 * tens * rate)
        counts[name] = (selected, 0, 0, 10 * tens - selected)
    race, sex = names[3]
    return {"people": customers(counts), "min_size": min_size, "race": race, "sex": sex}


def selections(people: pd.DataFrame) -> pd.DataFrame:
    counts = people.groupby(["race", "sex"])["selected"].agg(People="size", Selected="sum")
    return counts.rename_axis(["Race", "Sex"])


def why_ratio(people: pd.DataFrame, min_size: int, race: str, sex: str) -> str:
    counts = selections(people)
    large = counts[counts["People"] >= min_size]
    reference = (large["Selected"] / large["People"]).idxmax()
    own, other = (
        "{Selected}/{People}".format(**counts.loc[row]) for row in [(race, sex), reference]
    )
    return (
        f"The reference group is {in_words(*reference)}, since the one group with a "
        f"higher rate is too small. Divide {own} by {other}."
    )


def gave_the_selection_rate(people: pd.DataFrame, min_size: int) -> pd.DataFrame:
    rates = people["selected"].groupby(people["race"] + " " + people["sex"]).mean()
    return pd.DataFrame({"impact_ratio": rates})


def compared_with_everyone(people: pd.DataFrame, min_size: int) -> pd.DataFrame:
    return gave_the_selection_rate(people, min_size) / people["selected"].mean()


def gave_the_share_of_the_offers(people: pd.DataFrame, min_size: int) -> pd.DataFrame:
    offered = people["selected"].groupby(people["race"] + " " + people["sex"]).sum()
    return pd.DataFrame({"impact_ratio": offered / offered.sum()})


def four_intersections(rng: np.random.Generator) -> dict:
    counts = {name: tuple(rng.integers([6, 3, 4, 20], [45, 25, 35, 70])) for name in INTERSECTIONS}
    race, sex = INTERSECTIONS[rng.integers(4)]
    return {"people": customers(counts), "race": race, "sex": sex}


def offers(people: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "Race": people["race"],
        "Sex": people["sex"],
        "People": 1,
        "High earners": people["high_income"],
        "Selected": people["selected"],
        "High earners selected": people["high_income"] * people["selected"],
    }
    return pd.DataFrame(columns).groupby(["Race", "Sex"]).sum()


def why_tpr(people: pd.DataFrame, race: str, sex: str) -> str:
    row = offers(people).loc[(race, sex)]
    return (
        "Use only this intersection's row, and find the share of its high earners who were "
        f"selected: {row['High earners selected']}/{row['High earners']}."
    )


QUESTIONS = [
    ByHand(
        "impact_ratio",
        generate=two_groups,
        ask=lambda selected, reference_selected: (
            "A screen made these decisions about two invented groups."
            + table(
                {
                    "Group": ["A", "B"],
                    "Applicants": [len(selected), len(reference_selected)],
                    "Selected": [selected.sum(), reference_selected.sum()],
                }
            )
            + "What is group A's impact ratio, with group B as the reference group?"
        ),
        between=(0, 6),
        why=lambda selected, reference_selected: (
            f"Divide group A's selection rate, {selected.sum()}/{len(selected)}, by group B's, "
            f"{reference_selected.sum()}/{len(reference_selected)}."
        ),
        mistakes={
            "reference_on_top": None,
            "divided_the_counts": None,
            "subtracted_the_rates": None,
            "divided_the_sizes": "You divided the sizes of the groups. Divide their selection "
            "rates.",
        },
        own_mistakes=[
            Mistake(
                lambda selected, reference_selected: selected.mean(),
                "This is group A's selection rate. Divide it by the reference group's.",
            ),
            Mistake(
                lambda selected, reference_selected: (
                    selected.mean() / np.concatenate([selected, reference_selected]).mean()
                ),
                "You divided by the selection rate of both groups together. Divide by the "
                "reference group's alone.",
            ),
            Mistake(
                lambda selected, reference_selected: (
                    (1 - selected.mean()) / (1 - reference_selected.mean())
                ),
                "You compared the shares who were turned away. The impact ratio compares the "
                "shares who were selected.",
            ),
        ],
    ),
    ByHand(
        "average_odds",
        generate=two_matrices,
        ask=lambda counts, reference_counts: (
            "A screen made these decisions about two invented groups."
            f"{table(both_matrices(counts, reference_counts))}"
            "What is group A's average odds difference, with group B as the reference group? "
            "A gap is group A's rate minus group B's."
        ),
        between=(-1, 1),
        why=why_average_odds,
        mistakes={
            "subtracted_backwards": None,
            "forgot_to_halve": None,
            "dropped_the_signs": None,
            "tpr_over_the_selected": "Your true positive rates divide by the people who were "
            "selected. Each is a share of the qualified.",
            "subtracted_one_gap": None,
            "fpr_over_the_selected": "Your false positive rates divide by the people who were "
            "selected. Each is a share of the unqualified.",
            "rates_over_everyone": None,
        },
    ),
    ByHand(
        "intersection_table",
        generate=groups_of_four_sizes,
        ask=lambda people, min_size, race, sex: (
            "An invented bank's model selected these people for an offer."
            f"{table(selections(people))}"
            "Each row is a group. The reference group is the one with the highest selection rate, "
            f"among those with at least {min_size} people. What is the impact ratio of "
            f"**{in_words(race, sex)}**?"
        ),
        part=lambda result, race, sex: result.loc[f"{race} {sex}", "impact_ratio"],
        between=(0, 5),
        why=why_ratio,
        mistakes={
            "compared_with_a_tiny_group": "Your reference group has the highest rate of all, but "
            "it has too few people. Such a rate may be high by chance.",
            "compared_with_the_largest": None,
            "turned_the_ratios_over": "The ratio is upside down. The reference group's rate goes "
            "underneath.",
        },
        own_mistakes=[
            Mistake(
                compared_with_everyone,
                "You divided by the selection rate of everyone together. Divide by the reference "
                "group's.",
            ),
            Mistake(
                gave_the_share_of_the_offers,
                "This is the group's share of all the offers, which depends on its size. Divide "
                "its selection rate by the reference group's.",
            ),
            Mistake(
                gave_the_selection_rate,
                "This is the group's selection rate. Divide it by the reference group's.",
            ),
        ],
    ),
    ByHand(
        "intersection_tpr",
        generate=four_intersections,
        ask=lambda people, race, sex: (
            "An invented bank's model is meant to select high earners for an offer."
            f"{table(offers(people))}"
            f"What is the true positive rate of **{in_words(race, sex)}**?"
        ),
        between=(0, 1),
        why=why_tpr,
        mistakes={
            "forgot_the_label": "This is the intersection's selection rate. A true positive rate "
            "is a share of its high earners.",
            "took_the_union": "You included everyone of that race *or* that sex. An intersection "
            "is the people who have both, which is one row.",
            "kept_the_selected": "This is the share of the selected who are high earners. Turn it "
            "round: what share of the high earners were selected?",
            "counted_the_false_positives": None,
            "divided_by_the_intersection": None,
            "divided_by_all_high_earners": None,
        },
    ),
]
