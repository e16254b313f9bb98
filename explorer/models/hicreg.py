"""HiC-Reg (Zhang et al. 2019): a forest on the mean of each track at the two anchors and in the window."""

from collections.abc import Sequence

import numpy as np

from explorer.lazy import lazy
from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap, gather
from explorer.models.features import DISTANCE, Column, Feature, FeatureSet, Frame, Place, at, window_mean
from explorer.models.recipe import Fit, Offer, Recipe
from explorer.models.trees.learners import fit_forest


class Signals(Frame):
    @lazy
    def _binned(self) -> dict[str, np.ndarray]:
        return {}

    def mean(self, track: str) -> np.ndarray:
        if track not in self._binned:
            self._binned[track] = self.tracks.signal(track).binned(self.bins, self.bin_size)
        return self._binned[track]


def _feature(track: str, place: Place) -> Feature[Signals]:
    def column(signals: Signals) -> Column:
        profile = signals.mean(track)
        return at(place, profile) if place == "left" or place == "right" else window_mean(profile)

    where = "between the two loci" if place == "window" else f"at the {place} locus"
    return Feature(f"{track}_{place}", f"{track.replace('@', ' in ')} {where}", track, place, column)


def hicreg_features(tracks: Sequence[str], window: bool) -> FeatureSet:
    """PAIR-CONCAT without the window and WINDOW with it. MULTI-CELL is WINDOW over several samples' tracks."""
    places: tuple[Place, ...] = ("left", "right", "window") if window else ("left", "right")
    return FeatureSet((DISTANCE, *(_feature(track, place) for place in places for track in tracks)), Signals)


class HicReg(Recipe):
    name = "hicreg"
    offers = {
        "hicreg": Offer("HiC-Reg, WINDOW"),
        "hicreg-pair-concat": Offer("HiC-Reg, PAIR-CONCAT", "pair-concat"),
        "hicreg-multi-cell": Offer("HiC-Reg, MULTI-CELL", "multi-cell"),
        "hicreg-ensemble": Offer("HiC-Reg, ensemble of other cells", ensemble=True),
    }
    reach = 1_000_000
    encodings = ("window", "pair-concat", "multi-cell")
    reads_marks = learns_counts = True

    def features(self, design: Design) -> FeatureSet:
        return hicreg_features(design.tracks, design.encoding != "pair-concat")

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        examples = gather(design, self.features(design), maps, bin_size, effort)
        trees, rises = fit_forest(examples.matrix, self.to_output(examples.count), seed=effort.seed)
        return Fit(trees, examples.curve, out_of_bag_importance=tuple(rises.tolist()))

    def to_contact(self, output: np.ndarray) -> np.ndarray:
        return np.maximum(np.expm1(output), 1e-3)

    def to_output(self, contact: np.ndarray) -> np.ndarray:
        return np.log1p(contact)
