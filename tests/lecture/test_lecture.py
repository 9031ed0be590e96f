"""The lecture's functions, against hand-worked tables and gensim."""

import base64
import math
import re
from collections import Counter

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import wordclass as wc
from wordclass import Space, analogies, lecture, lexical, ratings
from wordclass.lecture import explorer

TOY = lecture.toy_counts()
SMALL = pd.DataFrame([[2, 0], [1, 5]], ["a", "b"], ["x", "y"])


@pytest.fixture(scope="module")
def both(glove):
    space, theirs = Space("top", glove.words[:3000], glove.matrix[:3000]), KeyedVectors(300)
    theirs.add_vectors(space.words, space.matrix)
    return space, theirs


def test_the_slides_cosine_and_a_distance():
    cat, man = TOY.loc["cat"], TOY.loc["man"]
    assert lecture.cosine(cat, man) == pytest.approx(4180 / math.sqrt(1899 * 20939))
    assert lecture.euclidean(cat, man) == pytest.approx(math.sqrt(25 + 1764 + 11664 + 1024 + 1))


def test_counts_of_a_short_text():
    counts = lecture.cooccurrences(["The dog saw the cat.", "A cat!"], window=2, vocabulary=4)
    assert counts.table().loc[["the", "cat"], ["the", "dog", "saw", "cat"]].values.tolist() == [
        [0, 2, 2, 1],
        [1, 0, 1, 0],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_counts_in_batches_equal_a_plain_loop(seed, monkeypatch):
    monkeypatch.setattr("wordclass.inputs.text._BATCH", 20)
    generator, window = np.random.default_rng(seed), seed + 1
    lines = [generator.choice([*"abcdef"], generator.integers(12)).tolist() for _ in range(40)]
    expected = Counter(
        (a, b)
        for line in lines
        for i, a in enumerate(line)
        for j, b in enumerate(line)
        if 0 < abs(i - j) <= window
    )
    found = lecture.cooccurrences([" ".join(line) for line in lines], window).table().stack()
    assert found[found > 0].to_dict() == expected


def test_pmi_by_hand():
    # The total is 8; the rows have 2 and 6, and the columns 3 and 5.
    expected = [[math.log(8 / 3), -math.inf], [math.log(4 / 9), math.log(4 / 3)]]
    np.testing.assert_allclose(lecture.pmi(SMALL), expected, rtol=1e-6)
    np.testing.assert_allclose(lecture.ppmi(SMALL), np.maximum(expected, 0), rtol=1e-6)
    np.testing.assert_allclose(lecture.ppmi(SMALL, shift=2), [[math.log(4 / 3), 0], [0, 0]], 1e-6)
    context = math.sqrt(3) / (math.sqrt(3) + math.sqrt(5))
    assert lecture.pmi(SMALL, 0.5).loc["a", "x"] == pytest.approx(math.log(1 / context))


def test_sparse_counts_get_the_weights_of_their_table_and_a_lone_word_gets_none():
    counts = lecture.cooccurrences(["the dog saw the cat", "a cat", "alone"])
    pd.testing.assert_frame_equal(lecture.pmi(counts, 0.75), lecture.pmi(counts.table(), 0.75))
    assert not lecture.ppmi(counts).loc["alone"].any()


def test_svd_at_full_rank_keeps_every_dot_product():
    rows = lecture.svd(TOY.astype(float), 4, power=1)
    np.testing.assert_allclose(rows @ rows.T, TOY @ TOY.T, rtol=1e-6)


def test_the_bundled_counts_grow_with_the_window_and_give_good_vectors():
    narrow, wide = lecture.wikipedia_counts(1), lecture.wikipedia_counts(5)
    assert (narrow <= wide).all(axis=None) and 4 < wide.sum().sum() / narrow.sum().sum() < 5
    space = lecture.as_space(lecture.ppmi(wide, 0.75))
    assert "cat" in space.neighbours("dog", 3)
    assert lexical.similarity(space, lexical.rated_pairs("WordSim-353"))[0] > 0.6


def test_a_concordance_shows_whole_words_in_their_place():
    found = lecture.concordance(["The Moon rose.", "moonlight", "a half-moon"], "moon", width=6)
    assert found.values.tolist() == [["The ", "Moon", " rose."]]


def test_a_concordance_cuts_between_words_and_marks_the_cut():
    lines = ["Apollo saw the Moon rise up slowly.", "一二三四五六七八九「moon」一二三四五六七八九"]
    assert lecture.concordance(lines, "moon", width=8).values.tolist() == [
        ["… saw the ", "Moon", " rise up …"],
        ["… 三四五六七八九「", "moon", "」一二三四五六七 …"],
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lecture.wikipedia_counts(3), "have the windows"),
        (lambda: lecture.cooccurrences(["a b"]).row("moon"), "not among the 2 words"),
        (lambda: lecture.known_words("dog,cat", lecture.as_space(TOY), 3), "Give 3 words"),
        (lambda: lecture.pmi(TOY, "much"), "must be a number"),
        (lambda: lecture.pmi(TOY, 0), "smoothing must be"),
        (lambda: lecture.ppmi(TOY, shift=0), "shift must be"),
        (lambda: lecture.concordance(["a b"], "moon"), "never uses 'moon'"),
        (lambda: lecture.known_words(["dgo", "womn"], lecture.as_space(TOY)), "Did you mean woman"),
    ],
)
def test_a_notebook_shows_a_bad_setting_as_one_line(call, message):
    with pytest.raises(wc.InputError, match=message) as raised:
        call()
    (line,) = raised.value._render_traceback_()
    assert message in line


def test_similarity_and_neighbours_match_gensims(both):
    space, theirs = both
    for name, file in lexical.SIMILARITY_SETS.items():
        pearson, spearman, _ = theirs.evaluate_word_pairs(str(lexical.gensim_file(file)))
        ours = lecture.agreement(space, {name: lexical.rated_pairs(name)}).iloc[0]
        assert [*ours[["Pearson", "Spearman"]]] == pytest.approx(
            [pearson[0], spearman[0]], abs=1e-4
        )
    assert space.neighbours("music") == [word for word, _ in theirs.most_similar("music")]


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")
@pytest.mark.parametrize("question", [("man", "king", "woman"), ("france", "paris", "italy")])
def test_both_methods_match_gensims(question, both):
    (space, theirs), (a, b, c) = both, question
    additive = theirs.most_similar([b, c], [a], topn=5)
    assert list(analogies.analogy(space, *question).index) == [word for word, _ in additive]
    ours = analogies.analogy(space, *question, "multiplicative").to_dict()
    assert ours == pytest.approx(dict(theirs.most_similar_cosmul([b, c], [a], topn=5)), abs=1e-5)


def test_every_relations_accuracy_is_gensims(both):
    space, theirs = both
    _, sections = theirs.evaluate_word_analogies(str(lexical.gensim_file("questions-words.txt")))
    right = analogies.answer_all(space, lexical.analogy_questions()).groupby("relation", sort=False)
    asked = [(len(s["correct"]), len(s["correct"] + s["incorrect"])) for s in sections[:-1]]
    assert right["right"].agg(["sum", "size"]).values.tolist() == [[*n] for n in asked if n[1]]
    unbanned = analogies.answer_all(space, lexical.analogy_questions(), exclude=False)
    assert (unbanned["answer"] == unbanned["c"]).mean() > 0.3


def circle(**degrees):
    angles = np.radians([*degrees.values()])
    return Space("circle", [*degrees], np.column_stack([np.cos(angles), np.sin(angles)]))


def test_free_association_by_hand():
    rows = [("pen", "ink", 0.2), ("pen", "paper", 0.6), ("ink", "pen", 0.9), ("yeti", "ink", 1)]
    norms = pd.DataFrame(rows, columns=["cue", "response", "share"])
    found = lecture.first_associates(circle(pen=0, ink=10, paper=50), norms)
    assert found["nearest by cosine"].tolist()[:2] == [0.5, 1]  # paper is pen's second
    assert found["commonest responses"].tolist()[:3] == [0, 0, 1]


def test_the_attribute_threshold_is_chosen_without_the_test():
    space, names = circle(a=0, b=40, near=10, middle=17, far=80), ["a", "b", "attribute", "differs"]
    validation = pd.DataFrame([("a", "b", "near", 1), ("a", "b", "middle", 0)], columns=names)
    scores = []
    for labels in ([1, 0, 0], [0, 1, 1]):
        test = zip("aaa", "bbb", ["nears", "far", "yeti"], labels, strict=True)
        parts = {"validation": validation, "test": pd.DataFrame(test, columns=names)}
        scores += (
            lecture.attribute_scores(space, parts).dropna()[["threshold", "test"]].values.tolist()
        )
    assert scores == [[0.04, 1], [0.04, 0]]


def test_the_ratings_have_their_published_sizes(has_ratings):
    assert ratings.associations()["cue"].nunique() == 5018
    assert [len(part) for part in ratings.attributes().values()] == [17501, 2722, 2340]
    assert [len(frame) for frame in ratings.alternatives().values()] == [1231, 1203]
    assert len(ratings.russe()) == 398
    assert ratings.mccloskey()["category"].nunique() == 18
    rosch = ratings.rosch().query("category == 'furniture'").set_index("word")["typicality"]
    assert (len(rosch), rosch["chair"], rosch["stove"]) == (60, -1.04, -5.4)


def test_the_explorer_knows_everyday_words():
    space = lecture.as_space(lecture.ppmi(lecture.wikipedia_counts(2), 0.75))
    assert {"apple", "happy", "sad", "sleep", "funny"} <= set(space)


@pytest.fixture(scope="module")
def benchmark(glove, wordnet):
    return wc.Benchmark(glove, wordnet)


@pytest.mark.parametrize(
    ("wanted", "name", "member"),
    [
        ("", "vehicle.n.01", "bus"),
        ("Fruits", "fruit.n.01", "acorn"),
        ("metal", "metallic_element.n.01", "copper"),
        ("toy", "plaything.n.01", "doll"),
        ("colour", "color.n.01", "red"),
        ("job", "occupation.n.01", "career"),
        ("plant", "plant.n.02", "tree"),
        ("plant.n.01", "plant.n.01", "factory"),
        ("musical instruments", "musical_instrument.n.01", "piano"),
    ],
)
def test_a_lessons_class_may_be_any_noun_with_kinds(wanted, name, member, benchmark):
    found = lecture.find_class(wanted, benchmark)
    assert found.name == name
    assert member not in found.folds[0].outside and member in wc.wordnet.words(name)
    assert set(found.folds[0].members) < wc.wordnet.words(name)


def test_a_nouns_other_senses_are_offered(benchmark):
    note = lecture.find_class("plant", benchmark).note
    assert re.search(r"another sense.* plant\.n\.01 \(.*factory", note)
    with pytest.raises(wc.InputError, match=r"such as vehicle\.n\.01"):
        lecture.find_class("vehicel", benchmark)


def test_every_word_of_a_typed_list_is_a_target_once(benchmark):
    folds = lecture.find_class("oak, Elm,pine,birch,maple,", benchmark).folds
    assert sorted(fold.targets for fold in folds) == [
        ["birch"],
        ["elm"],
        ["maple"],
        ["oak"],
        ["pine"],
    ]
    assert len(folds[0].distractors) == 999 and "oak" not in folds[0].outside
    with pytest.raises(wc.InputError, match="needs 5 words or more, and this has 2"):
        lecture.find_class(["oak", "elm"], benchmark)


def test_labels_are_large_and_cover_no_label_or_arrow(glove):
    figures = [
        (lecture.plot_arrows({"": TOY[["talk", "bark"]]}, ""), 4),
        (lecture.plot_analogy(glove, ["man", "king", "woman", "queen"], ""), 4),
        (lecture.plot_analogy(glove, ["good", "better", "big", "bigger"], ""), 4),
        (lecture.plot_map(glove, "moon,guitar,apple,doctor,horse"), 40),
    ]
    for figure, count in figures:
        figure.draw_without_rendering()
        (ax,) = figure.axes
        labels = [text for text in ax.texts if text.get_text()]
        boxes = [label.get_window_extent() for label in labels]
        assert [box.count_overlaps(boxes) for box in boxes] == [1] * count
        assert min(label.get_size() for label in labels) >= 12
        for arrow in set(ax.texts) - set(labels):
            along = ax.transData.transform(np.linspace(arrow.xyann, arrow.xy, 200))
            assert not any(box.padded(1).count_contains(along) for box in boxes)


def test_a_live_explorer_follows_its_controls_and_leaves_a_picture_for_slides(monkeypatch):
    shown, boxes, make_box = [], [], ipywidgets.VBox

    def noted_box(children):
        boxes.append(make_box(children))
        return boxes[-1]

    monkeypatch.setattr(wc.study, "is_live", lambda: True)
    monkeypatch.setattr(ipywidgets, "VBox", noted_box)
    monkeypatch.setattr(explorer, "display", lambda data, **more: shown.append((data, more)))
    lecture.explore("dog")
    controls, message, image = boxes[0].children
    first = bytes(image.value)
    controls.children[0].value = "dgo"
    assert "dgo is not in" in message.value and bytes(image.value) == first
    controls.children[0].value = "coffee"
    assert message.value == "" and bytes(image.value) != first

    ((data, more),) = shown
    assert base64.b64decode(data["image/png"]) == first
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == boxes[0].model_id
    assert "dog is nearest to" in more["metadata"]["image/png"]["alt"]
