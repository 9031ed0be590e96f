"""Tables that describe the data, for a reader who wants to know whether to trust it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import log

import pandas as pd

from wordclass.inputs import wordnet
from wordclass.inputs.classes import Classes
from wordclass.inputs.space import Space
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


def glossed(word: str) -> str:
    """A Japanese noun with the English word that WordNet most often has for it; or any other."""
    return f"{word} ({english})" if (english := _glosses().get(word)) else word


@cache
def _glosses() -> dict[str, str]:
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for synset in wordnet.synsets().values():
        for word in synset.lemmas["ja"]:
            for english, count in zip(synset.lemmas["en"], synset.counts, strict=True):
                votes[word][english] += log(2 + count) / len(synset.lemmas["ja"])
    return {w: max(found, key=found.__getitem__) for w, found in votes.items() if not w.isascii()}
