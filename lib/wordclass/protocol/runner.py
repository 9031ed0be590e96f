"""Fit models to many classes: read what the cache has, and share the rest among the workers."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import effective_n_jobs

from wordclass._support.memory import check_memory
from wordclass._support.numbers import check_jobs
from wordclass._support.paths import cache_dir
from wordclass._support.progress import progress_bar
from wordclass.inputs.vectors import Space
from wordclass.models.catalogue import MODELS
from wordclass.protocol.cache import Cache
from wordclass.protocol.scoring import Outcome, Task
from wordclass.protocol.splits import Split
from wordclass.protocol.workers import run_tasks

KEYS = ["vectors", "class", "model"]


@dataclass(frozen=True)
class Runner:
    """Where the work is done, and where it is kept; the arguments are those of `evaluate`."""

    jobs: int = 1
    scheduler: str | None = None
    cache: bool | str | os.PathLike[str] = True

    def __post_init__(self) -> None:
        check_jobs(self.jobs)

    def outcomes(
        self,
        label: str,
        spaces: Sequence[Space],
        splits: Mapping[str, Split],
        models: Mapping[str, Any],
    ) -> dict[tuple[str, str, str], Outcome]:
        """The outcome for each space, class and model; a class is stored as soon as it ends."""
        pairs = [(space, name) for space in spaces for name in splits]
        folder = cache_dir() / "results" if self.cache is True else self.cache
        cache = Cache(Path(folder)) if folder else None

        def task(pair: int, keys: Iterable[str]) -> Task:
            space, name = pairs[pair]
            members, targets, distractors, negatives = (space[words] for words in splits[name])
            return Task(members, targets, distractors, negatives, {k: models[k] for k in keys})

        found: list[dict[str, Outcome]] = [{} for _ in pairs]
        entries: list[dict[str, Path]] = [{} for _ in pairs]
        if cache:
            for pair in range(len(pairs)):
                for key, entry in cache.entries(task(pair, models)).items():
                    if outcome := cache.read(entry):
                        found[pair][key] = outcome
                    else:
                        entries[pair][key] = entry
        if todo := [pair for pair in range(len(pairs)) if len(found[pair]) < len(models)]:
            workers = 0 if self.scheduler else min(effective_n_jobs(self.jobs), len(todo))
            _check_kernels(splits[pairs[todo[0]][1]], models, workers)
            tasks = (task(pair, [key for key in models if key not in found[pair]]) for pair in todo)
            with progress_bar(label, len(pairs), len(pairs) - len(todo)) as bar:
                for position, computed in run_tasks(tasks, len(todo), self.jobs, self.scheduler):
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


def _check_kernels(split: Split, models: Mapping[str, Any], workers: int) -> None:
    """Each worker's two-class SVM holds two square float32 matrices."""
    if any(isinstance(model, MODELS["SVM_L"] | MODELS["SVM_R"]) for model in models.values()):
        words = len(split.members) + len(split.negatives)
        job = f"Fitting SVMs to {words:,} words in {workers} process(es)"
        check_memory(8 * words**2 * workers, job, "Ask for fewer negatives or jobs.")


def by_target(
    outcomes: Mapping[tuple[str, str, str], Outcome],
    splits: Mapping[str, Split],
    column: str,
) -> pd.DataFrame:
    """A row for each space, class, model and target."""
    keys = pd.DataFrame(list(outcomes), columns=KEYS)
    targets = {name: splits[name].targets for name in keys["class"].unique()}
    frame = keys.loc[keys.index.repeat([len(targets[name]) for name in keys["class"]])]
    words = [word for name in keys["class"] for word in targets[name]]
    values = [value for outcome in outcomes.values() for value in outcome.values]
    return frame.assign(word=words, **{column: values}).reset_index(drop=True)
