"""The command from end to end."""

import gc
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import psutil
import pytest

from report import __version__
from report.formats import Made
from report.running.console import Console

COMMAND = sys.executable, str(Path(__file__).parents[1] / "build.py")
HANG = 600  # seconds
WHOLE = "--repeats", "4", "--private", "keys", "--lang", "tr"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and process groups")


def run(folder, *flags, **environment):
    folder.mkdir(parents=True, exist_ok=True)
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(
        [*COMMAND, *flags], cwd=folder, env=variables, capture_output=True, encoding="utf-8", timeout=HANG
    )


def differences(one, other):
    return sorted({name for name, _ in one.items() ^ other.items()})


@pytest.fixture(scope="module")
def first(once):
    """A folder holding a whole build's site/ and keys/, and beside it the cache which that build filled."""

    def fill(folder):
        fixed = {"XDG_CACHE_HOME": folder / "cache", "TZ": "UTC", "PYTHONHASHSEED": 1}
        done = run(folder / "build", *WHOLE, "--jobs", "2", **fixed)
        assert done.returncode == 0, done.stderr

    return once("first", fill) / "build"


def test_site_and_private_folder_hold_the_promised_files(first, files_in):
    names = files_in(first / "site").keys()
    assert {name for name in names if not name.startswith("figures/")} == {
        *("index.html", "tr.html", "lesson-tr.pdf", "experiment.py", "data.csv", "results.json"),
        *("SHA256SUMS", ".pca-lesson.json"),
    }
    assert files_in(first / "keys").keys() == {"key-tr.pdf", ".gitignore", ".pca-lesson.json"}


def test_sha256sums_covers_every_published_file(first, files_in):
    site = files_in(first / "site")
    listed = site.pop("SHA256SUMS").decode().splitlines()
    del site[".pca-lesson.json"]
    assert listed == [f"{sha256(site[name]).hexdigest()}  {name}" for name in sorted(site)]


def test_same_bytes_in_another_folder_zone_and_hash_seed_with_one_worker_in_ascii(first, tmp_path, files_in):
    folder, own_style = tmp_path / "Ders notları" / "ş", tmp_path / "matplotlibrc"
    own_style.write_text("lines.linewidth: 9\nfont.size: 20\n")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0}
    others = {
        "TZ": "XXX-14",
        "PYTHONHASHSEED": 2,
        "MATPLOTLIBRC": own_style,
        "SOURCE_DATE_EPOCH": 1_700_000_000,
    }
    done = run(folder, *WHOLE, "--jobs", "1", "--no-cache", **ascii_only, **others)
    assert done.returncode == 0, done.stderr
    assert differences(files_in(folder), files_in(first)) == []


def test_same_bytes_from_the_cache_in_a_turkish_locale(first, tmp_path, files_in, tool):
    locale = "tr_TR.UTF-8"  # where the capital of i is not I
    if subprocess.run([tool("localedef"), "-i", "tr_TR", "-f", "UTF-8", tmp_path / locale]).returncode:
        pytest.skip("the system has no locale sources; .ci/run installs them")
    turkish = {"LOCPATH": tmp_path, "LC_ALL": locale, "LANG": locale, "LANGUAGE": "tr"}
    done = run(tmp_path / "build", *WHOLE, "--jobs", "3", XDG_CACHE_HOME=first.parent / "cache", **turkish)
    assert done.returncode == 0, done.stderr
    assert "Results taken from the cache" in done.stderr
    assert "Drawing charts" not in done.stderr
    assert differences(files_in(tmp_path / "build"), files_in(first)) == []


def test_out_dot_keeps_the_users_files_and_removes_only_stale_ones_of_its_own(run_main, tmp_path, files_in):
    theirs = {"CNAME": b"lesson.example\n", "figures/en/mine.svg": b"<svg/>", "notes.html": b"notes"}
    Path("figures/en").mkdir(parents=True)
    for name, content in theirs.items():
        Path(name).write_bytes(content)
    for code in ("en", "tr"):
        assert run_main("--out", ".", "--lang", code, "--format", "html").returncode == 0
    assert Path("index.html").read_bytes() == Path("tr.html").read_bytes()
    assert [name for name in files_in(tmp_path) if name.startswith(("en", "figures/en"))] == [
        "figures/en/mine.svg"
    ]
    assert files_in(tmp_path).items() >= theirs.items()


def test_new_formats_alone_leave_the_lesson_in_place(run_main, files_in):
    run_main("--format", "html", "--lang", "en")
    lesson = {
        name: content for name, content in files_in(Path("site")).items() if name.endswith((".html", ".csv"))
    }
    done = run_main("--format", "notebook,worksheet", "--lang", "en", "--seed", 904_117)
    assert (done.returncode, "other settings than the lesson's (--seed)" in done.stderr) == (0, True)
    site = files_in(Path("site"))
    assert site.items() >= lesson.items()
    listed = {line[66:] for line in site["SHA256SUMS"].decode().splitlines()}
    assert (
        listed == site.keys() - {"SHA256SUMS", ".pca-lesson.json"} > {"lesson-en.ipynb", "worksheet-en.pdf"}
    )


def test_a_worksheet_alone_brings_its_data_and_a_bank_alone_makes_no_site(run_main, files_in):
    assert (
        run_main("--format", "moodle", "--variants", 1, "--lang", "en", "--private", "keys").returncode == 0
    )
    assert files_in(Path()).keys() == {
        f"keys/{name}" for name in ("moodle-en.xml", "secret.txt", ".gitignore", ".pca-lesson.json")
    }
    assert run_main("--format", "worksheet", "--lang", "en").returncode == 0
    assert files_in(Path("site")).keys() > {"worksheet-en.pdf", "experiment.py", "data.csv"}


@pytest.mark.parametrize(
    "flags",
    ["--out course", "--out course/private", "--out . --format json", "--out other --private site/keys"],
)
@pytest.mark.slow
def test_keys_and_a_site_from_different_builds_never_share_a_folder(run_main, no_pdfs, files_in, flags):
    assert run_main("--format", "html", "--lang", "en", "--private", "course/private").returncode == 0
    before = files_in(Path())
    done = run_main(*flags.split())
    assert (done.returncode, "would publish" in done.stderr) == (2, True)
    assert files_in(Path()) == before


def test_a_private_folder_that_lost_its_dot_file_is_still_kept_out_of_the_site(run_main):
    Path("site/term").mkdir(parents=True)
    for name in ("answers.csv", "key-tr.pdf"):
        Path("site/term", name).touch()
    assert run_main("--format", "json").returncode == 2


def test_build_does_not_remove_the_table_that_it_reads(run_main, files_in):
    run_main("--lang", "en", "--format", "html")
    before = files_in(Path("site"))
    done = run_main("--data", "site/data.csv", "--target", "supheli", "--format", "json")
    assert (done.returncode, "another --out" in done.stderr) == (2, True)
    assert files_in(Path("site")) == before


def test_failed_build_exits_1_and_leaves_the_earlier_site(run_main, files_in):
    flags = "--lang", "en", "--format", "html"
    assert run_main(*flags).returncode == 0
    before = files_in(Path("site"))
    Path("mine/en").mkdir(parents=True)
    Path("mine/en/next.md").write_text("## Next\n\n{{ nothing }}\n")
    done = run_main(*flags, "--templates", "mine", "--quiet")
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "next.md, line 3" in line
    assert files_in(Path("site")) == before


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (None, "--data nowhere.csv", "no such file"),
        (None, "--data .", "not a folder"),
        (None, "--target knd", "kind"),
        (None, "--target height --task classes", "height"),
        (None, "--drop height,width,soil", "column"),
        (None, "--sheet Two", "no sheets"),
        (None, "--encoding klingon", "klingon"),
        (b"", "", "empty"),
        (b"a,kind\n1,x\n2,y\n", "", "rows"),
        (b"a,b,kind\n" + b"1,2,x\n3,5,x\n" * 50, "", "kind"),
        (b"%PDF-1.7\n" + bytes(range(256)), "", "plants.csv"),
        (b"PK\x03\x04 a workbook cut short", "", "plants.csv"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_unusable_table_exits_2_with_its_cause(run_main, plants_csv, content, flags, cause):
    if content is not None:
        plants_csv.write_bytes(content)
    done = run_main("--quiet", "--data", plants_csv.name, "--target", "kind", *flags.split())
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) in (1, 2)
    assert cause in done.stderr
    assert not Path("site").exists()


def test_version(tmp_path):
    done = run(tmp_path, "--version")
    assert (done.returncode, done.stdout) == (0, f"pca-lesson {__version__}\n")


WITHOUT_PANGO = """
import cffi

dlopen = cffi.FFI.dlopen

def without_pango(self, name, *flags):
    if "pango" in str(name).lower():
        raise OSError(f"cannot load library {name!r}")
    return dlopen(self, name, *flags)

cffi.FFI.dlopen = without_pango
"""


@pytest.mark.slow
def test_without_pango_html_builds_and_pdf_says_what_to_install(tmp_path, files_in):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_PANGO)
    flags = "--lang", "en", "--repeats", "0", "--quiet", "--jobs", "2"
    html = run(tmp_path, *flags, "--format", "html", PYTHONPATH=tmp_path)
    assert (html.returncode, html.stdout, html.stderr) == (0, "", "")
    before = files_in(tmp_path / "site")
    assert "index.html" in before

    pdf = run(tmp_path, *flags, PYTHONPATH=tmp_path)
    assert (pdf.returncode, pdf.stdout, len(pdf.stderr.splitlines())) == (1, "", 2)
    assert all(advice in pdf.stderr for advice in ("--format html", "apt install", "brew install", "pacman"))
    assert files_in(tmp_path / "site") == before


def test_log_gets_plain_lines(run_main):
    lines = run_main("--format", "json", "--repeats", 4, "--depth", 2, "--no-cache").stderr.split("\n")
    assert lines[0] == "Running the experiment"
    assert lines[-2:] == ["Wrote 1 file to site", ""]
    assert all(line.isprintable() for line in lines)


def test_log_names_a_step_once_and_says_how_far_it_is_only_after_a_silence(capsys, monkeypatch):
    console, clock = Console(), [0]
    monkeypatch.setattr("report.running.console.monotonic", lambda: clock[0])
    for title, seconds in (("Trying (1)", 5), ("Trying (2)", 5), ("Trying (4)", 5), ("Counting", 100)):
        with console.progress(title, seconds) as show:
            for done in range(1, seconds + 1):
                clock[0] += 1
                show(done)
    assert capsys.readouterr().err == "Trying\nCounting\nCounting: 30%\nCounting: 60%\nCounting: 90%\n"


@posix_only
@pytest.mark.slow
def test_terminal_gets_a_bar(tmp_path):
    ours, theirs = os.openpty()
    flags, shown = ("--format", "json", "--repeats", "2", "--no-cache"), b""
    terminal = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
    with subprocess.Popen([*COMMAND, *flags], cwd=tmp_path, stderr=theirs, env=terminal) as build:
        os.close(theirs)
        with suppress(OSError):  # how Linux ends a terminal's output
            while piece := os.read(ours, 4096):
                shown += piece
        os.close(ours)
    assert build.returncode == 0
    assert all(part in shown.decode() for part in ("Running the experiment", "━━━", "100%"))


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_parent(pid):
    os.kill(pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + HANG / 5
    while not condition():
        assert time.monotonic() < deadline, "the build hangs"
        time.sleep(0.01)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    ("stop", "cpu_seconds"),
    [
        pytest.param(lambda pid: os.killpg(pid, signal.SIGINT), 0, id="Ctrl-C as the workers start"),
        pytest.param(lambda pid: os.killpg(pid, signal.SIGINT), 1, id="Ctrl-C mid-study"),
        pytest.param(lambda pid: os.kill(pid, signal.SIGTERM), 1, id="SIGTERM to the parent alone"),
        pytest.param(kill_parent, 1, id="SIGKILL to the parent alone"),
    ],
)
def test_stopped_study_leaves_no_worker_and_the_earlier_site(run_main, files_in, stop, cpu_seconds):
    run_main("--format", "json")
    before = files_in(Path("site"))
    command = *COMMAND, "--repeats", "10000", "--jobs", "2", "--quiet"
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as build:

        def both_working():
            workers = [child for child in build.children() if "LokyProcess" in " ".join(child.cmdline())]
            return [worker.cpu_times().user >= cpu_seconds for worker in workers] == [True, True]

        try:
            wait_until(both_working)
            children = build.children(recursive=True)
            stop(build.pid)
            _, errors = build.communicate(timeout=HANG / 5)
            wait_until(lambda: not any(map(alive, children)))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(build.pid, signal.SIGKILL)
    assert stop is kill_parent or (build.returncode, errors) == (130, "pca-lesson: stopped.\n")
    assert files_in(Path("site")) == before


@pytest.mark.slow
@posix_only
def test_a_killed_roster_leaves_nothing_outside_the_private_folder_or_after_the_next_build(
    tmp_path, files_in
):
    (tmp_path / "class.csv").write_text("id\n" + "".join(f"{2027000 + n}\n" for n in range(20)))
    (temporary := tmp_path / "temporary").mkdir()
    flags = "--format=notebook", "--lang=en", "--private=keys", "--jobs=1", "--quiet"
    command, environment = (
        (*COMMAND, *flags, "--roster=class.csv", "--format=html"),
        os.environ | {"TMPDIR": str(temporary)},
    )
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as build:
        try:
            wait_until(lambda: any((tmp_path / "keys").rglob("V*")))
        finally:
            build.kill()
    assert list(temporary.rglob("V*")) == []
    assert run(tmp_path, "--out", ".", "--format", "json").returncode == 2
    assert run(tmp_path, *flags).returncode == 0
    assert {path.name for path in (tmp_path / "keys").iterdir()} == {
        "key-en.pdf",
        ".gitignore",
        ".pca-lesson.json",
    }


@pytest.mark.slow
def test_workers_do_not_import_the_users_files(tmp_path):
    for name in ("random.py", "numpy.py"):
        (tmp_path / name).write_text("raise SystemExit(9)")
    done = run(
        tmp_path,
        "--format",
        "json",
        "--repeats",
        "2",
        "--jobs",
        "2",
        "--no-cache",
        "--quiet",
        PYTHONSAFEPATH="",
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_ctrl_c_that_a_finalizer_swallows_still_stops_the_build(run_main, monkeypatch):
    class Litter:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def make_files(*_):
        litter = Litter()
        litter.cycle = litter
        del litter
        gc.collect()
        return Made({"results.json": b"{}"})

    monkeypatch.setattr("build.make_files", make_files)
    done = run_main("--format", "json", "--quiet")
    assert (done.returncode, done.stderr, Path("site").exists()) == (130, "pca-lesson: stopped.\n", False)


def test_ctrl_c_during_the_first_imports_gives_no_traceback(tmp_path):
    hook = (
        "lambda event, what: event == 'import' and what[0] == 'jinja2' and signal.raise_signal(signal.SIGINT)"
    )
    (tmp_path / "sitecustomize.py").write_text(f"import signal, sys; sys.addaudithook({hook})")
    done = run(tmp_path, PYTHONPATH=tmp_path)
    assert (done.returncode, done.stderr) == (130, "pca-lesson: stopped.\n")


def test_running_out_of_memory_gives_one_line(run_main, monkeypatch):
    monkeypatch.setattr("build.make_files", lambda *_: bytearray(2**60))
    done = run_main()
    assert (done.returncode, done.stderr.count("\n"), "not enough memory" in done.stderr) == (1, 1, True)
