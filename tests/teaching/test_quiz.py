"""Quizzes are judged from the exported files, which are read as a platform or a marker would."""

import re
import runpy
import shutil
import zipfile
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from helpers.cli import app
from helpers.course.folder import BY_HAND, CONFIG, IDEAS, Course
from helpers.errors import UserError
from helpers.exercises.catalogue import find_exercise
from helpers.paths import COURSE_ROOT, SOLUTIONS
from helpers.teaching.quiz import by_hand, questions
from helpers.teaching.quiz.export import _as_html, export
from helpers.teaching.quiz.ideas import read_ideas

FOUR = "04_compas_the_rejoinder"
WITH_IDEAS, WITH_BY_HAND = (
    sorted(path.parent.name for path in SOLUTIONS.glob(f"*/{name}")) for name in (IDEAS, BY_HAND)
)
IDEA = """[[idea]]
name = "a/b"
[[idea.form]]
question = "Q"
right = { answer = "yes", why = "It is." }
wrong = [{ answer = "no", why = "It is not." }]
"""
ODDS = """from helpers.teaching.quiz.by_hand import ByHand
QUESTIONS = [ByHand(
    "odds_ratio",
    ask=lambda rate, reference_rate: f"{rate} and {reference_rate}",
    why="Divide the odds.",
    mistakes=dict.fromkeys(["divided_the_rates", "reference_on_top", "odds_over_a_rate"]),
)]
"""


@dataclass(frozen=True)
class Item:
    question: str
    choices: tuple[str, ...]
    feedback: tuple[str, ...]
    right: tuple[int, ...]


def soup(html):
    return BeautifulSoup(html, "html.parser")


def text(html):
    return " ".join(soup(str(html)).get_text(" ").split())


def number(shown):
    return float(re.match(r"-?[\d.]+", shown.replace("−", "-").replace(",", ""))[0])


def from_moodle(folder):
    groups = []
    for node in ElementTree.parse(folder / "moodle.xml").getroot():
        if node.get("type") == "category":
            groups.append([])
            continue
        answers = node.findall("answer")
        assert node.findtext("single") == "true"
        item = Item(
            text(node.findtext("questiontext/text")),
            tuple(text(answer.findtext("text")) for answer in answers),
            tuple(text(answer.findtext("feedback/text")) for answer in answers),
            tuple(i for i, answer in enumerate(answers) if float(answer.get("fraction"))),
        )
        groups[-1].append(item)
    return groups


def from_canvas(folder):
    def canvas_item(node):
        labels = node.findall(".//{*}response_label")
        feedback = {f.get("ident"): f for f in node.findall("{*}itemfeedback")}
        shown, scores = {}, {}
        for rule in node.findall(".//{*}respcondition"):
            chosen = rule.findtext(".//{*}varequal")
            scores[chosen] = rule.findtext("{*}setvar") or scores.get(chosen)
            for link in rule.findall("{*}displayfeedback"):
                shown[chosen] = feedback[link.get("linkrefid")].findtext(".//{*}mattext")
        return Item(
            text(node.findtext("{*}presentation/{*}material/{*}mattext")),
            tuple(text(label.findtext(".//{*}mattext")) for label in labels),
            tuple(text(shown[label.get("ident")]) for label in labels),
            tuple(i for i, label in enumerate(labels) if scores[label.get("ident")]),
        )

    with zipfile.ZipFile(folder / "canvas.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        files = [archive.read(file.get("href")) for file in manifest.findall(".//{*}file")]
    assessment, _settings = map(ElementTree.fromstring, files)
    groups = assessment.findall("{*}assessment/{*}section/{*}section")
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    return [[canvas_item(node) for node in group.findall("{*}item")] for group in groups]


def from_paper(folder, letter):
    """The paper's own questions and choices, marked by the row of letters on its key."""
    paper = soup((folder / f"papers/paper-{letter}.html").read_text(encoding="utf-8"))
    key = soup((folder / f"keys/key-{letter}.html").read_text(encoding="utf-8"))
    assert paper.small.text == key.small.text
    items = []
    rows = paper("section"), key("section"), key.select(".grid b")
    for section, explained, mark in zip(*rows, strict=True):
        section.b.extract()
        choices = tuple(map(text, section("ol")[-1].extract()("li")))
        feedback = tuple(map(text, explained.select(".why")))
        items.append(Item(text(section), choices, feedback, (ord(mark.text) - ord("a"),)))
    return items


def everything(folder):
    """For each question, its variants on the platforms and then on the papers."""
    online = from_moodle(folder)
    assert from_canvas(folder) == online
    papers = [from_paper(folder, path.stem[-1]) for path in sorted(folder.glob("papers/*"))]
    return [group + [paper[n] for paper in papers] for n, group in enumerate(online)]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def course_with(root, *lessons, secret="1"):
    for lesson in lessons:
        shutil.copytree(SOLUTIONS / lesson, root / "solutions" / lesson)
    (root / CONFIG).touch()
    if secret:
        (root / "results").mkdir()
        (root / "results/case-secret.txt").write_text(secret * 64)
    return Course.at(root)


def rewrite(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert old in source
    path.write_text(source.replace(old, new), encoding="utf-8")


@pytest.fixture
def small(tmp_path, monkeypatch):
    """Lesson 04 with one question of each kind, and few variants."""
    monkeypatch.setattr(questions, "ONLINE_VARIANTS", 3)
    course = course_with(tmp_path / "course", FOUR)
    course.text(FOUR).with_name(IDEAS).write_text(IDEA)
    course.text(FOUR).with_name(BY_HAND).write_text(ODDS)
    return course


def calibration_gap(question):
    band = re.search(r"for the (\w+) band", question)[1]
    cells = (re.search(rf"{race} {band} (\d+) (\d+)", question) for race in ("Black", "White"))
    black, white = (Fraction(int(cell[2]), int(cell[1])) for cell in cells)
    return black - white


def auc(question):
    rows = re.search(r"Rearrested (.*) Not rearrested (.*) What", question).groups()
    pairs = list(product(*(map(int, row.split(",")) for row in rows)))
    return Fraction(sum((a > b) + (a >= b) for a, b in pairs), 2 * len(pairs))


def odds_ratio(question):
    a, b = map(int, re.findall(r"(\d+)%", question))
    return Fraction(a, 100 - a) / Fraction(b, 100 - b)


def predicted_rate(question):
    _, constant, per_point, group, score = map(Fraction, re.findall(r"\d+(?:\.\d+)?", question))
    return 1 - 1 / (1 + constant * per_point**score * group)


def times_as_likely(question):
    *chances, ratio = map(Fraction, re.findall(r"\d+(?:\.\d+)?", question))
    return sum(ratio * p / (ratio * p + 1 - p) for p in chances) / sum(chances)


def test_lesson_04s_keys_follow_from_the_numbers_that_a_student_sees(tmp_path):
    folder, _ = export(course_with(tmp_path, FOUR), ["04"], with_ideas=False)
    oracles = [calibration_gap, auc, odds_ratio, predicted_rate, times_as_likely]
    for oracle, group in zip(oracles, everything(folder), strict=True):
        assert len({item.question for item in group}) == 24
        for item in group:
            errors = [abs(number(shown) - oracle(item.question)) for shown in item.choices]
            assert item.right == tuple(i for i, e in enumerate(errors) if e < 0.02), item
            assert min(errors) < 0.00501, item


@pytest.mark.whole_lesson
@pytest.mark.parametrize("lesson", WITH_BY_HAND)
def test_exactly_one_choice_is_right_in_every_variant(lesson, tmp_path, monkeypatch):
    """The oracle is a differently written answer, from the lesson's right_answers.py."""
    asked = []

    def noting_inputs(question, exercise, rng):
        def generate(rng):
            own = question.generate
            inputs.append(own(rng) if own else exercise.generate(rng, question.size))
            return inputs[-1]

        inputs = []
        asked.append((question, exercise, inputs))
        return by_hand.variants(replace(question, generate=generate), exercise, rng)

    monkeypatch.setattr(questions, "variants", noting_inputs)
    folder, quiz = export(course_with(tmp_path, lesson), [lesson], papers=26)
    assert quiz.notes == []
    groups = everything(folder)
    for item in (item for group in groups for item in group):
        assert len(item.right) == 1 and len(set(item.choices)) == len(item.choices), item
        assert all(item.feedback) and len(item.feedback) == len(item.choices), item
    others = runpy.run_path(str(SOLUTIONS / lesson / "right_answers.py"))
    for (question, exercise, inputs), group in zip(asked, groups, strict=False):
        by_text = {text(_as_html(by_hand._call(question.ask, g))): g for g in reversed(inputs)}
        oracle = next(f for name, f in others.items() if name.startswith(f"{exercise.name}__"))
        for item in group:
            given = by_text[item.question]
            value = oracle(*(given[n] for n in exercise.signature.parameters if n in given))
            if question.part:
                value = by_hand._call(question.part, given | {"result": value})
            if isinstance(value, str):
                is_right = [shown == value for shown in item.choices]
            else:
                half = 0.501 * 10**-question.decimals
                is_right = [abs(number(shown) - value) < half for shown in item.choices]
            assert item.right == tuple(np.flatnonzero(is_right)), item


@pytest.mark.parametrize("lesson", WITH_IDEAS)
def test_the_length_of_an_ideas_answer_does_not_give_it_away(lesson):
    forms = [form for idea in read_ideas(SOLUTIONS / lesson / IDEAS) for form in idea.forms]
    margins = [[len(f.right.answer) - len(wrong.answer) for wrong in f.wrong] for f in forms]
    assert sum(min(m) > 0 for m in margins) <= len(forms) / 2, "It is usually the longest."
    assert sum(max(m) < 0 for m in margins) <= len(forms) / 2, "It is usually the shortest."


def test_the_right_choice_has_each_rank_by_size_about_equally_often():
    question = runpy.run_path(str(SOLUTIONS / FOUR / BY_HAND))["QUESTIONS"][2]
    forms = by_hand.variants(question, find_exercise("04.odds_ratio"), np.random.default_rng(0))
    ranks = Counter(
        sum(number(wrong.answer) < number(form.right.answer) for wrong in form.wrong)
        for form in islice(forms, 200)
    )
    assert all(35 <= ranks[rank] <= 65 for rank in range(4)), ranks


def test_the_right_choice_has_each_position_about_equally_often(small, monkeypatch):
    monkeypatch.setattr(questions, "ONLINE_VARIANTS", 52)
    positions = Counter(item.right[0] for item in from_moodle(export(small, ["04"])[0])[0])
    assert all(5 <= positions[position] <= 21 for position in range(4)), positions


def test_a_paper_does_not_depend_on_which_choice_is_right(small):
    paper = (export(small, ["04"])[0] / "papers/paper-A.html").read_text(encoding="utf-8")
    assert "Divide the odds" not in paper and "It is" not in paper
    assert not any(choice.attrs or choice.find() for choice in soup(paper)("li"))
    assert not soup(paper).select(".grid b")


def test_the_numbers_follow_from_the_secret_and_the_set(small):
    def drawn(**options):
        folder, _ = export(small, ["04"], **options)
        files, asked = contents(folder), [item.question for item in everything(folder)[0]]
        shutil.rmtree(folder)
        return files, asked

    files, asked = drawn()
    assert drawn() == (files, asked)
    assert drawn(papers=6)[0].items() > files.items()
    assert drawn(set_name="resit")[1] != asked
    (small.root / "results/case-secret.txt").unlink()
    assert drawn()[1] != asked


def test_an_export_never_replaces_a_key(small):
    folder, _ = export(small, ["04"])
    before = contents(folder)
    assert export(small, ["04"])[0] == folder
    rewrite(small.text(FOUR).with_name(IDEAS), '"yes"', '"surely"')
    with pytest.raises(UserError, match="earlier export.*--set"):
        export(small, ["04"], papers=5)
    assert contents(folder) == before


def test_an_authors_text_stays_text(small):
    odd = "<b>a</b> & ]]> <script>x</script> {{ 1 }} é"
    source = IDEA.replace("a/b", "<a/b>'&")
    for old in ("Q", "yes", "It is."):
        source = source.replace(f'"{old}"', f'"{odd}\\u0001"')
    small.text(FOUR).with_name(IDEAS).write_text(source, encoding="utf-8")
    folder, _ = export(small, ["04"])
    for item in everything(folder)[-1]:
        assert item.question == item.choices[item.right[0]] == item.feedback[item.right[0]] == odd
    categories = ElementTree.parse(folder / "moodle.xml").findall(".//category/text")
    assert categories[-1].text == "top/Quiz 04/02. 04 <a//b>'&"


def test_a_table_shows_its_cells_as_they_are():
    shown = by_hand.table({"Name": ["a|b", "c-d"], "n": [1200, -3], "Rate": [0.1 + 0.2, -1.0]})
    cells = [cell.text for cell in soup(_as_html(f"Before{shown}after"))("td")]
    assert cells == ["a|b", "1200", "0.3", "c-d", "−3", "−1"]


def test_a_quiz_leaves_the_first_form_to_the_website(small):
    form = IDEA[IDEA.index("[[idea.form]]") :]
    source = IDEA + form.replace('"Q"', '"R"') + form.replace('"Q"', '"S"')
    small.text(FOUR).with_name(IDEAS).write_text(source)
    asked = [item.question for item in everything(export(small, ["04"])[0])[-1]]
    assert "".join(asked) in ("RSRSRS", "RSSRSR")


def test_a_sitting_has_only_its_own_questions(small):
    shutil.copy(SOLUTIONS / FOUR / IDEAS, small.text(FOUR).parent)
    shutil.copy(SOLUTIONS / FOUR / BY_HAND, small.text(FOUR).parent)
    names = [question.name for question in export(small, ["04b"])[1].questions]
    assert names == ["04 odds_ratio", "04 predicted_rate", "04 degree_and_form"]


def test_an_exam_joins_lessons_and_names_one_without_questions(small, monkeypatch):
    for own in ("20_own", "21_own"):
        small.text(own).parent.mkdir()
        small.text(own).touch()
    small.text("20_own").with_name(IDEAS).write_text(IDEA)
    monkeypatch.chdir(small.root)
    done = CliRunner().invoke(app, "export quiz 21 20 04 04b --per-lesson 1")
    assert "21_own has no questions" in done.output
    assert len(everything(small.root / "quiz/04+20+21-1-each")) == 2
    with pytest.raises(UserError, match=f"21_own has no questions.*{IDEAS}"):
        export(small, ["21"])


def test_an_older_folder_gets_our_questions_with_our_keys(small):
    for name in (IDEAS, BY_HAND, "checks.json"):
        small.text(FOUR).with_name(name).unlink()
    rewrite(small.exercises(FOUR), "return rate * (1 - reference_rate) /", "return 5 * rate /")
    folder, quiz = export(small, ["04b"])
    assert "fairlab's own were used" in quiz.notes[0]
    for item in everything(folder)[0]:
        assert abs(number(item.choices[item.right[0]]) - odds_ratio(item.question)) < 0.00501


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (f"{FOUR}.ipynb", "04.odds_ratio", "04.other", "does not set 'odds_ratio'"),
        (BY_HAND, "reference_on_top", "renamed", "no mistake 'renamed'"),
    ],
)
def test_a_question_that_lost_its_exercise_is_left_out_with_a_note(small, file, old, new, said):
    rewrite(small.text(FOUR).with_name(file), old, new)
    folder, quiz = export(small, ["04"])
    assert said in quiz.notes[0] and len(everything(folder)) == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (IDEAS, '"Q"', '"Q', "cannot be read as TOML.*line 4"),
        (IDEAS, "[[idea]]", "[[ideas]]", "unknown key 'ideas'"),
        (IDEAS, "question", "qestion", r"idea 1 \(a/b\), form 1.*Did you mean 'question'"),
        (IDEAS, '"yes"', "0.5", "right answer needs 'answer', as a text"),
        (IDEAS, '"no"', '"yes"', "the answer 'yes' twice"),
        (IDEAS, IDEA, IDEA + IDEA, "two ideas called"),
        (BY_HAND, "QUESTIONS", "questions", "must define QUESTIONS"),
        (BY_HAND, "{rate}", "{rat}", r"question 1 \(odds_ratio\), line 4: NameError"),
        (BY_HAND, ', "odds_over_a_rate"', "", "List more mistakes"),
        (BY_HAND, "{rate} and {reference_rate}", "The same", "After 1 variant"),
        ("exercises.py", "Odds ratio", "Odds", "Run: fairlab build 04"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_named_and_nothing_is_written(small, file, old, new, said):
    rewrite(small.text(FOUR).with_name(file), old, new)
    with pytest.raises(UserError, match=said):
        export(small, ["04"])
    assert not (small.root / "quiz").exists()


def test_the_name_of_a_set_cannot_be_a_path(small):
    with pytest.raises(UserError, match="--set"):
        export(small, ["04"], set_name="../lessons")


def test_the_examples_in_the_docs_make_a_quiz(small):
    page = (COURSE_ROOT / "docs/quizzes.md").read_text(encoding="utf-8")
    for name, language in ((IDEAS, "toml"), (BY_HAND, "python")):
        example = re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]
        small.text(FOUR).with_name(name).write_text(example, encoding="utf-8")
    folder, quiz = export(small, ["04"])
    assert quiz.notes == [] and len(everything(folder)) == 2
