"""Refusing settings that are each fine but do not go together."""

from collections.abc import Collection

from core.errors import InputError
from report.settings import Settings
from report.settings.options import OPTIONS, flag

FOR_A_TABLE = (
    *("target", "keep", "sheet", "no_header", "encoding", "decimal", "gaps", "as_text"),
    *("metric", "group", "stratify", "no_scale"),
)
NEEDS = dict.fromkeys(FOR_A_TABLE, "data") | {"data": "target", "roster": "private"}


def check_needs(settings: Settings) -> None:
    for name, needed in NEEDS.items():
        if getattr(settings, name) != getattr(Settings(), name) and not getattr(settings, needed):
            raise InputError(f"{flag(name)} needs {flag(needed)} {OPTIONS[needed][1]}.")


def check_idle(settings: Settings, flags: Collection[str]) -> None:
    """A flag that would do nothing is a slip. A config key need not be, as one file serves many builds."""
    moodle = "moodle" in settings.format
    uses = {
        "margin": (settings.data or settings.models, "--data FILE or --models A,B"),
        "keep_rows": (settings.data or settings.roster, "--data FILE or --roster FILE"),
        "id_column": (settings.roster, "--roster FILE"),
        "variants": (moodle, "--format moodle"),
        "secret": (settings.roster or moodle, "--roster FILE or --format moodle"),
        "roster": (
            settings.format != ("moodle",),
            "a --format besides moodle, which deals the variants itself",
        ),
    }
    for name, (used, needed) in uses.items():
        if name in flags and not used:
            raise InputError(f"{flag(name)} needs {needed}.")


def check_formats(settings: Settings) -> None:
    if settings.private and settings.format == ("json",):
        raise InputError("--format json writes results.json alone, so it cannot go with --private.")
    if "moodle" in settings.format and not settings.private:
        raise InputError("--format moodle needs --private DIR, as the bank holds the answers.")
    if "notebook" in settings.format and settings.data:
        raise InputError(
            "--format notebook redoes the lesson on the subscriber table, so it cannot go with --data. "
            "For your own table, use the site's pipeline.py."
        )
    if settings.serve and settings.check:
        raise InputError("--serve and --check do not go together. Give one of them.")


def check_paths(settings: Settings) -> None:
    for name in ("out", "private"):
        if (folder := getattr(settings, name)) and any(path.is_file() for path in (folder, *folder.parents)):
            raise InputError(f"{flag(name)} takes a folder, and {folder} is a file or lies under one.")
    if settings.private and settings.private.resolve().is_relative_to(settings.out.resolve()):
        raise InputError(
            f"--private {settings.private} is inside the site ({settings.out}), "
            "which would publish the keys. Choose a folder outside it."
        )


def check_together(settings: Settings, flags: Collection[str]) -> None:
    """`flags` names the settings that were given on the command line."""
    check_needs(settings)
    check_idle(settings, flags)
    check_formats(settings)
    check_paths(settings)
