import os
import subprocess
import sys
from pathlib import Path

import pytest

# Each job waits for the other, so that both workers answer.
FIRST_POOL = """
import os, signal, sys, time
from pathlib import Path
from report.running.console import Console
from report.running.workers import Workers

def holds_back_ctrl_c(folder=sys.argv[1]):
    Path(folder, str(os.getpid())).touch()
    while len(os.listdir(folder)) < 2:
        time.sleep(0.01)
    return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])

with Workers(2, Console(quiet=True)) as workers:
    print(*workers.run("", [holds_back_ctrl_c] * 2), holds_back_ctrl_c())
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signal masks")
def test_every_worker_starts_with_ctrl_c_held_back_and_the_build_still_hears_it(tmp_path):
    command = sys.executable, "-c", FIRST_POOL, tmp_path
    said = subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True, timeout=120)
    assert said.split() == ["True", "True", "False"]
