import pytest

from tests.report.classroom.classes import override, roster


@pytest.fixture
def build(run_main):
    """In English, with a lesson that is only its exercises."""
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
