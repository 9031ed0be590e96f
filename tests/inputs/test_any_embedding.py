"""Vectors as arrays, tables and encoders, and spaces side by side."""

import sys
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

import wordclass as wc
from wordclass.inputs import encoders, vectors

WORDS = ["oak", "null", "heat wave"]
ROWS = np.random.default_rng(0).normal(size=(3, 3072)).astype(np.float32)
FRAMES = {
    "index": pd.DataFrame(ROWS, WORDS).rename(columns=str),
    "column": pd.DataFrame(ROWS).rename(columns=str).assign(word=WORDS),
    "lists": pd.DataFrame({"id": range(3), "text": WORDS, "embedding": [*ROWS]}),
}
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
needs_extra = pytest.mark.skipif(
    not find_spec("sentence_transformers"), reason='needs pip install ".[encoders]"'
)


@pytest.mark.parametrize(
    "source",
    [
        (WORDS, ROWS),
        (np.array(WORDS), ROWS.tolist()),
        dict(zip(WORDS, ROWS, strict=True)),
        *FRAMES.values(),
    ],
)
def test_every_kind_of_table_is_the_same_space(source):
    (space,) = vectors.load_spaces(source)
    assert space.words == WORDS
    np.testing.assert_allclose(space.matrix, ROWS / np.linalg.norm(ROWS, axis=1)[:, None], 1e-5)


@pytest.mark.parametrize("kind", FRAMES)
def test_a_parquet_file(kind, tmp_path):
    FRAMES[kind].to_parquet(tmp_path / "mine.parquet")
    space = wc.load_vectors(tmp_path / "mine.parquet", normalize=False)
    assert (space.name, space.words) == ("mine", WORDS) and (space.matrix == ROWS).all()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ((WORDS, ROWS[:2]), "3 words, but 2 rows"),
        (([1, 2, 3], ROWS), "each word must be text"),
        ({"a": [1, 2], "b": [1]}, "of one length"),
        (pd.DataFrame(ROWS), "expected the words"),
        (FRAMES["column"].assign(count=[5, 4, 3]), "the column count is no dimension"),
        (ROWS, "not ndarray"),
    ],
)
def test_a_table_in_doubt_is_refused(source, message):
    with pytest.raises(wc.InputError, match=message):
        wc.load_vectors(source)


def test_a_cosine_side_by_side_is_the_mean_of_the_centred_cosines():
    joined, cosines = wc.load_vectors("en-cbow+en-sgns"), []
    for space in map(wc.load_vectors, ["en-cbow", "en-sgns"]):
        a, b = space[["dog", "cat"]] - space.matrix.mean(axis=0, dtype=float)
        cosines.append(a @ b / np.linalg.norm(a) / np.linalg.norm(b))
    assert joined["dog"] @ joined["cat"] == pytest.approx(np.mean(cosines), abs=1e-5)
    assert joined.by_frequency


def test_without_the_extra_an_encoder_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(wc.InputError, match=r"pip install .*encoders"):
        wc.load_vectors("hf:any/model")


@needs_extra
@pytest.mark.xdist_group("encoders")
def test_an_encoder_embeds_a_tasks_phrases_once(own_cache, monkeypatch):
    from sentence_transformers import SentenceTransformer

    monkeypatch.setattr(vectors, "ENCODED_WORDS", 600)
    monkeypatch.setattr(encoders, "_SHARD", 256)
    seeds, offered = ["laid off", "lost my job"], ["apple pie", "made redundant", "on holiday"]
    found = wc.expand(seeds, f"hf:{MINILM}", candidates=offered)
    assert found["word"][0] == "made redundant"
    shards = sorted(own_cache.glob("encoded/*/*.npz"))
    shards[0].write_bytes(b"cut off")
    times = [path.stat().st_mtime_ns for path in shards[1:]]
    space = wc.load_vectors(f"hf:{MINILM}", words=seeds + offered)
    assert len(shards) == 3 and times == [path.stat().st_mtime_ns for path in shards[1:]]
    theirs = SentenceTransformer(MINILM).encode(["the", *seeds], normalize_embeddings=True)
    np.testing.assert_allclose(space[["the", *seeds]], theirs, atol=1e-4)
    classes = {"fruit": ["red apple", "ripe pear", "sour lemon", "wild plum", "sweet cherry"]}
    result = wc.evaluate(f"hf:{MINILM}", classes, "CENT", distractors=99, negatives=0)
    assert result.lost.empty and result.scores["mrr"][0] > 0.3


@needs_extra
@pytest.mark.xdist_group("encoders")
def test_a_models_own_code_is_never_run(tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "mine", "auto_map": {"AutoConfig": "mine.A", "AutoModel": "mine.B"}}'
    )
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for folder in (tmp_path, tmp_path / "missing"):
        with pytest.raises(wc.InputError, match="is no model on the Hugging Face hub or in a"):
            wc.load_vectors(f"hf:{folder}")
    assert not (tmp_path / "ran").exists()
