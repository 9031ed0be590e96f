"""`expand`'s scores against gensim's `most_similar`, from a few seeds."""

from collections.abc import Container, Iterable
from dataclasses import replace
from inspect import getsource
from typing import Any

import joblib
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from wordclass import arrays, forms, lexicon, ranking, ridge, statistics, wordnet
from wordclass.beyond.compare import ratios
from wordclass.beyond.thirds import for_testing
from wordclass.classes import Classes
from wordclass.errors import TooFewWords
from wordclass.lexicon import Lexicon
from wordclass.notebook import Run
from wordclass.paths import cache_dir
from wordclass.plan import Plan
from wordclass.progress import progress_bar
from wordclass.ranking import mrr, ranks
from wordclass.splits import Split, seeded, shuffled
from wordclass.variations import fewer
from wordclass.vectors import Space

SEEDS = (3, 5, 10, 15, 25, 50)
TOP = 100
METHODS, MEASURES = ["most_similar", "expand"], ["MRR", f"precision at {TOP}"]
EVERYDAY, SMALLEST, LARGEST = "everyday", 20, 100
_USED: list[Any] = [lexicon, ridge, ranking, arrays, forms.is_word, seeded, shuffled]
_CODE = [*map(getsource, _USED)]


def everyday(vocabulary: Container[str]) -> Classes:
    """Synsets with 20 to 100 words, which stand for categories such as tools or professions."""
    classes = wordnet.classes(vocabulary, least=SMALLEST)
    return Classes(EVERYDAY, {n: words for n, words in classes.items() if len(words) <= LARGEST})


def trial(
    space: Space, seeds: list[str], split: Split, members: list[str], key: Any
) -> list[float]:
    """Both measures for both methods. `key` stands for the space and the code in the cache."""
    from gensim.models import KeyedVectors

    theirs = KeyedVectors(space.matrix.shape[1])
    theirs.index_to_key, theirs.key_to_index = space.words, space.index
    theirs.vectors = space.matrix  # shared, where add_vectors would copy it for every trial
    cosines = theirs.most_similar(seeds, topn=None)

    def rows(words: Iterable[str]) -> np.ndarray:
        return np.array([space.index[word] for word in words])

    def precision(scores: np.ndarray) -> float:
        order = np.argsort(-scores)
        return float(np.isin(order[~np.isin(order, rows(seeds))][:TOP], rows(members)).mean())

    def fitted(left_out: set[str]) -> Lexicon:
        return Lexicon(space, [[word] for word in seeds], [], lambda word: word not in left_out)

    # For MRR no test word may be background. For precision the background is as a user gets it.
    unseen = fitted({*seeds, *split.targets, *split.distractors})
    tests = rows(split.targets), rows(split.distractors)
    return [
        mrr(ranks(*(cosines[each] for each in tests))),
        precision(cosines),
        mrr(ranks(*map(unseen.scores, tests))),
        precision(fitted(set(seeds)).scores(np.arange(len(space)))),
    ]


def _measure(plan: Plan, jobs: int) -> pd.DataFrame:
    """The classes take the spaces in turn, which gives more classes for the same time."""
    cached = joblib.Memory(cache_dir() / "seeds", verbose=0).cache(trial, ignore=["space"])
    labels, rows = [(method, measure) for method in METHODS for measure in MEASURES], []

    def of_class(name: str) -> list[tuple[Any, ...]]:
        space = plan.spaces[plan.splits.eligible.index(name) % len(plan.spaces)]
        split, members = plan.splits[name], plan.splits.classes[name]
        return [
            (name, space.name, size, *label, value)
            for size in SEEDS
            if size <= len(split.members)
            for found in [
                cached(space, split.members[:size], split, members, [space.checksum, _CODE])
            ]
            for label, value in zip(labels, found, strict=True)
        ]

    # Threads share the spaces, and numpy lets them run side by side.
    parallel = joblib.Parallel(jobs, prefer="threads", return_as="generator")
    with progress_bar(plan.listed.name, len(plan.names)) as bar, threadpool_limits(1):
        for found in parallel(map(joblib.delayed(of_class), plan.names)):
            rows += found
            bar.update()
    columns = ["class", "vectors", "seeds", "method", "measure", "value"]
    groups = statistics.containment_groups(plan.splits.classes)
    return pd.DataFrame(rows, columns=columns).assign(
        group=lambda table: table["class"].map(groups)
    )


def measure(run: Run) -> pd.DataFrame:
    """A row for each data set, test class, number of seeds, method and measure."""
    limit = fewer(run.plan(), run.sensitivity_limit).limit
    plans = [for_testing(run.plan(name), limit) for name in run.data_sets]
    found = {plan.listed.name: _measure(plan, run.jobs) for plan in plans}
    if small := everyday(run.spaces[0]):
        try:
            plan = run.plan_of(run.spaces, small).dealt(members=SMALLEST - 5, targets=None)
            plan = for_testing(replace(plan, names=plan.splits.eligible), limit and 3 * limit)
            found[EVERYDAY] = _measure(plan, run.jobs)
        except TooFewWords:
            pass  # the other spaces lack these words
    return pd.concat(found, names=["data set"]).reset_index("data set").reset_index(drop=True)


def compared(table: pd.DataFrame, by: str = "seeds") -> pd.DataFrame:
    """For each measure and value of a column, the average of the data sets, and the ratio."""
    rows = {}
    for key, part in table.groupby(["measure", by], sort=False):
        sets = dict(list(part.groupby("data set", sort=False)))
        pairs = {n: of.pivot_table("value", "class", "method")[METHODS] for n, of in sets.items()}
        groups = {name: of.groupby("class")["group"].first() for name, of in sets.items()}
        rows[key] = ratios(pairs, groups).iloc[-1]
    return pd.DataFrame(rows).T.rename_axis(["measure", by]).sort_index().astype({"classes": int})
