"""How answers.csv differs from what was issued. The instructor's edits stay; a spreadsheet's do not."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import Any

from core.reading.cells import is_date
from core.reading.roster import ROUNDED
from report.classroom.answer_sheet import Key, Row, Sheet
from report.classroom.ids import without_zeros
from report.documents.spreadsheet import would_be_rewritten

Keys = Mapping[str, Key]  # one variant's, by column
ByCode = Mapping[str, Keys]

THOUSANDS = 3  # with this many decimals, a spreadsheet of another region takes the mark to part thousands
# Of the releases that kept no copy of the sheet: the answers that never lie beyond -1 and 1.
WITHIN_ONE = {"1_carried", "3_recall", "3_precision", "4_p", "6_accuracy", "7_share", "8_first", "8_second"}
FAR = 100  # times the largest answer that a column could hold


@dataclass(frozen=True)
class Edit:
    """One cell that differs from what was issued."""

    student: str
    heading: str
    was: object
    now: object


def by_code(sheet: Sheet) -> dict[str, Keys]:
    return {row.code: row.answers for row in sheet.rows.values()}


def mended_id(written: str, dealt: str, locale: str) -> str:
    """The id that the row's code was `dealt` to, unless the instructor has put another in its place."""
    is_same = without_zeros(written) == without_zeros(dealt)
    became_a_date = would_be_rewritten(dealt, locale) and is_date(written)
    return dealt if is_same or became_a_date or ROUNDED.fullmatch(written) else written


def decimals(number: Decimal) -> int:
    return max(0, -int(number.normalize().as_tuple().exponent))


def lost_its_point(now: object, was: object) -> bool:
    """True of 7202 for 0.7202, and of 7.202, which is that with a mark between its thousands."""
    if not (isinstance(now, Decimal) and isinstance(was, Decimal) and decimals(was)):
        return False
    digits = was.scaleb(decimals(was))
    return now != was and (now == digits or (abs(digits) >= 1000 and now == digits / 1000))


def paired(sheet: Sheet, issued: ByCode) -> Iterator[tuple[str, str, Key, Key | None]]:
    """For each answer that was issued: the student, the column, the key then, and the key now."""
    for student, row in sheet.rows.items():
        for column, was in issued.get(row.code, {}).items():
            yield student, column, was, row.answers.get(column)


def with_points(sheet: Sheet, issued: ByCode) -> tuple[Sheet, int]:
    """The sheet with each decimal point that a spreadsheet dropped put back, and their count."""
    pairs = [(student, column, was, now) for student, column, was, now in paired(sheet, issued) if now]
    is_damaged = any(lost_its_point(now.value, was.value) for _, _, was, now in pairs)
    answers, count = {student: dict(row.answers) for student, row in sheet.rows.items()}, 0
    for student, column, was, now in pairs:
        # In a sound sheet, a tolerance of 0.5 that became 5 was widened on purpose.
        has_tolerance = is_damaged or decimals(was.tolerance) >= THOUSANDS
        for name in ("value", "tolerance") if has_tolerance else ("value",):
            if lost_its_point(getattr(now, name), getattr(was, name)):
                answers[student][column] = replace(answers[student][column], **{name: getattr(was, name)})
                count += 1
    rows = {student: replace(row, answers=answers[student]) for student, row in sheet.rows.items()}
    return replace(sheet, rows=rows), count


def edits_in(sheet: Sheet, issued: ByCode) -> Iterator[Edit]:
    for student, column, was, now in paired(sheet, issued):
        if now is None:
            yield Edit(student, column, was.value, "removed")
            continue
        for name, heading in (
            ("value", column),
            ("tolerance", f"{column}_tolerance"),
            ("marks", f"{column}_marks"),
        ):
            if getattr(was, name) != getattr(now, name):
                yield Edit(student, heading, getattr(was, name), getattr(now, name))


def edits_without_a_point(sheet: Sheet, issued: ByCode, is_damaged: bool) -> Iterator[Edit]:
    """Decimals that were edited, and then lost their point. No copy holds what the instructor typed."""
    for edit in edits_in(sheet, issued):
        was, now = edit.was, edit.now
        if isinstance(was, Decimal) and isinstance(now, Decimal) and decimals(was) and not decimals(now):
            # A tolerance may be far too wide on purpose, to give everyone the marks.
            is_far = abs(now) > FAR * max(Decimal(1), abs(was)) and not edit.heading.endswith("_tolerance")
            if is_far or (is_damaged and now != 0):
                yield edit


def without_a_point(sheet: Sheet) -> Iterator[tuple[str, Decimal]]:
    """With nothing to compare the sheet to: the whole numbers that lie far beyond their column's others."""
    for column in sheet.columns:
        keys = [row.answers[column] for row in sheet.rows.values() if column in row.answers]
        cells = [(column, key.value) for key in keys if isinstance(key.value, Decimal)]
        sizes = [abs(value) for _, value in cells if decimals(value)]
        if column in WITHIN_ONE and max(sizes, default=0) < 1:
            most = Decimal(1)
            cells += [(f"{column}_tolerance", key.tolerance) for key in keys]
        elif sizes:
            most = FAR * max([Decimal(1), *sizes])
        else:
            continue
        yield from ((heading, value) for heading, value in cells if abs(value) > most and not decimals(value))


def amendments(built: Keys, now: Keys) -> dict[str, dict[str, Any]]:
    """By column, the fields of an `Answer` that the sheet overrules, for a variant's worksheet and key."""
    amended: dict[str, dict[str, Any]] = {}
    for column, was in built.items():
        key = now.get(column, replace(was, marks=0))
        if key != was:
            amended[column] = {"marks": key.marks, "tolerance": float(key.tolerance)}
            if type(key.value) is type(was.value):
                amended[column]["value"] = float(key.value) if isinstance(key.value, Decimal) else key.value
    return amended


class ClassEdits:
    """What the instructor has changed for most of the class. One student's allowance is not the class's."""

    def __init__(self, sheet: Sheet, issued: ByCode) -> None:
        self.has_marks = sheet.has_marks
        self.pairs: dict[str, Counter[tuple[Key, Key | None]]] = {}
        for _, column, was, now in paired(sheet, issued):
            self.pairs.setdefault(column, Counter())[was, now] += 1

    def usual(self, column: str, key: Key) -> Key | None:
        """A late student's key as the class has it, or None where the class's answer was removed."""
        pairs = self.pairs.get(column, Counter())
        removed, edits = 0, {item.name: Counter[Any]() for item in fields(Key)}
        for (was, now), count in pairs.items():
            removed += count * (now is None)
            # A corrected answer holds only for those who had the same one.
            for name in ("tolerance", "marks", *["value"] * (was.value == key.value)) if now else ():
                if getattr(now, name) != getattr(was, name):
                    edits[name][getattr(now, name)] += count
        half = pairs.total() / 2
        usual = {name: counts.most_common(1)[0][0] for name, counts in edits.items() if counts.total() > half}
        if not self.has_marks:
            usual["marks"] = 1
        return None if removed > half else replace(key, **usual)

    def late_row(self, code: str, keys: Keys) -> Row:
        usual = {column: self.usual(column, key) for column, key in keys.items()}
        return Row(code, {column: key for column, key in usual.items() if key})
