"""Mark `expand`'s suggestions in the browser, round after round, and save the list."""

import warnings
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from IPython.display import display

from wordclass._support.paths import atomic, checksum
from wordclass.errors import InputError
from wordclass.expansion.sheets import whole_sheet, write_sheet
from wordclass.notebook.prose import is_live, say

SHOWN = 15  # suggestions in a round, for each category


class Marker:
    """`grow` takes a marked table, and returns the next round's. `table` is the state so far."""

    def __init__(self, first: pd.DataFrame, grow: Callable[[pd.DataFrame], pd.DataFrame]) -> None:
        self._grow, self._saved = grow, dict[Path, str]()
        self.rows, self.so_far, self.message = widgets.VBox(), widgets.HTML(), widgets.HTML()
        self.next = widgets.Button(description="Next round", button_style="primary")
        self.file = widgets.Text("my_list.xlsx", description="file")
        self.save = widgets.Button(description="Save")
        self.next.on_click(lambda _: self._attempt(self._next_round))
        self.save.on_click(lambda _: self._attempt(self._save))
        self._offer(first)

    @property
    def table(self) -> pd.DataFrame:
        """This round's suggestions, with their marks."""
        marks = {row: buttons.value for row, buttons in self.marks.items()}
        return self._round.assign(keep=[marks.get(row, "") for row in self._round.index])

    def _offer(self, table: pd.DataFrame) -> None:
        self._round, self.marks, lines = table, {}, []
        shown = table.groupby("class").head(SHOWN) if "class" in table else table.head(SHOWN)
        for row, cells in shown.iterrows():
            options = {"yes": "yes", "no": "no", "not sure": ""}
            buttons = widgets.ToggleButtons(
                options=options, value="", style={"button_width": "6em"}
            )
            buttons.observe(lambda _: self._list(), "value")
            category = f"{cells['class']}: " if "class" in cells else ""
            word, forms = escape(category + cells["word"]), escape(cells["forms"])
            lines.append(
                widgets.HBox([buttons, widgets.HTML(f"<b>{word}</b> <small>{forms}</small>")])
            )
            self.marks[row] = buttons
        self.rows.children = lines
        self._list()

    def _list(self) -> None:
        kept = whole_sheet(self.table).query("keep == 'yes'").sort_values("origin", kind="stable")
        lists = (
            kept.groupby("class", sort=False) if "class" in kept else [("The list so far", kept)]
        )
        self.so_far.value = "".join(
            f"<p><b>{escape(name)} ({len(rows)}):</b> {escape(', '.join(rows['word']))}</p>"
            for name, rows in lists
        )

    def _attempt(self, action: Callable[[], str]) -> None:
        with warnings.catch_warnings(record=True, action="always") as cautions:
            try:
                said = action()
            except (InputError, OSError) as error:
                said = str(error)
        self.message.value = escape(" ".join([said, *(str(c.message) for c in cautions or [])]))

    def _next_round(self) -> str:
        self._offer(self._grow(self.table))
        return " ".join(self._round.attrs["notes"])

    def _save(self) -> str:
        path = Path(self.file.value.strip()).expanduser()
        if path.is_file() and self._saved.get(path) == checksum(path):  # ours, and unchanged
            with atomic(path) as scratch:
                write_sheet(self.table, scratch)
        else:
            write_sheet(self.table, path)
        self._saved[path] = checksum(path)
        return f"Saved {path}."


def mark(first: pd.DataFrame, grow: Callable[[pd.DataFrame], pd.DataFrame]) -> Any:
    """Show the form and return it; or, where nobody can click, say so."""
    if not is_live():
        return say("In JupyterLab, a form appears here. Without it, set accept and reject.")
    form = Marker(first, grow)
    controls = widgets.HBox([form.next, form.file, form.save])
    display(widgets.VBox([form.rows, controls, form.message, form.so_far]))
    return form
