"""What a report says of the table itself, decided here so that templates only choose words."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.analysis.results import Analysis


@dataclass(frozen=True)
class Shape:
    rows: int
    columns: int  # of the file, that are features
    width: int  # those, once text is spread into 0/1 columns
    text_columns: tuple[str, ...]


def heaviest(loadings: Sequence[float], most: int) -> list[int]:
    return sorted(range(len(loadings)), key=lambda column: -abs(loadings[column]))[:most]


def gather_shape(analysis: Analysis) -> Shape:
    return Shape(
        rows=analysis.length,
        columns=len({name for name, _ in analysis.origins}),
        width=len(analysis.origins),
        text_columns=tuple(dict.fromkeys(name for name, level in analysis.origins if level is not None)),
    )
