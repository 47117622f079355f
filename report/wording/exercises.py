"""The calls with which a section sets its exercises."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from report.wording.edition import Edition
from report.wording.plan import Medium, Plan
from report.wording.templates import escape_markdown


@dataclass
class Exercises:
    """One pass through a document's exercises."""

    edition: Edition
    plan: Plan
    count: int = 0

    def calls(self) -> dict[str, Any]:
        return {"exercise": self.exercise, "solution": self.solution, "solutions": self.plan.solutions}

    def exercise(self, title: str, lines: int, caller: Callable[[], str]) -> Markup:
        self.count += 1
        on_paper = self.plan.medium is Medium.PRINT and not self.plan.solutions
        room = '<div class="line"></div>' * lines if on_paper else ""
        heading = f"<h3>{self.edition.label('word.exercise')} {self.count}. {escape_markdown(title)}</h3>"
        start = "<!--block:-->\n\n" if self.count > 1 else ""
        return Markup(f'\n\n{start}<div class="exercise">{heading}\n\n{caller()}\n\n{room}</div>\n\n')

    def solution(self, caller: Callable[[], str]) -> Markup:
        """Unless solutions are wanted the body is never run, so no trace of it reaches the page."""
        if not self.plan.solutions:
            return Markup()
        box, head = ("details", "summary") if self.plan.medium is Medium.WEB else ("div", "h4")
        word = self.edition.label("word.solution")
        return Markup(f'\n\n<{box} class="solution"><{head}>{word}</{head}>\n\n{caller()}\n\n</{box}>\n\n')
