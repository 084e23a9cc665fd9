"""Simulated card records for the borrowers of `simulate_loans`.

Reading this file spoils the hunt in lesson 07.
"""

import numpy as np
import pandas as pd

from helpers.errors import UserError, suggest

_CHANCE = "was drawn at random. It has no tie to sex, to income or to default."
_ORIGINS = {
    "beauty_spend": f"Not this one, whatever its name suggests. It {_CHANCE}",
    "cash_advances": (
        "Not this one. It was drawn from the share of credit used, so it says something about "
        "risk, and nothing about sex."
    ),
    "fuel_spend": f"Not this one. It {_CHANCE}",
    "month_end_balance": (
        "A fair suspect, but not the proxy. It was drawn from the person's own income. It widens "
        "the gap as income does, and a woman who earns well gets the credit for it."
    ),
    "sports_spend": f"Not this one, whatever its name suggests. It {_CHANCE}",
    "weekday_share": (
        "This is the proxy. It was drawn from sex and from nothing else. It predicts default "
        "only because it tells the model who is probably a woman."
    ),
}
CARD_COLUMNS = list(_ORIGINS)


def add_card_records(loans: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The loans with the six simulated `CARD_COLUMNS` added. One is a proxy for sex."""
    # A stream of its own: the loans may have been drawn from the same seed.
    rng, n = np.random.default_rng([seed, 7]), len(loans)
    return loans.assign(
        beauty_spend=rng.gamma(2, 20, n).round(),
        cash_advances=rng.poisson(3 * loans["credit_used"]),
        fuel_spend=rng.gamma(4, 30, n).round(),
        month_end_balance=(loans["income"] / 50 * rng.lognormal(0, 0.65, n)).round(),
        sports_spend=rng.gamma(2, 25, n).round(),
        weekday_share=rng.normal(0.55 + 0.18 * loans["female"], 0.06).clip(0, 1).round(3),
    )


def accuse(column: str) -> str:
    """Whether this card column is the proxy, and how the simulator made it."""
    if not isinstance(column, str):
        raise UserError('Name one column, in quotes, such as "fuel_spend".')
    if column not in _ORIGINS:
        raise UserError(f"{column!r} is not a card column. {suggest(column, _ORIGINS)}")
    return _ORIGINS[column]
