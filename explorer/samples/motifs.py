"""Score DNA against CTCF's motif: to find the motifs in peaks, and to weigh a change of sequence."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.fasta import Fasta
from explorer.genome.alleles import MAX_INDEL
from explorer.genome.carrying import binding_of_part
from explorer.genome.region import Region
from explorer.genome.tracks import MOTIF_WIDTH, Sites
from explorer.genome.variants import NewSite, Rearrangement, SequenceChange, Variant
from explorer.memory_cache import cached
from explorer.progress import tracked

_JASPAR_CTCF = "MA0139.1"
LEAST_MOTIF_BITS, _TYPICAL_MOTIF_BITS = 9.0, 18.0
_BITS_A_DOUBLING, _MOST_BINDING = 3.0, 4.0
_MAX_SCANNED_BASES = 2000
_CODES = np.array(["ACGT".find(chr(byte)) % 5 for byte in range(256)])


@cached
def ctcf_matrix() -> np.ndarray:
    """Log-odds in bits: positions × (A, C, G, T, anything else)."""
    from pyjaspar import jaspardb

    motif = jaspardb(release="JASPAR2020").fetch_motif_by_id(_JASPAR_CTCF)
    counts = np.array([motif.counts[base] for base in "ACGT"]).T + 0.5
    bits = np.log2(4 * counts / counts.sum(axis=1, keepdims=True))
    return np.column_stack([bits, bits.min(axis=1)])


def _weights(strand: int) -> np.ndarray:
    return ctcf_matrix() if strand > 0 else ctcf_matrix()[::-1][:, [3, 2, 1, 0, 4]]


def motif_scores(sequence: str, strand: int) -> np.ndarray:
    """In bits, for a motif that starts at each base."""
    words = np.lib.stride_tricks.sliding_window_view(
        _CODES[list(sequence.ljust(MOTIF_WIDTH, "N").encode())], MOTIF_WIDTH
    )
    return _weights(strand)[np.arange(MOTIF_WIDTH), words].sum(axis=1)


def scan_motifs(peaks: pd.DataFrame, genome: Fasta) -> pd.DataFrame:
    """The best match to JASPAR's CTCF matrix on each strand of each peak, where it is good enough."""
    peaks = peaks[peaks.chrom.isin(genome.chroms)]
    starts = np.maximum(peaks.start, (peaks.start + peaks.end - _MAX_SCANNED_BASES) // 2)
    regions = list(map(Region, peaks.chrom, starts, np.minimum(peaks.end, starts + _MAX_SCANNED_BASES)))
    hits = []
    for region, sequence in zip(tracked("Scanning peaks for motifs", regions), genome.read(*regions), strict=True):
        for strand in (1, -1):
            if (bits := motif_scores(sequence, strand)).max() >= LEAST_MOTIF_BITS:
                at = region.start + int(bits.argmax())
                hits.append((region.chrom, at, at + MOTIF_WIDTH, strand, bits.max()))
    return pd.DataFrame(hits, columns=["chrom", "start", "end", "strand", "score"])


def with_motif_effects(variant: Variant, sites: Sites, genome: Fasta | None) -> Variant:
    """A base change or small indel, with what it does to the `sites` of its chromosome. Others are left alone."""
    genome = genome if genome and variant.regions[0].chrom in genome.chroms else None
    is_short = isinstance(variant, Rearrangement) and variant.kind == "del" and variant.region.length <= MAX_INDEL
    if genome and is_short and not variant.along_edited:
        variant = SequenceChange(variant.regions[0], "", "", homologue=variant.homologue, repeat=variant.repeat)
    if not isinstance(variant, SequenceChange):
        return variant
    region = variant.region
    hit = sites[sites.inside(region.start, region.end) & (sites.width == MOTIF_WIDTH) & (sites.strand != 0)]
    if genome:
        return _in_sequence(variant, hit, genome)
    return replace(
        variant, rescored=tuple((int(hit.position[row]), _from_alleles(variant, hit, row)) for row in range(len(hit)))
    )


def _binding(change_in_bits: float) -> float:
    return float(min(2 ** (change_in_bits / _BITS_A_DOUBLING), _MOST_BINDING))


def _from_alleles(change: SequenceChange, sites: Sites, row: int) -> float:
    """Without the sequence around it, an indel is taken to cut the motif in two."""
    first = change.region.start - sites.start[row]
    if len(change.reference) != len(change.alternative) or not change.reference:
        parts = np.clip([first, MOTIF_WIDTH - first - change.region.length], 0, MOTIF_WIDTH)
        return float(binding_of_part(parts / MOTIF_WIDTH, MOTIF_WIDTH).sum())
    columns = first + np.arange(len(change.reference))
    inside, weights = (columns >= 0) & (columns < MOTIF_WIDTH), _weights(sites.strand[row])
    before, after = (
        weights[columns[inside], _CODES[list(one.encode())][inside]] for one in (change.reference, change.alternative)
    )
    return _binding(after.sum() - before.sum())


def _in_sequence(change: SequenceChange, sites: Sites, genome: Fasta) -> SequenceChange:
    """Compare the best motif that touches the change, before and after it."""
    region = change.region
    around = Region(region.chrom, max(region.start - MOTIF_WIDTH + 1, 0), region.end + MOTIF_WIDTH - 1)
    (before,), first, stop = genome.read(around), region.start - around.start, region.end - around.start
    if change.reference and change.reference != before[first:stop]:
        raise InputError(f"{change}: {genome.path.name} has {before[first:stop]} there. Check the assembly and strand.")
    after = before[:first] + change.alternative + before[stop:]
    old, new = ({strand: motif_scores(one, strand) for strand in (1, -1)} for one in (before, after))
    if len(sites):
        factors = (_binding(new[strand].max() - old[strand].max()) for strand in sites.strand.tolist())
        return replace(change, rescored=tuple(zip(sites.position.tolist(), factors, strict=True)))
    strand = max(new, key=lambda way: new[way].max())
    bits, gain = new[strand].max(), new[strand].max() - old[strand].max()
    if bits < LEAST_MOTIF_BITS or gain <= 0:
        return change
    middle = around.start + int(new[strand].argmax()) + MOTIF_WIDTH // 2
    # The old sequence had no peak, so only what the new one binds beyond it counts.
    binding = min(_binding(bits - _TYPICAL_MOTIF_BITS), 1) * (1 - _binding(-gain))
    return replace(change, created=NewSite(Region(region.chrom, middle, middle + 1), strand, 50, binding))
