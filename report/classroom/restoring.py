"""The flags that read a table as it was read for a class, where a rule has been added since it was dealt."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import combinations, islice

from core.analysis.leaks.screening import screen
from core.data.table import Table
from core.errors import InputError
from core.reading import open_grid, read_file
from core.reading.account import Reading
from core.reading.cells import clean
from core.reading.header import find_layout
from report.classroom.answer_sheet import keys_of
from report.classroom.edits import by_code
from report.classroom.questions import paper_of
from report.classroom.record import OR_ANEW, ChangedAnswersError, changes
from report.classroom.variants import Dealer, Variant
from report.settings import Settings
from report.settings.typed import typed

Flags = frozenset[tuple[str, str]]  # an option, and one item of its list; a switch has ""

LISTS = ("keep", "drop", "as_text", "gaps")
# What 2.0.0 did not do, by the note or the reason that it leaves. --keep undoes each.
NEW_NOTES = ("rare_levels", "copy_rare", "copy_level", "copy_parts")
NEW_REASONS = ("series", "rare", "declared")
MOST_TRIES, MOST_STUDENTS = 64, 5


def keep(column: str | None) -> Flags:
    return frozenset({("keep", str(column))})


def surely_needed(reading: Reading, table: Table) -> Flags:
    assert table.source
    flags: set[tuple[str, str]] = set()
    for note in table.source.notes:
        if note.kind == "rare_classes":
            return keep(note.column)  # with its rows back, the other rules may find otherwise
        if note.kind in NEW_NOTES:
            flags |= keep(note.column)
        elif note.kind == "zeros":
            flags |= {("gaps", spelling) for spelling in note.shown}
        elif note.kind == "sample_group":
            was_used = reading.reasons.get(str(note.column)) in (None, *NEW_REASONS)
            flags.add(("keep" if was_used else "drop", str(note.column)))
    return frozenset(flags).union(
        *(keep(at.column) for at in table.source.left_out if at.reason in NEW_REASONS)
    )


def perhaps_needed(table: Table) -> Iterator[Flags]:
    """For rules that 2.0.0 had too, and that now find more. --keep also undoes what they found then."""
    assert table.source
    codes = [note for note in table.source.notes if note.kind == "gap_code"]
    if surveys := {note.column for note in codes if note.shown[0].strip("-.9") or note.shown == ("-9",)}:
        yield frozenset().union(*map(keep, surveys))
    yield from (keep(at.column) for at in table.source.left_out if at.reason in ("dates", "identifier"))
    yield from (frozenset({("gaps", note.shown[0])}) for note in codes if not note.shown[0].strip("-.9"))
    pooled = (note.column for note in table.source.notes if note.kind == "rare_levels")
    yield from (frozenset({("as_text", str(column))}) for column in pooled)


def header_rows_as_data(settings: Settings, table: Table) -> Iterator[Flags]:
    """2.0.0 read the last rows of a long header as data. The others stay out if their label is a gap."""
    assert settings.request and table.source
    for note in (note for note in table.source.notes if note.kind == "second_header"):
        grid = open_grid(settings.request)
        layout = find_layout(grid, settings.request)
        rows = slice(layout.body.start - note.count, layout.body.start)
        labels = list(map(clean, grid.column(layout.positions[str(layout.target)], rows)))
        for skipped in range(note.count):
            yield frozenset({("keep_rows", ""), *(("gaps", label) for label in labels[:skipped] if label)})


def with_flags(settings: Settings, flags: Flags) -> Settings:
    def longer(option: str) -> tuple[str, ...]:
        added = sorted(item for name, item in flags if name == option)
        return tuple(dict.fromkeys([*getattr(settings, option), *added]))

    keep, drop, as_text, gaps = map(longer, LISTS)
    keep_rows = settings.keep_rows or ("keep_rows", "") in flags
    return replace(settings, keep=keep, drop=drop, as_text=as_text, gaps=gaps, keep_rows=keep_rows)


def read_with(settings: Settings) -> tuple[Reading, Table]:
    assert settings.request
    reading = read_file(settings.request)
    return reading, screen(reading)


def without_new_rules(settings: Settings) -> tuple[Settings, Table]:
    """Overruling one rule can set off another."""
    while True:
        reading, table = read_with(settings)
        if (further := with_flags(settings, surely_needed(reading, table))) == settings:
            return settings, table
        settings = further


def find_settings(dealer: Dealer, is_as_issued: Callable[[Dealer], bool]) -> Settings | None:
    """Those with the fewest further flags that give the issued answers."""
    assert dealer.shared
    in_header = header_rows_as_data(dealer.settings, dealer.shared)
    doubts = list(dict.fromkeys([*perhaps_needed(dealer.shared), *in_header]))
    choices = (choice for size in range(len(doubts) + 1) for choice in combinations(doubts, size))
    for choice in islice(choices, MOST_TRIES):
        with suppress(InputError):
            settings, table = without_new_rules(with_flags(dealer.settings, frozenset().union(*choice)))
            if settings != dealer.settings and is_as_issued(replace(dealer, settings=settings, shared=table)):
                return settings
    return None


@contextmanager
def offering_flags(dealer: Dealer, variants: Sequence[Variant]) -> Iterator[None]:
    """Add them to a refusal. They are tried first, so none is offered where the cause is another."""
    try:
        yield
    except ChangedAnswersError as refusal:
        record, issued = refusal.record, by_code(refusal.record.issued)
        tried = [variant for variant in variants if variant.code in refusal.codes][:MOST_STUDENTS]

        def gives(other: Dealer, variant: Variant) -> bool:
            (editions,) = other.editions([variant])
            built = (keys_of(paper_of(edition)[1]) for edition in editions)
            return any(not list(changes(issued[variant.code], keys, record)) for keys in built)

        settings = dealer.shared and find_settings(
            dealer, lambda other: all(gives(other, at) for at in tried)
        )
        if not settings:
            raise
        now, before = vars(settings), vars(dealer.settings)
        changed = (option for option in (*LISTS, "keep_rows") if now[option] != before[option])
        flags = " ".join(typed(option, now[option]) for option in changed)
        raise InputError(
            f"{refusal.finding}\nTo read the table as it was read for them, add: {flags}\n{OR_ANEW}"
        ) from None
