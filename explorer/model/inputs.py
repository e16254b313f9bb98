"""The tracks of a sample as one model sees them."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.genome.sample import Sample
from explorer.genome.tracks import Tracks
from explorer.model.model import Design


def check_inputs(design: Design, sample: Sample) -> None:
    if design.expression and not sample.has_expression:
        raise InputError(f"The model needs gene expression, which {sample.name} lacks. Add --expression.")
    if design.orientation and not sample.has_orientation:
        raise InputError(f"The model needs CTCF motif strands, which {sample.name} lacks. Add --motifs or --fasta.")


def visible(tracks: Tracks, design: Design) -> Tracks:
    """Hide what the model was trained without."""
    sites = tracks.sites
    if not design.orientation:
        none = np.zeros(len(sites))
        sites = replace(sites, strand=none.astype(int), forward_motif=none, reverse_motif=none)
    return replace(tracks, sites=sites, genes=tracks.genes if design.expression else tracks.genes[:0])
