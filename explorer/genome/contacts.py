"""Contacts along the edited chromosomes, and their projection onto the reference."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band, Pairs, pairs_within, rows_where, summed_pairs, with_following
from explorer.genome.genotype import Genotype
from explorer.genome.haplotype import Haplotype
from explorer.genome.path import NEW_DNA, Path
from explorer.genome.pieces import Pieces
from explorer.genome.region import Region, format_length
from explorer.lazy import lazy

MAX_PAIRS = 40_000_000
_PAIRS_A_BATCH = 2_000_000


@dataclass(frozen=True, eq=False)
class Stretch:
    """A run of pieces on one path."""

    haplotype: Haplotype
    pieces: Pieces
    rows: range
    copy_weight: np.ndarray  # for every piece of the path: a half on one of two different copies, else 1

    @property
    def span(self) -> Region:
        """In offsets along the path."""
        starts = np.r_[self.pieces.start, self.pieces.path.length]
        return Region(self.pieces.path.chrom, int(starts[self.rows.start]), int(starts[self.rows.stop]))

    def retraced(self, haplotype: Haplotype, path: Path) -> Self | None:
        pieces = self.pieces.retraced(path)
        return replace(self, haplotype=haplotype, pieces=pieces) if pieces else None

    def weights(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """How much each pair counts in the reference: for the DNA that it holds, and for its copy of the genome."""
        share, copies = self.pieces.share, self.copy_weight
        alike = copies.min() == copies.max()
        return share[left] * share[right] * (copies[0] if alike else np.maximum(copies[left], copies[right]))


class Batch(NamedTuple):
    """Sorted pairs of one stretch's pieces."""

    stretch: Stretch
    left: np.ndarray
    right: np.ndarray
    values: np.ndarray

    def origins(self, chrom: str) -> tuple[np.ndarray, np.ndarray]:
        """The reference bins behind each pair, lower first. The lower is -1 if an end is not from this chromosome."""
        origin = self.stretch.pieces.origin_on(chrom)
        one, other = origin[self.left], origin[self.right]
        return np.minimum(one, other), np.maximum(one, other)


Quantity = Callable[[Stretch, np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class Contacts:
    """A quantity for each pair that lies within reach on a path, and holds DNA of the `windows`.

    Nothing is computed until it is asked for, and then only for the pairs that are.
    """

    genotype: Genotype
    windows: Sequence[Region]
    bin_size: int
    reach: int  # in bins
    quantity: Quantity

    def of(self, quantity: Quantity) -> Self:
        """Another quantity of the same pairs."""
        return replace(self, quantity=quantity)

    def with_genotype(self, genotype: Genotype) -> Self:
        """The same values, on the same genotype with more tracks carried along."""
        other = replace(self, genotype=genotype)
        vars(other)["_values"] = self._values
        return other

    @lazy
    def paths(self) -> list[Stretch]:
        """Each path whole."""
        found = []
        for haplotype in self.genotype.haplotypes:
            for pieces in (Pieces(path, self.bin_size) for path in haplotype.paths):
                weights = pieces.of_segments([np.float32(self.genotype.weight(one.chrom)) for one in pieces.path])
                found.append(Stretch(haplotype, pieces, range(len(pieces)), weights))
        return found

    @lazy
    def stretches(self) -> list[Stretch]:
        """The runs that hold the windows' DNA."""
        runs = ((whole, whole.pieces.runs(whole.pieces.holding(self.windows), self.reach)) for whole in self.paths)
        return [replace(whole, rows=rows) for whole, own in runs for rows in own]

    @property
    def pair_count(self) -> int:
        """At most."""
        return sum(len(one.rows) * min(self.reach, len(one.rows)) for one in self.stretches)

    def check_something_is_left(self) -> None:
        region = self.windows[0]
        if len(region.bins(self.bin_size)) == 1:
            raise InputError(f"{region} lies within one bin of {format_length(self.bin_size)}. Choose a wider region.")
        if sum(len(stretch.rows) for stretch in self.stretches) < 2:
            raise InputError(f"The edits delete all of {region}. Choose a region that reaches past the deletion.")

    def check_fits_in_memory(self) -> None:
        self.check_something_is_left()
        if self.pair_count > MAX_PAIRS:
            raise InputError(
                f"{self.windows[0]} at {format_length(self.bin_size)} is {self.pair_count:,} pairs, over the limit of "
                f"{MAX_PAIRS:,} in memory. Take a coarser `resolution`, or write a file with contact-explorer predict."
            )

    def pairs_among(self, stretch: Stretch, among: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The pairs within reach among some sorted pieces, a batch at a time."""
        partners, step = stretch.pieces.partners(among, self.reach), _PAIRS_A_BATCH // self.reach
        overshoots = stretch.pieces.overshoots(among, partners, self.reach)
        for start in range(0, len(among), step):
            left, right = with_following(np.arange(len(among))[start : start + step], partners[start : start + step])
            left, right = among[left], among[right]
            near = stretch.pieces.apart(left, right) < self.reach + 0.5 if overshoots else np.s_[:]
            yield left[near], right[near]

    def _pairs(self) -> Iterator[tuple[Stretch, np.ndarray, np.ndarray]]:
        return ((one, *pairs) for one in self.stretches for pairs in self.pairs_among(one, np.array(one.rows)))

    @lazy
    def _values(self) -> dict[int, np.ndarray]:
        """Of the batches that have been asked for. Their pairs take four times the room, so those are made again."""
        return {}

    def batches(self) -> Iterator[Batch]:
        for number, pairs in enumerate(self._pairs()):
            if number not in self._values:
                self._values[number] = self.quantity(*pairs)
            yield Batch(*pairs, self._values[number])

    @lazy
    def in_reference(self) -> Band:
        """The first window. Copies are summed, the two homologues averaged, and DNA that neither has is NaN."""
        chrom, bins = self.windows[0].chrom, self.windows[0].bins(self.bin_size)

        def projected(batch: Batch) -> Pairs:
            low, high = batch.origins(chrom)
            kept = rows_where((low >= bins.start) & (high < bins.stop) & (low < high))
            return low[kept], high[kept], (batch.values * batch.stretch.weights(batch.left, batch.right))[kept]

        width = max(map(self._widest, self.stretches), default=0) + 1
        width = width if width * len(bins) <= MAX_PAIRS else self.reach + 1
        band = Band.summed(chrom, self.bin_size, bins, width, map(projected, self.batches()))
        band.values.flags.writeable = False
        return band

    def _widest(self, stretch: Stretch) -> int:
        """The longest reference distance, in bins, of the stretch's pairs in the first window."""
        pieces = stretch.pieces
        among = (
            np.flatnonzero(pieces.holding(self.windows[:1])[stretch.rows.start : stretch.rows.stop])
            + stretch.rows.start
        )
        origin, last = pieces.origin[among], np.arange(len(among)) + pieces.partners(among, self.reach)
        # Origins run evenly within a segment, so the extremes lie at the last partner or at a segment's end.
        turns = np.flatnonzero(np.diff(pieces.segment[among]))
        ends = [last, *(np.clip(turn + side, np.arange(len(among)), last) for turn in turns for side in (0, 1))]
        return max(int(abs(origin[end] - origin).max(initial=0)) for end in ends)

    def mean_in_reference(self) -> Band:
        """For a quantity that does not add up over copies."""
        weights = self.of(lambda _, left, right: np.ones(len(left), np.float32)).in_reference
        return weights.with_values(self.in_reference.values / weights.values)

    def reference_rows(self, rows: range) -> Band:
        """These rows of `in_reference` alone, so that a map of any size can be written a part at a time."""
        chrom, stop, parts = self.windows[0].chrom, self.windows[0].bins(self.bin_size).stop, []
        for whole in self.paths:
            origin = whole.pieces.origin_on(chrom)
            own = (origin >= rows.start) & (origin < rows.stop)
            wanted = self._beside(whole, own) & (origin >= rows.start) & (origin < stop)
            for left, right in self.pairs_among(whole, np.flatnonzero(wanted)):
                low, high = np.minimum(origin[left], origin[right]), np.maximum(origin[left], origin[right])
                kept = (low < rows.stop) & (low < high)
                parts.append((low[kept], high[kept], self._weighted(whole, left[kept], right[kept])))
        return Band.summed(chrom, self.bin_size, rows, self.reach + 1, parts)

    def between_chromosomes(self) -> dict[str, Pairs]:
        """By other chromosome: bins of the first window, the bins there that a junction brings near, and values."""
        found: dict[str, list[Pairs]] = {}
        for whole in self.paths:
            pieces, own = whole.pieces, whole.pieces.holding(self.windows[:1])
            for chrom in {segment.chrom for segment in pieces.path} - {self.windows[0].chrom, NEW_DNA}:
                foreign = pieces.origin_on(chrom) >= 0
                meeting = (own & self._beside(whole, foreign)) | (foreign & self._beside(whole, own))
                for left, right in self.pairs_among(whole, np.flatnonzero(meeting)):
                    left, right = left[own[left] != own[right]], right[own[left] != own[right]]
                    ends = np.where(own[left], [left, right], [right, left])
                    pairs = pieces.origin[ends[0]], pieces.origin[ends[1]], self._weighted(whole, left, right)
                    found.setdefault(chrom, []).append(pairs)
        return {chrom: summed_pairs(parts) for chrom, parts in found.items()}

    def _beside(self, stretch: Stretch, chosen: np.ndarray) -> np.ndarray:
        """Which pieces may lie within reach of the chosen ones."""
        edge, margin = stretch.pieces.edge, (self.reach + 2) * self.bin_size
        near = np.zeros(len(edge), bool)
        for run in stretch.pieces.runs(chosen, self.reach):
            near |= (edge > edge[run[0]] - margin) & (edge < edge[run[-1]] + margin)
        return near

    def _weighted(self, stretch: Stretch, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.quantity(stretch, left, right) * stretch.weights(left, right)

    def copies_of(self, one: Region, other: Region) -> list[tuple[Stretch, np.ndarray, np.ndarray]]:
        """On each path that has any, every pair of pieces that copies the bins of two points, however far apart."""
        found = []
        for whole in self.paths:
            ends = np.meshgrid(*(np.flatnonzero(whole.pieces.holding([point])) for point in (one, other)))
            left, right = np.unique(np.sort(np.reshape(ends, (2, -1)), axis=0), axis=1)
            found += [(whole, left, right)] if len(left) else []
        return found

    # Along a path

    def along(self, stretch: Stretch, bins: range) -> Band:
        """On even bins of a path, each of which shows the piece at its middle."""
        shown = stretch.pieces.at(np.array(bins) * self.bin_size + self.bin_size // 2)
        left, right = pairs_within(range(len(bins)), len(bins), self.reach)
        near = (shown[left] < shown[right]) & (stretch.pieces.apart(shown[left], shown[right]) < self.reach + 0.5)
        left, right = left[near], right[near]
        values = self.quantity(stretch, shown[left], shown[right])
        return Band.from_pairs(
            stretch.pieces.path.chrom, self.bin_size, bins, left + bins.start, right + bins.start, values
        )

    def with_partners(self) -> Self:
        """Also around the DNA that a junction inside the first window brings in from outside it."""
        window, windows = self.windows[0], list(self.windows)
        margin = min(self.reach * self.bin_size, window.length // 2)
        for path in (whole.pieces.path for whole in self.paths):
            for offset in path.junctions:
                sides = [(path.segments[path.index_at(at)], int(path.to_reference(at))) for at in (offset - 1, offset)]
                outside = [
                    (one, at) for one, at in sides if one.chrom != window.chrom or not window.start <= at < window.end
                ]
                if len(outside) == 1 and (partner := outside[0][0]).chrom != NEW_DNA:
                    at = outside[0][1]
                    windows.append(Region(partner.chrom, max(at - margin, 0), min(at + margin, partner.source.length)))
        return self if len(windows) == len(self.windows) else replace(self, windows=windows)
