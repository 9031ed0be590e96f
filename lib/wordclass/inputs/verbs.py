"""From verb-object counts to selectional-preference classes (the paper's section 5.2.1)."""

import csv
from collections.abc import Container
from pathlib import Path

import numpy as np
import pandas as pd

from wordclass._support.chance import shuffled
from wordclass._support.paths import DATA

NO_OBJECT = "-"
OTHER_OBJECT = "*"
"""A pronoun, name, number or other object that is not a common noun."""

OBJECTS = 250
MAX_VERBS = 1000


def counts_file(language: str) -> Path:
    """The bundled verb-object counts."""
    return DATA / "counts" / f"{language}.tsv.xz"


def read_counts(path: Path) -> pd.DataFrame:
    """Read stored counts, keeping words such as `null` as words."""
    text = {"verb": str, "object": str}
    return pd.read_csv(path, sep="\t", dtype=text, na_filter=False, quoting=csv.QUOTE_NONE)


def transitive_share(counts: pd.DataFrame) -> pd.Series:
    """For each verb, the share of its uses that have an object."""
    transitive = counts["count"].where(counts["object"] != NO_OBJECT, 0)
    return transitive.groupby(counts["verb"]).sum() / counts.groupby("verb")["count"].sum()


def classes(
    counts: pd.DataFrame, vocabulary: Container[str] | None, share: float, objects: int = OBJECTS
) -> dict[str, list[str]]:
    """The most frequent objects of the transitive verbs that have the most distinct ones."""
    shares = transitive_share(counts)
    usable = [
        word
        for word in counts["object"].unique()
        if word not in (NO_OBJECT, OTHER_OBJECT) and (vocabulary is None or word in vocabulary)
    ]
    pairs = counts[
        counts["verb"].isin(shares.index[shares > share]) & counts["object"].isin(usable)
    ]
    distinct = pairs.groupby("verb").size().sort_values(ascending=False, kind="stable")
    by_verb = pairs.sort_values("object").groupby("verb")
    found = {}
    for verb in distinct.index[distinct >= objects][:MAX_VERBS]:
        rows = by_verb.get_group(verb)
        # Many objects are seen once. Chance decides among them, or classes would favour "a...".
        order = np.lexsort((shuffled(len(rows), 0, "ties", verb), -rows["count"].to_numpy()))
        found[verb] = rows["object"].iloc[order[:objects]].tolist()
    return found
