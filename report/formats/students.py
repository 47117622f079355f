"""Each student's files, and the class's: its record, its worksheets in one, and its marking strips."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from report.classroom.answer_sheet import keys_of
from report.classroom.class_file import class_worksheets, marking_strips
from report.classroom.class_list import CLASS_LIST, merged, read_class_list, write_class_list
from report.classroom.dealing import Deal, deal
from report.classroom.edits import amendments, by_code
from report.classroom.homework import check_declared
from report.classroom.questions import Paper, paper_of, papers_name, write_papers
from report.classroom.record import (
    SHEET,
    Record,
    check_known,
    copy_name,
    issued_codes,
    read_records,
    refuse_unrecorded,
    sheet_name,
)
from report.classroom.restoring import offering_flags
from report.classroom.secret import REISSUE_FILE, class_secret
from report.classroom.variants import Dealer, Variant, batches
from report.documents.downloads import experiment_script
from report.documents.pdf import has_pango, loaded_fonts
from report.formats import Course, Made, Student, maker
from report.formats.answer_sheets import answer_sheets
from report.formats.variants_page import INDEX, files_by_code, index_page
from report.settings.formats import FORMATS, Format
from report.templating.exercises import Answer

STUDENTS_A_JOB, KEYS_A_JOB = 6, 30  # few enough to show progress, and enough for the engine to batch
SHEETS = SHEET, sheet_name("*")
# What a reissue sets aside, in the private folder.
OF_THE_CLASS = (
    *(*SHEETS, *map(copy_name, SHEETS), CLASS_LIST, papers_name("*"), REISSUE_FILE),
    *("marking-*.pdf", "worksheets-*.pdf", "key-*.pdf", "key-*.html", "variants/*"),
    *("marks.csv", "gradebook.csv", "feedback/*"),
)

Worked = dict[str, tuple[Paper, list[Answer]]]  # one variant's homework, by language
Amended = Mapping[str, Mapping[str, Mapping[str, Any]]]  # one variant's edits, by language and column


def work_out(dealer: Dealer, variants: Sequence[Variant]) -> list[Worked]:
    return [
        {edition.code: paper_of(edition) for edition in editions} for editions in dealer.editions(variants)
    ]


def write_files(
    dealer: Dealer,
    formats: Sequence[Format],
    variants: Sequence[Variant],
    held: Mapping[str, list[str]],
    amended: Mapping[str, Amended],
    scratch: Path,
) -> None:
    """To disk, so that a long roster does not fill memory."""
    makers = [maker(row.for_student) for row in formats if row.for_student]
    whole = any(row.for_student and row.whole_study for row in formats)
    with loaded_fonts() if any(row.on_paper for row in formats) else nullcontext() as fonts:
        for variant, editions in zip(variants, dealer.editions(variants, whole), strict=True):
            data = {f"{variant.code}.csv": dealer.data_file(variant, editions[0].locale)}
            made = Made(private=data) if dealer.shared else Made(data)  # a user's rows stay out of the site
            for issued in editions:
                edition = replace(issued, amended=amended[variant.code][issued.code])
                student = Student(edition, variant.code, dealer.settings.lang, set(held[variant.code]), fonts)
                for make in makers:
                    student.held.update(made.site)
                    made |= make(student)
            for folder, files in (("site", made.site), ("private", made.private)):
                (scratch / folder).mkdir(exist_ok=True)
                for name, content in files.items():
                    (scratch / folder / name).write_bytes(content)


def students_files(course: Course, dealer: Dealer, dealt: Deal, amended: Mapping[str, Amended]) -> Made:
    """Students outside this roster keep their files, and get only those that the site lacks."""
    settings, there, jobs = course.settings, files_by_code(course.held), []
    in_roster = {dealt.codes[student] for student in dealt.listed}
    in_class = [item for item in dealt.variants.values() if item.code in amended]
    listed = [item for item in in_class if item.code in in_roster]
    others = [item for item in in_class if item.code not in in_roster]
    sheets = [FORMATS["worksheet"]] if "worksheet" in settings.format else []
    ends = [f"-worksheet-{code}.pdf" for code in settings.lang if sheets] + (
        [] if dealer.shared else [".csv"]
    )
    lacking = [item for item in others if {item.code + end for end in ends} - set(there.get(item.code, ()))]
    for formats, variants in ((settings.formats, listed), (sheets, lacking)):
        for run in batches(variants, STUDENTS_A_JOB, settings.jobs):
            own = {item.code: there.get(item.code, []) for item in run}
            edits = {item.code: amended[item.code] for item in run}
            jobs.append(partial(write_files, dealer, formats, run, own, edits, course.scratch))
    course.run(jobs, "Building variants")
    site, private = (
        {f"variants/{path.name}": path for path in sorted(course.scratch.glob(f"{folder}/*"))}
        for folder in ("site", "private")
    )
    return Made(site, private)


def set_aside(private: Path, records: Mapping[str, Record], held: Iterable[str]) -> Made:
    """The class's files. Of a site that the folder knows nothing of, every variant goes."""
    there = files_by_code(held)
    codes = issued_codes(records) & there.keys() or there.keys()
    site = (f"variants/{name}" for code in codes for name in there[code])
    was_dealt = records or (private / "variants").is_dir()
    paths = (
        path for pattern in OF_THE_CLASS if was_dealt for path in private.glob(pattern) if path.is_file()
    )
    return Made(
        site_set_aside=frozenset(site),
        private_set_aside=frozenset(path.relative_to(private).as_posix() for path in paths),
    )


def kept_for_marking(course: Course, private: Path, dealt: Deal, worked: Mapping[str, Worked]) -> Made:
    """The students' names, and each variant's prompts and worked steps."""
    earlier = {} if course.settings.reissue else read_class_list(private)
    codes = (dealt.codes[student] for student in dealt.listed)
    people = merged(earlier, dict(zip(codes, course.students.values(), strict=True)))
    files = {CLASS_LIST: write_class_list(people)}
    for language in course.settings.lang:
        files[papers_name(language)] = write_papers({code: own[language][0] for code, own in worked.items()})
    return Made(private=files)


def to_print(
    course: Course,
    dealt: Deal,
    worked: Mapping[str, Worked],
    amended: Mapping[str, Amended],
    site: Mapping[str, Path],
) -> Made:
    """The class's worksheets in one file, and its strips to mark by."""
    settings, files = course.settings, {}
    codes = {student: code for student, code in dealt.codes.items() if code in amended}
    for edition in course.editions:
        language = edition.code
        if "worksheet" in settings.format:
            names = {student: f"variants/{code}-worksheet-{language}.pdf" for student, code in codes.items()}
            sheets = {student: site.get(name, settings.out / name) for student, name in names.items()}
            files[f"worksheets-{language}.pdf"] = class_worksheets(edition, sheets)
        if has_pango():
            strips = []
            for student, code in codes.items():
                edits, (_, answers) = amended[code][language], worked[code][language]
                strips.append((student, code, [replace(one, **edits.get(one.column, {})) for one in answers]))
            files[f"marking-{language}.pdf"] = marking_strips(edition, strips)
    return Made(private=files)


def answers_and_files(course: Course, private: Path, dealt: Deal, records: Mapping[str, Record]) -> Made:
    """The answers come first, so that a build which would change them is refused before the slow part."""
    settings, variants = course.settings, list(dealt.variants.values())
    dealer = Dealer.of(settings, course.editions, course.compiled)
    jobs = [partial(work_out, dealer, run) for run in batches(variants, KEYS_A_JOB, settings.jobs)]
    done = (one for run in course.run(jobs, "Working out the answers") for one in run)
    worked = {variant.code: one for variant, one in zip(variants, done, strict=True)}
    built = {
        language: {code: keys_of(own[language][1]) for code, own in worked.items()}
        for language in settings.lang
    }
    with offering_flags(dealer, variants):
        sheets, files = answer_sheets(course, dealt, built, records)
    now = {language: by_code(sheet) for language, sheet in sheets.items()}
    amended = {
        code: {language: amendments(built[language][code], now[language].get(code, {})) for language in now}
        for code in worked.keys() & dealt.codes.values()
    }
    made = Made(private=files) | students_files(course, dealer, dealt, amended)
    if not settings.reissue:
        refuse_unrecorded(settings.out, made.site, records)
    made |= kept_for_marking(course, private, dealt, worked) | to_print(
        course, dealt, worked, amended, made.site
    )
    if not dealer.shared:
        made.site["experiment.py"] = experiment_script(course.editions[0]).encode()
    return made


def make(course: Course) -> Made:
    settings, private, made = course.settings, course.settings.private, Made()
    assert private
    for edition in course.editions:
        course.console.warn(*check_declared(edition))
    records = read_records(private, settings.lang)
    on_site: Collection[str] = files_by_code(course.held)
    if settings.reissue:
        made, records, on_site = set_aside(private, records, course.held), {}, ()
        course = replace(course, held=course.held - made.site_set_aside)
    else:
        course.console.warn(*check_known(private, settings.out, on_site, records))
    secret, drawn = class_secret(private, course.secret, anew=settings.reissue)
    dealt = deal(list(course.students), records, settings.seed, secret, on_site)
    made |= Made(private=drawn) | answers_and_files(course, private, dealt, records)
    made.site[INDEX] = index_page(course, course.held | made.site.keys())
    return made
