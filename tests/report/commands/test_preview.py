"""--serve, as a running command."""

import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from report.commands.preview import Build, Handler, Server

BUILD = Path(__file__).parents[3] / "build.py"
CONFIG = 'templates = "mine"\nlang = "en"\n'
HANG = 180  # seconds
pytestmark = pytest.mark.slow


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
    (folder / "lesson.toml").write_text(CONFIG)
    flags = "--serve", "--config", "lesson.toml", "--repeats", "0", "--jobs", "1"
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


def test_a_save_reloads_the_browser_with_its_language_place_and_open_solution(browser, tmp_path):
    def shown(text):
        expect(page.get_by_text(text)).to_be_visible(timeout=HANG * 1000)

    with serving(tmp_path) as preview, browser.new_page(viewport={"width": 900, "height": 700}) as page:
        preview.save("lesson.toml", 'templates = "mine"\npublish_solutions = true\ncourse = "Solved"')
        preview.page_with("Solved")
        page.goto(f"http://127.0.0.1:{preview.port}/#en-exercises", timeout=HANG * 1000)
        solution = page.locator("details:lang(en):visible").last
        solution.locator("summary").click()
        page.evaluate("new Promise((done) => setTimeout(done, 300))")  # after the page has noted its place
        place = page.evaluate("scrollY")
        assert place > 1000

        preview.save("mine/en/next.md", "## Next\n\n{{ nothing }}\n")
        shown("Mend it and save")
        preview.save("mine/en/next.md", "## Next\n\nBring a pencil.\n")
        shown("Bring a pencil.")
        page.wait_for_function("place => Math.abs(scrollY - place) < 30", arg=place, timeout=HANG * 1000)
        expect(page.locator("html")).to_have_attribute("lang", "en", timeout=HANG * 1000)
        expect(solution).to_have_attribute("open", "", timeout=HANG * 1000)


def test_a_page_that_was_left_open_shows_a_restarted_preview(browser):
    """The first build of one preview, and then the first of the next, on one port."""
    with Server(("127.0.0.1", 0), Handler) as server, browser.new_page() as page:
        server.latest = Build({"index.html": b"<title>Lesson</title>Monday"})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/", timeout=HANG * 1000)
            expect(page.get_by_text("Monday")).to_be_visible(timeout=HANG * 1000)
            server.latest = Build({"index.html": b"<title>Lesson</title>Tuesday"})
            expect(page.get_by_text("Tuesday")).to_be_visible(timeout=HANG * 1000)
        finally:
            server.shutdown()


def test_two_previews_never_give_their_first_builds_one_stamp(tmp_path):
    stamps = []
    (tmp_path / "mine/en").mkdir(parents=True)
    (tmp_path / "mine/en/labels.toml").write_text("[chart")  # which fails at once
    for _ in range(2):
        with serving(tmp_path) as running:
            stamps.append(running.get("/.build"))
    assert stamps[0] != stamps[1]


def test_a_page_that_is_dropped_and_brought_back_returns_by_itself(preview, browser):
    with browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{preview.port}/en.html", timeout=HANG * 1000)
        preview.save("lesson.toml", 'lang = "tr"')
        expect(page.get_by_text("This build has no en.html")).to_be_visible(timeout=HANG * 1000)
        assert preview.get("/en.html")[0] == 404
        preview.save("lesson.toml", CONFIG + 'course = "Back again"')
        expect(page.get_by_text("Back again").first).to_be_visible(timeout=HANG * 1000)


def test_files_in_folders_that_are_made_later_are_noticed(preview, plants_csv):
    preview.save("lesson.toml", CONFIG + 'data = "term/week 1/plants.csv"\ntarget = "kind"')
    preview.page_with("The build failed")
    preview.save("term/week 1/plants.csv", plants_csv.read_text())
    preview.page_with("moss")
    preview.save("term/week 1/plants.csv", plants_csv.read_text().replace("moss", "lichen"))
    preview.page_with("lichen")
    preview.save("lesson.toml", CONFIG + 'logo = "art/crest.svg"\ncourse = "With a crest"')
    preview.page_with("no such file")
    preview.save("art/crest.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    preview.page_with("With a crest")


def test_an_error_shows_whole_on_a_phone_until_it_is_mended(preview, browser):
    preview.save("mine/en/next.md", "## Next\n\n{{ a_name_so_long_that_it_cannot_fit_a_phones_line }}\n")
    assert "next.md, line 3" in preview.page_with("The build failed")
    with browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True) as page:
        page.goto(f"http://127.0.0.1:{preview.port}/", timeout=HANG * 1000)
        assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
        preview.save("mine/en/next.md", "## Next\n\nMended.\n")
        expect(page.get_by_text("Mended.")).to_be_visible(timeout=HANG * 1000)


def test_config_is_read_again_and_its_errors_are_shown_as_text(preview):
    preview.save("lesson.toml", CONFIG + '"<b>" = 1')
    assert "unknown key &lt;b&gt;" in preview.page_with("The build failed")
    preview.save("lesson.toml", CONFIG + 'course = "Forestry 101"')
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
    assert re.sub(r"(?s)<script>\nsetInterval.*?</script>", "", served) == published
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
