"""What an analysis says of each row, for the private folder: rows.csv, and the scores plot with every row."""

from functools import partial

from core.analysis.rows import describe_rows
from core.errors import InputError
from report.charts import standalone, with_accent
from report.charts.canvas import house_style
from report.charts.scores import every_row
from report.charts.typefaces import SANS
from report.documents.fonts import characters, embedded_rule
from report.documents.tables import rows_csv
from report.formats import Course, Made
from report.study import load_table
from report.templating.edition import chart_inputs

WIDTH = 480


def make(course: Course) -> Made:
    settings, analysis = course.settings, course.study.analysis
    assert analysis
    table = load_table(settings.request, settings.seed, settings.drop)
    if table.source != analysis.source:
        raise InputError(f"{settings.data} changed during the build. Build again.")
    rows = describe_rows(table, settings.design, analysis, course.run)
    with house_style():
        plots = {
            f"scores-{edition.code}.svg": with_accent(
                every_row(chart_inputs(edition, WIDTH), rows), edition.accent
            ).svg
            for edition in course.editions
            if analysis.structure.scores
        }
    (font,) = course.cached([partial(embedded_rule, SANS, characters(list(plots.values())))], str, "")
    files = {name: standalone(svg, font) for name, svg in plots.items()}
    return Made(private=files | {"rows.csv": rows_csv(table, rows, analysis.structure.unusual)})
