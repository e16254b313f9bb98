"""How active the enhancers are, from whatever tracks a sample has."""

from dataclasses import replace

import numpy as np

from explorer.genome.assays import enhancer_marks
from explorer.genome.path import Segment
from explorer.genome.tracks import PROMOTER_RADIUS, Signal, Tracks
from explorer.maps import Maps

_OWN, _LISTED = "own: enhancers", "listed: enhancers"  # no track of a user's can have these names


def with_enhancers(study: Maps, chrom: str) -> Tracks:
    """A chromosome's tracks: those that the model and the edits need, and those that stand for enhancers."""
    sample = study.sample
    tracks = sample.tracks(chrom, [*study.marks, *enhancer_marks(sample.marks)])
    listed = {_OWN if sample.entry.enhancers else _LISTED: study.catalog.enhancer_track(sample, chrom)}
    return replace(tracks, marks={**tracks.marks, **listed})


def _signals(tracks: Tracks) -> list[Signal]:
    if _OWN in tracks.marks:
        return [tracks.marks[_OWN]]
    return [tracks.marks[mark] for mark in enhancer_marks(tracks.marks)] or [tracks.marks[_LISTED]]


def enhancer_activity(tracks: Tracks, bins: range, bin_size: int) -> np.ndarray:
    """The sample's own enhancers, else the geometric mean of its `enhancer_marks`, else the loci's enhancers."""
    signals = _signals(tracks)
    return np.prod([signal.binned(bins, bin_size) for signal in signals], axis=0) ** (1 / len(signals))


def distal_activity(tracks: Tracks, bins: range, bin_size: int) -> np.ndarray:
    """The same without the promoters, which carry the marks of enhancers too."""
    activity = enhancer_activity(tracks, bins, bin_size)
    if _OWN not in tracks.marks and enhancer_marks(tracks.marks):
        promoters = (tracks.genes.promoter + np.array([[-PROMOTER_RADIUS], [PROMOTER_RADIUS]])) // bin_size
        activity[promoters[(promoters >= bins.start) & (promoters < bins.stop)] - bins.start] = 0
    return activity


def share_held(segment: Segment, tracks: Tracks, bins: np.ndarray, bin_size: int) -> np.ndarray:
    """Where a segment ends inside a bin, the bin's activity is shared out as its marks are."""
    share, starts = np.ones(len(bins)), bins * bin_size
    if (cut := (starts < segment.start) | (starts + bin_size > segment.end)).any():
        parts = ((signal.clipped(segment.start, segment.end), signal) for signal in _signals(tracks))
        share[cut] = np.mean([np.divide(*(one.means(starts[cut], bin_size) for one in part)) for part in parts], axis=0)
    return share
