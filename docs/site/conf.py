"""Sphinx's settings for the website. `build.py` gathers the pages and runs it."""

import re
from typing import Any

import formulas
import matplotlib
from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

MATHS_FONT = f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf"

project = html_title = "fairlab"
copyright = "the fairlab contributors. Text CC BY 4.0, code MIT"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
default_role = "code"
autodoc_typehints = "none"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_merge_streams = True
html_theme = "furo"
html_css_files = ["site.css"]
html_js_files = ["fit.js", "figures.js"]
html_static_path = [*html_css_files, *html_js_files, MATHS_FONT]
html_copy_source = html_use_index = False
# Browsers draw MathML themselves, whereas MathJax would be fetched from the internet.
html_math_renderer = "mathml"
# A long signature gets a line for each argument.
maximum_signature_line_length = 80

ARGUMENT = re.compile(r"^(\w+(?:, \w+)*) {2,}", re.MULTILINE)


def inline_math(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def block_math(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(formulas.block(node.astext()))
    raise nodes.SkipNode


def list_arguments(app: Sphinx, *about: Any) -> None:
    """A docstring lines arguments up in two columns, which a page would run into a paragraph."""
    lines = about[-1]
    paragraphs = "\n".join(lines).split("\n\n")
    lines[:] = "\n\n".join(map(_as_definitions, paragraphs)).split("\n")


def _as_definitions(paragraph: str) -> str:
    if not ARGUMENT.match(paragraph):
        return paragraph
    return ARGUMENT.sub(r"``\1``\n    ", re.sub(r"\n +", " ", paragraph))


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", list_arguments)
    app.add_html_math_renderer("mathml", (inline_math, None), (block_math, None))
