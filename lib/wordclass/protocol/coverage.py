"""Which of a data set's words the compared spaces can be tested on."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, compress, islice
from typing import Any

import numpy as np
import pandas as pd

from wordclass._support.chance import shuffled
from wordclass.inputs.classes import Classes
from wordclass.inputs.forms import bases, folded, is_word, spellings
from wordclass.inputs.space import Space

BACKGROUND = 10_000
COMMONEST = 100  # these are mostly function words, unlike anything that a class lists
_MIXER = np.cumprod(np.full(8, 1_000_003, np.uint64))  # hashes the start of a row


def _in_all(word: str, spaces: Sequence[Space]) -> bool:
    return all(word in space.index for space in spaces)


def _in_order(spaces: Sequence[Space]) -> list[Space]:
    """The spaces in an order of their own, those that know frequency first."""
    return sorted(spaces, key=lambda space: (not space.by_frequency, space.checksum))


def _wildcards(entries: Sequence[str], spaces: Sequence[Space]) -> dict[str, str]:
    """For an entry such as `happ*`, its most frequent match or, if that is unknown, its shortest.

    One word stands for all the matches, or a target could be a mere inflection of a member.
    """
    space = _in_order(spaces)[0]
    words = sorted(space.words) if entries else []
    preference: Any = space.index.get if space.by_frequency else len
    found = {}
    for entry in entries:
        stem = entry.removesuffix("*").lower()
        matches = words[bisect_left(words, stem) : bisect_left(words, stem + "\U0010ffff")]
        usable = (word for word in matches if stem and is_word(word) and _in_all(word, spaces))
        found[entry] = min(usable, key=preference, default="")
    return found


def shared_forms(words: Sequence[str], spaces: Sequence[Space]) -> dict[str, str]:
    """Map each word that every space has to the form that stands for it.

    That is the word itself or, failing that, its lower-case or underscored spelling. Words with an
    identical vector share one form, so that they never fall on both sides of a split.
    """
    shared = set(words)
    for space in spaces:
        shared = {word for word in shared if word in space.index}
    forms = {word: word if word in shared else _stand_in(word, spaces) for word in words}
    forms |= _wildcards([word for word in words if word.endswith("*") and not forms[word]], spaces)
    forms = {word: form for word, form in forms.items() if form}
    # Which twin is kept must not depend on the order in which the spaces are given.
    for space in sorted(spaces, key=lambda space: space.checksum):
        if twins := _twins(list(dict.fromkeys(forms.values())), space):
            forms = {word: twins.get(form, form) for word, form in forms.items()}
    return forms


def _stand_in(word: str, spaces: Sequence[Space]) -> str:
    return next((form for form in spellings(word) if _in_all(form, spaces)), "")


def _twins(words: list[str], space: Space) -> dict[str, str]:
    """For each word with the very vector of another, the first of them in the alphabet."""
    rows = [space.index[word] for word in words]
    starts = space.matrix[rows, :8].view(np.uint32).astype(np.uint64)
    suspects = pd.Series(starts @ _MIXER[: starts.shape[1]]).duplicated(keep=False)
    first: dict[bytes, str] = {}
    found = {
        word: first.setdefault(space[word].tobytes(), word)
        for word in sorted(compress(words, suspects))
    }
    return {word: twin for word, twin in found.items() if twin != word}


def restrict(classes: Classes, spaces: Sequence[Space]) -> Classes:
    """The classes in the vocabulary that all the spaces share."""
    return classes.respelt(shared_forms(classes.words, spaces))


def coverage(listed: Classes, usable: Classes) -> pd.DataFrame:
    """For each class, how many words it lists and how many of them can be used."""
    rows = [(name, len(words), len(usable[name])) for name, words in listed.items()]
    return pd.DataFrame(rows, columns=["class", "listed", "usable"])


def losses(listed: Classes, spaces: Sequence[Space]) -> pd.DataFrame:
    """Each listed word that adds nothing to its class: why, and the kind of reason."""
    forms, rows = shared_forms(listed.words, spaces), []
    changed = {word for word in listed.words if forms.get(word) != word}
    for name, words in listed.items():
        if changed.isdisjoint(words):
            continue
        first = {forms[word]: word for word in reversed(words) if word in forms}
        for word in words:
            if word not in forms:
                lacking = [s.name for s in spaces if not s.find(word)]
                reason = f"no vector in {', '.join(lacking)}" if lacking else "no shared spelling"
                rows.append((name, word, reason, reason))
            elif first[forms[word]] != word:
                reason = f"the same vector as {first[forms[word]]}"
                rows.append((name, word, reason, "the same vector as another"))
    return pd.DataFrame(rows, columns=["class", "word", "reason", "kind"])


def background(classes: Classes, spaces: Sequence[Space], least: int) -> list[str]:
    """The most frequent words of all the spaces that are no form, and no twin, of a listed word.

    If no space is in order of frequency, they are drawn from everywhere.
    """
    spaces = _in_order(spaces)
    listed = {form for word in map(folded, classes.words) for form in (word, *bases(word))}
    taken = [{row.tobytes() for row in space[classes.words]} for space in spaces]
    order, found = spaces[0].words, []
    if not spaces[0].by_frequency:
        order = [order[row] for row in spaces[0].alphabetical[shuffled(len(order), 0, "words")]]
    for word in chain(islice(order, COMMONEST, None), order[:COMMONEST]):
        form = folded(word)
        if is_word(word) and _in_all(word, spaces) and listed.isdisjoint([form, *bases(form)]):
            rows = [space[word].tobytes() for space in spaces]
            if not any(map(set.__contains__, taken, rows)):
                found.append(word)
                for seen, row in zip(taken, rows, strict=True):
                    seen.add(row)
        if len(found) == max(least, BACKGROUND):
            break
    return found
