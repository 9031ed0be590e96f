"""Figures about one class and its fitted models."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from wordclass.arrays import Matrix
from wordclass.models.base import Model
from wordclass.models.catalogue import MODELS
from wordclass.plots.style import COLOURS, GREY, canvas, legend_below

_NEGATIVES_SHOWN = 1000
# For each tuned model: the parameter along the axis, and the one that gets a line for each value.
_CURVES = {
    "GM": ("covariance", None),
    "GMM": ("components", "covariance"),
    "kNN": ("k", None),
    "1-SVM": ("nu", "kernel"),
    "SVM_L": ("C", "positive_weight"),
    "SVM_R": ("C", "gamma"),
}


def _scatter(ax: Any, members: Matrix, negatives: Matrix) -> None:
    ax.scatter(*negatives.T, s=4, marker="s", color=GREY, label=f"{len(negatives):,} negatives")
    ax.scatter(*members.T, s=22, marker="+", lw=1, color="black", label=f"{len(members)} members")
    ax.set(xticks=[], yticks=[])


def projection(name: str, members: Matrix, negatives: Matrix, seed: int = 0) -> Figure:
    """The paper's Figure 1: t-SNE of the members and 1,000 negatives."""
    vectors = np.concatenate([members, negatives[:_NEGATIVES_SHOWN]])
    points = TSNE(perplexity=min(30, len(vectors) - 1), random_state=seed).fit_transform(vectors)
    inside, outside = np.split(points, [len(members)])
    distances = np.linalg.norm(points - inside.mean(axis=0), axis=1)
    nearest = np.argsort(distances)[: len(members)]
    share = np.mean(nearest < len(members))
    title = f"{name}: {share:.0%} of the points around the class's centre are members"
    figure, (ax,) = canvas(title, (7.5, 5.6))
    _scatter(ax, inside, outside)
    ax.set(xlabel="t-SNE 1", ylabel="t-SNE 2")
    ax.legend()
    return figure


def score_surfaces(
    members: Matrix, negatives: Matrix, models: Mapping[str, Model] | None = None, title: str = ""
) -> Figure:
    """The paper's Figure 2, with its four models, or others, fitted to the words on a plane."""
    negatives = negatives[: len(members)]
    plane = PCA(2, svd_solver="full").fit(np.concatenate([members, negatives]))
    # The origin is projected like a word, because cosines are measured from it.
    points = np.concatenate([members, negatives]) @ plane.components_.T
    labels = np.arange(len(points)) < len(members)
    corners = np.vstack([points, [0, 0]]) * 1.1
    x, y = np.meshgrid(*np.linspace(corners.min(axis=0), corners.max(axis=0), 150).T)
    models = models or {
        "CENT": MODELS["CENT"](),
        "GM": MODELS["GM"](covariance="full"),
        "GMM": MODELS["GMM"](components=min(3, len(members)), covariance="full"),
        "OffSet": MODELS["OffSet"](),
    }
    title = f"{title or 'Cosines score by direction, Gaussians by region'} (an illustration in 2D)"
    figure, axes = canvas(title, (11, 3.5), columns=len(models), sharex=True, sharey=True)
    for ax, (key, model) in zip(axes, models.items(), strict=True):
        scores = model.fit(points, labels).decision_function(np.c_[x.ravel(), y.ravel()])
        deciles = pd.Series(scores).rank(pct=True).to_numpy().reshape(x.shape)
        shades = [(COLOURS[key], 0.6 * step**2) for step in np.linspace(0, 1, 10)]
        ax.contourf(x, y, deciles, np.linspace(0, 1, 11), colors=shades)
        _scatter(ax, points[labels], points[~labels])
        ax.set(title=key, xlabel="principal axis 1")
    axes[0].set_ylabel("principal axis 2")
    legend_below(figure, axes[0], title="darker: a higher score")
    return figure


def tuning_curves(fitted: Mapping[str, Model]) -> Figure:
    """Cross-validated MRR over each model's grid, with the chosen setting starred."""
    tuned = {key: fitted[key] for key in _CURVES if len(fitted[key].cv_results_["params"])}
    spread = {key: np.ptp(model.cv_results_["mean_test_score"]) for key, model in tuned.items()}
    title = "Too few words to tune: every model has its default setting"
    if spread:
        widest = max(spread, key=spread.__getitem__)
        title = f"Tuning matters most for {widest}, whose settings span {spread[widest]:.2f} in MRR"
    figure, axes = canvas(title, (11, 5.8), 2, 3, sharey=True)
    for ax, (key, model) in zip(axes, tuned.items(), strict=False):
        (along, lines), best = _CURVES[key], model.best_params_
        grid = pd.DataFrame(model.cv_results_["params"], dtype=object)
        others = [name for name in grid if name not in (along, lines)]
        grid = grid.assign(mrr=model.cv_results_["mean_test_score"])[:: -1 if key == "kNN" else 1]
        grid = grid[(grid[others] == [best[name] for name in others]).all(axis=1)]
        groups = grid.groupby(lines, sort=False) if lines else [(None, grid)]
        for (value, rows), style in zip(groups, ["o-", "s--", "^:", "d-."], strict=False):
            ax.plot(rows[along].map(str), rows["mrr"], style, c=COLOURS[key], ms=4, label=value)
        ax.plot(str(best[along]), model.best_score_, "*", ms=15, mfc="none", mec="black")
        ax.set(title=", ".join([key, *(f"{name} {best[name]}" for name in others)]), xlabel=along)
        ax.tick_params(labelsize=8)
        if lines:
            ax.legend(
                title=lines,
                loc="lower right",
                fontsize=8,
                title_fontsize=8,
                frameon=False,
                ncols=4,
                columnspacing=0.8,
            )
    figure.supylabel("cross-validated MRR (star: chosen)", size="medium")
    return figure
