"""Numbers and lists, as they stand in a sentence."""

from collections.abc import Iterable
from typing import Any


def number(value: float) -> str:
    """Three decimals, or five for a small p-value that would show as zero."""
    return f"{value:.5f}" if 5e-6 < abs(value) < 5e-4 else f"{value:.3f}"


def listing(items: Iterable[object]) -> str:
    """Items as they are listed in a sentence."""
    *first, last = [*map(str, items)] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def highest(values: Any, digits: int = 3) -> list[Any]:
    """The labels of a series' highest values. Values that look the same are tied."""
    return list(values.index[values.round(digits) == values.round(digits).max()])
