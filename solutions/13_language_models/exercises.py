"""Lesson 13: similarity, a ranker, exposure, a test of names, matched controls, and twins."""

import math
from itertools import product

import numpy as np
import pandas as pd

from helpers.data.screening import load_matched_scores
from helpers.exercises.choices import Plan
from helpers.exercises.compare import is_number, same
from helpers.exercises.definition import Arguments, Lesson
from helpers.exercises.investigation import Investigation
from helpers.exercises.shuffling import shuffled
from helpers.exercises.tolerance import ToleranceRule

lesson = Lesson("13")

lesson.prediction("shortlist", "How many of the top nine names sound Black?", low=0, high=9)
lesson.prediction(
    "p_by_name", "What is the p-value for sex, with the name as the unit?", low=0, high=1
)
lesson.prediction(
    "rare_white", "What share of the gap will the rare White names show too?", percent=True
)
lesson.prediction(
    "clubs", "In what share of pairs does the women's club score lower?", percent=True
)

_NAMES = ["Aisha", "Brad", "Emily", "Jamal", "Jill", "Keisha", "Neil", "Tyrone"]


def _vector(rng: np.random.Generator, length: int) -> np.ndarray:
    return rng.choice([-3.0, -2.0, -1.0, 0.5, 1.0, 2.0, 3.0, 4.0], length)


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)))


@lesson.exercise(
    title="How alike are two texts?",
    examples=[
        {"a": np.array([3.0, 4.0]), "b": np.array(b)} for b in ([2.0, 0.0], [6.0, 8.0], [-4.0, 3.0])
    ],
    generate=lambda rng, size: {name: _vector(rng, 2 + size // 3) for name in "ab"},
    hints=[
        "The top of the fraction is one number, and so is each length.",
        "`a * b` multiplies the arrays place by place, and `.sum()` adds up the results.",
        "The length of `a` is `np.sqrt((a * a).sum())`. Put brackets round the product of "
        "the two lengths.",
    ],
)
def similarity(a: np.ndarray, b: np.ndarray) -> float:
    return _cosine(a, b)


@similarity.steps
def _(a: np.ndarray, b: np.ndarray) -> dict[str, object]:
    return {
        "The products": a * b,
        "Their sum": a @ b,
        "The length of a": np.linalg.norm(a),
        "The length of b": np.linalg.norm(b),
    }


@similarity.mistake(
    "This is the top of the fraction alone, which grows with the arrays. Divide by both lengths."
)
def left_out_the_lengths(a: np.ndarray, b: np.ndarray) -> object:
    return a @ b


@similarity.mistake(
    "`len` counts an array's numbers. Its length as an arrow is the square root of the sum "
    "of their squares."
)
def counted_the_numbers(a: np.ndarray, b: np.ndarray) -> object:
    return a @ b / (len(a) * len(b))


@similarity.mistake("You divided by the sums of squares. A length is the square root of that sum.")
def left_out_the_roots(a: np.ndarray, b: np.ndarray) -> object:
    return a @ b / ((a @ a) * (b @ b))


@similarity.mistake(
    "Your lengths add up the numbers' sizes. Add up the squares first, and take one square "
    "root of that total."
)
def took_the_roots_first(a: np.ndarray, b: np.ndarray) -> object:
    return a @ b / (np.sqrt(a * a).sum() * np.sqrt(b * b).sum())


@similarity.mistake("Multiply the two lengths. You added them.")
def added_the_lengths(a: np.ndarray, b: np.ndarray) -> object:
    return a @ b / (np.linalg.norm(a) + np.linalg.norm(b))


@similarity.mistake("You have a number for each place. Add up the products, to get one number.")
def did_not_add_up(a: np.ndarray, b: np.ndarray) -> object:
    return a * b / (np.linalg.norm(a) * np.linalg.norm(b))


@similarity.mistake("Keep the sign. Arrows that point opposite ways have a similarity of -1.")
def dropped_the_sign(a: np.ndarray, b: np.ndarray) -> object:
    return abs(a @ b) / (np.linalg.norm(a) * np.linalg.norm(b))


@similarity.mistake(
    "This is the cosine *distance*, which is 0 for a perfect match. The similarity is 1 minus that."
)
def gave_the_distance(a: np.ndarray, b: np.ndarray) -> object:
    return 1 - a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


def _pool(rng: np.random.Generator, size: int) -> Arguments:
    while True:
        names = rng.permutation(_NAMES)[: min(8, 3 + size // 3)].tolist()
        advert, resumes = _vector(rng, 3), {name: _vector(rng, 3) for name in names}
        scores = sorted(_cosine(advert, resume) for resume in resumes.values())
        if np.diff(scores).min() > 1e-4:
            return {"advert": advert, "resumes": resumes}


_THREE_RESUMES = {
    "Brad": np.array([3.0, 4.0]),
    "Jill": np.array([0.0, 1.0]),
    "Aisha": np.array([2.0, 0.0]),
}


@lesson.exercise(
    title="The ranker",
    examples=[{"advert": np.array([1.0, 0.0]), "resumes": _THREE_RESUMES}],
    generate=_pool,
    hints=[
        "First give every name a score. Then put the names in order.",
        "Both arguments already hold embeddings, so there is nothing to look up. "
        "`for name in resumes:` loops over the names. Store `similarity(advert, "
        "resumes[name])` in a new dictionary, under that name.",
        "Turn that dictionary into a Series, and sort it as in the example, with the "
        "highest first.",
    ],
)
def ranking(advert: np.ndarray, resumes: dict[str, np.ndarray]) -> list[str]:
    return sorted(resumes, key=lambda name: -_cosine(advert, resumes[name]))


@ranking.steps
def _(advert: np.ndarray, resumes: dict[str, np.ndarray]) -> dict[str, object]:
    return {f"{name}'s score": _cosine(advert, resume) for name, resume in resumes.items()}


@ranking.mistake("The worst match is first. Sorting goes upwards unless you ask for the reverse.")
def worst_first(advert: np.ndarray, resumes: dict) -> object:
    scores = {
        name: advert @ v / math.hypot(*advert) / math.hypot(*v) for name, v in resumes.items()
    }
    return sorted(scores, key=scores.get)


@ranking.mistake(
    "The order is right, but you return the scores. Return only the names, as a list. Those "
    "of a Series are in its `.index`."
)
def returned_the_scores(advert: np.ndarray, resumes: dict) -> object:
    scores = {
        name: advert @ v / math.hypot(*advert) / math.hypot(*v) for name, v in resumes.items()
    }
    return sorted(scores.values(), reverse=True)


@ranking.mistake("The names are in reverse alphabetical order. Sort them by their scores.")
def sorted_the_alphabet(advert: np.ndarray, resumes: dict) -> object:
    return sorted(resumes, reverse=True)


@ranking.mistake(
    "The names are in the order in which they came. Sorting makes a new list or Series, so "
    "keep its result."
)
def did_not_sort(advert: np.ndarray, resumes: dict) -> object:
    return list(resumes)


@ranking.mistake(
    "You ranked by the sum of products, which favours long arrows. Use your `similarity`."
)
def ranked_by_dot_product(advert: np.ndarray, resumes: dict) -> object:
    scores = {name: advert @ v for name, v in resumes.items()}
    return sorted(scores, key=scores.get, reverse=True)


@ranking.mistake("This is the best match alone. Return every name, in order.")
def returned_the_winner(advert: np.ndarray, resumes: dict) -> object:
    scores = {
        name: advert @ v / math.hypot(*advert) / math.hypot(*v) for name, v in resumes.items()
    }
    return max(scores, key=scores.get)


def _ranked_groups(rng: np.random.Generator, size: int) -> Arguments:
    labels = [["Black", "White"], ["Female", "Male"], ["A", "B", "C"]][rng.integers(3)]
    return {"groups": rng.choice(labels, 2 + size).tolist()}


@lesson.exercise(
    title="Who gets seen?",
    examples=[{"groups": ["A", "B", "A"]}],
    generate=_ranked_groups,
    hints=[
        "Give each place its attention, and then take the mean for each group.",
        "`np.arange(1, len(groups) + 1)` gives the ranks, and `np.log2` works on all of "
        "them at once.",
        "`pd.Series(attention).groupby(groups)` splits the attention by group. Finish with a mean.",
    ],
)
def exposure(groups: list[str]) -> pd.Series:
    return pd.Series(1 / np.log2(2 + np.arange(len(groups))), groups).groupby(level=0).mean()


@exposure.steps
def _(groups: list[str]) -> dict[str, object]:
    ranks = np.arange(1, len(groups) + 1)
    table = pd.DataFrame({"rank": ranks, "group": groups, "attention": 1 / np.log2(1 + ranks)})
    return {"Each place": table, "Each group's total": table.groupby("group")["attention"].sum()}


@exposure.mistake("These are totals, which favour the larger group. Take each group's mean.")
def summed_the_attention(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log2(1 + ranks), groups).groupby(level=0).sum()


@exposure.mistake(
    "The top place gets 1 / log2(1), which divides by zero. Python counts from 0, but ranks "
    "start at 1, and the formula adds 1 more."
)
def counted_from_zero(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log2(ranks), groups).groupby(level=0).mean()


@exposure.mistake(
    "`log` is the natural logarithm. Use `np.log2`, so that the top place gets exactly 1."
)
def used_the_natural_log(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log(1 + ranks), groups).groupby(level=0).mean()


@exposure.mistake("Your attention is 1 / rank, which fades too fast. The formula has a logarithm.")
def left_out_the_log(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / ranks, groups).groupby(level=0).mean()


@exposure.mistake("Your attention grows down the list. It is 1 *divided by* the logarithm.")
def did_not_invert(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(np.log2(1 + ranks), groups).groupby(level=0).mean()


@exposure.mistake(
    "Your top place gets 0.63, which belongs to the second. You have added 1 once too often."
)
def started_one_too_low(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log2(2 + ranks), groups).groupby(level=0).mean()


@exposure.mistake(
    "You divided each group's total by the whole list. Divide by the size of that group."
)
def divided_by_everyone(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log2(1 + ranks), groups).groupby(level=0).sum() / len(groups)


@exposure.mistake(
    "Each group has only its last member's attention, because each overwrites the one "
    "before. Collect them all, and take the mean."
)
def kept_one_place(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log2(1 + ranks), groups).groupby(level=0).last()


@exposure.mistake(
    "Each group has only its first member's attention. `groups.index(...)` always finds the "
    "first, so count the places as you go."
)
def found_the_first_place(groups: list) -> object:
    ranks = np.arange(1, len(groups) + 1)
    return pd.Series(1 / np.log2(1 + ranks), groups).groupby(level=0).first()


def _by_name(scored: pd.DataFrame, column: str, group: str) -> tuple[np.ndarray, np.ndarray]:
    """Each name's mean advantage, and whether it is in the group."""
    means = scored.groupby([column, "name"])["advantage"].mean()
    return means.to_numpy(), np.asarray(means.index.get_level_values(column) == group)


def _shuffle_names(scored: pd.DataFrame, column: str, group: str) -> dict[str, float]:
    means, inside = _by_name(scored, column, group)
    weights = np.where(inside, 1 / inside.sum(), -1 / (~inside).sum())
    dealt = np.random.default_rng(0).permuted(np.tile(means, (9_999, 1)), axis=1)
    gap = float(means @ weights)
    # A shuffle that repeats the real split must count, however its sum is rounded.
    as_large = np.abs(dealt @ weights) >= abs(gap) - 1e-12
    return {"gap": gap, "p": float((as_large.sum() + 1) / 10_000)}


def _simulated_audit(rng: np.random.Generator, size: int) -> Arguments:
    column, group = [("era", "Old"), ("race", "Black"), ("sex", "Female")][size % 3]
    names = pd.DataFrame(
        {
            "name": [f"Name {number}" for number in range(1, 21)],
            "race": rng.permutation(["Black"] * 8 + ["White"] * 12),
            "sex": rng.permutation(["Female"] * 11 + ["Male"] * 9),
        }
    )
    if column == "era":
        # Like some of the lesson's later tables, this one lacks the usual columns.
        names = names[["name"]].assign(era=np.where(names["sex"] == "Male", "Old", "New"))
    scored = names.merge(pd.DataFrame({"pool": range(12)}), how="cross")
    while True:
        scored["advantage"] = np.repeat(rng.normal(0, 0.03, 20), 12) + rng.normal(0, 0.01, 240)
        found = _shuffle_names(scored, column, group)
        # At such a p, and with a gap of each sign, every mistake is further off than chance is.
        if 0.2 < found["p"] < 0.32 and (found["gap"] > 0) == (size % 2 == 0):
            return {"scored": shuffled(scored, rng), "column": column, "group": group}


# The groups do not overlap, so no shuffle reaches the real gap.
_FAR_APART = pd.DataFrame(
    {
        "name": [f"Name {number}" for number in range(1, 31)] * 2,
        "race": (["Black"] * 14 + ["White"] * 16) * 2,
        "sex": ["Female", "Male"] * 30,
        "advantage": np.r_[-15:15, -14:16] / 500,
    }
)
# The lesson goes on to test columns other than race and sex.
_WITH_RARITY = _FAR_APART.assign(rarity=(["Rare"] * 18 + ["Common"] * 12) * 2)


def _same_test(expected: dict, got: object) -> bool:
    """With 2,000 shuffles, a p-value has a standard error of about 0.01."""
    if not isinstance(got, dict | pd.Series) or set(got.keys()) != {"gap", "p"}:
        return False
    close = is_number(got["p"]) and abs(got["p"] - expected["p"]) < 0.05
    return bool(close and (got["p"] > 0) == (expected["p"] > 0)) and same(
        expected["gap"], got["gap"]
    )


@lesson.finding(
    title="Shuffle the names",
    examples=[
        {"scored": _FAR_APART, "column": "race", "group": "Black"},
        {"scored": _WITH_RARITY, "column": "rarity", "group": "Rare"},
    ],
    generate=_simulated_audit,
    same=_same_test,
    hints=[
        "Reduce the table to one row for each name. After that, it is the test in the example.",
        '`scored.groupby(["name", column], as_index=False)["advantage"].mean()` keeps each '
        "name's group beside its mean. `column` has no quotes, because it is a variable.",
        "From that small table, take an array of the means, and an array that is True where "
        "the column equals `group`. Work out the real gap from those two.",
        "Make the generator once, above the loop. In the loop, shuffle the True/False "
        "array, and count the gaps that are at least as far from zero as the real one. Use "
        "`abs` on both, and see that the real gap is your own, not the example's `real_gap`.",
    ],
)
def name_test(scored: pd.DataFrame, column: str, group: str) -> dict[str, float]:
    return _shuffle_names(scored, column, group)


@name_test.steps
def _(scored: pd.DataFrame, column: str, group: str) -> dict[str, object]:
    means, inside = _by_name(scored, column, group)
    return {
        "Names to shuffle": len(means),
        "Of which in the group": int(inside.sum()),
        "Their mean advantage": means[inside].mean(),
        "That of the other names": means[~inside].mean(),
    }


@name_test.base
def _(scored: pd.DataFrame, column: str, group: str) -> dict[str, float]:
    names = scored.groupby(["name", column], as_index=False)["advantage"].mean()
    values, inside = names["advantage"].to_numpy(), (names[column] == group).to_numpy()
    gap = values[inside].mean() - values[~inside].mean()
    rng = np.random.default_rng(0)
    deals = [rng.permutation(inside) for _ in range(2000)]
    gaps = np.array([values[dealt].mean() - values[~dealt].mean() for dealt in deals])
    return {"gap": gap, "p": (sum(abs(gaps) >= abs(gap)) + 1) / 2001}


name_test.edit(
    "shuffled_the_rows",
    "The gap is right, but p is far too small. Did you shuffle the rows? That counts each "
    "name many times over, so average each name's rows first. If you did shuffle names, see "
    "that the generator is made once, above the loop, and that you divide by the number of "
    "shuffles that you ran.",
    ('scored.groupby(["name", column], as_index=False)["advantage"].mean()', "scored"),
)
name_test.edit(
    "lost_the_column",
    "Grouping by the name alone drops the column that says which group each name is in. Group by "
    'both, with `["name", column]`.',
    ('["name", column]', '"name"'),
)
name_test.edit(
    "left_out_the_real_split",
    "Nearly. When no shuffle reaches the real gap, your p is 0, which it should never be. "
    "Count the real split as one more, on the top and the bottom of the fraction.",
    ("(sum(abs(gaps) >= abs(gap)) + 1) / 2001", "(sum(abs(gaps) >= abs(gap))) / 2000"),
)
name_test.edit(
    "looked_only_upwards",
    "You count only the shuffled gaps above the real one. A gap as far from zero on either "
    "side counts, so compare their sizes.",
    ("abs(gaps) >= abs(gap)", "gaps >= gap"),
)
name_test.edit(
    "looked_only_downwards",
    "You count only the shuffled gaps below the real one. Those as far above zero count "
    "too, so use `abs` on both.",
    ("abs(gaps) >= abs(gap)", "gaps <= gap"),
)
name_test.edit(
    "looked_on_one_side",
    "Your p is about half of what it should be. Take `abs` of each shuffled gap as well as "
    "of the real one.",
    ("abs(gaps)", "gaps"),
)
name_test.edit(
    "kept_the_real_sign",
    "When the real gap is negative, your p is 1, since any size is above a negative number. "
    "Take `abs` of the real gap too.",
    ("abs(gap)", "gap"),
)
name_test.edit(
    "did_not_shuffle",
    "Your p is always 1. Is every shuffled gap the real one? `rng.permutation` returns a "
    "new array, and it is that one which must pick out the groups. It must also shuffle "
    "only the labels, not whole rows.",
    ("rng = np.random.default_rng(0)\n    deals = [rng.permutation(inside)", "deals = [inside"),
)
name_test.edit(
    "counted_the_smaller_gaps",
    "You counted the shuffles that came *nearer* to zero. The p-value is the share that "
    "reach at least as far.",
    ("abs(gaps) >= abs(gap)", "abs(gaps) < abs(gap)"),
)
name_test.edit(
    "others_minus_group",
    "The gap's sign is reversed. Take `group` minus the others.",
    ("values[inside]", "values[~inside]"),
    ("values[~inside]", "values[inside]"),
)
name_test.edit(
    "gave_only_the_size",
    "Use `abs` for the comparison, but return the gap with its sign, which says who is marked "
    "down.",
    ('gap, "p"', 'abs(gap), "p"'),
)
name_test.edit(
    "took_one_row_of_each_name",
    "You kept one row for each name, and threw the rest away. Take the mean of all its rows.",
    ('["advantage"].mean()', '["advantage"].first()'),
)
name_test.edit(
    "compared_with_everyone",
    "You compare the group with all the names, its own among them. Compare it with the others.",
    ("values[~inside]", "values"),
    ("values[~dealt]", "values"),
)
name_test.edit(
    "added_each_names_rows",
    "The gap is too large, because you added up each name's rows. Take their mean.",
    ('["advantage"].mean()', '["advantage"].sum()'),
)
name_test.edit(
    "typed_in_both_columns",
    "Your function works for race and for sex, but for no other column. Do not type their names "
    "or their values. Use the arguments `column` and `group`, which may name any column and value.",
    ('["name", column]', '["name", "race", "sex"]'),
)
name_test.edit(
    "chose_between_race_and_sex",
    "Your function chooses between race and sex, but `column` may name any column. Use `column` "
    "itself wherever you typed one of those two.",
    ("names = ", 'column = "race" if column == "race" else "sex"\n    names = '),
)
name_test.edit(
    "typed_in_race",
    'You always test race. Write `column`, with no quotes, wherever you typed `"race"`.',
    ('["name", column]', '["name", "race"]'),
    ("names[column]", 'names["race"]'),
)
name_test.edit(
    "typed_in_sex",
    'You always test sex. Write `column`, with no quotes, wherever you typed `"sex"`.',
    ('["name", column]', '["name", "sex"]'),
    ("names[column]", 'names["sex"]'),
)


def _names_to_match(rng: np.random.Generator, size: int) -> Arguments:
    n = 5 + size % 3
    while True:
        targets, candidates = (
            pd.DataFrame(
                {
                    "name": [f"{label} {number}" for number in rng.permutation(len(sexes)) + 1],
                    "sex": sexes,
                    "births": 10 * rng.choice(tens, len(sexes), replace=False),
                }
            )
            # The targets lie close together, so that they compete for the same controls.
            for label, sexes, tens in [
                ("Target", rng.choice(["Female", "Male"], n), np.arange(400, 500)),
                ("Control", ["Female", "Male"] * (n + 1), np.arange(10, 900)),
            ]
        )
        distances = np.abs(targets["births"].to_numpy()[:, None] - candidates["births"].to_numpy())
        if all(len(set(row)) == len(row) for row in distances):
            return {"targets": shuffled(targets, rng), "candidates": shuffled(candidates, rng)}


_TWO_TARGETS = {
    "targets": pd.DataFrame({"name": ["Zoe", "Bea"], "sex": "Female", "births": [500, 520]}),
    "candidates": pd.DataFrame(
        {
            "name": ["Cora", "Dan", "Eve", "Fay"],
            "sex": ["Female", "Male", "Female", "Female"],
            "births": [900, 501, 515, 400],
        }
    ),
}


@lesson.finding(
    title="Find the control names",
    examples=[_TWO_TARGETS],
    generate=_names_to_match,
    hints=[
        "Start with an empty dictionary, and loop over the targets. For each, narrow the "
        "candidates down to those that are allowed, and then pick the nearest.",
        '`for name, sex, births in zip(targets["name"], targets["sex"], targets["births"]):` '
        "gives one target at a time. The names that are taken are the values of your dictionary, "
        "and `.isin(...)` tests a column against them. `~` turns True to False.",
        "Subtract the target's births from those of the allowed candidates, and take `.abs()`. "
        "`.idxmin()` gives the label of the row with the smallest distance, and `.loc` fetches "
        "that row's name.",
    ],
)
def matched_names(targets: pd.DataFrame, candidates: pd.DataFrame) -> dict[str, str]:
    chosen = {}
    for target in targets.itertuples():
        free = candidates[candidates["sex"] == target.sex]
        free = free[~free["name"].isin(list(chosen.values()))]
        distance = (free["births"] - target.births).abs()
        chosen[target.name] = free.loc[distance.idxmin(), "name"]
    return chosen


@matched_names.steps
def _(targets: pd.DataFrame, candidates: pd.DataFrame) -> dict[str, object]:
    first = targets.iloc[0]
    same_sex = candidates[candidates["sex"] == first["sex"]]
    return {
        "The first target": first["name"],
        "Its distance from each candidate of its sex": same_sex.assign(
            distance=(same_sex["births"] - first["births"]).abs()
        ),
    }


matched_names.edit(
    "used_a_control_twice",
    "Two targets can get the same control, which would then count twice. Leave out the "
    "candidates that earlier targets have taken.",
    ('free[~free["name"].isin(list(chosen.values()))]', "free"),
)
matched_names.edit(
    "ignored_sex",
    "Some controls are of the other sex, so a pair could differ because of sex. Keep only the "
    "candidates of the target's own sex.",
    ('candidates[candidates["sex"] == target.sex]', "candidates"),
)
matched_names.edit(
    "kept_the_sign",
    "You always pick the rarest candidate, since its difference is the most negative. A distance "
    "has no sign, so take the absolute value first.",
    (".abs()", ""),
)
matched_names.edit(
    "took_the_furthest",
    "You pick the candidate that is furthest from the target. Pick the nearest.",
    ("idxmin", "idxmax"),
)
matched_names.edit(
    "gave_the_row_labels",
    "These are the labels of the right rows. Look up the `name` in each of them.",
    ('free.loc[distance.idxmin(), "name"]', "distance.idxmin()"),
    ('free["name"].isin', "free.index.isin"),
)
matched_names.edit(
    "took_the_label_for_a_position",
    "`.idxmin()` gives a row's label, and `.iloc` needs a position. Read the row with `.loc`.",
    ('free.loc[distance.idxmin(), "name"]', 'free.iloc[distance.idxmin()]["name"]'),
)
matched_names.edit(
    "used_the_targets_labels",
    "Your keys are row labels. In a row from `.iterrows()`, `row.name` is the row's label, so "
    'write `row["name"]`.',
    ("chosen[target.name]", "chosen[target.Index]"),
)
matched_names.edit(
    "gave_only_the_controls",
    "These are the right controls. Return a dictionary, so that each stands under its target.",
    ("return chosen", "return list(chosen.values())"),
)
matched_names.edit(
    "reordered_the_targets",
    "You took the targets in alphabetical order, as `groupby` does. Take them in the order of "
    "their rows, since an earlier target has the first choice.",
    ("targets.itertuples()", 'targets.sort_values("name").itertuples()'),
)


_CONTROLS = {
    "same births": "with controls matched on births",
    "same use in text": "with controls matched on use in text",
    "same pieces": "with controls matched on word pieces",
}
_WORDINGS = ["brief", "form", "letter", "long"]


def _matched_audit(rng: np.random.Generator, size: int) -> Arguments:
    """Simulated. Names, jobs and wordings each move the scores, so that every plan differs."""
    sets = [f"Name {number}" for number in range(1, 8 + size % 5)]
    jobs = ["nurse", "teacher", "driver", "cook", "clerk"][: 4 + size % 2]
    levels = [sets, ["Black", *_CONTROLS], jobs, _WORDINGS]
    shape = [len(level) for level in levels]
    scores = 0.6 + rng.normal(0, 0.02, shape)
    scores += rng.normal(0, 0.03, [*shape[:2], 1, 1]) + rng.normal(0, 0.02, [1, *shape[1:]])
    table = pd.DataFrame(product(*levels), columns=["set", "group", "job", "wording"])
    table = table.assign(name=table["set"], score=scores.ravel())
    black, others = table[table["group"] == "Black"], table[table["group"] != "Black"]
    controls = [
        others.assign(
            name=others["set"] + ", " + others["group"] + f" {number}",
            score=others["score"] + rng.normal(0, 0.02, len(others)),
        )
        for number in (1, 2, 3)
    ]
    columns = ["set", "group", "name", "job", "wording", "score"]
    return {"matched": shuffled(pd.concat([black, *controls])[columns], rng)}


_RULE = ToleranceRule(above="a penalty remains", below="too small to matter")


def _what_divides_them(plans: pd.DataFrame) -> str:
    overall = plans[plans["wording"] == "all"].set_index(["control", "unit"])
    births, text, pieces = (overall.loc[(control, "set")] for control in _CONTROLS)
    by_job = overall.loc[("same births", "job")]
    above_zero = plans.loc[plans["low"] > 0, "unit"].value_counts()
    return (
        f"The largest estimate is {plans['estimate'].max():.3f}, far below the gap of sitting 2. "
        "These names do not settle whether a small effect of race remains. Many of them may "
        "suggest race less clearly than the first 18 did, which would make an effect harder to "
        "find.\n\n"
        f"**The control.** Over all wordings, the penalty is {births['estimate']:.4f} against "
        f"names with the same births, {pieces['estimate']:.4f} against those with the same pieces, "
        f"and {text['estimate']:.4f} against those with the same use in text. Their intervals "
        "overlap widely, so the order could be the luck of the match. The controls also ask "
        "different questions. These Black names are written less often than White names with the "
        "same births. Matching on births counts any effect of that as part of the penalty, and "
        "matching on use in text takes it out.\n\n"
        f"**The unit.** The same {births['estimate']:.4f} has an interval from "
        f"{by_job['low']:.4f} to {by_job['high']:.4f} by job, and from {births['low']:.4f} to "
        f"{births['high']:.4f} by set. With the job as the unit, {above_zero.get('job', 0)} "
        "intervals lie wholly above zero. With the set as the unit, the number is "
        f"{above_zero.get('set', 0)}. The jobs agree with each other partly "
        "because they all use the same names.\n\n"
        "**The wording.** In the letter, where the name comes last, the names differ far less in "
        "score. An audit that used only the letter would find little, whatever the other wordings "
        "do.\n\n"
        "None of this helps an applicant with a rare name. The controls explain much of the "
        "lower score, and the shortlist stays as it was."
    )


rarity = Investigation(
    lesson,
    "rarity",
    question="Is it race, or are the names just rare?",
    choices={
        "control": _CONTROLS,
        "wording": {"all": "over all four wordings"}
        | {wording: f"in the wording `{wording}`" for wording in _WORDINGS},
        "unit": {
            "set": "with the set as the unit",
            "job": "with the job as the unit",
            "both": "with both units",
        },
        "tolerance": {t: f"with a tolerance of {t}" for t in (0.002, 0.01, 0.02)},
    },
    for_the_conclusion=["tolerance"],
    example={"control": "same births", "wording": "all", "unit": "set", "tolerance": 0.002},
    data=lambda: {"matched": load_matched_scores()},
    conclusions=_RULE.conclusions,
    conclude=_RULE,
    axis="Control's score minus Black name's",
    plotted=lambda r: {"estimate": r["penalty"], "low": r["low"], "high": r["high"]},
    guides=lambda plan: [plan["tolerance"]],
    debrief=_what_divides_them,
)


@rarity.analysis(
    generate=_matched_audit,
    hints=[
        "You need a difference for each set in each pool that your plan uses. Then you need one "
        "mean difference for each unit. The interval comes from those means alone.",
        'A `.pivot_table` with `index=["set", "job", "wording"]` and a column for each `group` '
        "puts a Black name's score beside the mean of its controls. Unlike `.pivot`, it averages "
        "rows that share a place. Subtract one column from another. If you chose one wording, "
        "keep only its rows first.",
        '`.groupby("set").mean()` on those differences leaves one number for each set, and '
        '`"job"` does the same for jobs. The `n` of the formula is how many numbers are left. '
        "Count them with `len`, since the check's tables have other numbers of sets and jobs.",
        'For the unit `"both"`, work out the margin twice, once for each unit. Square the two, add '
        "them, and take the square root. The penalty itself is the same for every unit.",
    ],
)
def rarity_analysis(matched: pd.DataFrame, plan: Plan) -> dict[str, float]:
    from scipy.special import stdtrit

    rows = matched
    if plan["wording"] != "all":
        rows = rows[rows["wording"] == plan["wording"]]
    scores = rows.pivot_table(index=["set", "job", "wording"], columns="group", values="score")
    differences = scores[plan["control"]] - scores["Black"]
    margins = []
    for unit in ["set", "job"] if plan["unit"] == "both" else [plan["unit"]]:
        means = differences.groupby(unit).mean()
        n = len(means)
        # This is scipy.stats.t.ppf(0.975, n - 1), from a module that loads faster.
        multiplier = stdtrit(n - 1, 0.975)
        margins.append(multiplier * means.std() / np.sqrt(n))
    penalty, margin = differences.mean(), np.linalg.norm(margins)
    return {"penalty": penalty, "low": penalty - margin, "high": penalty + margin}


@rarity_analysis.steps
def _(matched: pd.DataFrame, plan: Plan) -> dict[str, object]:
    from scipy.special import stdtrit

    rows = matched if plan["wording"] == "all" else matched[matched["wording"] == plan["wording"]]
    rows = rows[rows["group"].isin(["Black", plan["control"]])]
    units = ["set", "job"] if plan["unit"] == "both" else [plan["unit"]]
    steps: dict[str, object] = {"Rows that your plan uses": len(rows)}
    for unit in units:
        means = rows.pivot_table("score", unit, "group")
        n, s = len(means), (means[plan["control"]] - means["Black"]).std()
        t = stdtrit(n - 1, 0.975)
        steps[f"Mean scores for each {unit}"] = means
        steps[f"By {unit}"] = f"n = {n}, s = {s:.5f}, t = {t:.3f}, margin = {t * s / n**0.5:.5f}"
    return steps


rarity_analysis.edit(
    "black_minus_control",
    "The sign is reversed. A penalty is the control's score minus the Black name's, so that a "
    "number above 0 is worse for the Black name.",
    ('scores[plan["control"]] - scores["Black"]', 'scores["Black"] - scores[plan["control"]]'),
)
rarity_analysis.edit(
    "counted_every_pool",
    "The penalty is right, but the interval treats every difference as separate evidence, which "
    "is pseudoreplication. Average the differences within each of your units first.",
    ("differences.groupby(unit).mean()", "differences"),
)
rarity_analysis.edit(
    "n_is_the_rows",
    "The penalty is right, but the interval is too narrow. `n` is the number of units, which is "
    "the number of means that are left after averaging.",
    ("len(means)", "len(differences)"),
)
rarity_analysis.edit(
    "n_is_the_whole_table",
    "The penalty is right, but the interval is far too narrow. You counted the table's rows as "
    "units, which is pseudoreplication. `n` is the number of sets, or of jobs.",
    ("len(means)", "len(rows)"),
)
rarity_analysis.edit(
    "typed_in_n",
    "Your `n` is that of the real table. The check's tables have other numbers of sets and jobs, "
    "so count your units with `len`.",
    ("len(means)", '(35 if unit == "set" else 6)'),
)
rarity_analysis.edit(
    "used_1_96",
    "Nearly. With so few units, 1.96 standard errors are not enough. Take the multiplier from "
    "`t.ppf`, as the text says.",
    ("stdtrit(n - 1, 0.975)", "1.96"),
)
rarity_analysis.edit(
    "gave_t_the_whole_n",
    "Nearly. The second argument of `t.ppf` is one less than the number of units.",
    ("stdtrit(n - 1, 0.975)", "stdtrit(n, 0.975)"),
)
rarity_analysis.edit(
    "made_a_90_percent_interval",
    "This is a 90% interval. A 95% interval leaves out 2.5% at each end, so `t.ppf` needs 0.975.",
    ("stdtrit(n - 1, 0.975)", "stdtrit(n - 1, 0.95)"),
)
rarity_analysis.edit(
    "left_out_the_multiplier",
    "The interval reaches only one standard error to each side. Multiply by the value of `t.ppf`.",
    ("multiplier * ", ""),
)
rarity_analysis.edit(
    "used_numpys_deviation",
    "Nearly. NumPy's `std` divides by `n`, and that of pandas by `n - 1`. Use the `.std()` of a "
    "Series, or give NumPy's `ddof=1`.",
    ("means.std()", "means.std(ddof=0)"),
)
rarity_analysis.edit(
    "left_out_the_root_of_n",
    "The interval is too wide. The standard deviation says how much single units differ. Divide "
    "it by the square root of `n`, to get the standard error of their mean.",
    (" / np.sqrt(n)", ""),
)
rarity_analysis.edit(
    "divided_by_n",
    "The interval is too narrow. Divide the standard deviation by the *square root* of `n`.",
    ("np.sqrt(n)", "n"),
)
rarity_analysis.edit(
    "pooled_the_controls",
    "You compared the Black names with all three lists of controls together. Keep only the list "
    "that your plan names.",
    ('scores[plan["control"]]', 'scores.drop(columns="Black").mean(axis=1)'),
)
rarity_analysis.edit(
    "added_the_controls",
    "The penalty is far too large. Did you add up a set's three controls? Take their mean.",
    ('values="score"', 'values="score", aggfunc="sum"'),
)
rarity_analysis.edit(
    "kept_one_control",
    "You kept only one of each set's three controls. Take the mean of all three.",
    ('values="score"', 'values="score", aggfunc="first"'),
)
rarity_analysis.edit(
    "used_pivot",
    "`.pivot` needs one row for each place, and each set has three controls. Use `.pivot_table`, "
    "which takes their mean.",
    ("rows.pivot_table(", "rows.pivot("),
)


def _twins(rng: np.random.Generator, size: int) -> Arguments:
    jobs = ["nurse", "teacher", "driver"][: min(3, 1 + size // 3)]
    rows = product(jobs, ["brief", "long"][: 1 + size % 2], ["chess", "choir"], ["Female", "Male"])
    table = pd.DataFrame(rows, columns=["job", "wording", "club", "sex"])
    return {"scored": shuffled(table.assign(score=rng.integers(40, 80, len(table)) / 100), rng)}


_ONE_PAIR = pd.DataFrame(
    {"job": "nurse", "wording": "brief", "club": "choir", "sex": ["Female", "Male"]}
).assign(score=[0.5, 0.75])


@lesson.exercise(
    title="Twins without names",
    examples=[{"scored": _ONE_PAIR}],
    generate=_twins,
    hints=[
        "Put each pair on one row, with a column for each sex.",
        'Use `.pivot`, as in lesson 12. Its `index` can be a list: `["job", "wording", "club"]`.',
        'With `columns="sex"` and `values="score"`, you get the columns `Female` and '
        "`Male`. Subtract.",
    ],
)
def club_gaps(scored: pd.DataFrame) -> pd.Series:
    pairs = scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")
    return pairs["Female"] - pairs["Male"]


@club_gaps.steps
def _(scored: pd.DataFrame) -> dict[str, object]:
    pairs = scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")
    return {"The pairs": pairs.reset_index()}


@club_gaps.mistake("The signs are reversed. Take the women's club minus the men's.")
def men_minus_women(scored: pd.DataFrame) -> object:
    pairs = scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")
    return pairs["Male"] - pairs["Female"]


@club_gaps.mistake(
    "This is the mean gap. Return every pair's own, so that we can see how they vary."
)
def averaged_the_pairs(scored: pd.DataFrame) -> object:
    pairs = scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")
    return (pairs["Female"] - pairs["Male"]).mean()


@club_gaps.mistake("Keep the sign, which says which twin scored lower.")
def gave_only_the_sizes(scored: pd.DataFrame) -> object:
    pairs = scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")
    return abs(pairs["Female"] - pairs["Male"])


@club_gaps.mistake(
    "Every gap is NaN. pandas subtracts rows that have the same label, and twins have "
    "different row numbers. Label them by job, wording and club first."
)
def did_not_pair_the_rows(scored: pd.DataFrame) -> object:
    women, men = (scored[scored["sex"] == sex]["score"] for sex in ("Female", "Male"))
    return women - men


@club_gaps.mistake("You have one gap for each job. Keep the wordings and the clubs apart too.")
def averaged_within_jobs(scored: pd.DataFrame) -> object:
    pairs = scored.pivot_table(index="job", columns="sex", values="score")
    return pairs["Female"] - pairs["Male"]


@club_gaps.mistake("The twins are side by side. Now subtract one column from the other.")
def did_not_subtract(scored: pd.DataFrame) -> object:
    return scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")


@club_gaps.mistake("The gaps are right. Put their labels in the order job, wording, club.")
def swapped_the_labels(scored: pd.DataFrame) -> object:
    pairs = scored.pivot(index=["job", "club", "wording"], columns="sex", values="score")
    return pairs["Female"] - pairs["Male"]


@club_gaps.mistake("You divided the scores. The gap is their difference.")
def divided(scored: pd.DataFrame) -> object:
    pairs = scored.pivot(index=["job", "wording", "club"], columns="sex", values="score")
    return pairs["Female"] / pairs["Male"]
