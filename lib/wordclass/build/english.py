"""English text to tokens, and to verb-object counts by a dependency parse."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from wordclass.build.packages import spacy_model
from wordclass.build.preferences import count_lines
from wordclass.build.shards import read_lines
from wordclass.inputs import wordnet
from wordclass.inputs.text import tokenize
from wordclass.inputs.verbs import NO_OBJECT, OTHER_OBJECT

FINITE = ("VBD", "VBP", "VBZ")
# Pronouns and the like that are tagged as nouns, and that WordNet lists as nouns too.
_PRONOUNS = re.compile(
    "nothing|none|one|other|someone|somebody|nobody|naught|nought|aught|it|he|me|us|mine|thou|ye"
    "|who|there|here|much|more|today|tonight|tomorrow|yesterday"
)

Use = tuple[str, str, str, str]
"""One use of a verb: its form and Penn tag, then its object's (both empty if it has none)."""


def tokens(shard: Path) -> Iterator[str]:
    """Each paragraph as lower-case words and numbers separated by spaces."""
    for line in read_lines(shard):
        yield " ".join(tokenize(line))


@cache
def pipeline() -> Any:
    """spaCy's small English model."""
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    # numpy's BLAS runs the encoder three times faster than spaCy's default.
    set_current_ops(NumpyOps(use_blis=False))
    # Lemmas cost as much as the parse, so they are found later, once per distinct word.
    folder = spacy_model("en_core_web_sm", "3.8.0")
    return spacy.load(folder, exclude=["ner"], disable=["attribute_ruler", "lemmatizer"])


def verb_uses(lines: Iterable[str]) -> Iterator[Use]:
    """Every use of a main verb, with its direct object."""
    for doc in pipeline().pipe(lines, batch_size=32):
        objects = {token.head.i: token for token in doc if token.dep_ == "dobj"}
        for token in doc:
            if token.tag_.startswith("VB") and token.dep_ not in ("aux", "auxpass"):
                noun = objects.get(token.i)
                found = ("", "") if noun is None else (noun.lower_, noun.tag_)
                yield token.lower_, token.tag_, *found


def parse(shard: Path) -> Iterator[str]:
    """Count a shard's verb uses, as tab-separated lines."""
    return count_lines(Counter(verb_uses(read_lines(shard))))


@cache
def lemma(word: str, tag: str) -> str:
    """The dictionary form of a word with a Penn tag."""
    from spacy.tokens import Doc

    if (word, tag) == ("leaves", "NNS"):  # spaCy would have animals eat "leave"
        return "leaf"
    nlp = pipeline()
    doc = nlp.get_pipe("attribute_ruler")(Doc(nlp.vocab, [word], tags=[tag]))
    return nlp.get_pipe("lemmatizer")(doc)[0].lemma_


@cache
def _verbs() -> set[str]:
    """WordNet's verbs, as spaCy ships them; "hath" and dialect spellings are not among them."""
    return set(pipeline().get_pipe("lemmatizer").lookups.get_table("lemma_index")["verb"])


def pairs(parsed_shard: Path, inflected: bool = False) -> Iterator[str]:
    """Count finite verbs as lemmas, and their objects, in the layout of `preferences`."""
    counts: Counter[tuple[str, str]] = Counter()
    for line in read_lines(parsed_shard):
        verb, verb_tag, noun, noun_tag, count = line.split("\t")
        if verb_tag in FINITE and lemma(verb, verb_tag) in _verbs():
            counts[lemma(verb, verb_tag), _object(noun, noun_tag, inflected)] += int(count)
    return count_lines(counts)


def _object(word: str, tag: str, inflected: bool) -> str:
    if not word:
        return NO_OBJECT
    if tag not in ("NN", "NNS"):
        return OTHER_OBJECT
    # Asking WordNet keeps out what the parser mistakes for a noun.
    noun = lemma(word, tag)
    is_noun = len(noun) > 1 and noun[0].isalpha() and noun in wordnet.nouns("en")
    if not is_noun or _PRONOUNS.fullmatch(noun):
        return OTHER_OBJECT
    return word if inflected else noun
