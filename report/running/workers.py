"""Worker processes, started when first needed and kept for the whole build."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty
from typing import Any, Self, TypeVar

from core.errors import BuildError
from report.running.console import Console

T = TypeVar("T")


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops it
    gc.set_threshold(50_000)  # imports and page layout make many objects and little garbage


@contextmanager
def interrupts_held_back() -> Iterator[None]:
    """A process started here inherits the block, which covers it until its initializer runs."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, earlier)
        yield


class Workers:
    def __init__(self, count: int, console: Console) -> None:
        self.count, self.console = count, console
        self.pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Killing is what makes Ctrl-C prompt, and after a finished build they have nothing to save.
        if self.pool:
            # loky forgets the waiting jobs but not their ids, and its manager thread then dies noisily.
            with suppress(Empty, AttributeError):
                while True:
                    self.pool._work_ids.get_nowait()
            self.pool.shutdown(kill_workers=True)

    def run(self, title: str, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Each job's result, in the jobs' order."""
        if not jobs:
            return []
        with self.console.progress(title, len(jobs)) as show:
            if self.count > 1 and (self.pool or len(jobs) > 1):
                return self.share_out(jobs, show)
            results = []
            for job in jobs:
                results.append(job())
                show(len(results))
            return results

    def warm_up(self, job: Callable[[], None]) -> None:
        """Let idle workers do a slow import ahead of need. If it fails, so will the job that needs it."""
        for _ in range(self.count if self.pool else 0):
            self.pool.submit(job)

    def share_out(self, jobs: Sequence[Callable[[], T]], show: Callable[[int], None]) -> list[T]:
        from joblib.externals.loky import ProcessPoolExecutor

        self.pool = self.pool or ProcessPoolExecutor(self.count, initializer=prepare_worker)
        with interrupts_held_back():
            futures = [self.pool.submit(job) for job in jobs]
        try:
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                show(done)
        except BrokenExecutor as error:
            raise BuildError("A worker process died, perhaps for want of memory. Try --jobs 1.") from error
        return [future.result() for future in futures]
