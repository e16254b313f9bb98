"""Move positions between assemblies with a UCSC chain file, in either direction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.text import read_text
from explorer.genome.region import bare_name

_CHROM_BITS = 40  # a chromosome's number and a position make one integer, so that one search serves the genome
_MOST_STRETCH = 2


class Lifted(NamedTuple):
    """Where spans land. The strand is -1 for one that is turned round, and 0 for one that has no counterpart."""

    chrom: np.ndarray
    start: np.ndarray
    end: np.ndarray
    strand: np.ndarray


@dataclass(frozen=True, eq=False)
class Chain:
    """Stretches that do not overlap, in which a position p goes to `strand * p + shift`."""

    old_chroms: dict[str, int]
    new_chroms: np.ndarray
    cuts: np.ndarray
    strand: np.ndarray
    shift: np.ndarray

    @classmethod
    def read(cls, path: Path, backwards: bool = False) -> Self:
        """Where several chains hold a position, the one with the highest score counts."""
        chroms, blocks = _read_blocks(path)
        old, new, length, strand, _ = blocks[:, np.argsort(blocks[-1], kind="stable")]
        old, new = (new, old) if backwards else (old, new)
        cuts = np.unique(np.r_[-1, old, old + length])
        first, stop = np.searchsorted(cuts, [old, old + length])
        block = np.repeat(np.arange(len(old)), stop - first)
        best = np.full(len(cuts), -1)
        np.maximum.at(best, np.arange(len(block)) + np.repeat(stop - np.cumsum(stop - first), stop - first), block)
        shift = np.where(strand > 0, new - old, new + length - 1 + old)
        old_names, new_names = reversed(chroms) if backwards else chroms
        numbers = {bare_name(name): number for name, number in old_names.items()}
        return cls(numbers, np.array([*new_names], object), cuts, np.r_[strand, 0][best], np.r_[shift, 0][best])

    def spans(self, chroms: Sequence[str], start: np.ndarray, end: np.ndarray) -> Lifted:
        """A span has a counterpart if its two ends land together, at about its old length."""
        numbers = {chrom: self.old_chroms.get(bare_name(chrom), len(self.old_chroms)) for chrom in set(chroms)}
        ends = (np.array([numbers[chrom] for chrom in chroms], np.int64) << _CHROM_BITS) + np.array([start, end - 1])
        stretch = np.searchsorted(self.cuts, ends, "right") - 1
        strand = self.strand[stretch]
        first, last = landed = strand * ends + self.shift[stretch]
        growth = (strand[0] * (last - first) + 1) / np.maximum(end - start, 1)
        whole = (strand[0] == strand[1]) & (growth >= 1 / _MOST_STRETCH) & (growth <= _MOST_STRETCH)
        chrom, (low, high) = first >> _CHROM_BITS, np.sort(landed, axis=0) % (1 << _CHROM_BITS)
        return Lifted(self.new_chroms[chrom], low, high + 1, np.where(whole, strand[0], 0))


def _read_blocks(path: Path) -> tuple[tuple[dict[str, int], dict[str, int]], np.ndarray]:
    """The numbers of each assembly's chromosomes; and each block's two starts, length, strand and chain's score."""
    chroms, blocks = (dict[str, int](), dict[str, int]()), []
    try:
        for chain in re.split(r"^chain\s", re.sub(r"(?m)^#.*", "", read_text(path)), flags=re.M)[1:]:
            header, _, body = chain.partition("\n")
            score, *fields = header.split()
            length, *gaps = np.array([*body.split(), 0, 0], np.int64).reshape(-1, 3).T
            starts, strand = [], 1
            for numbers, gap, (name, size, sign, start, _) in zip(
                chroms, gaps, (fields[:5], fields[5:10]), strict=True
            ):
                at = int(start) + np.cumsum(length + gap) - length - gap
                if sign == "-":
                    at, strand = int(size) - at - length, -strand
                starts.append(at + (numbers.setdefault(name, len(numbers)) << _CHROM_BITS))
            blocks.append([*starts, length, np.full_like(length, strand), np.full_like(length, float(score))])
        return chroms, np.hstack(blocks)
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise InputError(f"Cannot read {path} as a chain file. It must be in UCSC's format, and whole.") from None


def lift(intervals: pd.DataFrame, chain: Path) -> pd.DataFrame:
    """The intervals that have a counterpart. Of a pair, both anchors must land on one chromosome."""
    blocks = Chain.read(chain)

    def lifted(start: str, end: str) -> Lifted:
        return blocks.spans(intervals.chrom.tolist(), intervals[start].to_numpy(), intervals[end].to_numpy())

    one = lifted("start", "end")
    moved, kept = intervals.assign(chrom=one.chrom, start=one.start, end=one.end), one.strand != 0
    if "strand" in moved:
        moved["strand"] *= one.strand
    if "start2" in moved:
        other = lifted("start2", "end2")
        anchors, swapped = np.array([one[1:3], other[1:3]]), other.start < one.start
        moved[["start", "end", "start2", "end2"]] = np.where(swapped, anchors[::-1], anchors).reshape(4, -1).T
        kept &= (other.strand != 0) & (other.chrom == one.chrom)
    if not kept.any():
        raise InputError(f"{chain} lifts none of the intervals. Check that it starts from their assembly.")
    return moved[kept]
