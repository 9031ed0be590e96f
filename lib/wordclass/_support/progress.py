"""A progress bar with the time left, for a terminal, a log or a notebook."""

import os
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

HEADLESS = "WORDCLASS_HEADLESS"
"""For the kernels of `wordclass study`: a folder where each tells its one bar how far it is."""


class _CellOutput:
    """A file that shows its last line in a notebook, and leaves nothing behind."""

    encoding = "utf-8"
    handle: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        content = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle:
            self.handle.update(content, raw=True)
        elif content:
            self.handle = display(content, raw=True, display_id=True)


class _LastLine:
    """A file that keeps only its last line."""

    def write(self, text: str) -> None:
        Path(os.environ[HEADLESS], f"{os.getpid()}.status").write_text(text.strip(), "utf-8")


def statuses(folder: Path) -> list[str]:
    """What the kernels that report to a folder are doing."""
    lines = (path.read_text("utf-8", "replace") for path in sorted(folder.glob("*.status")))
    return [line for line in lines if line]


def progress_bar(
    description: str, total: int, done: int = 0, unit: str = "class", **options: Any
) -> tqdm:
    """A bar that appears once the work has taken a second."""
    file: Any = sys.stderr
    if HEADLESS in os.environ:
        file, options["bar_format"] = _LastLine(), "{desc} {n}/{total}, {remaining}"
    elif "ipykernel" in sys.modules and hasattr(sys.stdout, "pub_thread"):
        file = _CellOutput()
    live = file is not sys.stderr or file.isatty()
    usual = {"leave": False, "delay": 1, "smoothing": 0.05, "mininterval": 0.2 if live else 5}
    return tqdm(
        desc=description, total=total, initial=done, unit=unit, file=file, **usual | options
    )
