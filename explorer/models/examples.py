"""Training pairs: their features beside their measured contacts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.pair_lists import pair_mask
from explorer.genome.region import format_length
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy
from explorer.models.card import Card, Design, Effort
from explorer.models.features import FeatureSet
from explorer.models.inputs import Inputs
from explorer.progress import tracked
from explorer.samples.sample import Sample

PairFilter = Callable[[np.ndarray, np.ndarray], np.ndarray]

_LEAST_SHARE_WITH_READS = 0.8
_COARSER_LEVELS = (10_000, 25_000, 50_000, 100_000)
_WEIGHT_OF_COARSER = 0.25
_FULL_WEIGHT_WITHIN = 900_000


@dataclass(frozen=True)
class TrainingMap:
    """One chromosome of one sample to learn from, or the pairs of it that `keep` chooses."""

    sample: Sample
    chrom: str
    keep: PairFilter | None = None
    predicted: Band | None = None  # a better informed model's map, to learn from in place of a measured one
    teachers: tuple[Card, ...] = ()  # the models that predicted it
    weight: float = 1.0
    bin_size: int | None = None  # if not that of the sample's main map

    def band(self, bin_size: int | None) -> Band:
        bin_size = bin_size or self.bin_size
        band = self.predicted or self.sample.measured(self.sample.assembly.whole(self.chrom), bin_size)
        if band is None or not (band.values[:, 1:] > 0).any():
            raise InputError(f"{self.sample.name} has no measured map of {self.chrom} to train on.")
        if bin_size and band.bin_size != bin_size:
            raise InputError(
                f"{self.sample.name}'s map of {self.chrom} has {format_length(band.bin_size)} bins, which do not "
                f"add up to {format_length(bin_size)}. Give a `resolution` that suits every map."
            )
        return band


@dataclass(frozen=True, eq=False)
class PairBatch:
    """Sorted pairs of one map."""

    tracks: Tracks
    inputs: Inputs
    bin_size: int
    left: np.ndarray
    right: np.ndarray
    count: np.ndarray
    expected: np.ndarray
    weight: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "PairBatch":
        columns = (self.left, self.right, self.count, self.expected, self.weight)
        return PairBatch(self.tracks, self.inputs, self.bin_size, *(column[rows] for column in columns))

    @property
    def log_ratio(self) -> np.ndarray:
        return np.log(self.count / self.expected)

    @property
    def distance(self) -> np.ndarray:
        return ((self.right - self.left) * self.bin_size).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Examples:
    features: FeatureSet
    batches: Sequence[PairBatch]
    curve: DistanceCurve  # all counts are at its depth
    length: int  # of the mapped DNA

    @lazy
    def matrix(self) -> np.ndarray:
        """Features × pairs. The first feature is distance."""
        batches = tracked("Building features", self.batches)
        return np.hstack([self.features.matrix(one.tracks, one.bin_size, one.left, one.right) for one in batches])

    @lazy
    def count(self) -> np.ndarray:
        return np.concatenate([batch.count for batch in self.batches])

    @property
    def expected(self) -> np.ndarray:
        return np.concatenate([batch.expected for batch in self.batches])

    @property
    def group(self) -> np.ndarray:
        """The same for the pairs of one diagonal of one map."""
        diagonals = [number * 10**4 + batch.right - batch.left for number, batch in enumerate(self.batches)]
        return np.unique(np.concatenate(diagonals), return_inverse=True)[1]


def group_means(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """For each value, the mean of its group."""
    return (np.bincount(group, values) / np.maximum(np.bincount(group), 1))[group]


def gather(
    design: Design,
    features: FeatureSet,
    maps: Sequence[TrainingMap],
    bin_size: int | None,
    effort: Effort,
    multiscale: bool = False,
) -> Examples:
    """About as many pairs as the effort allows, from maps of one bin size or, if `multiscale`, of several."""
    random = np.random.default_rng(effort.seed)
    first = maps[0].band(bin_size)
    bands, length = [], 0
    for source in tracked("Reading maps", maps):
        Inputs.of(design, source.sample).narrowed.check_inputs(source.sample)
        band = source.band(bin_size if multiscale else first.bin_size)
        length += int(np.isfinite(band.values[:, 1]).sum()) * band.bin_size
        coarser = [size for size in _COARSER_LEVELS if size > band.bin_size and not size % band.bin_size]
        band = band.window(band.bins, min(band.width, (design.reach + _COARSER_LEVELS[-1]) // band.bin_size + 1))
        bands += [
            (source, band),
            *((source, band.coarsened(size)) for size in coarser if multiscale and not source.keep),
        ]
    chances = [
        _chances(band, design.reach, multiscale) * (_WEIGHT_OF_COARSER if band.bin_size > 25_000 else 1) * source.weight
        for source, band in bands
    ]
    wanted = sum((np.isfinite(band.values) @ chance).sum() for (_, band), chance in zip(bands, chances, strict=True))
    curve = DistanceCurve.of(first)
    if not (wanted and curve):
        raise InputError("The maps have too few reads to train on. Try a coarser `resolution` or a longer `reach`.")
    batches = []
    for (source, band), chance in zip(bands, chances, strict=True):
        known = band.values >= 0 if multiscale else band.values > 0
        times = chance * effort.pairs / wanted * _stress(source.sample, band, effort.loop_weight if multiscale else 1)
        left, apart = np.nonzero(known & (random.random(known.shape, np.float32) < times))
        if source.keep:
            kept = source.keep(left, left + apart)
            left, apart = left[kept], apart[kept]
        inputs = Inputs.of(design, source.sample)
        tracks = inputs.narrowed.visible(source.sample.tracks(source.chrom, inputs.narrowed.marks))
        means = band.diagonal_means()
        near = np.arange(1, min(band.width, 20))
        depth = curve.at(near * band.bin_size, band.bin_size).sum() / np.nansum(means[near])
        count = np.maximum(band.values[left, apart], band.half_a_read)
        columns = left, left + apart, count * depth, means[apart] * depth, np.maximum(times[left, apart], 1)
        batches.append(PairBatch(tracks, inputs, band.bin_size, *columns))
    examples = Examples(features, batches, curve, length)
    if len(examples.count) < 200:
        raise InputError(f"The maps hold only {len(examples.count)} usable pairs, which is too few to train on.")
    return examples


def _stress(sample: Sample, band: Band, loop_weight: float) -> np.ndarray:
    """Loops are a thousandth of all pairs, so a fit that counts them like any other smooths them away."""
    if loop_weight == 1 or band.bin_size > 25_000 or "loops" not in sample.entry.pairs:
        return np.ones(band.values.shape)
    return np.where(pair_mask(band, sample.pairs("loops")), loop_weight, 1)


def _chances(band: Band, reach: int, multiscale: bool) -> np.ndarray:
    """How likely a pair of each diagonal is to be chosen, up to a common factor."""
    distance = np.arange(band.width) * band.bin_size
    chance = ((distance > 0) & (distance <= reach)).astype(float)
    if multiscale:
        # The logarithm of a mostly empty diagonal is noise; coarser bins cover those distances.
        chance *= (band.values > 0).sum(axis=0) > _LEAST_SHARE_WITH_READS * np.isfinite(band.values).sum(axis=0)
        chance /= np.maximum(distance / _FULL_WEIGHT_WITHIN, 1) ** 2
    return chance
