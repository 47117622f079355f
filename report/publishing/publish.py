"""Putting files in their folders: all or nothing, and touching only what a build made."""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from core.errors import BuildError, InputError
from report.publishing.folders import STAGING, remove_if_empty, work_folder
from report.publishing.manifest import (
    CHECKSUMS,
    MANIFEST,
    Basis,
    Manifest,
    checksum,
    listed_files,
    manifest_json,
    read_manifest,
    sha256sums,
    unchanged,
)
from report.running.stopping import noting_interrupts, stop_if_interrupted

Files = dict[str, bytes | Path]  # by name in the folder: the content, or a scratch file that holds it
MOST_NAMED = 12
STAGED = re.compile(rf"{re.escape(STAGING)}(?:[/\\](?:new|old)[/\\]|.*)")


@dataclass(frozen=True)
class Delivery:
    """The files for one folder."""

    folder: Path
    files: Files
    private: bool = False
    shared: bool = False  # a private folder that is not ours to lock
    removes: Callable[[str], bool] = lambda name: False  # whether an earlier build's file goes
    set_aside: frozenset[str] = frozenset()  # files that are safe elsewhere, and so go even if edited
    checksums: bool = False  # SHA256SUMS is written too
    bases: Mapping[str, Basis] = field(default_factory=dict)


@dataclass(frozen=True)
class Staged:
    delivery: Delivery
    staging: Path
    written: list[str]
    changed: list[str]  # those of them that are not there already
    kept: list[str]  # of earlier builds' files
    removed: list[str]


def first_few(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def count(names: Sequence[str], kind: str = "file") -> str:
    return f"{len(names)} {kind}{'' if len(names) == 1 else 's'}"


def refuse_to_replace(folder: Path, names: Sequence[str]) -> None:
    if len(names) == 1:
        raise InputError(
            f"{folder / names[0]} was not made by pca-lesson, or was edited since, and the build would "
            "replace it. Move it away, or choose another folder."
        )
    if names:
        raise InputError(
            f"The build would replace {count(names)} in {folder} that pca-lesson did not make, or that were "
            f"edited since: {first_few(names)}.\n"
            "Move them or the whole folder away, or choose another folder."
        )


def stage(delivery: Delivery, staging: Path) -> Staged:
    """Write the files beside their places, on the same disk, so that only renames remain."""
    folder, files = delivery.folder, dict(delivery.files)
    manifest = read_manifest(folder)
    ours = unchanged(folder, listed_files(folder))
    ours |= {name: checksum(folder / name) for name in delivery.set_aside if (folder / name).is_file()}
    # SHA256SUMS alone is no ground for removing a file.
    going = {
        name for name in ours if name in delivery.set_aside or (manifest.files and delivery.removes(name))
    }
    hashes = {name: checksum(content) for name, content in files.items()}
    kept = {name: ours[name] for name in ours.keys() - {*files, *going, CHECKSUMS}}
    if delivery.checksums:
        files[CHECKSUMS] = sha256sums(kept | hashes)
        hashes[CHECKSUMS] = checksum(files[CHECKSUMS])

    ours = ours | unchanged(folder, (pair for pair in hashes.items() if pair[0] not in ours))
    taken = (name for name in files if (folder / name).exists() or (folder / name).is_symlink())
    refuse_to_replace(folder, sorted(name for name in taken if name not in ours))

    changed = sorted(name for name in files if ours.get(name) != hashes[name])
    for name in changed:
        write(staging / "new" / name, files[name], delivery.private)
        if name in ours:
            write(staging / "old" / name, folder / name, delivery.private)
    if (folder / MANIFEST).is_file():
        write(staging / "old" / MANIFEST, folder / MANIFEST, delivery.private)
    # A private file that was edited stays listed, and so stays known as edited.
    edited = [pair for pair in manifest.files if delivery.private and pair[0] not in ours | hashes]
    # Until the end the manifest lists both builds, so that after a kill the next build knows its files.
    for path, listed in (
        (f"new/{MANIFEST}", [*ours.items(), *hashes.items()]),
        ("final", (kept | hashes).items()),
    ):
        content = manifest_json(Manifest([*listed, *edited], delivery.private, delivery.bases))
        write(staging / path, content, delivery.private)
    return Staged(delivery, staging, sorted(files), changed, sorted(kept), sorted(going - files.keys()))


def write(path: Path, content: bytes | Path, private: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        shutil.copyfile(content, path)
    if private:
        lock(path, 0o600)


def lock(path: Path, mode: int) -> None:
    with suppress(PermissionError):  # a memory stick has no modes, and a colleague's file is not ours
        path.chmod(mode)


def swap(staged: Staged, undo: ExitStack) -> None:
    """Each file takes its place in one rename, new ones first and removals last, so no link ever breaks."""
    folder, old = staged.delivery.folder, staged.staging / "old"
    for name in (MANIFEST, *sorted(staged.changed, key=lambda name: (old / name).exists())):
        path = folder / name
        undo.callback(remove_if_empty, [parent for parent in path.parents if not parent.exists()])
        path.parent.mkdir(parents=True, exist_ok=True)
        (staged.staging / "new" / name).replace(path)
        undo.callback(partial((old / name).replace, path) if (old / name).exists() else path.unlink)
    for name in staged.removed:
        (old / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).replace(old / name)
        undo.callback((old / name).replace, folder / name)
    (staged.staging / "final").replace(folder / MANIFEST)


def tidy(staged: Staged) -> None:
    folder = staged.delivery.folder
    emptied = {folder / parent for name in staged.removed for parent in Path(name).parents[:-1]}
    remove_if_empty(sorted(emptied, reverse=True))
    if staged.delivery.private:
        names = [Path(name) for name in (*staged.written, *staged.kept)]
        for name in names:
            lock(folder / name, 0o600)
        for inner in {parent for name in names for parent in name.parents}:
            if inner != Path() or not staged.delivery.shared:
                lock(folder / inner, 0o700)


def summary(staged: Staged) -> str:
    earlier = [name for name in staged.written if name.startswith("earlier/")]
    new = [name for name in staged.written if name not in earlier and not name.startswith(".")]
    line = f"Wrote {count(new)} to {staged.delivery.folder}"
    if earlier:
        return (
            f"{line}, and moved {count(earlier, 'older file')} to {'/'.join(earlier[0].split('/')[:2])} there"
        )
    return f"{line}, and removed {count(staged.removed, 'older file')}" if staged.removed else line


def failure(error: OSError, planned: Sequence[Delivery]) -> str:
    """It names the file as the user knows it, and never its copy in the staging folder."""
    if not error.filename:
        return f"Cannot write {' or '.join(str(delivery.folder) for delivery in planned)}: {error.strerror}."
    path = Path(STAGED.sub("", str(error.filename)) or ".")
    may_be_open = isinstance(error, PermissionError) and path.is_file()
    advice = " If another program has it open, close it there and build again." if may_be_open else ""
    return f"Cannot write {path}: {error.strerror}.{advice}"


def publish(planned: Sequence[Delivery]) -> list[str]:
    """Returns a line about each folder. One that gets no files is not touched."""
    try:
        with ExitStack() as cleanup:
            all_staged = [
                stage(
                    delivery, cleanup.enter_context(work_folder(delivery.folder / STAGING, delivery.private))
                )
                for delivery in planned
                if delivery.files
            ]
            stop_if_interrupted()
            with noting_interrupts():  # the renames take an instant, and finishing them leaves a whole site
                with ExitStack() as undo:
                    for staged in all_staged:
                        swap(staged, undo)
                    undo.pop_all()
                for staged in all_staged:
                    tidy(staged)
                cleanup.close()
    except OSError as error:
        raise BuildError(f"{failure(error, planned)} The earlier files are as they were.") from error
    return [summary(staged) for staged in all_staged]
