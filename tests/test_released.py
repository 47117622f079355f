"""What users stored with a release still opens, and gives the same figures."""

import csv
import json
import re
import shlex
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from report.classroom.variants import variant_of
from report.documents.results_file import moved

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_pdfs")]

FIRST = Path(__file__).parent / "released"
SECOND = FIRST / "second"
THIRD = FIRST / "third"
CITIES = "--config", FIRST / "lesson.toml"
RARE = "--data", FIRST.parent / "cases" / "rare-class.csv", "--target", "y"
AS_RELEASED = "--split", "shuffled", "--metric", "accuracy"


def succeeds(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def sheet(path):
    text = Path(path).read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=text[2]))


def test_the_lessons_stored_figures_have_not_moved(lesson):
    now = json.loads((lesson / "site" / "results.json").read_bytes())
    for path in (FIRST / "lesson.json", SECOND / "built-site" / "results.json"):
        stored = json.loads(path.read_bytes())
        assert stored.keys() <= now.keys()
        assert list(moved(stored, now, {})) == []


@pytest.mark.parametrize(
    ("stored", "flags", "more"),
    [(FIRST / "table.json", CITIES, ("--keep", "city")), (SECOND / "table.json", RARE, ())],
    ids=["first", "second"],
)
def test_a_tables_stored_figures_say_that_the_method_differs_and_can_be_had_again(
    run_main, stored, flags, more
):
    flags = *flags, "--repeats", 12, "--models", "tree,knn"
    done = run_main(*flags, "--check", stored)
    assert done.returncode == 1
    assert "the method differs" in done.stderr and "new baseline" in done.stderr
    succeeds(run_main(*flags, *AS_RELEASED, *more, "--format", "json", "--outline", "report"))
    was, now = (json.loads(path.read_bytes()) for path in (stored, Path("site/results.json")))
    assert list(moved({key: was[key] for key in ("raw", "first_k", "resplits")}, now, {})) == []


def test_the_config_builds_with_its_words(run_main):
    succeeds(run_main(*CITIES))
    page = Path("site/index.html").read_text(encoding="utf-8")
    words = "Kent verisi", "City data", "VERİ 301", "15 February 2027", "Town"
    assert [word for word in words if word not in page] == []


@pytest.mark.parametrize("site", [FIRST / "built-site", SECOND / "built-site"], ids=["first", "second"])
def test_a_released_site_is_known_by_its_manifest_and_rebuilt(run_main, site):
    shutil.copytree(site, "site")
    succeeds(run_main("--format", "json", "--depth", 2))
    assert json.loads(Path("site/results.json").read_bytes())["depth"] == 2


def test_the_default_build_writes_every_released_file(lesson):
    for manifest in (FIRST / "manifest.json", SECOND / "built-site" / ".pca-lesson.json"):
        names = [name for name, _ in json.loads(manifest.read_bytes())["made by pca-lesson"]]
        assert len(names) >= 24
        assert [name for name in names if not (lesson / "site" / name).is_file()] == []


@pytest.mark.parametrize(
    ("stored", "flags", "has_secret"),
    [
        ("answers.csv", ("--seed", 4821, "--lang", "tr"), False),
        ("table-answers.csv", (*CITIES, *AS_RELEASED, "--keep", "city"), False),
        ("second/no-secret", ("--lang", "en"), False),
        ("second/with-secret", ("--config", SECOND / "lesson.toml"), True),
        ("second/table", (*RARE, "--lang", "en", *AS_RELEASED), False),
    ],
)
def test_a_stored_sheet_goes_on_with_its_codes_and_answers(run_main, stored, flags, has_secret):
    if (FIRST / stored).is_dir():
        shutil.copytree(FIRST / stored, "keys")
    else:
        Path("keys").mkdir()
        shutil.copy(FIRST / stored, "keys/answers.csv")
    before = sheet("keys/answers.csv")
    Path("late.csv").write_text("id\n20279999\n")
    Path("mine").mkdir()
    Path("mine/outline.toml").write_text('lesson = ["exercises"]\nreport = ["exercises"]')
    flags = *flags, "--templates", "mine", "--roster", "late.csv", "--private", "keys", "--format", "html"
    succeeds(run_main(*flags))

    late, *now = sheet("keys/answers.csv")
    assert [list(row.items())[: len(before[0])] for row in now] == [list(row.items()) for row in before]
    assert late["variant"] not in {variant_of(seed, "20279999").code for seed in (4821, 20260218)}
    assert Path("keys/secret.txt").exists() != has_secret
    assert Path("keys").stat().st_mode & 0o077 == 0
    if stored == "answers.csv":
        for line in (FIRST / "variant-data.sha256").read_text().splitlines():
            checksum, name = line.split()
            assert sha256(Path("site", name).read_bytes()).hexdigest() == checksum


@pytest.mark.parametrize(
    ("stored", "flags", "numbers"),
    [
        ("private", ("--seed", 4821, "--lang", "tr"), "1,2,3,4,5,6,7,8,9"),
        ("picked", ("--lang", "en"), "1,3,8"),
        ("table", (*RARE, "--lang", "en"), "1,2,3,4,5,6,7,8,9"),
    ],
)
def test_an_issued_class_keeps_its_exercises_and_a_late_student_gets_them(run_main, stored, flags, numbers):
    shutil.copytree(THIRD / stored, "keys")
    before = sheet("keys/answers.csv")
    Path("late.csv").write_text("id\n20279999\n")
    Path("mine").mkdir()
    Path("mine/outline.toml").write_text('lesson = ["exercises"]\nreport = ["exercises"]')
    flags = *flags, "--templates", "mine", "--roster", "late.csv", "--private", "keys", "--format", "html"
    succeeds(run_main(*flags))

    late, *now = sheet("keys/answers.csv")
    assert now == before and late["1_carried"]
    (page,) = Path("site/variants").glob(f"{late['variant']}-*.html")
    assert ",".join(re.findall(r">(?:Exercise|Alıştırma) (\d+)\. ", page.read_text("utf-8"))) == numbers
    succeeds(run_main(*flags, "--reissue"))
    assert "10_kept" in (anew := sheet("keys/answers.csv")[0]) and "3_recall" not in anew


def late_on(name):
    """The flags that deal to a late student, in a class that 2.0.0 dealt on this table."""
    shutil.copytree(THIRD / name, "keys")
    Path("late.csv").write_text("id\n20279999\n")
    table = "--data", THIRD / f"{name}.csv", "--target", "y"
    return *table, "--lang", "en", "--roster", "late.csv", "--private", "keys", "--format", "worksheet"


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("spectra", "--keep fat"),
        ("clinic", r"""--keep "pain,time,y,town,ward\, wing" --drop "Sample No." --gaps '$-'"""),
        ("roles", '--keep y --gaps "no yes" --keep-rows'),
    ],
)
def test_where_a_new_rule_changes_a_class_s_table_the_refusal_names_the_flags_that_restore_it(
    run_main, name, offered
):
    flags, before = late_on(name), sheet("keys/answers.csv")
    done = run_main(*flags)
    assert (done.returncode, re.findall("for them, add: (.*)", done.stderr)) == (2, [offered])
    succeeds(run_main(*flags, *shlex.split(offered)))
    now = sheet("keys/answers.csv")
    assert [row for row in now if row in before] == before and len(now) == len(before) + 1


def test_no_flags_are_offered_where_they_would_not_restore_the_answers(run_main):
    done = run_main(*late_on("spectra"), "--depth", 1)
    assert (done.returncode, "would change the answers" in done.stderr) == (2, True)
    assert "for them, add" not in done.stderr


def test_a_class_on_a_table_is_not_moved_to_the_new_method_by_accident(run_main):
    shutil.copytree(SECOND / "table", "keys")
    flags = "--roster", FIRST / "class.csv", "--private", "keys", "--format", "worksheet", "--lang", "en"
    done = run_main(*RARE, *flags)
    assert (done.returncode, "would change the answers" in done.stderr) == (2, True)


def test_a_file_in_format_1_is_checked_in_all_that_format_2_holds_alike(run_main):
    flags = *RARE, "--repeats", 12, "--models", "tree,knn", "--check"
    stored = json.loads((FIRST / "third" / "table.json").read_bytes())
    told = succeeds(run_main(*flags, FIRST / "third" / "table.json")).stderr
    assert sum("has format 1, so these were left out: models," in line for line in told.splitlines()) == 1
    Path("moved.json").write_text(json.dumps(stored | {"chosen_k": 99}))
    done = run_main(*flags, "moved.json")
    assert (done.returncode, done.stdout.startswith("chosen_k: was 99")) == (1, True)
