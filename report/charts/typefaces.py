"""The typefaces of charts, pages and PDFs."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path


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
