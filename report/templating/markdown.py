"""Markdown to HTML, with its mathematics set and its pictures embedded."""

import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

from report.templating.plan import Medium
from report.templating.templates import Folders
from report.templating.unclosed import open_fences, open_in_html, refuse
from report.typesetting.formulas import formula_html

# Dollars that cannot open a formula: "US$5", "($)", "$/kWh", and the first of "$5 or ($)".
PRICE = re.compile(r"(?<=[^\W_])\$|\$(?=[)\]/,.;:'’])|\$(?=[^$]*[(\[/–-]\$(?!\$))(?=\d)")


def price(state: StateInline, silent: bool) -> bool:
    if not PRICE.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True


@cache
def parser(medium: Medium) -> MarkdownIt:
    def formula(_: object, tokens: Any, at: int, *__: object) -> str:
        kind = tokens[at].type
        html = str(formula_html(tokens[at].content, kind != "math_inline", medium is not Medium.WEB))
        tag = "div" if kind == "math_block" else "span"
        return html if kind == "math_inline" else f'<{tag} class="equation">{html}</{tag}>'

    result = MarkdownIt("commonmark", {"xhtmlOut": False, "typographer": True}).enable(
        ["table", "smartquotes"]
    )
    result.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    result.inline.ruler.before("math_inline", "price", price)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        result.add_render_rule(kind, formula)
    return result


def check_closed(markdown: str, path: Path) -> None:
    """For Markdown that another program will set."""
    plain = MarkdownIt()
    refuse([*open_fences(plain.parse(markdown)), *open_in_html(plain.render(markdown))], [path])


def to_html(markdown: str, path: Path, folders: Folders, medium: Medium) -> str:
    """Pictures are taken from the templates and embedded, as a page must stand alone."""
    tokens = parser(medium).parse(markdown)
    refuse(open_fences(tokens), [path])
    for image in (child for token in tokens for child in token.children or () if child.type == "image"):
        if not (source := str(image.attrs["src"])).startswith("data:"):
            image.attrs["src"] = folders.data_url(unquote(source))
    return str(parser(medium).renderer.render(tokens, parser(medium).options, {}))
