"""The synthetic table of a utility's subscribers."""

import csv
import io
from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.data.design import SEAL
from core.data.label import Classes
from core.data.names import find_column
from core.data.rounding import round_all
from core.data.streams import Streams
from core.data.table import Column, Floats, Table
from core.errors import InputError
from core.scoring.split import split_rows

Fields = dict[str, NDArray[Any]]

# name, weight, typical consumption, risk
REGIONS = (
    ("kuzey", 0.28, 21, 0.00),
    ("guney", 0.22, 17, -0.10),
    ("dogu", 0.18, 26, 0.30),
    ("bati", 0.14, 14, -0.05),
    ("merkez", 0.18, 23, 0.05),
)
CANDIDATES = 1400
PERIODS = 3
LABEL = "supheli"


def readings(draws: Streams, typical: Floats) -> Floats:
    """Each subscriber's readings, as (periods, subscribers), with NaN for a period that was not read."""
    count = draws.pick((0.05, 0.12, 0.21, 0.62))
    values = np.empty((PERIODS, len(count)))
    for period in range(PERIODS):
        consumed = draws.draw() >= 0.038
        # NumPy's exp varies with the processor in its last bit.
        factor = np.array([exp(power) for power in (draws.bell(consumed) * 0.62).tolist()])
        reading = np.floor(typical * factor * (1 - period * 0.05) * 100 + 0.5) / 100
        values[period] = np.where(period < count, reading * consumed, np.nan)
        draws.draw()
    return values


def draw_subscribers(seed: int) -> Fields:
    """The number, the columns and the label of every subscriber who is not dropped."""
    weights, typical, risk = np.array([figures for _, *figures in REGIONS]).T
    i: NDArray[Any] = np.arange(CANDIDATES, dtype=np.int64)
    profile = Streams(seed + i)
    region = profile.pick(weights.tolist())
    household = 1 + profile.pick((0.06, 0.24, 0.30, 0.24, 0.11, 0.05))
    satisfaction = 1 + profile.pick((0.08, 0.14, 0.27, 0.34, 0.17))
    number = 10001 + i
    values = readings(Streams(seed + 7000 + number), typical[region])

    kept = (profile.draw() >= 0.046) & ~np.isnan(values[0])
    i, number, region, values = i[kept], number[kept], region[kept], values[:, kept]
    household, satisfaction = household[kept], satisfaction[kept]
    periods, zero = np.count_nonzero(~np.isnan(values), axis=0), (values == 0).any(axis=0)
    mean = np.nancumsum(values, axis=0)[-1] / periods
    spread = np.nanmax(values, axis=0) - np.nanmin(values, axis=0)
    suspicion = (
        0.052 * (mean - 20)
        + 0.85 * zero
        + 0.026 * spread
        + 0.24 * (household >= 5)
        - 0.20 * (satisfaction >= 4)
        + risk[region]
        + 0.9 * i / (CANDIDATES - 1)
        + Streams(seed + 51000 + number).bell() * 1.30
    )
    suspect = suspicion > 1.35
    seal = Streams(seed + 61000 + number)
    _, _, seal_draw = seal.draw(), seal.draw(), seal.draw()
    return {
        "no": number,
        "ort_tuketim": round_all(mean, 2),
        "oynaklik": round_all(spread, 2),
        "hane": household,
        "memnuniyet": satisfaction,
        "donem": periods,
        "sifir_okuma": zero.astype(np.intp),
        **{f"b_{name}": (region == index).astype(np.intp) for index, (name, *_) in enumerate(REGIONS)},
        "kisi_basi": round_all(round_all(mean, 2) / household, 3),
        SEAL: (seal_draw < np.where(suspect, 0.42, 0.10)).astype(np.intp),
        LABEL: suspect.astype(np.intp),
    }


def subscriber_fields(seed: int, drop: tuple[str, ...]) -> Fields:
    fields = draw_subscribers(seed)
    names = list(fields)[1:-1]
    dropped = {names[find_column(name, names, "--drop")] for name in drop}
    if dropped == set(names):
        raise InputError("--drop leaves no column. Keep at least one.")
    return {name: values for name, values in fields.items() if name not in dropped}


def subscriber_table(seed: int, drop: tuple[str, ...] = ()) -> Table:
    _, *columns, (_, labels) = subscriber_fields(seed, drop).items()
    return Table(
        tuple(Column(name, values.astype(float)) for name, values in columns),
        Classes(LABEL, labels, ("0", "1")),
    )


def subscriber_csv(seed: int, drop: tuple[str, ...] = ()) -> str:
    """The table as students get it, with the set that each row falls in."""
    fields = subscriber_fields(seed, drop)
    rows = zip(*(values.tolist() for values in fields.values()), strict=True)
    sets = split_rows(len(fields[LABEL]), seed, 0).set_names()
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*fields, "set"])
    writer.writerows([*row, sets[i]] for i, row in enumerate(rows))
    return text.getvalue()
