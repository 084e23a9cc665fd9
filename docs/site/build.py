"""Build the website: python docs/site/build.py FOLDER

The pages keep the repository's layout, so that a link works both there and here.
"""

import argparse
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from string import Template

import lesson_page
import nbformat
import running
import starting
from sphinx.cmd.build import build_main

from helpers.course.address import Address
from helpers.course.colab import FOLDER
from helpers.course.folder import Course
from helpers.course.settings import settings_for
from helpers.errors import UserError
from helpers.published import reproduce

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGES = ("[A-Z]*.md", "docs/*.md", "docs/*.png", "datasets/*.md")
FIRST_FURTHER_CASE = "12"
START = "```{tip}\n**[Start the course](start.md)** in a browser, or on your own computer.\n```"


def gather(stage: Path, course: Course, address: Address | None) -> None:
    for page in (path for pattern in PAGES for path in ROOT.glob(pattern)):
        copy = stage / page.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(page, copy)
    index = (stage / "README.md").rename(stage / "index.md")
    index.write_text(below_title(index.read_text(encoding="utf-8"), START), encoding="utf-8")
    append(index, contents(course.lessons()))
    append(stage / "start.md", starting.start_page(course.lessons(), address))
    append(stage / "docs/reproduced.md", figures_table())
    append(stage / "docs/reference.md", reference())


def contents(lessons: list[str]) -> str:
    pages = {lesson: f"lessons/{lesson}/{lesson}" for lesson in lessons}
    return Template((HERE / "contents.md").read_text(encoding="utf-8")).substitute(
        core="\n".join(page for name, page in pages.items() if name < FIRST_FURTHER_CASE),
        further="\n".join(page for name, page in pages.items() if name >= FIRST_FURTHER_CASE),
    )


def below_title(page: str, text: str) -> str:
    title, _, rest = page.partition("\n")
    return f"{title}\n\n{text}\n{rest}"


def append(page: Path, text: str) -> None:
    with page.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}\n")


def figures_table() -> str:
    rows = [
        f"| `{f.Index}` | {f.published} | {f.computed:.5g} | {'yes' if f.agrees else '**no**'} |"
        for f in reproduce().itertuples()
    ]
    head = ["## Every figure\n", "| Id | Printed | Computed | Agrees |", "|---|--:|--:|---|"]
    return "\n".join(head + rows)


def reference() -> str:
    """The functions of each module in the page's own table."""
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    return "\n".join(
        f"## {name}\n\n```{{eval-rst}}\n.. automodule:: {name}\n   :members:\n"
        # A package's public names are its imports. A plain module's imports are not its own.
        + "   :imported-members:\n" * (ROOT / name.replace(".", "/")).is_dir()
        + "```\n"
        for name in re.findall(r"^\| `(helpers\.\w+)`", page, re.MULTILINE)
    )


def write_lesson(
    stage: Path, course: Course, address: Address | None, lesson: str, *, is_run: bool
) -> None:
    cells = lesson_page.cells_to_read(course, lesson)
    if is_run:
        running.add_outputs(course, lesson, cells)
    page = lesson_page.page(course, lesson, cells, starting.lesson_notice(lesson, address))
    path = stage / course.release(lesson).relative_to(course.root)
    path.parent.mkdir(parents=True)
    nbformat.write(page, path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the website.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--run", nargs="*", metavar="NN", help="Run only these lessons, for speed.")
    options = parser.parse_args()
    course = Course(ROOT)
    address = settings_for(course, course.lessons()[0]).address
    to_run = course.lessons() if options.run is None else list(map(course.lesson, options.run))
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch, "pages")
        gather(stage, course, address)
        write = partial(write_lesson, stage, course, address)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda lesson: write(lesson, is_run=lesson in to_run), course.lessons()))
        # The site is built aside, because Sphinx's notebook extension litters its parent folder.
        built = Path(scratch, "site")
        settings = ["--quiet", "--fail-on-warning", "-c", str(HERE), "-d", f"{scratch}/cache"]
        if status := build_main([*settings, str(stage), str(built)]):
            sys.exit(status)
        starting.write_downloads(course, built / "downloads")
        shutil.copytree(built, options.folder, dirs_exist_ok=True)
    if address and address.on_github:
        print(f"Its Colab links need {FOLDER}/ in the repository: run `fairlab export colab`.")
    print(f"Open {options.folder / 'index.html'}")


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
