"""Whom a form's cell names: by an id, a code or an address."""

import re
from collections.abc import Mapping

from core.data.names import fold
from core.reading.roster import Person
from report.classroom.answer_sheet import Sheet
from report.classroom.ids import Ids

CODE = re.compile(r"V[0-9A-Z]{7}")
PREFIXED = re.compile(r"[a-z]{1,2}(\d{6,})")  # as in s20231001@example.edu


def as_code(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).upper()


def is_slip(typed: str, code: str) -> bool:
    """Whether a code was typed with one sign wrong, missing or added, or two swapped."""
    if len(typed) == len(code):
        wrong = sum(one != other for one, other in zip(typed, code, strict=True))
        return wrong == 1 or (wrong == 2 and sorted(typed) == sorted(code))
    short, long = sorted((typed, code), key=len)
    return len(long) == len(short) + 1 and any(long[:at] + long[at + 1 :] == short for at in range(len(long)))


class Students:
    """Each method gives all whom a cell fits."""

    def __init__(self, sheet: Sheet, people: Mapping[str, Person]) -> None:
        self.ids = Ids(sheet.rows)
        self.code_of = {student: as_code(row.code) for student, row in sheet.rows.items()}
        self.codes: dict[str, list[str]] = {}
        self.addresses: dict[str, list[str]] = {}
        for student, row in sheet.rows.items():
            self.codes.setdefault(as_code(row.code), []).append(student)
            if address := people.get(row.code, Person()).address:
                self.addresses.setdefault(fold(address), []).append(student)

    def by_code(self, cell: str) -> list[str]:
        return self.codes.get(as_code(cell), [])

    def by_id(self, cell: str) -> list[str]:
        return self.ids.fitting(cell) or self.ids.fitting(cell.partition("@")[0])

    def by_address(self, cell: str) -> list[str]:
        """The roster's address, or one that starts with the id."""
        prefixed = PREFIXED.fullmatch(fold(cell).partition("@")[0])
        return (
            self.addresses.get(fold(cell))
            or self.by_id(cell)
            or (self.ids.fitting(prefixed[1]) if prefixed else [])
        )
