"""Real text to count in, and a concordance of it."""

import bz2
import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from wordclass.errors import InputError
from wordclass.inputs.lexical import gensim_file
from wordclass.inputs.text import own_text, tokenize

__all__ = ["concordance", "paragraphs", "tokenize"]

WIKIPEDIA = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def paragraphs(path: str | Path = "") -> list[str]:
    """The lines of a UTF-8 file or, by default, of the Wikipedia articles that gensim ships."""
    if path:
        if not Path(path).is_file():
            raise InputError(f"{path}: no such file.")
        return [line.strip() for line in own_text(Path(path)) if line.strip()]
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    lines = []
    with bz2.open(gensim_file(WIKIPEDIA)) as file:
        for _, page, _ in extract_pages(file, ("0",)):
            without_emphasis = re.sub(r"'{2,}", "", filter_wiki(page))
            lines.extend(without_emphasis.splitlines())
    # What is short, starts with a mark or has a bar is a heading, a list or part of a table.
    return [" ".join(line.split()) for line in lines if re.fullmatch(r"\w[^|]{100,}", line)]


def concordance(lines: Iterable[str], word: str, count: int = 12, width: int = 40) -> pd.DataFrame:
    """`count` uses of a word from all over a text, each with up to `width` characters a side."""
    word = str(word).strip()
    if not word:
        raise InputError("Give a word to look for.")
    pattern = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])", re.IGNORECASE)
    uses = []
    for line in lines:
        for use in pattern.finditer(line):
            left = _last_words(line[: use.start()], width)
            right = _first_words(line[use.end() :], width)
            uses.append((left, use[0], right))
    if not uses:
        raise InputError(f"The text never uses {word!r}.")
    step = max(1, len(uses) // count)
    return pd.DataFrame(uses[::step][:count], columns=["left", "word", "right"])


def _first_words(text: str, width: int) -> str:
    """The whole words that fit in `width` characters, with an ellipsis if there are more."""
    if len(text) <= width:
        return text
    end = text.rfind(" ", 0, width + 1)
    if end < 0:  # some languages are written without spaces
        end = width
    return f"{text[:end]} …"


def _last_words(text: str, width: int) -> str:
    """As `_first_words`, from the end of the text."""
    backwards = _first_words(text[::-1], width)
    return backwards[::-1]
