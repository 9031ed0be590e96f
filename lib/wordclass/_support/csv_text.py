"""Write CSV in which a word such as `=1+1` stays text in a spreadsheet, and read it back."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from wordclass._support.paths import atomic

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def escape(cell: object) -> str:
    """Put an apostrophe before text that a spreadsheet would evaluate."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else str(cell)


def unescape(cell: str) -> str:
    """The inverse of `escape`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_text(table: "pd.DataFrame", header: bool = True) -> str:
    """A table as CSV, with its text escaped."""
    text = table.select_dtypes(exclude="number").astype(object)
    safe = table.assign(**{name: text[name].map(escape, "ignore") for name in text})
    return safe.to_csv(header=header and [*map(escape, table)], index=False, lineterminator="\n")


def write_csv(parts: Iterable["pd.DataFrame"], path: Path, encoding: str = "utf-8") -> None:
    """Write the parts of a table one after another, atomically."""
    with atomic(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        file.writelines(csv_text(part, number == 0) for number, part in enumerate(parts))
