"""pipeline.py: the recommended model in scikit-learn, and the reading of the user's file."""

import re
from pprint import pformat
from typing import Any

from markupsafe import Markup

from core.analysis.catalogue import MODELS, estimator_of
from core.analysis.results import Analysis as Results
from core.analysis.results import Recommendation
from core.data.design import Design
from core.data.source import Recipe, Source, Spelling
from report.templating.edition import Edition
from report.templating.templates import render

CURRENCY_WORDS = {"₺": "|TL|TRY", "$": "|USD", "€": "|EUR", "£": "|GBP"}
USUAL_GAPS = "", "?", "N/A", "NA", "NULL", "NaN"  # which a later file may have, though the report's had none
PLAIN = {name: value for name, value in vars(Spelling()).items() if name != "merges"}


def pipeline_script(edition: Edition) -> str:
    results = edition.study.analysis
    assert results and results.source and results.source.recipe
    values = model_values(results) | reading_values(results, results.source, results.source.recipe)
    return render(edition.language.html, "code/pipeline.txt", edition.context | values) + "\n"


def literal(value: object) -> Markup:
    """A value as Python code. The user's names can only be strings in it."""
    return Markup(pformat(value, width=100, compact=True, sort_dicts=False).replace("\n", "\n    "))


def model_values(results: Results) -> dict[str, Any]:
    """The model, what the report says of it, and how it is scored."""
    from core.data.streams import stream
    from core.scoring.split import STREAM

    chosen, winner = results.recommendation or Recommendation("tree", "raw", None), results.winner
    estimator = estimator_of(chosen.model, results.task)
    design = Design(results.seed, results.depth, metric=results.options.metric)
    features = {None: "the raw columns", 1: "the first component"}.get(
        chosen.k, f"the first {chosen.k} components"
    )
    standing = "no_better" if winner and not winner.reliable else "recommended"
    return {
        "title": f"{MODELS[chosen.model].title} on {features}",
        "standing": standing if results.recommendation else "withheld" if results.withheld else "none",
        "name": chosen.model,
        "k": str(chosen.k or ""),
        "estimator": estimator,
        "arguments": Markup(estimator.source(design).removeprefix(estimator.name)),
        "repeats": str(winner.count if winner else 10),
        "first_turn": str(next(stream(results.seed + STREAM))),
    }


def unit_pattern(unit: str) -> str:
    """A unit follows its number. A percent or currency sign may lead it."""
    if len(unit) > 1 or unit.isalpha() or unit in "°/":
        return re.escape(unit) + "$"
    signs = re.escape(unit) + CURRENCY_WORDS.get(unit, "")
    return f"^({signs})|({signs})$"


def number_options(spelling: Spelling, gaps: tuple[str, ...]) -> dict[str, Any]:
    """How a column of numbers departs from the plain, as arguments of the script's `number`."""
    codes = (*spelling.gap_codes, *(float(gap) for gap in gaps if re.fullmatch(r"-?\d+(\.\d+)?", gap)))
    own = vars(spelling) | {"unit": spelling.unit and unit_pattern(spelling.unit), "gap_codes": codes}
    return {name: own[name] for name in PLAIN if own[name] != PLAIN[name]}


def reading_values(results: Results, source: Source, recipe: Recipe) -> dict[str, Any]:
    """What the report found in the file. The script holds only the steps that this file needs."""
    kinds = {name: level is not None for name, level in results.origins}
    numbers, texts = ([name for name in kinds if kinds[name] == is_text] for is_text in (False, True))
    spellings = {name: recipe.spellings.get(name, Spelling()) for name in kinds}
    written = {name: options for name in numbers if (options := number_options(spellings[name], recipe.gaps))}
    spelled = [option for option in PLAIN if any(option in options for options in written.values())]
    around = {"footer", "second_header", *(() if source.header_row else ["titles"])}
    skipped = sum(note.count for note in source.notes if note.kind in around)
    merged = [name for name in (str(results.target), *kinds, results.options.group) if name in recipe.merged]
    dialect = recipe.dialect
    found = {
        "label": results.target,
        "group": results.options.group,
        "sheet": source.sheet,
        "encoding": dialect.encoding or "utf-8",
        "header_rows": recipe.header_rows,
        "width": max(recipe.positions.values()) + 1,
        "classes": recipe.spellings[str(results.target)].merges | {"": ""},
        "merges": {name: spellings[name].merges for name in texts if spellings[name].merges},
        "gaps": sorted(
            {*USUAL_GAPS, *recipe.gaps, *(gap for name in numbers for gap in spellings[name].merges)}
        ),
        "written": written,
        "durations": [note.column for note in source.notes if note.kind == "durations"],
        "unread": {item.column: item.count for item in source.strays} | {results.target: skipped},
        "merged": merged
        and f"Cannot read the column {merged[0]!r}, whose cells are merged. Save it as xlsx.",
    }
    escape = f", escapechar={dialect.escape!r}" if dialect.separator == " " else ""
    return {
        "features": literal(list(kinds)),
        "texts": literal(texts),
        "found": {name: literal(value) for name, value in found.items()},
        "told": {note.kind for note in source.notes},
        "spelled": spelled,
        "number_options": Markup("".join(f", {option}={PLAIN[option]!r}" for option in spelled)),
        "csv_options": Markup(f"delimiter={dialect.separator or ','!r}{escape}"),
        "has_texts": bool(texts),
        "has_merged": bool(merged),
    }
