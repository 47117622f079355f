"""What all tests share: a cache of their own, outside programs, the command, and CI's ban on skipping."""

import os
import shutil
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from subprocess import CompletedProcess

import pytest

from report.running.environment import prepare_environment

prepare_environment()
pytest_plugins = ["tests.builds"]
SLOW_FIXTURES = {"once", "either", "tab", "tool"}  # shared builds, browsers and outside checkers


@pytest.fixture(autouse=True, scope="session")
def _cache_apart_from_the_users(run_folder: Path) -> Iterator[None]:
    """Every test process fills it for the others."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(run_folder / "cache"))
        yield


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_as_on_a_terminal() -> None:
    """A shell's background job ignores SIGINT, and would pass that on to the builds that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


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


def pytest_itemcollected(item: pytest.Function) -> None:
    if not item.get_closest_marker("xdist_group"):  # a file's tests share its fixtures, and so a process
        item.add_marker(pytest.mark.xdist_group(item.path.stem))
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)
    elif "run_main" in item.fixturenames and not item.get_closest_marker("slow"):
        item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.everywhere)


def pytest_configure(config: pytest.Config) -> None:
    if os.environ.get("PCA_LESSON_NO_SKIPS") == "1":
        config.pluginmanager.register(NoSkips())


@pytest.fixture
def run_main(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> Callable[..., CompletedProcess[str]]:
    """The command, in this process and in `tmp_path`, with one worker and no re-splits unless asked."""
    from build import main

    def run(*flags: object) -> CompletedProcess[str]:
        arguments = ["--jobs", "1", "--repeats", "0", *map(str, flags)]
        return CompletedProcess(arguments, main(arguments), *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def no_pdfs(monkeypatch: pytest.MonkeyPatch) -> None:
    """As without Pango: the keys are pages, and there are no marking strips. That saves seconds a build."""
    for module in ("formats.keys", "formats.students", "commands.mark"):
        monkeypatch.setattr(f"report.{module}.has_pango", lambda: False)


@pytest.fixture(scope="session")
def files_in() -> Callable[[Path], dict[str, bytes]]:
    """`files_in(folder)` gives the content of every file under it, hidden ones too, by relative name."""

    def read(folder: Path) -> dict[str, bytes]:
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    return read


@pytest.fixture
def plants_csv(tmp_path: Path) -> Path:
    """A small table for --data, whose label is `kind`."""
    random, lines = Random(1), ["height,width,soil,kind"]
    for row in range(120):
        height, width = random.gauss(10 + 3 * (row % 2), 2), random.gauss(5, 1)
        lines.append(
            f"{height:.2f},{width:.2f},{random.choice(['clay', '=sand'])},{['fern', 'moss'][row % 2]}"
        )
    path = tmp_path / "plants.csv"
    path.write_text("\n".join(lines) + "\n")
    return path
