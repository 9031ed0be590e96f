"""A word-vector space."""

import copy
import hashlib
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from wordclass.arrays import Matrix, Vector, unit
from wordclass.errors import InputError, InputWarning
from wordclass.inputs.forms import spellings

_BLOCK = 4096  # rows changed at a time, so that a matrix is never held twice
_LEAST_RISE = 0.1  # files in order of frequency have 0.2 to 0.4, and alphabetical ones under 0.07
_NOT_UTF8 = "\ufffd"  # what the readers put in place of a byte that they cannot decode


class Space:
    """Words and their vectors.

    `space["oak"]` is a word's vector, and `space[["oak", "elm"]]` has a row for each word.
    `words` lists the words, `matrix` holds their float32 vectors in that order, and `index` gives
    each word's row. `checksum` identifies the content before it was normalised.
    """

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
        self.name = name
        self.normalized = normalize
        if copy:
            matrix = np.array(matrix, np.float32, order="C")
        else:
            matrix = np.require(matrix, np.float32, ["C_CONTIGUOUS", "WRITEABLE"])
        self.words, self.matrix = _usable(name, list(words), matrix)
        self.index = _index(self.words)
        digest = hashlib.sha256("\n".join(self.words).encode(errors="surrogatepass"))
        digest.update(self.matrix.data)
        self.checksum = digest.hexdigest()
        self._lengths = np.sqrt(_squared_lengths(self.matrix))[:, None]
        if normalize:
            self.matrix /= self._lengths

    @classmethod
    def of_unit_rows(cls, name: str, words: list[str], matrix: Matrix, checksum: str) -> "Space":
        """A space from the parts of a normalised one, without a pass over its matrix."""
        if len(words) != len(matrix):
            raise ValueError(f"{name} has {len(words):,} words, but {len(matrix):,} rows.")
        space = cls.__new__(cls)
        space.name = name
        space.words = words
        space.matrix = matrix
        space.checksum = checksum
        space.index = _index(words)
        space.normalized = True
        space._lengths = np.ones((len(words), 1), np.float32)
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
        """Whether the words are listed from frequent to rare.

        Frequent words tend to be short, so the test is whether later words tend to be longer.
        """
        sample = self.words[:: max(1, len(self) // 20_000)]
        lengths = np.array([len(word) for word in sample])
        if lengths.min() == lengths.max():
            return False
        # Spearman's correlation of length with place, which is near 1 in a list sorted by length.
        ordered = np.sort(lengths)
        ranks = ordered.searchsorted(lengths, "left") + ordered.searchsorted(lengths, "right")
        correlation = np.corrcoef(ranks, np.arange(len(sample)))[0, 1]
        chance = 3 / np.sqrt(len(sample))
        return bool(max(_LEAST_RISE, chance) < correlation < 0.9)

    @cached_property
    def alphabetical(self) -> Vector:
        """The rows in the order of their words, which is the same however a file was ordered."""
        return np.array([self.index[word] for word in sorted(self.words)])

    def with_own_words(self) -> "Space":
        """A copy that shares its matrix with this space, but not its lists or its index."""
        other = copy.copy(self)
        other.words = self.words.copy()
        other.index = self.index.copy()
        other.paths = list(self.paths)
        return other

    def rescaled(self, normalize: bool) -> "Space":
        """This space with rows of length 1, or with the lengths that it was given."""
        if normalize == self.normalized:
            return self
        other = copy.copy(self)
        other.normalized = normalize
        if normalize:
            other.matrix = self.matrix / self._lengths
        else:
            other.matrix = self.matrix * self._lengths
        return other

    def find(self, word: str) -> str | None:
        """The word or, failing that, its spelling in lower case, or with underscores or hyphens."""
        for form in spellings(word):
            if form in self.index:
                return form
        return None

    def neighbours(self, word: str, topn: int = 10) -> list[str]:
        """The other words with the highest cosine to a word."""
        matrix = self.matrix if self.normalized else unit(self.matrix)
        cosines = matrix @ self[word]
        nearest = [self.words[row] for row in np.argsort(-cosines)[: topn + 1]]
        return [other for other in nearest if other != word][:topn]


def _index(words: list[str]) -> dict[str, int]:
    return dict(zip(words, range(len(words)), strict=True))


def _squared_lengths(matrix: Matrix) -> Vector:
    return np.einsum("ij,ij->i", matrix, matrix)


def _usable(name: str, words: list[str], matrix: Matrix) -> tuple[list[str], Matrix]:
    """Drop the rows that would poison a score, and say so."""
    lengths = _squared_lengths(matrix)
    empty = ~np.isfinite(lengths) | (lengths == 0)
    distinct = len(set(words)) == len(words)
    if words and distinct and not empty.any() and _NOT_UTF8 not in "".join(words):
        return words, matrix
    repeated = np.zeros(len(words), bool)
    seen = set()
    for row, word in enumerate(words):
        repeated[row] = word in seen
        seen.add(word)
    garbled = np.array([_NOT_UTF8 in word for word in words], bool)
    kept = np.flatnonzero(~(repeated | empty | garbled))
    if not len(kept):
        raise InputError(f"{name} has no usable vectors.")
    faults = {
        "repeat an earlier word": repeated.sum(),
        "are zero or not finite": empty.sum(),
        "have a word that is not UTF-8": garbled.sum(),
    }
    counts = [f"{count:,} that {fault}" for fault, count in faults.items() if count]
    warnings.warn(f"{name}: dropped rows: {'; '.join(counts)}.", InputWarning, stacklevel=4)
    for start in range(0, len(kept), _BLOCK):
        block = kept[start : start + _BLOCK]
        matrix[start : start + len(block)] = matrix[block]
    return [words[row] for row in kept.tolist()], matrix[: len(kept)]
