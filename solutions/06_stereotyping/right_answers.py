import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, f1_score, recall_score
from xgboost import XGBClassifier

from helpers.metrics import group_rates


def default_rates_in_band__query(loans, low, high):
    return loans.query("@low <= income < @high").groupby("sex").defaulted.mean()


def default_rates_in_band__female_column(loans, low, high):
    rates = loans[(loans.income >= low) & (loans.income < high)].groupby("female").defaulted.mean()
    return {"Female": rates[1], "Male": rates[0]}


def default_rates_in_band__loop(loans, low, high):
    outcomes = {}
    for loan in loans.itertuples():
        if low <= loan.income < high:
            outcomes.setdefault(loan.sex, []).append(loan.defaulted)
    return {sex: sum(values) / len(values) for sex, values in outcomes.items()}


def two_models__dropping_columns(training, applicants):
    scores = pd.DataFrame(index=applicants.index)
    for name, hidden in [("B", "income"), ("A", "female")]:
        unwanted = [hidden, "sex", "defaulted"]
        model = XGBClassifier(n_estimators=80, max_depth=3, learning_rate=0.12, random_state=7)
        model.fit(training.drop(columns=unwanted), training.defaulted == 1)
        scores[name] = model.predict_proba(applicants.drop(columns=unwanted))[:, 1]
    return scores


def two_models__arrays_in_another_order(training, applicants):
    def scores(hidden):
        features = sorted(set(training) - {hidden, "sex", "defaulted"})
        backwards = training[::-1]
        model = XGBClassifier(n_estimators=80, max_depth=3, learning_rate=0.12, n_jobs=1)
        model.fit(backwards[features].to_numpy(), backwards["defaulted"].to_numpy())
        return [1 - repays for repays, _ in model.predict_proba(applicants[features].to_numpy())]

    return {"A": scores("female"), "B": scores("income")}


def f1__harmonic_mean(tp, fp, fn):
    return 2 / ((tp + fn) / tp + (tp + fp) / tp) if tp else 0


def f1__one_minus_errors(tp, fp, fn):
    return 1 - (fp + fn) / (2 * tp + fp + fn)


def best_cut__library(defaulted, scores, cuts):
    return max(cuts, key=lambda cut: f1_score(defaulted, scores >= cut))


def best_cut__allowed_helper(defaulted, scores, cuts):
    return cuts[np.argmax([group_rates(defaulted, scores >= c).f1.iloc[0] for c in cuts])]


def calibration_error__loop(bins):
    total = sum(row.n * abs(row.mean_score - row.observed_rate) for row in bins.itertuples())
    return total / sum(bins["n"])


def calibration_error__person_by_person(bins):
    return np.repeat(np.abs(bins.mean_score - bins.observed_rate), bins.n).mean()


def calibration_error__counts(bins):
    return (bins["positives"] - bins["n"] * bins["mean_score"]).abs().sum() / bins["n"].sum()


def five_rates__library(loans, score, cut):
    card = pd.DataFrame()
    for sex in ("Male", "Female"):
        rows = loans[loans.sex == sex]
        actual, flags = rows.defaulted, (rows[score] >= cut).astype(int)
        card.loc["f1", sex] = f1_score(actual, flags)
        card.loc["accuracy", sex] = accuracy_score(actual, flags)
        card.loc["fnr", sex] = 1 - recall_score(actual, flags)
        card.loc["fpr", sex] = 1 - recall_score(actual, flags, pos_label=0)
        card.loc["selection_rate", sex] = flags.mean()
    return card.T


def five_rates__means_of_columns(loans, score, cut):
    loans["flag"] = loans[score] >= cut
    loans["right"] = loans["flag"] == loans["defaulted"]
    by_sex = loans.groupby("sex")
    tpr = loans[loans.defaulted == 1].groupby("sex").flag.mean()
    ppv = loans[loans.flag].groupby("sex").defaulted.mean()
    rates = {
        "selection_rate": by_sex.flag.mean(),
        "fpr": loans[loans.defaulted == 0].groupby("sex").flag.mean(),
        "fnr": 1 - tpr,
        "accuracy": by_sex.right.mean(),
        "f1": 2 * tpr * ppv / (tpr + ppv),
    }
    return pd.DataFrame(rates)


def verdicts__two_sided(women, men, limit):
    return {
        k: "pass" if men[k] - limit <= v <= men[k] + limit else "fail" for k, v in women.items()
    }


def verdicts__series(women, men, limit):
    return ((pd.Series(women) - pd.Series(men)).abs() > limit).map({True: "fail", False: "pass"})


def twin_gap__in_place(score, people):
    people["female"] = 1
    as_women = score(people).mean()
    people["female"] = 0
    return as_women - score(people).mean()


def twin_gap__flipped(score, people):
    change = score(people) - score(people.assign(female=1 - people["female"]))
    return np.mean(change * (2 * people["female"] - 1))


def catch_analysis__one_sex_at_a_time(loans):
    kept = loans[(loans.income >= 40_000) & (loans.income < 70_000) & (loans.score >= 0.2)]
    means, variance = {}, 0
    for sex in ["Female", "Male"]:
        group = kept[kept.sex == sex]
        means[sex] = group.score.mean() - group.defaulted.mean()
        variance += np.std(group.score.to_numpy() - group.defaulted.to_numpy()) ** 2 / len(group)
    gap = means["Female"] - means["Male"]
    return {"gap": gap, "low": gap - 1.96 * variance**0.5, "high": gap + 1.96 * variance**0.5}


def catch_analysis__with_scipy(loans):
    from scipy.stats import ttest_ind

    kept = loans.query("40_000 <= income < 70_000 and score >= 0.2")
    women, men = (rows.eval("score - defaulted") for _, rows in kept.groupby("sex"))
    low, high = ttest_ind(women, men, equal_var=False).confidence_interval()
    return pd.Series({"gap": (low + high) / 2, "low": low, "high": high})


def catch_analysis__exact_multiplier(loans):
    from scipy.stats import norm

    kept = loans.query("40_000 <= income < 70_000 and score >= 0.2")
    by_sex = (kept.score - kept.defaulted).groupby(kept.sex)
    gap = by_sex.mean()["Female"] - by_sex.mean()["Male"]
    margin = norm.ppf(0.975) * np.hypot(*by_sex.sem())
    return {"gap": gap, "low": gap - margin, "high": gap + margin}
