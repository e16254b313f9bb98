"""The leaky ways to test a model, for comparison with a held-out chromosome."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from explorer.analysis.metrics import SCORED_DISTANCE
from explorer.errors import InputError, unknown
from explorer.genome.band import Band, pairs_within
from explorer.genome.sample import Sample
from explorer.model.examples import Lesson, PairFilter
from explorer.model.model import Design
from explorer.model.predict import Predictor
from explorer.model.training import train

LABELS = {"chromosome": "held-out chromosome", "bins": "held-out bins (leaky)", "pairs": "random pairs (leaky)"}
_FOLDS = 5


def _both_in(bins: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return bins[left] & bins[right]


def _folds(split: str, bins: int, width: int, seed: int) -> Iterator[tuple[PairFilter, PairFilter]]:
    """Filters for the training and the test pairs."""
    random = np.random.default_rng(seed)
    if split == "pairs":
        tested = random.integers(_FOLDS, size=(bins, width), dtype=np.int8) == 0
        yield lambda left, right: ~tested[left, right - left], lambda left, right: tested[left, right - left]
        return
    for held in random.permutation(bins) % _FOLDS == np.arange(_FOLDS)[:, None]:
        yield partial(_both_in, ~held), partial(_both_in, held)


def predict_leaky(design: Design, sample: Sample, chrom: str, bin_size: int, split: str, seed: int = 0) -> Band:
    """Train on part of a chromosome and predict other pairs of it.

    `bins` is HiC-Reg's cross-validation: five folds of bins, tested on pairs with both bins in one fold.
    `pairs` tests a random fifth of the pairs. In both, test pairs share their windows with training pairs.
    """
    if split not in ("bins", "pairs"):
        raise unknown("split", split, LABELS)
    if design.recipe == "transfer":
        raise InputError("TransferCount learns nothing, so it has no split to test. Choose another --model.")
    bins = sample.assembly.whole(chrom).bins(bin_size)
    left, right = pairs_within(bins, bins.stop, min(design.reach, SCORED_DISTANCE) // bin_size)
    values = np.full(len(left), np.nan)
    for trains, tests in _folds(split, len(bins), design.reach // bin_size + 1, seed):
        predictor = Predictor.of(train(design, [Lesson(sample, chrom, trains)], bin_size), sample, chrom, bin_size)
        tested = tests(left, right)
        values[tested] = predictor.at(predictor.tracks, left[tested], right[tested])
    return Band.from_pairs(chrom, bin_size, bins, left, right, values)
