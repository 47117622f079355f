"""The picture of the exercise on cuts. A class prints hundreds, so it is a few paths in one ink."""

import base64
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from core.lesson.exercises.answers import Pair, Region
from report.templating.plan import Medium

UNIT = 50  # SVG units to a standard deviation
EDGE = 150  # of the frame, from its centre
DRAWING = Markup(
    '<svg x="-150" y="-150" width="300" height="300" viewBox="-150 -150 300 300" overflow="hidden">'
    '<path d="M{region}Z" fill-opacity="0.14"/></svg>'
    '<g fill="none" stroke="currentColor" stroke-linecap="round">'
    '<path d="M-150 -150V150H150" stroke-width="1.5"/>'
    '<path d="{axes}" stroke-dasharray="5 6" stroke-width="1.2"/>'
    '<path d="{outside}" stroke-width="4.5" stroke-opacity="0.55"/><path d="{inside}" stroke-width="8"/></g>'
    '<g font-family="Source Sans Pro, sans-serif" font-size="21" text-anchor="middle">{names}'
    '<text y="173">{across}</text><text y="-159" transform="rotate(-90)">{up}</text></g>'
)
BOX = "-180 -152 332 332"


def place(point: Pair, scale: float = UNIT) -> str:
    return f"{point[0] * scale:z.0f} {-point[1] * scale:z.0f}"


def dots(points: Iterable[Pair]) -> str:
    return "".join(f"M{place(point)}h.1" for point in points)


@lru_cache(maxsize=32)
def region_picture(region: Region, across: str, up: str, alt: str, medium: Medium) -> Markup:
    ends = [(x * EDGE, y * EDGE) for x, y in region.directions]
    shapes = DRAWING.format(
        region="L".join(map(place, region.corners)),
        axes="".join(f"M{place(end, -1.1)}L{place(end, 1.1)}" for end in ends),
        outside=dots(region.outside),
        inside=dots(region.inside),
        names=Markup().join(
            Markup(f'<text x="{1.25 * x:.0f}" y="{7 - 1.25 * y:.0f}">c{i}</text>')
            for i, (x, y) in enumerate(ends)
        ),
        across=across,
        up=up,
    )
    return as_picture(shapes, alt, medium)


def as_picture(shapes: Markup, alt: str, medium: Medium) -> Markup:
    """On paper it stands beside its exercise. On the web it takes the text's colour."""
    if medium is not Medium.WEB:
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{BOX}">{shapes}</svg>'
        image = Markup('<img class="region" width="256" style="display:block" src="data:%s" alt="%s">')
        return image % (f"image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}", alt)
    drawing = Markup(
        '<svg viewBox="%s" fill="currentColor" role="img" '
        'style="display:block;width:16em;max-width:100%%;margin-bottom:0.5em" aria-label="%s">%s</svg>'
    )
    return drawing % (BOX, alt, shapes)
