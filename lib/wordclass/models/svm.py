"""The support vector machines: 1-SVM, SVM_L and SVM_R."""

import warnings
from itertools import groupby

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from wordclass.arrays import Matrix, Vector
from wordclass.models import smo
from wordclass.models.base import Grid, Model, Parameter, Setting, is_between, one_of, positive
from wordclass.models.sample import Sample, squares

NUS = tuple(step / 20 for step in range(1, 11))


def kernel_from(
    gram: Matrix, rows: Vector, columns: Vector, kind: str, gamma: float, out: Matrix | None = None
) -> Matrix:
    """Turn inner products, and the squared lengths of their rows and columns, into a kernel."""
    if kind == "linear":
        return gram
    if kind == "poly":
        scaled = gamma * gram
        return scaled * scaled * scaled
    out = np.empty_like(gram) if out is None else out
    rows, columns = (gamma * rows).astype(gram.dtype), (gamma * columns).astype(gram.dtype)
    for start in range(0, len(gram), 32):  # a block stays in the processor's cache for all 4 steps
        block = np.multiply(gram[start : start + 32], 2 * gamma, out=out[start : start + 32])
        block -= rows[start : start + 32, None]
        block -= columns
        np.exp(block, out=block)
    return out


class _KernelModel(Model):
    """Scores a word by a weighted sum of its kernel with the support vectors."""

    intercept_: float

    def _keep(self, vectors: Matrix, beta: Vector, kind: str, gamma: float) -> None:
        self.support_vectors_, self.dual_coef_ = vectors[beta != 0], beta[beta != 0]
        self.kernel_, self.gamma_ = kind, gamma

    def _check(self, converged: bool) -> None:
        if not converged:
            warnings.warn(
                f"{type(self).__name__} did not converge in {smo.MAX_STEPS:,} steps, so its scores "
                "are approximate. Vectors of unit length, or a smaller C, converge sooner.",
                ConvergenceWarning,
                stacklevel=2,
            )

    def _score(self, queries: Matrix) -> Vector:
        support = self.support_vectors_
        if self.kernel_ == "linear":
            return queries @ (self.dual_coef_ @ support) + self.intercept_
        lengths = squares(queries), squares(support)
        kernel = kernel_from(queries @ support.T, *lengths, self.kernel_, self.gamma_)
        return kernel @ self.dual_coef_ + self.intercept_


class OneClassSVM(_KernelModel):
    """1-SVM: the boundary that Schölkopf et al. (2001) draw around the members alone."""

    tuned = {
        "kernel": one_of("linear", "poly", "rbf", default="rbf"),
        "nu": Parameter("between 0 and 1", lambda nu: is_between(nu, 1), 0.5),
    }

    def __init__(
        self, kernel: Grid = ("linear", "poly", "rbf"), nu: Grid = NUS, random_state: int = 0
    ) -> None:
        self.kernel = kernel
        self.nu = nu
        self.random_state = random_state

    def _kernel(
        self, sample: Sample, rows: Vector, train: Vector, kind: str
    ) -> tuple[Matrix, float]:
        spread = sample.vectors[train].var(dtype=float) * sample.vectors.shape[1]
        gamma = float(1 / spread) if spread else 1.0  # scikit-learn's "scale"
        gram = np.ascontiguousarray(sample.member_gram[rows][:, train], np.float32)
        return kernel_from(gram, sample.squares[rows], sample.squares[train], kind, gamma), gamma

    def _solve(self, kernel: Matrix, nu: float) -> tuple[Vector, float]:
        size = len(kernel)
        beta = np.clip(nu * size - np.arange(size), 0, 1).astype(float)
        state = beta, -(kernel @ beta.astype(np.float32)), np.zeros(size), np.ones(size)
        self._check(smo.solve(kernel, *state, smo.MAX_STEPS))
        return beta, smo.intercept(*state)

    def _fold_scores(self, sample: Sample, settings: list[Setting], held: Vector) -> Matrix:
        train = np.flatnonzero(sample.is_member & ~held)
        rows = np.concatenate([train, np.flatnonzero(held)])
        scores = []
        for kind, group in groupby(settings, lambda setting: setting["kernel"]):
            among, to_held = np.split(self._kernel(sample, rows, train, kind)[0], [len(train)])
            scores.append([self._solve(among, setting["nu"])[0] for setting in group] @ to_held.T)
        return np.concatenate(scores)

    def _fit(self, sample: Sample, kernel: str, nu: float) -> None:
        train = np.flatnonzero(sample.is_member)
        matrix, gamma = self._kernel(sample, train, train, kernel)
        beta, self.intercept_ = self._solve(matrix, nu)
        self._keep(sample.members, beta, kernel, gamma)


class _TwoClassSVM(_KernelModel):
    """Separates members from negatives; a setting without `gamma` has the linear kernel."""

    needs_negatives = True

    def _kind(self, sample: Sample, gamma: float | None) -> tuple[str, float]:
        # Dividing by the mean squared length lets one grid serve vectors of any scale.
        scale = float(sample.squares.mean(dtype=float)) or 1.0
        return ("linear", 0.0) if gamma is None else ("rbf", gamma / scale)

    def _path(
        self, sample: Sample, kernel: Matrix, settings: list[Setting], train: Vector
    ) -> tuple[Matrix, Matrix]:
        costs = np.array([(s["C"] * s["positive_weight"], s["C"]) for s in settings], float)
        labels = np.where(sample.is_member, 1.0, -1.0)
        betas, residuals, converged = smo.solve_path(kernel, labels, train, costs, smo.MAX_STEPS)
        self._check(converged)
        return betas, residuals

    def _held_out(
        self, sample: Sample, settings: list[Setting], folds: list[Vector]
    ) -> list[Matrix]:
        scores: list[list[Matrix]] = [[] for _ in folds]
        kernel, last = np.empty_like(sample.gram), np.nan
        for gamma, same in groupby(settings, lambda setting: setting.get("gamma")):
            group, kind = list(same), self._kind(sample, gamma)
            if gamma == 2 * last:
                kernel *= kernel
            else:
                kernel = kernel_from(sample.gram, sample.squares, sample.squares, *kind, out=kernel)
            last = gamma or np.nan
            for held, rows in zip(folds, scores, strict=True):
                residuals = self._path(sample, kernel, group, ~held)[1]
                rows.append(np.where(sample.is_member[held], 1.0, -1.0) - residuals[:, held])
        return [np.concatenate(rows) for rows in scores]

    def _fit(
        self, sample: Sample, C: float, positive_weight: float, gamma: float | None = None
    ) -> None:
        kind, member = self._kind(sample, gamma), sample.is_member
        kernel = kernel_from(sample.gram, sample.squares, sample.squares, *kind)
        (beta,), (residual,) = self._path(sample, kernel, [self.best_params_], np.ones_like(member))
        bounds = np.where(member, 0.0, -C), np.where(member, C * positive_weight, 0.0)
        self.intercept_ = smo.intercept(beta, residual, *bounds)
        self._keep(sample.vectors, beta, *kind)


class LinearSVM(_TwoClassSVM):
    """SVM_L: a hyperplane between members and negatives."""

    tuned = {"C": positive(1), "positive_weight": positive(8)}

    def __init__(
        self,
        C: Grid = (0.1, 0.2, 0.5, 1, 2, 5, 10),
        positive_weight: Grid = (1, 2, 4, 8),
        random_state: int = 0,
    ) -> None:
        self.C = C
        self.positive_weight = positive_weight
        self.random_state = random_state


class RadialSVM(_TwoClassSVM):
    """SVM_R: a boundary between members and negatives, with the RBF kernel."""

    tuned = {"gamma": positive(1), **LinearSVM.tuned}

    def __init__(
        self,
        C: Grid = (0.2, 0.5, 1, 2, 5),
        gamma: Grid = (0.2, 0.5, 1, 2),
        positive_weight: Grid = (1, 2, 4, 8),
        random_state: int = 0,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.positive_weight = positive_weight
        self.random_state = random_state
