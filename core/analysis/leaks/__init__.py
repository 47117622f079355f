"""What would make a score too good. A rule is a file, a row here, and its words in warnings.toml."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.analysis.leaks.bands import band_copies
from core.analysis.leaks.categories import plain_copies, rare_class_copies
from core.analysis.leaks.copies import CopyRule, leave_copies
from core.analysis.leaks.drift import tells_time
from core.analysis.leaks.giveaways import giveaways
from core.analysis.leaks.groups import take_subjects
from core.analysis.leaks.ids import take_ids
from core.analysis.leaks.interpolation import is_interpolated
from core.analysis.leaks.one_level import one_level_copies
from core.analysis.leaks.one_unit import one_unit
from core.analysis.leaks.parts import part_copies
from core.analysis.leaks.ranks import rank_copies
from core.analysis.leaks.series import leave_descriptions
from core.analysis.leaks.too_good import too_good
from core.analysis.results import Withheld
from core.data.design import Design
from core.data.table import Table
from core.reading.account import Reading
from core.scoring.folds import Fold

COPIES = (
    CopyRule(plain_copies, told_as=None),
    CopyRule(rare_class_copies, told_as="copy_rare"),
    CopyRule(one_level_copies, told_as="copy_level"),
    CopyRule(rank_copies, told_as="copy_ranks", spares_curve=True),
    CopyRule(band_copies, told_as="copy_bands"),
    CopyRule(part_copies, told_as="copy_parts", spares_curve=True),
)
# What is no feature, in this order. screening.py applies them, for a lesson too. --keep overrules.
SCREENS: tuple[Callable[[Reading], Reading], ...] = (
    take_subjects,
    take_ids,
    partial(leave_copies, rules=COPIES),
    leave_descriptions,
)
# What no split can mend. order.py applies them, with the rules on units and order. --split overrules.
REFUSALS: dict[Withheld, Callable[[Table, Design], bool]] = {
    "interpolated": lambda table, _: is_interpolated(table),
    "time": tells_time,
}
# What is only told, by its field of `Warnings`. suspicions.py applies them.
SUSPICIONS: dict[str, Callable[[Table, Design, Fold], Any]] = {
    "giveaways": lambda table, _, fold: giveaways(table, fold),
    "too_good": too_good,
    "one_unit": lambda table, design, _: one_unit(table, design),
}
