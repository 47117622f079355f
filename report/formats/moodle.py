"""A question bank in Moodle XML, with one cloze question for each variant."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from report.classroom.cloze import cloze
from report.classroom.homework import check_declared, exercises_in, homework_text
from report.classroom.variants import Dealer, Variant, batches, check_distinct, variant_of
from report.documents.downloads import experiment_script
from report.documents.pages import document
from report.documents.spreadsheet import decimal_mark
from report.formats import Course, Made
from report.templating.edition import Edition
from report.templating.plan import Medium

QUESTIONS_A_JOB = 30  # enough for the engine to batch
NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]")
PICTURE = re.compile(r'src="data:image/([a-z]+)[+\w]*;base64,([^"#]*)')
GAP = re.compile(rb"\{\d+:[A-Z]+:[^}]*\}")
FILE = '\n<file name="{}" path="/" encoding="base64">{}</file>'
QUESTION = """<question type="cloze">
<name>{name}</name>
<questiontext format="html">{text}
</questiontext>
<generalfeedback format="html">{feedback}
</generalfeedback>
</question>
"""


def text_element(text: str) -> str:
    """As CDATA: among escaped characters, Moodle's parser would drop the space of `</b> <i>`."""
    return f"<text><![CDATA[{NOT_IN_XML.sub(' ', text).replace(']]>', ']]]]><![CDATA[>')}]]></text>"


def category(edition: Edition) -> str:
    """The bank's own, from which one random question draws. A slash in its name is written twice."""
    title, language = (edition.label(key).striptags() for key in ("page.title", "page.language"))
    name = f"{title} ({language}) {', '.join(map(str, edition.exercises))}".strip("/ ").replace("/", "//")
    return (
        f'<question type="category"><category>{text_element(f"$course$/top/{name}")}</category></question>\n'
    )


def with_files(html: str, files: Mapping[str, bytes]) -> str:
    """Pictures are attached too, as Moodle's editor strips those that are inline."""
    pictures: dict[str, str] = {}

    def attach(found: re.Match[str]) -> str:
        return 'src="@@PLUGINFILE@@/' + pictures.setdefault(
            found[2], f"picture-{len(pictures) + 1}.{found[1]}"
        )

    text = text_element(PICTURE.sub(attach, html))
    encoded = {name: b64encode(content).decode() for name, content in files.items()}
    encoded |= {name: content for content, name in pictures.items()}
    return text + "".join(FILE.format(*file) for file in encoded.items())


def question(edition: Edition, code: str, files: Mapping[str, bytes]) -> str:
    """Only its name, which students do not see, holds the code: that would tell them who shares a variant."""
    asked, solved = (homework_text(edition, Medium.MOODLE, solutions=wanted) for wanted in (False, True))
    undefined = edition.label("answer.undefined").striptags()
    takes_comma = decimal_mark(edition.locale) == ","
    return QUESTION.format(
        name=text_element(edition.label("homework.question", variant=code).striptags()),
        text=with_files(cloze(document([asked]), asked.exercises.answers, undefined, takes_comma), files),
        feedback=with_files(cloze(document([solved])), {}),
    )


def write_questions(
    dealer: Dealer, variants: Sequence[Variant], script: Mapping[str, bytes], scratch: Path
) -> None:
    """Each goes to disk at once, so that memory does not grow with the bank."""
    for variant, editions in zip(variants, dealer.editions(variants, named=False), strict=True):
        for edition in editions:
            text = question(
                edition, variant.code, {"data.csv": dealer.data_file(variant, edition.locale), **script}
            )
            (scratch / f"{variant.code}-{edition.code}.xml").write_bytes(text.encode())


def join_questions(edition: Edition, variants: Sequence[Variant], scratch: Path) -> Path:
    path = scratch / f"moodle-{edition.code}.xml"
    with path.open("wb") as bank:
        bank.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n' + category(edition).encode())
        for variant in variants:
            part = scratch / f"{variant.code}-{edition.code}.xml"
            bank.write(part.read_bytes())
            part.unlink()
        bank.write(b"</quiz>\n")
    return path


def answers_in(bank: Path) -> Iterator[bytes]:
    with bank.open("rb") as lines:
        yield from chain.from_iterable(map(GAP.findall, lines))


def loses_answers(earlier: Path, bank: Path) -> bool:
    """A bank that only grows loses none."""
    was, now = list(answers_in(earlier)) if earlier.is_file() else [], list(answers_in(bank))
    return was != now[: len(was)]


def make(course: Course) -> Made:
    settings, console = course.settings, course.console
    assert settings.private
    for edition in course.editions:
        console.warn(*check_declared(edition))
    variants = [
        variant_of(settings.seed, f"moodle:{number}", course.secret) for number in range(settings.variants)
    ]
    check_distinct(variants)
    dealer = Dealer.of(settings, course.editions, course.compiled)
    script = {} if dealer.shared else {"experiment.py": experiment_script(course.editions[0]).encode()}
    runs = batches(variants, QUESTIONS_A_JOB, settings.jobs)
    jobs = [partial(write_questions, dealer, run, script, course.scratch) for run in runs]
    course.run(jobs, "Writing the questions")
    banks = [join_questions(edition, variants, course.scratch) for edition in course.editions]
    count = f"{len(variants):,} {'question' if len(variants) == 1 else 'questions'}"
    for bank, edition in zip(banks, course.editions, strict=True):
        marks = sum(answer.marks for answer in exercises_in(edition, edition.homework).answers)
        console.say(
            f"{bank.name} holds {count} of {marks} marks, in {bank.stat().st_size / 1e6:.1f} MB. "
            "Your Moodle may limit uploads."
        )
    if settings.data:
        console.warn(f"each question attaches the rows of {settings.data.name}, for any student to download.")
    replaced = frozenset(bank.name for bank in banks if loses_answers(settings.private / bank.name, bank))
    return Made(private={bank.name: bank for bank in banks}, private_set_aside=replaced)
