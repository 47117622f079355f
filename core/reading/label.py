"""The label's column: classes or a number, and the rows that have one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.data.label import Classes, Label, Number
from core.data.names import fold
from core.data.recipe import Levels, Spelling
from core.data.source import Note
from core.data.table import GAP_LEVEL, Column, Ints
from core.errors import InputError
from core.reading.body import Body
from core.reading.cells import Merges, read_levels
from core.reading.columns import Candidate, as_numbers, settle_codes
from core.reading.limits import FEWEST_NAMED, MAX_CLASSES, MAX_LEVELS, MIN_ROWS, check_lengths
from core.reading.notes import merge_notes, number_notes, row_notes
from core.reading.numbers import DecimalHints, read_numbers, settle
from core.reading.spoiled import check_spoiled

LABEL_NAME = re.compile(
    r"y|(.*[\W_])?(class|label|target|outcome|response|result|diagnosis|species|variety|type|category|status"
    r"|quality|survived|churn|sinif|etiket|hedef|sonuç|tani|teşhis|tür|durum|kalite)"
)
MOST_OFFERED = 3


class Labelled(NamedTuple):
    label: Label | None
    body: Body  # the rows that have one
    spelling: Spelling | None
    notes: list[Note]


def without_label(body: Body) -> Labelled:
    if len(body.rows) < MIN_ROWS:
        remedy = "Choose another --sheet, or add rows" if body.grid.sheet else "Add rows"
        turned = " If each column is a sample, give --transpose." if len(body.positions) > MIN_ROWS else ""
        raise InputError(
            f"Too few rows: the table has {len(body.rows)}, and {MIN_ROWS} are needed. {remedy}.{turned}"
        )
    return Labelled(None, body, None, [])


def read_labelled(whole: Body, name: str, task: str | None) -> Labelled:
    """`task` is that of --task, if it was given."""
    written = whole.cells(name)
    _, levels = read_levels(name, written, whole.gaps, name in whole.exact)
    body = whole.taking(np.array([levels[cell.strip()] != GAP_LEVEL for cell in written]))
    gap_words = Counter(cell for cell in map(str.strip, written) if cell and levels[cell] == GAP_LEVEL)
    check_rows(body, name, "give --as-text if a word such as NA is a class" if gap_words else "add rows")
    if name not in body.keep | body.exact:
        check_spoiled(name, body.cells(name), body.rows, is_label=True)
    numbers = label_numbers(body, name, task)
    found = read_number(body, numbers) if numbers else read_common_classes(body, name)
    if gap_words and not numbers:
        found.notes.append(Note("gap_labels", name, gap_words.total(), shown=tuple(gap_words)[:3]))
    return found


def read_common_classes(body: Body, name: str) -> Labelled:
    """A class of very few rows cannot be learned or scored, and may be a slip or one person's remark."""
    is_text, hints = name in body.exact or body.candidates[name].lists > 0, body.hints(name)
    column, merges, spelling = read_classes(name, body.cells(name), body.rows, hints, is_text)
    counts = np.bincount(column.values.astype(np.intp))
    is_rare = (counts < FEWEST_NAMED)[column.values.astype(np.intp)] & (name not in body.keep)
    notes = row_notes("rare_classes", body.rows[is_rare], name)
    if notes:
        if (counts >= FEWEST_NAMED).sum() < 2 or (~is_rare).sum() < MIN_ROWS:
            other = "--task number if it is a measurement" if spelling.numbers else "another --target"
            raise InputError(
                f'Too little is left of "{name}" without its classes of under {FEWEST_NAMED} rows. Add rows, '
                f"or give {other}. To use and publish those classes, name the label with --keep."
            )
        body = body.taking(~is_rare)
        column, merges, spelling = read_classes(name, body.cells(name), body.rows, hints, is_text)
    check_lengths(column.levels, "The class", "Shorten it, or choose another --target.")
    label = Classes(name, column.values.astype(np.intp), column.levels)
    return Labelled(label, body, spelling, merge_notes(column, merges) + notes)


def check_rows(body: Body, name: str, remedy: str) -> None:
    if len(body.rows) < MIN_ROWS:
        raise InputError(
            f'Too few rows: {len(body.rows)} of {body.span.stop - body.span.start} have a label in "{name}", '
            f"and {MIN_ROWS} are needed. Choose another --target{' or --sheet' if body.grid.sheet else ''}, "
            f"or {remedy}."
        )


def label_numbers(body: Body, name: str, task: str | None) -> Candidate | None:
    """The label's cells as numbers, where it is a number."""
    read = body.candidates[name]
    if task == "number":
        found = read if read.numbers else as_numbers(name, body.cells(name), body.gaps, keep=True)
        if found is None:
            raise InputError(
                f'--task number: the label "{name}" holds text. Leave --task out, or choose another --target.'
            )
        return found
    if task or not (read.numbers and read.numbers.is_numeric):
        return None
    values = read.column.values
    # In a short table, fewer values are already too many to be classes.
    return read if len(np.unique(values[~np.isnan(values)])) > min(MAX_LEVELS, len(values) // 2) else None


def read_number(body: Body, read: Candidate) -> Labelled:
    """Rows whose label is a word or a gap code are left out."""
    parsed, name = read.parsed, read.column.name
    assert parsed
    values, spelling = settle_codes(
        parsed, name, body.cells(name), body.rows, body.hints(name), name in body.keep
    )
    has_value = ~np.isnan(values)
    labelled = body.taking(has_value)
    check_rows(labelled, name, "add rows")
    if np.ptp(values[has_value]) == 0:
        raise InputError(f'The label "{name}" has the same value in every row. Choose another --target.')
    notes = row_notes("label_words", body.rows[parsed.numbers.words], name)
    notes += number_notes(read, values, spelling, body.rows)
    if codes := tuple(f"{code:.15g}" for code in spelling.gap_codes):
        notes.append(Note("label_code", name, parsed.numbers.count - len(labelled.rows), shown=codes))
    return Labelled(Number(name, values[has_value]), labelled, spelling, notes)


def read_classes(
    name: str, cells: Sequence[str], rows: Ints, hints: DecimalHints, as_text: bool
) -> tuple[Column, Merges, Levels]:
    """The classes of the labelled rows. Where all are numbers, they merge and sort as numbers."""
    label, merges = read_levels(name, cells, (), as_text)
    numbers, spelling = read_numbers(cells), Levels(label.levels, as_text)
    if numbers.count == len(cells) and not as_text:
        settled, written = settle(numbers, name, cells, rows, hints)
        values, first, codes = np.unique(settled, return_index=True, return_inverse=True)
        if np.abs(values).max() < 2**53:  # longer codes would merge as floats
            plain = [repr(value).removesuffix(".0") for value in values.tolist()]
            classes = [merges[cells[row].strip()] for row in first] if any(numbers.units) else plain
            label = Column(name, codes.astype(np.float64), tuple(classes))
            spelling = Levels(label.levels, values=tuple(values.tolist()), numbers=written)
            merges = {cell.strip(): classes[code] for cell, code in zip(cells, codes, strict=True)}
    count, most = len(label.levels), min(MAX_CLASSES, len(cells) // 2)
    if count == 1:
        raise InputError(
            f'The label "{name}" has one class, "{label.levels[0][:60]}". Choose another --target, '
            "or give --as-text if it has others that differ only in case or read as gaps."
        )
    if count > most:
        other = "give --task number" if numbers.count > numbers.words.sum() else "choose another --target"
        raise InputError(
            f'The label "{name}" has too many classes: {count:,} different values in {len(cells):,} rows. '
            f"Group them into 2 to {most} classes, or {other}."
        )
    return label, merges, spelling


def like_labels(columns: Sequence[Column]) -> tuple[str, ...]:
    """The columns that may be a label: those named like one, then the few of a few levels or two values."""
    named = [column.name for column in columns if LABEL_NAME.fullmatch(fold(column.name))]
    texts = [column.name for column in reversed(columns) if 1 < len(column.levels) <= MAX_LEVELS]
    pairs = [item.name for item in reversed(columns) if len(np.unique(item.values)) == 2]
    return tuple(dict.fromkeys(named + texts + (pairs if len(pairs) <= MOST_OFFERED else [])))[:MOST_OFFERED]
