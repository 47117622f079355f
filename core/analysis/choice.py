"""Choosing the winner, and the scores that allow for its having been chosen.

This is the bootstrap of Tsamardinos, Greasidou and Borboudakis (2018): choose on the rows that are drawn,
and score that choice on the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.candidates import Candidate
from core.analysis.catalogue import PLS_AS_RAW
from core.analysis.predictions import Predictions
from core.analysis.results import Estimate, Leaning, Model
from core.data.label import Label
from core.data.table import Floats, Ints
from core.scoring.bootstrap import Draws, mean_losses, over_draws
from core.scoring.intervals import Difference
from core.scoring.statistics import wilson


def first_within(label: Label, losses: Floats, margin: float) -> Ints:
    """Along the last axis, the first that is within the margin of the best."""
    first: Ints = (losses <= label.tolerated(losses.min(axis=-1, keepdims=True), margin)).argmax(axis=-1)
    return first


@dataclass(frozen=True)
class Contest:
    """The candidates' mean losses in each draw."""

    candidates: Sequence[Candidate]
    predictions: Predictions
    margin: float
    drawn: Floats  # (draws, candidates), on the rows that are drawn
    left: Floats  # (draws, candidates), on the rest
    constant: Floats  # (draws,), on the rest
    baseline: Floats  # the same, for the better baseline

    @property
    def label(self) -> Label:
        return self.predictions.label

    @property
    def winner(self) -> int:
        return int(first_within(self.label, self.predictions.losses, self.margin))

    def chosen_among(self, places: Sequence[int], margin: float) -> Floats:
        """In each draw, the loss of the one of these that the drawn rows choose."""
        choices = first_within(self.label, self.drawn[:, places], margin)
        losses: Floats = self.left[:, places][np.arange(len(choices)), choices]
        return losses

    @property
    def chosen(self) -> Floats:
        return self.chosen_among(range(len(self.candidates)), self.margin)

    def lead(self, losses: Floats, others: Floats) -> Difference:
        """In the printed score."""
        return over_draws(self.label.score(losses, self.constant) - self.label.score(others, self.constant))

    def estimate(self, units: int) -> Estimate:
        """The printed score. An accuracy is no surer than so many units can make it."""
        mean = float(self.label.score(self.chosen.mean(), self.constant.mean()))
        low, high = np.percentile(self.label.score(self.chosen, self.constant), [2.5, 97.5]).tolist()
        if self.label.classes:
            counted = wilson(mean * units, units)
            low, high = min(low, counted.low), max(high, counted.high)
        return Estimate(mean, min(low, mean), max(high, mean))


def hold_contest(
    candidates: Sequence[Candidate], predictions: Predictions, draws: Draws, margin: float
) -> Contest:
    losses = np.vstack([predictions.label.losses(predictions.said), predictions.baselines])
    runs = draws.of_rows[predictions.rows]
    drawn = mean_losses(losses, predictions.strata, runs, draws.counts)
    left = mean_losses(losses, predictions.strata, runs, (draws.counts == 0).astype(np.intp))
    has_both, count = ~np.isnan(drawn[:, 0] + left[:, 0]), len(candidates)
    return Contest(
        candidates=candidates,
        predictions=predictions,
        margin=margin,
        drawn=drawn[has_both, :count],
        left=left[has_both, :count],
        constant=left[has_both, count],
        baseline=left[has_both, count + int(predictions.baseline_losses.argmin())],
    )


def compare_features(contest: Contest, raw: int, mixed: Sequence[int]) -> tuple[Difference, Leaning]:
    """What the best k gains over raw. A side wins only if it also beats the baseline."""
    on_raw, on_components = contest.left[:, raw], contest.chosen_among(mixed, margin=0.0)
    gain = over_draws(contest.label.gain(on_components, on_raw))
    if gain.above_zero and contest.lead(on_components, contest.baseline).above_zero:
        return gain, "components"
    if gain.below_zero and contest.lead(on_raw, contest.baseline).above_zero:
        return gain, "raw"
    return gain, "no_difference"


def describe_model(name: str, contest: Contest, folds: int) -> Model:
    candidates, plain, losses = contest.candidates, contest.predictions.plain, contest.predictions.losses
    own = [place for place, candidate in enumerate(candidates) if candidate.model == name]
    ks = {place: k for place in own if (k := candidates[place].k)}
    has_raw = own[0] not in ks
    rival = Candidate(name if has_raw else PLS_AS_RAW[contest.label.task])
    difference, verdict = None, None
    if ks and rival in candidates:
        difference, verdict = compare_features(contest, candidates.index(rival), list(ks))
    keep = list(ks.values())[first_within(contest.label, losses[list(ks)], contest.margin)] if ks else None
    return Model(
        name=name,
        count=folds,
        ks=tuple(ks.values()),
        raw_mean=plain[own[0]] if has_raw else None,
        first_k_mean=tuple(plain[place] for place in ks),
        keep=ks.get(contest.winner, keep),
        difference=difference,
        verdict=verdict,
    )
