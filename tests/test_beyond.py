"""KRR, and the experiments of notebook 07."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.base import clone
from sklearn.kernel_ridge import KernelRidge

import wordclass as wc
from wordclass import ridge
from wordclass.beyond import compare, few_seeds, membership, plausibility, thirds
from wordclass.lexicon import Lexicon
from wordclass.plan import Plan
from wordclass.splits import Sizes
from wordclass.statistics import containment_groups


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_and_its_left_out_scores_are_scikit_learns(seed):
    generator = np.random.default_rng(seed)
    X, queries = generator.normal(size=(2, 30, 5))
    y, penalties = np.arange(30) < 8, generator.uniform(0.1, 2, 30)

    def theirs(rows):
        model = KernelRidge(alpha=1, kernel="rbf", gamma=0.3)
        return model.fit(X[rows], y[rows], sample_weight=1 / penalties[rows])

    ours = ridge.fit(X[:8], X[8:], 0.3, penalties)
    np.testing.assert_allclose(
        ours.scores(queries), theirs(np.arange(30)).predict(queries), atol=1e-9
    )
    refits = [theirs(np.arange(30) != row).predict(X[[row]])[0] for row in range(30)]
    np.testing.assert_allclose(ours.left_out(), refits, atol=1e-9)


def test_the_hardest_negatives_stand_for_all_of_them(glove, labelled):
    data = labelled(glove)
    rest = glove.matrix[::5]
    members, negatives = data.X[data.y == 1], np.vstack([data.X[data.y == 0], rest])
    hard = ridge.fit_hardest(members, negatives, 1, 0.5)
    first = ridge.fit(members, negatives[: len(hard.words) - 200], 1, 0.5)
    assert len(hard.words) < len(negatives) / 3
    loss = [np.sum(model.scores(negatives).clip(0) ** 2) for model in (hard, first)]
    assert loss[0] < loss[1] / 2


def test_krr_is_an_estimator(glove, labelled):
    data = labelled(glove, members=20, negatives=50)
    model = clone(wc.KRR(gamma=2)).fit(data.X, data.y)
    scores = pickle.loads(pickle.dumps(model)).decision_function(data.queries)
    assert np.median(scores[:50]) > np.quantile(scores[50:], 0.75)
    for bad, labels in [(wc.KRR(), np.ones(70)), (wc.KRR(penalty=0), data.y)]:
        with pytest.raises(wc.InputError):
            bad.fit(data.X, labels)


def test_frequency_adds_two_columns_that_part_frequent_from_rare(glove):
    rows = wc.with_frequency(glove).matrix
    np.testing.assert_array_equal(rows[:, :300], glove.matrix)
    assert np.linalg.norm(rows[:, 300:], axis=1) == pytest.approx(1)
    assert rows[10, 300:] @ rows[20, 300:] > rows[10, 300:] @ rows[30_000, 300:] + 0.3


@pytest.mark.parametrize(
    ("name", "size"), [("en-sp", 168), ("ja-sp", 115), ("en-wordnet", 40), ("ja-wordnet", 29)]
)
def test_the_development_third_is_fixed_and_shares_no_group_with_the_rest(name, size):
    classes = wc.load_classes(name)
    aside, groups = thirds.development(classes), containment_groups(classes)
    assert len(aside) == size
    assert set(groups[[*aside]]).isdisjoint(groups.drop([*aside]))


def test_more_negatives_leave_the_test_as_it_was(glove):
    plan = thirds.for_testing(Plan.of(glove, "en-sp", Sizes()), 3)
    assert len(plan.names) == 3 and thirds.development(plan.listed).isdisjoint(plan.names)
    usual, more = (each.splits[plan.names[0]] for each in (plan, membership.all_negatives(plan)))
    assert more[:3] == usual[:3] and more.negatives[:2000] == usual.negatives
    assert len(set().union(*more)) == sum(map(len, more)) > 10_000


def test_test_words_are_not_in_the_background_that_mrr_is_measured_with(glove, monkeypatch):
    plan, made = Plan.of(glove, "en-wordnet", Sizes()), []
    monkeypatch.setattr(few_seeds, "Lexicon", lambda *a: made.append(Lexicon(*a)) or made[-1])
    split, members = plan.splits["bird.n.01"], plan.listed["bird.n.01"]
    found = few_seeds.trial(glove, split.members[:15], split, members, None)
    tests = {glove.index[word] for word in split.targets + split.distractors}
    assert [tests.isdisjoint(model.background) for model in made] == [True, False]
    centroid = wc.evaluate(glove, plan.listed, "CENT", members=15).by_class()["CENT"]
    assert found[0] == pytest.approx(centroid["bird.n.01"])
    assert min(found) > 0.3


def test_ratios_weigh_data_sets_alike_and_swap_whole_groups():
    scores = {
        "a": pd.DataFrame({"old": [0.1] * 30, "new": [0.2] * 30}),
        "b": pd.DataFrame({"old": [0.3] * 6, "new": [0.3] * 6}),
    }
    found = compare.ratios(scores, {"a": pd.Series(np.arange(30) // 6), "b": pd.Series(range(6))})
    assert found["ratio"].tolist() == pytest.approx([2, 1, 1.25])
    assert found["p"].tolist() == pytest.approx([2 / 2**5, 1, 2 / 2**5], abs=0.005)
    assert compare.against(found.iloc[-1], 1.5).endswith("missed")


def test_plausibility_correlations_are_spearmans():
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.integers(9, size=(80, 2)), columns=["plausibility", "other"])
    table = table.assign(KRR=table["plausibility"] + generator.normal(size=80), constant=0)
    found = plausibility.correlations(table.set_axis(pd.Index(np.arange(80) // 4, name="verb")))
    for name in ("other", "KRR"):
        assert found["correlation"][name] == pytest.approx(
            spearmanr(table["plausibility"], table[name])[0]
        )
    assert found["p"]["other"] < 0.001 and found.loc["constant"].iloc[:4].isna().all()
