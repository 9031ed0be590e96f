"""Every cell of a table is used, or reported as skipped, or the file is refused with the line."""

import csv
import random
import re
import warnings
import zipfile

import pytest
from openpyxl import Workbook

import wordclass as wc
from wordclass.errors import InputWarning
from wordclass.expansion.lists import load_list
from wordclass.inputs.word_tables import read_table

TWO = {"fish": ["cod", "eel"], "tool": ["saw", "awl"]}
LIWC = "%\n1\tfish\n02\thand tool\n%\ncod\t1\nsaw*\t01\t2\nband saw\t2\nlike\t(02 134)125/464\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="list.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("seed", range(400))
def test_every_cell_is_accounted_for(seed, tmp_path):
    pick = random.Random(seed)
    fresh, width = (f"w{n}x" for n in range(99)), pick.randint(1, 3)
    rows = [
        [next(fresh) if pick.random() < 0.85 else "" for _ in range(width + (pick.random() < 0.1))]
        for _ in range(pick.randint(1, 7))
    ]
    if pick.random() < 0.6:
        header = pick.sample(["word", "class", "seed", "note", "other", ""], width)
        rows.insert(pick.choice([0, 0, 1, 2]), header)
    rows[:0] = [[next(fresh)]] * pick.randrange(2)
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    layout = pick.choice([None, None, "pairs", "columns", "rows"])
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            entries = read_table(tmp_path / "t.csv", layout=layout)
        except wc.InputError as error:
            assert re.search(r"t\.csv(, line \d+: | is empty)", str(error))
            return
    used = {text for entry in entries for text in (entry.name, entry.word)}
    said = " ".join(str(warning.message) for warning in caught)
    for line, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            if cell.endswith("x"):
                assert cell in used or f"line {line} (" in said or f"column {column} (" in said


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("fish,cod,eel\ntool,saw,awl\n", "rows"),
        ("fish,cod\nfish,eel\ntool,saw\ntool,awl\n", "pairs"),
        ("fish,tool\ncod,saw\neel,awl\n", "columns"),
        ("fish,to do,tool\ncod,,saw\neel,,awl\n", None),
        ("word,category,keep\ncod,fish,1\neel,fish,1\nsaw,fish,0\nsaw,tool,1\nawl,tool,1\n", None),
        ('class,word,note\nfish,cod,"two\nlines"\nfish,eel,\ntool,saw,\ntool,awl,\n', None),
    ],
)
@pytest.mark.filterwarnings("ignore::wordclass.errors.InputWarning")
def test_layouts(text, layout, saved):
    assert wc.load_classes(saved(text), layout=layout) == TWO


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cod\neel\ngar\nray\nkoi\nbass, sea\ncarp\n", "line 6: several cells"),
        ("cod\nbass, sea\ncarp\n", "line 2: several cells"),
        ("cod, eel, gar,\nray\n", "line 1: several cells"),
        (
            "word,class,member\ncod,fish,1\nsaw,fish,0\n",
            "line 1: the column 'member' says yes or no",
        ),
        ('word\n"co\nd"\n', "line 2: a word or a class has a line break"),
        ("word,score,keep,nearest_seeds\ncod,1,yes,eel\n", "line 1: .* lost its `settings` column"),
    ],
)
@pytest.mark.parametrize("read", [wc.load_classes, load_list])
def test_what_would_lose_words_is_refused(read, text, message, saved):
    with pytest.raises(wc.InputError, match=message):
        read(saved(text))


@pytest.mark.parametrize(
    "text",
    ["category,word\nfish,cod\ntool,saw\n", "plant,tool\nroot,saw\nseed,awl\nleaf,axe\n", LIWC],
)
@pytest.mark.filterwarnings("ignore::wordclass.errors.InputWarning")
def test_several_classes_are_never_pooled_as_seeds(text, saved):
    with pytest.raises(wc.InputError, match="several classes"):
        load_list(saved(text))


def test_a_liwc_dictionary_and_its_wildcards(saved, glove):
    with pytest.warns(InputWarning, match=r"skipped line 8 \('like"):
        classes = wc.load_classes(saved(LIWC, "mine.dic"))
    assert classes == {"fish": ["cod", "saw*"], "hand tool": ["saw*", "band saw"]}
    starred = {"glad": ["happin*", "joy*", "cheerf*", "delight*", "glee", "zzzq*"]}
    with pytest.warns(InputWarning, match=r"1 of 6 listed words.*zzzq\*"):
        roles = wc.evaluate(glove, starred, "CENT").splits.query("role in ['member', 'target']")
    assert set(roles["word"]) == {"happiness", "joy", "cheerful", "delight", "glee"}


def test_a_tag_is_no_separator(saved):
    assert load_list(saved("cod|NOUN\neel|NOUN\n")).kept == ["cod|NOUN", "eel|NOUN"]
    assert wc.load_classes(saved("fish|tool\ncod|saw\neel|awl\n")) == TWO


def test_a_workbook_that_misstates_its_size(tmp_path):
    book = Workbook()
    for row in [["fish", "tool"], ["cod", "saw"], ["eel", "awl"]]:
        book.active.append(row)
    book.save(tmp_path / "good.xlsx")
    with zipfile.ZipFile(tmp_path / "good.xlsx") as good:
        parts = {name: good.read(name) for name in good.namelist()}
    assert b'ref="A1:B3"' in parts["xl/worksheets/sheet1.xml"]
    with zipfile.ZipFile(tmp_path / "bad.xlsx", "w") as bad:
        for name, content in parts.items():
            bad.writestr(name, content.replace(b'ref="A1:B3"', b'ref="A1"'))
    assert wc.load_classes(tmp_path / "bad.xlsx") == TWO


@pytest.mark.parametrize(
    ("saved_as", "given"),
    [("utf-8-sig", "utf-8-sig"), ("utf-8-sig", "utf-8"), ("koi8-r", "koi8-r")],
)
def test_a_given_encoding_is_a_plain_decode(saved_as, given, saved):
    assert load_list(saved("дуб\nвяз\n".encode(saved_as)), given).kept == ["дуб", "вяз"]


@pytest.mark.parametrize("given", [None, "utf-8", "no-such"])
def test_an_encoding_error_names_the_option(given, saved):
    with pytest.raises(wc.InputError, match="--encoding"):
        load_list(saved("ясень\nђак\nтополь\n".encode("cp1251")), given)
