"""KRR against SVM_R on the paper's task, and where its gain comes from."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wordclass.beyond.compare import ratios
from wordclass.beyond.thirds import for_testing
from wordclass.errors import DoesNotApply
from wordclass.krr import with_frequency
from wordclass.models.sample import MAX_WORDS
from wordclass.notebook import Run
from wordclass.plan import Plan
from wordclass.splits import MEMBERS
from wordclass.statistics import containment_groups
from wordclass.vectors import Space

BASELINE, WINNER = "SVM_R", "KRR, all negatives, frequency"
STEPS = ["KRR", "KRR, frequency", "KRR, all negatives", WINNER, f"{WINNER}, spaces joined"]


def all_negatives(plan: Plan) -> Plan:
    """As many negatives as every class has to spare, within SVM_R's limit; the rest is the same."""
    splits = plan.splits
    spare = len(splits.classes.words) - max(map(len, splits.classes.values())) - splits.distractors
    most = min(spare, MAX_WORDS - (splits.asked.members or MEMBERS))
    return plan.dealt(negatives=max(most, splits.negatives))


def joined(plan: Plan) -> Plan:
    """One space that has each word's vectors side by side."""
    words = [word for word in plan.spaces[0] if all(word in space for space in plan.spaces)]
    matrix = np.hstack([space[words] for space in plan.spaces])
    return replace(plan, spaces=[Space("joined", words, matrix, copy=False)])


def _scores(run: Run, plan: Plan, method: str) -> pd.Series:
    """Each class's MRR for a model, given what the rest of the method's name says."""
    model, *extras = method.split(", ")
    plan = all_negatives(plan) if "all negatives" in extras else plan
    plan = joined(plan) if "spaces joined" in extras else plan
    if "frequency" in extras:
        plan = replace(plan, spaces=[*map(with_frequency, plan.spaces)])
    name = "" if method == BASELINE else "-".join(method.replace(",", "").split())
    return run.carry_out(plan, name, [model]).by_class()[model]


def against_svm(run: Run, methods: list[str], limit: int | None = None) -> pd.DataFrame:
    """Each method's ratio to tuned SVM_R, on at most `limit` test classes of each data set."""
    plans = {name: for_testing(run.plan(name), limit) for name in run.data_sets}
    plans = {plan.listed.name: plan for plan in plans.values() if plan.names}
    if not plans:
        raise DoesNotApply("Every class of this run is in the development third.")
    groups = {name: containment_groups(plan.splits.classes) for name, plan in plans.items()}
    baseline = {name: _scores(run, plan, BASELINE) for name, plan in plans.items()}
    tables = {}
    for method in methods:
        pairs = {
            name: pd.DataFrame({BASELINE: baseline[name], "method": _scores(run, plan, method)})
            for name, plan in plans.items()
        }
        tables[method] = ratios(pairs, groups).rename(columns={"method": "MRR"})
    return pd.concat(tables, names=["method"])


def overall(table: pd.DataFrame) -> pd.DataFrame:
    """Of `against_svm`'s rows, the last for each method: the average over the data sets."""
    return table.groupby("method", sort=False).tail(1).droplevel("data set")
