"""Putting files in place: all or nothing, and only our own."""

import errno
import json
import signal
from pathlib import Path

import pytest

from core.errors import BuildError, InputError
from report.outputs import publish as publishing
from report.outputs.manifest import MANIFEST, Manifest, checksum, manifest_json
from report.running.stopping import received

OLD = {"index.html": b"old", "figures/en/a.svg": b"old a", "same.txt": b"same", "gone/b.pdf": b"old b"}
NEW = {"index.html": b"new", "figures/en/a.svg": b"new a", "same.txt": b"same", "added/c.pdf": b"new c"}


def publish(folders, **how):
    return publishing.publish(
        [publishing.Delivery(folder, files, **how) for folder, files in folders.items()]
    )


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


def test_build_mends_a_site_that_a_power_cut_left_half_renamed(site, files_in):
    hashes = ({name: checksum(content) for name, content in files.items()} for files in (OLD, NEW))
    (site / MANIFEST).write_bytes(manifest(*hashes))
    (site / "index.html").write_bytes(NEW["index.html"])
    publish({site: {"index.html": b"third"}})
    assert files_in(site).keys() == {"index.html", MANIFEST}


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
