"""HiC-Reg's features (Zhang et al. 2019): the mean of each track at the two anchors and in the window."""

from collections.abc import Sequence

import numpy as np

from explorer.lazy import lazy
from explorer.model.features import DISTANCE, Column, Feature, FeatureSet, Frame, Place, at, window_mean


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
