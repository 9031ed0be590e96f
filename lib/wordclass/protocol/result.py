"""What an evaluation found."""

import os
import platform
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from wordclass import __version__
from wordclass.protocol import conclusions, published, statistics, storage
from wordclass.protocol.runner import KEYS, Outcomes, Trial, by_outcome, by_target
from wordclass.protocol.splits import ROLES
from wordclass.protocol.tables import Table, tabulate

if TYPE_CHECKING:
    from wordclass.protocol.benchmark import Benchmark


@dataclass(repr=False, eq=False)
class Result:
    """The scores of some models on a benchmark. `Benchmark.evaluate` makes one.

    Attributes:
        scores: A long table with a row for each space, class and model. Its columns are `vectors`,
            `class`, `model`, `mrr` (the mean reciprocal rank), the settings that tuning chose, and
            the class's `group` of nested classes.
        ranks: A row for each target too, with its `word` and its `rank` among the distractors.
        run: The settings, the versions and the inputs' checksums, as `run.json` has them.
        benchmark: The `Benchmark` that was evaluated.
        model_warnings: Sentences on any warnings that the models gave.
    """

    benchmark: "Benchmark"
    scores: pd.DataFrame
    ranks: pd.DataFrame
    run: dict[str, Any]
    model_warnings: list[str] = field(default_factory=list)
    trials: Sequence[Trial] = ()

    @classmethod
    def of(
        cls,
        benchmark: "Benchmark",
        models: Mapping[str, Any],
        trials: Sequence[Trial],
        outcomes: Outcomes,
    ) -> "Result":
        """Gather what the runner found."""
        scores = _scores(trials, outcomes)
        scores["group"] = scores["class"].map(benchmark.groups)
        warned = _warnings(trials, outcomes)
        run = _run(benchmark, models, trials[-1].repeat, warned)
        return cls(benchmark, scores, by_target(trials, outcomes, "rank"), run, warned, trials)

    def __repr__(self) -> str:
        spaces, classes, models = self.scores[KEYS].nunique()
        return f"<Result: {models} model(s) on {classes} class(es) in {spaces} space(s)>"

    @property
    def splits(self) -> pd.DataFrame:
        """The `role` of every `word`, for each evaluated `class`."""
        return pd.concat(self.split_frames(), ignore_index=True)

    def split_frames(self) -> Iterator[pd.DataFrame]:
        """`splits`, a split at a time."""
        has_folds = any(trial.fold > 1 for trial in self.trials)
        for trial in self.trials:
            roles = np.repeat(ROLES, [len(words) for words in trial.split])
            words = [word for role in trial.split for word in role]
            frame = pd.DataFrame({"class": trial.name, "role": roles, "word": words})
            if "repeat" in self.ranks:
                frame["repeat"] = trial.repeat
            if has_folds:
                frame["fold"] = trial.fold
            yield frame

    @property
    def coverage(self) -> pd.DataFrame:
        """For each class, how many words it lists and how many of them could be used."""
        return self.benchmark.coverage

    @property
    def lost(self) -> pd.DataFrame:
        """Each listed word that was left out, and why."""
        return self.benchmark.lost

    def table(self, beside: "Result | None" = None) -> Table:
        """The paper's table: each model's mean reciprocal rank in each space.

        On the paper's data sets and task, its published values are shown too. The models of another
        result can stand `beside` these, without taking part in the significance tests.
        """
        paper = None
        if self.benchmark.is_the_papers_task:
            number = published.TABLES.get(self.benchmark.name)
            paper = published.paper_table(number, list(self.run["vectors"]))
        scores = self.scores
        extra = []
        if beside:
            extra = [model for model in beside.run["models"] if model not in self.run["models"]]
            scores = pd.concat([scores, beside.scores[beside.scores["model"].isin(extra)]])
        table = tabulate(scores, paper=paper, beside=extra)
        if "repeat" in self.ranks:
            splits = self.ranks["repeat"].max()
            table.caption += f" A class's score is its mean over {splits} splits."
        return table

    def figure(self) -> Any:
        """The table as a matplotlib figure, with chance marked."""
        return self.table().figure(chance=self.benchmark.chance)

    def by_class(self) -> pd.DataFrame:
        """A table with a row for each class and a column for each model, averaged over spaces."""
        return statistics.by_class(self.scores)

    def gains(self, baseline: str) -> pd.DataFrame:
        """Each model's mean gain over a baseline model, with its 95% interval."""
        return statistics.compare(self.scores, baseline)[["gain", "low", "high"]]

    def compare_spaces(self) -> pd.DataFrame:
        """For each model and pair of spaces, the first's gain over the second, and its test."""
        compared = statistics.pairs(self.scores, "vectors", by="model")
        return compared[["gain", "low", "high", "p", "significant"]]

    def conclusions(self) -> list[str]:
        """Short paragraphs on which space is best, if there are several, and which model."""
        paragraphs = [conclusions.best_model(self.scores)]
        if len(self.run["vectors"]) > 1:
            paragraphs.insert(0, conclusions.best_space(self.scores))
        return paragraphs

    def hardest(self) -> pd.DataFrame:
        """The targets that rank badly, worst first. They are the likely mistakes in a list.

        A word's rank is its median over all the models and spaces. It ranks badly if it loses to a
        fifth of the distractors. Among the worst tenth of the words, a twentieth is enough.
        """
        ranks = self.ranks.groupby(["class", "word"], as_index=False)["rank"].median()
        ranks["rank"] = ranks["rank"].round().astype(int)
        distractors = self.benchmark.sizes["distractors"]
        ranks["out of"] = distractors + 1
        loses_to = (ranks["rank"] - 1) / distractors
        badly = ranks[loses_to >= np.clip(loses_to.quantile(0.9), 1 / 20, 1 / 5)]
        return badly.sort_values("rank", ascending=False, kind="stable", ignore_index=True)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write the files of `wordclass evaluate` into a folder, and return the report's path."""
        return storage.save(self, Path(folder))


def _scores(trials: Sequence[Trial], outcomes: Outcomes) -> pd.DataFrame:
    """Each MRR over all of a class's targets. One split has its setting, and repeats their `sd`."""
    frame = by_outcome(trials, outcomes)
    frame["sum"] = [sum(1 / rank for rank in outcome.values) for outcome in outcomes.values()]
    frame["targets"] = [len(outcome.values) for outcome in outcomes.values()]
    by_repeat = frame.groupby([*KEYS, "repeat"], sort=False)[["sum", "targets"]].sum()
    mrr = (by_repeat["sum"] / by_repeat["targets"]).groupby(KEYS, sort=False)
    scores = mrr.mean().reset_index(name="mrr")
    if trials[-1].repeat > 1:
        return scores.assign(sd=mrr.std().to_numpy())
    settings = pd.DataFrame([outcome.params for outcome in outcomes.values()], dtype=object)
    settings = settings.drop(columns=[*KEYS, "mrr", "group"], errors="ignore")
    has_one_split = ~frame.duplicated(KEYS, keep=False)
    return scores.merge(frame[KEYS].join(settings)[has_one_split], how="left", on=KEYS)


def _warnings(trials: Sequence[Trial], outcomes: Outcomes) -> list[str]:
    """Each warning that a model gave, once, with the number of classes that it concerns."""
    given: set[tuple[str, str, str]] = set()
    for (_, number, model), outcome in outcomes.items():
        given.update((model, text, trials[number].name) for text in outcome.warnings)
    counts = Counter((model, text) for model, text, _ in sorted(given))
    return [f"{model}, on {count} class(es): {text}" for (model, text), count in counts.items()]


def _run(
    benchmark: "Benchmark", models: Mapping[str, Any], repeats: int, warned: list[str]
) -> dict[str, Any]:
    settings = {**benchmark.sizes, "seed": benchmark.seed, "limit": benchmark.limit}
    settings |= {"repeats": repeats, "hard": benchmark.hard}
    versions = {"wordclass": __version__, "python": platform.python_version()}
    for library in ("numpy", "scipy", "numba", "scikit-learn", "pandas"):
        versions[library] = version(library)
    spaces = {}
    for space in benchmark.spaces:
        spaces[space.name] = {"sha256": space.checksum, "normalized": space.normalized}
    groups = benchmark.groups[benchmark.names]
    return {
        "format": storage.RUN_FORMAT,
        "settings": settings,
        "vectors": spaces,
        "classes": {"name": benchmark.name, "sha256": benchmark.listed.checksum},
        "models": {name: " ".join(repr(model).split()) for name, model in models.items()},
        "groups": groups[groups != groups.index].to_dict(),
        "versions": versions,
        "warnings": benchmark.describe_losses() + warned,
    }
