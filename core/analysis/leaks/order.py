"""What the order of the rows allows: shuffling, blocks, or no recommendation at all."""

from dataclasses import dataclass, replace

from core.analysis.leaks import REFUSALS
from core.analysis.leaks.replicates import join_replicates
from core.analysis.leaks.sorted_file import find_sorting
from core.analysis.leaks.stretches import find_stretches
from core.analysis.results import Withheld
from core.data.design import Design
from core.data.table import Table
from core.scoring.units import find_units, kind_of_unit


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


def arrange(table: Table, design: Design) -> tuple[Table, Order]:
    """The table with the units that an analysis deals, and the order that it deals them in."""
    if not table.label:
        return table, Order(shuffled=False)
    table = join_replicates(table, design)
    order = judge_order(table, design)
    is_open = kind_of_unit(table, design) == "row" and not (order.shuffled or design.split_given)
    if is_open and (stretches := find_stretches(table)) is not None:
        table = replace(table, groups=stretches, grouped_as="stretches")
    return table, order
