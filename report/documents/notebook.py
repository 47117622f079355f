"""The lesson as a Jupyter notebook that needs no other file.

Each language's notebook.md holds the prose. Its fenced Python blocks become the code cells, and `cell(name)`
writes one from code/notebook.txt, which all languages share.
"""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from report.documents.downloads import plain_code
from report.templating.edition import Edition
from report.templating.markdown import check_closed
from report.templating.prose import source_of
from report.templating.templates import escape_markdown, render

KERNEL = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab, and for Jupyter


def notebook_name(code: str) -> str:
    return f"lesson-{code}.ipynb"


def shared_cells(edition: Edition, data_csv: str) -> dict[str, str]:
    """The cells of code/notebook.txt, each of which starts with a line `# %% name`."""
    results = edition.results
    code = {
        "data": repr(data_csv),
        "depth": str(results.depth),
        "solver": plain_code("components"),
        "tree": plain_code("tree"),
    }
    context = edition.context | {"code": {name: Markup(text) for name, text in code.items()}}
    _, *parts = re.split(r"(?m)^# %% (\w+)\n", render(edition.language.html, "code/notebook.txt", context))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def as_text(text: str) -> Markup:
    """Jupyter looks for formulas after it has read the entities, but never across elements."""
    return Markup(re.sub("&#(?:36|92);", r"<span>\g<0></span>", str(escape_markdown(text))))


def config_words(edition: Edition) -> dict[str, Any]:
    """The variables that hold a config's text, which Markdown must leave alone, in a label too."""
    context = edition.context
    words: dict[str, Any] = {key: list(map(as_text, context[key])) for key in ("names", "classes")}
    for key in ("cover", "display"):
        words[key] = {name: as_text(text) for name, text in context[key].items()}
    words["t"] = lambda key, **extra: edition.label(key, **words | extra)
    return words


def split_cells(markdown: str) -> Iterator[tuple[bool, str]]:
    """Whether each cell is code, and its text."""
    lines, start = markdown.split("\n"), 0
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence" and token.info.strip() == "python" and token.level == 0 and token.map:
            yield False, "\n".join(lines[start : token.map[0]])
            yield True, token.content
            start = token.map[1]
    yield False, "\n".join(lines[start:])


def notebook(edition: Edition, data_csv: str) -> bytes:
    import nbformat

    v4: Any = nbformat.v4
    shared = shared_cells(edition, data_csv)

    def cell(name: str) -> Markup:
        if name not in shared:
            raise ValueError(f"code/notebook.txt has no cell {name}. It has {', '.join(shared)}")
        return Markup(f"```python\n{shared[name].strip()}\n```")

    context = edition.context | config_words(edition) | {"cell": cell}
    markdown = render(edition.language.html, f"{edition.code}/notebook.md", context)
    check_closed(markdown, source_of("notebook", edition))
    cells: list[Any] = []
    for is_code, text in split_cells(markdown):
        if source := text.strip():
            new_cell = v4.new_code_cell if is_code else v4.new_markdown_cell
            metadata = FOLDED if source.startswith("# @title") else {}
            cells.append(new_cell(source, id=f"cell-{len(cells)}", metadata=metadata))
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata=KERNEL))}\n".encode()
