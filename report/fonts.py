"""The typefaces: whole for WeasyPrint and matplotlib, cut down to the characters in use for the web."""

import base64
import html
import io
import string
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

# Most edits stay within these, and so find their fonts in the cache.
USUAL_CHARACTERS = string.printable[:95] + "çğıöşüâîûÇĞİÖŞÜÂÎÛ\N{NO-BREAK SPACE}‘’“”–—…·×−±≥≤°²√→"
PLACEHOLDER = "/* fonts */"


@dataclass(frozen=True)
class Face:
    family: str
    package: str
    file: str
    weight: int = 400
    style: str = "normal"

    @property
    def path(self) -> Path:
        # Finding a package does not import it, and importing matplotlib is slow.
        spec = find_spec(self.package)
        assert spec and spec.origin
        return Path(spec.origin).parent / self.file

    def rule(self, url: str) -> str:
        return (
            f'@font-face{{font-family:"{self.family}";font-weight:{self.weight};font-style:{self.style};'
            f'src:url("{url}")}}'
        )


SANS = Face("Source Sans Pro", "font_source_sans_pro", "files/SourceSansPro-Regular.ttf")
FALLBACK = Face("DejaVu Sans", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf")
FACES = (
    SANS,
    Face("Source Sans Pro", "font_source_sans_pro", "files/SourceSansPro-It.ttf", style="italic"),
    Face("Source Sans Pro", "font_source_sans_pro", "files/SourceSansPro-Semibold.ttf", weight=600),
    Face("Source Serif Pro", "font_source_serif_pro", "files/SourceSerifPro-Regular.ttf"),
    Face("Source Serif Pro", "font_source_serif_pro", "files/SourceSerifPro-It.ttf", style="italic"),
    Face("Source Serif Pro", "font_source_serif_pro", "files/SourceSerifPro-Semibold.ttf", weight=600),
    Face("DejaVu Sans Mono", "matplotlib", "mpl-data/fonts/ttf/DejaVuSansMono.ttf"),
    FALLBACK,
)


def characters(documents: list[str]) -> str:
    used = set(USUAL_CHARACTERS).union(*(html.unescape(document) for document in documents))
    return "".join(sorted(used - set("\n\t\r")))


def embedded_rule(face: Face, text: str) -> str:
    """An @font-face rule that holds the face itself, with only these characters."""
    import uharfbuzz as hb  # many times faster at this than fontTools
    from fontTools.ttLib import TTFont

    keep = hb.SubsetInput()
    keep.flags = hb.SubsetFlags.NO_HINTING
    keep.unicode_set.set(set(map(ord, text)))
    keep.layout_feature_tag_set.set({int.from_bytes(tag) for tag in (b"kern", b"locl", b"mark", b"ccmp")})
    keep.name_id_set.set({0, 1, 2, 13, 14})  # the copyright, the name and the licence
    keep.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"BASE", b"MATH")})
    subset, output = hb.subset(hb.Face(face.path.read_bytes()), keep), io.BytesIO()
    with TTFont(io.BytesIO(subset.blob.data), recalcTimestamp=False) as font:
        font.flavor = "woff"
        font.save(output)
    return face.rule("data:font/woff;base64," + base64.b64encode(output.getvalue()).decode())


def embedded_rules(text: str) -> list[str]:
    return [embedded_rule(face, text) for face in FACES]


def with_fonts(document: str, rules: list[str]) -> bytes:
    return document.replace(PLACEHOLDER, "\n".join(rules), 1).encode()
