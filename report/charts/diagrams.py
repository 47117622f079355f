"""Drawings without axes: keeping against mixing, and the top of the raw tree."""

from itertools import product

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from core.lesson.pictures.branches import Branch
from report.charts import Chart, ChartInputs
from report.charts.canvas import COMPONENTS, INK, KEPT, MUTED, RAW, figure, fit, stroke, to_svg, write
from report.typesetting.numbers import Numbers

LETTERS, KEPT_LETTERS = "ABCDE", "BD"
TILE, LEVEL = 15, 47  # the height of a column's tile, and from one level of the tree to the next


def box(page: Figure, x: float, y: float, size: tuple[float, float], text: str, colour: str) -> None:
    """A tinted box about a centre, with its words."""
    (across, up), (width, height) = page.bbox.size, size
    place = ((x - width / 2) / across, (y - height / 2) / up), width / across, height / up
    page.add_artist(Rectangle(*place, facecolor=(colour, 0.1), edgecolor=colour, linewidth=0.7))
    write(page, x, y, text, ha="center", color=INK)


def choice(inputs: ChartInputs) -> Chart:
    """Five columns become two features, in two ways."""
    words, half = inputs.words, inputs.width / 2
    page, pitch = figure(inputs, 97 if inputs.is_narrow else 88), (half - 14) / len(LETTERS)
    top, foot = page.bbox.height - 23, page.bbox.height - 64
    for left, way, colour in ((1, "keep", KEPT), (half + 13, "mix", COMPONENTS)):
        columns = {letter: left + pitch * (i + 0.5) - 2 for i, letter in enumerate(LETTERS)}
        places = [columns[letter] for letter in KEPT_LETTERS]
        links = zip(places, places, strict=True) if way == "keep" else product(columns.values(), places)
        for start, end in links:
            stroke(page, [(start, top - TILE / 2), (end, foot + TILE / 2)], color=colour, linewidth=0.7)
        for letter, x in columns.items():
            box(page, x, top, (pitch - 4, TILE), letter, RAW)
        for name, x in zip(KEPT_LETTERS if way == "keep" else ("c0", "c1"), places, strict=True):
            box(page, x, foot, (pitch - 4, TILE), name, colour)
        write(page, columns["C"], top + 17, words[f"{way}_title"], ha="center", color=colour)
        note = fit(words[f"{way}_note"], half - 14)
        write(page, columns["C"], (foot - TILE / 2) / 2 - 0.5, note, ha="center", color=MUTED)
    return Chart(to_svg(page))


def levels(node: Branch) -> int:
    return 1 + max(map(levels, node.sides), default=0)


def question(node: Branch, inputs: ChartInputs, width: float) -> str:
    assert node.column is not None
    test = "= 1" if node.binary else f"≥ {Numbers(inputs.language).exact(node.threshold)}"
    return fit(f"{inputs.names[node.column]} {test.replace(' ', chr(160))}?", width, lines=2)


def tree(inputs: ChartInputs) -> Chart:
    assert inputs.pictures
    root, words, numbers = inputs.pictures.tree, inputs.words, Numbers(inputs.language)
    page = figure(inputs, LEVEL * (levels(root) - 1) + 26)

    def draw(node: Branch, x: float, y: float, room: float) -> float:
        """Returns the height of the node's upper edge."""
        if not node.sides:
            rows = words["node_rows"].replace("{count}", numbers.whole(node.rows))
            text = fit(f"{numbers.percent(node.suspects, 0)} {inputs.classes[1]}", room - 8, lines=1)
            box(page, x, y, (room - 4, 24), f"{rows}\n{text}", MUTED)
            return y + 12
        width = min(room - 8, 156)
        text = question(node, inputs, width - 6)
        height = 16 + 9 * text.count("\n")
        for side, way, word in zip(node.sides, (-1, 1), ("no", "yes"), strict=True):
            end = x + way * room / 4
            foot = draw(side, end, y - LEVEL, room / 2)
            elbow = [(x, y - height / 2), (x, y - 19), (end, y - 19), (end, foot)]
            stroke(page, elbow, color=MUTED, linewidth=0.7)
            write(page, end + 3, y - 27, words[word], color=MUTED)
        box(page, x, y, (width, height), text, RAW)
        return y + height / 2

    draw(root, inputs.width / 2, page.bbox.height - 13, inputs.width)
    return Chart(to_svg(page))
