"""The lecture: each language's slides, as a PDF and as a PowerPoint file."""

from functools import partial
from itertools import chain
from typing import Any

from report.charts import Chart
from report.charts.slides import draw_slide_charts
from report.documents.pages import frame
from report.documents.pdf import render_pdf
from report.documents.powerpoint import render_pptx
from report.documents.slides import shown_charts, write_slides
from report.formats import Course, Made
from report.templating.edition import chart_inputs


def render_both(page: str, *deck: Any) -> tuple[bytes, bytes]:
    return (pdf := render_pdf(page)), render_pptx(pdf, *deck)


def make(course: Course) -> Made:
    drawings = [
        partial(draw_slide_charts, chart_inputs(edition, only=shown_charts(edition)))
        for edition in course.editions
    ]
    drawn, jobs = course.cached(drawings, dict[str, Chart], "Drawing charts"), []
    for edition, charts in zip(course.editions, drawn, strict=True):
        slides = write_slides(edition, charts)
        for number, slide in enumerate(slides, 1):
            if not all(part.fits for part in slide.parts):
                course.console.warn(f"slide {number} of {edition.code}/slides.md is too full. Shorten it.")
        title, author = edition.label("page.title").striptags(), edition.context["cover"]["instructor"]
        about = {"title": title, "author": author, "language": edition.locale.replace("_", "-")}
        master = edition.language.folders.find("layout/slides.pptx")[0].read_bytes()
        page = frame(edition, "slides", slides=slides)
        jobs.append(partial(render_both, page, slides, master, about, edition.accent))
    names = (f"slides-{edition.code}.{kind}" for edition in course.editions for kind in ("pdf", "pptx"))
    return Made(dict(zip(names, chain(*course.run(jobs, "Setting the slides")), strict=True)))
