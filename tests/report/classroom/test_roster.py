"""One variant for each student."""

import io
import re
from collections import Counter
from pathlib import Path

import pdfplumber
import pytest

from core.data.design import DEFAULT_SEED, LARGEST_SEED, Design
from core.lesson.experiment import run_experiment
from core.lesson.subscribers import subscriber_csv, subscriber_table
from report.classroom.variants import variant_of
from tests.report.classroom.classes import override, roster, sheet

STUDENTS = {"0071234567": "Şule Işıkçı", "2024987654": "Quentin Marsh"}


@pytest.fixture
def build_class(run_main, files_in, no_pdfs):
    """Builds a short lesson under that name, and returns the site's files and the private folder's."""

    short = override("outline.toml", 'lesson = ["idea", "exercises"]\nreport = ["verdict", "exercises"]')

    def build(name, students, *flags):
        rows = ["Student ID,Name", *map(",".join, students.items())]
        Path("class.csv").write_text("\n".join(rows), encoding="utf-8")
        folders = "--out", f"{name}/site", "--private", f"{name}/keys"
        done = run_main(
            "--roster", "class.csv", *folders, *short, "--secret", "tulip-harbour", "--lang", "en", *flags
        )
        assert done.returncode == 0, done.stderr
        return files_in(Path(name, "site")), files_in(Path(name, "keys"))

    return build


def readable(name, content):
    if not name.endswith(".pdf"):
        return content.decode()
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        return "\n".join([str(pdf.metadata), *(page.extract_text_simple() for page in pdf.pages)])


def variants(files):
    return {name: content for name, content in files.items() if name.startswith("variants/V")}


@pytest.mark.slow
def test_each_student_gets_a_handout_data_and_answers_and_is_not_named_in_the_site(build_class):
    Path("mine/outline.toml").unlink()  # the whole lesson, so that no section can print the seed unseen
    site, private = build_class("class", dict([*STUDENTS.items()][:1]))
    rows = sheet(private["answers.csv"])
    assert [row["id"] for row in rows] == ['="0071234567"']
    assert {name for name in private if name[0] != "."} == {"answers.csv", "key-en.html"}
    assert [name for name, content in (site | private).items() if b"tulip" in content] == []
    assert variants(site).keys() == {
        f"variants/{row['variant']}{end}" for row in rows for end in ("-en.pdf", "-en.html", ".csv")
    }
    texts = {name: readable(name, content) for name, content in site.items()}

    for student, row in zip(STUDENTS, rows, strict=False):
        seed, code = variant_of(DEFAULT_SEED, student, "tulip-harbour").seed, row["variant"]
        assert code in texts[f"variants/{code}-en.pdf"]
        assert f"variants/{code}.csv" in texts["SHA256SUMS"]
        assert texts[f"variants/{code}.csv"] == subscriber_csv(seed)
        _, answers = run_experiment(subscriber_table(seed), Design(seed, repeats=0))
        expected = {
            "1_carried": answers.squares.carried,
            "10_kept": answers.keep_or_mix.kept,
            "5_change": answers.shift.change,
        }
        assert {name: float(row[name]) for name in expected} == pytest.approx(expected, abs=5e-5)
        secrets = student.lstrip("0"), *STUDENTS[student].split(), str(seed)
        assert [(name, word) for name, text in texts.items() for word in secrets if word in name + text] == []


@pytest.mark.slow
def test_adding_and_reordering_students_on_more_workers_changes_nobody_elses_files(build_class):
    site, private = build_class("before", STUDENTS, "--format", "html")
    grown = {"5550001": "New Student"} | dict(reversed(STUDENTS.items()))
    site_after, private_after = build_class("after", grown, "--format", "html", "--jobs", 2)
    assert (len(variants(site)), len(variants(site_after))) == (4, 6)
    assert [name for name in site if site[name] != site_after[name]] == [
        name for name in site if name in ("SHA256SUMS", ".pca-lesson.json", "variants/index.html")
    ]
    assert sheet(private_after["answers.csv"])[:0:-1] == sheet(private["answers.csv"])


@pytest.mark.slow
def test_variants_of_a_users_table_differ_in_their_split_and_their_data_stay_private(build_class, plants_csv):
    flags = "--data", plants_csv, "--target", "kind", "--format", "html", "--lang", "tr"
    site, private = build_class("class", STUDENTS, *flags)
    assert [name for name in site if name.endswith(".csv")] == ["loadings.csv"]
    codes = [row["variant"] for row in sheet(private["answers.csv"], ";")]
    one, other = (sheet(private[f"variants/{code}.csv"], ";") for code in codes)
    sets = [[row.pop("set") for row in rows] for rows in (one, other)]
    assert sets[0] != sets[1]
    assert Counter(sets[0]) == Counter(sets[1]) == {"train": 72, "validation": 24, "test": 24}
    assert one == other
    original = sheet(plants_csv.read_bytes())
    assert [float(row["height"].replace(",", ".")) for row in one] == [
        float(row["height"]) for row in original
    ]
    assert {row["soil"] for row in one} == {"clay", "'=sand"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("101,Ada\n102,Can\n101,Ece", "Row 4 repeats the id"),
        ("101,Ada\n,Can\n103,Ece", "Row 3 has an empty id"),
    ],
)
def test_repeated_or_empty_id_is_refused_with_its_row_before_any_work(run_main, rows, message):
    Path("class.csv").write_text(f"Student ID,Name\n{rows}\n")
    done = run_main("--roster", "class.csv", "--private", "keys")
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert message in line
    assert list(Path().iterdir()) == [Path("class.csv")]


def test_variant_depends_on_the_course_seed_and_the_whole_id():
    drawn = [
        variant_of(seed, f"{zeros}{number}")
        for seed in (1, 11)
        for zeros in ("", "0")
        for number in range(250)
    ]
    assert len({variant.code for variant in drawn}) == len({variant.seed for variant in drawn}) == 1000
    assert all(0 <= variant.seed <= LARGEST_SEED for variant in drawn)


def test_a_secret_changes_every_code_and_seed():
    drawn = [variant_of(1, "101", secret) for secret in (None, "a", "b")]
    assert len({variant.code for variant in drawn}) == len({variant.seed for variant in drawn}) == 3


@pytest.mark.slow
def test_a_variants_page_links_to_its_other_language_its_data_and_the_script(build_class):
    site, private = build_class("class", {"101": "Ada"}, "--format", "html", "--lang", "en,tr")
    code = sheet(private["answers.csv"])[0]["variant"]
    links = set(re.findall(r'<a [^>]*href="([^"#]+)', site[f"variants/{code}-en.html"].decode()))
    assert links - {f"{code}-en.html"} == {f"{code}-tr.html", f"{code}.csv", "../experiment.py"}
    assert "This variant’s data (CSV)" in site[f"variants/{code}-en.html"].decode()


@pytest.mark.slow
def test_a_variants_sets_keep_groups_whole_and_classes_mixed(build_class):
    rows = [f"{i % 7},{i * i % 11},s{i // 4},{'ab'[i < 20]}" for i in range(120)]
    Path("t.csv").write_text("\n".join(["x,z,who,y", *rows]))
    flags = "--data", "t.csv", "--target", "y", "--group", "who", "--stratify", "--format", "html"
    _, private = build_class("class", STUDENTS, *flags)
    for student in sheet(private["answers.csv"]):
        data = sheet(private[f"variants/{student['variant']}.csv"])
        assert len({(row["who"], row["set"]) for row in data}) == 30
        assert Counter(row["set"] for row in data if row["y"] == "b") == {
            "train": 12,
            "validation": 4,
            "test": 4,
        }


def test_the_id_column_can_be_named(build_class):
    _, private = build_class("class", STUDENTS, "--format", "notebook", "--id-column", "Name")
    assert [row["id"] for row in sheet(private["answers.csv"])] == list(STUDENTS.values())


@pytest.mark.slow
def test_without_pango_the_keys_are_pages_with_their_solutions_unfolded(run_main, no_pdfs):
    assert run_main(*roster("101"), "--format", "notebook", "--lang", "en").returncode == 0
    assert [path.name for path in Path("keys").glob("key-*")] == ["key-en.html"]
    assert Path("keys/key-en.html").read_text(encoding="utf-8").count('<details class="solution" open>') == 10


@pytest.mark.slow
def test_huge_values_build(run_main, no_pdfs):
    huge = Path(__file__).parents[2] / "cases" / "huge-values.csv"
    done = run_main(*roster("101"), "--data", huge, "--target", "y", "--format", "html", "--lang", "en")
    assert done.returncode == 0, done.stderr
