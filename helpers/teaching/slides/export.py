"""Making a lesson's deck, and saving it where no edited deck is lost."""

import hashlib
import io
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from helpers.course.files import write_atomically
from helpers.course.folder import OUTLINE, Course
from helpers.course.stamp import read_notebook
from helpers.errors import UserError
from helpers.teaching.slides.answers import called_for, given_away
from helpers.teaching.slides.deck import add_slide
from helpers.teaching.slides.design import empty_deck
from helpers.teaching.slides.lesson_run import running
from helpers.teaching.slides.outline import Outline, Slide


def make_deck(course: Course, lesson: str) -> tuple[bytes, list[Slide]]:
    path = course.text(lesson).with_name(OUTLINE)
    place = path.relative_to(course.root)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise UserError(f"{place} is not in UTF-8. Save it again with that encoding.") from error
    with running(course.release(lesson)) as run:
        outline = Outline(text, run)
    slides, release = outline.slides, read_notebook(course.release(lesson))
    problems = [*outline.problems, *called_for(text, release)]
    problems += given_away(slides, read_notebook(course.solution(lesson)), release)
    deck = empty_deck(title := slides[0].title.text if slides else "")
    for number, slide in enumerate(slides):
        try:
            add_slide(deck, slide, sum(earlier.minutes for earlier in slides[:number]))
        except UserError as error:
            problems.append((slide.line, str(error)))
    if problems:
        raise UserError("\n".join(f"{place}, line {n}: {what}" for n, what in sorted(problems)))
    about = deck.core_properties
    about.title, about.last_modified_by, about.comments = title[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    deck.save(content := io.BytesIO())
    return content.getvalue(), slides


def save(content: bytes, wanted: Path) -> Path:
    """Write to that path or, if its deck has been edited, to its name with -2, -3 and so on."""
    for number in count(1):
        path = wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted
        record = path.with_name(f".{path.name}.sha256")
        if (
            not path.exists()
            or record.is_file()
            and record.read_bytes() == _digest(path.read_bytes())
        ):
            break
    write_atomically(path, content)
    write_atomically(record, _digest(content))
    return path


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
