"""The exercises of lesson 09: what each rule costs, the lottery, who pays, and reweighing."""

import math

import numpy as np
import pandas as pd

from helpers.data import load_credit_scores
from helpers.exercises.choices import Plan
from helpers.exercises.compare import same
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled_with_gaps
from helpers.metrics import group_rates
from helpers.mitigation import cut_table, cuts_reaching, reweigh, total_profit

lesson = Lesson("09")

lesson.prediction(
    "repay_at_38", "At a score of 38, what share of Black borrowers repaid?", percent=True
)
lesson.prediction(
    "cheaper_rule",
    "Which rule costs the bank less?",
    choices=["demographic parity", "equal opportunity"],
)
lesson.prediction(
    "single_cut_share", "What share of the greatest profit does a single cut keep?", percent=True
)
lesson.prediction(
    "gainers_repay",
    "Of the Black applicants who gain a loan by demographic parity, what share would repay?",
    percent=True,
)
lesson.prediction("gap_left", "What share of the gap is left after reweighing?", percent=True)


def _loans(rng: np.random.Generator, size: int) -> Arguments:
    repaid, approved = (rng.random((2, size + 2)) < 0.6).astype(int).tolist()
    return {"repaid": repaid, "approved": approved, "loss": int(rng.integers(2, 9))}


@lesson.exercise(
    title="The bank's profit",
    examples=[
        {"repaid": [1, 1, 0, 0], "approved": [1, 1, 1, 0], "loss": 4},
        {"repaid": [1, 0], "approved": [0, 0], "loss": 4},
    ],
    generate=_loans,
    hints=[
        "Only approved people change the total. What does each of them add, or take away?",
        "Start a total at 0, and loop with `for did_repay, was_approved in zip(repaid, approved):`",
        "If `was_approved` is 1, add 1 when `did_repay` is 1, and subtract `loss` when it is 0.",
    ],
)
def profit(repaid: list[int], approved: list[int], loss: float) -> float:
    return total_profit(repaid, approved, loss=loss)


@profit.steps
def _(repaid: list[int], approved: list[int], loss: float) -> dict[str, object]:
    good = int(np.dot(repaid, approved))
    bad = sum(approved) - good
    return {
        "Approved and repaid": good,
        "Approved and did not repay": bad,
        "Lost on the bad loans": bad * loss,
    }


@profit.mistake("You counted everyone. A person who is refused neither earns nor costs anything.")
def lent_to_everyone(repaid: list[int], approved: list[int], loss: float) -> float:
    return sum(repaid) - loss * (len(repaid) - sum(repaid))


@profit.mistake("You added the loss. It is given as a positive number, so subtract it.")
def added_the_loss(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.dot(repaid, approved) + loss * np.greater(approved, repaid).sum()


@profit.mistake("You took a bad loan to cost 4. Use the argument `loss`, which varies.")
def always_lost_four(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.dot(repaid, approved) - 4 * np.greater(approved, repaid).sum()


@profit.mistake(
    "You subtract the loss for everyone who is not a good loan, and that includes the people who "
    "were refused. Subtract it only for those who were approved and did not repay."
)
def charged_for_refusals(repaid: list[int], approved: list[int], loss: float) -> float:
    good = np.dot(repaid, approved)
    return good - loss * (len(repaid) - good)


@profit.mistake(
    "You subtract the loss for everyone who would default, even those who were refused. The bank "
    "cannot lose money that it never lent."
)
def charged_for_every_defaulter(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.dot(repaid, approved) - loss * (len(repaid) - sum(repaid))


@profit.mistake(
    "Your function stops after the first person. `return` belongs after the loop: indent it as "
    "far as `for`, and no further."
)
def stopped_after_one_person(repaid: list[int], approved: list[int], loss: float) -> float:
    return approved[0] * (1 if repaid[0] else -loss)


@profit.mistake(
    "You earn 1 on everyone who would repay, even those who were refused. A good loan is one "
    "that was approved *and* repaid."
)
def earned_on_every_repayer(repaid: list[int], approved: list[int], loss: float) -> float:
    return sum(repaid) - loss * np.greater(approved, repaid).sum()


@profit.mistake(
    "You worked from the two totals, as if everyone who would repay had been approved. Take each "
    "person's two values together."
)
def worked_from_the_totals(repaid: list[int], approved: list[int], loss: float) -> float:
    return sum(repaid) - loss * (sum(approved) - sum(repaid))


@profit.mistake(
    "You counted only the good loans. Each approved person who does not repay takes `loss` away."
)
def forgot_the_bad_loans(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.dot(repaid, approved)


@profit.mistake("A bad loan costs 1 in your sum. It should cost `loss`.")
def lost_only_one(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.dot(repaid, approved) - np.greater(approved, repaid).sum()


@profit.mistake(
    "You charge the loss for people who would repay and were refused. A bad loan is the other "
    "way round: approved, and not repaid."
)
def swapped_the_lists(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.dot(repaid, approved) - loss * np.greater(repaid, approved).sum()


@profit.mistake(
    "Your result comes from the last loan alone. Each loan must be *added* to the total so far."
)
def kept_only_the_last_loan(repaid: list[int], approved: list[int], loss: float) -> float:
    loans = [1 if good else -loss for good, lent in zip(repaid, approved, strict=True) if lent]
    return loans[-1] if loans else 0


@profit.mistake(
    "You added up the people who were refused. A 1 in `approved` means that the loan was made."
)
def counted_the_refused(repaid: list[int], approved: list[int], loss: float) -> float:
    return np.greater(repaid, approved).sum() - loss * (np.add(repaid, approved) == 0).sum()


def _scores_and_target(rng: np.random.Generator, size: int) -> Arguments:
    # Eighths are exact in binary, so no way of counting the places meets a rounding error.
    step = 5 if size < 4 else 2.5
    return {
        "scores": (step * rng.integers(0, int(100 / step) + 1, size + 2)).tolist(),
        "target": int(rng.integers(1, 8)) / 8,
    }


@lesson.exercise(
    title="The cut for a target",
    examples=[
        {"scores": [40, 70, 10, 55], "target": 0.5},
        {"scores": [40, 70, 10, 55], "target": 0.625},
        {"scores": [60, 20, 60, 60], "target": 0.5},
        {"scores": [30, 80], "target": 1.0},
        {"scores": [0, 100, 37.5], "target": 0.5},
        {"scores": [0, 100, 37.5], "target": 0.25},
        {"scores": [0, 100, 37.5], "target": 0.75},
    ],
    generate=_scores_and_target,
    hints=[
        "Line the people up from the best score down, and let them in one at a time. When can "
        "you stop?",
        "Loop over `sorted(scores, reverse=True)`, and count the people let in so far.",
        "As soon as that count divided by `len(scores)` is `>= target`, return the score of the "
        "person you have just let in.",
    ],
)
def cut_for_target(scores: list[float], target: float) -> float:
    table = cut_table(np.ones(len(scores)), scores, loss=0)
    return cuts_reaching(table, "selection_rate", target)["all"]


@cut_for_target.steps
def _(scores: list[float], target: float) -> dict[str, object]:
    return {
        "Best first": sorted(scores, reverse=True),
        "The target, in people": target * len(scores),
        "So the fewest to let in": math.ceil(target * len(scores)),
    }


@cut_for_target.mistake(
    "Your cut is always a whole number, but a score can be 37.5. Return one from the list."
)
def tried_only_whole_numbers(scores: list[float], target: float) -> float:
    return max(cut for cut in range(101) if np.mean(np.array(scores) >= cut) >= target)


@cut_for_target.mistake("That is how many people to let in. Return the last one's *score*.")
def returned_the_places(scores: list[float], target: float) -> float:
    return math.ceil(target * len(scores))


@cut_for_target.mistake(
    "Your cut is one place too far down, or off the end. Positions start at 0, so the third "
    "person is at position 2."
)
def counted_positions_from_one(scores: list[float], target: float) -> float:
    return sorted(scores, reverse=True)[math.ceil(target * len(scores))]


@cut_for_target.mistake(
    "You counted up from the lowest score. The approved people are those at the top, so sort with "
    "`reverse=True`."
)
def counted_from_the_bottom(scores: list[float], target: float) -> float:
    return sorted(scores)[math.ceil(target * len(scores)) - 1]


@cut_for_target.mistake(
    "When the target comes to a whole number of people, you let in one too many. Reaching the "
    "target exactly is enough: compare with `>=`, and remember that the second person is at "
    "position 1."
)
def went_one_too_far(scores: list[float], target: float) -> float:
    return sorted(scores, reverse=True)[int(target * len(scores))]


@cut_for_target.mistake(
    "You rounded the number of places down, so the cut can fall short of the target. To approve "
    "at least 2.5 people you must approve 3. `np.ceil` rounds up."
)
def rounded_the_places_down(scores: list[float], target: float) -> float:
    return sorted(scores, reverse=True)[int(target * len(scores)) - 1]


@cut_for_target.mistake(
    "You rounded the number of places to the nearest whole number, which can fall short of the "
    "target. Always round up, as `np.ceil` does."
)
def rounded_to_the_nearest(scores: list[float], target: float) -> float:
    return sorted(scores, reverse=True)[round(target * len(scores)) - 1]


@cut_for_target.mistake(
    "A quantile can fall between two scores, and can approve too few people. Return a score from "
    "the list: that of the last person who must be let in."
)
def took_a_quantile(scores: list[float], target: float) -> float:
    return np.quantile(scores, 1 - target)


@cut_for_target.mistake("You went through the scores in the order given. Sort them first.")
def forgot_to_sort(scores: list[float], target: float) -> float:
    return scores[math.ceil(target * len(scores)) - 1]


@cut_for_target.mistake(
    "You counted each different score once. The target is a share of the *people*, so two people "
    "with the same score take two places."
)
def merged_the_ties(scores: list[float], target: float) -> float:
    return sorted(set(scores), reverse=True)[math.ceil(target * len(set(scores))) - 1]


@cut_for_target.mistake(
    "You always return the lowest score. It does reach the target, but we want the *highest* cut "
    "that does. Try the scores from the top down, and stop at the first that is enough."
)
def returned_the_lowest_score(scores: list[float], target: float) -> float:
    return min(scores)


@cut_for_target.mistake(
    "You return the first score in the list that approves enough people, but a higher one may do "
    "so too. Try them in order, from the highest down."
)
def took_the_first_that_is_enough(scores: list[float], target: float) -> float:
    return next(cut for cut in scores if np.mean(np.array(scores) >= cut) >= target)


@cut_for_target.mistake(
    "Your function stopped with a TypeError. If it speaks of indices, a position was not a whole "
    "number: even 2.0 will not do, and `int` makes it one. If it speaks of NoneType, note that "
    "`.sort()` returns nothing, while `sorted(...)` returns the list."
)
def used_a_float_as_a_position(scores: list[float], target: float) -> float:
    return sorted(scores, reverse=True)[target * len(scores) - 1]  # type: ignore[call-overload]


@cut_for_target.mistake(
    "You always return the highest score. Are you comparing a *number* of people with `target`, "
    "which is a share?"
)
def compared_a_count_with_a_share(scores: list[float], target: float) -> float:
    return max(scores)


_THREE_SCORES = pd.DataFrame(
    {"score": [20.0, 50.0, 80.0], "share": [0.2, 0.4, 0.4], "repay_rate": [0.5, 0.75, 1.0]}
).assign(group_size=100)


def _one_group(rng: np.random.Generator, size: int) -> Arguments:
    n = min(size + 2, 12)
    rows = {
        "score": np.sort(rng.choice(201, n, replace=False)) / 2,
        "share": (1 + rng.multinomial(20 - n, np.ones(n) / n)) / 20,
        "repay_rate": np.sort(rng.integers(1, 20, n)) / 20,
        "group_size": 100 * int(rng.integers(2, 9)),
    }
    return {"rows": pd.DataFrame(rows, index=range(n, 2 * n)), "loss": int(rng.integers(2, 9))}


def _same_in_order(expected: pd.DataFrame, got: pd.DataFrame) -> bool:
    # The findings hand these columns to np.interp, which needs them to rise.
    return same(expected, got) and list(got.index) == list(expected.index)


@lesson.exercise(
    title="Every cut at once",
    examples=[{"rows": _THREE_SCORES, "loss": 4}],
    generate=_one_group,
    same=_same_in_order,
    hints=[
        "Start as the shop did: make `score` the index, highest first. How many people have each "
        "score, and how many of those repay?",
        "The people at a score are `share` times `group_size`. Times `repay_rate`, they are the "
        "good loans, and the rest are bad. Running totals of each count those that a cut lets in.",
        "Each rate is a running total divided by the total of the same people: everyone, the good "
        "or the bad. The profit needs the running totals of good and bad. Put the four Series in "
        '`pd.DataFrame({"selection_rate": ..., "tpr": ..., "fpr": ..., "profit": ...})`.',
    ],
)
def cut_curve(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


@cut_curve.steps
def _(rows: pd.DataFrame, loss: float) -> dict[str, object]:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    good = people * rows["repay_rate"]
    counts = pd.DataFrame({"people": people, "good": good, "bad": people - good})
    return {"At each score": counts, "At or above each score": counts.cumsum()}


@cut_curve.mistake(
    "Your running totals start at the lowest score, so they count the people whom a cut "
    "*refuses*. Put the highest score first, before you add up."
)
def summed_from_the_bottom(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score")
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


@cut_curve.mistake("The numbers are right, but the rows should run from the highest score down.")
def left_the_lowest_first(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad).sort_index()


@cut_curve.mistake(
    "The numbers are right, but the index holds row numbers. Make `score` the index first."
)
def kept_the_row_numbers(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.sort_values("score", ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


@cut_curve.mistake(
    "Your profit is for one applicant, and we need the whole group's. A share becomes a number "
    "of people when you multiply it by `group_size`."
)
def profit_for_each_applicant(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


@cut_curve.mistake(
    "The rates are right, but your profit is from the people at that one score. A cut also "
    "approves everyone above it, so the profit is a running total too."
)
def profit_at_one_score(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=people * (rows["repay_rate"] * (1 + loss) - loss))


@cut_curve.mistake(
    "You divided the good and the bad loans by the whole group. The TPR is a share of those who "
    "would repay, and the FPR a share of those who would not."
)
def divided_by_the_whole_group(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / people.sum()).assign(profit=good - loss * bad)


@cut_curve.mistake(
    "You divided the good loans by the people approved, which gives the PPV. The TPR is a share "
    "of *all* who would repay, approved or not. The FPR likewise."
)
def divided_by_the_approved(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"tpr": good / approved, "fpr": bad / approved})
    return rates.assign(selection_rate=approved / people.sum(), profit=good - loss * bad)


@cut_curve.mistake(
    "You applied each score's `repay_rate` to everyone at or above it. Count the good loans at "
    "each score first, and take the running total afterwards."
)
def used_one_repay_rate(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), people.cumsum() * rows["repay_rate"]
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


@cut_curve.mistake(
    "Each row of yours describes the people at one score. A cut approves everyone at *or above* "
    "it, so take running totals."
)
def took_no_running_totals(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people, people * rows["repay_rate"]
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.sum()).assign(profit=good - loss * bad)


@cut_curve.mistake("You took a bad loan to cost 4. Use the argument `loss`, which varies.")
def fixed_the_loss_at_four(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - 4 * bad)


@cut_curve.mistake(
    "The rates are right, but your bad loans add to the profit. `loss` is positive, so subtract."
)
def added_the_losses(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good + loss * bad)


@cut_curve.mistake(
    "The rates are right, but your profit is the same in every row: that of approving everyone. "
    "Use running totals, as you did for the rates."
)
def profit_from_everyone(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=(good - loss * bad).iloc[-1])


@cut_curve.mistake(
    "Your FPR divides the bad loans by those who would repay. It is a share of those who would "
    "*not*."
)
def fpr_over_the_good(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(fpr=bad / good.iloc[-1], profit=good - loss * bad)


@cut_curve.mistake("Your `selection_rate` is a number of people. Divide it by the whole group.")
def left_the_approved_as_a_count(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(selection_rate=approved, profit=good - loss * bad)


@cut_curve.mistake(
    "You added up `repay_rate` itself, as if every score had one person. Multiply it by the "
    "people at that score first."
)
def counted_a_rate_as_people(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), rows["repay_rate"].cumsum()
    bad = approved - good
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


@cut_curve.mistake(
    "You took a number of good loans from 1. The bad loans are the rest of the *people* at that "
    "score."
)
def took_the_good_from_one(rows: pd.DataFrame, loss: float) -> pd.DataFrame:
    rows = rows.set_index("score").sort_index(ascending=False)
    people = rows["share"] * rows["group_size"]
    approved, good = people.cumsum(), (people * rows["repay_rate"]).cumsum()
    bad = (1 - people * rows["repay_rate"]).cumsum()
    rates = pd.DataFrame({"selection_rate": approved, "tpr": good, "fpr": bad})
    return (rates / rates.iloc[-1]).assign(profit=good - loss * bad)


def _credit_tables(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated tables. Their groups differ more than the real ones, so that each slip shows."""
    scores = np.arange(201) / 2
    groups = []
    for group, people, typical, halfway, spread in [
        ("A", 9000, 62, 28, 7),
        ("B", 6000, 32, 44, 12),
        ("C", 3000, 48, 16, 9),
    ]:
        crowd = np.exp(-(((scores - rng.normal(typical, 3)) / 32) ** 2))
        rows = {
            "group": group,
            "score": scores,
            "share": crowd / crowd.sum(),
            "repay_rate": 1 / (1 + np.exp((rng.normal(halfway, 2) - scores) / spread)),
            "group_size": int(people * rng.uniform(0.8, 1.2)),
        }
        groups.append(pd.DataFrame(rows))
    order = np.roll(range(3), size)
    tables = pd.concat([groups[n] for n in order], ignore_index=True)
    return {"tables": tables, "loss": (2.5, 6, 3)[size % 3]}


def _curves(tables: pd.DataFrame, loss: float) -> dict[object, pd.DataFrame]:
    return {group: cut_curve.reference(rows, loss) for group, rows in tables.groupby("group")}


@lesson.finding(
    title="The price of each rule",
    generate=_credit_tables,
    # Room for a finer or coarser list of targets, and for plain cuts in place of np.interp.
    tolerance=0.007,
    hints=[
        'Make a list of curves, one for each group: `for group, rows in tables.groupby("group")`'
        " gives you each group's rows. The greatest profit lets every group have its own best cut.",
        "For the single cut, add up the curves' `profit` columns. pandas lines them up by score, "
        "so the sum is the bank's profit at each shared cut. Take the largest.",
        "For equal opportunity, `np.interp(targets, ..., ...)` reads one group's profit at every "
        "target TPR. Add up the groups' arrays *first*, and then take the largest.",
        "Demographic parity is the same with another column. Divide all three results by the "
        "greatest profit, and return them in a dict.",
    ],
)
def profit_shares(tables: pd.DataFrame, loss: float) -> pd.Series:
    wide = tables.pivot(index="score", columns="group").sort_index(ascending=False)
    people = wide["share"] * wide["group_size"]
    approved, good = people.cumsum(), (people * wide["repay_rate"]).cumsum()
    profits = good - loss * (approved - good)
    targets = np.linspace(0, 1, 101)
    best = {"single cut": profits.sum(axis=1).max()}
    for rule, counts in [("equal opportunity", good), ("demographic parity", approved)]:
        rates = counts / counts.iloc[-1]
        best[rule] = sum(np.interp(targets, rates[g], profits[g]) for g in rates).max()
    return pd.Series(best) / profits.max().sum()


@profit_shares.steps
def _(tables: pd.DataFrame, loss: float) -> dict[str, object]:
    best = {group: curve["profit"].max() for group, curve in _curves(tables, loss).items()}
    greatest = sum(best.values())
    under_rules = greatest * profit_shares.reference(tables, loss)
    return {
        "Each group's best profit": {group: round(most) for group, most in best.items()},
        "The greatest profit": round(greatest),
        "The best profit under each rule": under_rules.round().to_dict(),
    }


profit_shares.edit(
    "compared_with_the_single_cut",
    "You divided by the single cut's profit, so its share is 1. The greatest profit is higher: "
    "it lets each group have its own best cut.",
    ("profits.max().sum()", 'best["single cut"]'),
)
profit_shares.edit(
    "let_each_group_pick_its_target",
    "You took each group's best target and then added up, so the groups need not share a target "
    "and the rule costs nothing. Add up the groups at each target first.",
    (" for g in rates).max()", ".max() for g in rates)"),
)
profit_shares.edit(
    "swapped_the_rules",
    "The two rules have changed places. Equal opportunity shares a TPR, and demographic parity "
    "a selection rate.",
    ('("equal opportunity", good)', '("equal opportunity", approved)'),
    ('", approved', '", good'),
)
profit_shares.edit(
    "returned_the_profits",
    "These are the profits themselves. Divide each by the greatest profit.",
    (" / profits.max().sum()", ""),
)
profit_shares.edit(
    "divided_by_the_best_group",
    "You divided by the profit from the most profitable group alone. The bank lends to every "
    "group, so add up their best profits.",
    ("profits.max().sum()", "profits.max().max()"),
)
profit_shares.edit(
    "kept_only_the_last_group",
    "Your profits come from the last group alone. Each turn of the loop must add to the total, "
    "and not replace it.",
    ("profits.sum(axis=1)", "profits.iloc[:, -1]"),
    (
        "sum(np.interp(targets, rates[g], profits[g]) for g in rates)",
        "np.interp(targets, rates.iloc[:, -1], profits.iloc[:, -1])",
    ),
)
profit_shares.edit(
    "gave_every_group_one_size",
    "Every group counts the same in your sums, but the bank has far more applicants from some. "
    "Multiply `share` by `group_size`.",
    ('wide["share"] * wide["group_size"]', 'wide["share"]'),
)
profit_shares.edit(
    "used_the_lessons_loss",
    "You took a bad loan to cost 4, as the notebook's `LOSS` does. Use the argument `loss`.",
    ("loss", "4"),
)
profit_shares.edit(
    "swapped_the_columns_in_interp",
    "The columns in `np.interp` have changed places. The targets are rates, so the rate comes "
    "second, and the profit that you want to read off comes last.",
    ("rates[g], profits", "profits[g], rates"),
)
profit_shares.edit(
    "shared_the_fpr",
    "For equal opportunity you gave the groups the same FPR. It asks for the same *TPR*.",
    ('("equal opportunity", good)', '("equal opportunity", approved - good)'),
)
profit_shares.edit(
    "added_up_every_cut",
    "Your greatest profit adds up the profits at *all* the cuts. A group gets only one cut: its "
    "best.",
    ("profits.max()", "profits.sum()"),
)
profit_shares.edit(
    "added_up_the_best_cuts",
    "Your greatest profit is a sum of cuts. `idxmax` gives the best cut, and `max` the profit "
    "there.",
    ("profits.max()", "profits.idxmax()"),
)
profit_shares.edit(
    "averaged_the_targets",
    "You averaged the profit over the targets. The bank keeps the one target that earns most.",
    ("rates).max()", "rates).mean()"),
)


def _three_tprs(rng: np.random.Generator, size: int) -> Arguments:
    low, middle, high = (np.sort(rng.choice(np.arange(5, 100), 3, replace=False)) / 100).tolist()
    orders = [(low, high, middle), (low, middle, high), (middle, high, low)]
    strict, lenient, target = orders[rng.choice(3, p=[0.7, 0.15, 0.15])]
    return {"strict_tpr": strict, "lenient_tpr": lenient, "target_tpr": target}


@lesson.exercise(
    title="The chance in the lottery",
    examples=[
        {"strict_tpr": 0.5, "lenient_tpr": 0.9, "target_tpr": target}
        for target in (0.6, 0.5, 0.9, 0.95, 0.4)
    ],
    generate=_three_tprs,
    hints=[
        "A chance of 0 gives the strict TPR, and a chance of 1 the lenient one. The chance is the "
        "share of the distance between them that you must go to reach the target.",
        "The whole distance is `lenient_tpr - strict_tpr`. How far along it is the target?",
        'First return `float("nan")` if the target is below `strict_tpr` or above `lenient_tpr`. '
        "Otherwise divide `target_tpr - strict_tpr` by the whole distance.",
    ],
)
def lottery_chance(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    return float(np.interp(target_tpr, [strict_tpr, lenient_tpr], [0, 1], math.nan, math.nan))


@lottery_chance.steps
def _(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> dict[str, object]:
    return {
        "The target can be reached": strict_tpr <= target_tpr <= lenient_tpr,
        "From the strict TPR to the target": target_tpr - strict_tpr,
        "From the strict TPR to the lenient": lenient_tpr - strict_tpr,
    }


@lottery_chance.mistake(
    "The formula is right, but your function never returns NaN, and a chance cannot be below 0 or "
    "above 1. A target is out of reach if it is below the strict TPR *or* above the lenient one."
)
def gave_an_impossible_chance(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    return (target_tpr - strict_tpr) / (lenient_tpr - strict_tpr)


@lottery_chance.mistake(
    "That is the chance of being *refused*. Measure from the strict cut: a chance of 0 must give "
    "the strict TPR."
)
def measured_from_the_lenient(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = (lenient_tpr - target_tpr) / (lenient_tpr - strict_tpr)
    return chance if 0 <= chance <= 1 else math.nan


@lottery_chance.mistake(
    "That would be right if everyone above the lenient cut entered the lottery. But those above "
    "the strict cut are always approved, so the TPR starts at `strict_tpr`, and not at 0."
)
def forgot_the_sure_approvals(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    return target_tpr / lenient_tpr if strict_tpr <= target_tpr <= lenient_tpr else math.nan


@lottery_chance.mistake(
    "A target equal to one of the two TPRs can be reached, with a chance of 0 or 1. Return NaN "
    "only when it lies beyond them."
)
def refused_the_ends(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = (target_tpr - strict_tpr) / (lenient_tpr - strict_tpr)
    return chance if 0 < chance < 1 else math.nan


@lottery_chance.mistake(
    "A target can also be too *low*. Even with a chance of 0 the TPR is the strict cut's, so "
    "return NaN below that as well."
)
def allowed_a_negative_chance(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = (target_tpr - strict_tpr) / (lenient_tpr - strict_tpr)
    return chance if chance <= 1 else math.nan


@lottery_chance.mistake(
    "Python divides before it subtracts. Put round brackets on the top of the fraction, and on "
    "the bottom."
)
def left_out_the_brackets(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = target_tpr - strict_tpr / lenient_tpr - strict_tpr
    return chance if strict_tpr <= target_tpr <= lenient_tpr else math.nan


@lottery_chance.mistake(
    "A target can also be too *high*. Even with a chance of 1 the TPR is only the lenient cut's, "
    "so return NaN above that as well."
)
def allowed_a_chance_above_one(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = (target_tpr - strict_tpr) / (lenient_tpr - strict_tpr)
    return chance if chance >= 0 else math.nan


@lottery_chance.mistake(
    "That is how far the target lies above the strict TPR. The chance is that distance as a share "
    "of the whole way from the strict TPR to the lenient one."
)
def forgot_the_whole_road(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    return target_tpr - strict_tpr if strict_tpr <= target_tpr <= lenient_tpr else math.nan


@lottery_chance.mistake(
    "You divided by the lenient TPR. The lottery covers only the stretch *between* the two TPRs."
)
def divided_by_the_lenient(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = (target_tpr - strict_tpr) / lenient_tpr
    return chance if strict_tpr <= target_tpr <= lenient_tpr else math.nan


@lottery_chance.mistake(
    "For a target out of reach you return 0, but a chance of 0 does reach a target: the strict "
    "TPR. Return NaN."
)
def gave_zero_when_out_of_reach(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = (target_tpr - strict_tpr) / (lenient_tpr - strict_tpr)
    return chance if 0 <= chance <= 1 else 0


@lottery_chance.mistake(
    "The top of your fraction is the whole target. The lottery has only to cover the part of it "
    "that lies above the strict TPR."
)
def measured_from_zero(strict_tpr: float, lenient_tpr: float, target_tpr: float) -> float:
    chance = target_tpr / (lenient_tpr - strict_tpr)
    return chance if strict_tpr <= target_tpr <= lenient_tpr else math.nan


def _same_point(expected: dict[str, float], got: dict[str, float]) -> bool:
    # The profit is nearly flat at its peak, so the best TPR moves with the list of targets.
    return same(expected, got, 0.06) and same(expected["share"], got["share"], 0.015)


@lesson.finding(
    title="The price of equalised odds",
    generate=_credit_tables,
    same=_same_point,
    hints=[
        "Start as in exercise 4, with a curve for each group, the greatest profit and the targets. "
        "This time, read each group's *FPR* at every target TPR.",
        "Put those arrays in a list. At each target all must share the highest of the FPRs, "
        "which `np.max` finds with `axis=0`.",
        "Count the people in all of `tables` who would repay, and those who would not. The TPR is "
        "the share of the first who get a loan, and the FPR the share of the second.",
        "So the good loans are `targets` times the first count, and the bad loans the shared FPRs "
        "times the second. That gives an array of profits. You need its `max` and its `argmax`.",
    ],
)
def odds_share(tables: pd.DataFrame, loss: float) -> dict[str, float]:
    wide = tables.pivot(index="score", columns="group").sort_index(ascending=False)
    people = wide["share"] * wide["group_size"]
    good = (people * wide["repay_rate"]).cumsum()
    bad = people.cumsum() - good
    tprs, fprs = good / good.iloc[-1], bad / bad.iloc[-1]
    targets = np.linspace(0, 1, 101)
    shared = np.max([np.interp(targets, tprs[g], fprs[g]) for g in tprs], axis=0)
    profits = targets * good.iloc[-1].sum() - loss * shared * bad.iloc[-1].sum()
    share = profits.max() / (good - loss * bad).max().sum()
    return {"tpr": targets[profits.argmax()], "share": share}


@odds_share.steps
def _(tables: pd.DataFrame, loss: float) -> dict[str, object]:
    curves, best = _curves(tables, loss), odds_share.reference(tables, loss)
    people = tables["share"] * tables["group_size"]
    good = (people * tables["repay_rate"]).sum()
    greatest = sum(curve["profit"].max() for curve in curves.values())
    return {
        "Would repay": round(good),
        "Would not": round(people.sum() - good),
        "Each group's FPR at the best TPR": {
            group: np.interp(best["tpr"], curve["tpr"], curve["fpr"]).round(3)
            for group, curve in curves.items()
        },
        "The profit there": round(greatest * best["share"]),
        "The greatest profit": round(greatest),
    }


odds_share.edit(
    "shared_the_lowest_fpr",
    "You gave everyone the *lowest* of the groups' FPRs. A lottery can only make a group's "
    "decisions worse, so the others cannot reach it.",
    ("np.max", "np.min"),
)
odds_share.edit(
    "shared_the_mean_fpr",
    "You gave everyone the mean of the groups' FPRs. The group with the highest cannot come "
    "down to that, so the others must go up to meet it.",
    ("np.max", "np.mean"),
)
odds_share.edit(
    "took_one_fpr_for_all_targets",
    "You took the highest FPR of all, which is 1, for every target. Give `np.max` an `axis`, so "
    "that it keeps one FPR for each target.",
    (", axis=0", ""),
)
odds_share.edit(
    "left_each_group_its_own_fpr",
    "That is equal opportunity: the groups share a TPR, and each keeps its own FPR. Here they "
    "must share the FPR too.",
    ("tprs, fprs", "tprs"),
    (", bad / bad.iloc[-1]", ""),
    (
        "shared = np.max([np.interp(targets, tprs[g], fprs[g]) for g in tprs], axis=0)\n"
        "    profits = targets * good.iloc[-1].sum() - loss * shared * bad.iloc[-1].sum()",
        "profits = sum(np.interp(targets, tprs[g], good[g] - loss * bad[g]) for g in tprs)",
    ),
)
odds_share.edit(
    "applied_the_rates_to_everyone",
    "You multiplied both rates by the number of all applicants. The TPR is a share of those who "
    "would repay, and the FPR a share of those who would not.",
    (
        "targets * good.iloc[-1].sum() - loss * shared * bad.iloc[-1].sum()",
        "(targets - loss * shared) * people.sum().sum()",
    ),
)
odds_share.edit(
    "returned_the_position",
    "Your `tpr` is the best target's position in the array. Look up the target at that position.",
    ("targets[profits.argmax()]", "profits.argmax()"),
)
odds_share.edit(
    "returned_the_profit",
    "Your `share` is the profit itself. Divide it by the greatest profit.",
    ("profits.max() / (good - loss * bad).max().sum()", "profits.max()"),
)
odds_share.edit(
    "forgot_the_loss",
    "A bad loan costs only 1 in your profits at the shared rates. It should cost `loss`.",
    ("loss * shared", "shared"),
)
odds_share.edit(
    "read_the_tpr_at_each_fpr",
    "The columns in `np.interp` have changed places. The targets are TPRs, so that column comes "
    "second, and the FPR that you want to read off comes last.",
    ("tprs[g], fprs", "fprs[g], tprs"),
)
odds_share.edit(
    "applied_the_fpr_to_everyone",
    "You multiplied the FPR by the number of all applicants. It is a share of those who would "
    "not repay.",
    ("bad.iloc[-1].sum()", "people.sum().sum()"),
)
odds_share.edit(
    "counted_shares_as_people",
    "Your counts of who would repay are sums of shares. Multiply `share` by `group_size` to get "
    "people.",
    ("good.iloc[-1].sum()", "(good.iloc[-1] / people.sum()).sum()"),
    ("bad.iloc[-1].sum()", "(bad.iloc[-1] / people.sum()).sum()"),
)
odds_share.edit(
    "counted_the_group_at_every_score",
    "You counted the whole group at every score. Only a `share` of `group_size` have that score.",
    ("good.iloc[-1].sum()", '(wide["group_size"] * wide["repay_rate"]).sum().sum()'),
    ("bad.iloc[-1].sum()", '(wide["group_size"] * (1 - wide["repay_rate"])).sum().sum()'),
)
odds_share.edit(
    "returned_the_highest_target",
    "Your `tpr` is the highest target, which is always 1. You need the target at which the "
    "*profit* is highest.",
    ("targets[profits.argmax()]", "targets.max()"),
)


@odds_share.mistake(
    "You read each group's profit off its curve at the shared FPR, where its TPR is above the "
    "target. A lottery leaves the curve, so work the profit out from the two shared rates."
)
def read_the_profit_at_the_shared_fpr(tables: pd.DataFrame, loss: float) -> dict[str, float]:
    wide = tables.pivot(index="score", columns="group").sort_index(ascending=False)
    people = wide["share"] * wide["group_size"]
    good = (people * wide["repay_rate"]).cumsum()
    bad = people.cumsum() - good
    tprs, fprs, on_curve = good / good.iloc[-1], bad / bad.iloc[-1], good - loss * bad
    targets = np.linspace(0, 1, 101)
    shared = np.max([np.interp(targets, tprs[g], fprs[g]) for g in tprs], axis=0)
    profits = np.sum([np.interp(shared, fprs[g], on_curve[g]) for g in fprs], axis=0)
    return {"tpr": targets[profits.argmax()], "share": profits.max() / on_curve.max().sum()}


def _two_decisions(rng: np.random.Generator, size: int) -> Arguments:
    names = ["A", "B", "C"][: 2 + (size > 6)]
    n = size + 2
    people = {
        "group": [*names, *rng.choice(names, n).tolist()],
        "before": [1] * len(names) + rng.integers(0, 2, n).tolist(),
        "after": rng.integers(0, 2, n + len(names)),
    }
    return {"people": shuffled_with_gaps(pd.DataFrame(people), rng)}


@lesson.exercise(
    title="Who loses a loan?",
    examples=[
        {
            "people": pd.DataFrame(
                {"group": [*"AAABBB"], "before": [1, 1, 0, 1, 0, 0], "after": [1, 0, 1, 1, 1, 0]}
            )
        }
    ],
    generate=_two_decisions,
    hints=[
        "A share of whom? Only people who had a loan can lose one.",
        'Keep the rows with `people["before"] == 1`. In those rows, the mean of `"after"` is the '
        "share who keep their loan.",
        'On the smaller table, take `.groupby("group")["after"].mean()`, and subtract it from 1.',
    ],
)
def share_who_lose(people: pd.DataFrame) -> pd.Series:
    return group_rates(people["before"], people["after"], groups=people["group"])["fnr"]


@share_who_lose.steps
def _(people: pd.DataFrame) -> dict[str, object]:
    borrowers = people[people["before"] == 1]
    return {
        "Approved before": borrowers.groupby("group").size().to_dict(),
        "Of those, refused after": (1 - borrowers["after"])
        .groupby(people["group"])
        .sum()
        .to_dict(),
    }


@share_who_lose.mistake("These are the numbers of people who lose a loan. Turn each into a share.")
def counted_the_losers(people: pd.DataFrame) -> pd.Series:
    return (people["before"] > people["after"]).groupby(people["group"]).sum()


@share_who_lose.mistake(
    "You counted everyone whose decision changed, and that includes those who *gain* a loan."
)
def counted_every_change(people: pd.DataFrame) -> pd.Series:
    return (people["before"] != people["after"]).groupby(people["group"]).mean()


@share_who_lose.mistake("These are the shares who *keep* their loan. The rest lose it.")
def counted_those_who_keep(people: pd.DataFrame) -> pd.Series:
    return people[people["before"] == 1].groupby("group")["after"].mean()


@share_who_lose.mistake(
    "You divided by everyone in the group. Divide by those who were approved before."
)
def losers_over_everyone(people: pd.DataFrame) -> pd.Series:
    return (people["before"] > people["after"]).groupby(people["group"]).mean()


@share_who_lose.mistake(
    "This is the fall in each group's selection rate, in which the people who gain a loan cancel "
    "those who lose one. Keep only the rows approved before, and see what became of them."
)
def took_the_net_change(people: pd.DataFrame) -> pd.Series:
    return (people["before"] - people["after"]).groupby(people["group"]).mean()


@share_who_lose.mistake(
    "This is the share of each whole group who are refused after. Many of them never had a loan "
    'to lose, so first keep the rows where `"before"` is 1.'
)
def counted_every_refusal(people: pd.DataFrame) -> pd.Series:
    return 1 - people.groupby("group")["after"].mean()


@share_who_lose.mistake(
    "A group in which nobody loses a loan has dropped out of your result, or become NaN. Its share "
    "is 0. Taking a mean among the former borrowers avoids this."
)
def lost_the_groups_without_losers(people: pd.DataFrame) -> pd.Series:
    borrowers = people[people["before"] == 1]
    losers = borrowers[borrowers["after"] == 0]
    return losers.groupby("group").size() / borrowers.groupby("group").size()


@share_who_lose.mistake(
    "You compared the numbers of loans before and after, so a person who gains one cancels a "
    "person who loses one. Keep only the rows approved before, and see what became of them."
)
def compared_the_numbers_of_loans(people: pd.DataFrame) -> pd.Series:
    totals = people.groupby("group").sum()
    return 1 - totals["after"] / totals["before"]


@share_who_lose.mistake(
    'That is the share among all the former borrowers together. Use `.groupby("group")` to get '
    "one for each group."
)
def pooled_the_groups(people: pd.DataFrame) -> float:
    return 1 - people[people["before"] == 1]["after"].mean()


@share_who_lose.mistake(
    "You kept the people who were *refused* before. A 1 means approved, and only they have a "
    "loan to lose."
)
def kept_the_refused(people: pd.DataFrame) -> pd.Series:
    return 1 - people[people["before"] == 0].groupby("group")["after"].mean()


@share_who_lose.mistake(
    "You took a *number* of people from 1. The mean of a column of 0s and 1s is a share, and "
    "its sum is not."
)
def took_a_count_from_one(people: pd.DataFrame) -> pd.Series:
    return 1 - people[people["before"] == 1].groupby("group")["after"].sum()


def _labelled_people(rng: np.random.Generator, size: int) -> Arguments:
    names = ["A", "B", "C"][: 2 + (size > 6)]
    people = {
        "group": names * 2 + rng.choice(names, size + 1).tolist(),
        "label": [1] * len(names) + [0] * len(names) + rng.integers(0, 2, size + 1).tolist(),
    }
    group, label = str(rng.choice(names)), int(rng.integers(0, 2))
    return {"people": shuffled_with_gaps(pd.DataFrame(people), rng), "group": group, "label": label}


_TEN_PEOPLE = pd.DataFrame({"group": [*"AAAAABBBBB"], "label": [1, 1, 1, 0, 0, 1, 0, 0, 0, 0]})


@lesson.exercise(
    title="One person's weight",
    examples=[{"people": _TEN_PEOPLE, "group": "B", "label": label} for label in (1, 0)],
    generate=_labelled_people,
    hints=[
        "You need the same share twice: once in the whole table, and once in the group's rows.",
        '`(people["label"] == label).mean()` is the share of everyone who have this label, '
        "whether it is 0 or 1.",
        'Make `members = people[people["group"] == group]`, take the same share of `members`, and '
        "divide the first share by the second.",
    ],
)
def weight(people: pd.DataFrame, group: str, label: int) -> float:
    alike = (people["group"] == group) & (people["label"] == label)
    return reweigh(people["label"], groups=people["group"])[alike][0]


@weight.steps
def _(people: pd.DataFrame, group: str, label: int) -> dict[str, object]:
    has_label = people["label"] == label
    return {
        "Share of everyone with this label": has_label.mean(),
        "Share of this group with this label": has_label[people["group"] == group].mean(),
    }


@weight.mistake(
    "The fraction is upside down, which would widen the gap. A label that is rare in the group "
    "must count for *more*."
)
def weight_upside_down(people: pd.DataFrame, group: str, label: int) -> float:
    has_label = people["label"] == label
    return has_label[people["group"] == group].mean() / has_label.mean()


@weight.mistake(
    "Right for a label of 1, but you give the same weight for a label of 0. The mean of the column "
    'is always the share of 1s. Take the mean of `people["label"] == label`.'
)
def ignored_the_label(people: pd.DataFrame, group: str, label: int) -> float:
    return people["label"].mean() / people[people["group"] == group]["label"].mean()


@weight.mistake(
    "Your result is one count divided by another. The top should be a share of the whole table, "
    "and the bottom a share of the *group*, so each has its own number to divide by."
)
def share_of_the_whole_table(people: pd.DataFrame, group: str, label: int) -> float:
    has_label = people["label"] == label
    return has_label.mean() / (has_label & (people["group"] == group)).mean()


@weight.mistake(
    "The top of your fraction looks only at the other groups. It should be a share of everyone, "
    "this group included."
)
def compared_with_the_others(people: pd.DataFrame, group: str, label: int) -> float:
    has_label, in_group = people["label"] == label, people["group"] == group
    return has_label[~in_group].mean() / has_label[in_group].mean()


@weight.mistake(
    "You asked for a column or label that this table does not have. The column is "
    '`people["label"]`, with quotation marks. The argument `label`, without them, is the 0 or 1 '
    "to compare it with. The same goes for `group`."
)
def took_the_label_for_a_column(people: pd.DataFrame, group: str, label: int) -> float:
    return people[label].mean() / people[people["group"] == group][label].mean()


@weight.mistake(
    "The top of your fraction is always the share with the label 1. It should follow `label`, "
    "as the bottom does."
)
def top_ignores_the_label(people: pd.DataFrame, group: str, label: int) -> float:
    return people["label"].mean() / (people[people["group"] == group]["label"] == label).mean()


@weight.mistake(
    "You divided by the share of everyone who are in this group. You need the share of the "
    "group who have this label."
)
def divided_by_the_groups_size(people: pd.DataFrame, group: str, label: int) -> float:
    return (people["label"] == label).mean() / (people["group"] == group).mean()


def _two_samples(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated applicants. The held-out ones score higher, so that mixing the two up shows."""

    def applicants(n: int, rise: int) -> pd.DataFrame:
        in_a = rng.random(n) < 0.6
        repaid = rng.random(n) < np.where(in_a, 0.8, 0.65)
        typical = np.where(in_a, 36 + 30 * repaid, 30 + 17 * repaid) + rise
        return pd.DataFrame(
            {
                "group": np.where(in_a, "A", "B"),
                "score": rng.normal(typical, 13).round().clip(0, 100),
                "repaid": repaid.astype(int),
            }
        )

    return {
        "training": applicants(4000, 0),
        "held_out": applicants(24_000, 4),
        "constraint": ("true_positive_rate_parity", "equalized_odds")[size % 2],
        "loss": (3, 1, 6)[size % 3],
    }


@lesson.finding(
    title="The same remedies with fairlearn",
    generate=_two_samples,
    may_use=[group_rates],
    # Room for another seed in the lottery.
    tolerance=0.04,
    hints=[
        "There are four steps: make the table with the repeated rows, fit an optimiser to it, "
        "let it decide about the held-out people, and work out each group's rates.",
        "Split `training` by `repaid`. Give `pd.concat` a list with the rows of those who repaid "
        "once, and the rows of those who did not `loss` times.",
        "`fit` takes the scores as a table, with double brackets: `repeated[['score']]`. Then come "
        "the outcomes, and then the groups as `sensitive_features`. All three come from the "
        "repeated table.",
        "`predict` takes the scores and the groups of `held_out`. Give its decisions to "
        "`group_rates`, with the held-out outcomes and groups, and keep the three columns.",
    ],
)
def fairlearn_rates(
    training: pd.DataFrame, held_out: pd.DataFrame, constraint: str, loss: int
) -> pd.DataFrame:
    from fairlearn.postprocessing import ThresholdOptimizer
    from sklearn.linear_model import LogisticRegression

    good, bad = training[training["repaid"] == 1], training[training["repaid"] == 0]
    repeated = pd.concat([good] + loss * [bad])
    optimiser = ThresholdOptimizer(estimator=LogisticRegression(), constraints=constraint)
    optimiser.fit(repeated[["score"]], repeated["repaid"], sensitive_features=repeated["group"])
    people = held_out
    decided = optimiser.predict(
        people[["score"]], sensitive_features=people["group"], random_state=0
    )
    approved = pd.Series(decided, index=people.index)
    whom = {"selection_rate": [0, 1], "tpr": [1], "fpr": [0]}
    return pd.DataFrame(
        {
            rate: approved[people["repaid"].isin(outcomes)].groupby(people["group"]).mean()
            for rate, outcomes in whom.items()
        }
    )


@fairlearn_rates.steps
def _(
    training: pd.DataFrame, held_out: pd.DataFrame, constraint: str, loss: int
) -> dict[str, object]:
    good = int(training["repaid"].sum())
    return {
        "Training rows of people who repaid": good,
        "Training rows of people who did not": len(training) - good,
        "Rows to fit on, after repeating": good + loss * (len(training) - good),
        "People to decide about": len(held_out),
    }


fairlearn_rates.edit(
    "ignored_the_loss",
    "Your optimiser counts a default as no worse than a missed good loan. Fit it on a table in "
    "which each defaulter's row appears `loss` times. `sample_weight` does not do this: it "
    "reaches the estimator, and not the search for cuts.",
    ("loss * [bad]", "[bad]"),
)
fairlearn_rates.edit(
    "repeated_those_who_repaid",
    "You repeated the people who repaid. The costly error is a loan to someone who did not, so "
    "repeat those rows.",
    ("[good] + loss * [bad]", "loss * [good] + [bad]"),
)
fairlearn_rates.edit(
    "repeated_once_too_often",
    "Each defaulter appears `loss` + 1 times in your table, because `training` already holds them "
    "once. Join the repeats to the rows of those who repaid.",
    ("[good] + ", "[training] + "),
)
fairlearn_rates.edit(
    "used_the_lessons_loss",
    "You took a bad loan to cost 4, as the notebook's `LOSS` does. Use the argument `loss`.",
    ("loss * [bad]", "4 * [bad]"),
)
fairlearn_rates.edit(
    "left_out_the_constraint",
    "Your optimiser aims for demographic parity, which is its default. Pass the argument "
    "`constraint` to it, as `constraints`.",
    (", constraints=constraint", ""),
)
fairlearn_rates.edit(
    "always_equalised_odds",
    "Your optimiser always aims for equalised odds. Use the argument `constraint`.",
    ("constraints=constraint", 'constraints="equalized_odds"'),
)
fairlearn_rates.edit(
    "judged_on_the_training_data",
    "These are the rates of the people on whom the rule was chosen. Decide about `held_out`, and "
    "report their rates.",
    ("people = held_out", "people = training"),
)
fairlearn_rates.edit(
    "fitted_on_the_held_out_data",
    "You chose the rule on the held-out people, so they can no longer test it. Fit on `training`.",
    ("good, bad = ", "training = held_out\n    good, bad = "),
)
fairlearn_rates.edit(
    "gave_a_series_for_a_table",
    "Your function stopped with a ValueError. If it asks for a 2-dimensional container, the "
    'scores must be a table: write `rows[["score"]]`, with double brackets, in both `fit` and '
    "`predict`.",
    ('repeated[["score"]]', 'repeated["score"]'),
)


def _four_groups(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated tables, under the real groups' names."""
    tables = _credit_tables(rng, size)["tables"]
    tables["group"] = tables["group"].map({"A": "White", "B": "Black", "C": "Asian"})
    hispanic = _credit_tables(rng, size)["tables"].query("group == 'B'")
    hispanic = hispanic.assign(group="Hispanic", repay_rate=hispanic["repay_rate"] ** 0.7)
    return {"tables": pd.concat([tables, hispanic], ignore_index=True)}


def _advice(result: dict[str, float], plan: Plan) -> str:
    if result["benefit"] <= 0:
        return "does not help"
    return "recommend" if result["cost"] <= plan["budget"] else "too costly"


def _what_divides_them(plans: pd.DataFrame) -> str:
    def costs(criterion: str) -> str:
        own = plans[plans["criterion"] == criterion].groupby("loss")["cost"].first()
        return "{:.0%}, {:.0%} and {:.0%}".format(*own)

    def helping(name: str, option: int) -> str:
        benefits = plans.loc[plans[name] == option, "estimate"]
        return f"{(benefits > 0).sum()} of the {len(benefits)}"

    return (
        "The criterion and the loss decide what the bank pays. With losses of 2, 6 and 10, equal "
        f"opportunity costs {costs('equal opportunity')} of its profit. Equalised odds costs "
        f"{costs('equalised odds')}, and demographic parity {costs('demographic parity')}.\n\n"
        "Whether Black applicants benefit depends greatly on two numbers that no criterion "
        f"mentions. The benefit is above 0 in {helping('harm', 0)} plans with a harm of 0, and in "
        f"{helping('harm', 2)} with a harm of 2. It is above 0 in {helping('loss', 2)} plans with "
        f"a loss of 2, and in {helping('loss', 10)} with a loss of 10.\n\n"
        "A bank that loses much on a default starts with a high cut. The people just below that "
        "cut mostly repay, so a remedy that lets them in gives many good loans. A bank that loses "
        "little already lends to those people, and a remedy adds people who often default. So the "
        "same criterion can help at one bank and do harm at another."
    )


remedy = Investigation(
    lesson,
    "remedy",
    question="Which remedy should the bank adopt?",
    choices={
        "criterion": {
            name: f"under {name}"
            for name in ("demographic parity", "equal opportunity", "equalised odds")
        },
        "loss": {loss: f"with a loss of {loss} for the bank" for loss in (2, 6, 10)},
        "harm": {harm: f"with a harm of {harm} for the borrower" for harm in (0, 1, 2)},
        "budget": {b: f"with a budget of {b:.0%} of the profit" for b in (0.05, 0.15, 0.4)},
    },
    for_the_conclusion=["budget"],
    example={"criterion": "equal opportunity", "loss": 10, "harm": 2, "budget": 0.15},
    data=lambda: {"tables": load_credit_scores()},
    conclusions={
        "does not help": "the benefit must be 0 or less",
        "too costly": "the benefit must be above 0, and the cost above your budget",
        "recommend": "the benefit must be above 0, and the cost no more than your budget",
    },
    conclude=_advice,
    axis="Benefit per 100 Black applicants",
    plotted=lambda result: {"estimate": result["benefit"], "cost": result["cost"]},
    debrief=_what_divides_them,
)


@remedy.analysis(
    generate=_four_groups,
    tolerance=1e-4,
    hints=[
        "You must describe two rules: the best single cut, and your remedy at its best target. For "
        "each, you need the bank's profit, and the Black group's good loans and bad loans.",
        "Make each group's `cut_curve` with your plan's loss. Add up the `profit` columns: "
        "`idxmax` gives the single cut, and `max` its profit. Find your remedy's profit at each "
        "target as in exercise 4 or 6, and keep the position of the best with `argmax`.",
        "A group's good loans are its TPR times the number of its people who would repay. Its bad "
        "loans are its FPR times the number who would not. At the single cut, read the two rates "
        "from the Black group's curve with `.loc`.",
        "Under the remedy, read the two rates from that curve at the best target, with "
        "`np.interp`. Under equalised odds, use the shared FPR in place of the group's own. Then "
        "take each change as the remedy's number minus the single cut's.",
    ],
)
def remedy_analysis(tables: pd.DataFrame, plan: Plan) -> dict[str, float]:
    loss, harm = plan["loss"], plan["harm"]
    wide = tables.pivot(index="score", columns="group").sort_index(ascending=False)
    people = wide["share"] * wide["group_size"]
    good = (people * wide["repay_rate"]).cumsum()
    bad = people.cumsum() - good
    at_each_cut = (good - loss * bad).sum(axis=1)
    cut, profit_before = at_each_cut.idxmax(), at_each_cut.max()

    counted = good + bad if plan["criterion"] == "demographic parity" else good
    rates, targets = counted / counted.iloc[-1], np.linspace(0, 1, 101)
    new_good = pd.DataFrame({g: np.interp(targets, rates[g], good[g]) for g in rates})
    new_bad = pd.DataFrame({g: np.interp(targets, rates[g], bad[g]) for g in rates})
    if plan["criterion"] == "equalised odds":
        shared_fpr = (new_bad / bad.iloc[-1]).max(axis=1)
        new_bad = pd.DataFrame({g: shared_fpr * bad[g].iloc[-1] for g in rates})
    profits = (new_good - loss * new_bad).sum(axis=1)
    best = profits.idxmax()

    more_good = new_good.loc[best, "Black"] - good.loc[cut, "Black"]
    more_bad = new_bad.loc[best, "Black"] - bad.loc[cut, "Black"]
    benefit = 100 * (more_good - harm * more_bad) / people["Black"].sum()
    return {"cost": 1 - profits[best] / profit_before, "benefit": benefit}


@remedy_analysis.steps
def _(tables: pd.DataFrame, plan: Plan) -> dict[str, object]:
    curves = _curves(tables, plan["loss"])
    at_each_cut = pd.DataFrame({g: curve["profit"] for g, curve in curves.items()}).sum(axis=1)
    cut, cost = at_each_cut.idxmax(), remedy.under(plan).reference(tables)["cost"]
    black = tables[tables["group"] == "Black"]
    people = black["share"] * black["group_size"]
    good, is_approved = people * black["repay_rate"], black["score"] >= cut
    # With no harm the benefit counts the extra good loans, and a harm of 1 takes off the bad ones.
    more_good, net = (
        remedy.under(plan | {"harm": harm}).reference(tables)["benefit"] * people.sum() / 100
        for harm in (0, 1)
    )
    good_after = good[is_approved].sum() + more_good
    bad_after = (people - good)[is_approved].sum() + more_good - net
    return {
        "The best single cut": cut,
        "The bank's profit there": round(at_each_cut.max()),
        "Its profit under the remedy": round((1 - cost) * at_each_cut.max()),
        "Black applicants": round(people.sum()),
        "Their good loans at the single cut": round(good[is_approved].sum()),
        "Their bad loans at the single cut": round((people - good)[is_approved].sum()),
        "Their selection rate under the remedy": (good_after + bad_after) / people.sum(),
        "Their TPR under the remedy": good_after / good.sum(),
        "Their FPR under the remedy": bad_after / (people - good).sum(),
        "Their good loans under the remedy": round(good_after),
        "Their bad loans under the remedy": round(bad_after),
    }


remedy_analysis.edit(
    "returned_the_share_kept",
    "Your cost is the share of the profit that the bank keeps. The cost is the share that it "
    "gives up.",
    ("1 - profits[best]", "profits[best]"),
)
remedy_analysis.edit(
    "compared_with_the_greatest_profit",
    "You compared the remedy with the greatest profit, as exercise 4 did. Here the bank starts "
    "from its best single cut, so compare with the profit there.",
    ("at_each_cut.max()", "(good - loss * bad).max().sum()"),
)
remedy_analysis.edit(
    "kept_the_lessons_cut",
    "You took the single cut to be 38. That was for another bank. Find the best single cut for "
    "these tables and your plan's loss.",
    ("at_each_cut.idxmax(), at_each_cut.max()", "38, at_each_cut.loc[38]"),
)
remedy_analysis.edit(
    "used_the_lessons_loss",
    "You took a bad loan to cost the bank 4, as the notebook's `LOSS` does. Use your plan's loss.",
    ('plan["loss"]', "4"),
)
remedy_analysis.edit(
    "charged_the_borrower_the_banks_loss",
    "In the benefit, you multiplied the bad loans by the bank's loss. What a default does to the "
    "borrower is your plan's harm.",
    ("harm * more_bad", "loss * more_bad"),
)
remedy_analysis.edit(
    "added_the_harm",
    "Your benefit rises with each default. A default harms the borrower, so subtract it.",
    ("more_good - harm", "more_good + harm"),
)
remedy_analysis.edit(
    "counted_every_loan",
    "Your benefit counts all of the group's loans under the remedy. Count only the change: "
    "subtract the good and the bad loans that they had at the single cut.",
    (' - good.loc[cut, "Black"]', ""),
    (' - bad.loc[cut, "Black"]', ""),
)
remedy_analysis.edit(
    "divided_by_all_applicants",
    "You divided the benefit by the applicants of every group. Divide by the Black applicants.",
    ('people["Black"].sum()', "people.sum().sum()"),
)
remedy_analysis.edit(
    "benefit_per_applicant",
    "Your benefit is for one Black applicant. Give it for 100 of them.",
    ("100 * (", "("),
)
remedy_analysis.edit(
    "added_up_the_group_size",
    "You added up `group_size` to count the Black applicants. Each of their rows already holds "
    "the size of the whole group, so take it from one row.",
    ('people["Black"].sum()', 'wide["group_size"]["Black"].sum()'),
)
