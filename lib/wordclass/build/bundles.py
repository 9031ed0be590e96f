"""The project's own data: which corpora, words and spaces go into `data/`."""

from dataclasses import dataclass
from functools import cache
from itertools import islice

from wordclass.build import counting, pretrained, training
from wordclass.inputs import lexical, verbs, wordnet
from wordclass.inputs.classes import load_classes
from wordclass.inputs.vectors import Space, load_vectors


@dataclass(frozen=True)
class Language:
    """How a language's data is made."""

    vector_corpora: tuple[str, ...]
    count_corpora: tuple[str, ...]
    transitive_share: float  # of a verb's uses, that must have an object
    frequent_words: int  # that a full-size bundle holds beside those that the study needs
    steps: int  # from zero to a stored row's largest number


LANGUAGES = {
    "en": Language(("wikipedia",), ("wikipedia", "gutenberg"), 0.4, 15_000, 127),
    # Twelve spaces fit in data/ only with coarser steps.
    "ja": Language(("aozora", "kyoto"), ("aozora", "kyoto"), 0.7, 2_000, 31),
}
FULL_SIZE = 300


@cache
def vocabulary(language: str, jobs: int = 1) -> dict[str, None]:
    """The words that all of a language's spaces have, most frequent first."""
    tokens = training.token_file(language, LANGUAGES[language].vector_corpora, jobs)
    words = training.frequent_words(tokens)
    if language == "ja":
        return dict.fromkeys(words)
    others = [pretrained.english(name) for name in pretrained.ENGLISH_VERSIONS]
    return dict.fromkeys(word for word in words if all(word in space for space in others))


def class_set(language: str, kind: str, jobs: int) -> dict[str, list[str]]:
    """The `sp` or `wordnet` classes of a language."""
    if kind == "wordnet":
        return wordnet.classes(vocabulary(language, jobs), language)
    counts = verbs.read_counts(verbs.counts_file(language))
    share = LANGUAGES[language].transitive_share
    return verbs.classes(counts, vocabulary(language, jobs), share)


def inflected_classes(jobs: int) -> dict[str, list[str]]:
    """The verbs of `en-sp`, with their objects as they are written and not as lemmas."""
    counts = counting.from_text("en", LANGUAGES["en"].count_corpora, jobs, inflected=True)
    counts = counts[counts["verb"].isin(list(load_classes("en-sp")))]
    return verbs.classes(counts, load_vectors("en-sgns"), share=0)


def bundled_words(language: str, dimensions: int, jobs: int) -> list[str]:
    """The words of a bundle, most frequent first; spaces of one size have the same words."""
    known = vocabulary(language, jobs)
    wanted = set(islice(known, LANGUAGES[language].frequent_words * (dimensions == FULL_SIZE)))
    if language == "en":
        # Every object in en-sp is a WordNet noun, so this covers both data sets.
        wanted |= wordnet.nouns("en")
        wanted.update(lexical.analogy_questions()[[*"abcd"]].stack())
        for pairs in map(lexical.rated_pairs, lexical.SIMILARITY_SETS):
            wanted.update(pairs["a"], pairs["b"])
    else:
        for name in ("ja-sp", "ja-wordnet") if dimensions == FULL_SIZE else ("ja-sp",):
            wanted.update(load_classes(name).words)
    return [word for word in known if word in wanted]


def whole_space(language: str, method: str, dimensions: int, jobs: int) -> Space:
    """A space with all its words and their original lengths, trained if it is not yet."""
    if (name := f"{language}-{method}") in pretrained.ENGLISH_VERSIONS:
        return pretrained.english(name)
    corpora = LANGUAGES[language].vector_corpora
    return load_vectors(training.trained(language, method, dimensions, corpora, jobs), False)
