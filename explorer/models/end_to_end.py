"""Predict a few pairs from each of several versions of some tracks, in one call of the model.

Much of a small prediction's time does not depend on its size, and holds Python's lock. No model reads farther than its
flank, so the DNA that each version needs can be laid end to end on one made-up chromosome.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from explorer.genome.tracks import Genes, Signal, Sites, Tracks
from explorer.models.model import Model

_SPARE_BINS = 3


class Request(NamedTuple):
    """Sorted pairs of bins, of which there is at least one."""

    tracks: Tracks
    left: np.ndarray
    right: np.ndarray


def predict_each(model: Model, bin_size: int, requests: Sequence[Request]) -> list[np.ndarray]:
    """What `model.predict` gives for each."""
    margin, joined = model.flank // bin_size + _SPARE_BINS, dict[int, Request]()
    for index, (tracks, left, right) in enumerate(requests if len(requests) > 1 else ()):
        start, end = (floor(left[0]) - margin) * bin_size, (ceil(right.max()) + 1 + margin) * bin_size
        # A model may read which chromosome it is on, and where that ends.
        if tracks.chrom == requests[0].tracks.chrom and tracks.start <= start and end <= tracks.length:
            joined[index] = Request(_around(tracks, start, end), left, right)
    results = dict(zip(joined, _predict_joined(model, bin_size, list(joined.values())), strict=True)) if joined else {}
    return [
        results[index] if index in results else model.predict(tracks, bin_size, left, right)
        for index, (tracks, left, right) in enumerate(requests)
    ]


def _predict_joined(model: Model, bin_size: int, requests: Sequence[Request]) -> list[np.ndarray]:
    tracks, shifts = _laid_out([request.tracks for request in requests], bin_size)
    counts = [len(request.left) for request in requests]
    left, right = np.hstack([(request.left, request.right) for request in requests]) + np.repeat(shifts, counts)
    return np.split(model.predict(tracks, bin_size, left, right), np.cumsum(counts)[:-1])


def _around(tracks: Tracks, start: int, end: int) -> Tracks:
    """What touches a span. A gene's length matters, so the result starts and ends where its genes do."""
    genes = tracks.genes.overlapping(start, end)
    return replace(
        tracks,
        start=int(genes.start.min(initial=start)),
        length=int(genes.end.max(initial=end)),
        sites=tracks.sites.within(start, end),
        genes=genes,
        marks={name: signal.clipped(start, end) for name, signal in tracks.marks.items()},
    )


def _laid_out(parts: Sequence[Tracks], bin_size: int) -> tuple[Tracks, list[int]]:
    """One chromosome of them all, and by how many bins each has moved."""
    first = np.array([part.start // bin_size for part in parts])
    stops = np.cumsum(sizes := np.array([part.length // bin_size + 1 for part in parts]) - first)
    shifts = (stops - sizes - first).tolist()
    moved = [part.moved(1, shift * bin_size) for part, shift in zip(parts, shifts, strict=True)]
    whole = replace(
        moved[0],
        length=moved[-1].length,
        sites=Sites.join([part.sites for part in moved]),
        genes=Genes.join([part.genes for part in moved]),
        marks={name: Signal.join([part.marks[name] for part in moved]) for name in moved[0].marks},
        origin=partial(_origin, moved),
    )
    return whole, shifts


def _origin(parts: Sequence[Tracks], position: np.ndarray) -> np.ndarray:
    return np.select([position < part.length for part in parts], [part.origin(position) for part in parts], -1)
