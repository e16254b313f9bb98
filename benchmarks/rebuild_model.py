"""Rebuild the shipped model from the registry's data: `make model`.

Teachers that read many assays label the chromosomes that have tracks but no map, for a model that reads few.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

import numpy as np

from explorer.genome.band import Band, both_ends
from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap
from explorer.models.extrusion.recipe import Extrusion
from explorer.models.model import Model
from explorer.models.predictor import Predictor
from explorer.models.shipped import HELD_OUT, TRAINING, shipped_path
from explorer.models.training import choose_design, train
from explorer.samples.catalog import Catalog
from explorer.samples.sample import Sample

# Each teacher reads the marks that its lines share, and other lines' peaks, which tell the sites that really hold.
_TEACHERS = (("k562", "nhek", "gm12878"), ("k562", "gm12878"), ("k562", "nhek"), ("nhek", "gm12878"))
_OTHER_LINES = (
    *(f"CTCF@{name}" for name in (*TRAINING, "hmec", "huvec", "imr90")),
    *(f"{mark}@{name}" for mark in ("RAD21", "DNase") for name in ("k562", "gm12878")),
)
_BIN_SIZE = 25_000
_UNMAPPABLE = 21  # this many bins in a row without a peak of any mark


def taught_map(teachers: Sequence[Model], sample: Sample, chrom: str) -> TrainingMap:
    """The geometric mean of the teachers' maps. It reads no measured map of the chromosome."""
    whole = sample.assembly.whole(chrom)
    maps = [
        Predictor(model, sample.tracks(chrom, model.card.design.marks), _BIN_SIZE, model.card.curve)
        .predict(whole)
        .in_reference
        for model in teachers
    ]
    band = maps[0].with_values(np.exp(np.mean([np.log(one.values) for one in maps], axis=0)))
    return TrainingMap(sample, chrom, predicted=_where_mappable(band, sample))


def _where_mappable(band: Band, sample: Sample) -> Band:
    """Centromeres and assembly gaps have no peaks, and would pass for gene deserts."""
    marks = sample.tracks(band.chrom, sample.marks).marks.values()
    signal = np.sum([mark.binned(band.bins, band.bin_size) for mark in marks], axis=0)
    peaks = np.convolve(signal, np.ones(_UNMAPPABLE), "same")
    return band.with_values(np.where(both_ends(peaks > 0, band.width), band.values, np.nan))


def _design(orientation: bool = True, expression: bool = True, tracks: tuple[str, ...] = ()) -> Design:
    reach = Extrusion.reach
    return Design(recipe="extrusion", reach=reach, orientation=orientation, expression=expression, tracks=tracks)


def curriculum(samples: Mapping[str, Sample], without: Collection[str] = ()) -> list[TrainingMap]:
    """The measured training chromosomes, and the other autosomes as models with all the assays predict them."""
    measured = [
        TrainingMap(samples[name], chrom) for name in TRAINING for chrom in TRAINING[name] if chrom not in without
    ]
    teachers: dict[str, list[Model]] = {name: [] for name in TRAINING}
    for seed, names in enumerate(_TEACHERS):
        marks = choose_design("extrusion", [samples[name] for name in names]).marks
        maps = [source for source in measured if source.sample.name in names]
        teacher = train(_design(tracks=marks + _OTHER_LINES), maps, effort=Effort(steps=300, seed=seed))
        for name in names:
            teachers[name].append(teacher)
    autosomes = [f"chr{number}" for number in range(1, 23) if f"chr{number}" not in (*HELD_OUT, *without)]
    return measured + [
        taught_map(teachers[name], samples[name], chrom)
        for name, chroms in TRAINING.items()
        for chrom in autosomes
        if chrom not in chroms
    ]


def train_version(maps: Sequence[TrainingMap], orientation: bool = True, expression: bool = True) -> Model:
    steps = 5000 if orientation and expression else 2000
    return train(
        _design(orientation, expression), maps, effort=Effort(3_000_000, steps, trees=320, far_compartments=False)
    )


if __name__ == "__main__":
    catalog = Catalog()
    sources = curriculum({name: catalog.sample(name) for name in TRAINING})
    for version in product((True, False), repeat=2):
        train_version(sources, *version).save(shipped_path(*version))
        print(f"Wrote {shipped_path(*version).name}")
