"""Where a handout's pages end.

Filling each page in turn leaves a hole wherever a figure does not fit. So the text is first measured as
one long galley, and then all the breaks are chosen together. Lengths are in pixels.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from math import inf
from typing import Any

from markupsafe import Markup

PLACE = "/* page breaks */"  # in the style sheet of a document that wants them
TAG = re.compile(r"<(?:p|ul|ol|li|h\d|figure|div|blockquote|table|pre)\b")
# Bookmarks are how WeasyPrint tells where a box lies. An empty first page gives the height of the text area.
GALLEY = """
@page :nth(2) { margin-bottom: -1000000px }
h1, h2, h3, h4, h5, h6 { bookmark-level: none }
main .cell > *, main .cell > * > li + li { bookmark-level: 1; bookmark-label: attr(data-block) }
html::before, body::before, main::after {
  content: ""; display: block; bookmark-level: 1; bookmark-label: "edge"
}
html::before { position: absolute; bottom: 0 }
body::before { break-after: page }
"""
MOST_EMPTY = 1 / 6  # of the text area
SHRINK = 0.12  # the most that an exhibit gives up to fit on a page
GAP = 24  # above a section's title, and round an exhibit
SPARE = 9  # as GAP is rough, and rules and margins do not shrink. What overflows gets a page to itself.
FAULT = 5  # what a hole, or a figure parted from its mention, costs in pages


@dataclass(frozen=True)
class Block:
    number: str
    html: str
    height: float  # with the gap below it
    give: float  # the most space that may be added above it
    take: float  # the most that it can shrink by


def block_of(number: str, html: str, height: float, before: str) -> Block:
    is_figure = html.startswith("<figure")
    if re.match(r'<div[^>]* class="exercise', before):
        give = 70  # more room to write in
    elif html.startswith("<h2"):
        give = GAP
    else:
        give = 14 if is_figure or before.startswith("<figure") else 4 * (before[:2] == html[:2] == "<p")
    return Block(number, html, height, give, SHRINK * (height - GAP) * is_figure)


def strain(blocks: list[Block], start: int, end: int, area: float) -> float:
    """How far such a page must stretch to leave no hole, or shrink to fit. Its limits are 1 and -1."""
    page, is_last = blocks[start:end], end == len(blocks)
    swallowed = GAP if not is_last and blocks[end].html.startswith("<h2") else 0
    empty = area - sum(block.height for block in page) + swallowed
    if empty < SPARE:
        return (empty - SPARE) / max(sum(block.take for block in page), 0.01)
    hole = 0 if is_last else empty + (3 if swallowed else 14) - MOST_EMPTY * area
    return max(hole, 0) / max(sum(block.give for block in page[1:]), 1)


def parting_costs(blocks: list[Block]) -> list[float]:
    """What it costs to start a page with each block."""
    costs = [0.3 * block.html.startswith("<li") for block in blocks] + [0]
    for i, (before, block) in enumerate(pairwise(blocks), 1):
        if re.match(r"<h\d", before.html) or re.match(r'<[uo]l|<div[^>]* class="equation', block.html):
            costs[i] = 3 * FAULT
        if figure := re.match(r'<figure[^>]* id="([^"]*)"', block.html):
            mentions = (j for j in range(max(i - 3, 0), i) if f'href="#{figure[1]}"' in blocks[j].html)
            for j in range(next(mentions, i), i):
                costs[j + 1] += FAULT
    return costs


def page_starts(blocks: list[Block], area: float) -> list[int]:
    """The cheapest way through the blocks, ending with their count; empty if one is higher than a page."""
    costs = parting_costs(blocks)
    best: list[tuple[float, list[int]]] = [(0, [0])]
    for end in range(1, len(blocks) + 1):
        ways: list[tuple[float, list[int]]] = [(inf, [])]
        for start in reversed(range(end)):
            if (needed := strain(blocks, start, end, area)) < -1:
                break
            cost = 1 + costs[end] + (FAULT + min(needed, 10) if needed > 1 else abs(needed) / 2)
            ways.append((best[start][0] + cost, [*best[start][1], end]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def page_rules(blocks: list[Block], area: float) -> Iterator[str]:
    """Each break, and over each page the name of the section that takes up the most of it."""
    title = ""
    for page, (start, end) in enumerate(pairwise(page_starts(blocks, area)), 1):
        heights: Counter[str] = Counter()
        needed = min(strain(blocks, start, end, area), 1)
        for block in blocks[start:end]:
            if heading := re.match(r'<h2.*?<span class="title">(.*?)</h2>', block.html, re.DOTALL):
                title = Markup(heading[1]).striptags()
            heights[title] += round(block.height)
            selector = f'[data-block="{block.number}"]'
            if needed < 0 and block.take:
                yield f"{selector} {{ font-size: {1 + SHRINK * needed:.4f}em }}"
            if block is not blocks[start] and needed > 0:
                yield f"{selector} {{ padding-top: {needed * block.give:.1f}px }}" if block.give else ""
            elif block is blocks[start] and start:
                yield f"{selector} {{ break-before: page; margin-top: 0 !important }}"
        if start:
            head = "".join(f"\\{ord(letter):06x}" for letter in heights.most_common(1)[0][0])
            yield f'@page :nth({page}) {{ @top-right {{ content: "{head}" }} }}'


def with_page_breaks(document: str, lay_out: Callable[[str], Any]) -> str:
    """`lay_out` gives WeasyPrint's document. One whose author forces a break is left as it is."""
    if PLACE not in document:
        return document
    numbers = count()
    marked = TAG.sub(lambda tag: f'{tag[0]} data-block="{next(numbers)}"', document)
    pages = lay_out(marked.replace(PLACE, GALLEY, 1)).pages
    if len(pages) != 2:
        return document.replace(PLACE, "", 1)
    top, foot = sorted(y for _, _, (_, y), _ in pages[0].bookmarks)
    labels, tops = zip(*((label, y) for _, label, (_, y), _ in pages[1].bookmarks if label), strict=True)
    places = [tag.start() for tag in TAG.finditer(marked)]
    parts = [marked[a:b] for a, b in pairwise([*(places[int(label)] for label in labels[:-1]), len(marked)])]
    heights = [b - a for a, b in pairwise([top, *tops[1:]])]  # the first takes the document's title with it
    blocks = list(map(block_of, labels, parts, heights, ["", *parts]))
    return marked.replace(PLACE, "\n".join(page_rules(blocks, foot - top)), 1)
