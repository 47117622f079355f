"""Whatever the accent, text can be read and raw can be told from components."""

from itertools import product

import numpy as np
import pytest

from report.charts.colours import palette, schemes

ACCENTS = [None, "#5d646d", "#1d2126", "#b4530c"]
ACCENTS += ["#" + bytes(parts).hex() for parts in product(range(0, 256, 51), repeat=3)]
# Linear RGB as each eye sees it: Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    parts = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    dark, light = sorted(TO_XYZ[1] @ linear(colour) + 0.05 for colour in (one, other))
    return light / dark


def lab(colour, eye):
    ratios = TO_XYZ @ np.clip(eye @ linear(colour), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(ratios > 0.008856, np.cbrt(ratios), 7.787 * ratios + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.fixture(scope="module")
def every_scheme():
    return [colours for accent in ACCENTS for colours in schemes(accent).values()]


def test_text_keeps_its_contrast(every_scheme):
    for colours, text, ground in product(
        every_scheme, ("ink", "muted", "raw", "components"), ("paper", "wash")
    ):
        assert contrast(colours[text], colours[ground]) >= 4.5, colours


def test_raw_and_components_differ_in_greyscale_and_to_the_colour_blind(every_scheme):
    for colours in every_scheme:
        raw, components = colours["raw"], colours["components"]
        assert contrast(raw, components) >= 1.5, colours
        for eye in EYES.values():
            assert np.linalg.norm(lab(raw, eye) - lab(components, eye)) > 10, colours


def test_no_two_colours_of_a_chart_are_equal():
    assert [accent for accent in ACCENTS if len(set(palette(accent).values())) < 8] == []


def test_a_legible_accent_is_used_as_given():
    assert [palette(accent)["components"] for accent in ("#7A1F5C", "#006633")] == ["#7a1f5c", "#006633"]
