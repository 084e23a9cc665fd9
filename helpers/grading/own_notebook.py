"""Which file a student means by `fairlab check 02`, whatever they have called it since."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from helpers.errors import UserError
from helpers.exercises.checks_file import CHECKS, number_of
from helpers.exercises.saved import Saved

_BELOW = ("*.ipynb", "*/*.ipynb", "my-lessons/*/*.ipynb")


def find_notebook(typed: Path) -> tuple[Path, list[Path]]:
    """The file that is named by its path, its bare name, its folder or its lesson's number.

    With it come the other copies of that lesson that have answers in them.
    """
    if typed.is_file():
        return typed, []
    wanted = typed.resolve().name.casefold().removesuffix(".ipynb")
    if typed.is_dir():
        paths = _students_own(sorted(typed.glob("*.ipynb")))
    else:
        paths = _students_own(_nearby()) if len(typed.parts) == 1 else []
    if copies := sorted(Saved.copies(paths, wanted), key=_likelihood, reverse=True):
        return copies[0].path, [other.path for other in copies[1:] if other.is_worked]
    named = [path for path in paths if typed.is_dir() or _is_called(path, wanted)]
    if len(named) > 1:
        raise UserError(f"{typed} could be {' or '.join(map(str, named))}. Name one of them.")
    if not named:
        raise UserError(
            f"There is no notebook {typed} in {Path.cwd()} or the folders in it. Give its path, "
            "which ends in .ipynb, or change to the folder of your lessons."
        )
    return named[0], []


def _nearby() -> Iterator[Path]:
    """A student's terminal may be in their lessons, beside them, or in one of them."""
    is_in_a_lesson = Path(CHECKS).is_file() or number_of(Path.cwd().name).isdigit()
    patterns = (*_BELOW, "../*/*.ipynb") if is_in_a_lesson else _BELOW
    for pattern in patterns:
        yield from sorted(Path().glob(pattern))


def _likelihood(copy: Saved) -> tuple[bool, bool, float]:
    """Work comes before a blank copy, and the lesson's own folder before a download."""
    folder = copy.path.resolve().parent
    is_at_home = (folder / CHECKS).is_file() or folder.name == copy.lesson
    return copy.is_worked, is_at_home, copy.modified if copy.is_worked else 0


def _students_own(paths: Iterable[Path]) -> list[Path]:
    own: dict[Path, Path] = {}
    for path in paths:
        is_hidden = path.parent.name.startswith(".") and path.parent.name != ".."
        if not is_hidden and not {"solutions", "answers"} & set(path.parts):
            own.setdefault(path.resolve(), path)
    return list(own.values())


def _is_called(path: Path, wanted: str) -> bool:
    stem = path.stem.casefold()
    return stem == wanted or (wanted.isdigit() and number_of(stem) == number_of(wanted))
