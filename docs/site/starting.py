"""How a visitor gets the course: its downloads, and the links to them and to its address."""

from collections.abc import Iterator
from pathlib import Path

from helpers.course import colab
from helpers.course.address import Address
from helpers.course.files import write_atomically, zipped
from helpers.course.folder import CLUTTER, CONFIG, SETTINGS, Course
from helpers.exercises.catalogue import find_checks

WHOLE = "fairlab.zip"
_TO_INSTALL = ("Makefile", "pyproject.toml", "requirements.txt", "environment.yml", CONFIG)
_TO_READ = ("README.md", "LICENSE.md", "CONTRIBUTING.md", "CHANGELOG.md", "CITATION.cff", "docs")
_TO_RUN = ("datasets", "helpers", "hub", "lessons", "solutions", "tests", "benchmarks")
_FOR_A_REPOSITORY = (".gitignore", ".gitattributes", ".github", ".ci", "postBuild")


def write_downloads(course: Course, folder: Path) -> None:
    lessons = colab.export(course, [], folder / colab.FOLDER)
    files = {name: (course.root / name).read_bytes() for name in _package_files(course)}
    # The settings themselves may name students.
    lines = (course.root / SETTINGS).read_bytes().splitlines(keepends=True)
    files[SETTINGS] = b"".join(line for line in lines if line.startswith(b"#") or line.isspace())
    for lesson in lessons:
        checks = find_checks(lesson, course.release(lesson).parent)
        # Not the file in lessons/, in which someone may have worked.
        notebook = checks.notebook.encode()
        write_atomically(folder / f"{lesson}.ipynb", notebook)
        files[f"lessons/{lesson}/{lesson}.ipynb"] = notebook
    write_atomically(folder / WHOLE, zipped({f"fairlab/{n}": data for n, data in files.items()}))


def _package_files(course: Course) -> Iterator[str]:
    for part in (*_TO_INSTALL, *_TO_READ, *_TO_RUN, *_FOR_A_REPOSITORY):
        for path in (course.root / part, *sorted((course.root / part).rglob("*"))):
            name = path.relative_to(course.root)
            if path.is_file() and not CLUTTER & set(name.parts):
                yield name.as_posix()


def lesson_notice(lesson: str, address: Address | None) -> str:
    ways = [*_online(lesson, address), _download("Download the notebook", lesson + ".ipynb", 2)]
    if not (address and address.on_github):
        ways.append(_download("Download it for Colab", f"{colab.FOLDER}/{lesson}.ipynb", 2))
    return (
        "```{admonition} This is a copy to read\n:class: tip\n"
        "Results that would spoil a question are folded. Open each one when you have your own "
        "answer, since the text after it builds on it. "
        "To write the exercises and have them checked, [get the course](../../start.md).\n\n"
        f"{' · '.join(ways)}\n```"
    )


def start_page(lessons: list[str], address: Address | None) -> str:
    parts = ["# Start the course", "The lessons on this site are copies to read. To run them:"]
    parts.append("## In a browser")
    if ways := _online(lessons[0], address):
        parts += [" · ".join(ways), "Binder needs no account, and forgets your work when you go."]
    if not (address and address.on_github):
        first = _download("the first lesson", f"{colab.FOLDER}/{lessons[0]}.ipynb")
        archive = _download(colab.ARCHIVE, f"{colab.FOLDER}/{colab.ARCHIVE}")
        parts.append(
            f"1. Download {first} and {archive}. Do not unpack the zip.\n"
            "2. In [Colab](https://colab.research.google.com), which needs a Google account, "
            "choose **File → Upload notebook**.\n"
            "3. Run the first cell, and choose the zip when it asks.\n\n"
            "Each other lesson's page has its own notebook for Colab."
        )
    get = f"{address.clone_command()}\n" if address else ""
    whole = _download("the whole course", WHOLE)
    parts += [
        "## On your own computer",
        f"You need Python 3.11 or newer. {'Clone as below, or download' if get else 'Download'} "
        f"{whole} and unpack it. It includes the solutions. Then, on Linux or a Mac:",
        f"```sh\n{get}cd fairlab\nmake lab\n```",
        "For Windows, see [Installing](docs/install.md).",
    ]
    return "\n\n".join(parts)


def _online(lesson: str, address: Address | None) -> list[str]:
    if address is None:
        return []
    links = {
        "Open in Colab": address.colab(f"{colab.FOLDER}/{lesson}.ipynb"),
        "Open in Binder": address.binder(f"lessons/{lesson}/{lesson}.ipynb"),
    }
    return [f"[{text}]({link})" for text, link in links.items() if link]


def _download(text: str, name: str, depth: int = 0) -> str:
    return f'<a href="{"../" * depth}downloads/{name}" download>{text}</a>'
