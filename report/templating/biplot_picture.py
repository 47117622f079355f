"""The picture of the exercise on biplots: named arrows and numbered rows, in one ink."""

from collections.abc import Sequence
from math import hypot

from markupsafe import Markup

from core.lesson.exercises.answers import ARROW, Biplot, Pair, name_place
from report.templating.plan import Medium
from report.templating.region_picture import EDGE, as_picture, place

REACH = EDGE - 14  # of the farthest mark's centre
HEAD = 11, 4  # an arrowhead's length and half its width
DRAWING = Markup(
    '<g fill="none" stroke="currentColor">'
    '<path d="M-150 -150V150H150" stroke-width="1.5"/>'
    '<path d="M-150 0H150M0 -150V150" stroke-dasharray="2 6" stroke-opacity="0.55"/>'
    '<path d="{shafts}" stroke-width="2"/></g><path d="{heads}"/>'
    '<g fill="#fff" stroke="currentColor">{discs}</g>'
    '<g font-family="Source Sans Pro, sans-serif" font-size="21" text-anchor="middle">{names}'
    '<g fill="#000" font-size="19">{numbers}</g>'
    '<text y="173">c0</text><text y="-159" transform="rotate(-90)">c1</text></g>'
)


def scaled(points: Sequence[Pair], unit: float) -> list[Pair]:
    return [(x * unit, y * unit) for x, y in points]


def head(tip: Pair) -> str:
    (x, y), (length, half) = tip, (part / hypot(*tip) for part in HEAD)
    corners = [(x - length * x + side * half * y, y - length * y - side * half * x) for side in (1, -1)]
    return "M" + "L".join(place(corner, 1) for corner in (tip, *corners)) + "Z"


def disc(centre: Pair) -> Markup:
    return Markup('<circle cx="%s" cy="%s" r="11"/>') % tuple(place(centre, 1).split())


def text(centre: Pair, words: object) -> Markup:
    baseline = centre[0], centre[1] - 6.5
    return Markup('<text x="%s" y="%s">%s</text>') % (*place(baseline, 1).split(), words)


def biplot_picture(plot: Biplot, names: Sequence[str], alt: str, medium: Medium) -> Markup:
    named = list(map(name_place, plot.arrows))
    unit = REACH / max(abs(part) for mark in (*plot.rows, *named) for part in mark)
    tips, named, rows = scaled(plot.arrows, ARROW * unit), scaled(named, unit), scaled(plot.rows, unit)
    shapes = DRAWING.format(
        shafts="".join(f"M0 0L{place(tip, 0.92)}" for tip in tips),
        heads="".join(map(head, tips)),
        discs=Markup().join(map(disc, rows)),
        names=Markup().join(map(text, named, names)),
        numbers=Markup().join(text(row, number) for number, row in enumerate(rows, 1)),
    )
    return as_picture(shapes, alt, medium)
