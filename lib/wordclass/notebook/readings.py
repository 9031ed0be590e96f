"""Small tables and sentences that help a reader through a result."""

from collections.abc import Iterable

import pandas as pd

from wordclass.notebook.prose import listing
from wordclass.protocol import statistics
from wordclass.protocol.result import Result


def _baseline(result: Result) -> str:
    return next(iter(result.run["models"]))


def gains(results: Iterable[Result]) -> pd.DataFrame:
    """For each data set, each model's gain over the first model."""
    return pd.concat({r.plan.listed.name: r.gains(_baseline(r)) for r in results}, axis=1)


def against_zero(intervals: pd.DataFrame) -> list[str]:
    """The rows whose interval lies above zero, those below it, and the rest, each as a phrase."""
    above, below = intervals["low"] > 0, intervals["high"] < 0
    return [listing(intervals.index[rows]) for rows in (above, below, ~above & ~below)]


def verdicts(result: Result) -> str:
    """Which models are better than the first, which worse, and which cannot be told from it."""
    better, worse, alike = against_zero(result.gains(_baseline(result)))
    return (
        f"On {result.plan.listed.name}, better than {_baseline(result)}: {better}. "
        f"Worse: {worse}. Not distinguishable from it: {alike}."
    )


def lead(leads: pd.DataFrame, leader: str) -> str:
    """What the test and the intervals of one model's leads over the others say."""
    tested = leads[leads["p"] < statistics.ALPHA]
    ahead, behind = (listing(tested.index[sign * tested["lead"] > 0]) for sign in (1, -1))
    alike = listing(leads.index.difference(tested.index, sort=False))
    return (
        f"By the test over the categories, {leader} is ahead of {ahead} and behind {behind}. "
        f"It cannot be told from {alike}."
    )
