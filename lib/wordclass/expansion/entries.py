"""A category's seeds and rejected words, as words of a space."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from wordclass.errors import InputError
from wordclass.expansion.lexicon import directions
from wordclass.expansion.rows import Row
from wordclass.expansion.word_groups import WordGroups
from wordclass.inputs.seeds import Found, looks

WIDER = "For missing words, try vectors with a larger vocabulary, or an encoder as hf:NAME."
RIVALS = 500  # a category is fitted against at most so many of the other categories' seeds


class Entries:
    """A category's `members` and `negatives`. Each is a few words: a wildcard's, or a word's forms.

    `known` holds the groups of all those words, and `listed` those of all the category's rows.
    `size` is the number of groups that the model is fitted on.
    """

    def __init__(self, groups: WordGroups, rows: Sequence[Row], found: Found, label: str) -> None:
        self.groups = groups
        self.label = label
        accepted = _words_of([row for row in rows if row.keep], found)
        rejected = _words_of([row for row in rows if row.keep is False], found)
        self._check_agreement(accepted, rejected)

        # A rejected word is taken out of a wildcard's matches.
        unwanted = {word for words in rejected.values() for word in words}
        seeds = {}
        for entry, words in accepted.items():
            if "*" in entry:
                words = [word for word in words if word not in unwanted]
            if words:
                seeds[entry] = words
        if not seeds:
            raise self._no_seed(rows, found)
        self.members = _distinct(seeds, groups)
        self.negatives = list(_distinct(rejected, groups).values())

        self.known = self._keys(unwanted)
        for words in accepted.values():
            self.known |= self._keys(words)
        self.size = len(self.known)
        self.listed: set[str] = set()
        for row in rows:
            spellings = [groups.space.find(entry) for entry in row.entries]
            self.listed |= self._keys(word for word in spellings if word)

        counts = f"{len(self.members)} seed(s) and {len(self.negatives)} rejected word(s)"
        self.note = f"{label}{counts} in {groups.space.name}."

    def is_new(self, word: str) -> bool:
        """Whether a word is no form of a seed or of a negative."""
        return self.groups.key(word) not in self.known

    def _keys(self, words: Iterable[str]) -> set[str]:
        return {self.groups.key(word) for word in words}

    def _check_agreement(
        self, accepted: Mapping[str, list[str]], rejected: Mapping[str, list[str]]
    ) -> None:
        refused = {words[0]: entry for entry, words in rejected.items() if "*" not in entry}
        for entry, words in accepted.items():
            if "*" not in entry and words[0] in refused:
                raise InputError(
                    f"{self.label}{entry!r} is marked yes and {refused[words[0]]!r} no, but they "
                    f"are one word in {self.groups.space.name}. Leave out one of the two."
                )

    def _no_seed(self, rows: Sequence[Row], found: Found) -> InputError:
        seeds = [row.word for row in rows if row.keep]
        if not seeds:
            return InputError(f"{self.label}There is no seed: no word is marked yes.")
        reasons = [found.lacks[word] for word in seeds if word in found.lacks]
        advice = [*reasons[:10], looks(self.groups.space), WIDER]
        return InputError(f"{self.label}No seed has a vector. {' '.join(advice)}")


def set_against_each_other(categories: Sequence[Entries]) -> None:
    """Make each category's seeds negatives of the others, unless those have them too.

    A fit's cost is cubic in its words, so of many such seeds a category takes only the nearest.
    The others score low without being told to, and are only kept out of its suggestions.
    """
    if len(categories) < 2:
        return
    space, key = categories[0].groups.space, categories[0].groups.key
    seeds = [words for category in categories for words in category.members.values()]
    keys = [{key(word) for word in words} for words in seeds]
    vectors = directions(space, seeds)
    for category in categories:
        rivals = []
        for number, group in enumerate(keys):
            if category.known.isdisjoint(group):
                rivals.append(number)
                category.known |= group
        own = directions(space, list(category.members.values()))
        closeness = (vectors[rivals] @ own.T).max(axis=1)
        nearest = np.sort(np.argsort(-closeness, kind="stable")[:RIVALS])
        category.negatives += [seeds[rivals[place]] for place in nearest]
        category.size += len(nearest)


def _words_of(rows: Sequence[Row], found: Found) -> dict[str, list[str]]:
    """Each row's words in the space. A wildcard that was cut from its forms has only those."""
    words = {}
    for row in rows:
        matched = found.words.get(row.word, [])
        if row.word not in row.entries:
            matched = [word for word in matched if word in row.entries]
        if matched:
            words[row.word] = matched
    return words


def _distinct(entries: Mapping[str, list[str]], groups: WordGroups) -> dict[str, list[str]]:
    """Entries in a fixed order, with the forms of one word joined, so that each counts once."""
    first: dict[frozenset[str], str] = {}
    joined: dict[str, list[str]] = {}
    for entry in sorted(entries, key=lambda entry: (entries[entry], entry)):
        group = frozenset(groups.key(word) for word in entries[entry])
        leader = first.setdefault(group, entry)
        joined[leader] = sorted({*joined.get(leader, []), *entries[entry]})
    return joined
