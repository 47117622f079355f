"""--serve: a preview on loopback that rebuilds on save. It serves from memory and writes no site."""

import mimetypes
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markupsafe import Markup
from watchfiles import watch

from core.errors import BuildError
from report.outputs.publish import Files
from report.outputs.site import write_up
from report.running.workers import Workers
from report.settings import Settings
from report.wording.templates import BUILT_IN

PORT = 8000
RELOAD = """<script>
setInterval(async () => {
  const reply = await fetch("/.build").catch(() => null);
  if (reply && (await reply.text()) !== "%d") location.reload();
}, 300);
</script>"""
ERROR_PAGE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>The build failed</title>'
    '<body style="font: 1.1rem/1.5 sans-serif; margin: 3rem"><h1>The build failed</h1>'
    '<pre style="white-space: pre-wrap">%s</pre><p>Mend it and save: this page will reload.</p>'
)


@dataclass
class Latest:
    """The newest build, replaced whole so that a request sees one build or the next."""

    state: tuple[int, Files, str | None] = field(default_factory=lambda: (0, {}, None))


class Handler(BaseHTTPRequestHandler):
    def __init__(self, latest: Latest, *arguments: Any) -> None:
        self.latest = latest
        super().__init__(*arguments)

    def do_GET(self) -> None:
        number, files, error = self.latest.state
        name = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
        content = (ERROR_PAGE % error).encode() if error and name.endswith(".html") else files.get(name)
        if name == ".build":
            content = b"%d" % number
        # Another site's page could reach this port under its own name.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not isinstance(content, bytes):
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(content + (RELOAD % number).encode() if name.endswith(".html") else content)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def listen(latest: Latest) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", PORT), partial(Handler, latest))
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, latest))


def inputs(settings: Settings) -> list[Path]:
    return [path.resolve() for path in (BUILT_IN, settings.templates, settings.config, settings.data) if path]


def folders_of(paths: list[Path]) -> set[Path]:
    """Editors save by renaming, so a file is watched through its folder."""
    trees = (folder for path in paths for folder in path.glob("**/"))
    return {folder for folder in (*trees, *(path.parent for path in paths)) if folder.is_dir()}


def pages(settings: Settings, workers: Workers) -> Files:
    return write_up(replace(settings, format=("html",)), workers)[0]


def serve(read_settings: Callable[[], Settings], workers: Workers) -> None:
    """Runs until Ctrl-C. The settings are read anew each time, as the config file may have changed."""
    latest, watched, console = Latest(), inputs(read_settings()), workers.console

    def rebuild() -> None:
        number = latest.state[0] + 1
        try:
            settings = read_settings()
            watched[:] = inputs(settings)
            latest.state = number, pages(settings, workers), None
        except (BuildError, OSError) as error:
            latest.state = number, {}, str(error)
            console.alert(f"pca-lesson: {error}")

    def is_input(_: object, path: str) -> bool:
        return any(Path(path).is_relative_to(item) for item in watched)

    with listen(latest) as server:
        serving = threading.Thread(target=server.serve_forever, daemon=True)
        while True:
            roots = folders_of(watched)
            # The first time-out starts the first build, with the watch already on so that no save is missed.
            saves = watch(
                *roots, watch_filter=is_input, recursive=False, rust_timeout=200, yield_on_timeout=True
            )
            for turn, changes in enumerate(saves):
                if changes or turn == 0:
                    rebuild()
                if not serving.is_alive():
                    serving.start()
                    console.alert(f"Previewing at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)")
                # A folder that was replaced keeps its name and loses its watch.
                if changes and (folders_of(watched) != roots or any(Path(p) in roots for _, p in changes)):
                    break
