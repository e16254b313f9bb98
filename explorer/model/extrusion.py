"""The default recipe's features: simulated loop extrusion, the CTCF around each anchor, and compartments.

Every feature is defined in base pairs, so one model serves all bin sizes. The constants were chosen by
leaving out one training chromosome at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from explorer.lazy import lazy

import numpy as np

from explorer.genome.region import format_length
from explorer.genome.tracks import CTCF, Signal
from explorer.model import loops
from explorer.model.features import (
    DISTANCE, SIDES, Column, Feature, FeatureSet, Frame, Pairs, Place, Side, at, difference, pick, taper, window_max, window_mean, window_sum,
)

ANCHOR, LOCAL, NEAR, MIDDLE, FAR = 30_000, 60_000, 150_000, 250_000, 800_000
_UNIT = 25_000  # densities are per 25 kb
_STALL, _PROCESSIVITY = 14.0, 600_000
_LOOP_BLUR, _CROWDING_SPAN, _ENCLOSED_SPAN = 120_000, 200_000, 200_000
_SHARE_IF_UNORIENTED, _SHARE_IF_FACING_AWAY, _PROMOTER_BARRIER = 0.2, 0.05, 0.05
# Long-range compartments are strong in the training cell lines and nearly absent in embryonic limb.
FADE_START, FADE_END = 500_000, 1_300_000


class Landscape(Frame):
    """The profiles that the features read."""

    @lazy
    def per_unit(self) -> float:
        return _UNIT / self.bin_size

    @lazy
    def _genes(self) -> tuple[np.ndarray, Signal]:
        """Promoters and bodies of the measured genes, with activity from 0 (silent) to 1."""
        genes = self.tracks.genes.overlapping(self.bins.start * self.bin_size - 2000, self.bins.stop * self.bin_size + 2000)
        genes = genes[np.isfinite(genes.expression)]
        doublings = np.log2(np.maximum(genes.expression / self.tracks.typical_expression, 1e-9))
        return genes.promoter, Signal(genes.start, genes.end, np.clip((doublings + 3.3) / 4.5, 0, 1))

    @lazy
    def barriers(self) -> dict[int, np.ndarray]:
        """By strand: how strongly each bin holds an extruder that the site points at."""
        sites = self.tracks.sites.within(self.bins.start * self.bin_size, self.bins.stop * self.bin_size)
        promoter, bodies = self._genes
        active = np.sort(promoter[bodies.value > 0])
        at_promoter = np.searchsorted(active, sites.position + 2000) > np.searchsorted(active, sites.position - 2000)
        motif = np.where(sites.strand != 0, np.maximum(sites.forward_motif, sites.reverse_motif) - 0.5, 0)
        strength = sites.strength**1.5 * np.exp(0.7 * motif - 0.5 * at_promoter)
        shares = np.array([_SHARE_IF_FACING_AWAY, _SHARE_IF_UNORIENTED, 1])
        transcription = _PROMOTER_BARRIER * self.total(promoter, bodies.value)
        return {strand: self.total(sites.position, strength * shares[sites.strand * strand + 1]) + transcription for strand in (1, -1)}

    @lazy
    def _profiles(self) -> dict[str, np.ndarray]:
        promoter, bodies = self._genes
        promoters = self.total(promoter, bodies.value) * self.per_unit
        genes = 0.4 * promoters + 0.4 * np.minimum(bodies.binned(self.bins, self.bin_size), 1)
        sites = self.total(self.tracks.sites.position, np.ones(len(self.tracks.sites))) * self.per_unit
        silent = self.total(promoter, 1 - bodies.value) * self.per_unit
        return {"promoters": promoters, "genes": genes, "activity": genes + 0.6 * sites, "silent_genes": silent}

    def profile(self, name: str) -> np.ndarray:
        if name not in self._profiles:
            signal = self.tracks.signal(name).clipped(self.bins.start * self.bin_size, self.bins.stop * self.bin_size)
            saturating = Signal(signal.start, signal.end, signal.value / (1 + signal.value))
            self._profiles[name] = saturating.binned(self.bins, self.bin_size)
        return self._profiles[name]

    def level(self, name: str, span: int) -> np.ndarray:
        return np.sqrt(self.blur(self.profile(name), span) + np.float32(0.01))

    def sites_beside(self, strand: int, span: int, towards: int) -> np.ndarray:
        return np.log(self.blur(self.barriers[strand] * self.per_unit, span, towards) + np.float32(0.01))

    def depth(self, span: int) -> np.ndarray:
        """Near 1 where the sites on both sides point at a bin, and near -1 at a boundary, where they point away."""
        facing, away = (
            sum(self.blur(self.barriers[-sign * side] * self.per_unit, span, side) for side in (-1, 1)) for sign in (1, -1)
        )
        return np.asarray((facing - away) / (facing + away + np.float32(6 * _UNIT / span)))

    @lazy
    def _diagonals(self) -> int:
        return max(self.width, _CROWDING_SPAN // self.bin_size) + 1

    @lazy
    def _occupancy(self) -> np.ndarray:
        left, right = ((1 / (1 + _STALL * self.per_unit * self.barriers[strand])).astype(np.float32) for strand in (1, -1))
        spare = len(taper(_LOOP_BLUR, self.bin_size))
        return loops.occupancy(left, right, self.bin_size / _PROCESSIVITY, self._diagonals + spare)

    def _blurred_loops(self, span: int) -> np.ndarray:
        return loops.blurred(self._occupancy, taper(span, self.bin_size).astype(np.float32), self._diagonals)

    @lazy
    def loops_near(self) -> np.ndarray:
        return self._blurred_loops(_LOOP_BLUR)

    @property
    def loops_at(self) -> np.ndarray:
        return self._blurred_loops(ANCHOR)

    @property
    def loops_inside(self) -> np.ndarray:
        return loops.enclosed(self._occupancy, np.exp(-self.bin_size / _ENCLOSED_SPAN), self._diagonals)

    @lazy
    def crowding(self) -> np.ndarray:
        """How much of a bin's contact its local loops take. Balancing a map removes that from its other pairs."""
        weights = 1 / (np.arange(1, _CROWDING_SPAN // self.bin_size + 1) * self.bin_size + _UNIT)
        total = np.full(len(self.bins), 1e-3, np.float32)
        for apart, weight in enumerate((weights / weights.sum() / 2).tolist(), 1):
            contact = weight * np.sqrt(self.loops_near[apart, :-apart])
            total[:-apart] += contact
            total[apart:] += contact
        return np.log(total)


def _loops(density: np.ndarray, crowding: np.ndarray) -> Column:
    return lambda pairs: np.log1p(pick(density, pairs.cell)) - pick(crowding, pairs.left) - pick(crowding, pairs.right)


def _barriers(land: Landscape, combine: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Column:
    forward, reverse = (window_sum(land.barriers[strand], 0.5) for strand in (1, -1))
    return lambda pairs: np.log(combine(forward(pairs), reverse(pairs)) + np.float32(0.3))


def _rise(profile: np.ndarray, land: Landscape, anchors: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Column:
    """How far the profile's highest point between the anchors lies above their own level."""
    highest = window_max(profile, land)
    return lambda pairs: highest(pairs) - anchors(pick(profile, pairs.left), pick(profile, pairs.right))


def _window_level(land: Landscape, name: str) -> Column:
    mean = window_mean(land.profile(name), 0.5)
    return lambda pairs: np.sqrt(mean(pairs) + np.float32(0.01))


def _above_window(land: Landscape, name: str, span: int) -> Column:
    level, window = land.level(name, span), _window_level(land, name)
    return lambda pairs: pick(level, pairs.left) + pick(level, pairs.right) - 2 * window(pairs)


def _faded(column: Column) -> Column:
    def faded(pairs: Pairs) -> np.ndarray:
        return column(pairs) * np.clip((FADE_END - pairs.distance) / (FADE_END - FADE_START), 0, 1)

    return faded


def _ctcf_features() -> Iterator[Feature[Landscape]]:
    def between(name: str, label: str, column: Callable[[Landscape], Column], outside: int = 0) -> Feature[Landscape]:
        return Feature(name, label, CTCF, "window", column, outside)

    reads = _CROWDING_SPAN + _LOOP_BLUR + 2000
    yield between("loop", "Extruded loops that join the two loci", lambda land: _loops(land.loops_at, land.crowding), reads)
    yield between("loop_near", "Extruded loops that end near the two loci", lambda land: _loops(land.loops_near, land.crowding), reads)
    yield between("loop_inside", "Extruded loops just inside the two loci", lambda land: _loops(land.loops_inside, land.crowding), reads)
    yield between("ctcf_between", "All CTCF between the two loci", lambda land: _barriers(land, np.add), 2000)
    yield between("ctcf_both_ways", "CTCF pointing both ways, between the two loci", lambda land: _barriers(land, np.minimum), 2000)
    yield between("boundary", "Deepest domain boundary between the two loci", lambda land: _rise(-land.depth(FAR), land, lambda a, b: (a + b) / 2), FAR)
    for span in (NEAR, FAR):
        label = f"Domain interior between the two loci ({format_length(span)} scale)"
        yield between(f"interior_{span // 1000}kb", label, lambda land, span=span: window_mean(land.depth(span), 0.5), span)  # type: ignore[misc]
    for side in SIDES:
        yield _depth_at(side, 400_000)
        yield _sites_beside(side, "inward", "at", ANCHOR)
        for pointing, where, span in (
            ("inward", "outside", NEAR), ("outward", "inside", NEAR),
            ("inward", "outside", FAR), ("outward", "inside", FAR), ("outward", "outside", FAR),
        ):  # fmt: skip
            yield _sites_beside(side, pointing, where, span)


def _depth_at(side: Side, span: int) -> Feature[Landscape]:
    label = f"How deep the {side} locus lies in its domain"
    return Feature(f"{side}_domain_depth", label, CTCF, side, lambda land: at(side, land.depth(span)), span, span)


def _sites_beside(side: Side, pointing: str, where: str, span: int) -> Feature[Landscape]:
    inward = 1 if side == "left" else -1
    strand = inward if pointing == "inward" else -inward
    towards = {"inside": inward, "outside": -inward, "at": 0}[where]
    direction = {1: "right", -1: "left"}
    place = f"within {format_length(span)} {direction[towards]} of" if towards else "at"
    return Feature(
        f"{side}_ctcf_{pointing}_{where}_{span // 1000}kb",
        f"CTCF pointing {direction[strand]}, {place} the {side} locus",
        CTCF,
        side,
        lambda land: at(side, land.sites_beside(strand, span, towards)),
        outside=span * (where != "inside"),
        inside=span * (where != "outside"),
    )


_PROFILES = {
    "genes": ("Gene expression", "genes"),
    "promoters": ("Active promoters", "genes"),
    "silent_genes": ("Silent genes", "genes"),
    "activity": ("Activity (CTCF peaks and genes)", "activity"),
}


def _compartment(name: str, kind: str, span: int = 0) -> Feature[Landscape]:
    """A feature that compares a profile at the two anchors and between them."""
    subject, track = _PROFILES.get(name, (name, name))
    if kind == "window":
        return Feature(f"{name}_window", f"{subject} between the two loci", track, "window", lambda land: _window_level(land, name))
    columns: dict[str, tuple[str, Place, Callable[[Landscape], Column]]] = {
        "unlike": ("difference between the two loci", "both", lambda land: difference(land.level(name, span))),
        "anchors": ("at the two loci, relative to the window", "both", lambda land: _above_window(land, name, span)),
        "peak": ("highest point between the two loci", "window", lambda land: _rise(land.level(name, span), land, np.minimum)),
        "dip": ("lowest point between the two loci", "window", lambda land: _rise(-land.level(name, span), land, np.minimum)),
    }
    words, place, column = columns[kind]
    # A sample's own marks are trained on its own map, so its compartments need not fade.
    faded = (lambda land: _faded(column(land))) if name in _PROFILES else column
    return Feature(f"{name}_{kind}_{span // 1000}kb", f"{subject}: {words} ({format_length(span)} scale)", track, place, faded, span, span)


def extrusion_features(marks: Sequence[str], expression: bool) -> FeatureSet:
    compartments = [("activity", "unlike", span) for span in (LOCAL, MIDDLE, FAR)]
    compartments += [("activity", "anchors", LOCAL), ("activity", "peak", LOCAL)]
    if expression:
        compartments += [("genes", "unlike", LOCAL), ("genes", "unlike", MIDDLE), ("genes", "dip", LOCAL)]
        compartments += [("promoters", "anchors", FAR), ("promoters", "window", 0)]
        compartments += [("silent_genes", "anchors", MIDDLE), ("silent_genes", "unlike", FAR), ("silent_genes", "window", 0)]
    else:
        compartments += [("activity", "anchors", FAR), ("activity", "dip", MIDDLE), ("activity", "window", 0)]
    for mark in marks:
        compartments += [(mark, "window", 0), (mark, "anchors", ANCHOR), (mark, "anchors", FAR)]
        compartments += [(mark, "unlike", span) for span in (LOCAL, MIDDLE, FAR)]
    return FeatureSet((DISTANCE, *_ctcf_features(), *(_compartment(*spec) for spec in compartments)), Landscape)
