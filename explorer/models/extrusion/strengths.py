"""How strongly each CTCF site and gene holds extruders, and how much activity it stands for.

Every source adds to the same channels: barriers pointing right, the same barriers pointing left, then activities.
"""

from collections.abc import Sequence
from dataclasses import replace

import autograd.numpy as anp
import numpy as np

from explorer.genome.tracks import Genes, Signal
from explorer.models.arithmetic import Shares, distribute
from explorer.models.extrusion.network import new_network, run_network
from explorer.models.features import Frame, Weights

UNIT = 25_000  # densities are per 25 kb
PROMOTER_SPAN = 4000
BARRIERS, ACTIVITIES = 3, 4
_CHANNELS = 2 * BARRIERS + ACTIVITIES
_TURNED = np.r_[BARRIERS : 2 * BARRIERS, :BARRIERS, 2 * BARRIERS : _CHANNELS]
_SITE_WIDTH = 500
_SITE_TRAITS, _GENE_TRAITS = 6, 4


def initial_weights(marks: int, random: np.random.Generator) -> Weights:
    """Before any fit, strong sites with a motif hold the extruders that they point at, and genes hold few."""
    away, activities = np.full(BARRIERS, -3.0), np.linspace(0, -3, ACTIVITIES)
    promoter, end = np.r_[away, away, activities[::-1]], np.full(_CHANNELS, -4.0)
    body = np.r_[end[:-ACTIVITIES], random.normal(-2, 1, ACTIVITIES)]
    slopes = np.zeros((_CHANNELS, _SITE_TRAITS + marks))
    slopes[: 2 * BARRIERS, 0], slopes[:BARRIERS, 1] = 1.2, 0.7
    return {
        "site_slopes": slopes,
        **new_network("site", _SITE_TRAITS + marks, 16, np.r_[np.linspace(0, -1, BARRIERS), away, activities], random),
        **new_network("gene", _GENE_TRAITS, 8, np.r_[promoter, end, body], random),
    }


def measured_genes(frame: Frame) -> Genes:
    """The frame's genes, with expression as doublings of a typical gene's."""
    bins, size = frame.bins, frame.bin_size
    genes = frame.tracks.genes.overlapping(bins.start * size - PROMOTER_SPAN, bins.stop * size + PROMOTER_SPAN)
    genes = genes[np.isfinite(genes.expression)]
    return replace(genes, expression=np.log2(np.clip(genes.expression / frame.tracks.typical_expression, 2**-9, 2**6)))


def gene_activity(genes: Genes) -> Signal:
    """Of `measured_genes`: from 0 at a sixteenth of a typical gene's expression to 1 at twice it."""
    return Signal(genes.start, genes.end, np.clip((genes.expression + 4) / 5, 0, 1))


def channels(frame: Frame, genes: Genes, marks: Sequence[str]) -> np.ndarray:
    """Channels × bins: the sum over the sites and genes of each bin."""
    return _of_sites(frame, marks, genes.promoter[gene_activity(genes).value > 0]) + _of_genes(frame, genes)


def _of_sites(frame: Frame, marks: Sequence[str], active_promoters: np.ndarray) -> np.ndarray:
    bins, size = frame.bins, frame.bin_size
    sites = frame.tracks.sites.within(bins.start * size, bins.stop * size)
    promoters = np.r_[-np.inf, np.sort(active_promoters), np.inf]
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
    starts = sites.position - _SITE_WIDTH // 2
    inputs = np.array(traits + [np.log1p(2 * frame.tracks.signal(mark).means(starts, _SITE_WIDTH)) for mark in marks])
    strengths = np.exp(frame.weights["site_slopes"] @ inputs + run_network("site", frame.weights, inputs))
    shares = Shares.of_points(sites.position, bins, size)
    return distribute(_on_strand(strengths, sites.strand), shares.weighted(sites.binding), len(bins))


def _of_genes(frame: Frame, genes: Genes) -> np.ndarray:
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
        _on_strand(strengths, np.tile(genes.strand, 3)), shares.weighted(np.tile(genes.intact, 3)), len(bins)
    )


def _on_strand(strengths: np.ndarray, strand: np.ndarray) -> np.ndarray:
    """Turn the sources that point left. One without a strand counts half each way."""
    forward = (strand + 1) / 2
    return strengths * forward + strengths[_TURNED] * (1 - forward)
