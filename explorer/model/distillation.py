"""Let models that read many assays label the chromosomes that have tracks but no map, for a model that reads few."""

from collections.abc import Sequence

import numpy as np

from explorer.genome.band import Band
from explorer.genome.sample import Sample
from explorer.model.examples import Lesson
from explorer.model.model import Model
from explorer.model.predict import Predictor

_BIN_SIZE = 25_000
_UNMAPPABLE = 21  # this many bins in a row without a peak of any mark


def taught_lesson(teachers: Sequence[Model], sample: Sample, chrom: str) -> Lesson:
    """The geometric mean of the teachers' maps. It reads no measured map of the chromosome."""
    whole = sample.assembly.whole(chrom)
    maps = [
        Predictor(model, sample.tracks(chrom, model.design.marks), _BIN_SIZE, model.card.curve)
        .predict(whole)
        .in_reference
        for model in teachers
    ]
    band = maps[0].with_values(np.exp(np.mean([np.log(one.values) for one in maps], axis=0)))
    return Lesson(sample, chrom, predicted=_where_mappable(band, sample))


def _where_mappable(band: Band, sample: Sample) -> Band:
    """Centromeres and assembly gaps have no peaks, and would pass for gene deserts."""
    marks = sample.tracks(band.chrom, sample.marks).marks.values()
    signal = np.sum([mark.binned(band.bins, band.bin_size) for mark in marks], axis=0)
    peaks = np.convolve(signal, np.ones(_UNMAPPABLE), "same")
    mappable = np.lib.stride_tricks.sliding_window_view(np.pad(peaks > 0, (0, band.width - 1)), band.width)
    return band.with_values(np.where(mappable & mappable[:, :1], band.values, np.nan))
