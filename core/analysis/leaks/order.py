"""What the order of the rows allows: shuffling, blocks, or no recommendation at all."""

from dataclasses import dataclass

from core.analysis.leaks import REFUSALS
from core.analysis.leaks.sorted_file import find_sorting
from core.analysis.results import Withheld
from core.data.design import Design
from core.data.table import Table
from core.scoring.units import find_units


@dataclass(frozen=True)
class Order:
    shuffled: bool
    sorted_by: str | None = None
    withheld: Withheld | None = None


def judge_order(table: Table, design: Design) -> Order:
    """A --split that is given is the user's word on the order, and no rule goes against it."""
    if design.split == "shuffled":
        return Order(shuffled=True)
    sorting = find_sorting(table, find_units(table, design))
    sorted_by = sorting.column if sorting else None
    if design.split_given:
        return Order(shuffled=False, sorted_by=sorted_by)
    withheld = next((reason for reason, is_found in REFUSALS.items() if is_found(table, design)), None)
    shuffled = bool(sorting and sorting.shuffle and not withheld)
    return Order(shuffled=shuffled, sorted_by=sorted_by, withheld=withheld)
