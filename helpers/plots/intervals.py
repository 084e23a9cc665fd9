"""Figures of chance: how estimates scatter, and whether intervals catch the truth."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, NullLocator
from numpy.typing import ArrayLike

from helpers.data.samples import simulate_audits
from helpers.plots.style import (
    BLUE,
    GREY,
    INK,
    VERMILION,
    Picture,
    as_percent,
    colours_for,
    group_label,
    new_figure,
)


def estimate_spread(true_rate: float, sizes: Sequence[int]) -> Picture:
    """The rates that simulated audits find, a panel for each size of audit."""
    figure, panels = new_figure(rows=len(sizes), height=0.7 + 1.15 * len(sizes), sharex=True)
    findings = []
    for panel, n in zip(panels, sizes, strict=True):
        estimates = simulate_audits(true_rate, n)["estimate"]
        shares = estimates.value_counts(normalize=True)
        panel.bar(shares.index, shares, min(0.02, max(0.8 / n, 0.003)), color=BLUE)
        panel.axvline(true_rate, color=INK, ls="--", lw=1)
        panel.set_title(f"Audits of {n:,} people", loc="right", y=0.65, fontsize=11)
        panel.set(xlim=(-0.02, 1.02))
        as_percent(panel.xaxis, panel.yaxis)
        low, high = estimates.quantile([0.025, 0.975])
        findings.append(f"With {n:,} people, nearly all find {low:.0%} to {high:.0%}.")
    panels[-1].set_xlabel(f"Rate that the audit found (dashed line: the true {true_rate:.0%})")
    figure.supylabel("Share of simulated audits", fontsize=10)
    return Picture(figure, f"Bar charts of the rates found by audits. {' '.join(findings)}")


def hits_and_misses(
    intervals: pd.DataFrame, truth: float, title: str, *, gaps: bool = False
) -> Picture:
    """One upright interval per audit, with those that miss the truth picked out."""
    figure, (panel,) = new_figure(height=3.3)
    audits = intervals.reset_index(drop=True).rename(lambda position: position + 1)
    missed = (audits["low"] > truth) | (audits["high"] < truth)
    for rows, label, colour, marker in [
        (audits[~missed], "Holds the truth", BLUE, "o"),
        (audits[missed], "Misses it", VERMILION, "X"),
    ]:
        panel.vlines(rows.index, rows["low"], rows["high"], color=colour, lw=1.5)
        size = 4 if marker == "o" else 8
        panel.plot(rows.index, rows["estimate"], marker, color=colour, ms=size, label=label)
    panel.axhline(truth, color=INK, ls="--", lw=1, label="The truth")
    panel.set_xlabel("Audit")
    panel.locator_params(axis="x", integer=True, steps=[1, 5, 10])
    _label(panel.yaxis, gaps)
    count = f"{missed.sum()} of {len(audits)} missed"
    panel.set_title(f"{title}: {count}", loc="left")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return Picture(figure, f"Intervals, side by side. {title}: {count} the truth.")


def coverage_curves(n: int) -> Picture:
    """How often the simple interval and Wilson's hold the truth in simulated audits of `n`."""
    true_rates = [percent / 100 for percent in range(1, 100)]
    wilson, simple = (
        {rate: _coverage(rate, n, method) for rate in true_rates} for method in ("wilson", "simple")
    )
    return coverage_chart(n, wilson=wilson, simple=simple)


def coverage_chart(
    n: int, *, wilson: Mapping[float, float], simple: Mapping[float, float]
) -> Picture:
    """A line for each method, from its coverage at each true rate in audits of `n` people."""
    figure, (panel,) = new_figure(height=3.4)
    findings = []
    for curve, name, colour, style in [
        (wilson, "Wilson's interval", BLUE, "-"),
        (simple, "Simple interval", VERMILION, "-."),
    ]:
        covered = [float(share) for share in curve.values()]
        label = f"{name}: {np.mean(covered):.0%} on average"
        panel.plot(list(curve), covered, style, color=colour, label=label)
        findings.append(f"{label}, and {min(covered):.0%} at its lowest.")
    panel.axhline(0.95, color=INK, ls=":", lw=1, label="The promise: 95%")
    panel.set(xlabel="True rate", ylabel="Coverage", xlim=(0, 1), ylim=(0, 1.02))
    panel.set_title(f"Simulated audits of {n:,} people", loc="left")
    as_percent(panel.xaxis, panel.yaxis)
    panel.legend(loc="lower center", frameon=False)
    return Picture(figure, f"Line chart of coverage for {n:,} people. {' '.join(findings)}")


def interval_chart(intervals: pd.DataFrame, title: str, *, gaps: bool = False) -> Picture:
    """A row per group, from a table of `estimate`, `low` and `high` for rates or for gaps."""
    figure, (panel,) = new_figure(height=1.2 + 0.32 * len(intervals))
    # An intersection takes the colour of its first part.
    families = intervals.index.get_level_values(0)
    colours = colours_for(families.unique())
    names, findings = [group_label(group) for group in intervals.index], []
    write = _points if gaps else "{:.0%}".format
    for row, (estimate, low, high) in enumerate(intervals[["estimate", "low", "high"]].to_numpy()):
        if np.isnan(estimate):
            words = "nobody to count"
        elif low == high:
            words = "reference group"
        else:
            words = f"{write(estimate)} ({write(low)} to {write(high)})"
        panel.plot([low, high], [row, row], color=colours[families[row]], lw=2)
        panel.plot(estimate, row, "o", color=colours[families[row]])
        panel.text(1.02, row, words, va="center", transform=panel.get_yaxis_transform(), fontsize=9)
        findings.append(f"{names[row]}: {words}.")
    if gaps:
        panel.axvline(0, color=INK, ls="--", lw=1, zorder=0)
    panel.set_yticks(range(len(names)), names)
    panel.set_ylim(len(names) - 0.5, -0.5)
    panel.set_title(title, loc="left")
    _label(panel.xaxis, gaps)
    return Picture(figure, f"Estimates with intervals. {title}. {' '.join(findings)}")


def shuffle_chart(shuffled_gaps: ArrayLike, observed_gap: float, title: str) -> Picture:
    """The gaps that shuffling gives, with those as far from zero as the real one picked out."""
    figure, (panel,) = new_figure(height=3.2)
    gaps = pd.Series(shuffled_gaps)
    shares = gaps.value_counts(normalize=True).sort_index()
    width = min(0.03, np.diff(shares.index).min(initial=1))
    as_far = np.abs(shares.index) >= abs(observed_gap)
    panel.bar(shares.index, shares, width, color=np.where(as_far, VERMILION, GREY))
    panel.axvline(observed_gap, color=INK, ls="--", lw=1)
    panel.text(
        observed_gap, 0.9, "The real gap  ", ha="right", transform=panel.get_xaxis_transform()
    )
    panel.axvline(-observed_gap, color=INK, ls=":", lw=1)
    other_way = " As far the\n other way"
    panel.text(-observed_gap, 0.83, other_way, transform=panel.get_xaxis_transform())
    panel.set_xlim(left=min(panel.get_xlim()[0], -abs(observed_gap) - 0.05))
    _label(panel.xaxis, gaps=True)
    panel.set_ylabel("Share of shuffles")
    panel.locator_params(axis="y", nbins=4, steps=[1, 2, 5, 10])
    as_percent(panel.yaxis)
    share = shares[as_far].sum()
    count = f"{round(share * len(gaps)):,} of {len(gaps):,} shuffles ({share:.0%}) reach as far"
    panel.set_title(f"{title}: {count}", loc="left", fontsize=11)
    return Picture(figure, f"Bar chart. {title}: {count} as {_points(observed_gap)} points.")


def power_curve(sizes: Sequence[int], powers: Sequence[float], title: str) -> Picture:
    """The share of audits that detect a gap, at each size of audit."""
    figure, (panel,) = new_figure(height=3.3)
    panel.plot(sizes, powers, "o-", color=BLUE)
    for n, power in zip(sizes, powers, strict=True):
        panel.text(n, power + 0.05, f"{power:.0%}", ha="right", fontsize=9)
    panel.axhline(0.8, color=INK, ls="--", lw=1, label="The usual aim: 80%")
    panel.set(xscale="log", ylim=(0, 1.14), ylabel="Power")
    panel.set_xlabel("People counted in each group (each doubling takes the same distance)")
    panel.set_xticks(sizes)
    panel.xaxis.set(major_formatter=FuncFormatter(lambda n, _: f"{n:,.0f}"))
    panel.xaxis.set_minor_locator(NullLocator())
    panel.set_title(title, loc="left")
    as_percent(panel.yaxis)
    figure.legend(loc="outside upper right", frameon=False)
    points = ", ".join(f"{p:.0%} with {n:,}" for n, p in zip(sizes, powers, strict=True))
    return Picture(figure, f"Line chart of power. {title}: {points} people in each group.")


def power_bell(true_gap: float) -> Picture:
    """How estimates fall round a gap that is given in standard errors, and which ones find it."""
    figure, (panel,) = new_figure(height=2.8)
    bell, needed = NormalDist(true_gap), 1.96
    share = 1 - bell.cdf(needed)
    for start, end, colour, label in [
        (true_gap - 3.5, needed, GREY, f"Miss the gap: {1 - share:.0%}"),
        (needed, true_gap + 3.5, BLUE, f"Find it: {share:.0%}"),
    ]:
        estimates = np.linspace(start, end, 100)
        heights = [bell.pdf(estimate) for estimate in estimates]
        panel.fill_between(estimates, heights, color=colour, alpha=0.6, lw=0, label=label)
    panel.axvline(needed, color=INK, ls="--", lw=1)
    panel.set_xticks([0, needed, true_gap], ["0\nno gap", f"{needed}", f"{true_gap}\nthe truth"])
    panel.set(
        xlabel="Estimated gap, in standard errors", ylabel="Audits", yticks=[], ylim=(0, None)
    )
    panel.legend(frameon=False, loc="upper right")
    words = f"centred on {true_gap} standard errors, with {share:.0%} of it above {needed}"
    return Picture(figure, f"A bell-shaped curve of estimates, {words}.")


def _coverage(true_rate: float, n: int, method: str) -> float:
    audits = simulate_audits(true_rate, n, method=method, n_audits=4000)
    return float(((audits["low"] <= true_rate) & (true_rate <= audits["high"])).mean())


def _label(axis: Axis, gaps: bool) -> None:
    axis.set_label_text("Gap, in percentage points" if gaps else "Rate")
    if gaps:
        axis.set_major_formatter(FuncFormatter(lambda gap, _: _points(gap, decimals=2)))
    else:
        as_percent(axis)


def _points(gap: float, decimals: int = 0) -> str:
    points = round(100 * gap, decimals)
    return f"{points:+g}".replace("-", "−") if points else "0"
