"""People's judgements of words. Most have no licence, so they are downloaded and never bundled."""

from typing import Any

import pandas as pd

from wordclass.inputs.sources import fetch


def _read(source: str, file: int = 0, **options: Any) -> pd.DataFrame:
    return pd.read_csv(fetch(source, briefly=True)[file], na_filter=False, **options)


def rosch() -> pd.DataFrame:
    """Rosch (1975): `category`, `word`, and `typicality`, negated so that higher is better."""
    table = _read("rosch1975")
    words, typicality = table["item"].str.lower(), -table["rating"]
    return pd.DataFrame({"category": table["category"], "word": words, "typicality": typicality})


def mccloskey() -> pd.DataFrame:
    """McCloskey and Glucksberg (1978), in the same columns. It rates some non-members too."""
    table = _read("mccloskey1978").query("subdataset == 'McCloskey1978'")
    names = {"category": table["category"].str.lower(), "word": table["item"].str.lower()}
    return pd.DataFrame({**names, "typicality": table["typicality"]})


def sp10k() -> pd.DataFrame:
    """SP-10K (Zhang, Ding and Song 2019): a `verb`, a `word`, and its `plausibility` as object."""
    return _read("sp10k", sep="\t", names=["verb", "word", "plausibility"])


def russe() -> pd.DataFrame:
    """RUSSE (Panchenko et al. 2016): Russian words `a` and `b`, and a `rating` of relatedness."""
    return _read("russe", header=0, names=["a", "b", "rating"])


def associations() -> pd.DataFrame:
    """The USF norms (Nelson et al. 1998): a `cue`, a `response`, and the `share` who gave it."""
    rows = [
        (cells[0], cells[1], int(cells[4]) / int(cells[3]))
        for path in fetch("usf", briefly=True)
        for line in path.read_text("latin-1").lower().splitlines()
        if len(cells := line.split(", ")) > 5 and cells[3].isdecimal()
    ]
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


def category_lists() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The members of Rosch's and McCloskey's categories: a half to design on, and a half to test.

    The halves take turns in the alphabet. McCloskey's members are those above the scale's middle.
    """
    both = pd.concat([rosch(), mccloskey().query("typicality > 5.5")])
    both["category"] = both["category"].replace("carpenter's tool", "tool")
    lists = [(name, sorted(set(words))) for name, words in both.groupby("category")["word"]]
    return dict(lists[::2]), dict(lists[1::2])
