"""From a name, a file or an object to a space."""

import copy
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from wordclass._support import arguments
from wordclass._support.paths import DATA
from wordclass.arrays import unit
from wordclass.errors import InputError
from wordclass.inputs import encoders
from wordclass.inputs.classes import word_list
from wordclass.inputs.saved_models import read_pickle, read_spacy
from wordclass.inputs.space import Space
from wordclass.inputs.vector_files import Pickled, Rows, bundle_words, check_size, read_vectors
from wordclass.inputs.vector_tables import is_table, read_parquet, table_rows

ENCODED_WORDS = 20_000  # an encoder that is given no words embeds so many frequent English ones
# English has borrowed widely: up to two thirds of everyday French nouns are in its vocabulary.
_ENGLISH_SHARE = 0.75
_SUFFIXES = (".npz", ".txt", ".vec", ".bin", ".parquet")  # these are no part of a space's name


def bundled_vectors() -> dict[str, Path]:
    """The spaces that come with the project."""
    return {path.stem: path for path in sorted((DATA / "vectors").glob("[!.]*.npz"))}


def load_vectors(
    source: Any, normalize: bool = True, allow_pickle: bool = False, words: Iterable[str] = ()
) -> Space:
    """Load one word-vector space.

    `source` is the name of a bundled space, the path of a file, gensim's `KeyedVectors`, a pair
    `(words, matrix)`, a dict from words to vectors, or a DataFrame. `A+B` is two spaces side by
    side. `hf:NAME` is a text encoder, which embeds `words` or, if none are given, the 20,000 most
    frequent English words.

    The bundled spaces include `en-glove`, `en-cbow` and `en-sgns` for English, and `ja-glove`,
    `ja-cbow` and `ja-sgns` for Japanese. The command `wordclass data list` names them all.

    Each vector gets length 1, unless `normalize` is false. A pickle can run any code, so it is
    opened only with `allow_pickle`. The matrix of a bundled space is shared by all who load it,
    and is therefore read-only.
    """
    if isinstance(source, Space):
        return source.rescaled(normalize)
    if is_table(source):
        return Space("vectors", *table_rows(source), normalize)
    source = getattr(source, "wv", source)  # a gensim model holds its vectors there
    if hasattr(source, "index_to_key"):
        return _from_gensim("vectors", source, normalize, copy=True)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "Vectors are a name, a path, KeyedVectors, (words, matrix), a dict or a DataFrame, "
            f"not {type(source).__name__}."
        )
    parts = _parts(source)
    if len(parts) > 1:
        words = list(words)
        return side_by_side([load_vectors(part, True, allow_pickle, words) for part in parts])
    if _is_encoder(source):
        return _from_encoder(str(source), words, normalize)
    path = locate_vectors(source)
    if path in bundled_vectors().values():
        return _bundled(path, bool(normalize)).with_own_words()
    return _from_file(path, normalize, allow_pickle)


def load_spaces(sources: Any, allow_pickle: bool = False, words: Iterable[str] = ()) -> list[Space]:
    """Load several spaces, and give each a name of its own.

    `sources` is anything that `load_vectors` takes, a list of such things, a dict from names to
    them, or one string of names and paths parted by commas. A `Space` is taken as it is, whether
    or not it is normalised.
    """
    words = list(words)
    spaces: dict[str, Space] = {}
    for name, source in _named_sources(sources):
        if isinstance(source, Space):
            space = copy.copy(source)
        else:
            space = load_vectors(source, allow_pickle=allow_pickle, words=words)
        space.name = _free_name(name or space.name, spaces)
        spaces[space.name] = space
    if not spaces:
        raise InputError("No vectors were given.")
    return list(spaces.values())


def is_encoded(sources: Any) -> bool:
    """Whether any of the sources that `load_spaces` takes is an encoder, alone or in `A+B`."""
    for _, source in _named_sources(sources):
        if any(_is_encoder(part) for part in _parts(source)):
            return True
    return False


def frequent_english(count: int) -> list[str]:
    """The most frequent English words, from the commonest down."""
    return _english_words()[:count]


def looks_english(words: Iterable[str]) -> bool:
    """Whether three quarters of the tokens of some words and phrases are known English words."""
    tokens = set(re.findall(r"[^\W\d_]+", " ".join(words).lower()))
    known = tokens.intersection(_english_words())
    return len(known) >= _ENGLISH_SHARE * len(tokens)


def side_by_side(spaces: Sequence[Space]) -> Space:
    """The words that some spaces share. Each space is centred, and all weigh the same."""
    first = next((space for space in spaces if space.by_frequency), spaces[0])
    words = first.words
    for space in spaces:
        words = [word for word in words if word in space.index]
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
    joined.by_frequency = first.by_frequency
    joined.parts = spaces
    joined.paths = [path for space in spaces for path in space.paths]
    return joined


def locate_vectors(source: str | os.PathLike[str]) -> Path:
    """The file behind a name or a path; a registered download is fetched on first use."""
    if isinstance(source, str) and source in bundled_vectors():
        return bundled_vectors()[source]
    if _exists(source):
        return Path(source).expanduser()
    from wordclass.inputs import sources

    if isinstance(source, str) and source in sources.VECTORS:
        return sources.fetch(source)[0]
    names = ", ".join([*bundled_vectors(), *sources.VECTORS])
    raise InputError(f"{source} is neither a vector file nor one of: {names}.")


def vector_paths(sources: Any) -> list[Path]:
    """The files behind the names and paths among the sources that `load_spaces` takes."""
    paths = []
    for _, source in _named_sources(sources):
        for part in _parts(source):
            if isinstance(part, str | os.PathLike) and not _is_encoder(part):
                paths.append(locate_vectors(part))
    return paths


def _named_sources(sources: Any) -> list[tuple[str, Any]]:
    """Each source of one space, with the name that the caller gave it or an empty one."""
    if is_table(sources):
        return [("", sources)]
    if isinstance(sources, Mapping):
        return [(str(name), source) for name, source in sources.items()]
    if isinstance(sources, list | tuple):
        return [("", source) for source in sources]
    if isinstance(sources, str) and not _exists(sources):
        return [("", name) for name in arguments.names(sources, "vectors")]
    return [("", sources)]


def _parts(source: Any) -> list[Any]:
    """The spaces that `A+B` names. A file whose own name has a plus sign comes first."""
    if isinstance(source, str) and not _exists(source):
        return [part.strip() for part in source.split("+")]
    return [source]


def _exists(source: str | os.PathLike[str]) -> bool:
    return os.path.exists(os.path.expanduser(source))


def _free_name(name: str, taken: Mapping[str, Space]) -> str:
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name}-{number}"
    return free


def _is_encoder(source: Any) -> bool:
    return isinstance(source, str) and source.startswith(encoders.PREFIX)


@cache
def _english_words() -> list[str]:
    return bundle_words(bundled_vectors()["en-glove"])


@lru_cache(maxsize=6)  # the three spaces of each language
def _bundled(path: Path, normalize: bool) -> Space:
    space = _from_file(path, normalize, allow_pickle=False)
    space.matrix.flags.writeable = False
    return space


def _read(path: Path) -> Rows:
    if path.is_dir():
        return read_spacy(path)
    if path.suffix == ".parquet":
        return read_parquet(path)
    return read_vectors(path)


def _from_file(path: Path, normalize: bool, allow_pickle: bool) -> Space:
    file = Path(path.absolute().name.removesuffix(".gz").removesuffix(".bz2"))
    name = file.stem if file.suffix in _SUFFIXES else file.name
    try:
        space = Space(name, *_read(path), normalize, copy=False)
    except Pickled:
        if not allow_pickle:
            raise
        space = _from_gensim(name, read_pickle(path), normalize, copy=False)
    space.paths = [path]
    return space


def _from_encoder(source: str, words: Iterable[str], normalize: bool) -> Space:
    # A wildcard, such as `happ*`, is no word to embed.
    words = [word for word in word_list(words, "words") if "*" not in word]
    if not words:
        words = frequent_english(ENCODED_WORDS)
    matrix = encoders.encode(source.removeprefix(encoders.PREFIX), words)
    space = Space(source, words, matrix, normalize, copy=False)
    space.by_frequency = False
    return space


def _from_gensim(name: str, vectors: Any, normalize: bool, copy: bool) -> Space:
    words = vectors.index_to_key
    check_size(name, len(words), vectors.vector_size, held=0 if copy else len(words))
    # gensim's loader leaves None, and an empty row, in place of a repeated word.
    if None in words:
        words = words[: words.index(None)]
    words = [str(word) for word in words]
    return Space(name, words, vectors.vectors[: len(words)], normalize, copy)
