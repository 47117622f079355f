import pytest

from core.design import DEFAULT_SEED, Design
from core.experiment import run_experiment
from core.subscribers import subscriber_table


@pytest.fixture(scope="session")
def default_run():
    """The results and answers of the default build, all 200 re-splits included."""
    return run_experiment(subscriber_table(DEFAULT_SEED), Design())
