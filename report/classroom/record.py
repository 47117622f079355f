"""What a class was given, and holding a build to it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import InputError
from report.classroom.answer_sheet import Row, Sheet, read_sheet
from report.classroom.edits import ByCode, Keys, by_code, edits_without_a_point, mended_id, with_points
from report.classroom.variants import CODE_LENGTH
from report.publishing.manifest import checksum, read_manifest, same_but_for_line_ends, unchanged

SHEET = "answers.csv"
WAYS_ON = (
    "Build with the settings that they were given. Or give --reissue to set that homework aside and deal "
    "anew, or another --private and --out for another homework."
)
OR_ANEW = "Or give --reissue to deal anew, or another --private and --out for another homework."


def sheet_name(language: str) -> str:
    """Of a language whose exercises declare other answers than the first language's."""
    return f"answers-{language}.csv"


def copy_name(name: str) -> str:
    """A hidden copy of each sheet stays as it was issued, whatever becomes of the sheet itself."""
    return f".{name}"


@dataclass(frozen=True)
class Record:
    """One answer sheet of a private folder."""

    path: Path
    issued: Sheet
    is_exact: bool  # False where there is no hidden copy, and `issued` is a sheet that may have been edited

    def current(self, dealt_to: Mapping[str, str] | None = None) -> Sheet:
        """The instructor's own sheet, with its ids whole. `dealt_to` gives each code's id."""
        if not self.path.is_file():
            return self.issued
        ids = dealt_to or {row.code: student for student, row in self.issued.rows.items()}

        def mend(written: str, row: Row) -> str:
            return mended_id(written, ids.get(row.code, written), self.issued.locale)

        return read_sheet(self.path, mend)

    def holds(self, sheet: Sheet) -> bool:
        """Whether the file says just this already, in any order, and so can stay as it was saved."""
        try:
            return self.path.is_file() and read_sheet(self.path) == sheet
        except InputError:  # its rounded ids are alike
            return False

    def mended(self, sheet: Sheet, issued: ByCode) -> tuple[Sheet, list[str]]:
        """The sheet without a spreadsheet's damage, and what to tell of it."""
        if not self.path.is_file():
            return sheet, [
                f"{self.path} is missing, so the answers count as they were issued. If you have an edited "
                "copy, give it that name: it needs no other."
            ]
        sheet, count = with_points(sheet, issued)
        if lost := next(edits_without_a_point(sheet, issued, is_damaged=count > 0), None):
            raise InputError(
                f"{self.path} holds {lost.now} under {lost.heading} for {lost.student}, where {lost.was} was "
                "issued. A spreadsheet may have dropped the decimal mark of your edit. Type it again."
            )
        warning = (
            f"a spreadsheet has dropped the decimal mark in {count:,} of the cells of {self.path}. They are "
            "read as they were issued. Check the cells that you edited yourself."
        )
        return sheet, [warning] if count else []


class ChangedAnswersError(InputError):
    def __init__(self, finding: str, record: Record, codes: set[str]) -> None:
        super().__init__(f"{finding}\n{WAYS_ON}")
        self.finding, self.record, self.codes = finding, record, codes


def read_records(private: Path, languages: Sequence[str]) -> dict[str, Record]:
    """The sheets that are there, by name."""
    records, listed = {}, read_manifest(private).files
    for name in (SHEET, *map(sheet_name, languages)):
        path, copy = private / name, private / copy_name(name)
        if copy.is_file():
            records[name] = Record(path, read_sheet(copy), is_exact=True)
        elif path.is_file():
            is_unedited = bool(unchanged(private, (pair for pair in listed if pair[0] == name)))
            records[name] = Record(path, read_sheet(path), is_exact=is_unedited)
    return records


def issued_codes(records: Mapping[str, Record]) -> set[str]:
    return {code for record in records.values() for code in by_code(record.issued)}


def changes(was: Keys, now: Keys, record: Record) -> Iterator[str]:
    """A sheet with no marks is the first release's, whose six exercises have been joined by others."""
    is_whole = record.is_exact and record.issued.has_marks
    for column in {**was, **(now if is_whole else {})}:
        before, after = was.get(column), now.get(column)
        if before is None or after is None:
            yield f"{column} ({'added' if after else 'gone'})"
        elif before.value != after.value:
            yield column
        elif (record.is_exact and before.tolerance != after.tolerance) or (is_whole and before != after):
            yield f"{column} (its tolerance or marks)"


def refuse_changes(record: Record, built: ByCode) -> None:
    """Where the record may have been edited, an answer that differs for under half the class is an edit."""
    issued = record.issued if record.is_exact else with_points(record.issued, built)[0]
    changed = {
        student: list(changes(row.answers, built[row.code], record)) for student, row in issued.rows.items()
    }
    counts = Counter(column for columns in changed.values() for column in columns)
    if counts and (record.is_exact or 2 * max(counts.values()) >= len(changed)):
        students = [student for student, columns in changed.items() if columns]
        raise ChangedAnswersError(
            f"This build would change the answers of {len(students)} of the {len(changed)} students in "
            f"{record.path}. For {students[0]} these differ: {', '.join(changed[students[0]])}.",
            record,
            {issued.rows[student].code for student in students},
        )


def check_known(
    private: Path, site: Path, on_site: Collection[str], records: Mapping[str, Record]
) -> Iterator[str]:
    """Refuse to deal again to a class whose record is lost. `on_site` holds the codes of the site's files."""
    unknown = set(on_site) - issued_codes(records)
    if not records and any(name == SHEET for name, _ in read_manifest(private).files):
        raise InputError(
            f"{private / SHEET} is missing, and it is the record of a class that was dealt. Put it back "
            f"under that name, with any edits.\n{OR_ANEW}"
        )
    if unknown and len(unknown) == len(on_site):
        raise InputError(
            f"{site / 'variants'} holds the homework of a class that {private} has no record of. Give the "
            f"--private folder that it was built with, with its {SHEET}.\n{OR_ANEW}"
        )
    if unknown:
        yield (
            f"{private} has no record of {len(unknown)} of the codes in {site / 'variants'}, such as "
            f"{min(unknown)}. Their files stay, and cannot be marked from that folder."
        )


def refuse_unrecorded(site: Path, files: Mapping[str, Path], records: Mapping[str, Record]) -> None:
    """An older copy of the private folder deals a late student's code again, and cannot check the answers."""
    codes = issued_codes(records)
    for name, new in files.items():
        is_unknown = Path(name).name[:CODE_LENGTH] not in codes and (site / name).is_file()
        if is_unknown and not same_but_for_line_ends(site / name, checksum(new)):
            raise InputError(
                f"This build would change {site / name}, of which the private folder has no record.\n"
                f"Give the --private that it was built with. {OR_ANEW}"
            )
