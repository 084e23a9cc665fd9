"""Reading a column of names, and a column of yes and no however they are spelled."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.audit.request import Request
from helpers.errors import UserError
from helpers.tables.text import counted, find_name, fold, listed, option, tidy

MOST_GROUPS = 200
YES = {"1", "yes", "y", "true", "t", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero"}
NO = {"0", "no", "n", "false", "f", "nein", "falsch", "non", "faux", "falso"}
SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_NOTHING = {"none", "-", "–", "—"}
# These mean "missing" among numbers or yes/no labels. In a group column they may be real names.
PLACEHOLDERS = _NOTHING | {
    "na",
    "n/a",
    "n.a.",
    "nan",
    "<na>",
    "null",
    "missing",
    "unknown",
    "?",
    ".",
}
# Left apart, two spellings of one sex would each be a smaller group, and hide a gap.
_SEXES = ({"f", "female", "woman", "women"}, {"m", "male", "man", "men"})
_UNDECIDED = re.compile(
    r"withdr[ae]w|pending|in (progress|review|process)|under (review|consideration)|on hold"
    r"|no.show|incomplete|cancel|awaiting|undecided|duplicate|^(open|offen|tbd|tbc)$|zurückgezogen"
)
# Beside another label for no, only these are taken on trust. Any other raises a question.
_REFUSAL = re.compile(r"(?!.*offer)(reject|unsuccessful|denied|not? (hire|select|admit|approv))")
# A comma or a slash divides answers only between words, since 1/2 is not 2/1.
_BETWEEN_ANSWERS = re.compile(r"\s*[;|]\s*|(?<=[^\d\s])\s*(?:[,/+&]| and )\s*(?=[^\W\d])")


@dataclass(frozen=True)
class Names:
    """Each row's position in `names`, or -1 for a blank. `merged` lists the spellings joined."""

    codes: np.ndarray
    names: list[str]
    merged: dict[str, list[str]]

    @property
    def counts(self) -> np.ndarray:
        return self.tally(None)

    def tally(self, weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(self.codes + 1, weights, len(self.names) + 1)[1:].astype(np.int64)

    def take(self, rows: np.ndarray) -> "Names":
        return Names(self.codes[rows], self.names, self.merged)

    def find(self, typed: Hashable, kind: str) -> int:
        """The position of a name, typed in any of its spellings."""
        joined = {fold(other): name for name, others in self.merged.items() for other in others}
        return find_name(joined.get(fold(typed), typed), self.names, kind)


@dataclass(frozen=True)
class YesNo:
    """1, 0 or NaN for each row, and the labels that were read as each."""

    values: np.ndarray
    yes: list[str]
    no: list[str]


def coded(cells: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """A quick sorting of cells, whatever their case and spaces: a code for each, and the texts."""
    codes, raw = pd.factorize(cells)
    kinds, texts = pd.Series([*(str(value).strip().casefold() for value in raw), ""]).factorize()
    return kinds[codes], texts


def read_names(
    column: pd.Series, advice: str, weights: np.ndarray | None = None, most: int = MOST_GROUPS
) -> Names:
    """A column's distinct values, each under its commonest spelling, in sorted order."""
    codes, raw = pd.factorize(column)
    # Checked before tidying too, so that a column of a million ids is refused at once.
    if len(raw) > 10 * most:
        require_few(len(raw), repr(column.name), advice, most)
    frequency = np.bincount(codes + 1, weights, minlength=len(raw) + 1)[1:]
    uses: Counter[str] = Counter()
    for spelling, times in zip(map(tidy, raw), frequency, strict=True):
        uses[spelling] += times
    key_of = _keys(uses)
    spellings: dict[str, list[str]] = {}
    for spelling in sorted(key_of, key=lambda spelling: (-uses[spelling], spelling)):
        spellings.setdefault(key_of[spelling], []).append(spelling)
    require_few(len(spellings), repr(column.name), advice, most)
    # Padded digits put "School 2" before "School 10".
    keys = sorted(spellings, key=lambda key: (re.sub(r"\d+", lambda n: n[0].zfill(20), key), key))
    position = {key: number for number, key in enumerate(keys)}
    recode = np.array([*(position.get(key_of.get(tidy(value), ""), -1) for value in raw), -1])
    merged = {name: others for name, *others in spellings.values() if others}
    return Names(recode[codes], [spellings[key][0] for key in keys], merged)


def _keys(spellings: Iterable[str]) -> dict[str, str]:
    """What each spelling that is not blank has in common with the others of its name."""
    # Someone who ticked several boxes is in one group, in whatever order they are written.
    keys = {
        s: ";".join(sorted(filter(None, _BETWEEN_ANSWERS.split(fold(s))))) or s
        for s in spellings
        if s and fold(s) not in SPREADSHEET_ERRORS
    }
    present = set(keys.values())
    if not all(present & sex for sex in _SEXES):
        return keys
    same = {word: min(present & sex) for sex in _SEXES for word in sex}
    return {spelling: same.get(key, key) for spelling, key in keys.items()}


def require_few(count: int, what: str, advice: str, most: int = MOST_GROUPS) -> None:
    if count > most:
        raise UserError(
            f"There are {count:,} different values of {what}, and the limit is {most:,}. {advice}"
        )


def find_ignored(columns: Sequence[pd.Series], ignore: Sequence[Hashable]) -> list[np.ndarray]:
    """For each column, the rows that hold an ignored label. Every label must be in one of them."""
    if not ignore:
        return [np.zeros(len(column), dtype=bool) for column in columns]
    keys, found = set(map(fold, ignore)), []
    held: dict[str, object] = {}
    for codes, raw in map(pd.factorize, columns):
        folded = [fold(value) for value in raw]
        found.append(np.array([*(key in keys for key in folded), False])[codes])
        pairs = zip(folded, raw, strict=True)
        held |= {k: v for k, v in pairs if k in keys or len(raw) <= 20 or k[:1].isalpha()}
    for label in ignore:
        find_name(label, list(held.values()), "label")
    return found


def undecided(labels: Iterable[str]) -> list[str]:
    """The labels, such as "Pending", that do not sound like the system's own refusal."""
    return [label for label in labels if _UNDECIDED.search(fold(label))]


def read_yes_no(
    column: pd.Series, positive: Sequence[Hashable], setting: str, request: Request
) -> YesNo:
    """Read labels as yes and no, or ask which is which.

    `positive` names the labels that mean yes, and `setting` is the option that sets it. The
    decision's labels are tried for an outcome only if that is unclear.
    """
    if_scores = f"If these are scores, use {option('score', str(column.name))}."
    labels = read_names(column, f"It should hold yes and no. {if_scores}")
    if not labels.names:
        raise UserError(f"The column {column.name!r} has no values.")
    keys = [fold(name) for name in labels.names]
    real = set(keys) - PLACEHOLDERS
    if len(keys) == 2 and real and not real <= NO:
        # Beside one other label, "None" or "-" is the opposite of that label.
        real |= _NOTHING.intersection(keys)
    if not positive and not real <= YES | NO:
        positive = [label for label in request.positive if fold(label) in keys]
        if not positive:
            raise UserError(_question(column, labels, real, setting, request))
    yes = {keys[find_name(label, labels.names, f"{column.name!r} label")] for label in positive}
    yes |= {key for key in keys if key.rstrip(".!") in {label.rstrip(".!") for label in yes}}
    # "Y" and "yes" in one column are one answer, whichever of them was named.
    for synonyms in (YES, NO):
        yes |= synonyms if yes & synonyms else set()
    yes = yes or set(YES)
    meanings = [1.0 if key in yes else 0.0 if key in real else np.nan for key in keys]
    read_as = {
        answer: [name for name, m in zip(labels.names, meanings, strict=True) if m == answer]
        for answer in (1, 0)
    }
    blanks = int((labels.codes < 0).sum())
    _require_one_no(column, labels, read_as, setting, request)
    if read_as[1] and not read_as[0] and blanks:
        raise UserError(
            f"The column {column.name!r} holds only {read_as[1][0]!r}, and is blank in "
            f"{counted(blanks)}. Does a blank mean no? If so, fill those cells with 'no'. If it "
            "means unknown, fill them with 'unknown'."
        )
    return YesNo(np.array([*meanings, np.nan])[labels.codes], read_as[1], read_as[0])


def _require_one_no(
    column: pd.Series, labels: Names, read_as: dict[int, list[str]], setting: str, request: Request
) -> None:
    """One label beside the yes is the no. Of several, one may be a second yes, or a slip."""
    rest = [name for name in read_as[0] if setting != "positive" or not undecided([name])]
    known = NO | set(map(fold, request.negative))
    sizes = dict(zip(labels.names, labels.counts, strict=True))
    unclear = [name for name in rest if fold(name) not in known and not _REFUSAL.match(fold(name))]
    # Where most cells are blank, a blank may be the no.
    if unclear and (len(rest) > 1 or (labels.codes < 0).sum() > 10 * sizes[rest[0]]):
        unclear.sort(key=sizes.__getitem__)
        row = column.index[np.argmax(labels.codes == labels.names.index(unclear[0]))]
        held, rarest = listed(f"{name!r} ({counted(sizes[name])})" for name in unclear), unclear[0]
        # In Python a keyword is given once, so the offer repeats the labels that mean yes.
        raise UserError(
            f"Which labels in the column {column.name!r} mean no? It also holds {held}. The first "
            f"{rarest!r} is in row {row}. If that means yes too, give "
            f"{option(setting, [*read_as[1], rarest])}. To leave its people out, add "
            f"{option('ignore', rarest)}. If all of them mean no, add "
            f"{option('negative', [*request.negative, *unclear])}."
        )


def _question(
    column: pd.Series, labels: Names, real: set[str], setting: str, request: Request
) -> str:
    order = [i for i in np.argsort(-labels.counts, kind="stable") if fold(labels.names[i]) in real]
    held = listed(f"{labels.names[i]!r} ({counted(labels.counts[i])})" for i in order)
    odd = next(i for i in order if fold(labels.names[i]) not in YES | NO)
    row = column.index[np.argmax(labels.codes == odd)]
    # No label is offered as the example: a pasted guess could turn the whole audit round.
    question = (
        f"Which label in the column {column.name!r} means yes? It holds {held}. Name it with "
        f"{option(setting, 'LABEL')}."
    )
    if pd.to_numeric(pd.Series(list(real)), errors="coerce").notna().all():
        if len(real) > 2 or not real & {"0", "1"}:
            people = f"name the column that counts everyone in the row: {option('count', 'COLUMN')}"
            if request.count is not None:
                people = "add --no-percent (in Python, percent=False)"
            scores = f"If these are scores, use {option('score', str(column.name))}."
            return f"{question} {scores} If they are numbers of people, {people}."
    elif len(real) > 2 or undecided(labels.names):
        example = next(iter(undecided(labels.names[i] for i in order)), "LABEL")
        question += f" To leave out a label that is neither, add {option('ignore', example)}."
    if real & (YES | NO):
        return f"{question} If {labels.names[odd]!r} is a slip, it is first seen in row {row}."
    return question
