"""A table's pipeline.py, and what it prints."""

import csv
from dataclasses import replace
from types import SimpleNamespace

from report.documents.pipeline import pipeline_script
from tests.core.tables import decide
from tests.report.lessons import language


def script_for(results):
    study = SimpleNamespace(analysis=results)
    return pipeline_script(SimpleNamespace(language=language("en"), study=study, context={}))


def script_of(table, scale=True, **changes):
    """Without the wait for a comparison of models."""
    results = decide(table, repeats=0, scale=scale, metric="balanced", split="blocks")
    return script_for(replace(results, **changes))


def execute(script):
    names = {"__name__": "pipeline"}
    exec(script, names)
    return names


def run_script(script, monkeypatch, capsys, *arguments):
    """As a command, in this process. `rows` are those of the CSV that it prints."""
    monkeypatch.setattr("sys.argv", ["pipeline.py", *map(str, arguments)])
    try:
        exec(script, {"__name__": "__main__"})
    except SystemExit as stop:
        out, err = capsys.readouterr()
        return SimpleNamespace(
            status=stop.code, out=out, err=err, rows=list(csv.DictReader(out.splitlines()))
        )
    raise AssertionError("The script gave no status.")
