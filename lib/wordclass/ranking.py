"""The paper's measure: each target's rank among the distractors (equation 7)."""

import numpy as np

from wordclass.arrays import Vector


def ranks(targets: Vector, distractors: Vector) -> Vector:
    """Rank each target's score against all the distractors' scores; a tie counts against it."""
    if np.isnan(targets).any() or np.isnan(distractors).any():
        raise ValueError("A model gave a score that is NaN.")
    return 1 + len(distractors) - np.searchsorted(np.sort(distractors), targets, side="left")


def mrr(target_ranks: Vector) -> float:
    """The mean reciprocal rank."""
    return float(np.mean(1 / np.asarray(target_ranks)))


def chance_mrr(distractors: int) -> float:
    """The MRR expected of random scores."""
    return mrr(np.arange(1, distractors + 2))
