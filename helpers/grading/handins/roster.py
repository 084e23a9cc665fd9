"""Reading a class list: a Canvas gradebook export, a Moodle grading worksheet, or one's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from helpers.errors import UserError
from helpers.grading.handins.names import bare_words
from helpers.grading.handins.worksheet_times import HEADINGS, read_time
from helpers.tables import SeveralSheets, fit, open_table
from helpers.tables.text import listed, tidy

MAX_ROSTER_MB = 10
# Moodle's import looks for these headings, in the language of whoever uploads the file.
MOODLE_HEADINGS = {
    "en": ("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"),
    "de": ("ID", "Vollständiger Name", "Bewertung", "Bestwertung", "Zuletzt geändert (Bewertung)"),
    "fr": ("Identifiant", "Nom complet", "Note", "Note maximale", "Dernière modification (note)"),
    "es": (
        "Identificador",
        "Nombre completo",
        "Calificación",
        "Calificación máxima",
        "Última modificación (calificación)",
    ),
}
_PARTICIPANT = re.compile(r"((?:Participant|Teilnehm|Person)\D*)(\d+)", re.IGNORECASE)
_MAXIMUM = re.compile(r"[1-9]\d*([.,]\d+)?")
_FULL = ("student", "fullname", "studentname", "vollstandigername", "nomcomplet", "nombrecompleto")
_FIRST = ("firstname", "givenname", "forename", "vorname", "prenom", "nombre")
_LAST = ("lastname", "surname", "familyname", "nachname", "nom", "apellidos")
_IDS = ("username", "login", "sisloginid", "studentid", "id", "idnumber", "sisuserid")
_SCHOOL_NUMBERS = ("studentnumber", "matrikelnummer")
_EMAILS = ("email", "emailaddress", "emailadresse", "adressedecourriel", "direcciondecorreo")
_KNOWN = {"name", *_FULL, *_FIRST, *_LAST, *_IDS, *_SCHOOL_NUMBERS, *_EMAILS}
_KNOWN |= {identifier.casefold() for identifier, *_ in MOODLE_HEADINGS.values()}
_NOT_STUDENTS = {"pointspossible", "teststudent", "total"}


@dataclass(frozen=True)
class Enrolled:
    """`ids` are the usernames, addresses and numbers that no one else has."""

    name: str
    ids: tuple[str, ...] = ()
    email: str = ""
    canvas: str = ""
    participant: str = ""


@dataclass
class Roster:
    """`moodle` is a worksheet's language, and the word before its participants' numbers."""

    entries: list[Enrolled] = field(default_factory=list)
    moodle: tuple[str, str] | None = None
    # When each participant last handed in.
    times: dict[str, datetime] = field(default_factory=dict)
    # What the worksheet's assignment is out of, unless it is graded on a scale.
    maximum: float | None = None


def read_roster(path: Path) -> Roster:
    if path.is_file() and path.stat().st_size > MAX_ROSTER_MB * 1_000_000:
        raise UserError(f"{path} is over {MAX_ROSTER_MB} MB, which is too large for a roster.")
    try:
        with open_table(path, _known_in, enough=1) as (header, numbered):
            if not header.matches:
                raise UserError(
                    f"{path} needs a column headed student, name, username, id or email."
                )
            width = len(header.names)
            # With one column, a comma can only be part of a name.
            rows = [
                [", ".join(filter(None, row))] if width == 1 else fit(row, width, number)
                for number, row in numbered
            ]
    except SeveralSheets as error:
        sheets = listed(map(repr, error.names))
        raise UserError(f"{path} has lists in {sheets}. Save the class as one sheet.") from error
    roster, headings = Roster(), [_fold(name) for name in header.names]
    is_canvas = _is_canvas([tidy(name).casefold() for name in header.names])
    for cells in dict.fromkeys(tuple(map(tidy, row)) for row in rows):
        if _fold("".join(cells)) != "".join(headings):
            row = {heading: cell for heading, cell in zip(headings, cells, strict=True) if cell}
            _add(roster, row, is_canvas)
    # One student may be listed under two sections. Two names with nothing else may be two people.
    keys = [e if e.ids or e.canvas else place for place, e in enumerate(roster.entries)]
    roster.entries = list(dict(zip(keys, roster.entries, strict=True)).values())
    if not roster.entries:
        raise UserError(f"{path} lists nobody.")
    return roster


def _fold(text: str) -> str:
    return "".join(bare_words(tidy(text)))


def _known_in(row: list[str]) -> int:
    return len(_KNOWN.intersection(map(_fold, row)))


def _is_canvas(headings: list[str]) -> bool:
    has_name = "student" in headings or {"lastname", "firstname"} <= set(headings)
    return has_name and {"id", "section"} <= set(headings)


def _add(roster: Roster, row: dict[str, str], is_canvas: bool) -> None:
    def values(columns: Sequence[str]) -> list[str]:
        return [row[column] for column in columns if column in row]

    participant = ""
    for language, (identifier, _, _, maximum, _) in MOODLE_HEADINGS.items():
        if found := _PARTICIPANT.fullmatch(row.get(identifier.casefold(), "")):
            roster.moodle, participant = (language, found[1]), found[2]
            del row[identifier.casefold()]
            if _MAXIMUM.fullmatch(most := row.get(_fold(maximum), "")):
                roster.maximum = float(most.replace(",", "."))
            if when := read_time(row.get(_fold(HEADINGS[language]), "")):
                roster.times[participant] = when
    canvas = row.pop("id") if is_canvas and row.get("id", "").isdecimal() else ""
    ids, emails = values(_IDS + _SCHOOL_NUMBERS), values(_EMAILS)
    first, last = (next(iter(values(columns)), "") for columns in (_FIRST, _LAST))
    in_parts = _whole_name(first, last, row.get("name", ""))
    name = next(filter(None, [*values(_FULL), in_parts, *ids, *emails]), "")
    if _fold(name) and _fold(name) not in _NOT_STUDENTS:
        entry = Enrolled(name, (*ids, *emails), next(iter(emails), ""), canvas, participant)
        roster.entries.append(entry)


def _whole_name(first: str, last: str, name: str) -> str:
    """A column headed "name" holds the whole name, or else the part that has no column."""
    if not (first and last) and set(bare_words(first or last)) < set(bare_words(name)):
        return name
    return f"{first or name} {last or name}".strip()
