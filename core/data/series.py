"""Columns that are one numbered series, as a spectrum's wavelengths are."""

import re
from collections import Counter
from collections.abc import Sequence

NUMBERED = re.compile(r"(.*?)(\d+(?:[.,]\d+)?)(\D*)")
FEWEST, LEAST_PART = 50, 0.9  # of the columns


def numbered_series(names: Sequence[str]) -> dict[str, float]:
    """Each member's number, by its name. It is empty unless the series is nearly all of the columns."""
    parts = {name: found.groups() for name in names if (found := NUMBERED.fullmatch(name))}
    stems = Counter((before, after) for before, _, after in parts.values())
    if not stems:
        return {}
    ((stem, count),) = stems.most_common(1)
    if count < max(FEWEST, LEAST_PART * len(names)):
        return {}
    members = {name: number for name, (before, number, after) in parts.items() if (before, after) == stem}
    return {name: float(number.replace(",", ".")) for name, number in members.items()}
