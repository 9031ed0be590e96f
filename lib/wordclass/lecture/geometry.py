"""Two ways to compare vectors, and tables of what they find."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
import pandas as pd

from wordclass.arrays import Vector
from wordclass.errors import InputError
from wordclass.inputs import seeds
from wordclass.inputs.offensive import polite
from wordclass.inputs.space import Space


def cosine(a: Vector, b: Vector) -> float:
    """The similarity of two directions: 1 if they are the same, 0 at a right angle."""
    a, b = np.asarray(a, float), np.asarray(b, float)
    return float(a @ b / np.sqrt((a @ a) * (b @ b)))


def euclidean(a: Vector, b: Vector) -> float:
    """The distance between two points."""
    return float(np.linalg.norm(np.asarray(a, float) - np.asarray(b, float)))


def compare(table: pd.DataFrame, measure: Callable[[Vector, Vector], float]) -> pd.DataFrame:
    """A measure for every pair of a small table's rows."""
    rows = table.to_numpy()
    return pd.DataFrame([[measure(a, b) for b in rows] for a in rows], table.index, table.index)


def known(words: Iterable[str], space: Space) -> list[str]:
    """Words as a space spells them; one that it lacks is an error, with near spellings."""
    found = seeds.find(words := list(words), space)
    if found.missing:
        raise InputError(" ".join(found.missing))
    return [found.words[word][0] for word in words]


def nearest(space: Space, word: str, topn: int) -> list[str]:
    """A word's nearest neighbours that can be shown to a class."""
    return polite(space.neighbours(word, 5 * topn))[:topn]


def neighbours(spaces: Mapping[str, Space], words: Iterable[str], topn: int = 6) -> pd.DataFrame:
    """Each word's nearest neighbours in each of several spaces."""
    words = list(words)
    lists = {
        name: [", ".join(nearest(space, word, topn)) for word in known(words, space)]
        for name, space in spaces.items()
    }
    return pd.DataFrame(lists, words).T
