"""`evaluate` on ordinary lists, whose sizes adapt."""

import itertools
import json
import warnings

import numpy as np
import pytest

import wordclass as wc
from wordclass._support import memory
from wordclass.inputs.forms import is_word
from wordclass.inputs.space import Space
from wordclass.notebook.inputs import EXAMPLE_CLASSES
from wordclass.protocol.plan import Plan

pytestmark = pytest.mark.filterwarnings("ignore::wordclass.errors.InputWarning")


def test_ordinary_lists_from_the_command(command, tmp_path):
    vectors = ["--vectors", "en-glove", "--vectors", "en-sgns"]
    done = command("evaluate", *vectors, "--classes", EXAMPLE_CLASSES, "--out", "out")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Read 11 class(es) from categories:\n  ")
    assert "listed words were left out" in done.stdout.splitlines()[12]
    report = (tmp_path / "out" / "report.html").read_text()
    for text in ("screwdriwer", "planets (3)", "19 to 32 members", "not comparable", "0.0245"):
        assert text in done.stdout and text in report
    assert report.index("<h2>Models") < report.index("<h2>Spaces") < report.index("<h2>Coverage")
    assert "http:" not in report and report.count("src=") == report.count('src="data:')
    assert 'tools,screwdriwer,"no vector in en-glove' in (tmp_path / "out" / "lost.csv").read_text()
    assert json.loads((tmp_path / "out" / "run.json").read_text())["settings"]["distractors"] == 248


def test_negatives_are_frequent_words_and_no_form_of_a_listed_one(glove):
    plan = Plan.of(glove, EXAMPLE_CLASSES)
    listed = set(plan.splits.classes.words)
    for name in plan.names:
        split = plan.splits[name]
        assert {*split.members, *split.targets} == set(plan.splits.classes[name])
        assert len(set().union(*split)) == sum(map(len, split))
        assert set(split.distractors) <= listed
    background = set(plan.splits.background)
    assert background.isdisjoint(listed | {"doctors", "cars", "geese", "the"})
    assert all(is_word(word) and glove.index[word] < 12_000 for word in background)


def test_one_class_alone_is_ranked_among_frequent_words(glove, wordnet):
    result = wc.evaluate(glove, {"birds": wordnet["bird.n.01"][:40]}, "CENT,SVM_L", cache=False)
    assert result.splits["role"].value_counts().tolist() == [2000, 999, 32, 8]
    assert "frequent words make up the distractors and negatives" in " ".join(result.plan.task)
    assert result.table().min(axis=None) > 0.3


@pytest.mark.parametrize("seed", range(20))
def test_any_lists_get_disjoint_roles_of_the_stated_sizes(seed):
    generator = np.random.default_rng(seed)
    words = ["".join(word) for word in itertools.product("abcdfhk", repeat=3)]
    rows = generator.normal(size=(250, 4))[generator.integers(250, size=len(words))]  # with twins
    space, count = Space("s", words, rows), generator.integers(1, 6)
    classes = {
        f"c{n}": generator.choice(words, generator.integers(8, 60)).tolist() for n in range(count)
    }
    plan = Plan.of(space, classes, seed=seed)
    for name in plan.names:
        split = plan.splits[name]
        assert len({space[word].tobytes() for role in split for word in role}) == sum(
            map(len, split)
        )
        assert [*map(len, split[2:])] == [plan.splits.distractors, plan.splits.negatives]
        assert len(split.targets) == (len(split.members) + len(split.targets)) // 5 > 0


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"members": 200}, "no class has the 201 words"),
        ({"targets": 50}, "no class has the 54 words"),
        ({"distractors": 999}, "too few for 999 distractors"),
        ({"negatives": 9000}, "words for 9,000 negatives"),
    ],
)
def test_a_size_that_cannot_be_met_is_an_error(sizes, message, glove):
    small = Space("small", glove.words[:9000], glove.matrix[:9000])
    with pytest.raises(wc.InputError, match=message):
        wc.evaluate(small, EXAMPLE_CLASSES, **sizes)


def test_each_lost_word_has_its_reason():
    first = Space("a", ["dog", "hound", "cat", *"vwxyz"], np.eye(8)[[0, 0, *range(2, 8)]])
    second = Space("b", ["dog", "hound", *"vwxyz"], np.eye(7))
    listed = {"c": ["dog", "Dog", "hound", "cat", "yeti", *"vwxy"], "d": ["z"]}
    assert Plan.of([first, second], listed).lost.values[:, 1:].tolist() == [
        ["Dog", "the same vector as dog"],
        ["hound", "the same vector as dog"],
        ["cat", "no vector in b"],
        ["yeti", "no vector in a, b"],
    ]


def test_a_better_space_is_significantly_better(glove):
    noisy = glove.matrix + np.random.default_rng(0).normal(0, 0.2, glove.matrix.shape)
    spaces = {"noisy": Space("n", glove.words, noisy), "real": glove, "copy": glove}
    found = wc.evaluate(spaces, EXAMPLE_CLASSES, "CENT", cache=False).compare_spaces().loc["CENT"]
    assert found["significant"].tolist() == [True, True, False]
    assert found.loc[("noisy", "real"), "high"] < 0 == found.loc[("real", "copy"), "gain"]


def test_too_little_memory_is_refused_before_the_work(glove, tmp_path, monkeypatch):
    (tmp_path / "v.txt").write_text("2000000 300\n")
    (tmp_path / "headless.txt").write_text("word 1 2\n" * 200_000 + "damaged")
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: type("M", (), {"available": 2e7}))
    for name in ("v.txt", "headless.txt"):
        with pytest.raises(wc.InputError, match=f"{name}.*needs about .* GB of memory"):
            wc.load_vectors(tmp_path / name)
    with pytest.raises(wc.InputError, match="Fitting SVMs to 2,0.. words.*fewer negatives"):
        wc.evaluate(glove, EXAMPLE_CLASSES, "SVM_R", cache=False)
    with warnings.catch_warnings(action="ignore"):
        assert len(wc.evaluate(glove, EXAMPLE_CLASSES, "CENT", cache=False).scores) == 10


@pytest.mark.parametrize(("negatives", "expected"), [(None, [20, 40]), (10, [50, 10])])
def test_a_vocabulary_with_no_spare_words_is_shared_out(negatives, expected, glove):
    words = glove.words[1000:1090]
    space, classes = Space("s", words, glove[words]), {n: words[n::3] for n in range(3)}
    splits = Plan.of(space, classes, negatives=negatives).splits
    assert [splits.distractors, splits.negatives] == expected


def test_the_memory_check_respects_a_containers_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "CGROUP", tmp_path)
    files = {"max": "max", "current": "900000", "stat": "anon 5\ninactive_file 300000\n"}
    for name, text in files.items():
        (tmp_path / f"memory.{name}").write_text(text)
    assert memory.available() > 1e8
    (tmp_path / "memory.max").write_text("1000000\n")
    assert memory.available() == 400_000
