"""What a report says of the models and the winner, decided here so that templates only choose words."""

from dataclasses import dataclass
from typing import Literal

from core.analysis.catalogue import MODELS
from core.lesson.results import FewerComponents, Importance, Model, Results, Rows, Winner

Offer = Literal["offered", "unconfirmed", "none", "taken"]

LEAST_REACH = 0.01  # of the figure's axis, on each side of zero
LEAST_FALL = 0.005  # in the score, for a column to be called leant on
MOST_ROWS = 12  # of any table of classes or columns
HEAD_LETTERS = 40  # that the names of the classes may take, across the head of the confusion matrix
LOADINGS = 4  # components that show their three largest


@dataclass(frozen=True)
class Decision:
    outcome: Literal["use", "unproven"]  # "use" where the winner clearly beats a constant answer
    best: Model
    ranked: tuple[Model, ...]  # by the validation rows, the winner first
    close: int  # the other models whose held-out score is not below the winner's interval
    axis: tuple[float, float]  # the ends of the scale on which the differences are drawn
    calls: tuple[str, ...]  # scikit-learn's names for the models other than the tree
    tree: Model | None
    thinned_to: Rows | None
    # What it gets wrong.
    matrix: Literal["named", "lettered", "too_large"]  # how the confusion matrix heads its columns
    confusions: tuple[tuple[int, int, float], ...]  # (class, taken for, part of the class), commonest first
    found: tuple[int, ...]  # all the classes, or where there are too many, those that it finds least
    # What it leans on.
    leans_on: tuple[Importance, ...]
    all_tried: bool
    # Fewer features. "unconfirmed" is within the margin on validation rows only; "taken" is the winner's own.
    components: Offer
    columns: Offer
    k: int  # the components that are offered or taken, or 0
    share: float  # theirs, summed
    loadings: tuple[tuple[float, ...], ...]  # of the first few of them
    loaded: tuple[int, ...]  # the columns that weigh most in those
    ks: tuple[int, ...]  # that were tried, for either way


def offer(way: FewerComponents | None, margin: float) -> Offer:
    """Compared as the page prints it."""
    return "none" if not way else "offered" if round(way.difference.mean, 3) >= -margin else "unconfirmed"


def commonest_confusions(winner: Winner) -> tuple[tuple[int, int, float], ...]:
    rows = enumerate(winner.confusion)
    cells = [(a, b, count / sum(row)) for a, row in rows for b, count in enumerate(row) if count and a != b]
    return tuple(sorted(cells, key=lambda cell: -cell[2])[: MOST_ROWS // 2])


def gather_decision(results: Results) -> Decision | None:
    models, advised, winner, fewer = results.models, results.recommendation, results.winner, results.fewer
    if not (models and advised and winner and fewer):
        return None
    by_name = {model.name: model for model in models}
    taken = {model.name: model.keep_mean if model.prefers_components else model.raw_mean for model in models}
    others = [model for model in models if model.name != "tree"]
    ends = [end or 0 for model in models for end in (model.difference.low, model.difference.high)]
    is_short = len("".join(results.classes)) <= HEAD_LETTERS or len(results.classes) <= 3
    recalls = {label: recall for label, recall in enumerate(winner.recall) if recall is not None}
    is_many = len(results.classes) > MOST_ROWS

    components = offer(fewer.components, results.options.margin)
    k = fewer.components.k if fewer.components and components == "offered" else 0
    if advised.k and not 0 < k < advised.k:
        components, k = "taken", advised.k
    parts = [(part.loadings, part.top) for part in results.components[:k] if part.loadings and part.top]
    return Decision(
        outcome="use" if winner.beats_baseline else "unproven",
        best=by_name[advised.model],
        ranked=tuple(sorted(models, key=lambda model: (model.name != advised.model, -model.validation_mean))),
        close=sum(mean >= winner.score.low for name, mean in taken.items() if name != advised.model),
        axis=(min(-LEAST_REACH, *ends), max(LEAST_REACH, *ends)),
        calls=tuple(MODELS[model.name].name for model in others),
        tree=by_name.get("tree"),
        thinned_to=others[0].thinned_to if others else None,
        matrix="too_large" if is_many else "named" if is_short else "lettered",
        confusions=commonest_confusions(winner),
        found=tuple(sorted(recalls, key=recalls.__getitem__)[:MOST_ROWS] if is_many else recalls),
        leans_on=tuple(item for item in winner.importance[:MOST_ROWS] if item.fall >= LEAST_FALL),
        all_tried=len(winner.importance) == len({name for name, _ in results.origins}),
        components=components,
        columns=offer(fewer.columns, results.options.margin),
        k=k,
        share=sum(part.share for part in results.components[:k]),
        loadings=tuple(loadings for loadings, _ in parts[:LOADINGS]),
        loaded=tuple(dict.fromkeys(column for _, top in parts[:LOADINGS] for column in top[:3])),
        ks=tuple(sorted({k for k, _ in (*fewer.components_tried, *fewer.columns_tried)})),
    )
