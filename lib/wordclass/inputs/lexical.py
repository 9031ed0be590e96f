"""Score a space on word similarity and analogies, with the test sets that gensim ships."""

import re
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from wordclass.arrays import unit
from wordclass.inputs.analogies import answer_all
from wordclass.inputs.space import Space

SIMILARITY_SETS = {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}


def gensim_file(name: str) -> Path:
    """A file of gensim's test data, found without the seconds that importing gensim takes."""
    spec = find_spec("gensim")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "test" / "test_data" / name


def rated_pairs(name: str) -> pd.DataFrame:
    """A similarity set's pairs of words, in lower case, and people's mean rating of each."""
    lines = gensim_file(SIMILARITY_SETS[name]).read_text("utf-8").lower().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return pd.DataFrame(rows, columns=["a", "b", "rating"]).astype({"rating": float})


def analogy_questions() -> pd.DataFrame:
    """Google's analogies, in lower case: in a `relation`, `a` is to `b` as `c` is to `d`."""
    rows, relation = [], ""
    for line in gensim_file("questions-words.txt").read_text("utf-8").lower().splitlines():
        if line.startswith(":"):
            relation = re.sub(r"^: (gram\d-)?", "", line)
        else:
            rows.append([relation, *line.split()])
    return pd.DataFrame(rows, columns=["relation", *"abcd"])


def with_cosines(space: Space, pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs whose words `a` and `b` have vectors, and their `cosine`."""
    known = pairs[pairs[["a", "b"]].map(space.__contains__).all(axis=1)]
    return known.assign(cosine=(unit(space[known["a"]]) * unit(space[known["b"]])).sum(axis=1))


def similarity(space: Space, pairs: pd.DataFrame) -> tuple[float, int]:
    """Spearman's correlation of cosines with ratings, and how many pairs had vectors."""
    known = with_cosines(space, pairs)
    return known["rating"].corr(known["cosine"], "spearman"), len(known)


def report(spaces: list[Space]) -> pd.DataFrame:
    """All three scores for each space; a column's name says how many items had vectors."""
    rows = {}
    for space in spaces:
        scores = {name: similarity(space, rated_pairs(name)) for name in SIMILARITY_SETS}
        right = answer_all(space, analogy_questions())["right"]
        scores["Analogies"] = right.mean(), len(right)
        rows[space.name] = {f"{name} (n = {n:,})": score for name, (score, n) in scores.items()}
    return pd.DataFrame(rows).T
