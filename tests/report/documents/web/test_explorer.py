"""The slider, the picker and the two toys."""

import json
import re
from math import cos, radians, sin

import numpy as np
import pytest

from core.lesson.pictures.turn import turned_boundaries
from tests.report.documents.web.waiting import soon

pytestmark = pytest.mark.slow


def results_of(lesson):
    return json.loads((lesson / "site" / "results.json").read_bytes())


def points_of(path):
    return np.array(re.findall(r"M(-?[\d.]+) (-?[\d.]+)", path.get_attribute("d")), dtype=float)


def spot(plot, angle):
    """Where to point at a picture, at an angle about its centre."""
    plot.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    box = plot.bounding_box()
    reach, angle = 0.4 * box["width"], radians(angle)
    return box["x"] + box["width"] / 2 + reach * cos(angle), box["y"] + box["height"] / 2 - reach * sin(angle)


def test_the_slider_follows_the_keyboard_through_every_k(lesson, visit):
    results, page = results_of(lesson), visit(lesson / "site" / "en.html")
    figure = page.locator("#en-share_accuracy_chart")
    figure.locator("input").focus()
    page.keyboard.press("Home")
    for row in results["first_k"]:
        assert soon(figure.locator("dd").all_inner_texts) == [
            str(row["k"]),
            f"{row['share']:.1%}",
            f"{row['test']:.4f}",
            f"{row['interval']['low']:.3f}–{row['interval']['high']:.3f}",
            f"{results['raw']['right'] - row['right']} rows behind",
        ]
        for chart in figure.locator("svg.wide, svg.narrow").all():
            drawn = chart.locator("use").evaluate_all(
                "all => all.map(use => [use.x.baseVal.value, use.y.baseVal.value])"
            )
            rings = points_of(chart.locator(".marker"))
            assert len(rings) == 2
            assert all(np.abs(drawn - ring).sum(axis=1).min() < 0.2 for ring in rings)
        page.keyboard.press("ArrowRight")


def test_the_picker_shows_one_component_by_keyboard(lesson, visit):
    loadings, page = results_of(lesson)["components"][3]["loadings"], visit(lesson / "site" / "tr.html")
    page.locator(".picker summary").focus()
    for key in ("Enter", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    table = page.locator(".picker table:visible")
    assert soon(lambda: table.locator("caption").inner_text().startswith("c3"))
    figures = [cell.replace(",", ".").replace("−", "-") for cell in table.locator("td").all_inner_texts()]
    assert list(map(float, figures)) == pytest.approx(loadings, abs=0.005)
    widths = [bar.bounding_box()["width"] for bar in table.locator(".bar").all()]
    largest = max(map(abs, loadings))
    assert [width / max(widths) for width in widths] == pytest.approx(
        [abs(value) / largest for value in loadings], abs=0.01
    )


def test_the_pickers_bars_show_in_forced_colours(lesson, visit):
    page = visit(lesson / "site" / "en.html", forced_colors="active")
    page.click(".picker summary")
    assert soon(page.locator(".picker .bar:visible").count)
    colours = "all => all.map(item => getComputedStyle(item).backgroundColor)"
    bars = set(page.locator(".picker .bar:visible").evaluate_all(colours))
    assert len(bars) == 2 and bars.isdisjoint(page.locator(".picker, html").evaluate_all(colours))


def test_both_languages_controls_move_together_and_agree_with_their_figures_after_back(reader):
    reader.open("index.html")
    reader.click("#en-share_accuracy_chart input")
    reader.press("End")
    reader.click("#en-loadings_chart summary")
    reader.run("document.querySelector('#en-loadings_chart select').focus()")
    for _ in range(7):
        reader.press("ArrowDown")
    for leave in (lambda: None, lambda: (reader.open("en.html"), reader.back()), reader.reload):
        leave()
        assert reader.shows("[name=k]", "item.valueAsNumber + 1") == [13, 13]
        assert reader.shows("[data-show=k]", "item.textContent") == ["13", "13"]
        assert reader.shows(".picker select", "item.value") == ["c9", "c9"]
        assert reader.shows(".picker caption", "item.textContent.slice(0, 2)") == ["c9", "c9"]


def test_the_line_turns_by_keyboard_and_its_variance_peaks_at_the_first_component(lesson, visit):
    page = visit(lesson / "site" / "en.html")
    toy = page.locator(".line-toy")
    toy.locator("input").press("ArrowRight")
    assert soon(lambda: toy.locator("input").get_attribute("aria-valuetext")) == "1°"
    variances = toy.evaluate("""toy => Array.from({length: 180}, (_, angle) => {
        Object.assign(toy.querySelector("input"), {value: angle}).dispatchEvent(new Event("input"));
        return Number(toy.querySelector("[data-show=variance]").textContent);
    })""")
    assert variances[0] == variances[90] == 1
    assert (variances[45], variances[135]) == (max(variances), min(variances))
    assert variances[45] + variances[135] == pytest.approx(2, abs=0.001) and variances[45] > 1.3
    toy.get_by_role("button", name="Turn to u").press("Enter")
    assert soon(lambda: toy.locator("input").get_attribute("aria-valuetext")) == "45°"
    assert soon(lambda: toy.locator("[aria-live=polite].note").inner_text().startswith("This is u"))


def test_a_drag_turns_the_line_and_the_points_fall_onto_it(lesson, visit):
    page = visit(lesson / "site" / "index.html")
    plot = page.locator(".line-toy .cloud").last
    page.mouse.move(*spot(plot, 10))
    page.mouse.down()
    page.mouse.move(*spot(plot, 300), steps=3)
    page.mouse.up()
    assert soon(page.locator(".line-toy .value").all_inner_texts) == ["120°", "120°"]
    line = np.array([cos(radians(120)), -sin(radians(120))])
    points, feet = points_of(plot.locator(".points")), points_of(plot.locator(".feet"))
    assert len(points) > 30 and feet == pytest.approx(np.outer(points @ line, line), abs=0.1)


def test_a_finger_turns_the_boundary_and_can_still_scroll_the_page(lesson, visit):
    page = visit(lesson / "site" / "en.html", 360, 640, has_touch=True, is_mobile=True)
    plot, value = page.locator(".boundary-toy .plot").first, page.locator(".boundary-toy .value")
    session = page.context.new_cdp_session(page)

    def swipe(start, stop):
        for i, (x, y) in enumerate(np.linspace(start, stop, 8)):
            touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.touchscreen.tap(*spot(plot, 120))
    assert soon(value.inner_text) == "30°"
    swipe(spot(plot, 120), spot(plot, 45))
    assert soon(value.inner_text) == "135°"
    swipe(spot(plot, 45), spot(plot, -45))  # straight down, from the line itself
    assert soon(value.inner_text) == "45°"
    start, stop, before = spot(plot, 270), spot(plot, 90), page.evaluate("scrollY")
    swipe(start, stop)
    page.wait_for_function(f"scrollY > {before}")
    assert soon(value.inner_text) == "45°"


def test_the_boundary_shows_both_trees_at_every_angle(lesson, visit):
    page, turn = visit(lesson / "site" / "en.html"), turned_boundaries()
    toy = page.locator(".boundary-toy")
    toy.locator("input").focus()
    for boundary in turn.boundaries:
        ones = np.array(turn.points)[np.array(boundary.labels) == 1] * (100, -100)
        for side, tree in (("raw", boundary.raw), ("components", boundary.components)):
            panel = toy.locator(f".{side}")
            assert soon(panel.locator("dd").all_inner_texts) == [str(tree.cuts), f"{tree.accuracy:.3f}"]
            assert points_of(panel.locator(".ones")) == pytest.approx(ones)
            shaded = "(area, ones) => ones.filter(([x, y]) => area.isPointInFill(new DOMPoint(x, y))).length"
            assert panel.locator(".regions").evaluate(shaded, ones.tolist()) > 0.85 * len(ones)
        assert ("staircase" in toy.locator(".note").inner_text()) == (
            min(boundary.raw.cuts, boundary.components.cuts) > 1
        )
        page.keyboard.press("ArrowRight")


def test_without_javascript_the_printed_figures_stand_alone(lesson, visit):
    page = visit(lesson / "site" / "index.html", java_script_enabled=False)
    for name in ("cloud", "turn", "share_accuracy"):
        assert soon(page.locator(f".{name}_chart svg:visible").count) == 2
    assert soon(page.locator(".slider:visible").count) == 0
