import bz2
import gzip
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors

import wordclass as wc
from wordclass.errors import InputWarning
from wordclass.vector_files import write_bundle

CLEAN = b"2 3\ndog 3 0 4\ncat -1.5 2e0 0\n"
ROWS = [[3, 0, 4], [-1.5, 2, 0]]


def load(tmp_path, content, name="v.txt"):
    (tmp_path / name).write_bytes(content)
    return wc.load_vectors(tmp_path / name, normalize=False)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("name", ["v.bin", "v.vec.gz", "v.bz2"])
def test_files_written_by_gensim_read_back(name, binary, tmp_path):
    theirs = KeyedVectors(220)
    words = [
        "null",
        "nan",
        "NA",
        "2010",
        'a"b',
        "犬",
        "a\u00a0b",
        "a\u0085b",
        *map(str, range(9000, 14000)),
    ]
    theirs.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 220)))
    plain = tmp_path / "plain"
    theirs.save_word2vec_format(str(plain), binary=binary)
    pack = {"gz": gzip.compress, "bz2": bz2.compress}.get(name.rpartition(".")[2])
    ours = load(tmp_path, pack(plain.read_bytes(), 1) if pack else plain.read_bytes(), name)
    assert (ours.name, ours.words) == ("v", words)
    np.testing.assert_array_equal(ours.matrix, theirs.vectors)
    np.testing.assert_allclose(wc.load_vectors(theirs)[words], theirs.get_normed_vectors(), 1e-5)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN[4:],
        b"\xef\xbb\xbf" + CLEAN,
        b"\xef\xbb\xbf" + CLEAN[4:],
        CLEAN.replace(b"\n", b" \r\n"),
        CLEAN.replace(b" ", b"\t"),
        CLEAN.replace(b" ", b"  "),
        b"\n" + CLEAN.replace(b"\n", b"\n\n"),
        CLEAN.strip(),
        b"2 3\n"
        + b"".join(
            w + np.array(r, "<f4").tobytes() + b"\n"
            for w, r in zip([b"dog ", b"cat "], ROWS, strict=True)
        ),
    ],
)
def test_the_same_vectors_however_they_were_saved(content, tmp_path):
    space = load(tmp_path, content)
    assert (space.words, space.matrix.tolist()) == (["dog", "cat"], ROWS)


def test_a_word_may_hold_a_space(tmp_path):
    assert load(tmp_path, b"dog 1 0\n. . . 0 1\nroute 66 1 1\n").words == [
        "dog",
        ". . .",
        "route 66",
    ]


def test_unusable_rows_are_dropped_and_counted(tmp_path):
    with pytest.warns(InputWarning, match="1 that repeat.*2 that are zero or not.*1 that have a"):
        space = load(tmp_path, b"a 1 0\na 0 1\nb 0 0\nc nan 1\n\xe7\x8a 1 1\n")
    assert (space.words, space["a"].tolist()) == (["a"], [1, 0])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"3" + CLEAN[1:], "says 3 words, but it has 2"),
        (b"1" + CLEAN[1:], "says 1 words, but it has 2"),
        (CLEAN[:-3], "line 3: expected 3 numbers, found 2"),
        (CLEAN.replace(b"cat", b"cat 0.5"), "line 3: expected 3 numbers, found 4"),
        (CLEAN.replace(b"2e0", b"2,0"), "line 3: '2,0' is no number"),
        (b"2 3\ndog " + bytes(12) + b"cat " + bytes(5), "cut off or damaged after word 1"),
        (b"9000000 300\n", "the limit is 3,000,000"),
        (b"dog\ncat\n", "line 1: expected a word and its numbers"),
        (b"", "empty"),
        (CLEAN.replace(b"\n", b"\r"), "end in CR alone"),
        (b"<!DOCTYPE html><html>", "HTML page"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0", "fastText model"),
        (pickle.dumps({}), "pickle"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(content, message, tmp_path):
    with pytest.raises(wc.InputError, match=f"v.txt.*{message}"):
        load(tmp_path, content)


@pytest.mark.parametrize("name", ["v.gz", "v.npz"])
def test_a_cut_off_archive_is_named(name, tmp_path):
    with pytest.raises(wc.InputError, match=f"{name} cannot be read, or is cut off"):
        load(tmp_path, gzip.compress(CLEAN)[:-12], name)


def test_a_bundle_keeps_lengths_to_within_half_a_step(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(2, 300)) * [[1], [100]]
    write_bundle(tmp_path / "b.npz", ["null", "犬"], matrix)
    error = wc.load_vectors(tmp_path / "b.npz", normalize=False)[["null", "犬"]] - matrix
    assert (np.abs(error).max(axis=1) <= np.abs(matrix).max(axis=1) / 253.9).all()
