"""A locus near an end of its chromosome has partners on one side only, so each gets more of its contact."""

import numpy as np

from explorer.genome.levels import SPANS
from explorer.genome.tracks import Tracks
from explorer.models.arithmetic import rows
from explorer.models.features import Weights


def end_effect(
    weights: Weights, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray
) -> np.ndarray | float:
    """In ln(contact)."""
    first, last = ((at - bin_size / 2) / bin_size for at in (tracks.start, tracks.length))
    span = SPANS[-1] / bin_size
    if not len(left) or (left[0] - first > span and last - right.max() > span):
        return 0.0
    nearness = sum(np.clip(1 - np.minimum(at - first, last - at) / span, 0, 1) ** 3 for at in (left, right))
    far = np.sqrt(np.minimum((right - left) / span, 1))
    return ((rows(weights["ends"], 0) + rows(weights["ends"], 1) * far) * nearness).astype(np.float32)
