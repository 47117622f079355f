"""A study's results under one name, `r`, with the keys that results.json has."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from core.analysis.results import Verdict
from report.study import Study


@dataclass(frozen=True)
class Joined:
    """Several records, read as one. The first that has a field gives it."""

    _parts: tuple[object, ...]

    def __getattr__(self, name: str) -> Any:
        for part in () if name.startswith("_") else self._parts:
            if hasattr(part, name):
                return getattr(part, name)
        raise AttributeError(name)

    def __dir__(self) -> set[str]:
        return {name for part in self._parts for name in dir(part)}


def joined_results(study: Study) -> Joined:
    verdict = study.analysis or Verdict()
    parts = (study.lesson.results, verdict) if study.lesson else (verdict,)
    return Joined((SimpleNamespace(warnings=Joined(tuple(part.warnings for part in parts))), *parts))
