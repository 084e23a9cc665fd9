"""Which files of a solutions folder reach the students."""

import shutil

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown

from helpers.course.build import build
from helpers.course.folder import SETTINGS

SECRETS = ["rubric.md", "answer-key.csv", "lesson.py.bak", ".key", "marking/key.csv"]
OPENS_NUMBERS = "open('numbers.txt')"


def region(kind, line):
    return f"### BEGIN {kind}\n{line}\n### END {kind}"


@pytest.mark.parametrize("name", [*SECRETS, "20_own.py.bak", "old/20_own.ipynb"])
def test_a_file_that_the_lesson_does_not_use_is_left_out_and_named(own, name):
    own.write(code("1"), files=[name])
    said = own.build()
    assert own.released() == set()
    assert name in said and "[lessons.20_own]" in said and "release = [" in said


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        (code("[int(word) for word in open('a.txt')]"), "a.txt"),
        (code("pd.read_csv('./data/a.csv', sep=';')"), "data/a.csv"),
        (code("FILE = 'a.csv'\nnp.loadtxt(fname=FILE)"), "a.csv"),
        (code("DATA = Path('data')\n(DATA / 'a.csv').read_text()"), "data/a.csv"),
        (code("open(os.path.join('data', 'a.csv'))"), "data/a.csv"),
        (code("[pd.read_csv(f'{year}.csv') for year in (2020, 2021)]"), "2021.csv"),
        (code("for name in ['a', 'b']:\n    load_table(name + '.csv')"), "b.csv"),
        (code("%matplotlib inline\nif 1:\n    %time pd.read_csv('a.csv')"), "a.csv"),
        (code("%%time\nImage('a.png')"), "a.png"),
        (code("def table(path='a.csv'):\n    return pd.read_csv(path)"), "a.csv"),
        (code("!head -3 a.csv"), "a.csv"),
        (code("%run setup.py"), "setup.py"),
        (code("from plotting import draw"), "plotting.py"),
        (code("table = pd.read_csv('a.csv')\nmean = <your turn>"), "a.csv"),
        (code("pd.read_csv('a.csv').dropna().to_csv('a.csv')"), "a.csv"),
        (code("t = pd.read_csv('a.csv')\nt.to_csv('a.csv')"), "a.csv"),
        (markdown('![A map](figures/a.png "title")'), "figures/a.png"),
        (markdown("[`the handout`](hand%20out.pdf#page=2)"), "hand out.pdf"),
        (markdown("[it](<hand out.pdf>)"), "hand out.pdf"),
        (markdown("[it](a(1).pdf)"), "a(1).pdf"),
        (markdown("See [it][1].\n\n[1]: a.pdf"), "a.pdf"),
        (markdown('<img width=9 src="a.png">'), "a.png"),
    ],
    ids=lambda value: getattr(value, "source", ""),
)
def test_a_file_that_the_students_notebook_needs_is_released(own, cell, name):
    own.write(cell, files=[name, "rubric.md"])
    own.build()
    assert own.released() == {name}
    assert build(own.course, [own.name]) == []


@pytest.mark.parametrize(
    "cell",
    [
        code("# open('key.csv')"),
        code('def f():\n    """open(\'key.csv\')"""'),
        code("print('key.csv')"),
        code("open('monkey.csv'); open('data/key.csv')"),
        code("!cat a.csv # key.csv"),
        code("open('key.csv', 'w')"),
        code("table.to_csv('key.csv')\npd.read_csv('key.csv')"),
        code("%%writefile key.csv\nopen('key.csv')"),
        code("open(f'{name}.csv')"),
        markdown("We mark this with key.csv."),
        markdown("<!-- [key](key.csv) -->"),
        markdown("Type `[key](key.csv)`, or\n```\n![](key.csv)\n```"),
        markdown("[key](https://example.org/key.csv)"),
    ],
    ids=lambda cell: cell.source,
)
def test_a_name_that_is_only_mentioned_or_written_releases_nothing(own, cell):
    own.write(cell, files=["key.csv"])
    own.build()
    assert own.released() == set()


@pytest.mark.parametrize(
    ("kind", "cell", "message"),
    [
        ("answer", code(region("SOLUTION", "open('key.csv')")), "Only a model answer"),
        ("written", markdown("[mine](key.csv)"), "Only a model answer"),
        ("test", code(region("HIDDEN TESTS", "open('key.csv')")), "TEST WILL FAIL"),
        ("task", markdown(region("MARK SCHEME", "[key](key.csv)")), "Left out"),
    ],
)
def test_a_file_of_a_hidden_part_is_left_out_with_the_consequence(own, kind, cell, message):
    own.write(own.labelled(kind, cell), files=["key.csv"])
    assert message in own.build()
    assert own.released() == set()


def test_what_a_model_answer_writes_for_a_visible_test_is_left_out(own):
    answer = own.labelled("answer", code("table.to_csv('mine.csv')"))
    own.write(answer, own.labelled("test", code("pd.read_csv('mine.csv')")), files=["mine.csv"])
    assert "writes these" in own.build()
    assert own.released() == set()


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        ('"a[1].csv"', {"a[1].csv"}),
        ('["*.csv"]', {"a[1].csv"}),
        ('["data/*.csv"]', {"data/b.csv"}),
        ('["data/"]', {"data/b.csv", "data/raw/c.csv"}),
        ('["*"]', {"a[1].csv", "data/b.csv", "data/raw/c.csv"}),
        ('["teaching-notes.md"]', {"teaching-notes.md"}),
    ],
)
def test_the_instructor_names_files(own, release, expected):
    private = ["teaching-notes.md", "20_own.py.bak", "20_own-Copy1.ipynb", "20_own.pictures.json"]
    private += ["lecture-outline.md", "quiz-ideas.toml", "quiz_by_hand.py"]
    files = ["a[1].csv", "data/b.csv", "data/raw/c.csv", *private]
    own.write(code("1"), files=files, release=release)
    own.build()
    assert own.released() == expected


def test_a_name_that_matches_nothing_is_reported(own):
    own.write(code("1"), release='["handuot.pdf"]')
    assert "handuot.pdf" in own.build()


def test_the_lessons_text_is_not_released_even_by_name(course):
    (course.root / SETTINGS).write_text('release = ["00_start_here.py", "*"]')
    assert build(course, ["00_start_here"]) == []


def test_another_notebook_is_released_only_by_name_and_without_answers(own):
    own.write(own.labelled("answer", code("secret")), release='["part2.ipynb"]')
    for name in ("part2.ipynb", "20_own-Copy1.ipynb"):
        shutil.copy(own.course.solution(own.name), own.source / name)
    (own.source / "Untitled.ipynb").write_text("broken")
    assert "20_own-Copy1.ipynb, Untitled.ipynb" in own.build()
    assert own.released() == {"part2.ipynb"}
    assert "secret" not in (own.target / "part2.ipynb").read_text()


def test_a_needed_link_is_released_as_a_file(own, tmp_path):
    own.write(code("open('data/a.csv')"))
    (tmp_path / "a.csv").write_text("shared")
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/a.csv").symlink_to(tmp_path / "a.csv")
    (own.source / "data").symlink_to(tmp_path / "shared")
    own.build()
    assert (own.target / "data/a.csv").read_text() == "shared"
    assert not (own.target / "data/a.csv").is_symlink()


@pytest.mark.parametrize("leads_to", ["20_own.ipynb", "teaching-notes.md", "nowhere", ".", ".."])
def test_a_link_to_a_secret_or_to_no_file_releases_nothing(own, leads_to):
    own.write(code("open('data')"), files=["teaching-notes.md"], release='["*"]')
    (own.source / "data").symlink_to(leads_to)
    own.build()
    assert own.released() == set()


def test_a_path_out_of_the_folder_releases_nothing(own):
    own.write(code("open('../00_start_here/teaching-notes.md')"))
    assert own.build() == ""
    assert not list(own.course.root.glob("lessons/*/teaching-notes.md"))


@pytest.fixture
def leaked(own):
    own.write(code(OPENS_NUMBERS), files=["numbers.txt", *SECRETS])
    own.build()
    shutil.copytree(
        own.source, own.target, ignore=shutil.ignore_patterns("*.ipynb"), dirs_exist_ok=True
    )
    return own


def test_copies_that_an_earlier_build_leaked_are_removed_aloud(leaked, run):
    root = leaked.course.root
    assert "rubric.md" in run("fairlab", "build", "20", "--check", cwd=root, status=1).stdout
    assert "rubric.md" in leaked.released()
    said = run("fairlab", "build", "20", cwd=root).stdout
    assert "Removed, as students do not need it: lessons/20_own/rubric.md" in said
    assert {p.name for p in leaked.target.iterdir()} == {
        "20_own.ipynb",
        "checks.json",
        "numbers.txt",
    }


@pytest.mark.parametrize("change", ["edited", "deleted"])
def test_a_leaked_file_that_is_no_longer_a_copy_stays_with_a_warning(leaked, change):
    original = leaked.source / "rubric.md"
    original.write_text("new") if change == "edited" else original.unlink()
    assert "not part of the lesson: rubric.md" in leaked.build()
    assert leaked.released() == {"numbers.txt", "rubric.md"}


@pytest.mark.parametrize(("linked", "holder"), [("target", "source"), ("source", "target")])
def test_the_only_copy_is_not_removed_through_a_link(leaked, linked, holder):
    link, real = getattr(leaked, linked), getattr(leaked, holder)
    shutil.rmtree(link / "marking")
    (link / "marking").symlink_to(real / "marking")
    assert "not part of the lesson: marking/key.csv" in leaked.build()
    assert (real / "marking/key.csv").is_file()


def test_plain_nbgrader_releases_the_same_files(leaked, run):
    leaked.write(code(OPENS_NUMBERS + "\nimport plotting"), files=["plotting.py"])
    root = leaked.course.root
    shutil.copy(leaked.course.solution(leaked.name), leaked.source / "20_own-Copy1.ipynb")
    assert "rubric.md" in run("nbgrader", "generate_assignment", leaked.name, cwd=root).stderr
    run("nbgrader", "release_assignment", leaked.name, cwd=root)
    outbound = root / "exchange/fairlab/outbound" / leaked.name
    assert leaked.released() == leaked.released(outbound) == {"numbers.txt", "plotting.py"}


def test_an_assignment_of_several_notebooks_still_works_in_plain_nbgrader(own, run):
    own.write(code(OPENS_NUMBERS), files=["numbers.txt", "rubric.md"])
    for name in ("part1.ipynb", "part1-Copy1.ipynb", "part2.ipynb"):
        shutil.copy(own.course.solution(own.name), own.source / name)
    own.course.solution(own.name).unlink()
    run("nbgrader", "generate_assignment", own.name, cwd=own.course.root)
    assert {p.name for p in own.target.iterdir()} == {"part1.ipynb", "part2.ipynb", "numbers.txt"}


def test_plain_nbgrader_does_not_hand_out_what_was_leaked_earlier(leaked, run):
    root = leaked.course.root
    said = run("nbgrader", "release_assignment", leaked.name, cwd=root, status=1).stderr
    assert "rubric.md" in said and "fairlab build" in said
    assert not list(root.glob("exchange/**/rubric.md"))


def test_plain_nbgrader_leaks_nothing_when_the_settings_are_broken(own, run):
    own.write(code("1"), files=["rubric.md", "20_own-Copy1.ipynb"], release="[oops")
    assert SETTINGS in run("nbgrader", "generate_assignment", own.name, cwd=own.course.root).stderr
    assert own.released() == set()
