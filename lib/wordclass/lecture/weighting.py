"""From counts to vectors: PMI, PPMI, shifted PPMI and SVD, on tables that keep their labels."""

import numpy as np
import pandas as pd
from sklearn.utils.extmath import randomized_svd

from wordclass.errors import InputError
from wordclass.inputs.space import Space


def pmi(counts: pd.DataFrame, smoothing: float = 1.0) -> pd.DataFrame:
    """log P(w, c) / (P(w) P_a(c)), where P_a raises each context's count to the power a.

    A pair that was never seen gets minus infinity.
    """
    if not 0 < smoothing <= 1:
        raise InputError(f"smoothing must be above 0 and at most 1, not {smoothing!r}.")
    seen = counts.to_numpy(np.float32)
    contexts = seen.sum(axis=0, dtype=float) ** smoothing
    expected = np.outer(seen.sum(axis=1), (contexts / contexts.sum()).astype(np.float32))
    ratio = np.divide(seen, expected, out=np.zeros_like(seen), where=seen > 0)
    with np.errstate(divide="ignore"):
        return pd.DataFrame(np.log(ratio), counts.index, counts.columns)


def ppmi(counts: pd.DataFrame, smoothing: float = 1.0, shift: float = 1.0) -> pd.DataFrame:
    """max(PMI - log k, 0), where k is the shift; with k = 1 it is plain PPMI."""
    if not shift >= 1:
        raise InputError(f"shift must be 1 or more, not {shift!r}.")
    return np.maximum(pmi(counts, smoothing) - float(np.log(shift)), 0)


def svd(table: pd.DataFrame, dimensions: int, power: float = 0.5) -> pd.DataFrame:
    """Each row in the table's strongest directions, weighted by their strength to a power."""
    rows, strengths, _ = randomized_svd(table.to_numpy(), dimensions, n_iter=4, random_state=0)
    return pd.DataFrame(rows * strengths**power, table.index)


def as_space(table: pd.DataFrame, name: str = "the counts") -> Space:
    """A table's rows as vectors of length 1. A row of zeros has no direction, and is left out."""
    values = table.to_numpy(np.float32)
    kept = values.any(axis=1)
    return Space(name, list(table.index[kept]), values[kept], copy=False)
