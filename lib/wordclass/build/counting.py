"""Verb-object counts from a corpus, shard by shard."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from wordclass.build import english, japanese, ngrams
from wordclass.build.preferences import merge_counts
from wordclass.build.shards import Corpus, map_shards, shards
from wordclass.inputs import sources


def from_text(
    language: str, corpora: Sequence[Corpus], jobs: int, inflected: bool = False
) -> pd.DataFrame:
    """Parse English text, or analyse Japanese text, and count; objects are lemmas by default."""
    # Five shards in eight of the books give over 500 verbs, so the rest are not parsed.
    files = [
        file
        for corpus in corpora
        for number, file in enumerate(shards(corpus))
        if corpus != "gutenberg" or number % 8 in (0, 1, 2, 4, 6)
    ]
    if language == "ja":
        analysed = map_shards("analysed", japanese.analysed, files, jobs)
        return merge_counts(map_shards("ja-pairs", japanese.pairs, analysed, jobs))
    parsed = map_shards("parse", english.parse, files, jobs)
    step, pairs = (
        "en-forms" if inflected else "en-pairs",
        partial(english.pairs, inflected=inflected),
    )
    return merge_counts(map_shards(step, pairs, parsed, jobs))


def from_ngrams(jobs: int) -> pd.DataFrame:
    """Download Google's Syntactic N-grams, and count."""
    parsed = map_shards("parse", ngrams.parse, sources.fetch("syntactic-ngrams"), jobs, "ngrams")
    return merge_counts(map_shards("en-pairs", english.pairs, parsed, jobs))
