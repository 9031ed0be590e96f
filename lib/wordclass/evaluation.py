"""The paper's protocol: every model on every class in every space."""

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from wordclass.errors import InputError, InputWarning
from wordclass.krr import KRR
from wordclass.models import MODELS, Model
from wordclass.plan import Plan
from wordclass.result import Result
from wordclass.runner import Runner
from wordclass.splits import Sizes


def evaluate(
    vectors: Any,
    classes: Any,
    models: str | Sequence[str] | Mapping[str, Any] | None = None,
    *,
    members: int | None = None,
    targets: int | None = None,
    distractors: int | None = None,
    negatives: int | None = None,
    limit: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
    cache: bool | str | os.PathLike[str] = True,
) -> Result:
    """Tune each model on each class, and rank the class's targets among its distractors.

    `vectors` is one space, or a list or named mapping of several, which then share their splits.
    `models` are keys of `MODELS` (all by default) or `KRR`, or a mapping from names to estimators.
    A size left unset is the paper's (200, 50, 999 and 2,000), or as near as the data allows.
    `limit` takes a seeded sample of the classes. `jobs=-1` uses every core, and `scheduler` is the
    address of a Dask scheduler. `cache` may be a folder, or False to neither read nor write one.
    """
    estimators, runner = resolve_models(models), Runner(jobs, scheduler, cache)
    plan = Plan.of(vectors, classes, Sizes(members, targets, distractors, negatives), seed, limit)
    result = Result(plan, estimators, runner)
    for note in result.warnings:
        warnings.warn(note, InputWarning, stacklevel=2)
    return result


def resolve_models(models: str | Sequence[str] | Mapping[str, Any] | None) -> dict[str, Any]:
    """Estimators by name, with their grids checked."""
    if not isinstance(models, Mapping):
        keys = (
            models.split(",") if isinstance(models, str) else MODELS if models is None else models
        )
        keys = [str(key).strip() for key in keys]
        known: dict[str, Any] = {**MODELS, "KRR": KRR}
        if unknown := [key for key in keys if key not in known]:
            raise InputError(f"No model is named {unknown[0]!r}. The models: {', '.join(known)}.")
        models = {key: known[key]() for key in keys}
    if not models:
        raise InputError("No models were given.")
    for model in models.values():
        if isinstance(model, Model):
            model.settings()
    return dict(models)
