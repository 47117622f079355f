import pytest

from core.data.design import DEFAULT_SEED, Design
from core.data.subscribers import subscriber_table
from core.experiment import run_experiment


@pytest.fixture(scope="session")
def default_run():
    """The results and answers of the default build, all 200 re-splits included."""
    return run_experiment(subscriber_table(DEFAULT_SEED), Design())
