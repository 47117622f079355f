"""Putting files in place: all or nothing, and only our own."""

import errno
import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from core.errors import BuildError, InputError
from report.publishing import publish as publishing
from report.publishing.folders import STAGING, scratch_folder, work_folder
from report.publishing.manifest import MANIFEST, Manifest, checksum, manifest_json, read_manifest
from report.running.stopping import received

OLD = {"index.html": b"old", "figures/en/a.svg": b"old a", "same.txt": b"same", "gone/b.pdf": b"old b"}
NEW = {"index.html": b"new", "figures/en/a.svg": b"new a", "same.txt": b"same", "added/c.pdf": b"new c"}


def publish(folders, adds=False, **how):
    """By default the new files replace all the earlier ones."""
    how["removes"] = lambda name: not (adds or how.get("private"))
    return publishing.publish([publishing.Delivery(path, files, **how) for path, files in folders.items()])


def manifest(*states):
    return manifest_json(Manifest([pair for state in states for pair in state.items()]))


@pytest.fixture(autouse=True)
def _forget_interrupts():
    yield
    received.clear()


@pytest.fixture
def site(tmp_path):
    publish({tmp_path / "site": OLD})
    return tmp_path / "site"


def entries(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*"))


def on_call(monkeypatch, method, number, action):
    """Do `action` just before that call of a Path method. Returns the calls seen."""
    original, calls = getattr(Path, method), []

    def counted(*arguments):
        calls.append(arguments)
        if len(calls) == number:
            action()
        return original(*arguments)

    monkeypatch.setattr(Path, method, counted)
    return calls


def fill_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def interrupt():
    signal.raise_signal(signal.SIGINT)


def test_rebuilt_site_equals_a_fresh_one(site, tmp_path, files_in):
    publish({site: NEW, tmp_path / "fresh": NEW})
    assert files_in(site).items() >= NEW.items()
    assert files_in(site) == files_in(tmp_path / "fresh")
    assert entries(site) == entries(tmp_path / "fresh")


def test_other_peoples_files_are_left_alone(site, files_in):
    theirs = {"CNAME": b"lesson.example", "gone/mine.txt": b"mine", "gone/b.pdf": b"ours, since edited"}
    for name, content in theirs.items():
        (site / name).write_bytes(content)
    publish({site: NEW})
    assert files_in(site).items() >= (theirs | NEW).items()


@pytest.mark.parametrize("name", ["index.html", "added/c.pdf"], ids=["edited", "foreign"])
def test_build_refuses_to_replace_a_file_that_it_did_not_make(site, files_in, name):
    (site / name).parent.mkdir(exist_ok=True)
    (site / name).write_bytes(b"mine")
    before = files_in(site)
    with pytest.raises(InputError, match=f"{Path(name).name} was not made by pca-lesson"):
        publish({site: NEW})
    assert files_in(site) == before


def test_dangling_link_is_not_replaced(tmp_path):
    (tmp_path / "index.html").symlink_to("elsewhere.html")
    with pytest.raises(InputError, match="was not made by pca-lesson"):
        publish({tmp_path: NEW})
    assert (tmp_path / "index.html").is_symlink()


def test_refusal_in_the_private_folder_leaves_the_site_as_it_was(site, tmp_path, files_in):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys" / "answers.csv").write_bytes(b"marks")
    before = files_in(tmp_path)
    with pytest.raises(InputError):
        publish({site: NEW, tmp_path / "keys": {"answers.csv": b"answers"}})
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_failure_at_any_step_leaves_one_whole_site(tmp_path, files_in, method):
    publish({tmp_path / "counted": OLD})
    with pytest.MonkeyPatch.context() as patch:
        calls = on_call(patch, method, 0, fill_disk)
        publish({tmp_path / "counted": NEW})
    assert len(calls) > len(NEW)
    for number in range(1, len(calls) + 1):
        site = tmp_path / str(number)
        publish({site: OLD})
        before = files_in(site), entries(site)
        with pytest.MonkeyPatch.context() as patch:
            on_call(patch, method, number, fill_disk)
            with pytest.raises(
                BuildError, match=r"No space left on device\. The earlier files are as they were"
            ):
                publish({site: NEW})
        assert (files_in(site), entries(site)) == before, f"step {number}"


@pytest.mark.parametrize("name", ["index.html", "figures/en/a.svg", "gone/b.pdf", MANIFEST])
def test_a_file_that_another_program_holds_open_is_named_by_its_own_path(site, files_in, monkeypatch, name):
    replace, before = Path.replace, files_in(site)

    def as_on_windows(source, target):
        if site / name in (source, target):
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(BuildError) as refusal:
        publish({site: NEW})
    assert str(refusal.value).startswith(f"Cannot write {site / name}: Access is denied. If another program")
    assert files_in(site) == before


def test_ctrl_c_while_writing_leaves_the_earlier_site(site, files_in, monkeypatch):
    before = files_in(site)
    on_call(monkeypatch, "write_bytes", 3, interrupt)
    with pytest.raises(KeyboardInterrupt):
        publish({site: NEW})
    assert files_in(site) == before


def test_ctrl_c_while_renaming_lets_the_new_site_finish(site, files_in, monkeypatch):
    calls = on_call(monkeypatch, "replace", 5, interrupt)
    try:
        publish({site: NEW})
    except KeyboardInterrupt:
        pytest.fail("the renames were interrupted")
    assert len(calls) > 5
    assert files_in(site).items() >= NEW.items()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_kill_at_any_rename_leaves_every_file_whole_and_the_next_build_mends_it(site, tmp_path, files_in):
    replace, killed = Path.replace, []

    def copy_then_rename(*arguments):
        killed.append(shutil.copytree(site, tmp_path / str(len(killed))))
        return replace(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", copy_then_rename)
        publish({site: NEW})
    assert len(killed) > 4
    publish({tmp_path / "fresh": {"index.html": b"third"}})
    for folder in killed:
        left = files_in(folder)
        assert all(left[name] in (OLD[name], NEW[name]) for name in OLD.keys() & NEW.keys())
        assert (OLD if left["index.html"] == b"old" else NEW).keys() <= left.keys()
        publish({folder: {"index.html": b"third"}})
        assert files_in(folder) == files_in(tmp_path / "fresh")
        assert not (folder / STAGING).exists()


def test_a_second_build_waits_for_the_first(site, files_in):
    with ThreadPoolExecutor(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(signal, "signal", lambda *_: signal.SIG_DFL)  # only the main thread may set handlers
        with work_folder(site / STAGING, False) as work:
            (work / "mine").touch()
            second = pool.submit(publish, {site: NEW})
            with pytest.raises(TimeoutError):
                second.result(timeout=0.3)
            assert (work / "mine").exists()
        second.result()
    assert files_in(site).keys() == {*NEW, MANIFEST}


def test_a_build_that_waits_takes_its_turn_when_the_first_fails_in_a_new_folder(tmp_path):
    def second():
        with scratch_folder(tmp_path / "course" / "keys") as scratch:
            return scratch.is_dir()

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(TimeoutError), scratch_folder(tmp_path / "course" / "keys"):
            waiting = pool.submit(second)
            waiting.result(timeout=0.3)
        assert waiting.result()


def test_the_summary_counts_what_was_removed(site):
    assert publish({site: NEW}) == [f"Wrote 4 files to {site}, and removed 1 older file"]


def test_nothing_leaves_the_private_folder_and_older_files_stay_replaceable(tmp_path, files_in):
    publish({tmp_path: {"key-tr.pdf": b"key", "answers.csv": b"term"}}, private=True)
    publish({tmp_path: {"key-tr.pdf": b"new key"}}, private=True)
    assert files_in(tmp_path)["answers.csv"] == b"term"
    publish({tmp_path: {"answers.csv": b"next term"}}, private=True)
    assert files_in(tmp_path).items() >= {"key-tr.pdf": b"new key", "answers.csv": b"next term"}.items()


def test_adding_to_a_site_keeps_its_files_and_both_lists_true(tmp_path, files_in):
    publish({tmp_path / "added": OLD}, checksums=True)
    publish({tmp_path / "added": {"more.ipynb": b"more"}}, checksums=True, adds=True)
    publish({tmp_path / "whole": OLD | {"more.ipynb": b"more"}}, checksums=True)
    assert files_in(tmp_path / "added") == files_in(tmp_path / "whole")


def lesson_saying(word):
    return {
        "results.json": b"{\n%s}\n" % word,
        "experiment.py": b"%s\n" % word,
        "variants/V.csv": b"%s\r\n" % word,
    }


@pytest.mark.parametrize("line_end", [None, b"\r\n", b"\n"])
@pytest.mark.parametrize("dot_file", [True, False])
def test_a_copy_with_other_line_ends_or_no_dot_file_is_rebuilt(tmp_path, files_in, line_end, dot_file):
    publish({tmp_path / "copy": lesson_saying(b"old")}, checksums=True)
    for name, content in files_in(tmp_path / "copy").items():
        if line_end:
            (tmp_path / "copy" / name).write_bytes(line_end.join([*content.splitlines(), b""]))
    if not dot_file:
        (tmp_path / "copy" / MANIFEST).unlink()
    publish({tmp_path / name: lesson_saying(b"new") for name in ("copy", "fresh")}, checksums=True)
    assert files_in(tmp_path / "copy") == files_in(tmp_path / "fresh")


def test_someone_elses_sha256sums_licenses_nothing_and_one_message_names_all_in_the_way(tmp_path):
    (tmp_path / "results.json").write_bytes(b"mine")
    (tmp_path / "SHA256SUMS").write_text(f"{checksum(b'mine')}  results.json\n")
    with pytest.raises(InputError, match=r"2 files in .*: SHA256SUMS, results\.json\.\nMove them"):
        publish({tmp_path: lesson_saying(b"new")}, checksums=True)


def test_an_edit_is_kept_although_its_author_made_sha256sums_again(tmp_path):
    publish({tmp_path: lesson_saying(b"old")}, checksums=True)
    (tmp_path / "experiment.py").write_bytes(b"mine")
    sums = "".join(f"{checksum(tmp_path / name)}  {name}\n" for name in lesson_saying(b"old"))
    (tmp_path / "SHA256SUMS").write_text(sums)
    with pytest.raises(InputError, match=r"experiment\.py"):
        publish({tmp_path: lesson_saying(b"new")}, checksums=True)


def test_a_full_disk_during_a_roster_names_the_folder_and_leaves_nothing(tmp_path):
    message = r"Cannot write in .*keys: No space left"
    with pytest.raises(BuildError, match=message), scratch_folder(tmp_path / "course" / "keys") as scratch:
        (scratch / "V.csv").touch()
        fill_disk()
    assert entries(tmp_path) == []


def test_a_released_private_folder_is_known_by_its_keys(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"made by pca-lesson": [["key-tr.pdf", "0"]]}))
    assert read_manifest(tmp_path).private


def test_manifest_cannot_reach_outside_its_folder(site, tmp_path):
    (outside := tmp_path / "thesis.txt").write_bytes(b"mine")
    (site / MANIFEST).write_bytes(manifest(dict.fromkeys(("../thesis.txt", str(outside)), checksum(b"mine"))))
    publish({site: OLD})
    assert outside.read_bytes() == b"mine"


@pytest.mark.parametrize("damage", ["", "[]", "{}", json.dumps({"made by pca-lesson": [[1, 2], 3]})])
def test_with_a_damaged_manifest_nothing_is_removed(site, files_in, damage):
    (site / MANIFEST).write_text(damage)
    publish({site: {"same.txt": b"same"}})
    assert files_in(site).items() >= OLD.items()
