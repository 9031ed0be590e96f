"""Figures about KRR and `expand`."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from wordclass.plots.style import COLOURS, GREY, canvas, intervals, legend_below


def ratios(table: pd.DataFrame, baseline: str) -> Figure:
    """Each method's MRR as a multiple of a baseline's."""
    low, high = table["ratio"].min(), table["ratio"].max()
    title = f"KRR scores from {low:.2f} to {high:.2f} times {baseline}, by what it is given"
    figure, (ax,) = canvas(title, (8.5, 3))
    intervals(ax, table, "ratio", [COLOURS["KRR"]] * len(table))
    ax.axvline(1, color=COLOURS[baseline], label=baseline)
    ax.set_xlabel(f"MRR, as a multiple of {baseline}'s")
    legend_below(figure, ax)
    return figure


def by_seeds(tables: Mapping[str, pd.DataFrame]) -> Figure:
    """Both methods on both measures, by the number of seeds. The band is the ratio's interval."""
    least = min(table["ratio"].min() for table in tables.values())
    title = f"expand is {'ahead of' if least > 1 else 'not always ahead of'} most_similar"
    title += " at every size" * bool(least > 1)
    figure, axes = canvas(title, (9, 0.9 + 2.6 * len(tables)), len(tables), 2, sharex=True)
    panels = [(n, m, rows) for n, table in tables.items() for m, rows in table.groupby("measure")]
    for ax, (name, measure, rows) in zip(axes, panels, strict=True):
        x, base = rows.index.get_level_values("seeds"), rows["most_similar"]
        ax.plot(x, rows["expand"], "o-", color=COLOURS["KRR"], label="expand")
        band = base * rows["low"], base * rows["high"]
        ax.fill_between(
            x, *band, color=COLOURS["KRR"], alpha=0.2, lw=0, label="95% interval of the gain"
        )
        ax.plot(x, base, "s--", color=COLOURS["CENT"], label="most_similar")
        ax.set(ylabel=measure, ylim=(0, None), xscale="log")
        ax.set_title(name, size="medium")
    seeds = panels[0][2].index.get_level_values("seeds")
    for ax in axes[-2:]:
        ax.set_xticks(seeds, seeds)
        ax.minorticks_off()
        ax.set_xlabel("seeds")
    legend_below(figure, axes[0])
    return figure


def plausibility(table: pd.DataFrame, origin: str) -> Figure:
    """Each predictor's correlation with plausibility, on each subset of the pairs."""
    parts = dict(list(table.set_index("model").groupby("subset", sort=False)))
    overall = parts["all"]["correlation"]
    best, first = overall[overall.index.isin(list(COLOURS))].max(), overall.index[0]
    title = (
        f"Over all pairs, the best model reaches {best:.2f}, and the {first} {overall[first]:.2f}"
    )
    figure, axes = canvas(title, (10, 4.2), columns=len(parts), sharex=True, sharey=True)
    for ax, (name, rows) in zip(axes, parts.items(), strict=True):
        intervals(ax, rows, "correlation", label=origin)
        ax.axvline(0, color=GREY, lw=0.8)
        ax.set(title=f"{name}: {rows['pairs'].iloc[0]} pairs", xlabel="Spearman's correlation")
    legend_below(figure, axes[0])
    return figure


def fall_of_scores(words: pd.DataFrame) -> Figure:
    """The scores of `expand`'s list, by place."""
    first, last = words["score"].iloc[[0, -1]]
    figure, (ax,) = canvas(
        f"Down the list, the score falls from {first:.2f} to {last:.2f}", (7, 2.8)
    )
    ax.plot(range(1, len(words) + 1), words["score"], ".", ms=4, color=COLOURS["KRR"])
    ax.set(xlabel="place in the list", ylabel="score")
    return figure
