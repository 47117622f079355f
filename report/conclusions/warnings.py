"""Which warnings a user's table gets, worst first. Their words are in warnings.toml."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from core.analysis.results import Analysis, Winner
from core.data.source import Note, Source, Strays
from core.lesson.results import Results
from report.settings.typed import typed_names
from report.study import Study

# What must be known before the score is repeated. These stand in the verdict's own box.
IN_VERDICT = (
    *("interpolated", "time", "only_copies", "giveaway", "too_good"),
    *("face_value", "seldom_found", "false_alarms"),
)
WORST_FIRST = (
    *IN_VERDICT,
    # The figures depend on it.
    *("slipped", "more_slipped", "copy", "series", "group", "sample_group", "group_stem"),
    *("repeats", "replicates", "stretches", "shuffled", "shuffled_classes"),
    *("sideways", "label_code", "label_words", "gap_labels", "rare_classes", "gap_code"),
    # Something that may matter was lost or changed.
    *("mixed_marks", "lists", "merged", "left_out", "text_left_out", "strays", "more_strays", "unlabelled"),
    *("second_header", "footer", "encoding", "rare_levels", "zeros"),
    *("limits", "one_or_blank", "mostly_empty"),
    # The figures say little.
    *("never_held_out", "rare", "raw_baseline", "chosen_baseline", "one_unit"),
    # Something harmless was changed.
    *("unit", "durations", "no_information", "comments", "titles", "titles_or_data"),
)
WITHOUT_REMEDY = (
    *("face_value", "seldom_found", "false_alarms", "more_slipped", "more_strays", "unlabelled"),
    *("never_held_out", "rare", "raw_baseline", "chosen_baseline", "no_information", "comments", "titles"),
)
NO_LABEL = ("gap_labels", "label_code", "label_words")  # rows that are counted among the unlabelled
WAYS_TO_COPY = ("copy_rare", "copy_level", "copy_ranks", "copy_bands", "copy_parts")  # details of "copy"
MOST_SINGLY = 2  # columns that each get a warning of their own, before the rest share one
MOST_TYPED = 40  # columns in a remedy on a page; the terminal names any number
SELDOM = 0.5  # a recall or a precision below this is told


@dataclass(frozen=True)
class TableWarning:
    key: str  # of a label in [warning]
    given: dict[str, Any]  # what its labels are given, beyond the variables of every template
    details: tuple[str, ...] = ()  # labels in [detail], which follow that one

    @property
    def facts(self) -> tuple[str, ...]:
        """The labels that say what was found. A student's variant, which takes no flags, has only these."""
        return f"warning.{self.key}", *(f"detail.{name}" for name in self.details)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.facts if self.key in WITHOUT_REMEDY else (*self.facts, f"remedy.{self.key}")

    @property
    def is_long(self) -> bool:
        """Whether its remedy names more columns than a page has room for."""
        return len(self.given.get("keys", ())) > MOST_TYPED and self.key not in WITHOUT_REMEDY

    @property
    def in_verdict(self) -> bool:
        return self.key in IN_VERDICT


def list_warnings(study: Study) -> list[TableWarning]:
    source, analysis = study.table.source, study.analysis
    if source is None:
        return []
    found = list(about_reading(source, bool(study.table.classes)))
    found += about_figures(analysis) if analysis else ()
    found += about_winner(analysis.winner) if analysis and analysis.winner else ()
    if study.lesson and study.shows_tree and not (analysis and analysis.models):
        found += about_tree(study.lesson.results)
    return sorted(found, key=lambda warning: WORST_FIRST.index(warning.key))


def about(key: str, names: Sequence[str], *details: str, **given: Any) -> TableWarning:
    """A warning about columns. `typed` follows a flag as a user would type them."""
    return TableWarning(key, given | {"keys": names, "typed": typed_names(names)}, details)


def each_or_all(key: str, items: Sequence[Note | Strays]) -> Iterator[TableWarning]:
    items = sorted(items, key=lambda item: -item.count)
    yield from (about(key, [str(item.column)], item=item) for item in items[:MOST_SINGLY])
    if rest := [str(item.column) for item in items[MOST_SINGLY:]]:
        yield about(f"more_{key}", rest)


def about_reading(source: Source, has_classes: bool) -> Iterator[TableWarning]:
    by_kind: dict[str, list[Note]] = defaultdict(list)
    for note in source.notes:
        by_kind["titles_or_data" if note.kind == "titles" and not source.header_row else note.kind] += [note]
    ways = {way: [note.column for note in by_kind.pop(way)] for way in WAYS_TO_COPY if way in by_kind}
    yield from each_or_all("slipped", by_kind.pop("slipped", []))
    yield from each_or_all("strays", source.strays)
    codes = [str(note.column) for note in by_kind.pop("rare_among_numbers", [])]
    further = f" --as-text{typed_names(codes)}" if codes else ""
    for kind, notes in by_kind.items():
        keys = list(dict.fromkeys(note.column for note in notes if note.column))
        shown = list(dict.fromkeys(text for note in notes for text in note.shown))
        details = ["encoding"] if kind == "encoding" and shown else []
        given = {"shown": shown, "typed_shown": typed_names(shown), "count": sum(at.count for at in notes)}
        yield about(kind, keys, *details, item=notes[0], further=further, **given)
    if empty := source.unlabelled - sum(note.count for note in source.notes if note.kind in NO_LABEL):
        yield TableWarning("unlabelled", {"count": empty})

    by_reason: dict[str, list[str]] = defaultdict(list)
    for item in source.left_out:
        by_reason["no_information" if item.reason in ("constant", "empty") else item.reason] += [item.column]
    by_reason.pop("dropped", None)
    if copies := by_reason.pop("copy", None):
        of_class = {"copy_parts": "copy_class_parts"} if has_classes else {}
        yield about("copy", copies, *(of_class.get(way, way) for way in ways), ways=ways)
    for reason, keys in by_reason.items():
        key = "text_left_out" if reason in ("many_levels", "distinct", "addresses", "rare") else "left_out"
        yield about(reason if reason in ("series", "no_information") else key, keys, reason=reason)


def about_figures(analysis: Analysis) -> Iterator[TableWarning]:
    found, winner = analysis.warnings, analysis.winner
    notes = analysis.source.notes if analysis.source else ()
    is_explained = any(note.kind == "only_copies" for note in notes)
    if found.giveaways and not is_explained:
        details = ["without_giveaways"] if winner and winner.without_giveaways is not None else []
        least = min(item.accuracy for item in found.giveaways)
        yield about("giveaway", [item.column for item in found.giveaways], *details, accuracy=least)
    if found.too_good and not (analysis.withheld or is_explained):
        yield about("too_good", found.too_good.columns, accuracy=found.too_good.accuracy)
    if (folds := analysis.folds) and folds.shuffled and folds.sorted_by:
        yield about("shuffled_classes" if analysis.classes else "shuffled", [folds.sorted_by], "no_drift")
    signs = {
        str(analysis.withheld): analysis.withheld,
        "repeats": analysis.options.unit == "repeats" and analysis.target,
        "replicates": analysis.options.unit == "replicates",
        "stretches": analysis.options.unit == "stretches",
        "one_unit": found.one_unit,
    }
    yield from (TableWarning(key, {}) for key, is_seen in signs.items() if is_seen)


def about_tree(results: Results) -> Iterator[TableWarning]:
    """Where one tree on one split is all that was measured. Its baseline is a plain accuracy."""
    found, by_accuracy = results.warnings, results.options.metric == "accuracy"
    signs = {
        "rare": found.rare_classes,
        "raw_baseline": found.raw_not_above_baseline and by_accuracy,
        "chosen_baseline": found.chosen_not_above_baseline and by_accuracy,
    }
    yield from (TableWarning(key, {}) for key, is_seen in signs.items() if is_seen)


def about_winner(winner: Winner) -> Iterator[TableWarning]:
    if causes := winner.flattered_by:
        details = ("sorted" if cause == "order" and winner.sorted_by else cause for cause in causes)
        yield TableWarning("face_value", {}, tuple(details))
    if winner.never_held_out:
        yield TableWarning("never_held_out", {})
    for key, rates in ("seldom_found", winner.recall), ("false_alarms", winner.precision):
        low = sorted((rate, label) for label, rate in enumerate(rates) if rate is not None and rate < SELDOM)
        if low and winner.reliable:
            given = {"rate": low[0][0], "label": low[0][1], "others": len(low) - 1}
            yield TableWarning(key, given, ("other_classes",) if low[1:] else ())
