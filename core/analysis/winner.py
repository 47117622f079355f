"""Comparing the candidates, and studying the one that wins."""

from collections.abc import Sequence
from dataclasses import replace

from core.analysis.candidates import Candidate, list_candidates, models_for
from core.analysis.choice import describe_model, hold_contest
from core.analysis.face_value import at_face_value
from core.analysis.fewer import find_fewer
from core.analysis.importance import measure_importance
from core.analysis.leaks.order import Order
from core.analysis.mistakes import with_mistakes
from core.analysis.predictions import Trial, predict
from core.analysis.results import Recommendation, Verdict, Warnings, Winner
from core.data.design import Design
from core.data.table import Table
from core.scoring.bootstrap import draw_runs
from core.scoring.folds import count_turns, deal_folds, order_of
from core.scoring.jobs import Runner
from core.scoring.units import find_units

# Where no model is reliable the winner is a chance one, and a careless analysis would report this instead.
MOST_FLATTERED = Candidate("knn")


def compare_models(
    table: Table, design: Design, order: Order, warnings: Warnings, shares: Sequence[float], run: Runner
) -> Verdict:
    """`shares` are those of the whole table's components."""
    label, units = table.labelled, find_units(table, design)
    names = models_for(label.task, design)
    candidates = list_candidates(names, table.width, len(units), shares)
    folds = deal_folds(units, design.seed, count_turns(design.repeats), order.shuffled)
    trial = Trial(table, design, folds, not order.shuffled, candidates)
    (predictions,) = predict([trial], run, "Comparing the models")
    draws = draw_runs(units, order_of(units, design.seed, 0, order.shuffled), design.seed)
    contest = hold_contest(candidates, predictions, draws, design.margin)
    models = tuple(describe_model(name, contest, len(folds)) for name in names)
    if order.withheld:
        return Verdict(models=models, withheld=order.withheld, warnings=warnings)

    best = candidates[contest.winner]
    own = replace(trial, candidates=[best])
    importance, auc = measure_importance(own, run)
    lead, constant = contest.lead(contest.chosen, contest.baseline), predictions.baseline_losses[0]
    tempting = [] if lead.above_zero else [item for item in candidates if item == MOST_FLATTERED]
    careless = replace(trial, candidates=[best, *tempting])
    face_value = at_face_value(careless, predictions.scores[contest.winner], units, warnings, run)
    winner = Winner(
        count=len(folds),
        score=contest.estimate(len(units)),
        plain=predictions.plain[contest.winner],
        reliable=lead.above_zero,
        baseline=float(label.score(constant, constant)),
        over_baseline=lead,
        importance=importance,
        flattered_by=face_value.causes,
        sorted_by=order.sorted_by if "order" in face_value.causes else None,
        without_giveaways=face_value.without_giveaways,
        auc=auc,
    )
    return Verdict(
        models=models,
        recommendation=Recommendation(best.model, "components" if best.k else "raw", best.k),
        winner=with_mistakes(winner, contest),
        fewer=find_fewer(trial, contest, draws, len(shares), run),
        face_value=face_value.score,
        warnings=warnings,
    )
