"""Significance and uncertainty over classes."""

from collections.abc import Collection, Mapping
from itertools import combinations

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
_BLOCK = 64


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
    holders = has.T.tocsr()
    group = np.arange(len(sizes))
    # A block of classes at a time, since nearly every two classes may share a word.
    for start in range(0, len(sizes), _BLOCK):
        shared = (has[start : start + _BLOCK] @ holders).tocoo()
        inside = shared.data / sizes[start + shared.row] >= CONTAINMENT
        links = group[start + shared.row[inside]], group[shared.col[inside]]
        graph = sparse.coo_array((np.ones(len(links[0])), links), (len(sizes), len(sizes)))
        group = connected_components(graph, directed=False)[1][group]
    return pd.Series(pd.factorize(group)[0], index=list(classes))


def bootstrap(scores: Matrix, groups: Vector, seed: int = 0) -> Matrix:
    """Each column's mean in each resample of whole groups.

    Under five groups the resamples would mislead, and are NaN.
    """
    by_group = pd.DataFrame(scores).groupby(np.asarray(groups))
    sums, sizes = by_group.sum().to_numpy(), by_group.count().to_numpy()
    if len(sizes) < MIN_GROUPS:
        return np.full((RESAMPLES, sums.shape[1]), np.nan)
    generator, chances = np.random.default_rng(seed), np.full(len(sizes), 1 / len(sizes))
    draws = (generator.multinomial(len(sizes), chances, RESAMPLES // 101) for _ in range(101))
    with np.errstate(invalid="ignore"):  # a resample may miss every class that a column has
        return np.concatenate(
            [(counts := d.astype(float)) @ sums / (counts @ sizes) for d in draws]
        )


def draws(scores: pd.DataFrame, groups: pd.Series, seed: int = 0) -> pd.DataFrame:
    """The columns' means in row 0, and in every other row their means in a resample.

    Arithmetic on such frames carries the uncertainty along, and `summary` ends it.
    """
    resampled = bootstrap(scores.to_numpy(float), groups[scores.index].to_numpy(), seed)
    return pd.DataFrame(np.vstack([scores.mean(), resampled]), columns=scores.columns)


def summary(drawn: pd.DataFrame, name: str = "mean") -> pd.DataFrame:
    """For each column of draws, the observed value and its 95% interval."""
    low, high = drawn.iloc[1:].quantile([0.025, 0.975]).to_numpy()
    return pd.DataFrame({name: drawn.iloc[0], "low": low, "high": high})


def means(scores: pd.DataFrame, groups: pd.Series, name: str = "mean") -> pd.DataFrame:
    """Each column's mean over the classes, with its 95% interval."""
    return summary(draws(scores, groups), name)


def pairwise(scores: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """For each pair of columns: the first's mean gain, its interval, and the randomization test."""
    pairs = list(combinations(range(scores.shape[1]), 2))
    first, second = (list(side) for side in zip(*pairs, strict=True)) if pairs else ([], [])
    names = [scores.columns[first], scores.columns[second]]
    gains = pd.DataFrame(
        scores.values[:, first] - scores.values[:, second],
        scores.index,
        pd.MultiIndex.from_arrays(names, names=["first", "second"]),
    )
    p = randomization_test(scores.values)[first, second]
    table = means(gains, groups, "gain")
    return table.assign(p=p, significant=p < threshold(scores.shape[1]))


def describe_pairwise(columns: int, classes: int) -> str:
    """How `pairwise` decides, in a sentence or two."""
    rule = (
        "For each model, the first space's gain in MRR over the second on the same splits, with a "
        "95% interval. It is "
        f"significant if a sign-flip test over the classes gives p below {threshold(columns):.3g}."
    )
    needed = classes_needed(columns)
    return rule + f" Under {needed} classes, none can be." * (classes < needed)
