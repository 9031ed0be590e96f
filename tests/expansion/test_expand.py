import csv
import io
import json
import warnings

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

import wordclass as wc
from wordclass.errors import InputWarning
from wordclass.expansion import lists
from wordclass.expansion.entries import WIDER
from wordclass.expansion.lexicon import GAMMA, PENALTY, Lexicon, features
from wordclass.expansion.word_groups import WordGroups
from wordclass.inputs import forms
from wordclass.inputs.space import Space
from wordclass.models.ridge import fit

TREES = ["oak", "elm", "birch", "pine", "willow"]


@pytest.fixture(scope="module")
def trees(glove):
    return wc.expand(TREES, glove, top=30)


def with_extra(glove, copies):
    """The first 8,000 words and the trees, plus words that lie very near given ones."""
    words = list(dict.fromkeys([*glove.words[:8000], *TREES, *copies.values()]))
    near = glove[copies.values()] + np.random.default_rng(0).normal(0, 0.005, (len(copies), 300))
    return Space("mine", [*words, *copies], np.vstack([glove[words], near]))


def test_seeds_grow_into_their_kind(trees):
    assert list(trees)[:2] == ["word", "score"]
    assert len(trees) == 30 and trees["score"].is_monotonic_decreasing
    assert {"beech", "maple", "cedar", "poplar", "spruce"} <= set(trees["word"][:12])
    assert trees.set_index("word")["nearest_seeds"]["spruce"].startswith("pine")


def test_the_order_and_repeats_of_seeds_make_no_difference(trees, glove):
    again = wc.expand(["Willow ", *TREES[::-1], ""], glove, top=30)
    assert again["word"].tolist() == trees["word"].tolist()
    assert again["score"].tolist() == pytest.approx(trees["score"].tolist(), abs=1e-5)


def test_a_background_word_is_scored_as_by_a_refit_without_it(glove):
    model = Lexicon(glove, [[word] for word in TREES], [], lambda word: word not in TREES)
    scores = model.ridge_scores(model.background)
    for position in [*np.argsort(-scores)[:3], 0, 700]:
        others = features(glove, np.delete(model.background, position))
        word = features(glove, model.background[[position]])
        refit = fit(model.fit.words[:5], others, GAMMA, PENALTY).scores(word)
        assert scores[position] == pytest.approx(refit[0], abs=1e-4)
    best = features(glove, model.background[[scores.argmax()]])
    assert model.fit.scores(best)[0] < scores.max() - 0.01


def test_forms_count_once_and_non_words_are_hidden(glove):
    near = {"Oak": "oak", "OAKS": "oak", "Beech": "beech", "beeches": "beech", "79.1": "elm"}
    found = wc.expand(TREES, with_extra(glove, near | {"zelkova": "elm", "http://x": "oak"}), top=5)
    groups = [set(cell.split(", ")) for cell in found["forms"]]
    assert len(groups) == 5
    assert {"beech", "Beech", "beeches"} in groups and {"zelkova"} in groups
    assert "Beech" not in set(found["word"])
    assert set().union(*groups).isdisjoint(["Oak", "OAKS", "79.1", "http://x"])


def test_inflections_are_grouped_only_if_their_vectors_are_alike(glove):
    groups = WordGroups(glove)
    for word, base in [
        ("mice", "mouse"),
        ("grew", "grow"),
        ("stopped", "stop"),
        ("cities", "city"),
    ]:
        assert groups.key(word) == base
        assert word in groups.variants(base)
    assert [groups.key(word) for word in ("news", "herring", "goods")] == [
        "news",
        "herring",
        "goods",
    ]


@pytest.mark.parametrize("token", ["mp3", "don't", "ice_cream", "well-known", "हिन्दी", "りんご"])
def test_words_are_words(token):
    assert forms.is_word(token)


@pytest.mark.parametrize("token", ["79.1", "2010", "</s>", "a@b.c", "--", "=1+1", "dog-", ""])
def test_other_tokens_are_not(token):
    assert not forms.is_word(token)


def test_missing_and_misfitting_seeds_are_named(glove):
    with pytest.warns(InputWarning) as caught:
        wc.expand([*TREES, "mapel", "banker", "zzz*"], glove, top=1)
    assert [str(warning.message) for warning in caught] == [
        "mapel is not in en-glove. Did you mean maple or mapes?",
        "zzz* matches no word of en-glove.",
        WIDER,
        "banker does not fit the other seeds.",
    ]


def test_a_wildcard_weighs_as_one_seed(glove):
    space = with_extra(glove, {f"qq{letter}": "doctor" for letter in "abcdefghij"})
    with warnings.catch_warnings(action="ignore"):
        starred, single, spelt = (
            wc.expand([*TREES, *more], space, candidates=["hospital", "forest"])
            for more in (["QQ*"], ["qqe"], [f"qq{letter}" for letter in "abcdefghij"])
        )
    assert "QQ* matches qqa, qqb, qqc" in starred.attrs["notes"][1]
    assert starred["score"].tolist() == pytest.approx(single["score"].tolist(), abs=0.015)
    scores = [found.set_index("word")["score"]["hospital"] for found in (starred, spelt)]
    assert scores[1] > 1.5 * scores[0]


def test_rejecting_opposites_lowers_the_others(glove):
    seeds = ["increase", "rise", "grow", "boost", "expand", "gain"]
    before, after = (
        wc.expand(seeds, glove, 500, reject=reject)["word"].tolist()
        for reject in ([], ["decrease", "decline", "reduce"])
    )
    assert "decrease" in before[:10] and "decreased" not in after
    assert after.index("lower") > 2 * before.index("lower")


def test_naming_the_category_makes_the_usual_examples_more_typical(glove):
    birds, offered = ["robin", "eagle", "wren", "heron", "owl"], ["sparrow", "godwit", "dunlin"]
    plain, named = (wc.expand(birds, glove, candidates=offered, name=n) for n in ("", "bird"))
    assert named.set_index("word")["typicality"].idxmax() == "sparrow"
    assert named["score"].equals(plain["score"])
    assert not np.allclose(named["typicality"], plain["typicality"])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffoak\r\nelm\r\n\r\n birch \r\npine\r\nwillow",
        "oak, elm, birch, pine, willow\n",
        "Trees, as of May\n\nWORD\noak\nelm\nbirch\npine\nwillow\n",
        "My trees\nnote;Word\n;oak\nsee, too;elm\n;birch\n;pine\n;willow\n",
        "class\tword\n" + "".join(f"tree\t{word}\n" for word in TREES),
    ],
)
def test_the_same_seeds_however_they_were_saved(text, tmp_path):
    (tmp_path / "seeds.csv").write_bytes(text.encode())
    assert lists.load_list(tmp_path / "seeds.csv").kept == TREES


def mark(path, marks, separator=","):
    """Mark a sheet, delete its first row and reverse the rest, as a person might."""
    if path.suffix == ".xlsx":
        book = load_workbook(path)
        for row in book.active.iter_rows(min_row=2):
            row[2].value = marks.get(row[0].value, row[2].value)
        book.active.delete_rows(2)
        book.create_sheet("notes", 0).append(["Ask about", "wood"])
        return book.save(path)
    header, _, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    with path.open("w", newline="", encoding="utf-8") as file:
        marked = ([*row[:2], marks.get(row[0], row[2]), *row[3:]] for row in rows[::-1])
        csv.writer(file, delimiter=separator).writerows([header, *marked])


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.xlsx", "")])
def test_a_marked_sheet_is_the_next_round(name, separator, trees, glove, tmp_path):
    wc.write_sheet(trees, tmp_path / name)
    mark(tmp_path / name, {"maple": "Yes", "spruce": 1, "wood": "no"}, separator)
    second = wc.expand(tmp_path / name, glove, top=30)
    expected = wc.expand([*TREES, "maple", "spruce"], glove, top=30, reject=["wood"])
    assert second.equals(expected)
    wc.write_sheet(second, tmp_path / f"2{name}")
    assert wc.expand(tmp_path / f"2{name}", glove, top=30).equals(expected)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_words_stay_text_in_a_sheet_and_read_back(name, glove, tmp_path):
    odd = ["=1+1", "<b>", "@é", "'-x", "null"]
    space = with_extra(glove, dict.fromkeys(odd, "oak"))
    found = wc.expand(TREES, space, candidates=odd).assign(keep="yes")
    wc.write_sheet(found, tmp_path / name)
    if name == "a.xlsx":
        assert {c.data_type for row in load_workbook(tmp_path / name).active for c in row} == {
            *"sn"
        }
    else:
        cells = pd.read_csv(tmp_path / name, dtype=str, na_filter=False)
        assert not cells[["word", "forms"]].stack().str.startswith(("=", "@")).any()
    assert set(lists.load_list(tmp_path / name).kept) == {*TREES, *odd}


def test_nobodys_work_is_overwritten(trees, glove, tmp_path):
    sheet, other = tmp_path / "a.csv", tmp_path / "notes.csv"
    for path in [sheet, tmp_path / "a.xlsx"] * 2:
        wc.write_sheet(trees, path)
    with pytest.raises(wc.InputError, match="would overwrite"):
        wc.write_sheet(wc.expand(sheet, glove, top=3), sheet)
    mark(sheet, {"maple": "yes"})
    other.write_text("a,b\n1,2\n")
    wc.write_sheet(trees, pruned := tmp_path / "pruned.csv")
    pruned.write_text("".join(pruned.read_text().splitlines(True)[:-3]))
    for path in (sheet, other, pruned):
        before = path.read_bytes()
        with pytest.raises(wc.InputError, match="holds marks or other work"):
            wc.write_sheet(trees, path)
        assert path.read_bytes() == before


def test_a_first_release_sheet_opens(tmp_path):
    settings = {"format": 1, "vectors": "mine", "seeds": ["oak", "ash"], "rejected": ["wood"]}
    rows = [("fir", 0.2, "yes", json.dumps(settings)), ("ash", 0.1, "no", "")]
    pd.DataFrame(rows, columns=["word", "score", "keep", "settings"]).to_csv(tmp_path / "a.csv")
    found = lists.load_list(tmp_path / "a.csv")
    assert (found.kept, found.rejected) == (["oak", "fir"], ["ash", "wood"])
    with pytest.raises(wc.InputError, match="made with the vectors mine; give them again"):
        wc.expand(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("word,keep\noak,maybe\n", {}, "line 2: keep is 'maybe'"),
        ("word,keep,settings\noak,yes,{\n", {}, "line 2: the settings are damaged"),
        ("word,keep\n", {}, "no words under its header"),
        ("oak,elm\nfir,ash\n", {}, "several classes .oak, elm"),
        ("class,word\na,oak\nb,qqqq\n", {}, "b: No seed has a vector.* hf:NAME"),
        ("qqqq\n", {}, "No seed has a vector. qqqq is not in"),
        ("*e*\n", {}, "matches over 500 words"),
        ("oak\n", {"top": 0}, "top must be a whole number"),
        ("oak\n", {"candidates": ["oak", "qqqq"]}, "No word is left"),
        ("oak\n", {"name": "qqqq"}, "The name 'qqqq'"),
        ("oak\n", {"reject": "none.txt"}, "none.txt: no such file"),
        ("".join(f"w{n}\n" for n in range(5001)), {}, "The limit is 5,000 seeds"),
    ],
    ids=range(12),
)
def test_bad_input_is_named(text, options, message, glove, tmp_path):
    (tmp_path / "s.csv").write_text(text)
    with pytest.raises(wc.InputError, match=message):
        wc.expand(tmp_path / "s.csv", glove, **options)


def test_the_command_prints_or_writes_what_the_library_computes(trees, command, tmp_path):
    (tmp_path / "s.txt").write_text("\n".join([*TREES, "mapel"]))
    printed = command("expand", "s.txt", "--top", 30)
    assert pd.read_csv(io.StringIO(printed.stdout))["word"].tolist() == trees["word"].tolist()
    assert "Did you mean maple" in printed.stderr
    assert command("expand", "s.txt", "--top", 30, "--out", "a.xlsx").returncode == 0
    sheet = pd.read_excel(tmp_path / "a.xlsx")
    assert sheet["word"].tolist() == [*trees["word"], *TREES, "mapel"]
    assert json.loads(sheet["settings"][7])["vectors"] == "en-glove"
    assert command("expand", "a.xlsx", "--out", "a.xlsx").returncode == 2
