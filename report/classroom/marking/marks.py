"""Each student's marks: their rows of the form against their row of the answer sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from core.data.names import quoted
from core.reading.roster import Person
from report.classroom.answer_sheet import Key, Row, Sheet
from report.classroom.marking.claims import Handed, settle, share_out
from report.classroom.marking.form import Submission, read_form
from report.classroom.marking.notes import Note, cut
from report.classroom.marking.other_variants import Variants
from report.classroom.marking.students import Students
from report.classroom.marking.typed import Reading, is_right, readings
from report.classroom.questions import Paper


@dataclass(frozen=True)
class Scored:
    """One answer of one student."""

    typed: str
    key: Key
    reading: Reading | None  # the one that is right, or else the plainest; None where it was not read

    @property
    def is_right(self) -> bool:
        return self.reading is not None and is_right(self.reading.value, self.key)

    @property
    def marks(self) -> int:
        return self.key.marks if self.is_right else 0


@dataclass(frozen=True)
class Marked:
    student: str
    code: str
    notes: Sequence[Note]
    answers: Mapping[str, Scored] | None = None  # by column; None where nothing counts
    is_disputed: bool = False

    @property
    def total(self) -> int | None:
        return None if self.answers is None else total_of(self.answers)


@dataclass(frozen=True)
class Marks:
    students: Sequence[Marked]  # in the sheet's order
    summary: str
    warnings: Sequence[str]  # about the form; those about a student are among their notes


def total_of(answers: Mapping[str, Scored]) -> int:
    return sum(answer.marks for answer in answers.values())


@dataclass
class Marker:
    sheet: Sheet
    papers: Sequence[Mapping[str, Paper]]  # of each language, by code
    variants: Variants = field(init=False)

    def __post_init__(self) -> None:
        self.variants = Variants(list(self.sheet.rows.values()))

    def score(self, row: Row, sent: Sequence[Submission]) -> dict[str, Scored]:
        """For each answer that the form asked for, the last that is not blank counts."""
        typed = dict.fromkeys(sent[0].answers, "")
        for one in sent:
            typed |= {name: text for name, text in one.answers.items() if text}
        questions = [papers[row.code].questions for papers in self.papers if row.code in papers]
        answers = {}
        for name, key in row.answers.items():
            if name in typed:
                options = [each[name].options for each in questions if name in each]
                meant = readings(typed[name], key, self.variants.largest(name), options)
                right = (reading for reading in meant if is_right(reading.value, key))
                answers[name] = Scored(typed[name], key, next(right, meant[0] if meant else None))
        return answers

    def answer_notes(self, row: Row, answers: Mapping[str, Scored]) -> Iterator[Note]:
        wrong = {}
        for name, answer in answers.items():
            given, reading = {"name": name, "typed": cut(answer.typed)}, answer.reading
            if answer.typed and reading is None:
                yield Note("no_letter" if isinstance(answer.key.value, str) else "no_number", given)
            elif reading and isinstance(reading.value, Decimal):
                if reading.how != "plain":
                    yield Note(reading.how, given | {"value": float(reading.value)})
                if not answer.is_right:
                    wrong[name] = reading.value
        if note := self.variants.note(wrong, row):
            yield note

    def described(self, label: str, row: Row, sent: Sequence[Submission], warns: bool = False) -> Note:
        """A note on rows that do not count, with what they would have earned."""
        author = sent[-1].sender or sent[-1].typed_id or sent[-1].code
        given = {"rows": numbers_of(sent), "author": cut(author), "total": total_of(self.score(row, sent))}
        return Note(label, given, warns)

    def mark(self, student: str, handed: Handed) -> Marked:
        row, notes = self.sheet.rows[student], list(handed.notes)
        if not handed.claims:
            return Marked(student, row.code, [Note("absent"), *notes])
        rivals, passed_over = settle(handed.claims)
        notes += [self.described("passed_over", row, [one], warns=True) for one in passed_over]
        answers, *others = (self.score(row, sent) for sent in rivals)
        if any(other != answers for other in others):
            claims = [self.described("claim", row, sent, warns=True) for sent in rivals]
            return Marked(
                student, row.code, [Note("disputed", warns=True), *claims, *notes], is_disputed=True
            )
        if (sent := rivals[0])[1:]:
            label = "resent" if all(one.sent for one in sent) else "resent_untimed"
            notes.append(Note(label, {"rows": numbers_of(sent)}))
        return Marked(student, row.code, [*notes, *self.answer_notes(row, answers)], answers)


def numbers_of(sent: Sequence[Submission]) -> str:
    return ", ".join(str(one.row) for one in sent)


def mark_form(
    sheet: Sheet,
    path: Path,
    id_column: str | None = None,
    people: Mapping[str, Person] | None = None,
    papers: Sequence[Mapping[str, Paper]] = (),
) -> Marks:
    """`people` and each language's `papers` are by code."""
    students = Students(sheet, people or {})
    form = read_form(path, sheet.columns, students, id_column)
    warnings = []
    if form.unused:
        headings = quoted(form.unused, len(form.unused))
        warnings.append(f"these headings name no answer, and are not marked: {headings}.")
    if unasked := [name for name in sheet.columns if name not in form.submissions[0].answers]:
        warnings.append(f"no heading names these answers, so no total includes them: {', '.join(unasked)}.")
    handed, strays = share_out(form.submissions, students)
    marker = Marker(sheet, papers)
    marked = [marker.mark(student, own) for student, own in handed.items()]
    count = sum(one.total is not None for one in marked)
    summary = f"Marked {count:,} of {len(marked):,} students, known by {quoted(form.naming)}."
    return Marks(marked, summary, warnings + strays)
