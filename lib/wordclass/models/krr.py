"""KRR, the model that goes past the paper's, as a scikit-learn estimator."""

from math import ceil
from typing import Any, Self

import numpy as np

from wordclass.arrays import Matrix, Vector, squares
from wordclass.errors import InputError
from wordclass.models import ridge
from wordclass.models.base import Ranker, is_between
from wordclass.models.sample import check_size

_MOST_FOR_THRESHOLD = 2000  # negatives; scoring many more would take as long as fitting


def _scale(vectors: Matrix) -> float:
    """What `gamma` is divided by, so that one value serves vectors of any length.

    It was chosen for unit vectors, whose squared length is 1, or 2 with the frequency columns.
    """
    mean_square = float(squares(vectors).mean(dtype=float))
    if 0.99 < mean_square < 2.01 or mean_square == 0:
        return 1.0
    return mean_square


class KRR(Ranker):
    """KRR: kernel ridge regression, a model that we add to the paper's eight.

    It fits a smooth function that is near 1 at the members and near 0 at the negatives. It accepts
    any number of negatives, because it trains only on those that it finds most like members.

    `gamma` sets how fast the radial basis function (RBF) kernel falls with distance, and `penalty`
    is added to the kernel's diagonal. Unless the training vectors' mean squared length is from 1
    to 2, `gamma` is divided by it.
    """

    needs_negatives = True

    def __init__(self, gamma: float = 1.0, penalty: float = 0.5) -> None:
        self.gamma = gamma
        self.penalty = penalty

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to the vectors `X`. In `y`, the greater label marks members, the other negatives."""
        if not (is_between(self.gamma, np.inf) and is_between(self.penalty, np.inf)):
            raise InputError(f"gamma and penalty must be positive numbers, unlike {self!r}'s.")
        members, negatives = self._members_and_negatives(X, y)
        self._check_roles(members, negatives)
        check_size(len(members), 0)
        members = members.astype(np.float32, copy=False)
        negatives = negatives.astype(np.float32, copy=False)
        # Evenly spaced, because a list's first words are often its most frequent.
        spaced = negatives[:: ceil(len(negatives) / _MOST_FOR_THRESHOLD)]
        gamma = self.gamma / _scale(np.concatenate([members, spaced]))
        model = ridge.fit_hardest(members, negatives, gamma, self.penalty)
        self.fit_ = model._replace(factor=np.empty(0))  # large, and scoring does not need it
        self._set_threshold(spaced)
        return self

    def _score(self, queries: Matrix) -> Vector:
        return self.fit_.scores(queries.astype(np.float32, copy=False))
