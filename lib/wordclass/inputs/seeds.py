"""Find a user's seed words in a space."""

import difflib
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from wordclass.errors import InputError
from wordclass.inputs.forms import folded, is_word
from wordclass.inputs.vectors import Space

MAX_MATCHES = 500
SPELT_LIKE = 100_000  # a misspelling is looked for among this many of the most frequent words
SUGGESTED = 20  # missing words that get suggestions; each takes a pass over those words


class Found(NamedTuple):
    """For each entry that has any, its words in the space; and sentences about the entries."""

    words: dict[str, list[str]]
    matches: list[str]
    missing: list[str]


def _wildcard(entry: str, space: Space) -> list[str]:
    first, *rest = map(re.escape, folded(entry).split("*"))
    # Taking the earliest place for each inner part, once, keeps many stars from being slow.
    inner = "".join(f"(?>.*?{part})" for part in rest[:-1])
    pattern = re.compile(f"{first}{inner}.*{rest[-1]}", re.IGNORECASE)
    found = list(islice(filter(is_word, filter(pattern.fullmatch, space.words)), MAX_MATCHES + 1))
    if len(found) > MAX_MATCHES:
        raise InputError(f"{entry} matches over {MAX_MATCHES} words; give more of its letters.")
    return found


def _near_spellings(word: str, space: Space) -> list[str]:
    word = word.lower()
    alike = [
        other
        for other in space.words[:SPELT_LIKE]
        if abs(len(other) - len(word)) <= 2 and (other[:1] == word[:1] or other[-2:] == word[-2:])
    ]
    return difflib.get_close_matches(word, alike, 2, 0.75)


def find(entries: Iterable[str], space: Space, suggest: bool = True) -> Found:
    """Look up each entry; one with a `*` stands for every word that it matches."""
    found = Found({}, [], [])
    for entry in entries:
        words = _wildcard(entry, space) if "*" in entry else [*filter(None, [space.find(entry)])]
        if words:
            found.words[entry] = words
            if "*" in entry:
                found.matches.append(f"{entry} matches {', '.join(words)}.")
        elif "*" in entry:
            found.missing.append(f"{entry} matches no word of {space.name}.")
        else:
            near = (
                _near_spellings(entry, space) if suggest and len(found.missing) < SUGGESTED else []
            )
            hint = f" Did you mean {' or '.join(near)}?" if near else ""
            found.missing.append(f"{entry} is not in {space.name}.{hint}")
    return found
