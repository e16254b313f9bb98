"""What draws two loci together: CTCF sites that face each other, and promoters and marks of one kind.

Edits of genes and marks act through these profiles alone. Everywhere else a gene or a mark is only a sign of what kind
of chromatin it lies in, which silencing one gene does not change.
"""

from collections.abc import Sequence

import numpy as np

from explorer.genome.assays import COHESIN, REPRESSIVE_MARKS, assay_named
from explorer.genome.levels import SPANS
from explorer.genome.tracks import PROMOTER_RADIUS, Genes, Signal, Sites
from explorer.models.arithmetic import Shares, distribute, rectify
from explorer.models.extrusion.network import new_network, run_network
from explorer.models.extrusion.strengths import SITE_TRAITS, UNIT, measured_genes, on_strand
from explorer.models.features import Frame, Weights

KINDS = ("active", "repressive", COHESIN)
_DOT_WIDTH = 12_000
_TURNED = np.array([1, 0])


def kind_of(mark: str) -> str:
    assay = assay_named(mark.partition("@")[0])
    return COHESIN if assay == COHESIN else "repressive" if assay in REPRESSIVE_MARKS else "active"


def initial_weights(marks: int, random: np.random.Generator) -> Weights:
    slopes = np.zeros((2, SITE_TRAITS + marks))
    slopes[:, 0], slopes[0, 1] = 1.2, 0.7
    return {
        "anchor_slopes": slopes,
        **new_network("anchor", SITE_TRAITS + marks, 8, np.array([0, -3.0]), random),
        "attraction": np.r_[0.5, np.zeros(marks)],
    }


def anchors(frame: Frame, sites: Sites, traits: np.ndarray) -> np.ndarray:
    """How well each bin anchors a loop to its right, and to its left. Unlike a barrier, a dot stays in its own bin."""
    strengths = np.exp(frame.weights["anchor_slopes"] @ traits + run_network("anchor", frame.weights, traits))
    size, half = frame.bin_size, min(_DOT_WIDTH, frame.bin_size) // 2
    dots = Signal(sites.position - half, sites.position + half, sites.binding)
    site, index, bases = dots.overlaps(np.array(frame.bins) * size, size)
    shares = Shares(site, index, bases / (2 * half) * UNIT / size).weighted(sites.binding)
    return frame.blur(distribute(on_strand(strengths, sites.strand, _TURNED), shares, len(frame.bins)), SPANS[0])


def promoters(frame: Frame, genes: Genes) -> np.ndarray:
    """Their activity per 25 kb. A typical gene's is a half, and each doubling adds an eighth."""
    genes = measured_genes(frame, genes)
    activity = np.maximum(genes.expression + 4, 0) / 8 * genes.intact * UNIT / (2 * PROMOTER_RADIUS)
    signal = Signal(genes.promoter - PROMOTER_RADIUS, genes.promoter + PROMOTER_RADIUS, activity)
    return signal.binned(frame.bins, frame.bin_size)


def attractions(frame: Frame, activity: np.ndarray, marks: Sequence[str], levels: np.ndarray) -> np.ndarray:
    """Kinds × bins, each from a weighted mean of its sources. So more of a mark or a promoter never attracts less."""
    sources = np.vstack([np.log1p(8 * activity), np.log(levels + 0.2)])
    is_of_kind = np.array(KINDS)[:, None] == np.array(["active", *map(kind_of, marks)])
    weights = np.exp(frame.weights["attraction"]) * is_of_kind
    means = weights @ sources / (weights @ np.ones((len(sources), 1)) + 1e-9)
    return rectify(1.5 * means - 1.2)
