"""Whole builds that several test files look at, and a browser."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from core.data.design import DEFAULT_SEED, Design
from core.lesson.experiment import run_experiment
from core.lesson.subscribers import subscriber_table
from tests.report.lessons import ODD_NAMES, noise, save

BUILD = Path(__file__).parents[1] / "build.py"


def built(folder, *flags):
    command = [sys.executable, "-W", "error", BUILD, "--quiet", "--private", "keys", *map(str, flags)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(line.startswith("Warning: ") for line in done.stderr.splitlines()), done.stderr


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """The folder that all the processes of one test run share."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def once(run_folder):
    """`once(name, fill)` gives a folder that `fill(folder)` filled, in whichever test process asked first."""

    def filled(name, fill):
        folder, done = run_folder / name, run_folder / f"{name}.done"
        with FileLock(run_folder / f"{name}.lock"):
            if not done.exists():
                folder.mkdir(exist_ok=True)
                fill(folder)
                done.touch()
        return folder

    return filled


@pytest.fixture(scope="session")
def lesson(once):
    """The default build: a folder that holds site/ and keys/."""
    return once("lesson", built)


@pytest.fixture(scope="session")
def awkward(once):
    """A report on letter paper, with 20 classes, long and odd names, warnings and published solutions."""
    return once("awkward", build_awkward)


def build_awkward(folder):
    long = [f"{i} Müşteri_memnuniyeti_değerlendirme_anketinin_ağırlıklı_puanı"[:60] for i in range(14)]
    values = noise(20, 700)
    classes = [*long[:7], *ODD_NAMES, *long[7:]]
    labels = [classes[i] for i in np.clip(10 + 3 * values[0] + values[1:6].sum(axis=0), 0, 19).astype(int)]
    save(folder / "odd.csv", dict(zip(ODD_NAMES + long, values, strict=True)), labels)
    (folder / "lesson.toml").write_text('publish_solutions = true\ncourse = "<i>IST 301"\ndate = 2027-02-18')
    flags = "--data", "odd.csv", "--target", "y", "--repeats", 10, "--paper", "letter"
    built(folder, "--config", "lesson.toml", "--outline", "report", "--models", "tree,logistic", *flags)


@pytest.fixture(scope="session", params=["lesson", "awkward"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def browser(tool):
    from playwright.sync_api import sync_playwright

    chromium = tool("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield running
        running.close()


@pytest.fixture(scope="session")
def default_run(once):
    """The results and answers of the default build, all 200 re-splits included."""

    def fill(folder):
        (folder / "run").write_bytes(pickle.dumps(run_experiment(subscriber_table(DEFAULT_SEED), Design())))

    return pickle.loads((once("default_run", fill) / "run").read_bytes())
