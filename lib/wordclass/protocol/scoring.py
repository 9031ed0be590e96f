"""The unit of work: fit models to one class in one space, and rank its targets."""

import warnings
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from threadpoolctl import ThreadpoolController

from wordclass._support.fingerprint import fingerprint
from wordclass.arrays import Matrix, Vector
from wordclass.errors import InputError
from wordclass.models.base import Model
from wordclass.models.sample import Sample
from wordclass.ranking import ranks

# Taken at import, so that it describes the code that is running.
CODE = fingerprint(
    "arrays.py", "ranking.py", "_support/jit.py", "models/*.py", "protocol/scoring.py",
    libraries=["numpy", "scipy", "numba"],
)  # fmt: skip


class Task(NamedTuple):
    """All that a worker needs. In a tuple, Dask sends the arrays with the task and can resend."""

    members: Matrix
    targets: Matrix
    distractors: Matrix
    negatives: Matrix
    models: dict[str, Any]
    code: str = CODE


class Outcome(NamedTuple):
    """What one model made of the targets, the setting that it chose, and any warnings it gave.

    `values` are the targets' ranks or, in a task with no distractors, their scores.
    """

    values: list[Any]
    params: dict[str, Any]
    warnings: list[str]


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def _scores(fitted: Any, queries: Matrix) -> Vector:
    if hasattr(fitted, "decision_function"):
        return fitted.decision_function(queries)
    return fitted.predict_proba(queries)[:, 1]


def score(task: Task) -> dict[str, Outcome]:
    """Fit each model on the members and negatives; only then show it the test words."""
    if task.code != CODE:
        raise InputError(
            "A worker has other versions of wordclass, numpy, scipy or numba than this process. "
            "Install the same everywhere, and restart both."
        )
    sample = cache(lambda: Sample(task.members, task.negatives))
    labels = np.repeat([1, 0], [len(task.members), len(task.negatives)])
    queries = np.concatenate([task.targets, task.distractors])
    outcomes = {}
    # One thread, so that sums are added in one order however many workers there are.
    with _threads().limit(limits=1):
        for name, model in task.models.items():
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                if isinstance(model, Model):
                    fitted = clone(model).fit_sample(sample())
                else:
                    fitted = clone(model).fit(np.vstack([task.members, task.negatives]), labels)
                scores = np.split(_scores(fitted, queries), [len(task.targets)])
            messages = sorted({str(warning.message) for warning in caught})
            params = getattr(fitted, "best_params_", {})
            values = ranks(*scores) if len(task.distractors) else scores[0]
            outcomes[name] = Outcome(values.tolist(), params, messages)
    return outcomes
