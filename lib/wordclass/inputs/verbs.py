"""From verb-object counts to selectional-preference classes (the paper's section 5.2.1)."""

from collections.abc import Collection, Container
from pathlib import Path

import numpy as np
import pandas as pd

from wordclass._support.chance import lots
from wordclass._support.packed import read_table
from wordclass._support.paths import DATA
from wordclass.inputs import wordnet
from wordclass.inputs.classes import Classes

NO_OBJECT = "-"
OTHER_OBJECT = "*"
"""An object that is no word or, in Japanese, no common noun."""

HEAD = 250
MAX_VERBS = 1000
TRANSITIVE = {"en": 0.4, "ja": 0.7}
"""More than this share of a verb's uses must have an object."""

LEMMAS, NOUNS, WORDS = READINGS = ("lemmas of nouns", "nouns as written", "any word as written")


def counts_file(language: str) -> Path:
    """The file of the bundled verb-object counts."""
    return DATA / "counts" / f"{language}.npz.xz"


def load_counts(language: str) -> pd.DataFrame:
    """The bundled counts: `verb`, `object`, `count`, and in English `lemma`, `kind`, `finite`."""
    return read_table(counts_file(language))


def objects_as(counts: pd.DataFrame, reading: str) -> pd.DataFrame:
    """English counts under one of the `READINGS` of what an object is; the study's is the last."""
    if reading == WORDS:
        return counts
    # Asking WordNet keeps out what the parser mistakes for a noun.
    nouns = counts[(counts["kind"] == "noun") & counts["lemma"].isin(wordnet.nouns("en"))]
    return nouns.assign(object=nouns[{LEMMAS: "lemma", NOUNS: "object"}[reading]])


def transitive_share(counts: pd.DataFrame) -> pd.Series:
    """For each verb, the share of its uses that have an object; in English, of its finite uses."""
    uses = counts["finite" if "finite" in counts else "count"]
    with_object = uses.where(counts["object"] != NO_OBJECT, 0)
    return with_object.groupby(counts["verb"]).sum() / uses.groupby(counts["verb"]).sum()


def word_sets(counts: pd.DataFrame, verbs: Collection[str]) -> dict[str, list[str]]:
    """Every object of some verbs, most frequent first."""
    pairs = counts[counts["verb"].isin(verbs) & ~counts["object"].isin([NO_OBJECT, OTHER_OBJECT])]
    pairs = pairs.groupby(["verb", "object"], as_index=False, sort=False)["count"].sum()
    # Many objects are seen once. Chance decides among them, or classes would favour "a...".
    ties = lots(pairs["object"], "ties") * (lots(pairs["verb"], "verbs") | 1)
    ordered = pairs.iloc[np.lexsort((ties, -pairs["count"]))]
    return {str(verb): objects.tolist() for verb, objects in ordered.groupby("verb")["object"]}


def classes(
    name: str,
    counts: pd.DataFrame,
    share: float,
    vocabulary: Container[str] | None = None,
    head: int = HEAD,
) -> Classes:
    """The whole word sets of the transitive verbs that have the most distinct objects."""
    shares = transitive_share(counts)
    attested = word_sets(counts, shares.index[shares > share])
    found: dict[str, list[str]] = {}
    for verb in sorted(attested, key=lambda verb: -len(attested[verb])):
        objects = [word for word in attested[verb] if vocabulary is None or word in vocabulary]
        if len(objects) >= head and len(found) < MAX_VERBS:
            found[verb] = objects
    return Classes(name, found, head)
