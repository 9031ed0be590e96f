"""The scorecard, typicality and senses."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau, spearmanr

import wordclass as wc
from wordclass.claims import findings, senses, typicality
from wordclass.inputs import wordnet
from wordclass.models.catalogue import resolve_models
from wordclass.protocol import correlation
from wordclass.protocol.plan import Plan


def test_the_papers_own_tables_bear_out_every_claim():
    card = findings.scorecard(findings.published()).dropna(subset="paper")
    assert len(card) == len(findings.CLAIMS) - 1
    for effect, rule in card[["paper", "must be"]].values:
        assert findings.verdict(effect, effect, rule) == "holds"
    by_hand = {
        "Geometry helps on SP": (0.2532 + 0.2624) / (0.1818 + 0.1677) - 1,
        "OffSet tracks typicality best": 0.3516 / 0.3302 - 1,
        "More members help every model": 0.1677 / 0.1563 - 1,
        "Dimensions hardly matter to CENT and 1-SVM": (0.1677 + 0.1996) / (0.1686 + 0.1825) - 1,
    }
    assert card["paper"][[*by_hand]].to_dict() == pytest.approx(by_hand, abs=1e-3)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (-0.1, 0.1, "holds"),
        (0.1, 0.2, "inconclusive"),
        (-0.4, -0.2, "fails"),
        (np.nan,) * 2 + ("inconclusive",),
    ],
)
def test_a_verdict_needs_the_whole_interval(low, high, expected):
    assert findings.verdict(low, high, findings.WITHIN) == expected


def made_up(classes, name="en-sp", **levels):
    """Synthetic evidence in which each model has a level, 0.1 unless it is given."""
    noise = np.random.default_rng(0).uniform(0.9, 1.1, (classes, 8))
    table = pd.DataFrame(
        noise * [levels.get(m, 0.1) for m in findings.MODELS], columns=findings.MODELS
    )
    return {name: findings.drawn({"space": table}, pd.Series(range(classes)), name)}


def test_verdicts_follow_the_evidence():
    good, bad = (findings.scorecard(made_up(40, GM=level)) for level in (0.2, 0.05))
    assert [card["verdict"]["Geometry helps on SP"] for card in (good, bad)] == ["holds", "fails"]
    untested = ["Geometry does not help on WordNet", "The SVMs are stable across spaces"]
    assert set(good["verdict"][untested]) == {"not tested"}
    assert findings.reversals({"a": good, "b": bad}, "a")["Geometry helps on SP"] == ["b"]


def test_a_data_set_too_small_to_resample_leaves_its_claims_open():
    card = findings.scorecard(made_up(40, GM=0.2) | made_up(3, "en-wordnet", GM=0.2))
    assert card["verdict"]["Geometry helps on SP"] == "holds"
    assert card["verdict"]["The centroid falls short"] == "inconclusive"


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
