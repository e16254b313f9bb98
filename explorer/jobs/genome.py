"""Predict a region, a chromosome or a whole genome to a file, a run of rows at a time."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from explorer.errors import InputError, UncoveredError
from explorer.formats.map_writers import check_map_name, listed_assembly, write_bands
from explorer.genome.band import Band, Pairs, coarsened_pairs
from explorer.genome.contacts import Contacts
from explorer.genome.region import Region, check_bin_size, format_length
from explorer.genome.variants import Variant
from explorer.jobs.runner import Arrays, Job, finished, work_folder
from explorer.models.predictor import Predictor
from explorer.models.store import ON_DEMAND
from explorer.provenance import study_record
from explorer.samples.sample import Sample
from explorer.study import Study
from explorer.workspace import Length, Workspace

_PAIRS_A_JOB = 1_000_000


def genome_studies(
    workspace: Workspace,
    sample: Sample,
    model: str,
    resolution: Length | None,
    reach: Length | None = None,
    *,
    edits: Sequence[Variant] = (),
    path: Path = Path(),
    sum_into: int = 0,
) -> list[Study]:
    """Every chromosome that has CTCF peaks and that the model covers.

    A recipe is trained on odd chromosomes for even ones, and the reverse. Edits that cannot be made, and a map that
    could not be written to `path`, are refused before that.
    """
    chroms, name = sample.chroms_with_sites, workspace.store.add(model)
    bin_size = workspace.bin_size(
        sample, (sample.maps.training_chroms or sample.mapped_chroms or chroms)[0], resolution
    )
    check_bin_size(bin_size)
    _summed_size(bin_size, sum_into)
    if name not in ON_DEMAND or not ON_DEMAND[name][0].copies_a_map:
        listed_assembly(path, sample.assembly, chroms)
    if edits:
        workspace.study(sample, edits[0].regions[0].chrom, edits=edits).predictor.genotype(edits)
    studies = []
    for chrom in chroms:
        with suppress(UncoveredError):
            study = workspace.wild_type(sample, sample.assembly.whole(chrom), name, bin_size, reach, True)
            study.model.recipe.check(study.model.card, sample, chrom)
            studies.append(study.edited_by(edits))
    if not studies:
        raise InputError(f"{name} has a map to copy for none of {sample.name}'s chromosomes. Choose another `model`.")
    return studies


def left_out(studies: Sequence[Study]) -> list[str]:
    """The note for a genome that its model covers only in part."""
    covered = {study.region.chrom for study in studies}
    missing = [chrom for chrom in studies[0].sample.chroms_with_sites if chrom not in covered]
    return [f"Left out, because the model has no map of them to copy: {', '.join(missing)}."] if missing else []


def _summed_size(bin_size: int, sum_into: int) -> int:
    if sum_into % bin_size:
        raise InputError(f"Bins of {format_length(bin_size)} do not add up to {format_length(sum_into)}.")
    return sum_into or bin_size


def check_can_be_written(contacts: Contacts, sum_into: int) -> None:
    _summed_size(contacts.bin_size, sum_into)
    contacts.check_something_is_left()


def _rows(predictor: Predictor, edits: Sequence[Variant], window: Region, rows: range) -> Arrays:
    band = predictor.contacts([window], edits).reference_rows(rows)
    return band.values, *(band.far or ())


def write_prediction(
    studies: Sequence[Study], path: Path, scheduler: str | None = None, sum_into: int = 0, notes: Sequence[str] = ()
) -> None:
    """Write the studies' predictions as one map. `sum_into` is a coarser bin size."""
    check_map_name(path)
    first = studies[0]
    bin_size = _summed_size(first.bin_size, sum_into)
    assembly = listed_assembly(path, first.sample.assembly, {chrom for study in studies for chrom in study.chroms})
    record: dict[str, Any] = study_record(*studies) | {"resolution": bin_size}
    record["notes"] += notes
    factor, jobs, trans = bin_size // first.bin_size, [], dict[tuple[str, str], Pairs]()
    for study in studies:
        chrom, coarse = study.region.chrom, study.region.bins(bin_size)
        window = study.sample.assembly.clamp(chrom, coarse.start * bin_size, coarse.stop * bin_size)
        bins, contacts = window.bins(study.bin_size), study.predictor.contacts([window], study.edits)
        if len(studies) == 1:
            contacts.check_something_is_left()
        trans |= {
            (chrom, other): coarsened_pairs(pairs, factor) for other, pairs in contacts.between_chromosomes().items()
        }
        step = max(_PAIRS_A_JOB // study.predictor.reach // factor, 1) * factor
        runs = (bins[at : at + step] for at in range(0, len(bins), step))
        jobs += [Job(_rows, study.predictor, (study.edits, window, rows), len(rows) / step) for rows in runs]
    with finished("Predicting", jobs, work_folder(path), scheduler) as results:
        bands = (
            Band(
                job.predictor.tracks.chrom,
                first.bin_size,
                job.arguments[-1].start,
                values,
                cast(Pairs, tuple(far)) or None,
            )
            for job, (values, *far) in zip(jobs, results, strict=True)
        )
        write_bands(path, assembly, bin_size, (band.coarsened(bin_size) for band in bands), record, trans)
