"""Turn CTCF peaks into ranked, oriented sites."""

import numpy as np
import pandas as pd

from explorer.genome.tracks import WIDTH_WITHOUT_A_MOTIF

_UNSCORED = -1e9
_WIDEST_MOTIF = 40  # a wider row of a motif file is a whole peak with a strand


def oriented_sites(peaks: pd.DataFrame, motifs: pd.DataFrame | None) -> pd.DataFrame:
    """A peak takes the strand of its best motif. Motifs without a score count only where there is no other."""
    import bioframe

    peaks = peaks.reset_index(drop=True)
    scores = pd.DataFrame({1: np.nan, -1: np.nan}, peaks.index)
    spans = pd.DataFrame({"position": (peaks.start + peaks.end) // 2, "width": WIDTH_WITHOUT_A_MOTIF})
    if motifs is not None and len(motifs):
        hits = bioframe.overlap(
            peaks[["chrom", "start", "end"]], motifs.reset_index(drop=True), how="inner", return_index=True
        )
        placed = hits[hits.end_ - hits.start_ <= _WIDEST_MOTIF].sort_values(
            "score_", kind="stable", na_position="first"
        )
        placed = placed.drop_duplicates("index", keep="last")
        middle, width = (placed.start_ + placed.end_) // 2, placed.end_ - placed.start_
        spans.loc[placed["index"].to_numpy(int)] = np.column_stack([middle, width]).astype(int)
        for strand in (1, -1):
            on_strand = hits[hits.strand_ == strand]
            scores[strand] = (
                on_strand.score_.astype(float).fillna(_UNSCORED).groupby(on_strand["index"].to_numpy(int)).max()
            )
    for strand in (1, -1):
        scores.loc[(peaks.strand == strand) & scores.isna().all(axis=1), strand] = _UNSCORED
    best = scores.max(axis=1)
    scale = np.sort(best[best > _UNSCORED].to_numpy())

    def rank(score: pd.Series) -> np.ndarray:
        below = (np.searchsorted(scale, score, "left") + np.searchsorted(scale, score, "right") + 1) / 2
        return np.select(
            [score > _UNSCORED, (score == _UNSCORED) & (best == _UNSCORED)], [below / (len(scale) + 1), 0.5]
        )

    forward, reverse = scores[1].fillna(-np.inf), scores[-1].fillna(-np.inf)
    signal = peaks.value.fillna(peaks.value.median())
    return pd.DataFrame(
        {
            "chrom": peaks.chrom,
            "position": spans.position,
            "width": spans.width,
            "strand": (forward > reverse).astype(int) - (reverse > forward),
            "strength": (signal.rank() - 0.5) / len(peaks),
            "forward_motif": rank(scores[1]),
            "reverse_motif": rank(scores[-1]),
            "signal": signal / (signal.abs().mean() or 1),
        }
    ).sort_values(["chrom", "position"], kind="stable", ignore_index=True)
