"""A word's frequency, which its place in a vector file stands for."""

import numpy as np

from wordclass.arrays import Matrix, Vector
from wordclass.inputs.vectors import Space

WEIGHT = 0.175


def rarity(places: Vector) -> Vector:
    """Minus the logarithm of frequency, by Zipf's law, with the commonest words levelled."""
    return np.log(np.asarray(places) + 100.0)


def frequency_columns(vectors: Matrix, places: Vector) -> Matrix:
    """Add two columns, which bring words of like frequency a little closer together.

    Rarity becomes an angle, so that all rows stay equally long.
    """
    angle = WEIGHT * rarity(places)
    return np.column_stack([vectors, np.cos(angle), np.sin(angle)]).astype(np.float32)


def with_frequency(space: Space) -> Space:
    """A space with the two columns that tell a model how frequent each word is."""
    matrix = frequency_columns(space.matrix, np.arange(len(space)))
    return Space(space.name, space.words, matrix, normalize=False, copy=False)
