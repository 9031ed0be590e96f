"""Do words that belong to a class in a rare sense rank low? (The paper's section 5.4.2.)"""

import pandas as pd

from wordclass.inputs import wordnet
from wordclass.inputs.space import Space
from wordclass.protocol.result import Result

ONLY, MAIN, RARE, UNKNOWN = KINDS = ("only sense", "main sense", "rare sense", "not tagged")


def sense_kinds(pairs: pd.DataFrame) -> list[str]:
    """For each `class` and `word`, how much of the word's use as a noun the class accounts for."""
    senses, uses = wordnet.tally(wordnet.synsets())
    inside = {
        n: wordnet.tally(wordnet.descendants(n, wordnet.ANY)) for n in pairs["class"].unique()
    }

    def kind(name: str, word: str) -> str:
        senses_inside, uses_inside = inside[name]
        if senses_inside[word] == senses[word]:
            return ONLY
        if not uses[word]:
            return UNKNOWN
        return MAIN if 2 * uses_inside[word] > uses[word] else RARE

    return [*map(kind, pairs["class"], pairs["word"])]


def targets(result: Result, model: str, space: Space) -> pd.DataFrame:
    """A model's MRR for each target of a WordNet class, its kind of sense, and its frequency."""
    ranks = result.ranks[result.ranks["model"] == model]
    ranks = ranks[ranks["class"].isin(list(wordnet.synsets()))]
    ranks = ranks.assign(mrr=1 / ranks["rank"])
    found = ranks.groupby(["class", "word"], as_index=False)["mrr"].mean()
    found["sense"] = pd.Categorical(sense_kinds(found), KINDS)
    share = found["word"].map(space.index).rank(method="first", pct=True)
    found["frequency"] = pd.cut(share, [0, 1 / 3, 2 / 3, 1], labels=["frequent", "middle", "rare"])
    return found


def difference(
    found: pd.DataFrame, varied: str, first: str, second: str, matched: str
) -> pd.Series:
    """For each class, the MRR of one kind of target less another's, with the other trait alike."""
    cells = found.pivot_table("mrr", ["class", matched], varied, observed=True)
    cells = cells.reindex(columns=[first, second])
    return (cells[first] - cells[second]).groupby("class").mean()
