"""Each sentence appears exactly when it is true, over many seeds and over made-up results."""

import re
from itertools import pairwise

import pytest

from report.wording.numbers import Numbers
from report.wording.templates import BUILT_IN
from tests.report.cases import lessons, reports
from tests.report.lessons import study_of, text

BRANCH = re.compile(r"\{% (?:if|elif|else)\b.*?%\}")


def top(r):
    return max(row.right for row in r.first_k)


def alone(r):
    return [item for item in r.components if item.test is not None]


def largest(r):
    return max(alone(r), key=lambda item: item.share)


def others_best(r):
    return max((item.test for item in alone(r) if item is not largest(r)), default=None)


def falls(r):
    return any(after.right < before.right for before, after in pairwise(r.first_k))


def all_ahead(r):
    """The rows by which the tree on all components leads; None where there is nothing to mix."""
    return r.first_k[-1].right - r.raw.right if len(r.columns) > 1 else None


def pair_lead(r):
    return r.first_k[1].test - max(item.test for item in r.components[:2]) if r.scatter else None


def interval(r):
    return r.resplits.difference if r.resplits and r.resplits.count > 1 else None


def disagree(r):
    return r.chosen.mcnemar.gained + r.chosen.mcnemar.lost > 0


def fragile(r):
    finding = r.findings["raw_beats_every_k"]
    if not r.resplits or r.resplits.count < 10:
        return False
    return (
        finding.resplits if finding.holds else r.resplits.count - finding.resplits
    ) < 0.7 * r.resplits.count


# (English, Turkish, when it is true), decided here from the results and not from report.facts.
CLAIMS = [
    (
        "no number of components matches",
        "kaç bileşen alırsak alalım",
        lambda r: not r.source and top(r) < r.raw.right,
    ),
    ("That outcome is fragile", "Bu sonuç kırılgan", lambda r: not r.source and fragile(r)),
    ("in the table reaches the raw tree", "ham ağaca yetişemiyor", lambda r: top(r) < r.raw.right),
    ("passes the raw tree, but", "ham ağacı geçemiyor ama", lambda r: top(r) == r.raw.right),
    ("components can pass the raw", "ham ağacı geçebiliyor", lambda r: top(r) > r.raw.right),
    ("it drops from", "değerine iniyor", falls),
    ("neither does accuracy", "doğruluk da azalmıyor", lambda r: len(r.first_k) > 1 and not falls(r)),
    ("short of the raw tree", "gerisinde. Ağaç", lambda r: (all_ahead(r) or 0) < 0),
    ("ahead of the raw tree", "önünde. Ağaç", lambda r: (all_ahead(r) or 0) > 0),
    ("that tree ties with", "Vermeyebilirdi de", lambda r: all_ahead(r) == 0),
    ("exactly the baseline", "tam taban çizgisi kadar", lambda r: largest(r).test == r.baseline),
    ("below the baseline of", r"taban çizgisinin \S+ altında", lambda r: largest(r).test < r.baseline),
    ("above the baseline of", r"taban çizgisinin \S+ üstünde", lambda r: largest(r).test > r.baseline),
    ("is not order by usefulness", "sırası örtüşmüyor", lambda r: (others_best(r) or 0) > largest(r).test),
    ("at least one does as well", "ona yetişen var", lambda r: others_best(r) == largest(r).test),
    (r"Figure \d does as well", "ona yetişemiyor", lambda r: (others_best(r) or 2) < largest(r).test),
    ("better than with either", "verdiğinden yüksek", lambda r: (pair_lead(r) or 0) > 0),
    ("below its best with one", "sonuçtan düşük", lambda r: (pair_lead(r) or 0) < 0),
    ("same as its best with one", "sonuçla aynı", lambda r: pair_lead(r) == 0),
    ("raw tree leans most", "Ham ağaç en çok", lambda r: any(r.split_usage.raw)),
    ("Both answer", "İkisi de", lambda r: r.paths.raw.prediction == r.paths.components.prediction),
    ("no other k beats", "onu geçen bir k yok", lambda r: r.chosen.right == top(r)),
    ("That is under 0.05", "0,05’in altında;", lambda r: r.chosen.mcnemar.p < 0.05),
    ("is not under 0.05", "0,05’in altında değil", lambda r: disagree(r) and r.chosen.mcnemar.p >= 0.05),
    ("so components are the more", "göre bileşenler daha", lambda r: interval(r) and interval(r).low > 0),
    ("Use components if", "bileşenleri kullanın", lambda r: interval(r) and interval(r).low > 0),
    ("so the raw columns are the", "göre ham sütunlar daha", lambda r: interval(r) and interval(r).high < 0),
    (
        "verdict is unclear",
        "sonuç belirsiz",
        lambda r: interval(r) and interval(r).low <= 0 <= interval(r).high,
    ),
    (
        "too few for an interval",
        "için en az iki bölüştürme gerekir",
        lambda r: r.resplits and r.resplits.count == 1,
    ),
    ("On other splits", "Başka bölüştürmelerde", interval),
    ("hardly matters", "etkisi çok küçük", lambda r: r.resplits and abs(r.resplits.leak_gain_mean) <= 0.005),
    (
        "leak raises the score",
        "doğruluğu yükseltiyor",
        lambda r: r.resplits and r.resplits.leak_gain_mean > 0.005,
    ),
    ("also beats the raw tree", "ham ağacı da geçiyor", lambda r: r.logistic.raw > r.raw.test),
    ("did not converge", "yakınsamadı", lambda r: r.convergence and r.convergence.unconverged),
    ("under one millionth", "milyonda birden az", lambda r: r.empty),
    ("nothing is saved", "bu açıdan kazanç yok", lambda r: r.chosen_k == len(r.columns)),
    ("by power iteration, without", "kuvvet yinelemesiyle", lambda r: not r.source and r.solver == "power"),
]


@pytest.fixture(scope="module")
def studies(tmp_path_factory):
    return [*lessons(), *reports(tmp_path_factory.mktemp("tables"))]


@pytest.fixture(scope="module")
def written(studies):
    def prose(study, code):
        return re.sub("def components.*?return found", "", text(study, code))

    return [(study.results, {code: prose(study, code) for code in ("en", "tr")}) for study in studies]


@pytest.mark.parametrize(("english", "turkish", "holds"), CLAIMS, ids=[claim[0] for claim in CLAIMS])
def test_a_claim_is_made_exactly_when_it_holds(written, english, turkish, holds):
    truth = [bool(holds(results)) for results, _ in written]
    assert True in truth and False in truth
    assert [bool(re.search(english, texts["en"])) for _, texts in written] == truth
    assert [bool(re.search(turkish, texts["tr"])) for _, texts in written] == truth


def test_the_best_k_is_given_with_its_own_figures(written):
    pattern = r"is k = (\d+), which scores ([\d.]+): a net (\d+) (\w+) (short|ahead), out of ([\d,]+)"
    for results, texts in written:
        if lead := top(results) - results.raw.right:
            k, accuracy, rows, noun, side, _ = re.search(pattern, texts["en"]).groups()
            best = next(row for row in results.first_k if row.right == top(results))
            assert (int(k), accuracy, int(rows)) == (best.k, f"{best.test:.4f}", abs(lead))
            assert (noun.endswith("s"), side == "ahead") == (abs(lead) > 1, lead > 0)
            assert f"k = {k}: doğruluğu {Numbers('tr').fixed(best.test)}," in texts["tr"]


def test_both_languages_give_the_same_figures(written):
    for _, texts in written:
        english = set(re.findall(r"[−+]?\d+\.\d+", texts["en"]))
        turkish = {figure.replace(",", ".") for figure in re.findall(r"[−+]?\d+,\d+", texts["tr"])}
        assert english == turkish


def test_no_sentence_is_malformed(written):
    faults = (
        r" [,;.](?!\d)|\.\.|\(\)|\*\*|\{[{%]|None|\bnan\b|−0[.,]0+\b"
        r"|(?<![\d.,c])\b1 (?:rows|subscribers|components|columns)"
    )
    for _, texts in written:
        for code, words in texts.items():
            assert re.findall(faults, words) == [], code
        # A suffix depends on how a number is spoken, so only fixed numbers may carry one.
        assert set(re.findall(r"([\w,]*\d)’", texts["tr"])) <= {"c0", "0,05", "1", "OS29"}


@pytest.mark.parametrize("code", ["en", "tr"])
def test_the_cases_reach_every_branch(studies, tmp_path, code):
    branches, reached = set(), set()
    (tmp_path / code).mkdir()
    for path in (BUILT_IN / code).glob("*.md"):

        def mark(branch, path=path):
            branches.add(place := f"{path.name}:{branch.string.count(chr(10), 0, branch.start()) + 1}")
            return f"{branch[0]}{{% set _ = reach('{place}') %}}"

        (tmp_path / code / path.name).write_text(
            BRANCH.sub(mark, path.read_text(encoding="utf-8")), encoding="utf-8"
        )
    for study in studies:
        text(study, code, templates=tmp_path, solutions=True, reach=reached.add)
    assert len(branches) > 100
    assert sorted(branches - reached) == []


def test_the_default_lesson_tells_its_known_story():
    english = text(study_of(repeats=200), "en")
    for sentence in (
        "The nearest is k = 2, which scores 0.8175: a net 2 subscribers short",
        "finds 28 of the 61 held-out suspects",
        "the raw columns beat every k 75 fragile",
        "the best k on the held-out rows is 2 16 fragile",
        "It runs from −0.050 to +0.015. It includes zero",
        "c4 (5.7°) and c5 (5.7°) did not converge",
        "c12 is empty",
    ):
        assert sentence in english


def test_a_variant_never_shows_its_seed(tmp_path):
    study = next(reports(tmp_path))
    for code in ("en", "tr"):
        assert "20260218" in text(study, code)
        assert "20260218" not in text(study, code, variant="VBCDFGHJ")
