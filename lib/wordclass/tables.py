"""The paper's tables: mean MRR with its marks, our intervals, and reference figures beside it."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from wordclass import statistics
from wordclass.references import AVERAGE

_BASELINE = "CENT"


def by_class(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """A class-by-model table of MRR for each space, and for their average if there are several."""
    models = list(scores["model"].unique())
    tables = {
        str(name): rows.pivot(index="class", columns="model", values="mrr")[models]
        for name, rows in scores.groupby("vectors", sort=False)
    }
    if len(tables) > 1:
        name = AVERAGE if AVERAGE not in tables else f"{AVERAGE} of {', '.join(tables)}"
        tables[name] = pd.concat(tables.values()).groupby("class").mean()
    return tables


def _summarise(scores: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """One row of the paper's table, as a frame with a row for each model."""
    row = pd.DataFrame({"mrr": scores.mean(), "bold": False, "italic": False})
    row["low"], row["high"] = statistics.bootstrap_interval(
        scores.values, groups[scores.index].values
    )
    if len(row) > 1 and len(scores) >= statistics.classes_needed(len(row)):
        p = pd.DataFrame(statistics.randomization_test(scores.values), row.index, row.index)
        alike = p >= statistics.threshold(len(row))
        row["bold"], row["p_best"] = alike[row["mrr"].idxmax()], p[row["mrr"].idxmax()]
        if _BASELINE in p:
            row["italic"], row["p_cent"] = alike[_BASELINE], p[_BASELINE]
    return row


class Table(pd.DataFrame):
    """Mean MRR by space and model: a DataFrame that displays with marks, intervals and references.

    `details` has those as numbers, indexed by space and model.
    """

    _metadata = ["details", "caption"]
    details: pd.DataFrame
    caption: str

    def _lines(self, marks: Mapping[str, str], clean: Any) -> Iterator[list[str]]:
        """The cells of each displayed line."""

        def marked(cell: Any) -> str:
            text = f"{cell.mrr:.3f}"
            for mark, template in marks.items():
                text = template.format(text) if getattr(cell, mark) else text
            return text

        yield ["", "", *map(clean, self.columns)]
        for name in self.index:
            row = self.details.loc[name].loc[self.columns]
            yield [clean(name), "this run", *map(marked, row.itertuples())]
            if row["low"].notna().all():
                spans = (f"{c.low:.2f}-{c.high:.2f}".replace("0.", ".") for c in row.itertuples())
                yield ["", "95% interval", *spans]
            for reference in ("paper", "recorded"):
                if row[reference].notna().any():
                    yield [
                        "",
                        reference,
                        *("" if np.isnan(v) else f"{v:.3f}" for v in row[reference]),
                    ]

    def __repr__(self) -> str:
        lines = list(self._lines({"italic": "_{}_", "bold": "*{}*"}, str))
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ("  ".join(map(str.center, line, widths)).rstrip() for line in lines)
        caption = self.caption.replace("Bold", "*Bold*").replace("Italic", "_Italic_")
        return "\n".join([*text, "", caption])

    def _repr_html_(self) -> str:
        header, *lines = self._lines({"italic": "<i>{}</i>", "bold": "<b>{}</b>"}, escape)
        rows = ["".join(f"<th>{cell}</th>" for cell in header)]
        for name, *cells in lines:
            cell = "<td>{}</td>" if name else '<td style="color:#777"><small>{}</small></td>'
            rows.append(f"<th>{name}</th>" + "".join(map(cell.format, cells)))
        body = "\n".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table>\n{body}\n</table>\n<p><small>{escape(self.caption)}</small></p>"


def mrr_table(
    scores: pd.DataFrame, groups: pd.Series, paper: pd.DataFrame, recorded: pd.DataFrame
) -> Table:
    """Summarise per-class scores; `paper` is by space and model, and `recorded` is per class."""
    tables, record = by_class(scores), by_class(recorded)
    if set(record) != set(tables):  # an average over other spaces is another quantity
        record.pop(AVERAGE, None)
    rows = {name: _summarise(table, groups) for name, table in tables.items()}
    for name, row in rows.items():
        row["paper"] = paper.loc[name] if name in paper.index else np.nan
        row["recorded"] = record[name].mean() if name in record else np.nan
    table = Table({name: row["mrr"] for name, row in rows.items()}).T
    table = Table(table.rename_axis(index="vectors"))
    table.details = pd.concat(rows, names=["vectors", "model"])
    names = scores["class"].unique()
    table.caption = _caption(len(names), groups[names].nunique(), list(table.columns))
    if record:
        table.caption += (
            f" Recorded: the project's full run, on {recorded['class'].nunique()} classes."
        )
    return table


def _caption(classes: int, groups: int, models: list[str]) -> str:
    parts = [f"Mean reciprocal rank over {classes:,} class{'es' * (classes != 1)}."]
    needed = statistics.classes_needed(len(models))
    if len(models) > 1 and classes < needed:
        parts.append(f"No marks: under {needed} classes, no difference can be significant.")
    elif len(models) > 1:
        parts.append("Bold: the best, or not significantly different from it.")
        if _BASELINE in models:
            parts.append(f"Italic: {_BASELINE}, or not significantly different from it.")
    if groups < statistics.MIN_GROUPS:
        parts.append(f"No intervals: they need {statistics.MIN_GROUPS} unrelated classes.")
    elif groups < classes:
        parts.append(f"Intervals resample the {groups} groups of nested classes.")
    return " ".join(parts)
