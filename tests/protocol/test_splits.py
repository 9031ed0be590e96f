import numpy as np
import pytest

import wordclass as wc
from wordclass.inputs.classes import Classes
from wordclass.inputs.space import Space
from wordclass.protocol.coverage import restrict
from wordclass.protocol.splits import Sizes, Splits


@pytest.mark.parametrize("data_set", ["en-wordnet", "en-sp", "ja-wordnet", "ja-sp"])
def test_the_four_roles_are_disjoint_and_of_the_papers_sizes(data_set):
    classes = wc.load_classes(data_set)
    splits = Splits(classes)
    assert len(splits.eligible) == len(classes)
    for name, words in classes.items():
        split = splits[name]
        assert [len(role) for role in split] == [200, 50, 999, 2000]
        assert len(set().union(*split)) == 3249
        assert set(words) >= {*split.members, *split.targets}
        assert set(words).isdisjoint(split.distractors + split.negatives)


def test_a_split_depends_on_the_seed_and_not_on_order(wordnet):
    backwards = Classes("x", {name: words[::-1] for name, words in reversed(wordnet.items())})
    assert Splits(backwards)["bird.n.01"] == Splits(wordnet)["bird.n.01"]
    assert Splits(wordnet, seed=1)["bird.n.01"].targets != Splits(wordnet)["bird.n.01"].targets


def test_fewer_members_are_a_subset_with_the_same_test(wordnet):
    whole, small = (Splits(wordnet, Sizes(members=n))["bird.n.01"] for n in (200, 25))
    assert small == whole._replace(members=whole.members[:25])


def test_a_smaller_sample_of_classes_lies_inside_a_larger(wordnet):
    splits = Splits(wordnet)
    assert set(splits.sample(5)) < set(splits.sample(20)) < set(splits.sample(10**6))


def test_twins_and_other_spellings_become_one_word():
    space = Space("s", ["dog", "hound", "ice_cream", "cat"], np.eye(3)[[0, 0, 1, 2]])
    listed = Classes("c", {"a": ["Dog", "hound", "unicorn"], "b": ["hound", "Ice cream", "cat"]})
    assert restrict(listed, [space]) == {"a": ["dog"], "b": ["cat", "dog", "ice_cream"]}
    other = Space("t", ["dog", "cat"], np.eye(2))
    assert restrict(listed, [space, other]) == {"a": ["dog"], "b": ["cat"]}
