"""Worker processes, started when first needed and kept for the whole build."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, contextmanager
from typing import Any, Self, TypeVar

from core.errors import BuildError
from report.running.console import Console
from report.running.environment import collect_less_often
from report.running.stopping import noting_interrupts, stop_if_interrupted

T = TypeVar("T")
Step = Callable[[], object]


def exit_with(build: int) -> None:
    """A build that is killed cannot stop its workers, so each one watches it."""
    import psutil

    while (parent := psutil.Process().parent()) and parent.pid == build:
        time.sleep(0.25)
    os._exit(1)


def prepare_worker(build: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops it
    threading.Thread(target=exit_with, args=[build], daemon=True).start()
    collect_less_often()


@contextmanager
def interrupts_held_back() -> Iterator[None]:
    """A process started here inherits the block, which covers it until its initializer runs."""
    with noting_interrupts(), ExitStack() as restore:
        if sys.platform != "win32":
            earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, earlier)
        yield
    stop_if_interrupted()


class Workers:
    def __init__(self, count: int, console: Console) -> None:
        self.count, self.console = count, console
        self.pool: Any = None
        self.unfinished: set[Future[Any]] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self.pool:
            return
        with noting_interrupts():
            # loky fails noisily if it is shut down with a job not yet queued. `submit` sees that all fit.
            while not all(future.running() or future.done() for future in self.unfinished):
                time.sleep(0.001)
            # Killing is what makes Ctrl-C prompt, and after a finished build they have nothing to save.
            self.pool.shutdown(kill_workers=True)
            # Its last thread frees the semaphores. If Python exits first, loky reports them as leaked.
            for thread in threading.enumerate():
                if thread.name == "QueueFeederThread":
                    thread.join(2)

    def run(self, title: str, jobs: Sequence[Callable[[], T]], meanwhile: Step = lambda: None) -> list[T]:
        """Each job's result, in the jobs' order. This process does `meanwhile` as the first jobs run."""
        if not jobs:
            meanwhile()
            return []
        with self.console.progress(title, len(jobs)) as show:
            if self.count > 1 and (self.pool or len(jobs) > 1):
                return self.share_out(jobs, show, meanwhile)
            meanwhile()
            results = []
            for job in jobs:
                results.append(job())
                stop_if_interrupted()
                show(len(results))
            return results

    def warm_up(self, job: Step) -> None:
        """Let idle workers do a slow import ahead of need. If it fails, so will the job that needs it."""
        for _ in range(self.count if self.pool else 0):
            self.submit(job)

    def open_pool(self) -> None:
        """Start both resource trackers before any worker: starting one lifts the block on Ctrl-C."""
        from multiprocessing import resource_tracker

        from joblib.externals.loky import ProcessPoolExecutor

        with noting_interrupts():
            if sys.platform != "win32":
                resource_tracker.ensure_running()  # Python's; the pool starts loky's
            self.pool = ProcessPoolExecutor(self.count, initializer=prepare_worker, initargs=(os.getpid(),))

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Hand a job over, as soon as fewer than two for each worker are unfinished."""
        if len(self.unfinished) >= 2 * self.count:
            self.unfinished = wait(self.unfinished, return_when=FIRST_COMPLETED).not_done
        if not self.pool:
            self.open_pool()
        with interrupts_held_back(), deaths_explained():
            future: Future[T] = self.pool.submit(job)
            self.unfinished.add(future)
        return future

    def share_out(
        self, jobs: Sequence[Callable[[], T]], show: Callable[[int], None], meanwhile: Step
    ) -> list[T]:
        futures = [self.submit(job) for job in jobs[: 2 * self.count]]
        waiting, finished = set(futures), 0
        meanwhile()
        while waiting:
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            for future in done:
                with deaths_explained():
                    future.result()
                if len(futures) < len(jobs):
                    futures.append(self.submit(jobs[len(futures)]))
                    waiting.add(futures[-1])
                show(finished := finished + 1)
        return [future.result() for future in futures]


@contextmanager
def deaths_explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise BuildError("A worker process died, perhaps for want of memory. Try --jobs 1.") from error
