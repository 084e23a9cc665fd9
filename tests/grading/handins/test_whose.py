"""One person is one row, and two people are never one: from files' names alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.grading.handins.enrolment import enrol
from helpers.grading.handins.files import File
from helpers.grading.handins.identity import identify
from helpers.grading.handins.layouts import from_download
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.register import HandIn, Register
from helpers.grading.handins.roster import read_roster
from helpers.paths import COURSE_ROOT

LESSONS = Course(COURSE_ROOT).lessons()
L, NEXT = LESSONS[1:3]
HELD = None
CANVAS = 'Student,ID,SIS Login ID,Section\n"Lovelace, Ada",7,al1,A\n"Chen, Bo",8,bc2,A\n'
NAMES = "name\nAda Lovelace\nBo Chen\nAnn Lee\n"
WORKSHEET = "Identifier,Full name,Email address\n" + "".join(
    f"Participant {{}},{name},{address}@example.org\n"
    for name, address in [("Ada Lovelace", "al"), ("Kim Lee", "kim1"), ("Kim Lee", "kim2")]
)


class Term:
    def __init__(self, folder):
        self.folder, self.people = folder, People(folder / "people.json")
        self.registers = {lesson: Register(folder / lesson) for lesson in (L, NEXT)}

    def enrol(self, text, lesson=L):
        (self.folder / "roster.csv").write_text(text, encoding="utf-8")
        enrol(self.people, read_roster(self.folder / "roster.csv"), lesson)

    def owners(self, paths, lesson=L):
        """Each file's owner, by their label in grades.csv."""
        register, handins = self.registers[lesson], {}
        files = [File(tuple(path.split("/"))) for path in paths]
        for delivery in from_download(files, LESSONS, self.people):
            handin = HandIn(delivery.tag.claim, "", digest=str(len(list(register))))
            register.add(handin, None)
            handins |= {file.path: handin for file in delivery.files}
        identify(register, self.people, lesson)
        labels = self.people.labels()
        self.questions = " ".join(handin.question for handin in handins.values())
        ids = [handins[path].owners if path in handins else [] for path in paths]
        return [labels[self.people.with_id(own[0])] if own else HELD for own in ids]


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


PATTERNS = [
    "2026_10_05_{}.ipynb",
    "2026-10-05 {}.ipynb",
    "5_10_2026_{}.ipynb",
    "cs_101_01_{}.ipynb",
    "cs_101_1_{}.ipynb",
    "lab_01_2026_{}.ipynb",
    "lab_1_2026_{}.ipynb",
    "Copy of {}.ipynb",
    f"Copy of {L} - {{}}.ipynb",
    f"{{}}_{L} (1).ipynb.txt",
    "{}_final_v2.ipynb",
    "{}.zip",
    "late/{}.ipynb",
    "Monday/{}.ipynb",
    "Week 3/resubmissions/{}.ipynb",
    "{}/anything.ipynb",
    f"{{}}/{L}/{L}.ipynb",
    f"{{}}/my-lessons/{L}/Copy of {L}.ipynb",
    "2026_10_05_{}/notebook.ipynb",
]


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("roster", [None, NAMES], ids=["no roster", "roster"])
@pytest.mark.parametrize("together", [True, False], ids=["together", "one by one"])
def test_a_name_is_found_among_what_people_add_to_it(term, pattern, roster, together):
    if roster:
        term.enrol(roster)
    names = ["Ada Lovelace", "Bo Chen"]
    paths = [pattern.format(name) for name in names]
    found = term.owners(paths) if together else [term.owners([path])[0] for path in paths]
    assert found == names


@pytest.mark.parametrize(
    "pattern",
    [
        "{}_2026_10_12.ipynb",
        f"{{}}_2026_10_12_{L}.ipynb",
        "{}_1{n}_10_2026.ipynb",
        f"{{}}_20261012_14{{n}}0_{L}.ipynb",
        "{}_2026101{n}_441234{n}_lab.ipynb",
        f"{{}}_2026101{{n}}_{LESSONS[10]}.ipynb",
        f"{{}}_55500{{n}}_{LESSONS[12]}.ipynb",
    ],
)
@pytest.mark.parametrize("together", [True, False], ids=["together", "one by one"])
def test_a_date_or_a_lessons_number_is_not_taken_for_canvass_numbers(term, pattern, together):
    term.enrol(NAMES)
    paths = [pattern.format(name, n=n) for n, name in enumerate(["AdaLovelace", "BoChen"])]
    found = term.owners(paths) if together else [term.owners([path])[0] for path in paths]
    assert found == ["Ada Lovelace", "Bo Chen"]
    assert not any(person.numbers for person in term.people)


WITHOUT_A_ROSTER = {
    "one canvas number, like a date": {f"leekim_20410311_91234567_{L}.ipynb": "leekim"},
    "a canvas number like a date": {
        f"leekim_20261012_5001_{L}.ipynb": "leekim",
        f"chenbo_20267777_5002_{L}.ipynb": "chenbo",
    },
    "canvas": (
        {f"lovelaceada_7_88_{L}-1.ipynb": "lovelaceada", "chenbo_LATE_8_89_x y.pdf": "chenbo"}
    ),
    "canvas text": {"submissions/lovelaceada_7_text.html": "lovelaceada"},
    "canvas of old": {"lovelace--ada_late_7_88_mywork.ipynb": "lovelace--ada"},
    "canvas namesakes": {
        f"leekim_6_1_{L}.ipynb": "leekim (6)",
        f"leekim_7_2_{L}.ipynb": "leekim (7)",
    },
    "canvas and an email": {
        "lovelaceada_7_1_a.ipynb": "lovelaceada",
        "Ada Lovelace.ipynb": "lovelaceada",
    },
    "canvas groups": {"team1_7_88_a.ipynb": HELD, "theowls_8_89_a.ipynb": HELD},
    "like canvas": {"cs_101_12345_ada.ipynb": HELD, "cs_101_67890_bo.ipynb": HELD},
    "dates like canvas": {f"ada_10_5_{L}.ipynb": "ada_10_5", f"bo_10_6_{L}.ipynb": "bo_10_6"},
    "moodle": {"Ada L_7_assignsubmission_file/x.ipynb": "Ada L"},
    "moodle of old": {"week/Ada L_7_assignsubmission_file_/x.ipynb": "Ada L"},
    "moodle, flat": {"Ada L_7_assignsubmission_file_x.ipynb": "Ada L"},
    "moodle group": {"Team A_12_assignsubmission_file/x.ipynb": HELD},
    "moodle's default group": {"Standard_assignsubmission_file/x.ipynb": HELD},
    "copies": {f"ada_{L}.ipynb": "ada", "ADA (1).ipynb.txt": "ada"},
    "nameless": dict.fromkeys([f"{L}.ipynb", f"Copy of {L}.ipynb", "Untitled1.ipynb", "01.ipynb"]),
    "nameless in a folder": {f"late/{L}.ipynb": HELD, "lab 1/rates not counts.ipynb": HELD},
    "wrapped folders": {"all/ada/x.ipynb": "ada", "all/bo/x.pdf": "bo"},
    "wrapped files": {"a/b/ada.ipynb": "ada", "a/b/bo.ipynb": "bo"},
    "one folder": dict.fromkeys([f"ada/{L}.ipynb", "ada/mine.ipynb", "ada/data/x.csv"], "ada"),
    "every lesson": dict.fromkeys([f"ada/{name}/{name}.ipynb" for name in LESSONS], "ada"),
    "a report beside": dict.fromkeys(["ada/analysis.ipynb", "ada/report.pdf"], "ada"),
    "a folder or a class": {
        "Room B/ada.ipynb": HELD,
        "Room B/bo.ipynb": HELD,
        "cy/x.ipynb": "cy",
    },
    "a class list": {"ada.ipynb": "ada", "marks.xlsx": HELD},
    "numbers": {
        "20261005.ipynb": "20261005",
        "student 1.ipynb": "student 1",
        "student 11.ipynb": "student 11",
    },
    "alike": {"Li Wei.ipynb": "Li Wei", "Wei Li.ipynb": "Wei Li", "Li.ipynb": "Li"},
    "vowel signs": {"कमल.ipynb": "कमल", "कमला.ipynb": "कमला"},
}


@pytest.mark.parametrize("case", WITHOUT_A_ROSTER)
def test_one_download(term, case):
    expected = WITHOUT_A_ROSTER[case]
    assert term.owners(list(expected)) == list(expected.values())


ADA = "Lovelace, Ada"
WITH_A_ROSTER = {
    "name": (CANVAS, "ada lovelace.ipynb", ADA),
    "surname first": (CANVAS, "LOVELACE_Ada.ipynb", ADA),
    "accents": (CANVAS, "Áda Lovelace.ipynb", ADA),
    "login": (CANVAS, "cs101_AL1.ipynb", ADA),
    "number": (CANVAS, "7.ipynb", ADA),
    "a date is no number": (CANVAS, "7_8 Bo Chen.ipynb", "Chen, Bo"),
    "changed surname": (CANVAS, "kingada_7_99_x.ipynb", ADA),
    "changed name, or a group": (CANVAS, "kingaugusta_7_99_x.ipynb", HELD),
    "joined late": (CANVAS, "newtoncy_9_99_x.ipynb", "newtoncy"),
    "another's number": (CANVAS, "chenbo_7_99_x.ipynb", HELD),
    "namesake off the roster": (CANVAS, "chenbo_9_99_x.ipynb", HELD),
    "canvas group": (CANVAS, "group3_7_99_x.ipynb", HELD),
    "canvas by name": (NAMES, "lovelaceada_7_99_x.ipynb", "Ada Lovelace"),
    "canvas stranger": (NAMES, "newtoncy_9_99_x.ipynb", HELD),
    "run together": (NAMES, "AdaLovelaceHW1.ipynb", "Ada Lovelace"),
    "a copy's number": ("id,name\n1,Ada\n2,Bo\n", f"{L} 2.ipynb", HELD),
    "an address and a first name": (
        "name,email\nAda L,ada@example.org\nAda B,\n",
        "Ada.ipynb",
        HELD,
    ),
    "in two sections": ("name,username,section\nAda L,al,A\nAda L,al,B\n", "Ada L.ipynb", "Ada L"),
    "first name": (NAMES, "ada.ipynb", HELD),
    "longer name": (NAMES, "Mary Ann Lee.ipynb", HELD),
    "a pair": (NAMES, "Ada Lovelace and Bo Chen.ipynb", HELD),
    "any folder": (NAMES, "Room B/Bo Chen.ipynb", "Bo Chen"),
    "another's folder": (NAMES, "Ada Lovelace/Bo Chen.ipynb", HELD),
    "turned round": ("name\nLi Wei\nWei Li\n", "wei_li.ipynb", "Wei Li"),
    "namesakes": (WORKSHEET.format(1, 2, 3), "Kim Lee.ipynb", HELD),
    "namesake's address": (
        WORKSHEET.format(1, 2, 3),
        "Kim Lee kim2.ipynb",
        "Kim Lee (kim2@example.org)",
    ),
    "namesake's number": (
        WORKSHEET.format(1, 2, 3),
        "Kim Lee_3_assignsubmission_file/a.ipynb",
        "Kim Lee (kim2@example.org)",
    ),
    "moodle group": (WORKSHEET.format(12, 2, 3), "Team A_12_assignsubmission_file/a.ipynb", HELD),
    "any group": (WORKSHEET.format(12, 2, 3), "The Owls_12_assignsubmission_file/a.ipynb", HELD),
    "a surname like a group": ("name\nJo Teamer\n", "teamerjo_7_1_a.ipynb", "Jo Teamer"),
}


@pytest.mark.parametrize("case", WITH_A_ROSTER)
def test_identity_comes_from_the_roster(term, case):
    roster, path, expected = WITH_A_ROSTER[case]
    term.enrol(roster)
    assert term.owners([path]) == [expected]
    assert bool(term.questions) == (expected is HELD)


def test_a_word_in_everyones_file_is_nobodys_name(term):
    term.enrol(NAMES)
    names = NAMES.splitlines()[1:]
    assert term.owners([f"fairness {name}.ipynb" for name in names]) == names


def test_two_on_canvas_and_one_on_the_roster(term):
    term.enrol(NAMES)
    assert term.owners([f"chenbo_8_1_{L}.ipynb", f"chenbo_9_2_{L}.ipynb"]) == [HELD, HELD]


LATER = {
    "letter case": ("Ada Lovelace.ipynb", "ADA LOVELACE.ipynb", "Ada Lovelace"),
    "email, then canvas": ("Ada Lovelace.ipynb", "lovelaceada_7_1_a.ipynb", "Ada Lovelace"),
    "canvas, then email": ("lovelaceada_7_1_a.ipynb", "Ada_Lovelace.ipynb", "lovelaceada"),
    "changed surname": ("lovelaceada_7_1_a.ipynb", "kingada_7_2_mywork.ipynb", "lovelaceada"),
    "one number, two names": (f"ada_10_5_{L}.ipynb", f"bo_10_6_{L}.ipynb", HELD),
    "part of a name": ("Ada Lovelace.ipynb", "ada.ipynb", HELD),
    "more of a name": ("ada.ipynb", "Ada Lovelace.ipynb", HELD),
    "part of canvas's": ("lovelaceada_7_1_a.ipynb", "ada.ipynb", HELD),
    "canvas has more": ("ada.ipynb", "lovelaceada_7_1_a.ipynb", HELD),
    "turned round": ("Li Wei.ipynb", "Wei Li.ipynb", HELD),
    "someone else": ("Ada Lovelace.ipynb", "Ada King.ipynb", "Ada King"),
    "moodle's number": ("Ada L_7_assignsubmission_file/a", "Bo C_7_assignsubmission_file/a", HELD),
}


@pytest.mark.parametrize("case", LATER)
def test_a_later_download(term, case):
    first, second, expected = LATER[case]
    term.owners([first])
    assert term.owners([second]) == [expected]


def test_a_moodle_student_is_one_person_whatever_their_number(term):
    folder = "{}_assignsubmission_file/a.ipynb".format
    term.owners([folder("Ada L_1"), folder("Bo C_2"), folder("Kim Lee_3"), folder("Kim Lee_4")])
    later = [folder("Ada L_2"), folder("Bo C_1"), folder("Kim Lee_5")]
    assert term.owners(later, NEXT) == ["Ada L", "Bo C", HELD]
    assert [(p.participant(L), p.participant(NEXT)) for p in term.people][:2] == [
        ("1", "2"),
        ("2", "1"),
    ]
    assert len(list(term.people)) == 4


def test_another_assignments_worksheet_gives_no_number(term):
    term.enrol(WORKSHEET.format(1, 2, 3))
    term.enrol(WORKSHEET.format(1, 2, 3), NEXT)
    assert [person.participant(NEXT) for person in term.people] == ["", "", ""]
    term.enrol(WORKSHEET.format(4, 5, 6), NEXT)
    assert [person.participant(NEXT) for person in term.people] == ["4", "5", "6"]


@pytest.mark.parametrize(
    ("first", "roster", "name"),
    [
        ("lovelaceada_7_1_a.ipynb", CANVAS, ADA),
        ("kingada_7_1_a.ipynb", CANVAS, ADA),
        ("al1.ipynb", CANVAS, ADA),
        ("ada_lovelace.ipynb", NAMES, "Ada Lovelace"),
        (
            "Kim Lee_3_assignsubmission_file/a",
            WORKSHEET.format(1, 2, 3),
            "Kim Lee (kim2@example.org)",
        ),
    ],
)
def test_a_roster_that_comes_later_and_again_adds_nobody_twice(term, first, roster, name):
    term.owners([first])
    term.enrol(roster)
    term.enrol(roster)
    assert len(list(term.people)) == len(roster.splitlines()) - 1
    assert term.owners([first]) == [name]


@pytest.mark.parametrize("column", ["email", "remarks"])
def test_a_renumbered_roster_moves_nobodys_work(term, column):
    term.enrol(f"id,name,{column}\n2,Tom Smith,ts@example.org\n")
    term.owners(["Tom Smith.ipynb"])
    term.enrol(f"id,name,{column}\n2,Jane Smith,js@example.org\n3,Tom Smith,ts@example.org\n")
    assert [(p.name, p.ids) for p in term.people] == [
        ("Tom Smith", ["Tom Smith"]),
        ("Jane Smith", []),
    ]
    assert term.owners(["2.ipynb"]) == ["Jane Smith"]


def test_a_new_roster_renames_drops_and_keeps_apart(term):
    term.enrol(
        "name,id,email\nAda Lovelace,1,al@example.org\nBo Chen,2,\nKim Lee,3,k@example.org\n"
    )
    term.enrol("name,id,email\nA. King,9,al@example.org\nCy Dee,2,\nKim Lee,4,kl@example.org\n")
    found = [(person.name, person.enrolled) for person in term.people]
    assert found == [
        ("A. King", True),
        ("Bo Chen", False),
        ("Kim Lee", True),
        ("Cy Dee", True),
    ]


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("anon_a1B2c_88_x.ipynb", "anonymous Canvas"),
        ("LATE_anon_a1B2c_88_x.ipynb", "anonymous Canvas"),
        ("Participant_12_assignsubmission_file/x.ipynb", "anonymous Moodle"),
        ("Teilnehmerin_12_assignsubmission_file/x.ipynb", "anonymous Moodle"),
        ("Lab 1_al1_attempt_2026-10-05-23-23-01_x.ipynb", "Blackboard"),
        ("104840-170649 - Ada Lovelace - Oct 5, 2026 933 PM/x.ipynb", "Brightspace"),
        ("27236-46025 - Ada Lovelace - 05 March 2026 1612 - x.ipynb", "Brightspace"),
        ("assignment_1_export/submission_metadata.yml", "Gradescope"),
        ("assignment_1_export/submission_123456/x.ipynb", "Gradescope"),
    ],
)
def test_a_layout_that_is_not_read_is_refused_by_name(term, path, kind):
    with pytest.raises(UserError, match=kind):
        term.owners([path])


@pytest.mark.parametrize(
    "folder", ["Ada L_7_assignsubmission_file", "ada"], ids=["moodle", "plain"]
)
def test_one_students_odd_file_does_not_refuse_the_class(term, folder):
    assert None not in term.owners([f"{folder}/submission_123456/x.ipynb", "bo.ipynb"])


TYPED = st.text("aAé李 .-_/\\[*<'=\n", min_size=1)


@given(TYPED, TYPED)
def test_ids_are_safe_and_keep_people_apart(tmp_path_factory, one, other):
    people = People(tmp_path_factory.getbasetemp() / "nobody.json")
    first, second = (people.id_for(people.add(Person(name)), name) for name in (one, other))
    assert not set(first + second) & set("/\\[]*?<>\"'&{}") and first[0] not in ".-"
    assert first.casefold() != second.casefold()


@pytest.mark.parametrize(
    ("files", "owners"),
    [
        (["theotters_7_90_a.ipynb"], [HELD]),
        (["adasangels_7_90_a.ipynb", "chenbo_8_91_a.ipynb"], [HELD, "Chen, Bo"]),
        (["lovelacelads_7_90_a.ipynb", "theotters_8_91_a.ipynb"], [HELD, HELD]),
        (["kingada_7_90_a.ipynb", "chenrobert_8_91_a.ipynb"], ["Lovelace, Ada", "Chen, Bo"]),
    ],
)
def test_a_groups_name_with_one_members_number_is_held(term, files, owners):
    term.enrol(CANVAS)
    assert term.owners(files) == owners
    assert ("name every member" in term.questions) == (HELD in owners)
