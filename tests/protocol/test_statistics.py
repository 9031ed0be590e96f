from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.stats import bootstrap, permutation_test

from wordclass.protocol import statistics
from wordclass.protocol.tables import by_class, latex, mrr_table


@pytest.mark.parametrize("seed", range(4))
def test_the_randomization_test_agrees_with_exact_enumeration(seed):
    scores = np.random.default_rng(seed).random((12, 3)).round(1) + [0, 0.1, 0.3]
    signs = np.array(list(product([1, -1], repeat=12)))
    found = statistics.randomization_test(scores)
    for a, b in product(range(3), repeat=2):
        difference = np.rint(10 * (scores[:, a] - scores[:, b]))  # whole numbers tie exactly
        exact = np.mean(np.abs(signs @ difference) >= abs(difference.sum()))
        assert found[a, b] == pytest.approx(exact, abs=4 * np.sqrt(exact / 99_999))


def test_eight_models_need_eleven_classes():
    assert statistics.threshold(8) == 0.05 / 28
    assert [statistics.classes_needed(models) for models in (2, 8)] == [6, 11]


def test_intervals_agree_with_scipy_and_ignore_copies_within_a_group():
    scores = np.random.default_rng(0).exponential(size=(40, 1))
    expected = bootstrap([scores[:, 0]], np.mean, method="percentile", random_state=0)
    ours = statistics.means(pd.DataFrame(scores), pd.Series(range(40))).iloc[0]
    assert list(ours) == pytest.approx([scores.mean(), *expected.confidence_interval], abs=0.02)
    copies = pd.DataFrame(scores.repeat(5, axis=0)), pd.Series(np.arange(40).repeat(5))
    assert list(statistics.means(*copies).iloc[0]) == pytest.approx(list(ours))


def test_groups_link_classes_that_lie_four_fifths_inside_another():
    classes = {"big": "abcdefghij", "inside": "abcdz", "deeper": "z", "overlaps": "ghixy"}
    assert statistics.containment_groups(classes).tolist() == [0, 0, 0, 1]


def table(classes):
    generator = np.random.default_rng(0)
    noise = generator.normal(size=classes) / 100
    level = generator.random(classes) / 2
    noise -= noise.mean()
    means = {"CENT": level, "kNN": level + noise, "<b>": level + 0.1, "SVM_L": level + 0.2 + noise}
    means["SVM_R"] = level + 0.2001
    rows = [("v", f"c{n}", model, mrr) for model in means for n, mrr in enumerate(means[model])]
    scores = pd.DataFrame(rows, columns=["vectors", "class", "model", "mrr"])
    groups = pd.Series(range(classes), scores["class"].unique())
    return mrr_table(by_class(scores), groups, pd.DataFrame({"CENT": {"v": 0.987}}), {})


def test_marks_follow_the_paper():
    marked = table(20)
    row = marked.details.loc["v"]
    assert list(row.index[row["bold"]]) == ["SVM_L", "SVM_R"]
    assert list(row.index[row["italic"]]) == ["CENT", "kNN"]
    html = marked._repr_html_()
    assert f"<b>{marked.loc['v', 'SVM_R']:.3f}</b>" in html
    assert f"<i>{marked.loc['v', 'kNN']:.3f}</i>" in html
    assert "0.987" in html
    assert "<th>&lt;b&gt;</th>" in html


def test_too_few_classes_get_no_marks_and_say_so():
    small = table(4)
    assert not small.details[["bold", "italic"]].any(axis=None)
    assert "No marks: telling 5 models apart takes 9 classes" in str(small)
    assert "No intervals" in str(small)


def test_latex_keeps_the_marks_and_escapes_names():
    marked = table(20)
    text = latex(marked)
    assert rf"\textbf{{{marked.loc['v', 'SVM_R']:.3f}}}" in text
    assert r"SVM\_R \\" in text and r"95\% interval" in text
    assert r"50\% \& \$ & 0.500" in latex(pd.DataFrame({"a": ["50% & $"], "b": [0.5]}))


def test_pairs_of_columns_agree_with_scipys_permutation_test():
    scores = pd.DataFrame(
        np.random.default_rng(0).normal([0, 0.1, 3], size=(12, 3)), None, [*"abc"]
    )
    found = statistics.pairwise(scores, pd.Series(range(12)))
    for (first, second), row in found.iterrows():
        difference = scores[first] - scores[second]
        expected = permutation_test([difference], np.mean, permutation_type="samples").pvalue
        assert (row["gain"], row["p"]) == pytest.approx((difference.mean(), expected), abs=0.005)
    assert found["significant"].tolist() == [False, True, True]


@pytest.mark.parametrize("seed", range(5))
def test_groups_found_in_blocks_are_those_of_all_the_pairs(seed, monkeypatch):
    monkeypatch.setattr(statistics, "_BLOCK", 7)
    generator = np.random.default_rng(seed)
    sets = [set(generator.integers(60, size=generator.integers(2, 9))) for _ in range(50)]
    linked = np.array([[len(a & b) >= 0.8 * len(a) for b in sets] for a in sets])
    expected = connected_components(linked, directed=False)[1]
    assert 1 < len(set(expected)) < 50
    assert statistics.containment_groups(dict(enumerate(sets))).tolist() == expected.tolist()
