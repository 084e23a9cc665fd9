"""Opening what a release stored, in tests/released/."""

import shutil
import tarfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers.course.folder import Course
from helpers.course.kernels import without_ports

RELEASED = Path(__file__).parents[1] / "released"


def stems_in(commit, pattern):
    with tarfile.open(RELEASED / f"{commit}.tar.xz") as archive:
        return sorted(Path(n).stem for n in archive.getnames() if Path(n).match(pattern))


def unpack(commit, folder):
    with tarfile.open(RELEASED / f"{commit}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def move_in(room, folder):
    shutil.rmtree(room.course.root)
    room.course = Course.at(shutil.copytree(folder, room.course.root))
    return room


def marks(rows):
    return [{column: row[column] for column in row if column != "note"} for row in rows]


def hand_marks(room):
    with room.gradebook() as gradebook:
        notebooks = [n for s in gradebook.students for a in s.submissions for n in a.notebooks]
        scores = {
            (g.student.id, g.name): (g.manual_score, g.extra_credit)
            for n in notebooks
            for g in n.grades
        }
        comments = {(c.student.id, c.name): c.manual_comment for n in notebooks for c in n.comments}
    return scores, comments


def verdicts_when_run(path, folder):
    """How each check's card begins, once the notebook has been run in that folder."""
    notebook = nbformat.read(path, 4)
    where = {"metadata": {"path": folder}}
    NotebookClient(notebook, timeout=300, resources=where, config=without_ports()).execute()
    checks = [cell for cell in notebook.cells if cell.source.startswith("check(")]
    return {cell.outputs[0].data["text/plain"][:9] for cell in checks}
