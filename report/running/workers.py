"""Sharing jobs out among worker processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core.errors import BuildError
from report.running.console import Console
from report.running.stopping import follow_parent, starting_workers, stop_if_interrupted

T = TypeVar("T")

IDLE_SECONDS = 300  # after which a preview's workers leave


@dataclass(frozen=True)
class Started(Generic[T]):
    """A job that is with the workers already. Calling it waits for its result."""

    future: Future[T]

    def __call__(self) -> T:
        return self.future.result()


@dataclass
class Workers:
    """They take the jobs in the order in which these were started."""

    count: int
    console: Console
    pool: Any = None

    def submit(self, job: Callable[[], T]) -> Future[T]:
        if isinstance(job, Started):
            return job.future
        from joblib.externals.loky import get_reusable_executor

        with starting_workers():
            self.pool = get_reusable_executor(
                self.count,
                timeout=IDLE_SECONDS,
                initializer=follow_parent,
                initargs=(os.getpid(), os.getcwd()),  # noqa: PTH109
            )
            future: Future[T] = self.pool.submit(job)
        stop_if_interrupted()
        return future

    def start(self, job: Callable[[], T]) -> Callable[[], T]:
        """Lets a job go ahead while the build does something else. `run` collects its result."""
        return Started(self.submit(job)) if self.count > 1 else job

    def prepare(self, loading: Callable[[], object]) -> None:
        """Has the workers load what later jobs will need, while they would be idle."""
        for _ in range(self.count):
            self.start(loading)

    @contextmanager
    def stopped_on_failure(self) -> Iterator[None]:
        """Or a build that has failed would wait for the jobs that it had started."""
        try:
            yield
        except BaseException as error:
            if self.pool:
                self.pool._work_ids.queue.clear()  # or loky forgets the waiting jobs, and then asks for them
                self.pool.shutdown(kill_workers=True)
                self.pool = None
            if isinstance(error, BrokenExecutor):
                raise BuildError(
                    "A worker process died, perhaps for want of memory. Try --jobs 1."
                ) from error
            raise

    def run(self, jobs: Sequence[Callable[[], T]], title: str = "") -> list[T]:
        """Each job's result, in the jobs' order."""
        if not jobs:
            return []
        results: dict[int, T] = {}
        with self.console.progress(title, len(jobs)) as show, self.stopped_on_failure():
            if self.count > 1 and len(jobs) > 1:
                numbers = {self.submit(job): number for number, job in enumerate(jobs)}
                finished = ((numbers[future], future.result()) for future in as_completed(numbers))
            else:
                finished = ((number, job()) for number, job in enumerate(jobs))
            stop_if_interrupted()
            for number, result in finished:
                results[number] = result
                stop_if_interrupted()
                show(len(results))
        return [results[number] for number in range(len(jobs))]
