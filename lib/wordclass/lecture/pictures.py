"""The lessons' pictures. A picture's title is the point that its lesson makes with it."""

from collections.abc import Mapping, Sequence
from itertools import cycle, product
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Bbox
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from wordclass.arrays import Matrix, Vector, unit
from wordclass.drawing import GREY, canvas, legend_below, plain
from wordclass.inputs.space import Space
from wordclass.lecture.counting import Counts
from wordclass.lecture.vectors import cosine, known_words, nearest

PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#8C6200", "#000000"]
MARKERS = "os^Dv*"
LABEL_SIZE = 13  # points; a word must be legible from the back of a room
_HEAD = 14  # the size of an arrowhead, in points
_SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
_GAPS = (5, 10, 18, 30)  # points from a word's place to its label

type Arrow = tuple[Vector, Vector]  # a tail and a tip


def _arrow(ax: Any, tip: Any, colour: str, tail: Any = (0, 0)) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 1.8, "mutation_scale": _HEAD}
    ax.annotate("", tuple(tip), tuple(tail), arrowprops={"shrinkA": 0, "shrinkB": 0, **style})


def _square(centre: Vector, side: float) -> Bbox:
    return Bbox([centre - side / 2, centre + side / 2])


def _label(
    ax: Any,
    points: Matrix,
    words: Sequence[str],
    colours: Sequence[str],
    arrows: Sequence[Arrow] = (),
) -> None:
    """Write each word beside its point, clear of the arrows, the points and the other words.

    Call this last, when the axes have their limits. If no place is clear, the least crowded serves.
    """
    ax.figure.draw_without_rendering()
    pixels = ax.figure.dpi / 72
    room = ax.get_window_extent()
    taken = [_square(centre, 4 * pixels) for centre in ax.transData.transform(points)]
    shafts = []
    for arrow in arrows:
        tail, tip = ax.transData.transform(arrow)
        shafts.append(Path([tail, tip]))
        taken.append(_square(tip - 3 * pixels * unit(tip - tail), 8 * pixels))

    for point, word, colour in zip(points, words, colours, strict=True):
        text = ax.annotate(
            plain(word), point, (0, 0), textcoords="offset points", color=colour, size=LABEL_SIZE
        )
        text.set_in_layout(False)
        clashes = {}
        for gap, side in product(_GAPS, _SIDES):
            box = _place(text, gap, side)
            crossed = sum(shaft.intersects_bbox(box, filled=False) for shaft in shafts)
            outside = 4 - room.count_contains(box.corners())
            clashes[gap, side] = box.count_overlaps(taken) + crossed + outside
            if clashes[gap, side] == 0:
                break
        taken.append(_place(text, *min(clashes, key=clashes.__getitem__)))


def _place(text: Any, gap: int, side: tuple[int, int]) -> Bbox:
    x, y = side
    text.set_position((x * gap, y * gap))
    text.set_horizontalalignment({-1: "right", 0: "center", 1: "left"}[x])
    text.set_verticalalignment({-1: "top", 0: "center", 1: "bottom"}[y])
    return text.get_window_extent().padded(1)


def plot_arrows(tables: Mapping[str, pd.DataFrame], title: str) -> Figure:
    """A panel for each named table of two columns, with its rows as arrows from the origin."""
    figure, axes = canvas(title, (3 + 3.5 * len(tables), 3.8), columns=len(tables))
    for ax, (name, table) in zip(axes, tables.items(), strict=True):
        tips = table.to_numpy(float)
        for tip, colour in zip(tips, cycle(PALETTE)):
            _arrow(ax, tip, colour)
        ax.update_datalim([(0, 0), *tips])
        ax.margins(0.16)
        # The two axes have one scale, so that angles and distances are what they seem.
        ax.set_aspect("equal", adjustable="datalim")
        ax.autoscale_view()
        ax.set(xlabel=plain(table.columns[0]), ylabel=plain(table.columns[1]))
        ax.set_title(name, size="medium")
    for ax, table in zip(axes, tables.values(), strict=True):
        tips = table.to_numpy(float)
        colours = [PALETTE[row % len(PALETTE)] for row in range(len(tips))]
        arrows = [(np.zeros(2), tip) for tip in tips]
        _label(ax, tips, list(table.index.astype(str)), colours, arrows)
    return figure


def plot_angles() -> Figure:
    """Four pairs of arrows, and their cosines."""
    title = "The cosine depends on the angle alone (an illustration)"
    figure, axes = canvas(title, (9.5, 2), columns=4, sharex=True, sharey=True)
    first = np.array([1, 0])
    others = np.array([(0.6, 0), (0.5, 0.5), (0, 0.9), (-0.7, 0.4)])
    for ax, other in zip(axes, others, strict=True):
        _arrow(ax, first, PALETTE[0])
        _arrow(ax, other, PALETTE[1])
        ax.set(xlim=(-0.8, 1.1), ylim=(-0.2, 1), aspect="equal")
        ax.set_title(f"cosine {cosine(first, other):.2f}")
        ax.set_axis_off()
    return figure


def plot_sparsity(counts: Counts, shown: int = 600) -> Figure:
    """A dot for each cell that is not zero, in a sample of about `shown` rows and columns."""
    size = len(counts.words)
    zeros = 1 - counts.matrix.nnz / size**2
    figure, (ax,) = canvas(f"{zeros:.1%} of the matrix is zeros", (5, 4.2))
    step = max(1, size // shown)
    down, across = counts.matrix[::step, ::step].nonzero()
    ax.scatter(across * step, down * step, s=0.4, lw=0, color="black")
    ax.set(xlim=(0, size), ylim=(size, 0), aspect="equal")
    ax.set(xlabel="context, from frequent to rare", ylabel="word (a sample; a dot is a count)")
    return figure


def plot_heat(tables: Mapping[str, pd.DataFrame], title: str) -> Figure:
    """Small named tables side by side, darker where a number is larger. Infinities are blank.

    Each table has its own scale of shades.
    """
    shades = sns.light_palette("#56A5DC", as_cmap=True)  # black is legible on all of them
    figure, axes = canvas(title, (0.6 + 3.3 * len(tables), 2.7), columns=len(tables))
    for ax, (name, table) in zip(axes, tables.items(), strict=True):
        finite = table.where(np.isfinite(table))
        digits = ".0f" if finite.abs().max(axis=None) > 20 else ".2f"
        ink = {"color": "black"}
        sns.heatmap(finite, annot=True, fmt=digits, annot_kws=ink, cmap=shades, cbar=False, ax=ax)
        ax.set_title(name, size="medium")
        ax.tick_params(labelrotation=0, length=0)
    return figure


def plot_bars(panels: Mapping[str, pd.Series], title: str) -> Figure:
    """A panel for each series, with a bar for each of its labels. Its key names the axis."""
    most = max(len(values) for values in panels.values())
    size = (3.5 + 2.3 * len(panels), 1.2 + 0.22 * most)
    figure, axes = canvas(title, size, columns=len(panels))
    for ax, (name, values) in zip(axes, panels.items(), strict=True):
        ax.barh([plain(str(label)) for label in values.index], values, color=PALETTE[0])
        ax.set_xlabel(plain(name))
        ax.invert_yaxis()
    return figure


def plot_dots(table: pd.DataFrame, title: str, xlabel: str) -> Figure:
    """A row of markers for each row of a table, with one kind of marker for each column."""
    figure, (ax,) = canvas(title, (8, 1.5 + 0.24 * len(table)))
    labels = [plain(str(label)) for label in table.index]
    rows = np.arange(len(table))
    # Each column sits at its own height in the row, so that equal values do not hide each other.
    nudges = np.linspace(-0.45, 0.45, table.shape[1] + 2)[1:-1]
    for name, nudge, colour, marker in zip(table, nudges, cycle(PALETTE), cycle(MARKERS)):
        ax.scatter(table[name], rows + nudge, 24, color=colour, marker=marker, label=name, zorder=3)
    ax.set_yticks(rows, labels)
    ax.update_datalim([(0, 0)])
    ax.autoscale_view()
    ax.set(xlabel=xlabel, ylim=(len(table) - 0.5, -0.5))
    ax.grid(axis="y", color="#eeeeee")
    legend_below(figure, ax)
    return figure


def plot_lines(
    panels: Sequence[pd.DataFrame], title: str, ylabel: str, log: bool = False
) -> Figure:
    """A panel for each table, with a line for each column along the table's index."""
    figure, axes = canvas(title, (5.5 + 1.3 * len(panels), 3.3), columns=len(panels), sharey=True)
    for ax, table in zip(axes, panels, strict=True):
        x = table.index
        if len(table) < 12 and not log:  # a few settings are spaced evenly
            x = x.map(str)
        for name, colour, marker in zip(table, cycle(PALETTE), cycle(MARKERS)):
            ax.plot(x, table[name], color=colour, marker=marker, ms=5, label=name)
        ax.set_xlabel(table.index.name)
        if log:
            ax.set_xscale("log")
            ax.xaxis.set_major_formatter("{x:.0f}")
    axes[0].set_ylabel(ylabel)
    if panels[0].shape[1] > 1:
        legend_below(figure, axes[0])
    return figure


def plot_ratings(panels: Mapping[str, pd.DataFrame], title: str) -> Figure:
    """A panel for each named table of pairs, with its `rating` against its `cosine`."""
    figure, axes = canvas(title, (1.5 + 4 * len(panels), 3.6), columns=len(panels))
    for ax, (name, table) in zip(axes, panels.items(), strict=True):
        ax.scatter(table["cosine"], table["rating"], s=7, color=PALETTE[0], lw=0)
        ax.set(title=name, xlabel="cosine", ylabel="people's mean rating")
    return figure


def plot_analogy(space: Space, words: Sequence[str], title: str) -> Figure:
    """Four words on a plane, with arrows from the first to the second and the third to the fourth.

    The plane is that of the words' two principal components.
    """
    points = PCA(2, svd_solver="full").fit_transform(space[words])
    figure, (ax,) = canvas(title, (7, 3.8))
    arrows = [(points[0], points[1]), (points[2], points[3])]
    for (tail, tip), colour in zip(arrows, PALETTE, strict=False):
        ax.scatter(*tail, color=GREY)
        _arrow(ax, tip, colour, tail)
    ax.update_datalim(points)
    ax.margins(0.25)
    ax.set(xlabel="principal axis 1", ylabel="principal axis 2", xticks=[], yticks=[])
    _label(ax, points, words, ["black"] * 4, arrows)
    return figure


def plot_map(space: Space, words: str | Sequence[str], topn: int = 7) -> Figure:
    """Some words and the `topn` nearest neighbours of each, flattened to a plane by t-SNE."""
    groups = {word: nearest(space, word, topn).index for word in known_words(words, space)}
    colours = dict(zip(groups, cycle(PALETTE)))
    for centre, near in groups.items():
        for word in near:
            colours.setdefault(word, colours[centre])
    shown = list(colours)
    perplexity = min(1.5 * topn, len(shown) - 1)
    flat = TSNE(perplexity=perplexity, random_state=0, method="exact").fit_transform(space[shown])
    # Ranks along each axis keep the order of the points, and spread their labels out.
    points = flat.argsort(axis=0).argsort(axis=0)

    figure, (ax,) = canvas("Related words gather in neighbourhoods", (10, 4.8))
    for centre, near in groups.items():
        for word in near:
            ends = points[[shown.index(centre), shown.index(word)]]
            ax.plot(*ends.T, color=colours[centre], alpha=0.2, lw=1)
    ax.scatter(*points.T, s=12, color=list(colours.values()))
    ax.margins(0.08)
    ax.set(xlabel="first axis of t-SNE", ylabel="second axis of t-SNE", xticks=[], yticks=[])
    _label(ax, points, shown, list(colours.values()))
    return figure
