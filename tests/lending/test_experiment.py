"""What lessons 06 and 07 show must be true of the design, and not of one lucky seed."""

from types import SimpleNamespace

import pandas as pd
import pytest

from helpers.data.card_records import CARD_COLUMNS, accuse, add_card_records
from helpers.data.loans import PREDICTORS, chance_of_default, simulate_loans
from helpers.errors import UserError
from helpers.explain import gap_attribution
from helpers.lending import SHARED_FEATURES, f1_by_cut, risk_scores, split_loans, train_model
from helpers.proxies import link_table
from helpers.scorecard import scorecard

pytestmark = pytest.mark.whole_lesson

PROXY, HONEST_SUSPECT = "weekday_share", "month_end_balance"
OWN_FEATURES = {
    "A": ["income"],
    "B": ["female"],
    "C": CARD_COLUMNS,
    "C without the other suspect": [name for name in CARD_COLUMNS if name != HONEST_SUSPECT],
    "C without the proxy": [name for name in CARD_COLUMNS if name != PROXY],
}


@pytest.fixture(scope="module", params=range(5))
def world(request):
    loans = add_card_records(simulate_loans(seed=request.param), seed=request.param)
    training, tuning, held_out = split_loans(loans)
    models = {name: train_model(training, f + SHARED_FEATURES) for name, f in OWN_FEATURES.items()}
    return SimpleNamespace(loans=loans, tuning=tuning, held_out=held_out, models=models)


def gap_in_mean_score(model, loans):
    means = risk_scores(model, loans).groupby(loans["sex"]).mean()
    return means["Female"] - means["Male"]


def test_a_quarter_are_women_on_half_the_income(world):
    assert 0.24 <= world.loans["female"].mean() <= 0.29
    medians = world.loans.groupby("sex")["income"].median()
    assert medians.to_dict() == pytest.approx({"Female": 38_000, "Male": 74_000}, abs=3000)


@pytest.mark.parametrize("name", ["A", "B"])
def test_both_models_pass_calibration_and_fail_the_rest_in_the_same_directions(world, name):
    model, tuning, held_out = world.models[name], world.tuning, world.held_out
    cut = f1_by_cut(tuning["defaulted"], risk_scores(model, tuning)).idxmax()
    scores = risk_scores(model, held_out)
    card = scorecard(held_out["defaulted"], scores, groups=held_out["sex"], cut=cut)
    assert card.loc["calibration", "verdict"] == "pass"
    rates = card.drop("calibration")
    assert set(rates["verdict"]) == {"fail"}
    assert rates[["Female", "Male"]].idxmax(axis="columns").to_dict() == {
        "selection_rate": "Female", "fpr": "Female", "f1": "Female",
        "fnr": "Male", "accuracy": "Male",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("name", "leaders"), [("A", ["income"]), ("B", ["female"]), ("C", [PROXY, HONEST_SUSPECT])]
)
def test_attributions_name_the_planted_features_and_sum_to_the_gap(world, name, leaders):
    model, held_out = world.models[name], world.held_out
    women, men = (held_out[held_out["sex"] == sex] for sex in ("Female", "Male"))
    attribution = gap_attribution(model, women, men)
    assert attribution.nlargest(len(leaders)).index.tolist() == leaders
    assert attribution[leaders].min() > 2 * attribution.drop(leaders).abs().max()
    assert attribution.sum() == pytest.approx(gap_in_mean_score(model, held_out), abs=1e-9)


def test_only_the_stereotyping_models_mark_down_well_paid_women(world):
    well_paid = world.held_out.query("income >= 70_000")
    gaps = {name: gap_in_mean_score(model, well_paid) for name, model in world.models.items()}
    assert min(gaps["B"], gaps["C"]) > 0.05
    assert max(gaps["A"], gaps["C without the proxy"]) < 0.03
    assert gaps["C without the other suspect"] > gaps["C"] + 0.01


def test_only_model_b_keeps_its_gap_against_low_paid_men(world):
    compared = world.held_out.query("female == 1 or income < 45_000")
    assert gap_in_mean_score(world.models["A"], compared) < 0.05
    assert gap_in_mean_score(world.models["B"], compared) > 0.1


def test_the_size_of_the_fpr_gap_depends_on_the_cut_more_than_on_the_model(world):
    repaid = world.held_out.query("defaulted == 0")

    def fpr_gap(name, cut):
        fpr = (risk_scores(world.models[name], repaid) >= cut).groupby(repaid["sex"]).mean()
        return fpr["Female"] - fpr["Male"]

    for cut in (0.1, 0.3):
        assert fpr_gap("A", cut) == pytest.approx(fpr_gap("B", cut), abs=0.04)
    assert fpr_gap("B", 0.15) > fpr_gap("A", 0.15) > fpr_gap("B", 0.25) + 0.1


def test_only_the_proxy_loses_its_link_within_each_sex(world):
    links = link_table(world.loans, CARD_COLUMNS).abs()
    within = links[["Female", "Male"]].max(axis="columns")
    assert links.index[(links["Everyone"] > 0.05) & (within < 0.02)].tolist() == [PROXY]
    assert links.loc[HONEST_SUSPECT].min() > 0.03


def test_removing_the_proxy_about_halves_the_gap(world):
    before, after = (
        gap_in_mean_score(world.models[name], world.held_out)
        for name in ("C", "C without the proxy")
    )
    assert 0.4 < after / before < 0.6


def test_sex_has_no_effect_on_default():
    loans = simulate_loans(500)
    assert len(PREDICTORS) == 13
    pd.testing.assert_series_equal(chance_of_default(loans[PREDICTORS]), chance_of_default(loans))


def test_a_seed_fixes_the_loans():
    assert simulate_loans(50, seed=3).equals(simulate_loans(50, seed=3))
    assert not simulate_loans(50, seed=3).equals(simulate_loans(50, seed=4))


def test_only_the_proxy_is_convicted():
    assert [name for name in CARD_COLUMNS if accuse(name).startswith("This is the proxy")] == [
        PROXY
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulate_loans(0), "at least 1"),
        (lambda: accuse("Fuel spend"), "Did you mean 'fuel_spend'"),
        (lambda: accuse(["fuel_spend"]), "one column"),
        (lambda: link_table(simulate_loans(9), ["incme"]), "Did you mean 'income'"),
        (lambda: link_table(simulate_loans(9), "sex"), "not a column of numbers"),
        (lambda: link_table(simulate_loans(9), []), "at least one column"),
    ],
)
def test_slips_get_a_clear_message(call, message):
    with pytest.raises(UserError, match=message):
        call()
