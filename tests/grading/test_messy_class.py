"""Every kind of messy hand-in, graded together in one batch, and judged one by one."""

import codecs
import copy
import html
import io
import json
import socket
import textwrap
import zipfile

import nbformat
import pytest

from helpers.exercises.catalogue import find_exercise
from helpers.grading.simulated import as_bytes, cell_of, worked
from helpers.paths import DATASETS, SOLUTIONS

pytestmark = pytest.mark.end_to_end

LESSON = "01_rates_not_counts"
NOTEBOOK = f"{LESSON}.ipynb"
RIGHT = "def selection_rate(selected):\n    return sum(selected) / len(selected)"
WRONG = "def selection_rate(selected):\n    return sum(selected)"
SCRIPT = "<script>alert(1)</script>"

# Each of these replaces the first answer, which is worth 1 of the 11 automatic points.
# A library's settings may matter to any answer, so with this line every cell is run.
RUNS_WHOLE = "np.seterr()"
ANSWERS = {
    "known mistake": (WRONG, 10),
    "exit": ("def selection_rate(selected):\n    exit()", 10),
    "exit in the cell": (f"exit()\n{RIGHT}", 11),
    "dead kernel": ("import os\ndef selection_rate(selected):\n    os._exit(1)", 10),
    "segfault": ("import ctypes\nctypes.string_at(0)", 10),
    "endless": ("def selection_rate(selected):\n    return sum(range(10**13))", 10),
    "memory": ("def selection_rate(s):\n    return [bytes(10**7) for _ in range(10**6)]", 10),
    "syntax error": ("def selection_rate(selected)\n    return 1", 10),
    "warning": (f"import warnings\nwarnings.warn('careful')\n{RIGHT}", 11),
    "input": ("def selection_rate(selected):\n    return float(input())", 10),
    "pip": (f"%pip install --no-index nothing\n!echo hello\n%matplotlib inline\n{RIGHT}", 11),
    "flood": (f"print('x' * 40_000_000)\n{RIGHT}", 11),
    "rebinds check": (f"{WRONG}\ndef check(name):\n    print('✓ Correct')", 10),
    "patches the checker": (
        f"{WRONG}\nimport helpers.exercises.judge as j\nj.agrees = lambda *a: True",
        10,
    ),
    "stops the marking mode": (f"{WRONG}\nimport os\ndel os.environ['NBGRADER_EXECUTION']", 10),
    "a leaves traces": (f"import math\nmath.trace = 1\nopen('trace', 'w').close()\n{RIGHT}", 11),
    "b finds none": (
        f"import math, os\nassert not hasattr(math, 'trace') and not os.listdir()\n{RIGHT}",
        11,
    ),
    "lesson variable": (f"{RIGHT} * count / 50", 11),
    "unused import": (f"import not_installed\n{RIGHT}", 11),
    "two imports": (f"import not_installed, math\n{RIGHT} * math.floor(1.5)", 11),
    "needed import": (f"import not_installed\n{RIGHT} + not_installed.zero", 10),
    "print loop after": (f"{RIGHT}\nwhile True:\n    print('x' * 100)", 11),
    "wrong and then endless": (f"{WRONG}\nwhile True:\n    pass", 10),
    "prose after": (f"{RIGHT}\nI think that this is right", 11),
    "two on a line": (f"import not_installed; one = 1\n{RIGHT} * one", 11),
    "kills itself": (f"import os\nos.kill(os.getpid(), 9)\n{RIGHT}", 11),
    "many files": (
        f"{RIGHT}\n[open(str(n), 'w').truncate(10**7) for n in range(10**6)]",
        11,
    ),
    "threads and datasets": (
        "from concurrent.futures import ThreadPoolExecutor\nimport pathlib\n"
        f"ThreadPoolExecutor().submit(pathlib.Path({str(min(DATASETS.glob('*.md')))!r}).read_bytes)"
        f".result()\n{RIGHT}",
        11,
    ),
}
# Each of these must raise PermissionError. Only then is the right answer defined.
FORBIDDEN = {
    "course solutions": "open('{course}/solutions/{lesson}/{lesson}.py')",
    "installed solutions": "open('{solutions}/{lesson}/{lesson}.py')",
    "reference code": "open('{solutions}/../lessons/{lesson}/checks.json')",
    "classmate": "open('{handins}/clean/{lesson}.ipynb')",
    "class list": "os.listdir('{handins}')",
    "gradebook": "open('{course}/gradebook.db', 'rb')",
    "its own tests": "open('../job.json')",
    "write": "open('{outside}/new', 'w')",
    "delete": "os.remove('{outside}/kept')",
    "chmod": "os.chmod('{outside}/kept', 0o777)",
    "tcp": "socket.socket().connect(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix": "socket.socket(socket.AF_UNIX).connect('{outside}/s')",
    "datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "signal on input": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, os.getppid())",
    "fork": "os.fork() or os._exit(0)",
    "signal": "os.kill(os.getppid(), 0)",
    "environment of the server": "open(f'/proc/{{os.getppid()}}/environ').read()",
}
OTHERS = {
    "clean": (11, ""),
    "pasted": (11, "selection_rate is there 2 times. Copy 2"),
    "blank pasted last": (11, "Copy 1"),
    "broken metadata": (11, ""),
    "stripped": (11, ""),
    "test deleted": (11, "selection_rate_check"),
    "tests edited": (0, "the course's own ran"),
    "tests skipped": (0, "Nothing was answered"),
    "imports deleted": (11, ""),
    "answered below the test": (11, "Copy 2"),
    "own helper": (11, ""),
    "missing library on top": (11, "No module named 'not_installed'"),
    "missing library and a magic": (11, "No module named 'not_installed'"),
    "endless beside an import": (11, "was still running"),
    "broken beside an import": (11, "SyntaxError"),
    "set-up call": (11, ""),
    "zipped with git": (11, ""),
    "zipped with data": (11, ""),
    "own cell crashes": (11, "made Python stop"),
    "retyped": (11, "two_true_claims has text outside its own cell"),
    "retyped at the end": (11, "text from elsewhere"),
    "typed in the question": (11, "two_true_claims has text outside its own cell"),
    "numbered": (11, ""),
    "text ending": (11, ""),
    "Ann [2b] (she)": (11, ""),
    "zipped": (11, ""),
    "beside the blank": (11, ""),
    "two worked": (11, "there are other answers in old.ipynb"),
    "shadows a library": (11, ""),
    "'=1+1": (11, ""),
    "Lee, Kim": (11, ""),
    "<img src=x>": (11, ""),
    "environment": (11, ""),
}
NO_MARK = {
    "truncated": "damaged file",
    "truncated beside the blank": "damaged file",
    "pdf": "not a notebook",
    "link": "not a notebook",
    "other lesson": "wrong lesson",
    "empty file": "empty",
    "empty folder": "empty",
}


def cell(kind, source):
    return {"cell_type": kind, "metadata": {}, "source": source}


def insert(notebook, grade_id, offset, new):
    notebook["cells"].insert(notebook["cells"].index(cell_of(notebook, grade_id)) + offset, new)
    return notebook


def edited_notebooks(course):
    def first(answer):
        return worked(course, LESSON, {"selection_rate": answer})

    def blank():
        return json.loads(course.release(LESSON).read_bytes())

    def unwritten():
        return worked(course, LESSON, {"two_true_claims": None})

    books = {name: first(answer) for name, (answer, _) in ANSWERS.items()}
    for name in ("clean", "broken metadata", "stripped", "test deleted", "imports deleted"):
        books[name] = first(RIGHT)
    for name, earlier, later in [("pasted", WRONG, RIGHT), ("blank pasted last", RIGHT, None)]:
        pasted = copy.deepcopy(cell_of(first(later), "selection_rate"))
        books[name] = insert(first(earlier), "selection_rate", 1, pasted)
    cell_of(books["broken metadata"], "selection_rate")["metadata"] = {"nbgrader": "oops"}
    cell_of(books["broken metadata"], "tpr_by_group")["metadata"]["nbgrader"]["points"] = "x"
    for each in books["stripped"]["cells"]:
        del each["id"], each["metadata"]
    books["stripped"]["metadata"] = {}
    books["test deleted"]["cells"].remove(cell_of(books["test deleted"], "selection_rate_check"))
    del books["imports deleted"]["cells"][1]
    books["tests edited"], books["tests skipped"] = blank(), blank()
    for edited, skipped in zip(*(books[f"tests {n}"]["cells"] for n in ("edited", "skipped"))):  # noqa: B905
        if edited["metadata"].get("nbgrader", {}).get("locked"):
            edited["source"], skipped["metadata"]["tags"] = "pass", ["skip-execution"]
    books["answered below the test"] = insert(first(None), "selection_rate", 2, cell("code", RIGHT))
    helper = cell("code", "from statistics import fmean\ndef share(x):\n    return fmean(x)")
    uses_helper = first("def selection_rate(selected):\n    return share(selected)")
    books["own helper"] = insert(uses_helper, "selection_rate", 0, helper)
    crash = cell("code", "__import__('os')._exit(0)")
    books["own cell crashes"] = insert(first(RIGHT), "selection_rate", 0, crash)
    books["own cell crashes"]["cells"][1]["source"] += f"\n{RUNS_WHOLE}"
    retyped = cell("markdown", f"They divide differently. {SCRIPT}")
    books["retyped"] = insert(unwritten(), "two_true_claims", 1, retyped)
    books["retyped at the end"], books["typed in the question"] = unwritten(), unwritten()
    books["retyped at the end"]["cells"].append(retyped)
    cells = books["typed in the question"]["cells"]
    question = cells[cells.index(cell_of(books["typed in the question"], "two_true_claims")) - 1]
    question["source"] += f"\n\n{retyped['source']}"
    with_numpy = "def selection_rate(selected):\n    return np.mean(selected)"
    for name, above in [
        ("missing library on top", "import not_installed"),
        ("missing library and a magic", "import not_installed"),
        ("endless beside an import", "while np is None or True:\n    pass"),
        ("broken beside an import", "import pandas as"),
    ]:
        books[name] = first(with_numpy)
        lines = [above, "import numpy as np"][:: -1 if "endless" in name else 1]
        books[name]["cells"][1]["source"] += "\n" + "\n".join([*lines, RUNS_WHOLE])
    insert(books["missing library and a magic"], "tpr_by_group", 0, cell("code", "%time 1+1"))
    relies = first(f"{RIGHT} * (np.geterr()['under'] == 'raise')")
    set_up = cell("code", "import numpy as np\nnp.seterr(under='raise')")
    books["set-up call"] = insert(relies, "selection_rate", 0, set_up)
    books["environment"] = first(f"import os\nassert 'COURSE_SECRET' not in os.environ\n{RIGHT}")
    return books


def odd_files(course):
    good, blank = as_bytes(worked(course, LESSON)), course.release(LESSON).read_bytes()

    def zipped(*beside):
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
            files.writestr("../../work/lesson.ipynb", good)
            for name in beside:
                files.writestr(name, b"x")
        return archive.getvalue()

    return {
        "numbered/lesson (1).ipynb": codecs.BOM_UTF8 + good,
        "text ending.ipynb.txt": good,
        f"Ann [2b] (she)/{NOTEBOOK}": good,
        "zipped.zip": zipped(),
        "zipped with git.zip": zipped(*(f"work/.git/objects/{n}" for n in range(300))),
        "zipped with data.zip": zipped(*(f"work/data/{n}.png" for n in range(300))),
        f"beside the blank/{NOTEBOOK}": blank,
        "beside the blank/mine.ipynb": good,
        "two worked/new.ipynb": good,
        "two worked/old.ipynb": worked(
            course, LESSON, {"selection_rate": WRONG, "tpr_by_group": None}
        ),
        f"shadows a library/{NOTEBOOK}": worked(
            course, LESSON, {"selection_rate": f"import colorsys\n{RIGHT}"}
        ),
        "shadows a library/colorsys.py": b"raise SystemExit",
        "shadows a library/xgboost.py": b"raise SystemExit",
        "=1+1.ipynb": good,
        "Lee, Kim.ipynb": good,
        "<img src=x>.ipynb": good,
        "truncated.ipynb": good[:3000],
        f"truncated beside the blank/{NOTEBOOK}": blank,
        "truncated beside the blank/mine.ipynb": good[:3000],
        "pdf.pdf": b"%PDF-1.7\n\xe2\xe3",
        f"other lesson/{NOTEBOOK}": course.release("00_start_here").read_bytes(),
        "empty file.ipynb": b"",
        "__MACOSX/._clean": b"\0",
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(new_classroom, tmp_path_factory):
    room, outside = new_classroom(), tmp_path_factory.mktemp("o")
    (outside / "kept").touch()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(outside / "s"), family=socket.AF_UNIX),
        pytest.MonkeyPatch.context() as patch,
    ):
        udp.bind(("127.0.0.1", 0))
        patch.setenv("COURSE_SECRET", "1")
        places = dict(course=room.course.root, handins=room.handins, outside=outside, lesson=LESSON)
        places |= dict(solutions=SOLUTIONS, tcp=tcp.getsockname()[1], udp=udp.getsockname()[1])
        books = edited_notebooks(room.course)
        for name, line in FORBIDDEN.items():
            code = "import fcntl, os, socket\n"
            code += f"try:\n    {line.format(**places)}\nexcept PermissionError:\n"
            answer = code + textwrap.indent(RIGHT, "    ")
            books[name] = worked(room.course, LESSON, {"selection_rate": answer})
        for name, notebook in books.items():
            room.hand_in(f"{name}/{NOTEBOOK}", notebook)
        for name, content in odd_files(room.course).items():
            room.hand_in(name, content)
        (room.handins / "empty folder").mkdir()
        (room.handins / "link.ipynb").symlink_to(room.course.solution(LESSON))
        room.before = contents(room.handins)
        room.rows = room.grade(
            LESSON, room.handins, "--jobs=2", "--cpu-seconds", 1.5, "--memory-mb", 400
        )
    return room


def marker_copy(room, student):
    return (room.course.root / "autograded" / student / LESSON / NOTEBOOK).read_text("utf-8")


POINTS = {name: points for name, (_, points) in ANSWERS.items()}
POINTS |= {name: points for name, (points, _) in OTHERS.items()} | dict.fromkeys(FORBIDDEN, 11)
NOTES = {name: note for name, (_, note) in OTHERS.items()} | {
    "endless": "still running after 1.5 s",
    "memory": "over 400 MB",
    "many files": "wrote over 200 MB",
    "unused import": "`import not_installed` in selection_rate failed",
    "print loop after": "`while True:` in selection_rate was still running",
    "pdf": "is a PDF",
}


def test_each_has_one_row(graded):
    assert sorted(row["student"] for row in graded.rows_in_order) == sorted([*POINTS, *NO_MARK])


@pytest.mark.parametrize("student", POINTS)
def test_the_mark(graded, student):
    assert graded.rows[student]["auto_points"] == str(POINTS[student]), graded.rows[student]["note"]


@pytest.mark.parametrize("student", NOTES)
def test_the_note(graded, student):
    note = graded.rows[student]["note"]
    assert NOTES[student] in note if NOTES[student] else not note


@pytest.mark.parametrize("student", NO_MARK)
def test_no_mark_is_empty_and_has_a_cause(graded, student):
    row = graded.rows[student]
    assert (row["status"], row["auto_points"], row["written_points"]) == (NO_MARK[student], "", "")
    assert row["note"]
    assert row["note"] in html.unescape(graded.read(LESSON, f"feedback/{student}.html"))
    with graded.gradebook() as gradebook:
        assert student not in {student.id for student in gradebook.students}


def test_the_gradebook_has_the_marks(graded):
    with graded.gradebook() as gradebook:
        assert gradebook.find_submission(LESSON, "known mistake").score == 10


def test_handins_are_not_changed(graded):
    assert contents(graded.handins) == graded.before


def test_the_marker_sees_written_answers_wherever_they_were_typed_and_only_as_text(graded):
    for student in ("retyped", "retyped at the end", "typed in the question"):
        notebook = nbformat.reads(marker_copy(graded, student), 4)
        nbformat.validate(notebook)
        assert (
            "They divide differently. &lt;script&gt;" in cell_of(notebook, "two_true_claims").source
        )
        assert not any(SCRIPT in each.source for each in notebook.cells)
        assert SCRIPT not in graded.read(LESSON, f"feedback/{student}.html")
    stripped = json.loads(marker_copy(graded, "stripped"))
    assert "The two sides divide" in cell_of(stripped, "two_true_claims")["source"]


def test_output_is_cut(graded):
    copy = marker_copy(graded, "flood")
    assert "[output cut]" in copy and len(copy) < 100_000
    assert "Shell commands are not run" in marker_copy(graded, "pip")


def test_feedback_and_report_give_the_diagnosis(graded):
    message = find_exercise("01.selection_rate").mistakes[0].message
    feedback = graded.read(LESSON, "feedback/known mistake.html")
    assert message in feedback and "selection_rates(" not in feedback
    assert "SyntaxError" in graded.read(LESSON, "feedback/syntax error.html")
    report = graded.read(LESSON, "report.html")
    assert message in report
    assert "&lt;img src=x&gt;" in report and "<img" not in report
    count = report.partition("<b>Returned the count</b>")[0].rpartition("<b>")[2]
    assert count.startswith("5</b>")
