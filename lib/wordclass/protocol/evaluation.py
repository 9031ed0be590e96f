"""The paper's protocol: every model on every class in every space."""

import os
import warnings
from collections.abc import Callable, Collection, Mapping
from typing import Any

import pandas as pd

from wordclass.errors import InputWarning
from wordclass.inputs.vectors import load_spaces
from wordclass.models.catalogue import Models, resolve_models
from wordclass.protocol.plan import Plan
from wordclass.protocol.result import Result
from wordclass.protocol.runner import Runner, by_target
from wordclass.protocol.splits import Deal, Split


def _warn_of_losses(plan: Plan) -> None:
    for loss in plan.losses:
        warnings.warn(loss, InputWarning, stacklevel=3)


def evaluate(
    vectors: Any,
    classes: Any,
    models: Models = None,
    *,
    members: int | None = None,
    targets: int | None = None,
    distractors: int | None = None,
    negatives: int | None = None,
    limit: int | None = None,
    only: Collection[str] | None = None,
    seed: int = 0,
    repeats: int = 1,
    deal: Deal | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    cache: bool | str | os.PathLike[str] = True,
    on_plan: Callable[[Plan], None] = _warn_of_losses,
) -> Result:
    """Tune each model on each class, and rank the class's targets among its distractors.

    `vectors` is one space, or a list or named mapping of several, which then share their splits.
    `models` are keys (the paper's eight by default) and estimators, in a list or named mapping.
    A size left unset is the paper's (200, 50, 999 and 2,000), or as near as the data allows.
    `only` names the classes to evaluate, and `limit` takes a seeded sample of them.
    `repeats` deals the same classes so many times, and takes each class's mean score.
    `deal(name, split)` returns another split for a class; it is given every spare negative.
    `jobs=-1` uses every core, and `scheduler` is the address of a Dask scheduler.
    `cache` may be a folder, or False to neither read nor write one.
    `on_plan` is called before any model is fitted; by default it warns of the words left out.
    """
    estimators = resolve_models(models)
    runner = Runner(jobs, scheduler, cache)
    sizes = {
        "members": members,
        "targets": targets,
        "distractors": distractors,
        "negatives": negatives,
    }
    plan = Plan.of(vectors, classes, limit=limit, only=only, seed=seed, deal=deal, **sizes)
    on_plan(plan)
    result = Result(plan, estimators, runner, repeats)
    for warning in result.model_warnings:
        warnings.warn(warning, InputWarning, stacklevel=2)
    return result


def score_splits(
    vectors: Any, splits: Mapping[str, Split], models: Models = None, **workers: Any
) -> pd.DataFrame:
    """Fit on splits of your own: each target's `rank` or, with no distractors, its `score`.

    `workers` are `evaluate`'s `jobs`, `scheduler` and `cache`.
    """
    words = {word for split in splits.values() for role in split for word in role}
    spaces, estimators = load_spaces(vectors, words=words), resolve_models(models)
    outcomes = Runner(**workers).outcomes("splits", spaces, splits, estimators)
    ranked = any(split.distractors for split in splits.values())
    return by_target(outcomes, splits, "rank" if ranked else "score")
