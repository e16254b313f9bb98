"""Turn what variant files and clinical reports state, bases and copy numbers, into variants."""

import re

from explorer.errors import InputError
from explorer.genome.region import Region
from explorer.genome.variants import Insertion, Rearrangement, SequenceChange, Variant

MAX_INDEL = 50  # by custom, a longer change is a structural variant
_COMPLEMENT = str.maketrans("ACGT", "TGCA")


def reverse_complement(bases: str) -> str:
    return bases.translate(_COMPLEMENT)[::-1]


def in_front_of(chrom: str, position: int) -> Region:
    """How an insertion or a translocation names a cut."""
    return Region(chrom, position, position + 1)


def replacement(region: Region, reference: str, alternative: str) -> Variant:
    """New bases in place of a region's, which `reference` may spell out. Of a long change, only the net one counts."""
    if not alternative:
        return Rearrangement("del", region)
    if max(region.length, len(alternative)) <= MAX_INDEL:
        return SequenceChange(region, reference, alternative)
    if alternative == reverse_complement(reference):
        return Rearrangement("inv", region)
    if (gained := len(alternative) - region.length) > 0:
        return Insertion(in_front_of(region.chrom, region.end), gained)
    if not gained:
        raise InputError(f"it replaces {region.length:,} bases by as many others, and the limit is {MAX_INDEL}")
    return Rearrangement("del", Region(region.chrom, region.start, region.start - gained))


def from_alleles(chrom: str, start: int, reference: str, alternative: str) -> Variant:
    """As `replacement`, without the bases that both alleles begin or end with."""
    reference, alternative = (re.sub("[^ACGT]", "N", bases) for bases in (reference, alternative))
    if len(reference) != len(alternative) and "N" in (reference, alternative):  # an anchor that was not looked up
        reference, alternative = f"N{reference[1:]}", f"N{alternative[1:]}"
    before = _shared_start(reference, alternative)
    after = _shared_start(reference[before:][::-1], alternative[before:][::-1])
    old, new = (bases[before : len(bases) - after] for bases in (reference, alternative))
    if not (old or new):
        raise InputError("its two alleles are the same")
    return replacement(Region(chrom, start + before, start + before + len(old)), old, new)


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def copies_on_one_chromosome(region: Region, copies: int) -> Rearrangement:
    if copies == 1:
        raise InputError("its copy number is the normal one")
    return Rearrangement("dup", region, copies) if copies else Rearrangement("del", region)


def copy_number_change(region: Region, total: int, ploidy: int) -> Rearrangement:
    """The simplest way to reach a copy number: a second chromosome is left as it is, unless both are lost."""
    if ploidy == 1 or not total:
        return copies_on_one_chromosome(region, total)
    change = copies_on_one_chromosome(region, total - 1)
    return Rearrangement(change.kind, region, change.copies, homologue=1)
