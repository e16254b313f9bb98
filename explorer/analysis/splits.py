"""The leaky ways to test a model, for comparison with a held-out chromosome."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from explorer.analysis.metrics import SCORED_DISTANCE, Scores, score
from explorer.digest import code_digest
from explorer.errors import InputError, unknown
from explorer.genome.band import Band, pairs_within
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.card import Design, Effort
from explorer.models.examples import PairFilter, TrainingMap
from explorer.models.predictor import Predictor
from explorer.models.store import training_key
from explorer.models.training import train
from explorer.progress import begin_heavy_work
from explorer.samples.disk_cache import cached_file
from explorer.samples.sample import Sample

LABELS = {"chromosome": "held-out chromosome", "bins": "held-out bins (leaky)", "pairs": "random pairs (leaky)"}
_FOLDS = 5
_QUICK_BINS = 1000  # one fold of this many bins tests enough pairs
_QUICK_BIN, _QUICK_RECIPE = 50_000, "3dpredictor"
_CODE = code_digest("analysis/splits.py")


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


def predict_leaky(
    design: Design, sample: Sample, chrom: str, bin_size: int, split: str, seed: int = 0, quick: bool = False
) -> Band:
    """Train on part of a chromosome and predict other pairs of it.

    `bins` is HiC-Reg's cross-validation: five folds of bins, tested on pairs with both bins in one fold.
    `pairs` tests a random fifth of the pairs. In both, test pairs share their windows with training pairs.
    """
    if split not in ("bins", "pairs"):
        raise unknown("split", split, LABELS)
    bins = sample.assembly.whole(chrom).bins(bin_size)
    left, right = pairs_within(bins, bins.stop, min(design.reach, SCORED_DISTANCE) // bin_size)
    values = np.full(len(left), np.nan)
    folds = _folds(split, len(bins), design.reach // bin_size + 1, seed)
    for trains, tests in islice(folds, 1 if quick else None):
        model = train(design, [TrainingMap(sample, chrom, trains)], bin_size, _quick_effort() if quick else None)
        predictor = Predictor.of(model, sample, [chrom], bin_size)
        tested = tests(left, right)
        values[tested] = predictor.at(predictor.contacts([]).paths[0], left[tested], right[tested])
    return Band.from_pairs(chrom, bin_size, bins, left, right, values)


def split_prediction(study: Maps, split: str) -> Band:
    if split == "chromosome":
        return study.predicted
    if study.model.recipe.copies_a_map:
        raise InputError("TransferCount learns nothing, so it has no split to test. Choose another `model`.")
    if study.informed:
        raise InputError("The informed model cannot be trained again on a split. Choose the default `model`.")
    design, sample, chrom, size = study.model.card.design, study.sample, study.region.chrom, study.bin_size
    key = training_key(design, [TrainingMap(sample, chrom)], Effort.usual(), size, split, _CODE)
    path = cached_file(
        f"models/split-{key}.npy", lambda to: np.save(to, predict_leaky(design, sample, chrom, size, split).values)
    )
    return Band(chrom, size, 0, np.load(path)).like(study.predicted)


def compare_splits(study: Maps) -> dict[str, Scores]:
    """The same recipe and chromosome, tested in the honest way and in the two leaky ones."""
    if not study.held_out:
        raise InputError(f"This model has seen {study.region.chrom}. Choose a recipe, which is trained without it.")
    return _scores_by_split(study.wild_type.varied(region=study.sample.assembly.whole(study.region.chrom)))


@cached
def _scores_by_split(whole: Maps) -> dict[str, Scores]:
    measured = whole.comparable("Comparing splits")
    return {label: score(measured, split_prediction(whole, split)) for split, label in LABELS.items()}


def compare_splits_quickly(study: Maps) -> dict[str, Scores]:
    """The same in seconds, whatever the study's model: 3DPredictor's recipe, in coarse bins and with fewer trees.

    Each split trains on one chromosome's map, and the test of bins stops after its first fold.
    """
    whole = study.sample.assembly.whole(study.region.chrom)
    return _quick_scores(study.wild_type.varied(region=whole, bin_size=quick_bin_size(study)))


def quick_bin_size(study: Maps) -> int:
    """A short map keeps finer bins, or too few pairs would be left to score."""
    measured = study.varied(region=study.sample.assembly.whole(study.region.chrom)).comparable("Comparing splits")
    coarsest = min(_QUICK_BIN, int(np.isfinite(measured.values[:, 1]).sum()) * study.bin_size // _QUICK_BINS)
    return max(coarsest // study.bin_size, 1) * study.bin_size


def _quick_effort() -> Effort:
    return replace(usual := Effort.usual(), trees=max(usual.trees // 3, 1))


@cached
def _quick_scores(whole: Maps) -> dict[str, Scores]:
    begin_heavy_work()
    measured = whole.comparable("Comparing splits")
    sample, chrom, size = whole.sample, whole.region.chrom, whole.bin_size
    design, elsewhere = whole.store.plan(_QUICK_RECIPE, sample, chrom, SCORED_DISTANCE)
    honest = whole.varied(model=train(design, elsewhere[-1:], size, _quick_effort()), model_name=_QUICK_RECIPE)
    leaky = {split: predict_leaky(design, sample, chrom, size, split, quick=True) for split in ("bins", "pairs")}
    predicted = {"chromosome": honest.predicted} | leaky
    return {LABELS[split]: score(measured, band.like(honest.predicted)) for split, band in predicted.items()}
