"""A category's seeds and rejected words, as words of a space."""

from collections.abc import Mapping, Sequence
from itertools import chain

import pandas as pd

from wordclass.errors import InputError
from wordclass.expansion.lists import WordList
from wordclass.expansion.word_groups import WordGroups
from wordclass.inputs import seeds as lookup

WIDER = "Wider vectors may have what is missing: give a larger file, or an encoder as hf:NAME."


class Entries:
    """`members` and `negatives` have some words for each entry: a wildcard's, or its forms."""

    def __init__(self, groups: WordGroups, given: WordList, category: str = "") -> None:
        self.groups, self.given, space = groups, given, groups.space
        self.label = category and f"{category}: "
        good, bad = lookup.find(given.kept, space), lookup.find(given.rejected, space)
        unwanted = set(chain(*bad.words.values()))
        # Rejecting a word takes it out of the seeds, and out of a wildcard's matches.
        left = {key: [w for w in words if w not in unwanted] for key, words in good.words.items()}
        self._found = bad.words | left
        self.members = _distinct({key: words for key, words in left.items() if words}, groups)
        if not self.members:
            why = [*good.missing[:10], lookup.looks(space), WIDER]
            raise InputError(" ".join([f"{self.label}No seed has a vector.", *why]))
        self.names = [*self.members]
        self.negatives = [*_distinct(bad.words, groups).values()]
        self.known = {groups.key(word) for word in chain(unwanted, *good.words.values())}
        self.missing = good.missing + bad.missing
        counts = f"{len(self.members)} seed(s) and {len(self.negatives)} rejected word(s)"
        self.notes = [f"{self.label}{counts} in {space.name}.", *good.matches, *bad.matches]

    def set_against(self, others: Sequence["Entries"]) -> None:
        """Make the seeds of other categories negatives, unless this one has them too."""
        for words in chain(*(other.members.values() for other in others)):
            if all(map(self.is_new, words)):
                self.negatives.append(words)
                self.known.update(map(self.groups.key, words))

    def is_new(self, word: str) -> bool:
        """Whether a word is no form of a seed or of a negative."""
        return self.groups.key(word) not in self.known

    def _forms(self, entry: str) -> list[str]:
        """The forms that the user's sheet lists; or else a wildcard's matches, or the word's."""
        found = self._found.get(entry, [])
        if "*" in entry:
            return [entry, *found]
        variants = chain(*map(self.groups.variants, found))
        return self.given.forms.get(entry) or list(dict.fromkeys([entry, *variants]))

    def rows(self) -> pd.DataFrame:
        """A row of the sheet for each word that was given, whether or not it has a vector."""
        marks = dict.fromkeys(self.given.kept, "yes") | dict.fromkeys(self.given.rejected, "no")
        forms = [", ".join(self._forms(entry)) for entry in marks]
        return pd.DataFrame({"word": [*marks], "keep": [*marks.values()], "forms": forms})


def _distinct(entries: Mapping[str, list[str]], groups: WordGroups) -> dict[str, list[str]]:
    """Entries in a fixed order, with the forms of one word joined, so that each counts once."""
    first: dict[frozenset[str], str] = {}
    joined: dict[str, list[str]] = {}
    for entry in sorted(entries, key=lambda entry: (entries[entry], entry)):
        leader = first.setdefault(frozenset(map(groups.key, entries[entry])), entry)
        joined[leader] = sorted({*joined.get(leader, []), *entries[entry]})
    return joined
