"""Filling the templates. Each page is one HTML file that loads nothing."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from helpers.exercises.cards import in_words
from helpers.grading.reports.prose import STYLE, as_html
from helpers.grading.scheme import Scheme
from helpers.sittings import sitting_number
from helpers.templating import environment_for

_TEMPLATES = Path(__file__).with_name("templates")
_environment = environment_for(_TEMPLATES)
_environment.filters |= {
    "markdown": as_html,
    "points": lambda points: "–" if points is None else f"{points:g}",
    "in_words": in_words,
}
_SCRIPT = (_TEMPLATES / "question.js").read_text(encoding="utf-8")
_environment.globals |= {
    "prose_style": STYLE,
    "script": Markup(_SCRIPT),
    # A marker's page lets the browser run this script and no other.
    "script_digest": f"sha256-{b64encode(sha256(_SCRIPT.encode()).digest()).decode()}",
}


def render(template: str, scheme: Scheme, **values: object) -> bytes:
    heading = scheme.parts[0].released.source.partition("\n")[0]
    title = heading.removeprefix("# ") if heading.startswith("# ") else scheme.lesson
    title += f" (sitting {sitting_number(scheme.sitting)})" if scheme.sitting else ""
    return _environment.get_template(template).render(values, scheme=scheme, title=title).encode()
