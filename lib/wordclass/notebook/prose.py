"""Sentences and pictures that a cell shows."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from IPython.display import Image, Markdown, display

from wordclass._support.paths import atomic


def say(text: str) -> None:
    """Show a sentence computed from the run; words in it stay text, and are never markup."""
    display(Markdown(re.sub(r"[\\`*_\[\]<>&$~|#]", lambda mark: f"&#{ord(mark[0])};", text)))


def listing(items: Iterable[object]) -> str:
    """Items as they are listed in a sentence."""
    *first, last = [*map(str, items)] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def figure_png(figure: Any) -> bytes:
    """A figure as a picture that is the same in every run."""
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=110, metadata={"Software": None})
    return image.getvalue()


def show(figure: Any, keep: Path | None = None) -> None:
    """Show a figure, with its title for those who cannot see it; and perhaps save it."""
    display(Image(image := figure_png(figure), alt=figure.get_suptitle()))
    if keep:
        with atomic(keep) as path:
            path.write_bytes(image)
