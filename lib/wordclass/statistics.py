"""Significance and uncertainty over classes."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from wordclass.arrays import Matrix, Vector

ITERATIONS = 99_999
ALPHA = 0.05
RESAMPLES = 9_999
CONTAINMENT = 0.8
MIN_GROUPS = 5


def randomization_test(scores: Matrix, iterations: int = ITERATIONS, seed: int = 0) -> Matrix:
    """Two-sided p-values for each pair of columns, swapping the pair at random in each row."""
    generator, scores = np.random.default_rng(seed), np.asarray(scores, float)
    totals = scores.sum(axis=0)
    # The margin keeps rounding from making an equal difference look smaller.
    observed = np.abs(totals[:, None] - totals) - 1e-9
    as_large = np.zeros_like(observed)
    for start in range(0, iterations, 2000):
        swaps = generator.integers(2, size=(min(2000, iterations - start), len(scores)), dtype=bool)
        sums = totals - 2 * (swaps.astype(float) @ scores)
        as_large += (np.abs(sums[:, :, None] - sums[:, None, :]) >= observed).sum(axis=0)
    return (as_large + 1) / (iterations + 1)


def threshold(models: int) -> float:
    """The p-value below which two of so many models differ, after Bonferroni's correction."""
    return ALPHA / max(1, models * (models - 1) // 2)


def classes_needed(models: int) -> int:
    """The fewest classes with which a difference can be significant: p is at least 2 / 2^n."""
    return int(np.log2(2 / threshold(models))) + 1


def containment_groups(classes: Mapping[str, Collection[str]]) -> pd.Series:
    """Number the groups of classes linked by one lying at least 80% inside another."""
    sizes = np.array([len(words) for words in classes.values()])
    columns = pd.factorize(np.array([w for words in classes.values() for w in words], object))[0]
    has = sparse.csr_array((np.ones(len(columns)), columns, np.append(0, sizes.cumsum())))
    shared = (has @ has.T).tocoo()
    shared.data = shared.data / sizes[shared.row] >= CONTAINMENT
    shared.eliminate_zeros()
    return pd.Series(connected_components(shared, directed=False)[1], index=list(classes))


def bootstrap_interval(scores: Matrix, groups: Vector, seed: int = 0) -> Matrix:
    """Rows of the 2.5th and 97.5th percentile of each column's mean, resampling whole groups.

    Under five groups the percentiles would mislead, and are NaN.
    """
    by_group = pd.DataFrame(scores).groupby(np.asarray(groups))
    sums, sizes = by_group.sum().to_numpy(), by_group.size().to_numpy()
    if len(sizes) < MIN_GROUPS:
        return np.full((2, sums.shape[1]), np.nan)
    generator, chances = np.random.default_rng(seed), np.full(len(sizes), 1 / len(sizes))
    draws = (generator.multinomial(len(sizes), chances, RESAMPLES // 11) for _ in range(11))
    means = np.concatenate([counts @ sums / (counts @ sizes)[:, None] for counts in draws])
    return np.percentile(means, [2.5, 97.5], axis=0)
