"""The step after reading: what in a user's table is the group, and what is no feature."""

from core.analysis.leaks import SCREENS
from core.data.table import Table
from core.reading.account import Reading


def screen(reading: Reading) -> Table:
    for rule in SCREENS:
        reading = rule(reading)
    return reading.table
