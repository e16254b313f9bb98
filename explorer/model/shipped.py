"""The default model. It ships in four versions, for samples with or without motif strands and expression."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path

from explorer.genome.sample import Sample
from explorer.model.distillation import taught_lesson
from explorer.model.examples import Lesson
from explorer.model.model import Design, Model
from explorer.model.training import DEFAULT_REACH, Effort, choose_design, train

TRAINING = {
    "k562": ("chr17", "chr19", "chr21", "chr22"),
    "nhek": ("chr17", "chr19", "chr21", "chr22"),
    "gm12878": ("chr19", "chr21", "chr22"),
}
# The human chromosomes of the showcase loci and of the accuracy table.
HELD_OUT = ("chr9", "chr16", "chr20")
# Each teacher reads the marks that its lines share, and other lines' peaks, which tell the sites that really hold.
_TEACHERS = (("k562", "nhek", "gm12878"), ("k562", "gm12878"), ("k562", "nhek"), ("nhek", "gm12878"))
_OTHER_LINES = (
    *(f"CTCF@{name}" for name in (*TRAINING, "hmec", "huvec", "imr90")),
    *(f"{mark}@{name}" for mark in ("RAD21", "DNase") for name in ("k562", "gm12878")),
)


def _path(orientation: bool, expression: bool) -> Path:
    return Path(__file__).with_name("weights") / f"ctcf{'-motifs' * orientation}{'-expression' * expression}.npz"


@cache
def _load(orientation: bool, expression: bool) -> Model:
    return Model.load(_path(orientation, expression))


def shipped_model(sample: Sample) -> Model:
    return _load(sample.has_orientation, sample.has_expression)


def _design(orientation: bool = True, expression: bool = True, tracks: tuple[str, ...] = ()) -> Design:
    reach = DEFAULT_REACH["extrusion"]
    return Design(recipe="extrusion", reach=reach, orientation=orientation, expression=expression, tracks=tracks)


def curriculum(samples: Mapping[str, Sample], without: Collection[str] = ()) -> list[Lesson]:
    """The measured training chromosomes, and the other autosomes as models with all the assays predict them."""
    measured = [Lesson(samples[name], chrom) for name in TRAINING for chrom in TRAINING[name] if chrom not in without]
    teachers: dict[str, list[Model]] = {name: [] for name in TRAINING}
    for seed, names in enumerate(_TEACHERS):
        marks = choose_design("extrusion", [samples[name] for name in names]).marks
        lessons = [lesson for lesson in measured if lesson.sample.name in names]
        teacher = train(_design(tracks=marks + _OTHER_LINES), lessons, effort=Effort(steps=300, seed=seed))
        for name in names:
            teachers[name].append(teacher)
    autosomes = [f"chr{number}" for number in range(1, 23) if f"chr{number}" not in (*HELD_OUT, *without)]
    return measured + [
        taught_lesson(teachers[name], samples[name], chrom)
        for name, chroms in TRAINING.items()
        for chrom in autosomes
        if chrom not in chroms
    ]


def train_version(lessons: Sequence[Lesson], orientation: bool = True, expression: bool = True) -> Model:
    steps = 5000 if orientation and expression else 2000
    return train(
        _design(orientation, expression), lessons, effort=Effort(3_000_000, steps, trees=320, far_compartments=False)
    )


def rebuild(samples: Mapping[str, Sample]) -> Iterator[tuple[Path, Model]]:
    lessons = curriculum(samples)
    for version in product((True, False), repeat=2):
        yield _path(*version), train_version(lessons, *version)
