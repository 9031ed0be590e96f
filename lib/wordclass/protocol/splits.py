"""Assign each class's members, targets, distractors and negatives (the paper's section 5.3)."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordclass._support.chance import shuffled
from wordclass.arrays import Vector
from wordclass.errors import InputError
from wordclass.inputs.classes import Classes

ROLES = ("member", "target", "distractor", "negative")
PAPER_SIZES = {"members": 200, "targets": 50, "distractors": 999, "negatives": 2000}
MEMBERS, TARGETS, DISTRACTORS, NEGATIVES = PAPER_SIZES.values()
MIN_MEMBERS = 4
FOLDS = 5
ENOUGH_OTHERS = 30  # words of the other classes; fewer need background words beside them


class Split(NamedTuple):
    """The four roles of one test, as lists of words.

    A model is fitted on the `members` of a class and on `negatives` from outside it. It then ranks
    each of the `targets`, which are unseen words of the class, among the `distractors`.

    In a `Benchmark`'s splits no word has two roles. In those of `typicality.splits`, the members
    are also the targets.
    """

    members: list[str]
    targets: list[str]
    distractors: list[str]
    negatives: list[str]

    @property
    def outside(self) -> list[str]:
        """The distractors, followed by the negatives."""
        return self.distractors + self.negatives

    def with_outside(self, words: Sequence[str]) -> "Split":
        """The split with other non-members: as many distractors as before, and then negatives."""
        count = len(self.distractors)
        return self._replace(distractors=list(words[:count]), negatives=list(words[count:]))


def _in_seeded_order(words: Sequence[str], seed: int, purpose: str, name: str) -> list[str]:
    return [words[row] for row in shuffled(len(words), seed, purpose, name).tolist()]


class Inside:
    """Divides a class's own words into members and targets. A size of None adapts to the class."""

    def __init__(self, classes: Classes, members: int | None, targets: int | None) -> None:
        self.classes = classes
        self.members = members
        self.targets = targets
        self.needed = (members or MIN_MEMBERS) + (targets or 1)

    def _words(self, name: str) -> list[str]:
        """The words that can be members and targets. A head grows to hold the sizes given."""
        if not self.classes.head:
            return self.classes[name]
        asked = self.members + (self.targets or TARGETS) if self.members else self.needed
        return self.classes[name][: max(self.classes.head, asked)]

    def is_cross_validated(self, name: str) -> bool:
        """Whether no size was given, and the class is too small for the paper's."""
        return not self.members and not self.targets and len(self._words(name)) < MEMBERS + TARGETS

    def sizes(self, name: str) -> list[tuple[int, int]]:
        """How many members and targets each of a class's folds has."""
        count = len(self._words(name))
        if self.is_cross_validated(name):
            folds = [len(range(fold, count, FOLDS)) for fold in range(FOLDS)]
            return [(count - targets, targets) for targets in folds]
        if self.members:
            return [(self.members, self.targets or min(TARGETS, count - self.members))]
        targets = self.targets or TARGETS
        return [(min(MEMBERS, count - targets), targets)]

    def folds(self, name: str, seed: int) -> list[tuple[list[str], list[str]]]:
        """The members and the targets of each fold."""
        words = _in_seeded_order(sorted(self._words(name)), seed, "inside", name)
        folds = []
        start = 0
        for members, targets in self.sizes(name):
            # Targets come first, so that a smaller set of members is a subset with the same test.
            end = start + targets
            others = words[:start] + words[end:]
            folds.append((others[:members], words[start:end]))
            start = end
        return folds


def rows_outside(rows: Mapping[str, int], words: list[str]) -> Vector:
    """The rows of a list, given as a row for each of its words, that hold none of some words."""
    is_outside = np.ones(len(rows), bool)
    is_outside[[rows[word] for word in words if word in rows]] = False
    return np.flatnonzero(is_outside)


class Outside:
    """Divides the words of the other classes into distractors and negatives.

    Every class gets the same number of each, so that chance is the same for all. If those words
    are not enough, `find_background(n)` is asked for n or more words that are in no class.
    """

    def __init__(
        self,
        classes: Classes,
        distractors: int | None,
        negatives: int | None,
        find_background: Callable[[int], list[str]],
    ) -> None:
        self.classes = classes
        pool = classes.words if classes.pool is None else classes.pool
        self._pool = np.array(pool, object)
        self._rows = {word: row for row, word in enumerate(pool)}
        in_pool = set(pool)
        own = {name: len(in_pool.intersection(words)) for name, words in classes.items()}
        self._largest = max(own, key=own.__getitem__)
        self.others = len(pool) - own[self._largest]
        self.background: list[str] = []
        if self._needs_background(distractors, negatives):
            wanted = (distractors or DISTRACTORS) + (NEGATIVES if negatives is None else negatives)
            self.background = find_background(wanted)
        self._choose_sizes(distractors, negatives)

    def _needs_background(self, distractors: int | None, negatives: int | None) -> bool:
        if distractors and negatives is not None:
            return distractors + negatives > self.others
        if self.others < ENOUGH_OTHERS:
            return True
        if distractors:
            return self.others - distractors < ENOUGH_OTHERS // 3
        return (negatives or 0) > self.others - min(DISTRACTORS, self.others // 3)

    def _choose_sizes(self, distractors: int | None, negatives: int | None) -> None:
        supply = self.others + len(self.background)
        most_negatives = NEGATIVES if negatives is None else negatives
        # Background words are distractors only if the other classes have next to no words.
        testable = supply if self.others < ENOUGH_OTHERS else self.others
        share = max(1, testable // 3, testable - most_negatives)
        self.distractors = distractors or min(DISTRACTORS, share)
        if self.distractors > testable:
            raise InputError(
                f"{self.classes.name}: the classes other than {self._largest!r} have "
                f"{self.others:,} words with vectors, too few for {self.distractors:,} "
                "distractor(s). Ask for fewer, add classes, or give background words."
            )
        self.negatives = min(most_negatives, supply - self.distractors)
        if negatives and self.negatives < negatives:
            raise InputError(
                f"{self.classes.name}: beside {self.distractors:,} distractors, there are only "
                f"{self.negatives:,} words for {negatives:,} negatives. Ask for fewer, or give "
                "background words."
            )

    def words(self, name: str, seed: int, every_spare: bool) -> list[str]:
        """A class's distractors and then its negatives, or every word that could be either."""
        others = rows_outside(self._rows, self.classes[name])
        count = None if every_spare else self.distractors + self.negatives
        order = shuffled(len(others), seed, "outside", name)[:count]
        words: list[str] = self._pool[others[order]].tolist()
        if not self.background:
            return words
        background = _in_seeded_order(self.background, seed, "background", name)
        if self.distractors <= self.others:
            return (words + background)[:count]
        # Both roles get their share of the other classes, so that they resemble each other.
        share = max(self.others // 3, self.distractors - len(background))
        rest = self.distractors - share
        return (words[:share] + background[:rest] + words[share:] + background[rest:])[:count]
