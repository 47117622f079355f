"""Putting files in their folders: all or nothing, and touching only what a build made."""

import json
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from core.errors import BuildError, InputError

Files = dict[str, bytes | Path]  # by name in the folder: the content, or a scratch file that holds it
MANIFEST = ".pca-lesson.json"


@dataclass(frozen=True)
class Plan:
    folder: Path
    staging: Path
    hashes: dict[str, str]  # of the new files
    ours: dict[str, str]  # of the files there now that an earlier build made


def checksum(content: bytes | Path) -> str:
    return sha256(content if isinstance(content, bytes) else content.read_bytes()).hexdigest()


def sha256sums(files: Files) -> bytes:
    return "".join(f"{checksum(files[name])}  {name}\n" for name in sorted(files)).encode()


def manifest(*states: Mapping[str, str]) -> bytes:
    pairs = sorted({pair for state in states for pair in state.items()})
    return (json.dumps({"made by pca-lesson": pairs}, indent=1) + "\n").encode()


def made_earlier(folder: Path) -> dict[str, str]:
    """The files that the folder's manifest lists, less any that someone has since changed."""
    try:
        pairs = json.loads((folder / MANIFEST).read_bytes())["made by pca-lesson"]
        inside = [
            (name, value)
            for name, value in pairs
            if (folder / name).resolve().is_relative_to(folder.resolve())
        ]
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    return {
        name: value
        for name, value in inside
        if (folder / name).is_file() and checksum(folder / name) == value
    }


def spare_inputs(folder: Path, inputs: Iterable[Path]) -> None:
    """An earlier build's file, such as data.csv, may be this build's input."""
    inside = [path for path in inputs if path.resolve().is_relative_to(folder.resolve())]
    if not inside:
        return  # `made_earlier` would read the whole site
    ours = {(folder / name).resolve() for name in made_earlier(folder)}
    for path in inside:
        if path.resolve() in ours:
            raise InputError(
                f"{path} is part of an earlier build in {folder}, which this one would replace. "
                "Read a copy of it, or choose another --out or --private folder."
            )


def stage(folder: Path, files: Files, cleanup: ExitStack) -> Plan:
    """Write the files beside their places, on the same disk, so that only renames remain."""
    hashes, ours = {name: checksum(content) for name, content in files.items()}, made_earlier(folder)
    for name, value in hashes.items():
        path = folder / name
        if path.is_file() and checksum(path) == value:
            ours[name] = value
        elif (path.exists() or path.is_symlink()) and name not in ours:
            raise InputError(
                f"{path} was not made by pca-lesson, or was edited since, and the build would replace it. "
                "Move it away, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    staging = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix=".pca-lesson-", dir=folder)))
    for name, content in files.items():
        path = staging / "new" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            shutil.copyfile(content, path)
    (staging / "both").write_bytes(manifest(ours, hashes))
    (staging / "final").write_bytes(manifest(hashes))
    return Plan(folder, staging, hashes, ours)


def swap(plan: Plan, undo: ExitStack) -> None:
    def move(source: Path, destination: Path) -> None:
        for folder in reversed(destination.parents):
            if not folder.is_dir():
                folder.mkdir()
                undo.callback(folder.rmdir)
        source.replace(destination)
        undo.callback(destination.replace, source)

    # Until the end the manifest lists both builds, so that after a power cut the next one knows its files.
    if (plan.folder / MANIFEST).exists():
        move(plan.folder / MANIFEST, plan.staging / "earlier")
    move(plan.staging / "both", plan.folder / MANIFEST)
    for name in sorted(plan.ours.keys() | plan.hashes.keys()):
        if name in plan.ours:
            move(plan.folder / name, plan.staging / "old" / name)
        if name in plan.hashes:
            move(plan.staging / "new" / name, plan.folder / name)
    (plan.staging / "final").replace(plan.folder / MANIFEST)


def tidy(plan: Plan) -> None:
    emptied = {parent for name in plan.ours for parent in Path(name).parents[:-1]}
    for folder in sorted(emptied, reverse=True):
        with suppress(OSError):
            (plan.folder / folder).rmdir()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """The renames take an instant, and finishing them leaves a whole site."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def publish(folders: Mapping[Path, Files]) -> None:
    try:
        with ExitStack() as cleanup:
            plans = [stage(folder, files, cleanup) for folder, files in folders.items()]
            with uninterrupted():
                with ExitStack() as undo:
                    for plan in plans:
                        swap(plan, undo)
                    undo.pop_all()
                for plan in plans:
                    tidy(plan)
    except OSError as error:
        raise BuildError(
            f"Cannot write {error.filename or 'the site'}: {error.strerror}. "
            "The earlier files are as they were."
        ) from error
