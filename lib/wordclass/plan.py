"""What is to be evaluated: which classes, in which spaces, dealt how."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import pandas as pd

from wordclass import coverage
from wordclass.classes import Classes, load_classes
from wordclass.models.sample import check_size
from wordclass.ranking import chance_mrr
from wordclass.splits import MEMBERS, NEGATIVES, Sizes, Splits
from wordclass.vectors import Space, load_spaces


def _some(items: list[str], shown: int = 5) -> str:
    return ", ".join(items[:shown]) + ", ..." * (len(items) > shown)


@dataclass(frozen=True)
class Plan:
    """`listed` are the classes as given, and `names` those of them that are evaluated."""

    spaces: list[Space]
    listed: Classes
    splits: Splits
    names: list[str]
    limit: int | None

    @classmethod
    def of(
        cls,
        vectors: Any,
        classes: Any,
        sizes: Sizes,
        seed: int = 0,
        limit: int | None = None,
        allow_pickle: bool = False,
    ) -> Self:
        """Load the inputs, and deal the words that all the spaces have."""
        negatives = NEGATIVES if sizes.negatives is None else sizes.negatives
        check_size(sizes.members or MEMBERS, negatives)
        listed, spaces = load_classes(classes), load_spaces(vectors, allow_pickle)
        usable = coverage.restrict(listed, spaces)
        splits = Splits(usable, sizes, seed, partial(coverage.background, usable, spaces))
        return cls(spaces, listed, splits, splits.sample(limit), limit)

    def dealt(
        self, kind: type[Splits] = Splits, seed: int | None = None, **sizes: int | None
    ) -> Self:
        """The same classes, dealt by another rule, with another seed, or in other sizes."""
        old = self.splits
        splits = kind(
            old.classes,
            replace(old.asked, **sizes),
            old.seed if seed is None else seed,
            partial(coverage.background, old.classes, self.spaces),
        )
        return replace(self, splits=splits, names=[n for n in self.names if n in splits.eligible])

    @cached_property
    def lost(self) -> pd.DataFrame:
        """Each word that was left out, and why."""
        return coverage.losses(self.listed, self.spaces)

    @property
    def losses(self) -> list[str]:
        """Sentences on the words and classes that were left out."""
        notes, usable = [], self.splits.classes
        listed, kept = (sum(map(len, each.values())) for each in (self.listed, usable))
        if kept < listed:
            reasons = self.lost["reason"].str.replace(
                "(the same vector as) .*", r"\1 another", regex=True
            )
            parts = (
                f"{len(words):,} with {reason} ({_some(list(words.unique()))})"
                for reason, words in self.lost.groupby(reasons, sort=False)["word"]
            )
            notes.append(
                f"{listed - kept:,} of {listed:,} listed words were left out: {'; '.join(parts)}."
            )
        if small := sorted(set(usable) - set(self.splits.eligible)):
            notes.append(
                f"{len(small)} class(es) have too few words (under {self.splits.needed}), and were "
                f"skipped: {_some([f'{name} ({len(usable[name])})' for name in small])}"
            )
        return notes

    @property
    def task(self) -> list[str]:
        """Sentences on the sizes, on chance, and on whether the scores compare with the paper's."""
        splits = self.splits
        members, targets = (" to ".join(map(str, sorted(set(span)))) for span in splits.ranges)
        notes = [
            f"Each class has {members} members, {targets} targets, {splits.distractors:,} "
            f"distractors and {splits.negatives:,} negatives."
        ]
        if len(splits.background):
            roles = "distractors and negatives" if splits.alone else "negatives"
            notes.append(f"The other classes are too few, so frequent words make up the {roles}.")
        verdict = "This is" if splits.are_the_papers else "This is not"
        return [
            *notes,
            f"Random scores get an MRR of {chance_mrr(splits.distractors):.4f}.",
            f"{verdict} the task of Sasano and Korhonen (2020), so the scores are "
            f"{'' if splits.are_the_papers else 'not '}comparable with theirs.",
        ]
