"""The private folder: nothing leaves it, no one else may read it, and git passes it over."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from report.publishing.manifest import checksum, read_manifest, unchanged
from report.publishing.publish import Delivery, Files

IGNORE = ".gitignore"


def is_shared(folder: Path, site: Path) -> bool:
    """Whether the folder is the user's place of work too, as with `--private .`."""
    inside = (path.resolve().is_relative_to(folder.resolve()) for path in (site, Path(), Path.home()))
    return any(inside) or (folder / ".git").exists()


def ignoring(folder: Path, names: Iterable[str] | None) -> bytes:
    """The folder's .gitignore, for these names or with None for all. The user's own lines stay."""
    theirs = (folder / IGNORE).read_bytes() if (folder / IGNORE).is_file() else b""
    rules = {"*"} if names is None else {f"/{name.partition('/')[0]}" for name in names}
    missing = sorted(rule.encode() for rule in rules if rule.encode() not in theirs.splitlines())
    return b"\n".join([*theirs.splitlines(), *missing, b""]) if missing else theirs


def moved_to_earlier(folder: Path, files: dict[str, Path]) -> Files:
    """The files under the first free earlier/N/."""
    number = next(number for number in count(1) if not (folder / f"earlier/{number}").exists())
    return {f"earlier/{number}/{name}": path for name, path in files.items()}


def edited_among(folder: Path, files: Files) -> frozenset[str]:
    """Those of these files that are there, and hold neither what we last wrote nor what we are about to."""
    ours = [pair for pair in read_manifest(folder).files if pair[0] in files]
    ours += [(name, checksum(content)) for name, content in files.items()]
    return frozenset(name for name in files.keys() - unchanged(folder, ours) if (folder / name).is_file())


def deliver_private(
    folder: Path, site: Path, files: Files, set_aside: frozenset[str], from_site: Iterable[str] = ()
) -> Delivery:
    earlier = {name: folder / name for name in set_aside} | {
        f"site/{name}": site / name for name in from_site
    }
    files, shared = files | moved_to_earlier(folder, earlier), is_shared(folder, site)
    files[IGNORE] = ignoring(folder, files if shared else None)
    # The hidden files and the answer sheets are made from what is there, so nothing is lost with them.
    carried_over = frozenset(name for name in files if name.startswith((".", "answers")))
    return Delivery(folder, files, private=True, shared=shared, set_aside=set_aside | carried_over)
