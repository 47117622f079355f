"""The calls with which a section sets its exercises. An answer is declared where its question is worded."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from math import ceil, floor
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from core.lesson.exercises.answers import Biplot, Region
from report.templating.biplot_picture import biplot_picture
from report.templating.edition import Edition
from report.templating.plan import Medium, Plan
from report.templating.region_picture import region_picture
from report.templating.templates import escape_markdown

GAP = "<!--gap:{}-->"  # stands for the answer at this position, until Moodle's markup takes its place
KEY_PLACES = 4  # the fewest that a key keeps, whatever the student rounds to


@dataclass(frozen=True)
class Answer:
    """One thing to mark: a number, or the letter of the right one of `options`."""

    column: str  # of answers.csv
    value: float | str | None  # None where a ratio is undefined
    tolerance: float | None
    marks: int
    places: int = 0
    options: tuple[str, ...] = ()
    prompt: str = ""  # as plain text

    @property
    def keyed(self) -> float | str | None:
        """The value that answers.csv and Moodle mark against."""
        return (
            round(self.value, max(KEY_PLACES, self.places)) if isinstance(self.value, float) else self.value
        )

    @property
    def counts(self) -> tuple[float, float] | None:
        """The least and the greatest answer that count, when rounded as asked; None where only one does."""
        if not isinstance(self.value, float):
            return None
        centre, reach, step = (
            Decimal(str(self.keyed)),
            Decimal(str(self.tolerance)),
            Decimal(10) ** -self.places,
        )
        low, high = ceil((centre - reach) / step) * step, floor((centre + reach) / step) * step
        return (float(low), float(high)) if low < high else None

    @property
    def right(self) -> str:
        """The right option's text."""
        return self.options[ascii_uppercase.index(str(self.value))]


def checked_whole(value: object, least: int, name: str) -> int:
    if type(value) is not int or value < least:
        raise ValueError(f"{name} takes a whole number from {least} up, not {value!r}")
    return value


def escaped(words: str) -> Markup:
    return words if isinstance(words, Markup) else escape_markdown(str(words))


@dataclass(frozen=True)
class Met:
    """An exercise that a pass has come to."""

    section: str
    number: int
    last: bool
    picked: bool


@dataclass
class Exercises:
    """One pass through a document's exercises."""

    edition: Edition
    plan: Plan
    before_last: int | None = None  # exercises that are not `last`, if an earlier pass has counted them
    section: str = ""  # the one being written
    met: list[Met] = field(default_factory=list)  # each exercise so far, picked or not
    answers: list[Answer] = field(default_factory=list)
    unmarked: list[int] = field(default_factory=list)  # the exercises that declare no answer
    worked: list[str] | None = None  # the open exercise's answers and solutions, without its question
    declared: int = 0  # answers before the open exercise's
    solving: bool = False

    @cached_property
    def macros(self) -> Any:
        edition, plan = self.edition, self.plan
        given = {
            "medium": plan.medium.value,
            "kind": plan.kind,
            "solutions": plan.solutions,
            "letters": ascii_uppercase,
        }
        return edition.language.html.get_template("layout/exercise.html").make_module(edition.context | given)

    @property
    def sections(self) -> list[str]:
        return [item.section for item in self.met]

    @property
    def picked(self) -> list[int]:
        return [item.number for item in self.met if item.picked]

    @property
    def is_misnumbered(self) -> bool:
        """A pass that was given no count cannot know of an exercise that follows a `last` one."""
        return len({item.number for item in self.met}) < len(self.met)

    def again(self) -> "Exercises":
        """For another pass, with what this one has counted."""
        return Exercises(self.edition, self.plan, sum(not item.last for item in self.met))

    def next_number(self, last: bool) -> int:
        alike = sum(item.last == last for item in self.met)
        before = len(self.met) - alike if self.before_last is None else self.before_last
        return 1 + alike + (before if last else 0)

    def is_picked(self, number: int, optional: bool, last: bool) -> bool:
        """Homework holds those asked for, or else issued, or else usual. The course's lesson shows more."""
        asked, issued = self.edition.exercises, self.edition.issued
        if number in (asked or issued):
            return True
        if self.plan.kind != "lesson" or self.edition.context["variant"]:
            return not (asked or issued or optional)
        # A class that was issued others in their place is not shown the `last` ones.
        return not (optional or (last and issued))

    def all_left_out(self, section: str) -> bool:
        picks = [item.picked for item in self.met if item.section == section]
        return bool(picks) and self.plan.kind != "lesson" and not any(picks)

    def calls(self) -> dict[str, Any]:
        return {
            "exercise": self.exercise,
            "answer": self.answer,
            "choice": self.choice,
            "solution": self.solution,
            "solutions": self.plan.solutions,
            "region_picture": self.picture,
            "biplot_picture": self.biplot,
            "moodle": self.plan.medium is Medium.MOODLE,
        }

    def exercise(
        self, title: str, lines: int, caller: Callable[[], str], optional: bool = False, last: bool = False
    ) -> Markup:
        """An `optional` one is set only when asked for. A `last` one is numbered after all that are not."""
        number, follows = self.next_number(last), any(item.picked for item in self.met)
        self.met.append(Met(self.section, number, last, self.is_picked(number, optional, last)))
        if not self.met[-1].picked:
            return Markup()
        self.declared, self.worked = len(self.answers), []
        body = caller()
        if self.plan.solutions and self.plan.kind == "sheet":
            body = "\n".join(self.worked)  # whoever reads this has the question beside it
        self.worked = None
        if not (marked := len(self.answers) > self.declared):
            self.unmarked.append(number)
        return Markup(
            self.macros.exercise(number, escape_markdown(title), Markup(body), lines, marked, follows)
        )

    def solution(self, caller: Callable[[], str]) -> Markup:
        """Unless solutions are wanted the body is never run, so no trace of it reaches the page."""
        if not self.plan.solutions:
            return Markup()
        self.solving = True
        html = Markup(self.macros.solution(Markup(caller())))
        self.solving = False
        if self.worked is not None:
            self.worked.append(html)
        return html

    def answer(
        self,
        name: str,
        prompt: str,
        value: float | None,
        places: int = 0,
        tolerance: float | None = None,
        marks: int = 1,
    ) -> Markup:
        """A number. By default a whole one must be exact, and a decimal may miss by one in its last place."""
        checked_whole(places, 0, "places")
        if tolerance is None:
            tolerance = 1 / 10**places if places else 0
        value = None if value is None else float(value)
        answer = Answer(self.column(name), value, tolerance, marks, places)
        if (
            value is not None
            and not abs(round(value, places) - float(answer.keyed or 0)) <= tolerance + 1e-12
        ):
            raise ValueError(
                f"{name} would be wrong when rounded as asked. Give more places or a wider tolerance"
            )
        return self.declare(prompt, answer)

    def choice(self, name: str, prompt: str, options: Sequence[str], right: int, marks: int = 1) -> Markup:
        """One of several texts. `right` is its position, from 0."""
        if isinstance(options, str) or not 2 <= len(set(options)) == len(options) <= len(ascii_uppercase):
            raise ValueError(f"{name} takes a list of 2 to {len(ascii_uppercase)} different options")
        if checked_whole(right, 0, "right") >= len(options):
            raise ValueError(f"{name} has no option {right}, as the first is 0")
        texts = tuple(text.striptags() if isinstance(text, Markup) else str(text) for text in options)
        return self.declare(prompt, Answer(self.column(name), ascii_uppercase[right], None, marks, 0, texts))

    def column(self, name: str) -> str:
        column = f"{self.met[-1].number if self.met else 0}_{name}"
        if not re.fullmatch(r"\w+", name):
            raise ValueError(f"an answer's name has only letters, digits and _, unlike {name!r}")
        if any(answer.column == column for answer in self.answers[self.declared :]):
            raise ValueError(f"this exercise has two answers named {name}")
        return column

    def declare(self, prompt: str, answer: Answer) -> Markup:
        if self.worked is None or self.solving:
            raise ValueError("declare an answer inside exercise(), and outside its solution()")
        checked_whole(answer.marks, 1, "marks")
        answer = replace(answer, **self.edition.amended.get(answer.column, {}))
        self.answers.append(replace(answer, prompt=escaped(prompt).striptags()))
        gap, options = Markup(GAP.format(len(self.answers) - 1)), list(map(escape_markdown, answer.options))
        html = Markup(self.macros.line(escaped(prompt), answer, options, gap))
        if self.plan.layout != "feedback":  # which shows the answers in a table, as they were marked
            self.worked.append(html)
        return html

    def picture(self, region: Region) -> Markup:
        label = self.edition.label
        words = [label("word.column", position=position).striptags() for position in (1, 2)]
        cloud, shape = (
            label(f"cloud.{region.slope}"),
            label(f"cloud.{region.shape}{'_turned' * region.turned}"),
        )
        alt = label("homework.region", region=region, cloud=cloud, shape=shape).striptags()
        return region_picture(region, words[0], words[1], alt, self.plan.medium)

    def biplot(self, plot: Biplot, names: Sequence[str], alt: str) -> Markup:
        return biplot_picture(plot, names, escaped(alt).striptags(), self.plan.medium)
