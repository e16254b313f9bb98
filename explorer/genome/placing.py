"""Put a variant on other coordinates: under an assembly's own names, or on another assembly."""

from collections.abc import Callable
from dataclasses import replace

from explorer.errors import InputError
from explorer.genome.alleles import in_front_of, reverse_complement
from explorer.genome.notation import MAX_INSERTION
from explorer.genome.region import Assembly, Region
from explorer.genome.variants import (
    Breakend,
    Insertion,
    Junctions,
    LocalChange,
    Rearrangement,
    SequenceChange,
    Translocation,
    Variant,
)

Move = Callable[[Region], tuple[Region, int]]  # where a span goes, and on which strand


def checked(variant: Variant, assembly: Assembly) -> Variant:
    """With the assembly's spelling of its chromosomes, which must be long enough."""

    def named(region: Region) -> tuple[Region, int]:
        if not (chrom := assembly.find(region.chrom)):
            raise InputError(f"{region.chrom} is not a chromosome of {assembly.name}")
        if region.end <= region.start:
            raise InputError("it has no end after its start")
        if region.start < 0 or region.end > assembly.lengths[chrom]:
            raise InputError(f"it runs past the end of {chrom} in {assembly.name}")
        return Region(chrom, region.start, region.end), 1

    if isinstance(variant, Insertion) and isinstance(variant.source, int) and variant.source > MAX_INSERTION:
        raise InputError(f"it inserts over {MAX_INSERTION // 10**6} Mb, which is the limit")
    return moved(variant, named)


def moved(variant: Variant, move: Move) -> Variant:
    def cut(base: Region) -> tuple[Region, int]:
        """What lay in front of a base lies behind it on the other strand."""
        base, strand = move(base)
        return in_front_of(base.chrom, base.start if strand > 0 else base.end), strand

    def breakend(end: Breakend) -> Breakend:
        base, strand = move(end.base)
        return Breakend(base.chrom, base.end if end.side == strand else base.start, end.side * strand)

    match variant:
        case Rearrangement():
            return replace(variant, region=move(variant.region)[0])
        case Insertion(source=Region() as source):
            (at, strand), (source, turned) = cut(variant.region), move(source)
            return replace(variant, region=at, source=source, strand=variant.strand * strand * turned)
        case Insertion():
            return replace(variant, region=cut(variant.region)[0])
        case Translocation():
            return replace(variant, one=cut(variant.one)[0], other=cut(variant.other)[0])
        case Junctions():
            ends = ((breakend(one), breakend(other) if other else None) for one, other in variant.junctions)
            return replace(variant, junctions=tuple(ends))
        case SequenceChange():
            region, strand = (move if variant.region.length else cut)(variant.regions[0])
            if region.length != variant.regions[0].length:
                raise InputError("the two assemblies have different bases there")
            old, new = (
                bases if strand > 0 else reverse_complement(bases) for bases in (variant.reference, variant.alternative)
            )
            region = Region(region.chrom, region.start, region.start + variant.region.length)
            return replace(variant, region=region, reference=old, alternative=new)
    assert isinstance(variant, LocalChange)
    return variant.placed(*move(variant.region))
