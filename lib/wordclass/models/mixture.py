"""Gaussian mixtures by EM, step for step as in scikit-learn, without its d x d factorisations."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg.blas import dsyrk, dtrmm
from scipy.linalg.lapack import dpotrf, dtrtri
from sklearn.exceptions import ConvergenceWarning

from wordclass._support.jit import jit
from wordclass.arrays import Matrix, Vector
from wordclass.errors import InputError
from wordclass.models.sample import squares

TOLERANCE = 1e-3
MAX_ITERATIONS = 100
NEGLIGIBLE = 1e-22  # a member's share of a component that is lost in rounding beside the ridge
_NOT_QUITE_EMPTY = 10 * np.finfo(float).eps
_LOG_2PI = np.log(2 * np.pi)


class Points:
    """Vectors in float64, with the statistics that every mixture on these members reuses."""

    def __init__(self, vectors: Matrix, members: Matrix) -> None:
        self.vectors = np.ascontiguousarray(vectors, float)
        self.members = np.ascontiguousarray(members, float)
        self.squares = squares(self.vectors)

    @cached_property
    def products(self) -> Matrix:
        """One row per member, of its inner products with the points."""
        return self.members @ self.vectors.T


@jit
def _sums(rows: Matrix, shares: Matrix) -> Matrix:
    """`shares @ rows`. Most shares are nil, which BLAS could not skip."""
    sums = np.zeros((len(shares), rows.shape[1]))
    for point in range(len(rows)):
        for k in range(len(shares)):
            share, total, row = shares[k, point], sums[k], rows[point]
            if share > NEGLIGIBLE:
                for axis in range(len(row)):
                    total[axis] += share * row[axis]
    return sums


class _Spherical:
    """All the components of a mixture with one variance each."""

    def __init__(self, members: Points, shares: Matrix, ridge: float) -> None:
        size = members.vectors.shape[1]
        self.shares = shares
        # With fewer members than dimensions, their inner products are the shorter way.
        self.means = None if len(members.vectors) < size else _sums(members.vectors, shares)
        self.members = members
        self.to_members = self._products(members)
        mean_squares = np.einsum("ij,ij->i", shares, self.to_members)[:, None]
        spread = np.maximum((shares @ members.squares)[:, None] - mean_squares, 0)
        variances = spread / size + ridge
        self.scales = -0.5 / variances
        self.constants = mean_squares * self.scales - size / 2 * (_LOG_2PI + np.log(variances))

    def _products(self, points: Points) -> Matrix:
        """The inner product of each mean with each point."""
        if self.means is None:
            return _sums(points.products, self.shares)
        return self.means @ points.vectors.T

    def __call__(self, points: Points) -> Matrix:
        products = self.to_members if points is self.members else self._products(points)
        return (points.squares - 2 * products) * self.scales + self.constants


@jit
def _moments(vectors: Matrix, shares: Matrix) -> tuple[Matrix, Matrix]:
    """Each component's means and variances, in one pass like that of `_sums`."""
    means, mean_squares = np.zeros((2, len(shares), vectors.shape[1]))
    for point in range(len(vectors)):
        for k in range(len(shares)):
            share, row, first, second = shares[k, point], vectors[point], means[k], mean_squares[k]
            if share > NEGLIGIBLE:
                for axis in range(len(row)):
                    first[axis] += share * row[axis]
                    second[axis] += share * row[axis] ** 2
    return means, np.maximum(mean_squares - means * means, 0)


@jit
def _scaled_distances(vectors: Matrix, means: Matrix, precisions: Matrix) -> Matrix:
    """The squared Mahalanobis distance from each mean to each vector."""
    distances = np.empty((len(means), len(vectors)))
    for point in range(len(vectors)):
        for k in range(len(means)):
            total = 0.0
            for axis in range(vectors.shape[1]):
                total += (vectors[point, axis] - means[k, axis]) ** 2 * precisions[k, axis]
            distances[k, point] = total
    return distances


class _Diagonal:
    """All the components of a mixture with a variance on each axis."""

    def __init__(self, members: Points, shares: Matrix, ridge: float) -> None:
        self.means, variances = _moments(members.vectors, shares)
        self.precisions = 1 / (variances + ridge)
        self.constants = (_LOG_2PI - np.log(self.precisions)).sum(axis=1, keepdims=True)

    def __call__(self, points: Points) -> Matrix:
        distances = _scaled_distances(points.vectors, self.means, self.precisions)
        return (distances + self.constants) / -2


def _whitener(scatter: Matrix, ridge: float) -> tuple[Matrix, float]:
    """The inverse Cholesky factor, and the log-determinant, of a matrix plus a ridge."""
    scatter.flat[:: len(scatter) + 1] += ridge
    factor, failed = dpotrf(scatter, lower=True, overwrite_a=True)
    if failed:
        raise InputError(
            "The vectors are too long for this ridge: normalise them or raise `ridge`."
        )
    log_det = 2 * np.log(factor.diagonal()).sum()
    return dtrtri(factor, lower=True, overwrite_c=True)[0], log_det


class _FullRank:
    """A component with more members than dimensions."""

    def __init__(self, members: Points, rows: Vector, shares: Vector, ridge: float) -> None:
        deviations = members.vectors[rows]
        self.mean = shares @ deviations
        deviations -= self.mean
        deviations *= np.sqrt(shares)[:, None]
        self.whitener, log_det = _whitener(dsyrk(1.0, deviations.T, lower=True), ridge)
        self.constant = len(self.mean) * _LOG_2PI + log_det

    def __call__(self, points: Points) -> Vector:
        deviations = points.vectors - self.mean
        whitened = dtrmm(1.0, self.whitener, deviations.T, lower=True, overwrite_b=True)
        return (squares(whitened.T) + self.constant) / -2


class _LowRank:
    """A component with few members, whose covariance is A'A + ridge I for a short, wide A.

    By Woodbury's identity the squared Mahalanobis distance of z = x - mean is
    (|z|^2 - z'A'(AA' + ridge I)^-1 Az) / ridge, which needs only inner products with the members.
    """

    def __init__(self, members: Points, rows: Vector, shares: Vector, ridge: float) -> None:
        gram = members.products.take(rows, axis=0).take(rows, axis=1)
        roots, size = np.sqrt(shares), members.vectors.shape[1]
        to_mean = gram @ shares
        self.rows, self.shares, self.ridge = rows, shares, ridge
        self.mean_square = shares @ to_mean
        centred = gram - to_mean - (to_mean - self.mean_square)[:, None]
        whitener, log_det = _whitener(roots[:, None] * centred * roots, ridge)
        whitener *= roots
        self.projection = whitener - whitener.sum(axis=1, keepdims=True) * shares
        self.origin = (self.projection @ to_mean)[:, None]
        self.constant = size * _LOG_2PI + log_det + (size - len(rows)) * np.log(ridge)

    def __call__(self, points: Points) -> Vector:
        products = points.products[self.rows]
        distances = points.squares - 2 * (self.shares @ products) + self.mean_square
        projected = self.projection @ products
        projected -= self.origin
        return ((distances - squares(projected.T)) / self.ridge + self.constant) / -2


class _Full:
    """All the components of a mixture with full covariances."""

    def __init__(self, members: Points, shares: Matrix, ridge: float) -> None:
        self.components: list[_LowRank | _FullRank] = []
        for row in shares:
            rows = np.flatnonzero(row >= min(NEGLIGIBLE, row.max()))
            kind = _LowRank if len(rows) <= members.vectors.shape[1] else _FullRank
            self.components.append(kind(members, rows, row[rows], ridge))

    def __call__(self, points: Points) -> Matrix:
        return np.array([component(points) for component in self.components])


COVARIANCES: dict[str, Callable[..., Any]] = {
    "spherical": _Spherical,
    "diag": _Diagonal,
    "full": _Full,
}


@dataclass
class Mixture:
    """Weights, and a function from points to one row of log-densities per component."""

    log_weights: Vector
    components: Callable[[Points], Matrix]

    def posterior(self, points: Points) -> tuple[Vector, Matrix]:
        """Each point's log-density, and each component's responsibility for it (the E step)."""
        return _posterior(self.components(points), self.log_weights)


@jit
def _posterior(densities: Matrix, log_weights: Vector) -> tuple[Vector, Matrix]:
    components, size = densities.shape
    mixed, odds = np.empty(size), np.empty((components, size))
    for point in range(size):
        top, total = -1e300, 0.0
        for k in range(components):
            top = max(top, densities[k, point] + log_weights[k])
        for k in range(components):
            # Below -500 a term is nothing, and denormal numbers would slow every later product.
            behind = densities[k, point] + log_weights[k] - top
            odds[k, point] = np.exp(behind) if behind > -500 else 0.0
            total += odds[k, point]
        for k in range(components):
            odds[k, point] /= total
        mixed[point] = top + np.log(total)
    return mixed, odds


def _maximise(members: Points, responsibilities: Matrix, covariance: str, ridge: float) -> Mixture:
    """The M step."""
    sizes = responsibilities.sum(axis=1) + _NOT_QUITE_EMPTY
    shares = np.divide(responsibilities, sizes[:, None], order="C")
    log_weights = np.log(sizes / sizes.sum())
    return Mixture(log_weights, COVARIANCES[covariance](members, shares, ridge))


def fit_mixture(members: Points, start: Matrix, covariance: str, ridge: float) -> Mixture:
    """Run EM from `start`, which has one row of responsibilities per component."""
    mixture, previous, bound = _maximise(members, start, covariance, ridge), start, -np.inf
    if len(start) == 1:
        return mixture
    for _ in range(MAX_ITERATIONS):
        densities, responsibilities = mixture.posterior(members)
        if np.array_equal(responsibilities, previous):  # a fixed point, usual in many dimensions
            return mixture
        mixture = _maximise(members, responsibilities, covariance, ridge)
        if abs(densities.mean() - bound) < TOLERANCE:
            return mixture
        previous, bound = responsibilities, densities.mean()
    message = f"A Gaussian mixture did not converge in {MAX_ITERATIONS} iterations."
    warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return mixture
