"""The synthetic table of a utility's subscribers."""

import csv
import io
from math import exp, floor

import numpy as np

from core.data.names import find_column
from core.data.split import split_rows
from core.data.streams import bell, pick, stream
from core.data.table import Column, Table
from core.errors import InputError
from core.plain.components import total

Record = dict[str, float]

# name, weight, typical consumption, risk
REGIONS = (
    ("kuzey", 0.28, 21, 0.00),
    ("guney", 0.22, 17, -0.10),
    ("dogu", 0.18, 26, 0.30),
    ("bati", 0.14, 14, -0.05),
    ("merkez", 0.18, 23, 0.05),
)
CANDIDATES = 1400
LABEL = "supheli"
SEAL = "a_muhur"


def readings(seed: int, number: int, typical: float) -> list[float]:
    draws = stream(seed + 7000 + number)
    values = []
    for period in range(pick(draws, (0.05, 0.12, 0.21, 0.62))):
        if next(draws) < 0.038:
            values.append(0.0)
        else:
            values.append(floor(typical * exp(bell(draws) * 0.62) * (1 - period * 0.05) * 100 + 0.5) / 100)
        next(draws)
    return values


def subscriber(seed: int, i: int) -> Record | None:
    """One subscriber's row, or None for one who is dropped."""
    number = 10001 + i
    profile = stream(seed + i)
    region, _, typical, risk = REGIONS[pick(profile, [weight for _, weight, _, _ in REGIONS])]
    household = 1 + pick(profile, (0.06, 0.24, 0.30, 0.24, 0.11, 0.05))
    satisfaction = 1 + pick(profile, (0.08, 0.14, 0.27, 0.34, 0.17))
    if next(profile) < 0.046 or not (values := readings(seed, number, typical)):
        return None

    mean, spread, zero = total(values) / len(values), max(values) - min(values), int(0 in values)
    suspicion = (
        0.052 * (mean - 20)
        + 0.85 * zero
        + 0.026 * spread
        + 0.24 * (household >= 5)
        - 0.20 * (satisfaction >= 4)
        + risk
        + 0.9 * i / (CANDIDATES - 1)
        + bell(stream(seed + 51000 + number)) * 1.30
    )
    suspect = suspicion > 1.35
    seal = stream(seed + 61000 + number)
    _, _, seal_draw = next(seal), next(seal), next(seal)
    return {
        "no": number,
        "ort_tuketim": round(mean, 2),
        "oynaklik": round(spread, 2),
        "hane": household,
        "memnuniyet": satisfaction,
        "donem": len(values),
        "sifir_okuma": zero,
        **{f"b_{name}": int(name == region) for name, *_ in REGIONS},
        "kisi_basi": round(round(mean, 2) / household, 3),
        SEAL: int(seal_draw < (0.42 if suspect else 0.10)),
        LABEL: int(suspect),
    }


def records(seed: int, drop: tuple[str, ...] = ()) -> list[Record]:
    """Every subscriber's number, columns and label, without the dropped columns."""
    rows = [row for i in range(CANDIDATES) if (row := subscriber(seed, i))]
    names = list(rows[0])[1:-1]
    dropped = {names[find_column(name, names, "--drop")] for name in drop}
    if dropped == set(names):
        raise InputError("--drop leaves no column. Keep at least one.")
    return [{name: value for name, value in row.items() if name not in dropped} for row in rows]


def subscriber_table(seed: int, drop: tuple[str, ...] = ()) -> Table:
    rows = records(seed, drop)
    columns = tuple(
        Column(name, np.array([row[name] for row in rows], float)) for name in list(rows[0])[1:-1]
    )
    return Table(columns, LABEL, ("0", "1"), np.array([row[LABEL] for row in rows], np.intp))


def subscriber_csv(seed: int, drop: tuple[str, ...] = ()) -> str:
    """The table as students get it, with the set that each row falls in."""
    rows = records(seed, drop)
    sets = split_rows(len(rows), seed, 0).set_names()
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*rows[0], "set"])
    writer.writerows([*row.values(), sets[i]] for i, row in enumerate(rows))
    return text.getvalue()
