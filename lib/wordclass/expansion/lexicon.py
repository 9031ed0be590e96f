"""What `expand` computes: a score for every word from a few seeds, and how typical each is."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from wordclass._support.chance import shuffled
from wordclass.arrays import Matrix, Vector, unit
from wordclass.inputs.forms import is_word
from wordclass.inputs.frequency import frequency_columns, rarity
from wordclass.inputs.vectors import Space
from wordclass.models import ridge

BACKGROUND = 1500
FREQUENT = 50_000  # half of the background comes from so many words, and half from all
# Some of the background are members, so the fit is smoother than KRR's on sure negatives.
GAMMA, PENALTY = 0.5, 2.0
REJECTED_PENALTY = 0.2  # a rejected word is sure, and counts ten times as much
_BLOCK = 8192


def _with_frequency(space: Space, vectors: Matrix, places: Vector) -> Matrix:
    return frequency_columns(vectors, places) if space.by_frequency else vectors


def features(space: Space, rows: Vector) -> Matrix:
    """Some words' directions, with their frequency if the space knows it."""
    return _with_frequency(space, unit(space.matrix[rows]), rows)


def _one_each(space: Space, entries: Sequence[Sequence[str]]) -> Matrix:
    """A row for each entry; a wildcard's is the mean of its matches, so it weighs as one word."""
    rows = [[space.index[word] for word in words] for words in entries]
    means = np.array([unit(space.matrix[each]).mean(axis=0) for each in rows], np.float32)
    positions = np.array([np.median(each) for each in rows])
    return _with_frequency(space, unit(means.reshape(len(rows), space.matrix.shape[1])), positions)


def _background(space: Space, allowed: Callable[[str], bool], seed: int) -> Vector:
    chosen: dict[int, None] = {}

    def drawn(size: int, purpose: str) -> Iterator[int]:
        order = shuffled(size, seed, "background", purpose)
        for row in map(int, order if space.by_frequency else space.alphabetical[order]):
            if row not in chosen and is_word(space.words[row]) and allowed(space.words[row]):
                yield row

    if space.by_frequency:
        frequent = drawn(min(FREQUENT, len(space)), "frequent")
        chosen |= dict.fromkeys(islice(frequent, BACKGROUND // 2))
    chosen |= dict.fromkeys(islice(drawn(len(space), "all"), BACKGROUND - len(chosen)))
    return np.array(sorted(chosen), int)


class Lexicon:
    """Kernel ridge from seeds against rejected words and a random background of `allowed` words."""

    def __init__(
        self,
        space: Space,
        seeds: Sequence[Sequence[str]],
        rejected: Sequence[Sequence[str]],
        allowed: Callable[[str], bool],
        seed: int = 0,
    ) -> None:
        self.space, self.background = space, _background(space, allowed, seed)
        self.seeds, sure = _one_each(space, seeds), _one_each(space, rejected)
        counts = [len(seeds), len(self.background), len(sure)]
        negatives = np.concatenate([features(space, self.background), sure])
        penalties = np.repeat([PENALTY, PENALTY, REJECTED_PENALTY], counts)
        self.fit = ridge.fit(self.seeds, negatives, GAMMA, penalties)
        self.seeds_left_out, self._left_out, _ = np.split(
            self.fit.left_out(), np.cumsum(counts)[:2]
        )

    def scores(self, rows: Vector) -> Vector:
        """Some words' scores. A background word is scored as if it had been left out."""
        blocks = np.split(rows, range(_BLOCK, len(rows), _BLOCK))
        scores = np.concatenate([self.fit.scores(features(self.space, block)) for block in blocks])
        used = np.isin(rows, self.background)
        scores[used] = self._left_out[np.searchsorted(self.background, rows[used])]
        return scores

    def misfits(self) -> Vector:
        """The seeds that, left out, score below a tenth of the background."""
        if len(self.seeds) < 4 or len(self.background) < 50:
            return np.array([], int)
        return np.flatnonzero(self.seeds_left_out < np.quantile(self._left_out, 0.9))

    def typicality(self, rows: Vector, name: Sequence[str] = ()) -> Vector:
        """The mean of score, frequency and likeness to a name, each standardised over the rows."""
        parts = [self.scores(rows)]
        if self.space.by_frequency:
            parts.append(-rarity(rows))
        if name:
            centre = unit(self.space.matrix[self.background]).mean(axis=0)
            towards = unit(unit(unit(self.space[name]).mean(axis=0)) - centre)
            parts.append(unit(unit(self.space.matrix[rows]) - centre) @ towards)
        return np.mean([(part - part.mean()) / (part.std() or 1) for part in parts], axis=0)
