"""Hold a study's prediction against measurements, always beside baselines."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from explorer import __version__
from explorer.analysis import splits
from explorer.analysis.differences import Differences, differences
from explorer.analysis.domains import call_domains, jaccard
from explorer.analysis.ectopic import Agreement, agreement, ectopic_contacts
from explorer.analysis.enhancers import enhancer_activity
from explorer.analysis.enrichment import enrichment
from explorer.analysis.interactions import FALSE_DISCOVERY_RATE, Method, as_bedpe, call_interactions, significant
from explorer.analysis.metrics import SCORED_DISTANCE, Scores, at_depth_of, distance_only, pair_mask, score
from explorer.data.files import cached, digest
from explorer.data.sample import Sample
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.region import format_length
from explorer.study import Study

MODEL, DISTANCE = "model", "distance alone"


def evaluate(study: Study, pairs: pd.DataFrame | None = None, split: str = "chromosome") -> dict[str, Scores]:
    """Scores of the wild-type prediction and of the baselines, over all pairs or a table of them.

    A `split` of `bins` or `pairs` retrains the study's recipe on part of its own chromosome, and is leaky.
    """
    study = study.wild_type
    measured = study.comparable("Scoring")
    predicted = _split_prediction(study, split)
    only = None if pairs is None else pair_mask(measured, pairs)
    scores = {MODEL: score(measured, predicted, only)}
    for name, band in study.remembered("baselines", lambda: _baselines(study)).items():
        with suppress(InputError):  # another sample's map may be empty in this window
            scores[name] = score(measured, band.where_known(predicted), only)
    return scores


def enhancer_promoter_pairs(study: Study) -> pd.DataFrame:
    """The window's promoters, each with the strongest tenth of its enhancer bins within 1 Mb."""
    marks, listed = study.enhancers
    tracks, bins = study.wild_type.predictor_with(*marks).tracks, study.region.bins(study.bin_size)
    activity = enhancer_activity([tracks.marks[mark] for mark in marks] or [listed], bins, study.bin_size)
    enhancers = np.flatnonzero(activity > np.quantile(activity, 0.9)) + bins.start
    promoters = np.intersect1d(tracks.genes.promoter // study.bin_size, bins)
    left, right = np.sort(np.reshape(np.meshgrid(enhancers, promoters), (2, -1)), axis=0) * study.bin_size
    near = right - left <= SCORED_DISTANCE
    return pd.DataFrame(
        {
            "chrom": study.region.chrom,
            "start": left[near],
            "end": left[near] + 1,
            "start2": right[near],
            "end2": right[near] + 1,
        }
    )


def score_table(scores: dict[str, Scores]) -> pd.DataFrame:
    return pd.DataFrame([{"prediction": name} | one.summary() for name, one in scores.items()])


def _split_prediction(study: Study, split: str) -> Band:
    if split == "chromosome":
        return study.predicted
    design, sample, chrom, bin_size = study.model.design, study.sample, study.region.chrom, study.bin_size

    def write(scratch: Path) -> None:
        np.save(scratch, splits.predict_leaky(design, sample, chrom, bin_size, split).values)

    key = digest(__version__, design, design.features.names, sample.fingerprint(), chrom, bin_size, split)
    return Band(chrom, bin_size, 0, np.load(cached(f"models/split-{key}.npy", write))).like(study.predicted)


def compare_splits(study: Study) -> dict[str, Scores]:
    """The same recipe and chromosome, tested in the honest way and in the two leaky ones."""

    def run() -> dict[str, Scores]:
        whole = study.wild_type.varied(region=study.sample.assembly.whole(study.region.chrom))
        if not whole.held_out:
            raise InputError(f"This model has seen {study.region.chrom}. Choose a recipe, which is trained without it.")
        measured = whole.comparable("Comparing splits")
        return {label: score(measured, _split_prediction(whole, split)) for split, label in splits.LABELS.items()}

    return study.wild_type.remembered("splits", run)


def measured_in(study: Study, other: Sample) -> Band | None:
    """Another sample's map of the window, at this sample's depth."""
    band = other.measured(study.region, study.bin_size)
    reference = study.wild_type.truth or study.wild_type.predicted
    return at_depth_of(band, reference) if band and band.bin_size == study.bin_size else None


def _baselines(study: Study) -> dict[str, Band]:
    maps = {DISTANCE: distance_only(study.predicted, study.predictor.expected)}
    with suppress(InputError):  # there may be nothing to train it on
        linear = study.shelf.model("linear", study.sample, study.region.chrom)
        maps["linear regression"] = study.varied(model=linear, model_name="linear").predicted
    for other in study.catalog.peers(study.sample):
        if band := measured_in(study, other):
            maps[f"{other.name}'s measured map"] = band
    return maps


def compare_samples(study: Study, other: Sample) -> Differences:
    study = study.wild_type
    if other.assembly.name != study.sample.assembly.name:
        raise InputError(
            f"{other.name} is on {other.assembly.name} and {study.sample.name} on {study.sample.assembly.name}."
        )
    twin = study_of(study, other)
    measured = study.comparable("Comparing samples"), twin.comparable("Comparing samples")
    return differences(measured, (study.predicted, twin.predicted))


def study_of(study: Study, other: Sample) -> Study:
    """The same window and recipe in another sample's wild type."""
    if study.model.design.recipe == "transfer":
        raise InputError("TransferCount reads no tracks, so it cannot tell two samples apart. Choose another model.")
    return study.wild_type.remembered(
        ("twin", other.name),
        lambda: study.wild_type.varied(
            sample=other, model=study.shelf.model(study.model_name, other, study.region.chrom, study.model.design.reach)
        ),
    )


@dataclass(frozen=True, eq=False)
class Calls:
    band: Band
    pairs: pd.DataFrame
    domains: np.ndarray
    enrichment: pd.DataFrame


def call(study: Study, method: Method = "fithic") -> dict[str, Calls]:
    """Interactions, domains and enrichment of the predicted map, and of the measured one over the same pairs."""

    def run() -> dict[str, Calls]:
        truth = study.truth
        bands = {"predicted": study.predicted}
        if truth:
            bands = {
                "measured": truth.like(study.predicted).where_known(study.predicted),
                "predicted": study.predicted.where_known(truth),
            }
        published = {name: study.sample.pairs(name) for name in study.sample.entry.pairs}
        sites = study.prediction.genome.unmoved.sites
        tables = {name: call_interactions(band, method) for name, band in bands.items()}
        return {
            name: Calls(band, tables[name], call_domains(band), enrichment(tables[name], band, sites, published))
            for name, band in bands.items()
        }

    return study.remembered(("calls", method), run)


def call_tables(study: Study, calls: dict[str, Calls], rate: float = FALSE_DISCOVERY_RATE) -> dict[str, pd.DataFrame]:
    """By file name."""
    tables, length = {}, study.predictor.tracks.length
    for name, one in calls.items():
        tables[f"{name}.interactions.bedpe"] = as_bedpe(significant(one.pairs, rate), one.band, length)
        start, end = np.minimum(one.domains, length).T
        tables[f"{name}.domains.bed"] = pd.DataFrame({"chrom": study.region.chrom, "start": start, "end": end})
    return tables


def call_summary(calls: dict[str, Calls]) -> dict[str, float]:
    found = {name: set(significant(one.pairs).index) for name, one in calls.items()}
    summary: dict[str, float] = {f"{name} interactions": len(rows) for name, rows in found.items()}
    summary |= {f"{name} domains": len(one.domains) for name, one in calls.items()}
    if "measured" in calls:
        measured, predicted = calls["measured"], calls["predicted"]
        summary["shared interactions"] = len(found["measured"] & found["predicted"])
        summary["shared by chance"] = len(found["measured"]) * len(found["predicted"]) / max(len(measured.pairs), 1)
        summary["domain Jaccard"] = jaccard(measured.domains, predicted.domains)
        # The same domains in mirror image have the right sizes and the wrong places.
        region = predicted.band.region
        summary["domain Jaccard by chance"] = jaccard(
            measured.domains, region.start + region.end - predicted.domains[:, ::-1]
        )
    return summary


def ectopic_agreement(study: Study) -> dict[str, Agreement]:
    """How well the model, and distance alone, find the measured mutant's ectopic contacts."""
    mutant = study.truth
    if not (study.edits and mutant):
        raise InputError(f"No mutant with these edits was measured at {format_length(study.bin_size)}.")
    after, before = study.prediction, study.unedited.prediction
    layout, expected = after.genome.layout, study.predictor.expected
    shared = (
        before.in_reference.where_known(after.in_reference)
        .where_known(mutant)
        .where_known(study.comparable("Ectopic calling"))
    )

    def calls(wild_type: Band, edited: Band) -> Band:
        return ectopic_contacts(wild_type.like(shared).where_known(shared), edited, layout)

    seen = calls(study.comparable("Ectopic calling"), mutant)
    flat = [replace(one, values=expected[one.right - one.left]).in_reference for one in (before, after)]
    return {
        MODEL: agreement(seen, calls(before.in_reference, after.in_reference)),
        DISTANCE: agreement(seen, calls(*flat)),
    }
