"""Rebuild the shipped model from the registry's data: `make model`. Every step is seeded.

Teachers that also read other samples' peaks label the chromosomes that have tracks but no fine map.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from multiprocessing import get_context

import numpy as np

from explorer.genome.assays import ASSAYS
from explorer.genome.band import Band, both_ends
from explorer.genome.tracks import CTCF
from explorer.models.card import Design, Effort
from explorer.models.examples import TrainingMap
from explorer.models.extrusion.recipe import Extrusion
from explorer.models.model import Model, for_sample
from explorer.models.predictor import Predictor
from explorer.models.shipped import HELD_OUT, SHIPPED
from explorer.models.training import train
from explorer.samples.catalog import Catalog
from explorer.samples.sample import Sample
from explorer.threads import CORES

_FINE = {"k562": (17, 19, 21, 22), "nhek": (15, 17, 19, 21, 22), "gm12878": (19, 21, 22), "imr90": (17, 19, 21, 22)}
_COARSE = {"gm12878": (4, 5, 6, 7, 8, 10, 11, 12, 13), "imr90": (1, 2, 5, 7, 8, 11, 12)}
_WEIGHTS = {"k562": 1, "nhek": 1, "gm12878": 2, "imr90": 0.8}  # GM12878's map is the deepest, and IMR90 has no marks
_COARSE_WEIGHT, _FINEST_WEIGHT, _TAUGHT_WEIGHT, _WITHOUT_CTCF_WEIGHT = 3.5, 0.05, 0.8, 0.12
_TAUGHT_LINES = ("k562", "nhek", "gm12878")
_TAUGHT_CHROMS = [f"chr{number}" for number in range(1, 23) if f"chr{number}" not in (*HELD_OUT, "chr3")]
# Other samples' peaks tell which sites really hold.
_OTHER_SAMPLES = ("CTCF@human-limb", *(f"{mark}@{name}" for mark in ("RAD21", "DNase") for name in ("k562", "gm12878")))
_TEACHERS = 4
_TEACHER = Effort(pairs=1_500_000, steps=2000, trees=300, rate=0.006, decorrelated=True)
PUPIL = Effort(pairs=5_000_000, steps=14_000, trees=448, rate=0.0045, loop_weight=28, dropout=0.55, decorrelated=True)
_BIN_SIZE = 25_000
_UNMAPPABLE = 21  # this many bins in a row without a peak of any mark


def design(*more_tracks: str) -> Design:
    has = dict.fromkeys(("orientation", "expression", "genes", "standardised", "flexible"), True)
    return Design(recipe=Extrusion.name, reach=Extrusion.reach, tracks=(CTCF, *ASSAYS, *more_tracks), **has)


def measured_maps(catalog: Catalog) -> Iterator[TrainingMap]:
    for name, weight in _WEIGHTS.items():
        for numbers, bin_size, factor in ((_FINE[name], 25_000, 1), (_COARSE.get(name, ()), 100_000, _COARSE_WEIGHT)):
            for number in numbers:
                yield TrainingMap(catalog.sample(name), f"chr{number}", weight=weight * factor, bin_size=bin_size)
    yield TrainingMap(catalog.sample("gm12878"), "chr21", weight=_FINEST_WEIGHT, bin_size=10_000)


def trained_teacher(seed: int) -> Model:
    return train(design(*_OTHER_SAMPLES), list(measured_maps(Catalog())), effort=replace(_TEACHER, seed=seed))


def taught_map(teachers: Sequence[Model], sample: Sample, chrom: str) -> TrainingMap:
    """The geometric mean of the teachers' maps."""
    models = [for_sample(teacher, sample) for teacher in teachers]
    tracks, whole = sample.tracks(chrom, models[0].card.design.marks), sample.assembly.whole(chrom)
    maps = [Predictor(model, tracks, _BIN_SIZE, model.card.curve).predict(whole).in_reference for model in models]
    band = _where_mappable(maps[0].with_values(np.exp(np.mean([np.log(one.values) for one in maps], axis=0))), sample)
    return TrainingMap(sample, chrom, None, band, tuple(teacher.card for teacher in teachers), _TAUGHT_WEIGHT)


def _where_mappable(band: Band, sample: Sample) -> Band:
    """Centromeres and assembly gaps have no peaks, and would pass for gene deserts."""
    marks = sample.tracks(band.chrom, sample.marks).marks.values()
    signal = np.sum([mark.binned(band.bins, band.bin_size) for mark in marks], axis=0)
    peaks = np.convolve(signal, np.ones(_UNMAPPABLE), "same")
    return band.with_values(np.where(both_ends(peaks > 0, band.width), band.values, np.nan))


def also_without_ctcf(catalog: Catalog, maps: Sequence[TrainingMap]) -> list[TrainingMap]:
    """The maps again, for samples whose sites come from accessibility."""
    lines = {source.sample for source in maps if "DNase" in source.sample.marks}
    bare = {line: catalog.build(line.name, line.entry.model_copy(update={"ctcf": ""})) for line in lines}
    again = (source for source in maps if source.sample in bare)
    return [*maps, *(replace(one, sample=bare[one.sample], weight=one.weight * _WITHOUT_CTCF_WEIGHT) for one in again)]


def rebuilt(catalog: Catalog) -> Model:
    with get_context("spawn").Pool(min(CORES, _TEACHERS)) as pool:  # gradient descent keeps only one core busy
        teachers = pool.map(trained_teacher, range(_TEACHERS))
    taught = [
        taught_map(teachers, catalog.sample(name), chrom)
        for name in _TAUGHT_LINES
        for chrom in _TAUGHT_CHROMS
        if int(chrom.removeprefix("chr")) not in _FINE[name]
    ]
    return train(design(), also_without_ctcf(catalog, [*measured_maps(catalog), *taught]), effort=PUPIL)


if __name__ == "__main__":
    rebuilt(Catalog()).save(SHIPPED)
    print(f"Wrote {SHIPPED.name}")
