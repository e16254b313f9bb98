"""A contact map as a band along the diagonal, so that no chromosome is ever a dense square."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from explorer.genome.region import Region

Rows = np.ndarray | slice
Pairs = tuple[np.ndarray, np.ndarray, np.ndarray]  # left bins, right bins and values


@dataclass(frozen=True, eq=False)
class Band:
    """`values[i, d]` is the contact of bins `first + i` and `first + i + d`; NaN where nothing is known.

    A long rearrangement joins a few pairs from far off the diagonal. Where a band that wide would not fit in memory,
    `far` lists them. `at`, `pairs`, `dense`, `window` and `coarsened` include them.
    """

    chrom: str
    bin_size: int
    first: int
    values: np.ndarray
    far: Pairs | None = None

    @classmethod
    def empty(cls, chrom: str, bin_size: int, bins: range, width: int) -> Self:
        return cls(chrom, bin_size, bins.start, np.full((len(bins), width), np.nan, np.float32))

    @classmethod
    def from_pairs(
        cls, chrom: str, bin_size: int, bins: range, left: np.ndarray, right: np.ndarray, values: np.ndarray
    ) -> Self:
        """The band that holds these pairs. Repeated pairs are summed."""
        return cls.summed(chrom, bin_size, bins, int((right - left).max(initial=0)) + 1, [(left, right, values)])

    @classmethod
    def summed(cls, chrom: str, bin_size: int, bins: range, width: int, parts: Iterable[Pairs]) -> Self:
        """The same, a part at a time. Pairs beyond the `width` go to `far`."""
        total, known, far = np.zeros(len(bins) * width, np.float32), np.zeros(len(bins) * width, bool), []
        for left, right, values in parts:
            if beyond := _chosen((left, right, values), is_far := right - left >= width):
                far.append(beyond)
                left, right, values = left[~is_far], right[~is_far], values[~is_far]
            cell = left * (width - 1) + (right - bins.start * width)
            np.add.at(total, cell, values.astype(np.float32, copy=False))
            known[cell] = True
        total[~known] = np.nan
        return cls(chrom, bin_size, bins.start, total.reshape(len(bins), width), summed_pairs(far) if far else None)

    @property
    def bins(self) -> range:
        return range(self.first, self.first + len(self.values))

    @property
    def width(self) -> int:
        return self.values.shape[1]

    @property
    def region(self) -> Region:
        return Region(self.chrom, self.first * self.bin_size, self.bins.stop * self.bin_size)

    @property
    def half_a_read(self) -> float:
        """What an empty pair counts as where a logarithm is needed. Balancing hides the size of one read."""
        return float(np.quantile(self.values[self.values > 0], 0.01)) / 2

    def with_values(self, values: np.ndarray) -> Self:
        return replace(self, values=values.astype(np.float32, copy=False), far=None)

    def pairs(self) -> Pairs:
        """Left bins, right bins and values of the known pairs, sorted."""
        known = np.isfinite(self.values)
        row, distance = np.nonzero(known)
        near = row + self.first, row + distance + self.first, self.values[known]
        return summed_pairs([near, self.far]) if self.far else near

    def at(self, one: np.ndarray | int, other: np.ndarray | int) -> np.ndarray:
        """The contacts of any bins, in either order."""
        row, distance = np.minimum(one, other) - self.first, np.abs(np.subtract(other, one))
        held = (row >= 0) & (row < len(self.values)) & (distance < self.width)
        found = np.where(held, self.values[row * held, distance * held], np.float32(np.nan))
        if not self.far:
            return found
        listed, wanted = _keys(*self.far[:2]), _keys(row + self.first, row + self.first + distance)
        index = np.minimum(np.searchsorted(listed, wanted), len(listed) - 1)
        return np.where(listed[index] == wanted, self.far[2][index], found)

    def window(self, bins: range, width: int | None = None) -> Self:
        """The pairs with both ends in `bins`, padded with NaN where this band does not reach."""
        if width is None:
            window = self.window(bins, min(self.width, len(bins)))
            inside = self.far and (self.far[0] >= bins.start) & (self.far[1] < bins.stop)
            return replace(window, far=self.far and _chosen(self.far, inside))
        window = self.empty(self.chrom, self.bin_size, bins, width)
        start, stop, shared = (max(bins.start, self.first), min(bins.stop, self.bins.stop), min(width, self.width))
        if start < stop:
            source = self.values[start - self.first : stop - self.first, :shared]
            window.values[start - bins.start : stop - bins.start, :shared] = source
        tail = window.values[-width:]
        tail[np.arange(len(tail))[:, None] + np.arange(width) >= len(tail)] = np.nan
        return window

    def like(self, other: "Band") -> Self:
        return self.window(other.bins, other.width)

    def where_known(self, other: "Band") -> Self:
        return self.with_values(np.where(np.isnan(other.like(self).values), np.nan, self.values))

    def without(self, bins: range) -> Self:
        return self.with_values(np.where(both_ends(~np.isin(self.bins, bins), self.width), self.values, np.nan))

    def at_depth_of(self, reference: "Band", compared: np.ndarray) -> Self:
        """Scaled to as many reads as `reference`, over the cells of it that are `compared` and that both know."""
        own = self.like(reference).values
        both = np.isfinite(own + reference.values) & compared
        return self.with_values(self.values * (reference.values[both].sum() / (own[both].sum() or 1)))

    def dense(self) -> np.ndarray:
        """The symmetric square. Only for windows."""
        size, width = len(self.values), min(self.width, len(self.values))
        sheared = np.full((size, size + 1), np.nan, np.float32)
        sheared[:, :width] = self.window(self.bins).values
        upper = sheared.ravel()[: size * size].reshape(size, size)
        if far := self.window(self.bins).far:
            upper[far[0] - self.first, far[1] - self.first] = far[2]
        return np.fmax(upper, upper.T.copy())

    def diagonal_means(self) -> np.ndarray:
        known = np.isfinite(self.values).sum(axis=0)
        return np.nansum(self.values, axis=0, dtype=float) / np.where(known, known, np.nan)

    def over_expected(self, expected: np.ndarray | None = None) -> Self:
        """Observed/expected, by default against the band's own mean at each distance."""
        expected = self.diagonal_means() if expected is None else expected[: self.width]
        return self.with_values(self.values / np.where(expected > 0, expected, np.nan).astype(np.float32))

    def coarsened(self, bin_size: int) -> Self:
        """Sums into bins of a multiple of the size. Unknown parts of a pair count as the mean of the rest."""
        factor = bin_size // self.bin_size
        if factor == 1:
            return self
        bins = self.region.bins(bin_size)
        # The last coarse diagonal is only partly covered, unless the band is the whole triangle of a window.
        width = len(bins) if self.width == len(self.values) else max(self.width // factor, 1)
        before = self.first - bins.start * factor
        padding = ((before, len(bins) * factor - before - len(self.values)), (0, max(width * factor - self.width, 0)))
        fine = np.pad(self.values, padding, constant_values=np.nan)
        total, known = np.zeros((2, len(bins), width), np.float32)
        for offset in range(factor):
            rows = np.full((len(bins), width * factor), np.nan, np.float32)
            rows[:, offset:] = fine[offset::factor, : width * factor - offset]
            blocks = rows.reshape(len(bins), width, factor)
            total += np.nansum(blocks, axis=2)
            known += np.isfinite(blocks).sum(axis=2)
        parts = np.where(np.arange(width) == 0, factor * (factor + 1) // 2, factor**2).astype(np.float32)
        far = self.far and coarsened_pairs(self.far, factor)
        return type(self)(self.chrom, bin_size, bins.start, total * parts / np.where(known, known, np.nan), far)


def rows_where(chosen: np.ndarray) -> Rows:
    """As an index, which copies nothing if they are all in one run."""
    rows = np.flatnonzero(chosen)
    return slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] < len(rows) else rows


def _keys(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return (np.int64(left) << 32) + right


def _chosen(pairs: Pairs, chosen: Any) -> Pairs | None:
    return (pairs[0][chosen], pairs[1][chosen], pairs[2][chosen]) if chosen.any() else None


def summed_pairs(parts: Iterable[Pairs]) -> Pairs:
    """Sorted, with each pair once."""
    left, right, values = map(np.concatenate, zip(*parts, strict=True))
    _, first, group = np.unique(_keys(left, right), return_index=True, return_inverse=True)
    return left[first], right[first], np.bincount(group, values).astype(np.float32)


def coarsened_pairs(pairs: Pairs, factor: int) -> Pairs:
    """Into bins `factor` times the size, as `Band.coarsened` sums them."""
    ends = pairs[0] // factor, pairs[1] // factor
    left, right, total = summed_pairs([(*ends, pairs[2])])
    return left, right, total * factor**2 / summed_pairs([(*ends, np.ones(len(ends[0])))])[2]


def both_ends(chosen: np.ndarray, width: int) -> np.ndarray:
    """Which cells of a band have both of their bins `chosen`."""
    return chosen[:, None] & np.lib.stride_tricks.sliding_window_view(np.pad(chosen, (0, width - 1)), width)


def pairs_within(rows: range, stop: int, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """Each bin of `rows` with the next `reach` bins before `stop`, sorted."""
    left = np.arange(rows.start, rows.stop)
    return with_following(left, np.clip(stop - 1 - left, 0, reach))


def with_following(left: np.ndarray, partners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each of `left` with as many of the next numbers as it has `partners`."""
    starts = np.cumsum(partners) - partners
    return np.repeat(left, partners), np.arange(partners.sum()) + np.repeat(left + 1 - starts, partners)
