"""What the course remembers of a person through merges, assignments and new rosters."""

import pytest

from helpers.errors import UserError
from helpers.grading.handins.enrolment import enrol
from helpers.grading.handins.identity import give, identify
from helpers.grading.handins.people import People, Person
from helpers.grading.handins.platforms import CANVAS, Claim
from helpers.grading.handins.register import HandIn, Register
from helpers.grading.handins.roster import Enrolled, Roster


@pytest.fixture
def people(tmp_path):
    return People(tmp_path / "people.json")


@pytest.mark.parametrize("kept_first", [list, reversed])
def test_a_merge_keeps_all_that_was_known_under_the_rosters_name(people, kept_first):
    listed = Person("Ada Lovelace", ["ada"], [], {CANVAS: "7"}, ["al1"], "al@example.org", True)
    emailed = Person("Countess", ["countess"], ["Addie"], {"moodle a": "3"})
    people.merge(*kept_first([people.add(listed), people.add(emailed)]))
    (person,) = people
    assert (person.name, person.email, person.enrolled) == ("Ada Lovelace", "al@example.org", True)
    assert person.numbers == {CANVAS: "7", "moodle a": "3"}
    assert sorted(person.ids) == ["ada", "countess"]
    assert people.with_name("Addie") == people.with_name("al1") == [person]


def test_where_two_rows_disagree_the_first_named_wins(people):
    kept = Person("Ada", ["a"], numbers={CANVAS: "7"}, email="a@example.org")
    other = Person("Bo", ["b"], numbers={CANVAS: "8"}, email="b@example.org")
    people.merge(people.add(kept), people.add(other))
    assert (kept.name, kept.ids, kept.numbers) == ("Ada", ["a", "b"], {CANVAS: "7"})
    assert kept.email == "a@example.org"


def test_nobody_is_merged_with_themselves(people):
    ada = people.add(Person("Ada"))
    with pytest.raises(UserError, match="already"):
        people.merge(ada, ada)
    assert list(people) == [ada]


@pytest.fixture
def namesakes(people):
    people.add(Person("Kim Lee", ["first"], numbers={CANVAS: "7"}))
    people.add(Person("Kim Lee", ["second"], roster_ids=["kl2"]))
    people.add(Person("Ada Lovelace", ["third"]))
    return people


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("kim lee (7)", "first"),
        ("7", "first"),
        ("Kim Lee (kl2)", "second"),
        ("SECOND", "second"),
        ("Lovelace, Ada", "third"),
    ],
)
def test_whom_an_instructor_means(namesakes, typed, found):
    assert namesakes.find(typed).ids == [found]


@pytest.mark.parametrize(("typed", "problem"), [("Kim Lee", "Several"), ("Ada", "Nobody")])
def test_an_instructors_meaning_is_never_guessed(namesakes, typed, problem):
    with pytest.raises(UserError, match=problem):
        namesakes.find(typed)


@pytest.mark.parametrize("doubt", ["", "A group's?"])
def test_only_a_students_own_handin_teaches_their_name_and_number(people, doubt):
    ada = people.add(Person("Ada"))
    handin = HandIn(Claim("countess", CANVAS, "7", doubt), "a", "a")
    give(handin, ada, people, "a")
    assert [people.with_id(owner) for owner in handin.owners] == [ada]
    assert people.with_number(CANVAS, "7") is (None if doubt else ada)
    assert people.in_file_name("countess") == ([] if doubt else [ada])


def test_a_first_name_that_a_classmate_shares_does_not_become_a_nickname(people):
    lee, _ = people.add(Person("Kim Lee")), people.add(Person("Kim Park"))
    give(HandIn(Claim("kim"), "a", "a"), lee, people, "a")
    assert people.in_file_name("kim") == []


# What is known of Ada Lovelace, a row of the new roster, and whether the row is hers.
ROWS = {
    "her Canvas number": ({"numbers": {CANVAS: "7"}}, Enrolled("Bo Chen", canvas="7"), True),
    "another Canvas number": (
        {"numbers": {CANVAS: "7"}, "roster_ids": ["al1"]},
        Enrolled("Ada Lovelace", ("al1",), canvas="8"),
        False,
    ),
    "her id and a new surname": ({"roster_ids": ["al1"]}, Enrolled("Ada King", ("AL1",)), True),
    "her row's number": ({"roster_ids": ["1"]}, Enrolled("Bo Chen", ("1",)), False),
    "her address": (
        {"roster_ids": ["a@example.org"], "email": "a@example.org"},
        Enrolled("Bo Chen", ("A@example.org",), "A@example.org"),
        True,
    ),
    "another address": (
        {"email": "b@example.org"},
        Enrolled("Ada Lovelace", ("a@example.org",), "a@example.org"),
        True,
    ),
    "her account": ({"numbers": {"exchange": "al1"}}, Enrolled("Bo Chen", ("al1",)), True),
    "her participant number, in what may be another assignment's worksheet": (
        {"numbers": {"moodle a": "3"}},
        Enrolled("Ada King", participant="3"),
        False,
    ),
    "only her participant number": (
        {"numbers": {"moodle a": "3"}},
        Enrolled("Bo Chen", participant="3"),
        False,
    ),
}


@pytest.mark.parametrize("case", ROWS)
def test_a_row_of_a_new_roster(people, case):
    known, row, is_hers = ROWS[case]
    ada = people.add(Person("Ada Lovelace", ["ada"], enrolled=True, **known))
    enrol(people, Roster([row]), "a")
    assert (ada.enrolled, len(list(people))) == (is_hers, 1 if is_hers else 2)


@pytest.mark.parametrize(("known", "listed"), [(1, 2), (2, 1), (2, 2)])
def test_a_roster_does_not_guess_between_namesakes_who_have_handed_in(people, known, listed):
    earlier = [people.add(Person("Kim Lee", [f"kim{n}"])) for n in range(known)]
    enrol(people, Roster([Enrolled("Kim Lee", (f"id{n}",)) for n in range(listed)]), "a")
    assert not any(person.enrolled for person in earlier)


@pytest.mark.parametrize(
    ("second", "sequence", "owners"),
    [
        pytest.param(Claim("Lovelace, Ada"), None, ["Ada Lovelace"], id="under another spelling"),
        pytest.param(Claim("Bo Chen"), None, ["Ada Lovelace", "Bo Chen"], id="from a classmate"),
        pytest.param(Claim("lovelaceada", CANVAS, "7"), 5, ["Ada Lovelace"] * 2, id="on Canvas"),
    ],
)
def test_an_emailed_notebook_that_comes_again(people, tmp_path, second, sequence, owners):
    register = Register(tmp_path)
    register.add(HandIn(Claim("Ada Lovelace"), "first", "same"), None)
    identify(register, people, "a")
    register.add(HandIn(second, "second", "same", sequence=sequence), None)
    identify(register, people, "a")
    assert [people.with_id(handin.owners[0]).name for handin in register] == owners
