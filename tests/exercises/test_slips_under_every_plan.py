"""Slips that the trial tables of lessons 06, 08, 14 and 15 must show, whatever the plan is."""

import pytest

from helpers.exercises.catalogue import find_lesson
from helpers.exercises.judge import judge
from helpers.exercises.kernel import verdict_on

pytestmark = pytest.mark.whole_lesson
CATCH = find_lesson("06").investigations["catch"]
YOUNG = find_lesson("08").investigations["young"]
COUNTY = find_lesson("14").investigations["county"]
ALTERNATIVE = find_lesson("15").investigations["alternative"]


@pytest.fixture(autouse=True)
def being_marked(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")


def verdict_on_cell(exercise, cell):
    exec(cell, names := {"__name__": "__main__"})
    return judge(exercise, names[exercise.name], marking=True)


def assert_named(study, plans, name):
    for plan in plans:
        exercise = study.under(plan)
        mistake = next(mistake for mistake in exercise.mistakes if mistake.name == name)
        assert verdict_on_cell(exercise, exercise.as_cell(mistake.answer)).mistake == name, plan


def assert_passes(study, old, new):
    for plan in study.analyses:
        exercise = study.under(plan)
        cell = "from scipy import stats\n" + exercise.as_cell(exercise.reference)
        assert old in cell
        assert verdict_on_cell(exercise, cell.replace(old, new)).passed, plan


def test_two_standard_errors_are_named_however_narrow_the_interval():
    assert_named(CATCH, CATCH.analyses, "two_standard_errors")
    assert_named(COUNTY, COUNTY.analyses, "two_standard_errors")


@pytest.mark.parametrize("typo", ["1_95", "1_97", "1_98", "1_69", "1_645"])
def test_a_mistyped_multiple_is_named(typo):
    assert_named(CATCH, CATCH.analyses, f"multiplied_by_{typo}")


def test_one_spread_for_both_sexes_is_named():
    plans = [plan for plan in CATCH.analyses if plan["comparison"] == "women minus men"]
    assert_named(CATCH, plans, "pooled_the_spreads")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1.96", "stats.t.ppf(0.975, len(saved) - 1)"),
        (".sem()", ".sem(ddof=0)"),
        ("saved.mean() - margin", "round(saved.mean() - margin, 3)"),
    ],
)
def test_other_right_intervals_pass_for_the_county(old, new):
    assert_passes(COUNTY, old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1.96", "stats.norm.ppf(0.975)"),
        ("1.96", "stats.t.ppf(0.975, by_sex.size().min() - 1)"),
        (".var()", ".var(ddof=0)"),
        (
            "gap - margin, 'high': gap + margin",
            "round(gap - margin, 3), 'high': round(gap + margin, 3)",
        ),
    ],
)
def test_other_right_intervals_pass_for_the_loans(old, new):
    assert_passes(CATCH, old, new)


@pytest.mark.parametrize(
    "name",
    [
        "lost_those_aged_25",
        "lost_the_oldest",
        "kept_the_young_in_the_older_band",
        "compared_with_the_young",
        "reused_the_young_white_rate",
        "reused_the_young_error",
        "mixed_the_outcomes_of_the_older_band",
        "put_25_in_both_bands",
        "kept_the_sign_of_z",
        "did_not_match_the_neighbours",
    ],
)
def test_a_slip_in_the_older_band_is_named_if_the_correction_uses_its_p_values(name):
    plans = [plan for plan in YOUNG.analyses if plan["correction"] in ("holm", "fdr_bh")]
    assert_named(YOUNG, plans, name)


@pytest.mark.parametrize(
    "name",
    [
        "reported_the_older_band",
        "did_not_divide_by_age",
        "did_not_divide_by_outcome",
        "compared_with_everyone_else",
        "pooled_the_rates",
        "divided_by_one_less",
    ],
)
def test_a_slip_in_the_reporters_comparison_is_named(name):
    assert_named(YOUNG, YOUNG.analyses, name)


def test_the_smallest_adjusted_p_value_is_named_whatever_the_correction():
    assert_named(YOUNG, YOUNG.analyses, "took_the_smallest_p_value")


def test_a_mistyped_correction_does_not_cost_the_analysis():
    # For one race, some corrections give the same result on the first trial table.
    for plan in YOUNG.analyses:
        cells = YOUNG.as_cells(plan | {"level": 0.05})
        cells["young_plan"] = f"def young_plan(): return {plan | {'correction': 'mistyped'}}"
        exec("\n".join(cells.values()), names := {"__name__": "__main__"})
        assert verdict_on(YOUNG.lesson.exercises["young_analysis"], names).passed, plan


@pytest.mark.parametrize(
    "name",
    [mistake.name for mistake in ALTERNATIVE.lesson.exercises["alternative_analysis"].mistakes],
)
def test_each_slip_in_the_search_is_named(name):
    assert_named(ALTERNATIVE, ALTERNATIVE.analyses, name)


@pytest.mark.parametrize(
    "choice", ["max(models[is_close], key=ratio.get)", "ratio[is_close].nlargest(1).index[0]"]
)
def test_other_ways_to_take_the_first_in_a_tie_pass(choice):
    assert_passes(ALTERNATIVE, "ratio[is_close].idxmax()", choice)


def test_the_invented_tables_have_the_columns_of_the_real_ones():
    for case in ALTERNATIVE.under(ALTERNATIVE.example).practice_cases:
        for name, table in case.arguments.items():
            assert list(table) == list(ALTERNATIVE.arguments[name])
