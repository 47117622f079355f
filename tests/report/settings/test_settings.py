"""Flags and the config file."""

import re
from datetime import date
from pathlib import Path

import pytest

from core.errors import InputError
from report.settings import OPTIONS, flag
from report.settings.config import COVER, DISPLAY_NAMES
from report.settings.flags import read_settings


def configured(folder, text, *flags):
    (folder / "lesson.toml").write_text(text, encoding="utf-8")
    return read_settings(["--config", str(folder / "lesson.toml"), *flags])


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ("--lang de", "one or more of en,tr, not 'de'"),
        ("--lang layout", "one or more of en,tr"),
        ("--lang ,", "as in tr,en"),
        ("--format docx", "one or more of html,json,moodle"),
        ("--paper a3", "a4 or letter"),
        ("--seed -1", "from 0 to 2,000,000,000"),
        ("--seed 2000000001", "from 0 to 2,000,000,000"),
        ("--seed 1.5", "a whole number"),
        ("--depth 0", "from 1 to 30"),
        ("--repeats many", "from 0 to 10,000"),
        ("--jobs 0", "from 1 to 60"),
        ("--solver svd", "power or exact"),
        ("--site-url example.org", "an address such as https://"),
        ("--site-url javascript:alert(1)", "an address such as https://"),
        ("--exercises one --format worksheet", "as in 1,3,7"),
        ("--exercises 1", "--exercises needs --format worksheet or --private"),
        ("--models knn", "--models needs --repeats 1 or more"),
        ("--format html --paper letter", "--paper needs a --format that makes a PDF"),
        ("--split blocks", "--split needs --data FILE"),
        ("--reissue", "--reissue needs --roster"),
        ("--mark form.csv", "--mark needs --private DIR"),
        ("--mark form.csv --private keys", "answers.csv"),
        ("--outline brief", "--outline takes lesson without --data"),
        ("--outline lesson --data unread.csv --target kind", "with --data, not 'lesson'"),
        ("--stratify --data unread.csv --outline report", "--stratify needs --split shuffled"),
        ("--stratify --data unread.csv --split shuffled", "--stratify needs --outline report or homework"),
        ("--format slides --data table.csv --target kind", "the lecture teaches the subscriber table"),
        ("--seed", "expected one argument. See --help"),
        ("--sead=3", "Did you mean --seed?"),
        ("--zzz", "--help lists the flags"),
        ("table.csv", "--data table.csv"),
        ("--target kind", "--target needs --data FILE"),
        ("--no-header", "--no-header needs --data FILE"),
        ("--roster class.csv", "--roster needs --private DIR"),
        *((f"--{name}", f"--{name} needs --data FILE") for name in ("keep-rows", "stratify", "no-scale")),
        *((f"--{name} hane", f"--{name} needs --data FILE") for name in ("gaps", "as-text", "group")),
        ("--metric balanced", "--metric needs --data FILE"),
        ("--margin 0.02", "--margin needs --data FILE or --models"),
        ("--margin nan --models knn", "a number from 0 to 1"),
        ("--id-column no", "--id-column needs --roster"),
        ("--variants 50", "--variants needs --format moodle"),
        ("--secret word", "--secret needs --roster FILE or --format moodle"),
        ("--format moodle", "needs --private DIR"),
        ("--format moodle --private keys --roster class.csv", "--roster needs --format html"),
        ("--format notebook --data table.csv --target kind", "pipeline.py"),
        ("--templates nowhere", "--templates takes a folder"),
        ("--config nowhere.toml", "cannot read nowhere.toml"),
        ("--format json --private keys", "--private needs --format html"),
        ("--serve --check results.json", "Give one of them"),
        ("--drop oynaklk", "oynaklik"),
    ],
)
def test_bad_flag_exits_2_with_one_line_that_says_what_is_allowed(run_main, tmp_path, flags, remedy):
    done = run_main("--quiet", *flags.split())
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert remedy in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "is_on"),
    [
        ("--split shuffled", False),
        ("--split shuffled --outline report", True),
        ("--roster class.csv --private keys", True),
    ],
)
def test_a_configs_stratify_is_left_out_where_it_does_nothing(tmp_path, flags, is_on):
    settings = configured(tmp_path, 'data = "t.csv"\ntarget = "y"\nstratify = true', *flags.split())
    assert settings.stratify == is_on


@pytest.mark.parametrize("out", ["notes.txt", "notes.txt/site"])
def test_out_must_be_a_folder(run_main, out):
    Path("notes.txt").write_text("mine")
    done = run_main("--out", out)
    assert (done.returncode, "--out takes a folder" in done.stderr) == (2, True)


@pytest.mark.parametrize("private", ["site", "site/keys", "other/../site/keys", "link/keys"])
def test_private_folder_inside_the_site_is_refused(run_main, private):
    Path("site").mkdir()
    Path("link").symlink_to("site")
    done = run_main("--private", private)
    assert done.returncode == 2
    assert "would publish the keys" in done.stderr
    assert list(Path("site").iterdir()) == []


def test_private_folder_whose_name_only_starts_like_the_sites_is_accepted():
    assert read_settings(["--private", "site-keys"]).private == Path("site-keys")


def test_lists_forgive_spaces_case_and_repeats():
    settings = read_settings(["--lang", "EN, tr,en", "--drop", "hane, donem, "])
    assert (settings.lang, settings.drop) == (("en", "tr"), ("hane", "donem"))


def test_solver_defaults_to_power_for_the_lesson_and_exact_for_a_users_table():
    data = ["--data", "table.csv", "--target", "kind"]
    solvers = [read_settings(flags).design.solver for flags in ([], data, [*data, "--solver", "power"])]
    assert solvers == ["power", "exact", "power"]


def test_flags_win_over_the_config_and_the_config_over_the_defaults(tmp_path):
    settings = configured(tmp_path, 'seed = 5\ndepth = 3\nlang = ["en"]\nno-cache = true', "--seed", "0")
    assert (settings.seed, settings.depth, settings.lang, settings.no_cache) == (0, 3, ("en",), True)


def test_config_paths_count_from_its_folder_and_flags_from_the_current_one(tmp_path):
    settings = configured(tmp_path, 'out = "public"', "--private", "keys")
    assert (settings.out, settings.private) == (tmp_path / "public", Path("keys"))


def test_cover_takes_one_wording_or_one_for_each_language(tmp_path):
    text = '\ufeffcourse = { tr = "Öğrenme", en = "Learning" }\ndate = 2026-03-01'
    assert configured(tmp_path, text).cover == {
        "course": {"tr": "Öğrenme", "en": "Learning"},
        "date": {"tr": date(2026, 3, 1), "en": date(2026, 3, 1)},
    }


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('instuctor = "A"', "unknown key instuctor. Did you mean instructor?"),
        ("Seed = 1", "Did you mean seed?"),
        ("publish_solution = true", "Did you mean publish_solutions?"),
        ("zzzzzz = 1", "The keys are title, course"),
        ('course = { eng = "A" }', "Did you mean en?"),
        ("depth = 2.5", "depth takes a whole number from 1 to 30"),
        ("depth = true", "depth takes a whole number"),
        ('quiet = "yes"', "takes true or false"),
        ("lang = []", "takes languages"),
        ('out = "a\\u0000b"', "takes a path"),
        ('columns = "hane"', "takes a table"),
        ('accent = "maroon"', "takes a colour such as"),
        ('accent = "#12345"', "takes a colour such as"),
        ('logo = "crest.png"', "no such file"),
        ('logo = "lesson.toml"', "is not one"),
        pytest.param("drop = " + "[" * 2000 + "]" * 2000, "too deeply", id="nested lists"),
        pytest.param("seed" + ".a" * 2000 + " = 1", "takes a whole number", id="nested tables"),
        pytest.param(f'title = "{"x" * 100_000}"', "at most 1,000 characters", id="long title"),
        ("reissue = true", "Give --reissue as a flag"),
        ("classes = 1", "takes a table"),
        ("seed = 1\ncourse = Learning", "line 2"),
    ],
)
def test_bad_config_names_the_file_and_the_remedy(tmp_path, text, remedy):
    with pytest.raises(InputError, match=rf"lesson\.toml.*{re.escape(remedy)}"):
        configured(tmp_path, text)


@pytest.mark.parametrize(
    "flags",
    [
        "--secret open sesame",
        "--secret open -sesame",
        "--secrt=sesame",
        "--secret sesame",
        "--config lesson.toml",
    ],
)
def test_no_message_repeats_the_secret(run_main, flags):
    Path("lesson.toml").write_text('secret = ["sesame"]')
    done = run_main(*flags.split())
    assert (done.returncode, "secret" in done.stderr, "sesame" in done.stdout + done.stderr) == (
        2,
        True,
        False,
    )


def test_one_config_serves_builds_that_do_not_use_all_its_keys(tmp_path):
    text = 'secret = "sesame"\nvariants = 120\nroster = "class.csv"\nprivate = "keys"\nmetric = "balanced"'
    bank, figures = (configured(tmp_path, text, "--format", name) for name in ("moodle", "json"))
    assert (bank.variants, bank.roster, bank.secret, "sesame" in repr(bank)) == (120, None, "sesame", False)
    assert (figures.private, figures.roster, figures.design.metric) == (None, None, "accuracy")


def test_an_empty_value_switches_a_config_key_off(tmp_path):
    text = 'roster = "class.csv"\nprivate = "keys"\nquiet = true\ndepth = 3'
    settings = configured(tmp_path, text, "--roster", "", "--quiet=", "--depth", "")
    assert (settings.roster, settings.private, settings.quiet, settings.depth) == (
        None,
        tmp_path / "keys",
        False,
        6,
    )


def test_logo_accent_and_classes(tmp_path):
    (tmp_path / "crest.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    settings = configured(tmp_path, 'logo = "crest.svg"\naccent = "#A0c"\n[classes]\n1 = { en = "Left" }')
    assert (settings.logo, settings.accent) == (tmp_path / "crest.svg", "#aa00cc")
    assert settings.classes == {"1": {"en": "Left"}}


@pytest.mark.parametrize("name", ["crest.png", "crest.svg"])
def test_logo_that_is_an_image_in_name_alone_is_refused(tmp_path, name):
    (tmp_path / name).write_text("<html>Not found</html>")
    with pytest.raises(InputError, match="is not one"):
        configured(tmp_path, f'logo = "{name}"')


def test_any_folder_of_templates_is_a_language(tmp_path):
    (tmp_path / "mine/pt-BR").mkdir(parents=True)
    (tmp_path / "mine/pt-BR/labels.toml").touch()
    text = 'templates = "mine"\ncourse = "IST 301"\ntitle = { pt-BR = "Aula" }'
    settings = configured(tmp_path, text, "--lang", "en,pt-br")
    assert settings.lang == ("en", "pt-BR")
    assert [settings.cover[key]["pt-BR"] for key in ("course", "title")] == ["IST 301", "Aula"]


def test_manual_names_every_flag_and_config_key():
    manual = (Path(__file__).parents[3] / "docs" / "command-line.md").read_text(encoding="utf-8")
    names = [*COVER, *DISPLAY_NAMES, *(flag(name) if item.help else name for name, item in OPTIONS.items())]
    assert [name for name in names if not re.search(rf"(?m)(`|^\[?){name}\b", manual)] == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--metric accuracy", "--metric needs --target"),
        ("--task number", "--task needs --target"),
        ("--models knn --repeats 5", "--models needs --target"),
        ("--target y --metric accuracy", '"y" is a number'),
        ("--target y --models lda --repeats 5", "--models lda does not suit"),
    ],
)
def test_flags_that_do_not_suit_the_label_are_refused(run_main, flags, cause):
    table = Path(__file__).parents[2] / "cases" / "number" / "label-code.csv"
    done = run_main("--data", table, "--format", "json", *flags.split())
    assert done.returncode == 2 and cause in done.stderr
