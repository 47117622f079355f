"""Fitting a chart into a web page, where it shares ids, fonts and the colour scheme with the rest."""

import re

from markupsafe import Markup, escape

from report.charts import PALETTE

COLOURS = {colour: f"var(--{name})" for name, colour in PALETTE.items()}


def inline(svg: str, prefix: str, alt: str) -> Markup:
    def adapt(tag: re.Match[str]) -> str:
        """Only tags change: the text between them may be a user's."""
        text = re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{prefix}-", re.sub(r'^<g id="[^"]*"', "<g", tag[0]))
        return re.sub(r"(?<=: )#[0-9a-f]{6}", lambda colour: COLOURS.get(colour[0], colour[0]), text)

    root = re.search(r'<svg [^>]*(viewBox="[^"]*")[^>]*>', svg)
    assert root
    body = re.sub(r"<style.*?</style>", "", svg[root.end() :], flags=re.DOTALL)
    return Markup(f'<svg {root[1]} role="img" aria-label="{escape(alt)}">{re.sub("<[^>]*>", adapt, body)}')
