"""A cache of JSON values, each filed under a hash of all that it depends on."""

import os
import platform
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from platformdirs import user_cache_path

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
MOST_ENTRIES = 500


def installed(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:  # a build of HTML alone does not need them all
        return None


@cache  # a running preview keeps the code that it started with, whatever is saved since
def fingerprint() -> str:
    """The program itself: its source, Python, and the version of every library that it requires."""
    sources = sorted(path for package in ("core", "report") for path in (ROOT / package).rglob("*.py"))
    libraries = re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE)
    parts = platform.python_version(), platform.machine(), [(name, installed(name)) for name in libraries]
    return sha256(repr(parts).encode() + b"".join(path.read_bytes() for path in sources)).hexdigest()


def digest(body: bytes) -> bytes:
    return sha256(body).hexdigest().encode()


@dataclass(frozen=True)
class Cache:
    """With no folder it holds nothing. A cache that cannot be read or written is only slower."""

    folder: Path | None = None
    program: str = ""

    @classmethod
    def open(cls, enabled: bool) -> Self:
        return cls(user_cache_path("pca-lesson"), fingerprint()) if enabled else cls()

    @property
    def compiled(self) -> Path | None:
        """Where Jinja keeps this program's compiled templates, with %s for each one's name."""
        if self.folder:
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                return (
                    self.folder / f"{self.program[:16]}-%s.jinja" if os.access(self.folder, os.W_OK) else None
                )
        return None

    def name(self, inputs: object) -> str:
        return sha256(ascii((self.program, inputs)).encode()).hexdigest() + ".json"

    def get(self, inputs: object, kind: type[T]) -> T | None:
        """The value stored for these inputs, or None. An entry's checksum covers its name too."""
        if self.folder:
            with suppress(OSError):
                path = self.folder / self.name(inputs)
                checksum, _, body = path.read_bytes().partition(b"\n")
                if checksum == b'"%s"' % digest(path.name.encode() + body):
                    with suppress(OSError):
                        os.utime(path)  # what is in use is the last to make room
                    return msgspec.json.decode(body, type=kind)
        return None

    def put(self, inputs: object, value: object) -> None:
        if not self.folder:
            return
        name, body = self.name(inputs), msgspec.json.encode(value)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            # A rename is atomic, so a build running beside this one sees a whole entry or none.
            handle, draft = tempfile.mkstemp(dir=self.folder)
            with os.fdopen(handle, "wb") as file:
                file.write(b'"%s"\n%s' % (digest(name.encode() + body), body))
            Path(draft).replace(self.folder / name)
            for old in sorted(self.folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-MOST_ENTRIES]:
                old.unlink()
