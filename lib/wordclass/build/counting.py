"""Verb-object counts from a corpus, shard by shard."""

from collections.abc import Sequence

import pandas as pd

from wordclass import sources
from wordclass.build import english, japanese, ngrams
from wordclass.build.preferences import merge_counts
from wordclass.build.shards import Corpus, map_shards, shards


def from_text(language: str, corpora: Sequence[Corpus], jobs: int) -> pd.DataFrame:
    """Parse English text, or analyse Japanese text, and count."""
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
    return merge_counts(map_shards("en-pairs", english.pairs, parsed, jobs))


def from_ngrams(jobs: int) -> pd.DataFrame:
    """Download Google's Syntactic N-grams, and count."""
    parsed = map_shards("parse", ngrams.parse, sources.fetch("syntactic-ngrams"), jobs, "ngrams")
    return merge_counts(map_shards("en-pairs", english.pairs, parsed, jobs))
