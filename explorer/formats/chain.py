"""Move intervals between assemblies with a chain file."""

from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError


def lift(intervals: pd.DataFrame, chain: Path) -> pd.DataFrame:
    """The intervals whose two ends land together, at about their old length."""
    from liftover import ChainFile

    try:
        converter = ChainFile(str(chain), one_based=False)
    except (ValueError, OSError) as error:
        raise InputError(f"Cannot read {chain} as a chain file: {error}") from None

    def lifted(position: pd.Series) -> pd.DataFrame:
        hits = (converter.query(chrom, at) for chrom, at in zip(intervals.chrom, position.tolist(), strict=True))
        return pd.DataFrame(
            [hit[0] if hit else ("", -1, "") for hit in hits], intervals.index, ["chrom", "at", "strand"]
        )

    first, last = lifted(intervals.start), lifted(intervals.end - 1)
    moved = intervals.assign(
        chrom=first.chrom, start=np.minimum(first["at"], last["at"]), end=np.maximum(first["at"], last["at"]) + 1
    )
    if "strand" in moved:
        moved["strand"] = np.where(first.strand == "-", -moved.strand, moved.strand)
    stretch = (moved.end - moved.start) / (intervals.end - intervals.start)
    moved = moved[
        (first.chrom != "") & (first.chrom == last.chrom) & (first.strand == last.strand) & stretch.between(0.5, 2)
    ]
    if moved.empty:
        raise InputError(f"{chain} lifts none of the intervals. Check that it starts from their assembly.")
    return moved
