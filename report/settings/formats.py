"""The formats: what each needs, what it writes, and where. Adding one is a module and a row."""

import re
from dataclasses import dataclass

LESSON, NOTEBOOKS, SLIDES, WORKSHEETS, STUDENTS = "lesson", "notebooks", "slides", "worksheets", "variants"
# The parts of a site, by the names of their files. A build replaces the parts that it makes, and no other.
PARTS = {
    STUDENTS: r"variants/.+",
    NOTEBOOKS: r"lesson-.+\.ipynb",
    SLIDES: r"slides-.+\.(pdf|pptx)",
    WORKSHEETS: r"worksheet-.+\.pdf",
    LESSON: r".+",
}


@dataclass(frozen=True)
class Format:
    """A format's makers are named, and not imported, so that a build pays only for its own."""

    make: str  # in report.formats: from a Course to its files
    for_student: str | None = None  # likewise, from one variant
    part: str | None = None  # of the site, which it replaces
    private: bool = False  # it writes to the private folder alone
    whole_study: bool = False  # it shows the re-splits, and not only the course's own split
    has_charts: bool = False
    on_paper: bool = False
    homework: bool = False  # with it, --private gets the keys and --roster the variants
    not_with_data: str | None = None  # why it is refused with --data


# In the order in which they are made. The pages come last, as they link to the rest.
FORMATS = {
    "json": Format("results:make", whole_study=True),
    "moodle": Format("moodle:make", private=True),
    "pdf": Format(
        "lesson:handouts",
        "lesson:student_handout",
        LESSON,
        whole_study=True,
        has_charts=True,
        on_paper=True,
        homework=True,
    ),
    "worksheet": Format("worksheet:make", "worksheet:for_student", WORKSHEETS, on_paper=True, homework=True),
    "slides": Format(
        "slides:make",
        part=SLIDES,
        whole_study=True,
        has_charts=True,
        not_with_data="the lecture teaches the subscriber table, and your own gets the brief report",
    ),
    "notebook": Format(
        "notebook:make",
        part=NOTEBOOKS,
        homework=True,
        not_with_data="it redoes the lesson on the subscriber table. For your own, use pipeline.py",
    ),
    "html": Format(
        "lesson:pages", "lesson:student_page", LESSON, whole_study=True, has_charts=True, homework=True
    ),
}


def part_of(name: str) -> str:
    return next(part for part, pattern in PARTS.items() if re.fullmatch(pattern, name))
