"""Do words that belong to a class in a rare sense rank low? (The paper's section 5.4.2.)"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from wordclass import statistics, wordnet
from wordclass.result import Result

ONLY, MAIN, RARE, UNKNOWN = KINDS = ("only sense", "main sense", "rare sense", "not tagged")
BANDS = ("frequent", "middle", "infrequent")


def tally(synsets: Iterable[str]) -> tuple[Counter[str], Counter[str]]:
    """For each English lemma, its senses among some synsets, and its uses tagged with them."""
    senses: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for synset in map(wordnet.synsets().__getitem__, synsets):
        senses.update(set(synset.lemmas["en"]))
        for word, count in zip(synset.lemmas["en"], synset.counts, strict=True):
            uses[word] += count
    return senses, uses


def sense_kinds(pairs: pd.DataFrame) -> list[str]:
    """For each `class` and `word`, how much of the word's use as a noun the class accounts for."""
    senses, uses = tally(wordnet.synsets())
    inside = {n: tally(wordnet.descendants(n, wordnet.ANY)) for n in pairs["class"].unique()}

    def kind(name: str, word: str) -> str:
        if inside[name][0][word] == senses[word]:
            return ONLY
        return (
            UNKNOWN if not uses[word] else MAIN if 2 * inside[name][1][word] > uses[word] else RARE
        )

    return [*map(kind, pairs["class"], pairs["word"])]


def targets(result: Result, model: str) -> pd.DataFrame:
    """Each target's reciprocal rank over the spaces, its kind of sense, and its frequency band."""
    ranks = result.ranks[result.ranks["model"] == model]
    ranks = ranks[ranks["class"].isin(list(wordnet.synsets()))]
    table = (1 / ranks["rank"]).groupby([ranks["class"], ranks["word"]]).mean()
    table = table.rename("mrr").reset_index()
    position = table["word"].map(result.plan.spaces[0].index).rank(method="first")
    return table.assign(
        sense=pd.Categorical(sense_kinds(table), KINDS),
        frequency=pd.qcut(position, len(BANDS), BANDS) if len(table) else [],
    )


def by_kind(table: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Mean reciprocal rank for each kind of sense and frequency band, with its interval."""
    cells = table.pivot_table("mrr", "class", ["sense", "frequency"], observed=True)
    counts = table.groupby(["sense", "frequency"], observed=True).size()
    return statistics.means(cells, groups, "mrr").assign(targets=counts)


def contrasts(table: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Differences within a class: by sense at like frequency, and by frequency at like sense."""

    def difference(varied: str, first: str, second: str, matched: str) -> pd.Series:
        cells = table.pivot_table("mrr", ["class", matched], varied, observed=True)
        cells = cells.reindex(columns=[first, second])
        return (cells[first] - cells[second]).groupby("class").mean()

    differences = {
        f"{RARE} less {MAIN}": difference("sense", RARE, MAIN, "frequency"),
        f"{RARE} less {ONLY}": difference("sense", RARE, ONLY, "frequency"),
        f"{BANDS[-1]} less {BANDS[0]}": difference("frequency", BANDS[-1], BANDS[0], "sense"),
    }
    return statistics.means(pd.DataFrame(differences), groups, "difference")


def conclusion(table: pd.DataFrame, differences: pd.DataFrame) -> str:
    """What the first contrast says of the paper's conjecture."""
    _, low, high = differences.iloc[0]
    verdict = "holds" if high < 0 else "fails" if low > 0 else "cannot be decided on these classes"
    rare = table[table["sense"] == RARE].nsmallest(5, "mrr")
    examples = ", ".join(rare["word"] + " as " + rare["class"]) or "none"
    return (
        f"The conjecture {verdict}. {np.mean(table['sense'] == RARE):.0%} of the targets are in a "
        f"rare sense; the lowest ranked are {examples}."
    )
