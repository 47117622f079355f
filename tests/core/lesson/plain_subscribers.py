"""The subscriber table, one row and one draw at a time: the judge of the generator that the build runs."""

from math import exp, floor

from core.data.design import SEAL
from core.data.streams import bell, stream
from core.lesson.subscribers import CANDIDATES, LABEL, REGIONS
from core.plain.components import total


def pick(draws, weights):
    draw, running = next(draws), 0.0
    for index, weight in enumerate(weights):
        running += weight
        if running > draw:
            return index
    return len(weights) - 1


def readings(seed, number, typical):
    draws = stream(seed + 7000 + number)
    values = []
    for period in range(pick(draws, (0.05, 0.12, 0.21, 0.62))):
        if next(draws) < 0.038:
            values.append(0.0)
        else:
            values.append(floor(typical * exp(bell(draws) * 0.62) * (1 - period * 0.05) * 100 + 0.5) / 100)
        next(draws)
    return values


def subscriber(seed, i):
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
