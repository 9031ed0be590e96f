"""`expand`'s typicality score against people's ratings."""

import numpy as np
import pandas as pd

from wordclass import ratings, typicality
from wordclass.arrays import unit
from wordclass.lexicon import Lexicon
from wordclass.models import MODELS
from wordclass.notebook import Run
from wordclass.splits import Split
from wordclass.vectors import Space

# McCloskey and Glucksberg's categories that Rosch lacks. The score was designed on these alone.
DEVELOPMENT = {
    "animal": "animal.n.01",
    "disease": "disease.n.01",
    "fish": "fish.n.01",
    "insect": "insect.n.01",
    "kitchen utensil": "kitchen_utensil.n.01",
    "natural earth formation": "geological_formation.n.01",
    "precious stone": "jewel.n.01",
    "science": "science.n.01",
    "ship": "ship.n.01",
    "weather phenomenon": "atmospheric_phenomenon.n.01",
}
MIN_RATED = 8
NAMED, UNNAMED = "ours with name", "ours without name"


def _scores(space: Space, category: str, split: Split, words: list[str]) -> pd.DataFrame:
    known, rows = set(split.members), np.array([space.index[word] for word in words])
    model = Lexicon(space, [[word] for word in split.members], [], lambda word: word not in known)
    name = [*filter(None, map(space.find, category.split()))]
    X = space[split.members + split.negatives]
    offset = MODELS["OffSet"]().fit(X, np.arange(len(X)) < len(split.members))
    columns = {
        "OffSet": offset.decision_function(space[words]),
        "score alone": model.scores(rows),
        "frequency alone": -rows,
        "name alone": space[words] @ unit(space[name].sum(axis=0)),
        UNNAMED: model.typicality(rows),
        NAMED: model.typicality(rows, name),
    }
    table = pd.DataFrame(columns).assign(word=words, vectors=space.name, **{"class": category})
    return table.melt(["vectors", "class", "word"], var_name="model", value_name="score")


def summary(run: Run, development: bool = False) -> pd.DataFrame:
    """The correlations of the score and of its parts, as `typicality.summarise` gives them."""
    rated = ratings.mccloskey() if development else ratings.rosch()
    splits = typicality.categories(run.plan(), DEVELOPMENT if development else typicality.SYNSETS)
    known = {n: r for n, r in typicality.rated(splits, rated).items() if len(r) >= MIN_RATED}
    scores = pd.concat(
        _scores(space, name, splits[name], list(words.index))
        for space in run.spaces
        for name, words in known.items()
    )
    return typicality.summarise(typicality.draws(scores, known), [NAMED, UNNAMED])
