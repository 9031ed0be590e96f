"""Turn a word list's file into JSON values or into rows of text, however it was saved."""

import csv
import io
import json
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wordclass._support.csv_text import unescape
from wordclass.errors import InputError, InputWarning

MAX_BYTES = 100_000_000
WORD_HEADERS = ("word", "words", "seed", "seeds", "seed word", "seed words", "term", "terms")
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]

Row = tuple[int, list[str]]
"""A line number and its cells."""


def clean(text: str) -> str:
    """A word without stray spaces, in Unicode's composed form."""
    return unicodedata.normalize("NFC", text.strip())


def is_json(path: Path) -> bool:
    """Whether to read a file with `read_json`, and not with `read_rows`."""
    return path.suffix.lower() == ".json"


def read_rows(path: Path, encoding: str | None = None) -> list[Row]:
    """The rows of a table that have any text, without stray spaces."""
    _check_size(path)
    is_book = path.suffix.lower() == ".xlsx"
    rows = _sheet_rows(path) if is_book else _text_rows(path, _decode(path, encoding))
    rows = [(line, [*map(clean, row)]) for line, row in rows if "".join(row).strip()]
    # Excel's note of the separator, and the fence around a table that was pasted from Markdown.
    rows = [(line, row) for line, row in rows if not row[0].lower().startswith(("sep=", "```"))]
    if not rows:
        raise InputError(f"{path} is empty.")
    return rows


def one_column(path: Path, rows: list[Row]) -> list[str]:
    """The words of a list with one a row, less a header such as `word` and a title above it."""
    words = ["".join(row) for _, row in rows]
    start = int(" " in words[0] and words[0].lower() not in WORD_HEADERS)
    if len(words) > 1 and words[0][0].isupper() and words[1].lower() == "word":
        start = 1
    if (header := "".join(words[start : start + 1]).lower()) not in WORD_HEADERS:
        return words
    if start or "word" not in header:  # a list about plants may well begin with "seed"
        skipped = " and ".join(map(repr, words[: start + 1]))
        warnings.warn(
            f"{path}: {skipped} read as a heading, not as words.", InputWarning, stacklevel=2
        )
    return words[start + 1 :]


def _check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB, the limit for a word list.")


def _decode(path: Path, encoding: str | None) -> str:
    from charset_normalizer import from_path

    matches = from_path(path, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=1)
    if not matches:
        raise InputError(f"{path} is not text in {encoding or 'a known encoding'}; use UTF-8.")
    # The likeliest comes first, but text in another encoding is hardly ever valid UTF-8.
    return str(max(matches, key=lambda match: "utf_8" in match.could_be_from_charset))


def read_json(path: Path, encoding: str | None = None) -> Any:
    """The content of a JSON file, in which no name may be repeated."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            names = [name for name, _ in pairs]
            raise InputError(f"{path}: the class {max(names, key=names.count)!r} is there twice.")
        return found

    _check_size(path)
    try:
        return json.loads(_decode(path, encoding), object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg}).") from error


def _is_header(cells: Iterable[object]) -> bool:
    return any(str(cell).strip('" ').lower() == "word" for cell in cells)


def _sheet_rows(path: Path) -> list[Row]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError(f"{path} is not an Excel workbook: {error}") from error
    sheets = [list(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]
    book.close()
    filled = [rows for rows in sheets if any(map(any, rows))]
    headed = [rows for rows in filled if any(map(_is_header, rows[:5]))]
    if len(filled := headed or filled) != 1:
        raise InputError(
            f"{path} has {len(filled)} sheets that could be the list; keep one, or head only one "
            "with `word`."
        )
    cells = (["" if cell is None else str(cell) for cell in row] for row in filled[0])
    return list(enumerate(cells, 1))


def _text_rows(path: Path, text: str) -> list[Row]:
    lines = text.splitlines()[:1000]

    def likelihood(mark: str) -> tuple[bool, int]:
        """A header that it parts decides; otherwise, the number of lines that have it."""
        is_header = any(_is_header(line.split(mark)) for line in lines[:20] if mark in line)
        return is_header, sum(mark in line for line in lines)

    separator = max(",;\t|", key=likelihood)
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
