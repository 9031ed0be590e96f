"""Rank correlations, typicality and senses."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau, spearmanr

import wordclass as wc
from wordclass.claims import senses, typicality
from wordclass.inputs import wordnet
from wordclass.models.catalogue import resolve_models
from wordclass.protocol import correlation
from wordclass.protocol.plan import Plan


@pytest.mark.parametrize("seed", range(10))
def test_correlations_of_a_resample_are_scipys(seed):
    generator = np.random.default_rng(seed)
    x, y, counts = generator.integers(6, size=(3, 25))
    rho, tau = correlation.correlations(x, y, counts[None].astype(float))
    drawn = x.repeat(counts), y.repeat(counts)
    assert (rho[0], tau[0]) == pytest.approx((spearmanr(*drawn)[0], kendalltau(*drawn)[0]))


def test_scores_within_the_tolerance_tie():
    assert correlation.tied(np.array([1.0009, 3, 1, 0.9995, 0.5]), 0.002).tolist() == [
        2,
        3,
        2,
        2,
        1,
    ]


@pytest.fixture(scope="module")
def plan():
    return Plan.of("en-glove", "en-wordnet", limit=12)


def test_typicality_agrees_in_sign_and_leaves_constant_scores_undefined(plan, glove):
    splits = typicality.categories(plan, {"bird": "bird.n.01"})
    birds = splits["bird"].members
    assert set(birds).isdisjoint(splits["bird"].negatives) and len(splits["bird"].negatives) == 2000
    closeness = glove[birds[:30]] @ glove[birds].mean(axis=0)
    rated = pd.DataFrame({"category": "bird", "word": birds[:30], "typicality": closeness})
    models = resolve_models("CENT,kNN")
    models["kNN"].k = 1
    scores = wc.score_splits(glove, splits, models, cache=False)
    summary = typicality.summarise(
        typicality.draws(scores, typicality.rated(splits, rated)), "CENT"
    )
    table = typicality.table8(summary, "kendall", "this run")
    assert table.loc["en-glove", "CENT"] == pytest.approx(1)
    assert "undefined" in str(table) and "kNN gave constant scores in 1 of 1" in table.caption


def test_kinds_of_sense():
    assert "stock" in wordnet.words("placental.n.01")
    pairs = pd.DataFrame({"class": "placental.n.01", "word": ["stock", "dog", "llama", "badger"]})
    assert senses.sense_kinds(pairs) == [senses.RARE, senses.MAIN, senses.ONLY, senses.UNKNOWN]
