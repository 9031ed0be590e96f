"""Names for arrays, and the one operation that everything shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[Any]
Matrix = NDArray[Any]
"""One row per word."""


def unit(vectors: Matrix) -> Matrix:
    """Scale a vector, or each row, to length 1; a zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)
