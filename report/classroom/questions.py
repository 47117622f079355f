"""Each variant's prompts and worked steps. They are kept when it is dealt, so marking computes nothing."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from core.errors import InputError
from report.classroom.homework import ChartsOnDemand
from report.documents.pages import write_text
from report.templating.edition import Edition
from report.templating.exercises import Answer
from report.templating.plan import Medium, Plan

EXERCISE = re.compile(r'(?s)<div class="exercise".*?(?=<div class="exercise"|\Z)')


@dataclass(frozen=True)
class Question:
    prompt: str
    places: int
    options: Sequence[str]


@dataclass(frozen=True)
class Paper:
    """One variant's homework, in one language."""

    title: str
    questions: Mapping[str, Question]  # by column
    steps: Mapping[str, str]  # the worked solutions as HTML, by the number of the exercise


def papers_name(language: str) -> str:
    return f".questions-{language}.json"


def paper_of(edition: Edition) -> tuple[Paper, list[Answer]]:
    plan = Plan(Medium.PRINT, edition.homework, "sheet", solutions=True, layout="feedback")
    text = write_text(edition, plan, ChartsOnDemand(edition))
    answers = text.exercises.answers
    html = "".join(block.html for section in text.sections for block in section.blocks)
    title = filter(None, [edition.context["cover"]["course"], edition.label("page.title").striptags()])
    paper = Paper(
        title=" · ".join(title),
        questions={
            answer.column: Question(answer.prompt, answer.places, answer.options) for answer in answers
        },
        steps=dict(zip(map(str, text.exercises.picked), EXERCISE.findall(html), strict=False)),
    )
    return paper, answers


def write_papers(papers: Mapping[str, Paper]) -> bytes:
    return json.dumps({code: asdict(papers[code]) for code in sorted(papers)}, ensure_ascii=False).encode()


def read_papers(private: Path, language: str) -> dict[str, Paper]:
    """By code. A folder that an earlier release built has none."""
    if not (path := private / papers_name(language)).is_file():
        return {}
    try:
        papers = {}
        for code, paper in json.loads(path.read_bytes()).items():
            questions = {column: Question(**cells) for column, cells in paper["questions"].items()}
            papers[code] = Paper(paper["title"], questions, paper["steps"])
    except (ValueError, TypeError, LookupError, AttributeError):
        raise InputError(f"{path} is damaged. Delete it, and build the homework again.") from None
    return papers
