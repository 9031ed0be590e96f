"""Find a user's seed words in a space."""

import difflib
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from wordclass.errors import InputError
from wordclass.inputs.forms import folded, is_word, untagged
from wordclass.inputs.offensive import polite
from wordclass.inputs.space import Space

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


def _other_forms(missing: list[str], space: Space) -> dict[str, list[str]]:
    """For each word that a space lacks, the space's tokens for it in another case or with tags."""
    found: dict[str, list[str]] = {folded(untagged(word)): [] for word in missing}
    pattern = re.compile("|".join(map(re.escape, found)), re.IGNORECASE)
    for token in filter(pattern.search, space.words if missing else []):
        found.get(folded(untagged(token)), []).append(token)
    return {word: found[folded(untagged(word))][:3] for word in missing}


def _near_spellings(word: str, space: Space) -> list[str]:
    word = word.lower()
    alike = [
        other
        for other in space.words[: SPELT_LIKE if space.by_frequency else None]
        if abs(len(other) - len(word)) <= 2 and (other[:1] == word[:1] or other[-2:] == word[-2:])
    ]
    return polite(difflib.get_close_matches(word, alike, 10, 0.75))[:2]


def looks(space: Space) -> str:
    """A sentence that shows how a space spells its words."""
    start = len(space) // 100
    return f"The words of {space.name} look like this: {', '.join(space.words[start : start + 5])}."


def find(entries: Iterable[str], space: Space, suggest: bool = True) -> Found:
    """Look up each entry; one with a `*` stands for every word that it matches."""
    words = {
        entry: _wildcard(entry, space) if "*" in entry else [*filter(None, [space.find(entry)])]
        for entry in entries
    }
    missing = [entry for entry in words if not words[entry]]
    helped = [entry for entry in missing if suggest and "*" not in entry][:SUGGESTED]
    hints = _other_forms(helped, space)

    def lack(entry: str) -> str:
        if "*" in entry:
            return f"{entry} matches no word of {space.name}."
        near = (hints[entry] or _near_spellings(entry, space)) if entry in hints else []
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        return f"{entry} is not in {space.name}.{hint}"

    found = {entry: matched for entry, matched in words.items() if matched}
    matches = [f"{entry} matches {', '.join(found[entry])}." for entry in found if "*" in entry]
    return Found(found, matches, [*map(lack, missing)])
