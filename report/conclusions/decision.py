"""What a report says of the models and the winner, decided here so that templates only choose words."""

from dataclasses import dataclass
from math import floor, log10
from typing import Literal

from core.analysis.catalogue import PLS, estimator_of
from core.analysis.results import Analysis, Fewer, Importance, Model, Recommendation, Rows, Winner
from report.conclusions.shape import heaviest

Offer = Literal["offered", "none", "taken"]

LEAST_REACH = 0.01  # of the figure's axis, on each side of zero, as a part of the score
LEAST_FALL = 0.005  # in the score, for a column to be called leant on
MOST_ROWS = 12  # of any table of classes or columns
HEAD_LETTERS = 40  # that the names of the classes may take, across the head of the confusion matrix
LOADINGS = 4  # components that show their three largest
MOST_CURVES = 3  # of score against k, beside that of PLS


@dataclass(frozen=True)
class Standing:
    """A model on the features that it would take."""

    k: int | None  # None for raw
    plain: float


@dataclass(frozen=True)
class Plateau:
    """Where a model's curve comes within the margin of its best."""

    name: str
    k: int
    plain: float
    share: float  # of the first k principal components
    is_last: bool  # of the ks that were tried, so that the curve may rise further


@dataclass(frozen=True)
class Decision:
    outcome: Literal["use", "unproven"]  # "use" where the winner clearly beats the baseline
    rival: Literal["constant", "position"]  # the better baseline
    places: int  # of a plain score
    best: Model
    kind: Literal["raw", "components", "pls"]  # of the winner's features
    ranked: tuple[Model, ...]  # the winner, and then the others by their plain scores
    standings: dict[str, Standing]
    candidates: int
    close: int  # the other models whose score is not below the winner's interval
    axis: tuple[float, float]  # the ends of the scale on which the differences are drawn
    calls: tuple[str, ...]  # scikit-learn's names for the models
    tree: Model | None
    thinned_to: Rows | None
    curves: tuple[Model, ...]  # the best few that were tried at several k, and PLS
    lead: Plateau | None  # of the first of those that reads principal components
    pls: Plateau | None
    best_raw: Model | None
    baseline: float  # the better baseline's score, as the curves measure it
    # What it gets wrong.
    matrix: Literal["named", "lettered", "too_large"]  # how the confusion matrix heads its columns
    confusions: tuple[tuple[int, int, float], ...]  # (class, taken for, part of the class), most rows first
    found: tuple[int, ...]  # all the classes, or where there are too many, those that it finds least
    # What it leans on.
    leans_on: tuple[Importance, ...]
    all_tried: bool
    # Fewer features. "taken" is the winner's own components.
    components: Offer
    columns: Offer
    enough: Literal["both", "columns", "components", "none", "untried"]  # which of the two are offered
    k: int  # the components that are offered or taken, or 0
    share: float  # theirs, summed; 0 for PLS
    loadings: tuple[tuple[float, ...], ...]  # of the first few of them
    loaded: tuple[int, ...]  # the columns that weigh most in those
    ks: tuple[int, ...]  # that were tried, for either way


def commonest_confusions(winner: Winner) -> tuple[tuple[int, int, float], ...]:
    rows = winner.confusion
    cells = [(a, b) for a, row in enumerate(rows) for b, count in enumerate(row) if count and a != b]
    cells.sort(key=lambda cell: -rows[cell[0]][cell[1]])
    return tuple((a, b, rows[a][b] / sum(rows[a])) for a, b in cells[: MOST_ROWS // 2])


def shortfall(plain: float, winner: Winner) -> float:
    """A plain score as something to keep small."""
    return -plain if winner.rmse is None else plain


def standing(model: Model, advised: Recommendation, winner: Winner) -> Standing:
    """Any model but the winner is shown at its best."""
    if model.name == advised.model:
        return Standing(advised.k, winner.plain)
    tried = [] if model.raw_mean is None else [Standing(None, model.raw_mean)]
    tried += map(Standing, model.ks, model.first_k_mean)
    return min(tried, key=lambda item: round(shortfall(item.plain, winner), 12))


def is_close(plain: float, winner: Winner) -> bool:
    score = 1 - (plain / winner.baseline_rmse) ** 2 if winner.baseline_rmse else plain
    return score >= winner.score.low


def places_for(winner: Winner) -> int:
    """An error gets three digits, unless it is nothing beside the label's own spread."""
    size = max(winner.rmse or 0, (winner.baseline_rmse or 0) / 1e4)
    return max(0, 2 - floor(log10(size))) if size else 3


def what_is_enough(fewer: Fewer) -> Literal["both", "columns", "components", "none", "untried"]:
    if fewer.columns:
        return "both" if fewer.components else "columns"
    if fewer.components:
        return "components"
    return "none" if fewer.columns_tried or fewer.components_tried else "untried"


def best_curves(ranked: list[Model], winner: Winner) -> tuple[Model, ...]:
    """Those that do best on components."""
    curved = [model for model in ranked if model.ks[1:]]
    curved.sort(key=lambda model: min(round(shortfall(plain, winner), 12) for plain in model.first_k_mean))
    few = [model.name for model in curved if model.name != PLS][:MOST_CURVES]
    return tuple(model for model in curved if model.name in (*few, PLS))


def plateau_of(model: Model | None, analysis: Analysis) -> Plateau | None:
    if not (model and model.keep and model.keep_mean is not None):
        return None
    share = sum(analysis.structure.shares[: model.keep])
    return Plateau(model.name, model.keep, model.keep_mean, share, model.keep == model.ks[-1])


def gather_decision(analysis: Analysis | None) -> Decision | None:
    if not analysis:
        return None
    models, advised, winner, fewer = analysis.models, analysis.recommendation, analysis.winner, analysis.fewer
    if not (models and advised and winner and fewer and analysis.folds):
        return None
    standings = {model.name: standing(model, advised, winner) for model in models}
    best, *others = sorted(
        models,
        key=lambda model: (model.name != advised.model, shortfall(standings[model.name].plain, winner)),
    )
    gaps = [model.difference for model in models if model.difference]
    ends = [end or 0 for gap in gaps for end in (gap.low, gap.high)]
    reach = LEAST_REACH * (winner.rmse or 1)
    is_short = len("".join(analysis.classes)) <= HEAD_LETTERS or len(analysis.classes) <= 3
    recalls = {label: recall for label, recall in enumerate(winner.recall) if recall is not None}
    is_many = len(analysis.classes) > MOST_ROWS
    by_position = winner.position_rmse is not None and winner.position_rmse < (winner.baseline_rmse or 0)
    curves, on_raw = (
        best_curves([best, *others], winner),
        [model for model in models if model.raw_mean is not None],
    )

    k = fewer.components.k if fewer.components else advised.k or 0
    principal = 0 if best.name == PLS else k
    loadings = analysis.structure.loadings[: min(principal, LOADINGS)]
    return Decision(
        outcome="use" if winner.reliable else "unproven",
        rival="position" if by_position else "constant",
        places=places_for(winner),
        best=best,
        kind="pls" if best.name == PLS else advised.features,
        ranked=(best, *others),
        standings=standings,
        candidates=sum(len(model.ks) + (model.raw_mean is not None) for model in models),
        close=sum(is_close(standings[model.name].plain, winner) for model in others),
        axis=(min([-reach, *ends]), max([reach, *ends])),
        calls=tuple(
            "PLSRegression" if model.name == PLS else estimator_of(model.name, analysis.task).name
            for model in models
        ),
        tree=next((model for model in models if model.name == "tree"), None),
        thinned_to=analysis.folds.thinned_to,
        curves=curves,
        lead=plateau_of(next((model for model in curves if model.name != PLS), None), analysis),
        pls=plateau_of(next((model for model in curves if model.name == PLS), None), analysis),
        best_raw=min(on_raw, key=lambda model: shortfall(model.raw_mean or 0, winner), default=None),
        baseline=(winner.position_rmse if by_position else winner.baseline_rmse) or winner.baseline,
        matrix="too_large" if is_many else "named" if is_short else "lettered",
        confusions=commonest_confusions(winner),
        found=tuple(sorted(recalls, key=recalls.__getitem__)[:MOST_ROWS] if is_many else recalls),
        leans_on=tuple(item for item in winner.importance[:MOST_ROWS] if item.fall >= LEAST_FALL),
        all_tried=len(winner.importance) == len({name for name, _ in analysis.origins}),
        components="offered" if fewer.components else "taken" if advised.k else "none",
        columns="offered" if fewer.columns else "none",
        enough=what_is_enough(fewer),
        k=k,
        share=sum(analysis.structure.shares[:principal]),
        loadings=loadings,
        loaded=tuple(dict.fromkeys(column for part in loadings for column in heaviest(part, 3))),
        ks=tuple(sorted({k for k, _ in (*fewer.components_tried, *fewer.columns_tried)})),
    )
