"""The lesson: its pages and its handouts, with the figures, results and downloads that go with both."""

from collections.abc import Sequence
from functools import partial

from report.charts import NARROW, WIDE, Chart, both_widths, draw_charts, standalone
from report.charts.typefaces import SANS
from report.documents.downloads import experiment_script
from report.documents.fonts import characters, embedded_rule, embedded_rules, with_fonts
from report.documents.links import Download, downloads_among, variant_downloads
from report.documents.pages import Charts, Text, document, lesson_text, shown_charts
from report.documents.pdf import has_pango, paginate, render_pdf
from report.documents.pipeline import pipeline_script
from report.documents.results_file import results_json
from report.documents.tables import loadings_csv
from report.formats import Course, Made, Student
from report.templating.edition import chart_inputs
from report.templating.plan import Medium


def page_name(codes: Sequence[str]) -> str:
    return "index.html" if len(codes) > 1 else f"{codes[0]}.html"


def handout_name(codes: Sequence[str]) -> str:
    """The name does not depend on the order of --lang."""
    return f"lesson-{'-'.join(sorted(codes, reverse=True))}.pdf"


def lesson_charts(course: Course, medium: Medium, title: str = "Drawing charts") -> list[Charts]:
    """Each language's. For the web, each chart is also drawn for a phone."""
    widths = (WIDE, NARROW) if medium is Medium.WEB else (WIDE,)
    shown = [(edition, shown_charts(edition)) for edition in course.editions]
    jobs = [partial(draw_charts, chart_inputs(item, width, only)) for width in widths for item, only in shown]
    drawn = course.cached(jobs, dict[str, Chart], title)
    wide, narrow = drawn[: len(shown)], drawn[len(shown) :]
    return list(map(both_widths, wide, narrow)) if narrow else wide


def texts(course: Course, charts: Sequence[Charts], medium: Medium) -> dict[tuple[str, ...], Sequence[Text]]:
    """By their languages: all together, which takes longest to set, and then each alone."""
    solutions = course.settings.publish_solutions and medium is Medium.WEB
    each = [lesson_text(*pair, medium, solutions) for pair in zip(course.editions, charts, strict=True)]
    return {tuple(text.edition.code for text in group): group for group in (each, *([text] for text in each))}


def companions(course: Course, charts: Sequence[Charts]) -> dict[str, bytes]:
    """What goes with the pages and the handouts alike."""
    study, first = course.study, course.editions[0]
    figures = {
        f"figures/{edition.code}/{name}.svg": chart.svg
        for edition, drawn in zip(course.editions, charts, strict=True)
        for name, chart in drawn.items()
    }
    (font,) = course.cached([partial(embedded_rule, SANS, characters(list(figures.values())))], str, "")
    files = {name: standalone(svg, font) for name, svg in figures.items()}
    if study.data_csv:
        files |= {"experiment.py": experiment_script(first).encode(), "data.csv": study.data_csv.encode()}
    else:
        files["pipeline.py"] = pipeline_script(first).encode()
    if study.analysis and study.analysis.source:
        files["loadings.csv"] = loadings_csv(study.analysis)
    return files | {"results.json": results_json(study)}


def handouts(course: Course) -> Made:
    """The longest starts first. The others go in two steps each, so that the workers end together."""
    charts = lesson_charts(course, Medium.PRINT)
    course.prepare(has_pango)
    groups = texts(course, charts, Medium.PRINT)
    longest, *others = map(document, groups.values())
    jobs = [course.start(partial(render_pdf, longest))]
    paginated = course.run([partial(paginate, page) for page in others], "Breaking the pages")
    jobs += [course.start(partial(render_pdf, page)) for page in paginated]
    return Made(companions(course, charts) | dict(zip(map(handout_name, groups), jobs, strict=True)))


def pages(course: Course) -> Made:
    has_handouts = handout_name(course.settings.lang) in course.held  # the charts then wait their turn
    charts = lesson_charts(course, Medium.WEB, "Setting the pages" if has_handouts else "Drawing charts")
    files = {} if has_handouts else companions(course, charts)
    groups = texts(course, charts, Medium.WEB)
    others = [(codes, page_name(codes)) for codes in groups if len(groups) > 1]
    kind = "report" if course.settings.data else "handout"
    links = [
        Download(kind, handout_name(codes), codes) for codes in groups if handout_name(codes) in course.held
    ]
    links += downloads_among(course.held | files.keys())
    written = {page_name(codes): document(group, others, links) for codes, group in groups.items()}
    written = {"index.html": next(iter(written.values()))} | written
    (fonts,) = course.cached([partial(embedded_rules, characters(list(written.values())))], list[str], "")
    return Made(files | {name: with_fonts(page, fonts) for name, page in written.items()})


def student_handout(student: Student) -> Made:
    page = document([lesson_text(student.edition, student.charts, Medium.PRINT)])
    return Made({f"{student.code}-{student.edition.code}.pdf": render_pdf(page, student.fonts)})


def student_page(student: Student) -> Made:
    edition, code = student.edition, student.code
    charts = both_widths(student.charts, draw_charts(chart_inputs(edition, NARROW, tuple(student.charts))))
    others = [((other,), f"{code}-{other}.html") for other in student.languages if student.languages[1:]]
    links = [link for link in variant_downloads(student.held) if link.kind != "page"]
    links = [link for link in links if link.languages in ((), (edition.code,))]
    page = document([lesson_text(edition, charts, Medium.WEB)], others, links)
    return Made({f"{code}-{edition.code}.html": with_fonts(page, embedded_rules(characters([page])))})
