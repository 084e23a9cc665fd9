import numpy as np
import pandas as pd

from helpers.plots.intervals import hits_and_misses, interval_chart, power_bell, shuffle_chart

GAPS = pd.DataFrame(
    [[-0.1, -0.25, 0.05], [0, 0, 0], [np.nan] * 3], [*"abc"], ["estimate", "low", "high"]
)


def test_chart_describes_gaps_the_reference_and_an_undefined_rate():
    alt = interval_chart(GAPS, "Gaps", gaps=True).alt
    assert alt.endswith("a: −10 (−25 to +5). b: reference group. c: nobody to count.")


def test_an_interval_that_ends_on_the_truth_is_no_miss():
    assert "1 of 2 missed" in hits_and_misses(GAPS.head(2), 0.05, "Gaps").alt


def test_shuffles_count_in_both_directions_and_with_ties():
    assert "3 of 5 shuffles" in shuffle_chart([-0.3, -0.2, 0, 0.1, 0.2], -0.2, "Gaps").alt


def test_the_shaded_share_of_the_bell_is_the_simulated_power():
    estimates = np.random.default_rng(0).normal(2.8, size=200_000)
    assert f"{np.mean(estimates > 1.96):.0%} of it above" in power_bell(2.8).alt


def test_a_tick_between_whole_points_is_not_rounded():
    for gaps, label in ((True, "−2.5"), (False, "−2.5%")):
        axis = interval_chart(GAPS, "Gaps", gaps=gaps).figure.axes[0].xaxis
        assert axis.get_major_formatter()(-0.025, 0) == label
