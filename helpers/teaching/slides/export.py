"""Making a lesson's deck, and saving it where no edited deck is lost."""

import hashlib
import io
from itertools import count
from pathlib import Path

from helpers.course.files import write_atomically
from helpers.course.folder import OUTLINE, Course
from helpers.errors import UserError
from helpers.teaching.slides.deck import add_slide
from helpers.teaching.slides.design import empty_deck
from helpers.teaching.slides.lesson_run import running
from helpers.teaching.slides.outline import Outline, Slide


def make_deck(course: Course, lesson: str) -> tuple[bytes, list[Slide]]:
    path = course.text(lesson).with_name(OUTLINE)
    text = path.read_text(encoding="utf-8-sig")
    with running(course.release(lesson)) as run:
        outline = Outline(text, run)
    slides, problems = outline.slides, outline.problems
    deck = empty_deck(title := slides[0].title.text if slides else "")
    for number, slide in enumerate(slides):
        try:
            add_slide(deck, slide, sum(earlier.minutes for earlier in slides[:number]))
        except UserError as error:
            problems.append((slide.line, str(error)))
    if problems:
        place = path.relative_to(course.root)
        raise UserError("\n".join(f"{place}, line {n}: {what}" for n, what in sorted(problems)))
    about = deck.core_properties
    about.title, about.last_modified_by, about.comments = title[:255], "", ""
    deck.save(content := io.BytesIO())
    return content.getvalue(), slides


def save(content: bytes, wanted: Path) -> Path:
    """Write to that path, or if its deck has been edited, to the same name with -2, -3 and so on."""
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
