"""What the slider for k reads out. It is all worded here, so the script only looks it up."""

from collections.abc import Mapping
from typing import Any

from report.charts import Chart
from report.wording.edition import Edition
from report.wording.numbers import Numbers


def explorer(edition: Edition, charts: Mapping[str, Chart]) -> list[dict[str, Any]]:
    numbers, gaps = Numbers(edition.locale), edition.context["f"].against_raw
    return [
        {
            "marks": marks,
            "k": numbers.whole(row.k),
            "share": numbers.percent(row.share),
            "accuracy": numbers.fixed(row.test),
            "interval": f"{numbers.fixed(row.interval.low, 3)}–{numbers.fixed(row.interval.high, 3)}",
            "rows": edition.label("explorer.rows", gap=gaps[row.k]).striptags(),
        }
        for row, marks in zip(edition.results.first_k, charts["share_accuracy"].marks, strict=True)
    ]
