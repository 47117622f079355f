"""answers.csv is the record of a class, and also the instructor's to edit."""

import csv
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from tests.report.classroom.classes import one_exercise, override, pages, roster, rows, sheet

pytestmark = pytest.mark.slow

SHEET, COPY = Path("keys/answers.csv"), Path("keys/.answers.csv")
MINE = (
    '{{ answer("part", "Part", r.raw.test, places=4, tolerance=0.005, marks=2) }}'
    '{{ answer("n", "N", 7) }}{{ answer("m", "M", 8) }}'
)
CLASS = ["00712", "00348", "202310011234567"]


@pytest.fixture(autouse=True)
def _one_short_exercise(build):
    override("en/exercises.md", one_exercise(MINE))


def save_again(change, delimiter=","):
    """As a spreadsheet does. `change` edits the rows in place."""
    table = [row | {"id": row["id"].strip('="')} for row in sheet(SHEET.read_bytes())]
    change(table)
    with SHEET.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, table[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(table)


def every(**cells):
    return lambda table: [row.update(cells) for row in table]


def drop_points(table):
    for row in table:
        row.update({name: text.replace(".", "").lstrip("0") for name, text in row.items()})


def mark(build, student, typed, status=0):
    Path("form.csv").write_text(f"id,1_part\n{student},{typed}\n")
    return build("--mark", "form.csv", "--private", "keys", status=status).stderr


def test_edits_outlast_a_late_student_who_gets_those_of_the_class(issue):
    issue(CLASS)

    def edit(table):
        every(**{"1_part_tolerance": "0.05", "1_part_marks": "3", "1_m": "9", "section": "A"})(table)
        table[0] |= {"1_n_tolerance": "2", "1_part": "0.5", "section": "-1"}

    save_again(edit)
    edited = rows()
    issue(["555"])
    late = (now := rows()).pop("555")
    assert now == edited and now["00712"].remarks == {"section": "-1"}
    assert (late.answers["1_part"].tolerance, late.answers["1_part"].marks) == (Decimal("0.05"), 3)
    assert (late.answers["1_n"].tolerance, late.answers["1_m"].value) == (0, 9)
    assert late.answers["1_part"].value != Decimal("0.5")
    saved = SHEET.read_bytes()
    issue([*CLASS, "555"])
    assert SHEET.read_bytes() == saved


def test_a_late_students_worksheet_key_and_strip_show_the_marks_of_the_class(build):
    build(*roster("101"), "--format", "notebook")
    save_again(every(**{"1_n_marks": "5", "1_n_tolerance": "1"}))
    build(*roster("102"), "--format", "worksheet")
    code = rows()["102"].code
    assert "/ 8" in pages(Path(f"site/variants/{code}-worksheet-en.pdf").read_bytes())[0]
    assert "accept 6 to 8" in pages(Path(f"keys/variants/{code}-key-en.pdf").read_bytes())[0]
    assert pages(Path("keys/marking-en.pdf").read_bytes())[0].count("6 to 8") == 2


def test_a_deleted_answer_or_student_and_a_corrected_id_stay_so(issue):
    issue(["101", "102", "1O3"])
    code = rows()["1O3"].code

    def edit(table):
        del table[1]
        table[1]["id"] = "103"
        for row in table:
            del row["1_m"], row["1_m_tolerance"], row["1_m_marks"]

    save_again(edit)
    issue(["104", "103"])
    assert list(rows()) == ["104", "103", "101"] and rows()["103"].code == code
    assert list(rows()["104"].answers) == ["1_part", "1_n"]
    issue(["102", "1O3"])
    assert list(rows()) == ["102", "103", "104", "101"]


@pytest.mark.parametrize("has_copy", [True, False])
def test_a_sheet_that_a_spreadsheet_saved_again_is_the_same_sheet(issue, has_copy):
    issue(CLASS[: 2 + has_copy])
    given = rows()

    def edit(table):
        for row in table:
            row.update({name: text.replace(".", ",") for name, text in row.items()})
            row["id"] = row["id"].lstrip("0").replace(CLASS[2], "2,0231E+14")

    save_again(edit, ";")
    if not has_copy:
        COPY.unlink()
    issue(["555"])
    assert rows().items() > given.items() and len(rows()) == len(given) + 1


def test_dropped_decimal_points_are_put_back_and_told(issue, build):
    issue(CLASS)
    given = rows()
    save_again(drop_points)
    assert "dropped the decimal mark in 6 of the cells" in mark(
        build, "712", given["00712"].answers["1_part"].value
    )
    assert sheet(Path("keys/gradebook.csv").read_bytes()) == [{"id": "00712", "total": "2"}]
    mark(build, "712", 0.1)
    assert sheet(Path("keys/gradebook.csv").read_bytes())[0]["total"] == "0"
    assert "dropped the decimal mark" in issue(["555"])
    assert rows().items() > given.items()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([every(**{"1_part_tolerance": "0.02"}), drop_points], "holds 2 under 1_part_tolerance"),
        ([every(**{"1_part": "1234"})], "holds 1234 under 1_part for 101"),
    ],
)
def test_an_edit_that_lost_its_point_is_refused(issue, build, changes, message):
    issue(["101"])
    for change in changes:
        save_again(change)
    assert message in mark(build, "101", 0.1, status=2) and message in issue(["102"], status=2)
    assert not Path("keys/marks.csv").exists()


def test_marking_tells_of_the_edits_that_it_follows(issue, build):
    issue(CLASS)
    assert "edit" not in mark(build, "712", 0.1)
    save_again(every(**{"1_part_tolerance": "0.9"}))
    assert "1_part_tolerance, for 3 of 3 students, such as from 0.005 to 0.9" in mark(build, "712", 0.1)
    assert sheet(Path("keys/gradebook.csv").read_bytes())[0]["total"] == "2"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"1_part": "1.May"}, 'row 2: "1.May" under 1_part is no number'),
        ({"1_part_tolerance": "-1"}, "1_part_tolerance is negative"),
        ({"1_n_marks": "0.5"}, "1_n_marks takes a whole number"),
        ({"id": "9"}, 'two rows for the id "9"'),
    ],
)
def test_an_edit_that_cannot_be_read_is_refused_and_left(issue, cells, message):
    issue(["101", "102"])
    save_again(every(**cells))
    saved = SHEET.read_bytes()
    assert message in issue(["103"], status=2)
    assert SHEET.read_bytes() == saved


def test_a_roster_that_lost_its_zeros_deals_nobody_again(issue):
    issue(["00712", "0048", "048"])
    given = rows()
    issue(["712", "0048"])
    assert rows() == given
    assert 'could be any of "0048", "048"' in issue(["48"], status=2)
    issue(["712", "00712"])
    assert rows().keys() - given.keys() == {"712"}


def test_a_renamed_sheet_comes_back_from_its_copy(issue):
    issue(["101", "102"])
    given = rows()
    SHEET.rename("keys/mine.csv")
    assert "answers.csv is missing" in issue(["103"])
    assert rows().items() > given.items()


@pytest.mark.parametrize("lost", [["keys"], [SHEET, COPY], [SHEET, COPY, "site"]], ids=str)
def test_a_class_whose_record_is_lost_is_dealt_anew_only_by_reissue(issue, files_in, lost):
    issue(["101"], "--secret", "same words")
    code = rows()["101"].code
    for path in map(Path, lost):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    before = files_in(Path())
    assert "--reissue" in issue(["101"], "--secret", "same words", status=2)
    assert files_in(Path()) == before
    issue(["101"], "--secret", "same words", "--reissue")
    assert [path.stem for path in Path("site/variants").glob("V*")] == [rows()["101"].code] != [code]


def test_each_reissue_gives_new_codes_and_numbers_and_takes_a_late_student(issue):
    seen = []
    for flags in ([], ["--reissue"], ["--reissue"]):
        issue(CLASS, *flags)
        seen.append(rows())
    assert len({row.code for dealt in seen for row in dealt.values()}) == 9
    assert len({tuple(row.answers["1_part"] for row in dealt.values()) for dealt in seen}) == 3
    issue(["555"])
    assert rows().items() > seen[-1].items() and rows("keys/earlier/2") == seen[1]
