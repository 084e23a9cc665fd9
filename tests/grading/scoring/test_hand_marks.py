"""A hand mark belongs to its text, and replaces only what its marker saw."""

import pytest

from helpers.grading.scoring.hand_marks import key_of
from helpers.grading.scoring.record import AutoMark
from tests.grading.made_up import OTHER, PARTS, QUESTION, TEST, Ada, with_points


def stands(ada, item=QUESTION, **rules):
    mark = ada.result(**rules).items[item]
    return mark.points, mark.comment


@pytest.mark.parametrize(
    ("item", "one", "other", "is_same"),
    [
        pytest.param(QUESTION, "a b", " a\nb ", True, id="prose, rewrapped"),
        pytest.param(QUESTION, "a b", "a c", False, id="prose, reworded"),
        pytest.param(TEST, "a\n b", "a\n b\n", True, id="code, with a last newline"),
        pytest.param(TEST, "a\n b", "a\nb", False, id="code, indented otherwise"),
    ],
)
def test_what_counts_as_the_same_answer(item, one, other, is_same):
    assert (key_of(PARTS[item], one) == key_of(PARTS[item], other)) == is_same


@pytest.mark.parametrize("given", [dict(points=0), dict(extra=1), dict(comment="Good")], ids=str)
def test_the_least_that_a_marker_gives_leaves_and_returns_with_its_text(given):
    def by_hand():
        item = ada.result().items[QUESTION]
        found = dict(points=item.manual, extra=item.extra, comment=item.comment or None)
        return {name: value for name, value in found.items() if value is not None}

    ada = Ada().hand_in().mark(**given).mark(OTHER, points=2).hand_in("The second.")
    assert by_hand() == {} and f"marked afresh: {QUESTION}." in ada.result().note
    ada.mark(points=1).hand_in("First.")
    assert by_hand() == given


def test_a_notebook_that_is_read_in_another_way_keeps_its_mark():
    ada = Ada().hand_in().mark(points=2)
    ada.records[ada.handins[0]].answers[QUESTION] = "First. And some of the question."
    assert stands(ada) == (2, "")


@pytest.mark.parametrize(
    ("given", "most", "now"), [(3, 10, 10), (2, 10, 6.67), (3, 1, 1), (0, 5, 0)]
)
def test_it_keeps_its_share_when_the_points_change(given, most, now):
    ada = Ada().hand_in().mark(points=given)
    assert stands(ada, scheme=with_points(QUESTION, most))[0] == now


@pytest.mark.parametrize(
    ("before", "by_hand", "after", "counts"),
    [(0, 0.5, 1, 1), (0, 0.5, 0.25, 0.5), (1, 0, 1, 0), (0.5, 0, 1, 0), (0, 0, 1, 0)],
)
def test_a_raised_mark_gives_way_to_a_mended_test(before, by_hand, after, counts):
    ada = Ada().hand_in(points={TEST: before}).mark(TEST, points=by_hand)
    ada.records[ada.handins[0]].marks[TEST] = AutoMark(after, "passed")
    assert stands(ada, TEST)[0] == counts


def from_a_sheet(ada, file, **changes):
    return ada.mark(source=file, seen=0, row="the code", **changes)


@pytest.mark.parametrize(
    ("file", "comment", "shown"),
    [
        ("ana.csv", "Quite different.", "Quite different."),
        ("ana (1).csv", "Quite different.", "Quite different."),
        ("ana.xlsx", "", ""),
        ("final.csv", "Say why it is so.", "Say why it is so."),
        ("ben.csv", "Quite different.", "Say wyh it is.\n\nQuite different."),
    ],
)
def test_a_corrected_comment_replaces_the_markers_own_and_joins_anothers(file, comment, shown):
    ada = from_a_sheet(Ada().hand_in(), "ana.csv", points=2, comment="Say wyh it is.")
    assert stands(from_a_sheet(ada, file, comment=comment)) == (2, shown)


@pytest.mark.parametrize(("settled", "comment"), [(1, "Weak."), (3, "Strong."), (2, "")])
def test_settling_a_dispute_keeps_the_comment_of_the_mark_that_was_upheld(settled, comment):
    ada = from_a_sheet(Ada().hand_in(), "ana.csv", points=1, comment="Weak.")
    from_a_sheet(ada, "ben.csv", points=3, comment="Strong.")
    assert "has 1 in ana.csv but 3 in ben.csv" in ada.result().note and stands(ada)[0] is None
    assert stands(ada.mark(points=settled)) == (settled, comment)


def test_a_comment_that_only_starts_like_another_markers_is_joined_to_it():
    one, other = (f"The first claim is right, but {end}." for end in ("say why", "give the rates"))
    ada = from_a_sheet(Ada().hand_in(), "ana.csv", points=2, comment=one)
    assert stands(from_a_sheet(ada, "ben.csv", comment=other)) == (2, f"{one}\n\n{other}")


@pytest.mark.parametrize(
    ("first", "overruling", "shown"),
    [
        ("No mesure.", dict(points=3, comment="I agree."), "I agree."),
        ("No mesure.", dict(comment="Name one."), "Name one."),
        ("", dict(points=3, comment="I agree."), "I agree."),
        ("", dict(points=1, comment="I agree."), "I agree.\n\nNo measure."),
        ("", dict(comment="Name one."), "Name one.\n\nNo measure."),
        ("No mesure.", dict(points=3), "No measure."),
    ],
)
def test_correcting_a_comment_that_was_overruled_does_not_bring_it_back(first, overruling, shown):
    ada = from_a_sheet(Ada().hand_in(), "ana.csv", points=1, comment=first).mark(**overruling)
    assert stands(from_a_sheet(ada, "ana.csv", comment="No measure."))[1] == shown
