"""Leaving out the rows that are not people, or asking about them."""

from dataclasses import replace

import pandas as pd

from helpers.audit.reading.files import Table
from helpers.audit.reading.footers import find_footers
from helpers.audit.reading.layout import counting_columns, fill_down
from helpers.audit.reading.totals import find_totals
from helpers.audit.request import Request
from helpers.errors import UserError
from helpers.tables.text import counted, fold, listed, option, tidy


def without_totals(table: Table, request: Request) -> Table:
    rows = table.cells.index
    for number in (*request.skip, *request.keep):
        if number not in rows or number in request.skip and number in request.keep:
            raise UserError(
                f"Row {number!r} must be one of the filled rows from {rows.min()} to {rows.max()}, "
                "and be either skipped or kept."
            )
    skip, keep = rows.isin(request.skip), rows.isin(request.keep)
    if request.count is None:
        sure, doubtful = find_footers(table, request)
    else:
        table = fill_down(table, counting_columns(table, request))
        sure, doubtful = find_totals(table, request, skip, keep)
    skipped = skip | sure & ~keep
    for number, error in table.too_wide.items():
        if number not in rows[skipped | doubtful & ~keep]:
            raise error
    if (unsettled := doubtful & ~skipped & ~keep).any():
        raise _question(table, rows[unsettled].tolist(), request)
    if skipped.all():
        raise UserError("The table has totals or notes, but no rows of people.")
    cells, notes = table.cells, list(table.notes)
    if skipped.any():
        cells, where = cells[~skipped], listed(map(str, rows[skipped]))
        notes.append(
            f"Skipped {counted(skipped.sum())} of totals or notes, which are not people: {where}."
        )
    for name in cells.columns[cells.columns.duplicated()].unique():
        _require_equal(cells[name], name)
        notes.append(f"More than one column is called “{name}”, and they agree in every row.")
    sample = table.sample[~skipped[: len(table.sample)]]
    return replace(table, cells=cells, sample=sample, notes=notes)


def _question(table: Table, numbers: list[int], request: Request) -> UserError:
    first = numbers[0]
    cells = (table.sample if first in table.sample.index else table.cells).loc[first].dropna()
    why = "is unlike the rows of people" if request.count is None else "may be the sum of others"
    others = f" The same goes for {listed(map(str, numbers[1:]))}." if numbers[1:] else ""
    return UserError(
        f"Is row {first} ({', '.join(filter(None, map(tidy, cells)))}) a total or a note? It {why}."
        f"{others} To leave out a total, add {option('skip', numbers)}. To count its people, "
        f"add {option('keep', numbers)}."
    )


def _require_equal(namesakes: pd.DataFrame, name: str) -> None:
    for row, *values in namesakes.astype(object).fillna("").drop_duplicates().itertuples():
        if len(set(map(fold, values))) > 1:
            raise UserError(
                f"More than one column is called {name!r}, and they differ, first in row {row}. "
                "Rename all but one of them."
            )
