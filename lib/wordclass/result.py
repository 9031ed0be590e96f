"""What an evaluation found, as tables and as files."""

import json
import os
import platform
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordclass import __version__, references
from wordclass.classes import Classes
from wordclass.coverage import coverage
from wordclass.csv_text import write_csv
from wordclass.pages import paragraph, write_page
from wordclass.paths import atomic
from wordclass.ranking import chance_mrr, mrr
from wordclass.scoring import Outcome
from wordclass.splits import ROLES, Sizes, Splits
from wordclass.statistics import bootstrap_interval, containment_groups
from wordclass.tables import Table, by_class, mrr_table
from wordclass.vectors import Space

RUN_FORMAT = 1
FILES = ("scores.csv", "ranks.csv", "splits.csv", "run.json", "report.html")
_KEYS = ["vectors", "class", "model"]


class Result:
    """`scores` has a row for each space, class and model, and `ranks` one for each target too."""

    def __init__(
        self,
        spaces: Sequence[Space],
        listed: Classes,
        splits: Splits,
        models: Mapping[str, Any],
        limit: int | None,
        outcomes: Mapping[tuple[str, str, str], Outcome],
    ) -> None:
        self._splits, self._ranks = splits, np.array([o.ranks for o in outcomes.values()], np.int32)
        self.scores = pd.concat(
            [
                pd.DataFrame(list(outcomes), columns=_KEYS).assign(mrr=[*map(mrr, self._ranks)]),
                pd.DataFrame([outcome.params for outcome in outcomes.values()], dtype=object),
            ],
            axis=1,
        )
        self.coverage = coverage(listed, splits.classes)
        given = Counter((key[2], text) for key, o in outcomes.items() for text in o.warnings)
        self.warnings = self._losses() + [
            f"{model}, on {count} class(es): {text}" for (model, text), count in given.items()
        ]
        libraries = ("numpy", "scipy", "numba", "scikit-learn", "pandas")
        self.run: dict[str, Any] = {
            "format": RUN_FORMAT,
            "settings": {**asdict(splits.sizes), "seed": splits.seed, "limit": limit},
            "vectors": {s.name: {"sha256": s.checksum, "normalized": s.normalized} for s in spaces},
            "classes": {"name": listed.name, "sha256": listed.checksum},
            "splits": [splits.classes.checksum, splits.seed, *asdict(splits.sizes).values()],
            "models": {name: " ".join(repr(model).split()) for name, model in models.items()},
            "versions": {"wordclass": __version__, "python": platform.python_version()}
            | {library: version(library) for library in libraries},
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        spaces, classes, models = self.scores[_KEYS].nunique()
        return f"<Result: {models} model(s) on {classes} class(es) in {spaces} space(s)>"

    def _losses(self) -> list[str]:
        listed, usable = self.coverage[["listed", "usable"]].sum()
        small = sorted(set(self.coverage["class"]) - set(self._splits.eligible))
        notes = []
        if usable < listed:
            notes.append(
                f"{listed - usable:,} of {listed:,} listed words were left out: a space has no "
                "vector for them, or gives another word the same one."
            )
        if small:
            shown = ", ".join(small[:5]) + ", ..." * (len(small) > 5)
            notes.append(f"{len(small)} class(es) have too few words, and were skipped: {shown}")
        return notes

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """Each target's rank among the distractors."""
        targets = {name: self._splits[name].targets for name in self.scores["class"].unique()}
        frame = self.scores[_KEYS].loc[self.scores.index.repeat(self._ranks.shape[1])]
        words = [word for name in self.scores["class"] for word in targets[name]]
        return frame.assign(word=words, rank=self._ranks.ravel()).reset_index(drop=True)

    @property
    def splits(self) -> pd.DataFrame:
        """The role of every word, for each evaluated class."""
        return pd.concat(map(self._split, self.scores["class"].unique()), ignore_index=True)

    def _split(self, name: str) -> pd.DataFrame:
        roles = zip(ROLES, self._splits[name], strict=True)
        rows = [(name, role, word) for role, words in roles for word in words]
        return pd.DataFrame(rows, columns=["class", "role", "word"])

    @cached_property
    def groups(self) -> pd.Series:
        """The number of each class's group of nested classes."""
        return containment_groups(self._splits.classes)

    @cached_property
    def agreement(self) -> references.Agreement:
        """How many scores match the project's recorded run, if it had the same inputs."""
        return references.Agreement.between(self.scores, references.recorded(self.run))

    def table(self) -> Table:
        """Mean MRR, with the paper's marks, intervals, and the published and recorded values."""
        paper = references.published(self.run["classes"]["name"], list(self.run["vectors"]))
        if self._splits.sizes != Sizes():  # other sizes make another task
            paper = paper.iloc[:0]
        return mrr_table(self.scores, self.groups, paper, references.recorded(self.run))

    def by_class(self) -> pd.DataFrame:
        """A class-by-model table of MRR, averaged over the spaces."""
        return [*by_class(self.scores).values()][-1]

    def gains(self, baseline: str) -> pd.DataFrame:
        """Each model's mean gain in MRR over a baseline, with its 95% interval."""
        scores = self.by_class()
        gains = scores.drop(columns=baseline).sub(scores[baseline], axis=0)
        low, high = bootstrap_interval(gains.values, self.groups[gains.index].values)
        return pd.DataFrame({"gain": gains.mean(), "low": low, "high": high})

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write the scores, ranks, splits, settings and report; return the report's path."""
        scores, ranks, splits, run, report = (Path(folder) / name for name in FILES)
        write_csv([self.scores.round({"mrr": 6})], scores)
        write_csv([self.ranks], ranks)
        write_csv(map(self._split, self.scores["class"].unique()), splits)
        with atomic(run) as path:
            path.write_text(json.dumps(self.run, indent=1, default=int) + "\n", encoding="utf-8")
        write_page(report, f"wordclass: {self.run['classes']['name']}", self._report())
        return report

    def _report(self) -> list[str]:
        sizes = self._splits.sizes
        used = ", ".join(f"{size:,} {role}" for role, size in asdict(sizes).items())
        verdict = "these are" if sizes == Sizes() else "these are not"
        wide = self.scores.pivot(index=["class", "vectors"], columns="model", values="mrr")
        return [
            paragraph(f"Each class has {used}: {verdict} the sizes of Sasano and Korhonen (2020)."),
            paragraph(f"Random scores get an MRR of {chance_mrr(sizes.distractors):.4f}."),
            *map(paragraph, self.warnings),
            self.table()._repr_html_(),
            "<h2>Each class</h2>",
            wide[list(self.run["models"])].to_html(float_format="{:.3f}".format, border=0),
            "<h2>Words with vectors</h2>",
            self.coverage.to_html(index=False, border=0),
        ]
