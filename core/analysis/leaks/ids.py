"""A column that is named like an id, and whose values repeat. It is the group.

--group names another. --keep makes it a feature, and --drop ignores it.
"""

import re
from dataclasses import replace

import numpy as np

from core.analysis.leaks.groups import (
    FEWEST,
    ID,
    PEOPLE,
    SUBJECT,
    filled_rows,
    find_subjects,
    free_columns,
    grouping,
)
from core.data.label import Label
from core.data.names import words_of
from core.data.table import Column, number_rows
from core.reading.account import Reading

SAMPLES = "sample|specimen|numune|örnek"
THINGS = (
    f"{PEOPLE}|{SAMPLES}|animal|batch|lot|serial|plot|tag|case|customer|client|user|student|employee|account"
    "|device|hayvan|parti|seri|parsel|vaka|müşteri|kullanici|öğrenci|personel|hesap|cihaz|protokol|dosya"
)
NUMBER = "id|no|nr|num|number|code|name|numara(si)?|kodu?|adi"
# "Number" alone ends the names of counts and measures too, such as the Reynolds number.
ID_NAME = re.compile(
    rf"(.* )?((uu)?id|kimlik( no)?|kimliği|tckn|({THINGS}) ?({NUMBER}))|id .*|{PEOPLE}|{SAMPLES}"
)
FEWEST_REPEATS = 0.1  # of the rows
MUCH_EXPLAINED = 0.8  # of the label's variance


def explained(column: Column, label: Label) -> float:
    """How much less the label varies among the rows of one id than among all."""
    filled = filled_rows(column)
    _, first, place = np.unique(column.values[filled], return_index=True, return_inverse=True)
    own = label.taking(filled)
    within = own.losses(own.values[first][place].astype(np.float64)).sum() / (len(filled) - len(first))
    overall = own.losses(np.random.RandomState(0).permutation(own.values).astype(np.float64)).mean()
    return float(1 - within / overall) if overall else 0.0


def count_ids(column: Column, label: Label | None) -> int:
    """How many ids the column holds, or 0 unless it is named so and they repeat."""
    words = " ".join(words_of(column.name))  # punctuation does not count
    if not any(pattern.fullmatch(words) for pattern in (ID_NAME, SUBJECT, ID)):
        return 0
    filled = filled_rows(column)
    values = column.values[filled]
    if (count := len(np.unique(values))) < FEWEST or (values != np.floor(values)).any():
        return 0
    if label and find_subjects([replace(column, name=words)], label):
        return count
    if not ID_NAME.fullmatch(words):
        return 0
    # Numbers that only start again in each class are those of different samples.
    within_classes = number_rows([values, label.strata[filled].astype(np.float64)] if label else [values])
    if len(values) - within_classes.max() - 1 < FEWEST_REPEATS * len(column.values):
        return 0
    # Where only some repeat, they may have been given out twice. The label tells.
    is_sure = 2 * count <= len(values) or (label and explained(column, label) >= MUCH_EXPLAINED)
    return count if is_sure else 0


def take_ids(reading: Reading) -> Reading:
    """Of several, the one with the fewest values, which keeps most together."""
    if reading.group:
        return reading
    counts = {column.name: count_ids(column, reading.label) for column in free_columns(reading)}
    if not (named := [name for name, count in counts.items() if count]):
        return reading
    if reading.label:
        return grouping(reading, min(named, key=counts.__getitem__), "sample_group")
    in_use = [name for name in named if name not in reading.reasons]
    return (
        reading.leaving(dict.fromkeys(in_use, "identifier")) if len(in_use) < len(reading.kept) else reading
    )
