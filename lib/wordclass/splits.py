"""Deal each class's members, targets, distractors and negatives (the paper's section 5.3)."""

import hashlib
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import NamedTuple

import numpy as np

from wordclass.classes import Classes
from wordclass.errors import InputError

ROLES = ("member", "target", "distractor", "negative")


@dataclass(frozen=True)
class Sizes:
    """How many words take each role; the defaults are the paper's."""

    members: int = 200
    targets: int = 50
    distractors: int = 999
    negatives: int = 2000

    def __post_init__(self) -> None:
        for role, size in asdict(self).items():
            object.__setattr__(self, role, whole_number(role, size, int(role != "negatives")))


class Split(NamedTuple):
    """Four disjoint lists. A model sees only the members and the negatives."""

    members: list[str]
    targets: list[str]
    distractors: list[str]
    negatives: list[str]


def whole_number(name: str, value: object, least: int) -> int:
    """Return `value` as an int, or say that it is not one."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def shuffled(size: int, seed: int, *purpose: str) -> np.ndarray:
    """A permutation that depends only on its seed and purpose."""
    digest = hashlib.sha256("\0".join([str(seed), *purpose]).encode()).digest()
    # numpy promises never to change RandomState's stream, and makes no such promise for Generator.
    return np.random.RandomState(np.frombuffer(digest, "<u4")).permutation(size)


class Splits:
    """The split of any class of a data set, made on demand."""

    def __init__(self, classes: Classes, sizes: Sizes | None = None, seed: int = 0) -> None:
        self.classes, self.sizes = classes, sizes or Sizes()
        self.seed = whole_number("seed", seed, 0)
        self._words = np.array(classes.words, dtype=object)
        self._row = {word: row for row, word in enumerate(self._words)}
        self._needed = self.sizes.members + self.sizes.targets
        self.eligible = sorted(n for n, words in classes.items() if len(words) >= self._needed)
        if not self.eligible:
            raise InputError(
                f"{classes.name}: no class has the {self._needed} words with vectors that "
                f"{self.sizes.members} members and {self.sizes.targets} targets need; the largest "
                f"has {max(map(len, classes.values()))}. Ask for fewer members and targets."
            )

    def sample(self, limit: int | None) -> list[str]:
        """A seeded sample of the classes that are large enough, or all of them."""
        count = len(self.eligible) if limit is None else whole_number("limit", limit, 1)
        order = shuffled(len(self.eligible), self.seed, "sample")
        names = sorted(self.eligible[position] for position in order[:count])
        self._check(max(names, key=lambda name: len(self.classes[name])))
        return names

    def _check(self, name: str) -> None:
        if len(self.classes.get(name, ())) < self._needed:
            raise InputError(f"{self.classes.name} has no class {name!r} of {self._needed} words.")
        pool, sizes = len(self._words) - len(self.classes[name]), self.sizes
        if pool < sizes.distractors + sizes.negatives:
            raise InputError(
                f"{self.classes.name}: the classes other than {name!r} have {pool:,} words with "
                f"vectors, too few for {sizes.distractors:,} distractors and {sizes.negatives:,} "
                "negatives. Ask for fewer, or add classes."
            )

    def __getitem__(self, name: str) -> Split:
        self._check(name)
        rows = np.sort([self._row[word] for word in self.classes[name]])
        pool = np.delete(self._words, rows)
        inside = self._words[rows][shuffled(len(rows), self.seed, "inside", name)]
        outside = pool[shuffled(len(pool), self.seed, "outside", name)]
        # Test words come first, so that a smaller training set is a subset with the same test.
        targets, distractors = self.sizes.targets, self.sizes.distractors
        return Split(
            members=inside[targets : self._needed].tolist(),
            targets=inside[:targets].tolist(),
            distractors=outside[:distractors].tolist(),
            negatives=outside[distractors : distractors + self.sizes.negatives].tolist(),
        )
