"""Which files in a folder a build made, and so may replace."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

MANIFEST = ".pca-lesson.json"
CHECKSUMS = "SHA256SUMS"
Pairs = Iterable[tuple[str, str]]  # a name and a checksum; after a killed build, a name may have two
Basis = Mapping[str, Any]  # what a part was made from; see basis.py


@dataclass(frozen=True)
class Manifest:
    files: Pairs = ()
    private: bool = False
    bases: Mapping[str, Basis] = field(default_factory=dict)  # by part of the site


def checksum(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return sha256(content).hexdigest()
    with content.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def sha256sums(checksums: Mapping[str, str]) -> bytes:
    return "".join(f"{checksums[name]}  {name}\n" for name in sorted(checksums)).encode()


def manifest_json(manifest: Manifest) -> bytes:
    document: dict[str, Any] = {
        "made by pca-lesson": sorted(set(manifest.files)),
        "private": manifest.private,
    }
    document |= {"settings": dict(sorted(manifest.bases.items()))} if manifest.bases else {}
    return (json.dumps(document, indent=1) + "\n").encode()


def read_manifest(folder: Path) -> Manifest:
    """One that is missing or damaged lists nothing."""
    try:
        document = json.loads((folder / MANIFEST).read_bytes())
        files = [(str(name), str(value)) for name, value in document["made by pca-lesson"]]
        bases = {part: dict(basis) for part, basis in dict(document.get("settings", {})).items()}
    except (OSError, ValueError, LookupError, TypeError):
        return Manifest()
    # Version 1.0 did not mark its private folders, and wrote a key into each.
    return Manifest(files, document.get("private", any(name.startswith("key-") for name, _ in files)), bases)


def read_sha256sums(folder: Path) -> Pairs:
    """A site's other list of its files, which a copy keeps when it leaves dot-files behind."""
    try:
        content = (folder / CHECKSUMS).read_bytes()
        return [
            (CHECKSUMS, checksum(content)),
            *((line[66:], line[:64]) for line in content.decode().splitlines()),
        ]
    except (OSError, ValueError):
        return []


def listed_files(folder: Path) -> Pairs:
    """Anyone may have made a SHA256SUMS, so it counts only if it looks like ours."""
    sums = dict(read_sha256sums(folder))
    is_ours = sums.keys() & {"experiment.py", "pipeline.py", "variants/index.html"}
    return read_manifest(folder).files or (sums.items() if is_ours else ())


def same_but_for_line_ends(path: Path, value: str) -> bool:
    """Git may have changed them, either way."""
    unix = path.read_bytes().replace(b"\r\n", b"\n")
    return value in (checksum(unix), checksum(unix.replace(b"\n", b"\r\n")))


def unchanged(folder: Path, listed: Pairs) -> dict[str, str]:
    """The listed files that lie in the folder and that no one has edited, with their checksums now."""
    found, root = {}, folder.resolve()
    for name, value in listed:
        path = folder / name
        if path.is_file() and path.resolve().is_relative_to(root):
            now = checksum(path)
            if now == value or same_but_for_line_ends(path, value):
                found[name] = now
    return found
