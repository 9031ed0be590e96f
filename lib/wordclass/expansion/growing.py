"""Grow a few seed words into a list."""

import warnings
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from wordclass import __version__
from wordclass._support.numbers import whole_number
from wordclass.arrays import Vector, unit
from wordclass.errors import InputError, InputWarning
from wordclass.expansion.lexicon import Lexicon
from wordclass.expansion.sheets import WordList, load_list
from wordclass.expansion.word_groups import WordGroups
from wordclass.inputs import seeds as lookup
from wordclass.inputs.forms import is_word
from wordclass.inputs.frequency import no_order
from wordclass.inputs.vectors import Space, load_spaces

DEFAULT_VECTORS = "en-glove"
MAX_SEEDS = 5_000  # and as many rejected words
REASONS = 3


def expand(
    seeds: Any,
    vectors: Any = None,
    top: int = 200,
    *,
    reject: Any = (),
    candidates: Any = None,
    name: str = "",
    seed: int = 0,
    encoding: str | None = None,
    allow_pickle: bool = False,
) -> pd.DataFrame:
    """The `top` words that go best with the seeds, each with its other forms and nearest seeds.

    `seeds`, `reject` and `candidates` are lists of words, or files. `seeds` may be a marked sheet
    from an earlier round. `vectors` is `en-glove` by default. `name` says what the seeds are kinds
    of, which improves `typicality`. `attrs["notes"]` has the wildcards' matches.
    """
    top, seed = whole_number("top", top, 1), whole_number("seed", seed, 0)
    given, refused = load_list(seeds, encoding), load_list(reject, encoding)
    offered = None if candidates is None else load_list(candidates, encoding)
    if refused.settings or refused.rejected:
        raise InputError(f"{refused.path} is a marked sheet: give it as the seeds.")
    rejected = list(dict.fromkeys(given.rejected + refused.kept))
    if max(len(given.kept), len(rejected)) > MAX_SEEDS:
        raise InputError(f"The limit is {MAX_SEEDS:,} seeds, and as many rejected words.")
    _check_same_settings(given, vectors, offered)
    (space,) = load_spaces([DEFAULT_VECTORS if vectors is None else vectors], allow_pickle)
    name = name or given.settings.get("name", "")
    entries = _Entries(space, given.kept, rejected)
    named = _name_words(name, space)
    model = Lexicon(space, [*entries.members.values()], entries.rejected, entries.is_new, seed)
    rows, unknown = _candidate_rows(offered, space)
    table = _suggestions(model, entries, rows, top, named, as_offered=offered is not None)
    sources: list[Any] = [given, refused, offered, space]
    settings = {
        "wordclass": __version__,
        "vectors": space.name,
        "sha256": space.checksum[:16],
        "top": top,
        "seed": seed,
        "name": name,
        "candidates": offered and len(offered.kept),
        "seeds": [word for word in given.kept if word not in rejected],
        "rejected": rejected,
    }
    paths = [str(each.path.resolve()) for each in sources if each is not None and each.path]
    table.attrs = {"notes": entries.notes, "inputs": paths, "settings": settings}
    misfits = [f"{entry} does not fit the other seeds." for entry in entries.names[model.misfits()]]
    for caution in [*entries.missing, *misfits, *unknown]:
        warnings.warn(caution, InputWarning, stacklevel=2)
    return table


def _check_same_settings(given: WordList, vectors: Any, offered: WordList | None) -> None:
    """A next round must not fall back, unnoticed, on defaults that the last round did not use."""
    earlier = given.settings.get("vectors", DEFAULT_VECTORS)
    if vectors is None and earlier != DEFAULT_VECTORS:
        raise InputError(f"{given.path} was made with the vectors {earlier}; give them again.")
    if offered is None and given.settings.get("candidates"):
        warnings.warn(
            f"{given.path} was made from candidates; this round ranks every word.",
            InputWarning,
            stacklevel=3,
        )


class _Entries:
    """The seeds and the rejected words, as words of a space."""

    def __init__(self, space: Space, kept: list[str], rejected: list[str]) -> None:
        self.groups = WordGroups(space)
        good, bad = lookup.find(kept, space), lookup.find(rejected, space)
        unwanted = set(chain(*bad.words.values()))
        # Rejecting a word takes it out of the seeds, and out of a wildcard's matches.
        left = {key: [w for w in words if w not in unwanted] for key, words in good.words.items()}
        self.members = _distinct({key: words for key, words in left.items() if words}, self.groups)
        if not self.members:
            raise InputError(
                " ".join(["No seed has a vector.", *good.missing[:10], lookup.looks(space)])
            )
        self.names = np.array([*self.members])
        self.rejected = [*_distinct(bad.words, self.groups).values()]
        self.known = {self.groups.key(word) for word in chain(unwanted, *good.words.values())}
        self.missing = good.missing + bad.missing
        counts = f"{len(self.members)} seed(s) and {len(self.rejected)} rejected word(s)"
        self.notes = [f"{counts} in {space.name}.", *good.matches, *bad.matches]
        self.notes += [] if space.by_frequency else [no_order(space)]

    def is_new(self, word: str) -> bool:
        """Whether a word is no form of a seed or of a rejected word."""
        return self.groups.key(word) not in self.known


def _name_words(name: str, space: Space) -> list[str]:
    words = [word for word in map(space.find, name.split()) if word]
    if len(words) < len(name.split()):
        raise InputError(f"The name {name!r} has a word that is not in {space.name}.")
    return words


def _candidate_rows(offered: WordList | None, space: Space) -> tuple[Vector, list[str]]:
    """The rows to rank, and a sentence on any candidates that have none."""
    if offered is None:
        return np.arange(len(space)), []
    found = lookup.find(offered.kept, space, suggest=False)
    rows = np.array(sorted({space.index[word] for word in chain(*found.words.values())}), int)
    count = f"{len(found.missing):,} candidate(s) have no vector"
    return rows, [f"{count}; {first}" for first in found.missing[:1]]


def _suggestions(
    model: Lexicon, entries: _Entries, rows: Vector, top: int, name: list[str], as_offered: bool
) -> pd.DataFrame:
    """The best new words among some rows. Candidates are taken as they were offered."""
    space, groups = model.space, entries.groups
    scores = model.scores(rows)
    ranked = _ranked(rows, scores, groups, entries.known, only_words=not as_offered)
    best = np.fromiter(islice(ranked, top), int)
    if not len(best):
        raise InputError("No word is left to suggest: all are seeds, rejected, or not words.")
    words = [space.words[row] for row in rows[best]]
    if not as_offered:
        words = [*map(groups.usual_case, words)]
    cosines = unit(space[words]) @ model.seeds[:, : space.matrix.shape[1]].T
    nearest = np.argsort(-cosines)[:, :REASONS]
    columns = {
        "word": words,
        "score": scores[best].astype(float),
        "typicality": model.typicality(rows[best], name),
        "forms": [", ".join(groups.variants(word)) for word in words],
        "nearest_seeds": [", ".join(entries.names[seeds]) for seeds in nearest],
    }
    return pd.DataFrame(columns)


def _distinct(entries: Mapping[str, list[str]], groups: WordGroups) -> dict[str, list[str]]:
    """Entries in a fixed order, with the forms of one word joined, so that each counts once."""
    first: dict[frozenset[str], str] = {}
    joined: dict[str, list[str]] = {}
    for entry in sorted(entries, key=lambda entry: (entries[entry], entry)):
        leader = first.setdefault(frozenset(map(groups.key, entries[entry])), entry)
        joined[leader] = sorted({*joined.get(leader, []), *entries[entry]})
    return joined


def _ranked(
    rows: Vector, scores: Vector, groups: WordGroups, known: set[str], only_words: bool
) -> Iterator[int]:
    """The position of each new group's best word, best first."""
    seen = set(known)
    for position in np.argsort(-scores, kind="stable"):
        word = groups.space.words[rows[position]]
        if (is_word(word) or not only_words) and (key := groups.key(word)) not in seen:
            seen.add(key)
            yield position
