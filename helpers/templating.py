"""The one way to fill the package's templates, so that users' text is always escaped."""

from pathlib import Path

import jinja2


def environment_for(templates: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(templates),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # The templates ship with the package, so they do not change during a run.
        auto_reload=False,
    )
