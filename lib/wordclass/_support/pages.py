"""The frame of the self-contained HTML pages that runs write."""

from html import escape
from pathlib import Path

from wordclass._support.paths import write_text

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td, th { padding: .1rem .7rem; text-align: right }
tr:has(th:not(:empty)) { border-top: 1px solid #ccc }
img { max-width: 100% }
"""


def number(value: float) -> str:
    """Three decimals, or five for a small p-value that would show as zero."""
    return f"{value:.5f}" if 5e-6 < abs(value) < 5e-4 else f"{value:.3f}"


def paragraph(text: str) -> str:
    """Plain text as a paragraph."""
    return f"<p>{escape(text)}</p>"


def write_page(path: Path, title: str, parts: list[str]) -> None:
    """Write a page from a plain-text title and pieces of HTML."""
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    lines = ["<!doctype html>", '<html lang="en">', head, f"<h1>{escape(title)}</h1>", *parts]
    write_text(path, "\n".join([*lines, "</html>\n"]))
