"""Markup that is left open is refused, with its file and line, wherever an author can write it."""

import shutil
from pathlib import Path

import pytest

from core.errors import BuildError
from report.templating.edition import load_language
from report.templating.markdown import check_closed, to_html
from report.templating.plan import Medium
from report.templating.templates import BUILT_IN, Folders, render
from report.templating.unclosed import open_in_html, refuse

RAW = "script", "STYLE", "textarea", "title", "iframe", "noscript", "xmp"
OPEN = [f"<{name}>" for name in (*RAW, "plaintext", "template", "div", "details", "b", "table", "surname")]
OPEN += ["<!-- later", "<!-- a <!-- b -->", '<script src="a.js"/>', '<a href="x>y</a>', "</div>"]
OPEN += ["<?php", "<![CDATA["]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Folders(folder)


@pytest.mark.parametrize("fault", OPEN)
def test_what_is_left_open_is_named_with_its_line(fault, tmp_path):
    path = tmp_path / "next.md"
    path.write_text(f"<div>Closed.</div> <!-- closed -->\n\n{fault}\n<p>Swallowed.</p>\n")
    with pytest.raises(BuildError, match=r"next\.md, line 3: <"):
        refuse(open_in_html(path.read_text()), [path])


@pytest.mark.parametrize(
    "html",
    [
        "<!-- <div> --><script>a <b; '<!--'</script><style>p::after { content: '<i>' }</style>",
        "<ul><li>One<li>Two</ul><p>Three<br><img src=a.svg alt='a > b'><hr/><table><tr><td>1</table>",
        '<DIV title="<b>"><?xml version="1.0"?><svg><title>Map</title><path d="M0 0"/></svg></div>',
        "<p>1 < 2 and <b>it’s <i>so</b></i></span></p>",
        """<html><body><style>/* it's { */ a::after { content: "{ /*"; top: url(a/*.png) } /*/ */</style>""",
    ],
)
def test_html_that_hides_nothing_passes(html):
    assert open_in_html(html) == []


@pytest.mark.parametrize(
    "fault",
    [
        "```python\nx = 1\n\nSwallowed.\n",
        "~~~\nx = 1\n```",
        "````\nx = 1\n```\n",
        "```",
        "```python\nx = 1\n\nSwallowed.\n\n```python\ny = 2\n```\n",
        "> ```\n> x = 1\n\nAfter.\n",
    ],
)
def test_an_open_code_fence_is_named_with_its_line(fault, tmp_path):
    text = f"## Next\n\n```sh\nmake\n```\n\n{fault}"
    folders, path = write(tmp_path, {"next.md": text}), tmp_path / "next.md"
    with pytest.raises(BuildError, match=r"next\.md, line 7: (`+|~+) is not closed"):
        to_html(text, path, folders, Medium.WEB)
    with pytest.raises(BuildError, match="line 7"):
        check_closed(text, path)


@pytest.mark.parametrize(
    "text",
    ["```\n```", "```\n\n\n```\n", "````md\n```python\nx\n```\n````", "- a\n\n  ```\n  <!--\n  ```\n- b"],
)
def test_a_closed_code_fence_passes(text):
    assert "<pre>" in to_html(text, Path("unread.md"), Folders(None), Medium.WEB)


@pytest.mark.parametrize("text", ["Figure <!-- or Fig.?", "{{ 1 }} <b>bold", "for k <n"])
def test_a_label_is_named_with_its_line(text, tmp_path):
    folders = write(tmp_path, {"en/labels.toml": f'[word]\ntable = "a < b"\nfigure = "{text}"'})
    labels = load_language(folders, "en").labels
    assert labels.render("word.table", {}) == "a < b"
    with pytest.raises(BuildError, match=r"labels\.toml, line 3: <\S+ is not closed"):
        labels.render("word.figure", {})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bar.html", "<nav>Closed</nav>\n\n<!-- for next term\n"),
        ("bar.html", "<div>Closed</div>\n\n<div class='mine'>\n"),
        ("custom.css", "/* Closed. */\n\n/* for next term\nh2 { color: red }\n"),
        ("custom.css", "h1 { color: red }\n\nh2 { color: blue\nh3 { color: green }\n"),
    ],
)
def test_a_layout_names_the_file_that_it_took_the_fault_from(name, text, tmp_path):
    page = '<style>{% include "layout/custom.css" %}</style>{% include "layout/bar.html" %}<div>Text</div>'
    folders = write(tmp_path, {"layout/page.html": page, "layout/bar.html": "", f"layout/{name}": text})
    with pytest.raises(BuildError, match=rf"{name}, line 3: "):
        render(load_language(folders, "en").html, "layout/page.html", {})


def test_our_own_templates_pass_as_a_users_and_an_open_fence_stops_a_notebook(build_with):
    shutil.copytree(BUILT_IN, "mine")
    done = build_with({}, "--lang", "en", "--format", "html,notebook")
    assert done.returncode == 0, done.stderr
    done = build_with(
        {"en/notebook.md": "# Mine\n\n```python\nx = 1\n"}, "--lang", "en", "--format", "notebook"
    )
    assert (done.returncode, "notebook.md, line 3: ``` is not closed" in done.stderr) == (1, True)
