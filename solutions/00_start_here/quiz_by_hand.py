"""Lesson 00's question to do by hand. docs/quizzes.md explains the fields."""

import numpy as np

from helpers.teaching.quiz.by_hand import ByHand, Mistake, table


def two_towns(rng: np.random.Generator) -> dict:
    applied, applied_elsewhere = rng.choice(np.arange(40, 300, 10), 2, replace=False)
    return {
        "invited": round(applied * rng.uniform(0.15, 0.7)),
        "applied": int(applied),
        "invited_elsewhere": round(applied_elsewhere * rng.uniform(0.15, 0.7)),
        "applied_elsewhere": int(applied_elsewhere),
    }


QUESTIONS = [
    ByHand(
        "share_invited",
        generate=two_towns,
        ask=lambda invited, applied, invited_elsewhere, applied_elsewhere: (
            "An invented company invited some of its applicants to interview."
            + table(
                {
                    "Town": ["Easton", "Weston"],
                    "Applied": [applied, applied_elsewhere],
                    "Invited": [invited, invited_elsewhere],
                }
            )
            + "What share of the applicants from **Easton** were invited?"
        ),
        between=(0, 7),
        why=lambda invited, applied: (
            f"Divide those who were invited from Easton by those who applied: {invited}/{applied}."
        ),
        mistakes={"upside_down": None, "counted_the_invited_twice": None},
        own_mistakes=[
            Mistake(
                lambda invited, applied: invited / 100,
                "You read the count as a percentage, which is right only if 100 people applied.",
            ),
            Mistake(
                lambda invited, applied: 1 - invited / applied,
                "This is the share who were *not* invited.",
            ),
            Mistake(
                lambda invited, applied: invited / (applied - invited),
                "You divided by those who were not invited. The whole is everyone who applied.",
            ),
        ],
    ),
]
