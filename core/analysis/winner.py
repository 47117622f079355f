"""The recommended model: how it scores, what it gets wrong and leans on, and what would flatter it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.analysis.decision import thinned
from core.analysis.models import answer, train
from core.data.design import Design
from core.data.table import Floats, Ints, Table
from core.lesson.comparison import Gathered, Job, Tally, tally
from core.lesson.engine.model import train_tree
from core.lesson.fitted import Case, Fitted, fit_cases, merits
from core.lesson.results import Cause, Estimate, Importance, Options, Results, Winner
from core.lesson.series import series
from core.pca.components import learn_scaling, score
from core.scoring.split import Sets, careless_split, evenly, split_table
from core.scoring.statistics import mean_difference

CLOSER_LOOKS = 10  # the re-splits for importance, fewer features and face value
MOST_SHUFFLED = 50  # columns
FLATTERED = 0.05


@dataclass(frozen=True)
class Choice:
    """A model on a table's raw columns or, with a `k`, on its first components."""

    table: Table
    design: Design
    model: str
    k: int | None

    def fit(self, split: Sets) -> Fitted:
        (fitted,) = fit_cases([Case(self.table, self.design, split)], most=0)
        return fitted if self.model == "tree" else replace(fitted, split=thinned(self.table, split))

    def train(self, fitted: Fitted, columns: Ints | slice = slice(None)) -> Callable[[Floats], Floats]:
        """From rows of the fitted matrix to each class's probability. A raw model reads `columns` alone."""

        def features(matrix: Floats) -> Floats:
            if self.k:
                return score(matrix, fitted.components, self.design.solver, self.k)
            return (matrix if self.model == "tree" else fitted.components.scaling.standardise(matrix))[
                columns
            ]

        rows, classes = fitted.split.train, len(self.table.classes)
        learn = train_tree if self.model == "tree" else partial(train, self.model)
        trained = learn(self.design, features(fitted.matrix.take(rows, 1)), self.table.labels[rows], classes)
        return lambda matrix: trained(features(matrix))

    def answer(self, fitted: Fitted, probabilities: Floats) -> Ints:
        return answer(probabilities, self.table.labels[fitted.split.train], self.design)

    def tally(self, fitted: Fitted, columns: Ints | slice = slice(None)) -> Tally:
        probabilities = self.train(fitted, columns)(fitted.matrix.take(fitted.split.unseen, 1))
        return tally(fitted, self.answer(fitted, probabilities)[None])


def by_merit(fitted: Fitted) -> dict[str, list[int]]:
    """The file's columns, best first, each with its places in the matrix. Text counts as its best level."""
    rows, places = fitted.split.train, dict[str, list[int]]()
    merit = merits(learn_scaling(fitted.matrix.take(rows, 1))[1].T, fitted.table.labels[rows])
    for place, (name, _) in enumerate(fitted.origins):
        places.setdefault(name, []).append(place)
    return dict(sorted(places.items(), key=lambda item: -merit[item[1]].max()))


def examine(choice: Choice, number: int, shuffled: Sequence[str]) -> Gathered:
    """The winner on one re-split, and again with each of these columns shuffled among the held-out rows."""
    from sklearn.metrics import roc_auc_score

    fitted, classes = choice.fit(split_table(choice.table, choice.design, number)), len(choice.table.classes)
    trained, unseen = choice.train(fitted), fitted.matrix.take(fitted.split.unseen, 1)
    held_out, truth = slice(len(fitted.split.validation), None), choice.table.labels[fitted.split.test]
    probabilities = trained(unseen)
    said = np.tile(choice.answer(fitted, probabilities), (1 + len(shuffled), 1))
    order = np.random.RandomState([choice.design.seed, number]).permutation(len(truth))
    for row, name in enumerate(shuffled, 1):
        matrix, places = unseen[:, held_out].copy(), [origin == name for origin, _ in fitted.origins]
        matrix[places] = matrix[places][:, order]
        said[row, held_out] = choice.answer(fitted, trained(matrix))
    has_auc = classes == 2 == len(set(truth))
    return {
        "winner": [tally(fitted, said)],
        "confusion": [np.bincount(truth * classes + said[0, held_out], minlength=classes**2)],
        "auc": [roc_auc_score(truth, probabilities[held_out, 1])] if has_auc else [],
    }


def try_split(name: str, choice: Choice, split: Callable[[], Sets]) -> Gathered:
    return {name: [choice.tally(choice.fit(split()))]}


def winner_jobs(choice: Choice, results: Results, numbers: list[int], shuffled: list[str]) -> list[Job]:
    """`numbers` are the winner's re-splits."""
    table, design, looks = choice.table, choice.design, range(CLOSER_LOOKS)
    close = {numbers[i] for i in evenly(len(numbers), CLOSER_LOOKS)}
    jobs: list[Job] = [partial(examine, choice, number, shuffled * (number in close)) for number in numbers]

    def also(name: str, other: Table, split: Callable[[int], Sets], numbers: Sequence[int]) -> None:
        jobs.extend(
            partial(try_split, name, replace(choice, table=other), partial(split, n)) for n in numbers
        )

    # From face value down to the careful score, one precaution at a time.
    careless = partial(careless_split, table.labels, design.seed)
    if table.label_copies:
        also("copies", replace(table, columns=table.columns + table.label_copies), careless, looks)
    also("rows", table, careless, looks)
    if results.options.unit == "repeats":
        joined = replace(table, groups=table.repeats), replace(design, split="shuffled", stratify=False)
        also("order", table, partial(split_table, *joined), looks)
    given_away = {item.column for item in results.warnings.giveaways}
    if given_away and (rest := {column.name for column in table.columns} - given_away):
        also("without giveaways", table.keeping(rest), partial(split_table, table, design), numbers)
    return jobs


def sorted_feature(table: Table) -> str | None:
    """Of the columns that only rise or only fall within every class, the one that changes most often."""
    changes, classes = {}, [np.flatnonzero(table.labels == label) for label in range(len(table.classes))]
    for column in table.columns:
        steps = [np.diff(values[~np.isnan(values)]) for values in map(column.values.take, classes)]
        if all((step >= 0).all() or (step <= 0).all() for step in steps):
            changes[column.name] = sum(map(np.count_nonzero, steps))
    return max(changes, key=changes.__getitem__) if any(changes.values()) else None


def flattery(options: Options, scores: dict[str, float], careful: float) -> tuple[Cause, ...]:
    """What face value owes its lead to: the label's copies, or the way that the rows are split, or both."""
    rows, face_value = scores["rows"], scores.get("copies", scores["rows"])
    splitting: tuple[Cause, ...] = () if options.unit == "row" else (options.unit,)
    if options.split == "blocks" and (not splitting or scores.get("order", careful) - careful > FLATTERED):
        splitting += ("order",)
    costs: list[tuple[float, tuple[Cause, ...]]] = [
        (face_value - rows, ("copies",)),
        (rows - careful, splitting),
    ]
    causes = [cause for cost, named in sorted(costs, reverse=True) if cost > FLATTERED / 2 for cause in named]
    return tuple(causes) if face_value - careful > FLATTERED else ()


def with_winner(results: Results, choice: Choice, found: Gathered, shuffled: list[str]) -> Results:
    """The results with what `winner_jobs` found."""
    balanced, tallies = choice.design.balanced, found["winner"]
    own, plain = series(tallies, balanced)[0], series(tallies)[0]
    interval = partial(mean_difference, overlap=own.overlap, best_of=len(set(choice.design.models)))
    estimate = interval(own.chosen)
    assert estimate.low is not None and estimate.high is not None
    unshuffled, *fallen = series([tallies[i] for i in evenly(len(tallies), CLOSER_LOOKS)], balanced).means
    importance = [Importance(name, unshuffled - mean) for name, mean in zip(shuffled, fallen, strict=True)]
    others = ("copies", "rows", "order", "without giveaways")
    scores = {name: series(found[name], balanced).mean for name in others if name in found}
    causes = flattery(results.options, scores, own.mean)
    winner = Winner(
        count=len(tallies),
        score=Estimate(own.mean, max(0.0, estimate.low), min(1.0, estimate.high)),
        baseline=own.baseline.mean,
        over_baseline=interval(own.chosen - own.baseline.chosen),
        accuracy=plain.mean,
        baseline_accuracy=plain.baseline.mean,
        auc=float(np.mean(found["auc"])) if found["auc"] else None,
        confusion=tuple(
            map(tuple, np.sum(found["confusion"], axis=0).reshape(len(results.classes), -1).tolist())
        ),
        importance=tuple(sorted(importance, key=lambda item: -item.fall)),
        flattered_by=causes,
        sorted_by=sorted_feature(choice.table) if "order" in causes else None,
        without_giveaways=scores.get("without giveaways"),
    )
    return replace(results, winner=winner, face_value=scores.get("copies", scores["rows"]))
