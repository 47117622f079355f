"""The model control, whose two solvers must agree."""

import subprocess
import sys
from pathlib import Path

import pytest

from core.data.design import Design
from core.data.subscribers import subscriber_table
from core.evidence.comparison import compare_all
from core.evidence.fitted import fit
from core.models.newton import newton_logistic
from core.models.others import converged_logistic
from tests.report.lessons import hashed

NAMES = tuple(column.name for column in subscriber_table(0).columns)


@pytest.mark.parametrize("drop", [(), ("a_muhur",), NAMES[:-1], NAMES[1:]])
@pytest.mark.parametrize("seed", [hashed(number) for number in range(3)])
def test_newtons_method_predicts_what_scikit_learn_does(seed, drop):
    fitted = fit(subscriber_table(seed, drop), Design(seed=seed)).standardised()
    (ours,), (theirs,) = (compare_all([fitted], model) for model in (newton_logistic, converged_logistic()))
    assert ours.raw.classes.tolist() == theirs.raw.classes.tolist()
    assert ours.components.classes.tolist() == theirs.components.classes.tolist()


def test_the_lesson_does_not_wait_for_scikit_learn(tmp_path):
    code = "import build, sys; sys.exit(build.main(sys.argv[1:]) or 'sklearn' in sys.modules)"
    flags = "--format", "json", "--repeats", "2", "--jobs", "1", "--no-cache", "--out", tmp_path / "site"
    subprocess.run([sys.executable, "-c", code, *flags], cwd=Path(__file__).parents[3], check=True)
