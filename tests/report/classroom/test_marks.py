"""What --mark makes of a form's export."""

import csv
import random
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest

from core.errors import InputError
from core.reading.roster import Person
from report.classroom.answer_sheet import Key, Row, Sheet, read_sheet
from report.classroom.marking.languages import load_for_marking
from report.classroom.marking.marks import mark_form
from report.classroom.marking.tables import marks_table
from report.classroom.questions import Paper, Question

EXAMPLE = Path(__file__).parent / "form"
CASES = Path(__file__).parent / "cases"
LABELS = {code: load_for_marking(None, code).labels for code in ("en", "tr")}


def key(value, tolerance="0"):
    return Key(value if value in (None, "A", "B") else Decimal(value), Decimal(tolerance), 1)


def class_of(*ids, answers=None):
    return Sheet(
        {
            one: Row("V" + ("ABCDEFGHJK"[at] * 7 if at < 10 else str(at)), answers or {"2_k": key("9")})
            for at, one in enumerate(ids)
        },
        "en",
    )


def rows_of(marked):
    """By id: each answer's marks, the total and the notes, as marks.csv has them."""
    rows = {}
    for one in marked.students:
        row = defaultdict(str, {name: str(answer.marks) for name, answer in (one.answers or {}).items()})
        row["total"] = "" if one.total is None else str(one.total)
        rows[one.student] = row | {"notes": " ".join(note.text(LABELS["en"]) for note in one.notes)}
    return rows


def totals(marked):
    return [row["total"] for row in rows_of(marked).values()]


@pytest.fixture
def mark(tmp_path):
    def mark(sheet, *rows, **given):
        with (tmp_path / "form.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return mark_form(sheet, tmp_path / "form.csv", **given)

    return mark


def test_a_class_gets_its_totals_and_notes_in_the_dialect_of_the_sheet():
    sheet = read_sheet(EXAMPLE / "answers.csv")
    marked = mark_form(sheet, EXAMPLE / "handed-in.csv")
    assert marks_table(marked.students, sheet, {}, LABELS["en"]).decode().splitlines() == [
        "\ufeffid;variant;2_k;3_recall;7_share;8_second;9_fewer;total;notes",
        '"=""00712""";VAAAAAAA;1;1;1;2;1;6;',
        '"=""00348""";VBBBBBBB;1;1;1;0;1;4;"Handed in more than once, in this order: rows 3, 6. '
        "For each answer, the last that is not blank counts. "
        '8_second: ""bilmiyorum"" is not a number."',
        "20261003;VCCCCCCC;1;0;0;0;1;2;"
        "3 wrong answers are right for variant VBBBBBBB: 3_recall, 7_share, 8_second.",
        "20261004;VDDDDDDD;1;1;0;0;1;3;",
        "20261005;VEEEEEEE;;;;;;;No row of the form is this student’s.",
    ]
    assert marked.summary == 'Marked 4 of 5 students, known by "Öğrenci No".'
    assert marked.warnings == ['row 5 is not marked, as the id "99999999" is not in the class.']


def test_a_sheet_without_marks_gives_one_an_answer(tmp_path):
    lines = (EXAMPLE / "answers.csv").read_text(encoding="utf-8").splitlines()
    (tmp_path / "old.csv").write_text("\n".join(line.rsplit(";", 5)[0] for line in lines), encoding="utf-8")
    marked = mark_form(read_sheet(tmp_path / "old.csv"), EXAMPLE / "handed-in.csv")
    assert rows_of(marked)["00712"]["total"] == "5"


@pytest.mark.parametrize(
    ("right", "count", "miss", "unread"),
    [
        (
            key("0.37", "0.005"),
            [
                "0,375",
                ".365",
                "37%",
                "37",
                "36,9",
                "3702",
                "%37,2",
                " 0.37 ",
                "+0.37",
                "3.7e-1",
                "p = 0,37",
                "≈0.37",
                "(0.37)",
                "0.37.",
            ],
            ["0.3751", "0.3649", "3.7", "3,702", "38", "-3702", "3702%", "-0.37", "", "undefined"],
            ["37/100", "0.37 or 0.4", "0.37; 0.4", "p<0.37", "$0.37", "inf", "1e999", "-", "A"],
        ),
        (
            key("-1.25", "0.01"),
            ["-1,250", "−1.250", "- 1.25", "-125"],
            ["1.25", "-12.5", "125", "(1.25)"],
            [],
        ),
        (key("1250", "1"), ["1.250", "1,251", "1 249", "1250.0"], ["1.25"], []),
        (key("1"), ["1"], ["100", "1000"], []),
        (key("0.0005", "0.005"), ["0", "0.001"], ["5", "37", "1234"], []),
        (key("0"), ["0", "-0", "0,0"], ["", "undefined"], ["none"]),
        (key(None, "0.005"), ["undefined", "Tanımsız", "TANIMSIZ", "tanimsiz.", "NaN"], ["0", ""], ["?"]),
        (
            key("B"),
            [
                "b",
                "(B)",
                "B)",
                "B.",
                "(B) on the components",
                "b) bileşenlerde",
                "B, as a tree needs two cuts",
                "Cevap: B",
                "B - on them, as c0 runs so",
            ],
            ["A", "(A) on the columns", ""],
            [
                "b, or maybe A",
                "b, belki a olabilir",
                "B (or A)",
                "B. or a",
                "not (B)",
                "no, b",
                "B, A",
                "B/A",
                "(A) x;(B) y",
                "(B) y, (A) x",
                "bilmiyorum",
                "on the components",
                "2",
            ],
        ),
        (key("A"), ["a"], ["b"], ["A tree on the components"]),
    ],
)
def test_an_answer_counts_however_it_is_written_and_one_that_is_not_read_is_noted(
    mark, right, count, miss, unread
):
    typed = {f"s{at}": text for at, text in enumerate(count + miss + unread)}
    rows = rows_of(mark(class_of(*typed, answers={"1_x": right}), ["id", "1_x"], *typed.items()))
    assert [typed[one] for one, row in rows.items() if row["total"] == "1"] == count
    assert [typed[one] for one, row in rows.items() if f'"{typed[one]}" is not' in row["notes"]] == unread


def test_what_a_student_typed_never_starts_a_cell_or_reaches_the_terminal_raw(mark):
    typed = ["=cmd()", 'x";=cmd();"', "x,@cmd()", "x\n+cmd()", "x\t=cmd()"]
    ids = [f"s{at}" for at in range(len(typed))]
    marked = mark(class_of(*ids), ["id", "2_k"], *zip(ids, typed, strict=True), ["\x1b[2Jx", "9"])
    table = marks_table(marked.students, class_of(*ids), {"VAAAAAAA": Person("=name()")}, LABELS["en"])
    for delimiter in ",;":
        cells = [cell for row in csv.reader(table.decode().splitlines(), delimiter=delimiter) for cell in row]
        assert sum("cmd()" in cell for cell in cells) == len(typed)
        assert [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))] == []
    assert marked.warnings == ['row 7 is not marked, as the id "[2Jx" is not in the class.']


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2027/03/01 11:59:00 ÖÖ GMT+3", "2027/03/01 1:05:00 ÖS GMT+3"),
        ("2027/03/01 12:10:00 AM GMT+3", "2027/03/01 9:05:00 AM GMT+3"),
        ("2027/03/01 12:10:00 p.m. EET", "2027/03/01 1:05:00 p.m. EET"),
        ("2027/03/01 11:40:00 a. m.", "2027/03/01 1:05:00 p.\u202fm. GMT-5"),
        ("2027/03/01 11:40:00 π.μ.", "2027/03/01 1:05:00 μ.μ."),
        ("2027. 3. 1 오전 11:40:00", "2027. 3. 1 오후 1:05:00"),
        ("2027/10/31 2:50:00 GMT+2", "2027/10/31 2:10:00 GMT+1"),
        ("28.02.2027 23:00:00", "01.03.2027 09:00:00"),
        ("2/28/27 23:00:00", "3/1/27 9:00:00"),
        ("12/31/2026 23:00:00", "1/1/2027 9:00:00"),
        ("3/9/2027 9:00:00", "4/1/2027 9:00:00"),
        ("09/03/2027 09:00", "01/04/2027 09:00"),
        ("2027-03-01T09:00:01Z", "2027-03-01T09:00:02Z"),
        ("Sunday, 28 February 2027, 11:00 PM", "Monday, 1 March 2027, 9:00 AM"),
        ("28 Şubat 2027, Pazar, 11:00 ÖS", "Pazartesi, 1 Mart 2027, 9:00 ÖÖ"),
        ("Feb 28, 2027 11:00 pm", "Mar 1, 2027 9:00 am"),
    ],
)
def test_the_latest_submission_counts_wherever_its_row_is(mark, earlier, later):
    rows = [later, "a1", "9"], [earlier, "a1", "0"], [earlier, "a2", "0"], [later, "a2", "9"]
    marked = mark(class_of("a1", "a2"), ["When", "id", "2_k"], *rows)
    assert (totals(marked), marked.warnings) == (["1", "1"], [])


def test_a_stamp_that_was_saved_as_a_count_of_days_still_orders_the_rows(mark):
    rows = ["46460,54", "a1", "9"], ["46448.5", "a1", "0"]
    assert totals(mark(class_of("a1"), ["Timestamp", "id", "2_k"], *rows)) == ["1"]


def test_a_row_that_was_added_by_hand_without_a_time_is_the_last(mark):
    rows = ["2027/03/01 10:00", "a1", "0"], ["", "a1", "9"]
    assert totals(mark(class_of("a1"), ["When", "id", "2_k"], *rows)) == ["1"]


def test_an_id_fits_one_student_or_is_told(mark):
    sheet = class_of(
        "00712", "0712", "712", "048", "0048", "0031", "AB12", "20261003", "20261004", "20261005"
    )
    typed = ["0712", "48", "31.0", "ab 12", "20261003@ogr.example.edu", "20.261.004", '="20261005"', ""]
    marked = mark(sheet, ["Numaranız", "2_k"], *([one, "9"] for one in typed))
    assert totals(marked) == ["", "1", "", "", "", "1", "1", "1", "1", "1"]
    assert marked.warnings == [
        'row 3 is not marked, as the id "48" could be any of "048", "0048".',
        'row 9 is not marked, as the id "" is not in the class.',
    ]


def test_a_quiz_from_microsoft_forms_is_marked_by_the_typed_id_and_not_by_its_row_count(tmp_path):
    question = "Exercise 2. How many components - at the least? (2_k)"
    book = openpyxl.Workbook()
    times = ["Start time", "Completion time"]
    for row in (
        ["ID", *times, "Student number", "Points - Student number", question, f"Points - {question}"],
        [1, datetime(2027, 3, 1, 9), datetime(2027, 3, 1, 12), 2, None, 9, 0],
        [2, datetime(2027, 3, 1, 10), datetime(2027, 3, 1, 11), "002", None, "8", 9],
        [3, datetime(2027, 3, 1, 10), datetime(2027, 3, 1, 11), "1", None, 8.5, 9],
    ):
        book.active.append(row)
    book.save(tmp_path / "form.xlsx")
    assert totals(mark_form(class_of("001", "002", "003"), tmp_path / "form.xlsx")) == ["0", "1", ""]


def test_two_columns_that_disagree_on_the_ids_are_refused_until_one_is_named(mark):
    rows = ["ID", "Who", "2_k"], ["1", "2", "9"], ["2", "1", "0"]
    with pytest.raises(InputError, match=r'"ID", "Who"\. Name their column with --id-column'):
        mark(class_of("1", "2"), *rows)
    assert totals(mark(class_of("1", "2"), *rows, id_column="who")) == ["0", "1"]


def test_headings_and_answers_without_a_partner_are_told(mark):
    answers = dict.fromkeys(["2_rows", "2_rows_lost", "2_k", "8_first", "3_recall"], key("9"))
    headings = ["Öğrenci No", "Q01_2_rows", "2_rows_lost", "2_rows_lost [Puan]", "12_k", "8_FIRST", "3_recal"]
    marked = mark(class_of("a1", answers=answers), ["Homework 3"], headings, ["a1", 9, 0, 9, 9, 9, 9])
    assert [rows_of(marked)["a1"][name] for name in (*answers, "total")] == ["1", "0", "", "1", "", "2"]
    assert marked.warnings == [
        'these headings name no answer, and are not marked: "12_k", "3_recal".',
        "no heading names these answers, so no total includes them: 2_k, 3_recall.",
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "Components"], ["a1", "9"]], "No heading names an answer. Put one of these in each: 2_k"),
        (
            [["id", "2_k", "2_k again"], ["a1", "9", "9"]],
            'Two headings name the answer 2_k: "2_k", "2_k again"',
        ),
        ([["id", "2_k"], ["b1", "9"]], "No column holds an id of this class"),
        ([["id", "2_k"]], "no answers below them"),
    ],
)
def test_a_form_that_cannot_be_marked_is_refused_with_its_cause(mark, rows, message):
    with pytest.raises(InputError, match=f"--mark .*form.csv: .*{message}"):
        mark(class_of("a1"), *rows)


def test_a_zip_file_is_to_be_unpacked():
    with pytest.raises(InputError, match="Unpack this zip file"):
        mark_form(class_of("a1"), Path("Homework.csv.zip"))


def test_in_a_large_class_another_variants_answers_are_noted_and_chance_agreement_is_not(mark):
    draw = random.Random(1)
    ranges = {"1_a": 5, "2_a": 5, "3_a": 10, "4_a": 100, "5_a": 100, "6_a": 300, "7_a": 300}

    def guess():
        return {name: str(draw.randrange(size)) for name, size in ranges.items()}

    right = {f"s{at}": guess() for at in range(1000)}
    sheet = Sheet(
        {one: Row(f"V{one}", {name: key(text) for name, text in own.items()}) for one, own in right.items()},
        "en",
    )
    typed = {one: guess() for one in right} | {"s0": right["s500"]}
    rows = rows_of(mark(sheet, ["id", *ranges], *([one, *own.values()] for one, own in typed.items())))
    assert "right for variant Vs500:" in rows.pop("s0")["notes"]
    assert sum(bool(row["notes"]) for row in rows.values()) <= 5


@pytest.mark.parametrize(
    ("form", "expected", "notes"),
    [
        ("other-id.csv", ["2", "2", ""], ["but 20231002 sent it", "its sender is 20231002@example.edu", ""]),
        ("with-code.csv", ["2", "2", "2"], ["code of 20231002", "this student’s code", '"VZZZZZZZ"']),
        ("two-senders.csv", ["", "", "2"], ["2 (pupil-a@example.edu) would earn 2. Row 3 (pupil-b@", "", ""]),
        ("resent.csv", ["2", "2", ""], ["rows 2, 3", '"60" was read as a percentage, 0.6', ""]),
        ("posted-later.csv", ["2", "", ""], ["in this order: rows 2, 3", "", ""]),
        ("point-swallowed.xlsx", ["2", "2", ""], ['"-4315" was read as −0.4315', "", ""]),
    ],
)
def test_forms_as_a_term_brings_them(form, expected, notes):
    marked = mark_form(read_sheet(CASES / "answers.csv"), CASES / form)
    assert totals(marked) == expected
    for row, note in zip(rows_of(marked).values(), notes, strict=True):
        assert note in row["notes"]
    assert all(
        note.text(LABELS["tr"]) != note.text(LABELS["en"]) for one in marked.students for note in one.notes
    )


A, B = "VAAAAAAA", "VBBBBBBB"


@pytest.mark.parametrize(
    ("rows", "expected", "is_told"),
    [
        pytest.param([["101@x", "", "101", 9], ["joe@x", A, "101", 0]], ["1", ""], True, id="signed"),
        pytest.param([["Ada@X.org", "", "102", 9], ["102@x", "", "102", 0]], ["1", "0"], True, id="roster"),
        pytest.param([["101@x", B, "102", 9], ["102@x", B, "102", 0]], ["1", "0"], True, id="sender-first"),
        pytest.param([["101@x", "", "101", 0], ["", "", "101", 9]], ["1", ""], False, id="added-by-hand"),
        pytest.param([["a@x", A, "101", 9], ["b@x", "", "101", 0]], ["1", ""], True, id="code-settles"),
        pytest.param([["a@x", A, "101", 9], ["b@x", A, "101", 0]], ["", ""], True, id="both-have-the-code"),
        pytest.param([["a@x", A, "101", 9], ["b@x", A, "101", 9]], ["1", ""], False, id="same-answers"),
        pytest.param([["a@x", "", "101", 9], ["b@x", "", "101", ""]], ["1", ""], False, id="blank-rival"),
        pytest.param([["a@x", A, "101", 0], ["A@x", "", "101", 9]], ["1", ""], False, id="code-once"),
        pytest.param([["", A, "101", 9], ["", "none", "101", 0]], ["1", ""], True, id="id-alone"),
        pytest.param([["", A, "101", 0], ["", "vaaa aaab", "101", 9]], ["1", ""], False, id="slip-in-code"),
        pytest.param([["", A, "101", 9], ["", A, "102", 0]], ["", ""], True, id="classmates-code"),
        pytest.param([["", B, "1O2", 9]], ["", "1"], False, id="slip-in-id"),
        pytest.param(
            [["anonymous", "", "101", 9], ["anonymous", "", "102", 9]], ["1", "1"], False, id="anonymous"
        ),
    ],
)
def test_a_row_never_overwrites_a_student_with_a_better_claim(mark, rows, expected, is_told):
    people = {A: Person(address="ada@x.org")}
    marked = mark(class_of("101", "102"), ["Email", "Code", "Student ID", "2_k"], *rows, people=people)
    assert totals(marked) == expected
    assert any(note.warns for one in marked.students for note in one.notes) == is_told


def test_a_form_needs_no_id_where_it_has_the_sender_or_the_code(mark):
    sheet = class_of("20231001", "20231002")
    assert totals(mark(sheet, ["E-posta Adresi", "2_k"], ["s20231002@x", 9])) == ["", "1"]
    assert totals(mark(sheet, ["Kitapçık", "2_k"], [A, 9])) == ["1", ""]


@pytest.mark.parametrize(
    "headings",
    [
        ["User full name", "Groups", "ID number", "Email address", "Date"],
        ["Kullanıcının tam adı", "Gruplar", "ID numarası", "E-posta adresi", "Tarih"],
    ],
)
def test_in_moodles_export_the_signed_in_id_comes_before_the_typed_one(mark, headings):
    sent = "Perşembe, 31 Aralık 2026, 5:57 AM"
    rows = ["Ada", "", "101", "ada@x", sent, "101", 9], ["Can", "", "102", "can@x", sent, "101", 0]
    assert totals(mark(class_of("101", "102"), [*headings, "Student ID", "2_k"], *rows)) == ["1", "0"]


def test_the_form_of_another_homework_is_refused(mark):
    with pytest.raises(InputError, match=r"None of the codes .* earlier/"):
        mark(class_of("101", "102"), ["id", "Code", "2_k"], ["101", "VX7MVFRK", 9], ["102", "VNRSNZZJ", 9])


@pytest.mark.parametrize("heading", ["Comments", "Anything else?", "Grade posted time"])
def test_only_the_forms_stamp_decides_which_row_is_last(mark, heading):
    rows = (
        ["2027/03/05 17:00", "a1", "0", "2027/03/01 10:00"],
        ["2027/03/01 09:00", "a1", "9", "2027/03/02 10:00"],
    )
    assert totals(mark(class_of("a1"), [heading, "id", "2_k", "Timestamp"], *rows)) == ["1"]
    rows = ["I resend by 5 March 2027 17:00", "a1", "0"], ["As promised on 1 March 2027 9:00", "a1", "9"]
    assert totals(mark(class_of("a1"), [heading, "id", "2_k"], *rows)) == ["1"]


def test_a_choice_is_known_by_its_text_in_any_language(mark):
    def papers(*options):
        paper = Paper("", {"1_x": Question("Columns", 0, options)}, {})
        return {row.code: paper for row in sheet.rows.values()}

    typed = {"s1": "(B) A and C", "s2": "a ile c", "s3": "(B) A and B", "s4": "b, or C", "s5": "A and B"}
    sheet = class_of(*typed, answers={"1_x": key("B")})
    known = [papers("A and B", "A and C", "B and C"), papers("A ile B", "A ile C", "B ile C")]
    assert totals(mark(sheet, ["id", "1_x"], *typed.items(), papers=known)) == ["1", "1", "0", "0", "0"]
