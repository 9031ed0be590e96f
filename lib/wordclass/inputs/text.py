"""English text as tokens, and counts of the pairs in it. The bundled data rests on both."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import smart_open
from scipy import sparse

from wordclass.errors import InputError

_BATCH = 2_000_000  # tokens


def own_text(path: Path) -> Iterator[str]:
    """The lines of a user's UTF-8 file, compressed or not."""
    try:
        with smart_open.open(path, encoding="utf-8-sig") as lines:
            yield from lines
    except (UnicodeDecodeError, EOFError) as error:
        raise InputError(f"{path} is not whole UTF-8 text: {error}") from error


def tokenize(line: str) -> list[str]:
    """A line's words and numbers, in lower case."""
    return re.findall(r"[^\W_]+(?:-[^\W_]+)*", line.lower())


def pair_counts(
    lines: Iterable[Iterable[str]], index: Mapping[str, int], weights: Mapping[int, float]
) -> sparse.csr_array:
    """Add a distance's weight for each word that far before another; unknown words are dropped."""
    shape = len(index), len(index)
    rows = [[index[word] for word in line if word in index] for line in lines]
    words = np.array([word for row in rows for word in row], dtype=np.int32)
    line_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    counts = sparse.csr_array(shape, dtype=np.asarray([*weights.values()]).dtype)
    for distance, weight in weights.items():
        left = np.flatnonzero(line_of[:-distance] == line_of[distance:])
        pairs = words[left], words[left + distance]
        counts += sparse.csr_array((np.full(len(left), weight), pairs), shape)
    return counts


def _batches(lines: Iterable[str]) -> Iterator[list[list[str]]]:
    batch, size = [], 0
    for tokens in map(tokenize, lines):
        batch.append(tokens)
        size += len(tokens)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def within(lines: Iterable[str], words: Sequence[str], distances: range) -> sparse.csr_array:
    """How often two of these words stand at one of some distances, on either side, in a line."""
    index, weights = {word: row for row, word in enumerate(words)}, dict.fromkeys(distances, 1)
    # Sums of like size are merged, so no count is added again for every batch that follows it.
    sums: list[sparse.csr_array] = []
    for batch in _batches(lines):
        sums.append(pair_counts(batch, index, weights))
        while len(sums) > 1 and sums[-2].nnz < 2 * sums[-1].nnz:
            sums.append(sums.pop() + sums.pop())
    total = sum(sums[1:], sums[0])
    return total + total.T
