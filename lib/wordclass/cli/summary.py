"""What the notebooks of a study reported, as text and as a page."""

import json
import os
from html import escape
from pathlib import Path
from typing import Any

from wordclass._support.pages import paragraph, write_page
from wordclass._support.paths import NOTEBOOKS
from wordclass.protocol.agreement import Agreement
from wordclass.protocol.references import RECORDING


class Summary:
    """`must_compare` makes it a failure that no score was compared with the record."""

    def __init__(
        self, folder: Path, ran: list[Path], skipped: list[str], must_compare: bool
    ) -> None:
        files = (folder / "summaries" / f"{notebook.stem}.json" for notebook in ran)
        noted = [json.loads(file.read_bytes()) for file in files]

        def gathered(kind: str) -> list[Any]:
            return [item for of_notebook in noted for item in of_notebook[kind]]

        self.folder, self.ran, self.tables = folder, ran, gathered("tables")
        self.missing = list(dict.fromkeys(gathered("missing")))
        self.agreement = Agreement.total(gathered("agreements"))
        self.lines = [*skipped, *dict.fromkeys(gathered("notes")), *self.missing]
        checked = must_compare or self.agreement.compared > 0
        self.reproduces = self.agreement.passes or not checked
        if checked or (self.tables and not os.environ.get(RECORDING)):
            self.lines.append(str(self.agreement))

    def __str__(self) -> str:
        tables = (f"\n{table['title']}\n\n{table['text']}" for table in self.tables)
        return "\n".join([*tables, "", *self.lines])

    def write(self, title: str) -> None:
        """Write the run's first page."""
        names = (path.relative_to(NOTEBOOKS).with_suffix("").as_posix() for path in self.ran)
        parts = [
            "<ul>",
            *(f'<li><a href="notebooks/{n}.html">{n}</a></li>' for n in names),
            "</ul>",
        ]
        for table in self.tables:
            parts += [f"<h2>{escape(table['title'])}</h2>", table["html"]]
        write_page(self.folder / "index.html", title, [*parts, *map(paragraph, self.lines)])
