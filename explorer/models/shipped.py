"""The default model. It ships in four versions, for samples with or without motif strands and expression."""

from pathlib import Path

from explorer.memory_cache import cached
from explorer.models.model import Model
from explorer.samples.sample import Sample

TRAINING = {
    "k562": ("chr17", "chr19", "chr21", "chr22"),
    "nhek": ("chr17", "chr19", "chr21", "chr22"),
    "gm12878": ("chr19", "chr21", "chr22"),
}
# Human chromosomes that are kept for testing. The registry's `training` lists leave out the FOXP1 and mouse maps too.
HELD_OUT = ("chr9", "chr14", "chr16", "chr18", "chr20")


def shipped_path(orientation: bool, expression: bool) -> Path:
    name = f"ctcf{'-motifs' if orientation else ''}{'-expression' if expression else ''}.npz"
    return Path(__file__).with_name("weights") / name


def shipped_model(sample: Sample) -> Model:
    return _load(shipped_path(sample.has_orientation, sample.has_expression))


@cached
def _load(path: Path) -> Model:
    return Model.load(path)
