"""Where two samples fold differently, and whether their predictions follow."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.metrics import SCORED_DISTANCE, correlation
from explorer.analysis.profiles import insulation
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.maps import Maps
from explorer.samples.sample import Sample

_STRONG_DIP, _WEAK_DIP = 0.5, 0.2  # depth of an insulation minimum, in log2
_DIP_SPAN = 250_000
_LEAST_READS = 10


@dataclass(frozen=True, eq=False)
class Differences:
    """In both tables `measured` and `predicted` are first sample minus second, in log2."""

    boundaries: pd.DataFrame
    contacts: pd.DataFrame

    def summary(self) -> dict[str, dict[str, float]]:
        """Chance, and a model that ignores the cell type, would follow half."""
        return {
            name: {
                "specific": len(rows),
                "followed": float((np.sign(rows.measured * rows.predicted) / 2 + 0.5).mean()),
                "correlation": correlation(rows.measured.to_numpy(), rows.predicted.to_numpy()),
            }
            for name, rows in (("boundaries", self.boundaries), ("contacts", self.contacts))
        }


def compare_samples(study: Maps, other: Sample) -> Differences:
    """The boundaries and contacts in which two samples' measured maps of the window differ."""
    own = study.sample
    if other.assembly.name != own.assembly.name:
        raise InputError(f"{other.name} is on {other.assembly.name} and {own.name} on {own.assembly.name}.")
    twin = study.in_sample(other)
    measured = study.comparable("Comparing samples"), twin.comparable("Comparing samples")
    return differences(measured, (study.wild_type.predicted, twin.predicted))


def differences(measured: tuple[Band, Band], predicted: tuple[Band, Band]) -> Differences:
    first = measured[0].window(measured[0].bins, min(SCORED_DISTANCE // measured[0].bin_size + 1, measured[0].width))
    shared = first.where_known(measured[1]).where_known(predicted[0])
    bands = [band.like(shared).where_known(shared) for band in (*measured, *predicted)]
    ratios = [band.over_expected() for band in bands]
    # Without replicates, a floor on reads stands in for the paper's check that they agree.
    reliable = np.minimum(bands[0].values, bands[1].values) >= _LEAST_READS
    seen, foreseen = (np.log2(np.where(reliable, ratios[at].values, np.nan) / ratios[at + 1].values) for at in (0, 2))
    row, apart = np.nonzero(abs(seen) > 1)
    start = (row + shared.first) * shared.bin_size
    contacts = {
        "start": start,
        "start2": start + apart * shared.bin_size,
        "measured": seen[row, apart],
        "predicted": foreseen[row, apart],
    }
    radius = max(_DIP_SPAN // shared.bin_size, 2)
    dips = [_dips(insulation(ratio), radius) for ratio in ratios]
    nearby = [dip.rolling(5, center=True, min_periods=1).max() for dip in dips]
    only_in = [(dips[one] == nearby[one]) & (dips[one] > _STRONG_DIP) & (nearby[1 - one] < _WEAK_DIP) for one in (0, 1)]
    at = np.flatnonzero(only_in[0] | only_in[1])
    boundaries = {
        "start": (at + shared.first) * shared.bin_size,
        "measured": (nearby[0] - nearby[1]).to_numpy()[at],
        "predicted": (nearby[2] - nearby[3]).to_numpy()[at],
    }
    return Differences(pd.DataFrame(boundaries), pd.DataFrame(contacts))


def _dips(profile: np.ndarray, radius: int) -> pd.Series:
    """How far each bin lies below the lower of the highest points on its two sides."""
    series = pd.Series(profile)
    before, after = (side.rolling(radius + 1, min_periods=radius // 2 + 1).max() for side in (series, series[::-1]))
    return np.minimum(before, after[::-1]) - series
