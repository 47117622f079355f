"""Tables in, Results out."""

import os
import platform

# NumPy reads these as it loads, in this process and in every worker.
# One BLAS thread gives the same bits for any --jobs, and leaves the other cores to the workers.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[variable] = "1"

# The engine mostly sorts, and on AMD's Zen 4 NumPy's AVX-512 sort is several times slower than its AVX2 one.
if platform.machine() in ("x86_64", "AMD64") and "NPY_ENABLE_CPU_FEATURES" not in os.environ:
    os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
