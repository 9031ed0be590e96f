"""What `expand` writes: a sheet for the user to mark, or the finished dictionary."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from wordclass._support.csv_text import write_csv
from wordclass._support.paths import atomic, refuse_overwriting, write_text
from wordclass.errors import InputError
from wordclass.expansion.dictionary import liwc
from wordclass.inputs.word_files import clean, read_rows
from wordclass.inputs.word_tables import read_mark

SHEET_FORMAT = 2
_COLUMNS = ["word", "score", "keep", "typicality", "forms", "nearest_seeds", "origin"]
_SEALED = ("word", "keep", "forms")
_LONGEST_CELL = 32_767  # Excel's limit


def forms_in(word: str, cell: str) -> list[str]:
    """A word, and the forms that a cell lists for it."""
    listed = [] if cell == word else map(clean, cell.split(","))
    return list(dict.fromkeys(filter(None, [word, *listed])))


def whole_sheet(table: pd.DataFrame) -> pd.DataFrame:
    """The suggestions that `expand` returned, and then the words that it was given, marked."""
    if "settings" not in table.attrs:
        raise InputError("A sheet is made from a table that `expand` returned.")
    given = pd.DataFrame(table.attrs["given"]).assign(origin="given")
    sheet = pd.concat([table.round(3).assign(origin="suggested"), given], ignore_index=True)
    columns = dict.fromkeys(["class"] * ("class" in table) + _COLUMNS + list(table))
    sheet = sheet.reindex(columns=list(columns))
    sheet["keep"] = sheet["keep"].astype(object).fillna("").map(str)
    for mark in sheet["keep"].unique():
        if mark and read_mark(mark) is None:
            raise InputError(f"keep is {mark!r}; write yes, no or nothing.")
    return sheet.fillna({"nearest_seeds": ""})


def _seal(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = (clean(row[header.index(name)]) for row in rows for name in _SEALED)
    return hashlib.sha256("\n".join([*header, *cells]).encode()).hexdigest()[:8]


def _is_untouched(path: Path) -> bool:
    """Whether a file is a sheet of ours that holds no mark or change of the user's."""
    try:
        header, *rows = (row for _, row in read_rows(path))
        return json.loads(rows[0][-1])["seal"] == _seal(header, rows)
    except (ValueError, LookupError, TypeError):
        return False


def check_sheet_path(path: Path, inputs: Iterable[str | Path | None]) -> None:
    """Refuse a name of another kind, an input, and any sheet that holds somebody's work."""
    if path.suffix.lower() not in (".csv", ".xlsx", ".dic"):
        raise InputError(f"{path}: the name must end in .csv or .xlsx, or in .dic.")
    refuse_overwriting([path], (Path(source) for source in inputs if source))
    is_sheet = path.suffix.lower() != ".dic"
    if is_sheet and path.is_file() and path.stat().st_size and not _is_untouched(path):
        raise InputError(f"{path} holds marks or other work; delete it, or use another name.")


def write_sheet(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write what `expand` returned as a CSV or xlsx sheet, or its accepted words as a `.dic`."""
    sheet, path = whole_sheet(table), Path(path)
    check_sheet_path(path, table.attrs["inputs"])
    if path.suffix.lower() == ".dic":
        return _write_dictionary(sheet, table.attrs["settings"]["category"], path)
    sheet["settings"] = ""
    settings = {"format": SHEET_FORMAT, **table.attrs["settings"]}
    # Marks that were made in a table are in no other file, so their sheet is never replaced.
    if "keep" not in table and not table.attrs["from_table"]:
        settings["seal"] = _seal(list(sheet), sheet.to_numpy().tolist())
    sheet["settings"] = json.dumps(settings, ensure_ascii=False)
    if path.suffix.lower() == ".xlsx":
        return _write_workbook(sheet, path)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    write_csv([sheet], path, "utf-8" if sheet.to_csv().isascii() else "utf-8-sig")


def _write_dictionary(sheet: pd.DataFrame, category: str, path: Path) -> None:
    marks = sheet["keep"].map(read_mark)
    names = sheet.get("class", [category or path.stem] * len(sheet))
    kept: dict[str, dict[str, list[str]]] = {name: {} for name in names}
    rejected: dict[str, list[str]] = {name: [] for name in names}
    for name, word, forms, mark in zip(names, sheet["word"], sheet["forms"], marks, strict=True):
        if mark:
            kept[name][word] = forms_in(word, forms)
        elif mark is not None:
            rejected[name].append(word)
    text = liwc(kept, rejected)
    if path.is_file() and path.read_bytes() not in (b"", text.encode()):
        raise InputError(f"{path} exists, and may hold your work; delete it, or use another name.")
    write_text(path, text)


def _write_workbook(sheet: pd.DataFrame, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    page = book.active
    for row in [list(sheet), *sheet.itertuples(index=False)]:
        for text in map(str, row):
            if len(text) > _LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(text):
                raise InputError(f"A workbook's cell cannot hold {text[:30]!r}...; write a .csv.")
        page.append([None if value == "" or pd.isna(value) else value for value in row])
    for column in page.columns:
        longest = max(len(str(cell.value or "")) for cell in column)
        page.column_dimensions[column[0].column_letter].width = min(45, longest + 3)
        for cell in column:
            if isinstance(cell.value, str):  # or `=1+1` would be a formula
                cell.data_type, cell.number_format = "s", "@"
    page.freeze_panes = "A2"
    with atomic(path) as scratch:
        book.save(scratch)
