"""How the command's process and its workers are set up."""

import gc
import os
import platform
from importlib.metadata import version

THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def collect_garbage_seldom() -> None:
    """Imports and page layout make millions of lasting objects, which Python would search over and over."""
    gc.set_threshold(100_000, 5, 5)


def prepare_environment() -> None:
    """NumPy reads these variables as it loads, so call this first. Workers inherit them."""
    collect_garbage_seldom()

    # Or a worker would import a random.py that lies in the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"

    # One BLAS thread gives the same bits for any --jobs, and leaves the other cores to the workers.
    os.environ.update(dict.fromkeys(THREADS, "1"))

    # The engine mostly sorts, and on AMD's Zen 4 the AVX-512 sort is several times slower than the AVX2 one.
    if platform.machine() in ("x86_64", "AMD64") and "NPY_ENABLE_CPU_FEATURES" not in os.environ:
        release = tuple(int(part) for part in version("numpy").split(".")[:2])
        base = "X86_V4" if release >= (2, 4) else "AVX512_SKX"
        os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", f"{base} AVX512_ICL AVX512_SPR")
