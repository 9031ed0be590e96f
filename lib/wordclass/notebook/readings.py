"""Small tables and sentences that help a reader through a result."""

from collections.abc import Iterable

import pandas as pd

from wordclass._support.wording import listing
from wordclass.protocol import statistics
from wordclass.protocol.result import Result
from wordclass.ranking import chance_mrr


def _baseline(result: Result) -> str:
    return next(iter(result.run["models"]))


def gains(results: Iterable[Result]) -> pd.DataFrame:
    """For each data set, each model's gain over the first model."""
    return pd.concat({r.plan.listed.name: r.gains(_baseline(r)) for r in results}, axis=1)


def against_zero(intervals: pd.DataFrame) -> list[str]:
    """The rows whose interval lies above zero, those below it, and the rest, each as a phrase."""
    above, below = intervals["low"] > 0, intervals["high"] < 0
    return [listing(intervals.index[rows]) for rows in (above, below, ~above & ~below)]


def _compared(result: Result, name: str, baseline: pd.Series) -> str:
    gains = result.by_class().drop(columns=name, errors="ignore").sub(baseline, axis=0)
    better, worse, alike = against_zero(statistics.means(gains, result.groups))
    return (
        f"On {result.plan.listed.name}, better than {name}: {better}. Worse: {worse}. "
        f"Not distinguishable from it: {alike}."
    )


def verdicts(result: Result) -> str:
    """Which models are better than the first, which worse, and which cannot be told from it."""
    return _compared(result, _baseline(result), result.by_class()[_baseline(result)])


def lead(leads: pd.DataFrame, leader: str) -> str:
    """What the test and the intervals of one model's leads over the others say."""
    tested = leads[leads["p"] < statistics.ALPHA]
    ahead, behind = (listing(tested.index[sign * tested["lead"] > 0]) for sign in (1, -1))
    alike = listing(leads.index.difference(tested.index, sort=False))
    return (
        f"By the test over the categories, {leader} is ahead of {ahead} and behind {behind}. "
        f"It cannot be told from {alike}."
    )


def controls(result: Result, controlled: Result) -> pd.DataFrame:
    """In each space, the MRR of chance and of the controls, above that of the paper's models."""
    means = pd.concat([of.table() for of in (controlled, result)], axis=1).T
    chance = pd.DataFrame(chance_mrr(result.plan.splits.distractors), ["chance"], means.columns)
    return (
        pd.concat([chance, means]).rename_axis("model").rename_axis(columns=result.plan.listed.name)
    )


def against_controls(result: Result, controlled: Result) -> str:
    """The same as `verdicts`, against each control."""
    return " ".join(_compared(result, *control) for control in controlled.by_class().items())
