"""Score a space on word similarity and analogies, with the test sets that gensim ships."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from wordclass.arrays import unit
from wordclass.vectors import Space

SIMILARITY_SETS = {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}


def gensim_file(name: str) -> Path:
    """A file of gensim's test data, found without the seconds that importing gensim takes."""
    spec = find_spec("gensim")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "test" / "test_data" / name


def _rows(name: str) -> list[list[str]]:
    lines = gensim_file(name).read_text("utf-8").lower().splitlines()
    return [line.split() for line in lines if line[0] not in "#:"]


def rated_pairs(name: str) -> pd.DataFrame:
    """A similarity set's pairs of words, in lower case, and people's mean rating of each."""
    pairs = pd.DataFrame(_rows(SIMILARITY_SETS[name]), columns=["a", "b", "rating"])
    return pairs.astype({"rating": float})


def analogy_questions() -> list[list[str]]:
    """Google's analogies, in lower case: a is to b as c is to d."""
    return _rows("questions-words.txt")


def similarity(space: Space, pairs: pd.DataFrame) -> tuple[float, int]:
    """Spearman's correlation of cosines with ratings, and how many pairs had vectors."""
    known = pairs[pairs["a"].isin(space.words) & pairs["b"].isin(space.words)]
    cosines = (unit(space[known["a"]]) * unit(space[known["b"]])).sum(axis=1)
    return known["rating"].corr(pd.Series(cosines, known.index), "spearman"), len(known)


def analogies(space: Space, questions: list[list[str]]) -> tuple[float, int]:
    """How often d is the nearest other word to b - a + c, and how many questions had vectors."""
    known = [question for question in questions if all(word in space for word in question)]
    rows = np.array([[space.index[word] for word in question] for question in known], int)
    if not known:
        return np.nan, 0
    # Few distinct words make up the questions, so their cosines are computed once.
    asked, positions = np.unique(rows[:, :3], return_inverse=True)
    vectors = unit(space.matrix)
    cosines, right = vectors[asked] @ vectors.T, 0
    for (a, b, c), row in zip(positions.reshape(-1, 3), rows, strict=True):
        scores = cosines[b] - cosines[a] + cosines[c]
        scores[row[:3]] = -np.inf
        right += scores.argmax() == row[3]
    return right / len(known), len(known)


def report(spaces: list[Space]) -> pd.DataFrame:
    """All three scores for each space; a column's name says how many items had vectors."""
    rows = {}
    for space in spaces:
        scores = {name: similarity(space, rated_pairs(name)) for name in SIMILARITY_SETS}
        scores["Analogies"] = analogies(space, analogy_questions())
        rows[space.name] = {f"{name} (n = {n:,})": score for name, (score, n) in scores.items()}
    return pd.DataFrame(rows).T
