"""Leaving statements out never lowers a mark. The oracle is a run of every statement."""

import pytest
from hypothesis import event, example, given, settings
from hypothesis import strategies as st

from helpers.course.folder import Course
from helpers.grading.handins.cells import Cell, as_cell
from helpers.grading.handins.matching import match
from helpers.grading.sandbox.plan import every_step, plan
from helpers.grading.sandbox.pool import Pool
from helpers.grading.sandbox.protocol import Plan, Step
from helpers.grading.sandbox.runner import Settings
from helpers.grading.sandbox.statements import statements
from helpers.grading.scheme import from_release
from helpers.grading.scoring.automatic import score_handin
from helpers.grading.simulated import worked
from helpers.paths import COURSE_ROOT

COURSE, LESSON = Course(COURSE_ROOT), "01_rates_not_counts"
SCHEME = from_release(COURSE.release(LESSON))
# An expression that is true only after some other statements have run.
RELIES_ON = {
    "np.random.seed(0)": "np.random.get_state()[1][0] == 0",
    "import random\nrandom.seed(1)": "random.getstate() == random.Random(1).getstate()",
    "np.seterr(under='warn')": "np.geterr()['under'] == 'warn'",
    "from numpy import seterr\nseterr(under='warn')": "np.geterr()['under'] == 'warn'",
    "def set_up():\n    np.seterr(under='warn')\nset_up()": "np.geterr()['under'] == 'warn'",
    "alias = np\nalias.seterr(under='warn')": "np.geterr()['under'] == 'warn'",
    "np.flag = 1": "np.flag",
    "box = []\nother = box\nother.append(1)": "len(box)",
    "def put(into=[]):\n    into.append(1)\n    return into\nput(); put()": "put()[1] == 1",
    "def f():\n    pass\nf.seen = 1": "f.seen",
    "def g():\n    global z\n    z = 1\ng()": "z",
    "exec('w = 1')": "w",
    "%time t = 1": "t",
    "from math import *": "floor(1.5)",
    "try:\n    import nothing\nexcept ImportError:\n    fell_back = 1": "fell_back",
    "open('note', 'w').write('1')": "open('note').read() == '1'",
    "applicants['one'] = 1": "applicants['one'].max()",
    "limit = 0": "len(pd.DataFrame({'a': [1]}).query('a > @limit'))",
    "import xml.dom.minidom": "xml.dom.minidom",
    "print(count)": "count == 50",
    "def h():\n    return 0\ndel h\ndef h():\n    return 1": "h()",
    "1 / 0": "1",
    "not Python": "1",
}
IMPORTS = "import xml\nimport numpy as np\nimport pandas as pd"


@pytest.fixture(scope="module")
def pool():
    with Pool(SCHEME, Settings(confined=False), 1) as pool:
        yield pool


def work_with(relied_on, added):
    body = f"sum(selected) / len(selected) * bool({RELIES_ON[relied_on]})"
    answer = {"selection_rate": f"def selection_rate(selected):\n    return {body}"}
    cells = [as_cell(cell) for cell in worked(COURSE, LESSON, answer)["cells"]]
    # The first exercise alone keeps the oracle quick.
    cells = cells[
        : 1 + next(n for n, c in enumerate(cells) if c.grade_id == "selection_rate_check")
    ]
    for place, source in added:
        cells.insert(2 + place % (len(cells) - 1), Cell(True, source))
    return match(SCHEME, [Cell(True, IMPORTS), *cells])


def marks_of(work, steps, pool):
    return {
        name: given.points for name, given in score_handin(work, pool.run_one(steps)).marks.items()
    }


@pytest.mark.parametrize("set_up", RELIES_ON)
def test_what_an_answer_relies_on_is_run(pool, set_up):
    work = work_with(set_up, [(5, set_up)])
    assert marks_of(work, plan(work), pool)["selection_rate_check"] == 1


@pytest.mark.parametrize("scratch", ["sum = 0", "len = 3\nprint(len)"])
def test_an_answer_that_a_students_own_cell_spoils_is_tried_by_itself(pool, scratch):
    work = work_with("1 / 0", [(0, scratch)])
    assert marks_of(work, plan(work), pool)["selection_rate_check"] == 1


SET_UPS = st.sampled_from(sorted(RELIES_ON))


@settings(max_examples=60)
@given(SET_UPS, st.lists(st.tuples(st.integers(0, 20), st.none() | SET_UPS), max_size=3))
@example("np.random.seed(0)", [(0, None)])
@example("np.seterr(under='warn')", [(0, None), (3, "1 / 0")])
def test_skipping_never_lowers_a_mark(pool, relied_on, added):
    work = work_with(relied_on, [(place, source or relied_on) for place, source in added])
    everything = Plan(every_step(work), is_whole=True)
    event("whole" if plan(work).is_whole else "definitions alone")
    ours, oracle = (marks_of(work, steps, pool) for steps in (plan(work), everything))
    assert ours["selection_rate_check"] >= oracle["selection_rate_check"]
    if not added:
        assert ours == oracle


@pytest.mark.parametrize("scratch", ["applicants.head()", "selection_rate([1])", "hint('01.x')"])
def test_trying_things_out_does_not_make_the_whole_lesson_run(scratch):
    assert not plan(work_with("1 / 0", [(9, scratch)])).is_whole


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("a = 'é'; b = 2\nc;", ["a = 'é';", "b = 2", "c;"]),
        ("@d\ndef f():\n    pass  # why\nf()", ["@d\ndef f():\n    pass", "f()"]),
        (
            "x = [\n1,\n]\nnot valid !\nif x:\n    1\nelse:\n    2",
            ["x = [\n1,\n]", "not valid !\n", "if x:\n    1\nelse:\n    2"],
        ),
        ("    a = 1\n    b = 2", ["a = 1", "b = 2"]),
        ("# nothing", []),
    ],
)
def test_a_cell_is_split_as_it_was_typed(cell, expected):
    assert [statement.source for statement in statements(cell)] == expected


def test_a_figure_is_drawn_once_and_only_a_cells_last_value_is_shown(pool):
    sources = ["import matplotlib.pyplot as plt", "plt.plot([1])", "plt.title('t')"]
    steps = [Step(source, ends_cell=source == sources[-1]) for source in sources]
    outcomes = pool.run_one(Plan(steps, is_whole=True)).values()
    assert [(len(o.pictures), o.value[:4]) for o in outcomes] == [(0, ""), (0, ""), (1, "Text")]
