"""The languages on offer: each is a folder of templates, ours or the user's."""

from collections.abc import Sequence
from pathlib import Path

from core.errors import InputError

BUILT_IN = Path(__file__).parents[2] / "templates"


def language_folders(templates: Path | None) -> list[str]:
    """The names of the folders that hold prose or labels."""
    if templates and not templates.is_dir():
        raise InputError(f"--templates takes a folder, and {templates} is not one.")
    files = (path for root in (BUILT_IN, templates) if root for path in sorted(root.glob("[!.]*/*")))
    return list(dict.fromkeys(path.parent.name for path in files if path.suffix in (".md", ".toml")))


def choose_languages(codes: Sequence[str], offered: Sequence[str]) -> tuple[str, ...]:
    """Each code as its folder spells it."""
    spelt = {name.lower(): name for name in reversed(offered)}
    for code in codes:
        if code.lower() not in spelt:
            raise InputError(
                f"--lang takes one or more of {','.join(offered)}, not {code!r}. "
                f"To add a language, put its templates in DIR/{code} and give --templates DIR."
            )
    return tuple(dict.fromkeys(spelt[code.lower()] for code in codes))
