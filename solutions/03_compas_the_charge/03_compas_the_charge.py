# %% [markdown]
# # 03 · COMPAS: the charge
#
# Someone is arrested in Broward County, Florida, and taken to jail. Their trial may be months away.
# Should they wait for it at home, or in a cell? If they go home, they may harm someone. If they
# stay, they may lose their job or their home, although they have been convicted of nothing. To help
# with that decision, the county had a program called COMPAS rate each person's risk of committing a
# crime in future.
#
# In May 2016 the news organisation ProPublica made an accusation, or *charge*: COMPAS was biased
# against Black defendants. The journalists also published their data, so you can check the charge
# yourself.
#
# **Three sittings, of about 75, 85 and 80 minutes.** By the end you can:
#
# - go from a raw file to a published table, and say who was left out on the way;
# - turn a score into decisions, and show how the two kinds of error trade against each other;
# - work out predictive values, and explain how they differ from error rates;
# - test whether a gap remains among people who are alike in other ways.

# %%
import numpy as np
import pandas as pd

from helpers.data import data_card, load_compas, rejoinder_sample
from helpers.exercises import Answers, check, hint, model_answer, predict, progress, reveal
from helpers.plots import Slider, explore, rate_bars
from helpers.plots.compas import errors_at_cut, fpr_curves, score_histograms

my = Answers("03")

# %% [markdown]
# ## Sitting 1 · Is the charge true?
#
# ProPublica obtained the county's ratings from 2013 and 2014, and searched the public records to
# see what happened to each person afterwards. Every row of its file is a real *defendant*: someone
# accused of a crime, and not yet tried. We have removed their names. The next cell loads the file,
# and shows six of its columns for the first five people.

# %%
everyone = load_compas()
print(len(everyone), "defendants")
everyone[["sex", "age", "race", "decile_score", "score_text", "two_year_recid"]].head()

# %% [markdown]
# There are **7,214** of them. Besides `race`, three columns matter most.
#
# - `decile_score` is what COMPAS said: a *score* from 1 to 10. A *decile* is a tenth. The maker
#   ranked a large comparison group by risk and divided it into tenths, so a 10 means "like the
#   riskiest tenth of that group". The score is a rank, so a 7 does not mean a 70% chance.
# - `score_text` sorts the scores into three *bands*: Low is 1 to 4, Medium 5 to 7, and High 8 to
#   10.
# - `two_year_recid` is the label, which is the outcome that the score is judged against. It is 1 if
#   the person was arrested again within two years, and otherwise 0. ("Recid" is short for
#   *recidivism*, a return to crime.)
#
# The word *recidivism* claims too much. A crime that the police never see is a 0, and the arrest of
# an innocent person is a 1. So we will always say *rearrested*, because that is all we know.
#
# ### Who was left out?
#
# ProPublica had to match each score to the arrest that led to it. The column
# `days_b_screening_arrest` gives the days between a person's arrest and their COMPAS interview, or
# *screening*. It is negative if the arrest came first. If the two were more than 30 days apart,
# either way, ProPublica doubted that it had found the right case, and left the person out of its
# main sample.
#
# For some people the number is missing. NumPy and pandas show a missing number as *NaN*, which
# stands for "not a number". Before we apply the rule, watch what a comparison does with one.

# %%
temperature = np.array([24, np.nan, 15, 27])
print("above 20:   ", temperature > 20)
print("20 or below:", temperature <= 20)

# %% [markdown]
# The second value is not above 20, and it is not 20 or below: both comparisons give `False`. So
# "keep the rows inside the window" and "remove the rows outside it" are different instructions. The
# first drops the missing values, and the second keeps them.
#
# ### Exercise 1 · The 30-day rule
#
# Write `count_in_window`. `days` is an array. Return how many of its values lie from `-limit` to
# `limit`, with both ends included. A NaN does not count. Remember that `&` joins two conditions,
# each in its own round brackets, and that `.sum()` counts the `True`s.


# %% nbgrader={"grade": false, "grade_id": "count_in_window", "locked": false, "schema_version": 3, "solution": true, "task": false}
def count_in_window(days, limit):
    """How many values lie from -limit to limit.

    count_in_window(np.array([-45, -1, 0, 30, np.nan]), 30) is 3.
    """
    ### BEGIN SOLUTION
    return ((days >= -limit) & (days <= limit)).sum()
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "count_in_window_check", "locked": true, "points": 1, "schema_version": 3, "solution": false, "task": false}
check("03.count_in_window")

# %% [markdown]
# Let's run it on the real file, with ProPublica's limit and with two others.

# %%
days = everyone["days_b_screening_arrest"].to_numpy()  # the column, as an array
for limit in [7, 30, 365]:
    print(f"Within {limit} days: {my.count_in_window(days, limit)}")

# %% [markdown]
# The 30-day rule keeps **6,172** people, and another limit would have kept a different number.
# Every analysis rests on choices like this. So to check one, you must first rebuild its *sample*:
# the set of people whom it counted.
#
# The next cell shows the tools, on an invented table of weather. Each condition is a column of
# `True` and `False`. `.between` tests a range, `!=` means "is not", and `.isin` asks whether a
# value is in a list. We keep the rows that meet all three conditions, and then `.replace` renames a
# town.

# %%
weather = pd.DataFrame(
    {
        "town": ["Oslo", "Roma", "Roma", "Lima", "Oslo", "Oslo", "Roma"],
        "temperature": [12, 24, np.nan, 19, 15, 3, 21],
        "rain": [1, 0, 0, 0, 0, 1, 1],
    }
)
mild = weather["temperature"].between(12, 24)  # both ends count, and a NaN does not
dry = weather["rain"] != 1
in_europe = weather["town"].isin(["Oslo", "Roma"])

pleasant = weather[mild & dry & in_europe]
pleasant.replace({"town": {"Roma": "Rome"}})

# %% [markdown]
# Two of the seven days are left. Neither step changed `weather` itself: each made a new table.
#
# ### Exercise 2 · The people in the study
#
# Write `study_sample`, which takes the raw table. Keep the rows that meet ProPublica's four rules,
# and belong to the two groups that the dispute compared.
#
# | Column | Keep the row if it is… | Because |
# |:--|:--|:--|
# | `days_b_screening_arrest` | from −30 to 30, and not missing | the case may otherwise be the wrong one |
# | `is_recid` | not the number −1 | −1 means that no case was found. (This is a different column from `two_year_recid`.) |
# | `c_charge_degree` | not the letter `"O"` | this column gives the kind of crime that the person is accused of, and `"O"` is an ordinary traffic offence |
# | `score_text` | not the text `"N/A"` | there must be a score |
# | `race` | `"African-American"` or `"Caucasian"` | these are the two largest groups |
#
# Return those rows with all their columns, and with the two races renamed `"Black"` and `"White"`.
# The check uses simulated tables, with rows that break each rule.


# %% nbgrader={"grade": false, "grade_id": "study_sample", "locked": false, "schema_version": 3, "solution": true, "task": false}
def study_sample(everyone):
    """The rows that meet all five conditions, with the races named "Black" and "White"."""
    ### BEGIN SOLUTION
    in_window = everyone["days_b_screening_arrest"].between(-30, 30)
    case_found = everyone["is_recid"] != -1
    not_traffic = everyone["c_charge_degree"] != "O"
    has_score = everyone["score_text"] != "N/A"
    compared = everyone["race"].isin(["African-American", "Caucasian"])
    kept = everyone[in_window & case_found & not_traffic & has_score & compared]
    names = {"African-American": "Black", "Caucasian": "White"}
    return kept.replace({"race": names})
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "study_sample_check", "locked": true, "points": 4, "schema_version": 3, "solution": false, "task": false}
check("03.study_sample")

# %% [markdown]
# Now we apply your function to the real file, and count each group. The cell also gives each
# group's *base rate*, which here is the share who were rearrested.

# %%
defendants = my.study_sample(everyone)[["race", "decile_score", "two_year_recid"]]
print(len(defendants), "defendants")
defendants.groupby("race")["two_year_recid"].agg(people="size", base_rate="mean").round(2)

# %% [markdown]
# You have **5,278** people, which is the sample that ProPublica's critics later used. Only two of
# the five conditions remove anyone from the real file. The 30-day rule removes 1,042 people, and
# the condition on race another 894. So nothing that we find will tell us about Hispanic, Asian,
# Native American or other defendants.
#
# The base rates differ: **52%** of the Black defendants were rearrested, and **39%** of the White
# defendants. The file cannot say how much of that comes from conduct, and how much from policing.
# (Both rates are also too high, because of how the file was put together. Lesson 10 corrects them,
# and a gap remains.)
#
# ### The scores
#
# COMPAS works from a questionnaire and a criminal record. Its maker keeps the formula secret, but
# race is not one of the questions. As lesson 01 showed, that does not settle the matter, because
# other inputs can be proxies for race.
#
# A score has ten values, but the decision has two: jail or release. To get a yes or a no, we choose
# a *cut* (or *threshold*), and *flag* everyone who scores that or more. ProPublica flagged the
# Medium and High bands, which is a cut of 5. The file does not say what the judges decided, so a
# flag means only that COMPAS gave a warning.
#
# A cut of 5 flags a third of White defendants. What share of Black defendants does it flag?

# %%
predict("03.black_flagged", "?")

# %% [markdown]
# ### Exercise 3 · From scores to decisions
#
# Write `share_flagged`. `scores` is an array with at least one score in it. Return the share of
# them, from 0 to 1, that are at the cut or above it. This is lesson 01's selection rate, where to
# be selected is to be flagged.


# %% nbgrader={"grade": false, "grade_id": "share_flagged", "locked": false, "schema_version": 3, "solution": true, "task": false}
def share_flagged(scores, cut):
    """The share of scores at the cut or above. share_flagged(np.array([1, 2, 4, 5]), 5) is 0.25."""
    ### BEGIN SOLUTION
    flagged = scores >= cut
    return flagged.mean()
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "share_flagged_check", "locked": true, "points": 1, "schema_version": 3, "solution": false, "task": false}
check("03.share_flagged")

# %% [markdown]
# We will often need one group's outcomes and scores as two arrays, so the next cell defines a small
# function that fetches them. It then starts a table of rates, and draws the share of each group
# that got each score.


# %%
def arrays(people, race):
    """One group's outcomes and scores."""
    group = people[people["race"] == race]
    return group["two_year_recid"].to_numpy(), group["decile_score"].to_numpy()


rates = pd.DataFrame(index=["Black", "White"])
for race in rates.index:
    rearrested, scores = arrays(defendants, race)
    rates.loc[race, "selection_rate"] = my.share_flagged(scores, 5)

reveal("03.black_flagged", rates.loc["Black", "selection_rate"])
score_histograms(defendants)

# %% [markdown]
# Most White defendants have low scores, while Black defendants are spread almost evenly over all
# ten. The cut flags **58%** of Black defendants, so COMPAS is far from demographic parity.
#
# That alone does not show that the score is wrong. Imagine a perfect score, which flags exactly the
# people who will be rearrested. It would flag 52% of one group and 39% of the other, because those
# are the base rates. ProPublica needed a test that a perfect score would pass.
#
# ### The charge
#
# Its test was to look at the mistakes, since a perfect score makes none in either group. In lessons
# 01 and 02, a *positive* decision was good news for the person. Here a positive is a flag, so the
# two kinds of error harm different people from before.
#
# | | Flagged | Not flagged |
# |:--|:--|:--|
# | **Rearrested** | true positive | **false negative:** may be released, and someone may be harmed |
# | **Not rearrested** | **false positive:** may be jailed for a risk that never came about | true negative |
#
# Each error rate is a share of one row. The *false positive rate* (FPR) asks: of the people who
# were not rearrested, what share had been flagged? The *false negative rate* (FNR) asks: of those
# who were rearrested, what share had not been?
#
# $$\text{FPR} = \frac{\text{flagged and not rearrested}}{\text{not rearrested}} \qquad\qquad \text{FNR} = \frac{\text{not flagged and rearrested}}{\text{rearrested}}$$
#
# To pick out one row's people from an array, put a condition in square brackets. The condition may
# come from another array, if the two list the same things in the same order. This cell keeps the
# temperatures of the dry days, and finds what share of them were warm.

# %%
temperature = np.array([24, 15, 27, 22])
rain = np.array([0, 0, 1, 0])

on_dry_days = temperature[rain == 0]
print(on_dry_days, " share of them that were warm:", (on_dry_days > 20).mean())

# %% [markdown]
# ### Exercise 4 · The two error rates
#
# Write `error_rates`. The two arrays describe the same people, and `rearrested` holds 0s and 1s, at
# least one of each. A score at the cut or above is flagged. Give both rates as shares from 0 to 1,
# and end with `return fpr, fnr`.


# %% nbgrader={"grade": false, "grade_id": "error_rates", "locked": false, "schema_version": 3, "solution": true, "task": false}
def error_rates(rearrested, scores, cut):
    """The FPR and the FNR when scores at the cut or above are flagged.

    error_rates(np.array([0, 0, 0, 0, 1, 1]), np.array([1, 2, 3, 5, 4, 9]), 5) is (0.25, 0.5).
    """
    ### BEGIN SOLUTION
    fpr = (scores[rearrested == 0] >= cut).mean()
    fnr = (scores[rearrested == 1] < cut).mean()
    return fpr, fnr
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "error_rates_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("03.error_rates")

# %% [markdown]
# ProPublica worked out its headline rates on the whole file, without the 30-day rule. It printed
# FPRs of 44.85% for Black defendants and 23.45% for White, and FNRs of 27.99% and 47.72%. Let's see
# whether your function agrees.

# %%
for race in ["African-American", "Caucasian"]:
    rearrested, scores = arrays(everyone, race)
    fpr, fnr = my.error_rates(rearrested, scores, 5)
    print(f"{race}: FPR {fpr:.2%}, FNR {fnr:.2%}")

# %% [markdown]
# It agrees to the last digit. A finding should not depend on one choice about doubtful rows,
# though, so let's repeat it on your sample. We will also work out the *accuracy*, which is the
# share of all decisions that were right.
#
# Will COMPAS be more accurate for either group, by over 5 percentage points? (From 60% to 65% is 5
# *percentage points*.) Answer `"Black"`, `"White"` or `"neither"`.

# %%
predict("03.more_accurate", "?")

# %%
for race in rates.index:
    rearrested, scores = arrays(defendants, race)
    fpr, fnr = my.error_rates(rearrested, scores, 5)
    accuracy = ((scores >= 5) == rearrested).mean()
    rates.loc[race, ["accuracy", "fpr", "fnr"]] = accuracy, fpr, fnr

reveal("03.more_accurate", rates.accuracy.idxmax() if np.ptp(rates.accuracy) > 0.05 else "neither")
rate_bars(rates, ["accuracy", "fpr", "fnr"], "COMPAS at a cut of 5")

# %% [markdown]
# The accuracies are close: COMPAS is wrong about one person in three, in each group. (They are less
# close once a flaw in this file is corrected, which lesson 10 explains.) But accuracy counts both
# kinds of mistake together, and the two groups get different kinds.
#
# - Of those who were *not* rearrested, **42%** of Black defendants had been flagged, against
#   **22%** of White defendants.
# - Of those who *were* rearrested, **50%** of White defendants had been rated Low, against **28%**
#   of Black defendants.
#
# That is the charge. **COMPAS's mistakes about Black defendants tended to be too harsh, and its
# mistakes about White defendants tended to be too lenient.** Lesson 02's *equalised odds* asks that
# both error rates be the same in each group, and COMPAS is far from it.
#
# That ends the first sitting. You have gone from the raw file to ProPublica's main result, and it
# holds with the 30-day rule and without it. Save your notebook.
#
# ## Sitting 2 · Does another measure, or another cut, answer it?
#
# *To resume, click this cell and choose Run → Run All Above Selected Cell (in Colab, Runtime → Run
# before).*
#
# COMPAS's defenders did not say that ProPublica had miscounted. They said that it had chosen the
# wrong measure, and that its headline rested on one cut. This sitting takes those two replies in
# turn.
#
# ### What the judge sees
#
# An error rate starts from what happened later, and looks back at the flag. But a judge does not
# know what will happen. A judge has only the flag, and must ask: *of the people who are flagged,
# what share will be rearrested?* That share is the *positive predictive value* (PPV), which is also
# called *precision*. In the same way, the *negative predictive value* (NPV) says how far to trust
# the absence of a flag.
#
# $$\text{PPV} = \frac{\text{flagged and rearrested}}{\text{flagged}} \qquad\qquad \text{NPV} = \frac{\text{not flagged and not rearrested}}{\text{not flagged}}$$
#
# In sitting 1's table of four cells, an error rate was a share of a row. A predictive value is a
# share of a column. It matters for fairness too. If a flag were right less often for one group, a
# judge who trusted all flags equally would be jailing that group on weaker evidence.
#
# ### Exercise 5 · Predictive values
#
# Write `predictive_values`. It takes two arrays of 0s and 1s, which describe the same people. They
# hold numbers, so a condition in square brackets needs a comparison, such as `flagged == 1`. At
# least one person was flagged, and at least one was not. Give both values as shares from 0 to 1,
# and end with `return ppv, npv`.


# %% nbgrader={"grade": false, "grade_id": "predictive_values", "locked": false, "schema_version": 3, "solution": true, "task": false}
def predictive_values(rearrested, flagged):
    """The PPV and the NPV.

    predictive_values(np.array([1, 0, 1, 0, 0, 0]), np.array([1, 1, 0, 0, 0, 0])) is (0.5, 0.75).
    """
    ### BEGIN SOLUTION
    ppv = (rearrested[flagged == 1] == 1).mean()
    npv = (rearrested[flagged == 0] == 0).mean()
    return ppv, npv
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "predictive_values_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("03.predictive_values")

# %% [markdown]
# Black defendants who were not rearrested were flagged at almost twice the rate of White
# defendants. So for which group is a flag more often right, `"Black"` or `"White"`?

# %%
predict("03.higher_ppv", "?")

# %%
for race in rates.index:
    rearrested, scores = arrays(defendants, race)
    ppv, npv = my.predictive_values(rearrested, (scores >= 5).astype(int))
    rates.loc[race, ["ppv", "npv"]] = ppv, npv

reveal("03.higher_ppv", rates["ppv"].idxmax())
rate_bars(rates, ["fpr", "ppv", "npv"], "The same flags, at a cut of 5")

# %% [markdown]
# Of the flagged, **65%** of Black and **59%** of White defendants were rearrested. So a flag is
# right slightly *more* often for Black defendants. Equal PPVs are called *predictive parity*, and
# COMPAS is far nearer to that than to equal FPRs. This was the defence offered by its maker,
# Northpointe. The NPVs are about as close, at **65%** for Black and **71%** for White defendants.
#
# How can the FPRs be far apart, when the PPVs are close? Let's count the false positives, and the
# two sets of people that we might divide them by.

# %%
for race in rates.index:
    rearrested, scores = arrays(defendants, race)
    others, flagged = rearrested == 0, scores >= 5
    wrong = (others & flagged).sum()
    print(f"{race}: {wrong} false positives")
    print(f"    of {others.sum():,} who were not rearrested: {wrong / others.sum():.0%}")
    print(f"    of {flagged.sum():,} who were flagged: {wrong / flagged.sum():.0%}")

# %% [markdown]
# There are over twice as many Black false positives as White: **641** against **282**. The FPR
# divides them by the people who were not rearrested. Those two numbers, **1,514** and **1,281**,
# are similar, so the Black rate comes out much higher.
#
# The share of flags that were wrong, which is 1 minus the PPV, divides the same false positives by
# the people who were flagged. Those numbers are **1,829** and **696**. Over twice as many Black
# defendants were flagged, so the two shares come out close. The two sides count the same mistakes,
# and differ only in whom they divide by.
#
# A Black defendant who is not rearrested can say, "People like me are flagged almost twice as
# often." A judge can say, "A flag tells me much the same, whoever is in front of me." Both are
# right.
#
# ### Question 1 · Correct the headline
#
# A news site sums up this lesson as: "42% of Black defendants flagged by COMPAS were innocent,
# against 22% of White defendants." Find two things that are wrong with that. Then write a sentence
# that uses the 42% and the 22% correctly.

# %% [markdown] nbgrader={"grade": true, "grade_id": "correct_the_headline", "locked": false, "points": 3, "schema_version": 3, "solution": true, "task": false}
# First, it divides by the wrong people. The 42% and 22% are shares of those who were not rearrested;
# among those who were flagged, 35% of Black and 41% of White defendants were not rearrested, so that
# comparison runs the other way. Second, the data say nothing about innocence, only about whether a
# person was arrested again within two years. A correct version is: "Among defendants who were not
# rearrested within two years, COMPAS had rated 42% of Black people as Medium or High risk, against
# 22% of White people."

# %%
model_answer("03.correct_the_headline")

# %% [markdown]
# ### Is it just the cut?
#
# A cut of 5 was the journalists' choice, and it treats a Medium as if it were a High. Three
# researchers, Anthony Flores, Kristin Bechtel and Christopher Lowenkamp, published a reply, or
# *rejoinder*. They pointed out that three bands allow two cuts, and that good practice is to report
# both. Their Table 3 cuts at 5. Their Table 4 flags only the High band, which is a cut of 8.
#
# You will rebuild both. The next cell shows a way to make a table row by row. For each town, it
# stores a small dictionary of results under the town's name. The last line turns each of those into
# a row. `~` turns `True` into `False`, and `False` into `True`, so `warm & ~wet` means "warm and
# not wet".

# %%
rows = {}
for town in ["Oslo", "Roma"]:
    there = weather[weather["town"] == town]
    warm, wet = there["temperature"] > 10, there["rain"] == 1
    fine = (warm & ~wet).sum()
    rows[town] = {"fine_days": fine, "share_fine": fine / len(there)}
pd.DataFrame.from_dict(rows, orient="index")

# %% [markdown]
# ### Exercise 6 · The rejoinder's tables
#
# Write `rejoinder_table`. Like your sample, `people` has the columns `race`, `decile_score` and
# `two_year_recid`. Flag the scores at `cut` or above. Return a DataFrame with the rows `"Black"`
# and `"White"`, and eight columns:
#
# - the counts `tp`, `fp`, `fn` and `tn`, of true positives, false positives, false negatives and
#   true negatives;
# - the rates `fpr`, `fnr`, `ppv` and `npv`, as shares from 0 to 1, not rounded.


# %% nbgrader={"grade": false, "grade_id": "rejoinder_table", "locked": false, "schema_version": 3, "solution": true, "task": false}
def rejoinder_table(people, cut):
    """A row for each race: tp, fp, fn, tn, fpr, fnr, ppv and npv, flagging from the cut up."""
    ### BEGIN SOLUTION
    rows = {}
    for race in ["Black", "White"]:
        group = people[people["race"] == race]
        flagged = group["decile_score"] >= cut
        rearrested = group["two_year_recid"] == 1
        tp, fp = (flagged & rearrested).sum(), (flagged & ~rearrested).sum()
        fn, tn = (~flagged & rearrested).sum(), (~flagged & ~rearrested).sum()
        rows[race] = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
        rows[race]["fpr"] = fp / (fp + tn)
        rows[race]["fnr"] = fn / (fn + tp)
        rows[race]["ppv"] = tp / (tp + fp)
        rows[race]["npv"] = tn / (tn + fn)
    return pd.DataFrame.from_dict(rows, orient="index")
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "rejoinder_table_check", "locked": true, "points": 4, "schema_version": 3, "solution": false, "task": false}
check("03.rejoinder_table")

# %% [markdown]
# A cut of 5 missed half of the White defendants who were rearrested. What share will a cut of 8
# miss?

# %%
predict("03.missed_at_8", "?")

# %%
table_3, table_4 = my.rejoinder_table(defendants, 5), my.rejoinder_table(defendants, 8)
tables = pd.concat({"Table 3": table_3.sort_index(), "Table 4": table_4.sort_index()})
reveal("03.missed_at_8", table_4.loc["White", "fnr"])
tables.round(2)

# %% [markdown]
# Are these the paper's tables? The next cell holds the sixteen counts that it printed, and compares
# them with yours.

# %%
in_the_paper = [
    [1188, 641, 473, 873],
    [414, 282, 408, 999],
    [634, 211, 1027, 1303],
    [162, 61, 660, 1220],
]
agree = tables[["tp", "fp", "fn", "tn"]].to_numpy() == in_the_paper
print(f"{agree.sum()} of the paper's {agree.size} counts agree with these")

# %% [markdown]
# Every count agrees. At the higher cut the FPRs fall, to **14%** for Black defendants and **5%**
# for White. The price is that **62%** and **80%** of those who were rearrested are now missed.
#
# The next figure shows both errors at once. It has a row for each race. The people who were not
# rearrested are on the left, and those who were are on the right. The dashed line is the cut.

# %%
errors_at_cut(defendants, cut=8)

# %% [markdown]
# The filled bars are the errors. In the left panels they are the false positives, who score at or
# above the cut. In the right panels they are the false negatives, who score below it. Now move the
# cut with the slider. Can you shrink both at once?


# %%
def errors(cut):
    return errors_at_cut(defendants, cut)


explore(errors, cut=Slider("Flag from", 1, 10, 1, 5))

# %% [markdown]
# You cannot, because people with each outcome are found at every score. Raising the cut by one
# removes the flag from everyone with that score. Those of them who were not rearrested stop being
# false positives, and the rest become false negatives.
#
# The rejoinder concludes that using both cuts gives "a somewhat different pattern of results". Does
# it? There are two ways to compare a pair of rates. The *gap* is the first rate minus the second,
# and the *ratio* is the first divided by the second. ProPublica's claim was about a ratio: wrongly
# flagged almost *twice* as often.
#
# ### Exercise 7 · How many times as often?
#
# Write `fpr_ratio`, for the same kind of table as in exercise 6. Return the FPR of the `"Black"`
# defendants divided by that of the `"White"` defendants. Neither is 0. You may call your earlier
# functions.


# %% nbgrader={"grade": false, "grade_id": "fpr_ratio", "locked": false, "schema_version": 3, "solution": true, "task": false}
def fpr_ratio(people, cut):
    """The Black FPR over the White FPR, when scores at the cut or above are flagged."""
    ### BEGIN SOLUTION
    not_rearrested = people[people["two_year_recid"] == 0]
    black = not_rearrested[not_rearrested["race"] == "Black"]
    white = not_rearrested[not_rearrested["race"] == "White"]
    black_fpr = (black["decile_score"] >= cut).mean()
    white_fpr = (white["decile_score"] >= cut).mean()
    return black_fpr / white_fpr
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "fpr_ratio_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("03.fpr_ratio")

# %% [markdown]
# Here are the gap and the ratio at the paper's two cuts, and then a figure of the rates and their
# ratio at every cut.

# %%
for cut, table in [(5, table_3), (8, table_4)]:
    gap = table.loc["Black", "fpr"] - table.loc["White", "fpr"]
    ratio = my.fpr_ratio(defendants, cut)
    print(f"Cut of {cut}: gap {100 * gap:.0f} percentage points, ratio {ratio:.1f}")

# %%
fpr_at = pd.DataFrame({cut: my.rejoinder_table(defendants, cut)["fpr"] for cut in range(2, 11)}).T
fpr_curves(fpr_at)

# %% [markdown]
# The authors are partly right. The gap shrinks from **20** points to **9**, and far fewer people
# are wrongly flagged. But the ratio grows, from **1.9** to **2.9**. Both can happen because both
# rates become small: two small rates cannot be many points apart, yet one can be several times the
# other. (The ratio falls again at a cut of 10, but there it rests on only 52 false positives.)
#
# Each summary is true, and each suits one side, so report the two rates themselves. One thing does
# not depend on the summary: the Black rate is the higher at every cut in the figure.
#
# ### Question 2 · Did the second cut answer the charge?
#
# A county official reads Table 4 and says: "So if we flag only the High band, the problem goes
# away." In three or four sentences, and with numbers, say what gets better, what does not, and who
# pays for the change.

# %% [markdown] nbgrader={"grade": true, "grade_id": "second_cut", "locked": false, "points": 3, "schema_version": 3, "solution": true, "task": false}
# Far fewer people are wrongly flagged: the false positive rate falls from 42% to 14% for Black
# defendants and from 22% to 5% for White, so the gap narrows from 20 points to 9. The inequality does
# not go away, since a Black defendant who is not rearrested is now 2.9 times as likely to be flagged
# as a White one, up from 1.9. The price is more false negatives: 62% of rearrested Black defendants
# and 80% of rearrested White defendants are now missed. That cost falls on anyone whom they go on to
# harm, so the choice of cut is a judgement about whose risk matters more.

# %%
model_answer("03.second_cut")

# %% [markdown]
# That ends the second sitting. Another measure gives another verdict, and another cut changes the
# size of the gap without removing it. Save your notebook.
#
# ## Sitting 3 · Can the gap be removed, or explained?
#
# *To resume, click this cell and choose Run → Run All Above Selected Cell (in Colab, Runtime → Run
# before).*
#
# A county that accepts ProPublica's figures still has two questions. Could it choose its cut so as
# to protect both groups? And does the gap come from something other than race, such as the
# defendants' criminal records?
#
# ### Choosing a cut
#
# The data cannot tell you where to cut. Someone has to decide how many people may be jailed
# needlessly in order to prevent one crime. One way to decide is to make a promise: "Of the people
# who would not be rearrested, we will flag at most a quarter." Several cuts will keep that promise.
# We want the lowest, since it misses the fewest of those who will be rearrested.
#
# To find it, try the cuts in order, and stop at the first that works. The next cell searches in
# that way for the first number whose square is above a limit. A `return` inside a loop ends the
# function at once, so the last line of the function is reached only if the search fails.


# %%
def first_square_above(limit):
    for number in range(1, 11):
        if number * number > limit:
            return number
    return "none of them"


first_square_above(30), first_square_above(500)

# %% [markdown]
# ### Exercise 8 · Keeping a promise
#
# Write `lowest_cut`. `scores` is an array that holds only the scores of people who were *not*
# rearrested, so the share of them who are flagged is the FPR. Return the lowest cut from 1 to 10 at
# which that rate is `max_fpr` or less. If there is none, return 11, which flags nobody.


# %% nbgrader={"grade": false, "grade_id": "lowest_cut", "locked": false, "schema_version": 3, "solution": true, "task": false}
def lowest_cut(scores, max_fpr):
    """The lowest cut that flags at most max_fpr of these scores.

    lowest_cut(np.array([1, 2, 4, 9]), 0.25) is 5.
    """
    ### BEGIN SOLUTION
    for cut in range(1, 11):
        if (scores >= cut).mean() <= max_fpr:
            return cut
    return 11
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "lowest_cut_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("03.lowest_cut")

# %% [markdown]
# The county promises an FPR of at most 25%, counting both groups together, and takes the lowest cut
# that keeps the promise. What will the Black FPR be at that cut?

# %%
predict("03.promise", "?")

# %%
others = defendants[defendants["two_year_recid"] == 0]
scores = others["decile_score"].to_numpy()
cut = int(my.lowest_cut(scores, 0.25))
black, white = fpr_at.loc[cut, ["Black", "White"]]
print(
    f"Cut of {cut}: all {my.share_flagged(scores, cut):.0%}, Black {black:.0%}, White {white:.0%}"
)
reveal("03.promise", black)

# %% [markdown]
# At a cut of 6, the overall rate is **23%**, so the promise is kept. But that is an average of
# **31%** for Black defendants and **14%** for White. **A promise that is kept on average can be
# broken for a whole group.** What if the county makes the promise to each group, and finds a cut
# for each?

# %%
for race in ["Black", "White"]:
    _, scores = arrays(others, race)
    cut = int(my.lowest_cut(scores, 0.25))
    print(f"{race}: cut of {cut}, FPR {fpr_at.loc[cut, race]:.0%}")

# %% [markdown]
# Now the rates are nearly equal, at **23%** and **22%**. But the cuts are 7 and 5. A White
# defendant who scores 6 is flagged, and a Black defendant who scores 6 is not. So the gap can be
# removed, but this way of removing it treats two people with the same score differently because of
# their race. Lessons 05 and 09 examine that choice.
#
# ### Comparing people who are alike
#
# A defender of COMPAS has one more reply. "The score does not ask about race. It does use a
# person's criminal record and age, and the two groups differ in both. You have compared people with
# long records and people with short ones, and called the result racial bias."
#
# The column `priors_count` holds the number of earlier offences on each person's record, which are
# called *priors*. ProPublica also calls them previous arrests, so they need not be convictions.
# Let's see whether the groups do differ, among the people who were not rearrested.

# %%
sample = rejoinder_sample()  # the 5,278 people of exercise 2, with every column
not_rearrested = sample[sample["two_year_recid"] == 0]
not_rearrested.groupby("race")[["priors_count", "age"]].mean().round(1)

# %% [markdown]
# They do. The Black defendants have **2.7** priors on average, against **1.5**, and are about five
# years younger. So the reply deserves a test. We divide people into *strata*, which are sets of
# people who are alike in some way, and compare the two races inside each set. This is called
# *stratifying*. When we stratify by record, we say that we are *controlling for* the record. If the
# records explain the whole gap, then it will vanish among people with similar records.
#
# The next cell makes strata by record, and also by age, which we will use later. `pd.cut` has
# nothing to do with our cut: it sorts numbers into ranges. Each range includes its upper edge and
# not its lower one, so the first edge is −1, which lets in people with 0 priors.
#
# Then `.pivot_table` makes a table of means. It takes the column to average, the column whose
# values become the rows, and the column whose values become the columns. The mean of a column of
# `True` and `False` is a share. To show how this works, we make such a column for being a man, and
# get the share of men in each stratum.

# %%
record = pd.cut(
    sample["priors_count"], [-1, 0, 2, 5, 99], labels=["0", "1 to 2", "3 to 5", "6 or more"]
)
age_band = pd.cut(sample["age"], [0, 24, 44, 99], labels=["18 to 24", "25 to 44", "45 or more"])
sample = sample.assign(priors=record.astype(str), age_band=age_band.astype(str))
sample["is_man"] = sample["sex"] == "Male"
sample.pivot_table("is_man", "priors", "race").round(2)

# %% [markdown]
# The table has a row for each stratum, and a column for each race. You will make one of the same
# shape for the FPR. First, take the people who had no priors at all, and were not rearrested.
# COMPAS flagged 16% of the White defendants among them. What share of the Black defendants did it
# flag?

# %%
predict("03.no_priors", "?")

# %% [markdown]
# ### Exercise 9 · The gap among people who are alike
#
# Write `fpr_within`. `people` has the columns `race`, `decile_score` and `two_year_recid`, and some
# others. `column` is the name of one of those others, such as `"priors"`, and its values are the
# strata.
#
# Return a DataFrame with a row for each stratum, labelled by its value, and the columns `"Black"`
# and `"White"`. Each cell holds the false positive rate of that race in that stratum, when scores
# at `cut` or above are flagged. Give shares from 0 to 1, and do not round. Every stratum has people
# of both races who were not rearrested.


# %% nbgrader={"grade": false, "grade_id": "fpr_within", "locked": false, "schema_version": 3, "solution": true, "task": false}
def fpr_within(people, column, cut):
    """The FPR of each race (the columns) for each value of `column` (the rows)."""
    ### BEGIN SOLUTION
    others = people[people["two_year_recid"] == 0].copy()
    others["flagged"] = others["decile_score"] >= cut
    return others.pivot_table("flagged", column, "race")
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "fpr_within_check", "locked": true, "points": 3, "schema_version": 3, "solution": false, "task": false}
check("03.fpr_within")

# %%
by_record = my.fpr_within(sample, "priors", 5).sort_index()
reveal("03.no_priors", by_record.loc["0", "Black"])
by_record[["Black", "White"]].astype(float).round(2)

# %% [markdown]
# Read down a column first. The record matters a great deal: among Black defendants the FPR rises
# from **30%** with no priors to **73%** with six or more. Now read along each row. The Black rate
# is the higher in every one. Among people with no priors who were not rearrested, it is **30%**
# against **16%**. So the records do not explain the whole gap.
#
# The reply mentioned age too. We can control for both at once, by making a stratum for each
# combination of record and age band. That gives twelve gaps, and some rest on very few people. To
# sum them up, we take a *weighted mean*, in which each stratum's gap counts in proportion to the
# number of its people who were not rearrested. For example, 300 people with a gap of 10 points and
# 100 with a gap of 30 give (300 × 10 + 100 × 30) / 400 = 15 points.
#
# The next cell does this for four ways of stratifying, at both of the paper's cuts.

# %%
# To control for nothing, we put everyone in one stratum.
sample = sample.assign(nothing="everyone", both=sample["priors"] + ", " + sample["age_band"])
not_rearrested = sample[sample["two_year_recid"] == 0]

gaps = pd.DataFrame()
for column in ["nothing", "priors", "age_band", "both"]:
    weights = not_rearrested[column].value_counts(normalize=True)  # each stratum's share of them
    for cut in [5, 8]:
        fpr = my.fpr_within(sample, column, cut)
        gap = ((fpr["Black"] - fpr["White"]) * weights).sum()
        gaps.loc[f"Controlling for {column}", f"Gap in points, cut of {cut}"] = 100 * gap
gaps.round(1)

# %% [markdown]
# At a cut of 5, the gap is **20** points with no control, and **11** among people of similar record
# and age. At a cut of 8, it falls from **9** to **6**. So the defender is partly right: in these
# strata, record and age account for between a third and a half of the gap. The rest remains.
#
# Neither part is simple to read. The part that remains need not be an effect of race itself.
# Narrower strata would shrink it a little more, and COMPAS uses answers that are not in the file.
# And the part that is "explained" need not be fair. A record counts what the police and the courts
# did, as well as what the person did. If one group is arrested more readily for the same conduct,
# its records are longer for that reason, and controlling for the record hides that part of the
# unfairness.
#
# ProPublica made a comparison like this with a method called regression, and reported that Black
# defendants were "45% more likely" to get a higher score. Lesson 04 teaches the method, and checks
# that claim.
#
# ### Question 3 · Which gap should the county publish?
#
# One official wants to publish the gap of 20 points. Another says that only the gap of 11 points is
# honest. In one paragraph, say whom each number compares. Give the best reason for controlling for
# the record, and the best reason against it. Then say what you would publish. Either choice can
# earn full marks.

# %% [markdown] nbgrader={"grade": true, "grade_id": "which_gap", "locked": false, "points": 3, "schema_version": 3, "solution": true, "task": false}
# Both numbers are gaps in the false positive rate. The 20 points compare all Black and White
# defendants who were not rearrested, and the 11 points compare only those with a similar record and
# age. The best reason to control for the record is that most people accept it as a proper ground
# for judging risk, so the smaller gap shows what that ground does not account for. The best reason
# against is that a record depends on policing as well as conduct, so the control may hide the
# unfairness that we are looking for. I would lead with the 20 points, because a needless flag does
# the same harm whatever caused it. I would print the 11 beside it, and say that neither number
# shows that race itself causes the gap.

# %%
model_answer("03.which_gap")

# %% [markdown]
# ## What you have learned
#
# | Rate | Of these people… | …the share who were | Who asks for it |
# |:--|:--|:--|:--|
# | FPR | not rearrested | flagged | a defendant who will not be rearrested |
# | FNR | rearrested | not flagged | someone who may be harmed |
# | PPV | flagged | rearrested | a judge who sees a flag |
# | NPV | not flagged | not rearrested | a judge who sees none |
#
# - Before you measure, ask who is in the data and what the label records. Here it records arrests.
# - Moving the cut trades one error for the other, and can shrink a gap while it enlarges a ratio.
# - Controlling for something changes whom you compare. Whether you should control for it is a
#   question about fairness, which the data cannot answer.
# - ProPublica's arithmetic is right: COMPAS's false positives fall more heavily on Black
#   defendants. Yet its predictive values are close. Could a better score make all four rates equal?
#   Lesson 05 answers that.

# %%
progress("03")

# %% [markdown]
# ## Reading
#
# - ProPublica's own notebook, "Compas Analysis", in
#   [propublica/compas-analysis](https://github.com/propublica/compas-analysis) (2016). Read the
#   sections "Loading the Data" and "Directions of the Racial Bias". You can skip the code, some of
#   which is in the R language. Find the sentence that says "91% more likely". Which two rates does
#   it compare, and which of its words claim more than the label records?
# - Flores, Bechtel and Lowenkamp, "False Positives, False Negatives, and False Analyses", *Federal
#   Probation* 80(2), 2016. Read "Criticisms of Angwin et al.", on pages 39 and 40. Which of the
#   five criticisms have you already tested? Which, if it were right, would make the false positive
#   rate the wrong thing to measure?
#
# **Next:** [04 · COMPAS: the rejoinder](../04_compas_the_rejoinder/04_compas_the_rejoinder.ipynb)
# hears the rest of the researchers' reply, and checks it as closely as we checked the charge.
#
# **Sources.** The two readings. The story was Julia Angwin, Jeff Larson, Surya Mattu and Lauren
# Kirchner's "Machine Bias", published with their "How We Analyzed the COMPAS Recidivism Algorithm"
# (ProPublica, May 2016). Northpointe's report of 2016 is cited from its own summary. The data are
# ProPublica's. To read about their flaws, run `data_card("compas")` in a new cell.
