"""Lesson 07's questions to do by hand. docs/quizzes.md explains the fields."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table

RISKS = ["a low income", "high debt", "a late payment"]
FEATURES = ["Income", "Debt", "Savings"]


def small_model(rng: np.random.Generator) -> dict:
    """The feature that is asked about interacts with each of the other two."""
    feature, *others = rng.permutation(RISKS).tolist()
    terms = {(risk,): int(rng.integers(2, 13)) for risk in RISKS}
    terms |= {(feature, other): 2 * int(rng.integers(1, 8)) for other in others}

    def score(person: dict) -> int:
        return sum(points for risks, points in terms.items() if all(map(person.get, risks)))

    return {
        "score": score,
        "person": dict.fromkeys(RISKS, 1),
        "foil": dict.fromkeys(RISKS, 0),
        "terms": terms,
        "feature": feature,
    }


def ask_shapley(terms: dict, feature: str) -> str:
    rows = [
        f"For {risks[0]}" if len(risks) == 1 else f"Extra, for {' together with '.join(risks)}"
        for risks in terms
    ]
    return (
        "An invented risk score starts at 0, and adds these points."
        + table({"Rule": rows, "Points": terms.values()})
        + "An applicant has a low income, high debt and a late payment. Her foil has none of them. "
        f"What is the Shapley value of **{feature}**, in points?"
    )


def why_shapley(terms: dict, feature: str) -> str:
    first, second = (points for risks, points in terms.items() if len(risks) == 2)
    return (
        "An extra goes to whichever of its two features is switched later, and each is later in "
        f"half of the orders. So the mean credit is {terms[feature,]} + {first}/2 + {second}/2."
    )


def shared_equally(score: Callable, person: dict, foil: dict) -> dict:
    return dict.fromkeys(person, (score(person) - score(foil)) / len(person))


def switched_last(score: Callable, person: dict, foil: dict) -> dict:
    return {name: score(person) - score(person | {name: foil[name]}) for name in person}


def extras_in_thirds(score: Callable, person: dict, foil: dict) -> dict:
    alone = {name: score(foil | {name: person[name]}) - score(foil) for name in person}
    extras = score(person) - score(foil) - sum(alone.values())
    return {name: effect + extras / 3 for name, effect in alone.items()}


def three_women(rng: np.random.Generator) -> dict:
    while True:
        values = pd.DataFrame(rng.integers(-6, 13, (3, 3)), columns=FEATURES)
        totals = values.sum()
        # One feature narrows the gap, so that dropping the signs gives another answer.
        if totals.sum() >= 15 and totals.min() < 0 and totals.all():
            return {"values": values, "feature": rng.choice(FEATURES)}


def why_share(values: pd.DataFrame, feature: str) -> str:
    return (
        f"With their signs, this feature's values add up to {values[feature].sum()}, and all nine "
        f"add up to {values.sum().sum()}. Dividing each total by the three women gives the "
        "feature's attribution and the gap. The threes cancel, so the share is "
        f"{values[feature].sum()}/{values.sum().sum()}."
    ).replace("-", "−")


def spending(rng: np.random.Generator) -> dict:
    rows = []
    for sex, lowest in zip(("Female", "Male"), rng.permutation([5, 20]), strict=True):
        amounts = np.sort(rng.choice(np.arange(lowest, lowest + 40), 10, replace=False))
        defaults = rng.permutation(np.arange(10) < rng.integers(3, 7))
        rows += [(sex, *loan) for loan in zip(amounts, defaults.astype(int), strict=True)]
    loans = pd.DataFrame(rows, columns=["sex", "spend", "defaulted"])
    return {"loans": loans, "feature": "spend", "sex": rng.choice(["Female", "Male"])}


def ask_link(loans: pd.DataFrame, sex: str) -> str:
    named = loans.assign(Outcome=loans["defaulted"].map({0: "Repaid", 1: "Defaulted"}))
    amounts = named.rename(columns={"sex": "Sex"}).groupby(["Sex", "Outcome"])["spend"]
    return (
        "The table lists what each of 20 invented borrowers spends on taxis in a month."
        + table({"Dollars spent": amounts.agg(lambda column: ", ".join(map(str, column)))})
        + "Within a group, a feature's *link* is the default rate above that group's own median, "
        "minus the default rate of the rest of the group. What is the link of this spending among "
        f"the **{sex.lower()}** borrowers?"
    )


def halves(loans: pd.DataFrame) -> pd.DataFrame:
    """Each sex's default rate above its own median, and among the rest."""
    is_above = loans["spend"] > loans.groupby("sex")["spend"].transform("median")
    side = is_above.map({True: "above", False: "rest"})
    return loans.groupby(["sex", side])["defaulted"].mean().unstack()


def why_link(loans: pd.DataFrame, sex: str) -> str:
    above, rest = 5 * halves(loans).loc[sex, ["above", "rest"]]
    return (
        f"This group's median is {loans.loc[loans['sex'] == sex, 'spend'].median():g}. Of the five "
        f"above it, {above:.0f} defaulted, and of the other five, {rest:.0f} did. The link is "
        f"{above:.0f}/5 − {rest:.0f}/5."
    )


QUESTIONS = [
    ByHand(
        "shapley_values",
        generate=small_model,
        ask=ask_shapley,
        part=lambda result, feature: result[feature],
        decimals=1,
        why=why_shapley,
        mistakes={
            "averaged_lone_effects": "This is the feature's effect alone, which leaves out the "
            "extras. Keep each switch in place when you make the next.",
            "stopped_after_one_order": "This is the feature's credit in one order only. Take the "
            "mean over all six orders.",
            "divided_by_the_features": "You divided the total of the six orders' credits by 3. "
            "Divide by the number of orders.",
            "measured_each_from_the_foil": "You measured each switch from the foil's score, so it "
            "includes the earlier switches. A credit is what one switch adds.",
        },
        own_mistakes=[
            Mistake(
                switched_last,
                "You gave this feature the whole of both extras. It gets an extra only in the "
                "orders in which it comes after the other feature.",
            ),
            Mistake(
                shared_equally,
                "You shared the whole difference equally. Each feature gets the mean of its own "
                "credits.",
            ),
            Mistake(
                extras_in_thirds,
                "You shared the extras among all three features. Each extra is shared by the two "
                "features that make it.",
            ),
        ],
    ),
    ByHand(
        "share_of_gap",
        generate=three_women,
        ask=lambda values, feature: (
            "An invented model has three features. The table gives the Shapley values of three "
            "women, in points, with a group of men as the foil."
            + table(values.set_axis(pd.Index([1, 2, 3], name="Woman")))
            + f"What is the share of **{feature.lower()}** in the gap between these women's mean "
            "score and the men's? A feature that narrows the gap has a negative share."
        ),
        part=lambda result, feature: result[feature],
        between=(-2, 2),
        why=why_share,
        mistakes={
            "dropped_the_signs": "You dropped every value's sign. That measures how much a feature "
            "moves each score, and not what it adds to the gap.",
            "made_every_share_positive": "You dropped the signs of the features' means. A negative "
            "mean makes the gap smaller.",
            "averaged_the_shares": "You found a share for each woman, and took the mean of those. "
            "Take each feature's mean first, and then divide by the gap.",
            "divided_by_the_grand_total": "You divided the feature's *mean* by the *total* of all "
            "nine values. The gap is the sum of the three features' means.",
            "divided_by_the_mean": "You took the gap to be the mean of the three features' means. "
            "It is their sum.",
        },
        own_mistakes=[
            Mistake(
                lambda values: values.mean() / values.mean().abs().sum(),
                "When you found the gap, you counted a negative mean as positive. Add the "
                "features' means with their signs.",
            ),
        ],
    ),
    ByHand(
        "link_by_sex",
        generate=spending,
        ask=ask_link,
        part=lambda result, sex: result[sex],
        between=(-1, 1),
        why=why_link,
        mistakes={
            "used_everyones_median": "You split this group at the median of all 20 borrowers. Use "
            "the group's own median.",
            "used_the_whole_table": "This is the link among all 20 borrowers. A pure proxy has "
            "such a link too, so the test looks within one sex.",
        },
        own_mistakes=[
            Mistake(
                lambda loans, feature: halves(loans)["rest"] - halves(loans)["above"],
                "You subtracted the other way. Take the rate above the median minus the rest.",
            ),
            Mistake(
                lambda loans, feature: halves(loans)["above"],
                "This is the default rate above the median. Subtract the rate of the rest.",
            ),
            Mistake(
                lambda loans, feature: (halves(loans)["above"] - halves(loans)["rest"]) / 2,
                "You divided each half's defaults by all ten people. Divide by the five in that "
                "half.",
            ),
            Mistake(
                lambda loans, feature: loans.groupby("sex")["defaulted"].mean(),
                "This is the default rate of the whole group. A link compares its two halves.",
            ),
        ],
    ),
]
