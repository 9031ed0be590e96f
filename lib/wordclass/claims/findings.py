"""The paper's claims, each as an effect and the range in which that effect must lie.

An effect is a function of the tables' means. It is applied to the paper's tables for the published
value, to ours for our value, and to resamples of our classes for an interval.
"""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.typing import DataFrameGroupBy

from wordclass.protocol import references, statistics
from wordclass.protocol.tables import pivot

MARGIN = 0.15
"""A smaller relative difference is "similar". With 0.10 the paper's own figures would fail."""

RANGES = {
    f"above +{MARGIN:.0%}": (MARGIN, inf),
    f"below +{MARGIN:.0%}": (-inf, MARGIN),
    f"within {MARGIN:.0%}": (-MARGIN, MARGIN),
    "above 0": (0, inf),
    "below 0": (-inf, 0),
}
POSITIVE_ONLY = ["CENT", "GM", "GMM", "kNN", "1-SVM"]
SVMS = ["SVM_L", "SVM_R"]
MODELS = [*POSITIVE_ONLY, "OffSet", *SVMS]
DATA_SETS = ["en-sp", "ja-sp", "en-wordnet", "ja-wordnet"]

Evidence = Mapping[str, pd.DataFrame]
"""For each table, its draws: a column for each of the table's rows and models."""


class Claim(NamedTuple):
    """What the paper says, how we measure it, and where the measure must lie if it is true."""

    text: str
    measure: str
    rule: str
    effect: Callable[[Evidence], pd.Series]


def _tables(evidence: Evidence, kind: str = "") -> list[pd.DataFrame]:
    found = [evidence[name] for name in DATA_SETS if name in evidence and name.endswith(kind)]
    if not found:
        raise KeyError(kind)
    # If one data set has too few classes to resample, a mean over it has no interval either.
    rows = min(len(table.dropna()) for table in found)
    return [table.iloc[:rows] for table in found]


def _by_model(table: pd.DataFrame) -> DataFrameGroupBy:
    return table.T.groupby(level=1, sort=False)


def mean_mrr(evidence: Evidence, kind: str = "") -> pd.DataFrame:
    """Each model's MRR, averaged over the spaces and data sets."""
    return _by_model(pd.concat(_tables(evidence, kind), axis=1)).mean().T


def _others(*models: str) -> list[str]:
    return [model for model in MODELS if model not in models]


def _gain(these: list[str], those: list[str], kind: str = "") -> Callable[[Evidence], pd.Series]:
    """The best of some models, relative to the best of others."""

    def effect(evidence: Evidence) -> pd.Series:
        mrr = mean_mrr(evidence, kind)
        return mrr[these].max(axis=1) / mrr[those].max(axis=1) - 1

    return effect


def _wordnet_against_sp(evidence: Evidence) -> pd.Series:
    return mean_mrr(evidence, "wordnet").mean(axis=1) / mean_mrr(evidence, "sp").mean(axis=1) - 1


def _several_spaces(evidence: Evidence) -> list[pd.DataFrame]:
    tables = _tables(evidence)
    if min(table.columns.unique(0).size for table in tables) < 2:
        raise KeyError("spaces")
    return tables


def _offset_by_space(evidence: Evidence) -> pd.Series:
    tables = _several_spaces(evidence)
    uses = [t.xs("OffSet", axis=1, level=1) / t.xs("CENT", axis=1, level=1) for t in tables]
    return pd.concat([use.max(axis=1) / use.min(axis=1) for use in uses], axis=1).mean(axis=1) - 1


def _svm_variation(evidence: Evidence) -> pd.Series:
    each = [(_by_model(t).std() / _by_model(t).mean()).T for t in _several_spaces(evidence)]
    variation = pd.concat(each, axis=1)
    return variation[SVMS].mean(axis=1) / variation[_others(*SVMS)].mean(axis=1) - 1


def _growth(table: pd.DataFrame, models: list[str]) -> pd.Series:
    """Some models' mean in an ablation's last row, as a multiple of that in its first."""
    first, *_, last = table.columns.unique(0)
    return table[last][models].mean(axis=1) / table[first][models].mean(axis=1)


def _least_growth(evidence: Evidence) -> pd.Series:
    return pd.concat([_growth(evidence["members"], [m]) for m in MODELS], axis=1).min(axis=1) - 1


def _extra_growth(evidence: Evidence) -> pd.Series:
    flexible, table = ["GM", "GMM", *SVMS], evidence["members"]
    return _growth(table, flexible) / _growth(table, _others(*flexible)) - 1


def _offset_on_typicality(evidence: Evidence) -> pd.Series:
    rho = evidence["typicality"][references.AVERAGE]
    return rho["OffSet"] / rho[_others("OffSet")].max(axis=1) - 1


def _unnormalised(evidence: Evidence) -> pd.Series:
    lengths = evidence["lengths"]
    return (lengths["original"] / lengths["unit"] - 1).abs().median(axis=1)


ABOVE, BELOW, WITHIN, POSITIVE, NEGATIVE = RANGES
CLAIMS = [
    Claim("The centroid falls short", "the best other model against CENT",
          ABOVE, _gain(_others("CENT"), ["CENT"])),
    Claim("Geometry helps on SP", "GM against CENT, on SP",
          ABOVE, _gain(["GM"], ["CENT"], "sp")),
    Claim("Geometry does not help on WordNet", "GM against CENT, on WordNet",
          BELOW, _gain(["GM"], ["CENT"], "wordnet")),
    Claim("GM is the best positive-only model on SP", "GM against the best of the other four",
          POSITIVE, _gain(["GM"], ["CENT", "GMM", "kNN", "1-SVM"], "sp")),
    Claim("Subgroups add little", "the better of GMM and kNN against that of CENT and GM",
          BELOW, _gain(["GMM", "kNN"], ["CENT", "GM"])),
    Claim("1-SVM barely improves on CENT", "1-SVM against CENT",
          BELOW, _gain(["1-SVM"], ["CENT"])),
    Claim("Negatives are essential", "the best model with negatives against the best without",
          ABOVE, _gain(_others(*POSITIVE_ONLY), POSITIVE_ONLY)),
    Claim("SVM_R finds boundaries best", "SVM_R against the best other model",
          POSITIVE, _gain(["SVM_R"], _others("SVM_R"))),
    Claim("SVM_L is close to SVM_R", "SVM_L against SVM_R",
          WITHIN, _gain(["SVM_L"], ["SVM_R"])),
    Claim("WordNet scores below SP", "the models' mean on WordNet against that on SP",
          NEGATIVE, _wordnet_against_sp),
    Claim("OffSet's use depends on the space", "OffSet / CENT in its best space against its worst",
          ABOVE, _offset_by_space),
    Claim("The SVMs are stable across spaces", "their coefficient of variation against the others'",
          NEGATIVE, _svm_variation),
    Claim("Dimensions matter to OffSet and the SVMs", "their mean at 300 against that at 50",
          ABOVE, lambda evidence: _growth(evidence["dimensions"], ["OffSet", *SVMS]) - 1),
    Claim("Dimensions hardly matter to CENT and 1-SVM", "their mean at 300 against that at 50",
          WITHIN, lambda evidence: _growth(evidence["dimensions"], ["CENT", "1-SVM"]) - 1),
    Claim("More members help every model", "the least gain of any model from 8 times the members",
          POSITIVE, _least_growth),
    Claim("They help the Gaussians and SVMs most", "these four's gain against the other four's",
          POSITIVE, _extra_growth),
    Claim("OffSet tracks typicality best", "its Spearman correlation against the best other's",
          POSITIVE, _offset_on_typicality),
    Claim("Unnormalised vectors score similarly", "the median model's change in MRR, up or down",
          BELOW, _unnormalised),
]  # fmt: skip


def published() -> Evidence:
    """The paper's tables, as draws with no resamples."""
    table = references.paper_table
    found = {name: table(references.TABLES[name]).drop(references.AVERAGE) for name in DATA_SETS}
    found |= {"dimensions": table(5, "dimensions"), "members": table(6, "members")}
    found["typicality"] = table(8, metric="spearman")
    return {name: rows.stack().to_frame().T for name, rows in found.items()}


def drawn(rows: Mapping[Any, pd.DataFrame], groups: pd.Series, name: str) -> pd.DataFrame:
    """The draws of a table whose rows are class-by-model tables. A name fixes the resamples."""
    seed = DATA_SETS.index(name)
    return statistics.draws(pd.concat(rows, axis=1, join="inner"), groups, seed)


def by_space(scores: pd.DataFrame, groups: pd.Series, name: str) -> pd.DataFrame:
    """The draws of one of Tables 1 to 4, from its per-class scores."""
    return drawn(pivot(scores), groups, name)


def lengths(unit: Evidence, original: Evidence) -> pd.DataFrame:
    """The evidence on normalising, from the same classes with and without it."""
    return pd.concat({"unit": mean_mrr(unit), "original": mean_mrr(original)}, axis=1)


def verdict(low: float, high: float, rule: str) -> str:
    """Whether an interval lies wholly inside a rule's range, wholly outside it, or neither."""
    least, most = RANGES[rule]
    if least < low and high < most:
        return "holds"
    return "fails" if high < least or most < low else "inconclusive"


def _effect(claim: Claim, evidence: Evidence) -> pd.Series:
    try:
        return claim.effect(evidence)
    except KeyError:  # a table, a model or a second space that the claim needs was not run
        return pd.Series([np.nan, np.nan])


def scorecard(evidence: Evidence) -> pd.DataFrame:
    """For each claim, the published effect, ours with its 95% interval, and the verdict."""
    paper = {n: table for n, table in published().items() if n in evidence or n not in DATA_SETS}
    rows = {}
    for claim in CLAIMS:
        ((ours, low, high),) = statistics.summary(_effect(claim, evidence).to_frame()).to_numpy()
        outcome = "not tested" if np.isnan(ours) else verdict(low, high, claim.rule)
        rows[claim.text] = claim.rule, _effect(claim, paper).iloc[0], ours, low, high, outcome
    columns = ["must be", "paper", "ours", "low", "high", "verdict"]
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("claim")


def percent(value: float) -> str:
    """A relative difference, as it is shown."""
    return "" if np.isnan(value) else f"{value:+.0%}" if abs(value) > 0.095 else f"{value:+.1%}"


def readable(card: pd.DataFrame) -> pd.DataFrame:
    """A scorecard with its figures as percentages."""
    shown = card[["paper", "ours", "low", "high"]].map(percent)
    interval = (shown["low"] + " to " + shown["high"]).where(card["low"].notna(), "")
    parts = [card["must be"], shown[["paper", "ours"]], interval.rename("95% interval")]
    return pd.concat([*parts, card.loc[:, "verdict":]], axis=1)


def side_by_side(cards: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Several scorecards' effects and verdicts, for the claims that all of them test."""
    cells = {name: c["ours"].map(percent) + " " + c["verdict"] for name, c in cards.items()}
    tested = np.all([card["ours"].notna() for card in cards.values()], axis=0)
    return pd.DataFrame(cells)[tested]


def reversals(cards: Mapping[str, pd.DataFrame], ours: str) -> dict[str, list[str]]:
    """The claims whose effect crosses the edge of their range, and under which choices."""
    effects = pd.DataFrame({name: card["ours"] for name, card in cards.items()}).dropna()
    least, most = np.array([RANGES[rule] for rule in cards[ours]["must be"][effects.index]]).T
    inside = effects.gt(least, axis=0) & effects.lt(most, axis=0)
    crossed = inside.ne(inside[ours], axis=0)
    return {claim: list(row.index[row]) for claim, row in crossed.iterrows() if row.any()}
