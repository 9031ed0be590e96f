"""What a control sees of a space."""

from collections.abc import Callable

import numpy as np

from wordclass.arrays import Matrix, unit
from wordclass.errors import InputError
from wordclass.inputs.frequency import rarity
from wordclass.inputs.space import Space

Rows = Callable[[list[str]], Matrix]


def view_of(space: Space, view: str) -> Rows:
    """A function from words to their rows: the space's own, `centred` ones, or their `rarity`."""
    if view == "centred":
        mean = space.matrix.mean(axis=0, dtype=float).astype(np.float32)
        return lambda words: unit(space[words] - mean)
    if view == "rarity":
        if not space.by_frequency:
            raise InputError(f"FREQ needs words in order of frequency, unlike {space.name}'s.")
        return lambda words: rarity(np.array([space.index[word] for word in words]))[:, None]
    return space.__getitem__
