"""What every model shares: the estimator interface and the one tuning loop."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from numbers import Real
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from wordclass.arrays import Matrix, Vector
from wordclass.errors import InputError
from wordclass.models.sample import FOLDS, Sample
from wordclass.ranking import mrr, ranks

MIN_MEMBERS_TO_TUNE = 10
NEAR_TIE = 0.001
OUTSCORED = 0.95

Setting = dict[str, Any]
Grid = float | str | Sequence[float | str]
"""A value fixes a parameter, and a list is searched."""


class Parameter(NamedTuple):
    """A tuned parameter: the values it may take, and the one for when tuning is impossible."""

    description: str
    allows: Callable[[Any], bool]
    default: Any


def positive(default: float) -> Parameter:
    """A parameter that is any positive number."""
    return Parameter("a positive number", lambda value: is_between(value, np.inf), default)


def one_of(*values: str, default: str) -> Parameter:
    """A parameter that is one of a few names."""
    return Parameter(f"one of {', '.join(values)}", lambda value: value in values, default)


def is_between(value: Any, limit: float) -> bool:
    """Whether a value is a number above 0 and below a limit."""
    return isinstance(value, Real) and 0 < float(value) < limit


def labels_of(X: Matrix, y: Any) -> Vector:
    """One label for each row; without `y`, all are members."""
    y = np.ones(len(X)) if y is None else np.asarray(y)
    if y.shape != (len(X),) or not np.isin(y, (0, 1)).all():
        raise InputError("y needs one label for each row of X: 1 (member) or 0 (negative).")
    return y


class Ranker(ClassifierMixin, BaseEstimator):
    """What scikit-learn's tools ask of a classifier, for a model that only ranks."""

    threshold_: float

    def decision_function(self, X: Any) -> Vector:
        """Score each row."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=[np.float64, np.float32], reset=False)
        # In blocks, so that scoring a whole vocabulary takes little memory.
        return np.concatenate([self._score(X[i : i + 2048]) for i in range(0, len(X), 2048)])

    @property
    def classes_(self) -> Vector:
        """The labels of negatives and of members."""
        check_is_fitted(self)
        return np.array([0, 1])

    def _score(self, queries: Matrix) -> Vector:
        raise NotImplementedError

    def _set_threshold(self, negatives: Matrix) -> None:
        # A setting is chosen for its ranking, and may put every word on one side of zero.
        scores = self._score(negatives) if len(negatives) else [np.nan]
        self.threshold_ = float(np.quantile(scores, OUTSCORED))

    def predict(self, X: Any) -> Vector:
        """1 for each row that outscores 95% of the training negatives, and 0 for the others."""
        scores = self.decision_function(X)
        if np.isnan(self.threshold_):
            raise InputError(f"To predict, {type(self).__name__} must be fitted with negatives.")
        return (scores > self.threshold_).astype(int)

    def score(self, X: Any, y: Any) -> float:
        """The MRR of the rows labelled 1 among those labelled 0, which `GridSearchCV` maximises."""
        scores = self.decision_function(X)
        is_member = labels_of(scores, y) == 1
        return mrr(ranks(scores[is_member], scores[~is_member]))


class Model(Ranker):
    """A scoring function for one class: the higher `decision_function`, the likelier a member.

    After `fit`, `best_params_` is the chosen setting. If there was a choice, `cv_results_` has
    every setting's cross-validated MRR and `best_score_` the chosen one's (otherwise NaN).
    """

    tuned: ClassVar[Mapping[str, Parameter]] = {}
    needs_negatives: ClassVar[bool] = False
    view: ClassVar[str] = ""
    random_state: int

    def fit(self, X: Any, y: Any = None) -> Self:
        """Tune and fit on rows labelled 1 (member) or 0 (negative); without `y`, all are 1."""
        X = validate_data(self, X, dtype=[np.float64, np.float32])
        y = labels_of(X, y)
        self.fit_sample(Sample(X[y == 1], X[y == 0]))
        self._set_threshold(X[y == 0])
        return self

    def fit_sample(self, sample: Sample) -> Self:
        """As `fit`, on a sample whose products other models may share."""
        if not len(sample.members):
            raise InputError("There are no members to fit.")
        if self.needs_negatives and not len(sample.negatives):
            raise InputError(f"{type(self).__name__} needs negatives, and there are none.")
        self.n_features_in_ = sample.vectors.shape[1]
        self.cv_results_: dict[str, Any] = {"params": [], "mean_test_score": np.empty(0)}
        self.best_score_ = np.nan
        self.best_params_ = self._choose(sample)
        self._fit(sample, **self.best_params_)
        return self

    def settings(self) -> list[Setting]:
        """The whole grid, the simplest setting first."""
        grids = []
        for name, parameter in self.tuned.items():
            value = getattr(self, name)
            grid = [value] if isinstance(value, str) or not np.iterable(value) else list(value)
            if not grid or not all(map(parameter.allows, grid)):
                raise InputError(f"{name} must be {parameter.description}, not {value!r}.")
            grids.append([v.item() if isinstance(v, np.generic) else v for v in grid])
        return [dict(zip(self.tuned, values, strict=True)) for values in product(*grids)]

    def _choose(self, sample: Sample) -> Setting:
        settings, members = self.settings(), len(sample.members)
        tunable = members >= MIN_MEMBERS_TO_TUNE and len(sample.negatives) >= FOLDS
        if len(settings) > 1 and tunable:
            settings = self._feasible(settings, members - -(-members // FOLDS))
            return self._tune(sample, settings)
        return max(
            self._feasible(settings, members),
            key=lambda setting: sum(setting[k] == p.default for k, p in self.tuned.items()),
        )

    def _feasible(self, settings: list[Setting], members: int) -> list[Setting]:
        feasible = [setting for setting in settings if self._members_needed(setting) <= members]
        if not feasible:
            raise InputError(f"{self!r} needs more than the {members} members it would train on.")
        return feasible

    def _tune(self, sample: Sample, settings: list[Setting]) -> Setting:
        """Maximise the MRR of held-out members against the negatives held out with them."""
        folds = sample.folds(self.random_state)
        total = np.zeros(len(settings))
        for held, scores in zip(folds, self._held_out(sample, settings, folds), strict=True):
            count = np.count_nonzero(held & sample.is_member)
            total += [(1 / ranks(row[:count], row[count:])).sum() for row in scores]
        means = total / len(sample.members)
        best = int(np.argmax(means >= means.max() - NEAR_TIE))
        self.cv_results_ = {"params": settings, "mean_test_score": means}
        self.best_score_ = float(means[best])
        return settings[best]

    def _members_needed(self, setting: Setting) -> int:
        return 1

    def _held_out(
        self, sample: Sample, settings: list[Setting], folds: list[Vector]
    ) -> list[Matrix]:
        """For each fold, one row per setting of the held-out words' scores."""
        return [self._fold_scores(sample, settings, held) for held in folds]

    def _fold_scores(self, sample: Sample, settings: list[Setting], held: Vector) -> Matrix:
        raise NotImplementedError

    _fit: Callable[..., None]
    """Fit on the whole sample; the chosen setting comes as keyword arguments."""
