"""The report on a table says what its figures allow, and no more."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from markupsafe import Markup

from core.analysis.results import FewerColumns, FewerComponents, Importance, Rows
from core.data.design import Design
from core.scoring.intervals import Difference
from report.settings import Settings
from report.study import Scope, make_study
from report.templating.edition import make_edition
from tests.core.tables import noisy_table, relabelled, user_table
from tests.report.lessons import ODD_NAMES, language, noise, save, sections, study_of, text

CASES = Path(__file__).parents[2] / "cases"
QUICK = {"repeats": 10, "models": ("tree", "logistic", "knn")}
BOTH = pytest.mark.parametrize("code", ["en", "tr"])
ADVICE = {"en": "Use ", "tr": "modelini kullanın"}


def study(table, shows_tree=False, **design):
    design = {"solver": "exact", "metric": "balanced", "split": "blocks"} | QUICK | design
    return make_study(table, Design(**design), (), Scope(analysis=True, shows_tree=shows_tree))


@cache
def usual():
    return study(noisy_table(rows=200, columns=6), shows_tree=True)


@cache
def case(name, **settings):
    return study_of(data=CASES / f"{name}.csv", target="y", **QUICK | settings)


def plain(html):
    return " ".join(Markup(str(html).replace("</t", " </t")).striptags().split())


def said(study, section="verdict", code="en", **options):
    return plain(sections(study, code, **options)[section])


def box(study, code="en"):
    return plain(str(sections(study, code)["verdict"]).partition("</blockquote>")[0])


def changed(study, part, **changes):
    results = study.analysis
    return replace(study, analysis=replace(results, **{part: replace(getattr(results, part), **changes)}))


def test_the_verdict_names_the_model_and_sets_its_scores_beside_a_constant_answers():
    winner = usual().analysis.winner
    assert box(usual()) == (
        f"Use logistic regression on the raw columns. Its balanced accuracy is {winner.score.mean:.3f} "
        f"(95% interval {winner.score.low:.3f} to {winner.score.high:.3f}), against 0.500 for a constant "
        f"answer. Its plain accuracy is {winner.accuracy:.3f}, against 0.500. It reads 6 columns; "
        "2 of the columns would do about as well. Components made no clear difference."
    )
    assert box(usual(), "tr").startswith("Ham sütunlarla kurulan lojistik regresyon modelini kullanın.")


def test_the_winner_heads_the_figure_with_its_plain_score():
    first_row = plain(str(sections(usual(), "en")["verdict"]).split("<tr")[2].partition(">")[2])
    assert first_row.startswith("Logistic regression")
    assert f"{usual().analysis.winner.plain:.3f}" in first_row


def test_the_report_says_where_another_model_comes_close():
    def page(low):
        return said(changed(usual(), "winner", score=replace(usual().analysis.winner.score, low=low)))

    assert "2 other models reach its interval" in page(0.5)
    assert "another winner" not in page(0.99)


def test_where_components_win_the_report_gives_k_and_what_they_are_made_of():
    shared, small, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = user_table(np.c_[5 * shared + small, 5 * shared - small, 5 * shared + noise / 9], small > 0)
    found = study(table, models=("bayes",))
    assert box(found).startswith("Use naive Bayes on 2 principal components.")
    assert "It needs 3 columns to make those components" in box(found)
    assert "Components did better than the raw columns." in box(found)
    assert "The model reads 2 principal components" in said(found, "fewer")
    assert f"{found.analysis.structure.loadings[1][0]:+.2f}".replace("-", "−") in said(
        found, "fewer", without=["shape"]
    )


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_labels_get_no_advice_and_no_findings(seed):
    table = noisy_table(rows=200)
    found = study(relabelled(table, np.random.default_rng(seed).permutation(table.labels)))
    assert box(found).startswith("No model to rely on")
    assert ADVICE["tr"] not in text(found, "tr")
    assert not {"importance", "fewer"} & sections(found, "en").keys()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("drift", "from shuffled rows"),
        ("repeated-readings", "rows of one sample into both training and testing"),
        ("subjects", "into both training and testing"),
        ("rare-copies", "copies of one row into both training and testing"),
        ("two-column-leak", "the label’s own copy"),
    ],
)
def test_a_score_that_only_carelessness_gives_is_not_advised_and_its_cause_is_named(name, words):
    found = case(name)
    assert box(found).startswith("No model to rely on")
    assert f"At face value a model would score {found.analysis.face_value:.3f}." in box(found)
    assert words in box(found)
    assert ADVICE["tr"] not in box(found, "tr")


def test_one_model_that_learns_nothing_is_not_advised():
    assert box(case("random-labels", models=("tree",))).startswith("No model to rely on: the one tried,")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gap-code", "-999 was taken for a code for a missing value, and read as a gap"),
        ("slipped-unit", "4 cells are far from all the rest, as if typed in another unit (see rows 19, 142,"),
        ("rare-class", "When the model answers 1, it is right only"),
    ],
)
def test_a_sound_score_comes_with_what_it_rests_on(name, words):
    assert box(case(name)).startswith("Use ")
    assert words in said(case(name))


def test_a_rare_class_leaves_a_constant_answer_at_a_half():
    assert "against 0.500 for a constant answer" in box(case("five-rare"))


def test_interpolated_rows_get_a_reason_in_place_of_a_score():
    found = case("oversampled")
    assert box(found).startswith("No recommendation. Some rows were made by interpolation")
    assert "--split shuffled" in box(found, "tr")
    assert not re.search(r"0\.\d{3}", text(found, "en"))
    assert "the same doubt" in said(case("oversampled", outline="report"), outline="report")


def test_the_terminal_says_why_there_is_no_recommendation(run_main):
    flags = "--data", CASES / "oversampled.csv", "--target", "y", "--repeats", 2, "--models", "bayes"
    told = run_main(*flags, "--format", "json", "--quiet").stderr
    assert all(words in told for words in ("interpolation", "no model is recommended", "--split shuffled"))


def test_a_giveaway_stands_in_the_box_with_the_score_without_it():
    table = noisy_table(rows=200)
    found = study(relabelled(table, (table.columns[2].values > 0).astype(int)), models=("logistic",))
    assert "x2 gives the label away" in box(found)
    assert f"Without it the model scores {found.analysis.winner.without_giveaways:.3f}." in box(found)


def test_what_the_winner_gets_wrong_follows_its_confusion_matrix():
    found = changed(usual(), "winner", confusion=((40, 60), (10, 30)))
    assert "finds only 40% of the class 0." in box(found)
    assert "answers 1, it is right only 33% of the time." in box(found)
    page = said(found, "mistakes")
    assert "answer 1 for a row of the class 0. It does so for 60% of them" in page
    assert "0 40% 60% 1 25% 75%" in page
    assert "0 100 0.40 0.80 1 100 0.75 0.33" in page
    assert "made no mistake" in said(changed(usual(), "winner", confusion=((9, 0), (0, 9))), "mistakes")


@BOTH
def test_past_twelve_classes_the_matrix_gives_way_to_the_commonest_confusions(code):
    for classes, table in (12, "confusion_table"), (13, "confusions_table"):
        found = study(noisy_table(rows=130, classes=classes), repeats=2, models=("bayes",))
        assert re.findall(r'id="..-(confusions?_table)"', sections(found, code)["mistakes"]) == [table]


def test_the_columns_that_it_leans_on_are_those_that_made_the_label():
    assert re.search(r"Fall in balanced accuracy x[01] \S+ x[01] ", said(usual(), "importance"))
    page = said(changed(usual(), "winner", importance=(Importance("x0", 0.001),)), "importance")
    assert "no one column makes the score fall" in page
    assert "Figure" not in page


def test_the_commonest_mistake_is_the_one_with_most_rows():
    page = said(changed(usual(), "winner", confusion=((80, 20), (6, 4))), "mistakes")
    assert "answer 1 for a row of the class 0. It does so for 20% of them" in page


@pytest.mark.parametrize("offered", [True, False])
def test_fewer_features_are_offered_only_within_the_margin(offered):
    gap = Difference(-0.01, -0.03, 0.01) if offered else None
    ways = {
        "components": gap and FewerComponents(3, gap),
        "columns": gap and FewerColumns(2, gap, ("x1", "x0")),
    }
    found = changed(usual(), "fewer", **ways)
    page = said(found, "fewer", without=["shape"])
    offers = "2 columns come within", "x1 and x0", "3 components come within", "Loadings"
    assert [words in page for words in offers] == [offered] * 4
    assert ("Keeping: no" in page, "Mixing: no" in page) == (not offered,) * 2
    assert ("2 of the columns, or 3 components, would do" in box(found)) == offered
    assert said(found, "fewer", "tr").count("Evet") == 2 * offered


def test_each_bar_of_the_figure_is_its_models_interval_on_one_axis():
    html, models = str(sections(usual(), "tr", outline="report")["verdict"]), usual().analysis.models
    (zero,) = {float(left) for left in re.findall(r'"zero" style="left: ([\d.]+)%', html)}
    bars = np.array(re.findall(r'"reach" style="left: ([\d.]+)%; width: ([\d.]+)%', html), float)
    ends = np.array([[model.difference.low, model.difference.high] for model in models])
    assert (bars.cumsum(axis=1) - zero) / 100 == pytest.approx(ends / np.ptp(ends), abs=0.002)


@BOTH
def test_the_report_names_the_settings_that_were_used(code):
    table = replace(noisy_table(), group="*site* <b>", groups=np.arange(120) // 3)
    design = {"repeats": 3, "metric": "accuracy", "split": "shuffled", "models": ("knn",)}
    found, settings = study(table, **design), design | {"no_scale": True, "drop": ("a b", "$c")}
    given = ["--metric accuracy", "--split shuffled", "--repeats 3", "--no-scale", "--models knn"]
    given += ["--drop 'a b,$c'", "*site* <b>"]
    assert [words for words in given if words not in said(found, "method", code, settings=settings)] == []
    assert [words for words in given if words in text(usual(), code, settings={"data": CASES})] == []
    assert not re.search("balanced|dengeli|block|blok", text(found, code), re.IGNORECASE)


def test_the_subtitle_names_the_one_model_that_was_tried():
    edition = make_edition(study(noisy_table(), models=("knn",)), Settings(), language("en"))
    assert edition.label("page.subtitle").startswith("Which features serve nearest neighbours (kNN) best")


def test_the_report_repeats_the_rule_that_thinned_the_rows():
    assert "at most 6,000 rows" in said(changed(usual(), "folds", thinned_to=Rows(6000, 2000)))
    assert "To save time" not in said(usual())


@BOTH
def test_with_no_folds_there_is_no_verdict(code):
    found = study(noisy_table(), repeats=0)
    assert not {"mistakes", "importance", "fewer"} & sections(found, code).keys()
    assert "--repeats" in said(found, code=code)
    assert ADVICE[code] not in text(found, code)


@BOTH
@pytest.mark.parametrize("repeats", [0, 3])
def test_a_variant_names_no_flag_and_no_pipeline(repeats, code):
    found = case("subjects", repeats=repeats, split="shuffled", outline="report")
    assert "--keep" in text(found, code, outline="report")
    assert not re.search("--[a-z]|pipeline", text(found, code, variant="VAAAAAAA", outline="report"))


def test_a_variant_does_not_give_its_seed_away():
    found = study(noisy_table(), shows_tree=True, repeats=2, models=("forest",), seed=987654321)
    assert "987654321" in text(found, "en", settings={"seed": 987654321})
    assert not re.search("987.?654.?321", text(found, "en", variant="VAAAAAAA", outline="report"))


@BOTH
def test_a_users_names_stay_text(tmp_path, code):
    values = noise(6, 200)
    labels = [ODD_NAMES[at] for at in (values[0] + values[1] > 0) + 2 * (values[2] > 0)]
    path = save(tmp_path / "odd.csv", dict(zip(ODD_NAMES, values, strict=True)), labels)
    found = study_of(data=path, target="y", repeats=3, models=("logistic",), margin=0.3)
    for section in "mistakes", "importance":
        assert [name for name in ODD_NAMES[:3] if name not in said(found, section, code)] == []
    assert "</script>" not in "".join(sections(found, code).values())


def test_in_the_lesson_the_section_holds_the_answer_and_the_figure():
    page = said(study_of(repeats=10, models=("tree", "logistic")), "models")
    assert all(words in page for words in ("Cross-validation favours", "Gain from components", "corrected"))
