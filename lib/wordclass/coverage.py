"""Which of a data set's words the compared spaces can be tested on."""

import unicodedata
from collections.abc import Sequence

import pandas as pd

from wordclass.classes import Classes
from wordclass.vectors import Space


def _spellings(word: str) -> list[str]:
    joined = "_".join(word.split())
    return [word, unicodedata.normalize("NFD", word), joined, word.lower(), joined.lower()]


def shared_forms(words: Sequence[str], spaces: Sequence[Space]) -> dict[str, str]:
    """Map each word that every space has to the form that stands for it.

    That is the word itself or, failing that, its lower-case or underscored spelling. Words with an
    identical vector share one form, so that they never fall on both sides of a split.
    """
    shared = set(spaces[0].index).intersection(*(space.index for space in spaces[1:]))
    forms = {
        word: word if word in shared else next((s for s in _spellings(word) if s in shared), "")
        for word in words
    }
    forms = {word: form for word, form in forms.items() if form}
    # Which twin is kept must not depend on the order in which the spaces are given.
    for space in sorted(spaces, key=lambda space: space.checksum):
        first: dict[bytes, str] = {}
        twin = {
            form: first.setdefault(space[form].tobytes(), form)
            for form in sorted({*forms.values()})
        }
        forms = {word: twin[form] for word, form in forms.items()}
    return forms


def restrict(classes: Classes, spaces: Sequence[Space]) -> Classes:
    """The classes in the vocabulary that all the spaces share."""
    forms = shared_forms(classes.words, spaces)
    kept = {
        name: sorted({forms[w] for w in words if w in forms}) for name, words in classes.items()
    }
    return Classes(classes.name, kept)


def coverage(listed: Classes, usable: Classes) -> pd.DataFrame:
    """For each class, how many words it lists and how many of them can be used."""
    rows = [(name, len(words), len(usable[name])) for name, words in listed.items()]
    return pd.DataFrame(rows, columns=["class", "listed", "usable"])
