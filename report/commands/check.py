"""Comparing a build's figures with a stored results.json."""

import io
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.analysis.results import Analysis
from core.errors import BuildError, InputError
from report.documents.results_file import FORMAT, LAST_DECIMAL, LESSON_FORMAT, moved, published
from report.running.cache import Cache
from report.running.workers import Workers
from report.settings import Settings
from report.stages import get_study
from report.templating.outline import scope_of

OTHER_METHOD = (
    "{path} was made by version 1's method, which shuffled the rows, scored plain accuracy and took every "
    "column as it came, so the method differs.\nStore a new baseline with --format json --out DIR."
)
# Format 1 compared models on three sets of rows, so these keys meant something else there.
OF_FORMAT_2 = ("models", "recommendation", "winner", "fewer", "face_value", "withheld", "warnings")


def read_stored(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"--check cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"--check takes a results.json, and {path} is not JSON: {error}.") from error
    if not isinstance(stored, dict) or not ({"raw", "first_k"} <= stored.keys() or "structure" in stored):
        raise InputError(f"--check takes a results.json that pca-lesson wrote, and {path} is not one.")
    if stored.setdefault("format", LESSON_FORMAT) not in (LESSON_FORMAT, FORMAT):
        raise InputError(
            f"{path} has format {stored['format']}, and this version reads {FORMAT}. Upgrade pca-lesson."
        )
    return stored


def slack_for(analysis: Analysis | None) -> dict[str, float]:
    """The figures that may move by more than a rounding, by how their names start.

    Logistic regression stops short of its optimum, so another processor's rounding can change a prediction.
    """
    names = [model.name for model in analysis.models or ()] if analysis else []
    if not analysis or "logistic" not in names:
        return {}
    one_row = 1 / (len(analysis.classes) * min(analysis.class_rows))
    starts = [f"models[{names.index('logistic')}].", "winner.score.", "winner.over_baseline."]
    return dict.fromkeys(starts, max(one_row, 0.002) + LAST_DECIMAL)


def alike(stored: dict[str, Any]) -> dict[str, Any]:
    """Of a file in format 1, what format 2 holds alike."""
    kept = {key: value for key, value in stored.items() if key not in ("format", *OF_FORMAT_2)}
    if isinstance(source := kept.get("source"), dict):
        kept["source"] = {key: value for key, value in source.items() if key != "recipe"}
    return kept


def check(path: Path, settings: Settings, workers: Workers) -> None:
    stored, scope = read_stored(path), scope_of(settings)
    scope = replace(scope, shows_tree=scope.shows_tree or "raw" in stored)
    study = get_study(settings, scope, Cache.open(not settings.no_cache), workers)
    fresh = published(study)
    if stored["format"] < fresh["format"]:
        workers.console.warn(
            f"{path} has format {stored['format']}, so these were left out: {', '.join(OF_FORMAT_2)}. "
            "To check them too, store a new file with --format json."
        )
        stored = alike(stored)
    if lines := list(moved(stored, fresh, slack_for(study.analysis))):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack a name's letters
        print(*lines, sep="\n")
        if stored.get("source") and "split" not in (stored.get("options") or {}):
            raise BuildError(OTHER_METHOD.format(path=path))
        raise BuildError(
            f"The figures differ from {path}. If that is meant, build again and keep the new file."
        )
    workers.console.say(f"The figures match {path}")
