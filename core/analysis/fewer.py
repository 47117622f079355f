"""How few components, or kept columns, the winner can do with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.analysis.candidates import Candidate
from core.analysis.catalogue import MODELS, PLS
from core.analysis.choice import Contest
from core.analysis.learning import learn, thinned
from core.analysis.predictions import Trial, join_folds
from core.analysis.results import Fewer, FewerColumns, FewerComponents
from core.data.design import Design
from core.data.table import Floats, Table
from core.scoring.bootstrap import Draws, mean_loss, mean_losses, over_draws
from core.scoring.folds import Fold
from core.scoring.intervals import Difference
from core.scoring.jobs import Runner


def growing_ks(most: int) -> Iterator[int]:
    k, following = 1, 2
    while k <= most:
        yield k
        k, following = following, k + following


def ways_to_try(trial: Trial, contest: Contest, rank: int) -> tuple[list[Candidate], list[Candidate]]:
    """Components, and kept columns, each from the fewest up to half as many as the table has."""
    winner = contest.candidates[contest.winner]
    most = winner.k - 1 if winner.k else min(trial.table.width // 2, rank)
    known = [item.k for item in contest.candidates if item.model == winner.model and item.k]
    ks = growing_ks(most) if MODELS[winner.model].slow else (k for k in known if k <= most)
    on_raw = winner if winner.model == PLS else Candidate(winner.model)
    kept = [replace(on_raw, kept=k) for k in growing_ks(len(trial.table.columns) // 2)]
    return [Candidate(winner.model, k) for k in ks], kept


def try_fold(
    table: Table, design: Design, fold: Fold, candidates: Sequence[Candidate]
) -> tuple[Floats, list[str]]:
    """The candidates' answers, and the columns that this fold keeps, best first."""
    learner, rows = learn(table, design, fold, candidates), thinned(table, fold).held_out
    said = np.array([learner.predict(candidate, rows) for candidate in candidates])
    return said, learner.by_merit[: max(candidate.kept or 0 for candidate in candidates)]


def find_fewer(trial: Trial, contest: Contest, draws: Draws, rank: int, run: Runner) -> Fewer:
    label, predictions, winner = contest.label, contest.predictions, contest.candidates[contest.winner]
    said = dict(zip(contest.candidates, predictions.said, strict=True))
    tolerated = label.tolerated(predictions.losses[contest.winner], contest.margin)
    names: dict[Candidate, tuple[str, ...]] = {}

    def loss(candidate: Candidate) -> float:
        return float(mean_loss(label.losses(said[candidate])[None], predictions.strata)[0])

    def enough(way: Sequence[Candidate]) -> Candidate | None:
        return next((item for item in way if item in said and loss(item) <= tolerated), None)

    def untried(way: Sequence[Candidate]) -> list[Candidate]:
        """Only for a slow model does stopping early save more than preparing each fold again costs."""
        waiting = [] if enough(way) else [item for item in way if item not in said]
        return waiting[:1] if MODELS[winner.model].slow else waiting

    def less_winner(candidate: Candidate) -> Difference:
        losses = label.losses(np.array([said[candidate], said[winner]]))
        drawn = mean_losses(losses, predictions.strata, draws.of_rows[predictions.rows], draws.counts)
        own, winners = label.plain(drawn[~np.isnan(drawn[:, 0])]).T
        mean = label.plain(loss(candidate)) - label.plain(loss(winner))
        return over_draws(own - winners, float(mean))

    def tried(way: Sequence[Candidate]) -> tuple[tuple[int, float], ...]:
        return tuple(
            (item.kept or item.k or 0, float(label.plain(loss(item)))) for item in way if item in said
        )

    mixing, keeping = ways_to_try(trial, contest, rank)
    while asked := untried(mixing) + untried(keeping):
        jobs = [partial(try_fold, trial.table, trial.design, fold, asked) for fold in trial.folds]
        title = f"Trying fewer features ({max(item.kept or item.k or 0 for item in asked)})"
        answers, rankings = zip(*run(jobs, title), strict=True)
        said |= zip(asked, join_folds(trial, answers).said, strict=True)
        for item in asked:
            kept = Counter(name for ranking in rankings for name in ranking[: item.kept or 0])
            names[item] = tuple(name for name, _ in kept.most_common(item.kept))

    mixed, few = enough(mixing), enough(keeping)
    return Fewer(
        components=FewerComponents(mixed.k, less_winner(mixed)) if mixed and mixed.k else None,
        columns=FewerColumns(few.kept, less_winner(few), names[few]) if few and few.kept else None,
        score=predictions.plain[contest.winner],
        components_tried=tried(mixing),
        columns_tried=tried(keeping),
    )
