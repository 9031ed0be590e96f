"""A word's frequency, which its place in a vector file stands for."""

import warnings

import numpy as np

from wordclass.arrays import Matrix, Vector
from wordclass.errors import InputWarning
from wordclass.inputs.space import Space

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


def no_order(space: Space) -> str:
    """What to say of a space whose order tells nothing."""
    return f"{space.name} does not list its words from frequent to rare, so frequency is not used."


def with_frequency(space: Space) -> Space:
    """A copy of a space with two more dimensions, from which a model can learn word frequency.

    They are the cosine and the sine of 0.175 log(rank + 100), where rank is the word's place in the
    space. A space that does not list its words from frequent to rare is returned unchanged, with a
    warning.
    """
    if not space.by_frequency:
        warnings.warn(no_order(space), InputWarning, stacklevel=2)
        return space
    matrix = frequency_columns(space.matrix, np.arange(len(space)))
    return Space(space.name, space.words, matrix, normalize=False, copy=False)
