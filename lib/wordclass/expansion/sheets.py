"""The lists that `expand` reads, and the sheet that it writes for the user to mark."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wordclass._support.csv_text import write_csv
from wordclass._support.paths import atomic, refuse_overwriting
from wordclass.errors import InputError
from wordclass.inputs.word_files import (
    clean,
    is_json,
    read_json,
    read_rows,
)
from wordclass.inputs.word_tables import Entry, read_table

SHEET_FORMAT = 1
_LONGEST_CELL = 32_767  # Excel's limit


class WordList(NamedTuple):
    """Words to keep and to reject; and, from a sheet of ours, the settings that made it."""

    kept: list[str]
    rejected: list[str]
    settings: dict[str, Any]
    path: Path | None = None


def load_list(source: Any, encoding: str | None = None) -> WordList:
    """A list of words, or the path of one."""
    if not isinstance(source, str | os.PathLike):
        return WordList(_words(source, "A word list"), [], {})
    if not (path := Path(source).expanduser()).is_file():
        raise InputError(f"{source}: no such file.")
    if is_json(path):
        found = read_json(path, encoding)
        (found,) = found.values() if isinstance(found, Mapping) and len(found) == 1 else [found]
        return WordList(_words(found, str(path)), [], {}, path)
    entries = read_table(path, encoding)
    names = list(dict.fromkeys(entry.name for entry in entries))
    if len(names) > 1:
        raise InputError(
            f"{path} has several classes ({', '.join(names[:3])}); give one list of words, or head "
            "the column to read with `word`."
        )
    settings = _settings(path, entries)
    keeps: dict[str, bool | None] = dict.fromkeys(settings.get("seeds", []), True)
    keeps |= dict.fromkeys(settings.get("rejected", []), False)
    keeps |= {entry.word: entry.keep for entry in entries if entry.keep is not None}
    kept = [word for word, keep in keeps.items() if keep]
    return WordList(kept, [word for word, keep in keeps.items() if not keep], settings, path)


def _words(words: Any, origin: str) -> list[str]:
    is_list = isinstance(words, Iterable) and not isinstance(words, str | Mapping)
    words = list(words) if is_list else [None]
    if not all(isinstance(word, str) for word in words):
        raise InputError(f"{origin} must be one list of words.")
    return list(dict.fromkeys(filter(None, map(clean, words))))


def _settings(path: Path, entries: list[Entry]) -> dict[str, Any]:
    """The settings stand in every row, so that rows can be sorted and deleted freely."""
    texts = {entry.settings: entry.line for entry in entries if entry.settings}
    if len(texts) > 1:
        raise InputError(f"{path}, line {max(texts.values())}: its settings differ from the rest.")
    for text, line in texts.items():
        try:
            settings = json.loads(text)
            if settings["format"] == SHEET_FORMAT:
                lists = {key: _words(settings[key], key) for key in ("seeds", "rejected")}
                return {**settings, **lists, "vectors": str(settings["vectors"])}
        except (ValueError, KeyError, TypeError):
            pass
        raise InputError(f"{path}, line {line}: the settings are damaged, or from a later release.")
    return {}


def _seal(header: Iterable[str], words: Iterable[str]) -> str:
    return hashlib.sha256("\n".join([*header, *map(clean, words)]).encode()).hexdigest()[:8]


def _is_untouched(path: Path) -> bool:
    """Whether a file is a sheet of ours with no marks, and with the rows and columns it had."""
    try:
        header, *rows = (row for _, row in read_rows(path))
        seal = json.loads(rows[0][-1])["seal"]
        return seal == _seal(header, (row[0] for row in rows)) and not any(row[2] for row in rows)
    except (ValueError, LookupError, TypeError):
        return False


def check_sheet_path(path: Path, inputs: Iterable[str | Path | None]) -> None:
    """Refuse a name of another kind, an input, and any file that holds somebody's work."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{path}: a sheet's name must end in .csv or .xlsx.")
    refuse_overwriting([path], (Path(source) for source in inputs if source))
    if path.is_file() and path.stat().st_size and not _is_untouched(path):
        raise InputError(f"{path} holds marks or other work; delete it, or use another name.")


def write_sheet(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write what `expand` returned as CSV or xlsx, with a `keep` column and the settings."""
    if "settings" not in table.attrs:
        raise InputError("A sheet is written from a table that `expand` returned.")
    path = Path(path)
    check_sheet_path(path, table.attrs["inputs"])
    sheet = table.round(3).assign(settings="")
    sheet.insert(2, "keep", sheet.pop("keep") if "keep" in sheet else "")
    settings = {
        "format": SHEET_FORMAT,
        **table.attrs["settings"],
        "seal": _seal(sheet, sheet["word"]),
    }
    sheet["settings"] = json.dumps(settings, ensure_ascii=False)
    if path.suffix.lower() == ".xlsx":
        return _write_workbook(sheet, path)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    write_csv([sheet], path, "utf-8" if sheet.to_csv().isascii() else "utf-8-sig")


def _write_workbook(sheet: pd.DataFrame, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    page = book.active
    for row in [list(sheet), *sheet.itertuples(index=False)]:
        for text in map(str, row):
            if len(text) > _LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(text):
                raise InputError(f"A workbook's cell cannot hold {text[:30]!r}...; write a .csv.")
        page.append([None if value == "" else value for value in row])
    for column in page.columns:
        longest = max(len(str(cell.value or "")) for cell in column)
        page.column_dimensions[column[0].column_letter].width = min(45, longest + 3)
        for cell in column:
            if isinstance(cell.value, str):  # or `=1+1` would be a formula
                cell.data_type, cell.number_format = "s", "@"
    page.freeze_panes = "A2"
    with atomic(path) as scratch:
        book.save(scratch)
