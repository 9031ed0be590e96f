"""Compile a function with numba, keeping the machine code in the project's cache."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba

from wordclass._support.paths import cache_dir


def jit(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile for speed: sums may be reordered, and the caller rules out NaN and infinity."""
    # numba would write beside the source, which an installed package may not allow.
    config: Any = numba.config
    theirs = config.CACHE_DIR
    config.CACHE_DIR = theirs or str(cache_dir() / "compiled")
    compiler = partial(numba.njit, fastmath=True, error_model="numpy", nogil=True)
    try:
        return compiler(cache=True)(function)
    except RuntimeError:  # numba found no folder that it can write to
        return compiler()(function)
    finally:
        config.CACHE_DIR = theirs
