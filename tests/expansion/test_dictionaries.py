"""From seeds to a dictionary: the sheet, several categories, the form, and large spaces."""

import shutil
from pathlib import Path

import liwc
import numpy as np
import pandas as pd
import pytest

import wordclass as wc
from wordclass.errors import InputWarning
from wordclass.expansion import lists, ready, suggestions
from wordclass.notebook.marking import Marker

TREES = ["oak", "elm", "birch", "pine", "willow"]
MOODS = {"good": ["happy", "glad", "joyful", "calm"], "bad": ["sad", "gloomy", "angry", "calm"]}
RELEASED = Path(__file__).parents[1] / "released"
pytestmark = pytest.mark.filterwarnings("ignore::wordclass.errors.InputWarning")


def counted(path, *words):
    """The categories in which an independent parser counts each word."""
    parse, _ = liwc.load_token_parser(str(path))
    return [sorted(parse(word)) for word in words]


def test_the_sheet_lists_every_given_word_with_its_forms(glove, tmp_path):
    table = wc.expand(["refugee", "migrant", "qqqq"], glove, 5, reject=["tourist"])
    wc.write_sheet(table, path := tmp_path / "a.csv")
    sheet = pd.read_csv(path).set_index("word")
    marks = {"refugee": "yes", "migrant": "yes", "qqqq": "yes", "tourist": "no"}
    assert sheet["keep"].dropna().to_dict() == marks
    assert sheet["forms"]["refugee"] == "refugee, refugees"
    sheet.drop(columns="settings").to_csv(path)
    assert wc.expand(path, glove, 5).equals(table)
    sheet.drop(columns="keep").to_csv(path)
    with pytest.raises(wc.InputError, match="lost its `keep` column"):
        wc.expand(path, glove)


def test_5000_seeds_make_a_sheet_that_opens(glove, tmp_path):
    seeds = [word for word in glove.words if word.isalpha()][1000:6000]
    wc.write_sheet(wc.expand(seeds, glove, 5, candidates=glove.words[:200]), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").stat().st_size < 2e6
    assert lists.load_list(tmp_path / "a.csv").kept == seeds


def test_a_sheet_in_format_1_becomes_one_in_format_2(glove, tmp_path):
    wc.write_sheet(wc.expand(RELEASED / "sheet-1.xlsx", glove, 3), tmp_path / "a.csv")
    old, new = map(lists.load_list, [RELEASED / "sheet-1.xlsx", tmp_path / "a.csv"])
    assert (new.kept, new.rejected, new.settings["format"]) == (old.kept, old.rejected, 2)


def test_the_command_ends_in_a_dictionary(command, tmp_path):
    (tmp_path / "migration.txt").write_text("refugee\nimmigra*\nescalat*\nasylum seeker\nflee\n")
    (tmp_path / "no.txt").write_text("escalator\n")
    assert (
        command("expand", "migration.txt", "--reject", "no.txt", "--out", "a.csv").returncode == 0
    )
    sheet = pd.read_csv(tmp_path / "a.csv").set_index("word")
    first, second = sheet.index[:2]
    sheet.loc[first, "keep"], sheet.loc["flee", "forms"] = "yes", "flee, fleeing"
    sheet.to_csv(tmp_path / "a.csv")
    done = command("expand", "a.csv", "--out", "list.dic")
    assert "Wrote 6 accepted words" in done.stdout
    inside = ["refugees", "immigrationist", "escalated", "asylum seeker", "fleeing", first]
    assert counted(tmp_path / "list.dic", *inside) == [["migration"]] * 6
    assert counted(tmp_path / "list.dic", "escalator", "fled", second) == [[]] * 3
    (tmp_path / "list.dic").write_text("mine")
    assert command("expand", "a.csv", "--out", "list.dic").returncode == 2
    assert (tmp_path / "list.dic").read_text() == "mine"


def test_each_categorys_seeds_are_the_others_negatives(glove, tmp_path):
    both, alone = wc.expand(MOODS, glove, 300), wc.expand(MOODS["good"], glove, 300)
    good = both[both["class"] == "good"]["word"].tolist()
    assert {"sad", "unhappy"} <= set(alone["word"]) - set(good)
    assert "calm" not in set(both["word"])
    pd.DataFrame(MOODS).to_csv(tmp_path / "columns.csv", index=False)
    assert wc.expand(tmp_path / "columns.csv", glove, 300).equals(both)
    for name in ("a.xlsx", "a.dic"):
        wc.write_sheet(both, tmp_path / name)
    assert wc.expand(tmp_path / "a.xlsx", glove, 300).equals(both)
    assert wc.load_classes(tmp_path / "a.xlsx") == MOODS
    assert counted(tmp_path / "a.dic", "calm", "sad") == [["bad", "good"], ["bad"]]


def test_a_phrase_finds_its_hyphenated_spelling(glove):
    space = wc.Space("s", [*glove.words[:999], "laid-off"], glove[[*glove.words[:999], "fired"]])
    assert wc.expand(["Laid off"], space, 1)["nearest_seeds"][0] == "Laid off"


@pytest.mark.parametrize("count", [2, 15, 200])
def test_the_shortlist_finds_what_scoring_every_word_does(count, glove, wordnet, monkeypatch):
    seeds = wc.seeded(0, "seeds").permutation(wordnet["food.n.02"])[:count].tolist()
    quick = wc.expand(seeds, glove)
    monkeypatch.setattr(suggestions, "SHORTLIST", len(glove))
    assert quick["word"].isin(wc.expand(seeds, glove)["word"]).mean() >= 0.99


def test_a_large_file_is_read_once_until_it_changes(glove, own_cache, tmp_path, monkeypatch):
    def save(words):
        pd.DataFrame(glove[words], words).to_parquet(tmp_path / "v.parquet")

    def top():
        with pytest.warns(InputWarning, match="1 that repeat an earlier word"):
            return wc.expand(TREES, tmp_path / "v.parquet", 3)

    monkeypatch.setattr(ready, "LARGE", 0)
    save([*glove.words[:2000], *TREES, "oak", "beech"])
    first = top()
    with monkeypatch.context() as patch:
        patch.delattr(ready, "load_vectors")
        assert top().equals(first) and top().attrs == first.attrs
    (copy,) = own_cache.glob("ready/*.npy")
    copy.write_bytes(copy.read_bytes()[:999])
    assert top().equals(first)
    save([*glove.words[:2000], *TREES, "oak", "maple"])
    assert (first["word"][0], top()["word"][0]) == ("beech", "maple")
    assert len([*own_cache.glob("ready/*.npy")]) == 1
    shutil.rmtree(own_cache)
    own_cache.touch()
    assert top()["word"][0] == "maple"


def test_the_form_keeps_its_marks_and_never_replaces_other_work(glove, tmp_path):
    words = [*glove.words[:3000], *TREES, "maple", "<b>"]
    space = wc.Space("s", [*dict.fromkeys(words)], glove[[*dict.fromkeys(words[:-1]), "beech"]])
    first = wc.expand(TREES, space, 20, candidates=["<b>", "maple", "city"])
    form = Marker(first, lambda marked: wc.expand(marked, space, 20))
    form.marks[0].value, form.marks[2].value = "yes", "no"
    form.next.click()
    assert "(6)" in form.so_far.value and "&lt;b&gt;" in form.so_far.value
    form.file.value = str(path := tmp_path / "a.csv")
    form.save.click()
    form.marks[0].value = "yes"
    form.save.click()
    saved = lists.load_list(path)
    assert (set(saved.kept), saved.rejected) == ({*TREES, "<b>", "maple"}, ["city"])
    with pytest.raises(wc.InputError, match="holds marks"):
        wc.write_sheet(first, path)
    path.write_text("mine")
    form.save.click()
    assert "holds marks" in form.message.value and path.read_text() == "mine"


def test_forms_are_grouped_alike_in_joined_spaces(glove):
    found = wc.expand(["cat"], "en-glove+en-bert", candidates=["mice", "mouse", "grew", "grow"])
    assert len(found) == 2 and np.isfinite(found["score"]).all()


def test_a_spelling_hint_is_never_an_obscenity(glove):
    assert "fucking" in glove
    with pytest.warns(InputWarning, match="fcuking is not in") as caught:
        wc.expand([*TREES, "fcuking", "bitcch"], glove, 1)
    hints = " ".join(
        str(warning.message).partition("?")[0].partition("mean")[2] for warning in caught
    )
    assert hints.strip() and "fuck" not in hints and "bitch" not in hints
