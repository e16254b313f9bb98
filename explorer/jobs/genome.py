"""Predict a region, a chromosome or a whole genome to a file, a run of rows at a time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from explorer.errors import InputError
from explorer.formats.map_writers import check_map_name, write_bands
from explorer.genome.band import Band
from explorer.genome.edits import Edit
from explorer.genome.region import format_length
from explorer.jobs.runner import Job, finished, work_folder
from explorer.models.predictor import Predictor
from explorer.provenance import study_record
from explorer.samples.sample import Sample
from explorer.study import Study
from explorer.workspace import Length, Workspace

_PAIRS_A_JOB = 1_000_000


def genome_studies(
    workspace: Workspace, sample: Sample, model: str, resolution: Length | None, reach: Length | None = None
) -> list[Study]:
    """Every chromosome with CTCF peaks. A recipe is trained on odd chromosomes for even ones, and the reverse."""
    chroms = sample.chroms_with_sites
    bin_size = workspace.bin_size(sample, (sample.mapped_chroms or chroms)[0], resolution)
    name = workspace.store.add(model)
    return [workspace.wild_type(sample, sample.assembly.whole(chrom), name, bin_size, reach, True) for chrom in chroms]


def _rows(predictor: Predictor, edits: Sequence[Edit], rows: range, stop: int) -> np.ndarray:
    return predictor.reference_rows(edits, rows, stop).values


def write_prediction(studies: Sequence[Study], path: Path, scheduler: str | None = None, sum_into: int = 0) -> None:
    """Write the studies' predictions as one map. `sum_into` is a coarser bin size."""
    check_map_name(path)
    first = studies[0]
    bin_size = sum_into or first.bin_size
    if bin_size % first.bin_size:
        raise InputError(f"Bins of {format_length(first.bin_size)} do not add up to {format_length(bin_size)}.")
    record = study_record(*studies) | {"resolution": bin_size}
    factor, jobs = bin_size // first.bin_size, []
    for study in studies:
        coarse = study.region.bins(bin_size)
        bins = range(coarse.start * factor, min(coarse.stop * factor, study.predictor.bins.stop))
        study.predictor.stretches(study.predictor.edited(study.edits), [study.region])
        step = max(_PAIRS_A_JOB // study.predictor.reach // factor, 1) * factor
        jobs += [
            Job(_rows, study.predictor, (study.edits, bins[at : at + step], bins.stop))
            for at in range(0, len(bins), step)
        ]
    with finished("Predicting", jobs, work_folder(path), scheduler) as results:
        bands = (
            Band(job.predictor.tracks.chrom, first.bin_size, job.arguments[1].start, values)
            for job, values in zip(jobs, results, strict=True)
        )
        write_bands(path, first.sample.assembly, bin_size, (band.coarsened(bin_size) for band in bands), record)
