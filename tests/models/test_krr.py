"""Kernel ridge regression, and KRR."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.kernel_ridge import KernelRidge

import wordclass as wc
from wordclass.models import ridge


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
