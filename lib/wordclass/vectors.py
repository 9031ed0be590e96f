"""Word-vector spaces."""

import copy
import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from wordclass.arrays import Matrix, unit
from wordclass.errors import InputError, InputWarning
from wordclass.paths import DATA
from wordclass.vector_files import read_vectors


class Space:
    """Words and their float32 vectors. `checksum` identifies the content before normalising."""

    path: Path | None = None

    def __init__(
        self, name: str, words: Sequence[str], matrix: Matrix, normalize: bool = True
    ) -> None:
        self.name, self.normalized = name, normalize
        self.words, self.matrix = _usable(name, words, np.ascontiguousarray(matrix, np.float32))
        self.index = {word: row for row, word in enumerate(self.words)}
        digest = hashlib.sha256("\n".join(self.words).encode())
        digest.update(self.matrix.data)
        self.checksum = digest.hexdigest()
        if normalize:
            self.matrix = unit(self.matrix)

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

    def neighbours(self, word: str, topn: int = 10) -> list[str]:
        """The other words with the highest cosine to a word."""
        cosines = (self.matrix if self.normalized else unit(self.matrix)) @ self[word]
        nearest = (self.words[row] for row in np.argsort(-cosines)[: topn + 1])
        return [other for other in nearest if other != word][:topn]


def _usable(name: str, words: Sequence[str], matrix: Matrix) -> tuple[list[str], Matrix]:
    """Drop the rows that would poison a score, and say so."""
    lengths = np.einsum("ij,ij->i", matrix, matrix)
    first = np.zeros(len(words), bool)
    first[list({word: row for row, word in reversed(list(enumerate(words)))}.values())] = True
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
    return [word for word, kept in zip(words, keep, strict=True) if kept], matrix[keep]


def bundled_vectors() -> dict[str, Path]:
    """The spaces that come with the project."""
    return {path.stem: path for path in sorted((DATA / "vectors").glob("[!.]*.npz"))}


def load_vectors(source: Any, normalize: bool = True) -> Space:
    """Load a registered name, a file or gensim `KeyedVectors`; rows get length 1 by default."""
    if isinstance(source, Space):
        return source
    if hasattr(source, "index_to_key"):
        return Space("vectors", list(map(str, source.index_to_key)), source.vectors, normalize)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Vectors are a name, a path or KeyedVectors, not {type(source).__name__}."
        )
    path = locate_vectors(source)
    name = Path(path.name.removesuffix(".gz").removesuffix(".bz2"))
    known_suffix = name.suffix in (".npz", ".txt", ".vec", ".bin")
    space = Space(name.stem if known_suffix else name.name, *read_vectors(path), normalize)
    space.path = path
    return space


def locate_vectors(source: str | os.PathLike[str]) -> Path:
    """The file behind a name or a path; a registered download is fetched on first use."""
    if isinstance(source, str) and source in bundled_vectors():
        return bundled_vectors()[source]
    if (path := Path(source).expanduser()).is_file():
        return path
    from wordclass import sources

    if isinstance(source, str) and source in sources.VECTORS:
        return sources.fetch(source)[0]
    names = ", ".join([*bundled_vectors(), *sources.VECTORS])
    raise InputError(f"{source} is neither a vector file nor one of: {names}.")


def load_spaces(sources: Any) -> list[Space]:
    """Load one space, or a list or named mapping of several; each gets a name of its own."""
    if not isinstance(sources, Mapping):
        several = list(sources) if isinstance(sources, list | tuple) else [sources]
        sources = {}
        for space in map(load_vectors, several):
            names = (space.name + (f"-{n}" if n > 1 else "") for n in count(1))
            sources[next(name for name in names if name not in sources)] = space
    if not sources:
        raise InputError("No vectors were given.")
    spaces = [copy.copy(load_vectors(source)) for source in sources.values()]
    for space, name in zip(spaces, sources, strict=True):
        space.name = str(name)
    return spaces
