"""The Biclusters tab: HiC-Reg's Figure 4c for the current view."""

from typing import Any

import numpy as np

from explorer.analysis.biclusters import Biclusters
from explorer.app.html import render
from explorer.app.tabs.content import Content, chart
from explorer.errors import InputError
from explorer.plots.network import network_layout
from explorer.plots.scene import Scene
from explorer.plots.shapes import SERIES


def content(scene: Scene) -> Content:
    view = scene.view
    try:
        found = scene.biclusters()
    except InputError as error:
        return Content(render("biclusters", scene, found=None, problem=str(error)))
    sizes = np.bincount(found.pair_cluster, minlength=len(found.v))
    shown = [cluster for cluster in range(len(sizes)) if view.cluster in (None, cluster)]
    networks = {cluster: network_layout(found, cluster) for cluster in shown}
    return Content(
        render("biclusters", scene, found=found, sizes=sizes, colours=SERIES),
        [chart(lambda hv: _matrix(hv, found), 280)],
        render("networks", found=found, networks=networks, colours=SERIES),
    )


def _matrix(hv: Any, found: Biclusters) -> Any:
    """The ordered usage matrix, with U on its left and V above it, in the clusters' colours."""
    usage, u, v = found.ordered()
    colours = np.array([list(bytes.fromhex(colour[1:])) for colour in SERIES[: len(v)]]) / 255
    low, high = np.percentile(usage, [2, 98], axis=0)
    matrix = hv.Image(np.clip((usage - low) / np.maximum(high - low, 1), 0, 1), bounds=(0, 0, 1, 1)).opts(cmap="Greys")
    tinted_u = hv.RGB(1 - u[:, :, None] * (1 - colours), bounds=(-0.13, 0, -0.01, 1))
    tinted_v = hv.RGB(1 - v[:, :, None] * (1 - colours[:, None]), bounds=(0, 1.02, 1, 1.2))
    ticks = {
        "xticks": [(-0.07, "U"), (0.5, "features or feature pairs (darker: used more)")],
        "yticks": [(0.5, "pairs"), (1.11, "V")],
    }
    return (matrix * tinted_u * tinted_v).opts(xlabel="", ylabel="", show_frame=False, **ticks)
