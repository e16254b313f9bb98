"""How contact decays with distance."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.genome.band import Band
from explorer.genome.region import Region

_SLOPE_BEYOND_THE_DATA = -1.0
_LONGEST_GAP = 500_000
_POOLED_SPAN = 0.08  # in ln(distance): far diagonals are noisy, so neighbours are averaged


@dataclass(frozen=True)
class DistanceCurve:
    """Mean contact of two bins of `bin_size`, at increasing distances in base pairs."""

    bin_size: int
    distances: tuple[float, ...]
    contacts: tuple[float, ...]
    covered: tuple[Region, ...] = ()  # where it was measured

    @classmethod
    def of(cls, band: Band) -> Self | None:
        known = np.isfinite(band.values[:, 1:]).sum(axis=0)
        # The last diagonals of a captured window hold only a few pairs from its corner.
        known[known < known.max(initial=0) / 5] = 0
        log_distance = np.log(np.arange(1, band.width) * band.bin_size)
        pool = (log_distance / _POOLED_SPAN).astype(int)
        pairs = np.bincount(pool, known)
        contacts = np.bincount(pool, np.nan_to_num(band.diagonal_means()[1:]) * known)
        used = contacts > 0
        if not used.any():
            return None
        distances = np.exp(np.bincount(pool, log_distance * known)[used] / pairs[used])
        means = contacts[used] / pairs[used]
        return cls(band.bin_size, tuple(distances.tolist()), tuple(means.tolist()), _covered(band))

    def at(self, distance: np.ndarray, bin_size: int) -> np.ndarray:
        wanted, known = np.log(distance), np.log(self.distances)
        beyond = wanted - np.clip(wanted, known[0], known[-1])
        log_contact = np.interp(wanted, known, np.log(self.contacts)) + _SLOPE_BEYOND_THE_DATA * beyond
        return np.exp(log_contact) * (bin_size / self.bin_size) ** 2

    def by_diagonal(self, width: int, bin_size: int) -> np.ndarray:
        """Expected contact for each diagonal of a band. The main diagonal has none."""
        return np.r_[np.nan, self.at(np.arange(1, width) * bin_size, bin_size)]


def _covered(band: Band) -> tuple[Region, ...]:
    starts = (np.flatnonzero(np.isfinite(band.values).any(axis=1)) + band.first) * band.bin_size
    runs = np.split(starts, np.flatnonzero(np.diff(starts) > _LONGEST_GAP) + 1)
    return tuple(Region(band.chrom, int(run[0]), int(run[-1]) + band.bin_size) for run in runs)
