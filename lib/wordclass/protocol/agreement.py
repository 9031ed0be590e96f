"""Whether a run reproduces the recorded one: as a whole, and for each model in each table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

MARGIN = 0.011  # one of 50 targets moving between ranks 1 and 2 is 0.01
SHARE = 0.95
SHARE_OF_EACH = 0.8  # lower, because a few scores may all meet a near-tie that another BLAS flips


class Check(NamedTuple):
    """How many of one model's scores in one table match."""

    table: str
    model: str
    matched: int
    compared: int

    @property
    def passes(self) -> bool:
        """Two misses are allowed, however few the scores: one or two in 100 of an SVM's flip."""
        return self.matched >= min(SHARE_OF_EACH * self.compared, self.compared - 2)


@dataclass(frozen=True)
class Agreement:
    """The checks of a result, a notebook or a whole run."""

    checks: list[Check]

    @classmethod
    def between(cls, scores: pd.DataFrame, record: pd.DataFrame, table: str) -> "Agreement":
        """Compare the scores that both have."""
        both = scores.merge(record, on=["vectors", "class", "model"], suffixes=("", "_recorded"))
        matches = (both["mrr"] - both["mrr_recorded"]).abs() <= MARGIN
        by_model = matches.groupby(both["model"], sort=False)
        return cls([Check(table, model, int(each.sum()), len(each)) for model, each in by_model])

    @classmethod
    def total(cls, noted: Iterable[Any]) -> "Agreement":
        """Gather pairs of a task's identity and a check's fields, counting each task once."""
        return cls([Check(*fields) for fields in dict(noted).values()])

    @property
    def matched(self) -> int:
        """How many scores are within the margin."""
        return sum(check.matched for check in self.checks)

    @property
    def compared(self) -> int:
        """How many scores the record has too."""
        return sum(check.compared for check in self.checks)

    @property
    def passes(self) -> bool:
        """Whether something was compared, and enough of it matches."""
        each = all(check.passes for check in self.checks)
        return each and self.matched >= SHARE * self.compared > 0

    def __str__(self) -> str:
        if not self.compared:
            return "The recorded run had other inputs or settings, so no score is compared with it."
        whole = (
            f"{self.matched:,} of {self.compared:,} scores match the recorded run to within "
            f"{MARGIN} ({SHARE:.0%} must, and {SHARE_OF_EACH:.0%} of each model's in each table)."
        )
        failed = [
            f"{check.model} in {check.table}: only {check.matched} of {check.compared}."
            for check in self.checks
            if not check.passes
        ]
        return " ".join([whole, *failed])
