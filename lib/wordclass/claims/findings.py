"""The paper's claims, each as the cases that it covers and a rule that every case must meet."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from wordclass.claims.evidence import Case, Evidence, Scores

MARGIN = 0.15
"""A smaller relative difference is "similar" or "little". At 0.10 the paper's own figures fail."""

MORE, NOT_MORE = "significantly more", "not significantly more"
ABOVE, BELOW = "above 0", "below 0"
SIMILAR, LITTLE = f"within {MARGIN:.0%}", f"below +{MARGIN:.0%}"

POSITIVE_ONLY = ["CENT", "GM", "GMM", "kNN", "1-SVM"]
SVMS = ["SVM_L", "SVM_R"]
MODELS = [*POSITIVE_ONLY, "OffSet", *SVMS]
BOTH = ["SP", "WordNet"]


class Measure(NamedTuple):
    """What is compared, the models and the number of spaces that it needs, and its cases."""

    text: str
    models: list[str]
    cases: Callable[[Scores, Evidence], dict[str, Case]]
    spaces: int = 0
    tables: int | None = None  # how many of the claim's tables have cases; the rest are rivals


class Claim(NamedTuple):
    """What the paper says, the tables that it says it of, and how we judge it."""

    text: str
    tables: list[str]
    rule: str
    measure: Measure


def _others(*models: str) -> list[str]:
    return [model for model in MODELS if model not in models]


def _against(these: list[str], those: list[str]) -> Measure:
    def cases(scores: Scores, _: Evidence) -> dict[str, Case]:
        row, rival = scores.rows[-1], scores.best(those)
        return {model: scores.versus((row, model), (row, rival)) for model in these}

    rivals = those[0] if len(those) == 1 else f"the best of {', '.join(those)}"
    return Measure(f"{', '.join(these)} against {rivals}", these + those, cases)


def _growth(models: list[str], text: str) -> Measure:
    def cases(scores: Scores, _: Evidence) -> dict[str, Case]:
        return {model: scores.growth(model) for model in models}

    return Measure(
        f"{'each model' if models == MODELS else ', '.join(models)}: {text}", models, cases
    )


def _against_sp(scores: Scores, evidence: Evidence) -> dict[str, Case]:
    wordnet, sp = (each.drawn[each.rows[-1]] for each in (scores, evidence["SP"]))
    return {model: Case(wordnet[model] / sp[model] - 1) for model in MODELS}


def _by_space(scores: Scores, model: str) -> pd.DataFrame:
    return scores.drawn.xs(model, axis=1, level=1)[scores.spaces]


def _offset_by_space(scores: Scores, _: Evidence) -> dict[str, Case]:
    means = _by_space(scores, "OffSet").iloc[0]
    return {"OffSet": scores.versus((means.idxmax(), "OffSet"), (means.idxmin(), "OffSet"))}


def _svm_variation(scores: Scores, _: Evidence) -> dict[str, Case]:
    spaces = {model: _by_space(scores, model) for model in MODELS}
    variation = pd.DataFrame({m: of.std(axis=1) / of.mean(axis=1) for m, of in spaces.items()})
    usual = variation[_others(*SVMS)].mean(axis=1)
    return {model: Case(variation[model] / usual - 1) for model in SVMS}


def _extra_growth(scores: Scores, _: Evidence) -> dict[str, Case]:
    flexible = ["GM", "GMM", *SVMS]
    growth = scores.drawn[scores.rows[-1]] / scores.drawn[scores.rows[0]]
    rival = growth[_others(*flexible)].iloc[0].idxmax()
    return {model: Case(growth[model] / growth[rival] - 1) for model in flexible}


CLAIMS = [
    Claim("The centroid falls short", BOTH, MORE, _against(["SVM_R"], ["CENT"])),
    Claim("Geometry helps on SP", ["SP"], MORE, _against(["GM"], ["CENT"])),
    Claim("Subgroups help on SP", ["SP"], MORE, _against(["GMM", "kNN"], ["CENT"])),
    Claim("Neither helps on WordNet", ["WordNet"], NOT_MORE,
          _against(["GM", "GMM", "kNN"], ["CENT"])),
    Claim("GM is the best positive-only model on SP", ["SP"], MORE,
          _against(["GM"], ["CENT", "GMM", "kNN", "1-SVM"])),
    Claim("Subgroups add little", BOTH, LITTLE, _against(["GMM", "kNN"], ["CENT", "GM"])),
    Claim("1-SVM falls short of the other SVMs", BOTH, MORE, _against(SVMS, ["1-SVM"])),
    Claim("Negatives are essential", BOTH, MORE, _against(SVMS, POSITIVE_ONLY)),
    Claim("SVM_R finds boundaries best", BOTH, MORE, _against(["SVM_R"], _others("SVM_R"))),
    Claim("SVM_L is similar to SVM_R", BOTH, SIMILAR, _against(["SVM_L"], ["SVM_R"])),
    Claim("WordNet scores below SP", ["WordNet", "SP"], BELOW,
          Measure("each model on WordNet against itself on SP", MODELS, _against_sp, tables=1)),
    Claim("OffSet depends on the space", BOTH, MORE,
          Measure("OffSet in its best space against its worst", ["OffSet"], _offset_by_space, 2)),
    Claim("The SVMs are stable across spaces", BOTH, BELOW,
          Measure("each SVM's coefficient of variation against the other six's mean",
                  MODELS, _svm_variation, 2)),
    Claim("More dimensions help the other six models", ["dimensions"], MORE,
          _growth(_others("CENT", "1-SVM"), "300 dimensions against 50")),
    Claim("Dimensions matter little to CENT and 1-SVM", ["dimensions"], SIMILAR,
          _growth(["CENT", "1-SVM"], "300 dimensions against 50")),
    Claim("More members help every model", ["members"], MORE,
          _growth(MODELS, "all the members against an eighth")),
    Claim("They help the Gaussians and SVMs most", ["members"], ABOVE,
          Measure("each one's growth against the best of the other four's", MODELS, _extra_growth)),
    Claim("OffSet tracks typicality best", ["typicality"], ABOVE,
          _against(["OffSet"], _others("OffSet"))),
    Claim("Unnormalised vectors score similarly", ["SP lengths", "WordNet lengths"], SIMILAR,
          _growth(MODELS, "original lengths against unit length")),
]  # fmt: skip
