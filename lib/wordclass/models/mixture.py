"""Gaussian mixtures by EM, step for step as in scikit-learn, without its d x d factorisations."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri
from sklearn.exceptions import ConvergenceWarning

from wordclass._support.jit import jit
from wordclass.arrays import Matrix, Vector
from wordclass.errors import InputError
from wordclass.models.sample import squares

TOLERANCE = 1e-3
MAX_ITERATIONS = 100
NEGLIGIBLE = 1e-22  # a member's share of a component that is lost in rounding beside the ridge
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
def _moments(vectors: Matrix, shares: Matrix) -> tuple[Matrix, Matrix]:
    """Each component's means and variances. Most shares are nil, which BLAS could not skip."""
    means, mean_squares = np.zeros((2, len(shares), vectors.shape[1]))
    for point in range(len(vectors)):
        for k in range(len(shares)):
            share = shares[k, point]
            if share > NEGLIGIBLE:
                for axis in range(vectors.shape[1]):
                    means[k, axis] += share * vectors[point, axis]
                    mean_squares[k, axis] += share * vectors[point, axis] ** 2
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


class _AxisAligned:
    """All the components of a mixture with spherical or diagonal covariances."""

    def __init__(self, members: Points, shares: Matrix, ridge: float, spherical: bool) -> None:
        self.means, variances = _moments(members.vectors, shares)
        if spherical:
            variances[:] = variances.sum(axis=1, keepdims=True) / variances.shape[1]
        self.precisions = 1 / (variances + ridge)
        self.constants = (_LOG_2PI - np.log(self.precisions)).sum(axis=1, keepdims=True)

    def __call__(self, points: Points) -> Matrix:
        return (
            _scaled_distances(points.vectors, self.means, self.precisions) + self.constants
        ) / -2


def _whitener(scatter: Matrix, ridge: float) -> tuple[Matrix, float]:
    """The inverse Cholesky factor, and the log-determinant, of a matrix plus a ridge."""
    scatter.flat[:: len(scatter) + 1] += ridge
    factor, failed = dpotrf(scatter, lower=True)
    if failed:
        raise InputError(
            "The vectors are too long for this ridge: normalise them or raise `ridge`."
        )
    return dtrtri(factor, lower=True)[0], 2 * np.log(factor.diagonal()).sum()


class _FullRank:
    """A component with more members than dimensions."""

    def __init__(self, members: Points, rows: Vector, shares: Vector, ridge: float) -> None:
        self.mean = shares @ members.vectors[rows]
        deviations = np.sqrt(shares)[:, None] * (members.vectors[rows] - self.mean)
        self.whitener, log_det = _whitener(deviations.T @ deviations, ridge)
        self.constant = len(self.mean) * _LOG_2PI + log_det

    def __call__(self, points: Points) -> Vector:
        return (squares((points.vectors - self.mean) @ self.whitener.T) + self.constant) / -2


class _LowRank:
    """A component with few members, whose covariance is A'A + ridge I for a short, wide A.

    By Woodbury's identity the squared Mahalanobis distance of z = x - mean is
    (|z|^2 - z'A'(AA' + ridge I)^-1 Az) / ridge, which needs only inner products with the members.
    """

    def __init__(self, members: Points, rows: Vector, shares: Vector, ridge: float) -> None:
        gram, roots, size = (
            members.products[rows][:, rows],
            np.sqrt(shares),
            members.vectors.shape[1],
        )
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
        distances = points.squares - 2 * self.shares @ products + self.mean_square
        explained = squares((self.projection @ products - self.origin).T)
        return ((distances - explained) / self.ridge + self.constant) / -2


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


@dataclass
class Mixture:
    """Weights, and a function from points to one row of log-densities per component."""

    log_weights: Vector
    components: _AxisAligned | _Full

    def posterior(self, points: Points) -> tuple[Vector, Matrix]:
        """Each point's log-density, and each component's responsibility for it (the E step)."""
        joint = self.components(points) + self.log_weights[:, None]
        top = joint.max(axis=0)
        joint -= top
        # Below -500 a term is nothing, and denormal numbers would slow every later product.
        odds = np.exp(joint, out=np.zeros_like(joint), where=joint > -500)
        total = odds.sum(axis=0)
        return top + np.log(total), odds / total


def _maximise(members: Points, responsibilities: Matrix, covariance: str, ridge: float) -> Mixture:
    """The M step."""
    sizes = responsibilities.sum(axis=1) + 10 * np.finfo(float).eps
    shares, log_weights = (
        np.divide(responsibilities, sizes[:, None], order="C"),
        np.log(sizes / sizes.sum()),
    )
    if covariance == "full":
        return Mixture(log_weights, _Full(members, shares, ridge))
    return Mixture(log_weights, _AxisAligned(members, shares, ridge, covariance == "spherical"))


def fit_mixture(members: Points, start: Matrix, covariance: str, ridge: float) -> Mixture:
    """Run EM from `start`, which has one row of responsibilities per component."""
    mixture, previous, bound = _maximise(members, start, covariance, ridge), start, -np.inf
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
