"""The paper's tables: mean MRR with its marks, our intervals, and reference figures beside it."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from wordclass._support.wording import number
from wordclass.protocol import statistics
from wordclass.protocol.references import AVERAGE

FRESH, RECORDED = "this run", "recorded"
_BASELINE = "CENT"


def pivot(
    scores: pd.DataFrame, each: str = "vectors", columns: str = "model"
) -> dict[str, pd.DataFrame]:
    """For each space, a table of MRR with a row for each class and a column for each model."""
    order = list(scores[columns].unique())
    return {
        str(name): rows.pivot(index="class", columns=columns, values="mrr")[order]
        for name, rows in scores.groupby(each, sort=False)
    }


def by_class(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The table of each space, and that of their average if there are several."""
    tables = pivot(scores)
    if len(tables) > 1:
        name = AVERAGE if AVERAGE not in tables else f"{AVERAGE} of {', '.join(tables)}"
        tables[name] = pd.concat(tables.values()).groupby("class").mean()
    return tables


def _summarise(scores: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """One row of the paper's table, as a frame with a row for each model."""
    row = statistics.means(scores, groups, "mrr").assign(bold=False, italic=False)
    if len(row) > 1 and len(scores) >= statistics.classes_needed(len(row)):
        p = pd.DataFrame(statistics.randomization_test(scores.values), row.index, row.index)
        alike = p >= statistics.threshold(len(row))
        row["bold"], row["p_best"] = alike[row["mrr"].idxmax()], p[row["mrr"].idxmax()]
        if _BASELINE in p:
            row["italic"], row["p_cent"] = alike[_BASELINE], p[_BASELINE]
    return row


def _repeats(row: pd.DataFrame, source: str) -> bool:
    return source == RECORDED and row[source].round(3).equals(row.iloc[:, 0].round(3))


class Table(pd.DataFrame):
    """A figure for each space and model, which displays with marks, intervals and references.

    `details` has those as numbers, indexed by space and model; its first column is the figure.
    """

    _metadata = ["details", "caption"]
    details: pd.DataFrame
    caption: str

    @classmethod
    def of(cls, details: pd.DataFrame, caption: str, origin: str = FRESH) -> "Table":
        """Lay out the details, in their order."""
        rows, models = (details.index.unique(level) for level in (0, 1))
        table = cls(details.iloc[:, 0].unstack().loc[rows, models].rename_axis(columns=None))
        table.details, table.caption, table.attrs["origin"] = details, caption, origin
        return table

    def flat(self) -> pd.DataFrame:
        """The details and the caption as a plain table, which `Table.from_flat` reads."""
        return self.details.reset_index().assign(caption=self.caption)

    @classmethod
    def from_flat(cls, flat: pd.DataFrame, origin: str) -> "Table":
        """The inverse of `flat`."""
        details = flat.set_index(list(flat.columns[:2]))
        return cls.of(details, flat["caption"].iloc[0], origin)

    def _lines(self, marks: Mapping[str, str], clean: Any) -> Iterator[list[str]]:
        """The cells of each displayed line."""

        def marked(cell: Any) -> str:
            text = "undefined" if np.isnan(cell[1]) else f"{cell[1]:.3f}"
            for mark, template in marks.items():
                text = template.format(text) if getattr(cell, mark, False) else text
            return text

        def span(cell: Any) -> str:
            digits = 3 if (self.details["high"] - self.details["low"]).min() < 0.015 else 2
            ends = (f"{end:.{digits}f}".replace("0.", ".") for end in (cell.low, cell.high))
            return "" if np.isnan(cell.low) else (" to " if cell.low < 0 else "-").join(ends)

        yield [clean(self.index.name), "", *map(clean, self.columns)]
        for name in self.index:
            row = self.details.loc[name].loc[self.columns]
            yield [clean(str(name)), self.attrs["origin"], *map(marked, row.itertuples())]
            if row["low"].notna().any():
                yield ["", clean("95% interval"), *map(span, row.itertuples())]
            for source in ("paper", "recorded"):
                if source in row and row[source].notna().any() and not _repeats(row, source):
                    yield ["", source, *("" if np.isnan(v) else f"{v:.3f}" for v in row[source])]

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


def _escape_latex(text: str) -> str:
    names = {"\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum"}
    names |= {"<": "textless", ">": "textgreater", "|": "textbar"}
    return re.sub(
        r"[\\~^<>|&%$#_{}]",
        lambda m: f"\\{names[m[0]]}{{}}" if m[0] in names else f"\\{m[0]}",
        text,
    )


def latex(table: pd.DataFrame) -> str:
    """Any table as a `tabular` for the booktabs package; a `Table` keeps its marks."""
    if not isinstance(table, Table):
        flat = table.reset_index(drop=not any(table.index.names))
        return flat.to_latex(index=False, escape=True, float_format=number, na_rep="")
    marks = {"italic": r"\textit{{{}}}", "bold": r"\textbf{{{}}}"}
    header, *lines = table._lines(marks, _escape_latex)
    frame = pd.DataFrame(lines, columns=header)
    return frame.to_latex(index=False, column_format="ll" + "c" * len(table.columns))


def captioned_latex(table: Table, data_set: str) -> str:
    """A table as a float for a paper."""
    caption = _escape_latex(f"{data_set}. {table.caption}")
    body = latex(table)
    return f"\\begin{{table*}}\n\\centering\\small\n{body}\\caption{{{caption}}}\n\\end{{table*}}\n"


def mrr_table(
    tables: Mapping[Any, pd.DataFrame],
    groups: pd.Series,
    paper: pd.DataFrame,
    record: Mapping[Any, pd.DataFrame],
    rows_are: str = "vectors",
) -> Table:
    """A row for each class-by-model table; `record` has the same for the recorded run."""
    rows = {name: _summarise(table, groups) for name, table in tables.items()}
    for name, row in rows.items():
        row["paper"] = paper.loc[name] if name in paper.index else np.nan
        row["recorded"] = record[name].mean() if name in record else np.nan
    first = next(iter(tables.values()))
    caption = _caption(len(first), groups[first.index].nunique(), list(first.columns))
    if record:
        caption += (
            f" Recorded: the project's full run, on {min(map(len, record.values()))} classes."
        )
    return Table.of(pd.concat(rows, names=[rows_are, "model"]), caption)


def _caption(classes: int, groups: int, models: list[str]) -> str:
    parts = [f"Mean reciprocal rank over {classes:,} class{'es' * (classes != 1)}."]
    needed = statistics.classes_needed(len(models))
    if len(models) > 1 and classes < needed:
        parts.append(f"No marks: telling {len(models)} models apart takes {needed} classes.")
    elif len(models) > 1:
        parts.append("Bold: the best, or not significantly different from it.")
        if _BASELINE in models:
            parts.append(f"Italic: {_BASELINE}, or not significantly different from it.")
    if groups < statistics.MIN_GROUPS:
        parts.append(f"No intervals: they need {statistics.MIN_GROUPS} unrelated classes.")
    elif groups < classes:
        parts.append(f"Intervals resample the {groups} groups of nested classes.")
    return " ".join(parts)
