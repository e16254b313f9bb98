"""Carry sites, genes and marks over to a path, base for base."""

from dataclasses import replace
from functools import partial

import numpy as np

from explorer.genome.path import Path, Segment
from explorer.genome.tracks import PROMOTER_RADIUS, WIDTH_WITHOUT_A_MOTIF, Genes, Signal, Sites, Tracks

_LEAST_BINDING = 1e-3
_LEAST_INTERRUPTION = 100_000  # transcription gets across this much foreign DNA, or the gene's own length


def binding_of_part(share: np.ndarray | float, width: np.ndarray | int) -> np.ndarray:
    """Half of a motif hardly binds. Where the motif's place in a peak is unknown, it lies in any part by chance."""
    return np.where(width < WIDTH_WITHOUT_A_MOTIF, share**4, share)


def carried(path: Path) -> Tracks:
    """The tracks along a path."""
    first = path.segments[0]
    if path.segments == (Segment(first.source, 0, first.source.length),):
        return first.source
    parts = [_held_by(segment).moved(*path.placement(index)) for index, segment in enumerate(path)]
    return replace(
        first.source,
        chrom=path.chrom,
        length=path.length,
        centromere=path.centromere,
        sites=Sites.join([part.sites for part in parts]).sorted(),
        genes=Genes.join([_genes(path, index) for index in range(len(parts))]),
        marks={name: Signal.join([part.marks[name] for part in parts]) for name in first.source.marks},
        origin=partial(path.to_reference, chrom=path.chrom),
    )


def _share_inside(start: np.ndarray, end: np.ndarray, segment: Segment) -> np.ndarray:
    start, end = np.maximum(start, 0), np.minimum(end, segment.source.length)
    return np.maximum(np.minimum(end, segment.end) - np.maximum(start, segment.start), 0) / np.maximum(end - start, 1)


def _held_by(segment: Segment) -> Tracks:
    source = segment.source
    sites = source.sites[source.sites.inside(segment.start, segment.end)]
    binding = binding_of_part(_share_inside(sites.start, sites.end, segment), sites.width)
    sites = replace(
        sites, position=sites.position.clip(segment.start, segment.end - 1), binding=sites.binding * binding
    )
    marks = {name: signal.clipped(segment.start, segment.end) for name, signal in source.marks.items()}
    return replace(source, sites=sites[binding > _LEAST_BINDING], genes=source.genes[:0], marks=marks)


def _genes(path: Path, index: int) -> Genes:
    """A gene travels with its promoter, and counts for as much of the promoter as travels."""
    segment = path.segments[index]
    genes = segment.source.genes
    share = _share_inside(genes.promoter - PROMOTER_RADIUS, genes.promoter + PROMOTER_RADIUS + 1, segment)
    genes, share = genes[share > 0], share[share > 0]
    last = np.where(genes.strand < 0, genes.start, genes.end - 1)
    promoter, tail = (path.to_path(index, ends.clip(segment.start, segment.end - 1)) for ends in (genes.promoter, last))
    for row in np.flatnonzero(np.where(genes.strand < 0, last < segment.start, last >= segment.end)):
        tail[row] = _tail(path, index, genes.start[row], genes.end[row], genes.strand[row])
    start, end = np.minimum(promoter, tail), np.maximum(promoter, tail) + 1
    return replace(genes, start=start, end=end, strand=genes.strand * segment.strand, intact=genes.intact * share)


def _tail(path: Path, index: int, start: int, end: int, strand: int) -> int:
    """Follow transcription across junctions, for as long as it comes back into the gene's own body."""
    home = path.segments[index]
    step, last, foreign = int(strand) * home.strand, start if strand < 0 else end - 1, 0
    for following in range(index + step, len(path.segments) if step > 0 else -1, step):
        here = path.segments[following]
        entry = here.start if strand > 0 else here.end - 1
        if (here.chrom, here.strand) == (
            home.chrom,
            home.strand,
        ) and start - PROMOTER_RADIUS <= entry < end + PROMOTER_RADIUS:
            index = following
            if here.start <= last < here.end or not strand * entry < strand * last:
                break
        elif (foreign := foreign + here.length) > max(end - start, _LEAST_INTERRUPTION):
            break
    reached = path.segments[index]
    return path.to_path(index, min(max(last, reached.start), reached.end - 1))
