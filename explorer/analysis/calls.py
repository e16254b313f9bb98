"""Interactions, domains and their enrichment, on the predicted map and the measured one alike."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.domains import call_domains, jaccard
from explorer.analysis.enrichment import enrichment
from explorer.analysis.interactions import FALSE_DISCOVERY_RATE, Method, as_bedpe, call_interactions, significant
from explorer.genome.band import Band
from explorer.maps import Maps
from explorer.memory_cache import cached


@dataclass(frozen=True, eq=False)
class Calls:
    band: Band
    pairs: pd.DataFrame
    domains: np.ndarray
    enrichment: pd.DataFrame


@cached
def call(study: Maps, method: Method = "fithic") -> dict[str, Calls]:
    """Interactions, domains and enrichment of the predicted map, and of the measured one over the same pairs."""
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


def call_tables(study: Maps, calls: dict[str, Calls], rate: float = FALSE_DISCOVERY_RATE) -> dict[str, pd.DataFrame]:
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
