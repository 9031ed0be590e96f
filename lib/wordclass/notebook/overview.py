"""Tables that describe the data, for a reader who wants to know whether to trust it."""

from collections.abc import Iterable, Mapping

import pandas as pd

from wordclass.inputs.classes import Classes
from wordclass.inputs.vectors import Space
from wordclass.protocol.splits import Splits
from wordclass.protocol.statistics import containment_groups


def spaces(loaded: Iterable[Space]) -> pd.DataFrame:
    """The size of each space."""
    shapes = {space.name: space.matrix.shape for space in loaded}
    return pd.DataFrame(shapes, index=["words", "dimensions"]).T


def data_sets(loaded: Iterable[Classes]) -> pd.DataFrame:
    """The size of each data set, how far its classes nest, and the least it can draw from."""
    rows = {
        classes.name: {
            "classes": len(classes),
            "groups of nested classes": containment_groups(classes.heads).nunique(),
            "distinct words": len(classes.words),
            "smallest pool": Splits(classes).smallest_pool,
        }
        for classes in loaded
    }
    return pd.DataFrame(rows).T


def word_lists(lists: Mapping[str, Iterable[str]], heading: str, top: int = 12) -> pd.DataFrame:
    """The start of each list of words, a list a row."""
    return pd.DataFrame({heading: {k: ", ".join([*words][:top]) for k, words in lists.items()}})
