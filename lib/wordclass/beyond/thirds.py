"""The development third of a data set, on which anything new is designed, and the test rest."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import pandas as pd

from wordclass.plan import Plan
from wordclass.statistics import containment_groups


def development(classes: Mapping[str, Collection[str]]) -> set[str]:
    """The classes whose group's first name hashes to 0 modulo 3; a verb is a group of its own."""
    groups = containment_groups(classes)
    first = groups.index.to_series().groupby(groups).transform("min")
    hashes = first.map(lambda name: int(hashlib.sha256(name.encode()).hexdigest(), 16) % 3)
    return set(hashes.index[hashes == 0])


def for_testing(plan: Plan, limit: int | None = None) -> Plan:
    """A plan's classes outside the development third, or a seeded sample of them."""
    names = set(plan.names) - development(plan.splits.classes)
    return replace(plan, names=sorted([n for n in plan.splits.order if n in names][:limit]))


def overview(plans: Iterable[Plan]) -> pd.DataFrame:
    """How many of each data set's classes are for development, for testing, and in this run."""
    rows = {}
    for plan in plans:
        aside = len(development(plan.splits.classes))
        rows[plan.listed.name] = aside, len(plan.listed) - aside, len(for_testing(plan).names)
    return pd.DataFrame(rows, ["development", "test", "test, in this run"]).T
