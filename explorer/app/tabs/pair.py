"""The Pair tab: one pair's values, contributions and paths."""

from collections.abc import Container
from contextlib import suppress
from typing import Any, cast

import numpy as np
import pandas as pd

from explorer.analysis.explain import Explanation, changed_contributions, partings
from explorer.app.html import render
from explorer.app.stories import story
from explorer.app.tabs.content import Content
from explorer.errors import InputError
from explorer.genome.region import Region, format_length
from explorer.memory_cache import cached
from explorer.plots.scene import Scene
from explorer.plots.view import MapKind
from explorer.study import Study

_LEVERS, _WATERFALL_ROWS = 5, 6
_PATH_FEATURES, _PATH_STEPS = 9, 8


def content(scene: Scene) -> Content:
    context: dict[str, Any] = {"found": None, "problem": "", "tiles": [], "story": story(scene)}
    if pair := scene.pair:
        with suppress(InputError):  # it may have been left far behind
            context["tiles"] = [] if scene.view.pair_chroms else _tiles(scene, pair)
        try:
            context |= _explained(scene, found := scene.study.explain(*pair), pair)
            context["tiles"] = context["tiles"] or [("Predicted", found.predicted, "")]
        except InputError as error:
            context["problem"] = str(error)
    return Content(render("pair", scene, **context))


def _tiles(scene: Scene, pair: tuple[Region, Region]) -> list[tuple[str, float, str]]:
    """Each map's name, its count as hovering shows it, and what that is in proportion."""
    study = scene.study
    scene = Scene(scene.view.but(frame="reference"), study).including(*(at.start for at in pair))
    names: dict[MapKind, str] = {"measured": "Measured", "predicted": "Predicted"}
    if study.edits:
        names = {kind: f"{name}, wild type" for kind, name in names.items()}
        names |= {"mutant": "Measured, mutant", "edited": f"Predicted, {'anchored' if study.anchored else 'edited'}"}
    tiles, counts = [], {}
    for kind, picture in zip(names, map(scene.picture, names), strict=True):
        if not (band := picture.band):
            continue
        one, other = (at.start // band.bin_size for at in pair)
        counts[kind] = count = float(band.at(one, other))
        if np.isnan(count):
            note = "unknown" if kind in ("measured", "mutant") else "not predicted"
        elif picture.is_edited:
            before = counts.get("measured" if kind == "mutant" else "predicted", 0)
            note = f"×{count / before:.2f} the wild type" if before > 0 else ""
        else:
            note = (
                f"×{count / cast(np.ndarray, picture.expected)[abs(other - one)]:.2f} the usual"
                if one != other
                else "in one bin"
            )
        bins = f", {format_length(band.bin_size)} bins" if scene.matched.study.bin_size != study.bin_size else ""
        tiles.append((names[kind] + bins, count, note))
    return tiles


def _explained(scene: Scene, found: Explanation, pair: tuple[Region, Region]) -> dict[str, Any]:
    table, features = found.table, found.model.features.names
    sums = {by: table.groupby(by).contribution.sum() for by in ("place", "track")}
    context: dict[str, Any] = {"found": found, "cluster": _cluster(scene, pair), "changes": None}
    context["levers"] = _levers(scene.study, pair)
    context["contributions"] = _waterfall(table.label, table.contribution, _WATERFALL_ROWS, features)
    context["groups"] = {by: _waterfall(one.index.to_series(), one, 8) for by, one in sums.items()}
    if found.has_trees:
        tree = min(max(scene.view.tree, 1), len(found.trees))
        context |= {"paths": _path_picture(found), "tree": tree, "steps": found.steps(tree - 1)}
    if scene.study.edits:
        with suppress(InputError):  # the pair was out of reach before the edit
            before = scene.study.unedited.explain(*pair)
            changes, parted = changed_contributions(before, found), partings(before, found)
            where = parted.groupby("feature").change.agg(["size", "sum"]).nlargest(5, "size").join(table.label)
            context |= {
                "changes": _waterfall(changes.label, changes.change, 6, features),
                "parted": parted,
                "where": where,
            }
    return context


@cached
def _levers(study: Study, pair: tuple[Region, Region]) -> pd.DataFrame:
    return study.explain(*pair).levers.head(_LEVERS)


def _waterfall(
    labels: pd.Series, values: pd.Series, most: int, selectable: Container[str] = ()
) -> list[dict[str, Any]]:
    """Rows from the largest effect down, each bar starting where the last one ended. Bars are in percent."""
    ordered = values.sort_values(key=abs, ascending=False)
    rows = [
        {"name": name if name in selectable else "", "label": labels[name], "value": value}
        for name, value in ordered[:most].items()
    ]
    if len(ordered) > most:
        rows.append({"name": "", "label": f"The other {len(ordered) - most}", "value": ordered[most:].sum()})
    edges = np.cumsum([0, *(row["value"] for row in rows)])
    edges = (edges - edges.min()) / (np.ptp(edges) or 1) * 100
    return [
        row | {"left": min(start, end), "width": abs(end - start), "factor": np.exp(row["value"])}
        for row, start, end in zip(rows, edges, edges[1:], strict=False)
    ]


def _path_picture(found: Explanation) -> dict[str, Any]:
    """A node for each of the most used features at each step, and a link wherever paths go from one to another."""
    tested = found.path_features[:, :_PATH_STEPS]
    usage = np.bincount(tested[tested >= 0], minlength=len(found.features))
    shown = [column for column in np.argsort(-usage, kind="stable")[:_PATH_FEATURES] if usage[column]]
    shown.sort(key=lambda column: np.nonzero(tested == column)[1].mean())
    row_of = np.full(len(found.features) + 1, len(shown))
    row_of[shown], row_of[-1] = np.arange(len(shown)), -1
    rows = row_of[tested]
    following = np.pad(rows, ((0, 0), (0, 1)), constant_values=-1)[:, 1:]
    steps = pd.DataFrame({"step": np.indices(rows.shape)[1].ravel(), "row": rows.ravel(), "next": following.ravel()})
    nodes = steps[steps.row >= 0]
    links = nodes[(nodes.next >= 0) & (np.maximum(nodes.row, nodes.next) < len(shown))]
    counts = {"nodes": nodes.groupby(["step", "row"]).size(), "links": links.groupby(["step", "row", "next"]).size()}
    return counts | {
        "features": [found.features[column] for column in shown],
        "steps": rows.shape[1],
        "trees": len(rows),
    }


def _cluster(scene: Scene, pair: tuple[Region, Region]) -> tuple[int, str, bool] | None:
    """Its cluster's number and name, and whether it was itself clustered. Only once there are clusters."""
    if scene.view.pair_chroms or not (found := scene.biclusters_if_found()):
        return None
    left, right = (at.start // scene.matched.study.bin_size for at in pair)
    member = np.flatnonzero((found.pairs.left == left) & (found.pairs.right == right))
    explained = scene.study.explain(*pair)
    cluster = int(found.pair_cluster[member[0]]) if len(member) else found.nearest(explained.trees, explained.values)
    return cluster, found.names[cluster], bool(len(member))
