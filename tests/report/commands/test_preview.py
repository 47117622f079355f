"""--serve, as a running command."""

import re
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest

BUILD = Path(__file__).parents[3] / "build.py"
HANG = 180  # seconds


def eventually(condition):
    deadline = time.monotonic() + HANG
    while not (value := condition()):
        assert time.monotonic() < deadline, "the preview hangs"
        time.sleep(0.05)
    return value


@dataclass
class Preview:
    process: subprocess.Popen
    folder: Path
    port: int

    def get(self, path="/", **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=HANG)) as connection:
            connection.request("GET", path, headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    def save(self, name, text):
        """As an editor does, by renaming."""
        (self.folder / "draft").write_text(text, encoding="utf-8")
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / "draft").replace(self.folder / name)

    def page_with(self, text):
        return eventually(lambda: text in (page := self.get()[1]) and page)


@contextmanager
def serving(folder):
    (folder / "mine").mkdir(exist_ok=True)
    (folder / "lesson.toml").write_text('templates = "mine"')
    flags = "--serve", "--config", "lesson.toml", "--lang", "en", "--repeats", "0", "--jobs", "1"
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([sys.executable, BUILD, *flags], cwd=folder, stderr=log) as process,
    ):

        def announced():
            assert process.poll() is None, (folder / "log").read_text()
            return re.search(r"http://127\.0\.0\.1:(\d+)/", (folder / "log").read_text())

        try:
            yield Preview(process, folder, int(eventually(announced)[1]))
        finally:
            process.kill()


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("preview")) as running:
        yield running


def test_listens_on_loopback_alone_and_under_its_own_name(preview):
    sockets = psutil.Process(preview.process.pid).net_connections()
    assert [item.laddr.ip for item in sockets if item.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
    assert preview.get(Host=f"localhost:{preview.port}")[0] == 200
    assert preview.get(Host="elsewhere.example")[0] == 403


def test_serves_the_site_and_nothing_from_disk(preview):
    paths = "/results.json", "/figures/en/alone.svg", "/lesson.toml", "/../lesson.toml"
    assert [preview.get(path)[0] for path in paths] == [200, 200, 404, 404]
    assert not (preview.folder / "site").exists()


def test_saving_a_template_reloads_the_browser(preview, tool):
    from playwright.sync_api import expect, sync_playwright

    chromium = tool("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{preview.port}/", timeout=HANG * 1000)
        preview.save("mine/en/next.md", "## Next\n\nBring a pencil.\n")
        expect(page.get_by_text("Bring a pencil.")).to_be_visible(timeout=HANG * 1000)


def test_template_error_shows_in_the_page_until_it_is_mended(preview):
    preview.save("mine/en/next.md", "## Next\n\n{{ nothing }}\n")
    assert "next.md, line 3" in preview.page_with("The build failed")
    preview.save("mine/en/next.md", "## Next\n\nMended.\n")
    assert "The build failed" not in preview.page_with("Mended.")


def test_config_is_read_again_and_its_errors_are_shown_as_text(preview):
    preview.save("lesson.toml", 'templates = "mine"\n"<b>" = 1')
    assert "unknown key &lt;b&gt;" in preview.page_with("The build failed")
    preview.save("lesson.toml", 'templates = "mine"\ncourse = "Forestry 101"')
    assert "The build failed" not in preview.page_with("Forestry 101")


def test_folder_that_is_replaced_whole_is_still_watched(preview):
    preview.save("mine/en/next.md", "## Next\n\nFirst folder.\n")
    preview.page_with("First folder.")
    preview.save("other/next.md", "## Next\n\nSecond folder.\n")
    (preview.folder / "mine/en/next.md").unlink()
    (preview.folder / "other").replace(preview.folder / "mine/en")
    preview.page_with("Second folder.")
    preview.save("mine/en/next.md", "## Next\n\nSaved again.\n")
    assert "Second folder." not in preview.page_with("Saved again.")


def test_published_page_is_the_preview_without_its_script(preview, run_main):
    flags = "--config", preview.folder / "lesson.toml", "--lang", "en", "--format", "html"
    assert run_main(*flags).returncode == 0
    published, served = Path("site/index.html").read_text(encoding="utf-8"), preview.get()[1]
    assert served.startswith(published)
    assert ("/.build" in served, "/.build" in published) == (True, False)


def test_starts_on_a_broken_template_beside_another_preview_and_stops_on_ctrl_c(preview, tmp_path):
    (tmp_path / "mine/en").mkdir(parents=True)
    (tmp_path / "mine/en/labels.toml").write_text("[chart")
    with serving(tmp_path) as second:
        assert second.port != preview.port
        assert "labels.toml" in second.page_with("The build failed")
        second.process.send_signal(signal.SIGINT)
        assert second.process.wait(HANG) == 130
    assert "Traceback" not in (tmp_path / "log").read_text()
