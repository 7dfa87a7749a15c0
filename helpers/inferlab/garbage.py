"""Keep Python's garbage collector from pausing a kernel."""

import gc
import sys


def spare_what_is_loaded() -> None:
    """A full collection walks every module, for 0.1 s: long enough to jolt a slider."""
    if "ipykernel" in sys.modules:
        gc.freeze()
