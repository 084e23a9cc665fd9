"""Class lists as people really save them."""

import openpyxl
import pytest

from helpers.errors import UserError
from helpers.grading.handins.roster import Enrolled, read_roster

ADA = Enrolled("Zoë Lovelace", ("zl@example.org",), "zl@example.org")
OWN = "name,email\nZoë Lovelace,zl@example.org\n"
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Zuletzt geändert (Bewertung)\n"
    "Teilnehmer/in7,Zoë Lovelace,zl@example.org,Abgegeben,,-\n"
)
SAVED = {
    "utf-8": (OWN.encode(), ADA),
    "Excel's CSV UTF-8": (OWN.encode("utf-8-sig"), ADA),
    "Excel's plain CSV": (OWN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"), ADA),
    "Excel's Unicode text": (OWN.replace(",", "\t").encode("utf-16"), ADA),
    "twice over": ((OWN * 2).encode(), ADA),
    "title and blanks": (
        "Class list\n\nFIRST NAME; Surname ;E-mail\n;;\n"
        "Zoë;Lovelace;zl@example.org\nTotal;;\n".encode(),
        ADA,
    ),
    "German": ("Name;Vorname;E-Mail\nLovelace;Zoë;zl@example.org\n".encode(), ADA),
    "name and surname": ("Name,Surname,Email\nZoë,Lovelace,zl@example.org\n".encode(), ADA),
    "name and its end": (
        b"Name,Last name\nAda Lovelace,Lovelace\n",
        Enrolled("Ada Lovelace"),
    ),
    "name and its first part": (b"Name,First name\nAda Lovelace,Ada\n", Enrolled("Ada Lovelace")),
    "one word twice": (b"Name,Vorname\nThomas,Thomas\n", Enrolled("Thomas Thomas")),
    "one column": (b"name\nLovelace, Ada\n", Enrolled("Lovelace, Ada")),
    "usernames alone": (b"username\nal\n", Enrolled("al", ("al",))),
    "own ids": (b"First name,Last name,ID,Section\nA,L,7,B\n", Enrolled("A L", ("7",))),
    "Canvas": (
        b"Student,ID,SIS Login ID,Section,Lab\n,,,,Manual Posting\n    Points Possible,,,,17\n"
        b'"Lovelace, Ada",7,al,A,\n"Student, Test",9,x,A,\n',
        Enrolled("Lovelace, Ada", ("al",), canvas="7"),
    ),
    "Canvas in two columns": (
        b"LastName,FirstName,ID,Section\n    Points Possible,,,\n"
        b"Lovelace,Ada,7,A\nStudent,Test,9,A\n",
        Enrolled("Ada Lovelace", canvas="7"),
    ),
    "German Moodle": (GERMAN.encode(), Enrolled(ADA.name, ADA.ids, ADA.email, participant="7")),
    "French Moodle": (
        "Identifiant,Nom complet,Note\nParticipant7,Zoë L,\n".encode(),
        Enrolled("Zoë L", participant="7"),
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_csv_file(tmp_path, form):
    content, entry = SAVED[form]
    (tmp_path / "roster.csv").write_bytes(content)
    assert read_roster(tmp_path / "roster.csv").entries == [entry]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook(tmp_path):
    rows = [["Fairness"], [], ["Student", "ID", "Section"], ["Lovelace, Ada", 7, "A"]]
    path = workbook(tmp_path / "roster.xlsx", notes=[["Ask about rooms"]], students=rows)
    assert read_roster(path).entries == [Enrolled("Lovelace, Ada", canvas="7")]
    with pytest.raises(UserError, match="'a' and 'b'. Save the class as one sheet"):
        read_roster(workbook(path, a=rows, b=rows))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ada\nbo\n", "needs a column"),
        (b"name\n", "nobody"),
        (b"", "empty"),
        (b"name,id\nLovelace, Ada,7\n", "Row 2 .* quotation marks"),
        (b"name\n" + b"a\n" * 5_000_001, "too large"),
    ],
    ids=["no header", "no rows", "empty", "a stray comma", "huge"],
)
def test_a_bad_roster_is_explained(tmp_path, content, cause):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read_roster(tmp_path / "roster.csv")
