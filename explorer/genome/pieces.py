"""A path, cut into the reference bins that it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.genome.band import Rows, rows_where
from explorer.genome.carrying import carried
from explorer.genome.path import NEW_DNA, Path
from explorer.genome.region import Region
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy


@dataclass(frozen=True, eq=False)
class Pieces:
    """A piece is as much of one reference bin as one segment holds. They are numbered along the path.

    Bins travel with their DNA, at exact distances. So a small edit has a small effect wherever a bin's edge lies.
    """

    path: Path
    bin_size: int

    @lazy
    def tracks(self) -> Tracks:
        return carried(self.path)

    def retraced(self, path: Path) -> "Pieces | None":
        """The pieces of a path that differs from this one in its tracks alone, with no working out again."""
        if [(one.region, one.strand) for one in path] != [(one.region, one.strand) for one in self.path]:
            return None
        other = Pieces(path, self.bin_size)
        vars(other).update({name: value for name, value in vars(self).copy().items() if name not in ("path", "tracks")})
        return other

    @lazy
    def _bins(self) -> list[np.ndarray]:
        runs = (segment.region.bins(self.bin_size) for segment in self.path)
        return [np.arange(run.start, run.stop)[:: segment.strand] for run, segment in zip(runs, self.path, strict=True)]

    @lazy
    def origin(self) -> np.ndarray:
        """The reference bin of each."""
        return np.concatenate(self._bins)

    def __len__(self) -> int:
        return len(self.origin)

    def of_segments(self, values: Sequence[object]) -> np.ndarray:
        """For each piece, the value of its segment."""
        return np.repeat(np.array(values), [len(bins) for bins in self._bins])

    @lazy
    def segment(self) -> np.ndarray:
        return self.of_segments(range(len(self._bins)))

    def origin_on(self, chrom: str) -> np.ndarray:
        """The reference bin of each, or -1 for DNA from elsewhere."""
        own = [segment.chrom == chrom for segment in self.path]
        return self.origin if all(own) else np.where(self.of_segments(own), self.origin, -1)

    @lazy
    def edge(self) -> np.ndarray:
        """The offset at which each piece's bin would start, if it were whole."""
        first = (
            bins * self.bin_size + (self.bin_size - 1) * (one.strand < 0)
            for bins, one in zip(self._bins, self.path, strict=True)
        )
        return np.concatenate([self.path.to_path(index, position) for index, position in enumerate(first)])

    @lazy
    def start(self) -> np.ndarray:
        """The offset at which each really starts."""
        return np.maximum(self.edge, self.of_segments(self.path.offsets[:-1]))

    @lazy
    def share(self) -> np.ndarray:
        """How much of its bin each holds."""
        whole = self.of_segments([segment.source.length for segment in self.path]) - self.origin * self.bin_size
        return (np.diff(self.start, append=self.path.length) / np.minimum(whole, self.bin_size)).astype(np.float32)

    def at(self, offset: np.ndarray | int) -> np.ndarray:
        return np.maximum(np.searchsorted(self.start, offset, "right") - 1, 0)

    def apart(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """In bins, and at least one, since nothing is predicted within a bin."""
        return np.maximum((self.edge[right] - self.edge[left]) / self.bin_size, 1)

    def displaced(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """By how many base pairs the edits have moved one end of each pair against the other.

        If the two no longer run the same way as in the reference, the shorter of their segments counts as moved too.
        """
        strand, length = np.array([(segment.strand, segment.length) for segment in self.path]).T
        one, other = self.segment[left], self.segment[right]
        before = (self.origin[right] - self.origin[left]) * strand[one] * self.bin_size
        turned = (strand[one] != strand[other]) | (before < 0)
        return abs(self.edge[right] - self.edge[left] - abs(before)) + turned * np.minimum(length[one], length[other])

    def holding(self, windows: Sequence[Region]) -> np.ndarray:
        """Which pieces are of bins that these reference regions touch."""
        held = np.zeros(len(self), bool)
        for window in windows:
            bins, origin = window.bins(self.bin_size), self.origin_on(window.chrom)
            held |= (origin >= bins.start) & (origin < bins.stop)
        return held

    def runs(self, chosen: np.ndarray, gap: int) -> list[range]:
        """The runs that hold the chosen pieces, joined across up to `gap` bins."""
        held = np.flatnonzero(chosen)
        runs = np.split(held, np.flatnonzero(np.diff(self.edge[held]) > gap * self.bin_size) + 1)
        return [range(run[0], run[-1] + 1) for run in runs if len(run)]

    def partners(self, among: np.ndarray, reach: int) -> np.ndarray:
        """For each of some pieces, how many follow it up to the last that lies within `reach` bins."""
        edges = self.edge[among]
        nearest = np.minimum.accumulate(edges[::-1])[::-1]  # edges can step back at a junction
        return np.searchsorted(nearest, edges + (reach + 0.5) * self.bin_size) - np.arange(len(edges)) - 1

    def overshoots(self, among: np.ndarray, partners: np.ndarray, reach: int) -> bool:
        """Whether a piece that lies between another and its last partner is itself out of reach."""
        edges = self.edge[among]
        farthest = np.maximum.accumulate(edges)[np.arange(len(edges)) + partners]
        return bool((farthest - edges >= (reach + 0.5) * self.bin_size).any())

    def near(self, changed: Sequence[Region], left: np.ndarray, right: np.ndarray, flank: int) -> np.ndarray:
        """Which pairs have any of the `changed` DNA between them, or within `flank` base pairs."""
        spans = sorted((span.start, span.stop) for region in changed for _, span in self.path.holding(region))
        starts, ends = np.array(spans, int).reshape(-1, 2).T
        margin = flank + 3 * self.bin_size
        # The first span that does not end before a pair decides whether any reaches it.
        held = slice(left.min(initial=len(self)), left.max(initial=0) + 1)
        first = np.searchsorted(np.maximum.accumulate(ends) + margin, self.edge[held])
        return np.append(starts - margin - self.bin_size, 2**62)[first][left - held.start] < self.edge[right]

    @lazy
    def _rank(self) -> np.ndarray:
        """An order of all DNA that does not depend on how a path runs through it."""
        names = sorted({segment.chrom for segment in self.path}, key=lambda name: (name == NEW_DNA, name))
        return self.of_segments([names.index(segment.chrom) << 32 for segment in self.path]) + self.origin

    @lazy
    def repeated(self) -> np.ndarray:
        """Which pieces are of a bin that the path holds more than once."""
        same_bin = np.unique(self._rank, return_inverse=True)[1]
        return np.bincount(same_bin, self.share)[same_bin] > 1.01

    def seen_from(self, index: int) -> Tracks:
        """The path's tracks, turned and shifted so that one segment lies at its reference coordinates."""
        (strand, shift), chrom = self.path.placement(index), self.path.segments[index].chrom
        tracks = replace(self.tracks, chrom=chrom, origin=partial(self.path.to_reference, chrom=chrom))
        return tracks.moved(strand, -strand * shift)

    def homes(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The end of each pair on whose bins a model sees it: the one that comes first in the reference."""
        return np.where(self._rank[left] <= self._rank[right], left, right)

    def on_grids(self, left: np.ndarray, right: np.ndarray) -> Iterator[tuple[Rows, int, np.ndarray, np.ndarray]]:
        """Rows of the pairs, the segment that they are `seen_from`, and their bins there, sorted by the first.

        Across a junction the other end falls between two bins.
        """
        if len(self._bins) == 1 and self.path.segments[0].strand > 0:
            yield np.s_[:], 0, self.origin[left], self.origin[right]
            return
        home = self.homes(left, right)
        segment, own, apart = self.segment[home], self.origin[home].astype(float), self.apart(left, right)
        is_left = home == left
        for index in np.flatnonzero(np.bincount(segment)).tolist():
            rows = rows_where(segment == index)
            leads = is_left[rows] == (self.path.segments[index].strand > 0)
            if leads.all():
                low, high = own[rows], own[rows] + apart[rows]
            else:
                low, high = own[rows] - apart[rows] * ~leads, own[rows] + apart[rows] * leads
            if (low[1:] < low[:-1]).any():
                order = np.argsort(low, kind="stable")
                rows, low, high = np.arange(len(left))[rows][order], low[order], high[order]
            yield rows, index, low, high
