"""One method against a baseline, on each data set and on their average."""

from collections.abc import Mapping

import pandas as pd

from wordclass import statistics
from wordclass.references import AVERAGE


def ratios(scores: Mapping[str, pd.DataFrame], groups: Mapping[str, pd.Series]) -> pd.DataFrame:
    """From each data set's classes by two columns, baseline first: the means, their ratio and p.

    The randomization test swaps whole groups of nested classes.
    """
    drawn, shares = {}, {}
    for seed, (name, pair) in enumerate(scores.items()):
        drawn[name] = statistics.draws(pair, groups[name], seed)
        shares[name] = pair.groupby(groups[name][pair.index]).sum() / len(pair)
    if len(scores) > 1:
        drawn[AVERAGE] = sum(drawn.values()) / len(scores)
        shares[AVERAGE] = pd.concat(shares)
    rows = {}
    for name, means in drawn.items():
        ratio = statistics.summary((means.iloc[:, 1] / means.iloc[:, 0]).to_frame(), "ratio")
        p = statistics.randomization_test(shares[name].to_numpy())[0, 1]
        classes = len(scores[name]) if name in scores else sum(map(len, scores.values()))
        rows[name] = {"classes": classes, **means.iloc[0], **ratio.iloc[0], "p": p}
    return pd.DataFrame.from_dict(rows, "index").rename_axis("data set")


def against(row: pd.Series, target: float) -> str:
    """A ratio with its uncertainty, and whether it reaches a target."""
    interval = (
        "" if pd.isna(row["low"]) else f"95% interval {row['low']:.2f} to {row['high']:.2f}, "
    )
    outcome = "met" if row["ratio"] >= target else "missed"
    ratio = f"{row['ratio']:.2f} times ({interval}p = {row['p']:.2g})"
    return f"{ratio}: the target of {target} is {outcome}"
