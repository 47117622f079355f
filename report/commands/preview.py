"""--serve: a preview on loopback that rebuilds on save. It serves from memory and writes no site."""

import glob
import mimetypes
import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from secrets import token_hex
from typing import Any
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

from core.errors import BuildError
from report.publishing.publish import Files
from report.running.stopping import stop_if_interrupted
from report.running.workers import Workers
from report.settings import Settings
from report.stages import make_files
from report.templating.templates import BUILT_IN

PORT = 8000
RELOAD = b"""<script>
setInterval(async () => {
  const reply = await fetch("/.build").catch(() => null);
  if (reply && (await reply.text()) !== "%s") location.reload();
}, 300);
</script>"""
NOTICE = Markup(
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>{0}</title>'
    '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
    '<body style="font: 1.1rem/1.5 sans-serif; margin: 5vw; overflow-wrap: anywhere"><h1>{0}</h1>'
    '<pre style="white-space: pre-wrap">{1}</pre><p>Mend it and save: this page will reload.</p>'
)


@dataclass(frozen=True)
class Build:
    files: Files
    error: str | None = None
    # Not a count, which a restarted preview would begin again.
    stamp: bytes = field(default_factory=lambda: token_hex(8).encode())

    def reply(self, name: str) -> tuple[HTTPStatus, bytes]:
        """Every page reloads itself on the next build, even one that only says what is wrong."""
        status, content = HTTPStatus.OK, self.stamp if name == ".build" else self.files.get(name)
        if not name.endswith(".html"):
            return (status, content) if isinstance(content, bytes) else (HTTPStatus.NOT_FOUND, b"")
        if self.error:
            content = NOTICE.format("The build failed", self.error).encode()
        elif not isinstance(content, bytes):
            status = HTTPStatus.NOT_FOUND
            content = NOTICE.format("No such page", f"This build has no {name}.").encode()
        # Ahead of anything that an author wrote, which might swallow it.
        return status, re.sub(rb"(?=<title)|\Z", RELOAD % self.stamp, content, count=1)


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # Windows would let a second preview take a port that is in use
    latest: Build  # replaced whole, so a request sees one build or the next


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        # Another site's page could reach this port under its own name.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        name = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
        status, content = self.server.latest.reply(name)
        self.send_response(status)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        with suppress(ConnectionError):  # the browser has moved on
            self.wfile.write(content)

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def stamps(settings: Settings) -> dict[Path, tuple[int, ...]]:
    """What a save changes, for each input and each file inside one that is not hidden."""
    found: dict[Path, tuple[int, ...]] = {}
    for root in filter(None, (BUILT_IN, settings.templates, settings.data, settings.logo)):
        for name in ("", *glob.glob("**/*.*", root_dir=root, recursive=True)):  # noqa: PTH207
            with suppress(OSError):  # it is not there yet, or an editor is replacing it
                status = (root / name).stat()
                found[root / name] = status.st_mtime_ns, status.st_size, status.st_ino
    return found


def saves(read_settings: Callable[[], Settings]) -> Iterator[None]:
    """Yields at once, and after each save. Unlike a watch, polling sees into folders that are made later."""
    seen: object = None
    while True:
        stop_if_interrupted()
        try:
            now: object = (settings := read_settings()), stamps(settings)
        except (BuildError, OSError) as error:
            now = str(error)
        if now != seen:
            seen = now
            yield
        time.sleep(0.2)


def serve(read_settings: Callable[[], Settings], workers: Workers) -> None:
    """Runs until Ctrl-C."""
    try:
        server = Server(("127.0.0.1", PORT), Handler)
    except OSError:
        server = Server(("127.0.0.1", 0), Handler)
    with server:
        for number, _ in enumerate(saves(read_settings)):
            try:
                pages = replace(read_settings(), format=("html",), private=None, roster=None, exercises=())
                server.latest = Build(make_files(pages, workers).site)
            except (BuildError, OSError) as error:
                server.latest = Build({}, str(error))
                workers.console.alert(f"pca-lesson: {error}")
            if number == 0:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                workers.console.alert(f"Previewing at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)")
