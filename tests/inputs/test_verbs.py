"""A verb's class: its whole word set, of which the 250 most frequent supply the test."""

import json
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest

import wordclass as wc
from wordclass._support.packed import read_table, write_table
from wordclass.inputs import verbs
from wordclass.inputs.classes import write_classes


def frame(counts):
    rows = [(verb, noun, count) for verb, nouns in counts.items() for noun, count in nouns.items()]
    return pd.DataFrame(rows, columns=["verb", "object", "count"])


def test_the_papers_rules_choose_verbs_and_objects():
    counts = {
        "eat": {"egg": 2, "pie": 5, "unknown": 9, "*": 20, "-": 50},
        "cook": {"egg": 4, "pie": 1, "null": 3, "eggs": 2},
        "walk": {"egg": 3, "pie": 1, "-": 6},  # exactly 40% is not more than 40%
        "bake": {"pie": 9, "unknown": 1},
    }
    classes = verbs.classes("sp", frame(counts), 0.4, {"egg", "eggs", "pie", "null"}, head=2)
    assert [*classes.items()] == [("cook", ["egg", "null", "eggs", "pie"]), ("eat", ["pie", "egg"])]
    assert classes.heads["cook"] == ["egg", "null"]


def test_verbs_are_chosen_by_finite_uses_and_objects_ranked_by_all():
    counts = frame({"eat": {"egg": 2, "pie": 5, "-": 90}, "run": {"race": 50, "mile": 9, "-": 9}})
    counts["finite"] = [2, 0, 1, 1, 1, 9]
    assert verbs.classes("sp", counts, 0.4, head=2) == {"eat": ["pie", "egg"]}


def test_ties_are_broken_by_seeded_chance():
    nouns = dict.fromkeys((f"n{n:03}" for n in range(500)), 1)
    counts = frame({"a": nouns, "b": nouns})
    heads = verbs.classes("sp", counts, 0.4).heads
    assert 100 < sum(noun < "n250" for noun in heads["a"]) < 150
    assert 100 < len(set(heads["a"]) & set(heads["b"])) < 150
    assert verbs.classes("sp", counts[::-1], 0.4).heads == heads


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_attested_object_is_a_distractor_or_negative_of_its_verb(language):
    counts = verbs.load_counts(language)
    seen = defaultdict(Counter)
    for verb, word, count in counts[["verb", "object", "count"]].to_numpy():
        seen[verb][word] += count
    benchmark = wc.Benchmark(f"{language}-glove", f"{language}-sp")
    assert benchmark.is_the_papers_task
    for verb in benchmark.names:
        split = benchmark.split(verb)
        attested = seen[verb]
        words = benchmark.listed[verb]
        assert attested.keys().isdisjoint(split.outside)
        assert {*split.members, *split.targets} == set(words[:250])
        uses = [attested[word] for word in words]
        assert uses == sorted(uses, reverse=True) and uses[-1] > 0


def test_the_readings_of_an_english_object():
    counts = verbs.load_counts("en").query("verb == 'play'")
    lemmas, nouns, words = (
        set(verbs.word_sets(verbs.objects_as(counts, reading), ["play"])["play"][:250])
        for reading in verbs.READINGS
    )
    assert {"game", "games", "it"} & lemmas == {"game"}
    assert {"game", "games", "it"} & nouns == {"game", "games"}
    assert {"game", "games", "it"} <= words


def test_ranked_classes_keep_their_head_and_pool_in_a_file(tmp_path):
    words = [f"w{n:02}" for n in range(60)]
    ranked = wc.Classes("sp", {"a": words[::-1][:30], "b": words[:30]}, head=10, pool=words[::2])
    write_classes(ranked, tmp_path / "sp.json")
    loaded = wc.load_classes(tmp_path / "sp.json")
    assert (loaded, loaded.head, loaded.checksum) == (ranked, 10, ranked.checksum)
    space = wc.Space("synthetic", words, np.eye(len(words)))
    sizes = {"distractors": 5, "negatives": 10}
    split = wc.Benchmark(space, loaded, members=8, targets=2, **sizes).split("a")
    assert sorted(split.members + split.targets) == words[50:]
    assert sorted(split.outside) == words[:30:2]
    larger = wc.Benchmark(space, loaded, members=12, targets=3, **sizes).split("a")
    assert sorted(larger.members + larger.targets) == words[45:]
    (tmp_path / "sp.json").write_text(json.dumps({"format": 2, "classes": {"a": ["x"]}}))
    with pytest.raises(wc.InputError, match='need "format": 1'):
        wc.load_classes(tmp_path / "sp.json")


def test_packed_counts_read_back(tmp_path):
    counts = frame({"eat": {"null": 70_000, "": 1, "林檎": 2**31}, "cook": {"egg": 0}})
    write_table(tmp_path / "counts.npz.xz", counts)
    pd.testing.assert_frame_equal(read_table(tmp_path / "counts.npz.xz"), counts)
