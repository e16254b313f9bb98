"""The default recipe's features: simulated loop extrusion, the CTCF around each anchor, and chromatin state."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from explorer.genome.region import format_length
from explorer.genome.tracks import CTCF, GENES
from explorer.models.arithmetic import pick, rectify
from explorer.models.extrusion.profiles import (
    ANCHOR,
    LOOP_BLUR,
    LOOP_FLANK,
    PROCESSIVITIES,
    SPANS,
    STATES,
    ExtrusionProfiles,
    initial_weights,
)
from explorer.models.features import (
    DISTANCE,
    SIDES,
    Column,
    Feature,
    FeatureSet,
    Side,
    at,
    at_both,
    window_max,
    window_mean,
    window_sum,
)

NEAR, FARTHEST = SPANS[2], SPANS[-1]
ACTIVITY = "activity"  # the track of the features that read both CTCF and genes


def extrusion_features(marks: Sequence[str], expression: bool) -> FeatureSet:
    states = (feature for use, span in STATES for feature in _state_features(use, span))
    label = "Nearness to an end of the chromosome"
    end = Feature("chromosome_end", label, "distance", "both", _nearness_to_an_end, FARTHEST, FARTHEST)
    levels = _mark_features([GENES, *marks] if expression else marks)
    features = (DISTANCE, end, *_loop_features(), *_barrier_features(), *states, *levels)
    return FeatureSet(features, partial(ExtrusionProfiles, marks=marks), initial_weights(marks))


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
    for side in SIDES:
        yield _sites_beside(side, "inward", "at", ANCHOR)
        for span in (NEAR, FARTHEST):
            for pointing, where in (("inward", "outside"), ("outward", "inside"), ("outward", "outside")):
                yield _sites_beside(side, pointing, where, span)


def _sites_beside(side: Side, pointing: str, where: str, span: int) -> Feature[ExtrusionProfiles]:
    inward = 1 if side == "left" else -1
    strand = inward if pointing == "inward" else -inward
    towards = {"inside": inward, "outside": -inward, "at": 0}[where]
    direction = {1: "right", -1: "left"}
    place = f"within {format_length(span)} {direction[towards]} of" if towards else "at"
    return Feature(
        f"{side}_ctcf_{pointing}_{where}_{span // 1000}kb",
        f"CTCF (and genes) pointing {direction[strand]}, {place} the {side} locus",
        CTCF,
        side,
        lambda profiles: at(side, np.log(profiles.barriers_beside(strand, span, towards) + 0.02)),
        outside=span * (where != "inside"),
        inside=span * (where != "outside"),
    )


# Chromatin state, and the marks one by one


def _state_features(use: str, span: int) -> Iterator[Feature[ExtrusionProfiles]]:
    def unlike(profiles: ExtrusionProfiles) -> Column:
        return at_both(profiles.state(use, span), lambda left, right: abs(left - right))

    def between(profiles: ExtrusionProfiles) -> Column:
        return _logged(window_mean(rectify(2 * profiles.state(use, span) - 1), 0.5), 0.05)

    def beside(profiles: ExtrusionProfiles, side: Side) -> Column:
        return at(side, profiles.state(use, span))

    name, scale = f"state_{use}_{span // 1000}kb", f"({format_length(span)} scale)"
    if use == "unlike":
        yield Feature(name, f"Chromatin state unlike at the two loci {scale}", ACTIVITY, "both", unlike, span, span)
    elif use == "between":
        yield Feature(name, f"Chromatin state between the two loci {scale}", ACTIVITY, "window", between, span)
    else:
        for side in SIDES:
            label = f"Chromatin state at the {side} locus {scale}"
            yield Feature(f"{side}_{name}", label, ACTIVITY, side, partial(beside, side=side), span, span)


def _mark_features(marks: Sequence[str]) -> Iterator[Feature[ExtrusionProfiles]]:
    def between(profiles: ExtrusionProfiles, mark: str) -> Column:
        return _logged(window_mean(profiles.levels[mark], 0.5), 0.01)

    def anchors(profiles: ExtrusionProfiles, mark: str) -> Column:
        return at_both(np.sqrt(profiles.blur(profiles.levels[mark], ANCHOR)))

    for mark in marks:
        label = "Gene expression" if mark == GENES else mark.replace("@", " in ")
        yield Feature(f"{mark}_window", f"{label} between the two loci", mark, "window", partial(between, mark=mark))
        yield Feature(
            f"{mark}_anchors", f"{label} at the two loci", mark, "both", partial(anchors, mark=mark), ANCHOR, ANCHOR
        )
