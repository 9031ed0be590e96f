"""Vectors that are already arrays: a pair of words and a matrix, a dict, a DataFrame, parquet."""

from collections.abc import Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from wordclass.errors import InputError
from wordclass.inputs.vector_files import Rows, check_size


def _is_vector(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], Real)
    return getattr(value, "ndim", 0) == 1


def is_table(source: Any) -> bool:
    """Whether something is one space's words and numbers, and not a collection of spaces."""
    if isinstance(source, Mapping):
        return _is_vector(next(iter(source.values()), None))
    if isinstance(source, list | tuple) and len(source) == 2:
        matrix = source[1]
        nested = isinstance(matrix, list) and bool(matrix) and _is_vector(matrix[0])
        return nested or (getattr(matrix, "ndim", 0) == 2 and not hasattr(source[0], "columns"))
    return hasattr(source, "columns")


def table_rows(source: Any, origin: str = "The vectors") -> Rows:
    """The words and rows of anything that `is_table`."""
    if isinstance(source, Mapping):
        return _checked(source, list(source.values()), origin)
    if isinstance(source, list | tuple):
        return _checked(source[0], source[1], origin)
    return _checked(*_parted(source, origin), origin)


def _parted(frame: Any, origin: str) -> tuple[Any, Any]:
    """A frame's words and numbers. Either may be in doubt, and then it is refused."""
    if frame.empty:
        raise InputError(f"{origin}: the table is empty.")
    first = {name: column.iloc[0] for name, column in frame.items()}
    texts = [name for name, value in first.items() if isinstance(value, str)]
    lists = [name for name, value in first.items() if _is_vector(value)]
    indexed = isinstance(frame.index[0], str)
    if len(texts) + indexed != 1 or len(lists) > 1:
        raise InputError(
            f"{origin}: expected the words in the index or in one column, and one column of "
            f"vectors or a column for each dimension; found {', '.join(map(str, [*first][:6]))}."
        )
    words = frame.index if indexed else frame[texts[0]]
    if lists:
        return words, frame[lists[0]].tolist()
    numbers = frame.drop(columns=texts)
    whole = [str(name) for name, kind in numbers.dtypes.items() if kind.kind != "f"]
    if 0 < len(whole) < numbers.shape[1]:
        raise InputError(f"{origin}: the column {whole[0]} is no dimension like the rest; drop it.")
    return words, numbers


def _checked(words: Iterable[Any], numbers: Any, origin: str) -> Rows:
    words = [] if isinstance(words, str) or not np.iterable(words) else list(words)
    if not words or not all(isinstance(word, str) for word in words):
        raise InputError(f"{origin}: each word must be text, and there must be some.")
    if len(words) != len(numbers):
        raise InputError(f"{origin}: {len(words):,} words, but {len(numbers):,} rows of numbers.")
    check_size(
        origin, len(words), numbers.shape[1] if hasattr(numbers, "shape") else len(numbers[0])
    )
    try:
        matrix = np.asarray(numbers, np.float32)
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"{origin}: the rows must be numbers, and of one length. {error}"
        ) from None
    return [*map(str, words)], matrix


def read_parquet(path: Path) -> Rows:
    """A parquet file that holds such a frame."""
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            for batch in file.iter_batches(1):
                width = table_rows(batch.to_pandas(), str(path))[1].shape[1]
                check_size(path, file.metadata.num_rows, width)
                break
            return table_rows(file.read().to_pandas(), str(path))
    except (ArrowException, OSError) as error:
        raise InputError(f"{path} cannot be read as parquet: {error}") from error
