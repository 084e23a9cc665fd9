"""Lesson 08's questions to do by hand. docs/quizzes.md explains the fields."""

import math

import numpy as np

from helpers.teaching.quiz.by_hand import ByHand, Mistake

ENDS = ["low", "high"]


def audit(rng: np.random.Generator) -> dict:
    n = 10 * int(rng.integers(5, 21))
    return {"n_flagged": int(rng.integers(n // 4, n // 2)), "n": n, "end": int(rng.integers(2))}


def why_end(n_flagged: int, n: int, end: int) -> str:
    rate = n_flagged / n
    return (
        f"The rate is {n_flagged}/{n} = {rate:.3f}. Its standard error is the square root of "
        f"{rate:.3f} × {1 - rate:.3f}/{n}, which is {math.sqrt(rate * (1 - rate) / n):.4f}. Go "
        f"1.96 standard errors {'above' if end else 'below'} the rate."
    )


def shuffles(rng: np.random.Generator) -> dict:
    observed = int(rng.integers(4, 13) * rng.choice([1, -1]))
    # One shuffle is exactly as far from zero as the real gap.
    gaps = [observed * rng.choice([1, -1]), *rng.integers(-15, 16, rng.integers(8, 14))]
    return {"observed_gap": observed, "shuffled_gaps": sorted(map(int, gaps))}


def signed(gap: int) -> str:
    return f"{gap:+}".replace("-", "−") if gap else "0"


def why_p(observed_gap: int, shuffled_gaps: list[int]) -> str:
    as_far = sum(abs(gap) >= abs(observed_gap) for gap in shuffled_gaps)
    return (
        f"Count the shuffles that are at least {abs(observed_gap)} points from zero, in either "
        "direction. Then add the real arrangement to the top and the bottom of the fraction: "
        f"({as_far} + 1)/({len(shuffled_gaps)} + 1)."
    )


def family(rng: np.random.Generator) -> dict:
    level = rng.choice([0.01, 0.02, 0.025, 0.03, 0.04, 0.05, 0.1])
    return {"n_comparisons": int(rng.integers(round(0.25 / level), 1.5 / level)), "level": level}


def two_rates(rng: np.random.Generator) -> dict:
    lower = rng.integers(10, 46)
    # A gap of 7 or 14 points can need an exactly whole number of people, which floating-point error
    # would round up by one.
    gap = rng.choice([points for points in range(6, 21) if points % 7])
    return {"rate_a": lower / 100, "rate_b": (lower + gap) / 100}


def variances(rate_a: float, rate_b: float) -> float:
    return rate_a * (1 - rate_a) + rate_b * (1 - rate_b)


def why_people(rate_a: float, rate_b: float) -> str:
    total = variances(rate_a, rate_b)
    return (
        f"The gap is {rate_b - rate_a:.2f}, and its standard error is the square root of "
        f"{total:.4f}/n. So n must be at least 2.8² × {total:.4f}/{rate_b - rate_a:.2f}². Round "
        "that up to a whole person."
    )


QUESTIONS = [
    ByHand(
        "simple_interval",
        generate=audit,
        ask=lambda n_flagged, n, end: (
            f"In an invented audit, {n} people were not rearrested, and {n_flagged} of them had "
            "been flagged. The simple 95% interval (Wald's) goes 1.96 standard errors each way "
            f"from the false positive rate. What is its **{ENDS[end]}** end?"
        ),
        part=lambda result, end: 100 * result[end],
        decimals=1,
        unit="%",
        between=(0, 100),
        why=why_end,
        mistakes={
            "one_standard_error": "You went only one standard error from the rate. Go 1.96.",
            "left_out_the_root": "You used the variance. The standard error is its square root.",
            "divided_outside_the_root": "You took the square root before you divided by the number "
            "of people. Divide first.",
            "divided_by_the_flagged": "In the standard error, you divided by the number who were "
            "flagged. Divide by all the people whom the rate is a share of.",
            "swapped_the_ends": "This is the other end of the interval.",
            "centred_on_zero": "This is how far the interval reaches each way. Add it to the rate.",
        },
        own_mistakes=[
            Mistake(
                lambda n_flagged, n: (
                    n_flagged / n + np.array([-1.96, 1.96]) * math.sqrt(n_flagged) / n
                ),
                "In the standard error, you did not multiply the rate by 1 minus the rate.",
            ),
        ],
    ),
    ByHand(
        "shuffle_p_value",
        generate=shuffles,
        ask=lambda observed_gap, shuffled_gaps: (
            f"An invented audit finds a gap of {signed(observed_gap)} percentage points between "
            f"two groups. Shuffling the people {len(shuffled_gaps)} times gives these gaps:\n\n"
            f"{', '.join(map(signed, shuffled_gaps))}\n\n"
            "What is the two-sided p-value? Count the real arrangement as one more shuffle."
        ),
        between=(0, 1),
        why=why_p,
        mistakes={
            "left_out_the_real_one": "You left out the real arrangement. Add 1 to the top and the "
            "bottom of the fraction.",
            "added_one_on_top_only": "You added the real arrangement only to the top of the "
            "fraction. Add it to the bottom too.",
            "left_out_the_ties": "A shuffle that is exactly as far from zero as the real gap "
            "counts too.",
            "kept_the_shuffled_signs": "You counted only the shuffles above zero. A two-sided test "
            "counts both directions.",
            "counted_the_nearer": "You counted the shuffles that are no further from zero than the "
            "real gap. Count those that are at least as far.",
            "counted_the_real_one_twice": "You counted the real arrangement twice in the top of "
            "the fraction. Count it once.",
        },
    ),
    ByHand(
        "any_false_alarm",
        generate=family,
        ask=lambda n_comparisons, level: (
            "An invented tool has no true gap between any groups. An auditor makes "
            f"{n_comparisons} independent comparisons, each at a level of {level:g}, with no "
            "correction. What is the chance that at least one of them is significant?"
        ),
        between=(0, 1),
        why=lambda n_comparisons, level: (
            f"The chance of no false alarm is {1 - level:g} to the power {n_comparisons}. Subtract "
            "that from 1."
        ),
        mistakes={
            "added_the_chances": "You added the chances, which gives the expected number of false "
            "alarms. An audit with two alarms is then counted twice.",
            "chance_of_none": "This is the chance of *no* false alarm. Subtract it from 1.",
            "fixed_the_level": "You used a level of 0.05. Use the level that the auditor chose.",
        },
        own_mistakes=[
            Mistake(
                lambda n_comparisons, level: level,
                "This is the chance for one comparison. Each further comparison is another chance "
                "of a false alarm.",
            ),
            Mistake(
                lambda n_comparisons, level: (
                    n_comparisons * level * (1 - level) ** (n_comparisons - 1)
                ),
                "This is the chance of *exactly* one false alarm. Two or more count too.",
            ),
            Mistake(
                lambda n_comparisons, level: 1 - (1 - 2 * level) ** n_comparisons,
                "You doubled the level. It is already the whole chance of a false alarm in one "
                "comparison, in either direction.",
            ),
        ],
    ),
    ByHand(
        "people_needed",
        generate=two_rates,
        ask=lambda rate_a, rate_b: (
            f"An invented tool has true false positive rates of {rate_a:.0%} and {rate_b:.0%} in "
            "two groups. An audit will work out each rate from the same number of people, n. The "
            "variance of one such estimate is rate × (1 − rate)/n. For a power of 80%, the gap "
            "must be at least 2.8 times the standard error of the gap. What is the smallest number "
            "of people to count **in each group**?"
        ),
        decimals=0,
        why=why_people,
        mistakes={
            "counted_both_groups": "This is the number in both groups together.",
            "planned_for_half_power": "You used 1.96 standard errors, which gives a power of only "
            "50%. Use 2.8.",
            "did_not_square_the_multiple": "When you solve for the number of people, the 2.8 must "
            "be squared too.",
            "did_not_square_the_gap": "When you solve for the number of people, the gap must be "
            "squared too.",
            "used_one_groups_error": "You used only one group's variance. Both rates are "
            "estimates, so add their variances.",
        },
        own_mistakes=[
            Mistake(
                lambda rate_a, rate_b: math.ceil(
                    2.8**2 * (rate_a + rate_b) / (rate_b - rate_a) ** 2
                ),
                "In each variance, you did not multiply the rate by 1 minus the rate.",
            ),
            Mistake(
                lambda rate_a, rate_b: math.ceil((2.8 / (rate_b - rate_a)) ** 2),
                "You left the rates out of the standard error. Each group's variance is its rate "
                "times 1 minus its rate, divided by its number of people.",
            ),
        ],
    ),
]
