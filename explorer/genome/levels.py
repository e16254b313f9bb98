"""Put a mark on a standard scale, whichever lab, depth or peak caller it came from.

Its level is averaged over several spans. Each average is then replaced by the value that has the same rank along the
genome in a standard track, which is log-normal.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import erf

import numpy as np

from explorer.lazy import lazy

SITE_WIDTH = 500
SPANS = (25_000, 75_000, 200_000, 500_000, 1_200_000)
_DEVIATES = np.linspace(-3.25, 3.25, 27)
_RANKS = np.array([(1 + erf(deviate / 2**0.5)) / 2 for deviate in _DEVIATES])


@lru_cache(256)
def taper(span: int, bin_size: int, towards: int = 0) -> np.ndarray:
    """Weights for a mean over `span` bp on both sides of a bin, or only to the left (-1) or right (+1)."""
    radius = (span - 1) // bin_size
    weights = (1 - abs(offsets := np.arange(-radius, radius + 1)) * bin_size / span) ** 2
    if towards:
        weights *= 1 + np.sign(offsets) * towards
    return weights / weights.sum()


@dataclass(frozen=True, eq=False)
class MarkScale:
    quantiles: np.ndarray  # of the mark's means: a row for the sites, and then one for each of the `SPANS`
    background: float = 0.0  # of coverage. Peaks have none.
    unit: float = 1.0  # the mean of what stands above the background

    @lazy
    def _maps(self) -> tuple[tuple[np.ndarray, np.ndarray], ...]:
        return tuple(map(_to_standard, self.quantiles))

    def standard(self, means: np.ndarray, span: int) -> np.ndarray:
        """On the standard track's scale, whose median is 1."""
        return np.interp(means, *self._maps[(SITE_WIDTH, *SPANS).index(span)])


def _to_standard(quantiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Equal values, which are mostly zeros, take their middle rank."""
    own = np.unique(quantiles)
    first, stop = (np.searchsorted(quantiles, own, side) for side in ("left", "right"))
    return own, np.exp(np.interp((_RANKS[first] + _RANKS[stop - 1]) / 2, _RANKS, _DEVIATES))


def mark_quantiles(at_sites: np.ndarray, profiles: Iterable[np.ndarray]) -> np.ndarray:
    """From a mark's means around the sites, and along each chromosome in bins of the first span."""
    gap = np.zeros(len(taper(SPANS[-1], SPANS[0])))
    profile = np.concatenate([gap, *(part for one in profiles for part in (one, gap))])
    means = [np.correlate(profile, taper(span, SPANS[0]), "same") for span in SPANS]
    covered = means[-1] > 0  # centromeres, and what a file leaves out, are not low signal
    return np.array([np.quantile(np.r_[0, values], _RANKS) for values in (at_sites, *(one[covered] for one in means))])
