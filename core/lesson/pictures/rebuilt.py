"""One subscriber, worked back from the scores on the first few components."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.lesson.fitted import Fitted

KS = (2, 6)
WHOLE = 0.999  # a summed share that leaves nothing to see


@dataclass(frozen=True)
class Rebuilt:
    k: int
    share: float  # summed
    true: tuple[float, ...]  # by column, standardised
    values: tuple[float, ...]


def rebuilt_subscriber(fitted: Fitted) -> tuple[Rebuilt, ...]:
    """The training row that is the most typical: each k gives back about its summed share of that row."""
    found, train = fitted.components, fitted.split.train
    shares = {k: share for k in KS if (share := float(found.shares[:k].sum())) < WHOLE}
    if not shares:
        return ()
    true, scores = found.scaling.standardise(fitted.matrix)[:, train], fitted.scores[:, train]
    squares = (true**2).sum(axis=0)
    misses = [abs((scores[:k] ** 2).sum(axis=0) / squares - share) for k, share in shares.items()]
    row = sum(misses[1:], misses[0]).round(6).argmin()
    return tuple(
        Rebuilt(
            k,
            share,
            tuple(true[:, row].round(2).tolist()),
            tuple((scores[:k, row] @ found.directions[:k]).round(2).tolist()),
        )
        for k, share in shares.items()
    )
