"""A sketch of which piece of DNA went where: one row for each rearranged chromosome."""

from dataclasses import dataclass

import numpy as np

from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.path import NEW_DNA, Segment
from explorer.genome.region import format_length
from explorer.plots.axis import derivative_name, derivatives
from explorer.plots.shapes import GREY, SERIES


@dataclass(frozen=True)
class Block:
    share: float  # of the row's width
    colour: str
    label: str
    tip: str
    strand: int
    has_centromere: bool


@dataclass(frozen=True)
class Row:
    name: str
    blocks: list[Block]
    shown_by: list[int]  # the values of `View.derivative` that show a part of it


def colour_of(segment: Segment, stretch: Stretch) -> str:
    chroms = list(stretch.haplotype.reference)
    return SERIES[chroms.index(segment.chrom) % len(SERIES)] if segment.chrom in chroms else GREY


def diagram(contacts: Contacts) -> list[Row]:
    shown, rows = derivatives(contacts), []
    for whole in contacts.paths:
        path = whole.pieces.path
        if not path.junctions:
            continue
        # By true length a chromosome arm would leave no room for the piece that matters.
        widths = np.array([segment.length for segment in path]) ** 0.2
        blocks = [_block(segment, share, whole) for segment, share in zip(path, widths / widths.sum(), strict=True)]
        same = [
            (one.pieces.path.offsets, one.haplotype.changed) == (path.offsets, whole.haplotype.changed) for one in shown
        ]
        rows.append(Row(derivative_name(whole), blocks, np.flatnonzero(same).tolist()))
    return rows


def _block(segment: Segment, share: float, stretch: Stretch) -> Block:
    if segment.chrom == NEW_DNA:
        label, tip = "new", "DNA that holds no site or gene"
    else:
        chrom = f"{segment.chrom.removeprefix('chr')}: " if len(stretch.pieces.path.chroms) > 1 else ""
        label = f"{chrom}{segment.start / 1e6:.4g}–{segment.end / 1e6:.4g}"
        tip = f"{segment.region}, {format_length(segment.length)}" + (", reversed" if segment.strand < 0 else "")
    return Block(float(share), colour_of(segment, stretch), label, tip, segment.strand, segment.has_centromere)
