"""TransferCount, a baseline: the prediction is another sample's measured map, which the model keeps as its weights."""

from collections.abc import Sequence

import numpy as np

from explorer.errors import InputError, UncoveredError
from explorer.genome.band import Band
from explorer.genome.region import format_length
from explorer.models.card import Card, Design, Effort
from explorer.models.examples import TrainingMap, gather
from explorer.models.features import DISTANCE, Column, Feature, FeatureSet, Frame, Pairs, Weights
from explorer.models.linear import Linear
from explorer.models.recipe import Fit, Offer, Recipe
from explorer.samples.sample import Sample

MAX_VALUES = 50_000_000
_BIN_SIZE = "bin_size"


def borrowed_maps(bands: Sequence[Band], reach: int) -> Weights:
    """By chromosome: observed/expected, averaged over the samples. Where none has a value it is 1."""
    size = bands[0].bin_size
    width = reach // size + 2
    by_chrom = {band.chrom: [other for other in bands if other.chrom == band.chrom] for band in bands}
    if sum(len(same[0].bins) for same in by_chrom.values()) * width > MAX_VALUES:
        raise InputError(
            f"Maps of {len(by_chrom)} chromosomes at {format_length(size)} are over the limit of {MAX_VALUES:,} pairs "
            "in one model. Give fewer `chroms`, a coarser `resolution` or a shorter `reach`."
        )
    return {_BIN_SIZE: np.array(size)} | {_key(chrom): _mean_ratio(same, width) for chrom, same in by_chrom.items()}


def _key(chrom: str) -> str:
    return f"map_of_{chrom}"


def _mean_ratio(bands: Sequence[Band], width: int) -> np.ndarray:
    filled = (band.with_values(np.maximum(band.values, band.half_a_read)) for band in bands)
    ratios = np.ma.masked_invalid([band.window(bands[0].bins, width).over_expected().values for band in filled])
    return ratios.mean(axis=0).filled(1).astype(np.float32)


def _borrowed(frame: Frame) -> Column:
    """A pair takes the mean of the measured pixels that it covers in the reference, or the one that covers it."""
    size, values = int(frame.weights[_BIN_SIZE]), frame.weights.get(_key(frame.tracks.chrom), np.ones((1, 1)))
    band = Band(frame.tracks.chrom, size, 0, values)
    parts = max(round(frame.bin_size / size), 1)
    middles = (2 * np.arange(parts) + 1) * frame.bin_size // (2 * parts)

    def pixels(ends: np.ndarray) -> np.ndarray:
        return frame.tracks.origin((ends + frame.bins.start) * frame.bin_size + middles[:, None]) // size

    def column(pairs: Pairs) -> np.ndarray:
        right = pixels(pairs.right)
        return np.log(np.mean([np.nan_to_num(band.at(left, right), nan=1).mean(0) for left in pixels(pairs.left)], 0))

    return column


class Transfer(Recipe):
    name = "transfer"
    offers = {name: Offer("Baseline: another sample's measured map")}
    copies_a_map = pools_samples = True
    source = "copying the measured map of"
    caveat = (
        "The prediction is a copy of a measured map of {chrom}, and reads no tracks. "
        "Where that map is masked it is distance alone."
    )

    def features(self, design: Design) -> FeatureSet:
        label = "The pair's contact in the other sample's map"
        return FeatureSet((DISTANCE, Feature("borrowed_contact", label, "contacts", "both", _borrowed)))

    def fit(self, design: Design, maps: Sequence[TrainingMap], bin_size: int | None, effort: Effort) -> Fit:
        if len({source.sample.assembly.name for source in maps}) > 1:
            raise InputError("Maps on different assemblies cannot be averaged. Give samples on one assembly.")
        curve = gather(design, self.features(design), maps, bin_size, effort).curve
        weights = borrowed_maps([source.band(curve.bin_size) for source in maps], design.reach)
        return Fit(Linear.through_origin(0, 1), curve, weights)

    def check(self, card: Card, sample: Sample, chrom: str) -> None:
        if (assembly := card.trained_on[0].assembly) != sample.assembly.name:
            raise InputError(f"The model copies a map on {assembly}, and {sample.name} is on {sample.assembly.name}.")
        if not any(chrom in origin.chroms for origin in card.trained_on):
            raise UncoveredError(
                f"This TransferCount model holds no map of {chrom}. Train it with {chrom} among `chroms`."
            )

    def suit(self, weights: Weights, card: Card) -> bool:
        maps = [weights.get(_key(chrom), np.empty(0)) for origin in card.trained_on for chrom in origin.chroms]
        size = weights.get(_BIN_SIZE, np.empty(0))
        return size.shape == () and int(size) >= 1 and all(one.ndim == 2 and one.size and one.min() > 0 for one in maps)
