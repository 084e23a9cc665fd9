# %% [markdown]
# # 15 · The law
#
# In 2003 the city of New Haven, Connecticut, examined its firefighters for promotion. Black and
# Hispanic candidates passed far less often than White candidates. One side threatened to sue if the
# city used the results, and the other side if it did not. What should the city have done?
#
# Anyone who finds a gap in a model's decisions faces the same question. Earlier lessons measured
# gaps. This one asks when a gap is unlawful, and what you may do about it. We keep to employment,
# and mostly to US federal law. Each rule comes with its place and date, because laws differ and
# change. This is teaching, and not legal advice.
#
# **Three sittings, of about 90, 60 and 85 minutes.** The lesson builds on lesson 02's impact ratio
# and lesson 08's p-values. By the end you can:
#
# - take a claim of disparate impact through its three steps;
# - rebuild the numbers in a Supreme Court case, and argue both sides of it;
# - say what New York City and the European Union require of a hiring tool;
# - search for a less discriminatory model with fairlearn, and test whether you have found one.

# %%
import pandas as pd

from helpers.data.employment import load_ricci, load_sample_audit, rival_models
from helpers.exercises import Answers, check, hint, model_answer, predict, progress, reveal
from helpers.plots.shortlists import shortlist_panels

my = Answers("15")

# %% [markdown]
# ## Sitting 1 · May a city discard an examination?
#
# Title VII of the Civil Rights Act of 1964 is the US federal law against discrimination at work. It
# covers race, colour, religion, sex and national origin. Its plainest rule forbids *disparate
# treatment*, which is treating someone differently because of one of those traits.
#
# Is that rule enough? Duke Power's plant in North Carolina had allowed Black workers only in its
# lowest-paid department. In 1965 it ended that policy. But the better jobs needed a high-school
# diploma, and on the day that Title VII took effect, the company added two general aptitude tests
# for new employees. These rules did not mention race. Yet after many years of unequal schooling,
# they excluded Black workers far more often. Neither rule was shown to predict who would do the
# work well, and White workers who had met neither were doing it satisfactorily.
#
# In *Griggs v. Duke Power* (1971), the Supreme Court ruled unanimously against the company. It said
# that the Act also forbids practices that are "fair in form, but discriminatory in operation",
# unless they are related to the job. The workers did not have to prove a bad motive. This is
# *disparate impact*.
#
# ### The three steps
#
# Congress wrote the idea into Title VII in 1991. A claim has three steps. At each, one side has the
# *burden of proof*, which means that it loses if it cannot show what the step asks. The person who
# sues is the *plaintiff*.
#
# | Step | Who must show it | What they must show | For a model, you would ask |
# |:--|:--|:--|:--|
# | 1. Impact | The plaintiff | A particular practice causes a disparity between groups | Do its selection rates differ, by more than chance? |
# | 2. Justification | The employer | The practice is "job related for the position in question and consistent with business necessity" | Does it predict how well people do this job? |
# | 3. Alternative | The plaintiff | Another practice would serve the employer's needs with less impact, and the employer refuses to adopt it | Would another model do as well, with a smaller gap? |
#
# So a gap is only the start of a case. A plaintiff who completes step 1 has a *prima facie case*,
# which is one that the employer must answer. A test that really measures what the job needs is
# called *valid*. It may be lawful despite a large gap, if there is no such alternative.
#
# ### Step 1 in New Haven
#
# Here are the real marks of the 118 firefighters. Each sought the `position` of lieutenant or of
# captain, which is the higher rank. Each has a `written` and an `oral` mark out of 100.

# %%
firefighters = load_ricci()
firefighters.groupby("race")[["written", "oral"]].mean().round(1)

# %% [markdown]
# The groups' means differ on both parts, but not in the same way. Hispanic candidates did better
# than Black candidates on the written part, and worse on the oral part. So it will matter how the
# parts are combined:
#
# $$\text{total} = \text{weight} \times \text{written} + (1 - \text{weight}) \times \text{oral}$$
#
# The city's contract with the firefighters' union set the weight at 0.6. Someone with 80 on the
# written part and 60 on the oral part then has $48 + 24 = 72$. A total of 70 or more passed.
#
# Recall that a group's *impact ratio* is its selection rate divided by that of the group selected
# most often. Under federal guidelines of 1978, a ratio below 0.8 is generally taken as evidence of
# impact. This *four-fifths rule* is a guide to step 1 only.
#
# ### Exercise 1 · The Court's pass rates
#
# You will rebuild the Supreme Court's figures. Write `pass_table`, which works for any `weight`.
# Return a DataFrame with a row for each position and race, labelled in that order, as
# `.groupby(["position", "race"])` labels them. It has four columns. Do not round anything.
#
# | Column | Meaning |
# |:--|:--|
# | `sat` | How many of that group took the examination |
# | `passed` | How many had a total of 70 or more. It may be 0 |
# | `rate` | The share of the group who passed |
# | `ratio` | That rate, divided by the highest rate *for the same position*, whichever race has it |
#
# One new tool may help. After a `.groupby`, `.max()` gives one number for each group, while
# `.transform("max")` repeats that number for every row of the group. If three people live in the
# towns A, A and B, and are aged 20, 50 and 30, then
# `people.groupby("town")["age"].transform("max")` gives 50, 50 and 30. You can group by the name of
# a row label, just as by the name of a column.


# %% nbgrader={"grade": false, "grade_id": "pass_table", "locked": false, "schema_version": 3, "solution": true, "task": false}
def pass_table(firefighters, weight):
    """A row for each position and race, with the columns sat, passed, rate and ratio."""
    ### BEGIN SOLUTION
    total = weight * firefighters["written"] + (1 - weight) * firefighters["oral"]
    people = firefighters.assign(passed=total >= 70)
    groups = people.groupby(["position", "race"])["passed"]
    table = pd.DataFrame({"sat": groups.size(), "passed": groups.sum()})
    table["rate"] = table["passed"] / table["sat"]
    highest = table.groupby("position")["rate"].transform("max")
    table["ratio"] = table["rate"] / highest
    return table
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "pass_table_check", "locked": true, "points": 4, "schema_version": 3, "solution": false, "task": false}
check("15.pass_table")

# %%
results = my.pass_table(firefighters, 0.6)
results.round(3)

# %% [markdown]
# For lieutenant, **58.1%** of White candidates passed, against **31.6%** of Black and **20%** of
# Hispanic candidates. For captain, the White rate is **64%**, and both the others are **37.5%**.
# These are the six rates in the Supreme Court's *opinion*, which is its written statement of
# reasons. Every Black and Hispanic ratio is far below 0.8.
#
# But the groups are small, and the guidelines warn that a gap based on small numbers may not count.
# Could these gaps be chance? *Fisher's exact test* is lesson 08's shuffling test, worked out for
# every possible shuffle. Its p-value is the chance of a result at least this uneven, if passing had
# nothing to do with race. The next cell compares each group with the White candidates, and then
# both groups together.

# %%
from scipy.stats import fisher_exact

counts = results.assign(failed=results["sat"] - results["passed"])[["passed", "failed"]]
for position in ("Lieutenant", "Captain"):
    rows = counts.loc[position]
    for races in (["Black"], ["Hispanic"], ["Black", "Hispanic"]):
        p = fisher_exact([rows.loc[races].sum(), rows.loc["White"]]).pvalue
        print(f"{position}, {' and '.join(races)}: p = {p:.3f}")

# %% [markdown]
# For lieutenant, the two groups together give **0.006**, which is hard to explain by chance. The
# Black candidates alone give **0.097**, and no comparison for captain is below the usual 0.05. That
# does not show that those gaps are chance, since such small groups could hide a real one. It shows
# that the ratio and the test can disagree, and that it matters who is counted together. In court,
# the firefighters who sued did not dispute that step 1 was met.
#
# ### Passing is not promotion
#
# The city had to fill each vacancy from among the three highest totals that remained. So the first
# choice is among ranks 1 to 3, and each later choice brings in one more person. There were eight
# vacancies for lieutenant, so only the top ten could be considered. For the seven vacancies for
# captain, it was the top nine. We call these people the *shortlist*.
#
# About a quarter of the candidates for lieutenant were Black, and six of them passed. How many were
# in the top ten?

# %%
predict("15.top_ten", "?")

# %% [markdown]
# ### Exercise 2 · Who could be promoted?
#
# Write `shortlist`. The table `candidates` holds the people who sought one position. Keep the
# `places` people with the highest totals, and count them by `race`. Return a dictionary or a Series
# with every race in `candidates`, and give 0 to a race that has nobody on the list. Ignore the pass
# mark, and assume that there is no tie for the last place.
#
# `table.nlargest(3, "age")` keeps the three rows of a table that have the highest `age`.


# %% nbgrader={"grade": false, "grade_id": "shortlist", "locked": false, "schema_version": 3, "solution": true, "task": false}
def shortlist(candidates, weight, places):
    """How many of each race are in the top places, as {"Black": 1, "Hispanic": 0, "White": 1}."""
    ### BEGIN SOLUTION
    total = weight * candidates["written"] + (1 - weight) * candidates["oral"]
    top = candidates.assign(total=total).nlargest(places, "total")
    return {race: (top["race"] == race).sum() for race in sorted(candidates["race"].unique())}
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "shortlist_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("15.shortlist")

# %%
lieutenants = firefighters[firefighters["position"] == "Lieutenant"]
captains = firefighters[firefighters["position"] == "Captain"]
top_ten = my.shortlist(lieutenants, 0.6, 10)
reveal("15.top_ten", top_ten["Black"])
pd.DataFrame({"Lieutenant": top_ten, "Captain": my.shortlist(captains, 0.6, 9)})

# %% [markdown]
# No Black firefighter could be considered for any of the fifteen vacancies, and only two Hispanic
# firefighters could. (The list was to last two years, and the Court noted that later vacancies
# would have brought in at least three Black candidates for lieutenant.) The pass rates did not show
# this. An audit must look at the decision that people care about, and not only at an earlier stage.
#
# ### Was there an alternative?
#
# Step 2 asks whether the examinations measured what a fire officer needs. One kind of evidence is
# that the marks predict later performance, and our table does not record that. Another is that the
# questions match the tasks of the job, and the two sides argued about this kind. But we can try
# step 3. The weight of 0.6 came from a contract, and the city later argued that 0.3 would have had
# less impact. The next cell makes both shortlists at every weight from 0 to 1.

# %%
count_top = my.shortlist
weights = [step / 10 for step in range(11)]
shortlist_panels(
    {
        title: pd.DataFrame({w: count_top(people, w, places) for w in weights}).T
        for title, people, places in [("Lieutenant", lieutenants, 10), ("Captain", captains, 9)]
    }
)

# %% [markdown]
# Compare the bars at 0.6 and at 0.3. At 0.3, two Black candidates reach the shortlist for
# lieutenant, and one reaches that for captain, just as the city argued. But both Hispanic
# candidates lose their places. (At 0.2 and at 1, a Black and a White candidate tie for the last
# place for lieutenant, so those two bars depend on how your function breaks a tie.)
#
# What about the pass rates? For lieutenant, the Black candidates' impact ratio was 0.54. What will
# it be at a weight of 0.3: will it reach 0.8, rise a little, or not rise?

# %%
predict("15.new_ratio", "?")

# %%
ratios = pd.DataFrame({w: my.pass_table(firefighters, w)["ratio"] for w in (0.3, 0.4, 0.5, 0.6, 1)})
before, after = ratios.loc[("Lieutenant", "Black"), [0.6, 0.3]]
change = "reaches 0.8" if after >= 0.8 else "rises a little" if after > before else "does not rise"
reveal("15.new_ratio", change)
ratios.round(2)

# %% [markdown]
# Each column is one weight. From 0.6 to 0.3, the Black candidates' ratio for lieutenant goes from
# **0.54** to **0.51**, and the Hispanic candidates' from **0.34** to **0.13**. Do not rely on the
# small changes, since one more pass would reverse the first of them. The last column uses the
# written mark alone. It lifts the Hispanic ratio for lieutenant to **0.96**, but none of these
# weights brings a Black ratio to 0.8. So a weight can be less discriminatory for one group, or at
# one stage, and more discriminatory for another.
#
# ### What the Court decided
#
# The city discarded the results. Frank Ricci and 17 others who had passed, one Hispanic and the
# rest White, sued it for disparate *treatment*. The city replied that it had acted to avoid
# disparate *impact*.
#
# In *Ricci v. DeStefano* (29 June 2009), five of the Supreme Court's nine judges ruled for the
# firefighters. They are called the *majority*, and the other four the *dissent*. Discarding results
# because of the race of those who did well is disparate treatment, the majority said. An employer
# may do so only with a "strong basis in evidence" that it would otherwise lose an impact case. It
# need not be certain of losing, but a gap, which is only step 1, is not enough.
#
# At step 2, the majority found that the examinations were related to the job, since their designers
# had studied the work in detail. At step 3, it found no evidence that a weight of 0.3 was equally
# valid. It added that changing the weight could well have broken another rule of Title VII, which
# forbids altering test scores by race.
#
# **The argument for the firefighters.** The city announced the rules, and took care to make the
# examinations fair. People studied for months, at their own expense. Ricci, who has dyslexia, paid
# a neighbour to record the books. Then the city withdrew what they had earned, and it would not
# have done so if they had been of another race. A good purpose does not undo that. If a gap alone
# could justify it, an employer could discard results until it liked the racial mix. That would
# amount to a *quota*, a fixed share of the posts for each race.
#
# **The argument for the city.** Justice Ginsburg wrote the dissent. After a long history of
# exclusion, about 60% of the city's people were Black or Hispanic, but only 18% of its senior fire
# officers were. Written tests measure leadership poorly, the weight of 0.6 had never been
# justified, and other cities used practical exercises with smaller gaps. Nobody earns a senior post
# by doing well on the wrong test, and nobody else was promoted instead. If an employer must nearly
# prove a case against itself before it may drop a test, few will correct anything voluntarily. She
# would have asked only for "good cause" to believe that the test would fail step 2. For her too, a
# gap alone was not enough.
#
# ### What this means for someone who builds a model
#
# - **Do not set a different cut for each race on an employment test.** Since 1991, Title VII has
#   forbidden adjusting scores, or using different cut-off scores, by race, colour, religion, sex or
#   national origin. Several of lesson 09's remedies would do just that.
# - **Look for gaps before anyone relies on the rules.** The majority said that an employer may
#   consider, before it gives a test, how to design it so that people of every race have a fair
#   opportunity. It did not say whether that includes picking a model by its racial results. Justice
#   Scalia, one of the five, added that designing a practice to reach a racial quota is also
#   discrimination. He asked whether the law on impact is itself constitutional, which the Court
#   left open.
# - **Check the date.** In April 2025, the President's Executive Order 14281 told federal agencies
#   to give impact cases low priority. On 9 June 2026, the Justice Department advised that the
#   federal guidelines on impact are unconstitutional, because they push employers to decide by
#   race. Neither changed Title VII, and a court need not follow that advice. As of June 2026, a
#   worker could still sue.
#
# ### Question 1 · Advise the city
#
# Imagine that the marks have just come in, and that the rule in *Ricci* already applies. An
# official says: "Our ratios are below 0.8, so the examination is illegal. Let us change the weight
# to 0.3, which solves the problem." Reply in one paragraph. Use the three steps and your own
# numbers, and say what evidence the city still needs. End with the best argument against your
# advice.

# %% [markdown] nbgrader={"grade": true, "grade_id": "advise_the_city", "locked": false, "points": 4, "schema_version": 3, "solution": true, "task": false}
# Ratios of 0.54 and 0.34 for lieutenant are evidence for step 1 only. The examination is still
# lawful if it is related to the job and necessary, and if the city has not refused an equally valid
# alternative with less impact. A weight of 0.3 does not solve the problem: it puts three Black
# candidates on the shortlists, but removes both Hispanic candidates, and the two ratios become 0.51
# and 0.13. Changing it now, because of the race of those who did well, could well count as altering
# scores by race. Even discarding the results needs a strong basis in evidence that the city would
# lose an impact case. So I would keep the weight for now, and urgently get an independent study of
# how well each part measures what an officer does. The best argument against me is that 0.6 was
# never shown to be right either. If the study cannot settle it, my advice keeps every Black
# candidate out of these posts for the sake of a number in a contract.

# %%
model_answer("15.advise_the_city")

# %% [markdown]
# New Haven looked at its gap only after the examination. The next sitting is about looking first.
#
# ## Sitting 2 · What can be done before anyone complains?
#
# *To resume, click this cell and choose Run → Run All Above Selected Cell (in Colab, Runtime → Run
# before).*
#
# A rejected applicant seldom knows that a model was used, and cannot see its selection rates. That
# makes even step 1 hard. Two newer laws put duties on those who use or make such tools, before
# anyone complains.
#
# ### New York City: measure and publish
#
# Local Law 144 of 2021 has been enforced since 5 July 2023. It covers automated tools that largely
# make, or replace, decisions on hiring and promotion in the city. An employer may use one only if
# it has had an independent *bias audit* within the past year. The employer must publish a summary,
# and tell candidates about the tool.
#
# The audit gives selection rates and impact ratios by sex, by race or ethnicity, and by both
# together. Here are the counts for both together, from the example in the city's own rule. They are
# an illustration, and not a real employer's.

# %%
sample_audit = load_sample_audit()
sample_audit

# %% [markdown]
# The auditor may leave a category out of the ratios if it is less than 2% of the data. The summary
# must then give a reason, and still show that category's size and rate.
#
# ### Exercise 3 · A bias audit
#
# Write `audit_ratios`. The table `counts` is like the one above. Leave out each category whose
# share of all those who `applied` is less than `smallest`. Return the impact ratio of each
# remaining category, against the highest selection rate *among those that remain*. Use a Series or
# a dictionary, labelled by category.


# %% nbgrader={"grade": false, "grade_id": "audit_ratios", "locked": false, "schema_version": 3, "solution": true, "task": false}
def audit_ratios(counts, smallest):
    """If A selects 30 of 60, B 13 of 39 and C 1 of 1, then smallest=0.02 leaves C out.

    The ratios are then {"A": 1, "B": 2/3}.
    """
    ### BEGIN SOLUTION
    kept = counts[counts["applied"] / counts["applied"].sum() >= smallest]
    rates = kept["selected"] / kept["applied"]
    return rates / rates.max()
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "audit_ratios_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("15.audit_ratios")

# %%
audits = {
    "every category": my.audit_ratios(sample_audit, 0),
    "2% or more": my.audit_ratios(sample_audit, 0.02),
}
pd.DataFrame(audits).sort_values("every category").round(3)

# %% [markdown]
# The first column matches the city's table. One ratio is below 0.8: **0.789**, for Native American
# women. In the second column, NaN marks the categories that were left out, and the lowest ratio is
# now **0.806**. The exception has a good reason. Only 17 Native American women applied, and one
# more selection would lift their ratio to 0.9. But it also means that a small group may never get a
# ratio.
#
# What must an employer do about a low ratio? Under this law, nothing. The city's guidance of June
# 2023 says that it requires no particular action on the results, though other laws against
# discrimination still apply. In its favour, a published ratio gives applicants the evidence for
# step 1, without pushing employers towards a quota. Against it, "audited" sounds like "fair", and
# the audit never asks whether the tool works or whether a better one exists.
#
# ### The European Union: examine and reduce
#
# EU law has its own form of impact, called *indirect discrimination*. It is set out in *directives*
# of 2000, which are laws that each member country must adopt. A neutral rule that puts a protected
# group at a particular disadvantage is unlawful, unless it is an appropriate and necessary means to
# a legitimate aim.
#
# The AI Act of 2024 adds duties for AI systems that it classes as *high-risk*. Its list includes
# systems that filter job applications or evaluate candidates. Their makers must examine the data
# for biases that could lead to unlawful discrimination, and take appropriate measures to detect,
# prevent and reduce them (Article 10). They must also document the system, and design it so that
# people can oversee it (Articles 11 and 14). After an amendment of 2026, these duties apply to
# hiring tools from 2 December 2027. Article 10 names no measure of fairness, and no number such as
# 0.8. So the maker must choose, and justify the choice.
#
# ### Many models, nearly one accuracy
#
# In New Haven, nobody could tell from the marks whether another weight was equally valid. With a
# model we have outcomes, so we can measure that. There are usually many models with nearly the same
# accuracy, which select different people. This is called *model multiplicity*. One that serves the
# employer as well, with less impact, is a *less discriminatory alternative*.
#
# Emily Black and her colleagues (2024) argue that such a model almost always exists, so the law
# should require firms to search for it. Only the firm has the data, and if two models are equally
# good, the larger gap buys it nothing. The reply is that a search has no natural end, that small
# losses of accuracy are real costs, and that picking a model by its racial results resembles what
# New Haven did. You will make a search, for an imagined recruiter who has not yet used its model.
#
# The people are real: the Black and White people in lesson 02's census table. The recruiter wants
# people for well-paid posts, and calls someone `qualified` if they earn over \$50,000. Income is
# not merit, and a plaintiff would attack that label at the law's step 2. We accept it here so that
# we can study alternatives.
#
# We split the people into thirds, and train models on the first. The recruiter's score adds up
# points for education, occupation, hours of work and investments, and it selects the fifth of the
# people with the highest scores. scikit-learn's `RidgeClassifier` chooses the points, so that the
# sum predicts `qualified` as closely as it can. This method is a form of *linear regression*.
#
# fairlearn's `GridSearch` makes rivals to such a model. It trains the model several times, each
# time changing how much an error on each person counts. In one run, missing a qualified woman
# counts as a worse error than missing a qualified man, so the points shift towards inputs that
# qualified women tend to have. We say that this run *pushes* towards women. Other runs push harder,
# or towards men. So `GridSearch` needs each person's group for training. But each finished model
# scores everyone by the same points, and never sees their group.
#
# ### Exercise 4 · Rival models, with fairlearn
#
# Write `grid_scores`. The training people have `inputs`, labels `qualified` and a group each in
# `groups`. Return a list with an entry for each of seven models, in fairlearn's order. Each entry
# holds that model's scores for the people in `new_inputs`.
#
# | Tool | What it does |
# |:--|:--|
# | `grid = GridSearch(model, constraint, grid_size=7, grid_limit=1)` | Prepares seven runs. `grid_limit` sets how hard the strongest of them pushes. Use these two values |
# | `RidgeClassifier()` | The model to train. Keep its default settings |
# | `DemographicParity()` | The *constraint*, which is the measure of fairness to aim at. This one asks for equal selection rates |
# | `grid.fit(inputs, labels, sensitive_features=...)` | Trains all seven. *Sensitive features* is fairlearn's name for the groups |
# | `grid.predictors_` | After fitting, the list of the seven models |
# | `.decision_function(...)` | Call it on one of those models, to get its scores for a table of inputs |


# %% nbgrader={"grade": false, "grade_id": "grid_scores", "locked": false, "schema_version": 3, "solution": true, "task": false}
def grid_scores(inputs, qualified, groups, new_inputs):
    """A list of seven arrays, each with a score for every row of new_inputs."""
    from fairlearn.reductions import DemographicParity, GridSearch
    from sklearn.linear_model import RidgeClassifier

    ### BEGIN SOLUTION
    grid = GridSearch(RidgeClassifier(), DemographicParity(), grid_size=7, grid_limit=1)
    grid.fit(inputs, qualified, sensitive_features=groups)
    return [model.decision_function(new_inputs) for model in grid.predictors_]
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "grid_scores_check", "locked": true, "points": 3, "schema_version": 3, "solution": false, "task": false}
check("15.grid_scores")

# %% [markdown]
# The next cell runs your search by sex. Each model then selects its top fifth from new people, who
# are the second of our thirds. Model 4 does not push at all, so it is the recruiter's own.
# *Accuracy* is the share of all the people for whom the decision equals `qualified`. The column
# `replaced` is the share of model 4's chosen people whom a rival does not choose.

# %%
from helpers.data.employment import applicant_inputs, applicant_thirds, top_fifth

training, people, _ = applicant_thirds()
# fairlearn scales its pushes by the first row's group, so we put the larger group first.
training = training.sort_values("sex", ascending=False, kind="stable", ignore_index=True)
inputs, new_inputs = applicant_inputs(training).to_numpy(), applicant_inputs(people).to_numpy()
scores = my.grid_scores(inputs, training["qualified"], training["sex"], new_inputs)
chosen = pd.DataFrame({f"model {n}": top_fifth(score) for n, score in enumerate(scores, start=1)})
accuracy = chosen.eq(people["qualified"], axis=0).mean()
replaced = 1 - chosen[chosen["model 4"] == 1].mean()
pd.DataFrame({"accuracy": accuracy, "replaced": replaced}).round(3)

# %% [markdown]
# All seven accuracies are within 0.01 of the recruiter's **0.798**. Yet the first and the last
# model each replace more than a tenth of the people whom it chose. Accuracy hardly separates these
# models, but the choice between them can decide who gets a job. We have not yet looked at their
# impact ratios, because you should first decide what would count as better.
#
# ## Sitting 3 · Could another model do as well, with less harm?
#
# *To resume, click this cell and choose Run → Run All Above Selected Cell (in Colab, Runtime → Run
# before).*
#
# ### Investigation · Is there a less discriminatory alternative?
#
# The recruiter's model is now called `current`. Here are 59 rivals, all trained on the first third
# of the people. None sees sex or race when it scores someone, and each selects a fifth.
#
# - `grid sex 1` to `grid sex 7` are the models of Exercise 4.
# - `grid race 1` to `grid race 7` come from the same search by race. It has `grid_limit=6`, because
#   a limit of 1 hardly moves those rates. In both searches, model 4 selects the same people as
#   `current`.
# - The other 45 change the weights of the score's four parts, as you did for New Haven. In a name,
#   the letters stand for education, occupation, hours and investments, and 2, 1 and 0 mean full,
#   half and no weight. So `current` has 2 for every part, and `e2 o2 h1 i0` halves the points for
#   hours and ignores investments. We kept every mix that gives education some weight, and at least
#   one part its full weight.
#
# The other two thirds of the people are the tables `search` and `test`. After their first three
# columns, each has a column for each model, with 1 for those whom it selects.

# %%
study = my.investigation("alternative")
search, test = study.data()
print(f"{len(search):,} people to search with, and {len(test):,} to test on")
search.iloc[:5, :6]

# %% [markdown]
# Why two tables? If you try 60 models and keep the best, it may be best partly by chance. So you
# choose on `search`, and then measure your one choice on `test`, whose people had no part in
# choosing it.
#
# #### Step 1 · Record your plan
#
# Title VII does not say how to measure "less impact", or how close counts as equally good. Choose
# by the reasons below, before you compute anything. Every plan can earn full marks.
#
# | Choice | Option | What it means, and why you might choose it |
# |:--|:--|:--|
# | `"trait"` | `"sex"` | Compare women with men. Both groups are large, and points for long hours may count against those who care for children |
# | | `"race"` | Compare Black with White people. Points for education and investments may carry past exclusion, as in *Griggs* |
# | `"pool"` | `"everyone"` | Find the selection rates among all the people, as New York's audit does. This does not rely on the recruiter's label |
# | | `"qualified"` | Find the rates only among those whose `qualified` is 1. An employer will say that only they have a claim to the job. This is lesson 02's equal opportunity |
# | `"margin"` | `0.002`, `0.005`, `0.01` or `0.02` | The largest loss of accuracy that you count as equally good. A narrow margin respects the employer's needs. A wide one says that the label is too rough for small differences to matter |
# | `"tolerance"` | `0.02`, `0.05` or `0.1` | The smallest gain in the impact ratio for which you would make the recruiter change. A small gain still helps real people, but is more easily produced by chance |
#
# To judge a margin, think of 1,000 applicants, of whom 200 are selected. Replacing a qualified
# person by an unqualified one makes two more decisions wrong. So a loss of 0.01, which is ten
# decisions, means five fewer qualified people among the 200.


# %% nbgrader={"grade": false, "grade_id": "alternative_plan", "locked": false, "schema_version": 3, "solution": true, "task": false}
def alternative_plan():
    """Your choices, as {"trait": ..., "pool": ..., "margin": ..., "tolerance": ...}."""
    ### BEGIN SOLUTION
    # This is one plan of many. Yours may differ.
    return {"trait": "sex", "pool": "everyone", "margin": 0.01, "tolerance": 0.05}
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "alternative_plan_check", "locked": true, "points": 1, "schema_version": 3, "solution": false, "task": false}
check("15.alternative_plan")

# %% [markdown]
# #### Step 2 · Carry it out
#
# Write `alternative_analysis`, which follows *your* plan. It need not handle the other options. A
# model's impact ratio is the lower of the two groups' selection rates in your pool, divided by the
# higher, whichever group that is. Its accuracy is always over every row, whatever your pool.
#
# A model is within your margin if its accuracy is at least that of `current` minus the margin. That
# includes `current` itself, and any model that is more accurate. Return a dictionary with these
# four entries, and do not round them.
#
# | Key | Value |
# |:--|:--|
# | `"model"` | The name of the model with the highest impact ratio on `search`, among those within your margin on `search`. In a tie, take the one whose column comes first |
# | `"promised"` | Its impact ratio minus that of `current`, both on `search` |
# | `"gain"` | The same difference, with both on `test` |
# | `"loss"` | The accuracy of `current` minus its accuracy, both on `test` |
#
# The models' names are `search.columns[3:]`. For a Series, `.idxmax()` gives the label of the first
# highest value. Do not rely on sorting, which can change the order of values that tie.


# %% nbgrader={"grade": false, "grade_id": "alternative_analysis", "locked": false, "schema_version": 3, "solution": true, "task": false}
def alternative_analysis(search, test):
    """Your chosen model, as {"model": ..., "promised": ..., "gain": ..., "loss": ...}."""

    ### BEGIN SOLUTION
    # This follows one plan: sex, everyone, and a margin of 0.01. Yours may differ.
    def ratio(table, model):
        rates = table.groupby("sex")[model].mean()
        return rates.min() / rates.max()

    def loss(table, model):
        current = (table["current"] == table["qualified"]).mean()
        return current - (table[model] == table["qualified"]).mean()

    close = [model for model in search.columns[3:] if loss(search, model) <= 0.01]
    best = pd.Series({model: ratio(search, model) for model in close}).idxmax()
    return {
        "model": best,
        "promised": ratio(search, best) - ratio(search, "current"),
        "gain": ratio(test, best) - ratio(test, "current"),
        "loss": loss(test, best),
    }
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "alternative_analysis_check", "locked": true, "points": 5, "schema_version": 3, "solution": false, "task": false}
check("15.alternative_analysis")

# %%
study.show_result()

# %% [markdown]
# #### Step 3 · Conclude
#
# Judge your model by the test, and not by what the search promised.
#
# | Return | If |
# |:--|:--|
# | `"found"` | `gain` is at least your tolerance, and `loss` is at most your margin |
# | `"not shown"` | either of those fails |
#
# The second is "not shown", and not "none exists", because you tried only 60 models. It still
# matters, since the plaintiff has the burden of proving that there is an alternative.


# %% nbgrader={"grade": false, "grade_id": "alternative_conclusion", "locked": false, "schema_version": 3, "solution": true, "task": false}
def alternative_conclusion():
    """Return "found" or "not shown"."""
    ### BEGIN SOLUTION
    # This follows from the result of one plan. Yours may differ.
    return "found"
    ### END SOLUTION


# %% nbgrader={"grade": true, "grade_id": "alternative_conclusion_check", "locked": true, "points": 2, "schema_version": 3, "solution": false, "task": false}
check("15.alternative_conclusion")

# %% [markdown]
# A gain does not tell you how large the gap was, or how much remains. Once your conclusion passes,
# the next cell shows the selection rates and ratios on `test`, for both traits and both pools. Was
# the ratio that you chose below 0.8 to begin with? Is it still? What happened to the other trait?

# %%
yours = my.alternative_analysis(search, test)["model"]
rows = {}
for pool, table in {"everyone": test, "qualified": test[test["qualified"] == 1]}.items():
    for trait in ("sex", "race"):
        rates = table.assign(yours=table[yours]).groupby(trait)[["current", "yours"]].mean()
        rates.loc[f"ratio by {trait}"] = rates.min() / rates.max()
        rows |= {(pool, label): row for label, row in rates.iterrows()}
my.show_if_passed("alternative_conclusion", pd.DataFrame(rows).T.round(3))

# %% [markdown]
# #### Step 4 · See what the others would have found
#
# Each column of the figure is one plan, with its gain above and its choices below. Every plan is
# judged by your tolerance and by its own margin. So a plan above the dashed line is still "not
# shown" if it lost too much accuracy.

# %%
study.show_every_plan()

# %% [markdown]
# These gains have no intervals, and they depend on how the people happened to be split. To see how
# much, the next cell shuffles them into new thirds four times, trains every model again, and
# repeats your whole analysis. Its table appears once your conclusion passes.

# %%
repeats = {f"split {n}": my.alternative_analysis(**rival_models(seed=n)) for n in (1, 2, 3, 4)}
my.show_if_passed("alternative_conclusion", pd.DataFrame(repeats).T.infer_objects().round(5))

# %% [markdown]
# ### Question 2 · Defend your plan
#
# Write one paragraph that does three things.
#
# - Find a plan in the figure that concludes differently from yours. Say which choice makes the
#   difference, and why the recruiter or a plaintiff might prefer that plan.
# - Say why you would keep your plan or change it.
# - Use the four other splits to say how sure you are, and name one thing that a court would need to
#   know which your analysis does not show.

# %% [markdown] nbgrader={"grade": true, "grade_id": "defend_your_plan", "locked": false, "points": 3, "schema_version": 3, "solution": true, "task": false}
# I compared the sexes among everyone, with a margin of 0.01. One of fairlearn's models raises the
# ratio from 0.58 to 0.74, which is an alternative, though still below 0.8. The same plan among the
# qualified shows none, so the pool makes the difference. The recruiter would prefer that plan,
# because it asks whether people who could do the job have equal chances, and they nearly do
# already. I would keep mine, because "qualified" here means well paid already, and so carries any
# past discrimination in pay. I am fairly sure of my conclusion, since all four other splits give a
# gain above 0.1 within my margin, though one is only just within it. But they reuse the same
# people. A court would also need to know whether accuracy at predicting income says anything about
# doing the job.

# %%
model_answer("15.defend_your_plan")

# %% [markdown]
# ## What you have learned
#
# | Law | What it asks | What it leaves open |
# |:--|:--|:--|
# | Title VII (US) | Is there an impact, is the practice justified, and is there an alternative? | How close an alternative must be |
# | Local Law 144 (New York City) | Were the ratios measured and published? | What to do about them |
# | The AI Act (EU) | Were biases examined and reduced? | Which measure of bias to use |
#
# - A ratio below 0.8 is evidence for the first of three steps. It does not decide a case.
# - Acting on a gap can itself be discrimination, above all once people have relied on the rules.
# - An alternative is less discriminatory for some group, at some stage, and at some cost. Say
#   which, and test it on people who had no part in choosing it.

# %%
progress("15")

# %% [markdown]
# ## Reading
#
# - [*Ricci v. DeStefano*](https://www.law.cornell.edu/supct/html/07-1428.ZO.html), 557 U.S. 557
#   (2009): the opening and Part II-C of Justice Kennedy's opinion for the majority, and the opening
#   and Part I-A of Justice Ginsburg's dissent. *As you read:* at what date does each begin the
#   story, and how does that change who seems to have been wronged?
# - Black, Koepke, Kim, Barocas and Hsu, ["The Legal Duty to Search for Less Discriminatory
#   Algorithms"](https://arxiv.org/abs/2406.06817) (2024), described here from its abstract. *As you
#   read:* they would move the search from step 3 to step 2. Who then has the burden of proof? Would
#   your search count as a reasonable one?
#
# ## Going further
#
# This part is optional, and carries no marks.
#
# Your search watched one trait. Change it so that a model must also leave the other trait's ratio
# no lower than that of `current`. Does your choice survive?
#
# Then leave out fairlearn's models, which used sex or race in training, and search again. How much
# of your gain is left? Would the majority in *Ricci* object to that training, and would the
# dissent? Would either object to your search, which also looked at those traits?
#
# **Next:** [16 · Feedback loops](../16_feedback_loops/16_feedback_loops.ipynb) asks what happens
# when a model's decisions change the data that it learns from.
#
# **Sources.** The marks were published by Weiwen Miao (*Journal of Statistics Education*, 2010),
# whose description gives the pass mark and the shortlists. To read about the data, run `from
# helpers.data import data_card`, and then `data_card("ricci")` or `data_card("adult")`.
#
# Cited from the text: the majority's opinion, Justice Scalia's and the dissent in *Ricci*, as first
# issued (the six rates are on the majority's page 27, the design of tests on page 25, and the
# weight of 0.3 on page 30); *Griggs*, 401 U.S. 424 (1971); Title VII, 42 U.S.C. § 2000e-2(a), (k)
# and (l); New York City's final rule (6 RCNY §§ 5-300 and 5-301) and its questions and answers of
# 29 June 2023; and the AI Act, Regulation (EU) 2024/1689, Articles 10, 11 and 14 and Annex III,
# point 4, from an unofficial copy of the amended text. Finding the highest rate after leaving out
# small categories is our own reading of the city's rule.
#
# The four-fifths rule, 29 CFR 1607.4(D), is cited as *Ricci* quotes it. Cited from other extracts:
# the guidelines' warning about small numbers, the EU's directives of 2000, and the AI Act's new
# date, in Regulation (EU) 2026/1744. The executive order and the advice of June 2026 are from
# lawyers' summaries. The arguments for each side in *Ricci* are in our own words.
