"""How the command ends: Ctrl-C, SIGTERM and failures give one line and an exit status.

Python drops an exception that is raised in a finalizer, and a library may drop one too. So a signal is also
noted, and the build asks after it between jobs and before it publishes.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from core.errors import BuildError
from report.running.console import Console
from report.running.environment import collect_garbage_seldom

received: list[int] = []


def stop_if_interrupted() -> None:
    if received:
        raise KeyboardInterrupt


@contextmanager
def noting_interrupts(then: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Note Ctrl-C and SIGTERM, which cancels a CI job. By default the block runs on to its end."""

    def note(number: int, _: object) -> None:
        received.append(number)
        then()

    with ExitStack() as restore:
        for number in (signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as in a shell's background job
                restore.callback(signal.signal, number, signal.signal(number, note))
        yield


@contextmanager
def starting_workers() -> Iterator[None]:
    """A process started here has Ctrl-C blocked, until it comes to `follow_parent`."""
    with noting_interrupts(), ExitStack() as restore:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # starting it later would lift the block
            earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, earlier)
        yield


def follow_parent(build: int, folder: str) -> None:
    """A worker leaves Ctrl-C to the build, and watches it, as one that is killed cannot stop its workers."""

    def watch() -> None:
        import psutil

        while (parent := psutil.Process().parent()) and parent.pid == build:
            time.sleep(0.25)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.chdir(folder)
    collect_garbage_seldom()
    threading.Thread(target=watch, daemon=True).start()


def explain(error: BaseException) -> tuple[str, int]:
    """The message and exit status for a failure. One that is our own fault keeps its traceback."""
    if received or isinstance(error, KeyboardInterrupt):  # an interrupted import may raise anything
        return "stopped.", 130
    if isinstance(error, BuildError):
        return str(error), error.status
    if isinstance(error, OSError):
        return str(error), 1
    if isinstance(error, MemoryError):
        return "There is not enough memory. Try --jobs 1, or a table with fewer rows or columns.", 1
    raise error


def exit_status(command: Callable[[], None]) -> int:
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: None if received else report(lost)
    try:
        with noting_interrupts(then=stop_if_interrupted):
            stop_if_interrupted()
            command()
    except (Exception, KeyboardInterrupt) as error:
        message, status = explain(error)
        Console.alert(f"pca-lesson: {message}")
        return status
    finally:
        sys.unraisablehook = report
        received.clear()
    return 0
