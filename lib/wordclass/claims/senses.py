"""Do words that belong to a class in a rare sense rank low? (The paper's section 5.4.2.)"""

import pandas as pd

from wordclass.inputs import wordnet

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
