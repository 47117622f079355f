"""Every comparison that the prose makes, decided here so that a template only chooses its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from core.data.design import COPIES_PER_COLUMN, FEWEST_REPEATS, SEAL
from core.lesson.results import Component, FirstK, Results
from report.conclusions.intervals import (
    Contest,
    GradedFinding,
    Plateau,
    Side,
    c1_against_c0,
    clear_side,
    contest,
    graded,
    learns,
    luck_on_fresh,
    luck_on_resplits,
    plateau,
    shown,
)
from report.conclusions.real import DIGITS_K, WINE_K, RealContest, real_contest
from report.conclusions.rivals import Keeping, Noisy, keeping, noisy, without_seal

NEAR = 0.01  # in accuracy
MOSTLY = 0.5  # of a component's squared loadings
APART = 0.25  # in standard deviations of a score
SIGNIFICANT = 0.05
MOST_BARS = 16
REGIONS = 5
MEANINGS = {
    frozenset({"ort_tuketim", "kisi_basi"}): "level",
    frozenset({"oynaklik", "sifir_okuma"}): "unsteady",
}
SAMPLE_KS = (3, 5, 8)
MOST_NAMED = 6  # components in one sentence


@dataclass(frozen=True)
class Lead:
    """One held-out accuracy against another."""

    side: Side
    rows: int
    difference: float


@dataclass(frozen=True)
class ScoredComponent:
    """A component that is scored alone."""

    index: int
    share: float
    train: float
    test: float
    loadings: tuple[float, ...]
    top: tuple[int, ...]
    rest: float
    top_squares: float
    others: int  # the columns outside `top`
    bars: tuple[int, ...]  # the columns that a chart has room for
    against_baseline: Lead
    meaning: str | None  # a label in [meaning], where its loadings allow a name


@dataclass(frozen=True)
class Facts:
    columns: int
    components: int
    text_columns: tuple[str, ...]  # of the file, each spread over 0/1 columns
    all_regions: bool  # the subscribers' five region columns are all in, and cost a component
    rows: int
    focus_share: float
    every_k: bool  # False where only some ks were measured
    all: FirstK
    against_raw: dict[int, Lead]  # by k
    raw_against_baseline: Lead
    first_match: FirstK | None  # the smallest k that does as well as raw
    best_is_shared: bool
    drop: tuple[FirstK, FirstK] | None  # the largest fall from one k to the next
    saved: int  # columns less chosen k
    alone: tuple[ScoredComponent, ...]
    largest: ScoredComponent
    strongest: ScoredComponent  # alone; the largest if it ties
    strongest_is_shared: bool
    pair: Side | None  # c0 and c1 together against the better of them alone
    apart: tuple[int, ...] | None  # which of c0 and c1 part the centres of two classes
    raw_usage: tuple[tuple[int, float], ...]  # (column, part), largest first, without the unused
    component_usage: tuple[tuple[int, float], ...]
    compared: tuple[FirstK, ...]  # the chosen k, the best k and all components, each once
    chosen_is_real: bool
    claims: dict[str, GradedFinding]
    few_repeats: bool
    mean_best: tuple[int, float] | None  # the k with the best mean over re-splits, and that mean
    mean_best_side: Side | None  # against raw's mean
    leak: Literal["small", "gain", "loss"] | None
    logistic_all: Lead | None  # against logistic regression on the raw columns
    logistic_raw: Lead | None  # against the raw tree
    one_column: bool
    one_component: bool
    fewer_components: bool  # than columns
    many_classes: bool  # over two
    many_empty: bool  # too many to name
    many_unconverged: bool
    samples: tuple[FirstK, ...]  # a few ks to read out
    samples_climb: bool
    overfits: bool  # from the first k to the last, training accuracy gains more than held-out accuracy
    best_alone: Literal["only", "largest", "tied", "other"]  # which component does best alone
    seal_component: ScoredComponent | None  # the strongest alone, if it is mostly the seal record
    paths_agree: bool  # the two trees give the followed row one answer
    own_difference: float  # chosen k less raw on this split, by the metric
    learns: bool  # over the re-splits, some tree clearly does better than the baseline
    on_resplits: Contest | None  # the chosen k against raw
    on_fresh: Contest | None
    without_seal: Contest | None
    winner: Side | None  # the same by the best evidence; "equal" where it shows no winner
    seal_costs: bool  # raw is ahead, and by clearly less without the seal record
    c1_against_c0: Side | None  # each alone, by the best evidence
    two_causes: bool  # c0 and c1 hold what the label is made from, and do better together than alone
    plateau: Plateau | None
    keep: Keeping | None
    noisy: Noisy | None
    wine: RealContest | None
    digits: RealContest | None
    real_mixes: bool  # on both of those, the components have a higher mean than as many kept columns
    copies_widths: tuple[int, int]  # the copies of a column, and all the copies
    averaging: Side | None  # averaged copies against components, at the most noise
    advice: Literal["keep", "mix", "raw"]
    k_to_mix: int  # the plateau's, or else the chosen k
    other_ks: tuple[str, ...]  # which of "best" and "chosen" differ from that


def side(value: float, reference: float, tolerance: float = 1e-12) -> Side:
    return "equal" if abs(value - reference) <= tolerance else "above" if value > reference else "below"


def lead(accuracy: float, reference: float, results: Results) -> Lead:
    difference = accuracy - reference
    return Lead(side(accuracy, reference), round(abs(difference) * results.rows.test), difference)


def is_seal(component: ScoredComponent, results: Results) -> bool:
    column = component.top[0]
    return not results.source and results.columns[column] == SEAL and component.loadings[column] ** 2 > MOSTLY


def largest_first(values: Sequence[float]) -> list[int]:
    return sorted(range(len(values)), key=lambda i: -abs(values[i]))


def meaning(loadings: Sequence[float], top: Sequence[int], results: Results) -> str | None:
    """A name is fair where the two largest loadings pull the same way, on columns that share it."""
    if results.source or len(top) < 2 or loadings[top[0]] * loadings[top[1]] < 0:
        return None
    return MEANINGS.get(frozenset(results.columns[column] for column in top[:2]))


def scored(index: int, component: Component, results: Results) -> ScoredComponent | None:
    loadings, top, rest = component.loadings, component.top, component.rest
    train, test = component.train, component.test
    if loadings is None or top is None or rest is None or train is None or test is None:
        return None
    return ScoredComponent(
        index,
        component.share,
        train,
        test,
        loadings,
        top,
        rest,
        top_squares=sum(loadings[column] ** 2 for column in top),
        others=len(loadings) - len(top),
        bars=tuple(sorted(largest_first(loadings)[:MOST_BARS])),
        against_baseline=lead(test, results.baseline, results),
        meaning=meaning(loadings, top, results),
    )


def ranked_usage(usage: Sequence[float]) -> tuple[tuple[int, float], ...]:
    return tuple((column, usage[column]) for column in largest_first(usage) if usage[column])


def apart(results: Results) -> tuple[int, ...] | None:
    scatter = results.scatter
    if not scatter or scatter.groups != ((0,), (1,)):
        return None
    focus, other = scatter.means[results.focus], scatter.means[1 - results.focus]
    if focus is None or other is None:
        return None
    deviations = [(component.share * len(results.columns)) ** 0.5 for component in results.components[:2]]
    return tuple(i for i in (0, 1) if abs(focus[i] - other[i]) > APART * deviations[i])


def best_alone(alone: Sequence[ScoredComponent]) -> Literal["only", "largest", "tied", "other"]:
    largest, *rest = sorted(alone, key=lambda item: -item.share)
    if not rest:
        return "only"
    other = max(item.test for item in rest)
    return "other" if other > largest.test else "tied" if other == largest.test else "largest"


def two_causes(alone: Sequence[ScoredComponent], results: Results) -> bool:
    if not (fresh := results.fresh) or {item.meaning for item in alone[:2]} != set(MEANINGS.values()):
        return False
    luck = luck_on_fresh(results, fresh.count)
    # The pair must pass each of its halves by as much as luck could add to the baseline.
    return fresh.first_k_mean[1] - max(*fresh.alone_mean, fresh.baseline_mean) > luck - fresh.baseline_mean


def advice(winner: Side | None, keep: Keeping | None) -> Literal["keep", "mix", "raw"]:
    if keep and keep.k and keep.k not in keep.behind and winner != "above":
        return "keep"
    return "mix" if winner == "above" else "raw"


def gather_facts(results: Results) -> Facts:
    first_k, raw, study, logistic = results.first_k, results.raw, results.resplits, results.logistic
    alone = [
        found for i, component in enumerate(results.components) if (found := scored(i, component, results))
    ]
    strongest = max(alone, key=lambda item: (item.test, item.share))
    falls = [(before, after) for before, after in pairwise(first_k) if after.right < before.right]
    repeats = study.count if study else 0
    means = zip((row.k for row in first_k), study.first_k_mean if study else (), strict=False)
    mean_best = max(means, key=lambda pair: pair[1], default=None)
    leaks: dict[Side, Literal["small", "gain", "loss"]] = {"equal": "small", "above": "gain", "below": "loss"}
    regions = 0 if results.source else sum(name.startswith("b_") for name in results.columns)
    balanced, fresh = results.options.metric == "balanced", results.fresh
    on_resplits = on_fresh = None
    if study and results.verdict:
        on_resplits = contest(study.difference, study.chosen_k_mean, luck_on_resplits(results))
    if fresh:
        on_fresh = contest(fresh.difference, fresh.chosen_k_mean, luck_on_fresh(results, fresh.count))
    winner = shown(evidence) if (evidence := on_fresh or on_resplits) else None
    keep, flat = keeping(results), plateau(results)
    dropped = results.rivals.without_seal if results.rivals else None
    noisiest = results.copies.levels[-1] if results.copies else None
    wine = real_contest(results.real.wine, WINE_K) if results.real else None
    digits = real_contest(results.real.digits, DIGITS_K) if results.real else None
    k_to_mix = flat.k if flat else results.chosen_k
    ks = {"best": results.best.k, "chosen": results.chosen_k}
    samples = tuple(row for row in first_k if row.k in SAMPLE_KS)
    samples = samples if len(samples) == len(SAMPLE_KS) else (first_k[0], first_k[-1])
    # One component is neither first nor last of anything.
    findings = results.findings if len(first_k) > 1 else ["raw_beats_every_k"]
    return Facts(
        columns=len(results.columns),
        components=len(results.components),
        text_columns=tuple(dict.fromkeys(name for name, level in results.origins if level is not None)),
        all_regions=regions == REGIONS
        and len(results.components) - len(results.empty) == len(results.columns) - 1,
        rows=sum(results.class_rows),
        focus_share=results.class_rows[results.focus] / sum(results.class_rows),
        every_k=len(first_k) == len(results.components),
        all=first_k[-1],
        against_raw={row.k: lead(row.test, raw.test, results) for row in first_k},
        raw_against_baseline=lead(raw.test, results.baseline, results),
        first_match=next((row for row in first_k if row.right >= raw.right), None),
        best_is_shared=sum(row.right == results.best.right for row in first_k) > 1,
        drop=max(falls, key=lambda pair: pair[0].right - pair[1].right, default=None),
        saved=len(results.columns) - results.chosen_k,
        alone=tuple(alone),
        largest=max(alone, key=lambda item: item.share),
        strongest=strongest,
        strongest_is_shared=sum(item.test == strongest.test for item in alone) > 1,
        pair=side(first_k[1].test, max(item.test for item in alone[:2])) if results.scatter else None,
        apart=apart(results),
        raw_usage=ranked_usage(results.split_usage.raw),
        component_usage=ranked_usage(results.split_usage.components),
        compared=tuple(row for row in first_k if row in (results.chosen, results.best, first_k[-1])),
        chosen_is_real=results.chosen.mcnemar.p < SIGNIFICANT,
        claims={name: graded(name, results) for name in findings},
        few_repeats=0 < repeats < FEWEST_REPEATS,
        mean_best=mean_best,
        mean_best_side=side(mean_best[1], study.raw_mean) if study and mean_best else None,
        leak=leaks[clear_side(study.leak_gain) if learns(results) else "equal"] if study else None,
        logistic_all=lead(logistic.first_k[-1], logistic.raw, results) if logistic else None,
        logistic_raw=lead(logistic.raw, raw.test, results) if logistic else None,
        one_column=len(results.columns) == 1,
        one_component=len(results.components) == 1,
        fewer_components=len(results.components) < len(results.columns),
        many_classes=len(results.classes) > 2,
        many_empty=len(results.empty) > MOST_NAMED,
        many_unconverged=len(results.convergence.unconverged if results.convergence else ()) > MOST_NAMED,
        samples=samples,
        samples_climb=all(before.right < after.right for before, after in pairwise(samples)),
        overfits=first_k[-1].train - first_k[0].train > max(0, first_k[-1].test - first_k[0].test) + NEAR
        and first_k[-1].train > first_k[-1].test,
        best_alone=best_alone(alone),
        seal_component=strongest if is_seal(strongest, results) else None,
        paths_agree=results.paths.raw.prediction == results.paths.components.prediction,
        own_difference=results.chosen.balanced - raw.balanced if balanced else results.chosen.test - raw.test,
        learns=learns(results),
        on_resplits=on_resplits,
        on_fresh=on_fresh,
        without_seal=without_seal(results),
        winner=winner,
        seal_costs=winner == "below" and dropped is not None and dropped.change.above_zero,
        c1_against_c0=c1_against_c0(results),
        two_causes=two_causes(alone, results),
        plateau=flat,
        keep=keep,
        noisy=noisy(results),
        wine=wine,
        digits=digits,
        real_mixes=all(table and table.kept.on_average == "above" for table in (wine, digits)),
        copies_widths=(COPIES_PER_COLUMN, COPIES_PER_COLUMN * len(results.columns)),
        averaging=side(noisiest.averaged_mean, noisiest.chosen_k_mean, NEAR) if noisiest else None,
        advice=advice(winner, keep),
        k_to_mix=k_to_mix,
        other_ks=tuple(name for name, k in ks.items() if k != k_to_mix),
    )
