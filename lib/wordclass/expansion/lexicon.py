"""What `expand` computes: a score for every word from a few seeds, and how typical each is."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from scipy.linalg import cho_solve

from wordclass._support.chance import shuffled
from wordclass.arrays import Matrix, Vector, unit
from wordclass.inputs.forms import is_word
from wordclass.inputs.frequency import frequency_columns, rarity
from wordclass.inputs.space import Space
from wordclass.models import ridge

BACKGROUND = 1500
FREQUENT = 50_000  # half of the background comes from so many words, and half from all
# Some of the background are members, so the fit is smoother than KRR's on sure negatives.
GAMMA, PENALTY = 0.5, 2.0
REJECTED_PENALTY = 0.2  # a rejected word is sure, and counts ten times as much
PRIOR, RARER = 7.0, 0.04  # the prior's weight is PRIOR / (seeds + 2), so it fades as a list grows
_BLOCK = 8192


def _with_frequency(space: Space, vectors: Matrix, places: Vector) -> Matrix:
    return frequency_columns(vectors, places) if space.by_frequency else vectors


def features(space: Space, rows: Vector) -> Matrix:
    """Some words' directions, with their frequency if the space knows it."""
    return _with_frequency(space, unit(space.matrix[rows]), rows)


def _one_each(space: Space, entries: Sequence[Sequence[str]]) -> tuple[Matrix, Vector]:
    """Each entry's direction and place. A wildcard's are its matches' middle: it is one word."""
    rows = [[space.index[word] for word in words] for words in entries]
    means = np.array([unit(space.matrix[each]).mean(axis=0) for each in rows], np.float32)
    places = np.array([np.median(each) for each in rows])
    return unit(means.reshape(len(rows), space.matrix.shape[1])), places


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


def _left_out(fit: ridge.Fit, counts: list[int]) -> list[Vector]:
    return np.split(fit.left_out(), np.cumsum(counts)[:2])


class Lexicon:
    """The centred centroid as a prior, plus kernel ridge.

    The ridge fits the seeds against rejected words and a random background of `allowed` words.
    """

    def __init__(
        self,
        space: Space,
        seeds: Sequence[Sequence[str]],
        rejected: Sequence[Sequence[str]],
        allowed: Callable[[str], bool],
        seed: int = 0,
    ) -> None:
        self.space, self.background = space, _background(space, allowed, seed)
        self.seeds, places = _one_each(space, seeds)
        self._centre = unit(space.matrix[self.background]).sum(axis=0) / (len(self.background) + 1)
        self._centroid = unit(unit(self.seeds - self._centre).sum(axis=0))
        self._weight = PRIOR / (len(seeds) + 2)
        self._usual_rarity = np.median(rarity(places))
        unwanted = _one_each(space, rejected)
        counts = [len(seeds), len(self.background), len(rejected)]
        negatives = [features(space, self.background), _with_frequency(space, *unwanted)]
        penalties = np.repeat([PENALTY, PENALTY, REJECTED_PENALTY], counts)
        members = _with_frequency(space, self.seeds, places)
        fit = ridge.fit(members, np.concatenate(negatives), GAMMA, penalties)
        self._seeds_alone, self._background_alone, _ = _left_out(fit, counts)
        # The ridge must undo whatever the prior gives to a rejected word.
        labels = fit.labels.copy()
        labels[sum(counts[:2]) :] = -np.maximum(0, self._prior(*unwanted))
        self.fit = fit._replace(labels=labels, weights=cho_solve((fit.factor, False), labels))
        self._left_out = _left_out(self.fit, counts)[1] if rejected else self._background_alone

    def _discount(self, places: Vector) -> Vector:
        """People list words that are about as common as their first examples."""
        rarer = np.maximum(0, rarity(places) - self._usual_rarity)
        return RARER * rarer * self.space.by_frequency

    def _prior(self, directions: Matrix, places: Vector) -> Vector:
        cosines = unit(directions - self._centre) @ self._centroid
        return self._weight * (cosines - self._discount(places))

    def prior(self, rows: Vector) -> Vector:
        """Some words' cosine to the seeds' centred centroid, less a little if they are rarer."""
        return self._prior(unit(self.space.matrix[rows]), rows)

    def ridge_scores(self, rows: Vector) -> Vector:
        """Some words' scores by the ridge. A background word is scored as if it was left out."""
        scores = self.fit.scores(features(self.space, rows))
        used = np.isin(rows, self.background)
        scores[used] = self._left_out[np.searchsorted(self.background, rows[used])]
        return scores

    def scores(self, rows: Vector) -> Vector:
        """Some words' scores."""
        blocks = np.split(rows, range(_BLOCK, len(rows), _BLOCK))
        return np.concatenate([self.prior(block) + self.ridge_scores(block) for block in blocks])

    def rough_scores(self) -> Vector:
        """Every word's score by the model's slope near the seeds, in one pass over unit rows."""
        fit, width = self.fit, self.seeds.shape[1]
        middle = fit.words[: len(self.seeds)].mean(axis=0, keepdims=True)
        pull = fit.weights * ridge.rbf(middle, fit.words, GAMMA)[0]
        slope = 2 * GAMMA * pull @ fit.words[:, :width]
        spread = np.linalg.norm(self.seeds - self._centre, axis=1).mean()
        direction = (slope + self._weight * self._centroid / spread).astype(np.float32)
        discount = self._weight * self._discount(np.arange(len(self.space)))
        return self.space.matrix @ direction - discount

    def misfits(self) -> Vector:
        """The seeds that, left out, score below a tenth of the background."""
        if len(self.seeds) < 4 or len(self.background) < 50:
            return np.array([], int)
        return np.flatnonzero(self._seeds_alone < np.quantile(self._background_alone, 0.9))

    def typicality(self, rows: Vector, name: Sequence[str] = ()) -> Vector:
        """The mean of the ridge's score, frequency and likeness to a name, each standardised."""
        parts = [self.ridge_scores(rows)]
        if self.space.by_frequency:
            parts.append(-rarity(rows))
        if name:
            towards = unit(unit(unit(self.space[name]).mean(axis=0)) - self._centre)
            parts.append(unit(unit(self.space.matrix[rows]) - self._centre) @ towards)
        return np.mean([(part - part.mean()) / (part.std() or 1) for part in parts], axis=0)
