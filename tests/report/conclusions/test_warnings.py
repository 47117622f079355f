"""The list of warnings: its order, its length and its words."""

import re
import subprocess
from dataclasses import replace
from typing import get_args

import pytest
from markupsafe import Markup

from core.analysis.results import Cause, Giveaway, TooGood
from core.data.source import LeftOut, Note, NoteKind, Reason, Strays
from core.lesson.results import Warnings
from report.conclusions.warnings import WORST_FIRST, about, list_warnings
from report.settings import Settings
from report.settings.flags import read_settings
from report.templating.edition import make_edition
from tests.report.lessons import ODD_NAMES, changed, language, noise, save, sections, study_of

NAMES = [*ODD_NAMES, *(f"x{at}" for at in range(12))]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    values = noise(len(NAMES), 400)
    values[:] += noise(1, 400, seed=2)
    labels = (values.mean(axis=0) + noise(1, 400, seed=3)[0] / 2 > 0).astype(int)
    path = save(tmp_path_factory.mktemp("clean") / "t.csv", dict(zip(NAMES, values, strict=True)), labels)
    return study_of(
        data=path, target="y", repeats=4, models=("tree", "logistic"), metric="accuracy", outline="report"
    )


def troubled(study, names):
    """Studies that between them get every warning, each about all of these columns."""
    results = study.analysis
    source = replace(
        results.source,
        unlabelled=1000,
        left_out=tuple(LeftOut(name, reason) for reason in get_args(Reason) for name in names),
        strays=tuple(Strays(name, 9, (2, 3, 4, 5, 6)) for name in names),
        notes=tuple(Note(kind, name, 2, (7, 8), ("-999",)) for kind in get_args(NoteKind) for name in names),
    )
    giveaways, too_good = tuple(Giveaway(name, 1.0) for name in names), TooGood(1.0, tuple(names))
    found = replace(results.warnings, giveaways=giveaways, too_good=too_good, one_unit=True)
    winner = replace(results.winner, flattered_by=get_args(Cause), without_giveaways=0.6)
    options = replace(results.options, unit="repeats", group=names[0])
    study = changed(study, source=source, options=options, warnings=Warnings((0,), True, True))
    study = replace(study, analysis=replace(study.analysis, warnings=found))
    yield changed(study, winner=replace(winner, confusion=((1, 9), (9, 1))))
    yield changed(study, winner=replace(winner, confusion=((9, 1), (0, 0)), sorted_by=names[0]))
    sorted_folds = replace(results.folds, shuffled=True, sorted_by=names[0])
    notes = tuple(note for note in source.notes if note.kind != "only_copies")
    study = changed(study, source=replace(source, notes=notes))
    yield changed(study, folds=sorted_folds, options=replace(options, unit="replicates"))
    of_number = {"folds": sorted_folds, "options": replace(options, unit="stretches"), "classes": ()}
    yield replace(study, analysis=replace(study.analysis, **of_number, winner=None, recommendation=None))
    without = {"winner": None, "recommendation": None, "source": replace(source, header_row=None)}
    yield from (changed(study, withheld=reason, **without) for reason in ("interpolated", "time"))
    yield changed(study, models=None, **without)


def told(study, code):
    """Each warning's HTML, in the box and under it."""
    return re.findall(r'<(?:li|p class="caveat")>(.*)', str(sections(study, code)["verdict"]))


def keys(study):
    return [warning.key for warning in list_warnings(study)]


def test_a_clean_table_gets_none(clean):
    assert (keys(clean), told(clean, "en")) == ([], [])


def test_a_column_dropped_on_request_gets_none(clean):
    source = replace(clean.analysis.source, left_out=(LeftOut("x0", "dropped"),))
    assert keys(changed(clean, source=source)) == []


def test_every_warning_is_told_briefly_however_many_columns_it_concerns(clean):
    studies = list(troubled(clean, NAMES))
    assert {key for study in studies for key in keys(study)} == set(WORST_FIRST)
    for study in studies:
        lines = [Markup(html).striptags() for html in told(study, "en")]
        assert len(lines) == len(keys(study))
        prose = " ".join(
            Markup(re.sub("<code>.*?</code>", "", html)).striptags() for html in told(study, "en")
        )
        assert max(map(len, prose.split(". "))) < 300
        assert "x11" not in prose


@pytest.mark.parametrize("names", [ODD_NAMES[:1], ODD_NAMES[-2:], NAMES])
def test_both_languages_name_the_same_flags(clean, names):
    for study in troubled(clean, names):
        english, turkish = told(study, "en"), told(study, "tr")
        assert [re.findall("<code>--[^<]*", html) for html in english] == [
            re.findall("<code>--[^<]*", html) for html in turkish
        ]
        assert not any("<b>" in html or "</script>" in html for html in english + turkish)


def test_the_tree_is_warned_about_only_where_it_is_all_that_was_measured(clean):
    first, *_, without_models = troubled(clean, ["x0"])
    assert ("raw_baseline" in keys(first), "raw_baseline" in keys(without_models)) == (False, True)


@pytest.mark.parametrize(
    ("names", "typed"),
    [(["a", "şehir"], " a,şehir"), (["Body Mass (g)"], ' "Body Mass (g)"'), (["kg, net"], ' "kg\\, net"')],
)
def test_a_flag_has_the_quotes_that_windows_knows_too(names, typed):
    assert about("left_out", names).given["typed"] == typed


AWKWARD = ["-a", "weight, kg", "height, kg", "$HOME", "`ls`", "hi!", "C:\\", "a\\,b", "~", "a;b", "ş" * 300]


@pytest.mark.parametrize("names", [*([name] for name in AWKWARD), AWKWARD + NAMES])
def test_a_remedy_that_is_pasted_into_a_shell_names_its_columns_whole(clean, names):
    source = replace(clean.analysis.source, left_out=tuple(LeftOut(name, "dates") for name in names))
    (warning,) = list_warnings(study := changed(clean, source=source))
    edition = make_edition(study, Settings(), language("en"))
    (remedy,) = re.findall("<code>(.*)</code>", edition.label(warning.labels[-1], **warning.given))
    command = f"printf '%s\\0' --data t.csv --target y --keep earlier {Markup(remedy).striptags()}"
    words = subprocess.check_output(["bash", "-c", command], text=True).split("\0")[:-1]
    assert read_settings(words).keep == ("earlier", *names)


def test_past_forty_columns_the_page_leaves_their_names_to_the_terminal(clean):
    names = [f"day {at}" for at in range(41)]
    source = replace(clean.analysis.source, left_out=tuple(LeftOut(name, "dates") for name in names))
    (warning,), (html,) = list_warnings(study := changed(clean, source=source)), told(study, "en")
    assert "<code>--keep …</code>. The build prints all 41 names." in html
    assert warning.given["typed"] == f' "{",".join(names)}"'
