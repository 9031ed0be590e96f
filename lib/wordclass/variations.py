"""The protocol with one thing changed: the paper's two ablations, and our own open choices."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from wordclass import references, wordnet
from wordclass.build import preferences
from wordclass.models import MODELS
from wordclass.models.sample import squares
from wordclass.notebook import JAPANESE, Run
from wordclass.paths import DATA
from wordclass.plan import Plan
from wordclass.result import Result
from wordclass.splits import Splits, seeded
from wordclass.tables import Table, by_class, mrr_table
from wordclass.vectors import Space, load_spaces, load_vectors

DIMENSIONS = (50, 100, 200, 300)
RIDGES = (1e-4, 1e-3, 1e-2)
UNNORMALISED = "unnormalised"


def fewer(plan: Plan, limit: int | None) -> Plan:
    """The plan on at most so many of its classes."""
    least = min(filter(None, [plan.limit, limit]), default=None)
    return replace(plan, names=plan.splits.sample(least), limit=least)


def by_dimensions(run: Run) -> dict[int, Result]:
    """Table 5: Japanese SP, in spaces trained at each size."""
    plan = fewer(run.plan("ja-sp"), run.ablation_limit)
    results = {}
    for size in DIMENSIONS[:-1]:
        spaces = load_spaces([f"{name}-{size}" for name in JAPANESE])
        results[size] = run.carry_out(replace(plan, spaces=spaces), f"{size}-dimensions")
    return results | {DIMENSIONS[-1]: run.carry_out(plan)}


def by_members(run: Run, language: str) -> dict[int, Result]:
    """Table 6: SP with an eighth, a quarter, a half and all of the members, and the same test."""
    plan = fewer(run.plan(f"{language}-sp"), run.ablation_limit)
    (most, _), (targets, _) = plan.splits.ranges
    if not plan.splits.sizes.members:  # every row must have one number of members
        plan = plan.dealt(members=most, targets=targets)
    results = {
        size: run.carry_out(plan.dealt(members=size, targets=targets), f"{size}-members")
        for size in sorted({max(1, most // part) for part in (8, 4, 2)} - {most})
    }
    return results | {most: run.carry_out(plan)}


def ablation_table(results: Mapping[int, Result], varied: str) -> Table:
    """A row for each number of `dimensions` or `members`, averaged over the spaces."""
    whole = [*results.values()][-1]
    paper = references.paper_table({"dimensions": 5, "members": 6}[varied], varied)
    if whole.plan.listed.name != "ja-sp" or not whole.plan.splits.are_the_papers:
        paper = paper.iloc[:0]
    tables = {size: result.by_class() for size, result in results.items()}
    record = {
        size: [*by_class(result.recorded).values()][-1]
        for size, result in results.items()
        if set(result.recorded["vectors"]) == set(result.run["vectors"])
    }
    # The last row was recorded for every verb, and the others for a sample.
    sample = min(record.values(), key=len, default=pd.DataFrame()).index
    record = {size: table[table.index.isin(sample)] for size, table in record.items()}
    return mrr_table(tables, whole.groups, paper, record, varied)


@cache
def object_counts(language: str) -> pd.Series:
    """How often each verb was seen with each object, in the bundled counts."""
    counts = preferences.read_counts(DATA / "counts" / f"{language}.tsv.xz")
    return counts.set_index(["verb", "object"])["count"].sort_index()


def unlisted_members(name: str, language: str) -> set[str]:
    """All that a class would hold without its cut-off: any hyponym, or any attested object."""
    if name in wordnet.synsets():
        return wordnet.words(name, language, wordnet.ANY)
    counts = object_counts(language)
    return set(counts[name].index) if name in counts.index else set()


def without_true_members(plan: Plan, language: str) -> Plan:
    """Keep unlisted members out of the distractors and negatives, where enough words are left."""

    class Purged(Splits):
        variant = "no true members"

        def _deal(self, name: str, outside: np.ndarray) -> list[np.ndarray]:
            members = unlisted_members(name, language)
            return super()._deal(name, outside[[word not in members for word in outside]])

    purged = plan.dealt(Purged)
    full = [n for n in purged.names if len(purged.splits[n].negatives) == purged.splits.negatives]
    return replace(purged, names=full)


def frequent_negatives(plan: Plan) -> Plan:
    """Draw negatives in proportion to frequency, which by Zipf's law is 1 / rank in the space."""
    rank = plan.spaces[0].index

    class Frequent(Splits):
        variant = "negatives by frequency"

        def _deal(self, name: str, outside: np.ndarray) -> list[np.ndarray]:
            distractors, rest = super()._deal(name, outside)
            # Each word waits an exponential time at its own rate, and the first to come are drawn.
            waits = seeded(self.seed, "frequent", name).exponential([rank[w] + 1 for w in rest])
            return [distractors, rest[np.argsort(waits)]]

    return plan.dealt(Frequent)


def unnormalised(plan: Plan) -> Plan:
    """The same splits, on vectors of their original lengths times one factor for each space.

    The factor makes the mean squared length about 1, so that the grid for C keeps its meaning.
    Without it SVM_L does not converge in a space whose vectors are 30 long.
    """
    spaces = []
    for space in plan.spaces:
        raw = load_vectors(space.path, normalize=False).matrix
        factor = float(f"{squares(raw).mean(dtype=float) ** -0.5:.2g}")  # the same on any machine
        spaces.append(Space(space.name, space.words, factor * raw, normalize=False))
    return replace(plan, spaces=spaces)


def _choices(plan: Plan, language: str) -> Iterator[tuple[str, Plan, dict[str, Any] | None]]:
    for seed in (plan.splits.seed + 1, plan.splits.seed + 2):
        yield f"seed {seed}", plan.dealt(seed=seed), None
    yield "frequent negatives", frequent_negatives(plan), None
    yield "no true members", without_true_members(plan, language), None
    for ridge in RIDGES:
        yield f"ridge {ridge:g}", plan, {key: MODELS[key](ridge=ridge) for key in ("GM", "GMM")}
    yield UNNORMALISED, unnormalised(plan), None


def open_choices(run: Run) -> dict[str, dict[str, pd.DataFrame]]:
    """For our own choices and each alternative, the scores on a sample of each data set."""
    found: dict[str, dict[str, pd.DataFrame]] = {}
    for data_set in run.data_sets:
        language = data_set[:2]
        plan = fewer(run.plan(data_set), run.sensitivity_limit)
        plan = replace(plan, names=without_true_members(plan, language).names or plan.names)
        ours = found.setdefault("ours", {})[data_set] = run.carry_out(plan).scores
        for name, varied, models in _choices(plan, language):
            if varied.names:
                scores = run.carry_out(varied, name.replace(" ", "-"), models).scores
                unchanged = ours[~ours["model"].isin(scores["model"])]
                found.setdefault(name, {})[data_set] = pd.concat([scores, unchanged])
    return found
