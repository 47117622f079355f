"""An instructor's week: whatever was issued can still be fetched and marked, and nothing private gets out."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from core.data.design import DEFAULT_SEED
from report.classroom.variants import variant_of
from tests.report.classroom.classes import pages, roster, rows, sheet

pytestmark = pytest.mark.slow

README = Path(__file__).parents[3] / "README.md"


def links(page):
    return {
        (Path(page).parent / href).resolve()
        for href in re.findall(r'<a href="([^"#]+)"', Path(page).read_text("utf-8"))
    }


def seal_answer(*arguments):
    """What a student gets from the site's script."""
    command = [sys.executable, "site/experiment.py", *arguments, "--drop", "a_muhur"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYTHONUNBUFFERED": "1"}
    ) as script:
        _, raw = script.stdout.readline(), script.stdout.readline()
        script.kill()
    return float(raw.split()[-1])


def test_one_week(build, files_in):
    sheets = "--format", "worksheet", "--site-url", "https://example.org/ist301"
    said = build(*roster("00712", "20261003"), *sheets).stderr
    assert "secret.txt" in said and "Keep it" in said
    given, issued = rows(), files_in(Path("site/variants"))
    code = given["00712"].code
    assert "https://example.org/ist301/variants/" in pages(issued[f"{code}-worksheet-en.pdf"])[0]

    # Tuesday: the lesson is published around the homework, and its figures are exported.
    build("--format", "html")
    assert {Path(name).resolve() for name in ("site/variants/index.html", "site/worksheet-en.pdf")} <= links(
        "site/index.html"
    )
    lesson = files_in(Path("site"))
    build("--format", "json")
    assert files_in(Path("site")) == lesson
    assert files_in(Path("site/variants")) | {"index.html": issued["index.html"]} == issued
    assert Path("site/index.html").resolve() in links("site/variants/index.html")

    # Wednesday: a late student.
    assert "secret" not in build(*roster("20269999"), *sheets).stderr
    assert list(rows()) == ["20269999", "00712", "20261003"] and rows().items() > given.items()
    book = pages(Path("keys/worksheets-en.pdf").read_bytes())
    assert [re.search(r"Student (\d+)", page)[1] for page in book[::2]] == list(rows())
    (strips,) = pages(Path("keys/marking-en.pdf").read_bytes())
    assert re.findall(r"(\d+) (V\w{7})", strips) == [(name, row.code) for name, row in rows().items()]
    index = Path("site/variants/index.html").read_text(encoding="utf-8")
    assert links("site/variants/index.html") == {
        path.resolve()
        for path in [*Path("site/variants").glob("V*"), Path("site/experiment.py"), Path("site/index.html")]
    }
    assert [word for word in rows() if word in index] == []

    # Thursday: slips.
    before = files_in(Path())
    for slip, cause in (("--depth=5", "6_accuracy"), ("--seed=7", "code"), ("--exercises=1", "2_k (gone)")):
        said = build("--roster", "class.csv", "--private", "keys", *sheets, slip, status=2).stderr
        assert cause in said and "--reissue" in said and "another --private and --out" in said
    assert "other figures" in build("--format", "json", "--depth", 5, status=2).stderr
    assert files_in(Path()) == before
    said = build("--format", "html", "--depth", 3).stderr
    assert "variants in site were made from other settings than the lesson's (--depth)" in said
    assert seal_answer(f"site/variants/{code}.csv", "--depth", "6") == float(
        given["00712"].answers["6_accuracy"].value
    )

    # Friday: marking.
    right = [str(key.value) for key in given["00712"].answers.values()]
    Path("form.csv").write_text(",".join(["id", *given["00712"].answers]) + "\n712," + ",".join(right))
    build("--mark", "form.csv", "--private", "keys")
    assert [row["total"] for row in sheet(Path("keys/marks.csv").read_bytes())] == ["", "25", ""]

    # The next homework.
    private, public = files_in(Path("keys")), files_in(Path("site/variants"))
    build(*roster("20261003"), *sheets, "--reissue", "--seed", 904_117, "--exercises", "3,7")
    earlier = files_in(Path("keys/earlier/1"))
    assert {name for name in private if earlier.get(name) != private[name]} == {
        "secret.txt",
        ".gitignore",
        ".pca-lesson.json",
    }
    assert {name for name in public if earlier.get(f"site/variants/{name}") != public[name]} == {"index.html"}
    (row,) = rows().values()
    assert list(row.answers) == ["3_recall", "3_precision", "7_share", "7_score"]
    assert {path.name[:8] for folder in ("site", "keys") for path in Path(folder).glob("variants/V*")} == {
        row.code
    }
    (text,) = pages(Path(f"site/variants/{row.code}-worksheet-en.pdf").read_bytes())
    assert (
        re.findall(r"Exercise (\d)", text) == ["3", "7"]
        and "/ 5" in text
        and "(b) Comment, not marked: Which matters more" in text
    )
    assert not Path("keys/marks.csv").exists()


@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_builds_loses_what_was_issued(build, no_pdfs, files_in, plants_csv, seed):
    random, given, fetched, refused = Random(seed), {}, {}, 0
    for step in range(12):
        flags = ["--format", random.choice(["html", "notebook", "json", "html,notebook"])]
        flags += random.choice(
            [[]] * 4 + [["--depth", 4], ["--seed", 904_117], ["--drop", "hane"], ["--lang", "tr"]]
        )
        if step and random.random() < 0.15:
            flags = ["--format", "html", "--data", plants_csv, "--target", "kind"]
        if flags[1] != "json" and (not step or random.random() < 0.6):
            flags += roster(*random.sample(["101", "102", "103", "104"], random.randint(1, 2)))
        before = files_in(Path())
        done = build(*flags, status=None)
        assert done.returncode in (0, 2), done.stderr
        if done.returncode:
            refused += 1
            assert files_in(Path()) == before, flags
        if Path("keys/answers.csv").exists():
            assert rows().items() >= given.items(), flags
            given = rows()
            for row in given.values():
                data = Path(f"site/variants/{row.code}.csv")
                assert data.read_bytes() == fetched.setdefault(data.name, data.read_bytes())
                assert {data.resolve(), Path("site/experiment.py").resolve()} <= links(
                    "site/variants/index.html"
                )
            depth = re.search(r"(?m)^DEPTH = \d+", Path("site/experiment.py").read_text("utf-8"))[0]
            assert depth == fetched.setdefault("depth", depth)
        for page in Path("site").glob("*.html"):
            assert [path for path in links(page) if "https:" not in str(path) and not path.exists()] == [], (
                flags
            )
    assert given and refused


def test_the_readmes_homework_commands_leak_nothing(run_main, no_pdfs, tool):
    homework = README.read_text(encoding="utf-8").partition("## Homework")[2].partition("\n## ")[0]
    (first, *_) = (shlex.split(flags) for flags in re.findall(r'make ARGS="(.*?)"', homework))
    class_list, private = (Path(first[first.index(flag) + 1]) for flag in ("--roster", "--private"))
    private.mkdir()
    class_list.write_text("Student ID\n20261003\n")
    assert run_main(*first, "--format", "notebook", "--lang", "en").returncode == 0
    assert rows(private)["20261003"].code != variant_of(DEFAULT_SEED, "20261003").code
    git = [tool("git"), "-c", "core.excludesFile="]
    subprocess.run([*git, "init", "--quiet"], check=True)
    subprocess.run([*git, "add", "-A"], check=True)
    staged = subprocess.check_output([*git, "ls-files"], text=True).split()
    assert staged and [name for name in staged if not name.startswith("site/")] == []
    if os.name == "posix":
        assert [path for path in (private, *private.rglob("*")) if path.stat().st_mode & 0o077] == [
            class_list
        ]


def test_a_private_folder_that_is_the_users_own_is_not_hidden_whole(build, no_pdfs):
    Path(".gitignore").write_text("*.bak\n")
    Path().chmod(0o755)
    build(*roster("101"), "--private", ".", "--format", "notebook")
    rules = Path(".gitignore").read_text().split()
    assert {"*.bak", "/answers.csv", "/.answers.csv", "/secret.txt"} <= set(rules) and "*" not in rules
    assert Path().stat().st_mode & 0o777 == 0o755


def test_a_lost_or_changed_secret_is_refused(issue, files_in):
    issue(["101"])
    assert "--secret" in issue(["101"], "--secret", "another", status=2)
    Path("keys/secret.txt").unlink()
    before = files_in(Path())
    assert "secret.txt" in issue(["101"], status=2)
    assert files_in(Path()) == before


def test_another_private_folder_does_not_overwrite_a_students_files(issue, files_in):
    issue(["101"], "--secret", "shared words")
    before = files_in(Path())
    assert "another --private and --out" in issue(
        ["101"], "--secret", "shared words", "--private", "other", "--drop", "hane", status=2
    )
    assert files_in(Path()) == before


def test_an_id_in_another_case_is_the_same_student(issue):
    issue(["ab101"])
    issue(["AB101", "AB102"])
    assert list(rows()) == ["ab101", "AB102"]


def test_a_bank_is_set_aside_only_when_its_answers_change(build):
    bank = "--format", "moodle", "--private", "keys"
    build(*bank, "--variants", 1)
    build(*bank, "--variants", 2)
    before = Path("keys/moodle-en.xml").read_bytes()
    assert not Path("keys/earlier").exists()
    assert "earlier/1" in build(*bank, "--variants", 2, "--depth", 4).stderr
    assert Path("keys/earlier/1/moodle-en.xml").read_bytes() == before


def test_a_private_folder_that_cannot_be_written_gets_a_sentence(issue, monkeypatch):
    def refuse(path, *_, **__):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert (
        issue(["101"], status=1)
        == "pca-lesson: Cannot write in keys: Permission denied. Nothing was changed.\n"
    )
