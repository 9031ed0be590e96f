"""k-means on a Gram matrix: the start of a Gaussian mixture."""

import numpy as np

from wordclass.arrays import Matrix, Vector


def kmeans(gram: Matrix, clusters: int, seed: int) -> Vector:
    """Label points by greedy k-means++ and Lloyd's iterations, as scikit-learn's `KMeans` does.

    Identical points share a label, so there are fewer clusters if too few points are distinct.
    """
    generator = np.random.default_rng([seed, clusters])
    size, squares = len(gram), gram.diagonal()

    def distances(rows: Vector) -> Matrix:
        return np.maximum(squares[rows, None] + squares - 2 * gram[rows], 0)

    nearest, labels = distances(generator.integers(size, size=1))[0], np.zeros(size, int)
    for cluster, draws in enumerate(generator.random((clusters - 1, 2 + int(np.log(clusters)))), 1):
        mass = nearest.cumsum()
        trials = np.minimum(nearest, distances(mass.searchsorted(draws * mass[-1])))
        best = trials[trials.sum(axis=1).argmin()]
        labels[best < nearest] = cluster
        nearest = best
    indicator = np.eye(clusters)
    sums = indicator[labels].T @ gram  # each cluster's summed inner products with each point
    for _ in range(300):
        counts = np.bincount(labels, minlength=clusters)
        inside = np.bincount(labels, sums[labels, np.arange(size)], clusters)
        scale = 1 / np.maximum(counts, 1)
        centre_squares = np.where(counts > 0, inside * scale**2, np.inf)
        moved = (centre_squares[:, None] - 2 * scale[:, None] * sums).argmin(axis=0)
        changed = np.flatnonzero(moved != labels)
        if not len(changed):
            break
        sums += (indicator[moved[changed]] - indicator[labels[changed]]).T @ gram[changed]
        labels = moved
    return labels


def one_hot(labels: Vector) -> Matrix:
    """One column for each label in use."""
    return (labels[:, None] == np.flatnonzero(np.bincount(labels))).astype(float)
