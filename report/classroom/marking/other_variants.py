"""Wrong answers that are right for another variant."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from report.classroom.answer_sheet import Row
from report.classroom.marking.notes import Note
from report.classroom.marking.typed import is_right

SEVERAL = 3  # wrong answers that another variant must explain
SELDOM = 0.01  # the most that chance may be expected to do as much, for one student
COMMON = 500  # an answer that is right for more variants points to none, and is not followed up


class Variants:
    """The class's right numbers in order, so that a wrong one is looked up and not compared with each."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.numbers: dict[str, list[tuple[Decimal, int]]] = {}
        for at, row in enumerate(rows):
            for name, key in row.answers.items():
                if isinstance(key.value, Decimal):
                    self.numbers.setdefault(name, []).append((key.value, at))
        for numbers in self.numbers.values():
            numbers.sort()

    def largest(self, name: str) -> Decimal:
        """The size of the right answer that lies furthest from zero."""
        numbers = self.numbers.get(name)
        return max(-numbers[0][0], numbers[-1][0]) if numbers else Decimal()

    def note(self, wrong: Mapping[str, Decimal], own: Row) -> Note | None:
        """Names a variant whose answers these are, unless a class of this size would have one by chance."""
        size, shares, votes = len(self.rows), {}, Counter[int]()
        for name, value in wrong.items():
            numbers, tolerance = self.numbers.get(name, []), own.answers[name].tolerance
            start = bisect_left(numbers, (value - tolerance, 0))
            stop = bisect_right(numbers, (value + tolerance, size))
            shares[name] = max(stop - start - 0.5, 0.5) / size  # the variant in question counts as half
            votes.update(at for _, at in numbers[start : stop if stop - start <= COMMON else start])
        for row in (self.rows[at] for at, _ in votes.most_common(5)):
            names = [n for n in wrong if n in row.answers and is_right(wrong[n], row.answers[n])]
            chance = size * math.comb(len(wrong), len(names)) * math.prod(shares[name] for name in names)
            if len(names) >= SEVERAL and chance <= SELDOM:
                return Note(
                    "other_variant", {"count": len(names), "code": row.code, "names": ", ".join(names)}
                )
        return None
