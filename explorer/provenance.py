"""What a result says of itself: where it came from, and what a reader should know."""

from collections.abc import Sequence

import numpy as np

from explorer import __version__
from explorer.genome.variants import GeneChange, NewSite, SequenceChange, SiteChange, TrackChange
from explorer.maps import Maps
from explorer.models.lenders import lenders, regions_mapped
from explorer.samples.sample import Sample


def record(samples: Sequence[Sample], model: str, **more: object) -> dict[str, object]:
    return {
        "generated_by": f"Contact Explorer {__version__}",
        "sample": " ".join(sample.name for sample in samples),
        "data": "Simulated" if any(sample.simulated for sample in samples) else "real",
        "assembly": " ".join(dict.fromkeys(sample.assembly.name for sample in samples)),
        "model": model,
    } | more


def study_record(first: Maps, *other_chromosomes: Maps) -> dict[str, object]:
    studies, region = (first, *other_chromosomes), first.region
    seen = ", ".join(study.region.chrom for study in studies if not study.held_out)
    models = " | ".join(dict.fromkeys(study.model.describe() for study in studies))
    return record(
        [first.sample],
        f"{first.model_name}: {models}",
        region="genome" if other_chromosomes else f"{region.chrom}:{region.start}-{region.end}",
        resolution=first.bin_size,
        held_out=not seen,
        edits=[str(edit).replace(",", "") for edit in first.edits],
        anchored=first.anchored,
        **({"informed_by": maps_read(studies)} if first.informed else {}),
        notes=[*_caveat(first, seen), *informed_notes(studies), *first.sample.notes(region.chrom)]
        if other_chromosomes
        else notes(first),
    )


def maps_read(studies: Sequence[Maps]) -> list[str]:
    """The other samples' maps that inform these studies of one sample."""
    chroms = dict.fromkeys(chrom for study in studies if study.informed for chrom in study.chroms)
    return [str(loan) for chrom in chroms for loan in studies[0].store.loans(studies[0].sample, chrom)]


def informed_notes(studies: Sequence[Maps]) -> list[str]:
    """Which maps were read, which could not be had, and where that leaves the default model."""
    notes = [f"Informed by other samples' measured maps: {'; '.join(read)}."] if (read := maps_read(studies)) else []
    unaided, unavailable = [], dict[str, list[str]]()
    by_chrom = {chrom: study for study in studies if study.informed for chrom in study.chroms}
    for chrom, study in by_chrom.items():
        if not study.store.loans(study.sample, chrom):
            unaided.append(chrom)
        for lender in lenders(study.catalog, study.sample, chrom):
            if not next(regions_mapped(lender, chrom), None):
                unavailable.setdefault(lender.name, []).append(chrom)
    if unavailable:
        listed = "; ".join(f"{name} {', '.join(chroms)}" for name, chroms in unavailable.items())
        notes.append(f"These maps are unavailable, and so were not read: {listed}.")
    if unaided:
        notes.append(f"No other sample has a map of {', '.join(unaided)}, so the prediction there is the default one.")
    return notes


def _caveat(study: Maps, seen: str) -> list[str]:
    return [study.model.recipe.caveat.format(chrom=seen)] if seen else []


def notes(study: Maps) -> list[str]:
    chrom, card = study.region.chrom, study.model.card
    study.sample.tracks(chrom, card.design.marks)  # reading them notes what was guessed
    notes = study.sample.notes(study.region, study.bin_size) + _caveat(study, "" if study.held_out else chrom)
    if study.held_out and any(chrom in origin.taught for origin in card.origins_like(study.sample)):
        notes.append(f"The model learnt from other models' predictions of {chrom}, made from its tracks alone.")
    for name in study.sample.entry.mutants:
        if list(study.edits) == [study.catalog.edit(study.sample, name)] and not study.mutant:
            notes.append(f"The measured {name} map is unavailable, so this is a prediction only.")
    notes += informed_notes([study])
    if study.informed and study.store.loans(study.sample, chrom) and not study.borrows:
        notes.append("The other samples' maps do not cover this window, so the prediction here is the default one.")
    if study.anchored:
        notes.append("Anchored: the prediction also uses the measured wild-type map.")
    if chrom not in study.sample.chroms_with_sites:
        notes.append(f"There are no CTCF peaks on {chrom}.")
    if study.measured and (masked := np.isnan(study.measured.values[:, 0]).mean()):
        notes.append(f"{masked:.0%} of the measured map's bins here have too few reads, and are masked.")
    if not study.sample.distance_curve(chrom):
        notes.append("With no measured map, depth and distance curve are those of the training data.")
    marks = {mark.partition("@")[0] for mark in card.design.marks}
    sample = study.sample
    own = [mark for mark, file in sample.entry.tracks.items() if not sample.files.source(file).checksum]
    if card.design.standardised and (unread := [mark for mark in own if mark not in marks]):
        notes.append(
            f"The model does not read {', '.join(unread)}. It knows a track by its assay's name, as in H3K27ac."
        )
    for edit in study.edits:
        if chrom not in {region.chrom for region in edit.regions}:
            notes.append(f"{edit} is not on {chrom}, so it changes this map only if another edit joins them.")
        if isinstance(edit, SequenceChange):
            notes.append(f"{edit.describe()}.")
        turns = isinstance(edit, NewSite) or (isinstance(edit, SiteChange) and edit.kind == "ctcf-flip")
        if turns and not card.design.orientation:
            notes.append(f"{edit}: this model does not read CTCF orientation.")
        elif isinstance(edit, GeneChange) and not card.design.expression:
            notes.append(f"{edit} changes nothing: this model does not read expression.")
        elif isinstance(edit, TrackChange) and edit.name not in marks:
            notes.append(f"{edit} changes enhancer activity but not the map: this model does not read {edit.name}.")
    return notes
