"""Sharing jobs out, and giving them up."""

import operator
import time
from functools import partial

import pytest

from report.running.console import Console
from report.running.workers import Workers

pytestmark = pytest.mark.slow
HANG = 600  # seconds


@pytest.mark.parametrize("count", [1, 2])
def test_a_job_that_went_ahead_keeps_its_place_among_the_results(count):
    workers, jobs = Workers(count, Console()), [partial(pow, 2, power) for power in range(4)]
    assert workers.run([*jobs[:3], workers.start(jobs[3])]) == [1, 2, 4, 8]


def test_a_failure_gives_up_a_long_line_of_large_jobs_and_the_next_run_works():
    workers = Workers(2, Console())
    waiting = [partial(time.sleep, HANG)] * 3 + [partial(len, bytes(1_000_000))] * 30
    with pytest.raises(ZeroDivisionError):
        workers.run([partial(operator.truediv, 1, 0), *waiting])
    assert workers.run([partial(abs, -1), partial(abs, -2)]) == [1, 2]
