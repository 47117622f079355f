"""Finding and rendering templates, so that values stay text and a fault names its file and line."""

import base64
import mimetypes
import re
import tomllib
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from babel.lists import format_list
from jinja2 import BaseLoader, FileSystemBytecodeCache, TemplateSyntaxError, Undefined, pass_eval_context
from jinja2.runtime import LoopContext
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from core.errors import BuildError
from report.settings.languages import BUILT_IN as BUILT_IN
from report.settings.languages import language_folders
from report.templating.omissions import check_whole_picture
from report.templating.sandbox import Missing, Sandbox
from report.templating.unclosed import open_in_html, refuse
from report.typesetting.numbers import Numbers

PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~\n]")
# In CSS such as "@media print{#id{…}}", which Jinja would take for the start of a comment.
ID_RULE = re.compile(r"\{#(?=-?[\w\\])(?![^{]*#\})")


class Folders(BaseLoader):
    """The user's templates, then ours."""

    def __init__(self, overrides: Path | None) -> None:
        self.folders = [overrides, BUILT_IN] if overrides else [BUILT_IN]
        self.sought: set[str] = set()  # the names that were asked for, found or not

    @cached_property
    def own_markup(self) -> list[Path]:
        """The user's HTML templates and style sheets."""
        paths = (path for folder in self.folders[:-1] for path in (*folder.glob("*"), *folder.glob("*/*")))
        return sorted(path for path in paths if path.suffix in (".html", ".css") and path.is_file())

    def versions(self, name: str) -> list[Path]:
        self.sought.add(name)
        outside = Path(name).anchor or ".." in Path(name).parts
        return [] if outside else [folder / name for folder in self.folders if (folder / name).is_file()]

    def find(self, name: str) -> list[Path]:
        if not (paths := self.versions(name)):
            raise BuildError(f"The templates have no {name}. Add it, or remove what refers to it.")
        return paths

    def get_source(self, environment: object, template: str) -> tuple[str, str, Callable[[], bool]]:
        def is_current() -> bool:
            """Jinja asks this in place of reading a template again."""
            self.sought.add(template)
            return True

        path = self.find(template)[0]
        sheets = r"(?s).+" if path.suffix == ".css" else r"(?s)<style\b.*?</style>"
        source = re.sub(sheets, lambda sheet: ID_RULE.sub("{ #", sheet[0]), read_text(path))
        return source, str(path), is_current

    def toml(self, name: str) -> list[tuple[Path, dict[str, Any]]]:
        """Every version of a TOML file, ours first."""
        documents = []
        for path in reversed(self.find(name)):
            try:
                documents.append((path, tomllib.loads(read_text(path))))
            except tomllib.TOMLDecodeError as error:
                raise BuildError(f"{path}: {error}.") from error
        return documents

    def data_url(self, name: str) -> str:
        return data_url(self.find(name)[0])


def built_in_languages() -> list[str]:
    return language_folders(None)


def data_url(path: Path) -> str:
    check_whole_picture(path)
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BuildError(f"{path}, line {line}: the file is not UTF-8. Save it as UTF-8.") from error


def escape_markdown(text: str) -> Markup:
    """Text that neither Markdown nor HTML will interpret."""
    return Markup(PUNCTUATION.sub(lambda match: f"&#{ord(match[0])};", text))


def environment(
    folders: Folders, locale: str, protect: Callable[[str], Markup] = escape, compiled: Path | None = None
) -> SandboxedEnvironment:
    """`protect` makes a value safe for where it lands: `escape` for HTML, `escape_markdown` for Markdown."""
    numbers = Numbers(locale)

    def finalize(value: Any) -> Markup:
        if isinstance(value, Markup):
            return value
        if type(value) is int:
            return Markup(numbers.whole(value))
        if isinstance(value, str | Undefined):
            return protect(str(value))
        hint = (
            "Give it a filter such as fixed or percent" if isinstance(value, float) else "Test for it first"
        )
        raise ValueError(f"cannot print {value!r:.40}. {hint}")

    def listed(values: Iterable[Any]) -> Markup:
        return Markup(format_list([finalize(value) for value in values], locale=numbers.locale))

    def comma(loop: LoopContext) -> str:
        """What follows an item in a list that a loop writes."""
        _, between, before_last, _ = format_list(["|"] * 3, locale=numbers.locale).split("|")
        return Markup("" if loop.last else before_last if loop.revindex == 2 else between)

    result = Sandbox(
        loader=folders,
        bytecode_cache=compiled and FileSystemBytecodeCache(str(compiled.parent), compiled.name),
        autoescape=True,
        undefined=Missing,
        # With these two no value is worked out while compiling, where it would take one language's form.
        optimized=False,
        finalize=pass_eval_context(lambda _, value: finalize(value)),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    formats = "fixed", "signed", "bound", "exact", "percent", "p_value", "p_stated", "plural", "count"
    result.filters.update({name: getattr(numbers, name) for name in formats})
    result.filters.update(listed=listed, comma=comma, c=lambda index: f"c{index:d}")
    result.filters["name"] = lambda text: Markup('<i class="name">%s</i>') % finalize(text)
    result.globals["asset"] = folders.data_url
    return result


def sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else text + "."


@contextmanager
def locate_errors(place: Callable[[], str] | None = None) -> Iterator[None]:
    """Turn whatever a template raises into a message that says where."""
    try:
        yield
    except TemplateSyntaxError as error:
        # For an unclosed comment or raw block, Jinja gives the file as `name`.
        where = place() if place else f"{error.filename or error.name}, line {error.lineno}"
        raise BuildError(f"{where}: {error.message}") from error
    except Exception as error:
        # Jinja rewrites tracebacks so that a template's lines appear as frames.
        stack = traceback.extract_tb(error.__traceback__)
        frames = [frame for frame in stack if re.match(r"template$|top-level template|block ", frame.name)]
        if (isinstance(error, BuildError) and ", line " in str(error)) or not (frames or place):
            raise
        where = place() if place else f"{frames[-1].filename}, line {frames[-1].lineno}"
        raise BuildError(f"{where}: {sentence(str(error))}") from error


def render(templates: SandboxedEnvironment, name: str, context: Mapping[str, Any]) -> str:
    with locate_errors():
        text = templates.get_template(name).render(context)
    assert isinstance(templates.loader, Folders)
    if name.endswith(".html") and templates.loader.own_markup:
        refuse(open_in_html(text), templates.loader.own_markup)
    return text
