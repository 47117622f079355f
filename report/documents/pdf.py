"""HTML to tagged PDF."""

import io
import locale
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from functools import cache
from typing import Any

from core.errors import BuildError
from report.charts.typefaces import FACES
from report.documents.pagination import with_page_breaks

NO_PANGO = (
    "PDFs need the Pango library, which could not be loaded. Install it, or use --format html.\n"
    "Linux: apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (or dnf install pango); "
    "macOS: brew install pango; Windows: install MSYS2, then pacman -S mingw-w64-ucrt-x86_64-pango."
)
OUTSIDE = (
    "A template refers to something outside the templates. "
    'Put the file in the --templates folder, and write {{ asset("name") }} for its address.'
)
BAD_PICTURE = "The PDF cannot show the logo or a picture of the templates. Save it anew, as a PNG if need be."
VARIANT = "pdf/ua-1"
FONTS = {f"font:{face.path.name}": face for face in FACES}
# WeasyPrint breaks a run of text after its first word if all of it fits the line but its last space.
SPACE_BEFORE_TAG = re.compile(r"(?<=[^\s>])\s+(?=<(?:a|b|i|em|strong|code|sub|sup)\b)")


def refuse_omission(record: logging.LogRecord) -> bool:
    """WeasyPrint only logs that it has left a picture out."""
    message = re.sub(r"base64,[\w+/=]*", "…", record.getMessage())
    if re.search(r"^Failed to \w+ (image|SVG|inline SVG)|without a base URI", message):
        raise BuildError(f"{OUTSIDE if 'base URI' in message else BAD_PICTURE}\n{message}")
    return True


@cache
def load_weasyprint() -> Any:
    # On macOS Python seeks libraries here. A user cannot export it to us, as the system strips it from make.
    homebrew = os.environ.get("HOMEBREW_PREFIX", "/opt/homebrew")
    os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", f"{homebrew}/lib:/usr/local/lib:/opt/local/lib")
    try:
        # Without Pango it prints a banner of its own before it raises.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise BuildError(NO_PANGO) from error
    logging.getLogger("weasyprint").addFilter(refuse_omission)
    # A chart's text is shaped in Pango's default language, which the locale fixes when it is first asked for.
    locale.setlocale(locale.LC_CTYPE, "C")
    weasyprint.text.ffi.pango.pango_language_get_default()
    # Python began with this call too. Asking by name would fail for Windows' "Turkish_Türkiye.1254".
    with suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "")
    return weasyprint


def has_pango() -> bool:
    try:
        load_weasyprint()
    except BuildError:
        return False
    return True


def own_assets_only() -> Any:
    """A fetcher that serves our fonts and embedded data, and stops the build at any other address."""
    urls = load_weasyprint().urls

    class Fetcher(urls.URLFetcher):  # type: ignore[misc, name-defined]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url in FONTS:
                return urls.URLFetcherResponse(url, FONTS[url].path.read_bytes())
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data"}, fail_on_errors=True)


@contextmanager
def loaded_fonts() -> Iterator[Any]:
    """Our typefaces, ready for any number of documents."""
    weasyprint = load_weasyprint()
    fonts, rules = weasyprint.text.fonts.FontConfiguration(), [face.rule(url) for url, face in FONTS.items()]
    try:
        weasyprint.CSS(string="".join(rules), font_config=fonts, url_fetcher=own_assets_only())
        yield fonts
    finally:
        fonts.__del__()  # their temporary folder would wait for a garbage collection that may never come


@contextmanager
def layout_engine(fonts: Any) -> Iterator[Callable[[str], Any]]:
    """Yields the function from HTML to WeasyPrint's pages. It loads the fonts unless they are given."""
    weasyprint, pictures = load_weasyprint(), dict[str, Any]()
    # Font subsets would carry the time. Zip files heed this too, and know no year before 1980.
    os.environ["SOURCE_DATE_EPOCH"] = "400000000"

    def lay_out(html: str) -> Any:
        # A relative link counts from the document's <base>, and without one stays relative.
        html = SPACE_BEFORE_TAG.sub(r"<span>\g<0></span>", html)
        page = weasyprint.HTML(string=html, url_fetcher=own_assets_only())
        return page.render(font_config=loaded, pdf_variant=VARIANT, cache=pictures)

    try:
        with nullcontext(fonts) if fonts else loaded_fonts() as loaded:
            yield lay_out
    except weasyprint.urls.FatalURLFetchingError as error:
        raise BuildError(f"{OUTSIDE}\n{error}") from None


def paginate(document: str) -> str:
    """The first third of `render_pdf`'s work, for where that is better shared out in two jobs."""
    with layout_engine(None) as lay_out:
        return with_page_breaks(document, lay_out)


def render_pdf(document: str, fonts: Any = None) -> bytes:
    with layout_engine(fonts) as lay_out:
        return bytes(lay_out(with_page_breaks(document, lay_out)).write_pdf(pdf_variant=VARIANT))
