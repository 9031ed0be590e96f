"""Arrays in a `.npz.xz` file, and a sorted table as such arrays, far smaller than its text."""

import io
import lzma
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wordclass._support.paths import atomic


def write_arrays(path: Path, arrays: dict[str, Any]) -> None:
    """Store some arrays by name."""
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    with atomic(path) as scratch:
        scratch.write_bytes(lzma.compress(packed.getvalue(), preset=9 | lzma.PRESET_EXTREME))


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    """The inverse of `write_arrays`."""
    return dict(np.load(io.BytesIO(lzma.decompress(path.read_bytes()))))


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Store text as its distinct values and each row's step through them, and numbers by byte."""
    arrays = {}
    for name, column in table.items():
        if not pd.api.types.is_integer_dtype(column):
            codes, values = pd.factorize(column, sort=True)
            arrays[f"{name}.values"] = np.frombuffer("\n".join(values).encode(), np.uint8)
            column = np.diff(codes, prepend=0) % len(values)
        # Most numbers are small, so their higher bytes make long runs of zeros.
        arrays[str(name)] = np.asarray(column, "<u4").reshape(-1, 1).view(np.uint8).T.copy()
    write_arrays(path, arrays)


def read_table(path: Path) -> pd.DataFrame:
    """The inverse of `write_table`."""
    arrays, columns = read_arrays(path), {}
    for name in (name for name in arrays if "." not in name):
        column = arrays[name].T.copy().view("<u4")[:, 0].astype(np.int64)
        if f"{name}.values" in arrays:
            values = pd.Index(arrays[f"{name}.values"].tobytes().decode().split("\n"))
            column = values[column.cumsum() % len(values)]
        columns[name] = column
    return pd.DataFrame(columns)
