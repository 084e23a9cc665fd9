"""Lesson 14's questions to do by hand. docs/quizzes.md explains the fields."""

import numpy as np

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def two_years(rng: np.random.Generator) -> dict:
    """Each year's counts are unequal, so there is always a more common outcome."""
    return {
        year: np.repeat([0, 1], rng.choice(np.arange(20, 100), 2, replace=False)).tolist()
        for year in ("training", "held_out")
    }


def ask_baseline(training: list[int], held_out: list[int]) -> str:
    counts = {
        "Data": ["Training", "Held out"],
        "Rearrested": [training.count(1), held_out.count(1)],
        "Not rearrested": [training.count(0), held_out.count(0)],
    }
    return (
        f"An invented county has two sets of defendants.{table(counts)}"
        "A baseline learns the more common outcome from the training data, and guesses that "
        "outcome for everyone. What is its accuracy on the held-out defendants?"
    )


def why_baseline(training: list[int], held_out: list[int]) -> str:
    guess = int(training.count(1) > training.count(0))
    return (
        f'The more common outcome in the training data is "{"" if guess else "not "}rearrested". '
        f"That guess is right for {held_out.count(guess)} of the {len(held_out)} held-out people."
    )


def three_risks(rng: np.random.Generator) -> dict:
    levels = np.sort(rng.choice(np.arange(1, 10), 3, replace=False)) / 10
    people = 10 * rng.integers(1, 10, 3)
    cut = rng.choice(levels[1:])
    return {"risks": np.repeat(levels, people), "cut": cut, "levels": levels, "people": people}


def why_fpr(levels: np.ndarray, people: np.ndarray, cut: float) -> str:
    expected = people * (1 - levels)
    return (
        "Multiply each row's people by 1 minus its chance. So we expect "
        f"{' + '.join(f'{n:.0f}' for n in expected)} = {expected.sum():.0f} people not to be "
        f"rearrested. Of those, {expected[levels >= cut].sum():.0f} are flagged."
    )


QUESTIONS = [
    ByHand(
        "baseline_accuracy",
        generate=two_years,
        ask=ask_baseline,
        between=(0, 1),
        why=why_baseline,
        mistakes={
            "marked_on_the_training": "This is the accuracy on the training data. Test the guess "
            "on the held-out defendants.",
            "gave_the_error_rate": "This is the accuracy of the opposite guess. Choose the guess "
            "from the training data, even if it then does badly on the held-out defendants.",
            "divided_by_the_training": "You divided the right guesses by the number of training "
            "defendants. The guesses were made about the held-out defendants.",
        },
        own_mistakes=[
            Mistake(
                lambda training, held_out: np.mean(
                    np.array(training + held_out) == round(np.mean(training))
                ),
                "You tested the guess on both sets together. Use only the held-out defendants.",
            ),
            Mistake(
                lambda training, held_out: min(np.mean(training), 1 - np.mean(training)),
                "This is the share of the training data for whom the guess is wrong. Count the "
                "held-out defendants for whom it is right.",
            ),
            Mistake(
                lambda training, held_out: (
                    held_out.count(round(np.mean(training))) / len(training + held_out)
                ),
                "You divided the right guesses by the people in both sets. Divide by the held-out "
                "defendants alone.",
            ),
        ],
    ),
    ByHand(
        "expected_fpr",
        generate=three_risks,
        ask=lambda levels, people, cut: (
            "In an invented group, each person's chance of being rearrested is known exactly."
            + table({"Chance of rearrest": levels, "People": people})
            + f"Everyone whose chance is {cut:g} or more is flagged. What is the group's expected "
            "false positive rate? That is, of the people expected not to be rearrested, what "
            "share are flagged?"
        ),
        between=(0.01, 0.99),
        why=why_fpr,
        mistakes={
            "gave_the_selection_rate": "This is the share of the whole group who are flagged. "
            "Count only the people who are expected not to be rearrested.",
            "gave_the_tpr": "You counted the people who are expected to be rearrested, which "
            "gives the true positive rate. Use 1 minus each chance.",
            "divided_by_everyone": "You divided the false positives by the whole group. Divide by "
            "the number expected not to be rearrested.",
            "divided_by_the_flagged": None,
            "left_out_the_cut_itself": "You left out the people whose chance equals the cut. They "
            "are flagged too.",
            "gave_the_tnr": "This is the share who are *not* flagged, which is the true negative "
            "rate.",
        },
    ),
]
