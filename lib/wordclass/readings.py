"""Small tables and sentences that help a reader through a result."""

from collections.abc import Iterable, Mapping

import pandas as pd

from wordclass import statistics
from wordclass.notebook import listing
from wordclass.result import Result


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


def extremes(result: Result, count: int = 5) -> pd.DataFrame:
    """The best model's easiest and hardest classes, with the first words of each."""
    scores = result.by_class()
    best = scores.mean().idxmax()
    ordered = scores.sort_values(best, ascending=False)[[*dict.fromkeys([_baseline(result), best])]]
    count = max(1, min(count, len(ordered) // 2))
    ends = pd.concat({"easiest": ordered.head(count), "hardest": ordered.tail(count)})
    return ends.assign(words=[", ".join(result.plan.listed[name][:8]) for _, name in ends.index])


def change(results: Mapping[int, Result], varied: str) -> pd.DataFrame:
    """Each model's change in MRR from an ablation's first row to its last, with its interval."""
    first, last = min(results), max(results)
    difference = (results[last].by_class() - results[first].by_class()).dropna()
    table = statistics.means(difference, results[last].groups, "change").T
    return table.rename_axis(columns=f"{first} to {last} {varied}")
