"""What pipeline.py imports, as pca_lesson.core.script. Scripts that users keep rely on both names."""

import sys
from pathlib import Path

# core lies beside build.py, also where it is installed under pca_lesson.
if (ROOT := str(Path(__file__).parents[2])) not in sys.path:
    sys.path.insert(0, ROOT)

from core.script.commands import main
from core.script.frames import Reader

__all__ = ["Reader", "main"]
