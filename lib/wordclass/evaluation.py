"""The paper's protocol: every model on every class in every space."""

import os
import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

from wordclass.cache import Cache
from wordclass.classes import load_classes
from wordclass.coverage import restrict
from wordclass.errors import InputError, InputWarning
from wordclass.models import MODELS, Model
from wordclass.models.sample import check_size
from wordclass.paths import cache_dir
from wordclass.progress import progress_bar
from wordclass.result import Result
from wordclass.scoring import Outcome, Task
from wordclass.splits import Sizes, Splits
from wordclass.vectors import Space, load_spaces
from wordclass.workers import run_tasks


def evaluate(
    vectors: Any,
    classes: Any,
    models: str | Sequence[str] | Mapping[str, Any] | None = None,
    *,
    members: int = Sizes.members,
    targets: int = Sizes.targets,
    distractors: int = Sizes.distractors,
    negatives: int = Sizes.negatives,
    limit: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
    cache: bool | str | os.PathLike[str] = True,
) -> Result:
    """Tune each model on each class, and rank the class's targets among its distractors.

    `vectors` is one space, or a list or named mapping of several, which then share their splits.
    `models` are keys of `MODELS` (all by default), or a mapping from names to estimators.
    `limit` takes a seeded sample of the classes. `jobs=-1` uses every core, and `scheduler` is the
    address of a Dask scheduler. `cache` may be a folder, or False to neither read nor write one.
    """
    sizes = Sizes(members, targets, distractors, negatives)
    check_size(sizes.members, sizes.negatives)
    if not isinstance(jobs, Integral) or jobs == 0:
        raise InputError(f"jobs must be a number of processes, or -1 for all cores, not {jobs!r}.")
    estimators, listed = resolve_models(models), load_classes(classes)
    spaces = load_spaces(vectors)
    splits = Splits(restrict(listed, spaces), sizes, seed)
    names = splits.sample(limit)
    folder = cache_dir() / "results" if cache is True else Path(cache) if cache else None
    pairs = [(space, name) for space in spaces for name in names]
    outcomes = _outcomes(
        pairs, splits, estimators, jobs, scheduler, Cache(folder) if folder else None
    )
    result = Result(spaces, listed, splits, estimators, limit, outcomes)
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
        if unknown := [key for key in keys if key not in MODELS]:
            raise InputError(f"No model is named {unknown[0]!r}. The models: {', '.join(MODELS)}.")
        models = {key: MODELS[key]() for key in keys}
    if not models:
        raise InputError("No models were given.")
    for model in models.values():
        if isinstance(model, Model):
            model.settings()
    return dict(models)


def _outcomes(
    pairs: list[tuple[Space, str]],
    splits: Splits,
    models: dict[str, Any],
    jobs: int,
    scheduler: str | None,
    cache: Cache | None,
) -> dict[tuple[str, str, str], Outcome]:
    """Read what the cache has and compute the rest, storing each class as soon as it ends."""

    def task(pair: int, names: Sequence[str]) -> Task:
        space, name = pairs[pair]
        members, targets, distractors, negatives = (space[words] for words in splits[name])
        return Task(members, targets, distractors, negatives, {key: models[key] for key in names})

    found: list[dict[str, Outcome]] = [{} for _ in pairs]
    entries: list[dict[str, Path]] = [{} for _ in pairs]
    if cache:
        for pair in range(len(pairs)):
            for key, entry in cache.entries(task(pair, list(models))).items():
                if outcome := cache.read(entry):
                    found[pair][key] = outcome
                else:
                    entries[pair][key] = entry
    todo = [pair for pair in range(len(pairs)) if len(found[pair]) < len(models)]
    if todo:
        tasks = (task(pair, [key for key in models if key not in found[pair]]) for pair in todo)
        with progress_bar(splits.classes.name, len(pairs), len(pairs) - len(todo)) as bar:
            for position, computed in run_tasks(tasks, len(todo), jobs, scheduler):
                found[todo[position]] |= computed
                for key, entry in entries[todo[position]].items():
                    assert cache is not None
                    cache.write(entry, computed[key])
                bar.update()
    return {
        (space.name, name, key): outcomes[key]
        for (space, name), outcomes in zip(pairs, found, strict=True)
        for key in models
    }
