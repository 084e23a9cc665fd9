"""Tables for trial inputs, on which an answer that mistakes row labels for positions fails."""

import numpy as np
import pandas as pd


def shuffled_with_gaps(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """In no order, and with gaps in its row labels, as a table has once it is filtered."""
    return table.set_axis(2 * table.index + 1).sample(frac=1, random_state=rng)


def shuffled(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """In no order, and with new row labels that are not positions."""
    return table.sample(frac=1, random_state=rng).set_axis(10 + rng.permutation(len(table)))
