"""People's judgements of words. Most have no licence, so they are downloaded and never bundled."""

import os
import re
from pathlib import Path
from typing import Any

import pandas as pd

from wordclass.errors import InputError
from wordclass.inputs.sources import fetch
from wordclass.inputs.word_files import read_rows

__all__ = [
    "MCCLOSKEY_SYNSETS",
    "ROSCH_SYNSETS",
    "alternatives",
    "associations",
    "attributes",
    "load",
    "mccloskey",
    "rosch",
    "russe",
]

ROSCH_SYNSETS = {
    name: f"{name}.n.01"
    for name in (
        "furniture",
        "fruit",
        "vehicle",
        "weapon",
        "vegetable",
        "bird",
        "sport",
        "clothing",
    )
}
"""The WordNet synset of each of Rosch's categories, as in the paper's Table 7."""

MCCLOSKEY_SYNSETS = {
    "animal": "animal.n.01",
    "disease": "disease.n.01",
    "fish": "fish.n.01",
    "insect": "insect.n.01",
    "kitchen utensil": "kitchen_utensil.n.01",
    "natural earth formation": "geological_formation.n.01",
    "precious stone": "jewel.n.01",
    "science": "science.n.01",
    "ship": "ship.n.01",
    "weather phenomenon": "atmospheric_phenomenon.n.01",
}
"""The WordNet synset of each of McCloskey and Glucksberg's categories that Rosch lacks."""

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def _read(source: str, file: int = 0, **options: Any) -> pd.DataFrame:
    return pd.read_csv(fetch(source, briefly=True)[file], na_filter=False, **options)


def rosch() -> pd.DataFrame:
    """Rosch's (1975) ratings, in the columns `category`, `word` and `typicality`.

    Her ratings are negated, so that a higher number means a more typical word.
    """
    table = _read("rosch1975")
    words = table["item"].str.lower()
    return pd.DataFrame(
        {"category": table["category"], "word": words, "typicality": -table["rating"]}
    )


def mccloskey() -> pd.DataFrame:
    """McCloskey and Glucksberg's (1978) ratings, in the columns `category`, `word`, `typicality`.

    A higher number means a more typical word. Some of the words are not members of their category.
    """
    table = _read("mccloskey1978").query("subdataset == 'McCloskey1978'")
    names = {"category": table["category"].str.lower(), "word": table["item"].str.lower()}
    return pd.DataFrame({**names, "typicality": table["typicality"]})


def load(path: str | os.PathLike[str], encoding: str | None = None) -> pd.DataFrame:
    """Read ratings of your own from a table headed `class`, `word` and `rating`.

    The file may be CSV, TSV or `.xlsx`. A row with an empty rating is left out. The result has the
    columns `category`, `word` and `typicality`.
    """
    file = Path(path).expanduser()
    if not file.is_file():
        raise InputError(f"There is no file of ratings at {path}.")
    places = None
    found = []
    for row in read_rows(file, encoding):
        if places is None:
            places = _columns(row.cells)
            continue
        cells = row.cells + [""] * max(places)
        category, word, rating = (cells[place] for place in places)
        if rating in ("", "NA"):
            continue
        if not category or not word or not _NUMBER.fullmatch(rating):
            raise InputError(f"{path}, line {row.line}: expected a class, a word and a number.")
        found.append((category, word, float(rating.replace(",", "."))))
    if not found:
        raise InputError(f"{path} needs the header class,word,rating, with ratings beneath it.")
    return pd.DataFrame(found, columns=["category", "word", "typicality"])


def _columns(cells: list[str]) -> list[int] | None:
    """Where a header has the class, the word and the rating. Any other row is a title."""
    header = ["class" if cell.lower() == "category" else cell.lower() for cell in cells]
    wanted = ["class", "word", "rating"]
    return [header.index(name) for name in wanted] if set(wanted) <= set(header) else None


def russe() -> pd.DataFrame:
    """RUSSE (Panchenko et al. 2016): Russian words `a` and `b`, and a `rating` of relatedness."""
    return _read("russe", header=0, names=["a", "b", "rating"])


def associations() -> pd.DataFrame:
    """The USF norms (Nelson et al. 1998): a `cue`, a `response`, and the `share` who gave it."""
    rows = []
    for path in fetch("usf", briefly=True):
        for line in path.read_text("latin-1").lower().splitlines():
            cells = line.split(", ")
            if len(cells) > 5 and cells[3].isdecimal():  # the other lines are headers and HTML
                cue, response, _, asked, gave = cells[:5]
                rows.append((cue, response, int(gave) / int(asked)))
    return pd.DataFrame(rows, columns=["cue", "response", "share"])


def alternatives() -> dict[str, pd.DataFrame]:
    """Kruszewski et al. (2016): in each frame, a `rating` of `b` as an alternative to `a`."""
    names = ["a", "b", "relation", "rating", "split"]
    return {
        frame: _read("kruszewski2016", file, sep="\t", header=0, names=names)
        for file, frame in enumerate(["THIS IS", "THERE IS"])
    }


def attributes() -> dict[str, pd.DataFrame]:
    """SemEval-2018 Task 10: whether `a` has an `attribute` that `b` lacks."""
    return {
        part: _read("semeval2018", file, names=["a", "b", "attribute", "differs"])
        for file, part in enumerate(["train", "validation", "test"])
    }
