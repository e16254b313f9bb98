"""Turn CTCF peaks into ranked, oriented sites, whichever program called them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.genome.tracks import WIDTH_WITHOUT_A_MOTIF

SUMMIT_RADIUS = 100  # a site's motif lies this near its summit, and nearer summits are one site
_WIDEST_SEARCH = 2000
_WIDEST_MOTIF = 40  # a wider row of a motif file is a whole peak with a strand
_UNSCORED = -1e9
_LEAST_SHARE_OF_SETS = 1 / 3
_CHROMOSOME_SPACING = 1 << 41
_PEAKS_CHECKED = 8000


def searched_spans(peaks: pd.DataFrame) -> pd.DataFrame:
    """Where each peak's motif may be: near its summit, or anywhere in a peak that states none."""
    middle = (peaks.start + peaks.end) // 2
    radius = ((peaks.end - peaks.start) // 2).clip(SUMMIT_RADIUS, _WIDEST_SEARCH // 2)
    return peaks.assign(start=(middle - radius).clip(0), end=middle + radius)


def oriented_sites(
    peak_sets: Sequence[pd.DataFrame], motifs: pd.DataFrame | None, need_motif: bool = False
) -> pd.DataFrame:
    """A site lies on its best motif, and takes that strand. Motifs without a score count only where there is no other.

    Several sets of peaks give their consensus: the sites that a third of them have, with the mean signal.
    Peaks of accessibility `need_motif`, since most of them are not CTCF's.
    """
    peaks = pd.concat(
        [one.assign(set=at, value=one.value / (one.value.abs().mean() or 1)) for at, one in enumerate(peak_sets)],
        ignore_index=True,
    )
    chroms = pd.Index(peaks.chrom.unique()).sort_values()
    peaks = _on_one_axis(peaks, chroms)
    hits = _motifs_of(peaks, None if motifs is None else _on_one_axis(motifs, chroms))
    peaks = _placed(peaks[peaks.index.isin(hits.peak)] if need_motif else peaks, hits)
    sites = _merged(peaks, len(peak_sets))
    hits = hits.assign(site=peaks.site.loc[hits.peak].to_numpy())
    forward, reverse = (
        hits[hits.strand == strand].groupby("site").score.max().reindex(sites.index) for strand in (1, -1)
    )
    lacking = forward.isna() & reverse.isna()
    forward, reverse = (
        score.mask(lacking & (sites.strand == strand), _UNSCORED).fillna(-np.inf)
        for score, strand in ((forward, 1), (reverse, -1))
    )
    best = np.maximum(forward, reverse)
    scale = np.sort(best[best > _UNSCORED].to_numpy())

    def rank(score: pd.Series) -> np.ndarray:
        below = (np.searchsorted(scale, score, "left") + np.searchsorted(scale, score, "right") + 1) / 2
        return np.select(
            [score > _UNSCORED, (score == _UNSCORED) & (best == _UNSCORED)], [below / (len(scale) + 1), 0.5]
        )

    return pd.DataFrame(
        {
            "chrom": sites.chrom,
            "position": sites.position % _CHROMOSOME_SPACING,
            "width": sites.width,
            "strand": (forward > reverse).astype(int) - (reverse > forward),
            "strength": (sites.value.rank() - 0.5) / len(sites),
            "forward_motif": rank(forward),
            "reverse_motif": rank(reverse),
            "signal": sites.value / (sites.value.abs().mean() or 1),
        }
    ).reset_index(drop=True)


def share_with_a_motif(peaks: pd.DataFrame, motifs: pd.DataFrame, shift: int = 0) -> float:
    """Of a few thousand of the peaks. Shifted along their chromosomes, they show what chance gives."""
    chroms, some = pd.Index(peaks.chrom.unique()), peaks[:: len(peaks) // _PEAKS_CHECKED + 1]
    some = _on_one_axis(some.assign(start=some.start + shift, end=some.end + shift), chroms)
    return _motifs_of(some, _on_one_axis(motifs, chroms)).peak.nunique() / len(some)


def _on_one_axis(rows: pd.DataFrame, chroms: pd.Index) -> pd.DataFrame:
    """The chromosomes laid far apart along one line, so that one search serves them all."""
    offset = chroms.get_indexer(rows.chrom) * _CHROMOSOME_SPACING
    moved = rows.assign(start=rows.start + offset, end=rows.end + offset)[offset >= 0]
    return moved.sort_values("start", kind="stable", ignore_index=True)


def _motifs_of(peaks: pd.DataFrame, motifs: pd.DataFrame | None) -> pd.DataFrame:
    """Each peak's motifs: those near its middle, or if it has none there, those in the rest of it."""
    if motifs is None or motifs.empty:
        return pd.DataFrame(columns=["peak", "start", "end", "strand", "score"], dtype=np.int64)
    searched = searched_spans(peaks)
    first = np.searchsorted(motifs.end.cummax(), searched.start, "right")
    count = np.maximum(np.searchsorted(motifs.start, searched.end) - first, 0)
    peak = np.repeat(peaks.index, count)
    hits = motifs.iloc[np.arange(len(peak)) + np.repeat(first + count - np.cumsum(count), count)]
    hits = hits.assign(peak=peak, score=hits.score.astype(float).fillna(_UNSCORED)).reset_index(drop=True)
    middle = ((peaks.start + peaks.end) // 2).to_numpy()[peak]
    is_near = (hits.end > middle - SUMMIT_RADIUS) & (hits.start < middle + SUMMIT_RADIUS)
    is_inside = hits.end > searched.start.to_numpy()[peak]
    return hits[is_near | (is_inside & ~is_near.groupby(hits.peak).transform("any"))]


def _placed(peaks: pd.DataFrame, hits: pd.DataFrame) -> pd.DataFrame:
    """Each peak with a position and a width, and the number of the site that it is on."""
    placed = hits[hits.end - hits.start <= _WIDEST_MOTIF].sort_values("score", kind="stable")
    best = placed.drop_duplicates("peak", keep="last").set_index("peak").reindex(peaks.index)
    peaks = peaks.assign(
        position=(best.start + best.end).fillna(peaks.start + peaks.end).astype(np.int64) // 2,
        width=(best.end - best.start).fillna(WIDTH_WITHOUT_A_MOTIF).astype(np.int64),
        score=best.score,
    ).sort_values("position", kind="stable")
    return peaks.assign(site=(peaks.position.diff() > SUMMIT_RADIUS).cumsum())


def _merged(peaks: pd.DataFrame, sets: int) -> pd.DataFrame:
    """One row a site. Within a set it has its strongest peak's signal, however often it was called."""
    by_set = peaks.groupby(["site", "set"]).value.max().groupby("site")
    sites = peaks.sort_values(["score", "value"], ascending=False, kind="stable").drop_duplicates("site")
    sites = sites.set_index("site").sort_index().assign(value=by_set.sum() / sets)
    return sites[by_set.size() >= _LEAST_SHARE_OF_SETS * sets]
