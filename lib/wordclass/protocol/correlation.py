"""Rank correlations of many columns with people's ratings, and their bootstrap over the items."""

import numpy as np
import pandas as pd

from wordclass._support.chance import seeded
from wordclass.arrays import Matrix, Vector
from wordclass.protocol import statistics

MEASURES = ("spearman", "kendall")


def tied(scores: Vector, tolerance: float) -> Vector:
    """Number the scores in order, with one number for a run that is within a tolerance."""
    levels, start, level = np.empty(len(scores)), -np.inf, 0
    for position in np.argsort(scores):
        if scores[position] > start + tolerance:
            start, level = scores[position], level + 1
        levels[position] = level
    return levels


def _order(values: Vector) -> Matrix:
    return np.sign(np.subtract.outer(values, values))


def correlations(scores: Vector, ratings: Vector, counts: Matrix) -> tuple[Vector, Vector]:
    """Spearman's rho and Kendall's tau-b, for each row of how many times each item is counted.

    Where either side is constant, both are NaN.
    """
    x, y = _order(scores), _order(ratings)
    u, v = counts @ x.T, counts @ y.T  # twice each item's rank, less the mean

    def over_items(products: Matrix) -> Vector:
        return np.einsum("ij,ij->i", counts, products)

    with np.errstate(invalid="ignore"):
        rho = over_items(u * v) / np.sqrt(over_items(u * u) * over_items(v * v))
        both, left, right = (over_items(counts @ pairs) for pairs in (x * y, x * x, y * y))
        return rho, both / np.sqrt(left * right)


def draws(scores: pd.DataFrame, ratings: Vector, name: str) -> dict[str, pd.DataFrame]:
    """For each measure, the columns' correlations in row 0, and then in resamples of the items."""
    size = len(scores)
    resamples = seeded(0, "items", name).multinomial(
        size, np.full(size, 1 / size), statistics.RESAMPLES
    )
    counts = np.vstack([np.ones(size), resamples])
    found = np.array([correlations(column, ratings, counts) for column in scores.to_numpy().T])
    return {m: pd.DataFrame(found[:, n].T, columns=scores.columns) for n, m in enumerate(MEASURES)}


def clustered(table: pd.DataFrame, ratings: str, reference: str) -> pd.DataFrame:
    """Spearman's correlation of each column with the ratings, tested against one column's.

    The rows are clustered by the first level of their index: the interval resamples clusters, and
    the randomization test swaps two columns within clusters.
    """
    ranked = table.rank()
    scores = (ranked - ranked.mean()) / ranked.std(ddof=0)
    people = scores.pop(ratings)
    parts = {"xy": scores.mul(people, axis=0), "xx": scores**2, "yy": people.to_frame() ** 2}
    clusters = pd.concat(parts, axis=1).groupby(level=0).sum(min_count=1)
    sums = statistics.draws(clusters, clusters.index.to_series())
    rho = sums["xy"] / np.sqrt(sums["xx"].mul(sums["yy"][ratings], axis=0))
    p = statistics.randomization_test(clusters["xy"].fillna(0).to_numpy())
    found = statistics.summary(rho, "correlation").assign(p=p[scores.columns.get_loc(reference)])
    return found.assign(p=found["p"].where(found["correlation"].notna()), pairs=len(table))
