"""The tracks of a sample as one model sees them."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.genome.sample import Sample
from explorer.genome.tracks import Tracks
from explorer.model.model import Design, Model


def check_inputs(design: Design, sample: Sample) -> None:
    if design.expression and not sample.has_expression:
        raise InputError(f"The model needs gene expression, which {sample.name} lacks. Add --expression.")
    if design.orientation and not sample.has_orientation:
        raise InputError(f"The model needs CTCF motif strands, which {sample.name} lacks. Add --motifs or --fasta.")


def check_copied_map(model: Model, sample: Sample, chrom: str) -> None:
    """A TransferCount model knows only the chromosomes that it holds, in their own coordinates."""
    origins = model.card.trained_on
    if origins[0].assembly != sample.assembly.name:
        raise InputError(
            f"The model copies a map on {origins[0].assembly}, and {sample.name} is on {sample.assembly.name}."
        )
    if not any(chrom in origin.chroms for origin in origins):
        raise InputError(f"This TransferCount model holds no map of {chrom}. Train it with {chrom} among --chroms.")


def visible(tracks: Tracks, design: Design) -> Tracks:
    """Hide what the model was trained without."""
    sites = tracks.sites
    if not design.orientation:
        none = np.zeros(len(sites))
        sites = replace(sites, strand=none.astype(int), forward_motif=none, reverse_motif=none)
    return replace(tracks, sites=sites, genes=tracks.genes if design.expression else tracks.genes[:0])
