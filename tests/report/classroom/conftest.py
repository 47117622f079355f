from random import Random

import pytest

from tests.report.classroom.classes import override, roster


@pytest.fixture
def build(run_main, monkeypatch):
    """In English, with a lesson that is only its exercises."""
    # The secret decides the answers, and under some a change of depth leaves an accuracy as it was.
    draws = Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: draws.randbytes(size).hex())
    short = override("outline.toml", 'lesson = ["exercises"]\nreport = ["exercises"]')

    def run(*flags, status=0):
        done = run_main(*short, "--lang", "en", *flags)
        assert status in (None, done.returncode), done.stderr
        return done

    return run


@pytest.fixture
def issue(build, no_pdfs):
    """The least that gives these students a variant each. Returns what was said."""
    return lambda ids, *flags, **how: build(*roster(*ids), "--format", "notebook", *flags, **how).stderr
