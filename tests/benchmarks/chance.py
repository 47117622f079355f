"""Tables with nothing to find: how often the analysis finds something all the same."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np

from tests.benchmarks.measure import show
from tests.core.tables import arbitrary_table, decide, noise_table

TABLES = 50


def with_arbitrary_labels(seed):
    winner = decide(arbitrary_table(seed), models=()).winner
    return winner.reliable, winner.score.mean - winner.baseline, winner.plain - winner.baseline


def clear_in_noise(seed):
    return decide(noise_table(seed)).structure.clear


def main():
    with ProcessPoolExecutor() as pool:
        used, printed, plain = np.transpose(list(pool.map(with_arbitrary_labels, range(TABLES))))
        clear = np.array(list(pool.map(clear_in_noise, range(4 * TABLES))))
    show(f'"Use" on {TABLES} tables with arbitrary labels', used.sum(), at_most=2)
    detail = f"{printed.mean():+.3f}; before the correction, {plain.mean():+.3f}"
    show("their mean printed score's distance from chance", abs(printed.mean()), detail, at_most=0.03)
    show(f"part of {len(clear)} tables of noise with no clear component", np.mean(clear == 0), at_least=0.9)


if __name__ == "__main__":
    main()
