"""A table's pipeline.py, without the wait for its experiment."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np

from core.data.design import Options
from core.data.table import prepare
from report.documents.pipeline import pipeline_script
from tests.core.tables import decide, noisy_table
from tests.report.lessons import language

any_results = cache(lambda: decide(noisy_table(), repeats=0))


def script_for(results):
    return pipeline_script(
        SimpleNamespace(
            language=language("en"), study=SimpleNamespace(analysis=results), context={"r": results}
        )
    )


def script_of(table, **changes):
    origins, _ = prepare(table, np.arange(len(table.labels)))
    changes = {"options": Options(group=table.group)} | changes
    results = replace(any_results(), source=table.source, target=table.target, origins=origins, **changes)
    return script_for(results)


def execute(script):
    names = {"__name__": "pipeline"}
    exec(script, names)
    return names


def assert_loads(path, table):
    """The script's `load` gives exactly this table."""
    features, labels = execute(script_of(table))["load"](path)
    assert labels.tolist() == [table.classes[label] for label in table.labels]
    assert list(features) == [column.name for column in table.columns]
    for column in table.columns:
        if column.levels:
            assert features[column.name].fillna("").tolist() == [
                column.levels[int(at)] for at in column.values
            ]
        else:
            np.testing.assert_array_equal(features[column.name], column.values)
