"""Lay out a cluster's features on a circle, for the page and for figures."""

import numpy as np
import pandas as pd

from explorer.analysis.biclusters import Biclusters

_MOST_NODES = 12


def network_layout(found: Biclusters, cluster: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Nodes and edges. A node's area and an edge's width follow their usage."""
    links = found.network(cluster)
    usage = (
        pd.concat([links.groupby(end).usage.sum() for end in ("one", "other")])
        .groupby(level=0)
        .sum()
        .nlargest(_MOST_NODES)
    )
    # Even steps in height keep the labels, which stand beside the nodes, clear of each other.
    rank = np.arange(len(usage))
    y = 1 - 2 * (rank // 2 + 0.5) / max((len(usage) + 1) // 2, 1)
    x = np.sqrt(1 - y**2) * np.where(rank % 2, 1, -1) * 0.6
    features = [found.features[index] for index in usage.index]
    nodes = pd.DataFrame(
        {
            "x": x,
            "y": y,
            "usage": usage,
            "diameter": 4 + 14 * np.sqrt(usage / usage.max()),
            "align": np.where(x > 0, "left", "right"),
        }
    )
    nodes = nodes.assign(feature=[feature.name for feature in features], label=[feature.label for feature in features])
    links = links[links.one.isin(nodes.index) & links.other.isin(nodes.index) & (links.one != links.other)]
    ends = {
        f"{axis}{number}": nodes[axis][links[end]].to_numpy()
        for number, end in enumerate(("one", "other"))
        for axis in "xy"
    }
    return nodes, pd.DataFrame(ends).assign(width=(0.5 + 5 * links.usage / links.usage.max()).to_numpy())
