"""Who has which variant: the earlier students keep theirs, and the roster's new ones are dealt one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from core.data.names import fold, quoted
from core.errors import InputError
from report.classroom.answer_sheet import Sheet
from report.classroom.ids import Ids
from report.classroom.record import WAYS_ON, Record
from report.classroom.variants import Variant, check_distinct, variant_of

MOST_ZEROS = 12  # that a spreadsheet may have dropped from an id


@dataclass(frozen=True)
class Deal:
    variants: Mapping[str, Variant]  # of all who were ever dealt one, by their id at the time
    codes: Mapping[str, str]  # of the class, by the ids of answers.csv, with the roster's students first
    listed: Sequence[str]  # the roster's ids, as answers.csv spells them
    sheets: Mapping[str, Sheet]  # the instructor's, by name


def earlier_variants(records: Mapping[str, Record], seed: int, secret: str) -> dict[str, Variant]:
    """A code follows from its id, and so shows how many zeros the id had. Some were dealt with no secret."""
    variants = {}
    for record in records.values():
        for student, row in record.issued.rows.items():
            spellings = ("0" * zeros + student for zeros in range(MOST_ZEROS + 1))
            tried = ((one, variant_of(seed, one, key)) for one in spellings for key in (secret, None))
            if not (found := next((pair for pair in tried if pair[1].code == row.code), None)):
                raise InputError(
                    f"This build would change the code of {student}, {row.code} in {record.path}. Its --seed "
                    "differs from theirs, or its secret does (--secret, or else secret.txt; after a "
                    f"--reissue, also reissue.txt).\n{WAYS_ON}"
                )
            variants[found[0]] = found[1]
    return variants


def as_spelt_before(roster: Sequence[str], earlier: Collection[str]) -> list[str]:
    """712 is 00712, unless the roster also lists 00712 itself."""
    ids, in_full = Ids(earlier), set(map(fold, roster))
    spelt: dict[str, str] = {}
    for student in roster:
        fits = [one for one in ids.fitting(student) if fold(one) == fold(student) or fold(one) not in in_full]
        if fits[1:]:
            raise InputError(f'--roster: the id "{student}" could be any of {quoted(fits)}. Give it in full.')
        if (first := spelt.setdefault(fits[0] if fits else student, student)) != student:
            raise InputError(f'--roster: {quoted([first, student])} could both be "{fits[0]}". Mend one.')
    return list(spelt)


def deal(
    roster: Sequence[str], records: Mapping[str, Record], seed: int, secret: str, on_site: Collection[str]
) -> Deal:
    """A student whose row was deleted stays out of the class until a roster lists them again."""
    variants = earlier_variants(records, seed, secret)
    dealt_to = {variant.code: student for student, variant in variants.items()}
    sheets = {name: record.current(dealt_to) for name, record in records.items()}
    codes = {student: row.code for sheet in sheets.values() for student, row in sheet.rows.items()}
    known_as = {code: student for student, code in codes.items()}

    listed = []
    for student in as_spelt_before(roster, [*variants, *codes]):
        if student in codes:
            listed.append(student)
        elif student in variants and variants[student].code in known_as:  # the instructor corrected the id
            listed.append(known_as[variants[student].code])
        else:
            plain = variant_of(seed, student)  # the site may still hold one that was dealt with no secret
            new = plain if plain.code in on_site else variant_of(seed, student, secret)
            codes[student] = variants.setdefault(student, new).code
            listed.append(student)
    check_distinct(list(variants.values()))
    return Deal(variants, {student: codes[student] for student in (*listed, *codes)}, listed, sheets)
