"""Score a space against what people say: ratings, associations, alternatives and attributes."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.stats import pearsonr, rankdata, spearmanr
from sklearn.metrics import f1_score

from wordclass.arrays import Vector, unit
from wordclass.inputs import lexical
from wordclass.inputs.forms import bases
from wordclass.inputs.space import Space

RANKS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def agreement(space: Space, rated: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """For each set of pairs, how well cosines follow the ratings, and how many have vectors."""
    rows = []
    for name, pairs in rated.items():
        found = lexical.with_cosines(space, pairs)
        x, y = found["cosine"], found["rating"]
        measures = [m(x, y).statistic if len(found) > 2 else np.nan for m in (spearmanr, pearsonr)]
        rows.append((name, *measures, len(found), len(pairs)))
    return pd.DataFrame(rows, columns=["data", "Spearman", "Pearson", "pairs used", "of"])


def by_relation(space: Space, frames: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The mean cosine and mean rating of each kind of alternative, in each frame."""
    pairs = pd.concat(
        {name: lexical.with_cosines(space, of) for name, of in frames.items()}, names=["frame"]
    )
    return pairs.groupby(["frame", "relation"])[["cosine", "rating"]].mean().reset_index()


def first_associates(space: Space, norms: pd.DataFrame) -> pd.DataFrame:
    """How often people's commonest response is within the first few, by cosine and by a baseline.

    The candidates are all the responses that have vectors. The baseline ignores the cue, and
    offers words in the order of how many cues they answer.
    """
    first = norms.loc[norms.groupby("cue")["share"].idxmax()]
    first = first[first["cue"].isin(space.words) & first["response"].isin(space.words)]
    popularity = norms["response"][norms["response"].isin(space.words)].value_counts()
    candidates, columns = popularity.index, popularity.index.get_indexer(first["response"])
    cosines = unit(space[first["cue"]]) @ unit(space[candidates]).T
    own = candidates.get_indexer(first["cue"])
    cosines[own >= 0, own[own >= 0]] = -np.inf  # a cue is not its own associate
    ranks = {
        "nearest by cosine": (cosines >= cosines[np.arange(len(first)), columns][:, None]).sum(1),
        "commonest responses": rankdata(-popularity, "max")[columns],
    }
    shares = {name: [np.mean(found <= rank) for rank in RANKS] for name, found in ranks.items()}
    return pd.DataFrame(
        {"within": RANKS, **shares, "cues": len(first), "candidates": len(candidates)}
    )


def attribute_margins(space: Space, triples: pd.DataFrame) -> Vector:
    """cos(a, attribute) - cos(b, attribute); minus infinity if a word has no vector in any form."""

    def vector(word: str) -> Vector:
        form = next((form for form in (word, *bases(word)) if form in space), None)
        return unit(space[form]) if form else np.full(space.matrix.shape[1], np.nan)

    vectors = {word: vector(word) for word in {*triples["a"], *triples["b"], *triples["attribute"]}}
    a, b, attribute = (
        np.array([*map(vectors.get, triples[key])]) for key in ("a", "b", "attribute")
    )
    return np.nan_to_num(((a - b) * attribute).sum(axis=1), nan=-np.inf)


def attributes(space: Space, parts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Macro F1 on validation for each threshold; and on test, once, for the best of them."""
    margins = {name: attribute_margins(space, parts[name]) for name in ("validation", "test")}

    def f1(name: str, threshold: float) -> float:
        return f1_score(parts[name]["differs"], margins[name] > threshold, average="macro")

    table = pd.DataFrame({"threshold": np.arange(-20, 31) / 100})
    table["validation"] = [f1("validation", threshold) for threshold in table["threshold"]]
    best = table["validation"].idxmax()
    table.loc[best, "test"] = f1("test", table["threshold"][best])
    return table.assign(covered=np.isfinite(margins["test"]).mean())
