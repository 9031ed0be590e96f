"""The lists that `expand` reads: words, files of them, categories, and marked sheets."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from wordclass.errors import InputError
from wordclass.expansion.sheets import SHEET_FORMAT, forms_in, whole_sheet
from wordclass.inputs.word_files import clean, is_json, read_json
from wordclass.inputs.word_tables import Entry, read_mark, read_table

_FEWEST_IN_A_COLUMN = 3


@dataclass
class WordList:
    """Words to keep and to reject; and, from a sheet of ours, their forms and its settings."""

    kept: list[str]
    rejected: list[str] = field(default_factory=list)
    forms: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None


def load_lists(
    source: Any, encoding: str | None = None, layout: str | None = None
) -> dict[str, WordList]:
    """Each category's list, from words, a mapping of them, a file, or a table from `expand`."""
    if isinstance(source, pd.DataFrame):
        return _from_table(source)
    if not isinstance(source, str | os.PathLike):
        return _from_values(source, None)
    if not (path := Path(source).expanduser()).is_file():
        raise InputError(f"{source}: no such file.")
    if is_json(path):
        return _from_values(read_json(path, encoding), path)
    entries = read_table(path, encoding, layout)
    lists = _from_entries(entries, _settings(path, entries), path)
    in_columns = len({entry.line for entry in entries}) < len(entries) and len(lists) > 1
    short = any(len(each.kept) < _FEWEST_IN_A_COLUMN for each in lists.values())
    if in_columns and short and not layout and path.suffix.lower() != ".dic":
        raise InputError(
            f"{path} may have several classes ({', '.join([*lists][:3])}), or rows of words. "
            "Write one word a line, or give --layout."
        )
    return lists


def load_list(source: Any, encoding: str | None = None) -> WordList:
    """One list of words, or the path of one."""
    lists = load_lists(source, encoding)
    if len(lists) > 1:
        raise InputError(
            f"Found several classes ({', '.join([*lists][:3])}) where one list of words is needed."
        )
    return next(iter(lists.values()))


def _from_values(found: Any, path: Path | None) -> dict[str, WordList]:
    named = found if isinstance(found, Mapping) and found else {path.stem if path else "": found}
    origin = str(path or "A word list")
    return {str(name): WordList(_words(words, origin), path=path) for name, words in named.items()}


def _words(words: Any, origin: str) -> list[str]:
    is_list = isinstance(words, Iterable) and not isinstance(words, str | Mapping)
    words = list(words) if is_list else [None]
    if not all(isinstance(word, str) for word in words):
        raise InputError(f"{origin} must be a list of words, or named lists of them.")
    return list(dict.fromkeys(filter(None, map(clean, words))))


def _from_table(table: pd.DataFrame) -> dict[str, WordList]:
    entries = [
        Entry(0, row.get("class", ""), row["word"], read_mark(row["keep"]), forms=row["forms"])
        for row in whole_sheet(table).to_dict("records")
    ]
    return _from_entries(entries, table.attrs["settings"], None)


def _from_entries(
    entries: list[Entry], settings: dict[str, Any], path: Path | None
) -> dict[str, WordList]:
    by_class: dict[str, list[Entry]] = {}
    for entry in entries:
        by_class.setdefault(entry.name, []).append(entry)
    lists = {}
    for name, rows in by_class.items():
        keeps = dict.fromkeys(settings.get("seeds", []), True)
        keeps |= dict.fromkeys(settings.get("rejected", []), False)
        keeps |= {row.word: row.keep for row in rows if row.keep is not None}
        kept, rejected = ([word for word in keeps if keeps[word] is to] for to in (True, False))
        forms = {row.word: forms_in(row.word, row.forms) for row in rows if row.forms}
        lists[name] = WordList(kept, rejected, forms, settings, path)
    return lists


def _settings(path: Path, entries: list[Entry]) -> dict[str, Any]:
    """The settings stand in every row, so that rows can be sorted and deleted freely."""
    texts = {entry.settings: entry.line for entry in entries if entry.settings}
    if len(texts) > 1:
        raise InputError(f"{path}, line {max(texts.values())}: its settings differ from the rest.")
    for text, line in texts.items():
        try:
            settings = json.loads(text)
            if settings["format"] in range(1, SHEET_FORMAT + 1):
                keys = ("seeds", "rejected") if settings["format"] == 1 else ()
                lists = {key: _words(settings[key], key) for key in keys}
                return {**settings, **lists, "vectors": str(settings["vectors"])}
        except (ValueError, KeyError, TypeError):
            pass
        raise InputError(f"{path}, line {line}: the settings are damaged, or from a later release.")
    return {}
