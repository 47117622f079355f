"""Messages and progress, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

SILENCE = 30  # seconds, after which a log is told how far a step has come


@dataclass
class Console:
    quiet: bool = False
    step: str = ""  # the last that a log was told of, if nothing has been said since
    said_at: float = 0

    def say(self, *messages: str) -> None:
        for message in messages:
            if message and not self.quiet:
                self.alert(message)
                self.step, self.said_at = "", monotonic()

    @staticmethod
    def alert(message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    @classmethod
    def warn(cls, *warnings: str) -> None:
        for warning in warnings:
            cls.alert(f"Warning: {warning}")

    def log(self, title: str, total: int) -> Callable[[int], None]:
        """A step that comes in rounds, titled "Step (1)" and so on, is named once."""
        step = title.partition(" (")[0]

        def tell(line: str) -> None:
            self.say(line)
            self.step = step

        def show(done: int) -> None:
            if title and monotonic() - self.said_at >= SILENCE:
                tell(f"{title}: {done / total:.0%}")

        if step and step != self.step:
            tell(step)
        return show

    @contextmanager
    def progress(self, title: str, total: int) -> Iterator[Callable[[int], None]]:
        """A bar on a terminal; in a log, a line at the start and after each silence. Yields `show(done)`."""
        if self.quiet or not title or not sys.stderr.isatty():
            yield self.log(title, total)
            return

        import rich.console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

        columns = f"{title:24}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
        with Progress(*columns, console=rich.console.Console(stderr=True)) as bar:
            task = bar.add_task(title, total=total)
            yield lambda done: bar.update(task, completed=done)
