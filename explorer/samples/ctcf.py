"""Turn CTCF peaks into ranked, oriented sites."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.chromosomes import check_lengths
from explorer.genome.region import Assembly
from explorer.progress import tracked

_JASPAR_CTCF = "MA0139.1"
_LEAST_MOTIF_BITS = 9.0
_UNSCORED = -1e9
_MAX_SCANNED_BASES = 2000


def oriented_sites(peaks: pd.DataFrame, motifs: pd.DataFrame | None) -> pd.DataFrame:
    """A peak takes the strand of its best motif. Motifs without a score count only where there is no other."""
    import bioframe

    peaks = peaks.reset_index(drop=True)
    scores = pd.DataFrame({1: np.nan, -1: np.nan}, peaks.index)
    if motifs is not None and len(motifs):
        hits = bioframe.overlap(
            peaks[["chrom", "start", "end"]], motifs.reset_index(drop=True), how="inner", return_index=True
        )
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
            "position": (peaks.start + peaks.end) // 2,
            "strand": (forward > reverse).astype(int) - (reverse > forward),
            "strength": (signal.rank() - 0.5) / len(peaks),
            "forward_motif": rank(scores[1]),
            "reverse_motif": rank(scores[-1]),
            "signal": signal / (signal.abs().mean() or 1),
        }
    ).sort_values(["chrom", "position"], kind="stable", ignore_index=True)


def scan_motifs(peaks: pd.DataFrame, fasta: Path, assembly: Assembly) -> pd.DataFrame:
    """The best match to JASPAR's CTCF matrix on each strand of each peak, where it is good enough."""
    import pyfaidx

    matrix = ctcf_matrix()
    code = np.full(256, 4)
    code[list(b"ACGTacgt")] = [0, 1, 2, 3] * 2
    hits = []
    with TemporaryDirectory() as folder:
        index = Path(f"{fasta}.fai")
        try:
            genome = pyfaidx.Fasta(
                str(fasta), indexname=str(index if index.exists() else Path(folder, "index")), rebuild=False
            )
        except (
            OSError,
            ValueError,
            ImportError,
            pyfaidx.FastaIndexingError,
            pyfaidx.UnsupportedCompressionFormat,
        ) as error:
            raise InputError(f"Cannot read {fasta} as an uncompressed FASTA file: {error}") from None
        with genome:
            names = check_lengths({record.name: len(record) for record in genome}, assembly, fasta)
            for peak in tracked("Scanning peaks for motifs", list(peaks[peaks.chrom.isin(names)].itertuples())):
                start = max(peak.start, (peak.start + peak.end - _MAX_SCANNED_BASES) // 2)
                sequence = str(genome[names[peak.chrom]][start : min(peak.end, start + _MAX_SCANNED_BASES)])
                if len(sequence) < len(matrix):
                    continue
                words = np.lib.stride_tricks.sliding_window_view(code[list(sequence.encode())], len(matrix))
                for strand, weights in ((1, matrix), (-1, matrix[::-1][:, [3, 2, 1, 0, 4]])):
                    bits = weights[np.arange(len(matrix)), words].sum(axis=1)
                    if bits.max() >= _LEAST_MOTIF_BITS:
                        at = start + int(bits.argmax())
                        hits.append((peak.chrom, at, at + len(matrix), strand, bits.max()))
    return pd.DataFrame(hits, columns=["chrom", "start", "end", "strand", "score"])


def ctcf_matrix() -> np.ndarray:
    """Log-odds in bits: positions × (A, C, G, T, anything else)."""
    from pyjaspar import jaspardb

    motif = jaspardb(release="JASPAR2020").fetch_motif_by_id(_JASPAR_CTCF)
    counts = np.array([motif.counts[base] for base in "ACGT"]).T + 0.5
    bits = np.log2(4 * counts / counts.sum(axis=1, keepdims=True))
    return np.column_stack([bits, bits.min(axis=1)])
