"""What an author adds is shown, or the build says why."""

import base64
import io
from pathlib import Path

import pikepdf
import pytest

from core.errors import BuildError
from report.documents.pdf import render_pdf
from report.templating.omissions import check_whole_picture

LINKED = '<image href="crest.png" width="9" height="9"/>'
IMPORTED = "<style>@import url(fonts.css);</style>"


def svg(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{inside}</svg>'


def picture(content, kind="svg+xml"):
    return f'<img alt="Crest" src="data:image/{kind};base64,{base64.b64encode(content.encode()).decode()}">'


@pytest.mark.slow
def test_a_build_stops_at_an_open_comment_and_at_a_logo_that_needs_another_file(build_with):
    files = {"outline.toml": 'lesson = ["next"]', "en/next.md": "## Next\n\n{{ 1 }}\n\n<!-- to do\n"}
    done = build_with(files, "--lang", "en")
    assert done.returncode == 1 and "next.md, line 5: <!-- is not closed" in done.stderr
    Path("crest.svg").write_text(svg(IMPORTED))
    Path("lesson.toml").write_text('logo = "crest.svg"')
    done = build_with({"en/next.md": "## Next\n\nDone.\n"}, "--lang", "en", "--config", "lesson.toml")
    assert done.returncode != 0 and "crest.svg needs another file" in done.stderr
    assert not Path("site").exists()


@pytest.mark.parametrize("inside", [LINKED, IMPORTED, "<use xlink:href='shapes.svg#a'/>"])
def test_an_svg_may_name_no_other_file(inside, tmp_path):
    path = tmp_path / "crest.svg"
    path.write_text(svg(f'<!-- {inside} --><a href="about.html"><use href="#a"/></a><image href="data:,"/>'))
    check_whole_picture(path)
    path.write_text(svg(inside))
    with pytest.raises(BuildError, match=r"crest\.svg needs another file"):
        check_whole_picture(path)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (picture(svg(LINKED)), "cannot show"),
        (picture(svg(IMPORTED)), "cannot show"),
        (picture("<svg"), "cannot show"),
        (picture("not a picture", "png"), "cannot show"),
        ('<img alt="Crest" src="crest.png">', "outside the templates"),
        ('<p style="background: url(crest.png)">Text', "outside the templates"),
    ],
    ids=["linked", "import", "cut short", "not a PNG", "missing", "missing in CSS"],
)
def test_a_pdf_never_goes_without_a_picture(body, reason):
    with pytest.raises(BuildError, match=reason) as refusal:
        render_pdf(f"<html lang=en><title>t</title>{body}")
    assert len(str(refusal.value)) < 400


def links_of(content):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        return [str(link.A.URI) for page in pdf.pages for link in page.get("/Annots", []) if "/A" in link]


def test_a_relative_link_stays_relative_in_a_pdf():
    links = ["syllabus.pdf", "../week2/", "https://example.org/a"]
    body = "".join(f'<p><a href="{link}">Link</a>' for link in links)
    assert links_of(render_pdf(f"<html lang=en><title>t</title>{body}")) == links


@pytest.mark.slow
def test_a_handouts_links_count_from_the_sites_address(build_with):
    files = {"outline.toml": 'lesson = ["next"]', "en/next.md": "## Next\n\n[Syllabus](syllabus.pdf)\n"}
    done = build_with(files, "--lang", "en", "--format", "html,pdf", "--site-url", "https://example.org/ist")
    assert done.returncode == 0, done.stderr
    assert links_of(Path("site/lesson-en.pdf").read_bytes()) == ["https://example.org/ist/syllabus.pdf"]
    assert "<base" not in Path("site/en.html").read_text(encoding="utf-8")
