"""Read word lists: JSON, or a table with a `class,word` pair a row or with a column a class."""

import csv
import io
import json
import unicodedata
import zipfile
from pathlib import Path
from typing import Any

from wordclass.csv_text import unescape
from wordclass.errors import InputError

MAX_BYTES = 100_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]
_CLASS_HEADERS = ("class", "category")

Row = tuple[int, list[str]]
"""A line number and its cells."""


def read_classes(path: Path, encoding: str | None = None) -> Any:
    """Each class's words as they stand in a file."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB, the limit for a word list.")
    if path.suffix.lower() == ".xlsx":
        return _table(path, _sheet_rows(path))
    text = _decode(path, encoding)
    if path.suffix.lower() == ".json":
        return _json(path, text)
    return _table(path, _text_rows(path, text))


def _decode(path: Path, encoding: str | None) -> str:
    from charset_normalizer import from_path

    matches = from_path(path, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=1)
    if not matches:
        raise InputError(f"{path} is not text in {encoding or 'a known encoding'}; use UTF-8.")
    # The likeliest comes first, but text in another encoding is hardly ever valid UTF-8.
    return str(max(matches, key=lambda match: "utf_8" in match.could_be_from_charset))


def _json(path: Path, text: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            names = [name for name, _ in pairs]
            raise InputError(f"{path}: the class {max(names, key=names.count)!r} is there twice.")
        return found

    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg}).") from error


def _sheet_rows(path: Path) -> list[Row]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError(f"{path} is not an Excel workbook: {error}") from error
    sheets = [list(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]
    book.close()
    filled = [rows for rows in sheets if any(map(any, rows))]
    if len(filled) != 1:
        raise InputError(f"{path} has {len(filled)} sheets with content; it needs exactly one.")
    cells = (["" if cell is None else str(cell) for cell in row] for row in filled[0])
    return list(enumerate(cells, 1))


def _text_rows(path: Path, text: str) -> list[Row]:
    lines = text.splitlines()[:1000]
    separator = max(",;\t|", key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for row in reader:
            rows.append((reader.line_num, [unescape(cell) for cell in row]))
            if any("\n" in cell.strip() for cell in row):
                line = reader.line_num - sum(cell.strip().count("\n") for cell in row)
                raise InputError(f"{path}, line {line}: a quote is not closed on its line.")
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}.") from error
    return rows


def _table(path: Path, rows: list[Row]) -> dict[str, list[str]]:
    rows = [(line, [cell.strip() for cell in row]) for line, row in rows if "".join(row).strip()]
    if rows and rows[0][1][0].lower().startswith("sep="):  # Excel's note of the separator
        rows = rows[1:]
    if not rows:
        raise InputError(f"{path} is empty.")
    for start, (_, row) in enumerate(rows[:20]):
        header = [cell.lower() for cell in row]
        if "word" in header and (names := [name for name in _CLASS_HEADERS if name in header]):
            return _pairs(path, rows[start:], header.index(names[0]), header.index("word"))
    # A title has one cell; the header is the first row with more.
    wide = [number for number, (_, row) in enumerate(rows) if sum(map(bool, row)) > 1]
    if not wide:
        return {path.stem: ["".join(row) for _, row in rows]}
    return _columns(path, rows[wide[0] :])


def _pairs(
    path: Path, rows: list[Row], class_column: int, word_column: int
) -> dict[str, list[str]]:
    (_, header), *body = rows
    classes: dict[str, list[str]] = {}
    spelt: dict[str, str] = {}
    for line, row in body:
        name, word = ("".join(row[column : column + 1]) for column in (class_column, word_column))
        if any(row[len(header) :]):
            raise InputError(f"{path}, line {line}: more cells than the header; one word a row.")
        if not name or not word:
            raise InputError(f"{path}, line {line}: no {'word' if name else 'class'} is given.")
        first = spelt.setdefault(unicodedata.normalize("NFKC", name).casefold().strip("."), name)
        if first != name:
            raise InputError(f"{path}, line {line}: is {name!r} the class {first!r}? Use one name.")
        if row != header:
            classes.setdefault(name, []).append(word)
    return classes


def _columns(path: Path, rows: list[Row]) -> dict[str, list[str]]:
    (first, header), *body = rows
    names = [name for name in header if name]
    if len(set(names)) < len(names):
        raise InputError(f"{path}, line {first}: two columns have the same class name.")
    classes: dict[str, list[str]] = {name: [] for name in names}
    for line, row in body:
        for column, word in enumerate(row):
            if word and not "".join(header[column : column + 1]):
                raise InputError(f"{path}, line {line}: {word!r} has no class name above it.")
            if word:
                classes[header[column]].append(word)
    if any(2 * len(set(words)) <= len(words) > 2 for words in classes.values()):
        raise InputError(
            f"{path}, line {first}: a column repeats itself, so these look like pairs of class "
            "and word. Give them the header `class,word`."
        )
    return classes
