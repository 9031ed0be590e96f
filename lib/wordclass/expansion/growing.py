"""Grow a few seed words into a list: one round turns a sheet into the next."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from wordclass import __version__
from wordclass._support.arguments import flag, whole_number
from wordclass.arrays import Vector
from wordclass.errors import InputError, InputWarning
from wordclass.expansion.entries import WIDER, Entries, set_against_each_other
from wordclass.expansion.lexicon import Lexicon
from wordclass.expansion.lists import as_table, load_list, load_sheet, with_marks
from wordclass.expansion.ready import load_ready
from wordclass.expansion.rows import FORMAT, GIVEN, SUGGESTED, Row, Sheet
from wordclass.expansion.suggestions import suggestions
from wordclass.expansion.word_groups import WordGroups
from wordclass.inputs.encoders import PREFIX
from wordclass.inputs.frequency import no_order
from wordclass.inputs.seeds import Found, find
from wordclass.inputs.space import Space
from wordclass.inputs.vectors import frequent_english, looks_english
from wordclass.inputs.wildcards import matches

DEFAULT_VECTORS = "en-glove"
MAX_SEEDS = 5_000  # in one category, and as many rejected words
ENGLISH_CANDIDATES = 20_000  # what an encoder ranks, if the user offers nothing


def expand(
    seeds: Any,
    vectors: Any = None,
    top: int = 200,
    *,
    accept: Any = (),
    reject: Any = (),
    candidates: Any = None,
    name: str = "",
    seed: int = 0,
    encoding: str | None = None,
    layout: str | None = None,
    word_column: str | None = None,
    class_column: str | None = None,
    allow_pickle: bool = False,
) -> pd.DataFrame:
    """The `top` words that go best with the seeds, each with its other forms and nearest seeds.

    `seeds` are examples of the words that you want. `accept` adds more seeds, and `reject` gives
    words that do not belong, so that words like them rank lower. If you give `candidates`, only
    they are ranked, and not the whole vocabulary. Each of these four is a list of words, text with
    commas between the words, or a file. `seeds` may also be several named lists, or the sheet or
    table of an earlier round. `accept` and `reject` overrule that round's marks in `keep`.

    `vectors` is `en-glove` by default. `name` says what the seeds are kinds of, which improves the
    column `typicality`. `seed` fixes the random words with which the seeds are contrasted.
    `encoding`, `layout`, `word_column` and `class_column` say how to read a file, as in
    `load_classes`.

    A warning names each seed that has no vector, or that is unlike the others. The table's
    `attrs["notes"]` lists the words that each wildcard, such as `immigra*`, matched.
    """
    sheet = load_sheet(seeds, encoding, layout, word_column, class_column)
    sheet = with_marks(sheet, accept, reject, encoding)
    sheet, notes = next_round(
        sheet,
        vectors,
        top,
        candidates=candidates,
        name=name,
        seed=seed,
        encoding=encoding,
        allow_pickle=allow_pickle,
    )
    return as_table(sheet, notes)


def next_round(
    sheet: Sheet,
    vectors: Any = None,
    top: int = 200,
    *,
    candidates: Any = None,
    name: str = "",
    seed: int = 0,
    encoding: str | None = None,
    allow_pickle: bool = False,
) -> tuple[Sheet, list[str]]:
    """New suggestions, followed by every row that the user marked, added or edited; and notes."""
    top = whole_number("top", top, 1)
    seed = whole_number("seed", seed, 0)
    sheet = with_name(sheet, name)
    name = sheet.settings["name"]
    _check_sizes(sheet)
    offered = _offered(sheet, candidates, encoding)
    space = _load_space(sheet, vectors, allow_pickle, _more_words(sheet, vectors, offered))

    groups = WordGroups(space)
    found = find([*sheet.kept, *sheet.rejected], space)
    sheet = replace(sheet, rows=_users_rows(sheet, groups))
    sheet = _filled(sheet, groups)
    by_category = sheet.by_category()
    categories = {}
    for category, rows in by_category.items():
        label = f"{category}: " if len(by_category) > 1 else ""
        categories[category] = Entries(groups, rows, found, label)
    set_against_each_other(list(categories.values()))
    _warn_of_missing(found)

    candidate_rows = _candidate_rows(offered, space)
    name_words = _name_words(name, space)
    new_rows = []
    for category, entries in categories.items():
        seeds = list(entries.members)
        members = list(entries.members.values())
        model = Lexicon(space, members, entries.negatives, entries.is_new, seed)
        new_rows += suggestions(model, entries, category, candidate_rows, top, name_words)
        for number in model.misfits():
            _warn(f"{entries.label}{seeds[number]} does not fit the other seeds.")

    notes = [entries.note for entries in categories.values()] + found.matches
    if not space.by_frequency:
        notes.append(no_order(space))
    settings = {
        "format": FORMAT,
        "wordclass": __version__,
        "vectors": space.name,
        "sha256": space.checksum[:16],
        "top": top,
        "seed": seed,
        "name": name,
        "category": sheet.settings["category"],
        "candidates": len(offered.kept) if offered else None,
    }
    inputs = sheet.inputs + [path.resolve() for path in space.paths]
    if offered:
        inputs += offered.inputs
    return Sheet(new_rows + sheet.rows, settings, inputs), notes


def with_forms(
    sheet: Sheet,
    vectors: Any = None,
    *,
    candidates: Any = None,
    encoding: str | None = None,
    allow_pickle: bool = False,
) -> Sheet:
    """Look up the forms of the words that came without any. A whole sheet needs no vectors."""
    words = [row.word for row in sheet.rows if row.forms is None and row.keep is not None]
    if not words:
        return sheet
    offered = load_list(candidates, encoding) if candidates else Sheet([])
    more_words = offered.kept or _english_words(sheet, vectors)
    space = _load_space(sheet, vectors, allow_pickle, more_words)
    groups = WordGroups(space)
    _warn_of_missing(find(words, space))
    rows = []
    for row in sheet.rows:
        if row.forms is None:
            row = replace(row, forms=_forms(row.word, groups))
        rows.append(row)
    return replace(sheet, rows=rows, inputs=[*sheet.inputs, *offered.inputs, *space.paths])


def with_name(sheet: Sheet, name: str) -> Sheet:
    """Note what a list's seeds are kinds of, which also names its category in a dictionary."""
    if len(sheet.by_category()) > 1:
        if name:
            raise InputError("A name is for one list; several categories have their own names.")
    else:
        name = name or sheet.settings.get("name") or ""
    category = name or sheet.settings.get("category") or ""
    return replace(sheet, settings={**sheet.settings, "name": str(name), "category": category})


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=4)


def _warn_of_missing(found: Found) -> None:
    for sentence in found.missing:
        _warn(sentence)
    if found.missing:
        _warn(WIDER)


def _check_sizes(sheet: Sheet) -> None:
    if not sheet.kept:
        raise InputError("There is no seed: give some words, or mark some yes.")
    for rows in sheet.by_category().values():
        marks = [row.keep for row in rows]
        if max(marks.count(True), marks.count(False)) > MAX_SEEDS:
            raise InputError(
                f"The limit is {MAX_SEEDS:,} seeds in a category, and as many rejected words."
            )


# The vectors and the candidates


def _load_space(sheet: Sheet, vectors: Any, allow_pickle: Any, more_words: list[str]) -> Space:
    if vectors is None:
        # A next round must not fall back, unnoticed, on vectors that the last one did not use.
        earlier = sheet.settings.get("vectors", DEFAULT_VECTORS)
        if earlier != DEFAULT_VECTORS:
            raise InputError(f"The sheet was made with the vectors {earlier}; give them again.")
        vectors = DEFAULT_VECTORS
    words = [*sheet.kept, *sheet.rejected, *sheet.settings.get("name", "").split(), *more_words]
    return load_ready(vectors, flag("allow_pickle", allow_pickle), words)


def _is_encoder(vectors: Any) -> bool:
    if not isinstance(vectors, str):
        return False
    return any(part.strip().startswith(PREFIX) for part in vectors.split("+"))


def _english_words(sheet: Sheet, vectors: Any) -> list[str]:
    """The frequent English words, if an encoder needs words and the seeds are English."""
    if _is_encoder(vectors) and looks_english([word.strip("*") for word in sheet.kept]):
        return frequent_english(ENGLISH_CANDIDATES)
    return []


def _more_words(sheet: Sheet, vectors: Any, offered: Sheet | None) -> list[str]:
    """An encoder has no vocabulary, so it is given the words to rank. They are its background."""
    if offered:
        return offered.kept
    english = _english_words(sheet, vectors)
    if _is_encoder(vectors) and not english:
        raise InputError(
            f"{vectors} has no vocabulary of its own, and the seeds do not look English. "
            "Give the words to rank as candidates (--candidates FILE)."
        )
    return english


def _offered(sheet: Sheet, candidates: Any, encoding: str | None) -> Sheet | None:
    if candidates is None or (isinstance(candidates, str) and not candidates):
        if sheet.settings.get("candidates"):
            _warn("The sheet was made from candidates; this round ranks every word.")
        return None
    return load_list(candidates, encoding)


def _candidate_rows(offered: Sheet | None, space: Space) -> Vector | None:
    """The rows of the space to rank, or None for all of them."""
    if offered is None:
        return None
    found = find(offered.kept, space, suggest=False)
    if found.missing:
        _warn(f"{len(found.missing):,} candidate(s) have no vector; {found.missing[0]}")
    rows = {space.index[word] for words in found.words.values() for word in words}
    return np.array(sorted(rows), int)


def _name_words(name: str, space: Space) -> list[str]:
    words = []
    for part in name.split():
        word = space.find(part)
        if word is None:
            raise InputError(f"The name {name!r} has a word that is not in {space.name}.")
        words.append(word)
    return words


# The rows that a round keeps


def _users_rows(sheet: Sheet, groups: WordGroups) -> list[Row]:
    """Every row but the suggestions that are still as we wrote them."""
    words = {}
    for category, rows in sheet.by_category().items():
        words[category] = {row.word for row in rows if row.keep is not None}
    return [row for row in sheet.rows if not _is_untouched(row, words.get(row.category), groups)]


def _is_untouched(row: Row, marked: set[str] | None, groups: WordGroups) -> bool:
    if row.origin != SUGGESTED or row.keep is not None or row.notes:
        return False
    if row.word not in groups.space:
        return False
    if row.forms is not None and row.forms != ", ".join(groups.variants(row.word)):
        return False
    # A row that was moved to another category still has the seeds of the first beside it.
    nearest = row.cells.get("nearest_seeds")
    return not nearest or any(seed in (marked or ()) for seed in nearest.split(", "))


def _filled(sheet: Sheet, groups: WordGroups) -> Sheet:
    """Give each new word its forms. The forms that a row already had are the user's."""
    rows = []
    for row in sheet.rows:
        is_new = row.forms is None or (not row.origin and not row.forms)
        if row.word and is_new:
            row = replace(row, forms=_forms(row.word, groups))
        if row.origin in ("", SUGGESTED):
            row = replace(row, origin=GIVEN)
        rows.append(row)
    return replace(sheet, rows=rows)


def _forms(entry: str, groups: WordGroups) -> str:
    """The text of a forms cell: a wildcard and its matches, or a word and its variants."""
    others: Sequence[str] = []
    if "*" in entry:
        others = matches(entry, groups.space)
    else:
        word = groups.space.find(entry)
        if word:
            others = groups.variants(word)
    return ", ".join(dict.fromkeys([entry, *others]))
