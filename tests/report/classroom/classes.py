"""What the classroom's tests share: a class list, exercises of one's own, and reading what a build wrote."""

import csv
import io
from pathlib import Path

import pdfplumber

from report.classroom.answer_sheet import read_sheet


def roster(*ids):
    """Writes the class list, and returns the flags that use it."""
    Path("class.csv").write_text("\n".join(["Student ID", *ids]), encoding="utf-8")
    return "--roster", "class.csv", "--private", "keys"


def override(name, text):
    """Writes a template, and returns the flags that use it."""
    Path("mine", name).parent.mkdir(parents=True, exist_ok=True)
    Path("mine", name).write_text(text, encoding="utf-8")
    return "--templates", "mine"


def one_exercise(body):
    return f'## Exercises\n\n{{% call exercise("Mine", 1) %}}\n{body}\n{{% endcall %}}\n'


def sheet(content, delimiter=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def rows(folder="keys"):
    return dict(read_sheet(Path(folder, "answers.csv")).rows)


def pages(content):
    """The text of each page of a PDF, with plain spaces."""
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        return [" ".join(page.extract_text().split()) for page in pdf.pages]
