"""How often a table of unrelated random walks gets "Use". The target is at most 3 of 50.

Two walks correlate by chance, and each stays near where it was, so a careless score on them is high.
"""

import numpy as np

from core.analysis.analyse import analyse
from core.analysis.results import Analysis
from core.data.design import Design
from report.settings import FOR_A_TABLE
from tests.core.tables import number_table

TABLES, MOST = 50, 3


def analyse_walks(seed: int, models: tuple[str, ...] = ()) -> Analysis:
    """100 to 400 rows of 3 to 10 columns and a label, with the settings that --data has by default."""
    random = np.random.default_rng(seed)
    walks = random.normal(size=(random.integers(100, 401), random.integers(4, 12))).cumsum(axis=0)
    return analyse(number_table(walks[:, 1:], walks[:, 0]), Design(**FOR_A_TABLE, models=models))


def main() -> None:
    found = [analyse_walks(seed) for seed in range(TABLES)]
    used = [seed for seed, item in enumerate(found) if item.winner.reliable]
    print(f'"Use" on {len(used)} of {TABLES} tables (target: at most {MOST}). Their seeds: {used}')
    print(f"Median R²: {np.median([item.winner.score.mean for item in found]):.2f}")
    print(f"Median R² at face value: {np.median([item.face_value for item in found]):.2f}")
    raise SystemExit(len(used) > MOST)


if __name__ == "__main__":
    main()
