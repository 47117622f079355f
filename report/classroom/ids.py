"""When two ids are the same. The roster, the answer sheet and a form all follow this one rule."""

import re
from collections.abc import Iterable

from core.data.names import fold


def without_zeros(student: str) -> str:
    """An id as it is left when a student or a spreadsheet takes it for a number."""
    return re.sub(r"^0+(?=\d)|[.,]0+$|[ .,](?=\d{3})| ", "", fold(student))


class Ids:
    """A class's ids, for looking up one that was typed or saved in another way."""

    def __init__(self, students: Iterable[str]) -> None:
        self.exact: dict[str, str] = {}
        self.alike: dict[str, list[str]] = {}
        for student in dict.fromkeys(students):
            self.exact[fold(student)] = student
            self.alike.setdefault(without_zeros(student), []).append(student)

    def fitting(self, typed: str) -> list[str]:
        """The student whose id this is, in any case. Or else all whose id it is but for its zeros."""
        text = fold(typed).strip("=\"'")
        return [self.exact[text]] if text in self.exact else self.alike.get(without_zeros(text), [])
