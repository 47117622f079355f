"""A question bank in Moodle XML, with one cloze question for each variant."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from core.errors import InputError
from report.classroom.cloze import NOT_IN_XML, cloze
from report.classroom.marking import where
from report.classroom.texts import homework_text, key_text
from report.classroom.variants import Course, Variant, batches, deal_variants
from report.outputs.documents import document
from report.outputs.downloads import experiment_script
from report.outputs.publish import Files
from report.running.workers import Workers
from report.settings import Settings
from report.wording.edition import Edition, load_languages, make_edition
from report.wording.plan import Medium

QUESTIONS_A_JOB = 30  # enough for the engine to batch


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    child = SubElement(parent, tag, attributes)
    SubElement(child, "text").text = text
    return child


def serialise(element: Element) -> bytes:
    return tostring(element, encoding="unicode").encode() + b"\n"


def plain_label(edition: Edition, key: str) -> str:
    return NOT_IN_XML.sub(" ", edition.label(key).striptags())


def category(edition: Edition) -> bytes:
    """The bank's own, from which one random question draws. A slash in its name is written twice."""
    name = f"{plain_label(edition, 'page.title')} ({plain_label(edition, 'page.language')})"
    element = Element("question", type="category")
    add_text(element, "category", f"$course$/top/{name.strip('/ ').replace('/', '//')}")
    return serialise(element)


def question(edition: Edition, files: Mapping[str, bytes], settings: Settings) -> bytes:
    asked, solved = (homework_text(edition, Medium.MOODLE, solutions=wanted) for wanted in (False, True))
    text = cloze(
        document([asked], settings), asked.exercises.answers, plain_label(edition, "answer.undefined")
    )
    element = Element("question", type="cloze")
    add_text(element, "name", plain_label(edition, "homework.question"))
    body = add_text(element, "questiontext", text, format="html")
    for name, content in files.items():
        SubElement(body, "file", name=name, path="/", encoding="base64").text = b64encode(content).decode()
    add_text(element, "generalfeedback", cloze(document([solved], settings)), format="html")
    return serialise(element)


def part_of(scratch: Path, variant: Variant, language: str) -> Path:
    return scratch / f"{variant.code}-{language}.xml"


def write_questions(
    course: Course, variants: Sequence[Variant], scripts: Mapping[str, Mapping[str, bytes]], scratch: Path
) -> None:
    """Each goes to disk at once, so that memory does not grow with the bank."""
    languages = load_languages(course.settings)
    for variant, study in zip(variants, course.brief_studies(variants), strict=True):
        for language in languages:
            edition = make_edition(study, course.settings, language, variant.code)
            files = {
                f"{variant.code}.csv": course.data_file(variant, language.locale),
                **scripts[language.code],
            }
            part_of(scratch, variant, language.code).write_bytes(question(edition, files, course.settings))


def join_questions(edition: Edition, variants: Sequence[Variant], scratch: Path) -> Path:
    path = scratch / f"moodle-{edition.code}.xml"
    with path.open("wb") as bank:
        bank.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n' + category(edition))
        for variant in variants:
            part = part_of(scratch, variant, edition.code)
            bank.write(part.read_bytes())
            part.unlink()
        bank.write(b"</quiz>\n")
    return path


def build_banks(editions: Sequence[Edition], settings: Settings, workers: Workers, scratch: Path) -> Files:
    for edition in editions:
        if not key_text(edition).exercises.answers:
            raise InputError(
                f"{where(edition)} declares no answers, so Moodle would have nothing to mark. "
                "Declare each with answer(); see docs/instructors.md."
            )
    variants = deal_variants([f"moodle:{number}" for number in range(settings.variants)], settings)
    course = Course.of(settings)
    scripts = {
        item.code: {} if settings.data else {"experiment.py": experiment_script(item).encode()}
        for item in editions
    }
    runs = batches(variants, QUESTIONS_A_JOB, settings.jobs)
    workers.run(
        "Writing the questions", [partial(write_questions, course, run, scripts, scratch) for run in runs]
    )
    banks = [join_questions(edition, variants, scratch) for edition in editions]
    for bank in banks:
        count = f"{len(variants):,} {'question' if len(variants) == 1 else 'questions'}"
        workers.console.say(
            f"{bank.name} holds {count} in {bank.stat().st_size / 1e6:.1f} MB. Your Moodle may limit uploads."
        )
    if settings.data:
        workers.console.alert(
            f"Warning: each question attaches the rows of {settings.data.name}, for any student to download, "
            "and no script."
        )
    return {bank.name: bank for bank in banks}
