"""HTML that needs no network and no script: templates, Markdown, and formulas."""

import html
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

import jinja2
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bayesnb.grading.store.data import Cell

MAX_FORMULA_LENGTH = 3000
# A formula may be a student's, so it keeps only the attributes that lay it out.
LAYOUT_ATTRIBUTES = """display displaystyle mathvariant stretchy fence form accent
    linethickness columnalign columnspacing rowspacing width minsize maxsize lspace rspace
    movablelimits largeop scriptlevel notation"""


def number(value: float | None) -> str:
    """Points without trailing zeros, and nothing for None."""
    return "" if value is None else f"{round(value, 4):g}"


def count_of(count: int, noun: str) -> str:
    """A count with its noun: 1 answer, 2 answers."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def sentence(message: str) -> str:
    """A check's message with a capital letter, unless it starts with a symbol."""
    return re.sub(r"^(a |[a-z](?=[a-z]+\b))", lambda match: match[0].upper(), message)


@lru_cache(2000)
def markdown(text: str, with_html: bool = False) -> Markup:
    """A key's, a sheet's or a chapter's text as HTML."""
    return Markup(_parser("chapter" if with_html else "sheet").render(text))


def comment(text: str) -> Markup:
    """A marker's comment: plain text, with formulas between dollar signs."""
    return Markup(_parser("comment").render(text))


def students_cell(cell: Cell, picture: Callable[[str], str]) -> Markup:
    """A student's cell with its pictures. Its HTML and links stay text."""
    left = dict(cell.pictures)

    def show(name: str) -> str:
        if name not in cell.pictures:
            return Markup(
                "<em>[a picture that is not inside the notebook: {}]</em>"
            ).format(name[:80])
        left.pop(name, None)
        tag = Markup('<img src="{}" alt="The student\'s picture">')
        return tag.format(picture(cell.pictures[name]))

    if cell.is_code:
        body = Markup("<pre>{}</pre>").format(cell.text)
    else:
        body = Markup(_parser("student").render(cell.text, {"show": show}))
    if cell.output:
        body += Markup('<pre class="output">{}</pre>').format(cell.output)
    return body + Markup().join(map(show, list(left)))


def render(template: str, **values: Any) -> str:
    """Fill a template. Every value is escaped."""
    return _templates().get_template(f"{template}.html").render(values)


def render_in_parts(template: str, **values: Any) -> Iterator[str]:
    """Fill a template a little at a time, for a page that grows with the class."""
    return _templates().get_template(f"{template}.html").generate(values)


def _formula(latex: str, is_block: bool) -> str:
    try:
        # A macro can expand without end.
        if len(latex) > MAX_FORMULA_LENGTH or re.search(
            r"\\(def|(re)?new[a-z]+)\b", latex
        ):
            raise ValueError
        tree = convert_to_element(latex, display="block" if is_block else "inline")
        for node in tree.iter():
            node.text = node.text and html.unescape(node.text)
            node.attrib = {
                k: v for k, v in node.items() if k in LAYOUT_ATTRIBUTES.split()
            }
        return tostring(tree, "unicode", short_empty_elements=False)
    except Exception:  # the converter has an error class for each construct it lacks
        return f"<code>{escape(latex)}</code>"


@cache
def _parser(author: str) -> MarkdownIt:
    if author == "comment":
        parser = MarkdownIt("zero", {"breaks": True}).enable("newline")
    else:
        parser = MarkdownIt("commonmark", {"html": author == "chapter"}).enable("table")
    parser.use(
        dollarmath_plugin,
        renderer=lambda latex, options: _formula(latex, options["display_mode"]),
        double_inline=True,
        allow_labels=False,
        allow_digits=author != "comment",  # so that "$5 or $6" stays as it is
    )
    parser.use(amsmath_plugin, renderer=lambda latex: _formula(latex, True))
    if author == "student":
        parser.disable(["link", "autolink", "reference"])
        parser.add_render_rule(
            "image",
            lambda _, tokens, index, options, env: str(
                env["show"](
                    unquote(tokens[index].attrs["src"]).removeprefix("attachment:")
                )
            ),
        )
    else:  # these pages stand alone, so a link would lead nowhere
        for rule in ("link_open", "link_close"):
            parser.add_render_rule(rule, lambda *_: "")
    return parser


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("bayesnb.grading.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    filters = (markdown, comment, students_cell, number, count_of, sentence)
    templates.filters |= {each.__name__: each for each in filters}
    return templates
