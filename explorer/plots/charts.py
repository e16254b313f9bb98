"""The figures that commands write beside their tables."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from explorer.analysis.biclusters import Biclusters
from explorer.analysis.metrics import Scores
from explorer.plots.figure import styled
from explorer.plots.network import network_layout
from explorer.plots.shapes import BLUE, MB, SERIES


@styled()
def correlation_figure(scores: Mapping[str, Scores]) -> Figure:
    figure = Figure((6, 4), layout="constrained")
    axes = figure.subplots()
    for (name, one), colour in zip(scores.items(), SERIES, strict=False):
        axes.plot(one.curve.index / MB, one.curve, color=colour, label=f"{name}: AUC {one.auc:.2f}")
    axes.set(xlabel="distance (Mb)", ylabel="Pearson correlation of log counts", ylim=(-0.1, 1))
    axes.legend(frameon=False)
    return figure


@styled()
def assay_figure(ranking: pd.DataFrame) -> Figure:
    figure = Figure((6.5, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(ranking.datasets, ranking.auc, "o-", color=BLUE)
    axes.set_xticks(
        ranking.datasets,
        [f"{count}: + {name}" for count, name in zip(ranking.datasets, ranking.dataset, strict=True)],
        rotation=60,
        ha="right",
    )
    axes.set(xlabel="number of datasets", ylabel="held-out AUC")
    return figure


@styled()
def bicluster_figure(found: Biclusters) -> Figure:
    """The ordered matrix with U and V, above each cluster's network."""
    usage, u, v = found.ordered()
    figure = Figure((12, 5 + 3.2 * -(-len(v) // 3)), layout="constrained")
    upper, lower = np.ravel(figure.subfigures(2, height_ratios=[5, 3.2 * -(-len(v) // 3)], squeeze=False))
    panels = upper.subplot_mosaic(".V;UX", width_ratios=[1, 9], height_ratios=[1, 6])
    for name, values in (("X", usage / usage.max(axis=0).clip(1)), ("U", u), ("V", v)):
        image = panels[name].imshow(
            values, "Greys" if name == "X" else "Blues", aspect="auto", interpolation="nearest", vmin=0, vmax=1
        )
        panels[name].set(xticks=[], yticks=[])
        if name == "X":
            upper.colorbar(image, label="usage ÷ the column's highest")
    panels["U"].set(ylabel="pairs", title="U")
    panels["V"].set(ylabel="V")
    panels["X"].set(xlabel="features or feature pairs")
    for cluster, axes in enumerate(lower.subplots(-(-len(v) // 3), 3).ravel()):
        axes.set(xlim=(-2.2, 2.2), ylim=(-1.3, 1.3))
        axes.axis("off")
        if cluster < len(v):
            _draw_network(axes, found, cluster)
    return figure


def _draw_network(axes: Any, found: Biclusters, cluster: int) -> None:
    nodes, edges = network_layout(found, cluster)
    for edge in edges.itertuples():
        axes.plot([edge.x0, edge.x1], [edge.y0, edge.y1], color=SERIES[cluster], linewidth=edge.width, alpha=0.4)
    axes.scatter(nodes.x, nodes.y, np.square(nodes.diameter), color=SERIES[cluster], zorder=3)
    for node in nodes.itertuples():
        axes.text(node.x + 0.16 * np.sign(node.x), node.y, node.feature, ha=node.align, va="center", fontsize=6)
    axes.set_title(fill(f"{cluster + 1}. {found.names[cluster]}", 64), fontsize=7)
