"""What the text tells a reader is true, over real seeds, made-up results and shuffled labels."""

import re
import tomllib
from itertools import product

import pytest

from core.data.design import DEFAULT_SEED, Design
from core.lesson import fresh
from core.lesson.fitted import fit
from core.lesson.pictures import lesson_pictures
from core.lesson.subscribers import subscriber_table
from report.study import Lesson, Study
from report.templating.plan import Medium
from report.templating.templates import BUILT_IN
from tests.core.tables import noisy_table, user_table
from tests.report.cases import lessons, reports, shuffled
from tests.report.lessons import hashed, noise, sections, study_of, study_on, text

OUTLINE = tomllib.loads((BUILT_IN / "outline.toml").read_text(encoding="utf-8"))
# The report's first sections are about the models, and are tested with the decision.
SECTIONS = [name for name in OUTLINE["lesson"] if name != "models"]
BRANCH = re.compile(r"\{% (?:if|elif|else)\b.*?%\}")
CODES = "en", "tr"


def lead(r):
    """The held-out rows by which the best k is ahead of the raw tree."""
    return max(row.right for row in r.first_k) - r.raw.right


def last_lead(r):
    return r.first_k[-1].right - r.raw.right


def overall(r):
    return (r.fresh or r.resplits).difference


def kept(r):
    return r.rivals.columns.less_components_by_k


def wine(r):
    """Two components less two kept columns."""
    return r.real.wine.less_kept_by_k[1]


def digits(r):
    return r.real.digits.less_kept_by_k[2]


def catches_up(table, start=2):
    return any(lead.mean <= 0 for lead in table.less_kept_by_k[start:])


def pls_leads(r):
    pls = r.rivals.label_direction
    return pls.less_raw.low > 0 and pls.mean > max(*r.rivals.columns.best_k_mean, *r.fresh.first_k_mean)


def others_alone(r):
    return max(item.test for item in r.components[1:] if item.test is not None)


# (English, Turkish, what must hold of the results wherever it is printed)
CLAIMS = [
    ("in the table reaches the raw tree", "ham sütunlara yetişemiyor", lambda r: lead(r) < 0),
    ("passes the raw tree, but", "ham sütunları geçemiyor ama", lambda r: lead(r) == 0),
    ("components can pass the raw", "ham sütunları geçebiliyor", lambda r: lead(r) > 0),
    (r"ends a net \d+ \w+ short", r"gerisinde kalıyor\.", lambda r: last_lead(r) < 0),
    (r"ends a net \d+ \w+ ahead", "önüne geçiyor", lambda r: last_lead(r) > 0),
    ("That is overfitting", "aşırı öğrenme denir", lambda r: r.first_k[-1].train > r.first_k[-1].test),
    (r"\d, below the baseline", r"\) taban modelin \S+ altında", lambda r: r.components[0].test < r.baseline),
    (r"\d, above the baseline", r"\) taban modelin \S+ üstünde", lambda r: r.components[0].test > r.baseline),
    ("rows none does better", "Test kümesindeki en yüksek", lambda r: others_alone(r) > r.components[0].test),
    ("component does as well", "ona yetişemiyor", lambda r: others_alone(r) < r.components[0].test),
    (
        "not order by usefulness",
        "yarar sırası değildir",
        lambda r: (r.fresh or r.resplits).c1_less_c0.low > 0,
    ),
    (
        "is also the more useful",
        "zamanda daha yararlı",
        lambda r: (r.fresh or r.resplits).c1_less_c0.high < 0,
    ),
    (
        "That fits how we made the label",
        "bu iki etkenden üretmiştik",
        lambda r: r.fresh.first_k_mean[1] > max(r.fresh.alone_mean),
    ),
    (
        "Both answer",
        "İkisi de .{1,15} yanıtını",
        lambda r: r.paths.raw.prediction == r.paths.components.prediction,
    ),
    (
        "beat components at every k",
        "her k değerinde bileşenleri geçiyor\\.",
        lambda r: min(d.low for d in kept(r)) > 0,
    ),
    ("Components beat kept", "seçilen sütunları geçiyor", lambda r: min(d.high for d in kept(r)) < 0),
    (
        "columns is enough",
        "sütunun yettiği",
        lambda r: max(d.low for d in r.rivals.columns.less_raw_by_k[:6]) > -0.005,
    ),
    ("beats all the raw columns", "bütün ham sütunları", lambda r: r.rivals.label_direction.less_raw.low > 0),
    ("one direction is not", "tek yön yetmiyor", lambda r: r.rivals.label_direction.less_raw.high < 0),
    ("this table components are", "göre bu tabloda bileşenler", lambda r: r.resplits.difference.low > 0),
    ("this table the raw columns", "göre bu tabloda ham", lambda r: r.resplits.difference.high < 0),
    (
        "cannot decide",
        "karar vermeye yetmiyor",
        lambda r: r.resplits.difference.low <= 0 <= r.resplits.difference.high,
    ),
    (
        "some k catches up",
        "yetişen en az bir k",
        lambda r: 2 * r.findings["raw_beats_every_k"].resplits < r.resplits.count,
    ),
    ("up, keeping is ahead", r"veri\) seçmek önde", lambda r: max(d.low for d in kept(r)[:6]) > 0),
    ("up, mixing is ahead", r"veri\) birleştirmek önde", lambda r: min(d.high for d in kept(r)[:6]) < 0),
    ("highest mean of all on the", "abonelerde en yüksek", pls_leads),
    ("has the highest mean of all", "O tabloda en yüksek", pls_leads),
    (
        "mixing has the higher mean",
        "birleştirmenin ortalaması",
        lambda r: min(wine(r).mean, digits(r).mean) > 0,
    ),
    ("here mixing is clearly", "burada birleştirmek açıkça", lambda r: wine(r).low > 0),
    ("here keeping is clearly", "burada seçmek açıkça", lambda r: wine(r).high < 0),
    (
        "wines alone do not",
        "şaraplar tek başına",
        lambda r: wine(r).low is None or wine(r).low <= 0 <= wine(r).high,
    ),
    ("Mixing is clearly ahead", "Birleştirmek açıkça önde", lambda r: digits(r).low > 0),
    ("Kept columns catch up", r"sütunlar bileşenlere k = \d+ iken yet", lambda r: catches_up(r.real.wine)),
    ("Kept columns come closest", "Sütunların bileşenlere en yakın", lambda r: not catches_up(r.real.wine)),
    (
        "Kept pixels catch up",
        r"Pikseller bileşenlere k = \d+ iken yet",
        lambda r: catches_up(r.real.digits, 3),
    ),
    ("raw columns are ahead, by", r"Ham sütunlar \S+ farkla", lambda r: r.fresh.difference.high < 0),
    (
        "part of the cost",
        "bedelinin bir kısmı",
        lambda r: r.rivals.without_seal.change.low > 0 > overall(r).high,
    ),
    (
        "There no difference",
        "durumda bir fark gösterilemiyor",
        lambda r: r.rivals.without_seal.difference.high >= 0,
    ),
    ("They lead because", "Bileşenler önde çünkü", lambda r: r.copies.levels[-1].difference.low > 0),
    (
        "Components beat both:",
        "ikisini de geçiyor",
        lambda r: r.rivals.copies[-1].columns_less_components.high < 0,
    ),
    (
        "That is below the baseline",
        "de altında",
        lambda r: r.copies.levels[-1].raw_mean < r.fresh.baseline_mean,
    ),
    ("Use components if", "doğruluksa bileşenleri", lambda r: overall(r).low > 0),
    ("more accurate than components", "hem de açıklanabil", lambda r: overall(r).high < 0),
    (
        "on these rows, equally",
        "bu satırlarda bu kadar fark seyrek görülürdü",
        lambda r: r.chosen.mcnemar.p < 0.05,
    ),
    ("The test finds no diff", "Test bir fark bulamıyor", lambda r: r.chosen.mcnemar.p >= 0.05),
    ("leak raises the", "sonucu yükseltiyor", lambda r: r.resplits.leak_gain.low > 0),
    ("leak lowers the", "sonucu düşürmesi", lambda r: r.resplits.leak_gain.high < 0),
    ("did not converge", "yakınsamadı", lambda r: r.convergence.unconverged),
]
# A winner, a cause or a grade. The turn's cloud and the real tables have labels of their own.
FINDINGS = {
    "en": r"\b(?:firm|because|raises|lowers|comes from that|the more useful:|the more accurate\."
    r"|is not order by|wins,|are ahead|beat (?:components|kept|both:|the raw)|beats all"
    r"|costs the tree|is enough:|ing is ahead|highest mean of all)",
    "tr": r"sağlam\b|çünkü|yükseltiyor|düşürmesi|sırası değildir|zamanda daha yararlı"
    r"|daha başarılı\.|farkla|mek önde|en yüksek ortalamayı|yettiği|bileşenleri geçiyor[.;]",
}
NO_FINDINGS = ["turn", "real", "exercises", "verdict", "models"]

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("prose")]


def words_of(study, code, **options):
    """The lesson as its web page has it, with the appendix, and a report as it is printed."""
    form = {"outline": "report"} if study.lesson.results.source else {"medium": Medium.WEB}
    words = text(study, code, **form | options)
    return re.sub(r"def components.*?return found|(?<=--margin )\S+", "", words)


@pytest.fixture(scope="module")
def default(default_run):
    return Study(Lesson(*default_run, lesson_pictures(fit(subscriber_table(DEFAULT_SEED), Design()))))


@pytest.fixture(scope="module")
def studies(default, tmp_path_factory):
    return [*lessons(default), *reports(tmp_path_factory.mktemp("tables"))]


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    """A copy of the sections in which each branch says when it is reached; the branches; those reached."""
    folder, branches = tmp_path_factory.mktemp("traced"), set()
    for code, name in product(CODES, SECTIONS):

        def mark(branch, file=f"{code}/{name}.md"):
            branches.add(place := f"{file}:{branch.string.count(chr(10), 0, branch.start()) + 1}")
            return f"{branch[0]}{{% set _ = reach('{place}') %}}"

        source = (BUILT_IN / code / f"{name}.md").read_text(encoding="utf-8")
        (folder / code).mkdir(exist_ok=True)
        (folder / code / f"{name}.md").write_text(BRANCH.sub(mark, source), encoding="utf-8")
    return folder, branches, set()


@pytest.fixture(scope="module")
def written(studies, traced):
    folder, _, reached = traced
    options = {"templates": folder, "reach": reached.add, "solutions": True, "exercises": range(1, 14)}
    return [
        (study.lesson.results, {code: words_of(study, code, **options) for code in CODES})
        for study in studies
    ]


@pytest.mark.parametrize(("english", "turkish", "holds"), CLAIMS, ids=[claim[0] for claim in CLAIMS])
def test_a_claim_is_made_in_both_languages_and_only_where_it_holds(written, english, turkish, holds):
    made = [bool(re.search(english, texts["en"])) for _, texts in written]
    assert True in made and False in made
    assert [bool(re.search(turkish, texts["tr"])) for _, texts in written] == made
    assert all(holds(results) for (results, _), here in zip(written, made, strict=True) if here)


def test_the_cases_reach_every_branch(default, studies, written, traced):
    folder, branches, reached = traced
    for code, without in product(CODES, (["rules", "order"], ["rules"])):
        words_of(studies[0], code, templates=folder, reach=reached.add, without=without)
    for code in CODES:
        for study in (default, studies[0]):
            words_of(study, code, templates=folder, reach=reached.add, without=["keep"], medium=Medium.PRINT)
    assert len(branches) > 200
    assert sorted(branches - reached) == []


@pytest.mark.parametrize(("number", "depth"), [(0, 1), (1, 6), (2, 6)])
def test_on_shuffled_labels_nothing_wins_and_nothing_has_a_cause(monkeypatch, number, depth):
    monkeypatch.setattr(fresh, "subscriber_table", lambda seed: shuffled(subscriber_table(seed), seed))
    seed = hashed(number)
    tables = {"power": subscriber_table(seed), "exact": noisy_table(rows=150, columns=6)}
    for solver, table in tables.items():
        study = study_on(shuffled(table, seed), Design(seed, depth, solver, repeats=10))
        for code, pattern in FINDINGS.items():
            assert re.findall(f".{{0,30}}(?:{pattern})", words_of(study, code, without=NO_FINDINGS)) == []


def test_a_finding_is_firm_where_one_column_decides():
    rows = noise(12, 400).T
    study = study_on(user_table(rows, rows[:, 5] > 0), Design(solver="exact", repeats=12))
    assert "every k tried 12 firm" in words_of(study, "en")
    for code, pattern in FINDINGS.items():
        assert re.findall(pattern, words_of(study, code, without=NO_FINDINGS))


@pytest.mark.parametrize("kind", ["lesson", "report"])
def test_without_any_one_section_the_text_reads_whole(default, studies, kind):
    study = default if kind == "lesson" else next(item for item in studies if item.lesson.results.source)
    for name in OUTLINE[kind]:
        html = " ".join(sections(study, "en", without=[name], outline=kind).values())
        assert set(re.findall(r'href="#([^"]*)"', html)) <= set(re.findall(r' id="([^"]*)"', html)), name
        if name != "components":
            # Each of these is set in italics where it is defined.
            for term in ("raw tree", "share", "loading", "confidence interval"):
                assert re.search(f"<em>{term}s?</em>", html), (name, term)
            assert ("How can a mere turn matter?" in html) == ("turn_chart" in html)


@pytest.mark.parametrize(
    ("section", "claim"),
    [
        ("keep", "best 3 of|highest merit|keeping is ahead|PLS"),
        ("trust", "raw columns are ahead"),
        ("copies", "noisy copies|raw copies"),
        ("real", "On wines|kept pixels"),
    ],
)
def test_a_section_takes_its_claims_with_it(default, section, claim):
    assert re.search(claim, words_of(default, "en"))
    assert not re.search(claim, words_of(default, "en", without=[section]))


def test_both_languages_give_the_same_figures(written):
    for _, texts in written:
        english = set(re.findall(r"[−+]?\d+\.\d+", texts["en"]))
        turkish = {figure.replace(",", ".") for figure in re.findall(r"[−+]?\d+,\d+", texts["tr"])}
        assert english == turkish


def test_no_sentence_is_malformed(written):
    faults = (
        r" [,;.](?!\d)|\.\.|(?<!\w)\(\)|\*\*|\{[{%]|None(?! comes| does)|\bnan\b|−0[.,]0+\b"
        r"|(?<![\d.,c])\b1 (?:rows|subscribers|components|columns)"
    )
    for _, texts in written:
        for code, words in texts.items():
            assert re.findall(f".{{0,30}}(?:{faults})", words) == [], code
        # A suffix depends on how a number is spoken, so only fixed numbers may carry one.
        assert set(re.findall(r"([\w,]*\d)’", texts["tr"])) <= {"c0", "c1", "0,05", "1", "OS29"}


def test_the_default_lesson_tells_its_known_story(default):
    english = words_of(default, "en")
    for sentence in (
        "With 3 features, kept columns average 0.796 and components 0.781",
        "partial least squares (PLS) averages 0.804",
        "here 2.003, 0.864 and 0.134",
        "without their signs, add up to 1.16",
        "a tree on those scores 0.8095, against the raw tree’s 0.8254",
        "2 unscaled components averages 0.709, and on standardised ones 0.918",
        "2 components average 0.918, as many kept columns 0.826, and all 13 columns 0.893",
        "3 components average 0.646 and as many kept pixels 0.461",
        "Kept pixels catch up at k = 8",
        "None comes nearer than k = 2, with 0.8175: a net 2 rows short",
        "loading, +0.81, is on the seal record",
        "c1 alone averages 0.766 and c0 alone 0.742",
        "kept columns beat components at every k, by 0.013 to 0.031",
        "the top of the list is Consumption range, Seal record and Mean consumption",
        "That beats all the raw columns together, by 0.011",
        "It runs from −0.050 to +0.015. It includes zero",
        "on 125 of the re-splits some k catches up",
        "The raw columns are ahead, by 0.010, with an interval of 0.006 to 0.014",
        "the difference is −0.003, with an interval of −0.007 to +0.001. There no difference is shown",
        "That is below the baseline of 0.755",
        "the raw copies by 0.041 and kept columns by 0.025",
        "k = 3 will do",
        "Our validation rows chose k = 9, which averages 0.782",
        "finds 28 of 61 held-out rows",
        "another component, alone, beats c0 183 –",
        "c4 (5.7°) and c5 (5.7°) did not converge",
        "c12 is empty",
    ):
        assert sentence in english


def test_an_accuracy_on_this_split_has_one_rounding(default):
    results, english = default.lesson.results, words_of(default, "en")
    for accuracy in (results.raw.test, results.best.test, results.baseline, results.components[0].test):
        assert f"{accuracy:.4f}" in english
        assert not re.search(rf"{accuracy:.3f}\b", english)


def test_the_standard_terms_are_given_and_the_folksy_ones_are_not(default):
    english, turkish = (words_of(default, code).lower() for code in CODES)
    for term in ("explained variance ratio", "eigenvalue", "scree plot", "biplot", "cross-validation", "pc1"):
        assert term in english
    for term in ("açıklanan varyans oranı", "özdeğer", "yamaç grafiği", "çapraz doğrulama", "taban model"):
        assert term in turkish
    assert re.findall(r"harman\w*|taban çizgisi|\w+(?<!varyans)(?<!hata) payı?\b", turkish) == []


def test_a_renamed_class_has_that_name_throughout(default):
    for code, ours in (("en", "suspect"), ("tr", "şüpheli")):
        assert ours not in words_of(default, code, classes=["plain", "odd"]).lower()


def test_a_variant_shows_no_seed_no_flag_and_no_file_that_it_lacks(studies):
    study = next(item for item in studies if item.lesson.results.source and not item.lesson.results.resplits)
    for code in CODES:
        assert "pipeline.py" in words_of(study, code)
        variant = words_of(study, code, variant="VBCDFGHJ")
        assert re.findall(r"20260218|pipeline\.py|--[a-z]+", variant) == []


def test_without_re_splits_the_lesson_has_no_fresh_tables_and_no_copies():
    written = sections(study_of(), "en")
    assert {"idea", "turn", "keep"} <= written.keys() and "copies" not in written
    assert not re.search("fresh|newly drawn|mixing wins", " ".join(written.values()), re.IGNORECASE)
