"""Train a recipe on chromosomes of one or more samples."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.genome.region import format_length
from explorer.genome.tracks import CTCF
from explorer.models.card import MAX_REACH, MIN_REACH, Card, Design, Effort, Encoding, Origin
from explorer.models.examples import TrainingMap
from explorer.models.model import FeatureModel
from explorer.models.recipe import Fit
from explorer.models.recipes import recipe_named
from explorer.samples.sample import Sample
from explorer.threads import one_blas_thread


def choose_design(
    name: str,
    samples: Sequence[Sample],
    *,
    encoding: Encoding = "window",
    reach: int | None = None,
    tracks: Sequence[str] | None = None,
    cells: Sequence[Sample] = (),
) -> Design:
    """The recipe over whatever the `samples` all have. MULTI-CELL reads the tracks of `cells` instead."""
    recipe = recipe_named(name)
    if reach is not None and not MIN_REACH <= reach <= MAX_REACH:
        raise InputError(f"The reach must be from 100 kb to {format_length(MAX_REACH)}, not {format_length(reach)}.")
    if encoding not in recipe.encodings:
        raise InputError(f"The {name} recipe has no {encoding} features. It has {', '.join(recipe.encodings)}.")
    if encoding == "multi-cell":
        chosen = [
            f"{mark}@{cell.name}"
            for cell in cells or samples
            for mark in (CTCF, *cell.marks)
            if tracks is None or mark in tracks
        ]
    elif tracks is None:
        chosen = [CTCF, *(mark for mark in samples[0].marks if all(mark in sample.marks for sample in samples))]
    else:
        chosen = list(tracks)
    return Design(
        recipe=name,
        reach=reach or recipe.reach,
        tracks=tuple(chosen) if recipe.reads_marks else (),
        encoding=encoding,
        orientation=recipe.reads_sites and all(sample.has_orientation for sample in samples),
        expression=recipe.reads_sites and all(sample.has_expression for sample in samples),
        standardised=recipe.standardises,
    )


def training_maps(samples: Sequence[Sample], chroms: Sequence[str]) -> list[TrainingMap]:
    maps = []
    for sample in samples:
        named = dict.fromkeys(sample.assembly.whole(chrom.strip()).chrom for chrom in chroms)
        if not (own := [TrainingMap(sample, chrom) for chrom in named if sample.contact_map(chrom)]):
            mapped = ", ".join(sample.mapped_chroms) or "none"
            raise InputError(f"{sample.name} has no measured map of {', '.join(chroms)}. It has {mapped}.")
        maps += own
    for chrom in chroms:
        if not any(source.sample.assembly.find(chrom.strip()) == source.chrom for source in maps):
            raise InputError(f"None of the samples has a measured map of {chrom}. Leave it out of `chroms`.")
    return maps


@one_blas_thread()
def train(
    design: Design,
    maps: Sequence[TrainingMap],
    bin_size: int | None = None,
    effort: Effort | None = None,
    ensemble: bool = False,
) -> FeatureModel:
    """An `ensemble` is HiC-Reg's: one model for each sample, averaged."""
    recipe, effort = recipe_named(design.recipe), effort or Effort.usual()
    by_sample = {one.sample.name: [other for other in maps if other.sample.name == one.sample.name] for one in maps}
    if not ensemble:
        fit = recipe.fit(design, maps, bin_size, effort)
    elif recipe.pools_samples:
        raise InputError(f"One {design.recipe} model already pools its samples. Leave out `ensemble`.")
    else:
        bin_size = bin_size or maps[0].band(None).bin_size
        fit = _averaged([recipe.fit(design, own, bin_size, effort) for own in by_sample.values()])
    card = Card(
        design=design,
        features=tuple(recipe.features(design).names),
        trained_on=tuple(_origin(own[0].sample, own) for own in by_sample.values()),
        curve=replace(fit.curve, covered=()),
        effort=effort,
        out_of_bag_importance=fit.out_of_bag_importance,
        settings=dict(fit.settings),
        teachers=next((one.teachers for one in maps if one.teachers), ()),
    )
    return FeatureModel(card, fit.regressor, fit.weights)


def _origin(sample: Sample, maps: Sequence[TrainingMap]) -> Origin:
    return Origin(
        sample=sample.name,
        species=sample.assembly.species,
        assembly=sample.assembly.name,
        chroms=tuple(dict.fromkeys(one.chrom for one in maps if not one.predicted)),
        taught=tuple(dict.fromkeys(one.chrom for one in maps if one.predicted)),
        simulated=sample.simulated,
        weights={_label(one): one.weight for one in maps if one.weight != 1},
    )


def _label(source: TrainingMap) -> str:
    size = f" at {format_length(source.bin_size)}" if source.bin_size else ""
    applies = {f"{source.chrom}{size}": True, "taught": source.predicted, "without CTCF": not source.sample.entry.ctcf}
    return ", ".join(words for words, wanted in applies.items() if wanted)


def _averaged(fits: Sequence[Fit]) -> Fit:
    curve, regressors = fits[0].curve, list[Any](fit.regressor for fit in fits)
    contacts = np.exp(
        np.mean([np.log(fit.curve.at(np.array(curve.distances), curve.bin_size)) for fit in fits], axis=0)
    )
    return Fit(type(regressors[0]).mean(regressors), replace(curve, contacts=tuple(contacts.tolist())))
