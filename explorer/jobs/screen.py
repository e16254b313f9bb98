"""Rank a list of structural variants by how much they are predicted to change folding."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from explorer.analysis.disruption import MARGIN, disruption
from explorer.analysis.enhancers import enhancer_predictor
from explorer.errors import InputError
from explorer.formats.variants import Variant, read_variants
from explorer.genome.region import parse_length
from explorer.genome.variants import Rearrangement
from explorer.jobs.runner import Arrays, Job, finished
from explorer.models.predictor import Predictor
from explorer.models.store import DEFAULT
from explorer.plots.view import View
from explorer.provenance import record
from explorer.samples.sample import Sample
from explorer.workspace import Length, Workspace

DEFAULT_PAGE = "http://127.0.0.1:5006/"
_VARIANTS_A_JOB = 25
_COLUMNS = [
    "disruption",
    "folding_change",
    "genes_gaining",
    "genes_losing",
    "promoters_deleted",
    "edit",
    "link",
    "not_modelled",
]


def _batch(predictor: Predictor, edits: Sequence[Rearrangement]) -> Arrays:
    def row(edit: Rearrangement) -> dict[str, float | str]:
        try:
            return disruption(predictor, edit)
        except InputError as error:
            return {"not_modelled": str(error)}

    return (np.array(json.dumps([row(edit) for edit in edits])),)


def screen(
    workspace: Workspace,
    sample: str | Sample,
    variants: str | Path | Sequence[Variant],
    *,
    model: str = DEFAULT,
    resolution: Length = 10_000,
    page: str = DEFAULT_PAGE,
    scheduler: str | None = None,
    folder: Path | None = None,
) -> pd.DataFrame:
    """One row a record of a VCF or BED file, most disruptive first. With a `folder`, an interrupted run resumes."""
    sample = workspace.catalog.sample(sample) if isinstance(sample, str) else sample
    records = read_variants(Path(variants), sample.assembly) if isinstance(variants, str | Path) else variants
    rows: list[dict[str, object]] = [asdict(variant) for variant in records]
    model, by_chrom = workspace.store.add(model), dict[str, dict[int, Rearrangement]]()
    for index, variant in enumerate(records):
        try:
            edit = variant.as_edit(sample.assembly)
            if edit.region.chrom not in sample.chroms_with_sites:
                raise InputError(f"{sample.name} has no CTCF peaks on {edit.region.chrom}")
            by_chrom.setdefault(edit.region.chrom, {})[index] = edit
        except InputError as error:
            rows[index]["not_modelled"] = str(error)
    jobs, members = [], []
    for chrom, edits in by_chrom.items():
        study = workspace.wild_type(sample, sample.assembly.whole(chrom), model, parse_length(resolution), None)
        predictor, indices = enhancer_predictor(study), list(edits)
        for start in range(0, len(indices), _VARIANTS_A_JOB):
            members.append(indices[start : start + _VARIANTS_A_JOB])
            jobs.append(Job(_batch, predictor, ([edits[index] for index in members[-1]],)))
        for index, edit in edits.items():
            region, text = sample.assembly.around(edit.region, MARGIN), str(edit).replace(",", "")
            view = View(sample=sample.name, model=model, region=str(region), edits=(text,), tab="edit")
            rows[index] |= {"edit": text, "link": page + view.query()}
    with TemporaryDirectory() as scratch, finished("Screening", jobs, folder or Path(scratch), scheduler) as results:
        for indices, (result,) in zip(members, results, strict=True):
            for index, row in zip(indices, json.loads(str(result)), strict=True):
                rows[index] |= row
    table = pd.DataFrame(rows).reindex(columns=[*Variant.__dataclass_fields__, *_COLUMNS])
    table.attrs = record(
        [sample], model, resolution=parse_length(resolution), edits="one variant a row", notes=sample.notes("")
    )
    return table.astype({"promoters_deleted": "Int64"}).sort_values(
        "disruption", ascending=False, kind="stable", ignore_index=True
    )
