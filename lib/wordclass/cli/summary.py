"""What the notebooks of a study reported, in a screenful."""

import json
import os
import textwrap
from pathlib import Path
from typing import Any

import pandas as pd

from wordclass.protocol.agreement import Agreement
from wordclass.protocol.references import RECORDING

WIDTH, MOST_REMARKS = 100, 14  # columns, and lines


class Summary:
    """`must_compare` makes it a failure that no score was compared with the record."""

    def __init__(
        self, folder: Path, ran: list[Path], skipped: list[str], must_compare: bool
    ) -> None:
        files = (folder / "summaries" / f"{notebook.stem}.json" for notebook in ran)
        noted = [json.loads(file.read_bytes()) for file in files]

        def gathered(kind: str) -> list[Any]:
            return [item for of_notebook in noted for item in of_notebook[kind]]

        self.headline, self.verdicts = gathered("headline"), gathered("verdicts")
        self.missing = list(dict.fromkeys(gathered("missing")))
        self.agreement = Agreement.total(gathered("agreements"))
        self.remarks = [*skipped, *self.missing, *dict.fromkeys(gathered("notes"))]
        checked = must_compare or self.agreement.compared > 0
        self.reproduces = self.agreement.passes or not checked
        self.check = []
        if checked:
            verb = "reproduces" if self.reproduces else "does not reproduce"
            self.check = [f"This run {verb} the record: {self.agreement}"]
        elif self.headline and not os.environ.get(RECORDING):
            self.check = [str(self.agreement)]

    def about(self, profile: str) -> list[str]:
        """Sentences for the run's first page."""
        return [f"These pages are a {profile} run of the study.", *self.check, *self.remarks]

    def _table(self) -> list[str]:
        if not self.headline:
            return []
        rows = {(name[:16], origin): scores for name, origin, scores in self.headline}
        table = pd.DataFrame(rows).T.to_string(float_format="{:.3f}".format, na_rep="")
        return ["Mean reciprocal rank, averaged over the spaces", *table.splitlines(), ""]

    def __str__(self) -> str:
        def wrapped(sentences: list[str]) -> list[str]:
            return [line for text in sentences for line in textwrap.wrap(text, WIDTH)]

        remarks = wrapped(self.remarks)
        if len(remarks) > MOST_REMARKS:
            remarks[MOST_REMARKS - 1 :] = ["The rest is on the first page."]
        return "\n".join([*self._table(), *wrapped(self.verdicts + self.check)[:6], *remarks])
