"""Tables that describe the data, for a reader who wants to know whether to trust it."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from wordclass import wordnet
from wordclass.arrays import unit
from wordclass.classes import Classes
from wordclass.statistics import containment_groups
from wordclass.vectors import Space


def spaces(loaded: Iterable[Space]) -> pd.DataFrame:
    """The size of each space."""
    shapes = {space.name: space.matrix.shape for space in loaded}
    return pd.DataFrame(shapes, index=["words", "dimensions"]).T


def data_sets(loaded: Iterable[Classes]) -> pd.DataFrame:
    """The size of each data set, how far its classes nest, and the least it can draw from."""
    rows = {
        classes.name: {
            "classes": len(classes),
            "groups of nested classes": containment_groups(classes).nunique(),
            "distinct words": len(classes.words),
            "smallest pool": len(classes.words) - max(map(len, classes.values())),
        }
        for classes in loaded
    }
    return pd.DataFrame(rows).T


def wordnet_coverage(classes: Classes, language: str) -> float:
    """The share of the classes' single-word lemmas that have vectors."""
    lemmas = set().union(*(wordnet.words(name, language) for name in classes))
    return len(classes.words) / len(lemmas)


def seen_once(classes: Classes, counts: pd.DataFrame) -> pd.Series:
    """For each verb, the share of its class that was seen as its object only once."""
    pairs = pd.Series(classes).explode().rename_axis("verb").reset_index(name="object")
    return pairs.merge(counts)["count"].eq(1).groupby(pairs["verb"]).mean()


def crowding(loaded: Iterable[Space]) -> pd.DataFrame:
    """The mean cosine between two words, within each fifth of a space's word list."""
    rows = {
        space.name: [
            np.sum(unit(part).mean(axis=0) ** 2) for part in np.array_split(space.matrix, 5)
        ]
        for space in loaded
    }
    return pd.DataFrame(rows, ["first fifth", "second", "third", "fourth", "last fifth"]).T


def word_lists(lists: Mapping[str, Iterable[str]], heading: str, top: int = 12) -> pd.DataFrame:
    """The start of each list of words, a list a row."""
    return pd.DataFrame({heading: {k: ", ".join([*words][:top]) for k, words in lists.items()}})
