"""Training pairs: their features beside their measured contacts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import format_length
from explorer.genome.sample import Sample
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

    def band(self, bin_size: int | None) -> Band:
        band = self.sample.measured(self.sample.assembly.whole(self.chrom), bin_size)
        if band is None or not (band.values[:, 1:] > 0).any():
            raise InputError(f"{self.sample.name} has no measured map of {self.chrom} to train on.")
        if bin_size and band.bin_size != bin_size:
            raise InputError(
                f"{self.sample.name}'s map of {self.chrom} has {format_length(band.bin_size)} bins, which do not "
                f"add up to {format_length(bin_size)}. Give a --resolution that suits every map."
            )
        return band


@dataclass(frozen=True, eq=False)
class Examples:
    matrix: np.ndarray  # features × pairs; the first feature is distance
    count: np.ndarray  # at the depth of `curve`
    expected: np.ndarray
    group: np.ndarray  # the same for the pairs of one diagonal of one map
    curve: DistanceCurve


def gather(design: Design, lessons: Sequence[Lesson], bin_size: int | None, most_pairs: int, seed: int = 0) -> Examples:
    """Up to about `most_pairs` pairs. The extrusion recipe takes them from several bin sizes, others from one."""
    random = np.random.default_rng(seed)
    multiscale = design.recipe == "extrusion"
    first = lessons[0].band(bin_size)
    maps = []
    for lesson in tracked("Reading maps", lessons):
        check_inputs(design, lesson.sample)
        band = lesson.band(bin_size if multiscale else first.bin_size)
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
    parts = []
    for number, (lesson, band) in enumerate(tracked("Building features", maps)):
        known = band.values >= 0 if multiscale else band.values > 0
        left, apart = np.nonzero(
            known
            & (random.random(known.shape, np.float32) < chances[number] * most_pairs / wanted)
            & (chances[number] > 0)
        )
        if lesson.keep:
            kept = lesson.keep(left, left + apart)
            left, apart = left[kept], apart[kept]
        tracks = visible(lesson.sample.tracks(lesson.chrom, design.marks), design)
        means = band.diagonal_means()
        near = np.arange(1, min(band.width, 20))
        depth = curve.at(near * band.bin_size, band.bin_size).sum() / np.nansum(means[near])
        half_a_read = np.quantile(band.values[band.values > 0], 0.01) / 2
        count = np.maximum(band.values[left, apart], half_a_read)
        matrix = design.features.matrix(tracks, band.bin_size, left, left + apart)
        parts.append((matrix, count * depth, means[apart] * depth, number * 10**4 + apart))
    matrix, count, expected, group = (np.concatenate(columns, axis=-1) for columns in zip(*parts, strict=True))
    if len(count) < 200:
        raise InputError(f"The maps hold only {len(count)} usable pairs, which is too few to train on.")
    return Examples(matrix, count, expected, np.unique(group, return_inverse=True)[1], curve)


def _chances(band: Band, design: Design) -> np.ndarray:
    """How likely a pair of each diagonal is to be chosen, up to a common factor."""
    distance = np.arange(band.width) * band.bin_size
    chance = ((distance > 0) & (distance <= design.reach)).astype(float)
    if design.recipe == "extrusion":
        # The logarithm of a mostly empty diagonal is noise; coarser bins cover those distances.
        chance *= (band.values > 0).sum(axis=0) > _LEAST_SHARE_WITH_READS * np.isfinite(band.values).sum(axis=0)
        chance /= np.maximum(distance / _FULL_WEIGHT_WITHIN, 1) ** 2
    return chance
