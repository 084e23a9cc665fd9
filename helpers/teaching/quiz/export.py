"""`fairlab export quiz`: a quiz as files for Canvas, for Moodle and for the printer."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from markdown_it import MarkdownIt

from helpers.course.files import write_atomically, zipped
from helpers.course.folder import Course
from helpers.errors import UserError
from helpers.tables.text import listed
from helpers.teaching.quiz.questions import Quiz
from helpers.templating import environment_for

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_markdown.disable(["link", "image", "autolink", "reference"])


def _as_html(text: str) -> str:
    """The platforms take no style sheet, so a table carries its own lines."""
    ruled = '<table border="1" cellpadding="6" style="border-collapse:collapse;margin:0.6em 0">'
    return _markdown.render(text).replace("<table>", ruled).strip()


_environment = environment_for(Path(__file__).with_name("templates"))
_environment.filters |= {"html": _as_html, "inline_html": _markdown.renderInline}


def export(
    course: Course,
    typed: Sequence[str],
    *,
    papers: int = 4,
    set_name: str = "",
    with_ideas: bool = True,
    per_lesson: int | None = None,
) -> tuple[Path, Quiz]:
    """Write the files that are not there yet. No file is ever replaced."""
    if not re.fullmatch(r"[\w-]{0,40}", set_name):
        raise UserError("Give --set a name of up to 40 letters, digits and hyphens, such as resit.")
    named = set(map(course.assignment, typed))
    # A whole lesson includes its sittings.
    assignments = sorted(a for a in named if a == course.lesson(a) or course.lesson(a) not in named)
    parts = [
        "+".join(map(course.short_name, assignments)),
        "" if with_ideas else "by-hand",
        f"{per_lesson}-each" if per_lesson else "",
        set_name.lower(),
    ]
    quiz = Quiz(course, "-".join(filter(None, parts)), papers)
    for assignment in assignments:
        quiz.add(assignment, with_ideas=with_ideas, most=per_lesson)
    if not quiz.questions:
        raise UserError(" ".join(quiz.notes))
    folder, files = course.root / "quiz" / quiz.name, _files(quiz)
    there = [name for name in files if (folder / name).exists()]
    if changed := [name for name in there if (folder / name).read_bytes() != files[name]]:
        raise UserError(
            f"{folder} holds an earlier export, in which {listed(changed, 3)} would change. You "
            "may still need its keys, so nothing was written. Add --set NAME to make a new quiz "
            "beside it. If nobody has been given the old quiz, you can delete its folder instead."
        )
    for name in files.keys() - there:
        write_atomically(folder / name, files[name])
    return folder, quiz


def _files(quiz: Quiz) -> dict[str, bytes]:
    def render(template: str, **values: object) -> bytes:
        text = _environment.get_template(template).render(
            title=f"Quiz {quiz.name}", questions=quiz.questions, **values
        )
        return _NOT_IN_XML.sub("", text).encode()

    # Canvas overwrites a quiz that it has imported under the same identifier.
    ident = "q" + quiz.keyed_hash(repr([q.online for q in quiz.questions])).hex()[:20]
    package = {
        "imsmanifest.xml": render("canvas_manifest.xml", ident=ident),
        f"{ident}/{ident}.xml": render("canvas_questions.xml", ident=ident),
        f"{ident}/assessment_meta.xml": render("canvas_settings.xml", ident=ident),
    }
    files = {"canvas.zip": zipped(package), "moodle.xml": render("moodle.xml")}
    for number, letter in enumerate(ascii_uppercase[: quiz.papers]):
        variants = [question.printed[number] for question in quiz.questions]
        # The code ties a key to its paper. It rests only on what the paper shows.
        shown = [(v.question, [choice.answer for choice in v.choices]) for v in variants]
        code = hashlib.sha256(repr(shown).encode()).hexdigest()[:6]
        values = {"letter": letter, "code": code, "variants": variants}
        files[f"papers/paper-{letter}.html"] = render("paper.html", **values)
        files[f"keys/key-{letter}.html"] = render("key.html", **values)
    return files
