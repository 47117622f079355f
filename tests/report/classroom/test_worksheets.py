"""Worksheets, their keys, and the class's one file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.builds import BUILD
from tests.report.classroom.classes import one_exercise, override, pages, roster, sheet
from tests.report.lessons import noise, save

pytestmark = pytest.mark.slow

IDS = "2024987654", "Şule-7"


@pytest.fixture
def build(run_main, files_in):
    """Returns the site's files, the private folder's, and the warnings."""

    def run(*flags):
        done = run_main(
            "--format", "worksheet", "--quiet", *flags, *["--secret", "x"] * ("--roster" in flags)
        )
        assert done.returncode == 0, done.stderr
        return files_in(Path("site")), files_in(Path("keys")), done.stderr

    return run


def test_each_student_has_a_leaf_in_roster_order_and_a_key_that_matches_the_sheet(build):
    site, private, warnings = build(*roster(*IDS), "--lang", "en")
    assert warnings == ""
    book = pages(private["worksheets-en.pdf"])
    assert len(book) == 2 * len(IDS)
    for at, (student, row) in enumerate(zip(IDS, sheet(private["answers.csv"]), strict=True)):
        code = row["variant"]
        own = pages(site[f"variants/{code}-worksheet-en.pdf"])
        leaf = [page.partition(f"Student {student} ") for page in book[2 * at : 2 * at + 2]]
        assert [before + after for before, stamp, after in leaf if stamp] == own
        assert "Name" in own[0]
        assert re.search(f"give this sheet’s code, ?{code}. Write decimals with a point", own[0])
        assert f"variants/{code}.csv" in own[0]
        assert {f"variants/{code}.csv", "experiment.py"} <= site.keys()
        (key,) = pages(private[f"variants/{code}-key-en.pdf"])
        for name, places in (("10_merit", 3), ("6_accuracy", 4), ("7_share", 3)):
            figure = f"{float(row[name]):.{places}f}"
            assert f"{figure} (accept " in key
            assert figure not in "".join(own)
    public = " ".join(page for name in site if name.endswith(".pdf") for page in [name, *pages(site[name])])
    assert [word for word in (*IDS, "(accept", "Solution") if word in public] == []

    # The sheet's own table answers the exercise on shares.
    text = own[0]

    def after(words, count):
        return [float(word.rstrip("%.")) for word in text.partition(words)[2].split()[:count]]

    (goal,), (raw,) = after("always keeps ", 1), after("The raw tree gets ", 1)
    k = 1 + sum(share < goal for share in after("Summed share ", 13))
    assert (k, raw - after("Right ", 13)[k - 1]) == (int(row["2_k"]), int(row["2_rows_lost"]))


def test_two_pages_hold_long_names_and_twenty_ks_on_letter_paper_and_all_pass_verapdf(build, tool):
    names = [f"{i} Müşteri_memnuniyeti_değerlendirme_anketinin_ağırlıklı_puanı" for i in range(30)]
    values = noise(30, 400) + noise(1, 400, seed=2)
    save(Path("t.csv"), dict(zip(names, values, strict=True)), [names[int(x > 0)] for x in values[0]])
    Path("c.toml").write_text('course = "VERİ 301"\ninstructor = "Dr. Ayşe Işık"\ndate = 2027-02-15', "utf-8")
    flags = "--data", "t.csv", "--target", "y", "--paper", "letter", "--config", "c.toml"
    site, _, warnings = build(*roster(*IDS[1:]), *flags)
    assert [len(pages(site[name])) for name in site if "worksheet" in name] == [2] * 4
    assert "worksheets take" not in warnings
    assert [name for name in site if name.endswith(".csv")] == []
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", *Path().rglob("*.pdf")]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert [line.split()[0] for line in report.splitlines()] == ["PASS"] * 12, report


def test_a_sheet_of_one_page_gets_a_blank_back_and_keeps_its_link(build, tool):
    flags = override(
        "en/exercises.md", one_exercise('See [this](https://example.org). {{ answer("n", "N", 1) }}')
    )
    _, private, _ = build(*roster(*IDS[:2]), "--lang", "en", *flags)
    assert [page[:13] for page in pages(private["worksheets-en.pdf"])] == [
        "Student 20249",
        "",
        "Student Şule-",
        "",
    ]
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", "keys/worksheets-en.pdf"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS")


def test_too_many_exercises_for_two_pages_are_warned_of(build):
    long = one_exercise("Discuss. " * 700) * 3
    assert "take more than 2 pages" in build("--lang", "en", *override("en/exercises.md", long))[2]


def test_a_page_of_marking_strips_holds_six_students_or_more(run_main, monkeypatch, tool):
    monkeypatch.setattr("report.classroom.class_file.STRIPS_AT_ONCE", 7)
    ids = [str(20261000 + number) for number in range(8)][::-1]
    assert (
        run_main(*roster(*ids), "--format", "notebook", "--lang", "tr", "--paper", "letter").returncode == 0
    )
    printed = pages(Path("keys/marking-tr.pdf").read_bytes())
    assert re.findall(r"\d{8}", " ".join(printed)) == ids and ids[5] in printed[0]
    score = float(sheet(Path("keys/answers.csv").read_bytes(), ";")[0]["7_score"].replace(",", "."))
    assert f"{abs(score):.2f} /2".replace(".", ",") in printed[0]
    command = [tool("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", "keys/marking-tr.pdf"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS")


def test_the_bytes_do_not_depend_on_the_workers_and_nothing_is_left_in_the_temporary_folder(build, files_in):
    flags = *roster(*IDS), "--lang", "tr", "--exercises", "1,9"
    site, private, _ = build(*flags)
    Path("temporary").mkdir()
    command = [
        sys.executable,
        BUILD,
        *flags,
        "--format=worksheet",
        "--secret=x",
        "--jobs=2",
        "--out=2",
        "--private=3",
    ]
    subprocess.run(command, env=os.environ | {"TMPDIR": str(Path("temporary").resolve())}, check=True)
    assert (files_in(Path("2")), files_in(Path("3")), list(Path("temporary").iterdir())) == (
        site,
        private,
        [],
    )
