"""The one reader of tables of words: seeds, classes and sheets.

Every cell that has text is used, or its row or column is reported as skipped, or the file is
refused with the line.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordclass.errors import InputError, InputWarning
from wordclass.inputs.word_files import WORD_HEADERS, Row, read_rows

LAYOUTS = ("pairs", "columns", "rows")
SHEET_COLUMNS = ("score", "keep", "typicality", "forms", "nearest_seeds", "origin", "settings")
MARKS = dict.fromkeys(["yes", "y", "x", "1", "true", "keep", "✓"], True)
MARKS |= dict.fromkeys(["no", "n", "0", "false", "drop", "reject"], False)
_CLASS_HEADERS = ("class", "category")
_OTHER_HEADERS = {*_CLASS_HEADERS, *SHEET_COLUMNS, "note", "notes", "comment", "count", "frequency"}


class Entry(NamedTuple):
    """A word, its class, and whether it is kept: None if its row has a `keep` cell with no mark."""

    line: int
    name: str
    word: str
    keep: bool | None = True
    settings: str = ""
    forms: str = ""


def read_table(path: Path, encoding: str | None = None, layout: str | None = None) -> list[Entry]:
    """The words of a table. A list with no class names is one class, named for the file."""
    if layout not in (None, *LAYOUTS):
        raise InputError(f"The layout must be one of {', '.join(LAYOUTS)}, not {layout!r}.")
    rows = read_rows(path, encoding)
    entries = list(_Table(path, rows).entries(layout))
    for entry in entries:
        if "\n" in entry.name + entry.word:
            raise InputError(f"{path}, line {entry.line}: a word or a class has a line break.")
    return entries


def read_classes(path: Path, encoding: str | None, layout: str | None) -> dict[str, list[str]]:
    """Each class's words, less those that a `keep` column does not mark."""
    classes: dict[str, list[str]] = {}
    entries = read_table(path, encoding, layout)
    for entry in entries:
        if entry.keep:
            classes.setdefault(entry.name, []).append(entry.word)
    if unmarked := sum(not entry.keep for entry in entries):
        _skip(path, f"{unmarked:,} row(s) whose keep is not yes")
    return classes


def _skip(path: Path, what: str) -> None:
    warnings.warn(f"{path}: skipped {what}.", InputWarning, stacklevel=2)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def read_mark(cell: str) -> bool | None:
    return MARKS.get(cell.lower().removesuffix(".0"))


class _Table:
    def __init__(self, path: Path, rows: list[Row]) -> None:
        self.path, self.rows = path, rows

    def _error(self, row: Row, message: str) -> InputError:
        return InputError(f"{self.path}, line {row.line}: {message}")

    def _skip_rows(self, rows: list[Row], why: str) -> None:
        if rows:
            quoted = (f"line {row.line} ({', '.join(_filled(row))[:60]!r})" for row in rows)
            _skip(self.path, f"{', '.join(quoted)}, {why}")

    def entries(self, layout: str | None) -> Iterator[Entry]:
        rows = self.rows
        if _filled(rows[0]) == ["%"]:
            return self._liwc()
        start = None if layout in ("columns", "rows") else self._header()
        if start is not None:
            self._skip_rows(rows[:start], "read as a heading")
            return self._records(rows[start], rows[start + 1 :])
        if layout == "pairs":
            return self._records(Row(0, ["class", "word"]), rows)
        if layout == "rows":
            return self._class_a_row()
        wide = [number for number, row in enumerate(rows) if len(_filled(row)) > 1]
        if layout is None and (not wide or len(rows) == 1):
            return (Entry(row.line, self.path.stem, word) for row in rows for word in _filled(row))
        return self._class_a_column(wide[0] if wide else 0, guessed=layout is None)

    def _header(self) -> int | None:
        """The row that heads a column of words, if it cannot be a row of words itself."""
        for number, row in enumerate(self.rows[:20]):
            cells = [cell.lower() for cell in _filled(row)]
            if not set(cells).intersection(WORD_HEADERS):
                continue
            if set(cells) & _OTHER_HEADERS:
                return number
            # A list about plants may well have "seed", so only "word" can stand beside anything.
            plain = any("word" in cell for cell in cells if cell in WORD_HEADERS)
            titles = all(self._is_title(above, row, plain) for above in self.rows[:number])
            if titles and number <= 3 and (plain or len(cells) == 1):
                if not plain and not number:
                    self._skip_rows([row], "read as a heading")
                return number
        return None

    def _is_title(self, row: Row, header: Row, plain: bool) -> bool:
        first, *others = _filled(row)
        if others or len(_filled(header)) > 1:
            return len(_filled(row)) != len(_filled(header))
        return " " in first or (plain and first[0].isupper())

    def _records(self, header: Row, body: list[Row]) -> Iterator[Entry]:
        """A word a row, under a header."""
        self._skip_rows([row for row in body if row.cells == header.cells], "the header again")
        body = [row for row in body if row.cells != header.cells]
        if not body:
            raise self._error(header, "there are no words under its header.")
        columns = self._columns(header, body)
        spelt: dict[str, str] = {}
        for row in body:
            if any(row.cells[len(header.cells) :]):
                raise self._error(row, "more cells than the header; one word a row.")
            cells = {role: row.cell(column) for role, column in columns.items()}
            name, mark = cells.get("class", self.path.stem), cells.get("keep", "yes")
            if mark and read_mark(mark) is None:
                raise self._error(row, f"keep is {mark!r}; write yes, no or nothing.")
            if not cells["word"] and not cells.get("class") and not cells.get("keep"):
                self._skip_rows([row], "which has no word")
                continue
            if not name or not cells["word"]:
                raise self._error(row, f"no {'word' if name else 'class'} is given.")
            first = spelt.setdefault(
                unicodedata.normalize("NFKC", name).casefold().strip("."), name
            )
            if first != name:
                raise self._error(row, f"is {name!r} the class {first!r}? Use one name.")
            more = (cells.get(role, "") for role in ("settings", "forms"))
            yield Entry(row.line, name, cells["word"], read_mark(mark), *more)

    def _columns(self, header: Row, body: list[Row]) -> dict[str, int]:
        """Where each role's column is. The others are reported, or refused if they are marks."""
        names = [cell.lower() for cell in header.cells]
        roles = {"word": WORD_HEADERS, "class": _CLASS_HEADERS, "keep": ["keep"]}
        is_sheet = "settings" in names or "nearest_seeds" in names
        if is_sheet:
            roles |= {name: [name] for name in SHEET_COLUMNS}
        columns: dict[str, int] = {}
        for role, spellings in roles.items():
            for name in (name for name in spellings if name in names):
                columns.setdefault(role, names.index(name))
        # A sheet in format 1 has no `origin`, and its seeds stand only in its settings.
        needed = ["keep"] if "origin" in columns else ["keep", "settings"]
        lost = [name for name in needed if name not in columns]
        if is_sheet and len(lost) == 1:
            raise self._error(header, f"this sheet from `expand` has lost its `{lost[0]}` column.")
        for column, name in enumerate(header.cells):
            cells = {row.cell(column) for row in body} - {""}
            if cells and column not in columns.values():
                if "keep" not in columns and {*map(read_mark, cells)} == {True, False}:
                    advice = "If it marks the members, name it `keep`; if not, delete it."
                    raise self._error(header, f"the column {name!r} says yes or no. {advice}")
                _skip(self.path, f"column {column + 1} ({name!r})")
        return columns

    def _class_a_column(self, start: int, guessed: bool) -> Iterator[Entry]:
        header, *body = self.rows[start:]
        columns = {name: column for column, name in enumerate(header.cells) if name}
        if len(columns) < len(_filled(header)):
            raise self._error(header, "two columns have the same class name.")
        under = {n: [row.cell(c) for row in body if row.cell(c)] for n, c in columns.items()}
        if sum(map(bool, under.values())) < min(2, len(columns)) or start > 3:
            advice = "Write one word a line, or a class a column under its name."
            raise self._error(header, f"several cells, which do not head columns. {advice}")
        for name, words in under.items():
            if not words:
                _skip(self.path, f"column {columns[name] + 1} ({name!r}), which has no words")
            if guessed and 2 * len(set(words)) <= len(words) > 2:
                advice = "Give them the header `class,word`, or give --layout."
                raise self._error(header, f"{name!r} repeats itself, as in pairs. {advice}")
        self._skip_rows(self.rows[:start], "read as a heading")
        for column in range(max(len(row.cells) for row in body)):
            for row in (row for row in body if row.cell(column)):
                if not header.cell(column):
                    raise self._error(row, f"{row.cell(column)!r} has no class name above it.")
                yield Entry(row.line, header.cell(column), row.cell(column))

    def _class_a_row(self) -> Iterator[Entry]:
        self._skip_rows([row for row in self.rows if len(_filled(row)) == 1], "which has no words")
        for row in self.rows:
            if not row.cells[0]:
                raise self._error(row, "no class is given.")
            yield from (Entry(row.line, row.cells[0], word) for word in _filled(row)[1:])

    def _liwc(self) -> Iterator[Entry]:
        """Between two lines of `%`, a number and a name a line; then a word and its numbers."""
        lines = [(row, " ".join(_filled(row))) for row in self.rows[1:]]
        end = next((number for number, (_, text) in enumerate(lines) if text == "%"), None)
        if end is None:
            raise self._error(self.rows[0], "a LIWC dictionary needs a second line of `%`.")
        names = {}
        for row, text in lines[:end]:
            if not (match := re.fullmatch(r"(\d+) +(.+)", text)):
                raise self._error(row, "expected a category's number and its name.")
            names[int(match[1])] = match[2]
        unclear = []
        for row, text in lines[end + 1 :]:
            match = re.fullmatch(r"([^()<>]+?)((?: +\d+)+)", text)
            numbers = [*map(int, match[2].split())] if match else []
            if match and names.keys() >= set(numbers):
                yield from (Entry(row.line, names[number], match[1]) for number in numbers)
            else:
                unclear.append(row)
        self._skip_rows(unclear, "not a word and the numbers of its categories")
