"""The built website: it can be started from, fits every screen, and gives no answers away."""

import os
import re
import subprocess
import sys
import zipfile

import pytest
from bs4 import BeautifulSoup
from hatchling.builders.wheel import WheelBuilder

from helpers.course.stamp import is_untouched
from helpers.paths import COURSE_ROOT, LESSONS

pytestmark = pytest.mark.whole_lesson

NAMES = sorted(path.stem for path in LESSONS.glob("*/*.ipynb"))
# Between them, these have a proof, a puzzle, sliders, an investigation and wide tables.
RUN = ("05_impossibility", "07_finding_the_proxy")
# Anything that is wider than its own box, or that reaches past the edge of the text.
CUT_OFF = """async () => {
    for (const fold of document.querySelectorAll("article details")) fold.open = true;
    await document.fonts.ready;
    await new Promise(done => setTimeout(done, 0));
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const edge = document.querySelector("article").getBoundingClientRect().right + 1;
    return [...document.querySelectorAll("article :is(div, pre, table, p, img)")]
        .filter(part => part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 0
            || part.getBoundingClientRect().right > edge)
        .map(part => part.textContent.slice(0, 60));
}"""


@pytest.fixture(scope="module")
def site(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    # A broken link between pages is a warning, and a warning fails the build.
    run("python", COURSE_ROOT / "docs/site/build.py", folder, "--run", *RUN, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {path.stem: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}


@pytest.fixture(scope="module")
def download(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("download")
    zipfile.ZipFile(site / "downloads/fairlab.zip").extractall(folder)
    return folder / "fairlab"


def article(page):
    return BeautifulSoup(page, "html.parser").article


def test_site_has_figures_and_reference_but_no_remote_files(pages):
    assert len(article(pages[RUN[1]]).select(".cell_output img[alt]")) == 9
    assert "barenstein." in pages["reproduced"]
    assert 'id="helpers.metrics.group_rates"' in pages["reference"]
    assert re.search(r"<dt>[^\n]*>positive_outcome<[^\n]*<dd>", pages["reference"])
    for name, page in pages.items():
        assert not re.search(r"<(script|link|img)\b[^>]*(src|href)=\"(https?:)?//", page), name


@pytest.mark.parametrize("lesson", RUN)
def test_results_stand_where_the_notebook_has_placeholders(pages, lesson):
    text = article(pages[lesson]).get_text()
    assert re.findall(r"appears here|cell again|Made with|You predicted|No prediction", text) == []
    assert "SOLUTION" not in text


def test_the_equations_of_the_proof_are_there_and_folded(pages):
    folds = article(pages[RUN[0]]).select("details.fold")
    printed = [each.get_text() for fold in folds for each in fold.select(".cell_output .formula")]
    assert printed[1:] == ["pa−pb=0", "x=0"]
    assert printed[0].startswith("y=")


def test_the_puzzle_is_solved_only_inside_folds(pages):
    page = article(pages[RUN[1]])
    assert "drawn from sex and from nothing else" in page.get_text()
    assert "What the 20 plans show" in page.get_text()
    for fold in page.select("details"):
        fold.replace_with(fold.summary)
    assert not page.select(".fairlab-card")
    assert "drawn from sex" not in page.get_text()
    assert [img["alt"] for img in page.select("img") if "weekday_share" in img["alt"]] == []


def test_the_next_links_lead_through_the_lessons_in_order(pages):
    visited = ["index"]
    while len(visited) < len(NAMES) + 2:
        visited.append(re.search(r'"next-page" href="[^"]*?(\w+)\.html"', pages[visited[-1]])[1])
    assert visited == ["index", "start", *NAMES]


def test_every_download_is_there_and_the_whole_course_installs(site, download):
    offered = {
        (page.parent / link).resolve()
        for page in site.rglob("*.html")
        for link in re.findall(r'href="([^"]+)" download', page.read_text(encoding="utf-8"))
    }
    assert [path for path in offered if not path.is_file()] == []
    assert sorted({path.stem for path in offered if is_untouched(path)}) == NAMES

    def in_wheel(root):
        return {file.distribution_path for file in WheelBuilder(str(root)).recurse_included_files()}

    assert in_wheel(download) == in_wheel(COURSE_ROOT)


def test_the_download_holds_every_file_that_its_pages_name(download):
    for page in (*download.glob("*.md"), *download.glob("docs/*.md")):
        text = page.read_text(encoding="utf-8")
        linked = [page.parent / link for link in re.findall(r"\]\(([^)#:]+)[)#]", text)]
        quoted = re.findall(r"`([\w.][\w./-]*)`", text)
        # A word in code type is a file's name if the repository has such a file.
        named = [download / name for name in quoted if (COURSE_ROOT / name).is_file()]
        missing = [
            path for path in linked + named if not path.exists() and ".venv" not in path.parts
        ]
        assert missing == [], page.name


def test_the_download_can_run_its_own_tests(download):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "tests/docs/test_site_lessons.py",
        "-k",
        "address",
    ]
    environment = os.environ | {"PYTHONPATH": str(download)}
    done = subprocess.run(command, cwd=download, env=environment, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("width", [360, 1366])
def test_nothing_is_cut_off(site, browser, width):
    page = browser.new_page(viewport={"width": width, "height": 700})
    for path in sorted((*site.glob("lessons/*/*.html"), *site.glob("docs/*.html"))):
        page.goto(path.as_uri())
        assert page.evaluate(CUT_OFF) == [], path.name


def test_a_figure_is_enlarged_and_moved_with_the_keyboard_on_a_narrow_screen(site, browser):
    page = browser.new_page(viewport={"width": 390, "height": 700})
    page.goto((site / f"lessons/{RUN[0]}/{RUN[0]}.html").as_uri())
    figure = page.locator("button.enlarge:visible").first
    figure.focus()
    page.keyboard.press("Enter")
    assert page.locator("dialog img").bounding_box()["width"] > 2 * figure.bounding_box()["width"]
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelector('dialog div').scrollLeft > 0")
    page.keyboard.press("Escape")
    assert not page.locator("dialog").is_visible()
    assert figure.evaluate("button => button === document.activeElement")
