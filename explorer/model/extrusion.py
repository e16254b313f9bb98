"""The default recipe's features: simulated loop extrusion, the CTCF around each anchor, and compartments."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from explorer.genome.region import format_length
from explorer.genome.tracks import CTCF
from explorer.model.features import (
    DISTANCE,
    SIDES,
    Column,
    Feature,
    FeatureSet,
    Pairs,
    Place,
    Side,
    at,
    difference,
    pick,
    window_max,
    window_mean,
    window_sum,
)
from explorer.model.landscape import ANCHOR, LOOP_FLANK, UNIT, Landscape

LOCAL, NEAR, MIDDLE, FAR, FARTHEST = 60_000, 150_000, 250_000, 800_000, 1_200_000
# Long-range compartments are strong in the training cell lines and nearly absent in embryonic limb.
FADE_START, FADE_END = 700_000, 1_100_000


def _loops(density: np.ndarray, crowding: np.ndarray) -> Column:
    return lambda pairs: (
        np.log(pick(density, pairs.cell) + np.float32(0.1)) - pick(crowding, pairs.left) - pick(crowding, pairs.right)
    )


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


def _passing(land: Landscape) -> Column:
    left, right = land.speeds
    occupancy = land.occupancy
    return lambda pairs: np.log(
        pick(occupancy, pairs.cell) * pick(left, pairs.left) * pick(right, pairs.right) + np.float32(0.01)
    )


def _barriers_for_the_region(land: Landscape) -> Column:
    between, usual = (
        window_sum(land.barrier_density / land.per_unit, 0.5),
        land.blur(land.barrier_density, FAR) / (2 * UNIT),
    )

    def column(pairs: Pairs) -> np.ndarray:
        expected = (pick(usual, pairs.left) + pick(usual, pairs.right)) * pairs.distance
        return np.log((between(pairs) + np.float32(0.3)) / (expected + np.float32(0.3)))

    return column


def _boundary(span: int) -> Callable[[Landscape], Column]:
    return lambda land: _rise(-land.depth(span), land, lambda left, right: (left + right) / 2)


def _interior(span: int) -> Callable[[Landscape], Column]:
    return lambda land: window_mean(land.depth(span), 0.5)


_WINDOW_FEATURES: tuple[tuple[str, str, int, Callable[[Landscape], Column]], ...] = (
    ("loop", "Extruded loops that join the two loci", LOOP_FLANK, lambda land: _loops(land.loops_at, land.crowding)),
    (
        "loop_near",
        "Extruded loops that end near the two loci",
        LOOP_FLANK,
        lambda land: _loops(land.loops_near, land.crowding),
    ),
    (
        "loop_inside",
        "Extruded loops just inside the two loci",
        LOOP_FLANK,
        lambda land: _loops(land.loops_inside, land.crowding),
    ),
    ("loop_passing", "Extruders that run on past the two loci", 0, _passing),
    ("ctcf_between", "All CTCF between the two loci", 0, lambda land: _barriers(land, np.add)),
    ("ctcf_both_ways", "CTCF pointing both ways, between the two loci", 0, lambda land: _barriers(land, np.minimum)),
    ("ctcf_density", "Density of CTCF between the two loci", 0, lambda land: window_mean(land.barrier_density, 0.5)),
    ("ctcf_excess", "CTCF between the two loci, relative to the region", FAR, _barriers_for_the_region),
    (
        "ctcf_cluster",
        "Strongest CTCF cluster between the two loci",
        200_000,
        lambda land: window_max(land.blur(land.barrier_density, 200_000), land),
    ),
    ("boundary_300kb", "Deepest boundary between the two loci (300 kb scale)", 300_000, _boundary(300_000)),
    ("boundary_800kb", "Deepest boundary between the two loci (800 kb scale)", FAR, _boundary(FAR)),
    ("interior_150kb", "Domain interior between the two loci (150 kb scale)", NEAR, _interior(NEAR)),
    ("interior_800kb", "Domain interior between the two loci (800 kb scale)", FAR, _interior(FAR)),
)


def _ctcf_features() -> Iterator[Feature[Landscape]]:
    for name, label, outside, column in _WINDOW_FEATURES:
        yield Feature(name, label, CTCF, "window", column, outside)
    for side in SIDES:
        yield _depth_at(side, 400_000)
        yield _sites_beside(side, "inward", "at", ANCHOR)
        yield _sites_beside(side, "inward", "outside", NEAR)
        yield _sites_beside(side, "outward", "inside", NEAR)
    for pointing, where in (("inward", "outside"), ("outward", "inside"), ("outward", "outside")):
        left, right = (_sites_beside(side, pointing, where, FAR) for side in SIDES)
        yield from (left, right, _at_both(left, right, f"CTCF pointing {pointing}, within 800 kb {where} both loci"))


def _at_both(left: Feature[Landscape], right: Feature[Landscape], label: str) -> Feature[Landscape]:
    def column(land: Landscape) -> Column:
        one, other = left.column(land), right.column(land)
        return lambda pairs: one(pairs) + other(pairs)

    return replace(left, name=left.name.replace("left", "both"), label=label, place="both", column=column)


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


def _nearness_to_an_end(land: Landscape) -> Column:
    """A locus near an end has partners on one side only, so each of them gets more of its contact."""
    position = np.array(land.bins) * land.bin_size
    beyond = land.blur(((position < 0) | (position >= land.tracks.length)).astype(float), FARTHEST)
    return lambda pairs: pick(beyond, pairs.left) + pick(beyond, pairs.right)


_CHROMOSOME_END = Feature(
    "chromosome_end",
    "Nearness to an end of the chromosome",
    "distance",
    "both",
    _nearness_to_an_end,
    FARTHEST,
    FARTHEST,
)
_PROFILES = {
    "genes": ("Gene expression", "genes"),
    "promoters": ("Active promoters", "genes"),
    "strong_promoters": ("Highly active promoters", "genes"),
    "silent_genes": ("Silent genes", "genes"),
    "activity": ("CTCF and gene density", "activity"),
}


def _compartment(name: str, kind: str, span: int = 0) -> Feature[Landscape]:
    """A feature that compares a profile at the two anchors and between them."""
    subject, track = _PROFILES.get(name, (name, name))
    if kind == "window":
        return Feature(
            f"{name}_window", f"{subject} between the two loci", track, "window", lambda land: _window_level(land, name)
        )
    columns: dict[str, tuple[str, Place, Callable[[Landscape], Column]]] = {
        "unlike": ("unlike at the two loci", "both", lambda land: difference(land.level(name, span))),
        "anchors": ("loci against window", "both", lambda land: _above_window(land, name, span)),
        "peak": ("peak in between", "window", lambda land: _rise(land.level(name, span), land, np.minimum)),
        "dip": ("dip in between", "window", lambda land: _rise(-land.level(name, span), land, np.minimum)),
    }
    words, place, column = columns[kind]
    # A sample's own marks are trained on its own map, so its compartments need not fade.
    faded = (lambda land: _faded(column(land))) if name in _PROFILES else column
    return Feature(
        f"{name}_{kind}_{span // 1000}kb",
        f"{subject}: {words} ({format_length(span)})",
        track,
        place,
        faded,
        span,
        span,
    )


def extrusion_features(marks: Sequence[str], expression: bool) -> FeatureSet:
    compartments = [("activity", "unlike", span) for span in (LOCAL, MIDDLE, FARTHEST)]
    compartments += [("activity", "anchors", LOCAL), ("activity", "peak", LOCAL)]
    if expression:
        compartments += [("genes", "unlike", LOCAL), ("genes", "unlike", MIDDLE), ("genes", "dip", LOCAL)]
        compartments += [("promoters", "anchors", FAR), ("promoters", "window", 0)]
        compartments += [("strong_promoters", "unlike", NEAR), ("strong_promoters", "window", 0)]
        compartments += [
            ("silent_genes", "anchors", MIDDLE),
            ("silent_genes", "unlike", FAR),
            ("silent_genes", "window", 0),
        ]
    else:
        compartments += [("activity", "anchors", FAR), ("activity", "dip", MIDDLE), ("activity", "window", 0)]
    for mark in marks:
        compartments += [(mark, "window", 0), (mark, "anchors", ANCHOR), (mark, "anchors", FAR)]
        compartments += [(mark, "unlike", span) for span in (LOCAL, MIDDLE, FAR)]
    return FeatureSet(
        (DISTANCE, _CHROMOSOME_END, *_ctcf_features(), *(_compartment(*spec) for spec in compartments)), Landscape
    )
