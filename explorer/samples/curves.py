"""Distance curves that were fitted to the public maps, so that a prediction needs no map downloaded.

`benchmarks/rebuild_curves.py` writes them.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer.genome.curve import DistanceCurve
from explorer.genome.region import Region
from explorer.memory_cache import cached
from explorer.samples.registry import Source

CURVES = Path(__file__).with_name("curves.json")
_DISTANCE_FOR_DEPTH = 300_000


@cached
def _by_checksum() -> dict[str, DistanceCurve]:
    return {
        checksum: DistanceCurve(
            one["bin_size"],
            tuple(one["distances"]),
            tuple(one["contacts"]),
            tuple(Region(*run) for run in one["covered"]),
        )
        for checksum, one in json.loads(CURVES.read_text()).items()
    }


def stored_curve(source: Source) -> DistanceCurve | None:
    return _by_checksum().get(source.checksum)


def typical_curve(sources: Iterable[Source]) -> DistanceCurve | None:
    """Of these maps' curves, the one of median depth."""
    stored = _by_checksum()
    curves = [stored[source.checksum] for source in sources if source.checksum in stored]
    curves.sort(key=lambda curve: float(curve.at(np.array(_DISTANCE_FOR_DEPTH), 1)))
    return replace(curves[len(curves) // 2], covered=()) if curves else None
