"""What a feature is, and the few ways in which one-dimensional profiles become values for pairs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor
from typing import Any, Generic, Literal, Self, TypeVar

import autograd.numpy as anp
import numpy as np

from explorer.genome.levels import taper
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy
from explorer.models.arithmetic import pick, smooth
from explorer.models.trees.kernels import kernel
from explorer.threads import in_parallel, one_blas_thread, slices

Side = Literal["left", "right"]
Place = Literal["left", "right", "window", "both", "distance"]
OfMatrix = Callable[[np.ndarray], np.ndarray]
Weights = Mapping[str, np.ndarray]
SIDES: tuple[Side, Side] = ("left", "right")
PLACE_LABELS = {
    "left": "left anchor",
    "window": "window",
    "right": "right anchor",
    "both": "both anchors",
    "distance": "distance",
}

_PAIRS_AT_ONCE = 32_768
_CELLS_A_FRAME = 1_500_000


@dataclass(frozen=True, eq=False)
class Frame:
    """A run of bins with the flanks that its features read. Profiles are arrays over `bins`."""

    tracks: Tracks
    bin_size: int
    bins: range
    width: int  # the farthest pair, in bins
    weights: Weights

    @property
    def core(self) -> range:
        """The indices of the bins that two-dimensional features need."""
        return range(len(self.bins))

    def pairs(self, left: np.ndarray, right: np.ndarray) -> "Pairs":
        return Pairs(left - self.bins.start, right - self.bins.start, self)

    def total(self, position: np.ndarray, weight: np.ndarray) -> np.ndarray:
        index = position // self.bin_size - self.bins.start
        inside = (index >= 0) & (index < len(self.bins))
        return np.bincount(index[inside], weight[inside], len(self.bins)).astype(float)

    def blur(self, profile: np.ndarray, span: int, towards: int = 0) -> np.ndarray:
        """A weighted mean over `span` bp on both sides, or only to the left (-1) or right (+1)."""
        return smooth(profile, taper(span, self.bin_size, towards))


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pairs of bins, as indices into a frame's profiles."""

    left: np.ndarray
    right: np.ndarray
    frame: Frame

    @lazy
    def apart(self) -> np.ndarray:
        return (self.right - self.left).astype(np.float32)

    @lazy
    def distance(self) -> np.ndarray:
        return self.apart * self.frame.bin_size

    @lazy
    def cell(self) -> np.ndarray:
        """The flat index into an array of diagonals × the frame's `core`."""
        return (self.right - self.left) * len(core := self.frame.core) + self.left - core.start

    @lazy
    def halves(self) -> tuple[np.ndarray, np.ndarray]:
        """Flat indices of the two power-of-two runs that together cover each pair and its window."""
        level = np.frexp(self.apart + 1)[1].astype(np.int64) - 1
        row = level * len(self.frame.bins)
        return row + self.left, row + self.right + 1 - (1 << level)


Column = Callable[[Pairs], np.ndarray]


def at(side: Side, profile: np.ndarray) -> Column:
    profile = profile.astype(np.float32)
    return lambda pairs: pick(profile, getattr(pairs, side))


def at_both(profile: np.ndarray, combine: Callable[[np.ndarray, np.ndarray], np.ndarray] = np.add) -> Column:
    profile = profile.astype(np.float32)
    return lambda pairs: combine(pick(profile, pairs.left), pick(profile, pairs.right))


def window_sum(profile: np.ndarray, anchor_share: float = 0.0) -> Column:
    """The sum over the bins between the two, plus a share of each anchor's own."""
    through = anp.cumsum(profile.astype(float))
    before = anp.concatenate([np.zeros(1), through[:-1]])
    lower, upper = through - anchor_share * profile, before + anchor_share * profile
    return lambda pairs: (pick(upper, pairs.right) - pick(lower, pairs.left)).astype(np.float32)


def window_mean(profile: np.ndarray, anchor_share: float = 0.0) -> Column:
    total = window_sum(profile, anchor_share)
    return lambda pairs: total(pairs) / np.maximum(pairs.apart - 1 + 2 * anchor_share, 1)


def window_max(profile: np.ndarray, frame: Frame) -> Column:
    """The highest value from one anchor to the other, both included."""
    levels, index = [profile.astype(np.float32)], np.arange(len(profile))
    for level in range((frame.width + 1).bit_length() - 1):
        levels.append(np.maximum(levels[-1], pick(levels[-1], np.minimum(index + (1 << level), index[-1]))))
    runs = anp.concatenate(levels)
    return lambda pairs: np.maximum(pick(runs, pairs.halves[0]), pick(runs, pairs.halves[1]))


AnyFrame = TypeVar("AnyFrame", bound=Frame)


@dataclass(frozen=True)
class Feature(Generic[AnyFrame]):
    name: str
    label: str
    track: str
    place: Place
    column: Callable[[AnyFrame], Column]
    outside: int = 0  # how far it reads beyond an anchor, away from the other one
    inside: int = 0  # and towards the other one
    sign: int = 0  # +1 if more of it may never lower a contact, and -1 if it may never raise one

    def stretches(self, left: int, right: int, bin_size: int) -> list[tuple[int, int]]:
        """The spans, in base pairs, that the feature reads for a pair of bins."""
        start, end = left * bin_size - self.outside, (right + 1) * bin_size + self.outside
        around_left = start, (left + 1) * bin_size + self.inside
        around_right = right * bin_size - self.inside, end
        spans = {"left": [around_left], "right": [around_right], "both": [around_left, around_right]}
        return spans.get(self.place, [(start, end)])


DISTANCE: Feature[Any] = Feature(
    "distance", "Distance between the two loci", "distance", "distance", lambda _: lambda pairs: pairs.distance
)


@dataclass(frozen=True, eq=False)
class FeatureSet:
    features: tuple[Feature[Any], ...]
    frame: Callable[[Tracks, int, range, int, Weights], Frame] = Frame
    weights: Weights = field(default_factory=dict)  # the constants of the features that training fits

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    def only(self, names: Sequence[str]) -> Self:
        by_name = dict(zip(self.names, self.features, strict=True))
        return replace(self, features=tuple(by_name[name] for name in names if name in by_name))

    @lazy
    def flank(self) -> int:
        """No feature reads farther than this outside its pair."""
        return max(max(feature.outside, feature.inside) for feature in self.features)

    def matrix(self, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Features × pairs. `left` must be sorted. A pair with an end between two bins takes a mix of the two."""
        return self.apply(lambda matrix: matrix, tracks, bin_size, left, right)

    def apply(
        self, function: OfMatrix, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray
    ) -> np.ndarray:
        """`function` of the feature matrix, taken a piece at a time and joined along its last axis."""
        if not len(left):
            return function(np.empty((len(self.features), 0), np.float32))
        results = []
        with one_blas_thread():
            for part in _frames(left, right):
                frame = self.frame_around(tracks, bin_size, left[part], right[part])
                results += self._pieces(function, frame, left[part], right[part])
        return np.concatenate(results, axis=-1)

    def frame_around(self, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray) -> Frame:
        flank = self.flank // bin_size + 1
        bins = range(floor(left[0]) - flank, ceil(right.max()) + flank + 1)
        return self.frame(tracks, bin_size, bins, ceil((right - left).max()), self.weights)

    def _pieces(self, function: OfMatrix, frame: Frame, left: np.ndarray, right: np.ndarray) -> list[np.ndarray]:
        columns = [feature.column(frame) for feature in self.features]

        def matrix(one: np.ndarray, other: np.ndarray) -> np.ndarray:
            pairs, values = frame.pairs(one, other), np.empty((len(columns), len(one)), np.float32)
            for row, column in zip(values, columns, strict=True):
                row[:] = column(pairs)
            return values

        def piece(part: slice) -> np.ndarray:
            one, other = left[part], right[part]
            values = matrix(one, other) if left.dtype.kind == "i" else _between_bins(matrix, one, other)
            return function(values)[..., : len(one)]

        return in_parallel(piece, slices(len(left), _PAIRS_AT_ONCE))


def _between_bins(
    matrix: Callable[[np.ndarray, np.ndarray], np.ndarray], left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """A column for each pair, and then a few spare ones."""
    ends = np.array([left, right])
    lower = np.floor(ends).astype(int)
    if not (share := (ends - lower).sum(axis=0).astype(np.float32)).any():
        return matrix(*lower)
    upper = lower + (ends > lower)
    # A pair's upper bins are mostly the next pair's lower ones, which need no working out twice.
    missing = np.flatnonzero((share > 0) & np.r_[(upper[:, :-1] != lower[:, 1:]).any(axis=0), True])
    partner = np.arange(1, len(left) + 1)
    partner[missing] = len(left) + np.arange(len(missing))
    values, between = matrix(*np.hstack([lower, upper[:, missing]])), np.flatnonzero(share)
    _mix(values, between, partner[between], share[between])
    return values


@kernel
def _mix(matrix: np.ndarray, pairs: np.ndarray, partner: np.ndarray, share: np.ndarray) -> None:
    """In place. Each partner comes after its pair, so it is read before it is changed."""
    for values in matrix:
        for at in range(len(pairs)):
            pair = np.uint32(pairs[at])
            values[pair] += share[at] * (values[np.uint32(partner[at])] - values[pair])


def _frames(left: np.ndarray, right: np.ndarray) -> Iterator[slice]:
    """Cut sorted pairs into runs whose frames stay small."""
    width = int((right - left).max()) + 1
    start = 0
    while start < len(left):
        stop = int(np.searchsorted(left, left[start] + max(_CELLS_A_FRAME // width, width)))
        yield slice(start, stop)
        start = stop
