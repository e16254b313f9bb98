"""The default model. It reads whichever assays a sample has."""

from pathlib import Path

from explorer.memory_cache import cached
from explorer.models.model import Model

# Human chromosomes that are kept for testing. The registry's `training` lists leave out the FOXP1 and mouse maps too.
HELD_OUT = ("chr9", "chr14", "chr16", "chr18", "chr20")


SHIPPED = Path(__file__).with_name("weights") / "default.npz"


@cached
def shipped_model() -> Model:
    return Model.load(SHIPPED)
