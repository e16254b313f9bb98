"""3DPredictor (Belokopytova et al. 2020): boosted trees on the nearest CTCF peaks and genes, and window sums."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from explorer.genome.tracks import CTCF, Sites
from explorer.lazy import lazy
from explorer.models.arithmetic import pick
from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap, gather
from explorer.models.features import DISTANCE, SIDES, Column, Feature, FeatureSet, Frame, Side, at, window_sum
from explorer.models.recipe import Fit, Offer, Recipe
from explorer.models.trees.learners import boost

# Neighbours beyond this count as absent, so that an edit leaves distant pairs alone.
_SEARCH = 1_000_000
_ORDINALS = ("nearest", "second", "third", "fourth")
_WORDS = {
    "signal": "signal",
    "distance": "distance",
    "forward": "forward motif score",
    "reverse": "reverse motif score",
    "expression": "expression",
}
_DIRECTIONS = {-1: "left", 1: "right"}


class Neighbourhood(Frame):
    @lazy
    def sites(self) -> Sites:
        return self.tracks.sites.within(self.bins.start * self.bin_size, self.bins.stop * self.bin_size)

    @lazy
    def _tables(self) -> dict[str, dict[str, np.ndarray]]:
        sites, genes = self.sites, self.tracks.genes[np.isfinite(self.tracks.genes.expression)]
        genes = genes[np.lexsort((genes.expression, genes.promoter))]
        bound, expression = np.minimum(sites.binding, 1), genes.expression * genes.intact
        return {
            CTCF: {
                "position": sites.position,
                "signal": self.tracks.ctcf_signal(sites),
                "forward": sites.forward_motif * bound,
                "reverse": sites.reverse_motif * bound,
                "forward_sites": (sites.strand > 0) * bound,
                "reverse_sites": (sites.strand < 0) * bound,
            },
            "genes": {"position": genes.promoter, "expression": expression / self.tracks.typical_expression},
        }

    def summed(self, track: str, quantity: str) -> np.ndarray:
        return self.total(self._tables[track]["position"], self._tables[track][quantity])

    def neighbour(self, track: str, quantity: str, towards: int, rank: int) -> np.ndarray:
        """For each bin, a quantity of the nearest (rank 0) or a farther item on one side of its middle."""
        table = self._tables[track]
        middle = np.array(self.bins) * self.bin_size + self.bin_size // 2
        position = np.r_[-(2**50), table["position"], 2**50]
        index = np.clip(np.searchsorted(position, middle) + (rank if towards > 0 else -1 - rank), 0, len(position) - 1)
        distance = np.minimum(abs(position[index] - middle), _SEARCH)
        return distance if quantity == "distance" else np.r_[0, table[quantity], 0][index] * (distance < _SEARCH)


def _convergent_neighbours(around: Neighbourhood) -> Column:
    """How many forward sites in the window have a reverse site next, also in the window."""
    oriented = around.sites[around.sites.strand != 0]
    starts = np.flatnonzero(np.diff(oriented.strand) < 0)
    opened, closed = (
        np.cumsum(around.total(oriented.position[ends], np.ones(len(ends)))) for ends in (starts, starts + 1)
    )
    return lambda pairs: np.maximum(pick(closed, pairs.right - 1) - pick(opened, pairs.left), 0)


def _convergence(around: Neighbourhood) -> Column:
    forward, reverse = around.summed(CTCF, "forward"), around.summed(CTCF, "reverse")
    return lambda pairs: pick(forward, pairs.left) * pick(reverse, pairs.right)


def _neighbour(track: str, side: Side, towards: int, rank: int, quantity: str) -> Feature[Neighbourhood]:
    outward = (towards < 0) == (side == "left")
    item = f"{_ORDINALS[rank]} {'CTCF site' if track == CTCF else 'gene'}"
    return Feature(
        f"{side}_{track.lower()}_{'outside' if outward else 'inside'}_{rank + 1}_{quantity}",
        f"The {item} {_DIRECTIONS[towards]} of the {side} locus: {_WORDS[quantity]}",
        track,
        side,
        lambda around: at(side, around.neighbour(track, quantity, towards, rank)),
        outside=_SEARCH * outward,
        inside=_SEARCH * (not outward),
    )


def _sums(track: str, quantity: str, subject: str, anchors: bool = True) -> Iterator[Feature[Neighbourhood]]:
    def at_anchor(side: Side) -> Callable[[Neighbourhood], Column]:
        return lambda around: at(side, around.summed(track, quantity))

    def in_window(around: Neighbourhood) -> Column:
        return window_sum(around.summed(track, quantity))

    name = f"{track.lower()}_{quantity}"
    yield Feature(f"{name}_window", f"{subject} between the two loci", track, "window", in_window)
    for side in SIDES if anchors else ():
        yield Feature(f"{side}_{name}", f"{subject} at the {side} locus", track, side, at_anchor(side))


def three_d_predictor_features(expression: bool) -> FeatureSet:
    features = [
        DISTANCE,
        *(
            _neighbour(CTCF, *spec)
            for spec in product(SIDES, (-1, 1), range(4), ("signal", "distance", "forward", "reverse"))
        ),
        *_sums(CTCF, "signal", "CTCF signal"),
        *_sums(CTCF, "forward_sites", "CTCF pointing right,", anchors=False),
        *_sums(CTCF, "reverse_sites", "CTCF pointing left,", anchors=False),
        Feature(
            "convergent_neighbours",
            "Facing CTCF neighbours between the two loci",
            CTCF,
            "window",
            _convergent_neighbours,
        ),
        Feature("convergence", "CTCF motifs at the two loci that face each other", CTCF, "both", _convergence),
    ]
    if expression:
        features += _sums("genes", "expression", "Expression")
        for (side, towards), rank, quantity in product(
            zip(SIDES, (-1, 1), strict=True), range(3), ("expression", "distance")
        ):
            features.append(_neighbour("genes", side, towards, rank, quantity))
    return FeatureSet(tuple(features), Neighbourhood)


class ThreeDPredictor(Recipe):
    name = "3dpredictor"
    offers = {name: Offer("3DPredictor")}
    reach = 1_500_000
    reads_sites = learns_counts = True

    def features(self, design: Design) -> FeatureSet:
        return three_d_predictor_features(design.expression)

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        examples = gather(design, self.features(design), maps, bin_size, effort)
        settings = {"learning_rate": 0.1, "max_depth": 9, "num_leaves": 512, "bagging_fraction": 0.7, "bagging_freq": 1}
        settings |= {"min_data_in_leaf": 1, "lambda_l2": 1, "max_bin": 63}
        rounds = -(-effort.trees // 2)  # the paper's 100, at the usual effort
        return Fit(boost(examples.matrix, np.log(examples.count), rounds, settings), examples.curve)
