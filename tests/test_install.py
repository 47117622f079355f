"""However it is installed, `pca-lesson` builds what the checkout builds. A course's CI installs it too."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

ROOT = Path(__file__).parents[1]
KEPT = ROOT / "tests" / "released"
FLAGS = "--repeats", "2", "--jobs", "2"
NO_COMPILER = "--only-binary :all:\n--no-binary liac-arff\n"  # which is plain Python, and has no wheel

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        os.environ.get("PCA_LESSON_INSTALL_TESTS") != "1",
        reason="downloads every dependency; set PCA_LESSON_INSTALL_TESTS=1, as .ci/run does",
    ),
]


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def run_installed(environment, *flags, cwd):
    """With no program of the system's in reach, as in a slim container. Returns what it printed."""
    slim = os.environ | {"PATH": str(environment / "bin")}
    done = run(environment / "bin" / "pca-lesson", *map(str, flags), cwd=cwd, env=slim)
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, uncommitted edits included, as a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    run("git", *author, "commit", "-m", "Snapshot", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=folder)
    return next(folder.glob("*.whl"))


def pip_install(environment, *arguments):
    flags = "--python", environment, "install", "--no-compile"
    run(sys.executable, "-m", "pip", *flags, *arguments, cwd=environment)


def with_our_libraries(folder, *package):
    """An environment with the package installed, and the versions on which the bytes depend."""
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
    pip_install(folder, "--no-deps", *package)
    (next(folder.glob("lib/*/site-packages")) / "ours.pth").write_text(sysconfig.get_path("purelib"))
    return folder


def test_the_wheel_holds_only_pca_lesson_and_git_installs_the_same(wheel, repository, tmp_path, files_in):
    with ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in files} == {"pca_lesson"}
    environment = with_our_libraries(tmp_path / "environment", f"git+{repository.as_uri()}")
    installed = files_in(next(environment.glob("lib/*/site-packages/pca_lesson")))
    assert {f"pca_lesson/{name}": content for name, content in installed.items()} == files
    assert run_installed(environment, "--version", cwd=tmp_path).startswith("pca-lesson ")


def test_the_installed_command_builds_the_same_site(wheel, tmp_path, files_in):
    flags = *FLAGS, "--lang", "tr", "--no-cache"
    run(sys.executable, ROOT / "build.py", *flags, "--out", "expected", cwd=tmp_path)
    run_installed(with_our_libraries(tmp_path / "environment", wheel), *flags, cwd=tmp_path)
    expected = files_in(tmp_path / "expected")
    assert "lesson-tr.pdf" in expected
    assert {name for name, _ in files_in(tmp_path / "site").items() ^ expected.items()} == set()


def test_an_editable_install_follows_the_checkout(repository, tmp_path):
    checkout = shutil.copytree(repository, tmp_path / "checkout")
    environment = with_our_libraries(tmp_path / "environment", "--editable", checkout)
    (checkout / "templates" / "outline.toml").write_text('lesson = ["next"]')
    (checkout / "templates" / "en" / "next.md").write_text("## Edited after the install\n\nYes.\n")
    run_installed(environment, *FLAGS, "--lang", "en", "--format", "html", cwd=tmp_path)
    assert "Edited after the install" in (tmp_path / "site" / "en.html").read_text(encoding="utf-8")


def test_make_does_not_show_a_secret(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").symlink_to(sys.executable)
    (tmp_path / "build.py").write_text("import sys; print(len(sys.argv[-1]))")
    done = run("make", "--assume-old=.venv/installed-requirements", "ARGS=--secret hush", cwd=tmp_path)
    assert "4" in done.stdout.splitlines() and "hush" not in done.stdout + done.stderr


def test_the_courses_workflow_in_the_docs_is_valid_and_fits_the_action(tool, tmp_path):
    page = (ROOT / "docs" / "publishing.md").read_text(encoding="utf-8")
    workflow = page.split("```yaml\n")[1].split("```")[0]
    shutil.copytree(ROOT / ".github" / "actions", tmp_path / ".github" / "actions")
    (path := tmp_path / ".github" / "workflows" / "lesson.yml").parent.mkdir()
    path.write_text(workflow.replace("OWNER/pca-lesson", ".").replace("@COMMIT", ""))
    run("git", "init", cwd=tmp_path)
    assert run(tool("actionlint"), cwd=tmp_path).stdout == ""


@pytest.fixture(scope="module")
def action(repository, tool, tmp_path_factory):
    """`action(step, folder, **inputs)` runs one of the action's scripts as a runner would."""
    path, scratch = repository / ".github" / "actions" / "build", tmp_path_factory.mktemp("runner")
    recipe = yaml.safe_load((path / "action.yml").read_bytes())
    steps = {step["name"]: step for step in recipe["runs"]["steps"] if "run" in step}
    assert [name for name, step in steps.items() if "${{" in step["run"]] == []
    (scratch / "wheels.txt").write_text(NO_COMPILER)
    runner = {"RUNNER_OS": "Linux", "RUNNER_TEMP": scratch, "GITHUB_ACTION_PATH": path}
    runner["PIP_CONSTRAINT"] = scratch / "wheels.txt"

    def run_step(name, folder, **inputs):
        given = {key: item["default"] for key, item in recipe["inputs"].items()} | inputs
        values = {f"inputs.{key}": value for key, value in given.items()}
        values["steps.python.outputs.python-path"] = tool("python-newest")
        own = {key: values[value.strip("${ }")] for key, value in steps[name]["env"].items()}
        run("bash", "-eo", "pipefail", "-c", steps[name]["run"], cwd=folder, env=os.environ | runner | own)
        return scratch / "pca-lesson"

    return run_step


@pytest.fixture(scope="module")
def newest(action, tmp_path_factory):
    """The newest Python with the newest libraries, as the action installs them."""
    return action("Install pca-lesson", tmp_path_factory.mktemp("course"))


@pytest.fixture
def oldest(tool, wheel, tmp_path):
    """The oldest Python, with each library at its lower bound."""
    environment = tmp_path / "environment"
    run(tool("python-oldest"), "-m", "venv", "--without-pip", environment, cwd=tmp_path)
    bounds = (ROOT / "requirements.txt").read_text().replace(">=", "==")
    (environment / "bounds.txt").write_text(NO_COMPILER + bounds)
    pip_install(environment, wheel, "--requirement", "bounds.txt")
    return environment


@pytest.mark.parametrize("versions", ["newest", "oldest"])
def test_every_output_builds_in_silence_and_with_the_same_figures(versions, request, run_main, tmp_path):
    environment = request.getfixturevalue(versions)
    flags = *FLAGS, "--lang", "tr", "--private", "keys", "--secret", "a long secret of our own", "--quiet"
    formats = "--format", "html,pdf,slides,notebook,moodle", "--variants", 2
    roster = "--roster", KEPT / "class.csv", "--format", "worksheet"
    assert run_installed(environment, *flags, *roster, cwd=tmp_path) == ""
    assert run_installed(environment, *flags, *formats, cwd=tmp_path) == ""
    table = "--config", KEPT / "lesson.toml", "--repeats", 12, "--lang", "en", "--quiet"
    lines = run_installed(environment, *table, "--out", "report", cwd=tmp_path).splitlines()
    assert [line for line in lines if not line.startswith("Warning: ")] == []
    for folder, settings in (("site", ("--repeats", 2)), ("report", table)):  # against our own libraries
        done = run_main(*settings, "--no-cache", "--check", f"{folder}/results.json")
        assert done.returncode == 0, done.stdout + done.stderr
    made = (
        "site/lesson-tr.ipynb",
        "site/slides-tr.pptx",
        "keys/moodle-tr.xml",
        "keys/worksheets-tr.pdf",
        "report/index.html",
    )
    assert [name for name in made if not (tmp_path / name).is_file()] == []


def test_the_action_builds_a_courses_lesson_around_its_homework(action, newest, tmp_path, files_in):
    """The clone has the config and the public files, and neither the class list nor the secret."""
    home, clone, config = tmp_path / "home", tmp_path / "clone", "IST 301.toml"
    (home / "private").mkdir(parents=True)
    (home / "private" / "class.csv").write_text("id\n1001\n")
    settings = 'course = "IST 301"', 'private = "private"', 'roster = "private/class.csv"', "repeats = 2"
    (home / config).write_text("\n".join((*settings, 'lang = "tr"')))
    run_installed(newest, "--config", config, "--format", "worksheet", cwd=home)
    for command in (("init",), ("add", "--all"), ("checkout-index", "--all", f"--prefix={clone}/")):
        run("git", *command, cwd=home)
    homework = files_in(clone / "site" / "variants")

    action("Build", clone, config=config, flags="--format html --jobs 1")
    after, back = files_in(clone / "site" / "variants"), rb'<p><a href="../index.html">.*\n'
    after["index.html"], links = re.subn(back, b"", after["index.html"])
    assert len(homework) > 1 and after == homework and links == 1
    page = (clone / "site" / "index.html").read_text(encoding="utf-8")
    assert [text for text in ("IST 301", 'href="variants/', 'href="worksheet-tr') if text not in page] == []
    assert {path.name for path in clone.iterdir()} == {config, "site"}
    run("sha256sum", "--check", "--quiet", "SHA256SUMS", cwd=clone / "site")
