"""What NumPy must find in the environment as it loads, in the command and in each worker that it starts."""

import os
import platform
from importlib.metadata import version

THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def prepare_numpy() -> None:
    """Call this before NumPy is imported."""
    # One BLAS thread gives the same bits for any --jobs, and leaves the other cores to the workers.
    os.environ.update(dict.fromkeys(THREADS, "1"))

    # The engine mostly sorts, and on AMD's Zen 4 the AVX-512 sort is several times slower than the AVX2 one.
    if platform.machine() in ("x86_64", "AMD64") and "NPY_ENABLE_CPU_FEATURES" not in os.environ:
        release = tuple(int(part) for part in version("numpy").split(".")[:2])
        base = "X86_V4" if release >= (2, 4) else "AVX512_SKX"
        os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", f"{base} AVX512_ICL AVX512_SPR")
