"""An edited chromosome as an ordered list of stranded reference segments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band, both_ends
from explorer.genome.edits import Rearrangement
from explorer.lazy import lazy

_MAX_SEGMENTS = 2000


@dataclass(frozen=True)
class Segment:
    """A reference span between exact breakpoints, and the whole bins that travel with it."""

    start: int
    end: int
    first_bin: int
    stop_bin: int
    strand: int = 1

    @property
    def entry(self) -> int:
        return self.start if self.strand > 0 else self.end

    @property
    def exit(self) -> int:
        return self.end if self.strand > 0 else self.start


@dataclass(frozen=True, eq=False)
class Layout:
    bin_size: int
    segments: tuple[Segment, ...]

    @classmethod
    def of(cls, rearrangements: Sequence[Rearrangement], length: int, bin_size: int) -> Self:
        cuts = _bin_boundaries(rearrangements, length, bin_size)
        segments = [Segment(start, end, cuts[start], cuts[end]) for start, end in pairwise(cuts)]
        for edit in rearrangements:
            segments = _rearranged(segments, edit)
            if len(segments) > _MAX_SEGMENTS:
                raise InputError(f"{edit} cuts the chromosome into over {_MAX_SEGMENTS:,} pieces. Use fewer edits.")
        return cls(bin_size, tuple(_merged(segments)))

    @lazy
    def placements(self) -> list[int]:
        """The edited bin at which each segment starts, then the number of bins."""
        return [0, *accumulate(segment.stop_bin - segment.first_bin for segment in self.segments)]

    @lazy
    def origin(self) -> np.ndarray:
        """The reference bin behind each edited bin."""
        runs = [np.arange(segment.first_bin, segment.stop_bin)[:: segment.strand] for segment in self.segments]
        return np.concatenate([np.empty(0, int), *runs])

    @lazy
    def segment_of_bin(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.segments)), np.diff(self.placements))

    def unbroken(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Which pairs of edited bins have no junction between them."""
        return self.segment_of_bin[left] == self.segment_of_bin[right]

    def undisturbed(self, band: Band) -> np.ndarray:
        """Which cells of a band in reference coordinates are off the diagonal, and still one unbroken pair."""
        left, apart = np.array(band.bins)[:, None], np.arange(band.width)
        single = np.bincount(self.origin, minlength=band.bins.stop)[band.first : band.bins.stop] == 1
        unbroken = self.unbroken(self.first_copy(left), self.first_copy(left + apart))
        return both_ends(single, band.width) & unbroken & (apart > 0)

    def move(self, index: int, position: np.ndarray) -> np.ndarray:
        """Where reference positions inside the segment at `index` land on the edited chromosome."""
        segment, size = self.segments[index], self.bin_size
        offset, room = position - segment.first_bin * size, (segment.stop_bin - segment.first_bin) * size
        if room:
            offset = np.clip(offset if segment.strand > 0 else room - 1 - offset, 0, room - 1)
        elif segment.strand < 0:
            offset = segment.start + segment.end - 1 - position - segment.first_bin * size
        return np.maximum(self.placements[index] * size + offset, 0)

    def to_reference(self, position: int) -> int:
        edited_bin, offset = divmod(min(max(position, 0), len(self.origin) * self.bin_size - 1), self.bin_size)
        if self.segments[self.segment_of_bin[edited_bin]].strand < 0:
            offset = self.bin_size - 1 - offset
        return int(self.origin[edited_bin]) * self.bin_size + offset

    def copies(self, reference_bin: int) -> np.ndarray:
        return np.flatnonzero(self.origin == reference_bin)

    def first_copy(self, reference_bins: np.ndarray) -> np.ndarray:
        """The edited bin of each, or -1 where it is deleted."""
        lookup = np.full(max(self.origin.max(), reference_bins.max()) + 1, -1)
        lookup[self.origin[::-1]] = np.arange(len(self.origin))[::-1]
        return lookup[reference_bins]

    def pairs_of(self, one: int, other: int) -> tuple[np.ndarray, np.ndarray]:
        """Every pair of edited bins that copies two different reference bins, closest first."""
        ends = np.sort(np.stack(np.meshgrid(self.copies(one), self.copies(other))).reshape(2, -1), axis=0)
        left, right = ends[:, np.argsort(ends[1] - ends[0], kind="stable")]
        return left[left < right], right[left < right]

    def stretches(self, windows: Sequence[range], gap: int) -> list[range]:
        """The runs of edited bins that hold these reference bins, joined across gaps of up to `gap`."""
        held = np.flatnonzero(
            np.any([(self.origin >= bins.start) & (self.origin < bins.stop) for bins in windows], axis=0)
        )
        runs = np.split(held, np.flatnonzero(np.diff(held) > gap) + 1)
        return [range(run[0], run[-1] + 1) for run in runs if len(run)]


def _bin_boundaries(edits: Iterable[Rearrangement], length: int, bin_size: int) -> dict[int, int]:
    """The bin boundary that stands for each breakpoint. A span takes the bins nearest its own length."""
    count = -(-length // bin_size)
    boundaries: dict[int, int] = {}
    for region in sorted(edit.region for edit in edits):
        size = round(region.length / bin_size)
        first = round(region.middle / bin_size - size / 2)
        boundaries.setdefault(region.start, first)
        boundaries.setdefault(region.end, first + size)
    boundaries |= {0: 0, length: count}
    cuts = sorted(boundaries)
    return dict(zip(cuts, accumulate((min(boundaries[cut], count) for cut in cuts), max), strict=True))


def _rearranged(segments: list[Segment], edit: Rearrangement) -> list[Segment]:
    inside = [edit.region.start <= segment.start < edit.region.end for segment in segments]
    if edit.kind == "del":
        return [segment for segment, deleted in zip(segments, inside, strict=True) if not deleted]
    if not any(inside):
        raise InputError(f"{edit}: an earlier edit has deleted that span. Remove one of the two.")
    first, stop = inside.index(True), len(inside) - inside[::-1].index(True)
    if not all(inside[first:stop]):
        raise InputError(
            f"{edit}: after the earlier edits that span is no longer in one piece, so the result is ambiguous. "
            "Put this edit first, or let one span contain the other."
        )
    span = segments[first:stop]
    changed = span * 2 if edit.kind == "dup" else [replace(part, strand=-part.strand) for part in span[::-1]]
    return segments[:first] + changed + segments[stop:]


def _merged(segments: list[Segment]) -> list[Segment]:
    merged = segments[:1]
    for segment in segments[1:]:
        last = merged[-1]
        if last.strand == segment.strand and last.exit == segment.entry:
            low, high = (last, segment)[:: segment.strand]
            merged[-1] = replace(low, end=high.end, stop_bin=high.stop_bin)
        else:
            merged.append(segment)
    return merged
