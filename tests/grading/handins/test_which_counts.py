"""Which of a person's hand-ins counts, from the register alone."""

from datetime import datetime

import pytest

from helpers.errors import UserError
from helpers.grading.handins.platforms import CANVAS, EXCHANGE, Claim
from helpers.grading.handins.register import HandIn, Register
from helpers.grading.handins.which_counts import choose_handin
from helpers.grading.status import Fault

FAULT = Fault("damaged file", "It is cut short.")


def handin(file, system="", answered=8, **rest):
    claim = Claim("ada", system, "7" if system else "")
    return HandIn(claim, file, rest.pop("digest", file), answered=answered, **rest)


def canvas(file, sequence, **rest):
    return handin(file, CANVAS, sequence=sequence, **rest)


# The hand-ins, the one that counts, and the one that the instructor is asked about.
STANDINGS = {
    "half of the answers are enough": (
        [handin("a", arrival=1), handin("b", answered=4, arrival=2)],
        ("b", None),
    ),
    "under half are not": (
        [handin("a", answered=9, arrival=1), handin("b", answered=4, arrival=2)],
        ("a", None),
    ),
    "two blanks": (
        [handin("a", answered=0, arrival=1), handin("b", answered=0, arrival=2)],
        ("b", None),
    ),
    "a later one is damaged": (
        [handin("a", arrival=1), handin("b", fault=FAULT, arrival=2)],
        ("a", None),
    ),
    "all are damaged": ([handin("a", fault=FAULT)], (None, None)),
    "the file's time beats the order of grading": (
        [handin("a", modified=103, arrival=1), handin("b", modified=100, arrival=2)],
        ("a", None),
    ),
    "two seconds are only a zip's rounding": (
        [handin("a", modified=102, arrival=1), handin("b", modified=100, arrival=2)],
        ("b", None),
    ),
    "together and a second apart": (
        [handin("a", modified=101, answered=5), handin("b", modified=100)],
        ("a", None),
    ),
    "together and undated": ([handin("a"), handin("b", answered=7)], ("a", "b")),
    "together and one undated": ([handin("a", modified=100), handin("b")], ("a", "b")),
    "the platform's count beats the file's time": (
        [canvas("a", 2, modified=100), canvas("b", 1, modified=900, arrival=2)],
        ("a", None),
    ),
    "the same count leaves it to the time": (
        [canvas("a", int("5000"), modified=900), canvas("b", 5000, modified=100, arrival=2)],
        ("a", None),
    ),
    "a download after an email": (
        [handin("a", modified=100, arrival=1), canvas("b", 1, modified=900, arrival=2)],
        ("b", "a"),
    ),
    "a download of what was emailed": (
        [handin("a", arrival=1), canvas("b", 1, digest="a", arrival=2)],
        ("b", None),
    ),
    "a new email after a download": (
        [canvas("a", 1, modified=100, arrival=1), handin("b", modified=900, arrival=2)],
        ("b", None),
    ),
    "an email that was saved after a download, but came before it": (
        [
            canvas("a", 1, modified=1.7e9, arrival=1),
            handin("b", modified=1.8e9, arrival=2, dated_by_hand="2020-01-01T12:00"),
        ],
        ("b", "a"),
    ),
    "an email that came after a download": (
        [
            canvas("a", 1, modified=1.7e9, arrival=1),
            handin("b", modified=1.8e9, arrival=2, dated_by_hand="2026-01-01T12:00"),
        ],
        ("b", None),
    ),
    "an old email after a download": (
        [canvas("a", 1, modified=900, arrival=1), handin("b", modified=100, arrival=2)],
        ("b", "a"),
    ),
    "a preferred one with few answers": (
        [handin("a", answered=1, arrival=1, preferred_at=3), handin("b", arrival=2)],
        ("a", None),
    ),
    "the last preference": (
        [handin("a", arrival=1, preferred_at=4), handin("b", arrival=2, preferred_at=3)],
        ("a", None),
    ),
    "a new one after a preference": (
        [handin("a", arrival=1, preferred_at=2), handin("b", arrival=3)],
        ("b", None),
    ),
    "an old download after a preference": (
        [canvas("a", 2, arrival=1, preferred_at=2), canvas("b", 1, arrival=3)],
        ("a", None),
    ),
    "a blank after a preference": (
        [handin("a", arrival=1, preferred_at=2), handin("b", answered=0, arrival=3)],
        ("a", None),
    ),
}


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("case", STANDINGS)
def test_the_one_that_counts(case, order):
    handins, expected = STANDINGS[case]
    own = choose_handin(list(order(handins)))
    assert tuple(h and h.file for h in (own.counted, own.rival)) == expected


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        pytest.param(canvas("a", 4), (5000, 1, 100, False), id="an earlier upload"),
        pytest.param(canvas("a", int("5000")), (5000, 1, 100, True), id="the same upload"),
        pytest.param(canvas("a", 6000), (6000, 2, 900, True), id="a later upload"),
        pytest.param(canvas("a", None), (5000, 1, 100, False), id="no count"),
        pytest.param(
            handin("a", EXCHANGE, sequence=6000), (5000, 1, 100, False), id="another platform"
        ),
    ],
)
def test_only_a_later_upload_makes_the_same_notebook_newer(again, expected):
    first = canvas("a", 5000, arrival=1, modified=100)
    again.arrival, again.modified, again.late = 2, 900, True
    first.absorb(again)
    assert (first.sequence, first.arrival, first.modified, first.late) == expected


@pytest.mark.parametrize(
    ("system", "sequence", "expected"),
    [
        (EXCHANGE, 86_400_000_001, datetime(1970, 1, 2, microsecond=1)),
        (EXCHANGE, None, None),
        (CANVAS, 5, None),
        ("moodle", 5, None),
    ],
    ids=str,
)
def test_only_the_exchange_says_when_work_came(system, sequence, expected):
    assert handin("a", system, sequence=sequence).exchange_time == expected


@pytest.mark.parametrize(
    ("claim", "kept"),
    [
        pytest.param(Claim("ada"), 1, id="from the same student"),
        pytest.param(Claim("bo"), 2, id="from a classmate"),
        pytest.param(Claim("ada", CANVAS, "8"), 2, id="from a namesake"),
        pytest.param(Claim("now", EXCHANGE, "now"), 1, id="the copy under its owner's id"),
        pytest.param(Claim("once", EXCHANGE, "once"), 1, id="the copy under a past owner's"),
    ],
)
def test_the_same_notebook_after_the_register_is_opened_again(tmp_path, claim, kept):
    register = Register(tmp_path)
    register.add(handin("a", owners=["now"], past_owners=["once"]), b"{}")
    register.save()
    register = Register(tmp_path)
    register.add(HandIn(claim, "b", "a"), b"{}")
    assert len(list(register)) == kept


@pytest.fixture
def register(tmp_path):
    register = Register(tmp_path)
    for path in ("ada/work.ipynb", "bo/work.ipynb", "late/cy.ipynb"):
        register.add(handin(path), None)
    return register


@pytest.mark.parametrize("how", ["code", "code in capitals", "path", "name"])
def test_a_handin_is_found_by(register, how):
    *_, cy = register
    typed = {"code": cy.code, "code in capitals": cy.code.upper(), "path": cy.file}
    assert register.find(typed.get(how, "cy.ipynb")) is cy


@pytest.mark.parametrize(("typed", "problem"), [("work.ipynb", "Several"), ("late", "No hand-in")])
def test_a_handin_is_never_guessed(register, typed, problem):
    with pytest.raises(UserError, match=problem):
        register.find(typed)
