"""A build says which of the parts that it leaves in the site are out of date, and is silent otherwise."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from report.publishing.basis import basis_of, out_of_date
from report.publishing.manifest import read_manifest
from report.settings import Settings
from report.settings.formats import LESSON, NOTEBOOKS, SLIDES, STUDENTS, WORKSHEETS
from tests.report.classroom.classes import override, roster

FORMATS = {
    SLIDES: ("slides",),
    NOTEBOOKS: ("notebook",),
    WORKSHEETS: ("worksheet",),
    STUDENTS: ("worksheet",),
}
RELEASED = Path(__file__).parents[2] / "released" / "third" / "built-site"


def stored(part, settings, templates=()):
    return json.loads(json.dumps(basis_of(part, settings, templates)))


def stale_after(before, now):
    """The parts that are named when only the lesson is built again, with other settings."""
    bases = {part: stored(part, Settings(format=names, **before)) for part, names in FORMATS.items()}
    bases[LESSON] = basis_of(LESSON, lesson := Settings(**now), ())
    return {warning.split()[1] for warning in out_of_date(bases, {LESSON}, lesson)}


@pytest.mark.parametrize(
    ("before", "now", "stale"),
    [
        ({}, {"repeats": 20}, {SLIDES}),
        ({}, {"models": ("knn",)}, {SLIDES}),
        ({"models": ("knn",)}, {"models": ("knn",), "margin": 0.05}, {SLIDES}),
        ({}, {"depth": 3}, set(FORMATS)),
        ({}, {"drop": ("a_muhur",)}, set(FORMATS)),
        ({}, {"columns": {"a_muhur": {"en": "Stamp"}}}, {SLIDES, NOTEBOOKS, WORKSHEETS}),
        ({"accent": "#123456"}, {}, {SLIDES, NOTEBOOKS, WORKSHEETS}),
        (
            {"site_url": "https://example.org/a/"},
            {"site_url": "https://example.org/b/"},
            set(FORMATS) - {STUDENTS},
        ),
        ({}, {"paper": "letter"}, {WORKSHEETS}),
        ({}, {"repeats": 200, "solver": "power"}, set()),
        ({"site_url": "https://example.org/", "exercises": (1, 2), "lang": ("tr",)}, {}, set()),
        ({}, {"jobs": 3, "quiet": True, "publish_solutions": True, "private": Path("keys")}, set()),
    ],
)
def test_a_setting_outdates_the_parts_that_it_bears_on(before, now, stale):
    assert stale_after(before, now) == stale


def test_a_file_counts_by_its_content_and_not_by_its_place_or_line_ends(tmp_path):
    for name, content in (("a", b"x,y\n1,2\n"), ("b", b"x,y\r\n1,2\r\n"), ("c", b"x,y\n1,3\n")):
        (tmp_path / name).write_bytes(content)
    a, b, c = ({"data": tmp_path / name, "target": "y"} for name in "abc")
    assert stale_after(a, b) == set()
    assert stale_after(a, c) == stale_after(a, a | {"group": "x"}) == set(FORMATS)


def test_the_basis_tells_nothing_of_the_class():
    of_the_class = {
        "secret": "hush",
        "roster": Path("hush.csv"),
        "private": Path("hush"),
        "id_column": "hush",
    }
    settings = Settings(format=("html", "worksheet", "moodle"), **of_the_class)
    for part in (LESSON, WORKSHEETS, STUDENTS):
        assert basis_of(part, settings, ()) == basis_of(part, Settings(format=settings.format), ())


def test_with_no_lesson_the_parts_are_held_against_this_build():
    now = Settings(format=("notebook",), depth=3)
    slides = stored(SLIDES, replace(now, format=("slides",), depth=4))
    assert list(out_of_date({SLIDES: slides, NOTEBOOKS: stored(NOTEBOOKS, now)}, {NOTEBOOKS}, now)) == [
        "the slides in site were made from other settings than this build's (--depth), and may not match "
        "the rest. Build them again with --format slides."
    ]


def test_a_released_lesson_is_out_of_date_and_its_homework_is_not():
    (released,), now = read_manifest(RELEASED).bases.values(), Settings(format=("notebook",))
    bases = {LESSON: released, STUDENTS: released, NOTEBOOKS: stored(NOTEBOOKS, now)}
    (warning,) = out_of_date(bases, {NOTEBOOKS}, now)
    assert warning.startswith("the lesson in site was made by another version of pca-lesson")


@pytest.fixture
def warnings_of(run_main):
    short = override("outline.toml", 'lesson = ["next"]')

    def build(formats, *flags):
        done = run_main(*short, "--lang", "en", "--quiet", "--format", formats, *flags)
        assert done.returncode == 0, done.stderr
        return [line for line in done.stderr.splitlines() if "may not match" in line]

    return build


def test_only_a_template_that_a_part_was_made_from_outdates_it(warnings_of):
    assert warnings_of("html,notebook") == []
    override("en/next.md", "## Next\n\nBring a pencil.\n")
    assert warnings_of("html") == []
    override("en/notebook.md", "# My notebook\n")
    (warning,) = warnings_of("html")
    assert "the notebooks in site were made from other templates" in warning
    assert warnings_of("notebook") == []
    override("en/next.md", "## Next\n\nBring a pen.\n")
    (warning,) = warnings_of("notebook")
    assert "the lesson in site was made from other templates" in warning


def test_slides_of_other_repeats_are_named_until_they_are_built_again(warnings_of):
    override("en/slides.md", "# A lecture\n")
    assert warnings_of("slides") == []
    (warning,) = warnings_of("html", "--repeats", 2)
    assert "slides in site were made from other settings than the lesson's (--repeats)" in warning
    assert warnings_of("html") == []


def test_the_script_has_the_lessons_depth_beside_issued_homework(warnings_of, no_pdfs):
    assert warnings_of("notebook", *roster("1001")) == []
    assert [line.split()[2] for line in warnings_of("html", "--depth", 3)] == ["notebooks", "variants"]
    assert "\nDEPTH = 3\n" in Path("site/experiment.py").read_text(encoding="utf-8")
