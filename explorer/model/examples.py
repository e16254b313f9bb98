"""Training pairs: their features beside their measured contacts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import format_length
from explorer.genome.sample import Sample
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy
from explorer.model.features import FeatureSet
from explorer.model.inputs import check_inputs, visible
from explorer.model.model import Design
from explorer.progress import tracked

PairFilter = Callable[[np.ndarray, np.ndarray], np.ndarray]

_LEAST_SHARE_WITH_READS = 0.8
_COARSER_LEVELS = (10_000, 25_000, 50_000, 100_000)
_WEIGHT_OF_COARSER = 0.3
_FULL_WEIGHT_WITHIN = 1_000_000


@dataclass(frozen=True)
class Lesson:
    """One chromosome of one sample to learn from, or the pairs of it that `keep` chooses."""

    sample: Sample
    chrom: str
    keep: PairFilter | None = None
    predicted: Band | None = None  # a better informed model's map, to learn from in place of a measured one

    def band(self, bin_size: int | None) -> Band:
        band = self.predicted or self.sample.measured(self.sample.assembly.whole(self.chrom), bin_size)
        if band is None or not (band.values[:, 1:] > 0).any():
            raise InputError(f"{self.sample.name} has no measured map of {self.chrom} to train on.")
        if bin_size and band.bin_size != bin_size:
            raise InputError(
                f"{self.sample.name}'s map of {self.chrom} has {format_length(band.bin_size)} bins, which do not "
                f"add up to {format_length(bin_size)}. Give a --resolution that suits every map."
            )
        return band


@dataclass(frozen=True, eq=False)
class Sheet:
    """Sorted pairs of one map."""

    tracks: Tracks
    bin_size: int
    left: np.ndarray
    right: np.ndarray
    count: np.ndarray
    expected: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Sheet":
        columns = (self.left, self.right, self.count, self.expected)
        return Sheet(self.tracks, self.bin_size, *(column[rows] for column in columns))

    @property
    def distance(self) -> np.ndarray:
        return ((self.right - self.left) * self.bin_size).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Examples:
    features: FeatureSet
    sheets: Sequence[Sheet]
    curve: DistanceCurve  # all counts are at its depth
    length: int  # of the mapped DNA

    @lazy
    def matrix(self) -> np.ndarray:
        """Features × pairs. The first feature is distance."""
        sheets = tracked("Building features", self.sheets)
        return np.hstack([self.features.matrix(one.tracks, one.bin_size, one.left, one.right) for one in sheets])

    @lazy
    def count(self) -> np.ndarray:
        return np.concatenate([sheet.count for sheet in self.sheets])

    @property
    def expected(self) -> np.ndarray:
        return np.concatenate([sheet.expected for sheet in self.sheets])

    @property
    def group(self) -> np.ndarray:
        """The same for the pairs of one diagonal of one map."""
        diagonals = [number * 10**4 + sheet.right - sheet.left for number, sheet in enumerate(self.sheets)]
        return np.unique(np.concatenate(diagonals), return_inverse=True)[1]


def group_means(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """For each value, the mean of its group."""
    return (np.bincount(group, values) / np.maximum(np.bincount(group), 1))[group]


def gather(design: Design, lessons: Sequence[Lesson], bin_size: int | None, most_pairs: int, seed: int = 0) -> Examples:
    """Up to about `most_pairs` pairs. The extrusion recipe takes them from several bin sizes, others from one."""
    random = np.random.default_rng(seed)
    multiscale = design.recipe == "extrusion"
    first = lessons[0].band(bin_size)
    maps, length = [], 0
    for lesson in tracked("Reading maps", lessons):
        check_inputs(design, lesson.sample)
        band = lesson.band(bin_size if multiscale else first.bin_size)
        length += int(np.isfinite(band.values[:, 1]).sum()) * band.bin_size
        coarser = [size for size in _COARSER_LEVELS if size > band.bin_size and not size % band.bin_size]
        band = band.window(band.bins, min(band.width, (design.reach + _COARSER_LEVELS[-1]) // band.bin_size + 1))
        maps += [
            (lesson, band),
            *((lesson, band.coarsened(size)) for size in coarser if multiscale and not lesson.keep),
        ]
    chances = [_chances(band, design) * (_WEIGHT_OF_COARSER if band.bin_size > 25_000 else 1) for _, band in maps]
    wanted = sum((np.isfinite(band.values) @ chance).sum() for (_, band), chance in zip(maps, chances, strict=True))
    curve = DistanceCurve.of(first)
    if not (wanted and curve):
        raise InputError("The maps have too few reads to train on. Try a coarser --resolution or a longer --reach.")
    sheets = []
    for (lesson, band), chance in zip(maps, chances, strict=True):
        known = band.values >= 0 if multiscale else band.values > 0
        left, apart = np.nonzero(known & (random.random(known.shape, np.float32) < chance * most_pairs / wanted))
        if lesson.keep:
            kept = lesson.keep(left, left + apart)
            left, apart = left[kept], apart[kept]
        tracks = visible(lesson.sample.tracks(lesson.chrom, design.marks), design)
        means = band.diagonal_means()
        near = np.arange(1, min(band.width, 20))
        depth = curve.at(near * band.bin_size, band.bin_size).sum() / np.nansum(means[near])
        count = np.maximum(band.values[left, apart], band.half_a_read)
        sheets.append(Sheet(tracks, band.bin_size, left, left + apart, count * depth, means[apart] * depth))
    examples = Examples(design.features, sheets, curve, length)
    if len(examples.count) < 200:
        raise InputError(f"The maps hold only {len(examples.count)} usable pairs, which is too few to train on.")
    return examples


def _chances(band: Band, design: Design) -> np.ndarray:
    """How likely a pair of each diagonal is to be chosen, up to a common factor."""
    distance = np.arange(band.width) * band.bin_size
    chance = ((distance > 0) & (distance <= design.reach)).astype(float)
    if design.recipe == "extrusion":
        # The logarithm of a mostly empty diagonal is noise; coarser bins cover those distances.
        chance *= (band.values > 0).sum(axis=0) > _LEAST_SHARE_WITH_READS * np.isfinite(band.values).sum(axis=0)
        chance /= np.maximum(distance / _FULL_WEIGHT_WITHIN, 1) ** 2
    return chance
