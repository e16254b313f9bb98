"""Make a prediction's mean at each distance that of the measured distance curve.

A curve that was measured on gene-rich DNA, or on a capture of one large domain, is not that of an average
chromosome. The model knows as much from the tracks, so without this it would count the difference twice.
"""

import numpy as np

from explorer.genome.region import Region
from explorer.genome.tracks import Tracks
from explorer.models.card import MAX_REACH
from explorer.models.model import Model

_BIN_SIZE = 25_000
_APART = np.unique(np.geomspace(1, MAX_REACH // _BIN_SIZE, 24).round().astype(int))
_ROWS, _FEWEST_PAIRS = 600, 30
UNMATCHED = np.ones(len(_APART))


def mean_ratios(model: Model, tracks: Tracks, covered: tuple[Region, ...]) -> np.ndarray:
    """The mean predicted observed/expected of the wild type at a few distances, over what the curve `covered`."""
    if not (model.recipe.matches_curve and covered and covered[0].chrom == tracks.chrom):
        return UNMATCHED
    runs = [run.bins(_BIN_SIZE) for run in covered]
    rows = np.concatenate([np.column_stack([run, np.full(len(run), run.stop)]) for run in runs])
    start, stop = rows[:: -(-len(rows) // _ROWS)].T
    # Where the peaks cover only part of the map, the rest would pass for a desert.
    if np.isin(np.searchsorted(tracks.sites.position, start * _BIN_SIZE), (0, len(tracks.sites))).mean() > 0.2:
        return UNMATCHED
    # One distance past the reach, so that shortening the reach changes no value within it.
    wanted = np.r_[0, _APART[:-1]] * _BIN_SIZE < model.reach
    row, column = np.nonzero((start[:, None] + _APART < stop[:, None]) & wanted)
    left = start[row]
    ratios = model.predict(tracks, _BIN_SIZE, left, left + _APART[column])
    pairs = np.bincount(column)
    enough = np.flatnonzero(pairs >= _FEWEST_PAIRS)
    if not len(enough):
        return UNMATCHED
    return np.interp(_APART, _APART[enough], np.bincount(column, ratios)[enough] / pairs[enough])


def ratio_at(ratios: np.ndarray, distance: np.ndarray) -> np.ndarray:
    return np.interp(distance, _APART * _BIN_SIZE, ratios)
