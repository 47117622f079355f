"""What a report says of the table itself, decided here so that templates only choose words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, takewhile, zip_longest
from math import ceil
from typing import Literal

from core.analysis.results import Analysis
from core.data.series import numbered_series

MOST_PARTS = 3  # components that get a sentence and their loadings
STRONG = 0.6  # of a component's largest loading, for a column to be named
MOST_NAMED = 5  # on each side of a component
LEVEL = 0.95  # of the loadings, that have one sign in a component that is an overall level
MOST_ROWS = 15  # of loading bars
MOST_ARROWS = 6
MOST_UNUSUAL = 10
FEWEST_BARS, MOST_BARS = 10, 30  # of the scree plot


@dataclass(frozen=True)
class Side:
    """The strong columns whose loadings on a component have one sign."""

    columns: tuple[int, ...] = ()  # the strongest first
    others: int = 0  # as strong, and too many to name
    ends: tuple[int, int] | None = None  # in a series, those of the stretch around the strongest


@dataclass(frozen=True)
class Part:
    """A component that stands clear of chance. Its largest loading is positive, so `rising` has a column."""

    number: int  # from 1
    share: float
    loadings: tuple[float, ...]
    rising: Side
    falling: Side
    positive: int  # how many loadings are

    @property
    def kind(self) -> Literal["level", "together", "contrast", "single"]:
        """A level is shared by nearly all the columns, and has too many strong ones to name."""
        if self.rising.others and not self.falling.columns and self.positive >= LEVEL * len(self.loadings):
            return "level"
        if self.rising.ends or self.rising.columns[1:]:
            return "together"
        return "contrast" if self.falling.columns else "single"


@dataclass(frozen=True)
class Shape:
    rows: int
    columns: int  # of the file, that are features
    width: int  # those, once text is spread into 0/1 columns
    text_columns: tuple[str, ...]
    series: tuple[tuple[float, int], ...]  # (number, column) along its axis; empty for any other table
    finding: Literal["some", "none", "single"]  # of the components that are clear; "single" with only one
    clear: int
    clear_share: float
    second_is_chance: bool  # although the first is clear
    bars: int  # the components in the scree plot
    parts: tuple[Part, ...]
    loaded: tuple[int, ...]  # the columns that have loading bars
    arrows: tuple[int, ...]  # those that have an arrow in the scores plot
    followed: tuple[tuple[int, float], ...]  # (component, the part of its variance that the label explains)
    unusual: tuple[int, ...]  # the furthest of the unusual rows
    more_unusual: bool  # than those


def heaviest(loadings: Sequence[float], most: int) -> list[int]:
    return sorted(range(len(loadings)), key=lambda column: -abs(loadings[column]))[:most]


def series_of(analysis: Analysis) -> tuple[tuple[float, int], ...]:
    numbers = numbered_series(analysis.columns)
    places = enumerate(analysis.columns)
    return tuple(sorted((numbers[name], column) for column, name in places if name in numbers))


def find_side(loadings: Sequence[float], sign: int, along: Sequence[int]) -> Side:
    """`along` has a series' columns in order."""
    least = STRONG * max(map(abs, loadings))

    def is_strong(column: int) -> bool:
        return sign * loadings[column] >= least

    strong = list(filter(is_strong, heaviest(loadings, len(loadings))))
    if strong and strong[0] in along:
        peak = along.index(strong[0])
        *_, first = takewhile(is_strong, along[peak::-1])
        *_, last = takewhile(is_strong, along[peak:])
        outside = len(strong) - (along.index(last) - along.index(first) + 1)
        return Side((strong[0],), outside, (first, last) if first != last else None)
    return Side(tuple(strong[:MOST_NAMED]), len(strong[MOST_NAMED:]))


def find_part(number: int, share: float, loadings: tuple[float, ...], along: Sequence[int]) -> Part:
    rising, falling = find_side(loadings, 1, along), find_side(loadings, -1, along)
    return Part(number, share, loadings, rising, falling, sum(loading > 0 for loading in loadings))


def in_turn(lists: Sequence[Sequence[int]], most: int) -> list[int]:
    """The first of each list, then the second of each, and so on, with none twice."""
    mixed = (item for item in chain(*zip_longest(*lists)) if item is not None)
    return list(dict.fromkeys(mixed))[:most]


def loaded_columns(parts: Sequence[Part]) -> tuple[int, ...]:
    """Each component's heaviest, from its most positive loading down, and none twice."""
    chosen: list[int] = []
    for left, part in zip(range(len(parts), 0, -1), parts, strict=True):
        room = ceil((min(MOST_ROWS, len(part.loadings)) - len(chosen)) / left)
        own = [column for column in heaviest(part.loadings, MOST_ROWS) if column not in chosen][:room]
        chosen += sorted(own, key=part.loadings.__getitem__, reverse=True)
    return tuple(chosen)


def arrow_columns(parts: Sequence[Part], width: int) -> tuple[int, ...]:
    if parts and width <= MOST_ARROWS:
        return tuple(range(width))
    sides = [side.columns for part in parts[:2] for side in (part.rising, part.falling)]
    return tuple(in_turn(sides, MOST_ARROWS))


def gather_shape(analysis: Analysis) -> Shape:
    structure, series = analysis.structure, series_of(analysis)
    along = [column for _, column in series]
    parts = tuple(
        find_part(number, share, loadings, along)
        for number, share, loadings in zip(
            range(1, min(structure.clear, MOST_PARTS) + 1), structure.shares, structure.loadings, strict=False
        )
    )
    merits = structure.scores.merits if structure.scores else ()
    return Shape(
        rows=analysis.length,
        columns=len({name for name, _ in analysis.origins}),
        width=len(analysis.origins),
        text_columns=tuple(dict.fromkeys(name for name, level in analysis.origins if level is not None)),
        series=series,
        finding="some" if structure.clear else "none" if structure.shares[1:] else "single",
        clear=structure.clear,
        clear_share=sum(structure.shares[: structure.clear]),
        second_is_chance=structure.clear == 1,
        bars=min(max(structure.clear + 3, FEWEST_BARS), MOST_BARS, len(structure.shares)),
        parts=parts,
        loaded=loaded_columns(parts),
        arrows=arrow_columns(parts, len(analysis.origins)),
        followed=tuple((number, merit) for number, merit in enumerate(merits, 1) if merit),
        unusual=structure.unusual[:MOST_UNUSUAL],
        more_unusual=len(structure.unusual) > MOST_UNUSUAL,
    )
