"""Fitting a chart into a web page, where it shares ids, fonts and the colour scheme with the rest."""

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from report.charts import Chart

# What web.css says once for every chart, and what says nothing.
NEEDLESS = re.compile(
    r"""font-family: [^;"]*;? ?|font-size: 9px;? ?| transform="rotate\(-?0 [^"]*"| style=""|xlink:(?=href)"""
)
LENGTHS = re.compile(r' (?:d|x|y|width|height)="[^"]*"|translate\([^)]*\)')
BARE_GROUP = re.compile(r"<g>((?:(?!<g[ >]|</g>).)*)</g>", re.DOTALL)


def shortened(lengths: re.Match[str]) -> str:
    """A hundredth of a point is finer than any screen."""
    text = re.sub(r"\d+\.\d+(?![\de])", lambda number: f"{round(float(number[0]), 2):g}", lengths[0])
    return re.sub(r"\s*([MLCQz])\s*", r"\1", text)


def inline(svg: str, prefix: str, alt: str, palette: Mapping[str, str], layout: str) -> Markup:
    variables = {colour: f"var(--{name})" for name, colour in palette.items()}

    def adapt(tag: re.Match[str]) -> str:
        """Only tags change: the text between them may be a user's."""
        text = re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{prefix}-", re.sub(r'^<g id="[^"]*"', "<g", tag[0]))
        text = re.sub(r"(?<=: )#[0-9a-f]{6}", lambda colour: variables.get(colour[0], colour[0]), text)
        return re.sub("(?<=[:;]) ", "", LENGTHS.sub(shortened, NEEDLESS.sub("", text)))

    root = re.search(r'<svg [^>]*(viewBox="[^"]*")[^>]*>', svg)
    assert root
    body = re.sub(r"<style.*?</style>", "", svg[root.end() :], flags=re.DOTALL)
    body, found = re.sub("<[^>]*>", adapt, re.sub(r"\n *(?=<)", "", body).strip()), 1
    while found:
        body, found = BARE_GROUP.subn(r"\1", body)
    return Markup(f'<svg class="{layout}" {root[1]} role="img" aria-label="{escape(alt)}">{body}')


def layouts(chart: Chart) -> dict[str, Chart]:
    """By the class with which web.css shows the one that suits the column."""
    return {"wide": chart, "narrow": chart.narrow} if chart.narrow else {"only": chart}


def inline_chart(chart: Chart, prefix: str, alt: str, palette: Mapping[str, str]) -> Markup:
    return Markup().join(
        inline(drawing.svg, f"{prefix}-{layout[0]}", alt, palette, layout)
        for layout, drawing in layouts(chart).items()
    )
