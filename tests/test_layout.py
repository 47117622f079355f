"""The rules that keep the stages apart, and the tests honest."""

import ast
import os
import re
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# In the order that data flows. A file that stands directly in core/ or report/ is a stage by itself.
STAGES = """
    core.errors core.plain core.data core.reading core.pca core.scoring core.lesson core.analysis core.script
    report.settings report.running report.study report.typesetting report.conclusions
    report.charts report.templating report.documents report.publishing report.classroom report.formats
    report.stages report.commands build
""".split()  # noqa: SIM905
SOURCES = [ROOT / "build.py", *sorted([*ROOT.glob("core/**/*.py"), *ROOT.glob("report/**/*.py")])]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def rank(module):
    """A package's own __init__.py comes before every stage."""
    name = ".".join(module.split(".")[:2])
    return -1 if "__" in name else STAGES.index(name)


def test_a_folder_imports_only_the_stages_before_it():
    backwards = [
        f"{path.relative_to(ROOT)} imports {module}"
        for path in SOURCES
        for module in imported_by(path)
        if module.partition(".")[0] in ("core", "report", "build")
        and rank(module) > rank(".".join(path.relative_to(ROOT).with_suffix("").parts))
    ]
    assert backwards == []


@pytest.mark.parametrize(("own", "other"), [("lesson", "analysis"), ("analysis", "lesson")])
def test_the_lesson_and_the_analysis_import_nothing_of_each_other(own, other):
    modules = [module for path in ROOT.glob(f"core/{own}/**/*.py") for module in imported_by(path)]
    assert any(module.startswith(f"core.{own}") for module in modules)
    assert [module for module in modules if module.startswith(f"core.{other}")] == []


STUDY = """
import sys
from core.data.design import Design
from report.study import Scope, load_table, make_study
make_study(load_table(None, 1, ()), Design(seed=1, repeats=0), (), Scope(analysis={0}, shows_tree=not {0}))
print("core.analysis.analyse" in sys.modules, "core.lesson.experiment" in sys.modules)
"""


@pytest.mark.parametrize("analysis", [False, True])
def test_a_study_runs_only_the_product_that_it_needs(analysis):
    assert python(STUDY.format(analysis)).split() == [str(analysis), str(not analysis)]


def test_requirements_name_every_library_that_is_imported():
    required = set(re.findall(r"(?m)^[\w-]+", (ROOT / "requirements.txt").read_text().lower()))
    tops = {module.partition(".")[0] for path in SOURCES for module in imported_by(path)}
    providers = packages_distributions()
    libraries = tops - sys.stdlib_module_names - {"core", "report"}
    named = {top: {name.lower().replace("_", "-") for name in providers[top]} for top in libraries}
    assert [top for top, names in named.items() if not names & required] == []


def python(code, **environment):
    own = {
        name: value
        for name, value in os.environ.items()
        if not re.match(r"NPY_|.*_THREADS$|PYTHONSAFEPATH", name)
    }
    command = sys.executable, "-c", code
    return subprocess.check_output(command, cwd=ROOT, env=own | environment, text=True, timeout=120)


def test_importing_core_leaves_the_environment_alone():
    assert (
        python("import os; was = dict(os.environ); import core.lesson.experiment; print(os.environ == was)")
        == "True\n"
    )


def test_the_command_starts_without_heavy_libraries():
    heavy = {"numpy", "matplotlib", "scipy", "sklearn", "weasyprint", "joblib", "nbformat"}
    assert set(python("import build, sys; print(*sys.modules)").split()) & heavy == set()


THREADS = """
import build

def threads():
    import numpy, threadpoolctl
    return max([pool["num_threads"] for pool in threadpoolctl.threadpool_info()], default=1)

print(threads(), *build.Workers(2, build.Console(quiet=True)).run([threads] * 2))
"""


def test_the_command_and_its_workers_have_one_blas_thread():
    assert python(THREADS, OPENBLAS_NUM_THREADS="2") == "1 1 1\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "status"),
    [("", 0), ("def test_b(): pytest.skip()", 1), ("pytest.skip(allow_module_level=True)", 1)],
)
def test_ci_fails_on_a_skip_in_any_test_process(tmp_path, body, status):
    (tmp_path / "test_a.py").write_text("def test_a(): pass")
    (tmp_path / "test_b.py").write_text(f"import pytest\n{body}")
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", "--numprocesses", "1"]
    environment = os.environ | {"PCA_LESSON_NO_SKIPS": "1", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, "forbids skipping" in done.stdout) == (status, bool(status)), done.stdout
