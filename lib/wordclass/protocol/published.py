"""The figures that Sasano and Korhonen (2020) published, to set beside a run's own."""

from collections.abc import Sequence

import pandas as pd

from wordclass._support.paths import DATA

AVERAGE = "average"

_METHODS = {
    "word2vec-google-news-300": "CBOW",
    "google-news-sample": "CBOW",
    "glove-wiki-gigaword-300": "GloVe",
}
for _origin in ("en", "ja", "paper"):
    for _method in ("CBOW", "SGNS", "GloVe"):
        _METHODS[f"{_origin}-{_method.lower()}"] = _method

TABLES = {
    "en-sp": 1,
    "ja-sp": 2,
    "en-wordnet": 3,
    "ja-wordnet": 4,
    "paper-sp": 1,
    "paper-wordnet": 3,
    "news-wordnet": 3,
}


def paper_table(
    number: int | None, vectors: Sequence[str] | None = None, metric: str = "mrr"
) -> pd.DataFrame:
    """One of the paper's Tables 1 to 6 and 8, with a column for each model.

    For Table 8, set `metric` to `spearman` or `kendall`.

    The paper has rows for CBOW, skip-gram and GloVe, and for their average. If `vectors` names some
    spaces, each that stands in for one of those three gets that row under its own name, as
    `en-glove` gets GloVe's. The average is kept only if `vectors` is one space of each kind.
    """
    tables = pd.read_csv(DATA / "published.csv")
    table = tables[(tables["table"] == number) & (tables["metric"] == metric)]
    rows = {5: "dimensions", 6: "members"}.get(number or 0, "vectors")
    table = table.set_index(rows).loc[:, "CENT":]
    if vectors is None:
        return table
    ours = {name: _METHODS[name] for name in vectors if name in _METHODS}
    if len(vectors) == len(set(ours.values())) == 3:
        ours[AVERAGE] = AVERAGE
    return table.reindex(list(ours.values())).set_axis(list(ours)).dropna()
