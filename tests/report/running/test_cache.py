"""The cache: quick when nothing changed, and never stale."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pytest

from report.running import cache
from report.running.cache import MOST_ENTRIES, ROOT, Cache

HIT = "Results taken from the cache"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty cache for builds in this process, wherever the platform keeps its own."""
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "cache")
    cache.fingerprint.cache_clear()
    yield tmp_path / "cache"
    cache.fingerprint.cache_clear()


@pytest.fixture
def recomputes(run_main, plants_csv):
    def build(*flags):
        done = run_main("--format", "json", "--data", plants_csv, "--target", "kind", *flags)
        assert done.returncode == 0, done.stderr
        return HIT not in done.stderr

    return build


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A copy of the program for the fingerprint to read."""
    for package in ("core", "report"):
        shutil.copytree(ROOT / package, tmp_path / "copy" / package, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "requirements.txt", tmp_path / "copy")
    monkeypatch.setattr(cache, "ROOT", tmp_path / "copy")
    return tmp_path / "copy"


@pytest.mark.parametrize(
    "flags",
    [
        "--seed 1",
        "--depth 2",
        "--solver power",
        "--repeats 2",
        "--drop width",
        "--keep width",
        "--target soil",
        "--encoding cp1254",
        "--decimal point",
    ],
)
def test_changed_setting_recomputes(recomputes, flags):
    assert [recomputes(), recomputes(*flags.split()), recomputes()] == [True, True, False]


def test_settings_that_cannot_change_the_figures_share_an_entry(recomputes):
    assert [recomputes(), recomputes("--out", "other", "--lang", "en")] == [True, False]


def test_changed_data_recomputes_although_its_size_and_time_are_the_same(recomputes, plants_csv):
    recomputes()
    stamp = plants_csv.stat()
    plants_csv.write_bytes(plants_csv.read_bytes().replace(b"fern", b"moss", 1))
    os.utime(plants_csv, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert recomputes()


@pytest.mark.parametrize("module", ["core/lesson/engine/trees.py", "report/charts/bars.py"])
def test_changed_source_recomputes_from_the_next_start(recomputes, source, module):
    recomputes()
    with (source / module).open("a") as file:
        file.write("# edited\n")
    # A running preview still has the old code, and must not file its results under the new.
    assert not recomputes()
    cache.fingerprint.cache_clear()
    assert recomputes()


@pytest.mark.parametrize("library", ["numpy", "matplotlib", "font-source-sans-pro"])
def test_upgraded_library_recomputes(recomputes, monkeypatch, library):
    recomputes()
    monkeypatch.setattr(cache, "version", lambda name: "999" if name == library else version(name))
    cache.fingerprint.cache_clear()
    assert recomputes()


def test_library_that_is_not_installed_does_not_stop_the_cache(recomputes, monkeypatch):
    def without_weasyprint(name):
        if name == "weasyprint":
            raise PackageNotFoundError(name)
        return version(name)

    monkeypatch.setattr(cache, "version", without_weasyprint)
    assert [recomputes(), recomputes()] == [True, False]


@pytest.mark.slow
def test_prose_edit_reuses_the_charts_and_a_label_edit_redraws_them(run_main):
    Path("mine/en").mkdir(parents=True)
    flags = "--lang", "en", "--format", "html", "--templates", "mine"
    assert "Drawing charts" in run_main(*flags).stderr

    Path("mine/en/next.md").write_text("## Next\n\nBring a pencil.\n")
    assert "Drawing charts" not in run_main(*flags).stderr
    assert b"Bring a pencil." in Path("site/index.html").read_bytes()

    Path("mine/en/labels.toml").write_text('[chart]\nk = "How many we keep"\n')
    assert HIT in run_main(*flags).stderr
    assert b"How many we keep" in Path("site/figures/en/share_accuracy.svg").read_bytes()


def test_no_cache_neither_writes_nor_reads(recomputes, folder):
    recomputes("--no-cache")
    assert not folder.exists()
    recomputes()
    assert recomputes("--no-cache")


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda entry: b"", id="emptied"),
        pytest.param(lambda entry: entry[:-50], id="cut short"),
        pytest.param(lambda entry: b"\xff\x00" * 50, id="noise"),
        pytest.param(lambda entry: entry.replace(b'"depth":6', b'"depth":7'), id="one figure"),
    ],
)
def test_damaged_entry_is_a_miss_and_is_mended(recomputes, folder, files_in, damage):
    recomputes()
    before = files_in(Path("site"))
    (entry,) = (path for path in folder.glob("*.json") if b'"structure"' in path.read_bytes())
    entry.write_bytes(damage(entry.read_bytes()))
    assert [recomputes(), recomputes()] == [True, False]
    assert files_in(Path("site")) == before


def test_entry_under_anothers_name_is_a_miss(folder):
    store = Cache(folder)
    store.put("one", 1)
    shutil.copy(folder / store.name("one"), folder / store.name("two"))
    assert (store.get("one", int), store.get("two", int)) == (1, None)


def test_cache_that_cannot_be_written_is_only_slower(recomputes, folder):
    folder.write_text("a file is in the way")
    assert [recomputes(), recomputes()] == [True, True]


def test_oldest_entries_make_room(folder):
    store = Cache(folder)
    for number in range(MOST_ENTRIES + 2):
        store.put(number, "value")
        os.utime(folder / store.name(number), (number, number))
    assert [number for number in range(MOST_ENTRIES + 2) if not store.get(number, str)] == [0, 1]


def test_entry_being_rewritten_is_always_whole(folder):
    store, value = Cache(folder), "x" * 500_000

    def write_and_read(_):
        store.put("key", value)
        return store.get("key", str) == value

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_read, range(60)))


@pytest.mark.slow
def test_two_builds_at_once_agree_and_leave_a_sound_cache(tmp_path, files_in):
    def build(out):
        flags = "--format", "json", "--repeats", "0", "--seed", "424242", "--out", tmp_path / out
        return subprocess.run([sys.executable, ROOT / "build.py", *flags], capture_output=True, timeout=300)

    with ThreadPoolExecutor(2) as pool:
        assert [done.returncode for done in pool.map(build, "ab")] == [0, 0]
    assert HIT.encode() in build("c").stderr
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b") == files_in(tmp_path / "c")
