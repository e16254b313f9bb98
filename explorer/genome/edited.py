"""Carry a chromosome's tracks through a list of edits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.errors import InputError
from explorer.genome.edits import Edit, Rearrangement
from explorer.genome.layout import Layout
from explorer.genome.tracks import Genes, Signal, Sites, Tracks
from explorer.lazy import lazy


@dataclass(frozen=True, eq=False)
class EditedChromosome:
    edits: tuple[Edit, ...]
    layout: Layout
    unmoved: Tracks  # with sites, genes and tracks changed, but still in reference coordinates

    @lazy
    def tracks(self) -> Tracks:
        """The tracks along the edited chromosome."""
        if not any(isinstance(edit, Rearrangement) for edit in self.edits):
            return self.unmoved
        layout, tracks = self.layout, self.unmoved
        indices = range(len(layout.segments))
        return replace(
            tracks,
            length=layout.placements[-1] * layout.bin_size,
            sites=Sites.join([_moved_sites(tracks.sites, layout, index) for index in indices]).sorted(),
            genes=Genes.join([_moved_genes(tracks.genes, layout, index) for index in indices]),
            marks={name: moved_signal(signal, layout) for name, signal in tracks.marks.items()},
            origin=layout.origin,
        )

    def bins_changed_by(self, edits: Sequence[Edit]) -> np.ndarray:
        """For each reference bin, whether these edits may change its tracks or its neighbours."""
        layout, genes = self.layout, self.unmoved.genes
        spans = [(edit.region.start, edit.region.end) for edit in edits]
        for edit in edits:
            if isinstance(edit, Rearrangement):
                # A cut gene may lose its promoter, and with it the activity of its whole body.
                cut = genes.overlapping(edit.region.start, edit.region.end)
                spans += zip(cut.start, cut.end, strict=True)
        changed = np.zeros(self.unmoved.length // layout.bin_size + 1, bool)
        for start, end in spans:
            changed[max(start // layout.bin_size - 2, 0) : end // layout.bin_size + 3] = True
        return changed


def apply_edits(tracks: Tracks, edits: Sequence[Edit], bin_size: int) -> EditedChromosome:
    for edit in edits:
        if edit.region.chrom != tracks.chrom:
            raise InputError(
                f"{edit} is on {edit.region.chrom}, but the region is on {tracks.chrom}. "
                "An edit only changes its own chromosome."
            )
        if not isinstance(edit, Rearrangement):
            tracks = edit.apply(tracks)
    layout = Layout.of([edit for edit in edits if isinstance(edit, Rearrangement)], tracks.length, bin_size)
    if not len(layout.origin):
        raise InputError(f"The edits delete all of {tracks.chrom}, so nothing is left to predict.")
    return EditedChromosome(tuple(edits), layout, tracks)


def moved_signal(signal: Signal, layout: Layout) -> Signal:
    parts = []
    for index, segment in enumerate(layout.segments):
        part = signal.clipped(segment.start, segment.end)
        ends = layout.move(index, part.start), layout.move(index, part.end - 1)
        parts.append(Signal(np.minimum(*ends), np.maximum(*ends) + 1, part.value))
    return Signal.join(parts)


def _moved_sites(sites: Sites, layout: Layout, index: int) -> Sites:
    segment = layout.segments[index]
    part = sites.within(segment.start, segment.end)
    part = replace(part, position=layout.move(index, part.position))
    return part if segment.strand > 0 else part.flipped()


def _moved_genes(genes: Genes, layout: Layout, index: int) -> Genes:
    """A gene travels with its promoter."""
    segment = layout.segments[index]
    part = genes[(genes.promoter >= segment.start) & (genes.promoter < segment.end)]
    promoter = layout.move(index, part.promoter)
    tail = layout.move(index, np.where(part.strand < 0, part.start, part.end - 1))
    for row in np.flatnonzero((part.start < segment.start) | (part.end > segment.end)):
        tail[row] = _cut_gene_tail(layout, index, part.start[row], part.end[row], part.strand[row])
    return replace(
        part, start=np.minimum(promoter, tail), end=np.maximum(promoter, tail) + 1, strand=part.strand * segment.strand
    )


def _cut_gene_tail(layout: Layout, index: int, start: int, end: int, strand: int) -> int:
    """Follow transcription across junctions for as long as it runs into the gene's own body."""
    step = int(strand) * layout.segments[index].strand
    while 0 <= index + step < len(layout.segments):
        here, following = layout.segments[index], layout.segments[index + step]
        leaves, enters = (here.exit, following.entry) if step > 0 else (here.entry, following.exit)
        if not (start < leaves < end and start < enters < end):
            break
        index += step
    last = layout.segments[index]
    ends = layout.move(index, np.array([max(start, last.start), min(end, last.end) - 1]))
    return int(ends.max() if step > 0 else ends.min())
