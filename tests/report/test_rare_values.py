"""What has under five rows is counted, and is named nowhere in the site."""

import json
import re
import shlex

import pytest

from tests.core.reading.files import CASES, INCOME, column, read, sample, save


def published(site):
    return b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file()).decode(errors="ignore")


@pytest.mark.slow
def test_no_private_remark_is_in_the_site(run_main, tmp_path):
    flags = "--data", CASES / "new-rows" / "clinic.csv", "--target", "outcome", "--format", "html"
    done = run_main(*flags, "--models", "logistic", "--repeats", 5)
    assert (done.returncode, "private remark" in published(tmp_path / "site")) == (0, False)
    assert "(3 cells)" in " ".join(done.stderr.split())


@pytest.mark.slow
@pytest.mark.parametrize("outline", ["brief", "report"])
def test_nor_is_a_rare_class_or_a_cell_of_a_column_that_is_left_out(run_main, tmp_path, outline):
    rows = sample(
        eposta=[f"kişi{row}@örnek.org" for row in range(20)],
        x=["ali@örnek.org", *INCOME[1:]],
        ad=["Gizli"],
        açıklama=["Gizli düşünce", *["iyi", "kötü"] * 20],
    )
    rows = [["Gizli rapor"], *rows, [1, "Gizli şehir", "", 2, "Gizli", "", "Gizli sınıf"], ["Gizli not"]]
    path = save(tmp_path, rows, encoding="cp1254")
    (config := tmp_path / "lesson.toml").write_text('[classes]\n"Gizli sınıf" = "Gizli"', encoding="utf-8")
    done = run_main(
        "--data", path, "--target", "durum", "--format", "html", "--outline", outline, "--config", config
    )
    site = published(tmp_path / "site")
    assert done.returncode == 0 and "eposta" in site
    assert [private for private in ("örnek.org", "Gizli", str(INCOME[3])) if private in site] == []
    notes = json.loads((tmp_path / "site" / "results.json").read_bytes())["source"]["notes"]
    assert {note["kind"]: note["count"] for note in notes if "rare" in note["kind"]} == {
        "rare_classes": 1,
        "rare_levels": 1,
    }


def test_the_remedy_keeps_rare_levels_apart_also_where_most_are_numbers(run_main, tmp_path):
    path = save(tmp_path, sample(x=[0, 0, *[1, 2, 2, "3+"] * 10]))
    flags = "--data", path, "--target", "durum", "--format", "json"
    remedy = re.search(r"give (--keep.*), which", " ".join(run_main(*flags).stderr.split()))[1]
    assert run_main(*flags, *shlex.split(remedy)).returncode == 0
    columns = json.loads((tmp_path / "site" / "results.json").read_bytes())["columns"]
    assert columns[-4:] == ["x=0", "x=1", "x=2", "x=3+"]
    assert column(read(path), "x").levels == (" (rare)", "1", "2", "3+")
