"""Co-occurrence counts: the lecture's table, those of any text, and those that are bundled."""

import io
import lzma
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from wordclass.errors import InputError
from wordclass.lecture.text import tokenize
from wordclass.paths import DATA
from wordclass.splits import whole_number

BUNDLE = DATA / "counts" / "en-windows.npz.xz"
WINDOWS = (1, 2, 5, 10)
_BATCH = 2_000_000  # tokens


def toy_counts() -> pd.DataFrame:
    """The table on the lecture's slides: four words, and five words seen near them."""
    rows = {
        "dog": [246, 72, 78, 71, 1],
        "cat": [5, 15, 25, 32, 0],
        "man": [0, 57, 133, 0, 1],
        "woman": [2, 203, 407, 5, 18],
    }
    return pd.DataFrame(rows, ["bark", "walk", "talk", "tail", "bag"]).T


class Counts(NamedTuple):
    """A sparse square matrix of how often two words were near each other, and its words."""

    matrix: sparse.csr_array
    words: list[str]

    def table(self, rows: Sequence[str] = (), columns: Sequence[str] = ()) -> pd.DataFrame:
        """Some rows and columns, or all of them, with their zeros written out."""
        labels = [list(part) or self.words for part in (rows, columns)]
        index = {word: row for row, word in enumerate(self.words)}
        if unknown := [word for part in labels for word in part if word not in index]:
            raise InputError(f"{unknown[0]!r} is not among the {len(index):,} words counted.")
        down, across = ([index[word] for word in part] for part in labels)
        return pd.DataFrame(self.matrix[down][:, across].toarray(), *labels)


def pair_counts(
    lines: Iterable[Iterable[str]], index: Mapping[str, int], weights: Mapping[int, float]
) -> sparse.csr_array:
    """Add a distance's weight for each word that far before another; unknown words are dropped."""
    shape, rows = (
        (len(index), len(index)),
        [[index[w] for w in line if w in index] for line in lines],
    )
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
        if (size := size + len(tokens)) >= _BATCH:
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


def cooccurrences(lines: Sequence[str], window: int = 2, vocabulary: int = 5000) -> Counts:
    """Count the most frequent words within `window` words of each other; others are skipped."""
    distances = range(1, whole_number("window", window, 1) + 1)
    frequency = Counter(token for line in lines for token in tokenize(line))
    words = [word for word, _ in frequency.most_common(whole_number("vocabulary", vocabulary, 1))]
    if not words:
        raise InputError("The text has no words.")
    return Counts(within(lines, words, distances), words)


@cache
def _bundle() -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(lzma.decompress(BUNDLE.read_bytes()))))


def wikipedia_counts(window: int = 2) -> pd.DataFrame:
    """The bundled counts from 90 million words of Wikipedia, for a window of 1, 2, 5 or 10."""
    if window not in WINDOWS:
        raise InputError(f"The bundled counts have the windows {WINDOWS}, and not {window!r}.")
    bundle = _bundle()
    counts = bundle["bands"][: WINDOWS.index(window) + 1].sum(axis=0, dtype=np.int32)
    return pd.DataFrame(counts, bundle["words"].tolist(), bundle["contexts"].tolist())
