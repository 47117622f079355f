"""What marking has to say. It is decided here in Python, and worded by the labels under [note]."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import unescape
from typing import Any

from report.templating.labels import Labels

LONGEST = 70  # of what someone typed, in a note


@dataclass(frozen=True)
class Note:
    label: str
    given: Mapping[str, Any] = field(default_factory=dict)
    warns: bool = False  # the terminal tells of it too

    def text(self, labels: Labels) -> str:
        return unescape(str(labels.render(f"note.{self.label}", self.given)))


def cut(typed: str) -> str:
    return typed if len(typed) <= LONGEST else f"{typed[: LONGEST - 1]}…"
