"""Comparing a build's figures with a stored results.json."""

import io
import json
import sys
from pathlib import Path
from typing import Any

from core.errors import BuildError, InputError
from core.lesson.results import Results
from report.documents.results_file import FORMAT, LAST_DECIMAL, moved, published
from report.running.cache import Cache
from report.running.workers import Workers
from report.settings import Settings
from report.stages import get_study

OTHER_METHOD = (
    "{path} was made by version 1's method, which shuffled the rows, scored plain accuracy and took every "
    "column as it came, so the method differs.\nStore a new baseline with --format json --out DIR."
)


def read_stored(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"--check cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"--check takes a results.json, and {path} is not JSON: {error}.") from error
    if not isinstance(stored, dict) or not {"raw", "first_k"} <= stored.keys():
        raise InputError(f"--check takes a results.json that pca-lesson wrote, and {path} is not one.")
    if stored.get("format", FORMAT) != FORMAT:
        raise InputError(
            f"{path} has format {stored['format']}, and this version reads {FORMAT}. Upgrade pca-lesson."
        )
    return stored


def slack_for(results: Results) -> dict[str, float]:
    """The figures that may move by more than a rounding, by how their names start.

    Logistic regression stops short of its optimum, so another processor's rounding can change a prediction.
    """
    names = [model.name for model in results.models or ()]
    if "logistic" not in names:
        return {}
    model = f"models[{names.index('logistic')}]"
    return {f"{model}.chance": 0.1, f"{model}.": max(1 / results.rows.test, 0.002) + LAST_DECIMAL}


def check(path: Path, settings: Settings, workers: Workers) -> None:
    stored = read_stored(path)
    study = get_study(settings, Cache.open(not settings.no_cache), workers)
    if lines := list(moved(stored, published(study.results), slack_for(study.results))):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack a name's letters
        print(*lines, sep="\n")
        if stored.get("source") and "split" not in (stored.get("options") or {}):
            raise BuildError(OTHER_METHOD.format(path=path))
        raise BuildError(
            f"The figures differ from {path}. If that is meant, build again and keep the new file."
        )
    workers.console.say(f"The figures match {path}")
