"""Grow a few seed words into a list."""

import warnings
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from wordclass import __version__
from wordclass import seeds as lookup
from wordclass.arrays import Vector, unit
from wordclass.errors import InputError, InputWarning
from wordclass.forms import is_word
from wordclass.lexicon import Lexicon
from wordclass.sheets import WordList, load_list
from wordclass.splits import whole_number
from wordclass.vectors import Space, load_vectors
from wordclass.word_groups import WordGroups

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
    space = load_vectors(DEFAULT_VECTORS if vectors is None else vectors, allow_pickle=allow_pickle)
    name = name or given.settings.get("name", "")
    table, notes, cautions = _expand(space, given.kept, rejected, offered, top, name, seed)
    inputs: list[Any] = [given, refused, offered, space]
    table.attrs = {
        "notes": notes,
        "inputs": [str(each.path.resolve()) for each in inputs if each is not None and each.path],
        "settings": {
            "wordclass": __version__, "vectors": space.name, "sha256": space.checksum[:16],
            "top": top, "seed": seed, "name": name, "candidates": offered and len(offered.kept),
            "seeds": [word for word in given.kept if word not in rejected], "rejected": rejected,
        },
    }  # fmt: skip
    for caution in cautions:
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


def _expand(
    space: Space,
    kept: list[str],
    rejected: list[str],
    offered: WordList | None,
    top: int,
    name: str,
    seed: int,
) -> tuple[pd.DataFrame, list[str], list[str]]:
    groups, good, bad = WordGroups(space), lookup.find(kept, space), lookup.find(rejected, space)
    unwanted = set(chain(*bad.words.values()))
    # Rejecting a word takes it out of the seeds, and out of a wildcard's matches.
    left = {entry: [w for w in words if w not in unwanted] for entry, words in good.words.items()}
    members = _distinct({entry: words for entry, words in left.items() if words}, groups)
    if not members:
        raise InputError(" ".join(["No seed has a vector.", *good.missing[:10]]))
    if None in (named := [*map(space.find, name.split())]):
        raise InputError(f"The name {name!r} has a word that is not in {space.name}.")
    known = {groups.key(word) for word in chain(unwanted, *good.words.values())}
    sure = [*_distinct(bad.words, groups).values()]
    model = Lexicon(space, [*members.values()], sure, lambda w: groups.key(w) not in known, seed)
    listed = None if offered is None else lookup.find(offered.kept, space, suggest=False)
    words = None if listed is None else set(chain(*listed.words.values()))
    rows = np.arange(len(space)) if words is None else np.sort([space.index[w] for w in words])
    scores = model.scores(rows := rows.astype(int))
    best = np.array([*islice(_ranked(rows, scores, groups, known, words is None), top)], int)
    if not len(best):
        raise InputError("No word is left to suggest: all are seeds, rejected, or not words.")
    chosen, entries = [space.words[row] for row in rows[best]], np.array([*members])
    if words is None:  # a candidate keeps the user's spelling
        chosen = [*map(groups.usual_case, chosen)]
    cosines = unit(space[chosen]) @ model.seeds[:, : space.matrix.shape[1]].T
    table = pd.DataFrame({
        "word": chosen,
        "score": scores[best].astype(float),
        "typicality": model.typicality(rows[best], [*filter(None, named)]),
        "forms": [", ".join(groups.variants(word)) for word in chosen],
        "nearest_seeds": [", ".join(entries[row]) for row in np.argsort(-cosines)[:, :REASONS]],
    })  # fmt: skip
    summary = f"{len(members)} seed(s) and {len(sure)} rejected word(s) in {space.name}."
    cautions = good.missing + bad.missing
    cautions += [f"{entry} does not fit the other seeds." for entry in entries[model.misfits()]]
    if listed and listed.missing:
        cautions.append(f"{len(listed.missing):,} candidate(s) have no vector; {listed.missing[0]}")
    return table, [summary, *good.matches, *bad.matches], cautions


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
