"""With other seeds, each sentence on the lesson's first page is true of the results."""

import re

import pytest
from markupsafe import Markup

from tests.report.lessons import hashed, sections, study_of

FIGURE = r"\d[.,]\d{3}"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[31, 32, 33])
def study(request):
    return study_of(seed=hashed(request.param), repeats=12)


def plain(html):
    return " ".join(Markup(html).striptags().split())


def findings(study, code):
    """The items of the first list. No other sentence of the section has a measured figure."""
    before, items, after = re.split("</?ul>", str(sections(study, code)["question"]), maxsplit=2)
    assert not re.search(r"\d[.,]\d", plain(before + after))
    return [plain(item) for item in re.findall("<li>(.*?)</li>", items, re.DOTALL)]


def made_up_table(r, k):
    lead = r.rivals.columns.less_components_by_k[k - 1]
    outcome = (
        "keeping is ahead" if lead.low > 0 else "mixing is ahead" if lead.high < 0 else "no winner is shown"
    )
    return (
        f"On the utility’s table, which we made up, {outcome}. With {k} feature{'s' * (k > 1)}, "
        f"kept columns average {r.rivals.columns.best_k_mean[k - 1]:.3f} "
        f"and components {r.fresh.first_k_mean[k - 1]:.3f}. "
        f"All the raw columns average {r.fresh.raw_mean:.3f}."
    )


def pls(r):
    direction = r.rivals.label_direction
    others = *r.rivals.columns.best_k_mean, *r.fresh.first_k_mean, r.fresh.chosen_k_mean
    if direction.less_raw.low > 0 and direction.mean > max(others):
        yield (
            "There, a mix that looks at the label has the highest mean of all. "
            f"One feature from partial least squares (PLS) averages {direction.mean:.3f}."
        )


def real_tables(r):
    sentences, mixing_leads = [], True
    for name, table, k, kept in (
        ("wines", r.real.wine, 2, "columns"),
        ("handwritten digits", r.real.digits, 3, "pixels"),
    ):
        at = table.ks.index(k)
        mixed_mean, kept_mean, lead = table.first_k_mean[at], table.best_k_mean[at], table.less_kept_by_k[at]
        doubt = ", a gap that could be luck" if lead.low <= 0 <= lead.high else ""
        sentences.append(
            f"On {name}, {k} components average {mixed_mean:.3f} and {k} kept {kept} {kept_mean:.3f}{doubt}."
        )
        mixing_leads &= mixed_mean > kept_mean
    ahead = "On two real tables, mixing has the higher mean when features are few."
    return " ".join([ahead if mixing_leads else "We also try two real tables.", *sentences])


def test_each_finding_is_what_the_results_show(study):
    results, found = study.lesson.results, findings(study, "en")
    k = int(re.search(r"With (\d+) feature", found[0])[1])
    assert found == [made_up_table(results, k), *pls(results), real_tables(results)]


def test_the_turkish_gives_the_same_figures_in_the_same_order_and_the_same_doubts(study):
    for english, turkish in zip(findings(study, "en"), findings(study, "tr"), strict=True):
        assert re.findall(FIGURE, turkish.replace(",", ".")) == re.findall(FIGURE, english)
        assert turkish.count("şans eseri") == english.count("could be luck")
        assert ("seçmek önde" in turkish) == ("keeping is ahead" in english)


def test_the_two_columns_of_the_idea_rise_together(study):
    cloud = study.lesson.pictures.cloud
    assert min(cloud.directions[0]) > 0
    assert cloud.shares[0] > 2 / 3  # "one number that says most of it"
