"""What is drawn over a map: breakpoints, calls, published pairs, a cluster and the selected pair."""

from itertools import cycle
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from explorer.analysis.calls import interactions_of
from explorer.analysis.domains import call_domains
from explorer.analysis.interactions import Method, significant
from explorer.genome.band import Band
from explorer.memory_cache import cached
from explorer.plots.pictures import Picture
from explorer.plots.scene import Scene
from explorer.plots.shapes import BLUE, GREEN, INK, MB, PURPLE, SKY, WHITE, Shapes
from explorer.plots.view import MapKind

MOST_INTERACTIONS = 150
_MOST_DOTS = 4000
_NO_CALLS = pd.DataFrame(columns=["left", "right", "one", "other", "p", "q"], dtype=float)


class Symbol(NamedTuple):
    marker: str
    letter: str  # that looks like it
    colour: str


_CALLED = Symbol("circle", "○", BLUE)
_PUBLISHED = (
    Symbol("square", "□", INK),
    Symbol("diamond", "◇", PURPLE),
    Symbol("triangle", "△", GREEN),
    Symbol("hex", "⬡", SKY),
)


def available_overlays(scene: Scene) -> dict[str, str]:
    """For the samples of both maps."""
    samples = [scene.study.sample, *(picture.sample for picture in scene.pictures)]
    names = {"interactions": f"Strongest {MOST_INTERACTIONS} interactions", "domains": "Domains"}
    if any(sample.entry.domains for sample in samples):
        names["published-domains"] = "Published domains"
    return names | {f"published-{name}": f"Published {name}" for sample in samples for name in sample.entry.pairs}


def _symbols(scene: Scene) -> dict[str, Symbol]:
    """Of the overlays that are drawn."""
    symbols = {"interactions": _CALLED, "domains": Symbol("", "┐", GREEN), "published-domains": Symbol("", "┐", SKY)}
    names = available_overlays(scene)
    symbols |= zip((name for name in names if name not in symbols), cycle(_PUBLISHED), strict=False)
    return {name: symbols[name] for name in names if name in scene.view.overlays}


def legend(scene: Scene) -> dict[str, Symbol]:
    labels = available_overlays(scene)
    return {labels[name]: symbol for name, symbol in _symbols(scene).items()}


def calls_of(scene: Scene, kind: MapKind) -> pd.DataFrame:
    """The interaction test on a map's own counts, with the pairs' middles in `one` and `other`."""
    picture = scene.matched.picture(kind)
    if not ((band := picture.band) and picture.is_contact):
        return _NO_CALLS
    calls = _calls(picture, scene.view.caller)
    calls = calls.assign(one=(calls.left + 0.5) * band.bin_size, other=(calls.right + 0.5) * band.bin_size)
    calls.attrs["bin_size"] = band.bin_size
    return calls


@cached
def _calls(picture: Picture, method: Method) -> pd.DataFrame:
    return interactions_of(cast(Band, picture.band), picture.sample, method)


def strongest(scene: Scene, picture: Picture) -> pd.DataFrame:
    if "interactions" not in scene.view.overlays or (calls := calls_of(scene, picture.kind)).empty:
        return _NO_CALLS
    calls = significant(calls)
    return calls.iloc[np.lexsort((calls.expected / calls["count"], calls.p))[:MOST_INTERACTIONS]]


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
    shapes, view, sample, span = Shapes(), scene.view, picture.sample, scene.span

    def place(one: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        low, high = np.minimum(one, other) / MB, np.maximum(one, other) / MB
        return (high, low) if view.layout == "squares" else ((low + high) / 2, high - low)

    def corners(start: np.ndarray, end: np.ndarray, colour: str, width: float = 1.5) -> None:
        xs, ys = place(np.column_stack([start, start, end]), np.column_stack([start, end, end]))
        shapes.polylines(xs, ys, WHITE, width + 1.2)
        shapes.polylines(xs, ys, colour, width)

    def dots(one: np.ndarray, other: np.ndarray, marker: str, size: int, colour: str, fill: float = 0) -> None:
        inside = np.flatnonzero((np.minimum(one, other) >= span.start) & (np.maximum(one, other) < span.end))
        inside = inside[:: len(inside) // _MOST_DOTS + 1]
        # A white edge keeps a symbol visible on the darkest colours.
        x, y = place(one[inside], other[inside])
        shapes.markers(x, y, marker, size, WHITE, fill=0, outline=2 if fill else 3.2)
        shapes.markers(x, y, marker, size, colour, fill=fill, outline=0 if fill else 1.4)

    for at in breakpoints(scene) if picture.is_edited or scene.along_edited else ():
        x, y = place(np.array([min(span.start, at), at, max(span.end, at)]), np.full(3, at))
        shapes.line(x, y, INK, 0.5)
        if view.layout == "squares":
            shapes.line(y, x, INK, 0.5)
    for name, (marker, _, colour) in _symbols(scene).items():
        listed = name.removeprefix("published-")
        if name == "interactions":
            calls = strongest(scene, picture)
            dots(calls.one.to_numpy(), calls.other.to_numpy(), marker, 5, colour)
        elif name == "domains":
            if picture.is_contact and (band := scene.matched.picture(picture.kind).band):
                domains = call_domains(band)
                corners(domains[:, 0], domains[:, 1], colour)
        elif listed in sample.entry.pairs or (listed == "domains" and sample.entry.domains):
            rows, region = sample.pairs(listed), scene.study.region
            rows = rows[(rows.chrom == region.chrom) & (rows.end2 > region.start) & (rows.start < region.end)]
            if listed == "domains":
                corners(scene.to_axis(rows.start), scene.to_axis(rows.end), colour)
            else:
                ends = scene.to_axis((rows.start + rows.end) // 2), scene.to_axis((rows.start2 + rows.end2) // 2)
                dots(*ends, marker, 7, colour)
    if view.cluster is not None:
        found, size = scene.biclusters(), scene.matched.study.bin_size
        members = found.pairs[found.pair_cluster == view.cluster]
        one, other = (scene.to_axis(bins * size + size // 2) for bins in (members.left, members.right))
        dots(one, other, "circle", 3, INK, 1)
    if scene.pair and not (picture.is_edited and scene.has_lost_its_pair):
        one, other = scene.axis.place_pair(*scene.pair)[:, None]
        corners(one, other, INK, 0.6)
        dots(one, other, "circle", 14, INK)
    return shapes
