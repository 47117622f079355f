"""What all tests share: a cache of their own, outside programs, and CI's ban on skipping."""

import os
import shutil
from collections.abc import Callable, Iterator

import pytest


@pytest.fixture(autouse=True, scope="session")
def _cache_apart_from_the_users(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tool() -> Callable[[str], str]:
    """`tool(name)` gives the path of a program on PATH, and skips the test where there is none."""

    def find(name: str) -> str:
        return shutil.which(name) or pytest.skip(f"{name} is not on PATH; .ci/run installs it")

    return find


class NoSkips:
    """Fails a run in which a test or a whole module was skipped."""

    def __init__(self) -> None:
        self.skipped: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        if report.skipped:
            self.skipped.append(report.nodeid)

    pytest_collectreport = pytest_runtest_logreport

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.skipped and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for test in self.skipped:
            terminalreporter.line(f"PCA_LESSON_NO_SKIPS=1 forbids skipping {test}", red=True)


def pytest_configure(config: pytest.Config) -> None:
    if os.environ.get("PCA_LESSON_NO_SKIPS") == "1":
        config.pluginmanager.register(NoSkips())
