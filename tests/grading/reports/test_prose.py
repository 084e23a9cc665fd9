"""Untrusted Markdown, as the feedback page and Formgrader show it."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert.filters import markdown2html_mistune, strip_files_prefix

from helpers.grading.reports.prose import as_html, for_formgrader

PNG = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
PICTURES = {"my plot.png": PNG}


def shown(text):
    return BeautifulSoup(as_html(text, PICTURES), "html.parser")


def assert_inert(page):
    assert not page.select("script, style, iframe, svg, object, link, form, input, [id]")
    for tag in page.find_all():
        for name, value in tag.attrs.items():
            assert not name.startswith("on")
            if name == "href":
                assert tag.name == "a" and value.lower().startswith(("http", "mailto:"))
            elif name == "src":
                assert value.startswith("data:image/png;base64,")
            elif name == "style":
                assert value.startswith("text-align")


def test_tables_lists_and_code():
    page = shown("|a|b|\n|-|-:|\n|$P(Y|A)$|**2**|\n\n3. x\n4. y\n\n```python\nif a < b:\n  c\n```")
    assert [cell.text for cell in page.select("td")] == ["P(Y|A)", "2"]
    assert page.select_one("td math") and "right" in page.select("td")[1]["style"]
    assert page.ol["start"] == "3" and page.pre.text == "if a < b:\n  c\n"


def test_blank_text_gives_nothing():
    assert as_html(" \n") == ""


@pytest.mark.parametrize(
    ("text", "display", "symbols"),
    [
        ("so $a_1 < b_1$.", "inline", "a1<b1"),
        ("$ a*b*c $", "inline", "a*b*c"),
        ("$0.5$ of them", "inline", "0.5"),
        ("It costs $50, and $x$ pay", "inline", "x"),
        (r"$\text{5\%} \$$", "inline", "5%$"),
        (r"\(a\)", "inline", "a"),
        (r"\\(a\\)", "inline", "a"),
        (r"\[a\]", "block", "a"),
        ("Thus\n$$\na\n=\nb\n+ c\n$$", "block", "a=b+c"),
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", "block", "a=b=c"),
        ("\\begin{align}\na &= b \\\\[2pt]\nc &= d\n\\end{align}", "block", "a=bc=d"),
        (r"\begin{equation}a\label{one}\end{equation}", "block", "a"),
    ],
)
def test_maths(text, display, symbols):
    (math,) = shown(text).select("math")
    assert (math["display"], math.text.replace("∗", "*")) == (display, symbols)


@pytest.mark.parametrize(
    "text",
    [
        "$50 and $60",
        "$50-$60",
        "50$ or 60$",
        "US$ 50 for one and US$ 60 for the other",
        "$x^$",
        r"$\frac{a}$",
        r"$\nosuch x$",
        r"$\def\a{\a\a}\a$",
        "<script>alert(1)</script>",
        '<b onclick="alert(1)">a</b> <!-- b -->',
    ],
)
def test_shown_as_typed(text):
    assert shown(text).text.strip() == text


@pytest.mark.parametrize("form", ["`{}`", "```\n{}\n```", "~~~\n{}", "    {}"])
def test_code_is_left_alone(form):
    code = '$a<b$ <img src="attachment:my plot.png">'
    assert shown(form.format(code)).code.text.strip() == code


def test_html_inside_maths_is_text():
    page = shown(r"$\text{<script>alert(1)</script>}$")
    assert page.math.text == "<script>alert(1)</script>"
    assert_inert(page)


def test_only_web_and_mail_links_are_live():
    page = shown("[a](https://example.org/$b$) [b](JavaScript:alert(1)) [c](/logout) <data:,d>")
    assert [link.get("href") for link in page("a")] == ["https://example.org/$b$", *[None] * 3]


@pytest.mark.parametrize(
    "text",
    [
        "![a](attachment:my%20plot.png)",
        "![a](<attachment:my plot.png>)",
        '<img src="attachment:my plot.png" width="300" onload="alert(1)">',
        "<div><IMG alt=a\nsrc=attachment:my%20plot.png /></div>",
        f"![a]({PNG})",
        f"<img src='{PNG}'>",
        f"![][a]\n\n[a]: <{PNG}>",
    ],
)
def test_pictures(text):
    page = shown(text)
    assert page.img["src"] == PNG
    assert_inert(page)


def test_a_large_pasted_picture_does_not_make_the_text_too_long():
    assert shown(f"![](data:image/png;base64,{'A' * 2_000_000})").img


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("![](attachment:gone%20.png)", "gone .png"),
        ("![](plots/a.png)", "plots/a.png"),
        ("![](file:///home/a.png)", "file:///home/a.png"),
        ('<img src="C:\\Users\\a.png">', "C:\\Users\\a.png"),
        ("![](https://example.org/a.png)", "https://example.org/a.png"),
        ("![chart](data:image/svg+xml;base64,AAAA)", "chart"),
    ],
)
def test_any_other_picture_is_named(text, name):
    page = shown(text)
    assert page.img is None and f"“{name}” left out" in page.select_one(".note").text


def test_a_repeated_picture_cannot_swell_the_page():
    html = as_html("![](attachment:a)" * 1000, {"a": "data:image/png;base64," + "A" * 4_000_000})
    assert len(html) < 40_000_000 and "too large" in html


PATHOLOGICAL = {
    "long": "a *b " * 400_000,
    "quotes": ">" * 5000,
    "lists": "- " * 5000,
    "brackets": "[" * 5000,
    "emphasis": "*a **a " * 2000 + "a** a* " * 2000,
    "open maths": r"\[\(\begin{a}" * 500,
    "braces": "$" + "{" * 1400 + "}" * 1400 + "$",
    "backslashes": "$$" + "\\" * 20_000,
    "table": "|a" * 3000 + "\n" + "|-" * 3000 + "\n" + "a\n" * 3000,
    "half a surrogate pair": "\ud83d\0",
}


@pytest.mark.parametrize("kind", PATHOLOGICAL)
def test_pathological_text_is_shown_to_its_end(kind):
    assert b"the end" in as_html(PATHOLOGICAL[kind] + " the end").encode()


FRAGMENTS = [
    *"$`\\{}[]()*|->&\"'",
    *["$$", "```", r"\[", r"\]", "![a](", "&lt;", "[a](files/b)", "src=files/"],
    *["\n", "\n\n", " ", "    ", "x", PNG, "javascript:a", "<script>", "<img src=a onerror=b>"],
    *[r"$\href{javascript:a}{b}$", r"$\style{position:fixed}{a}$", r'$\color{" onclick="a}b$'],
    *[r"$\text{</math><svg>}$", r"$\unicode{x3C}script>$", r"\begin{align}", r"\end{align}"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_is_inert_and_passes_through_nbconvert_unchanged(text):
    page = shown(text)
    assert_inert(page)
    cell = strip_files_prefix(markdown2html_mistune(for_formgrader(as_html(text, PICTURES))))
    assert BeautifulSoup(cell, "html.parser").select_one(".prose") == page.div


def test_a_text_that_only_defines_a_link_is_not_called_too_long():
    assert not shown("[a]: https://example.org").text
