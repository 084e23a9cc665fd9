"""Lesson 10's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np
import pandas as pd

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def patients(rng: np.random.Generator) -> dict:
    counts = rng.integers([20, 12, 3, 20], [70, 45, 12, 90])
    people = pd.DataFrame({"group": "B", "needs_care": [1, 1, 0, 0], "treated": [1, 0, 1, 0]})
    return {"people": people.loc[people.index.repeat(counts)], "counts": counts.tolist()}


def ask_unrecorded(counts: list[int]) -> str:
    cells = {
        "The truth": ["Needs care", "Does not need care"],
        "Treated": counts[::2],
        "Not treated": counts[1::2],
    }
    return (
        "An invented hospital uses its record of treatment as a label for need. These are the "
        f"numbers of patients in one group.{table(cells)}"
        "What share of the patients in need does the label miss?"
    )


def confusion_counts(rng: np.random.Generator) -> dict:
    counts = 30 * rng.integers([7, 2, 2, 8], [15, 8, 7, 17])
    return dict(zip(["tp", "fp", "fn", "tn"], counts.tolist(), strict=True))


def confusion_table(tp: int, fp: int, fn: int, tn: int) -> str:
    return table(
        {"Score": ["Flagged", "Not flagged"], "Rearrested": [tp, fn], "Not rearrested": [fp, tn]}
    )


def two_rates(rng: np.random.Generator) -> dict:
    return {
        "higher": rng.integers(45, 76) / 100,
        "lower": rng.integers(15, 33) / 100,
        "explained": rng.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8]),
    }


def why_ratio(higher: float, lower: float, explained: float) -> str:
    fall = explained * (higher - lower)
    return (
        f"B's rate must fall by {explained:g} × {higher - lower:.2f}, to {higher - fall:.4g}. "
        f"The ratio is {higher:.2f}/{higher - fall:.4g}."
    )


def why_fpr(tp: int, fp: int, fn: int, tn: int, ratio: float) -> str:
    flagged, others = round(tp - tp / ratio), round(fn - fn / ratio)
    return (
        f"Of the rearrested, {flagged} who were flagged become false positives, and {others} who "
        f"were not flagged become true negatives. The FPR is {fp + flagged}/({fp + flagged} + "
        f"{tn + others})."
    )


QUESTIONS = [
    ByHand(
        "unrecorded_need",
        generate=patients,
        ask=ask_unrecorded,
        part=lambda result: result["B"],
        between=(0, 1),
        why=lambda counts: (
            f"Of the {counts[0]} + {counts[1]} patients in need, {counts[1]} are not treated. The "
            f"share is {counts[1]}/{counts[0] + counts[1]}."
        ),
        mistakes={
            "counted_the_treated": "This is the share of those in need who *are* treated. The "
            "label misses the rest.",
            "missed_over_everyone": None,
            "counted_the_healthy_too": "This is the share of the whole group who are not treated, "
            "and many of them are well. Count only those who need care.",
            "compared_the_totals": None,
            "need_among_the_untreated": "You found the share of the untreated who need care. We "
            "want the share of those in need who are untreated.",
            "subtracted_the_rates": "You subtracted the share of the group who are treated from "
            "the share who need care. The question is about those in need alone.",
        },
    ),
    ByHand(
        "corrected_rates",
        generate=lambda rng: confusion_counts(rng) | {"kept": rng.choice([0.3, 0.4, 0.6, 0.7])},
        ask=lambda tp, fp, fn, tn, kept: (
            "An invented file holds too many rearrested people. These are its counts."
            f"{confusion_table(tp, fp, fn, tn)}"
            f"A correction keeps {kept:.0%} of the rearrested, both among the flagged and among "
            "the others. The rest of the rearrested leave the file. What is the positive "
            "predictive value (PPV) of the flag after the correction?"
        ),
        part=lambda result: result[2],
        between=(0, 1),
        why=lambda tp, fp, kept: (
            f"The PPV is the share of the flagged who were rearrested. {kept * tp:.0f} true "
            f"positives stay, with all {fp} false positives, so it is "
            f"{kept * tp:.0f}/{kept * tp + fp:.0f}."
        ),
        mistakes={
            "changed_nothing": "This is the PPV before the correction. True positives leave the "
            "file and false positives do not, so it must fall.",
            "removed_the_kept": "You removed the share who should *stay*.",
            "kept_the_old_bottom_of_the_ppv": "The true positives who leave the file must leave "
            "the bottom of the fraction too.",
            "divided_by_kept": "You added rearrested people, or removed people who were not "
            "rearrested. It is the rearrested who leave.",
        },
        own_mistakes=[
            Mistake(
                lambda tp, fp, fn, tn, kept: (None, None, tp / (tp + fn)),
                "This is the true positive rate, which is a share of the rearrested. The PPV is a "
                "share of the flagged.",
            ),
            Mistake(
                lambda tp, fp, fn, tn, kept: (None, None, kept * tp / (kept * (tp + fn) + fp + tn)),
                "You divided the true positives by everyone who is left. Divide by the flagged "
                "who are left.",
            ),
        ],
    ),
    ByHand(
        "policing_ratio",
        generate=two_rates,
        ask=lambda higher, lower, explained: (
            f"In an invented county, {higher:.0%} of group B and {lower:.0%} of group A are "
            "rearrested. If both groups were policed alike, which we call *even policing*, B's "
            "rate would be lower and A's would be the same. The *policing ratio* is B's recorded "
            "rate divided by its rate under even policing. At what ratio would even policing "
            f"remove {explained:.0%} of the gap between the two rates?"
        ),
        between=(1, 6),
        why=why_ratio,
        mistakes={
            "explained_everything": "At that ratio, even policing would remove the whole gap.",
            "left_that_share_standing": "You left that share of the gap in place. It is the share "
            "that even policing would *remove*.",
            "took_a_share_of_the_ratio": "You went that share of the way from 1 to the ratio for "
            "the whole gap. Find the rate that B must fall to, and divide B's recorded rate by it.",
            "multiplied_the_full_ratio": "You took a share of the ratio for the whole gap. But to "
            "remove none of the gap takes a ratio of 1, and not 0.",
            "share_of_the_rate": "You took that share off B's rate. It is a share of the *gap* "
            "that comes off.",
            "new_rate_over_lower": "You compared B's rate under even policing with A's rate. The "
            "ratio compares it with B's recorded rate.",
            "divided_by_the_fall": None,
        },
    ),
    ByHand(
        "even_policing",
        generate=lambda rng: confusion_counts(rng) | {"ratio": rng.choice([1.2, 1.25, 1.5, 2.5])},
        ask=lambda tp, fp, fn, tn, ratio: (
            "These are the counts for one group of invented defendants."
            f"{confusion_table(tp, fp, fn, tn)}"
            "Suppose that this group were policed as others are, and that this divided its number "
            f"of rearrests by {ratio:g}, both among the flagged and among the rest. Those who lose "
            "their arrest stay in the file as not rearrested, and no flag changes. What would the "
            "false positive rate (FPR) be?"
        ),
        part=lambda result: result[1] / (result[1] + result[3]),
        between=(0, 1),
        why=why_fpr,
        mistakes={
            "dropped_the_relabelled": "This is the recorded FPR. The people who lose their arrest "
            "join those who were not rearrested, so they change it.",
            "changed_the_decisions_too": None,
            "relabelled_only_the_flagged": "You moved only the flagged. Some of the rearrested who "
            "were not flagged lose their arrest too, and become true negatives.",
            "moved_those_who_stay": "You moved the people who *keep* their arrest. Move the "
            "others: the old count minus the new.",
        },
        own_mistakes=[
            Mistake(
                lambda tp, fp, fn, tn, ratio: (tp, fp, fn / ratio, tn + fn - fn / ratio),
                "You moved only those who were not flagged. Some of the flagged lose their arrest "
                "too, and become false positives.",
            ),
            Mistake(
                lambda tp, fp, fn, tn, ratio: (tp, fp, fn, tn + (tp + fn) * (1 - 1 / ratio)),
                "You made everyone who loses an arrest a true negative. Those who were flagged are "
                "still flagged, so they become false positives.",
            ),
            Mistake(
                lambda tp, fp, fn, tn, ratio: (tp, fp + (tp + fn) * (1 - 1 / ratio), fn, tn),
                "You made everyone who loses an arrest a false positive. Those who were not "
                "flagged become true negatives.",
            ),
        ],
    ),
]
