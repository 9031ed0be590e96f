"""Turn a word list's file into JSON values or into rows of text, however it was saved."""

import csv
import io
import json
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from wordclass._support.csv_text import unescape
from wordclass.errors import InputError, InputWarning
from wordclass.inputs.forms import untagged

MAX_BYTES = 100_000_000
WORD_HEADERS = ("word", "words", "seed word", "seed words", "seed", "seeds", "term", "terms")
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932"]
# Excel's note of the separator, and the fence around a table that was pasted from Markdown.
_SYNTAX = re.compile(r"sep=.?|```\w*", re.IGNORECASE)
_END = "\x03"


class Row(NamedTuple):
    """The line on which a row starts, and its cells."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """A cell, which is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""


def clean(text: str) -> str:
    """A word without stray spaces, in Unicode's composed form."""
    return unicodedata.normalize("NFC", text.strip())


def is_json(path: Path) -> bool:
    """Whether to read a file with `read_json`, and not as a table."""
    return path.suffix.lower() == ".json"


def read_rows(path: Path, encoding: str | None = None) -> list[Row]:
    """The rows of a table that have any text, without stray spaces."""
    _check_size(path)
    is_book = path.suffix.lower() == ".xlsx"
    rows = _sheet_rows(path) if is_book else _text_rows(path, _decode(path, encoding))
    rows = [Row(line, [*map(clean, cells)]) for line, cells in rows]
    rows = [row for row in rows if any(row.cells) and not _SYNTAX.fullmatch("".join(row.cells))]
    if not rows:
        raise InputError(f"{path} is empty.")
    return rows


def read_json(path: Path, encoding: str | None = None) -> Any:
    """The content of a JSON file, in which no name may be repeated."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        if len(found) < len(pairs):
            names = [name for name, _ in pairs]
            raise InputError(f"{path}: the class {max(names, key=names.count)!r} is there twice.")
        return found

    _check_size(path)
    try:
        return json.loads(_decode(path, encoding), object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not JSON ({error.msg}).") from error


def _check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB, the limit for a word list.")


def _decode(path: Path, encoding: str | None) -> str:
    if encoding:
        try:
            return path.read_text(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise InputError(
                f"{path} cannot be read with --encoding {encoding}: {error}"
            ) from error
    from charset_normalizer import from_path

    matches = from_path(path, cp_isolation=_ENCODINGS, threshold=1)
    if not matches:
        raise InputError(f"{path} is not text in a known encoding; use UTF-8, or give --encoding.")
    # The likeliest comes first, but text in another encoding is hardly ever valid UTF-8.
    return str(max(matches, key=lambda match: "utf_8" in match.could_be_from_charset))


def _has_header(cells: Iterable[str]) -> bool:
    return any(cell.strip('" ').lower() == "word" for cell in cells)


def _sheet_rows(path: Path) -> list[Row]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError(f"{path} is not an Excel workbook: {error}") from error
    filled = {}
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state a size of one cell
        rows = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
        if any(map(any, rows)):
            filled[sheet.title] = rows
    book.close()
    titles = [title for title in filled if any(map(_has_header, filled[title][:5]))] or [*filled]
    if len(titles) != 1:
        raise InputError(
            f"{path} has {len(titles)} sheets that could be the list; keep one, or head only one "
            "with `word`."
        )
    for title in filled.keys() - titles:
        warnings.warn(f"{path}: skipped the sheet {title!r}.", InputWarning, stacklevel=2)
    return [Row(line, cells) for line, cells in enumerate(filled[titles[0]], 1)]


def _text_rows(path: Path, text: str) -> list[Row]:
    lines = text.splitlines()[:1000]

    def likelihood(mark: str) -> tuple[bool, int]:
        """A header that it parts decides; otherwise, the number of lines that have it."""
        parts_header = any(_has_header(line.split(mark)) for line in lines[:20] if mark in line)
        return parts_header, sum(mark in untagged(line.strip()) for line in lines)

    separator = max(",;\t|", key=likelihood)
    # A quote that is never closed swallows the last line, which is ours.
    file = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [*map(unescape, cells)]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}.") from error
    if rows[-1].cells != [_END]:
        raise InputError(f"{path}, line {rows[-1].line}: a quote is not closed.")
    return rows[:-1]
