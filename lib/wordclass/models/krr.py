"""KRR, the model that goes past the paper's, as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.utils.validation import validate_data

from wordclass.arrays import Matrix, Vector
from wordclass.errors import InputError
from wordclass.models import ridge
from wordclass.models.base import Ranker, is_between
from wordclass.models.sample import check_size

_FOR_THRESHOLD = 500  # negatives; scoring them all would take as long as fitting


class KRR(Ranker):
    """RBF kernel ridge on the hardest of any number of negatives. Nothing is tuned per class."""

    def __init__(self, gamma: float = 1.0, penalty: float = 0.5) -> None:
        self.gamma = gamma
        self.penalty = penalty

    def fit(self, X: Any, y: Any) -> Self:
        """Fit on rows labelled 1 (member) or 0 (negative, and surely no member)."""
        X, y = validate_data(self, X, y, dtype=np.float32)
        if set(y.tolist()) != {0, 1}:
            raise InputError("KRR needs members, labelled 1, and negatives, labelled 0.")
        if not (is_between(self.gamma, np.inf) and is_between(self.penalty, np.inf)):
            raise InputError(f"gamma and penalty must be positive numbers, unlike {self!r}'s.")
        check_size(int(y.sum()), 0)
        model = ridge.fit_hardest(X[y == 1], X[y == 0], self.gamma, self.penalty)
        self.fit_ = model._replace(factor=np.empty(0))  # large, and scoring does not need it
        self._set_threshold(X[y == 0][:_FOR_THRESHOLD])
        return self

    def _score(self, queries: Matrix) -> Vector:
        return self.fit_.scores(queries.astype(np.float32, copy=False))
