"""matplotlib's SVG without what draws nothing. Pages get smaller, and PDFs take much less time."""

import re

from report.charts.typefaces import FALLBACK, SANS

SIZE = 9
# Said once at the root, in place of on every text.
ROOT = (
    f"""font-family="'{SANS.family}', '{FALLBACK.family}', sans-serif" font-size="{SIZE}px" """
    'stroke-linejoin="round"'
)
NEEDLESS = re.compile(rf"""font-family: [^;"]*;? ?|font-size: {SIZE}px;? ?| transform="rotate\(-?0 [^"]*\"""")
INVISIBLE = re.compile(r'<g/>|<path d="[^"]*" style="fill: none"/>| style=""')
LENGTHS = re.compile(r' (?:d|x|y|width|height)="[^"]*"|translate\([^)]*\)')
BARE_GROUP = re.compile(r"<g>((?:(?!<g[ >]|</g>).)*)</g>", re.DOTALL)


def shortened(lengths: re.Match[str]) -> str:
    """A hundredth of a point is finer than any screen or printer."""
    text = re.sub(r"\d+\.\d+(?![\de])", lambda number: f"{round(float(number[0]), 2):g}", lengths[0])
    return re.sub(r"\s*([MLCQz])\s*", r"\1", text)


def compact(svg: str) -> str:
    def shorter(tag: re.Match[str]) -> str:
        """Only tags change: the text between them may be a user's."""
        text = NEEDLESS.sub("", re.sub(r'^<g id="[^"]*"', "<g", tag[0]))
        return LENGTHS.sub(shortened, INVISIBLE.sub("", text))

    svg = re.sub(r"(?<=>)\n *(?=<)", "", svg[svg.index("<svg") :])
    svg = re.sub(r"<style.*?</style>", "<style></style>", svg, count=1, flags=re.DOTALL)
    svg, found = re.sub("<[^>]*>", shorter, svg).replace(">", f" {ROOT}>", 1), 1
    while found:
        svg, found = BARE_GROUP.subn(r"\1", svg)
    return svg
