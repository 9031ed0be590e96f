"""Per-class scores, and the comparisons that a claim can make of them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordclass.protocol import references, statistics

AVERAGE = references.AVERAGE
Column = tuple[Any, str]
"""A row of one of the paper's tables, and a model."""


class Case(NamedTuple):
    """A relative difference: as observed, and then in each resample. `p` is the paper's test's."""

    effect: pd.Series
    p: float = np.nan


class Scores:
    """One of the paper's tables, with a class-by-model table behind each of its rows."""

    def __init__(
        self, rows: Mapping[Any, pd.DataFrame], groups: pd.Series | None = None, seed: int = 0
    ) -> None:
        """Without `groups`, the rows' tables are already `statistics.draws`."""
        self.table = pd.concat(rows, axis=1, join="inner")
        self.rows, self.groups, self.seed = list(rows), groups, seed
        self.models = set.intersection(*(set(table) for table in rows.values()))
        self.spaces = [row for row in self.rows if row != AVERAGE]

    @cached_property
    def drawn(self) -> pd.DataFrame:
        """The means, and then their resamples."""
        if self.groups is None:
            return self.table
        return statistics.draws(self.table, self.groups, self.seed)

    def best(self, models: list[str]) -> str:
        """Which of some models has the highest mean in the last row."""
        return self.drawn[self.rows[-1]][models].iloc[0].idxmax()

    def versus(self, first: Column, second: Column) -> Case:
        """One column relative to another, on the same classes."""
        effect = self.drawn[first] / self.drawn[second] - 1
        if self.groups is None:
            return Case(effect)
        pair = np.column_stack([self.table[first], self.table[second]])
        return Case(effect, statistics.randomization_test(pair)[0, 1])

    def growth(self, model: str) -> Case:
        """A model's last row relative to its first."""
        return self.versus((self.rows[-1], model), (self.rows[0], model))


Evidence = Mapping[str, Scores]
"""One language's tables: `SP`, `WordNet`, `dimensions`, `members`, `typicality`, and the
first two with `lengths` after their names.
"""


def published(language: str) -> Evidence:
    """The paper's tables for a language, which have no resamples."""
    table = references.paper_table
    found = {
        "SP": table(references.TABLES[f"{language}-sp"]),
        "WordNet": table(references.TABLES[f"{language}-wordnet"]),
    }
    if language == "ja":
        found |= {"dimensions": table(5, "dimensions"), "members": table(6, "members")}
    else:
        found["typicality"] = table(8, metric="spearman")
    return {
        name: Scores({row: rows.loc[[row]].reset_index(drop=True) for row in rows.index})
        for name, rows in found.items()
    }
