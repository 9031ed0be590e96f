"""Several results side by side: the rows of an ablation, and one method's ratio to another."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from wordclass.protocol import statistics
from wordclass.protocol.references import AVERAGE
from wordclass.protocol.result import Result
from wordclass.protocol.tables import Table, by_class, mrr_table


def tabulate(
    results: Mapping[Any, Result], varied: str, paper: pd.DataFrame | None = None
) -> Table:
    """A row for each result on one data set, averaged over its spaces.

    `varied` says what the keys are, and `paper` has published values under the same keys.
    """
    tables = {key: result.by_class() for key, result in results.items()}
    record = {
        key: [*by_class(result.recorded).values()][-1]
        for key, result in results.items()
        if set(result.recorded["vectors"]) == set(result.run["vectors"])
    }
    # One row may be recorded for every class, and the others for a sample.
    sample = min(record.values(), key=len, default=pd.DataFrame()).index
    record = {key: table[table.index.isin(sample)] for key, table in record.items()}
    groups = [*results.values()][-1].groups
    return mrr_table(tables, groups, pd.DataFrame() if paper is None else paper, record, varied)


def ratios(scores: Mapping[str, pd.DataFrame], groups: Mapping[str, pd.Series]) -> pd.DataFrame:
    """From each data set's classes by two columns, baseline first: the means, their ratio and p.

    The randomization test swaps whole groups of nested classes.
    """
    drawn, shares = {}, {}
    sizes = {name: len(pair) for name, pair in scores.items()}
    for seed, (name, pair) in enumerate(scores.items()):
        drawn[name] = statistics.draws(pair, groups[name], seed)
        shares[name] = pair.groupby(groups[name][pair.index]).sum() / len(pair)
    if len(scores) > 1:
        drawn[AVERAGE] = sum(drawn.values()) / len(scores)
        shares[AVERAGE] = pd.concat(shares)
        sizes[AVERAGE] = sum(sizes.values())
    rows = {}
    for name, means in drawn.items():
        ratio = statistics.summary((means.iloc[:, 1] / means.iloc[:, 0]).to_frame(), "ratio")
        p = statistics.randomization_test(shares[name].to_numpy())[0, 1]
        rows[name] = {"classes": sizes[name], **means.iloc[0], **ratio.iloc[0], "p": p}
    return pd.DataFrame.from_dict(rows, "index").rename_axis("data set")
