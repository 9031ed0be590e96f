"""From verb-object counts to selectional-preference classes (the paper's section 5.2.1).

A verb's class is the words that occur as its direct object, from the most frequent down. Counts are
a table with a row for each `verb` and `object`, and their `count`.
"""

from collections.abc import Collection, Container
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from wordclass._support.chance import lots
from wordclass._support.packed import read_table
from wordclass._support.paths import DATA
from wordclass.errors import InputError
from wordclass.inputs import wordnet
from wordclass.inputs.classes import Classes

__all__ = [
    "HEAD",
    "LEMMAS",
    "MAX_VERBS",
    "NOUNS",
    "NO_OBJECT",
    "OTHER_OBJECT",
    "READINGS",
    "TRANSITIVE",
    "WORDS",
    "classes",
    "load_counts",
    "objects_as",
    "transitive_share",
    "word_sets",
]

NO_OBJECT = "-"
"""Stands for the object in the uses of a verb that have none."""
OTHER_OBJECT = "*"
"""An object that is no word or, in Japanese and in a treebank, no common noun."""

HEAD = 250
"""How many of a verb's most frequent objects supply its members and targets, in the paper."""
MAX_VERBS = 1000
"""The most verbs that a data set has."""
TRANSITIVE = {"en": 0.4, "ja": 0.7}
"""For each language, the share of uses with an object above which a verb is transitive."""

LEMMAS = "lemmas of nouns"
"""Only common nouns are objects, and "games" counts as "game"."""
NOUNS = "nouns as written"
"""Only common nouns are objects, and "games" is another object than "game"."""
WORDS = "any word as written"
"""Pronouns and names are objects too. The bundled English classes take this reading."""
READINGS = (LEMMAS, NOUNS, WORDS)
"""The ways to read the paper's rule for an English object: `LEMMAS`, `NOUNS` and `WORDS`."""


def counts_file(language: str) -> Path:
    """The file of the bundled verb-object counts."""
    return DATA / "counts" / f"{language}.npz.xz"


def load_counts(language: str) -> pd.DataFrame:
    """The bundled counts of `en` or `ja`, with the columns `verb`, `object` and `count`.

    English also has the object's `lemma` and `kind`, and how many of the uses are `finite`.
    """
    if language not in TRANSITIVE:
        raise InputError(f"The bundled counts are of 'en' and 'ja', not {language!r}.")
    return _read_counts(language).copy()


@cache
def _read_counts(language: str) -> pd.DataFrame:
    return read_table(counts_file(language))


def objects_as(counts: pd.DataFrame, reading: str) -> pd.DataFrame:
    """English counts under one of the `READINGS` of what an object is. The study uses `WORDS`."""
    if reading not in READINGS:
        raise InputError(f"{reading!r} is no reading of an object; they are {READINGS}.")
    if reading == WORDS:
        return counts
    # Asking WordNet keeps out what the parser mistakes for a noun.
    in_wordnet = counts["lemma"].isin(wordnet.nouns("en"))
    nouns = counts[(counts["kind"] == "noun") & in_wordnet]
    if reading == LEMMAS:
        return nouns.assign(object=nouns["lemma"])
    return nouns


def transitive_share(counts: pd.DataFrame) -> pd.Series:
    """For each verb, the share of its uses that have an object; in English, of its finite uses."""
    column = "finite" if "finite" in counts else "count"
    uses = counts[column]
    with_object = uses.where(counts["object"] != NO_OBJECT, 0)
    return with_object.groupby(counts["verb"]).sum() / uses.groupby(counts["verb"]).sum()


def _lots_of(column: pd.Series, purpose: str) -> np.ndarray:
    codes, names = pd.factorize(column)
    return lots(names.tolist(), purpose)[codes]


def word_sets(counts: pd.DataFrame, verbs: Collection[str]) -> dict[str, list[str]]:
    """Every object of some verbs, most frequent first."""
    is_a_word = ~counts["object"].isin([NO_OBJECT, OTHER_OBJECT])
    pairs = counts[counts["verb"].isin(verbs) & is_a_word]
    pairs = pairs.groupby(["verb", "object"], as_index=False, sort=False)["count"].sum()
    # Many objects are seen once. Chance decides among them, or classes would favour "a...".
    # Multiplying by an odd number of the verb's own gives each verb another order.
    ties = _lots_of(pairs["object"], "ties") * (_lots_of(pairs["verb"], "verbs") | 1)
    ordered = pairs.iloc[np.lexsort((ties, -pairs["count"]))]
    return {str(verb): objects.tolist() for verb, objects in ordered.groupby("verb")["object"]}


def classes(
    name: str,
    counts: pd.DataFrame,
    share: float,
    vocabulary: Container[str] | None = None,
    head: int = HEAD,
) -> Classes:
    """Ranked classes, named `name`, of the transitive verbs that have the most distinct objects.

    A verb is transitive if more than `share` of its uses have an object. It needs `head` objects in
    the `vocabulary`, and its class lists all that it has there.
    """
    shares = transitive_share(counts)
    attested = word_sets(counts, shares.index[shares > share])
    found: dict[str, list[str]] = {}
    for verb in sorted(attested, key=lambda verb: -len(attested[verb])):
        objects = attested[verb]
        if vocabulary is not None:
            objects = [word for word in objects if word in vocabulary]
        if len(objects) >= head and len(found) < MAX_VERBS:
            found[verb] = objects
    return Classes(name, found, head)
