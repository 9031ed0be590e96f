"""The development third of a data set, on which anything new is designed."""

import hashlib

import pandas as pd


def development(groups: pd.Series) -> set[str]:
    """The classes whose group's first name hashes to 0 modulo 3; a verb is a group of its own."""
    first = groups.index.to_series().groupby(groups).transform("min")
    hashes = first.map(lambda name: int(hashlib.sha256(name.encode()).hexdigest(), 16) % 3)
    return set(hashes.index[hashes == 0])
