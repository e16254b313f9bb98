"""What models and analyses ask of a sample, wherever its data come from."""

from collections.abc import Sequence
from typing import Protocol

from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import Assembly, Region
from explorer.genome.tracks import Tracks


class Sample(Protocol):
    name: str

    @property
    def assembly(self) -> Assembly: ...

    @property
    def simulated(self) -> bool: ...

    @property
    def marks(self) -> tuple[str, ...]:
        """Its tracks other than CTCF and genes."""

    @property
    def has_orientation(self) -> bool: ...

    @property
    def has_expression(self) -> bool: ...

    def tracks(self, chrom: str, marks: Sequence[str] = ()) -> Tracks: ...

    def measured(self, region: Region, bin_size: int | None = None) -> Band | None:
        """The wild-type map, at its own bin size unless `bin_size` is a multiple of that."""

    def distance_curve(self, chrom: str) -> DistanceCurve | None: ...

    def fingerprint(self) -> str:
        """Changes whenever the data behind the sample do."""
