"""Word-vector spaces."""

import copy
import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from wordclass._support.paths import DATA
from wordclass.arrays import Matrix, Vector, unit
from wordclass.errors import InputError, InputWarning
from wordclass.inputs.forms import spellings
from wordclass.inputs.saved_models import read_pickle, read_spacy
from wordclass.inputs.vector_files import Pickled, check_size, read_vectors

_BLOCK = 4096  # rows changed at a time, so that a matrix is never held twice
_LEAST_RISE = 0.1  # files in order of frequency have 0.2 to 0.4, and alphabetical ones under 0.07
_SIDES: tuple[Any, ...] = ("left", "right")


class Space:
    """Words and their float32 vectors. `checksum` identifies the content before normalising."""

    path: Path | None = None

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
        """The word or, failing that, its spelling in lower case or with underscores."""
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


def bundled_vectors() -> dict[str, Path]:
    """The spaces that come with the project."""
    return {path.stem: path for path in sorted((DATA / "vectors").glob("[!.]*.npz"))}


def load_vectors(source: Any, normalize: bool = True, allow_pickle: bool = False) -> Space:
    """Load a registered name, a file, a spaCy model's folder or gensim `KeyedVectors`.

    Rows get length 1 by default. A pickle can run any code, so needs `allow_pickle`.
    """
    if isinstance(source, Space):
        return source.rescaled(normalize)
    if hasattr(source := getattr(source, "wv", source), "index_to_key"):
        return _from_gensim("vectors", source, normalize, copy=True)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Vectors are a name, a path or KeyedVectors, not {type(source).__name__}."
        )
    path = locate_vectors(source)
    file = Path(path.absolute().name.removesuffix(".gz").removesuffix(".bz2"))
    name = file.stem if file.suffix in (".npz", ".txt", ".vec", ".bin") else file.name
    try:
        words, matrix = read_spacy(path) if path.is_dir() else read_vectors(path)
        space = Space(name, words, matrix, normalize, copy=False)
    except Pickled:
        if not allow_pickle:
            raise
        space = _from_gensim(name, read_pickle(path), normalize, copy=False)
    space.path = path
    return space


def _from_gensim(name: str, vectors: Any, normalize: bool, copy: bool) -> Space:
    words = vectors.index_to_key
    check_size(name, len(words), vectors.vector_size, held=0 if copy else len(words))
    # gensim's loader leaves None, and an empty row, in place of a repeated word.
    count = words.index(None) if None in words else len(words)
    return Space(name, [*map(str, words[:count])], vectors.vectors[:count], normalize, copy)


def locate_vectors(source: str | os.PathLike[str]) -> Path:
    """The file behind a name or a path; a registered download is fetched on first use."""
    if isinstance(source, str) and source in bundled_vectors():
        return bundled_vectors()[source]
    if (path := Path(source).expanduser()).exists() and str(source):
        return path
    from wordclass.inputs import sources

    if isinstance(source, str) and source in sources.VECTORS:
        return sources.fetch(source)[0]
    names = ", ".join([*bundled_vectors(), *sources.VECTORS])
    raise InputError(f"{source} is neither a vector file nor one of: {names}.")


def load_spaces(sources: Any, allow_pickle: bool = False) -> list[Space]:
    """Load one space, or a list or named mapping of several; each gets a name of its own.

    A `Space` is taken as it is, normalised or not.
    """

    def load(source: Any) -> Space:
        if isinstance(source, Space):
            return copy.copy(source)
        return load_vectors(source, allow_pickle=allow_pickle)

    if isinstance(sources, Mapping):
        spaces = {str(name): load(source) for name, source in sources.items()}
    else:
        spaces = {}
        for space in map(load, sources if isinstance(sources, list | tuple) else [sources]):
            names = (space.name + (f"-{n}" if n > 1 else "") for n in count(1))
            spaces[next(name for name in names if name not in spaces)] = space
    if not spaces:
        raise InputError("No vectors were given.")
    for name, space in spaces.items():
        space.name = name
    return list(spaces.values())
