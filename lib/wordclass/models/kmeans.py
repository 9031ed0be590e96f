"""k-means on a Gram matrix: the start of a Gaussian mixture."""

import numpy as np

from wordclass._support.jit import jit
from wordclass.arrays import Matrix, Vector

MAX_ITERATIONS = 300


def kmeans(gram: Matrix, clusters: int, seed: int) -> Vector:
    """Label points by greedy k-means++ and Lloyd's iterations, as scikit-learn's `KMeans` does.

    Identical points share a label, so there are fewer clusters if too few points are distinct.
    """
    generator = np.random.default_rng([seed, clusters])
    first = generator.integers(len(gram))
    draws = generator.random((clusters - 1, 2 + int(np.log(clusters))))
    labels = np.zeros(len(gram), np.int64)
    _seed(gram, first, draws, labels)
    _settle(gram, clusters, labels)
    return labels


@jit
def _approach(gram: Matrix, centre: int, nearest: Vector, out: Vector) -> float:
    """Each point's squared distance to its nearest centre, given one more; and their sum."""
    total = 0.0
    for point in range(len(gram)):
        distance = gram[centre, centre] + gram[point, point] - 2 * gram[centre, point]
        out[point] = min(nearest[point], max(distance, 0.0))
        total += out[point]
    return total


@jit
def _seed(gram: Matrix, first: int, draws: Matrix, labels: Vector) -> None:
    """Draw a few far points for each further centre, and keep the one that helps most."""
    nearest, trial = np.full(len(gram), 1e300), np.empty(len(gram))
    mass = _approach(gram, first, nearest, nearest)
    for cluster in range(len(draws)):
        best, least = 0, 1e300
        for draw in draws[cluster]:
            drawn, passed = 0, nearest[0]
            while passed < draw * mass and drawn < len(gram) - 1:
                drawn += 1
                passed += nearest[drawn]
            total = _approach(gram, drawn, nearest, trial)
            if total < least:
                best, least = drawn, total
        mass = _approach(gram, best, nearest, trial)
        for point in range(len(gram)):
            if trial[point] < nearest[point]:
                labels[point], nearest[point] = cluster + 1, trial[point]


@jit
def _settle(gram: Matrix, clusters: int, labels: Vector) -> None:
    """Move each point to its nearest centroid, until none moves."""
    size = len(gram)
    sums = np.zeros((clusters + 1, size))  # each cluster's summed inner products with each point
    before = np.full(size, clusters)  # at first every point comes from the spare row
    for _ in range(MAX_ITERATIONS):
        moved = False
        for point in range(size):
            if labels[point] != before[point]:
                source, target, row = sums[before[point]], sums[labels[point]], gram[point]
                for other in range(size):
                    source[other] -= row[other]
                    target[other] += row[other]
                before[point], moved = labels[point], True
        if not moved:
            break
        counts, inside = np.zeros(clusters), np.zeros(clusters)
        for point in range(size):
            counts[labels[point]] += 1
            inside[labels[point]] += sums[labels[point], point]
        for point in range(size):
            least = 1e300
            for k in range(clusters):
                if counts[k]:
                    distance = inside[k] / counts[k] ** 2 - 2 * sums[k, point] / counts[k]
                    if distance < least:
                        labels[point], least = k, distance


def one_hot(labels: Vector) -> Matrix:
    """One column for each label in use."""
    return (labels[:, None] == np.flatnonzero(np.bincount(labels))).astype(float)
