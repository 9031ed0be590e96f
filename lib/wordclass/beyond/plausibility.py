"""Do class scores predict how plausible people find a verb's object? (SP-10K.)"""

from dataclasses import replace

import numpy as np
import pandas as pd

from wordclass import ratings, statistics
from wordclass.beyond.membership import all_negatives
from wordclass.beyond.thirds import for_testing
from wordclass.errors import Unavailable
from wordclass.evaluation import resolve_models
from wordclass.krr import with_frequency
from wordclass.notebook import Run
from wordclass.plan import Plan
from wordclass.runner import by_target
from wordclass.splits import Split
from wordclass.variations import object_counts

COUNT, LEADER = "raw count", "KRR"


def _ranks(run: Run, plan: Plan, pairs: pd.DataFrame, models: list[str] | None) -> pd.DataFrame:
    """Each rated object's rank among its verb's distractors, which compares across verbs."""
    splits = {}
    for verb, rated in pairs.groupby("verb")["word"].agg(list).items():
        members, _, distractors, negatives = (
            [word for word in role if word not in rated] for role in plan.splits[verb]
        )
        splits[verb] = Split(members, rated, distractors, negatives)
    outcomes = run.runner.outcomes("SP-10K", plan.spaces, splits, [*splits], resolve_models(models))
    ranks = by_target(outcomes, splits, "rank").rename(columns={"class": "verb"})
    ranks["score"] = -np.log(ranks["rank"])
    return ranks.pivot_table("score", ["verb", "word"], "model", sort=False)


def predictions(run: Run) -> pd.DataFrame:
    """For each rated pair of a test verb: its plausibility, its count, and each model's score."""
    plan, pairs = run.plan("en-sp"), ratings.sp10k().drop_duplicates(["verb", "word"])
    pairs = pairs[[all(word in space for space in plan.spaces) for word in pairs["word"]]]
    rated = [verb for verb in plan.splits.eligible if verb in set(pairs["verb"])]
    plan = for_testing(replace(plan, names=rated), plan.limit)
    if not plan.names:
        raise Unavailable(f"SP-10K rates no object of a test verb of {plan.listed.name}.")
    pairs = pairs[pairs["verb"].isin(plan.names)]
    better = replace(all_negatives(plan), spaces=[*map(with_frequency, plan.spaces)])
    table = pairs.set_index(["verb", "word"])
    table[COUNT] = object_counts("en").reindex(table.index).fillna(0)
    table["noun's frequency"] = -pairs["word"].map(plan.spaces[0].index).to_numpy()
    return table.join([_ranks(run, plan, pairs, None), _ranks(run, better, pairs, [LEADER])])


def correlations(table: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlation of each column with plausibility, and its difference from KRR's.

    The interval resamples verbs, and the randomization test swaps two columns within verbs.
    """
    ranked = table.rank()
    scores = (ranked - ranked.mean()) / ranked.std(ddof=0)
    people = scores.pop("plausibility")
    parts = {"xy": scores.mul(people, axis=0), "xx": scores**2, "yy": people.to_frame() ** 2}
    by_verb = pd.concat(parts, axis=1).groupby("verb").sum(min_count=1)
    sums = statistics.draws(by_verb, by_verb.index.to_series())
    rho = sums["xy"] / np.sqrt(sums["xx"].mul(sums["yy"]["plausibility"], axis=0))
    p = statistics.randomization_test(by_verb["xy"].fillna(0).to_numpy())
    found = statistics.summary(rho, "correlation").assign(p=p[scores.columns.get_loc(LEADER)])
    return found.assign(p=found["p"].where(found["correlation"].notna()), pairs=len(table))


def summary(run: Run) -> pd.DataFrame:
    """The correlations on all pairs, on those that our corpus has, and on those that it lacks."""
    table = predictions(run)
    seen = table[COUNT] > 0
    parts = {"all": table, "seen": table[seen], "unseen": table[~seen]}
    found = {name: correlations(part) for name, part in parts.items() if len(part) > 2}
    return pd.concat(found, names=["subset", "model"]).reset_index()
