"""The paper's protocol: which classes are tested, in which spaces, on which words."""

import os
import warnings
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import pandas as pd

from wordclass._support.arguments import flag, optional_number, whole_number
from wordclass._support.chance import shuffled
from wordclass._support.wording import counted, some
from wordclass.errors import InputError, InputWarning, TooFewWords
from wordclass.inputs.classes import Classes, load_classes
from wordclass.inputs.vectors import is_encoded, load_spaces
from wordclass.models.sample import check_size
from wordclass.protocol import coverage
from wordclass.protocol.catalogue import load_models
from wordclass.protocol.hard import HardTask
from wordclass.protocol.names import data_set_title
from wordclass.protocol.result import Result
from wordclass.protocol.runner import Runner, Trial, by_target
from wordclass.protocol.splits import (
    ENOUGH_OTHERS,
    FOLDS,
    MEMBERS,
    NEGATIVES,
    PAPER_SIZES,
    Inside,
    Outside,
    Split,
)
from wordclass.protocol.statistics import containment_groups
from wordclass.ranking import chance_mrr

Cache = bool | str | os.PathLike[str]


class Benchmark:
    """Some vector spaces, some word classes, and the sizes of the test.

    It says what was read and what was lost, gives any class's `Split`, and evaluates models. All
    the spaces take the same test, on the words that they share.

    Args:
        vectors: One space, or several as a list, a dict by name, or text with commas. A space is
            anything that `load_vectors` takes.
        classes: Anything that `load_classes` takes.
        members: How many words of a class a model learns from. The paper has 200.
        targets: How many other words of the class it ranks. The paper has 50. If neither size is
            given, a class of under 250 words is cross-validated in five folds.
        distractors: How many non-members a target is ranked among. The paper has 999.
        negatives: How many other non-members a model may learn from. The paper has 2,000. If the
            other classes have too few words, a third are distractors and the rest negatives.
        limit: Evaluate only a seeded sample of this many classes.
        only: Evaluate only these classes. The others still supply distractors and negatives.
        seed: Decides the splits and the sample.
        hard: Use the hard task, whose distractors are as frequent as the targets.
        deal: A rule of your own for splitting: a function that takes a class's name and its usual
            `Split`, and returns another. So that it has words to choose from, the negatives that
            it is given are all the non-members that are not distractors. Of the negatives that it
            returns, the first are kept, as many as the test needs.
        background: Words that belong to no class, as a list or a file, or `english`. They are used
            if the other classes are too few. The default is the space's own frequent words.
        allow_pickle: Open vectors in a pickle, which can run any code.

    Attributes:
        spaces: The loaded spaces, as a list.
        listed: The classes as they were given.
        classes: The classes without the words that a space lacks.
        names: The names of the classes that are evaluated.
        words: Every word that can take a role.
    """

    def __init__(
        self,
        vectors: Any,
        classes: Any,
        *,
        members: int | None = None,
        targets: int | None = None,
        distractors: int | None = None,
        negatives: int | None = None,
        limit: int | None = None,
        only: Collection[str] | None = None,
        seed: int = 0,
        hard: bool = False,
        deal: Callable[[str, Split], Split] | None = None,
        background: Any = None,
        allow_pickle: bool = False,
    ) -> None:
        members = optional_number("members", members, 1)
        targets = optional_number("targets", targets, 1)
        distractors = optional_number("distractors", distractors, 1)
        negatives = optional_number("negatives", negatives, 0)
        check_size(members or MEMBERS, NEGATIVES if negatives is None else negatives)
        self.limit = optional_number("limit", limit, 1)
        self.seed = whole_number("seed", seed, 0)
        self.hard = flag("hard", hard)
        self.deal = deal
        if self.hard and deal:
            raise InputError("hard and deal both choose the distractors; give only one of them.")

        self.listed = load_classes(classes)
        self._vectors = vectors
        self._background = background
        self._allow_pickle = flag("allow_pickle", allow_pickle)
        self.spaces = load_spaces(vectors, self._allow_pickle, self.listed.words)
        self.classes = coverage.restrict(self.listed, self.spaces)

        self._inside = Inside(self.classes, members, targets)
        self._eligible = self._large_enough()
        self._outside = Outside(self.classes, distractors, negatives, self._find_background)
        self.words = self.classes.words + self._outside.background
        self._hard_task = HardTask(self.classes, self.spaces, self.words) if self.hard else None
        self._folds: dict[tuple[str, int], list[Split]] = {}
        self._unmatched: list[str] = []
        self.names = self._sample(only)
        self._settings = {
            "members": members,
            "targets": targets,
            "distractors": distractors,
            "negatives": negatives,
            "limit": limit,
            "only": only,
            "seed": seed,
            "hard": hard,
            "deal": deal,
            "background": background,
            "allow_pickle": allow_pickle,
        }

    def __repr__(self) -> str:
        spaces = ", ".join(space.name for space in self.spaces)
        return f"<Benchmark: {counted(len(self.names), 'class')} of {self.name}, in {spaces}>"

    def replace(self, **changes: Any) -> "Benchmark":
        """A benchmark with some arguments changed, such as `members=25` or `hard=True`."""
        vectors = self._vectors if is_encoded(self._vectors) else self.spaces
        arguments = {"vectors": vectors, "classes": self.listed, **self._settings, **changes}
        return Benchmark(**arguments)

    def _large_enough(self) -> list[str]:
        needed = self._inside.needed
        eligible = sorted(name for name, words in self.classes.items() if len(words) >= needed)
        if not eligible:
            largest = max(map(len, self.classes.values()))
            raise TooFewWords(
                f"{self.name}: no class has the {needed} words with vectors that its "
                f"members and targets need; the largest has {largest}."
            )
        return eligible

    def _find_background(self, count: int) -> list[str]:
        candidates = coverage.given_background(self._background)
        if is_encoded(self._vectors):
            candidates = coverage.background_to_embed(self.classes, candidates, count)
            words = self.listed.words + candidates
            self.spaces = load_spaces(self._vectors, self._allow_pickle, words)
        return coverage.background(self.classes, self.spaces, count, candidates)

    def _sample(self, only: Collection[str] | None) -> list[str]:
        """A seeded sample, such that a smaller one lies inside a larger."""
        wanted = set(self._eligible if only is None else only)
        if isinstance(only, str) or not wanted:
            raise InputError(f"only must be a list of one or more class names, not {only!r}.")
        for name in sorted(wanted):
            self._check_name(name)
        sample: list[str] = []
        for row in shuffled(len(self._eligible), self.seed, "sample"):
            name = self._eligible[row]
            if name not in wanted or len(sample) == self.limit:
                continue
            if self.hard and not self.folds(name):
                self._unmatched.append(name)
            else:
                sample.append(name)
        if not sample:
            raise TooFewWords(
                f"{self.name}: the hard task found no target with enough words as frequent as it "
                "outside its class. Ask for fewer distractors and negatives, or add classes."
            )
        return sorted(sample)

    def _check_name(self, name: str) -> None:
        if len(self.classes.get(name, ())) >= self._inside.needed:
            return
        like = get_close_matches(str(name), self._eligible, 3, 0.5) or self._eligible[:3]
        raise InputError(
            f"{self.name} has no class {name!r} of {self._inside.needed} words. "
            f"It has, for instance, {', '.join(like)}."
        )

    def split(self, name: str) -> Split:
        """The split of any class or, if the class is cross-validated, its first fold."""
        folds = self.folds(name)
        if not folds:
            raise InputError(f"The hard task leaves {name!r} no target.")
        return folds[0]

    def folds(self, name: str, seed: int | None = None) -> list[Split]:
        """All the splits of a class: one, or five in which each of its words is a target once."""
        self._check_name(name)
        seed = self.seed if seed is None else seed
        if (name, seed) in self._folds:
            return self._folds[name, seed]
        distractors, negatives = self._outside.distractors, self._outside.negatives
        outside = self._outside.words(name, seed, every_spare=self.hard or bool(self.deal))
        folds = []
        for members, targets in self._inside.folds(name, seed):
            split = Split(members, targets, outside[:distractors], outside[distractors:])
            if self._hard_task:
                harder = self._hard_task.harden(name, split, negatives, seed)
                folds += [harder] if harder else []
            elif self.deal:
                folds.append(self._checked(name, self.deal(name, split)))
            else:
                folds.append(split)
        if self.hard:  # these are slow to make, and sampling has already asked for them
            self._folds[name, seed] = folds
        return folds

    def _checked(self, name: str, split: Split) -> Split:
        """A user's rule may neither leak test words nor change what chance is."""
        distractors, negatives = self._outside.distractors, self._outside.negatives
        split = split._replace(negatives=split.negatives[:negatives])
        sizes = [len(role) for role in split]
        if len(set().union(*split)) < sum(sizes):
            raise InputError(f"deal gave a word two roles in {name!r}.")
        if sizes[2:] != [distractors, negatives] or not split.members or not split.targets:
            raise InputError(
                f"deal gave {name!r} {', '.join(map(str, sizes))} words; it needs "
                f"members, targets, {distractors} distractors and {negatives} negatives."
            )
        return split

    def evaluate(
        self,
        models: Any = None,
        *,
        repeats: int = 1,
        jobs: int = 1,
        scheduler: str | None = None,
        cache: Cache = True,
    ) -> Result:
        """Tune each model on each class in each space, and rank the class's targets.

        Args:
            models: Anything that `load_models` takes. The default is the paper's eight.
            repeats: Split the same classes under so many seeds in a row, and average.
            jobs: The number of worker processes; -1 is one for each core.
            scheduler: The address of a Dask scheduler to use instead.
            cache: False to neither read nor store results, or a folder for them.
        """
        estimators = load_models(models)
        runner = Runner(jobs, scheduler, cache)
        trials = []
        for repeat in range(whole_number("repeats", repeats, 1)):
            for name in self.names:
                for fold, split in enumerate(self.folds(name, self.seed + repeat), 1):
                    trials.append(Trial(name, split, fold, repeat + 1))
        outcomes = runner.run(self.spaces, self.classes, self.words, trials, estimators)
        result = Result.of(self, estimators, trials, outcomes)
        for warning in result.model_warnings:
            warnings.warn(warning, InputWarning, stacklevel=2)
        return result

    @property
    def name(self) -> str:
        """The data set's name, such as `en-sp`."""
        return self.listed.name

    @property
    def title(self) -> str:
        """The data set's name in plain words, such as "English verb objects"."""
        return data_set_title(self.name)

    @cached_property
    def _size_ranges(self) -> dict[str, tuple[int, int]]:
        """The fewest and the most members and targets."""
        if self.hard:
            splits = [split for name in self.names for split in self.folds(name)]
            sizes = [(len(split.members), len(split.targets)) for split in splits]
        else:
            sizes = [pair for name in self._eligible for pair in self._inside.sizes(name)]
        members, targets = zip(*sizes, strict=True)
        return {"members": (min(members), max(members)), "targets": (min(targets), max(targets))}

    @property
    def sizes(self) -> dict[str, Any]:
        """How many words take each of the four roles. A size that differs by class is None."""
        sizes: dict[str, Any] = {}
        for role, (fewest, most) in self._size_ranges.items():
            sizes[role] = fewest if fewest == most else None
        sizes["distractors"] = self._outside.distractors
        sizes["negatives"] = self._outside.negatives
        return sizes

    @property
    def chance(self) -> float:
        """The mean reciprocal rank that random scores get."""
        return chance_mrr(self._outside.distractors)

    @property
    def is_sample(self) -> bool:
        """Whether `limit` or `only` left out classes that could have been evaluated."""
        return len(self.names) + len(self._unmatched) < len(self._eligible)

    @property
    def is_the_papers_task(self) -> bool:
        """Whether the sizes and the splits follow the paper, so that scores compare with its."""
        varied = self.hard or self.deal or self._outside.background
        return self.sizes == PAPER_SIZES and not varied

    @cached_property
    def groups(self) -> pd.Series:
        """For each class, the name of its group. Classes that lie inside each other share one."""
        return containment_groups(self.classes.heads)

    @property
    def coverage(self) -> pd.DataFrame:
        """For each class, how many words it lists and how many of them can be used."""
        return coverage.counts(self.listed, self.classes)

    @cached_property
    def _losses(self) -> pd.DataFrame:
        return coverage.losses(self.listed, self.spaces)

    @property
    def lost(self) -> pd.DataFrame:
        """Each listed word that was left out, with its class and the reason."""
        return self._losses[["class", "word", "reason"]]

    def describe_losses(self) -> list[str]:
        """Sentences on the words and classes that were left out. There are none if none were."""
        notes = []
        if len(self._losses):
            listed = sum(map(len, self.listed.values()))
            kinds = []
            for kind, words in self._losses.groupby("kind", sort=False)["word"]:
                kinds.append(f"{len(words):,} with {kind} ({some(words.unique())})")
            count = f"{len(self._losses):,} of {listed:,}"
            notes.append(f"{count} listed words were left out: {'; '.join(kinds)}.")
        small = sorted(set(self.listed) - set(self._eligible))
        if small:
            needed = max(self._inside.needed, self.listed.least or 0)
            notes.append(
                f"We skipped {counted(len(small), 'class')} with too few words ({some(small)}). "
                f"A class needs {needed} words that have vectors."
            )
        if self._unmatched:
            notes.append(
                f"The hard task skipped {counted(len(self._unmatched), 'class')} with no target "
                f"that could be matched ({some(sorted(self._unmatched))})."
            )
        return notes

    def describe_task(self) -> list[str]:
        """Sentences on the sizes, on chance, and on whether the scores compare with the paper's."""
        spans = {}
        for role, (fewest, most) in self._size_ranges.items():
            spans[role] = str(most) if fewest == most else f"{fewest} to {most}"
        notes = [
            f"Each test has {spans['members']} members, {spans['targets']} targets, "
            f"{self._outside.distractors:,} distractors and {self._outside.negatives:,} negatives."
        ]
        folded = [name for name in self.names if self._inside.is_cross_validated(name)]
        if folded:
            notes.append(
                f"We cross-validate {counted(len(folded), 'small class')} in {FOLDS} folds, so "
                "that each word takes its turn as a target."
            )
        if self._outside.background:
            notes.append(self._describe_background())
        elif self._outside.others < ENOUGH_OTHERS and self._settings["distractors"] is None:
            notes.append(
                "So few distractors make a weak test. Add classes, or give background words "
                "that belong to no class."
            )
        if self.hard:
            notes.append("This is the hard task: the distractors are as frequent as the targets.")
        notes.append(f"Random scores get a mean reciprocal rank (MRR) of {self.chance:.4f}.")
        if self.is_the_papers_task:
            notes.append("This is the task of Sasano and Korhonen (2020).")
        else:
            notes.append("The scores are not comparable with those of Sasano and Korhonen (2020).")
        return notes

    def _describe_background(self) -> str:
        if self._background:
            words = "the given background words"
        elif is_encoded(self._vectors):
            words = "frequent English words"
        elif any(space.by_frequency for space in self.spaces):
            words = "frequent words"
        else:
            words = "random words (the vectors are in no order of frequency)"
        roles = "negatives"
        if self._outside.distractors > self._outside.others:
            roles = "distractors and negatives"
        return f"The other classes are too few, so {words} make up the {roles}."

    def describe(self) -> str:
        """What was read, what was left out, and what the task is, as lines of text."""
        shown = 20
        lines = [f"Read {counted(len(self.listed), 'class')} from {self.name}:"]
        for name, words in list(self.listed.items())[:shown]:
            lines.append(f"  {name} ({len(words):,}): {some(words)}")
        if len(self.listed) > shown:
            lines.append("  ...")
        lines += self.describe_losses() or ["Every listed word has a vector."]
        return "\n".join(lines + self.describe_task())


def evaluate(
    vectors: Any,
    classes: Any,
    models: Any = None,
    *,
    repeats: int = 1,
    jobs: int = 1,
    scheduler: str | None = None,
    cache: Cache = True,
    on_plan: Callable[[Benchmark], None] | None = None,
    **settings: Any,
) -> Result:
    """Make a `Benchmark` and evaluate some models on it, in one call.

    `settings` are the arguments of `Benchmark`, such as `members`, `limit` and `hard`. The others
    are those of `Benchmark.evaluate`. `on_plan` is called with the benchmark before any model is
    fitted; without it, words and classes that were left out give a warning.
    """
    estimators = load_models(models)
    Runner(jobs, scheduler, cache)  # checks its arguments before the vectors are read
    benchmark = Benchmark(vectors, classes, **settings)
    if on_plan:
        on_plan(benchmark)
    else:
        for loss in benchmark.describe_losses():
            warnings.warn(loss, InputWarning, stacklevel=2)
    return benchmark.evaluate(
        estimators, repeats=repeats, jobs=jobs, scheduler=scheduler, cache=cache
    )


def score_splits(
    vectors: Any,
    splits: Mapping[str, Split],
    models: Any = None,
    *,
    unlabelled: Collection[str] = (),
    jobs: int = 1,
    scheduler: str | None = None,
    cache: Cache = True,
) -> pd.DataFrame:
    """Fit models on splits of your own, given as a dict by class name.

    The table has a row for each space, class, model and target. Its last column is the target's
    `rank` or, if the splits have no distractors, its `score`. `CENT_W` whitens the space on the
    words of all the splits and on the `unlabelled` words.
    """
    words = sorted(set(unlabelled).union(*(role for split in splits.values() for role in split)))
    spaces = load_spaces(vectors, words=words)
    for space in spaces:
        missing = [word for word in words if word not in space]
        if missing:
            raise InputError(f"{space.name} has no vector for {some(missing)}.")
    classes = Classes("splits", {name: split.members for name, split in splits.items()})
    trials = [Trial(name, split) for name, split in splits.items()]
    outcomes = Runner(jobs, scheduler, cache).run(
        spaces, classes, words, trials, load_models(models)
    )
    ranked = any(split.distractors for split in splits.values())
    return by_target(trials, outcomes, "rank" if ranked else "score")
