"""The default model. It ships in four versions, for samples with or without motif strands and expression."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path

from explorer.genome.sample import Sample
from explorer.model.examples import Lesson
from explorer.model.model import Design, Model
from explorer.model.training import DEFAULT_REACH, train

TRAINING = {
    "k562": ("chr17", "chr19", "chr21", "chr22"),
    "nhek": ("chr17", "chr19", "chr21", "chr22"),
    "gm12878": ("chr19", "chr21", "chr22"),
}
# The human chromosomes of the showcase loci and of the accuracy table.
HELD_OUT = ("chr9", "chr16", "chr20")


def _path(orientation: bool, expression: bool) -> Path:
    return Path(__file__).with_name("weights") / f"ctcf{'-motifs' * orientation}{'-expression' * expression}.npz"


@cache
def _load(orientation: bool, expression: bool) -> Model:
    return Model.load(_path(orientation, expression))


def shipped_model(sample: Sample) -> Model:
    return _load(sample.has_orientation, sample.has_expression)


def rebuild(samples: Mapping[str, Sample]) -> Iterator[tuple[Path, Model]]:
    lessons = [Lesson(samples[name], chrom) for name, chroms in TRAINING.items() for chrom in chroms]
    for orientation, expression in product((True, False), repeat=2):
        design = Design(
            recipe="extrusion", reach=DEFAULT_REACH["extrusion"], orientation=orientation, expression=expression
        )
        yield _path(orientation, expression), train(design, lessons)
