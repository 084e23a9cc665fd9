"""The nbgrader settings of a course folder."""

import os
import sysconfig
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets.config import Config, PyFileConfigLoader
from traitlets.config.loader import DeferredConfig

from helpers.course.folder import CONFIG, FOR_TEACHING, Course
from helpers.course.formgrader import adapt_formgrader
from helpers.course.materials import is_copy
from helpers.course.pictures import drop_unshown
from helpers.course.plain_nbgrader import GuardedRelease, choose_materials, choose_notebooks
from helpers.course.regions import RefuseSlips
from helpers.course.stamp import is_untouched, stamp


class FinishRelease(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        # Otherwise a student's JupyterLab would pair the notebook with a .py file.
        nb.metadata.pop("jupytext", None)
        # nbgrader clears the answers, but not their pictures or the saved state of their widgets.
        nb.metadata.pop("widgets", None)
        drop_unshown(nb)
        stamp(nb, resources["nbgrader"]["assignment"])
        return nb, resources


def configure(config: Config, root: Path) -> None:
    """Point nbgrader at the course folder `root`."""
    root = root.resolve()
    put_scripts_on_path()
    config.CourseDirectory.root = str(root)
    config.CourseDirectory.course_id = "fairlab"
    config.CourseDirectory.source_directory = "solutions"
    config.CourseDirectory.release_directory = "lessons"
    # Keeps the lesson's text and notes, and a student's modules, out of marking.
    private = ["*.py", *FOR_TEACHING]
    config.CourseDirectory.ignore = [
        ".ipynb_checkpoints",
        "*.pyc",
        "__pycache__",
        "feedback",
        *private,
    ]
    config.Exchange.root = str(root / "exchange")
    adapt_formgrader(config)
    config.GenerateAssignment.preprocessors = [
        RefuseSlips,
        *GenerateAssignment.preprocessors.default(),
        FinishRelease,
    ]
    # FinishRelease takes a mark scheme's pictures out, so there is no need to refuse them.
    config.ClearMarkScheme.check_attachment_leakage = False
    config.GenerateAssignment.pre_convert_hook = partial(choose_notebooks, Course(root))
    config.GenerateAssignment.post_convert_hook = partial(choose_materials, Course(root), config)
    config.ExchangeFactory.release_assignment = GuardedRelease
    # nbgrader skips a lesson whose release exists, and so would never put a shipped lesson in
    # the gradebook. Forcing it deletes the old release, which is safe only if nobody typed there.
    config.GenerateAssignment.force = _ReleaseIsDisposable(root)


def load_config(course: Course) -> Config:
    """The course's `nbgrader_config.py`, with any settings that the instructor added."""
    return PyFileConfigLoader(CONFIG, str(course.root)).load_config()


def put_scripts_on_path() -> None:
    """nbgrader runs `alembic` from the PATH, which lacks it unless the environment is active."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if path.split(os.pathsep)[0] != scripts:
        os.environ["PATH"] = scripts + os.pathsep + path


@dataclass(frozen=True)
class _ReleaseIsDisposable(DeferredConfig):
    """It reads every lesson, and so is worked out only for the one command that needs it."""

    root: Path

    def get_value(self, trait: object) -> bool:
        lessons = self.root / "lessons"
        return all(
            is_copy(path, self.root / "solutions" / path.relative_to(lessons))
            or (path.suffix == ".ipynb" and is_untouched(path))
            for path in lessons.glob("*/**/*")
            if path.is_file()
        )
