"""The candidates: each model on the standardised columns, and on the first k components."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from core.analysis.catalogue import MODELS, PLS
from core.data.design import Design
from core.errors import InputError

KS = (*range(1, 11), 13, 16, 21, 34)
SLOW_SHARE = 0.9  # a slow model gets the first k whose components hold this much


@dataclass(frozen=True)
class Candidate:
    model: str
    k: int | None = None  # the first components, or the first scores of PLS; None for raw
    kept: int | None = None  # it reads only so many of the file's columns, those of highest merit


def models_for(task: str, design: Design) -> list[str]:
    """Those that were asked for, or else all that suit the label, in the catalogue's order."""
    suited = [name for name, kind in MODELS.items() if kind.estimator(task)]
    if unsuited := [name for name in design.models if name not in suited]:
        label = "has classes" if task == "classes" else "is a number"
        raise InputError(
            f"--models {unsuited[0]} does not suit a label that {label}. Choose from {','.join(suited)}."
        )
    return [name for name in suited if name in (design.models or suited)]


def list_candidates(
    models: Sequence[str], columns: int, units: int, shares: Sequence[float]
) -> list[Candidate]:
    """In the order in which they win a tie. `shares` are those of the whole table's components."""
    ks = [k for k in KS if k < columns and 2 * k <= units]
    summed = list(accumulate(shares))
    enough = [k for k in ks if round(summed[min(k, len(summed)) - 1], 9) >= SLOW_SHARE]
    candidates = []
    for name in models:
        if name == PLS:
            candidates += [Candidate(name, k) for k in ks or [1]]
        else:
            own_ks = (enough[:1] or ks[-1:]) if MODELS[name].slow else ks
            candidates += [Candidate(name, k) for k in (None, *own_ks)]
    return candidates
