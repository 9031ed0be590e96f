"""The lecture's functions, against hand-worked tables and gensim; and its exercises."""

import math
import re
from collections import Counter

import nbformat
import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import wordclass as wc
from wordclass.arrays import unit
from wordclass.inputs import analogies, lexical, ratings
from wordclass.inputs.space import Space
from wordclass.lecture import applications, counting, exercises, geometry, pictures, text, weighting
from wordclass.lecture.handouts import write_lessons
from wordclass.lecture.own_class import lesson_class
from wordclass.protocol.plan import Plan

TOY = counting.toy_counts()
SMALL = pd.DataFrame([[2, 0], [1, 5]], ["a", "b"], ["x", "y"])


@pytest.fixture(scope="module")
def both(glove):
    space, theirs = Space("top", glove.words[:3000], glove.matrix[:3000]), KeyedVectors(300)
    theirs.add_vectors(space.words, space.matrix)
    return space, theirs


def test_the_slides_cosine_and_a_distance():
    cat, man = TOY.loc["cat"], TOY.loc["man"]
    assert geometry.cosine(cat, man) == pytest.approx(4180 / math.sqrt(1899 * 20939))
    assert geometry.euclidean(cat, man) == pytest.approx(math.sqrt(25 + 1764 + 11664 + 1024 + 1))


def test_counts_of_a_short_text():
    counts = counting.cooccurrences(["The dog saw the cat.", "A cat!"], window=2, vocabulary=4)
    assert counts.table(["the", "cat"], ["the", "dog", "saw", "cat"]).values.tolist() == [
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
    found = counting.cooccurrences([" ".join(line) for line in lines], window).table().stack()
    assert found[found > 0].to_dict() == expected


def test_pmi_by_hand():
    # The total is 8; the rows have 2 and 6, and the columns 3 and 5.
    expected = [[math.log(8 / 3), -math.inf], [math.log(4 / 9), math.log(4 / 3)]]
    np.testing.assert_allclose(weighting.pmi(SMALL), expected, rtol=1e-6)
    np.testing.assert_allclose(weighting.ppmi(SMALL), np.maximum(expected, 0), rtol=1e-6)
    np.testing.assert_allclose(weighting.ppmi(SMALL, shift=2), [[math.log(4 / 3), 0], [0, 0]], 1e-6)
    context = math.sqrt(3) / (math.sqrt(3) + math.sqrt(5))
    assert weighting.pmi(SMALL, 0.5).loc["a", "x"] == pytest.approx(math.log(1 / context))


def test_svd_at_full_rank_keeps_every_dot_product():
    rows = weighting.svd(TOY.astype(float), 4, power=1)
    np.testing.assert_allclose(rows @ rows.T, TOY @ TOY.T, rtol=1e-6)


def test_the_bundled_counts_grow_with_the_window_and_give_good_vectors():
    narrow, wide = counting.wikipedia_counts(1), counting.wikipedia_counts(5)
    assert (narrow <= wide).all(axis=None) and 4 < wide.sum().sum() / narrow.sum().sum() < 5
    space = weighting.as_space(weighting.ppmi(wide, 0.75))
    assert "cat" in space.neighbours("dog", 3)
    assert lexical.similarity(space, lexical.rated_pairs("WordSim-353"))[0] > 0.6


def test_a_concordance_shows_whole_words_in_their_place():
    found = text.concordance(["The Moon rose.", "moonlight", "a half-moon"], "moon", width=4)
    assert found.values.tolist() == [["The ", "Moon", " ros"]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: counting.wikipedia_counts(3), "have the windows"),
        (lambda: weighting.pmi(TOY, 0), "smoothing must be"),
        (lambda: weighting.ppmi(TOY, shift=0), "shift must be"),
        (lambda: text.concordance(["a b"], "moon"), "never uses 'moon'"),
        (lambda: geometry.known(["dgo", "womn"], weighting.as_space(TOY)), "Did you mean woman"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(wc.InputError, match=message):
        call()


def test_similarity_and_neighbours_match_gensims(both):
    space, theirs = both
    for name, file in lexical.SIMILARITY_SETS.items():
        pearson, spearman, _ = theirs.evaluate_word_pairs(str(lexical.gensim_file(file)))
        ours = applications.agreement(space, {name: lexical.rated_pairs(name)}).iloc[0]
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
    found = applications.first_associates(circle(pen=0, ink=10, paper=50), norms)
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
            applications.attributes(space, parts).dropna()[["threshold", "test"]].values.tolist()
        )
    assert scores == [[0.04, 1], [0.04, 0]]


def test_the_ratings_have_their_published_sizes(has_ratings):
    assert ratings.associations()["cue"].nunique() == 5018
    assert [len(part) for part in ratings.attributes().values()] == [17501, 2722, 2340]
    assert [len(frame) for frame in ratings.alternatives().values()] == [1231, 1203]
    assert (len(ratings.russe()), len(ratings.sp10k())) == (398, 2000)
    assert ratings.mccloskey()["category"].nunique() == 18
    rosch = ratings.rosch().query("category == 'furniture'").set_index("word")["typicality"]
    assert (len(rosch), rosch["chair"], rosch["stove"]) == (60, -1.04, -5.4)


def run_exercises(path):
    """Run each exercise's cell, and give what its check said."""
    for cell in nbformat.read(path, 4).cells:
        if "exercise" in cell.metadata.get("tags", []):
            *definition, last = cell.source.splitlines()
            exec("\n".join(definition), names := {"np": np, "unit": unit, "check": exercises.check})
            try:
                yield eval(last, names)
            except exercises.NotYet as error:
                yield str(error)


def test_solutions_pass_and_blanks_fail(command, tmp_path):
    assert command("lessons", "students").returncode == 0
    assert command("lessons", "teacher", "--solutions").returncode == 0
    lessons = sorted((tmp_path / "students").iterdir())
    assert len(lessons) == 4
    for lesson in lessons:
        blank, solved = (
            [*run_exercises(path)] for path in (lesson, tmp_path / "teacher" / lesson.name)
        )
        assert len(blank) == len(solved) >= 3
        assert all("returns nothing yet" in said for said in blank)
        assert all(said.startswith("Right") for said in solved)
        assert not re.search(r"SOLUTION|image/png|\]\(\.\./", lesson.read_text("utf-8"))


def test_a_students_work_is_never_replaced(tmp_path):
    first, *_, last = write_lessons(tmp_path)
    write_lessons(tmp_path)
    first.unlink()
    last.write_text("my answers")
    with pytest.raises(wc.InputError, match="may hold somebody's work"):
        write_lessons(tmp_path)
    assert last.read_text() == "my answers" and not first.exists()


@pytest.mark.parametrize("name", exercises.EXERCISES)
def test_each_usual_mistake_gets_its_own_hint(name):
    for hint, mistake in {
        **exercises.EXERCISES[name].mistakes,
        " not ": lambda *_: [7, "x"],
    }.items():

        def answer(*case, mistake=mistake):
            return mistake(*case)

        answer.__name__ = name
        with pytest.raises(exercises.NotYet, match=re.escape(hint)):
            exercises.check(answer)


@pytest.mark.parametrize(
    ("answer", "hint"),
    [
        ("def best_answer(s, q): return 'queen'", " not "),
        ("def best_answer(s, q): return [w for w in s if w not in q][0]", "Choose by the scores"),
        ("def differs(a, b, t): return a - b > 0.1", "Use the threshold"),
        ("def smoothed(n, a): return n**0.75 / (n**0.75).sum()", "Use the alpha"),
        ("def my_distance(a, b): return np.sqrt((a - b) ** 2)", ".sum() missing"),
        ("def my_distance(a, b): return np.sqrt(((a - b) ^ 2).sum())", "Write **"),
        ("def smoothed(n, a): return n ^ a", "Write **"),
        ("def my_cosine(a, b): return a @ b / np.sqrt(a @ a) * np.sqrt(b @ b)", "brackets"),
        ("def reciprocal_rank(t, d): return 1 / 1 + (d >= t).sum()", "brackets"),
        ("def centroid(m): print(m.mean(axis=0))", "return in place of print"),
        (
            "def count_near(t, w, c, n): return sum((t[i - n : i] + t[i + 1 : i + 1 + n]).count(c)"
            " for i in range(len(t)) if t[i] == w)",
            "starts below 0",
        ),
    ],
)
def test_a_students_wrong_answer_is_caught(answer, hint):
    exec(answer, {"np": np}, defined := {})
    with pytest.raises(exercises.NotYet, match=re.escape(hint)):
        exercises.check(*defined.values())


def test_the_explorer_knows_everyday_words():
    space = weighting.as_space(weighting.ppmi(counting.wikipedia_counts(2), 0.75))
    assert {"apple", "happy", "sad", "sleep", "funny"} <= set(space)


def test_a_lessons_class_may_be_a_noun_or_typed_words(glove, wordnet):
    plan = Plan.of(glove, wordnet)
    name, split = lesson_class("Fruit", plan)
    assert name == "fruit.n.01" and "acorn" in split.members + split.targets
    _, split = lesson_class("oak, Elm,pine,birch,maple,", plan)
    assert sorted(split.members + split.targets) == ["birch", "elm", "maple", "oak", "pine"]
    assert len(split.distractors) == 999 and "oak" not in split.outside
    with pytest.raises(wc.InputError, match=r"Try vehicle\.n\.01"):
        lesson_class("vehicel", plan)


def test_no_label_overprints_another_or_is_left_out(glove):
    for figure, count in [
        (pictures.arrows({"": TOY[["talk", "bark"]]}, ""), 4),
        (pictures.word_map(glove, ["moon", "guitar", "apple", "doctor", "horse"]), 40),
    ]:
        figure.draw_without_rendering()
        boxes = [text.get_window_extent() for text in figure.axes[0].texts if text.get_text()]
        assert [box.count_overlaps(boxes) for box in boxes] == [1] * count
