"""pipeline.py's two commands: a score on the report's folds, and a line for each new row."""

import argparse
import csv
import io
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from core.analysis.leaks.order import arrange
from core.analysis.leaks.screening import screen
from core.analysis.learning import thinned
from core.data.design import DEFAULT_SEED, Design
from core.data.recipe import Levels, Numbers
from core.data.table import GAP_LEVEL, Ints
from core.errors import InputError
from core.reading import read_file
from core.reading.again import Doubt, Rows, name_rows, read_new, read_training, request_of
from core.scoring.folds import count_turns, deal_folds
from core.scoring.units import find_units
from core.script.frames import Reader, features_of, labels_of

FORMULA = re.compile(r"^(?=[=@]|[-+].*[^\d.])")  # where an apostrophe keeps text from a spreadsheet
SKIPPED = {"second_header": "a second header", "footer": "a total or a note", "comments": "a comment"}


@dataclass(frozen=True, kw_only=True)
class Report:
    """How the report dealt and scored the rows."""

    seed: int = DEFAULT_SEED
    folds: int | None = None
    split: str | None = None  # if --split was given
    metric: str = "balanced"
    band: tuple[float, float] | None = None  # the middle 90% of the held-out errors, true less predicted


def main(reader: Reader, model: Any, description: str | None, **report: Any) -> int:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("FILE")
    parser.add_argument("--predict", metavar="NEW")
    given = parser.parse_args()
    try:
        if given.predict:
            return predict(reader, model, Report(**report), given.FILE, given.predict)
        print(score(reader, model, Report(**report), given.FILE))
    except (ValueError, InputError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def report_folds(reader: Reader, report: Report, path: str) -> Iterator[tuple[Ints, Ints]]:
    """The numbers of the training rows and of the held-out ones, as a report on this file has them."""
    design = Design(seed=report.seed, split=report.split or "blocks", split_given=bool(report.split))
    table, order = arrange(screen(read_file(request_of(reader.recipe, Path(path)))), design)
    units, turns = find_units(table, design), count_turns(report.folds)
    for whole in deal_folds(units, report.seed, turns, order.shuffled):
        fold = thinned(table, whole)
        yield table.row_numbers[fold.train], table.row_numbers[fold.held_out]


def score(reader: Reader, model: Any, report: Report, path: str) -> str:
    rows = reader.trusted(read_training, path)
    features, labels = features_of(rows), labels_of(rows)
    if labels is None:
        shares = model.fit(features)[-1].explained_variance_ratio_
        return "Shares of the variance: " + " ".join(f"{share:.4f}" for share in shares)
    parts = []
    for numbers in report_folds(reader, report, path):
        train, held_out = (features.index.isin(own) for own in numbers)
        said = model.fit(features[train], labels[train]).predict(features[held_out])
        parts.append(pd.DataFrame({"true": labels[held_out], "said": said}))
    found = pd.concat(parts, ignore_index=True)
    if isinstance(reader.recipe.label, Numbers):
        return f"RMSE over {len(parts)} folds: {((found.true - found.said) ** 2).mean() ** 0.5:.4g}"
    right = found.true == found.said
    if report.metric == "balanced":
        return f"Balanced accuracy over {len(parts)} folds: {right.groupby(found.true).mean().mean():.4f}"
    return f"Accuracy over {len(parts)} folds: {right.mean():.4f}"


def predict(reader: Reader, model: Any, report: Report, path: str, new_path: str) -> int:
    """Prints a CSV. The status is 2 where no row could be predicted."""
    (features, labels), rows = reader.load(path), reader.read(read_new, new_path)
    doubted = np.concatenate([rows.numbers[:0], *(doubt.rows for doubt in rows.doubts)])
    new = features_of(rows).drop(index=np.unique(doubted))
    for line in warnings(reader, rows, features, new):
        print(line, file=sys.stderr)
    model.fit(features, labels)
    # With no row to predict, one of the training rows gives the headings.
    answers = answer(reader, model, report, new if len(new) else features[:1])[: len(new)]
    answers = answers.map(shown).astype(object).set_axis(new.index).reindex(rows.numbers, fill_value="")
    names = [[column.levels[int(at)] for at in column.values] for column in rows.identifiers]
    write_csv(
        ["row", *(column.name for column in rows.identifiers), *answers.columns],
        zip(rows.numbers, *(map(shown, own) for own in names), *answers.to_numpy().T, strict=True),
    )
    return 0 if len(new) else 2


def warnings(reader: Reader, rows: Rows, features: pd.DataFrame, new: pd.DataFrame) -> Iterator[str]:
    for note in rows.skipped:
        more = f" and {note.count - len(note.rows)} more" * (note.count > len(note.rows))
        yield f"Skipped as {SKIPPED[note.kind]}: {name_rows(np.array(note.rows)).lower()}{more}."
    yield from (f"No prediction. {doubt}" for doubt in rows.doubts)
    for name in reader.texts:
        if len(unmet := new.index[~new[name].isin(features[name])]):
            yield f"Warning. {Doubt(unmet.to_numpy(), name, 'a level that the model has not met')}"
    if len(empty := new.index[(new.isna() | (new == GAP_LEVEL)).all(axis=1)]):
        yield f"Warning. {Doubt(empty.to_numpy(), None, 'only gaps, so the prediction says nothing of it')}"


def answer(reader: Reader, model: Any, report: Report, new: pd.DataFrame) -> pd.DataFrame:
    if reader.recipe.label is None:
        return pd.DataFrame(model.transform(new)).rename(columns=lambda at: f"PC{at + 1}")
    said = model.predict(new)
    if isinstance(reader.recipe.label, Levels):
        chances = model.predict_proba(new).round(4).T if hasattr(model, "predict_proba") else ()
        columns = {f"P({name})": own for name, own in zip(model.classes_, chances, strict=False)}
        return pd.DataFrame(columns | {"predicted": said})
    low, high = report.band or (np.nan, np.nan)
    return pd.DataFrame({"predicted": said, "low": said + low, "high": said + high})


def shown(value: str | float) -> str:
    if isinstance(value, str):
        return FORMULA.sub("'", value)
    return "" if np.isnan(value) else repr(float(f"{value:.8g}"))


def write_csv(header: Sequence[str], rows: Iterator[tuple[Any, ...]]) -> None:
    """As UTF-8, whatever the terminal's encoding."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(shown, header), *rows])
    sys.stdout.flush()
    sys.stdout.buffer.write(text.getvalue().encode())
