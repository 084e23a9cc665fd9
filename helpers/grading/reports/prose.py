"""Untrusted Markdown as HTML that runs nothing and fetches nothing.

As in Jupyter, maths is lifted out before the Markdown is parsed and put back afterwards, so that
the bar in P(Y | A) does not split a table's cell, and a line that starts with a minus is no list.
"""

import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape, unescape
from types import MappingProxyType
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

import nh3
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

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

_DATA_URI = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]+")
_RASTER = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,[A-Za-z0-9+/=\r\n]+")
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
    # Money is told from maths by its digits: 50$, $50 and $60, $50-$60.
    | (?<!\d)\$ (?!\d[^$]*\s\$) (?P<dollar>{_TEX}++) \$(?!\d)
    | \\.
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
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
_MARKDOWN = MarkdownIt("js-default", {"maxNesting": _MOST_NESTING})
# Addresses are judged later, so that a picture that is left out can be named.
_MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]


def as_html(text: str, pictures: Mapping[str, str] = MappingProxyType({})) -> Markup:
    """The Markdown as Jupyter shows it, but with raw HTML as text. Blank text gives no HTML.

    `pictures` holds the data URI of each attachment, by name.
    """
    # A lesson's own text is on every student's page.
    is_small = not pictures and len(text) < _LONGEST_FORMULA
    return _remembered(text) if is_small else _as_html(text, pictures)


@lru_cache(maxsize=256)
def _remembered(text: str) -> Markup:
    return _as_html(text, {})


def _as_html(text: str, pictures: Mapping[str, str]) -> Markup:
    # JSON can hold half of a surrogate pair, and UTF-8 cannot.
    text = re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode())
    if not text.strip():
        return Markup()
    html = _Rendering(text, pictures).html()
    return Markup(f'<div class="prose">{_SANITISER.clean(html)}</div>')


def for_formgrader(html: Markup) -> str:
    """The source of a Markdown cell that Formgrader shows as exactly this HTML."""
    # On one line, Markdown takes all of it for a single block of HTML and leaves it alone.
    line = str(html).replace("\n", "&#10;").replace("\r", "&#13;")
    # nbconvert cuts "files/" out of whatever looks like a link.
    line = line.replace("files/", "files&#47;")
    style = " ".join(str(STYLE).splitlines())
    return f'<div class="tex2jax_ignore"><style>{style}</style>{line}</div>'


class _Rendering:
    """One text on its way to HTML. A word stands in for each piece that was lifted out of it."""

    def __init__(self, text: str, pictures: Mapping[str, str]) -> None:
        self._text, self._pictures = text, pictures
        # No text can hold its own digest, so none can forge a stand-in.
        self._prefix = "x" + hashlib.sha256(text.encode()).hexdigest()[:16]
        self._stand_ins = re.compile(rf"({self._prefix}\d+x)")
        self._pieces: dict[str, re.Match[str]] = {}
        self._room_for_pictures = _MOST_PICTURE_CHARACTERS

    def html(self) -> str:
        text = _DATA_URI.sub(self._lift, self._text)
        if len(text) > _MOST_CHARACTERS or _most_table_cells(text) > _MOST_TABLE_CELLS:
            return self._as_typed("too long")
        blocks = _MARKDOWN.parse(_PIECE.sub(self._lift_unless_code, text))
        # The parser drops whatever lies deeper.
        if any(block.level >= _MOST_NESTING - 1 for block in blocks):
            return self._as_typed("nested too deeply")
        for block in blocks:
            block.children = [self._inline(token) for token in block.children or []]
        return self._restored(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}), True)

    def _as_typed(self, reason: str) -> str:
        note = _note(f"Shown as typed, without pictures: this text is {reason} to format.")
        return f"<p>{note}</p><pre>{escape(_DATA_URI.sub('data:…', self._text))}</pre>"

    def _lift(self, piece: re.Match[str]) -> str:
        stand_in = f"{self._prefix}{len(self._pieces)}x"
        self._pieces[stand_in] = piece
        return stand_in

    def _lift_unless_code(self, piece: re.Match[str]) -> str:
        is_code_or_escape = piece.lastgroup in ("fence", "ticks", None)
        return piece[0] if is_code_or_escape else self._lift(piece)

    def _restored(self, text: str, in_html: bool = False) -> str:
        """The text with the source of each piece back in its place."""

        def source(stand_in: re.Match[str]) -> str:
            piece = self._pieces[stand_in[0]]
            typed = "data:…" if piece.re is _DATA_URI else self._restored(piece[0])
            return escape(typed) if in_html else typed

        return self._stand_ins.sub(source, text)

    def _inline(self, token: Token) -> Token:
        if token.type == "text":
            html = self._stand_ins.sub(self._piece_as_html, escape(token.content))
        elif token.type == "image":
            html = self._picture(str(token.attrs["src"]), token.content)
        elif token.type == "link_open":
            address = self._restored(str(token.attrs["href"]))
            is_live = _LIVE_LINK.match(address) and len(address) <= _LONGEST_ADDRESS
            html = f'<a href="{escape(address)}">' if is_live else "<a>"
        else:
            return token
        return Token("html_inline", "", 0, content=html)

    def _piece_as_html(self, stand_in: re.Match[str]) -> str:
        piece = self._pieces[stand_in[0]]
        if piece.re is _DATA_URI:
            return stand_in[0]
        if piece.lastgroup == "img":
            found = BeautifulSoup(piece[0], "html.parser").find()
            tag = {name: str(value) for name, value in found.attrs.items()} if found else {}
            return self._picture(tag.get("src", ""), tag.get("alt", ""), tag.get("width", ""))
        display = "inline" if piece.lastgroup in ("dollar", "parentheses") else "block"
        latex = self._restored(piece[piece.lastgroup or 0])
        return _mathml(latex, display) or f"<code>{escape(piece[0])}</code>"

    def _picture(self, address: str, alt: str, width: str = "") -> str:
        pasted = self._pieces.get(address)
        address, alt = self._restored(address), self._restored(alt)
        name = address.removeprefix("attachment:")
        if pasted and pasted.re is _DATA_URI:
            uri, name = pasted[0], alt or pasted[0].partition(";")[0]
            reason = "only PNG, JPEG, GIF and WebP are shown"
        elif address.startswith("attachment:"):
            uri = self._pictures.get(name) or self._pictures.get(unquote(name), "")
            reason = "the notebook holds no PNG, JPEG, GIF or WebP of that name"
        else:
            uri, reason = "", "only pictures pasted into the notebook are shown"
        if len(uri) > self._room_for_pictures:
            reason = "the pictures here are too large"
        else:
            self._room_for_pictures -= len(uri)
            if _RASTER.fullmatch(uri):
                size = f' width="{width}"' if re.fullmatch(r"[1-9]\d{0,3}(px|%)?", width) else ""
                return f'<img src="{uri}" alt="{escape(alt)}"{size}>'
        return _note(f"Picture “{unquote(name)[:200]}” left out: {reason}.")


def _note(text: str) -> str:
    return f'<span class="note">{escape(text)}</span>'


def _most_table_cells(text: str) -> int:
    """A table's short rows are filled out to the width of its head."""
    lines = text.split("\n")
    return len(lines) * max(line.count("|") for line in lines)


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
