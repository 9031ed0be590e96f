"""Kernel ridge regression from members (1) and negatives (0): the arithmetic of KRR and `expand`.

Far from every training word the score is 0, so no intercept is needed.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cho_solve, cholesky, lapack

from wordclass.arrays import Matrix, Vector

FIRST_NEGATIVES, HARDEST = 500, (800, 800, 600)
STILL_CONSIDERED = 0.4
_BLOCK = 1024


def rbf(rows: Matrix, columns: Matrix, gamma: float) -> Matrix:
    """exp(-gamma |u - v|^2) for every pair."""

    def extended(vectors: Matrix, side: int) -> Matrix:
        extra = [
            -0.5 * np.einsum("ij,ij->i", vectors, vectors),
            np.ones(len(vectors), vectors.dtype),
        ]
        return np.column_stack([vectors, *extra[::side]])

    # With the squared lengths as columns, one matrix product gives all the exponents.
    exponents = extended(rows, 1) @ (2 * gamma * extended(columns, -1)).T
    return np.exp(exponents, out=exponents)


class Fit(NamedTuple):
    """The training words, their weights, and the Cholesky factor that gave those."""

    words: Matrix
    labels: Vector
    weights: Vector
    gamma: float
    factor: Matrix

    def scores(self, queries: Matrix) -> Vector:
        """Each row's score; about 1 for a member."""
        blocks = (queries[i : i + _BLOCK] for i in range(0, max(1, len(queries)), _BLOCK))
        return np.concatenate([rbf(b, self.words, self.gamma) @ self.weights for b in blocks])

    def left_out(self) -> Vector:
        """The score that each training word would get from a fit without it."""
        inverse, _ = lapack.get_lapack_funcs("trtri", [self.factor])(self.factor)
        return self.labels - self.weights / np.einsum("ij,ij->i", inverse, inverse)


def fit(members: Matrix, negatives: Matrix, gamma: float, penalty: float | Vector) -> Fit:
    """Solve (K + penalty I) weights = labels. A word with a smaller penalty counts for more."""
    words = np.concatenate([members, negatives])
    labels = (np.arange(len(words)) < len(members)).astype(words.dtype)
    kernel = rbf(words, words, gamma)
    kernel[np.diag_indices(len(words))] += penalty
    factor = cholesky(kernel.T, overwrite_a=True, check_finite=False)
    return Fit(words, labels, cho_solve((factor, False), labels, check_finite=False), gamma, factor)


def fit_hardest(members: Matrix, negatives: Matrix, gamma: float, penalty: float) -> Fit:
    """Fit on the negatives that matter, found in a few rounds, however many there are.

    A negative that already scores below 0 does no harm, so it makes room for one that scores high.
    """
    active, rest = np.split(negatives, [FIRST_NEGATIVES])
    for count in HARDEST:
        model = fit(members, active, gamma, penalty)
        needed = model.weights[len(members) :] < 0
        rest = np.concatenate([rest, active[~needed]])
        order = np.argsort(-model.scores(rest), kind="stable")
        active = np.concatenate([active[needed], rest[order[:count]]])
        rest = rest[order[count : max(3 * count, int(STILL_CONSIDERED * len(rest)))]]
    return fit(members, active, gamma, penalty)
