"""The paper's four data sets as benchmarks, and ways to show their words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from math import log
from typing import TYPE_CHECKING, Any

import pandas as pd

from wordclass._support.arguments import flag, optional_number
from wordclass.errors import TooFewWords
from wordclass.inputs import wordnet
from wordclass.inputs.classes import bundled_classes
from wordclass.inputs.forms import stems
from wordclass.inputs.offensive import is_offensive
from wordclass.inputs.vectors import looks_english
from wordclass.protocol.names import data_set_title
from wordclass.study.display import skip, stop

if TYPE_CHECKING:  # the models take a second to import, and the first lessons need none
    from wordclass.protocol.benchmark import Benchmark

JAPANESE = "ja-cbow,ja-sgns,ja-glove"


def benchmarks(
    vectors: Any, *, verbs: Any = None, wordnet: Any = None, japanese: Any = False, **settings: Any
) -> "dict[str, Benchmark]":
    """A benchmark for each of the paper's data sets that a notebook asks for.

    The keys are `en-sp`, `ja-sp`, `en-wordnet` and `ja-wordnet`, where `sp` stands for selectional
    preference, the objects of verbs. The `en` keys hold whatever `vectors` and classes (`verbs`,
    `wordnet`) were given. With `japanese`, each kind of class also gets its bundled Japanese data
    set. `settings` go to `Benchmark`.

    A bundled data set is skipped, with a sentence that says so, if the vectors lack its words or
    are for another language. If none is left, the notebook stops.
    """
    with_japanese = flag("japanese", japanese)
    found = {}
    for kind, classes in {"sp": verbs, "wordnet": wordnet}.items():
        if classes is None:
            continue
        benchmark = _if_covered(vectors, classes, settings)
        if benchmark:
            found[f"en-{kind}"] = benchmark
        if with_japanese:
            from wordclass.protocol.benchmark import Benchmark

            found[f"ja-{kind}"] = Benchmark(JAPANESE, f"ja-{kind}", **settings)
    if not found:
        stop("It needs classes in the language of the vectors.")
    return found


def _if_covered(vectors: Any, classes: Any, settings: dict[str, Any]) -> "Benchmark | None":
    """A benchmark, unless the classes are bundled ones and the vectors are for another language."""
    from wordclass.protocol.benchmark import Benchmark

    if not isinstance(classes, str) or classes not in bundled_classes():
        return Benchmark(vectors, classes, **settings)
    try:
        benchmark = Benchmark(vectors, classes, **settings)
    except TooFewWords:
        if any(settings.get(size) for size in ("members", "targets")):
            raise
        covered = 0.0
    else:
        covered = len(benchmark.classes.words) / len(benchmark.listed.words)
    title = f"{data_set_title(classes)} ({classes})"
    if covered < 0.1:
        skip(f"The vectors lack nearly all the words of {title}.")
        return None
    # Vectors from the web have many English words in any language, so the first words decide.
    # A space in no order of frequency may begin with anything, and must also lack most words.
    for space in benchmark.spaces:
        is_telling = space.by_frequency or covered < 0.5
        if classes.startswith("en-") and is_telling and not looks_english(space.words[:1000]):
            skip(f"{space.name} does not look English, which {title} needs.")
            return None
    return benchmark


def at_most(*limits: Any) -> int | None:
    """The smallest of some limits on a number of classes. None stands for no limit."""
    numbers = [optional_number("A limit", limit, 1) for limit in limits]
    return min((number for number in numbers if number), default=None)


def example_class(benchmark: "Benchmark", *preferred: str) -> str:
    """The first preferred class that a benchmark has, or else the first that it evaluates."""
    for name in preferred:
        if name in benchmark.classes:
            return name
    return benchmark.names[0]


def share_a_stem(words: Iterable[str], others: Iterable[str]) -> list[str]:
    """The words that are another form of one of the `others`, as "games" is of "game"."""
    known = set().union(*map(stems, others))
    return [word for word in words if not known.isdisjoint(stems(word))]


def word_lists(lists: Mapping[str, Iterable[str]], heading: str, top: int = 12) -> pd.DataFrame:
    """A table of the first words of each list, without slurs and obscenities."""
    starts = {}
    for name, words in lists.items():
        shown = (word for word in words if not is_offensive(word))
        starts[name] = ", ".join(islice(shown, top))
    return pd.DataFrame({heading: starts})


def glossed(word: str) -> str:
    """A Japanese noun, followed in brackets by the English word that WordNet most often has for it.

    Any other word is returned unchanged.
    """
    english = None if word.isascii() else _glosses().get(word)
    return f"{word} ({english})" if english else word


@cache
def _glosses() -> dict[str, str]:
    votes: dict[str, Any] = defaultdict(Counter)
    for synset in wordnet.synsets().values():
        for word in synset.lemmas["ja"]:
            for english, count in zip(synset.lemmas["en"], synset.counts, strict=True):
                votes[word][english] += log(2 + count) / len(synset.lemmas["ja"])
    return {word: max(found, key=found.__getitem__) for word, found in votes.items()}
