"""Hold a study's prediction against measurements, always beside baselines."""

from contextlib import suppress

import numpy as np
import pandas as pd

from explorer.analysis.enhancers import enhancer_activity, with_enhancers
from explorer.analysis.metrics import DISTANCE, MODEL, SCORED_DISTANCE, Scores, distance_only, score
from explorer.analysis.splits import split_prediction
from explorer.errors import InputError, optional
from explorer.genome.band import Band
from explorer.genome.pair_lists import pair_mask
from explorer.maps import Maps


def evaluate(study: Maps, pairs: pd.DataFrame | None = None, split: str = "chromosome") -> dict[str, Scores]:
    """Scores of the wild-type prediction and of the baselines, over all pairs or a table of them.

    A `split` of `bins` or `pairs` retrains the study's recipe on part of its own chromosome, and is leaky.
    """
    study = study.wild_type
    measured = study.comparable("Scoring")
    predicted = split_prediction(study, split)
    only = None if pairs is None else pair_mask(measured, pairs)
    scores = {MODEL: score(measured, predicted, only)}
    for name, band in _baselines(study).items():
        with suppress(InputError):  # another sample's map may be empty in this window
            scores[name] = score(measured, band.where_known(predicted), only)
    return scores


def enhancer_promoter_pairs(study: Maps) -> pd.DataFrame:
    """The window's promoters, each with the strongest tenth of its enhancer bins within 1 Mb."""
    tracks, bins = with_enhancers(study.wild_type, study.region.chrom), study.region.bins(study.bin_size)
    activity = enhancer_activity(tracks, bins, study.bin_size)
    enhancers = np.flatnonzero(activity > np.quantile(activity, 0.9)) + bins.start
    promoters = np.intersect1d(tracks.genes.promoter // study.bin_size, bins)
    left, right = np.sort(np.reshape(np.meshgrid(enhancers, promoters), (2, -1)), axis=0) * study.bin_size
    pairs = pd.DataFrame(
        {"chrom": study.region.chrom, "start": left, "end": left + 1, "start2": right, "end2": right + 1}
    )
    return pairs[right - left <= SCORED_DISTANCE]


def score_table(scores: dict[str, Scores]) -> pd.DataFrame:
    return pd.DataFrame([{"prediction": name} | one.summary() for name, one in scores.items()])


def _baselines(study: Maps) -> dict[str, Band]:
    maps = {DISTANCE: distance_only(study.predicted, study.predictor.expected)}
    with optional():  # there may be nothing to train it on
        linear = study.store.model("linear", study.sample, study.region.chrom)
        maps["linear regression"] = study.varied(model=linear, model_name="linear").predicted
    for other in study.catalog.peers(study.sample):
        if band := study.measured_in(other):
            maps[f"{other.name}'s measured map"] = band
    return maps
