"""Whose each row is. A sender who names a student comes first, then the sheet's code, then the typed id."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from core.data.names import fold, quoted
from report.classroom.marking.form import Submission
from report.classroom.marking.notes import Note, cut
from report.classroom.marking.students import Students, as_code, is_slip


@dataclass(frozen=True)
class Claim:
    """A row, and the student whom it is for."""

    submission: Submission
    student: str
    is_signed: bool  # its sender is that student
    has_code: bool  # it gives their code
    author: str  # tells those who claim one student apart: the sender, or else another student's typed id


@dataclass
class Handed:
    """One student's share of the form."""

    claims: list[Claim] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def only(students: Sequence[str]) -> str | None:
    return students[0] if len(students) == 1 else None


def claim_of(one: Submission, students: Students) -> Claim | None:
    signed, coded, typed = (
        students.by_address(one.sender),
        students.by_code(one.code),
        students.by_id(one.typed_id),
    )
    student = only(signed) or only(coded) or only([fit for fit in typed if fit in coded or not coded])
    if student is None:
        return None
    return Claim(
        submission=one,
        student=student,
        is_signed=signed == [student],
        has_code=student in coded or is_slip(as_code(one.code), students.code_of[student]),
        author=fold(one.sender) or ("" if student in typed else only(typed) or ""),
    )


def disagreements(claim: Claim, students: Students) -> Iterator[tuple[str, Note]]:
    """A note for each student whom the row names, where it names more than one or its code is nobody's."""
    one, by = claim.submission, "sender" if claim.is_signed else "code"
    given = {"row": str(one.row), "student": claim.student, "sender": cut(one.sender), "code": cut(one.code)}
    typed, coded = students.by_id(one.typed_id), students.by_code(one.code)
    if one.typed_id and claim.student not in typed:
        yield claim.student, Note(f"id_by_{by}", given | {"typed": cut(one.typed_id)}, warns=bool(typed))
        if other := only(typed):
            yield other, Note(f"not_theirs_by_{by}", given)
    if one.code and claim.student not in coded:
        yield claim.student, Note("other_code" if coded else "unknown_code", given, warns=bool(coded))


def share_out(submissions: Sequence[Submission], students: Students) -> tuple[dict[str, Handed], list[str]]:
    """Each student's rows, and a warning for each row that is nobody's."""
    handed, warnings = {student: Handed() for student in students.code_of}, []
    for one in submissions:
        if claim := claim_of(one, students):
            handed[claim.student].claims.append(claim)
            for student, note in disagreements(claim, students):
                handed[student].notes.append(note)
        else:
            fits = students.by_code(one.code) or students.by_id(one.typed_id)
            why = f"could be any of {quoted(fits)}" if fits else "is not in the class"
            typed = one.typed_id or one.code or one.sender
            warnings.append(f"row {one.row} is not marked, as the id {quoted([typed])} {why}.")
    return handed, warnings


def in_order(submissions: Sequence[Submission]) -> list[Submission]:
    """As they were sent. Without a time on each, as the rows stand."""
    is_timed = all(one.sent for one in submissions)
    return sorted(submissions, key=lambda one: (is_timed and one.sent, one.row))


def settle(claims: Sequence[Claim]) -> tuple[list[list[Submission]], list[Submission]]:
    """The rows of each author who has the best claim to a student, and the rows that are passed over."""
    filled = [claim for claim in claims if any(claim.submission.answers.values())] or claims
    if any(claim.is_signed for claim in filled):
        # A row with no sender, in a form that records them, was added by the instructor.
        groups = [[claim for claim in filled if claim.is_signed or not claim.author]]
    else:
        # A sender who gave the code once need not repeat it. Without a sender, only the code ties two rows.
        with_code = {claim.author for claim in filled if claim.has_code and claim.submission.sender}
        best = [claim for claim in filled if claim.has_code or claim.author in with_code] or filled
        authors = dict.fromkeys(claim.author for claim in best)
        groups = [[claim for claim in best if claim.author == author] for author in authors]
    counted = {claim.submission.row for group in groups for claim in group}
    passed_over = [claim.submission for claim in filled if claim.submission.row not in counted]
    return [in_order([claim.submission for claim in group]) for group in groups], passed_over
