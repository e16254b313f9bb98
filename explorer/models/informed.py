"""The informed model: the default one, corrected by where it is wrong in other cells' measured maps of the same DNA.

Each map is split into levels of detail. The lenders are pooled level by level, and a weighted sum of the pooled levels
is the correction. `benchmarks/rebuild_informed.py` fits every weight.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from explorer.genome.band import Band, pairs_within
from explorer.genome.region import Region
from explorer.memory_cache import cached
from explorer.models.anchor import Anchor
from explorer.models.lenders import BIN_SIZE, Loan
from explorer.models.model import Model
from explorer.models.predictor import Predictor
from explorer.models.smoothing import interpolated, smoothed
from explorer.progress import tracked
from explorer.samples.sample import Sample

WEIGHTS = Path(__file__).with_name("weights") / "informed.json"
DISTANCES = (50_000, 400_000, 3_000_000)  # at which the weights are given
_RADII = (0, 1, 3, 8)  # in bins. A last level holds a term for each bin.
_SPANS = BIN_SIZE * np.array([*(radius + 1 for radius in _RADII), 1])  # the coarsest bins that show each level
_PIXELS = np.array([1, 7, 34, 180, 80], np.float32)  # over how many pairs each level averages the noise
_PARTNERS_OF_A_BIN = 1_000_000 // BIN_SIZE
_LARGEST_RATIO = 20


@dataclass(frozen=True, eq=False)
class Evidence:
    """What one lender says of some pairs. Arrays are levels × pairs, which may have any shape."""

    error: np.ndarray  # ln(measured / predicted)
    predicted: np.ndarray  # ln(observed/expected), from the lender's own tracks
    noise: np.ndarray  # the variance of `error` that comes from too few reads; infinite where nothing was measured
    unlikeness: float  # the mean squared difference between its prediction and the borrower's

    @classmethod
    def of(cls, measured: Band, predicted: Band, positions: np.ndarray, own: Band) -> Self:
        """On the pairs of `own`, the borrower's ln(observed/expected), whose bins lie at `positions` in the maps."""
        measured = measured.like(predicted).where_known(predicted)
        depth = measured.diagonal_means() / predicted.where_known(measured).diagonal_means()
        ratio = measured.with_values(
            np.minimum(measured.over_expected(depth).values / predicted.values, _LARGEST_RATIO)
        )
        distances = np.arange(own.width) * BIN_SIZE / ratio.bin_size
        noise = np.interp(distances, np.arange(ratio.width), _noise(ratio)) * (ratio.bin_size / BIN_SIZE) ** 2
        noise = (noise / _PIXELS[:, None]).astype(np.float32)[:, None]
        ratio, expected = (_moved(band, positions, own) for band in (ratio, log_enrichment(predicted)))
        # The noise serves as a pseudocount, so that a pair without reads says little and not minus infinity.
        error = levels(ratio, lambda level, values: np.log((values + noise[level]) / (1 + noise[level])))
        shown = np.isfinite(ratio.values) & (measured.bin_size <= _SPANS)[:, None, None]
        difference = (expected.values - own.values)[np.isfinite(ratio.values)]
        unlikeness = float(np.nansum(difference**2) / max(len(difference), 1))
        return cls(error, levels(expected.where_known(ratio)), np.where(shown, noise, np.float32(np.inf)), unlikeness)


def log_enrichment(predicted: Band) -> Band:
    return _centred(predicted.with_values(np.log(predicted.values)))


def _centred(band: Band) -> Band:
    return band.with_values(band.values - band.diagonal_means())


def _noise(ratio: Band) -> np.ndarray:
    """By diagonal, from how four neighbouring pairs differ. It needs no read counts, which balancing hides."""
    values = np.pad(ratio.values, ((0, 1), (1, 1)), constant_values=np.nan)
    twist = values[:-1, 1:-1] - values[:-1, 2:] - values[1:, :-2] + values[1:, 1:-1]
    variance = ratio.with_values(twist**2 / 4).diagonal_means()
    known = np.flatnonzero(variance > 0)
    return np.interp(np.arange(ratio.width), known, variance[known]) if len(known) else np.ones(ratio.width)


def _moved(band: Band, positions: np.ndarray, like: Band) -> Band:
    left, right = pairs_within(range(len(positions)), len(positions), like.width - 1)
    moved = Band.empty(like.chrom, like.bin_size, like.bins, like.width)
    moved.values[left, right - left] = interpolated(band, positions[left], positions[right])
    return moved


def levels(band: Band, to_log: Callable[[int, np.ndarray], np.ndarray] = lambda _, values: values) -> np.ndarray:
    """What each smoothing has that the next lacks, then the smoothest, then the mean of each end's near pairs."""
    smooth = [
        _centred(band.with_values(to_log(level, smoothed(band, radius, tapered=True).values))).values
        for level, radius in enumerate(_RADII)
    ]
    near = band.with_values(smooth[0][:, : _PARTNERS_OF_A_BIN + 1])
    *ends, values = near.pairs()
    ends, size = np.concatenate(ends) - band.first, len(band.bins) + band.width
    by_bin = (np.bincount(ends, np.tile(values, 2), size) / (np.bincount(ends, minlength=size) + 1)).astype(np.float32)
    partners = np.lib.stride_tricks.sliding_window_view(by_bin, band.width)[: len(band.bins)]
    return np.nan_to_num(np.array([*-np.diff(smooth, axis=0), smooth[-1], partners[:, :1] + partners]), copy=False)


@dataclass(frozen=True, eq=False)
class Blend:
    """A lender is trusted in proportion to 1 / (1 + `per_noise` × noise + `per_unlikeness` × unlikeness)."""

    per_noise: float
    per_unlikeness: float
    doubt: float  # the trust that is placed in no correction at all
    weights: np.ndarray  # `DISTANCES` × `terms`

    def terms(self, own: np.ndarray, evidence: Iterable[Evidence]) -> np.ndarray:
        """At each level: the lenders' error, how their predictions differ from the borrower's `own`, and its own."""
        error, predicted, total = np.zeros((3, *own.shape), np.float32)
        for one in evidence:
            trust = 1 / (1 + self.per_noise * one.noise + self.per_unlikeness * one.unlikeness)
            error += trust * one.error
            predicted += trust * one.predicted
            total += trust
        return np.concatenate([part / (total + self.doubt) for part in (error, predicted - total * own, total * own)])

    def correction(self, own: Band, evidence: Iterable[Evidence]) -> Band:
        """ln(informed / default), with the mean contact at each distance kept. NaN where no lender knows anything."""
        terms = self.terms(levels(own), evidence)
        by_diagonal = (distance_shares(np.arange(own.width) * BIN_SIZE).T @ self.weights).astype(np.float32)
        change = np.where(terms.any(axis=0), np.einsum("tid,dt->id", terms, by_diagonal), np.nan)
        before, after = (own.with_values(np.exp(own.values + part * change)).diagonal_means() for part in (0, 1))
        return own.with_values(change - np.log(after / before)).where_known(own)


def distance_shares(distance: np.ndarray) -> np.ndarray:
    """`DISTANCES` × pairs: the weights that interpolate between them."""
    wanted = np.log(np.maximum(distance, DISTANCES[0]))
    return np.array([np.interp(wanted, np.log(DISTANCES), row) for row in np.eye(len(DISTANCES))])


@cached
def shipped_blend() -> Blend:
    stored = json.loads(WEIGHTS.read_text())
    return Blend(**stored | {"weights": np.array(stored["weights"])})


def wild_type_map(model: Model, sample: Sample, region: Region, bin_size: int) -> Band:
    return Predictor.of(model, sample, [region.chrom], bin_size).contacts([region]).in_reference


def evidence_of(loan: Loan, model: Model, own: Band) -> Evidence:
    """`model` is the one for the lender."""
    measured = loan.measured()
    predicted = wild_type_map(model, loan.lender, loan.region, measured.bin_size)
    return Evidence.of(measured, predicted, loan.positions(own.bins), own)


def borrowed_anchor(sample: Sample, loans: Sequence[Loan], model_for: Callable[[Sample], Model]) -> Anchor | None:
    """For the whole chromosome of the loans, so that no window plays a part. None if they say nothing of it."""
    whole = sample.assembly.whole(loans[0].region.chrom)
    predicted = wild_type_map(model_for(sample), sample, whole, BIN_SIZE)
    own = log_enrichment(predicted)
    evidence = (evidence_of(loan, model_for(loan.lender), own) for loan in tracked("Reading other maps", loans))
    correction = shipped_blend().correction(own, evidence)
    return Anchor.of(correction, predicted.over_expected()) if np.isfinite(correction.values).any() else None
