"""The score that a careless analysis would report, and what it owes its lead to."""

from dataclasses import dataclass, replace

import numpy as np

from core.analysis.predictions import Trial, predict
from core.analysis.results import Cause, Warnings
from core.data.design import FOLDS, Unit
from core.scoring.folds import deal_folds
from core.scoring.jobs import Runner
from core.scoring.units import Units, kind_of_unit

FLATTERED = 0.05


@dataclass(frozen=True)
class FaceValue:
    score: float
    causes: tuple[Cause, ...]  # the larger first
    without_giveaways: float | None


def other_trials(careful: Trial, units: Units, warnings: Warnings) -> dict[str, Trial]:
    """From the careful trial to face value, leaving out one precaution at a time."""
    table, unit = careful.table, kind_of_unit(careful.table, careful.design)

    def shuffling(dealt: Units) -> Trial:
        folds = deal_folds(dealt, careful.design.seed, len(careful.folds) // FOLDS, shuffle=True)
        return replace(careful, folds=folds, in_blocks=False)

    careless, trials = shuffling(Units.of(np.arange(table.length), table.strata)), {}
    if careful.in_blocks and unit in ("repeats", "replicates", "stretches"):
        trials["order"] = shuffling(units)
    if careful.in_blocks or unit != "row":
        trials["rows"] = careless
    if table.label_copies:
        trials["copies"] = replace(careless, table=replace(table, columns=table.columns + table.label_copies))
    given_away = {item.column for item in warnings.giveaways}
    if given_away and (rest := table.without(given_away)).columns:
        trials["without giveaways"] = replace(careful, table=rest)
    return trials


def splitting_causes(unit: Unit, in_blocks: bool, order_alone: float) -> tuple[Cause, ...]:
    """Why shuffled single rows would lead. `order_alone` is the lead of whole units that are shuffled."""
    joined: tuple[Cause, ...] = () if unit == "row" else (unit,)
    return (*joined, "order") if in_blocks and (not joined or order_alone > FLATTERED) else joined


def at_face_value(trial: Trial, careful: float, units: Units, warnings: Warnings, run: Runner) -> FaceValue:
    """`careful` is the winner's score, before it is corrected for the choice."""
    trials = other_trials(trial, units, warnings)
    found = predict(list(trials.values()), run, "Scoring at face value")
    scores = {name: max(predictions.scores) for name, predictions in zip(trials, found, strict=True)}
    on_rows = scores.get("rows", careful)
    face_value, unit = scores.get("copies", on_rows), kind_of_unit(trial.table, trial.design)
    leads: list[tuple[float, tuple[Cause, ...]]] = [
        (face_value - on_rows, ("copies",)),
        (on_rows - careful, splitting_causes(unit, trial.in_blocks, scores.get("order", careful) - careful)),
    ]
    causes = [cause for lead, named in sorted(leads, reverse=True) if lead > FLATTERED / 2 for cause in named]
    is_flattered = face_value - careful > FLATTERED
    return FaceValue(face_value, tuple(causes) if is_flattered else (), scores.get("without giveaways"))
