"""Refusing a picture of which a browser or a PDF would leave a part out, in silence."""

import re
from pathlib import Path

from core.errors import BuildError

OUTSIDE = re.compile(
    rb"""<!--.*?-->|(@import|<(?:\w+:)?(?:image|use)\b[^>]*href\s*=\s*["'](?!#|data:))""", re.DOTALL
)


def check_whole_picture(path: Path) -> None:
    """A page or PDF that embeds an SVG does not load the files that the SVG names."""
    if path.suffix.lower() == ".svg" and any(OUTSIDE.findall(path.read_bytes())):
        raise BuildError(
            f"{path} needs another file, by an @import or a linked image, and cannot be shown whole. "
            "Save it with its images embedded and its text as outlines, or as a PNG."
        )
