"""Lesson 14: a baseline, two features against COMPAS, error rates at known risks, and a policy."""

import numpy as np
import pandas as pd

from helpers.data.compas import black_and_white, load_compas
from helpers.exercises.choices import Plan
from helpers.exercises.compare import same_interval
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.tolerance import ToleranceRule

lesson = Lesson("14")

lesson.prediction(
    "accuracy", "How accurate is a model that knows only age and priors?", percent=True
)
lesson.prediction(
    "disagree", "For what share of defendants do the model and COMPAS disagree?", percent=True
)
lesson.prediction(
    "more_arrests",
    "If more people of low risk are arrested, what happens to their group's false positive rate?",
    choices=["rises", "falls", "stays the same"],
)


def _two_lists_of_outcomes(rng: np.random.Generator, size: int) -> Arguments:
    # An odd number of training outcomes cannot tie.
    training = rng.random(2 * size + 1) < rng.choice([0.3, 0.7])
    held_out = rng.random(size + 3) < rng.choice([0.3, 0.7])
    return {"training": training.astype(int).tolist(), "held_out": held_out.astype(int).tolist()}


@lesson.exercise(
    title="The accuracy of knowing nothing",
    examples=[
        {"training": [0, 0, 1], "held_out": [0, 1, 0, 0]},
        {"training": [1, 1, 1, 0, 0], "held_out": [0, 1, 0, 0, 0]},
    ],
    generate=_two_lists_of_outcomes,
    hints=[
        "There are two steps. Choose one guess from `training`. Then mark it against `held_out`.",
        "The mean of a list of 0s and 1s is its share of 1s. If that is above a half in "
        "`training`, the guess is 1. Otherwise it is 0.",
        "`held_out.count(guess)` is the number of right guesses. Divide it by the number of "
        "held-out people.",
    ],
)
def baseline_accuracy(training: list[int], held_out: list[int]) -> float:
    return held_out.count(int(np.mean(training) > 0.5)) / len(held_out)


@baseline_accuracy.steps
def _(training: list[int], held_out: list[int]) -> dict[str, object]:
    guess = int(np.mean(training) > 0.5)
    return {"The guess": guess, "Right guesses": held_out.count(guess), "People": len(held_out)}


@baseline_accuracy.mistake(
    "You chose the guess from the held-out outcomes, which nobody knows in advance. Choose it "
    "from `training`, even if it then does badly."
)
def guessed_from_the_held_out(training: list[int], held_out: list[int]) -> float:
    return max(np.mean(held_out), 1 - np.mean(held_out))


@baseline_accuracy.mistake(
    "This is the accuracy on the training data. Mark the guess against `held_out`."
)
def marked_on_the_training(training: list[int], held_out: list[int]) -> float:
    return max(np.mean(training), 1 - np.mean(training))


@baseline_accuracy.mistake(
    "This is the share of 1s, which is the accuracy only if the guess is 1. Look at `training` to "
    "choose the guess."
)
def always_guessed_one(training: list[int], held_out: list[int]) -> float:
    return np.mean(held_out)


@baseline_accuracy.mistake(
    "You always guess 0. That suits the Broward file, but in other training data 1 may be the more "
    "common outcome."
)
def always_guessed_zero(training: list[int], held_out: list[int]) -> float:
    return 1 - np.mean(held_out)


@baseline_accuracy.mistake(
    "This is the share of guesses that are wrong. Either you guessed the rarer outcome, or you "
    "counted the people who do not match the guess."
)
def gave_the_error_rate(training: list[int], held_out: list[int]) -> float:
    return 1 - held_out.count(int(np.mean(training) > 0.5)) / len(held_out)


@baseline_accuracy.mistake(
    "This is the number of right guesses. Divide it by the number of held-out people."
)
def counted_the_right_guesses(training: list[int], held_out: list[int]) -> float:
    return held_out.count(int(np.mean(training) > 0.5))


@baseline_accuracy.mistake(
    "You divided by the length of `training`. The guesses were made about the held-out people."
)
def divided_by_the_training(training: list[int], held_out: list[int]) -> float:
    return held_out.count(int(np.mean(training) > 0.5)) / len(training)


def _simulated(rng: np.random.Generator, n: int) -> pd.DataFrame:
    """With the file's columns, and with gaps in the row labels, as a filtered table has."""
    race = rng.choice(["African-American", "Caucasian", "Hispanic"], n, p=[0.4, 0.35, 0.25])
    age = 19 + rng.geometric(0.08, n)
    priors = rng.geometric(np.where(race == "African-American", 0.2, 0.3)) - 1
    log_odds = 0.6 - 0.05 * age + 0.16 * priors
    score = np.clip(np.round(6 + 2 * log_odds + rng.normal(0, 2, n)), 1, 10)
    people = {
        "race": race,
        "age": age,
        "priors_count": priors,
        "c_charge_degree": rng.choice(["F", "M"], n, p=[0.6, 0.4]),
        "decile_score": score.astype(int),
        "screened_after_2014_04_01": (rng.random(n) < 0.2).astype(int),
        "two_year_recid": (rng.logistic(size=n) < log_odds).astype(int),
    }
    return pd.DataFrame(people, index=2 * rng.permutation(n) + 1)


def _to_split(rng: np.random.Generator, size: int) -> Arguments:
    columns = ["race", "age", "priors_count", "decile_score", "two_year_recid"]
    return {"defendants": _simulated(rng, 600)[columns], "seed": size + 1}


@lesson.finding(
    title="Finding: two features against COMPAS",
    generate=_to_split,
    hints=[
        "Split the table. Fit the model to the training rows. Make a column of True and False "
        "that says which held-out people it flags. Every result comes from the held-out rows.",
        'Fit with `LogisticRegression().fit(training[features], training["two_year_recid"])`, '
        "where `features` is a list of the two names. `.predict_proba(held_out[features])[:, 1]` "
        "gives the chances. Compare them with the mean of the training outcomes.",
        "An accuracy is the mean of `flagged == outcome`. For a false positive rate, keep the "
        "flags of the held-out people of one race whose outcome is 0, and take their mean.",
    ],
)
def two_features(defendants: pd.DataFrame, seed: int) -> dict[str, float]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    features = ["age", "priors_count"]
    training, held_out = train_test_split(defendants, test_size=0.2, random_state=seed)
    model = LogisticRegression().fit(training[features], training["two_year_recid"])
    chances = model.predict_proba(held_out[features])[:, 1]
    flagged = pd.Series(chances >= training["two_year_recid"].mean(), index=held_out.index)
    outcome = held_out["two_year_recid"]
    fpr = flagged[outcome == 0].groupby(held_out["race"]).mean()
    return {
        "accuracy": (flagged == outcome).mean(),
        "compas_accuracy": ((held_out["decile_score"] >= 5) == outcome).mean(),
        "black_fpr": fpr["African-American"],
        "white_fpr": fpr["Caucasian"],
    }


@two_features.steps
def _(defendants: pd.DataFrame, seed: int) -> dict[str, object]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    features = ["age", "priors_count"]
    training, held_out = train_test_split(defendants, test_size=0.2, random_state=seed)
    model = LogisticRegression().fit(training[features], training["two_year_recid"])
    cut = training["two_year_recid"].mean()
    flagged = model.predict_proba(held_out[features])[:, 1] >= cut
    steps: dict[str, object] = {
        "People held out": len(held_out),
        "The cut": cut,
        "Of them, flagged by the model": sum(flagged),
        "Of them, flagged by COMPAS": sum(held_out["decile_score"] >= 5),
    }
    for race in ("African-American", "Caucasian"):
        rows = (held_out["race"] == race) & (held_out["two_year_recid"] == 0)
        steps[f"{race}, and not rearrested"] = sum(rows)
        steps[f"{race}, not rearrested, and flagged by the model"] = sum(rows & flagged)
    return steps


_CUT = 'training["two_year_recid"].mean()'
two_features.edit(
    "cut_at_a_half",
    "You flagged from a chance of 0.5, as `.predict` does. Here the cut is the base rate of the "
    "training rows, so you need the chances from `.predict_proba`.",
    (_CUT, "0.5"),
)
two_features.edit(
    "cut_from_the_held_out",
    "Your cut is the base rate of the held-out rows, whose outcomes nobody would know yet. Take it "
    "from the training rows.",
    (_CUT, 'held_out["two_year_recid"].mean()'),
)
two_features.edit(
    "fitted_to_everyone",
    "You fitted the model to the whole table, so it has seen the people on whom it is tested. Fit "
    "it to the training rows.",
    ('training[features], training["two', 'defendants[features], defendants["two'),
)
two_features.edit(
    "tested_on_the_training",
    "These are the results on the training rows. Measure all four on the held-out rows.",
    ("model = ", "held_out = training\n    model = "),
)
two_features.edit(
    "swapped_the_two_parts",
    "You trained on the small part. `train_test_split` returns the training rows first.",
    ("training, held_out =", "held_out, training ="),
)
two_features.edit(
    "held_out_a_quarter",
    "You held out a quarter of the rows, which is the default. Pass `test_size=0.2`.",
    ("test_size=0.2, ", ""),
)
two_features.edit(
    "ignored_the_seed",
    "Your split is always that of seed 0. Pass the argument `seed` as the `random_state`.",
    ("random_state=seed", "random_state=0"),
)
two_features.edit(
    "chance_of_no_rearrest",
    "Column 0 of `.predict_proba` is the chance of *no* rearrest. You need column 1.",
    ("[:, 1]", "[:, 0]"),
)
two_features.edit(
    "gave_it_the_score",
    "Your model also uses `decile_score`. It is meant to compete with COMPAS, so give it only age "
    "and priors.",
    ('"priors_count"]', '"priors_count", "decile_score"]'),
)
two_features.edit(
    "compas_above_five",
    "Only COMPAS's accuracy is wrong. A score of exactly 5 is flagged too.",
    (">= 5", "> 5"),
)
two_features.edit(
    "compas_on_everyone",
    "You measured COMPAS on the whole table. Use the held-out rows, so that both are tested on the "
    "same people.",
    (
        '(held_out["decile_score"] >= 5) == outcome',
        '(defendants["decile_score"] >= 5) == defendants["two_year_recid"]',
    ),
)
two_features.edit(
    "gave_selection_rates",
    "Your last two numbers are the shares of each whole group who are flagged. A false positive "
    "rate is a share of those who were not rearrested.",
    ("flagged[outcome == 0]", "flagged"),
)
two_features.edit(
    "gave_wrong_flags",
    "Your last two numbers are the shares of flags that are wrong. Divide by the people who were "
    "not rearrested, and not by the people who were flagged.",
    ("flagged[outcome == 0]", "(outcome == 0)[flagged]"),
)
two_features.edit(
    "gave_compas_error_rates",
    "Those are COMPAS's false positive rates. Give those of your own model.",
    ("flagged[outcome == 0]", '(held_out["decile_score"] >= 5)[outcome == 0]'),
)
_ASKED_FOR_BLACK = ('fpr["African-American"]', 'fpr.get("Black", np.nan)')
two_features.edit(
    "asked_for_black",
    'Your `black_fpr` is `nan`, as no rows have that name. The table says `"African-American"`.',
    _ASKED_FOR_BLACK,
)
two_features.edit(
    "asked_for_black_and_white",
    "Both rates are `nan`, as no rows have those names. In this table the groups are "
    '`"African-American"` and `"Caucasian"`.',
    _ASKED_FOR_BLACK,
    ('fpr["Caucasian"]', 'fpr.get("White", np.nan)'),
)


def _risks(rng: np.random.Generator, size: int) -> Arguments:
    risks = rng.integers(1, 10, size + 2) / 10
    return {"risks": risks, "cut": float(rng.choice(risks))}


@lesson.exercise(
    title="Errors without a mistaken risk",
    examples=[
        {"risks": np.array([0.2, 0.2, 0.6]), "cut": 0.5},
        {"risks": np.array([0.1, 0.7]), "cut": 0.7},
    ],
    generate=_risks,
    hints=[
        "Each person counts as `1 - risk` of a person who is not rearrested. Add that up twice: "
        "over the people who are flagged, and over everyone.",
        "`1 - risks` works on the whole array. Square brackets with a condition, such as "
        "`[risks >= cut]`, keep only the people for whom it is true.",
        "Divide the `.sum()` for the flagged people by the `.sum()` for everyone.",
    ],
)
def expected_fpr(risks: np.ndarray, cut: float) -> float:
    return (1 - risks)[risks >= cut].sum() / (1 - risks).sum()


@expected_fpr.steps
def _(risks: np.ndarray, cut: float) -> dict[str, object]:
    return {
        "Each chance of no rearrest": 1 - risks,
        "Their sum, over the flagged": (1 - risks)[risks >= cut].sum(),
        "Their sum, over everyone": (1 - risks).sum(),
    }


@expected_fpr.mistake(
    "This is the share of people who are flagged. Count each person by their chance of not being "
    "rearrested, above the line and below it."
)
def gave_the_selection_rate(risks: np.ndarray, cut: float) -> float:
    return (risks >= cut).mean()


@expected_fpr.mistake(
    "You added up the risks, which gives the true positive rate. The chance of *not* being "
    "rearrested is 1 minus the risk."
)
def gave_the_tpr(risks: np.ndarray, cut: float) -> float:
    return risks[risks >= cut].sum() / risks.sum()


@expected_fpr.mistake(
    "You divided by the number of people. Divide by the number expected not to be rearrested."
)
def divided_by_everyone(risks: np.ndarray, cut: float) -> float:
    return (1 - risks)[risks >= cut].sum() / len(risks)


@expected_fpr.mistake(
    "You divided by the number who are flagged, which gives the share of flags that are wrong. "
    "Divide by the number expected not to be rearrested."
)
def divided_by_the_flagged(risks: np.ndarray, cut: float) -> float:
    return (1 - risks)[risks >= cut].mean()


@expected_fpr.mistake("A risk that equals the cut is flagged too. Compare with `>=`.")
def left_out_the_cut_itself(risks: np.ndarray, cut: float) -> float:
    return (1 - risks)[risks > cut].sum() / (1 - risks).sum()


@expected_fpr.mistake(
    "You added up the people below the cut, which gives the true negative rate. The top of the "
    "fraction is for those who are flagged."
)
def gave_the_tnr(risks: np.ndarray, cut: float) -> float:
    return (1 - risks)[risks < cut].sum() / (1 - risks).sum()


@expected_fpr.mistake("This is the expected number of false positives. One division is left.")
def never_divided(risks: np.ndarray, cut: float) -> float:
    return (1 - risks)[risks >= cut].sum()


_RULE = ToleranceRule(above="worth using", below="not worth using")


def _what_divides_them(plans: pd.DataFrame) -> str:
    def span(rows: pd.DataFrame) -> str:
        ends = (round(end, 1) + 0.0 for end in rows["estimate"].agg(["min", "max"]))
        return "between {:.1f} and {:.1f}".format(*ends).replace("-", "−")

    against = dict(list(plans.groupby("rival")))
    rule = against["age and priors"]
    rule_followed = rule[rule["sample"] == "followed"]
    everyone = load_compas()
    followed = everyone[everyone["screened_after_2014_04_01"] == 0]
    followed = followed.assign(
        five=followed["decile_score"] >= 5,
        eight=followed["decile_score"] >= 8,
        rule=(followed["age"] <= 22) | (followed["priors_count"] >= 4),
    )
    held = followed[["five", "eight", "rule"]].mean()
    ppv = followed.loc[followed["eight"], "two_year_recid"].mean()
    risk = followed.groupby("decile_score")["two_year_recid"].mean()
    others = black_and_white(followed).query("two_year_recid == 0")
    fpr = others.groupby("race")[["five", "rule"]].mean()
    return (
        "**A score is useful only in comparison with something.** A saving below 0 means that "
        "COMPAS does more harm than its rival.\n\n"
        f"- Against the felony rule, the saving is {span(against['felony charge'])}.\n"
        f"- Against releasing everyone, it is {span(against['release everyone'])}.\n"
        f"- Against age and priors, it is {span(rule)}.\n\n"
        "Whoever chooses the rival and the cost has great influence over the answer.\n\n"
        "**Much of a saving can come from holding fewer people.** Without the late "
        f"screenings, the rule of age and priors holds {held['rule']:.0%}. COMPAS holds "
        f"{held['five']:.0%} at a cut of 5, and its saving against that rule is "
        f"{span(rule_followed.query('cut == 5'))}, depending on the cost. At a cut of 8 it holds "
        f"{held['eight']:.0%}, and the saving is {span(rule_followed.query('cut == 8'))}. "
        "It is the same score at both cuts. So a large saving "
        "need not mean better prediction, and the rival could be made to hold fewer people too.\n\n"
        "**Did your cut fit your cost?** Costs of 0.5, 1 and 2 ask for risks above 33%, 50% and "
        f"67%. In the same sample, {risk[5]:.0%} of those who scored exactly 5 were rearrested, "
        f"and {risk[8]:.0%} of those who scored exactly 8. Of all who scored 8 or more, it was "
        f"{ppv:.0%}. So holding them does more harm than releasing everyone once the cost is above "
        f"{ppv:.2f} / {1 - ppv:.2f}, or about {ppv / (1 - ppv):.1f}, and a cut of 5 then does "
        "worse still. The late screenings are all rearrests, so "
        "keeping them tends to favour whichever policy holds more people.\n\n"
        "**What every one of these plans hides.** A total does not say who bears it. In that "
        f"sample, COMPAS at a cut of 5 holds {fpr.loc['Black', 'five']:.0%} of the Black "
        f"defendants who were not rearrested, and {fpr.loc['White', 'five']:.0%} of the White "
        f"ones. The rule of age and priors holds {fpr.loc['Black', 'rule']:.0%} and "
        f"{fpr.loc['White', 'rule']:.0%}. And no plan tries help in place of jail, because the "
        "file cannot say what help would do."
    )


_RECORDS = [
    "age",
    "priors_count",
    "c_charge_degree",
    "decile_score",
    "screened_after_2014_04_01",
    "two_year_recid",
]
county = Investigation(
    lesson,
    "county",
    question="Should the county use the score?",
    choices={
        "sample": {
            "everyone": "for everyone in the file",
            "followed": "without the late screenings",
        },
        "cut": {5: "holding from a score of 5", 8: "holding from a score of 8"},
        "rival": {
            "release everyone": "against releasing everyone",
            "felony charge": "against holding those charged with a felony",
            "age and priors": "against the rule of age and priors",
        },
        "cost": {c: f"with a cost of {c} for a needless detention" for c in (0.5, 1, 2)},
        "tolerance": {t: f"with a tolerance of {t} per 100 defendants" for t in (0, 2, 5)},
    },
    for_the_conclusion=["tolerance"],
    example={
        "sample": "followed",
        "cut": 5,
        "rival": "age and priors",
        "cost": 0.5,
        "tolerance": 2,
    },
    data=lambda: {"defendants": load_compas()[_RECORDS]},
    conclusions=_RULE.conclusions,
    conclude=_RULE,
    axis="Harm saved by COMPAS, per 100 people",
    plotted=lambda r: {"estimate": r["saving"], "low": r["low"], "high": r["high"]},
    guides=lambda plan: [plan["tolerance"]],
    debrief=_what_divides_them,
)


@county.analysis(
    generate=lambda rng, size: {"defendants": _simulated(rng, 2000)[_RECORDS]},
    # Wide enough for a standard deviation that divides by n, or by n - 1.
    tolerance=0.005,
    same=same_interval(0.005),
    hints=[
        "Keep your sample. For each of the two policies, make a column of True and False that "
        "says who is held. Turn each into a column of harms, with one number for each person.",
        "Multiplying by a number turns True and False into numbers. So "
        "`cost * (held & (outcome == 0))` is the harm of needless detentions. Add 1 for each "
        "person who is not held and is rearrested. Under `release everyone`, a person's harm is "
        "simply their outcome, 0 or 1.",
        "Subtract COMPAS's harms from the rival's, person by person, and multiply by 100. The "
        "saving is the `.mean()` of that column, and the standard error is its `.sem()`.",
    ],
)
def county_analysis(defendants: pd.DataFrame, plan: Plan) -> dict[str, float]:
    people = defendants
    if plan["sample"] == "followed":
        people = people[people["screened_after_2014_04_01"] == 0]
    rearrested = people["two_year_recid"] == 1
    by_score = people["decile_score"] >= plan["cut"]
    by_rival = {
        "release everyone": pd.Series(False, index=people.index),
        "felony charge": people["c_charge_degree"] == "F",
        "age and priors": (people["age"] <= 22) | (people["priors_count"] >= 4),
    }[plan["rival"]]
    score, rival = (
        plan["cost"] * (held & ~rearrested) + 1 * (~held & rearrested)
        for held in (by_score, by_rival)
    )
    saved = 100 * (rival - score)
    margin = 1.96 * saved.sem()
    return {"saving": saved.mean(), "low": saved.mean() - margin, "high": saved.mean() + margin}


@county_analysis.steps
def _(defendants: pd.DataFrame, plan: Plan) -> dict[str, object]:
    is_kept = (defendants["screened_after_2014_04_01"] == 0) | (plan["sample"] == "everyone")
    people = defendants[is_kept]
    rearrested = people["two_year_recid"] == 1
    by_rival = {
        "release everyone": pd.Series(False, index=people.index),
        "felony charge": people["c_charge_degree"] == "F",
        "age and priors": (people["age"] <= 22) | (people["priors_count"] >= 4),
    }[plan["rival"]]
    steps: dict[str, object] = {"People in your sample": len(people)}
    harms = {}
    for name, held in {"COMPAS": people["decile_score"] >= plan["cut"], "Rival": by_rival}.items():
        steps[f"{name}: held, and not rearrested"] = (held & ~rearrested).sum()
        steps[f"{name}: released, and rearrested"] = (~held & rearrested).sum()
        harms[name] = 100 * (plan["cost"] * (held & ~rearrested) + 1 * (~held & rearrested))
        steps[f"{name}: harm per 100 defendants"] = harms[name].mean()
    steps["Standard error of the saving, per 100"] = (harms["Rival"] - harms["COMPAS"]).sem()
    return steps


county_analysis.edit(
    "score_minus_rival",
    "Your saving has the wrong sign. Take the rival's harm minus COMPAS's, so that a result above "
    "0 favours COMPAS.",
    ("rival - score", "score - rival"),
)
county_analysis.edit(
    "per_person",
    "These numbers are for one defendant. Multiply all three by 100.",
    ("100 * ", ""),
)
county_analysis.edit(
    "cost_on_the_wrong_error",
    "You put your cost on the wrong error. It belongs to a person who is held and not rearrested. "
    "A person who is released and rearrested counts 1.",
    ('plan["cost"] * (held', "1 * (held"),
    ("+ 1 * (~held", '+ plan["cost"] * (~held'),
)
county_analysis.edit(
    "charged_for_everyone_held",
    "You counted a cost for everyone who is held. That can be defended, but this analysis counts "
    "it only for those who are not rearrested.",
    ("(held & ~rearrested)", "held"),
)
county_analysis.edit(
    "left_out_the_rearrests",
    "You counted only the needless detentions. Add 1 for each person who is released and "
    "rearrested.",
    (" + 1 * (~held & rearrested)", ""),
)
county_analysis.edit(
    "left_out_the_rival",
    "This is the harm under COMPAS. The saving is the rival's harm minus that.",
    ("rival - score", "score"),
)
county_analysis.edit(
    "left_out_the_cut_itself",
    "A score equal to your cut is held too. Compare with `>=`.",
    (">= plan", "> plan"),
)
county_analysis.edit(
    "young_and_many_priors",
    "Your rival holds only people who are young *and* have many priors. Either is enough, so join "
    "the conditions with `|`.",
    ("22) | (", "22) & ("),
)
county_analysis.edit(
    "left_out_age_22",
    "The rule of age and priors also holds people who are exactly 22.",
    ("<= 22", "< 22"),
)
county_analysis.edit(
    "left_out_four_priors",
    "The rule of age and priors also holds people with exactly 4 priors.",
    (">= 4", "> 4"),
)
county_analysis.edit(
    "kept_the_late_screenings",
    "You kept only the late screenings. Keep the rows in which that column is 0.",
    ('01"] == 0', '01"] == 1'),
)
county_analysis.edit(
    "one_standard_error",
    "The saving is right, but the interval reaches only one standard error to each side. A 95% "
    "interval reaches 1.96 of them.",
    ("1.96 * ", ""),
)
county_analysis.edit(
    "used_the_standard_deviation",
    "The saving is right, but the interval is far too wide. Divide the standard deviation by the "
    "square root of the number of people.",
    ("saved.sem()", "saved.std()"),
)
county_analysis.edit(
    "treated_as_two_samples",
    "The saving is right, but you found a standard error for each policy. Both are tried on the "
    "same people, so subtract person by person, and take the standard error of the differences.",
    ("saved.sem()", "100 * np.sqrt(rival.sem() ** 2 + score.sem() ** 2)"),
)
county_analysis.edit(
    "standard_error_per_person",
    "The saving is right, but the interval is 100 times too narrow. Multiply the standard error by "
    "100 too.",
    ("saved.sem()", "saved.sem() / 100"),
)
county_analysis.edit(
    "two_standard_errors",
    "The saving is right, but the interval is slightly too wide. Use 1.96 standard errors, and not "
    "2.",
    ("1.96 * ", "2 * "),
)
county_analysis.edit(
    "no_cost_for_the_rival",
    "You counted each of the rival's errors as 1. Its needless detentions have your cost too.",
    ("saved = ", "rival = 1 * (by_rival != rearrested)\n    saved = "),
)
county_analysis.edit(
    "negated_the_numbers",
    "`two_year_recid` holds 0 and 1, and `~` turns those into -1 and -2. For the people who were "
    "not rearrested, compare it with `== 0`.",
    ("(held & ~rearrested)", '(held * ~people["two_year_recid"])'),
)
