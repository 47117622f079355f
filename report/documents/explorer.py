"""What the page's sliders show at each step. It is all worded here, so the script only looks it up."""

from collections.abc import Iterable, Mapping, Sequence
from math import atan2, cos, degrees, radians, sin
from typing import Any

from core.lesson.pictures.cloud import Cloud
from core.lesson.pictures.regions import Point
from core.lesson.pictures.turn import Boundary, TreeMap, Turn
from report.charts import Chart
from report.documents.inline_svg import by_width
from report.templating.edition import Edition
from report.typesetting.numbers import Numbers

UNIT = 100  # of a toy's drawing, in one standard deviation
REACH = 3.5  # standard deviations from the centre of the line's drawing to its edge
CURVE_HEIGHT = 70  # of the drawing of variance against angle; two standardised columns have 2 in all


def k_steps(edition: Edition, charts: Mapping[str, Chart]) -> list[dict[str, Any]]:
    numbers, gaps = Numbers(edition.locale), edition.context["f"].against_raw
    drawings = by_width(charts["share_accuracy"]).values()
    return [
        {
            "marks": [drawing.points_by_k[i] for drawing in drawings],
            "value": f"k = {numbers.whole(row.k)}",
            "k": numbers.whole(row.k),
            "share": numbers.percent(row.share),
            "accuracy": numbers.fixed(row.test),
            "interval": f"{numbers.fixed(row.interval.low, 3)}–{numbers.fixed(row.interval.high, 3)}",
            "rows": edition.label("explorer.rows", gap=gaps[row.k]).striptags(),
        }
        for i, row in enumerate(edition.results.first_k)
    ]


def drawn(point: Point) -> tuple[int, int]:
    """In SVG, y runs downward."""
    return round(UNIT * point[0]), round(-UNIT * point[1])


def path(lines: Iterable[Sequence[Point]]) -> str:
    return "".join("M" + " ".join("{} {}".format(*drawn(point)) for point in line) for line in lines)


def angle_of(direction: Point) -> int:
    """A line's, in degrees anticlockwise from the first column."""
    return round(degrees(atan2(direction[1], direction[0]))) % 180


def line_toy(edition: Edition, cloud: Cloud) -> dict[str, Any]:
    numbers, (c0, c1) = Numbers(edition.locale), map(angle_of, cloud.directions)
    names = edition.language.labels.group("column") | edition.context["display"]
    across, up = (names[column] for column in cloud.columns)
    notes = {
        0: edition.label("line_toy.on_column", column=across),
        90: edition.label("line_toy.on_column", column=up),
        c0: edition.label("line_toy.on_c0"),
        c1: edition.label("line_toy.on_c1"),
    }
    points = [drawn(point) for point in cloud.points if max(map(abs, point)) < REACH]
    between = edition.label("line_toy.between").striptags()
    heights = [round(CURVE_HEIGHT * (1 - variance / 2), 1) for variance in cloud.variance_by_angle]
    steps = [
        {"value": f"{angle}°", "variance": numbers.fixed(variance, 3), "height": heights[angle]}
        | ({"note": notes[angle].striptags()} if angle in notes else {})
        for angle, variance in enumerate(cloud.variance_by_angle)
    ]
    return {
        "data": {"steps": steps, "usual": {"note": between}, "points": points},
        "curve": "M" + " ".join(f"{angle} {height}" for angle, height in enumerate([*heights, heights[0]])),
        "across": across,
        "up": up,
        "c0": c0,
        "c1": c1,
    }


def true_boundary(turn: Turn, boundary: Boundary) -> str:
    """The line through the first point of class 1, across the direction that the label follows."""
    x, y = cos(radians(boundary.angle)), sin(radians(boundary.angle))
    start = min(a * x + b * y for (a, b), label in zip(turn.points, boundary.labels, strict=True) if label)
    return path([[(start * x - far * y, start * y + far * x) for far in (-6, 6)]])


def boundary_toy(edition: Edition, turn: Turn) -> dict[str, Any]:
    numbers, (c0, c1) = Numbers(edition.locale), map(angle_of, turn.directions)
    notes = {0: "on_column", 90: "on_column", c0: "on_c0", c1: "on_c1"}

    def tree(side: str, drawing: TreeMap) -> dict[str, str]:
        return {
            f"{side}_regions": path(drawing.regions),
            f"{side}_border": path(drawing.border),
            f"{side}_cuts": numbers.whole(drawing.cuts),
            f"{side}_accuracy": numbers.fixed(drawing.accuracy, 3),
        }

    steps = [
        {
            "value": f"{boundary.angle}°",
            "note": edition.label(f"boundary_toy.{notes.get(boundary.angle, 'between')}").striptags(),
            "labels": "".join(map(str, boundary.labels)),
            "truth": true_boundary(turn, boundary),
        }
        | tree("raw", boundary.raw)
        | tree("components", boundary.components)
        for boundary in turn.boundaries
    ]
    return {"data": {"steps": steps, "points": list(map(drawn, turn.points))}, "c0": c0, "c1": c1}


def explorers(edition: Edition, charts: Mapping[str, Chart]) -> dict[str, Any]:
    """The variables of the slider and of the two toys, which only the subscriber table has."""
    found: dict[str, Any] = {"explorer": k_steps(edition, charts) if "share_accuracy" in charts else []}
    if pictures := edition.context["p"]:
        found["line_toy"] = line_toy(edition, pictures.cloud)
        found["boundary_toy"] = boundary_toy(edition, pictures.turn)
    return found
