"""How few components, or kept columns, the winner can do with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.analysis.catalogue import MODELS
from core.analysis.decision import is_within
from core.analysis.winner import CLOSER_LOOKS, Choice, by_merit
from core.lesson.comparison import Gathered, Runner, Tally, gather
from core.lesson.results import Fewer, FewerColumns, FewerComponents
from core.lesson.series import Series, series
from core.scoring.split import evenly, split_table


def growing_ks(most: int) -> Iterator[int]:
    k, following = 1, 2
    while k <= most:
        yield k
        k, following = following, k + following


def try_fewer(choice: Choice, number: int, asked: Sequence[tuple[str, int]]) -> Gathered:
    """Each way at each k, on one re-split."""
    fitted = choice.fit(split_table(choice.table, choice.design, number))
    columns = by_merit(fitted)
    found: Gathered = {}
    for way, k in asked:
        if way == "components":
            found[way, k] = [replace(choice, k=k).tally(fitted)]
        else:
            found["kept", k] = list(columns)[:k]
            places = np.sort(np.concatenate([columns[name] for name in found["kept", k]]))
            found[way, k] = [replace(choice, k=None).tally(fitted, places)]
    return found


def find_fewer(choice: Choice, rank: int, numbers: list[int], tallies: list[Tally], run: Runner) -> Fewer:
    """`tallies` are the winner's own, on the re-splits that have these numbers."""
    design, looks = choice.design, evenly(len(numbers), CLOSER_LOOKS)
    own = series([tallies[i] for i in looks], design.balanced)[0]
    most = {"components": min(choice.table.width // 2, rank), "columns": len(choice.table.columns) // 2}
    waiting = [(way, k) for way in most for k in growing_ks(most[way])]
    tried: dict[str, dict[int, Series]] = {way: {} for way in most}
    enough: dict[str, int] = {}
    found: Gathered = {}
    while waiting:
        # Only for a slow model does stopping early save more than fitting the components again costs.
        smallest, is_slow = min(k for _, k in waiting), MODELS[choice.model].slow
        asked = [(way, k) for way, k in waiting if k == smallest or not is_slow]
        title = f"Trying fewer features ({smallest})" if is_slow else "Trying fewer features"
        found |= gather(run([partial(try_fewer, choice, numbers[i], asked) for i in looks], title))
        for way, k in asked:
            tried[way][k] = series(found[way, k], design.balanced)
            if is_within(tried[way][k].validation_means[0], own.validation_means[0], design.margin):
                enough.setdefault(way, k)
        waiting = [(way, k) for way, k in waiting if k not in tried[way] and way not in enough]

    components = columns = None
    if k := enough.get("components", 0):
        components = FewerComponents(k, tried["components"][k].less(own))
    if k := enough.get("columns", 0):
        names = tuple(name for name, _ in Counter(found["kept", k]).most_common(k))
        columns = FewerColumns(k, tried["columns"][k].less(own), names)
    curves = (tuple((k, item.mean) for k, item in tried[way].items()) for way in most)
    return Fewer(components, columns, own.mean, *curves)
