"""From a model's scores to a list of new words."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from wordclass.arrays import Vector, unit
from wordclass.errors import InputError
from wordclass.expansion.entries import Entries
from wordclass.expansion.lexicon import Lexicon
from wordclass.inputs.forms import is_word

REASONS = 3
SHORTLIST, SHORTLIST_PER_WORD = 4000, 10
DEPTH = 0.5  # a list is trusted if it ends in this first part of its shortlist


def suggestions(
    model: Lexicon, entries: Entries, offered: Vector | None, top: int, name: list[str]
) -> pd.DataFrame:
    """The best new words of the space, or among some rows, which are taken as they were offered."""
    space, groups = model.space, entries.groups
    if offered is None:
        rows, scores = _best_of_all(model, entries, top)
    else:
        rows, scores, _ = _best(model, entries, offered, top, only_words=False)
    if not len(rows):
        left = "No word is left to suggest: all are seeds, rejected, or not words."
        raise InputError(entries.label + left)
    words = [space.words[row] for row in rows]
    if offered is None:
        words = [*map(groups.usual_case, words)]
    nearest = np.argsort(-unit(space[words]) @ model.seeds.T)[:, :REASONS]
    columns = {
        "word": words,
        "score": scores.astype(float),
        "typicality": model.typicality(rows, name),
        "forms": [", ".join(groups.variants(word)) for word in words],
        "nearest_seeds": [", ".join(entries.names[n] for n in seeds) for seeds in nearest],
    }
    return pd.DataFrame(columns)


def _best_of_all(model: Lexicon, entries: Entries, top: int) -> tuple[Vector, Vector]:
    """Score exactly only what a linear pass keeps, and keep more if that was too few."""
    rough = model.rough_scores()
    size = SHORTLIST + SHORTLIST_PER_WORD * (top + len(entries.known))
    while True:
        size = min(size, len(rough))
        shortlist = np.sort(np.argpartition(rough, -size)[-size:])
        rows, scores, depth = _best(model, entries, shortlist, top, only_words=True)
        if size == len(rough) or (len(rows) == top and depth <= DEPTH * size):
            return rows, scores
        size *= 4


def _best(
    model: Lexicon, entries: Entries, rows: Vector, top: int, only_words: bool
) -> tuple[Vector, Vector, int]:
    """Each new group's best row and its score, best first; and how many rows score as well."""
    scores = model.scores(rows)

    def ranked() -> Iterator[int]:
        seen = set(entries.known)
        for position in np.argsort(-scores, kind="stable"):
            word = model.space.words[rows[position]]
            if (is_word(word) or not only_words) and (key := entries.groups.key(word)) not in seen:
                seen.add(key)
                yield position

    best = np.fromiter(islice(ranked(), top), int)
    return rows[best], scores[best], (scores >= scores[best].min(initial=np.inf)).sum()
