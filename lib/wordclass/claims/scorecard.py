"""Judge the paper's claims in each language. A claim is only as good as its weakest case."""

from collections.abc import Mapping
from math import inf

import numpy as np
import pandas as pd

from wordclass.claims import findings
from wordclass.claims.evidence import Case, Evidence, published
from wordclass.claims.findings import MARGIN, MORE, NOT_MORE, Claim
from wordclass.protocol import statistics

FAILS, INCONCLUSIVE, HOLDS = VERDICTS = ("fails", "inconclusive", "holds")
RANGES = {
    MORE: (0, inf),
    NOT_MORE: (-inf, 0),
    findings.ABOVE: (0, inf),
    findings.BELOW: (-inf, 0),
    findings.SIMILAR: (-MARGIN, MARGIN),
    findings.LITTLE: (-inf, MARGIN),
}


def verdict(rule: str, effect: float, low: float, high: float, p: float) -> str:
    """By the paper's test; or by whether the interval is inside the rule's range or outside."""
    significant = p < statistics.threshold(len(findings.MODELS))
    if rule == MORE:
        return INCONCLUSIVE if not significant else HOLDS if effect > 0 else FAILS
    if rule == NOT_MORE:
        # A gain that its interval shows, but the strict test does not, is not the absence of one.
        return FAILS if significant and effect > 0 else HOLDS if low <= 0 else INCONCLUSIVE
    least, most = RANGES[rule]
    if least < low and high < most:
        return HOLDS
    return FAILS if high < least or most < low else INCONCLUSIVE


def cases(claim: Claim, evidence: Evidence) -> dict[str, Case]:
    """Each case of a claim; none if a table, a model or a second space that it needs is missing."""
    measure = claim.measure
    for name in claim.tables:
        scores = evidence.get(name)
        if not scores or set(measure.models) - scores.models or len(scores.spaces) < measure.spaces:
            return {}
    return {
        f"{model}, {name}": case
        for name in claim.tables[: measure.tables]
        for model, case in measure.cases(evidence[name], evidence).items()
    }


def judge(evidence: Mapping[str, Evidence]) -> pd.DataFrame:
    """A row for each claim, language and case: the paper's effect, ours, and the verdict."""
    rows = []
    papers = {language: published(language) for language in evidence}
    for claim in findings.CLAIMS:
        for language, tables in evidence.items():
            theirs = cases(claim, papers[language])
            for name, (effect, p) in cases(claim, tables).items():
                ours, low, high = statistics.summary(effect.to_frame()).iloc[0]
                paper = theirs[name].effect.iloc[0] if name in theirs else np.nan
                outcome = verdict(claim.rule, ours, low, high, p)
                rows.append(
                    (claim.text, language, claim.rule, name, paper, ours, low, high, p, outcome)
                )
    columns = ["claim", "language", "rule", "case", "paper", "ours", "low", "high", "p", "verdict"]
    return pd.DataFrame(rows, columns=columns)


def weakest(judged: pd.DataFrame) -> pd.DataFrame:
    """For each claim and language, the case with the worst verdict and the least room to spare."""
    least, most = np.array([RANGES[rule] for rule in judged["rule"]]).reshape(-1, 2).T
    room = np.minimum(judged["ours"] - least, most - judged["ours"])
    order = np.lexsort((room, judged["verdict"].map(VERDICTS.index)))
    keys = ["claim", "language"]
    held = (judged["verdict"] == HOLDS).groupby([judged[key] for key in keys])
    counted = judged.assign(held=held.transform("sum"), cases=held.transform("size"))
    counted = counted.assign(least=least, most=most)
    return counted.iloc[order].drop_duplicates(keys).sort_index().set_index(keys)


def percent(value: float) -> str:
    """A relative difference, as it is shown."""
    return "" if np.isnan(value) else f"{value:+.0%}" if abs(value) > 0.095 else f"{value:+.1%}"


def readable(card: pd.DataFrame) -> pd.DataFrame:
    """The weakest cases, with their figures as percentages."""
    shown = card[["paper", "ours", "low", "high"]].map(percent)
    columns = {
        "verdict": card["verdict"],
        "cases that hold": card["held"].astype(str) + " of " + card["cases"].astype(str),
        "weakest case": card["case"],
        "ours": shown["ours"],
        "95% interval": (shown["low"] + " to " + shown["high"]).where(card["low"].notna(), ""),
        "paper": shown["paper"],
    }
    return pd.DataFrame(columns)


def tally(card: pd.DataFrame) -> str:
    """How many claims have each verdict in each language, as a sentence."""
    counts = {
        language: [(rows["verdict"] == each).sum() for each in (HOLDS, FAILS, INCONCLUSIVE)]
        for language, rows in card.groupby("language")
    }
    parts = ("in {}, {} hold, {} fail, {} are open".format(key, *n) for key, n in counts.items())
    return f"The paper's claims: {'; '.join(parts)}."
