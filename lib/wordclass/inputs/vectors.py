"""From a name, a file or an object to a space."""

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from wordclass._support.paths import DATA
from wordclass.arrays import unit
from wordclass.errors import InputError
from wordclass.inputs import encoders
from wordclass.inputs.saved_models import read_pickle, read_spacy
from wordclass.inputs.space import Space
from wordclass.inputs.vector_files import Pickled, bundle_words, check_size, read_vectors
from wordclass.inputs.vector_tables import is_table, read_parquet, table_rows

ENCODED_WORDS = 20_000  # an encoder always gets so many frequent English words, as background
_ENGLISH = "en-glove"


def bundled_vectors() -> dict[str, Path]:
    """The spaces that come with the project."""
    return {path.stem: path for path in sorted((DATA / "vectors").glob("[!.]*.npz"))}


def load_vectors(
    source: Any, normalize: bool = True, allow_pickle: bool = False, words: Iterable[str] = ()
) -> Space:
    """Load one space: a name, a path, `KeyedVectors`, `(words, matrix)`, a dict or a DataFrame.

    `A+B` is two spaces side by side. `hf:NAME` is an encoder, which embeds `words` as well as
    frequent English ones. Rows get length 1 by default. A pickle can run any code, so needs
    `allow_pickle`.
    """
    if isinstance(source, Space):
        return source.rescaled(normalize)
    if is_table(source):
        return Space("vectors", *table_rows(source), normalize)
    if hasattr(source := getattr(source, "wv", source), "index_to_key"):
        return _from_gensim("vectors", source, normalize, copy=True)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "Vectors are a name, a path, KeyedVectors, (words, matrix), a dict or a DataFrame, "
            f"not {type(source).__name__}."
        )
    if len(parts := _parts(source)) > 1:
        words = list(words)
        return side_by_side([load_vectors(part, True, allow_pickle, words) for part in parts])
    if _is_encoder(source):
        return _encoded(str(source), words, normalize)
    return _from_file(locate_vectors(source), normalize, allow_pickle)


def _parts(source: str | os.PathLike[str]) -> list[Any]:
    """The spaces that `A+B` names. A file whose own name has a plus sign comes first."""
    if isinstance(source, str) and not os.path.exists(os.path.expanduser(source)):
        return [part.strip() for part in source.split("+")]
    return [source]


def _is_encoder(source: Any) -> bool:
    return isinstance(source, str) and source.startswith(encoders.PREFIX)


def _from_file(path: Path, normalize: bool, allow_pickle: bool) -> Space:
    file = Path(path.absolute().name.removesuffix(".gz").removesuffix(".bz2"))
    name = file.stem if file.suffix in (".npz", ".txt", ".vec", ".bin", ".parquet") else file.name
    read = (
        read_spacy if path.is_dir() else read_parquet if path.suffix == ".parquet" else read_vectors
    )
    try:
        space = Space(name, *read(path), normalize, copy=False)
    except Pickled:
        if not allow_pickle:
            raise
        space = _from_gensim(name, read_pickle(path), normalize, copy=False)
    space.paths = [path]
    return space


def _encoded(source: str, words: Iterable[str], normalize: bool) -> Space:
    """The frequent words come first, but the task's own are in no order of frequency."""
    english = bundle_words(bundled_vectors()[_ENGLISH])
    own = sorted(word for word in words if "*" not in word)
    ordered = list(dict.fromkeys(english[:ENCODED_WORDS] + own))
    matrix = encoders.encode(source.removeprefix(encoders.PREFIX), ordered)
    space = Space(source, ordered, matrix, normalize, copy=False)
    space.by_frequency = False
    return space


def side_by_side(spaces: Sequence[Space]) -> Space:
    """The words that some spaces share. Each space is centred, and all weigh the same."""
    first = next((space for space in spaces if space.by_frequency), spaces[0])
    words = [word for word in first if all(word in space for space in spaces)]
    name = "+".join(space.name for space in spaces)
    if len(words) < 2:
        raise InputError(f"The spaces of {name} have no words in common.")
    ends = np.cumsum([space.matrix.shape[1] for space in spaces])
    check_size(name, len(words), ends[-1])
    matrix = np.empty((len(words), ends[-1]), np.float32)
    for space, columns in zip(spaces, np.split(matrix, ends[:-1], axis=1), strict=True):
        rows = unit(space[words])
        rows -= rows.mean(axis=0, dtype=float).astype(np.float32)
        columns[:] = unit(rows)
    joined = Space(name, words, matrix, copy=False)
    joined.by_frequency, joined.parts = first.by_frequency, spaces
    joined.paths = [path for space in spaces for path in space.paths]
    return joined


def vector_paths(source: str | os.PathLike[str]) -> list[Path]:
    """The files behind any name of a space."""
    return [locate_vectors(part) for part in _parts(source) if not _is_encoder(part)]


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


def load_spaces(sources: Any, allow_pickle: bool = False, words: Iterable[str] = ()) -> list[Space]:
    """Load one space, or a list or named mapping of several; each gets a name of its own.

    A `Space` is taken as it is, normalised or not.
    """

    def load(source: Any) -> Space:
        if isinstance(source, Space):
            return copy.copy(source)
        return load_vectors(source, allow_pickle=allow_pickle, words=words)

    sources = [sources] if is_table(sources) else sources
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
