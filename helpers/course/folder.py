"""A course folder: where things are in one, and how to make one."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from helpers.errors import UserError, suggest
from helpers.paths import COURSE_ROOT
from helpers.sittings import has_sitting, sitting_name, split_sitting

CONFIG = "nbgrader_config.py"
SETTINGS = "fairlab.toml"
# What lies beside a lesson for the instructor alone.
NOTES, OUTLINE = "teaching-notes.md", "lecture-outline.md"
IDEAS, BY_HAND = "quiz-ideas.toml", "quiz_by_hand.py"
FOR_TEACHING = (NOTES, OUTLINE, IDEAS, BY_HAND)
CLUTTER = {".ipynb_checkpoints", "__pycache__"}


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def at(cls, folder: Path) -> "Course":
        if not ((folder / CONFIG).is_file() and (folder / "solutions").is_dir()):
            raise UserError(
                f"{folder.resolve()} is not a course folder: it needs solutions/ and {CONFIG}. "
                "Change to one, or make one with: fairlab init DIR"
            )
        return cls(folder.resolve())

    def lessons(self) -> list[str]:
        """The names of the lessons that have a source, as text or as a notebook."""
        names = (folder.name for folder in (self.root / "solutions").iterdir())
        return sorted(n for n in names if self.text(n).is_file() or self.solution(n).is_file())

    def lesson(self, typed: str) -> str:
        """The full name of the lesson that is typed as "1", "01", "01a" or in full."""
        wanted = Path(typed).stem.casefold()
        found = [
            name
            for name in self.lessons()
            if wanted == name.casefold() or wanted.zfill(2) == name.partition("_")[0]
        ]
        if not found and split_sitting(wanted)[1]:
            return self.lesson(split_sitting(wanted)[0])
        if len(found) > 1:
            raise UserError(f"{typed!r} could be {' or '.join(found)}. Give the full name.")
        if not found:
            raise UserError(f"There is no lesson {typed!r}. {suggest(typed, self.lessons())}")
        return found[0]

    def assignment(self, typed: str) -> str:
        """The full name of the lesson, or of the one sitting of it that is typed as "01a"."""
        lesson, (rest, letter) = self.lesson(typed), split_sitting(Path(typed).stem)
        if not letter or split_sitting(lesson)[1]:
            return lesson
        source = self.solution(lesson) if self.solution(lesson).is_file() else self.text(lesson)
        if not has_sitting(source.read_text(encoding="utf-8", errors="replace"), letter):
            raise UserError(f"{lesson} has no sitting {letter}. For the whole lesson, name {rest}.")
        return sitting_name(lesson, letter)

    def short_name(self, name: str) -> str:
        """The number of a lesson or a sitting, if that is enough to name it."""
        lesson = self.lesson(name)
        number = lesson.partition("_")[0]
        alike = [other for other in self.lessons() if other.partition("_")[0] == number]
        is_enough = number.isdigit() and len(number) > 1 and alike == [lesson]
        return name.partition("_")[0] if is_enough else name

    def text(self, lesson: str) -> Path:
        return self.solution(lesson).with_suffix(".py")

    def solution(self, lesson: str) -> Path:
        return self.root / "solutions" / lesson / f"{lesson}.ipynb"

    def exercises(self, lesson: str) -> Path:
        return self.solution(lesson).with_name("exercises.py")

    def pictures(self, lesson: str) -> Path:
        """The pictures pasted into the lesson, which its text cannot hold."""
        return self.solution(lesson).with_name(f"{lesson}.pictures.json")

    def release(self, lesson: str) -> Path:
        return self.root / "lessons" / lesson / f"{lesson}.ipynb"

    def editions(self, lesson: str) -> Path:
        """Earlier releases of the lesson, in which students may still be working."""
        return self.root / "editions" / lesson


def init_course(folder: Path) -> list[Path]:
    """Copy into the folder whatever a course needs that is not there yet."""
    # It loads nbformat, which `fairlab --help` can do without.
    from helpers.course.shipped import note_shipped

    note_shipped(folder, COURSE_ROOT / "solutions")
    return [
        copied
        for part in ("solutions", "lessons", CONFIG, SETTINGS)
        for copied in copy_missing(COURSE_ROOT / part, folder / part)
    ]


def copy_missing(source: Path, target: Path) -> list[Path]:
    """Copy a file or a tree without overwriting anything, and list the new files."""
    if source.is_dir():
        children = sorted(child for child in source.iterdir() if child.name not in CLUTTER)
        return [new for child in children for new in copy_missing(child, target / child.name)]
    if target.exists() or target.is_symlink():
        return []
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    return [target]
