"""Figures to set beside a run's own: the paper's, and those of the project's recorded run."""

import json
import os
from typing import Any

import pandas as pd

from wordclass._support.csv_text import unescape
from wordclass._support.paths import DATA

RECORD = DATA / "results"
RECORDING = "WORDCLASS_RECORDING"
"""Set for a run that is to become the record, and so is neither shown beside it nor checked."""
AVERAGE = "average"

_METHODS = {"cbow": "CBOW", "sgns": "SGNS", "glove": "GloVe"}
_DOWNLOADS = {
    "word2vec-google-news-300": "CBOW",
    "google-news-sample": "CBOW",
    "glove-wiki-gigaword-300": "GloVe",
}
TABLES = {
    "en-sp": 1,
    "ja-sp": 2,
    "en-wordnet": 3,
    "ja-wordnet": 4,
    "paper-sp": 1,
    "paper-wordnet": 3,
    "news-sp": 1,
    "news-wordnet": 3,
}


def paper_table(number: int | None, rows: str = "vectors", metric: str = "mrr") -> pd.DataFrame:
    """One of the paper's tables, with a column for each model."""
    tables = pd.read_csv(DATA / "published.csv")
    table = tables[(tables["table"] == number) & (tables["metric"] == metric)]
    return table.set_index(rows).loc[:, "CENT":]


def counterparts(table: pd.DataFrame, vectors: list[str]) -> pd.DataFrame:
    """A table's rows under the names of our spaces; its average too if we have all three."""
    methods = _DOWNLOADS | {
        f"{origin}-{key}": method
        for origin in ("en", "ja", "paper")
        for key, method in _METHODS.items()
    }
    ours = {name: methods[name] for name in vectors if name in methods}
    if len(vectors) == len(set(ours.values())) == len(_METHODS):
        ours[AVERAGE] = AVERAGE
    return table.reindex(list(ours.values())).set_axis(list(ours)).dropna()


def published(classes: str, vectors: list[str]) -> pd.DataFrame:
    """The paper's MRR for the counterparts of a data set and of our spaces."""
    return counterparts(paper_table(TABLES.get(classes)), vectors)


def recorded(run: dict[str, Any]) -> pd.DataFrame:
    """The recorded per-class scores that had this run's vectors, splits and model settings."""
    keys, found = ["vectors", "class", "model"], []
    for file in [] if os.environ.get(RECORDING) else sorted(RECORD.glob("*/run.json")):
        record = json.loads(file.read_text("utf-8"))
        vectors, models = (
            [name for name, value in run[key].items() if record[key].get(name) == value]
            for key in ("vectors", "models")
        )
        if record["splits"] == run["splits"] and vectors and models:
            scores = pd.read_csv(file.with_name("scores.csv"), usecols=range(4), na_filter=False)
            found.append(scores[scores["vectors"].isin(vectors) & scores["model"].isin(models)])
    return pd.concat(found).drop_duplicates(keys) if found else pd.DataFrame(columns=[*keys, "mrr"])


def recorded_table(name: str) -> pd.DataFrame:
    """A table of the recorded run; empty if that run made none of this name."""
    file = RECORD / "tables" / f"{name}.csv"
    if not file.exists():
        return pd.DataFrame()
    table = pd.read_csv(file, keep_default_na=False, na_values=[""])
    return table.map(lambda cell: unescape(cell) if isinstance(cell, str) else cell)
