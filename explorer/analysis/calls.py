"""Interactions, domains and their enrichment, on the predicted map and the measured one alike."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.domains import call_domains, jaccard
from explorer.analysis.enrichment import enrichment
from explorer.analysis.interactions import (
    FALSE_DISCOVERY_RATE,
    PEAK_FOLD,
    Method,
    as_bedpe,
    call_interactions,
    call_peaks,
    significant,
)
from explorer.genome.band import Band
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.samples.sample import Sample


@dataclass(frozen=True, eq=False)
class Calls:
    band: Band
    pairs: pd.DataFrame
    domains: np.ndarray
    enrichment: pd.DataFrame

    @property
    def tested(self) -> bool:
        return "peak" not in self.pairs

    @property
    def rule(self) -> str:
        if self.tested:
            return "Interactions are pairs with q < 0.05, against a background fitted in this window."
        return (
            "This sample has no measured map, so its counts have no real depth and cannot be tested. Interactions are "
            f"peaks of at least {PEAK_FOLD} times the usual contact, and have no p-value."
        )


def interactions_of(band: Band, sample: Sample, method: Method) -> pd.DataFrame:
    """A prediction has a depth to test only where the sample's own measured map gave it one."""
    return call_interactions(band, method) if sample.distance_curve(band.chrom) else call_peaks(band)


@cached
def call(study: Maps, method: Method = "fithic") -> dict[str, Calls]:
    """Interactions, domains and enrichment of the predicted map, and of the measured one whatever the model."""
    truth = study.truth
    bands = (
        {"measured": truth, "predicted": study.predicted.where_known(truth)}
        if truth
        else {"predicted": study.predicted}
    )
    if truth:  # a test needs the reads that were really sequenced
        factor = study.sample.maps.depth_factor(study.region, study.bin_size)
        bands = {name: band.with_values(band.values / factor) for name, band in bands.items()}
    published = {name: study.sample.pairs(name) for name in study.sample.entry.pairs}
    sites = study.contacts.genotype.unmoved[study.region.chrom].sites
    tables = {name: interactions_of(band, study.sample, method) for name, band in bands.items()}
    return {
        name: Calls(band, tables[name], call_domains(band), enrichment(tables[name], band, sites, published))
        for name, band in bands.items()
    }


def call_tables(study: Maps, calls: dict[str, Calls], rate: float = FALSE_DISCOVERY_RATE) -> dict[str, pd.DataFrame]:
    """By file name."""
    tables, length = {}, study.predictor.tracks.length
    for name, one in calls.items():
        tables[f"{name}.interactions.bedpe"] = as_bedpe(significant(one.pairs, rate), one.band, length)
        start, end = np.minimum(one.domains, length).T
        tables[f"{name}.domains.bed"] = pd.DataFrame({"chrom": study.region.chrom, "start": start, "end": end})
    return tables


def call_summary(calls: dict[str, Calls]) -> dict[str, float]:
    found = {name: significant(one.pairs)[["left", "right"]] for name, one in calls.items()}
    summary: dict[str, float] = {f"{name} interactions": len(rows) for name, rows in found.items()}
    summary |= {f"{name} domains": len(one.domains) for name, one in calls.items()}
    if "measured" in calls:
        measured, predicted = calls["measured"], calls["predicted"]
        summary["shared interactions"] = len(found["measured"].merge(found["predicted"]))
        within_reach = len(found["measured"].merge(predicted.pairs))
        summary["shared by chance"] = within_reach * len(found["predicted"]) / max(len(predicted.pairs), 1)
        summary["domain Jaccard"] = jaccard(measured.domains, predicted.domains)
        # The same domains in mirror image have the right sizes and the wrong places.
        region = predicted.band.region
        summary["domain Jaccard by chance"] = jaccard(
            measured.domains, region.start + region.end - predicted.domains[:, ::-1]
        )
    return summary
