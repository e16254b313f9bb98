"""The default recipe's features: simulated loop extrusion, the CTCF around each anchor, and chromatin state."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from explorer.genome.assays import COHESIN
from explorer.genome.levels import SPANS
from explorer.genome.region import format_length
from explorer.genome.tracks import CTCF, GENES
from explorer.models.arithmetic import pick, rectify, rows
from explorer.models.card import Design
from explorer.models.extrusion.attraction import KINDS
from explorer.models.extrusion.profiles import ANCHOR, LOOP_BLUR, LOOP_FLANK, PROCESSIVITIES, STATES, ExtrusionProfiles
from explorer.models.features import (
    DISTANCE,
    SIDES,
    Column,
    Feature,
    FeatureSet,
    Place,
    Side,
    Weights,
    at,
    at_both,
    window_max,
    window_mean,
    window_sum,
)

NEAR, FARTHEST = SPANS[2], SPANS[-1]
ACTIVITY = "activity"  # the track of the features that read CTCF, genes and marks together
_LOCI = {"left": "the left locus", "right": "the right locus", "both": "the two loci"}


def every_feature(design: Design, weights: Weights) -> FeatureSet:
    """All that a model file may name."""
    marks, states = (
        design.marks,
        [one for use, span in STATES for one in _state_features(use, span, design.compartment_reach)],
    )
    label = "Nearness to an end of the chromosome"
    end = Feature("chromosome_end", label, "distance", "both", _nearness_to_an_end, FARTHEST, FARTHEST)
    features = *_loop_features(), *_barrier_features(), *states, *_attraction_features(), *_level_features(marks)
    return FeatureSet((DISTANCE, end, *features), partial(ExtrusionProfiles, marks=marks), weights)


def extrusion_features(design: Design, weights: Weights) -> FeatureSet:
    """Those that training uses. They are the same for any marks, and cannot tell left from right."""
    every = every_feature(design, weights)
    unused = {"chromosome_end", "state_unlike_75kb", *(feature.name for feature in _level_features(design.marks))}
    return every.only([one.name for one in every.features if one.place not in SIDES and one.name not in unused])


def _logged(column: Column, floor: float) -> Column:
    return lambda pairs: np.log(column(pairs) + floor)


def _nearness_to_an_end(profiles: ExtrusionProfiles) -> Column:
    """A locus near an end has partners on one side only, so each of them gets more of its contact."""
    position = np.array(profiles.bins) * profiles.bin_size
    return at_both(
        profiles.blur(
            ((position < profiles.tracks.start) | (position >= profiles.tracks.length)).astype(float), FARTHEST
        )
    )


# Simulated loops


def _loop_feature(
    name: str, label: str, simulate: Callable[[ExtrusionProfiles], np.ndarray]
) -> Feature[ExtrusionProfiles]:
    def column(profiles: ExtrusionProfiles) -> Column:
        density, crowding = simulate(profiles), at_both(profiles.crowding)
        return lambda pairs: np.log(pick(density, pairs.cell) + 0.05) - crowding(pairs)

    return Feature(name, label, CTCF, "window", column, LOOP_FLANK)


def _loop_features() -> Iterator[Feature[ExtrusionProfiles]]:
    for kind in PROCESSIVITIES:
        loops = f"Loops of {kind}-lived extruders"
        yield _loop_feature(
            f"loop_{kind}", f"{loops} that join the two loci", partial(ExtrusionProfiles.loops_at, kind=kind)
        )
        yield _loop_feature(
            f"loop_{kind}_inside",
            f"{loops} just inside the two loci",
            partial(ExtrusionProfiles.loops_inside, kind=kind),
        )
    label = f"Loops that end within {format_length(LOOP_BLUR)} of the two loci"
    yield _loop_feature("loop_near", label, lambda profiles: profiles.loops_near)
    label = "Local loops that compete for the two loci"
    yield Feature(
        "loop_crowding", label, CTCF, "both", lambda profiles: at_both(profiles.crowding), LOOP_FLANK, LOOP_FLANK
    )


# Barriers: CTCF sites, and more weakly genes


def _between(profiles: ExtrusionProfiles, combine: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Column:
    forward, reverse = (window_sum(profiles.barriers[strand] / profiles.per_unit, 0.5) for strand in (1, -1))
    return _logged(lambda pairs: combine(forward(pairs), reverse(pairs)), 0.3)


def _deepest_boundary(profiles: ExtrusionProfiles, span: int) -> Column:
    depth = profiles.depth(span)
    lowest, anchors = window_max(-depth, profiles), at_both(depth / 2)
    return lambda pairs: lowest(pairs) + anchors(pairs)


def _barrier_features() -> Iterator[Feature[ExtrusionProfiles]]:
    for name, words, combine in (("between", "", np.add), ("both_ways", " pointing both ways,", np.minimum)):
        label = f"CTCF (and genes){words} between the two loci"
        yield Feature(f"ctcf_{name}", label, CTCF, "window", partial(_between, combine=combine), ANCHOR)
    for span in (NEAR, FARTHEST):
        label = f"Deepest boundary between the two loci ({format_length(span)} scale)"
        yield Feature(f"boundary_{span // 1000}kb", label, CTCF, "window", partial(_deepest_boundary, span=span), span)
    yield from _sites_beside("inward", "at", ANCHOR)
    for span in (NEAR, FARTHEST):
        for pointing, where in (("inward", "outside"), ("outward", "inside"), ("outward", "outside")):
            yield from _sites_beside(pointing, where, span)


def _at_each_locus(
    feature: Callable[[Place, Callable[[ExtrusionProfiles], Column]], Feature[ExtrusionProfiles]],
    profile: Callable[[ExtrusionProfiles, Side], np.ndarray],
) -> Iterator[Feature[ExtrusionProfiles]]:
    """A profile at the left locus, at the right one, and summed over both."""

    def one(profiles: ExtrusionProfiles, side: Side) -> Column:
        return at(side, profile(profiles, side))

    def both(profiles: ExtrusionProfiles) -> Column:
        left, right = (one(profiles, side) for side in SIDES)
        return lambda pairs: left(pairs) + right(pairs)

    yield from (feature(side, partial(one, side=side)) for side in SIDES)
    yield feature("both", both)


def _sites_beside(pointing: str, where: str, span: int) -> Iterator[Feature[ExtrusionProfiles]]:
    def profile(profiles: ExtrusionProfiles, side: Side) -> np.ndarray:
        inward = 1 if side == "left" else -1
        strand = inward if pointing == "inward" else -inward
        towards = {"inside": inward, "outside": -inward, "at": 0}[where]
        return np.log(profiles.barriers_beside(strand, span, towards) + 0.02)

    def feature(place: Place, column: Callable[[ExtrusionProfiles], Column]) -> Feature[ExtrusionProfiles]:
        reach = "at" if where == "at" else f"up to {format_length(span)} {where}"
        label = f"CTCF (and genes) pointing {pointing}, {reach} {_LOCI[place]}"
        name = f"{place}_ctcf_{pointing}_{where}_{span // 1000}kb"
        return Feature(name, label, CTCF, place, column, span * (where != "inside"), span * (where != "outside"))

    return _at_each_locus(feature, profile)


# Attraction, which edits of genes and marks act through


def _attraction_features() -> Iterator[Feature[ExtrusionProfiles]]:
    def facing(profiles: ExtrusionProfiles) -> Column:
        left, right = (at(side, rows(profiles.anchors, row) + 0.05) for row, side in enumerate(SIDES))
        return lambda pairs: np.log1p(left(pairs) * right(pairs))

    def alike(profiles: ExtrusionProfiles, kind: str, span: int) -> Column:
        return at_both(rows(profiles.attractions[span], KINDS.index(kind)), np.multiply)

    def busy(profiles: ExtrusionProfiles, span: int) -> Column:
        return at_both(rows(profiles.attractions_before[span], KINDS.index("active")))

    def transcribed(profiles: ExtrusionProfiles) -> Column:
        # A promoter never stands between itself and a partner, even where it spills into the next bin.
        total = np.cumsum(profiles.promoters / profiles.per_unit)
        through_next, before_previous = np.r_[total[1:], total[-1]], np.r_[0, 0, total[:-2]]
        return lambda pairs: np.log1p(
            np.maximum(before_previous[pairs.right] - through_next[pairs.left], 0), dtype=np.float32
        )

    yield Feature(
        "facing_sites", "CTCF sites at the two loci that face each other", CTCF, "both", facing, ANCHOR, ANCHOR, 1
    )
    sources = dict(zip(KINDS, ("Active marks and promoters", "Repressive marks", "Cohesin"), strict=True))
    for kind, span in (("active", ANCHOR), ("active", SPANS[1]), ("repressive", SPANS[1]), (COHESIN, ANCHOR)):
        name, scale = f"{kind}_{span // 1000}kb", f"({format_length(span)} scale)"
        label, column = f"{sources[kind]} at both loci {scale}", partial(alike, kind=kind, span=span)
        yield Feature(f"attraction_{name}", label, ACTIVITY, "both", column, span, span, sign=1)
        if kind == "active":
            label = f"Active chromatin, whose contact is spread over many partners {scale}"
            yield Feature(name, label, ACTIVITY, "both", partial(busy, span=span), span, span)
    yield Feature("promoters_between", "Active promoters between the two loci", GENES, "window", transcribed, sign=-1)


# Chromatin state, and the marks one by one


def _state_features(use: str, span: int, reach: int | None) -> Iterator[Feature[ExtrusionProfiles]]:
    def unlike(profiles: ExtrusionProfiles) -> Column:
        apart = at_both(profiles.state(use, span), lambda left, right: abs(left - right))
        if reach is None:
            return apart
        return lambda pairs: apart(pairs) * np.clip(3 * (1 - pairs.distance / reach), 0, 1)  # fades over the last third

    def between(profiles: ExtrusionProfiles) -> Column:
        return _logged(window_mean(rectify(2 * profiles.state(use, span) - 1), 0.5), 0.05)

    def feature(place: Place, column: Callable[[ExtrusionProfiles], Column]) -> Feature[ExtrusionProfiles]:
        return Feature(
            f"{place}_{name}", f"Chromatin state at {_LOCI[place]} {scale}", ACTIVITY, place, column, span, span
        )

    name, scale = f"state_{use}_{span // 1000}kb", f"({format_length(span)} scale)"
    if use == "unlike":
        yield Feature(name, f"Chromatin state unlike at the two loci {scale}", ACTIVITY, "both", unlike, span, span)
    elif use == "between":
        yield Feature(name, f"Chromatin state between the two loci {scale}", ACTIVITY, "window", between, span)
    else:
        yield from _at_each_locus(feature, lambda profiles, _: profiles.state(use, span))


def _level_features(marks: Sequence[str]) -> Iterator[Feature[ExtrusionProfiles]]:
    def level(profiles: ExtrusionProfiles, mark: str) -> np.ndarray:
        return profiles.transcription if mark == GENES else profiles.levels[mark]

    def between(profiles: ExtrusionProfiles, mark: str) -> Column:
        return _logged(window_mean(level(profiles, mark), 0.5), 0.01)

    def anchors(profiles: ExtrusionProfiles, mark: str) -> Column:
        return at_both(np.sqrt(profiles.blur(level(profiles, mark), ANCHOR)))

    for mark in (GENES, *marks):
        label = "Gene expression" if mark == GENES else mark.replace("@", " in ")
        yield Feature(f"{mark}_window", f"{label} between the two loci", mark, "window", partial(between, mark=mark))
        yield Feature(
            f"{mark}_anchors", f"{label} at the two loci", mark, "both", partial(anchors, mark=mark), ANCHOR, ANCHOR
        )
