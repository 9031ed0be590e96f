"""Figures to set beside a run's own: the paper's, and those of the project's recorded run."""

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from wordclass.paths import DATA

AVERAGE = "average"
MATCH_MARGIN = 0.011  # one of 50 targets moving between ranks 1 and 2 is 0.01
MATCH_SHARE = 0.95

_METHODS = {"cbow": "CBOW", "sgns": "SGNS", "glove": "GloVe"}
_DOWNLOADS = {"word2vec-google-news-300": "CBOW", "glove-wiki-gigaword-300": "GloVe"}
_TABLES = {
    "en-sp": 1,
    "ja-sp": 2,
    "en-wordnet": 3,
    "ja-wordnet": 4,
    "paper-sp": 1,
    "paper-wordnet": 3,
}


def published(classes: str, vectors: list[str]) -> pd.DataFrame:
    """The paper's MRR for the counterparts of our spaces; its average if we have all three."""
    methods = _DOWNLOADS | {
        f"{origin}-{key}": method
        for origin in ("en", "ja", "paper")
        for key, method in _METHODS.items()
    }
    ours = {name: methods[name] for name in vectors if name in methods}
    if len(vectors) == len(set(ours.values())) == len(_METHODS):
        ours[AVERAGE] = AVERAGE
    tables = pd.read_csv(DATA / "published.csv")
    table = tables[tables["table"] == _TABLES.get(classes)].set_index("vectors").loc[:, "CENT":]
    return table.reindex(list(ours.values())).set_axis(list(ours)).dropna()


def recorded(run: dict[str, Any]) -> pd.DataFrame:
    """The recorded per-class scores that had this run's vectors, splits and model settings."""
    for folder in sorted((DATA / "results").glob("*/")):
        record = json.loads((folder / "run.json").read_text("utf-8"))
        if record["splits"] == run["splits"]:
            same = {
                key: [name for name, value in run[key].items() if record[key].get(name) == value]
                for key in ("vectors", "models")
            }
            scores = pd.read_csv(folder / "scores.csv", usecols=range(4), keep_default_na=False)
            return scores[
                scores["vectors"].isin(same["vectors"]) & scores["model"].isin(same["models"])
            ]
    return pd.DataFrame(columns=["vectors", "class", "model", "mrr"])


@dataclass(frozen=True)
class Agreement:
    """How many of a run's per-class scores match the recorded ones."""

    matched: int
    compared: int

    @classmethod
    def between(cls, scores: pd.DataFrame, record: pd.DataFrame) -> "Agreement":
        """Compare the scores that both tables have."""
        both = scores.merge(record, on=["vectors", "class", "model"])
        return cls(int(((both["mrr_x"] - both["mrr_y"]).abs() <= MATCH_MARGIN).sum()), len(both))

    @property
    def passes(self) -> bool:
        """Whether 95% match; true if there was nothing to compare."""
        return self.matched >= MATCH_SHARE * self.compared

    def __str__(self) -> str:
        if not self.compared:
            return "The recorded run had other inputs or settings, so no score is compared with it."
        return (
            f"{self.matched:,} of {self.compared:,} scores match the recorded run to within "
            f"{MATCH_MARGIN} ({MATCH_SHARE:.0%} must)."
        )
