"""The answer sheet follows what the exercises declare."""

import re
import shutil
from itertools import permutations
from pathlib import Path
from statistics import mean

import pytest

from report.classroom.homework import exercises_in
from report.classroom.variants import Dealer, variant_of
from report.settings import Settings
from report.templating.exercises import Answer
from report.templating.templates import BUILT_IN
from tests.report.classroom.classes import one_exercise, override, roster, sheet

LAST_FOUR = "merit kept mixed", "vector share", "pair row", "larger centred standardised"


def last_four(first):
    return [f"{first + at}_{name}" for at, names in enumerate(LAST_FOUR) for name in names.split()]


EARLIER = ["1_carried", "2_k", "2_rows_lost", "5_change", "6_accuracy", "7_share", "7_score", "9_fewer"]


@pytest.fixture
def mark(run_main, no_pdfs):
    """Builds the least that has an answer sheet. Returns the student's row and the warnings."""

    def build(*flags):
        for folder in ("site", "keys"):
            shutil.rmtree(folder, ignore_errors=True)
        done = run_main(
            *roster("101"),
            "--lang",
            "en",
            "--format",
            "notebook",
            "--quiet",
            "--secret",
            "x",
            *flags,
        )
        assert done.returncode == 0, done.stderr
        return sheet(Path("keys/answers.csv").read_bytes())[0], done.stderr

    return build


def answers(row):
    return [name for name in row if f"{name}_tolerance" in row]


def exercises(folder):
    """The section's title, and then each exercise."""
    return re.split(
        r"(?m)(?<=\n\n)(?=\{% (?:set q =|if a\.))", (folder / "en/exercises.md").read_text("utf-8")
    )


def test_deleting_an_exercise_takes_its_columns_and_renumbers_the_rest(mark):
    before, _ = mark()
    assert answers(before) == [*EARLIER, *last_four(10)]
    assert sum(int(before[f"{name}_marks"]) for name in answers(before)) == 25
    parts = exercises(BUILT_IN)
    after, warnings = mark(*override("en/exercises.md", "".join(parts[:3] + parts[4:])))
    assert answers(after)[:5] == ["1_carried", "2_k", "2_rows_lost", "4_change", "5_accuracy"]
    assert (after["4_change"], after["9_kept"], warnings) == (before["5_change"], before["10_kept"], "")


def test_the_optional_exercises_can_be_asked_for(mark):
    row, _ = mark("--exercises", "3,4,8,11")
    assert answers(row) == ["3_recall", "3_precision", "4_p", "8_first", "8_second", "11_vector", "11_share"]


def test_an_instructors_exercise_in_a_section_of_their_own_is_marked(mark):
    override("outline.toml", 'lesson = ["components", "exercises", "extra"]')
    body = '{{ answer("half", "Half", r.rows.test / 2, places=1, tolerance=0.25, marks=3) }}'
    row, _ = mark(*override("en/extra.md", one_exercise(body + '{{ ref("alone_chart") }}')))
    (data,) = Path("site/variants").glob("*.csv")
    assert float(row["10_half"]) == data.read_text().count(",test") / 2
    assert (row["10_half_tolerance"], row["10_half_marks"]) == ("0.25", "3")
    assert sorted(answers(row)) == sorted([*EARLIER, "10_half", *last_four(11)])


def test_a_template_that_declares_nothing_is_refused_with_the_way_to_declare(run_main):
    flags = "--lang", "en", *override("en/exercises.md", one_exercise("Discuss."))
    for more in ((*roster("101"), "--format", "worksheet"), ("--format", "moodle", "--private", "keys")):
        done = run_main(*flags, *more)
        assert (done.returncode, "declares no answers" in done.stderr, "{{ answer(" in done.stderr) == (
            2,
            True,
            True,
        )
    assert not Path("keys").exists()


def test_picked_exercises_keep_their_numbers_across_sections_and_included_files(mark, run_main):
    override("outline.toml", 'lesson = ["exercises", "extra"]')
    override("en/more.md", one_exercise('{{ answer("n", "N", 7) }}'))
    flags = override("en/extra.md", '{% include "en/more.md" %}')
    assert answers(mark(*flags, "--exercises", "10,2")[0]) == ["2_k", "2_rows_lost", "10_n"]
    assert answers(mark(*flags, "--exercises", "10")[0]) == ["10_n"]
    bank = *flags, "--format", "moodle", "--variants", 1, "--private", "keys", "--lang", "en"
    assert run_main(*bank).returncode == 0
    assert "{1:NUMERICAL:=7:0}" in Path("keys/moodle-en.xml").read_text(encoding="utf-8")
    done = run_main(*bank, "--exercises", 15)
    assert (done.returncode, "no exercise 15" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("value", "tolerance", "places", "counts"),
    [
        (0.1626, 0.01, 2, (0.16, 0.17)),
        (0.5, 0.005, 3, (0.495, 0.505)),
        (43.0, 1, 0, (42, 44)),
        (9.0, 0, 0, None),
    ],
)
def test_the_printed_range_holds_just_the_rounded_answers_that_count(value, tolerance, places, counts):
    assert Answer("1_x", value, tolerance, 1, places).counts == counts


def test_an_exercise_with_no_answer_among_others_is_named(mark):
    _, warnings = mark(*override("en/exercises.md", "".join(exercises(BUILT_IN)) + one_exercise("Discuss.")))
    assert "exercise 10 declares no answer()" in warnings


@pytest.mark.slow
def test_languages_that_declare_different_answers_get_a_sheet_each(mark):
    _, warnings = mark("--lang", "en,tr")
    assert (warnings, list(Path("keys").glob("answers-*"))) == ("", [])
    row, warnings = mark(
        "--lang", "en,tr", *override("en/exercises.md", one_exercise('{{ answer("n", "N", 7) }}'))
    )
    assert answers(row) == ["1_n"]
    assert answers(sheet(Path("keys/answers-tr.csv").read_bytes(), ";")[0])[:8] == EARLIER
    assert "answers-tr.csv" in warnings


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('{{ answer("x", "X", 0.5) }}', "x would be wrong when rounded as asked"),
        ('{{ answer("x", "X", 1, marks=0.5) }}', "marks takes a whole number from 1 up"),
        ('{{ answer("x y", "X", 1) }}', "only letters, digits and _"),
        ('{{ answer("x", "X", 1) }}{{ answer("x", "X", 2) }}', "two answers named x"),
        ('{{ answer("x", "X", r.raw.tset) }}', "tset"),
        ('{{ choice("x", "X", ["a"], 0) }}', "a list of 2 to 26 different options"),
        ('{{ choice("x", "X", ["a", "a"], 0) }}', "a list of 2 to 26 different options"),
        ('{{ choice("x", "X", ["a", "b"], 2) }}', "has no option 2"),
        ('{% call solution() %}{{ answer("x", "X", 1) }}{% endcall %}', "outside its solution()"),
    ],
)
def test_a_bad_declaration_names_its_file_and_line(run_main, body, message):
    flags = override("tr/exercises.md", one_exercise(body))
    done = run_main("--format", "moodle", "--private", "keys", "--lang", "tr", *flags)
    assert done.returncode == 1
    assert "exercises.md, line 4: " in done.stderr
    assert message in done.stderr


def earned(copied, own):
    right = (
        mine.value == theirs.value
        if mine.options
        else abs(mine.value - theirs.value) <= mine.tolerance + 1e-9
        for mine, theirs in zip(own, copied, strict=True)
    )
    return sum(answer.marks for answer, hit in zip(own, right, strict=True) if hit) / sum(
        a.marks for a in own
    )


@pytest.mark.slow
def test_copying_a_classmates_answers_earns_under_30_percent():
    dealer = Dealer(Settings(lang=("en",)), None, {"en": ("exercises",)}, None)
    editions = dealer.editions([variant_of(dealer.settings.seed, str(number)) for number in range(100)])
    keys = [exercises_in(edition, edition.homework).answers for (edition,) in editions]
    part = mean(earned(*pair) for pair in permutations(keys, 2))
    print(f"Copying earns {part:.1%}")
    assert part < 0.3
