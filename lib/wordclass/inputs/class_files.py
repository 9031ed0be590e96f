"""Read classes: JSON, or a table with a `class,word` pair a row or with a column a class."""

import unicodedata
from pathlib import Path
from typing import Any

from wordclass.errors import InputError
from wordclass.inputs.word_files import Row, is_json, one_column, read_json, read_rows

_CLASS_HEADERS = ("class", "category")


def read_classes(path: Path, encoding: str | None = None) -> Any:
    """Each class's words as they stand in a file."""
    if not is_json(path):
        return _table(path, read_rows(path, encoding))
    found = read_json(path, encoding)
    return {path.stem: found} if isinstance(found, list) else found


def _table(path: Path, rows: list[Row]) -> dict[str, list[str]]:
    for start, (_, row) in enumerate(rows[:20]):
        header = [cell.lower() for cell in row]
        if "word" in header and (names := [name for name in _CLASS_HEADERS if name in header]):
            return _pairs(path, rows[start:], header.index(names[0]), header.index("word"))
    # A title has one cell; the header is the first row with more.
    wide = [number for number, (_, row) in enumerate(rows) if sum(map(bool, row)) > 1]
    if not wide:
        return {path.stem: one_column(path, rows)}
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
