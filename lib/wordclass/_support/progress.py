"""A progress bar with the time left, for a terminal, a log or a notebook."""

import os
import sys
from typing import Any

from tqdm import tqdm

from wordclass._support.processes import unbreakable

HEADLESS = "WORDCLASS_HEADLESS"
"""Set for the kernels of `wordclass study`, whose bars belong on its terminal."""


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


def progress_bar(description: str, total: int, done: int = 0, unit: str = "class") -> tqdm:
    """A bar that appears once the work has taken a second."""
    headless = HEADLESS in os.environ
    in_cell = "ipykernel" in sys.modules and hasattr(sys.stdout, "pub_thread") and not headless
    file: Any = (
        _CellOutput() if in_cell else unbreakable(sys.__stderr__) if headless else sys.stderr
    )
    live = in_cell or file.isatty()
    return tqdm(
        desc=description,
        total=total,
        initial=done,
        unit=unit,
        file=file,
        leave=False,
        delay=1,
        smoothing=0.05,
        mininterval=0.2 if live else 5,
        position=int(headless and live),
    )
