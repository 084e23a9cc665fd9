"""Untrusted Markdown as HTML that runs nothing and fetches nothing.

A formula's bars and line ends are hidden while the Markdown is parsed. So, as in Jupyter, the bar
in P(Y | A) does not split a table's cell, and a line that starts with a minus is no list.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

import nh3
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from helpers.grading.handins.cells import with_pictures

STYLE = Markup("""\
.prose { white-space: normal; overflow-wrap: break-word; overflow-x: auto; contain: paint; }
.prose > :first-child { margin-top: 0; }
.prose > :last-child { margin-bottom: 0; }
.prose img { max-width: 100%; height: auto; margin: 0; border: 0; background: white; }
.prose pre { white-space: pre-wrap; overflow-wrap: anywhere; }
.prose blockquote { margin: .5em 0; padding: 0 1em; border-left: 4px solid #8886; font: inherit; }
.prose table { width: auto; margin: .6em 0; border-collapse: collapse; font-size: inherit; }
.prose table :is(th, td) { padding: .3em .8em; border: 1px solid #8886; text-align: left; }
.prose table :is(th, td) { white-space: normal; overflow-wrap: normal; }
.prose math { font-size: 1.1em; padding: .15em 0; }
.prose math[display=block] { margin: .5em 0; }
.prose mfrac > * { padding: .12em 0; }
.prose mtd[columnalign=left] { text-align: left; text-align: -webkit-left; }
.prose mtd[columnalign=right] { text-align: right; text-align: -webkit-right; padding-right: 0; }
.prose menclose[notation=box] { border: 1px solid; padding: .2em; }
.prose .note { padding: .1em .4em; border: 1px dashed #D55E00; font-style: italic; }
""")

# Beyond these, parsing could take minutes, or a short text could swell to gigabytes.
_MOST_CHARACTERS = 30_000
_MOST_TABLE_CELLS = 50_000
_MOST_NESTING = 20
_LONGEST_FORMULA = 3_000
_LONGEST_ADDRESS = 2_000
_MOST_PICTURE_CHARACTERS = 30_000_000

# Unicode keeps these two characters for a program's own use.
_HIDE, _SHOW = str.maketrans("|\n", "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", "|\n")
_DATA_URI = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]+")
_LIVE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
# One character or escape of a formula, which ends with its paragraph at the latest.
_TEX = r"(?:\\.|(?!\n[ \t]*\n)[^\\`$])"
_BODY = rf"(?:{_TEX}|\$){{1,{_LONGEST_FORMULA}}}?"
_PIECE = re.compile(
    rf"""
      ^[ \t>]{{0,12}} (?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+) .*?
        (?:^[ \t>]{{0,12}}(?P=fence)|\Z)
    | (?P<ticks>`++) (?: (?:(?!\n[ \t]*\n).)+? (?<!`)(?P=ticks)(?!`) )?
    | (?P<img> (?i:<img)\s[^<>]*> )
    | \$\$ (?P<dollars>{_BODY}) \$\$
    | \\\\?\[ (?P<brackets>{_BODY}) \\\\?\]
    | \\\\?\( (?P<parentheses>{_BODY}) \\\\?\)
    | (?P<environment> \\begin\{{(?P<name>[A-Za-z]+\*?)\}} {_BODY} \\end\{{(?P=name)\}} )
    # Money is told from maths by its digits: 50$, US$ 50, $50 and $60, $50-$60.
    | (?<!\d)(?!(?<=[A-Z])\$\ ?\d)\$ (?!\d[^$]*\s\$) (?P<dollar>{_TEX}++) \$(?!\d)
    | \\.
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_CODE_OR_ESCAPE = ("fence", "ticks", None)
_WHICH_ARE_SHOWN = "only a PNG, JPEG, GIF or WebP that is pasted into the notebook is shown"
# A macro can double at each use.
_DEFINES_MACRO = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)")
_UNSUPPORTED_ROWS = re.compile(
    r"\\(begin|end)\{(?:align(?:ed)?(?:at)?|flalign|gather(?:ed)?|multline|eqnarray)\*?\}(\{\d\})?"
)
_NUMBERING_OR_ROW_GAP = re.compile(r"\\label\{[^{}]*\}|\\nonumber|\\notag|(?<=\\\\)\[[\d.]+\w\w\]")

_HTML_TAGS = """a blockquote br code em h1 h2 h3 h4 h5 h6 hr img li ol p pre s span strong
    table tbody td th thead tr ul"""
_MATHML_TAGS = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts
    mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATHML_ATTRIBUTES = """accent columnalign columnspan display displaystyle fence form largeop
    linethickness lspace mathcolor mathvariant maxsize minsize movablelimits notation rspace
    scriptlevel stretchy width"""
_ATTRIBUTES = {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML_TAGS.split()}
_ATTRIBUTES |= {"a": {"href"}, "img": {"src", "alt", "width"}, "ol": {"start"}, "*": set()}
_ATTRIBUTES |= {"td": {"style"}, "th": {"style"}, "span": {"class"}}
_SANITISER = nh3.Cleaner(
    tags={*_HTML_TAGS.split(), *_MATHML_TAGS.split()},
    attributes=_ATTRIBUTES,
    url_schemes={"http", "https", "mailto", "data"},
    filter_style_properties={"text-align"},
)


def as_html(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """The Markdown as Jupyter shows it, but with raw HTML as text. Blank text gives no HTML.

    `pictures` holds the data URI of each attachment, by name.
    """
    # A lesson's own text is on every student's page.
    is_small = not pictures and len(text) < _LONGEST_FORMULA
    return _remembered(text) if is_small else _render(text, pictures)


def for_formgrader(html: Markup) -> str:
    """The source of a Markdown cell that Formgrader shows as exactly this HTML."""
    # On one line, Markdown takes all of it for a single block of HTML and leaves it alone.
    line = str(html).replace("\n", "&#10;").replace("\r", "&#13;")
    # nbconvert cuts "files/" out of whatever looks like a link.
    line = line.replace("files/", "files&#47;")
    style = " ".join(str(STYLE).splitlines())
    return f'<div class="tex2jax_ignore"><style>{style}</style>{line}</div>'


def _render(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    # JSON can hold half of a surrogate pair, and UTF-8 cannot.
    text, pasted = with_pictures(re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode()))
    text = _DATA_URI.sub("data:…", text)
    if not text.strip():
        return Markup()
    state = {"pictures": {**(pictures or {}), **pasted}, "room": _MOST_PICTURE_CHARACTERS}
    # A table's short rows are filled out to the width of its head.
    cells = (text.count("\n") + 1) * max(line.count("|") for line in text.split("\n"))
    is_short = len(text) <= _MOST_CHARACTERS and cells <= _MOST_TABLE_CELLS
    blocks = _MARKDOWN.parse(_PIECE.sub(_hide_in_formula, text), state) if is_short else []
    # The parser drops whatever lies deeper.
    if is_short and all(block.level < _MOST_NESTING - 1 for block in blocks):
        html = _MARKDOWN.renderer.render(blocks, _MARKDOWN.options, state).translate(_SHOW)
    else:
        reason = "nested too deeply" if is_short else "too long"
        note = _note(f"Shown as typed, without pictures: this text is {reason} to format.")
        html = f"<p>{note}</p><pre>{escape(text)}</pre>"
    return Markup(f'<div class="prose">{_SANITISER.clean(html)}</div>')


def _hide_in_formula(piece: re.Match[str]) -> str:
    return piece[0] if piece.lastgroup in _CODE_OR_ESCAPE else piece[0].translate(_HIDE)


def _parse_formula_or_img(state: StateInline, silent: bool) -> bool:
    is_possible = state.src[state.pos] in "$\\<"
    piece = _PIECE.match(state.src, state.pos, state.posMax) if is_possible else None
    if not piece or piece.lastgroup in _CODE_OR_ESCAPE:
        return False
    state.pos, typed = piece.end(), piece[0].translate(_SHOW)
    if not silent and piece.lastgroup == "img":
        tag = BeautifulSoup(typed, "html.parser").find()
        image = state.push("image", "img", 0)
        image.attrs = {name: str(value) for name, value in tag.attrs.items()} if tag else {}
    elif not silent:
        display = "inline" if piece.lastgroup in ("dollar", "parentheses") else "block"
        maths = _mathml(piece[piece.lastgroup or 0].translate(_SHOW), display)
        state.push("html_inline", "", 0).content = maths or f"<code>{escape(typed)}</code>"
    return True


def _render_link(_: object, tokens: list[Token], place: int, *rest: object) -> str:
    address = str(tokens[place].attrs["href"])
    is_live = _LIVE_LINK.match(address) and len(address) <= _LONGEST_ADDRESS
    return f'<a href="{escape(address)}">' if is_live else "<a>"


def _render_picture(_: object, tokens: list[Token], place: int, __: object, state: Any) -> str:
    address, alt, width = (str(tokens[place].attrs.get(n, "")) for n in ("src", "alt", "width"))
    name, alt = unquote(address.removeprefix("attachment:")), alt or tokens[place].content
    uri = state["pictures"].get(name, "") if address.startswith("attachment:") else ""
    if 0 < len(uri) <= state["room"]:
        state["room"] -= len(uri)
        size = f' width="{width}"' if re.fullmatch(r"[1-9]\d{0,3}(px|%)?", width) else ""
        return f'<img src="{uri}" alt="{escape(alt)}"{size}>'
    reason = "the pictures here are too large" if uri else _WHICH_ARE_SHOWN
    called = alt if alt and name.startswith("data:") else name
    return _note(f"Picture “{called[:200]}” left out: {reason}.")


def _note(text: str) -> str:
    return f'<span class="note">{escape(text)}</span>'


@lru_cache(maxsize=1024)
def _mathml(latex: str, display: str) -> str | None:
    """None where the formula cannot be shown faithfully."""
    from latex2mathml.converter import convert_to_element

    if len(latex) > _LONGEST_FORMULA or _DEFINES_MACRO.search(latex):
        return None
    latex = _UNSUPPORTED_ROWS.sub(r"\\\1{align*}", _NUMBERING_OR_ROW_GAP.sub("", latex))
    if "\\\\" in latex and "\\begin" not in latex:
        # Browsers break a formula's lines only in a table.
        latex = rf"\begin{{matrix}}{latex}\end{{matrix}}"
    try:
        math = convert_to_element(latex, display=display)
        for element in math.iter():
            # The converter mixes character references with raw text, and escapes neither.
            element.text = unescape(element.text or "")
            if element.tag == "mtext":
                element.text = re.sub(r"\\([%$&#_{}])", r"\1", element.text)
            is_unknown_command = re.match(r"\\[A-Za-z]", element.text)
            lacks_a_part = element.tag == "mfrac" and len(element) != 2
            if is_unknown_command or lacks_a_part:
                return None
        return tostring(math, encoding="unicode", short_empty_elements=False)
    except Exception:  # Its errors share no base class, and include IndexError and StopIteration.
        return None


_remembered = lru_cache(maxsize=256)(_render)
_MARKDOWN = MarkdownIt("js-default", {"maxNesting": _MOST_NESTING})
_MARKDOWN.inline.ruler.before("escape", "formula_or_img", _parse_formula_or_img)
_MARKDOWN.add_render_rule("link_open", _render_link)
_MARKDOWN.add_render_rule("image", _render_picture)
# Addresses are judged as they are rendered, so that a picture that is left out can be named.
_MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]
