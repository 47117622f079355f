"""The exercise on biplots, read from the picture alone."""

from itertools import combinations

import numpy as np

from core.data.streams import stream
from core.lesson.exercises.biplot import pick_biplot

PLOTS = [pick_biplot(stream(7919 * key)) for key in range(60)]


def test_the_picture_gives_the_answers_that_its_table_does():
    for plot in PLOTS:
        arrows = np.array(plot.arrows) / np.linalg.norm(plot.arrows, axis=1, keepdims=True)
        closest = max(combinations(range(4), 2), key=lambda pair: arrows[pair[0]] @ arrows[pair[1]])
        assert plot.pair_names("PQRS")[plot.which] == "–".join("PQRS"[column] for column in closest)
        assert {1 + (plot.rows @ arrows[column]).argmax() for column in closest} == {plot.highest}
        assert plot.correlation > 0.7 and plot.share > 0.85


def test_every_pair_and_every_row_is_somebodys_answer():
    assert {plot.which for plot in PLOTS} == set(range(6))
    assert {plot.highest for plot in PLOTS} == set(range(1, 8))
