"""Benchmarks, each run as `python -m tests.benchmarks.NAME`."""

import core  # noqa: F401  (sets one thread before NumPy loads)
