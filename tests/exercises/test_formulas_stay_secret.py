"""A check shows numbers at which a wrong formula fails, and never the right formula."""

import re
from fractions import Fraction

import pytest
import sympy
from sympy import Eq

from helpers.exercises.attempt import passes
from helpers.exercises.catalogue import find_exercise
from helpers.exercises.judge import judge
from tests.exercises.every import EXERCISES


def is_algebra(exercise):
    return isinstance(exercise.practice_cases[0].expected, sympy.Basic)


# To ask every lesson would make all their cases in each process that collects the tests.
ALGEBRA = [e for e in EXERCISES if e.lesson == "05" and is_algebra(e)]
TOTAL, LINE, MEET = (
    find_exercise(f"05.{name}") for name in ("total_score_equation", "group_line", "lines_meet")
)
SLIPS = {
    "no return": lambda *a: None,
    "error": lambda *a: 1 / 0,
    "no parameters": lambda: 1,
    "text": lambda *a: "x",
    "number": lambda *a: 0.5,
    "method": lambda *a: a[-1].expand,
    "one letter": lambda *a: a[-1],
    "sum": lambda *a: sum(a),
    "stray letter": lambda *a: sum(a) + sympy.Symbol("z"),
    "root": lambda *a: sympy.sqrt(sum(a)),
    "irrational": lambda *a: sympy.sqrt(2) * a[-1] - a[0],
    "huge power": lambda *a: a[-1] ** 10**9,
    "over zero": lambda *a: a[-1] / 0,
    "nan": lambda *a: float("nan"),
    "inequality": lambda *a: a[-1] > a[0],
    "never true": lambda *a: Eq(1, 2),
    "matrix": lambda *a: sympy.Matrix(a),
}
WRONG_ANSWERS = [
    pytest.param(exercise, answer, id=f"{exercise.id}-{name}")
    for exercise in ALGEBRA
    for name, answer in [*SLIPS.items(), *((m.name, m.answer) for m in exercise.mistakes)]
]


def pasted(exercise, text):
    """An answer that returns the text, or None if that is not Python."""
    code = text.removeprefix("return ")
    if code.count(" = ") == 1:
        code = f"Eq({code.replace(' = ', ', ')})"
    notebook = {"__name__": "__main__", "Eq": Eq, "y": sympy.Symbol("y")}
    try:
        exec(f"def f({', '.join(exercise.practice_cases[0].arguments)}): return {code}", notebook)
    except (SyntaxError, NameError):
        return None
    return notebook["f"]


def quoted(message):
    return re.findall("`([^`]+)`", message)


def passing(exercise, texts):
    answers = {text: pasted(exercise, text) for text in texts}
    # Whatever fails the practice inputs fails the check, which would spend seconds on the cause.
    likely = {
        t: a for t, a in answers.items() if a and passes(exercise, a, exercise.practice_cases)
    }
    return [text for text, answer in likely.items() if judge(exercise, answer).passed]


def wrong_as(answer):
    """The same function, as a student's and not the course's."""
    return type(answer)(answer.__code__, answer.__globals__ | {"__name__": "__main__"})


def test_no_algebra_is_left_out_of_these_tests():
    assert [e.id for e in EXERCISES if is_algebra(e) and e not in ALGEBRA] == []


@pytest.mark.parametrize(
    ("exercise", "text"),
    [(TOTAL, "mu = (N - mu)*x + mu*y"), (LINE, "1 + x - x/p"), (MEET, "Eq(x/p_a, x/p_b)")],
    ids=["total", "line", "meet"],
)
def test_a_right_formula_would_pass_if_it_were_shown_and_pasted(exercise, text):
    assert passing(exercise, [text]) == [text]


@pytest.mark.parametrize(("exercise", "answer"), WRONG_ANSWERS)
def test_nothing_shown_for_a_wrong_formula_passes_when_pasted(exercise, answer):
    verdict = judge(exercise, wrong_as(answer), marking=True)
    lines = [line for text in verdict.evidence.values() for line in text.splitlines()]
    assert passing(exercise, [*lines, *quoted(verdict.message)]) == []
    assert re.fullmatch(r"[-\d./]+|an equation that is \w+ there", verdict.evidence["Expected"])


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.id)
def test_no_expected_result_passes_when_pasted(exercise):
    assert passing(exercise, [judge(exercise, lambda *a: None).evidence["Expected"]]) == []


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.id)
def test_no_code_in_the_message_of_a_mistake_is_the_answer(exercise):
    code = {text for mistake in exercise.mistakes for text in quoted(mistake.message)}
    uses_an_argument = re.compile(rf"\b({'|'.join(exercise.practice_cases[0].arguments)})\b")
    assert passing(exercise, filter(uses_an_argument.search, code)) == []


@pytest.mark.parametrize(
    ("exercise", "mistake"),
    [pytest.param(e, m, id=f"{e.id}-{m.name}") for e in ALGEBRA for m in e.mistakes],
)
def test_the_numbers_are_possible_short_and_truly_described(exercise, mistake):
    evidence = judge(exercise, wrong_as(mistake.answer)).evidence
    shown = dict(pair.split(" = ") for pair in evidence["Try"].split(", "))
    assert all(re.fullmatch(r"\d+(\.\d\d?)?", text) for text in shown.values())
    point = {name: sympy.Rational(text) for name, text in shown.items()}
    assert all(value <= 1 for name, value in point.items() if name not in ("N", "mu"))
    right, made = exercise.reference(**point), evidence.get("Yours makes", "")
    if exercise is LINE:
        assert Fraction(evidence["Expected"]) == right and 0 <= right <= 1
        assert not made or Fraction(made) == mistake.answer(**point) != right
        return
    assert evidence["Expected"] == f"an equation that is {str(right).lower()} there"
    if sides := re.fullmatch(r"(\S+) = (\S+), which is (true|false)", made):
        assert Fraction(sides[1]) - Fraction(sides[2]) == mistake.answer(**point)
        assert sides[3] != str(right).lower()


Y, Z = sympy.symbols("y z")
# The exercise, a wrong answer, and the evidence's "Try", "Expected" and "Yours makes".
WORKED = {
    "a formula": (LINE, lambda p, x: 1 + (1 - p) / p * x, "p = 0.2, x = 0.1", "0.6", "1.4"),
    "a number that is right once": (LINE, lambda p, x: 0.6, "p = 0.8, x = 0.4", "0.9", "0.6"),
    "y equals": (LINE, lambda p, x: Eq(Y, x / 3), "p = 0.2, x = 0.1", "0.6", "1/30"),
    "undefined at first": (LINE, lambda p, x: 1 / (5 * p - 1), "p = 0.8, x = 0.4", "0.9", "1/3"),
    "left side larger": (
        TOTAL,
        lambda N, mu, x, y: Eq(N * x + mu * y, mu),
        "N = 10, mu = 2, x = 0.15, y = 0.4",
        "an equation that is true there",
        "2.3 = 2, which is false",
    ),
    "always true": (
        TOTAL,
        lambda N, mu, x, y: mu - mu,
        "N = 10, mu = 2, x = 0.8, y = 0.4",
        "an equation that is false there",
        "0 = 0, which is true",
    ),
    "a lost solution": (
        MEET,
        lambda p_a, p_b, x: Eq(x, 0),
        "p_a = 0.2, p_b = 0.2, x = 0.8",
        "an equation that is true there",
        "0.8 = 0, which is false",
    ),
    "an extra solution": (
        MEET,
        lambda p_a, p_b, x: Eq(x * (p_a - p_b) * (x - 1), 0),
        "p_a = 0.2, p_b = 0.1, x = 1",
        "an equation that is false there",
        "0 = 0, which is true",
    ),
    "either of two": (
        MEET,
        lambda p_a, p_b, x: Eq(x, 1) | Eq(p_a, p_b),
        "p_a = 0.2, p_b = 0.1, x = 0",
        "an equation that is true there",
        "0.2 = 0.1 or 0 = 1, which is false",
    ),
    "a stray letter": (
        MEET,
        lambda p_a, p_b, x: Eq(Z, x),
        "p_a = 0.2, p_b = 0.1, x = 0",
        "an equation that is true there",
        "z = 0, which still has a letter in it",
    ),
}


@pytest.mark.parametrize("name", WORKED)
def test_a_wrong_answer_is_worked_through_with_numbers(name):
    exercise, answer, *wanted = WORKED[name]
    evidence = judge(exercise, answer).evidence
    assert [evidence[label] for label in ("Try", "Expected", "Yours makes")] == wanted
