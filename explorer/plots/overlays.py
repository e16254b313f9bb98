"""What is drawn over a map: breakpoints, calls, published pairs, a cluster and the selected pair."""

from typing import cast

import numpy as np
import pandas as pd

from explorer.analysis.domains import call_domains
from explorer.analysis.interactions import Method, call_interactions, significant
from explorer.genome.band import Band
from explorer.memory_cache import cached
from explorer.plots.scene import Picture, Scene
from explorer.plots.shapes import BLUE, GREEN, INK, MB, PURPLE, SKY, Shapes
from explorer.samples.sample import Sample

MOST_INTERACTIONS = 150
_MOST_DOTS = 4000
_NO_CALLS = pd.DataFrame(columns=["left", "right", "one", "other", "p", "q"], dtype=float)


def available_overlays(sample: Sample) -> dict[str, str]:
    names = {
        "interactions": f"Significant interactions (top {MOST_INTERACTIONS}, ○ and arcs)",
        "domains": "Domains (green)",
    }
    if sample.entry.domains:
        names["published-domains"] = "Published domains (light blue)"
    return names | {f"published-{name}": f"Published {name} (□)" for name in sample.entry.pairs}


def calls_of(scene: Scene, picture: Picture) -> pd.DataFrame:
    """The interaction test on a picture's own pairs, within the model's reach."""
    if not ((band := picture.band) and picture.is_contact):
        return _NO_CALLS
    calls = _calls(picture, scene.study.model.reach, scene.view.caller)
    return calls.assign(one=(calls.left + 0.5) * band.bin_size, other=(calls.right + 0.5) * band.bin_size)


@cached
def _calls(picture: Picture, reach: int, method: Method) -> pd.DataFrame:
    band = cast(Band, picture.band)
    return call_interactions(band.window(band.bins, min(band.width, reach // band.bin_size + 1)), method)


def strongest(scene: Scene, picture: Picture) -> pd.DataFrame:
    if "interactions" not in scene.view.overlays:
        return _NO_CALLS
    return significant(calls_of(scene, picture)).nsmallest(MOST_INTERACTIONS, "p")


def breakpoints(scene: Scene) -> np.ndarray:
    study = scene.study
    if scene.along_edited:
        return np.array(scene.axis.path.junctions)
    paths = (path for haplotype in study.contacts.genotype.haplotypes for path in haplotype.paths)
    sides = (
        path.between(at, at + 1).segments[0]
        for path in paths
        for offset in path.junctions
        for at in (offset - 1, offset)
    )
    ends = np.unique([side.start for side in sides if side.chrom == study.region.chrom])
    return ends[np.diff(ends, prepend=-2) > 1]


def map_overlays(scene: Scene, picture: Picture) -> Shapes:
    shapes, view, sample, span = Shapes(), scene.view, scene.study.sample, scene.span

    def place(one: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        low, high = np.minimum(one, other) / MB, np.maximum(one, other) / MB
        return (high, low) if view.layout == "squares" else ((low + high) / 2, high - low)

    def corners(start: np.ndarray, end: np.ndarray, colour: str) -> None:
        shapes.polylines(*place(np.column_stack([start, start, end]), np.column_stack([start, end, end])), colour, 1.5)

    def dots(one: np.ndarray, other: np.ndarray, marker: str, size: int, colour: str, fill: float = 0) -> None:
        inside = np.flatnonzero((np.minimum(one, other) >= span.start) & (np.maximum(one, other) < span.end))
        inside = inside[:: len(inside) // _MOST_DOTS + 1]
        shapes.markers(*place(one[inside], other[inside]), marker, size, colour, fill=fill)

    for at in breakpoints(scene) if picture.is_edited or scene.along_edited else ():
        x, y = place(np.array([min(span.start, at), at, max(span.end, at)]), np.full(3, at))
        shapes.line(x, y, INK, 0.5)
        if view.layout == "squares":
            shapes.line(y, x, INK, 0.5)
    if "domains" in view.overlays and picture.band and picture.is_contact:
        domains = call_domains(picture.band)
        corners(domains[:, 0], domains[:, 1], GREEN)
    for name in (name for name in available_overlays(sample) if name in view.overlays and name.startswith("published")):
        rows = sample.pairs(name.removeprefix("published-"))
        rows = rows[
            (rows.chrom == scene.study.region.chrom)
            & (rows.end2 > scene.study.region.start)
            & (rows.start < scene.study.region.end)
        ]
        if name == "published-domains":
            corners(scene.to_axis(rows.start), scene.to_axis(rows.end), SKY)
        else:
            ends = scene.to_axis((rows.start + rows.end) // 2), scene.to_axis((rows.start2 + rows.end2) // 2)
            dots(*ends, "square", 7, BLUE if name == "published-loops" else PURPLE)
    if len(calls := strongest(scene, picture)):
        dots(calls.one.to_numpy(), calls.other.to_numpy(), "circle", 4, BLUE)
    if view.cluster is not None:
        found, size = scene.biclusters(), scene.study.bin_size
        members = found.pairs[found.pair_cluster == view.cluster]
        one, other = (scene.to_axis(bins * size + size // 2) for bins in (members.left, members.right))
        dots(one, other, "circle", 3, INK, 1)
    if scene.pair:
        one, other = scene.axis.place_pair(*scene.pair)[:, None]
        corners(one, other, INK)
        dots(one, other, "circle", 12, INK)
    return shapes
