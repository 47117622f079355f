"""A private folder from each release still marks, and keeps its codes, its answers and its edits."""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from report.classroom.answer_sheet import read_sheet
from tests.report.classroom.classes import rows, sheet
from tests.test_released import FIRST, SECOND, THIRD

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_pdfs")]

SHEET = Path("keys/answers.csv")


def restore(stored):
    if stored.is_dir():
        shutil.copytree(stored, "keys")
    else:
        SHEET.parent.mkdir()
        shutil.copy(stored, SHEET)


def marked_in_full(run_main, *flags):
    """Every student hands in their right answers, and earns all that the sheet gives."""
    given = read_sheet(SHEET)
    lines = [["Student ID", *given.columns]]
    for student, row in given.rows.items():
        lines.append(
            [student, *(str(key.value).replace("None", "undefined") for key in row.answers.values())]
        )
    Path("form.csv").write_text("\n".join(map(",".join, lines)))
    done = run_main("--mark", "form.csv", "--private", "keys", *flags)
    assert done.returncode == 0, done.stderr
    assert sheet(Path("keys/gradebook.csv").read_bytes()) == [
        {"id": student, "total": str(sum(key.marks for key in row.answers.values()))}
        for student, row in given.rows.items()
    ]
    assert len(list(Path("keys/feedback").glob("*.html"))) == len(given.rows)
    return done.stderr


@pytest.mark.parametrize(
    "stored",
    [
        *(FIRST / name for name in ("answers.csv", "table-answers.csv")),
        *(SECOND / name for name in ("no-secret", "with-secret", "table")),
        *(THIRD / name for name in ("private", "picked", "table")),
    ],
    ids=lambda path: path.relative_to(FIRST).as_posix(),
)
def test_it_marks_as_it_is_and_takes_the_names_from_a_roster(run_main, stored):
    restore(stored)
    saved = SHEET.read_bytes()
    assert "no worked steps" in marked_in_full(run_main, "--roster", FIRST / "class.csv")
    assert SHEET.read_bytes() == saved and not Path("keys/earlier").exists()
    assert "Ayşe Işık" in Path("keys/marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("stored", "flags"),
    [
        (FIRST / "answers.csv", ("--seed", 4821, "--lang", "tr")),
        (SECOND / "no-secret", ()),
        (THIRD / "private", ("--seed", 4821, "--lang", "tr")),
    ],
    ids=["first", "second", "third"],
)
def test_an_edited_sheet_takes_a_late_student_and_then_marks_with_worked_steps(
    issue, run_main, stored, flags
):
    restore(stored)
    SHEET.write_bytes(SHEET.read_bytes().replace(b",0.005,", b",0.02,").replace(b";0,005;", b";0,02;"))
    edited = rows()
    issue(["20279999", "712"], *flags)
    late = (now := rows()).pop("20279999")
    assert now == edited and late.answers["3_recall"].tolerance == Decimal("0.02")
    assert "no worked steps" not in marked_in_full(run_main)
    for page in Path("keys/feedback").glob("*.html"):
        assert 'class="solution"' in page.read_text(encoding="utf-8")


def test_with_its_sheet_renamed_the_class_is_not_dealt_anew(issue, files_in):
    restore(SECOND / "no-secret")
    SHEET.rename("keys/mine.csv")
    before = files_in(Path("keys"))
    assert "Put it back" in issue(["00712"], status=2)
    assert files_in(Path("keys")) == before and not Path("site").exists()


@pytest.mark.parametrize(
    ("cells", "message"),
    [("7202,0.005", "7202 under 3_recall:"), ("72,0.005", "72 under"), ("0.7202,5", "5 under 3_recall_tol")],
)
def test_with_no_copy_to_restore_a_dropped_point_from_it_is_not_marked(run_main, cells, message):
    SHEET.parent.mkdir()
    SHEET.write_text(f"id,variant,3_recall,3_recall_tolerance\n101,VAAAAAAA,{cells}\n")
    Path("form.csv").write_text("id,3_recall\n101,0.72\n")
    done = run_main("--mark", "form.csv", "--private", "keys")
    assert (done.returncode, message in done.stderr, Path("keys/marks.csv").exists()) == (2, True, False)
