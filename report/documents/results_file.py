"""results.json: the results as they are published, and how a stored file differs from them."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec

from core.analysis.results import Verdict
from report.study import Study

LESSON_FORMAT, FORMAT = 1, 2  # the second is that of any file with an analysis
DECIMALS = 6
LAST_DECIMAL = 1.5e-6  # two machines may round the sixth decimal differently
MOST_INDENTED = 2_000  # columns; a line for each loading would make a wider table's file half as large again


def to_decimals(value: float) -> float:
    return round(value, DECIMALS)


def to_digits(value: float) -> float:
    """For figures in a label's own unit, which may be of any size."""
    return float(f"{value:.{DECIMALS + 1}g}")


def rounded(value: Any, shorten: Callable[[float], float] = to_decimals) -> Any:
    if isinstance(value, dict):
        return {name: rounded(item, shorten) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [rounded(item, shorten) for item in value]
    # Adding zero turns -0.0 into 0.0.
    return shorten(value) + 0.0 if isinstance(value, float) else value


def published(study: Study) -> dict[str, Any]:
    analysis, verdict = study.analysis, msgspec.to_builtins(study.analysis or Verdict())
    figures = rounded(verdict, to_digits if analysis and analysis.task == "number" else to_decimals)
    if analysis:
        del figures["structure"]["loadings"]
    if study.lesson and study.shows_tree:
        tree = rounded(msgspec.to_builtins(study.lesson.results))
        tree["warnings"] |= figures["warnings"]
        # A wide table has thousands of components with nothing but a share.
        tree["components"] = [
            {name: value for name, value in component.items() if value is not None}
            for component in tree["components"]
        ]
        figures = tree | {name: value for name, value in figures.items() if name not in tree}
    return {"format": FORMAT if analysis else LESSON_FORMAT, **figures}


def results_json(study: Study) -> bytes:
    is_wide = len(study.table.columns) > MOST_INDENTED
    layout: dict[str, Any] = {"separators": ",:"} if is_wide else {"indent": 1}
    return (json.dumps(published(study), ensure_ascii=False, allow_nan=False, **layout) + "\n").encode()


def brief(value: Any) -> str:
    return "a set of figures" if isinstance(value, dict | list) else json.dumps(value, ensure_ascii=False)


def same_top(stored: Any, fresh: dict[str, Any]) -> bool:
    """Whether a stored `top` names equally large loadings, place by place. Tied ones may be in any order."""
    sizes = dict(enumerate(abs(loading) for loading in fresh.get("loadings") or ()))
    if not (isinstance(stored, list) and all(type(column) is int and column in sizes for column in stored)):
        return False
    return len(stored) == len(set(stored)) == len(fresh["top"]) and all(
        abs(sizes[was] - sizes[now]) < LAST_DECIMAL for was, now in zip(stored, fresh["top"], strict=True)
    )


def moved(stored: Any, fresh: Any, slack: Mapping[str, float], where: str = "") -> Iterator[str]:
    """A line for each stored figure that differs now. Keys that either side lacks are not compared."""
    if isinstance(stored, dict) and isinstance(fresh, dict):
        for key, value in stored.items():
            if key in fresh and not (key == "top" and same_top(value, fresh)):
                yield from moved(value, fresh[key], slack, f"{where}.{key}".lstrip("."))
    elif isinstance(stored, list) and isinstance(fresh, list):
        if len(stored) != len(fresh):
            yield f"{where}: had {len(stored)} entries, now {len(fresh)}"
        elif where.endswith(".cells") and stored != fresh:
            yield f"{where}: the counts differ"
        else:
            for index, (was, now) in enumerate(zip(stored, fresh, strict=True)):
                yield from moved(was, now, slack, f"{where}[{index}]")
    elif stored != fresh:
        allowed = next((size for start, size in slack.items() if where.startswith(start)), LAST_DECIMAL)
        are_figures = isinstance(stored, float) and isinstance(fresh, float)
        if not (are_figures and abs(stored - fresh) < allowed * max(1, abs(stored))):
            yield f"{where}: was {brief(stored)}, now {brief(fresh)}"
