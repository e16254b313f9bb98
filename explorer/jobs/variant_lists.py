"""A file's variants, made ready for one sample: on its assembly, and with their effects on its motifs."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from explorer.errors import InputError
from explorer.formats.calls import Call, CallFile, Rules
from explorer.formats.chromosomes import check_lengths, matching_names
from explorer.formats.variants import read_calls
from explorer.genome.alleles import MAX_INDEL
from explorer.genome.genotype import Genotype
from explorer.genome.nomenclature import is_nomenclature
from explorer.genome.notation import parse_edit
from explorer.genome.region import Assembly, Region
from explorer.genome.variants import MAX_EDITS, Junctions, Rearrangement, SequenceChange, TrackChange, Variant
from explorer.samples.assemblies import load_assembly
from explorer.samples.catalog import Catalog
from explorer.samples.liftover import assembly_stated_in, candidate_assemblies, lifter, reported_variant
from explorer.samples.sample import Sample
from explorer.workspace import Workspace

_REFERENCE = re.compile(r"\b(?:reference|assembly|genome|build|db)\"?\s*[=:]\s*(\S+)", re.I)
_REFERENCE_NAMES = {
    "hg19": r"hg19|grch37|\bb37|hs37|g1k_v37|assembly19",
    "hg38": r"hg38|grch38|\bb38|hs38|assembly38",
    "hs1": r"chm13|\bhs1\b",
    "mm9": r"mm9|ncbim37",
    "mm10": r"mm10|grcm38",
    "mm39": r"mm39|grcm39",
}
_REASONS_LISTED = 5
_REACH = 5_000_000  # more than the built-in models read


class Reading(TypedDict, total=False):
    vcf_sample: str | None  # whose genotypes to read; by default the first's
    variants_assembly: str | None  # by default the one that the file's header names, or else the sample's
    zygosity: Literal["het", "hom"] | None  # of the records that have no genotype
    ignore_filter: bool


@dataclass(frozen=True)
class VariantList:
    """One call an event. Each has a `variant`, or else its reason in `not_modelled`."""

    sample: Sample
    calls: list[Call] = field(repr=False)
    notes: list[str]

    def __len__(self) -> int:
        return len(self.calls)

    def __iter__(self) -> Iterator[Call]:
        return iter(self.calls)

    def together(self, region: str | Region) -> tuple[list[Variant], list[str]]:
        """The carried variants of a region's chromosome as a study's edits, and notes on what was left out."""
        assembly, window = self.sample.assembly, self.sample.window(region)
        chrom = window.chrom
        carried = [(call, call.variant) for call in self if call.variant and chrom in _chroms(call.variant)]
        refused = [call for call in self if not call.variant and assembly.find(call.chrom) in (chrom, None)]
        left_out = Counter(call.not_modelled for call in refused)
        active = [(call, variant) for call, variant in carried if not self._is_silent(variant)]
        left_out["it is a small change that touches no CTCF motif"] += len(carried) - len(active)
        if len(active) > MAX_EDITS:
            near = _within_reach(window, [variant for _, variant in active])
            left_out["it is too far from the region to matter"] += near.count(False)
            active = list(compress(active, near))
        if len(active) > MAX_EDITS:
            raise InputError(
                f"{len(active):,} variants lie in or near {window}, and a study takes {MAX_EDITS} at most. "
                "Choose a smaller `region`, or rank them with screen and keep those that matter."
            )
        names = dict.fromkeys([chrom, *(name for _, variant in active for name in _chroms(variant))])
        marks = [variant.name for _, variant in active if isinstance(variant, TrackChange)]
        genotype = Genotype.of({name: self.sample.tracks(name, marks) for name in names}, (), self.sample.single_chroms)
        genotype, edits, unphased = replace(genotype, haplotypes=genotype.haplotypes * 2), [], 0
        for call, variant in active:
            is_free = variant.homologue == 1 and "|" not in call.genotype and not call.edit
            for placed in [variant, replace(variant, homologue=2)] if is_free else [variant]:
                with suppress(InputError):
                    genotype = genotype.after(placed)
                    edits.append(placed)
                    unphased += is_free
                    break
            else:
                left_out["it does not fit the chromosome that the earlier variants make"] += 1
        notes = [*self.notes, f"{len(edits):,} of the file's variants are applied to {chrom}."]
        notes += [f"Left out {count:,}: {why}." for why, count in (+left_out).most_common(_REASONS_LISTED)]
        if unphased and sum(bool(edit.homologue) for edit in edits) > 1:
            notes.append(f"Variants without phase ({unphased:,}) are put on the first copy, if they fit there.")
        return edits, notes

    def _is_silent(self, variant: Variant) -> bool:
        if isinstance(variant, Rearrangement) and variant.region.length <= MAX_INDEL:
            region = variant.region
            return not self.sample.tracks(region.chrom).sites.inside(region.start, region.end).any()
        return changes_nothing(variant)


def _within_reach(window: Region, variants: Sequence[Variant]) -> list[bool]:
    """Which are near the window, or near a break that one of those may bring close to it."""

    def touches(variant: Variant, places: Sequence[Region]) -> bool:
        return any(
            one.chrom == place.chrom and one.start < place.end + _REACH and one.end > place.start - _REACH
            for one in variant.regions
            for place in places
        )

    spans = [region for variant in variants if touches(variant, [window]) for region in variant.regions]
    breaks = [Region(span.chrom, at, at) for span in spans for at in (span.start, span.end)]
    return [touches(variant, [window, *breaks]) for variant in variants]


def changes_nothing(variant: Variant) -> bool:
    return isinstance(variant, SequenceChange) and not (variant.rescored or variant.created)


def _chroms(variant: Variant) -> list[str]:
    return [region.chrom for region in variant.regions]


def read_variants(
    workspace: Workspace,
    sample: str | Sample,
    path: str | Path,
    *,
    limit: int = Rules.limit,
    **reading: Unpack[Reading],
) -> VariantList:
    """The variants of a VCF, BCF, BEDPE or BED file, or of a table with the columns `name` and `edit`."""
    catalog, path = workspace.catalog, Path(path)
    sample = catalog.sample(sample) if isinstance(sample, str) else sample
    if (zygosity := reading.get("zygosity")) not in (None, "het", "hom"):
        raise InputError(f"`zygosity` is het or hom, not '{zygosity}'.")
    rules = Rules(sample.single_chroms, zygosity, reading.get("ignore_filter", False), limit)
    file = read_calls(path, rules, reading.get("vcf_sample"))
    origin = _origin(file, sample, reading.get("variants_assembly"), path)
    lift = lifter(catalog.registry, origin, sample)
    sample.tracks(sample.chroms_with_sites[0])  # a fault in the sample's own files is no row's reason
    calls = [_placed(call, catalog, sample, origin, lift) for call in file.calls]
    notes = list(file.notes)
    if origin.name != sample.assembly.name:
        notes.append(f"The variants were lifted from {origin.name} to {sample.assembly.name}.")
    assumed = Counter(one for call in calls if call.variant and call.assumed for one in call.assumed.split("; "))
    notes += [f"Assumed for {count:,} of the variants: {what}." for what, count in assumed.items()]
    return VariantList(sample, calls, notes)


def _origin(file: CallFile, sample: Sample, given: str | None, path: Path) -> Assembly:
    """The option, else the lengths of the chromosomes, their accessions or the name of the reference."""
    chroms = list(dict.fromkeys(call.chrom for call in file.calls if call.start is not None))
    if given:
        origin = load_assembly(given)
    elif file.lengths:
        origin = next((one for one in candidate_assemblies(sample) if _has_lengths(one, file.lengths)), sample.assembly)
    else:
        references = " ".join(_REFERENCE.findall(file.header))
        named = [name for name, spellings in _REFERENCE_NAMES.items() if re.search(spellings, references, re.I)]
        if len(named) > 1:
            raise InputError(f"The header of {path} names {' and '.join(named)}. Choose with `variants_assembly`.")
        by_accession = assembly_stated_in(" ".join(chroms[:1]), sample)
        origin = by_accession or (load_assembly(named[0]) if named else sample.assembly)
    if file.lengths:
        check_lengths(file.lengths, origin, path)
    if chroms:
        matching_names(chroms, origin, path)
    elif not any(call.edit for call in file.calls):
        raise InputError(f"{path} has no row that can be read. In the first, {file.calls[0].not_modelled}.")
    return origin


def _has_lengths(assembly: Assembly, lengths: dict[str, int]) -> bool:
    with suppress(InputError):
        return bool(check_lengths(lengths, assembly, ""))
    return False


def _placed(call: Call, catalog: Catalog, sample: Sample, origin: Assembly, lift: Callable[[Variant], Variant]) -> Call:
    given: Variant | str
    try:
        if call.variant:
            given = lift(call.variant)
        elif not call.edit:
            return call
        elif is_nomenclature(call.edit):
            given = reported_variant(catalog.registry, sample, call.edit, origin)
        elif origin.name != sample.assembly.name and re.search(r":\s*\d", call.edit):
            given = lift(parse_edit(call.edit, lambda place: origin.parse(place) or origin.whole(place)))
        else:
            given = call.edit
        variant = catalog.edit(sample, given)
    except InputError as error:
        return call.refused(error)
    place = variant.regions[0]
    if isinstance(variant, Junctions):  # from the first break to the last on that chromosome
        breaks = [region for region in variant.regions if region.chrom == place.chrom]
        place = Region(place.chrom, min(breaks).start, max(breaks).end)
    kind = call.kind or _kind(variant)
    return replace(call, variant=variant, kind=kind, chrom=place.chrom, start=place.start, end=place.end)


def _kind(variant: Variant) -> str:
    return "sequence" if isinstance(variant, SequenceChange) else str(variant).partition(":")[0].upper()
