"""The comparison on newly drawn subscriber tables, which share no rows."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from core.data.design import LARGEST_SEED, Design
from core.data.split import split_table
from core.data.subscribers import subscriber_table
from core.evidence.comparison import Outcome, compare_all
from core.evidence.fitted import Case, fit_cases
from core.evidence.results import Fresh
from core.evidence.series import Series
from core.models.tree import tree_model


def fresh_seed(seed: int, number: int) -> int:
    """A hash, as neighbouring seeds share nearly all their subscribers."""
    return int.from_bytes(sha256(f"{seed}:fresh:{number}".encode()).digest()[:8]) % (LARGEST_SEED + 1)


def fresh_case(names: Sequence[str], design: Design, number: int) -> Case:
    """Fresh table `number`, with the columns that the lesson's own table has."""
    design = replace(design, seed=fresh_seed(design.seed, number), solver="exact")
    table = subscriber_table(design.seed)
    table = replace(table, columns=tuple(column for column in table.columns if column.name in names))
    return Case(table, design, split_table(table, design))


def run_fresh(names: Sequence[str], design: Design, numbers: range) -> list[Outcome]:
    fits = fit_cases([fresh_case(names, design, number) for number in numbers])
    comparisons = compare_all(fits, tree_model(2, design.depth), range(1, len(names) + 1), alone=2)
    return [comparison.outcome() for comparison in comparisons]


def sum_up_fresh(outcomes: Sequence[Outcome]) -> Fresh:
    series = Series(outcomes, share_rows=False)
    return Fresh(
        count=len(outcomes),
        baseline_mean=series.baseline_mean,
        raw_mean=series.raw_mean,
        first_k_mean=series.first_k_mean,
        chosen_k_mean=series.chosen_k_mean,
        difference=series.chosen_less_raw,
        alone_mean=series.alone_mean,
        c1_less_c0=series.c1_less_c0,
    )
