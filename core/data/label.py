"""What is to be predicted: a class or a number. All that differs between the two is named here.

A *loss* is a row's miss, 0 or 1, or its squared error. Scores are made from mean losses.
"""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

import numpy as np

from core.data.arrays import Floats, Ints

FEWEST_NEIGHBOURS = 5


@dataclass(frozen=True)
class Classes:
    name: str
    values: Ints  # each row's position in `classes`
    classes: tuple[str, ...]  # sorted
    task: ClassVar[Literal["classes"]] = "classes"

    def taking(self, rows: Ints) -> Self:
        return replace(self, values=self.values[rows])

    @property
    def strata(self) -> Ints:
        """Each row's kind, of which every fold should have its part."""
        return self.values

    @property
    def targets(self) -> Floats:
        """The label as least squares takes it, (rows, targets): a 0/1 column for each class that occurs."""
        members: Floats = (self.values[:, None] == np.unique(self.values)).astype(np.float64)
        return members

    def merits(self, standard: Floats) -> Floats:
        """The part of each standardised column's variance that lies between the classes."""
        members = self.targets
        between: Floats = ((standard @ members) ** 2 / members.sum(axis=0)).sum(axis=1) / len(members)
        return between.round(9)

    def answers(self, evidence: Floats) -> Floats:
        """From what a model gives, (rows, classes), to its answers. The first class wins a tie."""
        said: Floats = evidence.round(12).argmax(axis=1).astype(np.float64)
        return said

    def usual(self, kinds: Ints) -> Floats:
        """The best one answer for the rows of each kind, which are numbered from 0: their commonest class."""
        count = len(self.classes)
        tally = np.bincount(kinds * count + self.values, minlength=(kinds.max() + 1) * count)
        commonest: Floats = tally.reshape(-1, count).argmax(axis=1).astype(np.float64)
        return commonest

    def error(self, loss: Any) -> Any:
        """A loss in the label's own terms: the part of the rows that are missed."""
        return loss

    def losses(self, said: Floats) -> Floats:
        missed: Floats = (said != self.values).astype(np.float64)
        return missed

    def baselines(self, train: Ints, held_out: Ints, balanced: bool, in_blocks: bool) -> Floats:
        """The losses of a constant answer, as (1, held-out rows). Balanced, all constants lose alike."""
        if balanced:
            return np.full((1, len(held_out)), 1 - 1 / len(self.classes))
        return self.taking(held_out).losses(np.array([[np.bincount(self.values).argmax()]]))

    def plain(self, loss: Any) -> Any:
        """The score that candidates are compared by."""
        return 1 - loss

    def score(self, loss: Any, constant: Any) -> Any:
        """The score that is printed, which is 1 at best. `constant` is the loss of a constant answer."""
        return 1 - loss

    def gain(self, loss: Any, other: Any) -> Any:
        """How much better the plain score is than the other's."""
        return other - loss

    def tolerated(self, best: Any, margin: float) -> Any:
        """The largest loss that is within the margin of the best. Scores that are equal on paper tie."""
        return best + margin + 1e-12


@dataclass(frozen=True)
class Number:
    name: str
    values: Floats
    classes: ClassVar[tuple[str, ...]] = ()
    task: ClassVar[Literal["number"]] = "number"

    def taking(self, rows: Ints) -> Self:
        return replace(self, values=self.values[rows])

    @property
    def strata(self) -> Ints:
        return np.zeros(len(self.values), np.intp)

    @property
    def targets(self) -> Floats:
        """The standardised label, as (rows, 1)."""
        standard: Floats = (self.values - self.values.mean()) / (self.values.std() or 1.0)
        return standard[:, None]

    def merits(self, standard: Floats) -> Floats:
        """Each standardised column's squared correlation with the label."""
        squared: Floats = (standard @ self.targets[:, 0] / len(self.values)) ** 2
        return squared.round(9)

    def answers(self, evidence: Floats) -> Floats:
        return evidence[:, 0]

    def usual(self, kinds: Ints) -> Floats:
        """Their mean."""
        return np.bincount(kinds, self.values) / np.bincount(kinds)

    def error(self, loss: Any) -> Any:
        """In the label's unit."""
        return np.sqrt(loss)

    def losses(self, said: Floats) -> Floats:
        return (said - self.values) ** 2

    def baselines(self, train: Ints, held_out: Ints, balanced: bool, in_blocks: bool) -> Floats:
        """The losses of the training rows' mean and, in blocks, of a guess from the row's place alone."""
        from sklearn.neighbors import KNeighborsRegressor

        said = [np.full(len(held_out), self.values[train].mean())]
        if in_blocks:
            neighbours = max(FEWEST_NEIGHBOURS, (len(train) + len(held_out)) // 10)
            position = KNeighborsRegressor(min(neighbours, len(train)))
            said.append(position.fit(train[:, None], self.values[train]).predict(held_out[:, None]))
        return self.taking(held_out).losses(np.array(said))

    def plain(self, loss: Any) -> Any:
        """The root mean squared error."""
        return np.sqrt(loss)

    def score(self, loss: Any, constant: Any) -> Any:
        """R²."""
        return 1 - loss / np.where(constant > 0, constant, 1.0)

    def gain(self, loss: Any, other: Any) -> Any:
        return np.sqrt(other) - np.sqrt(loss)

    def tolerated(self, best: Any, margin: float) -> Any:
        """The margin is a part of the best error."""
        return best * (1 + margin + 1e-12) ** 2


Label = Classes | Number
