"""How strongly each CTCF site and gene holds extruders, and how much activity it stands for.

Every source adds to the same channels: barriers pointing right, the same barriers pointing left, then activities.
"""

from collections.abc import Mapping
from dataclasses import replace

import autograd.numpy as anp
import numpy as np

from explorer.genome.assays import ACCESSIBILITY, COHESIN, assay_named
from explorer.genome.levels import SITE_WIDTH
from explorer.genome.tracks import Genes, Signal, Sites
from explorer.models.arithmetic import Shares, distribute, rows
from explorer.models.extrusion.network import new_network, run_network
from explorer.models.features import Frame, Weights

UNIT = 25_000  # densities are per 25 kb
PROMOTER_SPAN = 4000
BARRIERS, ACTIVITIES = 3, 4
_CHANNELS = 2 * BARRIERS + ACTIVITIES
_TURNED = np.r_[BARRIERS : 2 * BARRIERS, :BARRIERS, 2 * BARRIERS : _CHANNELS]
SITE_TRAITS, _GENE_TRAITS = 6, 4


def initial_weights(marks: int, random: np.random.Generator) -> Weights:
    """Before any fit, strong sites with a motif hold the extruders that they point at, and genes hold few."""
    away, activities = np.full(BARRIERS, -3.0), np.linspace(0, -3, ACTIVITIES)
    promoter, end = np.r_[away, away, activities[::-1]], np.full(_CHANNELS, -4.0)
    body = np.r_[end[:-ACTIVITIES], random.normal(-2, 1, ACTIVITIES)]
    slopes = np.zeros((_CHANNELS, SITE_TRAITS + marks))
    slopes[: 2 * BARRIERS, 0], slopes[:BARRIERS, 1] = 1.2, 0.7
    return {
        "site_slopes": slopes,
        **new_network("site", SITE_TRAITS + marks, 16, np.r_[np.linspace(0, -1, BARRIERS), away, activities], random),
        **new_network("gene", _GENE_TRAITS, 16, np.r_[promoter, end, body], random),
    }


def measured_genes(frame: Frame, genes: Genes) -> Genes:
    """Those in the frame, with expression as doublings of a typical gene's."""
    bins, size = frame.bins, frame.bin_size
    genes = genes.overlapping(bins.start * size - PROMOTER_SPAN, bins.stop * size + PROMOTER_SPAN)
    genes = genes[np.isfinite(genes.expression)]
    return replace(genes, expression=np.log2(np.clip(genes.expression / frame.tracks.typical_expression, 2**-9, 2**6)))


def gene_activity(genes: Genes) -> Signal:
    """Of `measured_genes`: from 0 at a sixteenth of a typical gene's expression to 1 at twice it."""
    return Signal(genes.start, genes.end, np.clip((genes.expression + 4) / 5, 0, 1))


def site_traits(frame: Frame, sites: Sites, genes: Genes, marks: Mapping[str, Signal]) -> np.ndarray:
    """Traits × sites: the peak, the motif, whether an active promoter is near, and each mark."""
    promoters = np.r_[-np.inf, np.sort(genes.promoter[gene_activity(genes).value > 0]), np.inf]
    following = np.searchsorted(promoters, sites.position)
    to_promoter = np.minimum(promoters[following] - sites.position, sites.position - promoters[following - 1])
    oriented = sites.strand != 0
    traits = [
        np.log(sites.strength + 0.02) + 0.8,
        2.0 * oriented - 1,
        3 * (sites.strength - 0.5),
        3 * (np.maximum(sites.forward_motif, sites.reverse_motif) - 0.5) * oriented,
        3 * np.minimum(sites.forward_motif, sites.reverse_motif),
        2 * np.maximum(1 - to_promoter / PROMOTER_SPAN, 0),
    ]
    tracks, starts = frame.tracks, sites.position - SITE_WIDTH // 2
    for mark, signal in marks.items():
        level = tracks.on_scale(mark, SITE_WIDTH, signal.unedited.means(starts, SITE_WIDTH), median=1)
        # Bound CTCF opens its DNA and collects cohesin, so a new site has at least as much as the median site.
        least = sites.is_new * (assay_named(mark) in (ACCESSIBILITY, COHESIN))
        traits.append(np.log1p(2 * np.maximum(level, least)))
    return np.array(traits)


def of_sites(frame: Frame, sites: Sites, traits: np.ndarray) -> np.ndarray:
    """Channels × bins."""
    strengths = np.exp(frame.weights["site_slopes"] @ traits + run_network("site", frame.weights, traits))
    shares = Shares.of_points(sites.position, frame.bins, frame.bin_size).weighted(sites.binding)
    return distribute(on_strand(strengths, sites.strand), shares, len(frame.bins))


def of_genes(frame: Frame, genes: Genes) -> np.ndarray:
    """A gene acts at its promoter, at its end and along its body."""
    bins, size, count = frame.bins, frame.bin_size, len(genes)
    doublings, bodies = genes.expression, gene_activity(genes)
    length = np.log(np.clip(genes.end - genes.start, 1000, 2_000_000) / 30_000) / 1.5
    traits = np.array([doublings / 4 + 0.5, 2 * bodies.value - 1, np.maximum(doublings, 0) / 2, length])
    by_part = np.exp(run_network("gene", frame.weights, traits)).reshape(3, _CHANNELS, count)
    strengths = anp.transpose(by_part, (1, 0, 2)).reshape(_CHANNELS, 3 * count)
    ends = Shares.of_points(np.r_[genes.promoter, genes.start + genes.end - 1 - genes.promoter], bins, size)
    gene, index, bases = bodies.overlaps(np.array(bins) * size, size)
    shares = Shares(np.r_[ends.source, gene + 2 * count], np.r_[ends.bin, index], np.r_[ends.share, bases / UNIT])
    return distribute(
        on_strand(strengths, np.tile(genes.strand, 3)), shares.weighted(np.tile(genes.intact, 3)), len(bins)
    )


def on_strand(strengths: np.ndarray, strand: np.ndarray, turned: np.ndarray = _TURNED) -> np.ndarray:
    """Turn the sources that point left. One without a strand counts half each way."""
    forward = (strand + 1) / 2
    return strengths * forward + rows(strengths, turned) * (1 - forward)
