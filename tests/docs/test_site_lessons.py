"""What the website does to each lesson's text. No lesson is run, and Sphinx is not."""

import importlib
import re
import shutil
import tomllib

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from helpers.course.address import Address
from helpers.course.folder import IDEAS, Course
from helpers.errors import UserError
from helpers.exercises.checks_file import read_checks
from helpers.paths import COURSE_ROOT

COURSE = Course(COURSE_ROOT)
SITE = COURSE_ROOT / "docs/site"
CANNOT_BE_FOLLOWED = re.compile(
    r"(?i)slider\b(?<!import slider)(?!,)|\bclick|\bhint\(|new cell|cell again|shift\+enter"
    r"|\brun (the|this|that|your)( next)? cell|save your|to resume|type (over|here)|once your"
    r"|your (answer|code) here|model_answer\(|\bcheck\(\"|progress\(|explore\(|predict\(\""
)
# Words from the text that discusses a result, and which would give it away.
SPOILERS = {
    "00": "**30%** were",
    "01": "It falls to **70%**",
    "02": "an impact ratio of 0.32",
    "03": "The cut flags **58%**",
    "04": "The AUC is **0.70**",
    "05": r"(N - \mu) x + \mu y = \mu",
    "06": "The verdicts are the same",
    "07": "Without `weekday_share`",
    "08": "Only **75%**",
    "09": "Only **67%**",
    "10": "the light bars vanish",
    "11": "the score *overstates* the risk of women",
    "12": "Almost nothing happens",
    "13": "They get none",
    "14": "The comparison survives",
    "15": "No Black firefighter could",
    "16": "Chance does not stop the runaway",
    "17": "have changed places",
}


@pytest.fixture(scope="module")
def module():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(SITE)
        yield importlib.import_module


@pytest.fixture(scope="module")
def page_of(module):
    lesson_page = module("lesson_page")

    def page(course, lesson):
        cells = lesson_page.page(
            course, lesson, lesson_page.cells_to_read(course, lesson), ""
        ).cells
        return " ".join(" ".join(cell.source for cell in cells).split())

    return page


@pytest.fixture(scope="module")
def pages(page_of):
    return {lesson: page_of(COURSE, lesson) for lesson in COURSE.lessons()}


def in_the_open(page):
    return re.sub(r"</summary>.*?</details>", "", page)


@pytest.mark.parametrize("lesson", COURSE.lessons())
def test_results_and_their_discussion_are_folded(pages, lesson):
    for spoiler in (SPOILERS.get(lesson[:2], "reveal("), "reveal("):
        assert spoiler in pages[lesson]
        assert spoiler not in in_the_open(pages[lesson])
    assert not re.findall(r"show_(?:result|every_plan|if_passed)\(", in_the_open(pages[lesson]))


@pytest.mark.parametrize("lesson", COURSE.lessons())
def test_exercises_and_prompts_are_in_the_open_and_answers_are_absent(pages, lesson):
    checks, shown = read_checks(COURSE.release(lesson).parent), in_the_open(pages[lesson])
    assert [name for name in checks.titles if f"def {name}(" not in shown] == []
    assert shown.count('class="prediction"') == pages[lesson].count('class="prediction"') > 0
    source = COURSE.text(lesson).read_text(encoding="utf-8")
    solutions = re.findall(
        r"(?s)(def \w+\((?:(?!\ndef ).)*?)### BEGIN SOLUTION(.*?)### END", source
    )
    assert len(solutions) == len(checks.titles)
    for head, _ in solutions:
        assert f"{' '.join(head.split())} ... " in shown
    for name, answer in checks.model_answers.items():
        assert " ".join(answer.split())[:80] not in pages[lesson], name


@pytest.mark.parametrize("lesson", COURSE.lessons())
def test_no_instruction_needs_a_running_notebook(pages, lesson):
    text = pages[lesson].partition("## Self-test")[0]
    found = [text[at.start() - 30 : at.end() + 30] for at in CANNOT_BE_FOLLOWED.finditer(text)]
    assert found == []


def test_the_open_text_of_lesson_07_never_singles_out_the_proxy(pages):
    assert in_the_open(pages["07_finding_the_proxy"]).count("`weekday_share`") == 1  # In its table.


@pytest.mark.parametrize(
    "file", sorted(COURSE_ROOT.glob(f"solutions/*/{IDEAS}")), ids=lambda f: f.parent.name
)
def test_the_self_test_has_each_first_form_with_its_answer_folded(pages, file):
    ideas = tomllib.loads(file.read_text(encoding="utf-8"))["idea"]
    test = BeautifulSoup(pages[file.parent.name].partition("## Self-test")[2], "html.parser")
    asked = test.select(".self-test > li")
    assert len(asked) == len(ideas)

    def letters(text):
        return re.sub(r"\W|_", "", text)

    for idea, item in zip(ideas, asked, strict=True):
        first = idea["form"][0]
        answer = item.details.extract().get_text()
        choices = [letters(choice.get_text()) for choice in item.select(".choices li")]
        letter = "abcdef"[choices.index(letters(first["right"]["answer"]))]
        assert re.findall(r"\((\w)\) is right", answer) == [letter], idea["name"]
        for choice in (first["right"], *first["wrong"]):
            assert letters(choice["why"]) in letters(answer), idea["name"]
        assert letters(item.get_text()) == letters(first["question"]) + "".join(choices)


def test_the_right_choice_has_no_usual_place(pages):
    letters = re.findall(r"\((\w)\) is right", " ".join(pages.values()))
    assert max(map(letters.count, "abcd")) < len(letters) / 2


def test_a_self_test_is_fixed_and_stays_text_and_needs_its_file(page_of, pages, tmp_path):
    lesson, copy = COURSE.lessons()[0], Course(tmp_path)
    for folder in ("lessons", "solutions"):
        shutil.copytree(COURSE_ROOT / folder / lesson, tmp_path / folder / lesson)
    assert page_of(copy, lesson) == pages[lesson]
    file = copy.text(lesson).with_name(IDEAS)
    file.write_text(file.read_text("utf-8").replace('answer = "', 'answer = "<b>'), "utf-8")
    assert "&lt;b&gt;" in page_of(copy, lesson)
    file.unlink()
    assert "Self-test" not in page_of(copy, lesson)


def test_words_that_a_lesson_has_lost_stop_the_build(module):
    changes = module("changes").Changes("20_own", drop=["Move the slider."])
    with pytest.raises(
        UserError, match=r"lessons\.toml quotes 'Move the slider\.'.* 20_own 0 times"
    ):
        module("wording").for_reading([new_markdown_cell("Drag the slider.")], changes)


def test_a_figure_with_sliders_is_drawn_once(module):
    changes = module("changes").Changes("20_own", sliders={"draw": {"b": 7}})
    cell = new_code_cell(
        'x = 1\nexplore(draw, a=Slider("A", 0, 9, 1, 2), b=Slider("B", 0, 9, 1, 3))'
    )
    assert module("wording").for_reading([cell], changes)[0].source == "x = 1\ndraw(a=2, b=7)"


def test_the_contents_list_every_page_of_the_docs():
    listed = re.findall(r"(?m)^docs/(.*)$", (SITE / "contents.md").read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(page.stem for page in COURSE_ROOT.glob("docs/*.md"))


def test_the_address_gives_the_colab_binder_and_clone_links(module):
    starting, names = module("starting"), COURSE.lessons()
    address, lesson = Address.read("https://github.com/owner/course"), names[1]
    notice = starting.lesson_notice(lesson, address)
    assert f"google.com/github/owner/course/blob/main/colab/{lesson}.ipynb)" in notice
    assert f"/v2/gh/owner/course/main?labpath=lessons%2F{lesson}%2F{lesson}.ipynb)" in notice
    assert "git clone https://github.com/owner/course " in starting.start_page(names, address)
    assert not re.search("mybinder|git clone", starting.start_page(names, None))
