"""A word-vector space."""

import copy
import hashlib
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wordclass.arrays import Matrix, Vector, unit
from wordclass.errors import InputError, InputWarning
from wordclass.inputs.forms import spellings

_BLOCK = 4096  # rows changed at a time, so that a matrix is never held twice
_LEAST_RISE = 0.1  # files in order of frequency have 0.2 to 0.4, and alphabetical ones under 0.07
_SIDES: tuple[Any, ...] = ("left", "right")


class Space:
    """Words and their float32 vectors. `checksum` identifies the content before normalising."""

    paths: Sequence[Path] = ()
    parts: Sequence["Space"] = ()  # of spaces side by side

    def __init__(
        self,
        name: str,
        words: Sequence[str],
        matrix: Matrix,
        normalize: bool = True,
        copy: bool = True,
    ) -> None:
        """With `copy=False` the space takes the matrix over, and changes it in place."""
        self.name, self.normalized = name, normalize
        matrix = np.array(matrix, np.float32, order="C", copy=copy or None)
        self.words, self.matrix = _usable(name, words, matrix)
        self.index = {word: row for row, word in enumerate(self.words)}
        digest = hashlib.sha256("\n".join(self.words).encode(errors="surrogatepass"))
        digest.update(self.matrix.data)
        self.checksum = digest.hexdigest()
        self._lengths = np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))[:, None]
        if normalize:
            self.matrix /= self._lengths

    @classmethod
    def of_unit_rows(cls, name: str, words: list[str], matrix: Matrix, checksum: str) -> "Space":
        """A space from the parts of a normalised one, without a pass over its matrix."""
        space = cls.__new__(cls)
        space.name, space.words, space.matrix, space.checksum = name, words, matrix, checksum
        space.index = dict(zip(words, range(len(matrix)), strict=True))
        space.normalized, space._lengths = True, np.ones((len(words), 1), np.float32)
        return space

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def __getitem__(self, words: str | Iterable[str]) -> Matrix:
        """The vector of a word, or one row for each of several."""
        try:
            if isinstance(words, str):
                return self.matrix[self.index[words]].copy()
            return self.matrix[[self.index[word] for word in words]]
        except KeyError as error:
            raise KeyError(f"{self.name} has no vector for {error}") from None

    def __repr__(self) -> str:
        return f"<Space {self.name}: {len(self):,} words, {self.matrix.shape[1]} dimensions>"

    @cached_property
    def by_frequency(self) -> bool:
        """Whether the words run from frequent to rare. If they do, they slowly grow longer."""
        sample = self.words[:: max(1, len(self) // 20_000)]
        lengths = np.array([len(word) for word in sample])
        if lengths.min() == lengths.max():
            return False
        # Spearman's correlation of length with place, which is near 1 in a list sorted by length.
        ranks = sum(np.searchsorted(np.sort(lengths), lengths, side) for side in _SIDES)
        correlation = np.corrcoef(ranks, np.arange(len(sample)))[0, 1]
        chance = 3 / np.sqrt(len(sample))
        return bool(max(_LEAST_RISE, chance) < correlation < 0.9)

    @cached_property
    def alphabetical(self) -> Vector:
        """The rows in the order of their words, which is the same however a file was ordered."""
        return np.array(sorted(range(len(self)), key=self.words.__getitem__))

    def rescaled(self, normalize: bool) -> "Space":
        """This space with rows of length 1, or with the lengths that it was given."""
        if normalize == self.normalized:
            return self
        other = copy.copy(self)
        other.normalized = normalize
        other.matrix = self.matrix / self._lengths if normalize else self.matrix * self._lengths
        return other

    def find(self, word: str) -> str | None:
        """The word or, failing that, its spelling in lower case, or with underscores or hyphens."""
        return next((form for form in spellings(word) if form in self.index), None)

    def neighbours(self, word: str, topn: int = 10) -> list[str]:
        """The other words with the highest cosine to a word."""
        cosines = (self.matrix if self.normalized else unit(self.matrix)) @ self[word]
        nearest = (self.words[row] for row in np.argsort(-cosines)[: topn + 1])
        return [other for other in nearest if other != word][:topn]


def _usable(name: str, words: Sequence[str], matrix: Matrix) -> tuple[list[str], Matrix]:
    """Drop the rows that would poison a score, and say so."""
    lengths = np.einsum("ij,ij->i", matrix, matrix)
    seen: dict[str, int] = {}
    first = np.array([seen.setdefault(word, row) == row for row, word in enumerate(words)], bool)
    faults = {
        "repeat an earlier word": ~first,
        "are zero or not finite": ~np.isfinite(lengths) | (lengths == 0),
        "have a word that is not UTF-8": np.array(["\ufffd" in word for word in words], bool),
    }
    keep = ~np.any(list(faults.values()), axis=0)
    if not keep.any():
        raise InputError(f"{name} has no usable vectors.")
    if keep.all():
        return list(words), matrix
    counts = [f"{rows.sum():,} that {fault}" for fault, rows in faults.items() if rows.any()]
    warnings.warn(f"{name}: dropped rows: {'; '.join(counts)}.", InputWarning, stacklevel=4)
    rows = np.flatnonzero(keep)
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK]
        matrix[start : start + len(block)] = matrix[block]
    return [words[row] for row in rows.tolist()], matrix[: len(rows)]
