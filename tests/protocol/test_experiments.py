"""What an experiment asks of `evaluate` and its results."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.preprocessing import normalize

import wordclass as wc
from wordclass.protocol import correlation
from wordclass.protocol.agreement import Agreement, Check
from wordclass.protocol.comparison import ratios
from wordclass.protocol.plan import Plan
from wordclass.protocol.statistics import containment_groups
from wordclass.protocol.thirds import development

BIRD = "bird.n.01"


def alphabetical(name, split):
    return split.with_outside(sorted(split.outside))


def test_a_rule_deals_from_every_spare_word_and_the_sizes_stay(glove, wordnet):
    usual, varied = (Plan.of(glove, wordnet, deal=d).splits[BIRD] for d in (None, alphabetical))
    assert varied[:2] == usual[:2]
    assert varied.outside == sorted(set(wordnet.words) - set(wordnet[BIRD]))[:2999]
    assert len(varied.distractors) == 999


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        (lambda _, split: split._replace(members=split.members + split.targets), "two roles"),
        (lambda _, split: split.with_outside(split.outside[:1500]), "200, 50, 999, 501 words"),
        (lambda _, split: split._replace(targets=[]), "200, 0, 999, 2000 words"),
    ],
)
def test_a_rule_that_leaks_or_runs_short_is_refused(deal, message, glove, wordnet):
    with pytest.raises(wc.InputError, match=message):
        wc.evaluate(glove, wordnet, "CENT", limit=1, deal=deal)


def test_a_variation_is_never_taken_for_the_usual_splits(glove, wordnet):
    def backwards(name, split):
        return split.with_outside(split.outside[::-1])

    changes = [{}, {"seed": 1}, {"members": 25}, {"deal": alphabetical}, {"deal": backwards}]
    plans = [Plan.of(glove, wordnet, **change) for change in changes]
    assert len({str(plan.splits.identity) for plan in plans}) == 5
    assert not plans[3].splits.are_the_papers


def test_only_some_classes_score_as_they_do_among_all(glove, wordnet):
    every = wc.evaluate(glove, wordnet, "CENT", cache=False).by_class()
    some = wc.evaluate(glove, wordnet, "CENT", only=list(wordnet)[:9], limit=4).by_class()
    assert len(some) == 4 and set(some.index) < set(list(wordnet)[:9])
    pd.testing.assert_frame_equal(some, every.loc[some.index])
    for only, message in [(["brid"], "no class 'brid'"), (BIRD, "a list"), ([], "a list")]:
        with pytest.raises(wc.InputError, match=message):
            wc.evaluate(glove, wordnet, "CENT", only=only)


@pytest.mark.parametrize("data_set", ["en-sp", "en-wordnet"])
def test_more_negatives_leave_the_test_as_it_was(data_set, glove):
    plan = Plan.of(glove, data_set, limit=1)
    more = Plan.of(glove, data_set, negatives=plan.most_negatives).splits[plan.names[0]]
    usual = plan.splits[plan.names[0]]
    assert more[:3] == usual[:3] and more.negatives[:2000] == usual.negatives
    assert len(set().union(*more)) == sum(map(len, more)) > 6000


def test_splits_of_ones_own_give_scores_or_ranks(glove):
    split = wc.Split(["oak", "elm"], ["birch", "spoon"], [], [])
    scores = wc.score_splits(glove, {"tree": split}, "CENT")["score"]
    centre = glove["oak"] + glove["elm"]
    assert scores.values == pytest.approx(glove[split.targets] @ centre / np.linalg.norm(centre))
    ranked = wc.score_splits(glove, {"tree": split._replace(distractors=["forest"])}, "CENT")
    assert ranked["rank"].tolist() == [1, 2]


def test_an_ablation_has_a_row_for_each_result(glove, wordnet):
    results = {n: wc.evaluate(glove, wordnet, "CENT", members=n, limit=6) for n in (5, 50)}
    table = wc.tabulate(results, "members")
    assert table.index.name == "members"
    assert table["CENT"].tolist() == [result.scores["mrr"].mean() for result in results.values()]


def test_one_wrong_model_or_nothing_compared_fails_the_check():
    good = [Check(f"table{n}", "CENT", 36, 36) for n in range(40)]
    assert Agreement([*good, Check("t", "GM", 2, 3), Check("u", "GM", 30, 36)]).passes
    wrong = Agreement([*good, Check("en-sp", "GMM", 9, 36)])
    assert wrong.matched > 0.95 * wrong.compared and not wrong.passes
    assert "GMM in en-sp: only 9 of 36." in str(wrong)
    assert not Agreement([]).passes


@pytest.mark.parametrize(("name", "size"), [("en-wordnet", 40), ("ja-wordnet", 29)])
def test_the_development_third_is_fixed_and_shares_no_group_with_the_rest(name, size):
    groups = containment_groups(wc.load_classes(name))
    aside = development(groups)
    assert len(aside) == size
    assert set(groups[[*aside]]).isdisjoint(groups.drop([*aside]))


def test_ratios_weigh_data_sets_alike_and_swap_whole_groups():
    scores = {
        "a": pd.DataFrame({"old": [0.1] * 30, "new": [0.2] * 30}),
        "b": pd.DataFrame({"old": [0.3] * 6, "new": [0.3] * 6}),
    }
    found = ratios(scores, {"a": pd.Series(np.arange(30) // 6), "b": pd.Series(range(6))})
    assert found["ratio"].tolist() == pytest.approx([2, 1, 1.25])
    assert found["p"].tolist() == pytest.approx([2 / 2**5, 1, 2 / 2**5], abs=0.005)


def test_clustered_correlations_are_spearmans():
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.integers(9, size=(80, 2)), columns=["plausibility", "other"])
    table = table.assign(KRR=table["plausibility"] + generator.normal(size=80), constant=0)
    found = correlation.clustered(table.set_axis(np.arange(80) // 4), "plausibility", "KRR")
    for name in ("other", "KRR"):
        assert found["correlation"][name] == pytest.approx(
            spearmanr(table["plausibility"], table[name])[0]
        )
    assert found["p"]["other"] < 0.001 and found.loc["constant"].iloc[:4].isna().all()


def test_the_controls_against_a_direct_computation(glove, wordnet):
    result = wc.evaluate(glove, wordnet, "FREQ,CENT,CENT_C", only=[BIRD], cache=False)
    split, centred = result.plan.splits[BIRD], normalize(glove.matrix - glove.matrix.mean(axis=0))
    members, targets, distractors, _ = ([glove.index[word] for word in role] for role in split)
    scores = {"FREQ": -np.arange(len(glove)), "CENT_C": centred @ centred[members].mean(axis=0)}
    for model, of in scores.items():
        expected = [1 + (of[distractors] >= of[target]).sum() for target in targets]
        assert result.ranks["rank"][result.ranks["model"] == model].tolist() == pytest.approx(
            expected, abs=1
        )
    assert list(result.table()) == ["FREQ", "CENT", "CENT_C"]
