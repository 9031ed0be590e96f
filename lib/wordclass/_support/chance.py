"""Random numbers that depend only on a seed and a purpose."""

import hashlib

import numpy as np


def seeded(seed: int, *purpose: str) -> np.random.RandomState:
    """A stream of random numbers."""
    digest = hashlib.sha256("\0".join([str(seed), *purpose]).encode()).digest()
    # numpy promises never to change RandomState's stream, and makes no such promise for Generator.
    return np.random.RandomState(np.frombuffer(digest, "<u4"))


def shuffled(size: int, seed: int, *purpose: str) -> np.ndarray:
    """A permutation."""
    return seeded(seed, *purpose).permutation(size)
