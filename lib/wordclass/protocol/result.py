"""What an evaluation found, as tables and as files."""

import json
import os
import platform
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordclass import __version__
from wordclass._support.csv_text import write_csv
from wordclass._support.folders import run_folder
from wordclass._support.pages import number, paragraph, write_page
from wordclass._support.paths import write_text
from wordclass.protocol import references, statistics
from wordclass.protocol.agreement import Agreement
from wordclass.protocol.coverage import coverage
from wordclass.protocol.plan import Plan
from wordclass.protocol.runner import KEYS, Runner, by_target
from wordclass.protocol.splits import ROLES
from wordclass.protocol.tables import Table, by_class, mrr_table, pivot
from wordclass.ranking import mrr

RUN_FORMAT = 1
FILES = ("scores.csv", "run.json", "ranks.csv", "splits.csv", "lost.csv", "report.html")


class Result:
    """`scores` has a row for each space, class and model, and `ranks` one for each target too."""

    def __init__(self, plan: Plan, models: Mapping[str, Any], runner: Runner) -> None:
        """Carry out a plan."""
        self.plan, splits, listed = plan, plan.splits, plan.listed
        self._splits = {name: splits[name] for name in plan.names}
        self._outcomes = runner.outcomes(listed.name, plan.spaces, self._splits, models)
        outcomes = self._outcomes.values()
        self.scores = pd.concat(
            [
                pd.DataFrame(list(self._outcomes), columns=KEYS),
                pd.Series([mrr(np.array(outcome.values)) for outcome in outcomes], name="mrr"),
                pd.DataFrame([outcome.params for outcome in outcomes], dtype=object),
            ],
            axis=1,
        )
        self.coverage = coverage(listed, splits.classes)
        given = Counter((key[2], text) for key, o in self._outcomes.items() for text in o.warnings)
        self.model_warnings = [
            f"{model}, on {count} class(es): {text}" for (model, text), count in given.items()
        ]
        self.warnings = plan.losses + self.model_warnings
        libraries = ("numpy", "scipy", "numba", "scikit-learn", "pandas")
        self.run: dict[str, Any] = {
            "format": RUN_FORMAT,
            "settings": {**asdict(splits.sizes), "seed": splits.seed, "limit": plan.limit},
            "vectors": {
                s.name: {"sha256": s.checksum, "normalized": s.normalized} for s in plan.spaces
            },
            "classes": {"name": listed.name, "sha256": listed.checksum},
            "splits": splits.identity,
            "models": {name: " ".join(repr(model).split()) for name, model in models.items()},
            "versions": {"wordclass": __version__, "python": platform.python_version()}
            | {library: version(library) for library in libraries},
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        spaces, classes, models = self.scores[KEYS].nunique()
        return f"<Result: {models} model(s) on {classes} class(es) in {spaces} space(s)>"

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """Each target's rank among the distractors."""
        return by_target(self._outcomes, self._splits, "rank")

    @property
    def splits(self) -> pd.DataFrame:
        """The role of every word, for each evaluated class."""
        return pd.concat(map(self._split, self.plan.names), ignore_index=True)

    def _split(self, name: str) -> pd.DataFrame:
        roles = zip(ROLES, self._splits[name], strict=True)
        rows = [(name, role, word) for role, words in roles for word in words]
        return pd.DataFrame(rows, columns=["class", "role", "word"])

    @property
    def lost(self) -> pd.DataFrame:
        """Each listed word that was left out, and why."""
        return self.plan.lost

    @property
    def groups(self) -> pd.Series:
        """The number of each class's group of nested classes."""
        return self.plan.groups

    @cached_property
    def recorded(self) -> pd.DataFrame:
        """The scores of the project's recorded run, where it had the same inputs."""
        return references.recorded(self.run)

    @cached_property
    def agreement(self) -> Agreement:
        """How many scores match the recorded ones."""
        return Agreement.between(self.scores, self.recorded, self.plan.listed.name)

    def table(self, recorded: bool = True) -> Table:
        """Mean MRR, with the paper's marks, intervals, and the published and recorded values."""
        paper = references.published(self.run["classes"]["name"], list(self.run["vectors"]))
        tables, record = by_class(self.scores), by_class(self.recorded) if recorded else {}
        if set(record) != set(tables):  # an average over other spaces is another quantity
            record.pop(references.AVERAGE, None)
        paper = paper if self.plan.splits.are_the_papers else paper.iloc[:0]
        return mrr_table(tables, self.groups, paper, record)

    def by_class(self) -> pd.DataFrame:
        """A class-by-model table of MRR, averaged over the spaces."""
        return [*by_class(self.scores).values()][-1]

    def gains(self, baseline: str) -> pd.DataFrame:
        """Each model's mean gain in MRR over a baseline, with its 95% interval."""
        scores = self.by_class()
        gains = scores.drop(columns=baseline).sub(scores[baseline], axis=0)
        return statistics.means(gains, self.groups, "gain")

    def compare_spaces(self) -> pd.DataFrame:
        """For each model and pair of spaces, the first's gain in MRR over the second, tested."""
        tables = pivot(self.scores, each="model", columns="vectors")
        pairs = {model: statistics.pairwise(table, self.groups) for model, table in tables.items()}
        return pd.concat(pairs, names=["model"])

    def save_scores(self, folder: str | os.PathLike[str]) -> None:
        """Write only the scores and the settings."""
        scores, run = (Path(folder) / name for name in FILES[:2])
        write_csv([self.scores.round({"mrr": 6})], scores)
        write_text(run, json.dumps(self.run, indent=1, default=int) + "\n")

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Put the files of this run in the place of a folder's last run; return the report."""
        inputs = [self.plan.listed.path, *(space.path for space in self.plan.spaces)]
        with run_folder(Path(folder), FILES, inputs) as unfinished:
            self.write(unfinished)
        return Path(folder) / FILES[-1]

    def write(self, folder: Path) -> None:
        """Write the scores, settings, ranks, splits, losses and report into an empty folder."""
        ranks, splits, lost, report = (folder / name for name in FILES[2:])
        self.save_scores(folder)
        write_csv([self.ranks], ranks)
        write_csv(map(self._split, self.plan.names), splits)
        write_csv([self.lost], lost)
        write_page(report, f"wordclass: {self.run['classes']['name']}", self._report())

    def _report(self) -> list[str]:
        def shown(frame: pd.DataFrame, **options: Any) -> str:
            return frame.to_html(float_format=number, border=0, na_rep="", **options)

        wide = pd.concat(pivot(self.scores), names=["vectors"]).swaplevel().sort_index()
        parts = [
            "<h2>Coverage</h2>",
            *map(paragraph, self.plan.losses or ["Every listed word has a vector."]),
            f"<details><summary>By class</summary>{shown(self.coverage, index=False)}</details>",
        ]
        if len(self.lost):
            lost = shown(self.lost, index=False, max_rows=2000)
            parts.append(f"<details><summary>The words left out</summary>{lost}</details>")
        parts += [
            "<h2>Models</h2>",
            *map(paragraph, self.plan.task + self.model_warnings),
            self.table()._repr_html_(),
        ]
        if (spaces := len(self.plan.spaces)) > 1:
            rule = paragraph(statistics.describe_pairwise(spaces, len(self.plan.names)))
            parts += ["<h2>Spaces</h2>", rule, shown(self.compare_spaces())]
        return [*parts, "<h2>Each class</h2>", shown(wide)]
