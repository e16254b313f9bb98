"""Rank a list of variants by their verdicts."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

import numpy as np
import pandas as pd

from explorer.address import DEFAULT_PAGE
from explorer.analysis.disruption import disruption
from explorer.errors import InputError, UncoveredError
from explorer.formats.calls import Call
from explorer.genome.region import parse_length
from explorer.genome.variants import TrackChange, Variant
from explorer.jobs.runner import Arrays, Job, finished
from explorer.jobs.variant_lists import Reading, VariantList, changes_nothing, read_variants
from explorer.models.predictor import Predictor
from explorer.models.store import DEFAULT
from explorer.plots.view import View
from explorer.provenance import informed_notes, record
from explorer.samples.sample import Sample
from explorer.verdict.background import Background, Kind
from explorer.verdict.effects import Effects
from explorer.verdict.judge import BIN_SIZE, Judge, most_suspect_first, score_of
from explorer.verdict.population import common_match
from explorer.verdict.ranking import NOTABLE_CHANGE
from explorer.workspace import Length, Workspace

_VARIANTS_A_JOB = 25
_AS_CALLED = ["name", "chrom", "start", "end", "kind", "filter"]
_UNCHANGED = {
    "score": 0.0,
    "percentile": 0.0,
    "gene": "",
    "mechanism": "",
    "genes": "",
    "common_frequency": np.nan,
    "disruption": 0.0,
    "folding_change": 0.0,
    "genes_gaining": "",
    "genes_losing": "",
    "promoters_deleted": 0,
}
_SUSPECTS_LISTED, _CHANGES_LISTED = 10, 5
_COLUMNS = [*_AS_CALLED, *_UNCHANGED, "edit", "link", "not_modelled", "genotype", "assumed", "records"]


def screen(
    workspace: Workspace,
    sample: str | Sample,
    variants: str | Path | VariantList,
    *,
    model: str = DEFAULT,
    resolution: Length = BIN_SIZE,
    page: str = DEFAULT_PAGE,
    scheduler: str | None = None,
    folder: Path | None = None,
    **reading: Unpack[Reading],
) -> pd.DataFrame:
    """One row an event of a variant file, highest score first. With a `folder`, an interrupted run resumes."""
    sample = workspace.catalog.sample(sample) if isinstance(sample, str) else sample
    model, bin_size = workspace.store.add(model), parse_length(resolution)
    if not isinstance(variants, VariantList):
        variants = read_variants(workspace, sample, variants, **reading)
    rows, by_chrom = list(map(_as_called, variants)), dict[str, dict[int, Variant]]()
    for index, variant in enumerate(call.variant for call in variants):
        if not variant:
            continue
        try:
            _check_inputs(sample, variant)
            rows[index] |= _opening(workspace, sample, model, variant, page)
        except InputError as error:
            rows[index]["not_modelled"] = str(error).rstrip(".")
            continue
        if changes_nothing(variant):
            rows[index] |= _UNCHANGED
        else:
            by_chrom.setdefault(variant.regions[0].chrom, {})[index] = variant
    jobs, members, studies = [], [], []
    for chrom, edits in by_chrom.items():
        try:
            study = workspace.wild_type(sample, sample.assembly.whole(chrom), model, bin_size, None)
            study, indices = study.edited_by(list(edits.values())), list(edits)
            predictor, judge = study.predictor, Judge.of(study, study.chroms)
        except UncoveredError as error:
            for index in edits:
                rows[index]["not_modelled"] = str(error).rstrip(".")
            continue
        studies.append(study)
        for start in range(0, len(indices), _VARIANTS_A_JOB):
            batch = {index: edits[index] for index in indices[start : start + _VARIANTS_A_JOB]}
            members.append((Background(study), batch))
            jobs.append(Job(_batch, predictor, (judge, list(batch.values())), len(batch) / _VARIANTS_A_JOB))
    # A variant is many small steps of Python, so a second thread would only wait for the first.
    with (
        TemporaryDirectory() as scratch,
        finished("Screening", jobs, folder or Path(scratch), scheduler, threads=1) as results,
    ):
        for (background, batch), (result,) in zip(members, results, strict=True):
            for (index, variant), row in zip(batch.items(), json.loads(str(result)), strict=True):
                rows[index] |= row | (_how_unusual(background, variant, row["score"]) if "score" in row else {})
    table = pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(["start", "end", "promoters_deleted"], "Int64"))
    table = table.astype(dict.fromkeys(["score", "percentile", "common_frequency"], float))
    notes = [*sample.notes(), *informed_notes(studies), *variants.notes]
    table.attrs = record([sample], model, resolution=bin_size, edits="one variant a row", notes=notes)
    return table.sort_values(["score", "disruption"], ascending=False, kind="stable", ignore_index=True)


def _how_unusual(background: Background, variant: Variant, score: float) -> dict[str, float | None]:
    common = common_match(background.study.sample, variant)
    return {
        "percentile": background.percentile(Kind.of([variant]), score),
        "common_frequency": common.frequency if common else None,
    }


def _as_called(call: Call) -> dict[str, object]:
    return {name: getattr(call, name) for name in [*_AS_CALLED, "genotype"]} | {
        "not_modelled": call.not_modelled or None,
        "assumed": call.assumed if call.variant else "",
        "records": " ".join(call.records or [call.name]),
    }


def _check_inputs(sample: Sample, variant: Variant) -> None:
    for region in variant.regions:
        if region.chrom not in sample.chroms_with_sites:
            raise InputError(f"{sample.name} has no CTCF peaks on {region.chrom}")
    if isinstance(variant, TrackChange):
        sample.tracks(variant.region.chrom, [variant.name])


def _opening(workspace: Workspace, sample: Sample, model: str, variant: Variant, page: str) -> dict[str, str]:
    """The edit as text, and a link that shows it."""
    window, text = workspace.surroundings(sample, variant), str(variant).replace(",", "")
    view = View().but(sample=sample.name, model=model, region=str(window), edits=(text,), tab="edit")
    return {"edit": text, "link": page + view.query()}


def _batch(predictor: Predictor, judge: Judge, variants: Sequence[Variant]) -> Arrays:
    def row(variant: Variant) -> Mapping[str, object]:
        chroms = [region.chrom for region in variant.regions]
        try:
            return _summary(judge.only(chroms).effects([variant])) | disruption(predictor.only(chroms), variant)
        except InputError as error:
            return {"not_modelled": str(error).rstrip(".")}

    return (np.array(json.dumps([row(variant) for variant in variants])),)


def _summary(effects: Effects) -> dict[str, object]:
    columns = effects.columns
    names, change = columns["gene"], np.nan_to_num(columns["log2_change"]) * (columns["change"] >= NOTABLE_CHANGE)
    suspects = [row for row in most_suspect_first(effects)[:_SUSPECTS_LISTED] if columns["score"][row]]
    gaining, losing = ([row for row in np.argsort(-way)[:_CHANGES_LISTED] if way[row] > 0] for way in (change, -change))
    return {
        "score": score_of(effects),
        "gene": "".join(names[suspects[:1]]),
        "mechanism": "".join(columns["mechanism"][suspects[:1]]),
        "genes": " ".join(names[suspects]),
        "genes_gaining": " ".join(names[gaining]),
        "genes_losing": " ".join(names[losing]),
        "promoters_deleted": int((columns["deleted_share"] > 0.5).sum()),
    }
