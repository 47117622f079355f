"""Which sections a document has, and so what has to be measured for it."""

from core.errors import BuildError, InputError
from report.settings import Settings
from report.study import Scope
from report.templating.templates import BUILT_IN, Folders, built_in_languages

# Ours that need only the analysis. Every other of ours follows the tree.
OF_THE_ANALYSIS = (
    *("verdict", "shape", "against_k", "models", "mistakes", "importance", "fewer"),
    *("reading", "method", "predict", "next", "references"),
)


def sections_of(folders: Folders, key: str | None, has_table: bool) -> tuple[str, ...]:
    """A user's table gets the brief report, unless their own outline.toml sets only the long one."""
    versions = folders.toml("outline.toml")
    usual, others = (("brief", "report"), ("lesson",)) if has_table else (("lesson",), ("brief", "report"))
    offered = {
        name: (path, outlines[name]) for path, outlines in versions for name in outlines if name not in others
    }
    key = key or next(name for _, outlines in versions[::-1] for name in usual if name in outlines)
    if key not in offered:
        raise InputError(
            f"--outline takes {' or '.join(offered)} with{'' if has_table else 'out'} --data, not {key!r}."
        )
    path, names = offered[key]
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise BuildError(f"{path}: {key} must be a list of section names.")
    return tuple(names)


def scope_of(settings: Settings) -> Scope:
    folders = Folders(settings.templates)
    sections = sections_of(folders, settings.outline, bool(settings.data))
    if not settings.data:
        return Scope(analysis=bool(settings.models))
    ours = [name for name in sections if (BUILT_IN / built_in_languages()[0] / f"{name}.md").is_file()]
    files = (
        path for code in settings.lang for name in sections for path in folders.versions(f"{code}/{name}.md")
    )
    return Scope(
        analysis=True,
        shows_tree=any(name not in OF_THE_ANALYSIS for name in ours),
        homework=settings.sets_homework,
        own_sections=any(not path.is_relative_to(BUILT_IN) for path in files),
    )
