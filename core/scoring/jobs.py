"""Work as independent jobs, which the caller may share out."""

from collections.abc import Callable, Sequence
from typing import Any

Job = Callable[[], Any]
Runner = Callable[[Sequence[Job], str], list[Any]]  # gives their results in order, and shows the title


def one_by_one(jobs: Sequence[Job], title: str) -> list[Any]:
    return [job() for job in jobs]
