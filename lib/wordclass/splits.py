"""Deal each class's members, targets, distractors and negatives (the paper's section 5.3)."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from numbers import Integral
from typing import NamedTuple

import numpy as np

from wordclass.classes import Classes
from wordclass.errors import InputError, TooFewWords

ROLES = ("member", "target", "distractor", "negative")
MEMBERS, TARGETS, DISTRACTORS, NEGATIVES = 200, 50, 999, 2000
MIN_MEMBERS, MIN_DISTRACTORS = 4, 10  # below these, a size is not chosen for the user


@dataclass(frozen=True)
class Sizes:
    """How many words take each role. None is the paper's size, or as near as the data allows."""

    members: int | None = None
    targets: int | None = None
    distractors: int | None = None
    negatives: int | None = None

    def __post_init__(self) -> None:
        for role, size in asdict(self).items():
            if size is not None:
                object.__setattr__(self, role, whole_number(role, size, int(role != "negatives")))

    def of_class(self, words: int) -> tuple[int, int]:
        """The members and targets of a class of so many words; by default a fifth are targets."""
        if self.members:
            return self.members, self.targets or min(TARGETS, words - self.members)
        targets = self.targets or min(TARGETS, words // 5)
        return min(MEMBERS, words - targets), targets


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


def seeded(seed: int, *purpose: str) -> np.random.RandomState:
    """Random numbers that depend only on their seed and purpose."""
    digest = hashlib.sha256("\0".join([str(seed), *purpose]).encode()).digest()
    # numpy promises never to change RandomState's stream, and makes no such promise for Generator.
    return np.random.RandomState(np.frombuffer(digest, "<u4"))


def shuffled(size: int, seed: int, *purpose: str) -> np.ndarray:
    """A permutation that depends only on its seed and purpose."""
    return seeded(seed, *purpose).permutation(size)


class Splits:
    """The split of any class of a data set, made on demand.

    `background(n)` gives at least n frequent words that are in no class, or as many as there are.
    It is asked only if the other classes are too few.
    """

    variant = ""
    """A subclass that deals differently says how, so that it is not taken for the usual splits."""

    def __init__(
        self,
        classes: Classes,
        sizes: Sizes | None = None,
        seed: int = 0,
        background: Callable[[int], Sequence[str]] = lambda _: [],
    ) -> None:
        self.classes, self.asked = classes, sizes or Sizes()
        self.seed = whole_number("seed", seed, 0)
        self._words = np.array(classes.words, dtype=object)
        self._row = {word: row for row, word in enumerate(self._words)}
        self.needed = (self.asked.members or MIN_MEMBERS) + (self.asked.targets or 1)
        self.eligible = sorted(n for n, words in classes.items() if len(words) >= self.needed)
        largest = max(classes, key=lambda name: len(classes[name]))
        if not self.eligible:
            raise TooFewWords(
                f"{classes.name}: no class has the {self.needed} words with vectors that its "
                f"members and targets need; the largest has {len(classes[largest])}."
            )
        self._size_outside(largest, background)
        counts = np.array([self.asked.of_class(len(classes[name])) for name in self.eligible])
        self.ranges = np.array([counts.min(axis=0), counts.max(axis=0)]).T.tolist()
        members, targets = (low if low == high else None for low, high in self.ranges)
        self.sizes = Sizes(members, targets, self.distractors, self.negatives)

    def _size_outside(self, largest: str, background: Callable[[int], Sequence[str]]) -> None:
        """One number of distractors and of negatives for all classes, so that chance is one too."""
        asked, pool = self.asked, len(self._words) - len(self.classes[largest])
        few = pool < min(MIN_DISTRACTORS, asked.distractors or MIN_DISTRACTORS)
        negatives = NEGATIVES if asked.negatives is None else asked.negatives
        wanted = (asked.distractors or DISTRACTORS) + negatives
        short = few or min(pool, wanted - negatives) + negatives > pool
        self.background = np.array(background(wanted) if short else [], dtype=object)
        self.alone, supply = few and len(self.background) > 0, pool + len(self.background)
        # If words are scarce, a third of them are distractors and the rest negatives.
        spare = max(supply // 3, supply - negatives)
        distractors = asked.distractors or max(
            1, min(DISTRACTORS, spare if self.alone else min(spare, pool))
        )
        if distractors > (supply if self.alone else pool):
            raise InputError(
                f"{self.classes.name}: the classes other than {largest!r} have {pool:,} words with "
                f"vectors, too few for {distractors:,} distractors. Ask for fewer, or add classes."
            )
        if asked.negatives and distractors + negatives > supply:
            raise InputError(
                f"{self.classes.name}: beside {distractors:,} distractors, the vectors have only "
                f"{supply - distractors:,} words for {negatives:,} negatives. Ask for fewer."
            )
        self.distractors, self.negatives = distractors, min(negatives, supply - distractors)

    @property
    def identity(self) -> list[object]:
        """Equal for two objects only if they deal the same splits."""
        sizes = Sizes(
            self.sizes.members or self.asked.members, self.sizes.targets or self.asked.targets
        )
        inside = sizes.members, sizes.targets
        background = hashlib.sha256("\n".join(self.background).encode()).hexdigest()
        rare = [self.variant] * bool(self.variant) + [background] * bool(len(self.background))
        return [self.classes.checksum, self.seed, *inside, self.distractors, self.negatives, *rare]

    @property
    def are_the_papers(self) -> bool:
        """Whether the task is the paper's, so that its scores can be compared with the paper's."""
        return self.identity[2:] == [MEMBERS, TARGETS, DISTRACTORS, NEGATIVES]

    @property
    def order(self) -> list[str]:
        """The classes that are large enough, in the order in which samples take them."""
        return [self.eligible[n] for n in shuffled(len(self.eligible), self.seed, "sample")]

    def sample(self, limit: int | None) -> list[str]:
        """A seeded sample of the classes that are large enough, or all of them."""
        count = len(self.eligible) if limit is None else whole_number("limit", limit, 1)
        return sorted(self.order[:count])

    def __getitem__(self, name: str) -> Split:
        if len(self.classes.get(name, ())) < self.needed:
            raise InputError(f"{self.classes.name} has no class {name!r} of {self.needed} words.")
        rows = np.sort([self._row[word] for word in self.classes[name]])
        inside = self._words[rows][shuffled(len(rows), self.seed, "inside", name)]
        pool = np.delete(self._words, rows)
        outside = np.append(
            pool[shuffled(len(pool), self.seed, "outside", name)],
            self.background[shuffled(len(self.background), self.seed, "background", name)],
        )
        # Test words come first, so that a smaller training set is a subset with the same test.
        members, targets = self.asked.of_class(len(rows))
        distractors, negatives = self._deal(name, outside)
        return Split(
            inside[targets : targets + members].tolist(),
            inside[:targets].tolist(),
            distractors.tolist(),
            negatives[: self.negatives].tolist(),
        )

    def _deal(self, name: str, outside: np.ndarray) -> list[np.ndarray]:
        """Part the shuffled non-members into distractors and would-be negatives."""
        return np.split(outside, [self.distractors])
